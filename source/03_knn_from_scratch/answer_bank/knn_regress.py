"""Examples, wrong answers and unusual right answers for `knn_regress`."""

import math
import statistics

import numpy as np

from knn_helpers.instructor.bank import Example, Exercise

from .shared import (
    _LINE,
    ANY_INPUT,
    COLUMNS,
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
    _votes,
    _wrapped_distances,
)


def _means(distances, y, k, choose=_nearest):
    return [values.mean() for values in _neighbours(distances, y, k, choose)]


def knn_regress_sum(X_train, y_train, X_query, k):
    """That is the sum of the neighbours' targets. The prediction should be their mean."""
    return [k * mean for mean in _means(_distances(X_train, X_query), y_train, k)]


def knn_regress_divides_by_n(X_train, y_train, X_query, k):
    """That is the neighbours' sum over the number of training rows. It should be their own mean,
    and there are k of them."""
    return [k * mean / len(y_train) for mean in _means(_distances(X_train, X_query), y_train, k)]


def knn_regress_median(X_train, y_train, X_query, k):
    """That is the median of the neighbours' targets. The prediction should be their mean."""
    return np.median(_neighbours(_distances(X_train, X_query), y_train, k), axis=1)


def knn_regress_votes(X_train, y_train, X_query, k):
    """That is the winner of a vote among the neighbours' targets. A regressor should average
    them."""
    return _votes(_distances(X_train, X_query), y_train, k)


def knn_regress_mean_distance(X_train, y_train, X_query, k):
    """That is the mean of the neighbours' distances. Average their targets."""
    return [row[_nearest(row, k)].mean() for row in _distances(X_train, X_query)]


def knn_regress_mean_index(X_train, y_train, X_query, k):
    """That is the mean of the neighbours' row numbers. The prediction should be the mean of their
    targets, in y_train."""
    return _means(_distances(X_train, X_query), range(len(y_train)), k)


def knn_regress_one_mean(X_train, y_train, X_query, k):
    """That is one mean over all the queries. Each query needs a mean of its own."""
    return np.mean(_means(_distances(X_train, X_query), y_train, k))


def knn_regress_first_query_only(X_train, y_train, X_query, k):
    """Only the first query is answered, and each needs an answer."""
    return _means(_distances(X_train, X_query), y_train, k)[:1]


def knn_regress_keeps_old_total(X_train, y_train, X_query, k):
    """Each prediction includes those before it. A query's total should hold its own neighbours
    only."""
    return np.cumsum(_means(_distances(X_train, X_query), y_train, k))


def knn_regress_indexes_a_list(X_train, y_train, X_query, k):
    """Plain lists raise an error here. Lists are allowed, though they cannot be subtracted or
    indexed by several rows as arrays can."""
    return [np.mean(y_train[_nearest(row, k)]) for row in _distances(X_train, X_query)]


def knn_regress_integer_output(X_train, y_train, X_query, k):
    """The fractional part is lost, and the mean is wanted in full. `//` drops it. `zeros_like` of
    integers can hold only integers. `empty_like` of integers can hold only integers."""
    means = np.array(_means(_distances(X_train, X_query), y_train, k))
    return means.astype(np.asarray(y_train).dtype)


def knn_regress_sum_wraps(X_train, y_train, X_query, k):
    """That is the mean when the sum of small integers wraps around. The targets have to be added as
    floats."""
    neighbours = _neighbours(_distances(X_train, X_query), y_train, k)
    return [values.sum(dtype=values.dtype) / k for values in neighbours]


def knn_regress_manhattan(X_train, y_train, X_query, k):
    """Here yours is the answer that the Manhattan distance would give. The distance should be
    Euclidean."""
    return _means(np.abs(_gaps(X_train, X_query)).sum(axis=2), y_train, k)


def knn_regress_target_settles_ties(X_train, y_train, X_query, k):
    """Here yours is the answer if a distance tie goes to the smaller target. It should go to the
    earlier row. On (distance, target) pairs, `sorted` settles ties by target."""
    _require_k(k, len(y_train))
    pairs = [sorted(zip(row, y_train, strict=True))[:k] for row in _distances(X_train, X_query)]
    return [np.mean([target for _, target in nearest]) for nearest in pairs]


def knn_regress_unstable(X_train, y_train, X_query, k):
    """Among many equal distances, yours is not the answer of the earliest rows. They should win the
    tie, as in k_nearest. `argsort` does not keep ties in order unless it is asked to."""
    return _means(_distances(X_train, X_query), y_train, k, _nearest_unstable)


def knn_regress_wraps(X_train, y_train, X_query, k):
    """Here yours is the answer that comes when unsigned integers wrap around. The features have to
    be floats before any arithmetic is done on them."""
    return _means(_wrapped_distances(X_train, X_query), y_train, k)


def knn_regress_clips_k(X_train, y_train, X_query, k):
    """A k above the number of training rows is accepted. It has to raise ValueError, as in
    k_nearest."""
    return _means(_distances(X_train, X_query), y_train, min(k, len(y_train)))


def knn_regress_broadcasts(X_train, y_train, X_query, k):
    """A query with a single column is accepted against wider training rows. Those widths are
    unequal too, and have to raise ValueError."""
    return _means(_broadcast_distances(X_train, X_query), y_train, k)


def knn_regress_shifts_input(X_train, y_train, X_query, k):
    """The caller's X_train is changed, and has to be left as it was. `-=` writes into the array on
    its left."""
    return _means(_distances_in_place(X_train, X_query), y_train, k)


def knn_regress_standardized(X_train, y_train, X_query, k):
    """Here yours is the answer that scaled columns would give. The features should be used as they
    are."""
    return _means(_standardized_distances(X_train, X_query), y_train, k)


def knn_regress_keeps_all_ties(X_train, y_train, X_query, k):
    """Here yours is the answer if every row that ties for the last place is a neighbour. There
    should be exactly k, and the earlier row should win the tie."""
    return _means(_distances(X_train, X_query), y_train, k, _nearest_with_ties)


def knn_regress_weighted(X_train, y_train, X_query, k):
    """That is the mean weighted by 1/d. Here each of the k targets should count equally."""
    y, chosen = np.asarray(y_train), [(d, _nearest(d, k)) for d in _distances(X_train, X_query)]
    return [np.average(y[rows], weights=_inverse_weights(d[rows])) for d, rows in chosen]


def knn_regress_distinct_targets(X_train, y_train, X_query, k):
    """That is the mean of the different targets among the neighbours. A target that two of them
    share should count twice. `unique` drops repeats. A `set` drops repeats."""
    neighbours = _neighbours(_distances(X_train, X_query), y_train, k)
    return [np.unique(values).mean() for values in neighbours]


def knn_regress_merges_repeats(X_train, y_train, X_query, k):
    """Here yours is the answer if identical training rows count only once. Each should be kept,
    with its own target. `duplicated` marks every copy but one. `drop_duplicates` removes such
    rows."""
    X, y = _distinct_rows(X_train, y_train)
    return _means(_distances(X, X_query), y, k)


def knn_regress_ignores_k(X_train, y_train, X_query, k):
    """That is the target of the nearest row. The prediction should be the mean over all k
    neighbours."""
    return [values[0] for values in _neighbours(_distances(X_train, X_query), y_train, k)]


def knn_regress_all_rows(X_train, y_train, X_query, k):
    """That is the mean target of all the training rows. Only the k neighbours should count."""
    return [np.mean(y_train) for _ in _means(_distances(X_train, X_query), y_train, k)]


def knn_regress_farthest(X_train, y_train, X_query, k):
    """That is the mean target of the farthest rows. The neighbours should be those with the
    smallest distances."""
    return _means(-_distances(X_train, X_query), y_train, k)


def knn_regress_rounded(X_train, y_train, X_query, k):
    """The means are rounded, and should be returned in full."""
    return np.round(_means(_distances(X_train, X_query), y_train, k), 2)


def knn_regress_skips_equal_rows(X_train, y_train, X_query, k):
    """Here yours is the answer without the training row that equals the query. It should count, as
    the nearest neighbour of all."""
    distances = _distances(X_train, X_query)
    return _means(np.where(distances == 0, np.inf, distances), y_train, k)


def knn_regress_integer_features(X_train, y_train, X_query, k):
    """Here yours is the answer for the features without their fractions. The fractions should
    count. `int` cuts them off."""
    return _means(_distances(np.trunc(X_train), np.trunc(X_query)), y_train, k)


def knn_regress_halves(X_train, y_train, X_query, k):
    """That is what you get by taking the halfway point with each further target in turn, so that
    the last counts most. Each of the k targets should count equally."""
    found = []
    for mean, *others in _neighbours(_distances(X_train, X_query), np.array(y_train, float), k):
        for target in others:
            mean = (mean + target) / 2
        found.append(mean)
    return found


def knn_regress_midrange(X_train, y_train, X_query, k):
    """That is halfway between the neighbours' lowest and highest targets. It should be the mean of
    all k."""
    groups = _neighbours(_distances(X_train, X_query), np.array(y_train, float), k)
    return [(targets.min() + targets.max()) / 2 for targets in groups]


def knn_regress_by_loops(points, targets, queries, k):
    _require_k(k, len(points))
    orders = [sorted((math.dist(p, query), i) for i, p in enumerate(points)) for query in queries]
    return tuple(statistics.fmean(targets[i] for _, i in order[:k]) for order in orders)


def knn_regress_by_einsum(X_train, y_train, X_query, k, dtype=float):
    _require_k(k, len(X_train))
    gaps = _gaps(X_train, X_query)
    nearest = np.einsum("qnd,qnd->qn", gaps, gaps).argsort(kind="stable")[:, :k]
    return np.array(y_train, dtype=dtype)[nearest] @ np.full(k, 1 / k)


REGRESS = "Each query gets the mean target of its k nearest training rows, without rounding."


def _draw_regression(rng):
    return Example(*_draw_problem(rng, 30), rule=REGRESS)


ENTRIES = [
    Exercise(
        "knn_regress",
        section="Predicting a number",
        examples=[
            Example([[0], [1], [5]], [10.0, 15.0, 90.0], [[0.2], [4]], 2, rule=REGRESS),
            Example(_LINE, [1.0, 1.0, 7.0, -3.0, 0.5], [[1.5], [8.5]], 3, rule=REGRESS),
            Example([[0], [1], [5]], [1, 2, 9], [[0]], 2, rule=REGRESS),
            Example([[0], [1], [5]], [1.0, 2.0, 7.0], [[2]], 3, rule=REGRESS),
            Example(_LINE, [1.0, 2.0, 3.0, 10.0, 50.0], [[-1]], 4, rule=REGRESS),
            Example([[0], [1]], np.array([200, 100], dtype=np.uint8), [[0]], 2, rule=ANY_INPUT),
            *_shared_examples([80, 50, 60, 40]),
            Example([[0], [5]], [10, 20], [[1], [1]], 1, rule="Two queries may be identical."),
            Example([[0], [5]], [10, 20], [[1, 4]], 1, rule=COLUMNS),
        ],
        draw=_draw_regression,
        draw_sized=lambda rng, n, scale: Example(*_sized_problem(rng, n, scale), rule=REGRESS),
        wrong=[
            knn_regress_sum,
            knn_regress_divides_by_n,
            knn_regress_median,
            knn_regress_votes,
            knn_regress_mean_distance,
            knn_regress_mean_index,
            knn_regress_one_mean,
            knn_regress_first_query_only,
            knn_regress_keeps_old_total,
            knn_regress_indexes_a_list,
            knn_regress_integer_output,
            knn_regress_sum_wraps,
            knn_regress_manhattan,
            knn_regress_target_settles_ties,
            knn_regress_unstable,
            knn_regress_wraps,
            knn_regress_clips_k,
            knn_regress_broadcasts,
            knn_regress_shifts_input,
            knn_regress_standardized,
            knn_regress_keeps_all_ties,
            knn_regress_weighted,
            knn_regress_distinct_targets,
            knn_regress_merges_repeats,
            knn_regress_ignores_k,
            knn_regress_all_rows,
            knn_regress_farthest,
            knn_regress_rounded,
            knn_regress_skips_equal_rows,
            knn_regress_integer_features,
            knn_regress_halves,
            knn_regress_midrange,
        ],
        right=[knn_regress_by_loops, knn_regress_by_einsum],
    ),
]
