"""The rules, inputs and steps that several exercises of this unit share."""

import numpy as np
from scipy.spatial import distance

TYPES = "Inputs may be lists or arrays of any numeric type."
SMALL_INTEGERS = "Inputs may be of a small integer type such as uint8, whose arithmetic wraps."
WRAPS = "Small integers can wrap round when subtracted or squared, and floats do not."
FAR = "Rows may be any distance apart."


def _floats(values):
    return np.array(values, dtype=float)


def _bytes(values):
    return np.array(values, dtype=np.uint8)


def _draw_rows(rng, n):
    """Different points of a small grid, none of them the origin."""
    return _floats(np.divmod(rng.choice(np.arange(1, 64), n, replace=False), 8)).T


def _to_others(X, metric="euclidean", diagonal=np.inf):
    table = distance.cdist(_floats(X), _floats(X), metric)
    np.fill_diagonal(table, diagonal)
    return table


def _nearest(X):
    return _to_others(X).min(axis=1)
