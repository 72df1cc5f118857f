"""Examples, wrong answers and unusual right answers for `add_noise_features`."""

import random

import numpy as np
import pandas as pd

from knn_helpers.checking.probes.curse import noise_in_tall_table, noise_under_seeds, widened_table
from knn_helpers.instructor.bank import Example, Exercise

from .shared import TYPES, _bytes, _draw_rows, _floats

LAYOUT = "The result has the columns of X first, as they were, then n_noise columns of noise."
NORMAL = "Every noise value is a separate draw from the standard normal distribution."
SEEDS = "The same seed gives the same table, and different seeds give different noise."
NO_NOISE = "n_noise may be 0."


def _noise(X, n_noise, seed):
    return np.random.default_rng(seed).normal(size=(len(X), n_noise))


def noise_in_front(X, n_noise, seed):
    """The table has the right shape, but does not begin with the columns of `X` as they were. The
    noise should go on their right."""
    return np.hstack([_noise(X, n_noise, seed), X])


def noise_alone(X, n_noise, seed):
    """Your table has only n_noise columns. The columns of `X` should be there too, before the
    noise."""
    return _noise(X, n_noise, seed)


def noise_added_to_values(X, n_noise, seed):
    """Your table has the shape of `X`, with other values in it. The values should stay as they are,
    and the noise should get new columns."""
    return X + _noise(X, len(X[0]), seed)


def noise_as_rows(X, n_noise, seed):
    """Your table has gained rows. A feature is a column, so the noise should go beside `X`, not
    below it. `vstack` puts one table below another."""
    return np.vstack([X, np.random.default_rng(seed).normal(size=(n_noise, len(X[0])))])


def noise_single_column(X, n_noise, seed):
    """Your table always gains one column. It should gain `n_noise` of them."""
    return np.hstack([X, _noise(X, 1, seed)])


def noise_uniform(X, n_noise, seed):
    """Your noise is off centre and not bell-shaped. It should come from the standard normal
    distribution. `rand` draws evenly from 0 to 1. `.random(` draws evenly from 0 to 1. `uniform`
    draws evenly between two ends."""
    return np.hstack([X, np.random.default_rng(seed).random((len(X), n_noise))])


def noise_of_whole_numbers(X, n_noise, seed):
    """Your noise is all whole numbers. It should come from the standard normal distribution.
    `integers` draws only whole numbers. `randint` draws only whole numbers."""
    return np.hstack([X, np.random.default_rng(seed).integers(0, 10, (len(X), n_noise))])


def noise_flat_but_standard(X, n_noise, seed):
    """Your noise has the right mean and spread, but not the bell shape of a normal distribution."""
    rng = np.random.default_rng(seed)
    return np.hstack([X, rng.uniform(-(3**0.5), 3**0.5, (len(X), n_noise))])


def noise_too_quiet(X, n_noise, seed):
    """Your noise does not have a standard deviation of 1, as standard normal noise does."""
    return np.hstack([X, 0.1 * _noise(X, n_noise, seed)])


def noise_like_the_data(X, n_noise, seed):
    """Your noise does not have a mean of 0 and a standard deviation of 1. It should, whatever `X`
    holds."""
    return np.hstack([X, np.mean(X) + np.std(X) * _noise(X, n_noise, seed)])


def noise_repeated_column(X, n_noise, seed):
    """Your noise columns are not independent of each other. Each value should be a separate
    draw."""
    return np.hstack([X, np.repeat(_noise(X, 1, seed), n_noise, axis=1)])


def noise_repeated_row(X, n_noise, seed):
    """A column of your noise has the same value in every row. Each row and each column needs a draw
    of its own."""
    return np.hstack([X, np.repeat(_noise(X[:1], n_noise, seed), len(X), axis=0)])


def noise_unseeded(X, n_noise, seed):
    """The same seed gives different tables. The noise should be decided by `seed` alone.
    `default_rng()` with nothing in its brackets starts somewhere new each time."""
    return np.hstack([X, _noise(X, n_noise, None)])


def noise_fixed_seed(X, n_noise, seed):
    """Different seeds give the same table. The noise should change when `seed` does."""
    return np.hstack([X, _noise(X, n_noise, 42)])


def noise_seed_zero_ignored(X, n_noise, seed):
    """With a seed of 0, two calls give different tables, but 0 is a seed like any other. `if seed:`
    takes 0 for no seed at all. `seed or` passes over a seed of 0."""
    return np.hstack([X, _noise(X, n_noise, seed or None)])


def noise_into_integers(X, n_noise, seed):
    """When `X` holds integers, your noise is all whole numbers. It should keep its fractions, which
    an array of integers cannot do."""
    noise = _noise(X, n_noise, seed)
    return np.hstack([X, np.trunc(noise) if np.asarray(X).dtype.kind in "iu" else noise])


def noise_extends_the_lists(X, n_noise, seed):
    """The caller's list `X` is different after the call, and must be left unchanged. `X.copy()` of
    a list still shares the rows inside it. `extend` lengthens the list that it is called on.
    `append` on a row lengthens that very row."""
    rows = list(X) if isinstance(X, list) else X.tolist()
    for row, extra in zip(rows, _noise(X, n_noise, seed).tolist(), strict=True):
        row.extend(extra)
    return rows


def noise_up_to_a_width(X, n_noise, seed):
    """Your table has too few columns, as when n_noise is taken for its whole width. It should have
    n_noise more than `X`."""
    return np.hstack([X, _noise(X, max(n_noise - len(X[0]), 0), seed)])


def noise_centred_afterwards(X, n_noise, seed):
    """Each column of your noise has a mean of exactly 0. It is the distribution that should have
    that mean; a sample of separate draws only comes near it."""
    noise = np.random.default_rng(seed).standard_normal((len(X), n_noise))
    return np.hstack([np.array(X, dtype=float), noise - noise.mean(axis=0) * (len(X) > 1)])


def noise_standardised_afterwards(X, n_noise, seed):
    """Each column of your noise has a mean of exactly 0, as if it had been standardised. It is the
    distribution that should have mean 0 and spread 1; a sample of separate draws only comes near
    them."""
    noise = _noise(X, n_noise, seed)
    if len(X) > 1:
        noise = (noise - noise.mean(axis=0)) / noise.std(axis=0)
    return np.hstack([X, noise])


def noise_rounded(X, n_noise, seed):
    """Many of your noise values are equal, as when they are rounded or drawn from a short list.
    Each should be a separate draw, kept in full."""
    return np.hstack([X, _noise(X, n_noise, seed).round(2)])


def noise_refuses_none(X, n_noise, seed):
    """An n_noise of 0 raises an error, and it is allowed. The result should then hold just the
    columns of `X`."""
    return np.hstack([X, np.column_stack(list(_noise(X, n_noise, seed).T))])


def noise_by_standard_library(rows, count, seed):
    rng = random.Random(seed)
    return [[*row, *(rng.gauss(0, 1) for _ in range(count))] for row in rows]


def noise_by_legacy_generator(X, n_noise, seed):
    return np.c_[X, np.random.RandomState(seed).randn(n_noise, len(X)).T]


def noise_by_pandas(X, n_noise, seed):
    return pd.concat([pd.DataFrame(X), pd.DataFrame(_noise(X, n_noise, seed))], axis=1)


def _draw_noise(rng):
    n_noise, seed = rng.integers(1, 6, 2).tolist()
    X = _draw_rows(rng, rng.integers(2, 5)) + 0.5
    return Example(X, n_noise, seed, rule=LAYOUT, probe=widened_table)


ENTRIES = [
    Exercise(
        "add_noise_features",
        section="Irrelevant features",
        examples=[
            Example(_floats([[1.5, 2], [3, 4], [5, 6]]), 4, 1, rule=LAYOUT, probe=widened_table),
            Example(_floats([[1.5, 2, 3]]), 2, 1, rule=LAYOUT, probe=widened_table),
            Example(1, rule=NORMAL, probe=noise_in_tall_table),
            Example(_floats([[1], [2]]), 1, 2, rule=SEEDS, probe=noise_under_seeds),
            Example(_floats([[1], [2]]), 0, 7, rule=SEEDS, probe=noise_under_seeds),
            Example(_floats([[1, 2], [3, 4]]), 0, 1, rule=NO_NOISE, probe=widened_table),
            Example([[1, 2], [3, 4]], 3, 1, rule=TYPES, probe=widened_table),
            Example(np.array([[1, 2], [3, 4]]), 3, 1, rule=TYPES, probe=widened_table),
            Example(_bytes([[1, 200], [3, 4]]), 3, 1, rule=TYPES, probe=widened_table),
            Example(_floats([[1], [2]]), 0, 1, rule=SEEDS, probe=noise_under_seeds),
        ],
        draw=_draw_noise,
        draw_sized=lambda rng, n, scale: Example(
            rng.normal(0, scale, (n, 3)), int(rng.integers(9)), n, rule=LAYOUT, probe=widened_table
        ),
        wrong=[
            noise_in_front,
            noise_alone,
            noise_added_to_values,
            noise_as_rows,
            noise_single_column,
            noise_uniform,
            noise_of_whole_numbers,
            noise_flat_but_standard,
            noise_too_quiet,
            noise_like_the_data,
            noise_repeated_column,
            noise_repeated_row,
            noise_unseeded,
            noise_fixed_seed,
            noise_seed_zero_ignored,
            noise_into_integers,
            noise_extends_the_lists,
            noise_up_to_a_width,
            noise_centred_afterwards,
            noise_standardised_afterwards,
            noise_rounded,
            noise_refuses_none,
        ],
        right=[noise_by_standard_library, noise_by_legacy_generator, noise_by_pandas],
        from_scratch=False,
    ),
]
