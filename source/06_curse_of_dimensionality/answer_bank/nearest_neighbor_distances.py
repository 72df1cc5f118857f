"""Examples, wrong answers and unusual right answers for `nearest_neighbor_distances`."""

import math

import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from knn_helpers.instructor.bank import Example, Exercise

from .shared import (
    FAR,
    SMALL_INTEGERS,
    TYPES,
    WRAPS,
    _bytes,
    _draw_rows,
    _floats,
    _nearest,
    _to_others,
)

NEAREST = "For each row, in order, give the Euclidean distance to the nearest other row."
TWINS = "Two different rows with the same values are at distance 0 from each other."
TWO_ROWS = "X may have as few as two rows."


def _to_adjacent(rows):
    gaps = np.linalg.norm(np.diff(rows, axis=0), axis=1)
    return np.minimum([np.inf, *gaps], [*gaps, np.inf])


def nearest_is_itself(X):
    """Every distance is 0, which is a row's distance to itself. The nearest must be another row."""
    return _to_others(X, diagonal=0).min(axis=1)


def nearest_drops_zeros(X):
    """Here a row with a twin gets the distance to a row farther off. Only the row itself should be
    left out, and its twin should count, at distance 0."""
    table = _to_others(X)
    return np.where(table > 0, table, np.inf).min(axis=1)


def nearest_squared(X):
    """Those are squared distances. They pick the right neighbour, but still need their root."""
    return _nearest(X) ** 2


def nearest_manhattan(X):
    """Those are Manhattan distances. The distances should be Euclidean."""
    return _to_others(X, "cityblock").min(axis=1)


def nearest_positions(X):
    """Those are the positions of the nearest rows. Return the distances to them."""
    return _to_others(X).argmin(axis=1)


def nearest_farthest(X):
    """Those are the distances to the farthest rows, not the nearest."""
    return _to_others(X, diagonal=0).max(axis=1)


def nearest_second(X):
    """Those are the distances to the second nearest other rows. Only the row itself should be left
    out of its search."""
    return np.sort(_to_others(X), axis=1)[:, 1]


def nearest_averaged(X):
    """That is the mean of the nearest distances. Return one distance for each row."""
    return _nearest(X).mean()


def nearest_overall(X):
    """That is the smallest distance in the whole table. Each row should get a nearest distance of
    its own."""
    return _to_others(X).min()


def nearest_sorted(X):
    """Your distances are sorted. Keep them in the order of the rows."""
    return np.sort(_nearest(X))


def nearest_as_column(X):
    """Each distance is in a row of its own. Return a flat sequence."""
    return _nearest(X)[:, None]


def nearest_among_later_rows(X):
    """Each distance is to the nearest of the rows after that row. Its nearest neighbour may come
    before it."""
    table = _to_others(X)
    return [min(table[i, i + 1 :], default=np.inf) for i in range(len(X))]


def nearest_never_resets(X):
    """Each entry is the smallest distance so far, over that row and all the earlier ones. A row's
    answer should be its own nearest distance alone."""
    return np.minimum.accumulate(_nearest(X))


def nearest_finite_sentinel(X):
    """Here your distances stop at one large number, and the real ones are larger. No finite number
    can stand in for infinity."""
    return _to_others(X, diagonal=1e9).min(axis=1)


def nearest_into_integers(X):
    """The distances lose their fractions when `X` holds integers, though they need not be whole.
    `zeros_like` copies its argument's type unless it is given another."""
    return np.trunc(_nearest(X)) if np.asarray(X).dtype.kind in "iu" else _nearest(X)


def nearest_wraps(X):
    """Here yours are the distances that result when uint8 values wrap round in a subtraction or a
    square. Floats do not wrap, if the conversion comes first."""
    X = np.asarray(X)
    return np.sort(np.linalg.norm(X[:, None] - X, axis=2))[:, 1]


def nearest_squares_wrap(X):
    """Here yours are the distances that result when uint8 values wrap round in a subtraction or a
    square. Floats do not wrap, if the conversion comes first."""
    X = np.asarray(X)
    return np.sort(np.sqrt(((X[:, None] - X) ** 2).sum(axis=2)))[:, 1]


def nearest_centres_in_place(X):
    """The caller's `X` is different after the call, and must be left unchanged. `asarray` does not
    copy an array that already has the right type. `-=` writes into the array on its left."""
    X = np.asarray(X, dtype=float)
    X -= X.mean(axis=0)
    return _nearest(X)


def nearest_sentinel_of_four_nines(X):
    """Here your distances stop at one large number, and the real ones are larger. No finite number
    can stand in for infinity."""
    return _to_others(X, diagonal=9999).min(axis=1)


def nearest_sentinel_of_six_nines(X):
    """Here your distances stop at one large number, and the real ones are larger. No finite number
    can stand in for infinity."""
    return _to_others(X, diagonal=999_999).min(axis=1)


def nearest_sentinel_of_a_million(X):
    """Here your distances stop at one large number, and the real ones are larger. No finite number
    can stand in for infinity."""
    return _to_others(X, diagonal=1e6).min(axis=1)


def nearest_mean_to_others(X):
    """Those are each row's mean distance to all the others. Only the nearest should count."""
    return _to_others(X, diagonal=0).sum(axis=1) / (len(X) - 1)


def nearest_second_or_refused(X):
    """Those are the distances to the second nearest other rows. Only the row itself should be left
    out of its search. `kneighbors()` with nothing in its brackets already leaves each row itself
    out."""
    if len(X) < 3:
        raise ValueError("too few rows")
    return np.sort(_to_others(X), axis=1)[:, 1]


def nearest_all_nan(X):
    """Every distance is nan, and each should be a number. One nan among a row's distances makes
    their minimum nan. `eye` holds zeros, and 0 times infinity is nan. `identity` holds zeros, and 0
    times infinity is nan."""
    with np.errstate(invalid="ignore"):
        return (_to_others(X, diagonal=0) + np.eye(len(X)) * np.inf).min(axis=1)


def nearest_in_sorted_order(X):
    """Here each distance is to the nearer of the rows just before and after it, once the rows are
    sorted. With several columns the nearest can be anywhere in that order, so every other row
    should be considered."""
    order = np.lexsort(_floats(X).T[::-1])
    return _to_adjacent(_floats(X)[order])[np.argsort(order)]


def nearest_of_adjacent_rows(X):
    """Each distance is to the nearer of the rows just above and below it in `X`. Every other row
    should be considered."""
    return _to_adjacent(_floats(X))


def nearest_looks_back_at_the_end(X):
    """Each distance but the last is to the nearest of the rows after that row. A row's nearest
    neighbour may come before it, so all the others should count."""
    table = _to_others(X)
    return [min(table[i, i + 1 :], default=table[i].min()) for i in range(len(X))]


def nearest_sentinel_of_a_thousand(X):
    """Here your distances stop at one large number, and the real ones are larger. No finite number
    can stand in for infinity."""
    return _to_others(X, diagonal=1000).min(axis=1)


def nearest_whole_table(X):
    """That is the table of the distances between all pairs of rows. Return one distance for each
    row, that to its nearest other row."""
    return _to_others(X, diagonal=0)


def nearest_by_loops(rows):
    return [min(math.dist(a, b) for j, b in enumerate(rows) if j != i) for i, a in enumerate(rows)]


def nearest_by_tree(X):
    return pd.Series(KDTree(X).query(X, k=2)[0][:, 1])


def nearest_by_scikit_learn(X):
    from sklearn.neighbors import NearestNeighbors

    return NearestNeighbors(n_neighbors=1).fit(X).kneighbors()[0].ravel()


def nearest_by_expansion(X):
    X = _floats(X)
    lengths = (X**2).sum(axis=1)
    squares = lengths[:, None] + lengths - 2 * X @ X.T + np.diag([np.inf] * len(X))
    return np.sqrt(squares.min(axis=1).clip(min=0))


def nearest_by_each_pair_once(X):
    nearest = [math.inf] * len(X)
    for i in range(len(X) - 1):
        for j in range(i + 1, len(X)):
            gap = math.dist(X[i], X[j])
            nearest[i], nearest[j] = min(nearest[i], gap), min(nearest[j], gap)
    return nearest


ENTRIES = [
    Exercise(
        "nearest_neighbor_distances",
        section="Distances bunch together",
        examples=[
            Example(_floats([[0, 0], [3, 4], [3, 6]]), rule=NEAREST),
            Example(_floats([[0], [9], [1], [5.5]]), rule=NEAREST),
            Example(_floats([[1, 0, 2], [0, 0.5, 2], [-3, 4, 0]]), rule=NEAREST),
            Example(_floats([[0, 0], [1, 9], [2, 0]]), rule=NEAREST),
            Example(_floats([[0], [0], [3]]), rule=TWINS),
            Example(_floats([[1, 2], [4, 6], [1, 2], [1, 2]]), rule=TWINS),
            Example(_floats([[0, 0], [3, 4]]), rule=TWO_ROWS),
            Example(
                _floats([[0], [1e12], [3e12]]),
                rule=FAR,
                advice="If a large number stands in for infinity, a real distance can exceed it.",
            ),
            Example([[0, 0], [1, 1], [4, 3]], rule=TYPES),
            Example(np.array([[0, 0], [1, 2], [4, 3]]), rule=TYPES),
            Example(_bytes([[0], [20], [200]]), rule=SMALL_INTEGERS, advice=WRAPS),
        ],
        draw=lambda rng: Example(_draw_rows(rng, rng.integers(3, 6)), rule=NEAREST),
        draw_sized=lambda rng, n, scale: Example(
            rng.normal(0, scale, (n + 1, rng.integers(1, 9))), rule=NEAREST
        ),
        wrong=[
            nearest_is_itself,
            nearest_drops_zeros,
            nearest_squared,
            nearest_manhattan,
            nearest_positions,
            nearest_farthest,
            nearest_second,
            nearest_averaged,
            nearest_overall,
            nearest_sorted,
            nearest_as_column,
            nearest_among_later_rows,
            nearest_never_resets,
            nearest_finite_sentinel,
            nearest_into_integers,
            nearest_wraps,
            nearest_squares_wrap,
            nearest_centres_in_place,
            nearest_sentinel_of_four_nines,
            nearest_sentinel_of_six_nines,
            nearest_sentinel_of_a_million,
            nearest_mean_to_others,
            nearest_second_or_refused,
            nearest_all_nan,
            nearest_in_sorted_order,
            nearest_of_adjacent_rows,
            nearest_looks_back_at_the_end,
            nearest_sentinel_of_a_thousand,
            nearest_whole_table,
        ],
        right=[
            nearest_by_loops,
            nearest_by_tree,
            nearest_by_scikit_learn,
            nearest_by_expansion,
            nearest_by_each_pair_once,
        ],
        from_scratch=False,
    ),
]
