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
    DISTANCE_TIE,
    EQUAL_ROW,
    VOTE_TIE,
    _broadcast_distances,
    _distances,
    _distances_in_place,
    _distinct_rows,
    _draw_problem,
    _gaps,
    _inverse_weights,
    _nearest,
    _nearest_unstable,
    _nearest_with_ties,
    _neighbours,
    _require_k,
    _shared_examples,
    _sized_problem,
    _standardized_distances,
    _vote,
    _votes,
    _wrapped_distances,
)


def _zipped_distances(X_train, X_query):
    width = min(len(X_train[0]), len(X_query[0]))
    return _distances(np.array(X_train)[:, :width], np.array(X_query)[:, :width])


def knn_classify_ignores_k(X_train, y_train, X_query, k):
    """Here yours is the label of the nearest row. All k neighbours should vote, and the others can
    outvote it."""
    return [labels[0] for labels in _neighbours(_distances(X_train, X_query), y_train, k)]


def knn_classify_kth_only(X_train, y_train, X_query, k):
    """Here yours is the label of the k-th neighbour. All k neighbours should vote."""
    return [labels[-1] for labels in _neighbours(_distances(X_train, X_query), y_train, k)]


def knn_classify_everyone_votes(X_train, y_train, X_query, k):
    """That is the most common label of all the training rows. Only the neighbours should vote."""
    return [_vote(y_train) for _ in _votes(_distances(X_train, X_query), y_train, k)]


def knn_classify_votes_on_indices(X_train, y_train, X_query, k):
    """Those are row numbers. The answer should be a label, from those rows of y_train."""
    return _votes(_distances(X_train, X_query), range(len(y_train)), k)


def knn_classify_first_query_only(X_train, y_train, X_query, k):
    """Only the first query is answered, and each needs an answer."""
    return _votes(_distances(X_train, X_query), y_train, k)[:1]


def knn_classify_keeps_old_distances(X_train, y_train, X_query, k):
    """The first query is answered rightly, but later ones go wrong. Each query should have its own
    distances, with nothing left over from the one before."""
    _require_k(k, len(y_train))
    distances = _distances(X_train, X_query)
    so_far = [distances[: i + 1].ravel() for i in range(len(distances))]
    return _votes(so_far, y_train, k)


def knn_classify_predicts_training_rows(X_train, y_train, X_query, k):
    """Those are predictions for the training rows. The rows to classify should be those of
    X_query."""
    _gaps(X_train, X_query)
    return _votes(_distances(X_train, X_train), y_train, k)


def knn_classify_farthest(X_train, y_train, X_query, k):
    """That is the vote of the farthest rows. The neighbours should be those with the smallest
    distances."""
    return _votes(-_distances(X_train, X_query), y_train, k)


def knn_classify_manhattan(X_train, y_train, X_query, k):
    """Here yours is the answer that the Manhattan distance would give. The distance should be
    Euclidean."""
    return _votes(np.abs(_gaps(X_train, X_query)).sum(axis=2), y_train, k)


def knn_classify_sums_then_squares(X_train, y_train, X_query, k):
    """Here yours is the answer that you get if gaps of opposite sign cancel. In the Euclidean
    distance they never do."""
    return _votes(_gaps(X_train, X_query).sum(axis=2) ** 2, y_train, k)


def knn_classify_drops_last_column(X_train, y_train, X_query, k):
    """Here yours is the answer without the last column. X_train holds no label: every column should
    count as a feature."""
    gaps = _gaps(X_train, X_query)
    return _votes((gaps[:, :, : max(gaps.shape[2] - 1, 1)] ** 2).sum(axis=2), y_train, k)


def knn_classify_two_columns(X_train, y_train, X_query, k):
    """Here yours is the answer from the first two columns alone. There may be any number, and all
    should count."""
    return _votes((_gaps(X_train, X_query)[:, :, :2] ** 2).sum(axis=2), y_train, k)


def knn_classify_integer_features(X_train, y_train, X_query, k):
    """Here yours is the answer for the features without their fractions. The fractions should
    count. `int` cuts them off."""
    return _votes(_distances(np.trunc(X_train), np.trunc(X_query)), y_train, k)


def knn_classify_bare_label(X_train, y_train, X_query, k):
    """For a single query you return a bare label. Return a sequence, even of one."""
    return np.squeeze(_votes(_distances(X_train, X_query), y_train, k))


def knn_classify_wrong_axis(X_train, y_train, X_query, k):
    """That is what you get with one distance for each column. There should be one for each training
    row, summed over its columns. `axis` names the axis that a sum removes."""
    return _votes(np.linalg.norm(_gaps(X_train, X_query), axis=1), y_train, k)


def knn_classify_sorts_wrong_axis(X_train, y_train, X_query, k):
    """That is the answer if the distances are ranked across the queries. Each query needs its own
    order of the training rows."""
    _require_k(k, len(y_train))
    nearest = np.argsort(_distances(X_train, X_query), axis=0, kind="stable")[:, :k]
    return [_vote(np.asarray(y_train)[rows]) for rows in nearest]


def knn_classify_skips_equal_rows(X_train, y_train, X_query, k):
    """Here yours is the answer without the training row that equals the query. It should count, as
    the nearest neighbour of all."""
    distances = _distances(X_train, X_query)
    return _votes(np.where(distances == 0, np.inf, distances), y_train, k)


def knn_classify_label_settles_ties(X_train, y_train, X_query, k):
    """Here yours is the answer if a distance tie goes to the smaller label. It should go to the
    earlier row. On (distance, label) pairs, `sorted` settles ties by label."""
    _require_k(k, len(y_train))
    pairs = [sorted(zip(row, y_train, strict=True))[:k] for row in _distances(X_train, X_query)]
    return [_vote([label for _, label in nearest]) for nearest in pairs]


def knn_classify_unstable(X_train, y_train, X_query, k):
    """Among many equal distances, yours is not the answer of the earliest rows. They should win the
    tie, as in k_nearest. `argsort` does not keep ties in order unless it is asked to."""
    return _votes(_distances(X_train, X_query), y_train, k, _nearest_unstable)


def knn_classify_nearest_settles_votes(X_train, y_train, X_query, k):
    """Here a tied vote went to the nearer neighbour's label. The smallest label should win, as in
    majority_vote. `most_common` keeps ties in the order first seen."""
    neighbours = _neighbours(_distances(X_train, X_query), y_train, k)
    return [Counter(labels).most_common(1)[0][0] for labels in neighbours]


def knn_classify_wraps(X_train, y_train, X_query, k):
    """Here yours is the answer that comes when unsigned integers wrap around. The features have to
    be floats before any arithmetic is done on them."""
    return _votes(_wrapped_distances(X_train, X_query), y_train, k)


def knn_classify_numeric_output(X_train, y_train, X_query, k):
    """String labels raise an error, and they are allowed. By default `np.zeros` holds numbers, not
    words. By default `np.empty` holds numbers, not words."""
    return np.array(_votes(_distances(X_train, X_query), y_train, k), dtype=float)


def knn_classify_one_letter(X_train, y_train, X_query, k):
    """Your labels are cut to one letter, and are wanted whole. An array made empty with `dtype=str`
    has room for one letter an entry."""
    votes = _votes(_distances(X_train, X_query), y_train, k)
    return [label[0] if isinstance(label, str) else label for label in votes]


def knn_classify_indexes_a_list(X_train, y_train, X_query, k):
    """Plain lists raise an error here. Lists are allowed, though they cannot be subtracted or
    indexed by several rows as arrays can."""
    return [_vote(y_train[_nearest(row, k)]) for row in _distances(X_train, X_query)]


def knn_classify_clips_k(X_train, y_train, X_query, k):
    """A k above the number of training rows is accepted. It has to raise ValueError, as in
    k_nearest."""
    return _votes(_distances(X_train, X_query), y_train, min(k, len(y_train)))


def knn_classify_broadcasts(X_train, y_train, X_query, k):
    """A query with a single column is accepted against wider training rows. Those widths are
    unequal too, and have to raise ValueError."""
    return _votes(_broadcast_distances(X_train, X_query), y_train, k)


def knn_classify_zips(X_train, y_train, X_query, k):
    """Different numbers of columns are accepted, and have to raise ValueError. `zip` stops at the
    end of the shorter input."""
    return _votes(_zipped_distances(X_train, X_query), y_train, k)


def knn_classify_shifts_input(X_train, y_train, X_query, k):
    """The caller's X_train is changed, and has to be left as it was. `-=` writes into the array on
    its left."""
    return _votes(_distances_in_place(X_train, X_query), y_train, k)


def knn_classify_standardized(X_train, y_train, X_query, k):
    """Here yours is the answer that scaled columns would give. The features should be used as they
    are."""
    return _votes(_standardized_distances(X_train, X_query), y_train, k)


def knn_classify_keeps_all_ties(X_train, y_train, X_query, k):
    """Here yours is the answer if every row that ties for the last place is a neighbour. There
    should be exactly k, and the earlier row should win the tie."""
    return _votes(_distances(X_train, X_query), y_train, k, _nearest_with_ties)


def knn_classify_weighted(X_train, y_train, X_query, k):
    """Here yours is the winner if nearer neighbours count for more. Each of the k should have one
    vote."""
    classes, found = np.unique(y_train), []
    for row in _distances(X_train, X_query):
        rows = _nearest(row, k)
        totals = _inverse_weights(row[rows]) * (np.asarray(y_train)[rows] == classes[:, None])
        found.append(classes[totals.sum(axis=1).argmax()])
    return found


def knn_classify_trusts_equal_rows(X_train, y_train, X_query, k):
    """Here yours is the label of the training row that equals the query. That row should have one
    vote, like the other neighbours."""
    distances = _distances(X_train, X_query)
    votes = _votes(distances, y_train, k)
    return [
        y_train[d.argmin()] if d.min() == 0 else v for d, v in zip(distances, votes, strict=True)
    ]


def knn_classify_merges_repeats(X_train, y_train, X_query, k):
    """Here yours is the answer if identical training rows count only once. Each should be kept,
    with its own label and vote. `duplicated` marks every copy but one. `drop_duplicates` removes
    such rows."""
    X, y = _distinct_rows(X_train, y_train)
    return _votes(_distances(X, X_query), y, k)


def knn_classify_shrinks_k(X_train, y_train, X_query, k):
    """Here yours is the answer if a tied vote is taken again with fewer neighbours. All k should
    vote, and the smallest of the tied labels should win."""
    found = []
    for labels in _neighbours(_distances(X_train, X_query), y_train, k):
        while len(statistics.multimode(labels)) > 1:
            labels = labels[:-1]
        found.append(_vote(labels))
    return found


def knn_classify_smallest_label(X_train, y_train, X_query, k):
    """That is the smallest of the neighbours' labels, as if each label had one vote however many
    hold it. Each neighbour should have a vote. `unique` drops repeats. A `set` drops repeats."""
    return [min(labels) for labels in _neighbours(_distances(X_train, X_query), y_train, k)]


def knn_classify_without_vote(X_train, y_train, X_query, k):
    """Those are the labels of all k neighbours. Each query should get one label, the winner of
    their vote."""
    return _neighbours(_distances(X_train, X_query), y_train, k)


def knn_classify_first_width(X_train, y_train, X_query, k):
    """Your labels are cut to the length of the first one, and are wanted whole. An array of strings
    has a fixed width, set by the words that it is made from."""
    votes = _votes(_distances(X_train, X_query), y_train, k)
    return np.array(votes, dtype=np.array(y_train[0]).dtype)


def knn_classify_votes_on_rows(X_train, y_train, X_query, k):
    """Here yours is the label of the earliest of the k rows, as when the vote is among row numbers.
    It should be among their labels."""
    return [y_train[min(_nearest(row, k))] for row in _distances(X_train, X_query)]


def knn_classify_by_class_means(X_train, y_train, X_query, k):
    """Here yours is the class whose mean is nearest. The k nearest rows should vote."""
    _require_k(k, len(X_train))
    classes = np.unique(y_train)
    means = [np.array(X_train, float)[np.array(y_train) == c].mean(axis=0) for c in classes]
    return classes[_distances(means, X_query).argmin(axis=1)]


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


ONE_QUERY = "The result is an array or a list, even if there is only one query."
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
            Example(_LINE, [7, 7, 9, 9, 9], [[-1], [8]], 5, rule=CLASSIFY),
            Example([[0], [5]], [7, 9], [[4]], 1, rule=ONE_QUERY),
            Example(_LINE, ["dog", "dog", "cat", "cat", "cat"], [[-1], [8]], 3, rule=ANY_LABEL),
            Example([[0], [5]], [-1, -8], [[1], [4]], 1, rule=ANY_LABEL),
            Example([[0], [5]], ["No", "Yes"], [[1], [4]], 1, rule=ANY_LABEL),
            Example([[0], [3], [9]], [8, 2, 1], [[1]], 2, rule=VOTE_TIE),
            Example(_LINE, [2, 8, 8, 2, 1], [[-1]], 4, rule=VOTE_TIE),
            *_shared_examples([8, 5, 6, 4]),
            Example(_LINE, [7, 9, 9, 7, 7], [[0]], 3, rule=EQUAL_ROW),
            Example([[1], [3], [3]], [5, 8, 8], [[2]], 1, rule=DISTANCE_TIE),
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
            knn_classify_standardized,
            knn_classify_keeps_all_ties,
            knn_classify_weighted,
            knn_classify_trusts_equal_rows,
            knn_classify_merges_repeats,
            knn_classify_shrinks_k,
            knn_classify_smallest_label,
            knn_classify_without_vote,
            knn_classify_first_width,
            knn_classify_votes_on_rows,
            knn_classify_by_class_means,
        ],
        right=[knn_classify_by_loops, knn_classify_by_expanded_square],
    ),
]
