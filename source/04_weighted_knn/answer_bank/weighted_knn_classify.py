"""Examples, wrong answers and unusual right answers for `weighted_knn_classify`."""

import math

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

from knn_helpers.instructor.bank import Example, Exercise

from .shared import (
    _FLOAT_QUERIES,
    _FLOATS,
    _PIXEL_QUERIES,
    _PIXELS,
    ANY_INPUT,
    ANY_LABEL,
    COLUMNS,
    EUCLIDEAN,
    FRACTIONS,
    TINY,
    VOTE_TIE,
    ZERO,
    _broadcast_distances,
    _draw_voters,
    _first_zero_weights,
    _sized_points,
    _vote,
    _weights,
    _wrapped_distances,
    _zero_dropping_weights,
)


def _nearest(distances, k):
    if not 1 <= k <= len(distances):
        raise ValueError("k must be between 1 and n")
    return np.argsort(distances, kind="stable")[:k]


def _nearest_late_first(distances, k):
    return len(distances) - 1 - _nearest(distances[::-1], k)


def _nearest_unstable(distances, k):
    # Stands for NumPy's default sort, whose order of ties varies between machines.
    return _nearest(distances, k) if len(distances) <= 16 else _nearest_late_first(distances, k)


def _classify(matrix, y, k, weigh=_weights, choose=_nearest):
    chosen = [(row, choose(row, k)) for row in matrix]
    return [_vote(np.asarray(y)[rows], row[rows], weigh) for row, rows in chosen]


def weighted_knn_classify_plain(X_train, y_train, X_query, k):
    """Here yours is the winner of a plain vote. Each neighbour should count by 1/d, as in
    weighted_vote."""
    return _classify(cdist(X_query, X_train), y_train, k, np.ones_like)


def weighted_knn_classify_squared(X_train, y_train, X_query, k):
    """Here yours is the winner under weights of 1/d², not 1/d. Squared distances will do for
    ranking, but not for weights."""
    return _classify(cdist(X_query, X_train, "sqeuclidean"), y_train, k)


def weighted_knn_classify_everyone_votes(X_train, y_train, X_query, k):
    """Here yours is the winner if every training row votes. Only the k nearest should."""
    _nearest(y_train, k)
    return _classify(cdist(X_query, X_train), y_train, len(y_train))


def weighted_knn_classify_nearest_only(X_train, y_train, X_query, k):
    """Here yours is the label of the nearest row. All k neighbours should vote, and the others can
    outvote it."""
    return [y_train[_nearest(row, k)[0]] for row in cdist(X_query, X_train)]


def weighted_knn_classify_first_distances(X_train, y_train, X_query, k):
    """Here yours is the winner if the neighbours' labels are paired with the first k rows'
    distances. Each neighbour should vote with its own distance."""
    y = np.asarray(y_train)
    return [_vote(y[_nearest(row, k)], row[:k]) for row in cdist(X_query, X_train)]


def weighted_knn_classify_first_labels(X_train, y_train, X_query, k):
    """Here yours is the winner if the neighbours' distances are paired with the first k rows'
    labels. Each neighbour should vote for its own label."""
    return [_vote(y_train[:k], row[_nearest(row, k)]) for row in cdist(X_query, X_train)]


def weighted_knn_classify_weighs_row_numbers(X_train, y_train, X_query, k):
    """Here yours is the winner if row numbers stand in for distances. The weights should come from
    the distances themselves. `argsort` gives positions, not values."""
    chosen = [_nearest(row, k) for row in cdist(X_query, X_train)]
    return [_vote(np.asarray(y_train)[rows], rows) for rows in chosen]


def weighted_knn_classify_first_query_only(X_train, y_train, X_query, k):
    """Only the first query is answered, and each needs an answer."""
    return _classify(cdist(X_query, X_train), y_train, k)[:1]


def weighted_knn_classify_manhattan(X_train, y_train, X_query, k):
    """Here yours is the answer that the Manhattan distance would give. The distance should be
    Euclidean."""
    return _classify(cdist(X_query, X_train, "cityblock"), y_train, k)


def weighted_knn_classify_skips_equal_rows(X_train, y_train, X_query, k):
    """Here yours is the winner without the rows that equal the query. Such rows alone should
    vote."""
    return _classify(cdist(X_query, X_train), y_train, k, _zero_dropping_weights)


def weighted_knn_classify_first_zero(X_train, y_train, X_query, k):
    """Here yours is the label of the first neighbour at distance 0. All those at 0 should vote,
    equally."""
    return _classify(cdist(X_query, X_train), y_train, k, _first_zero_weights)


def weighted_knn_classify_late_ties(X_train, y_train, X_query, k):
    """Here yours is the answer if the later of two equally near rows is chosen. The earlier row
    should win a tie."""
    return _classify(cdist(X_query, X_train), y_train, k, choose=_nearest_late_first)


def weighted_knn_classify_unstable(X_train, y_train, X_query, k):
    """Among many equal distances, yours is not the answer of the earliest rows. They should win the
    tie, however many there are. `argsort` does not keep ties in order unless it is asked to."""
    return _classify(cdist(X_query, X_train), y_train, k, choose=_nearest_unstable)


def weighted_knn_classify_label_settles_ties(X_train, y_train, X_query, k):
    """Here yours is the answer if a distance tie goes to the smaller label. It should go to the
    earlier row. On (distance, label) pairs, `sorted` settles ties by label."""
    order = np.argsort(y_train, kind="stable")
    return _classify(cdist(X_query, X_train)[:, order], np.asarray(y_train)[order], k)


def weighted_knn_classify_wraps(X_train, y_train, X_query, k):
    """Here yours is the answer that comes when unsigned integers wrap around. The features have to
    be floats before any arithmetic is done on them."""
    return _classify(_wrapped_distances(X_query, X_train), y_train, k)


def weighted_knn_classify_numeric_output(X_train, y_train, X_query, k):
    """String labels raise an error, and they are allowed. By default `np.zeros` holds numbers, not
    words. By default `np.empty` holds numbers, not words."""
    return np.array(_classify(cdist(X_query, X_train), y_train, k), dtype=float)


def weighted_knn_classify_clips_k(X_train, y_train, X_query, k):
    """A k above the number of training rows is accepted. It has to raise ValueError. The slice
    `[:k]` does not complain of it."""
    return _classify(cdist(X_query, X_train), y_train, min(k, len(y_train)))


def weighted_knn_classify_broadcasts(X_train, y_train, X_query, k):
    """A query with a single column is accepted against wider training rows. Those widths are
    unequal too, and have to raise ValueError."""
    return _classify(_broadcast_distances(X_query, X_train), y_train, k)


def weighted_knn_classify_standardized(X_train, y_train, X_query, k):
    """Here yours is the answer that scaled columns would give. The features should be used as they
    are."""
    cdist(X_query, X_train)
    spread = np.where(np.ptp(X_train, axis=0) == 0, 1, np.std(X_train, axis=0))
    return _classify(cdist(X_query, X_train, w=spread**-2.0), y_train, k)


def weighted_knn_classify_all_zeros_vote(X_train, y_train, X_query, k):
    """Here yours is the winner if every row at distance 0 votes, even beyond k of them. The k
    neighbours should be chosen first, the earlier row winning a tie."""

    def choose(row, k):
        return _nearest(row, max(len(_nearest(row, k)), np.sum(row == 0)))

    return _classify(cdist(X_query, X_train), y_train, k, choose=choose)


def weighted_knn_classify_inverts_twice(X_train, y_train, X_query, k):
    """Here yours is the winner if the farthest of the k neighbours count for most. The nearest
    should. `weighted_vote` takes distances, and works out the weights itself."""
    return _classify(cdist(X_query, X_train), y_train, k, lambda d: _weights(_weights(d)))


def weighted_knn_classify_farthest(X_train, y_train, X_query, k):
    """Here yours is the winner among the k farthest rows. The voters should be the k nearest."""
    return _classify(cdist(X_query, X_train), y_train, k, choose=lambda row, k: _nearest(-row, k))


def weighted_knn_classify_one_too_many(X_train, y_train, X_query, k):
    """Here yours is the winner among k + 1 neighbours. Exactly k should vote."""
    _nearest(y_train, k)
    return _classify(cdist(X_query, X_train), y_train, min(k + 1, len(y_train)))


def weighted_knn_classify_refuses_all_rows(X_train, y_train, X_query, k):
    """A k equal to the number of training rows raises an error. It is allowed, and every row should
    then vote. `argpartition` counts its positions from 0."""
    if k == len(y_train):
        raise ValueError("k is too large")
    return _classify(cdist(X_query, X_train), y_train, k)


def weighted_knn_classify_bare_label(X_train, y_train, X_query, k):
    """A single query gets a bare label. The result should be a list or an array, even with one
    label in it."""
    found = _classify(cdist(X_query, X_train), y_train, k)
    return found[0] if len(found) == 1 else found


def weighted_knn_classify_keeps_all_ties(X_train, y_train, X_query, k):
    """Here yours is the answer if every row that ties for the last place is a neighbour. Exactly k
    should vote, the earlier rows first."""

    def with_ties(row, k):
        return np.flatnonzero(row <= row[_nearest(row, k)[-1]])

    return _classify(cdist(X_query, X_train), y_train, k, choose=with_ties)


def weighted_knn_classify_by_rank(X_train, y_train, X_query, k):
    """Here yours is the winner if the weights follow the ranks 1 to k. They should follow the
    distances themselves."""
    rows = (_nearest(row, k) for row in cdist(X_query, X_train))
    return [_vote(np.asarray(y_train)[near], np.arange(1, k + 1)) for near in rows]


def weighted_knn_classify_by_loops(points, labels, queries, k):
    if k not in range(1, len(points) + 1):
        raise ValueError("k must be between 1 and n")
    found = []
    for query in queries:
        nearest = sorted((math.dist(point, query), i) for i, point in enumerate(points))[:k]
        found.append(_vote([labels[i] for _, i in nearest], [d for d, _ in nearest]))
    return tuple(found)


def weighted_knn_classify_by_expanded_square(X_train, y_train, X_query, k):
    A, B = np.array(X_query, dtype=float), np.array(X_train, dtype=float)
    squared = (A**2).sum(axis=1)[:, None] - 2 * A @ B.T + (B**2).sum(axis=1)
    return pd.Series(_classify(np.sqrt(squared.clip(0)), y_train, k))


CLASSIFY = "Each query gets the winner of a 1/d vote among its k nearest training rows."
DISTANCE_TIE = "In choosing the k neighbours, a distance tie goes to the earlier row."
K_RANGE = "k may be anything from 1 to n. Any other k raises ValueError."
STABLE = "Equal distances should keep their row order, as in lesson 3."
_MANY_TIES = [[1 + (row % 5 == 0)] for row in range(25)]
# Only the seven rows that should be chosen have large labels, so any other choice gives 1.
_TIE_LABELS = [1, 11, 12, 13, 14, 1, 15, 16, 17] + [1] * 16


def _draw_classification(rng):
    labels, distances = _draw_voters(rng)
    query = int(rng.integers(0, 9))
    X = [[query + int(rng.choice([-d, d]))] for d in distances]
    return Example(X, labels, [[query]], int(rng.integers(1, len(X) + 1)), rule=CLASSIFY)


ENTRIES = [
    Exercise(
        "weighted_knn_classify",
        section="Weights",
        examples=[
            Example([[0], [4], [5]], [7, 9, 9], [[1], [3]], 3, rule=CLASSIFY),
            Example([[3], [-4], [2]], [9, 9, 7], [[0]], 3, rule=CLASSIFY),
            Example([[3], [4], [2], [5]], [9, 9, 7, 9], [[0], [6]], 2, rule=CLASSIFY),
            Example([[9], [5], [1]], [4, 6, 8], [[0], [6]], 2, rule=CLASSIFY),
            Example([[3], [4], [5], [6], [7]], [7, 9, 9, 7, 7], [[0]], 2, rule=CLASSIFY),
            Example([[1], [1.1], [1.2], [1.3]], [7, 9, 9, 9], [[0]], 4, rule=CLASSIFY),
            Example([[13], [6], [11.5]], [9, 9, 7], [[10]], 3, rule=CLASSIFY),
            Example([[3, 3], [0, 5]], [8, 5], [[0, 0], [1, 8]], 1, rule=EUCLIDEAN),
            Example([[0, 0], [30, 1], [60, 0]], [8, 5, 6], [[10, 1]], 1, rule=EUCLIDEAN),
            Example([[0, 0, 9], [1, 1, 0]], [8, 5], [[0, 0, 0]], 1, rule=EUCLIDEAN),
            Example([[0.9], [0.1]], [5, 8], [[0.2], [0.8]], 2, rule=FRACTIONS),
            Example([[0], [4]], ["cat", "badger"], [[1], [3]], 2, rule=ANY_LABEL),
            Example([[-1.000002], [1]], [1, 2], [[0]], 2, rule="Totals are compared exactly."),
            Example([[0], [4]], [-1, -8], [[1]], 2, rule=ANY_LABEL),
            Example([[0], [1], [1]], [7, 3, 3], [[0]], 3, rule=ZERO),
            Example([[2], [2], [2]], [3, 7, 7], [[2]], 3, rule=ZERO),
            Example([[0], [1e-12], [1e-12]], [7, 3, 3], [[0]], 3, rule=TINY),
            Example([[1], [3]], [8, 5], [[2]], 2, rule=VOTE_TIE),
            Example([[1], [3], [5]], [8, 5, 6], [[2], [4]], 1, rule=DISTANCE_TIE, advice=STABLE),
            Example([[2], [2], [2]], [8, 5, 5], [[2]], 1, rule=DISTANCE_TIE, advice=STABLE),
            Example([[2], [-2], [2]], [5, 8, 8], [[0]], 1, rule=DISTANCE_TIE),
            Example(_MANY_TIES, _TIE_LABELS, [[0]], 7, rule=DISTANCE_TIE, advice=STABLE),
            Example(_PIXELS, np.array([8, 5, 6]), _PIXEL_QUERIES[:2], 2, rule=ANY_INPUT),
            Example(_FLOATS, np.array([8, 5, 6]), _FLOAT_QUERIES, 2, rule=ANY_INPUT),
            Example(_PIXELS, [8, 5, 6], np.uint8([[10], [60], [160]]), 1, rule=ANY_INPUT),
            *(Example([[0], [4], [6]], [7, 9, 9], [[1]], k, rule=K_RANGE) for k in (4, 0, -1)),
            Example([[0, 0], [4, 4]], [7, 9], [[1, 1, 1]], 1, rule=COLUMNS),
            Example([[0, 0], [4, 4]], [7, 9], [[1]], 1, rule=COLUMNS),
            Example([[0, 0], [4, 4]], [7, 9], [[1, 1]], 3, rule=K_RANGE),
        ],
        draw=_draw_classification,
        draw_sized=lambda rng, n, scale: Example(
            *_sized_points(rng, n, scale), int(rng.integers(1, n + 1)), rule=CLASSIFY
        ),
        wrong=[
            weighted_knn_classify_plain,
            weighted_knn_classify_squared,
            weighted_knn_classify_everyone_votes,
            weighted_knn_classify_nearest_only,
            weighted_knn_classify_first_distances,
            weighted_knn_classify_first_labels,
            weighted_knn_classify_weighs_row_numbers,
            weighted_knn_classify_first_query_only,
            weighted_knn_classify_manhattan,
            weighted_knn_classify_skips_equal_rows,
            weighted_knn_classify_first_zero,
            weighted_knn_classify_late_ties,
            weighted_knn_classify_unstable,
            weighted_knn_classify_label_settles_ties,
            weighted_knn_classify_wraps,
            weighted_knn_classify_numeric_output,
            weighted_knn_classify_clips_k,
            weighted_knn_classify_broadcasts,
            weighted_knn_classify_standardized,
            weighted_knn_classify_all_zeros_vote,
            weighted_knn_classify_inverts_twice,
            weighted_knn_classify_farthest,
            weighted_knn_classify_one_too_many,
            weighted_knn_classify_refuses_all_rows,
            weighted_knn_classify_bare_label,
            weighted_knn_classify_keeps_all_ties,
            weighted_knn_classify_by_rank,
        ],
        right=[weighted_knn_classify_by_loops, weighted_knn_classify_by_expanded_square],
        from_scratch=False,
    ),
]
