"""Examples, wrong answers and unusual right answers for `knn_classify`."""

import math
import statistics
from collections import Counter

import numpy as np
import pandas as pd

from knn_helpers.instructor.bank import Example, Exercise

from .shared import (
    _LINE,
    ANY_LABEL,
    USE_VOTE,
    VOTE_TIE,
    _broadcast_distances,
    _distances,
    _distances_in_place,
    _draw_problem,
    _gaps,
    _nearest,
    _nearest_unstable,
    _neighbours,
    _require_k,
    _shared_examples,
    _sized_problem,
    _vote,
    _votes,
    _wrapped_distances,
)


def _zipped_distances(X_train, X_query):
    width = min(len(X_train[0]), len(X_query[0]))
    return _distances(np.array(X_train)[:, :width], np.array(X_query)[:, :width])


def knn_classify_ignores_k(X_train, y_train, X_query, k):
    """You always give the nearest row's label. All k neighbours should vote."""
    return [labels[0] for labels in _neighbours(_distances(X_train, X_query), y_train, k)]


def knn_classify_kth_only(X_train, y_train, X_query, k):
    """You give the label of the k-th neighbour alone. All k neighbours should vote."""
    return [labels[-1] for labels in _neighbours(_distances(X_train, X_query), y_train, k)]


def knn_classify_everyone_votes(X_train, y_train, X_query, k):
    """You give the most common label of all the training rows. Only the neighbours vote."""
    return [_vote(y_train) for _ in _votes(_distances(X_train, X_query), y_train, k)]


def knn_classify_votes_on_indices(X_train, y_train, X_query, k):
    """Those are row numbers. Look up the neighbours' labels in y_train before the vote."""
    return _votes(_distances(X_train, X_query), range(len(y_train)), k)


def knn_classify_first_query_only(X_train, y_train, X_query, k):
    """You answer only the first query. Is your return inside the loop?"""
    return _votes(_distances(X_train, X_query), y_train, k)[:1]


def knn_classify_keeps_old_distances(X_train, y_train, X_query, k):
    """Later queries still see the distances of earlier ones. Start a new list for each query."""
    _require_k(k, len(y_train))
    distances = _distances(X_train, X_query)
    so_far = [distances[: i + 1].ravel() for i in range(len(distances))]
    return _votes(so_far, y_train, k)


def knn_classify_predicts_training_rows(X_train, y_train, X_query, k):
    """You classified the training rows. The rows to classify are in X_query."""
    _gaps(X_train, X_query)
    return _votes(_distances(X_train, X_train), y_train, k)


def knn_classify_farthest(X_train, y_train, X_query, k):
    """The farthest rows are voting. The neighbours have the smallest distances."""
    return _votes(-_distances(X_train, X_query), y_train, k)


def knn_classify_manhattan(X_train, y_train, X_query, k):
    """Those are the neighbours by Manhattan distance. Square the gaps before you add them."""
    return _votes(np.abs(_gaps(X_train, X_query)).sum(axis=2), y_train, k)


def knn_classify_sums_then_squares(X_train, y_train, X_query, k):
    """Gaps of opposite sign cancel in your distance. Square each gap before you add them."""
    return _votes(_gaps(X_train, X_query).sum(axis=2) ** 2, y_train, k)


def knn_classify_drops_last_column(X_train, y_train, X_query, k):
    """Your distance leaves out the last column. X holds no label: every column is a feature."""
    gaps = _gaps(X_train, X_query)
    return _votes((gaps[:, :, : max(gaps.shape[2] - 1, 1)] ** 2).sum(axis=2), y_train, k)


def knn_classify_two_columns(X_train, y_train, X_query, k):
    """Your distance uses only the first two columns. There may be any number."""
    return _votes((_gaps(X_train, X_query)[:, :, :2] ** 2).sum(axis=2), y_train, k)


def knn_classify_integer_features(X_train, y_train, X_query, k):
    """You convert the features to integers, which drops their fractional parts. Use floats."""
    return _votes(_distances(np.trunc(X_train), np.trunc(X_query)), y_train, k)


def knn_classify_bare_label(X_train, y_train, X_query, k):
    """For a single query you return a bare label. Return a sequence, even of one."""
    return np.squeeze(_votes(_distances(X_train, X_query), y_train, k))


def knn_classify_wrong_axis(X_train, y_train, X_query, k):
    """You have a distance for each column, not for each training row. Look at your axis."""
    return _votes(np.linalg.norm(_gaps(X_train, X_query), axis=1), y_train, k)


def knn_classify_sorts_wrong_axis(X_train, y_train, X_query, k):
    """You sort across the queries. Each query needs its own order of the training rows."""
    _require_k(k, len(y_train))
    nearest = np.argsort(_distances(X_train, X_query), axis=0, kind="stable")[:, :k]
    return [_vote(np.asarray(y_train)[rows]) for rows in nearest]


def knn_classify_skips_equal_rows(X_train, y_train, X_query, k):
    """You leave out a training row that equals the query. It is the nearest neighbour of all."""
    distances = _distances(X_train, X_query)
    return _votes(np.where(distances == 0, np.inf, distances), y_train, k)


def knn_classify_label_settles_ties(X_train, y_train, X_query, k):
    """The label settles your distance ties, as when (distance, label) pairs are sorted."""
    _require_k(k, len(y_train))
    pairs = [sorted(zip(row, y_train, strict=True))[:k] for row in _distances(X_train, X_query)]
    return [_vote([label for _, label in nearest]) for nearest in pairs]


def knn_classify_unstable(X_train, y_train, X_query, k):
    """Among many equal distances, later rows were chosen. Let your k_nearest choose them."""
    return _votes(_distances(X_train, X_query), y_train, k, _nearest_unstable)


def knn_classify_nearest_settles_votes(X_train, y_train, X_query, k):
    """A tied vote went to the nearer neighbour, not to the smallest label. Use majority_vote."""
    neighbours = _neighbours(_distances(X_train, X_query), y_train, k)
    return [Counter(labels).most_common(1)[0][0] for labels in neighbours]


def knn_classify_wraps(X_train, y_train, X_query, k):
    """Subtracting unsigned integers wraps around. Convert the features to floats first."""
    return _votes(_wrapped_distances(X_train, X_query), y_train, k)


def knn_classify_numeric_output(X_train, y_train, X_query, k):
    """You store the labels as numbers, as np.zeros does. Labels may be strings too."""
    return np.array(_votes(_distances(X_train, X_query), y_train, k), dtype=float)


def knn_classify_one_letter(X_train, y_train, X_query, k):
    """Your labels are cut to one letter, as in an array made with dtype=str. Collect a list."""
    votes = _votes(_distances(X_train, X_query), y_train, k)
    return [label[0] if isinstance(label, str) else label for label in votes]


def knn_classify_indexes_a_list(X_train, y_train, X_query, k):
    """This fails on lists, which cannot be subtracted, or indexed by several rows. Make arrays."""
    return [_vote(y_train[_nearest(row, k)]) for row in _distances(X_train, X_query)]


def knn_classify_clips_k(X_train, y_train, X_query, k):
    """You accept a k above the number of training rows. Your k_nearest would refuse it."""
    return _votes(_distances(X_train, X_query), y_train, min(k, len(y_train)))


def knn_classify_broadcasts(X_train, y_train, X_query, k):
    """NumPy stretches a single column to fit, without complaint. Compare the widths yourself."""
    return _votes(_broadcast_distances(X_train, X_query), y_train, k)


def knn_classify_zips(X_train, y_train, X_query, k):
    """You ignore the columns that one side lacks, as zip does. Compare the widths first."""
    return _votes(_zipped_distances(X_train, X_query), y_train, k)


def knn_classify_shifts_input(X_train, y_train, X_query, k):
    """You changed the caller's X_train. An operator such as -= writes into the array."""
    return _votes(_distances_in_place(X_train, X_query), y_train, k)


def knn_classify_by_loops(points, labels, queries, k):
    _require_k(k, len(points))
    found = []
    for query in queries:
        ranked = sorted((math.dist(point, query), i) for i, point in enumerate(points))
        found.append(min(statistics.multimode(labels[i] for _, i in ranked[:k])))
    return found


def knn_classify_by_expanded_square(X_train, y_train, X_query, k):
    _require_k(k, len(X_train))
    A, B = np.array(X_query, dtype=float), np.array(X_train, dtype=float)
    squared = (A**2).sum(axis=1)[:, None] - 2 * A @ B.T + (B**2).sum(axis=1)
    classes, codes = np.unique(y_train, return_inverse=True)
    votes = np.eye(len(classes))[codes[squared.argsort(kind="stable")[:, :k]]].sum(axis=1)
    return pd.Series(classes[votes.argmax(axis=1)])


CLASSIFY = "Each query gets the most common label of its k nearest training rows."


def _draw_classification(rng):
    return Example(*_draw_problem(rng, ["ant", "bee", "cat"]), rule=CLASSIFY)


ENTRIES = [
    Exercise(
        "knn_classify",
        section="The whole algorithm",
        examples=[
            Example([[0], [5]], [7, 9], [[4], [1], [6]], 1, rule=CLASSIFY),
            Example(_LINE, [7, 9, 9, 7, 7], [[-1], [8]], 3, rule=CLASSIFY),
            Example(_LINE, [7, 7, 9, 9, 9], [[-1]], 5, rule=CLASSIFY),
            Example(_LINE, ["dog", "dog", "cat", "cat", "cat"], [[-1], [8]], 3, rule=ANY_LABEL),
            Example([[0], [5]], [-1, -8], [[1], [4]], 1, rule=ANY_LABEL),
            Example([[0], [3], [9]], [8, 2, 1], [[1]], 2, rule=VOTE_TIE, advice=USE_VOTE),
            *_shared_examples([8, 5, 6, 4]),
        ],
        draw=_draw_classification,
        draw_sized=lambda rng, n, scale: Example(*_sized_problem(rng, n, scale), rule=CLASSIFY),
        wrong=[
            knn_classify_ignores_k,
            knn_classify_kth_only,
            knn_classify_everyone_votes,
            knn_classify_votes_on_indices,
            knn_classify_first_query_only,
            knn_classify_keeps_old_distances,
            knn_classify_predicts_training_rows,
            knn_classify_farthest,
            knn_classify_manhattan,
            knn_classify_sums_then_squares,
            knn_classify_drops_last_column,
            knn_classify_two_columns,
            knn_classify_integer_features,
            knn_classify_bare_label,
            knn_classify_wrong_axis,
            knn_classify_sorts_wrong_axis,
            knn_classify_skips_equal_rows,
            knn_classify_label_settles_ties,
            knn_classify_unstable,
            knn_classify_nearest_settles_votes,
            knn_classify_wraps,
            knn_classify_numeric_output,
            knn_classify_one_letter,
            knn_classify_indexes_a_list,
            knn_classify_clips_k,
            knn_classify_broadcasts,
            knn_classify_zips,
            knn_classify_shifts_input,
        ],
        right=[knn_classify_by_loops, knn_classify_by_expanded_square],
    ),
]
