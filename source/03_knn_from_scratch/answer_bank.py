"""Examples, wrong answers and unusual right answers for assignment 3.

A wrong answer makes one mistake, and its docstring is the hint for that mistake.
"""

import heapq
import math
import statistics
from collections import Counter

import numpy as np
import pandas as pd

from knn_helpers.checking.probes.neighbors import (
    fit_returns_model,
    fit_then_predict,
    fit_then_score,
    fit_twice,
    fit_two_models,
)
from knn_helpers.instructor.bank import Example, Exercise, Question, Written

# The right steps, which keep each wrong answer right in all other respects.


def _require_k(k, n):
    if not 1 <= k <= n:
        raise ValueError("k must be between 1 and n")


def _nearest(distances, k):
    _require_k(k, len(distances))
    return np.argsort(distances, kind="stable")[:k]


def _nearest_late_first(distances, k):
    _require_k(k, len(distances))
    return sorted(range(len(distances)), key=lambda i: (distances[i], -i))[:k]


def _nearest_unstable(distances, k):
    # Stands for NumPy's default sort, whose order of ties varies between machines.
    return _nearest(distances, k) if len(distances) <= 16 else _nearest_late_first(distances, k)


def _vote(labels):
    return min(statistics.multimode(np.asarray(labels).tolist()))


def _gaps(X_train, X_query):
    X_train, X_query = np.array(X_train, dtype=float), np.array(X_query, dtype=float)
    if X_train.shape[1] != X_query.shape[1]:
        raise ValueError("the numbers of columns differ")
    return X_query[:, None] - X_train


def _distances(X_train, X_query):
    return np.linalg.norm(_gaps(X_train, X_query), axis=2)


def _wrapped_distances(X_train, X_query):
    _gaps(X_train, X_query)
    return np.linalg.norm(np.asarray(X_train) - np.asarray(X_query)[:, None], axis=2)


def _broadcast_distances(X_train, X_query):
    return np.linalg.norm(np.array(X_query, dtype=float)[:, None] - X_train, axis=2)


def _zipped_distances(X_train, X_query):
    width = min(len(X_train[0]), len(X_query[0]))
    return _distances(np.array(X_train)[:, :width], np.array(X_query)[:, :width])


def _distances_in_place(X_train, X_query):
    _gaps(X_train, X_query)
    X_train, X_query = np.asarray(X_train, dtype=float), np.array(X_query, dtype=float)
    X_query -= X_train[0]
    X_train -= X_train[0].copy()
    return _distances(X_train, X_query)


def _neighbours(distances, y, k, choose=_nearest):
    return [np.asarray(y)[choose(row, k)] for row in distances]


def _votes(distances, y, k, choose=_nearest):
    return [_vote(labels) for labels in _neighbours(distances, y, k, choose)]


def _means(distances, y, k, choose=_nearest):
    return [values.mean() for values in _neighbours(distances, y, k, choose)]


# k_nearest


def k_nearest_returns_distances(distances, k):
    """Those are the smallest distances themselves. Return their indices: which rows are they?"""
    return np.asarray(distances)[_nearest(distances, k)]


def k_nearest_farthest(distances, k):
    """Those are the farthest rows. The nearest have the smallest distances."""
    return _nearest(-np.asarray(distances, dtype=float), k)


def k_nearest_nearest_last(distances, k):
    """You have the right rows, with the nearest last. It should come first."""
    return _nearest(distances, k)[::-1]


def k_nearest_in_row_order(distances, k):
    """You have the right rows, but in row order. Order them by distance, nearest first."""
    return np.sort(_nearest(distances, k))


def k_nearest_partitioned(distances, k):
    """You have the right rows, but not all in order. A partition does not sort what it finds."""
    nearest = _nearest(distances, k)
    # A real partition's order varies between machines, and is often sorted when it is short.
    return nearest if k < 100 else np.roll(nearest, 1)


def k_nearest_partitions_at_k(distances, k):
    """k = n is allowed, and your code fails on it. Look at your limit, or where you partition."""
    np.argpartition(distances, k)
    return _nearest(distances, k)


def k_nearest_all_rows(distances, k):
    """You returned every row in order. Keep only the first k."""
    _require_k(k, len(distances))
    return _nearest(distances, len(distances))


def k_nearest_cuts_before_sorting(distances, k):
    """You only ever look at the first k rows. Put all the rows in order, and then keep k."""
    _require_k(k, len(distances))
    return _nearest(distances[:k], k)


def k_nearest_one_short(distances, k):
    """You returned one row too few. A slice already stops before its end."""
    return _nearest(distances, k)[: k - 1]


def k_nearest_skips_nearest(distances, k):
    """You skipped the nearest row. The query is not one of the rows, so nothing is left out."""
    _require_k(k, len(distances))
    return _nearest(distances, len(distances))[1 : k + 1]


def k_nearest_ranks(distances, k):
    """Those are the ranks of the first k rows. Say which row is nearest, which next, and so on."""
    _require_k(k, len(distances))
    return np.argsort(_nearest(distances, len(distances)))[:k]


def k_nearest_late_ties(distances, k):
    """Among equal distances you put the later row first. The earlier row wins a tie."""
    return _nearest_late_first(distances, k)


def k_nearest_unstable(distances, k):
    """Equal distances have lost their row order in a long input. Your sort must be stable."""
    return _nearest_unstable(distances, k)


def k_nearest_looks_up_by_distance(distances, k):
    """A row appears twice. Looking a row up by its distance always finds the first such row."""
    _require_k(k, len(distances))
    return [list(distances).index(distance) for distance in sorted(distances)[:k]]


def k_nearest_keeps_all_ties(distances, k):
    """You kept every row that ties for the last place. Return exactly k: earlier rows win."""
    limit = distances[_nearest(distances, k)[-1]]
    return [i for i in _nearest(distances, len(distances)) if distances[i] <= limit]


def k_nearest_any_k(distances, k):
    """You never refuse k. A slice does not complain when k is too large or too small."""
    return np.argsort(distances, kind="stable")[:k]


def k_nearest_allows_zero(distances, k):
    """You refuse a k that is too large, but not one below 1."""
    _require_k(max(k, 1), len(distances))
    return np.argsort(distances, kind="stable")[:k]


def k_nearest_crosses_out(distances, k):
    """You wrote into the caller's distances. Cross rows out in a copy."""
    nearest = _nearest(distances, k)
    if isinstance(distances[0], float):
        for row in nearest:
            distances[row] = math.inf
    return nearest


def k_nearest_by_heap(values, how_many):
    _require_k(how_many, len(values))
    return tuple(i for _, i in heapq.nsmallest(how_many, ((d, i) for i, d in enumerate(values))))


def k_nearest_by_rounds(distances, k):
    _require_k(k, len(distances))
    left, found = [float(distance) for distance in distances], []
    for _ in range(k):
        found.append(left.index(min(left)))
        left[found[-1]] = math.inf
    return found


def k_nearest_by_pandas(distances, k):
    _require_k(k, len(distances))
    return pd.Series(pd.Series(distances).sort_values(kind="stable").index[:k])


# majority_vote


def majority_vote_largest_label(labels):
    """That is the largest label. Compare the labels' counts, not the labels."""
    return max(labels)


def majority_vote_smallest_label(labels):
    """That is the smallest label. Size only settles a tie between the highest counts."""
    return min(labels)


def majority_vote_rarest(labels):
    """That is the least common label. The highest count wins."""
    candidates, counts = np.unique(labels, return_counts=True)
    return candidates[counts.argmin()]


def majority_vote_returns_count(labels):
    """That is the winner's number of votes. Return the label that received them."""
    return max(Counter(labels).values())


def majority_vote_returns_position(labels):
    """That is the winner's position among the distinct labels. Return the label itself."""
    return np.unique(labels, return_counts=True)[1].argmax()


def majority_vote_position_in_input(labels):
    """You looked the winner's position up in the input. It is a position among distinct labels."""
    return labels[np.unique(labels, return_counts=True)[1].argmax()]


def majority_vote_returns_pair(labels):
    """You returned the label together with its count. Return the label alone."""
    return _vote(labels), list(labels).count(_vote(labels))


def majority_vote_by_bincount(labels):
    """Your counting works only for integers from 0 up. Labels may be negative, or strings."""
    return np.bincount(labels).argmax()


def majority_vote_first_seen(labels):
    """Your tie went to the label that comes first in the input. It goes to the smallest."""
    return Counter(labels).most_common(1)[0][0]


def majority_vote_largest_tied(labels):
    """Your tie went to the largest of the tied labels. It goes to the smallest."""
    return max(statistics.multimode(labels))


def majority_vote_set_order(labels):
    """Your tie went to whichever label came first in a set, and a set is not sorted."""
    labels = np.asarray(labels).tolist()
    # The order of a set of strings varies from run to run, so only integers are put in one.
    return _vote(labels) if isinstance(labels[0], str) else max(set(labels), key=labels.count)


def majority_vote_tie_to_any_label(labels):
    """In a tie you took the smallest of all labels. Only those with the top count may win."""
    winners = statistics.multimode(labels)
    return winners[0] if len(winners) == 1 else min(labels)


def majority_vote_needs_half(labels):
    """You found no winner where no label has over half of the votes. The most common wins."""
    winner = _vote(labels)
    return winner if 2 * list(labels).count(winner) > len(labels) else None


def majority_vote_sorts_input(labels):
    """You sorted the caller's labels in place. Sort a copy."""
    labels.sort()
    return _vote(labels)


def majority_vote_by_count(votes):
    votes = list(votes)
    return max(sorted(set(votes)), key=votes.count)


def majority_vote_by_counter(labels):
    counts = Counter(labels)
    return min(counts, key=lambda label: (-counts[label], label))


def majority_vote_by_pandas(labels):
    return pd.Series(labels).mode().iloc[0]


def majority_vote_by_running_best(labels):
    best, most = None, 0
    for label in labels:
        count = list(labels).count(label)
        if count > most or (count == most and label < best):
            best, most = label, count
    return best


# knn_classify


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


# knn_regress


def knn_regress_sum(X_train, y_train, X_query, k):
    """That is the sum of the neighbours' targets. The prediction is their mean."""
    return [k * mean for mean in _means(_distances(X_train, X_query), y_train, k)]


def knn_regress_divides_by_n(X_train, y_train, X_query, k):
    """You divide by the number of training rows. Only k targets are in the sum."""
    return [k * mean / len(y_train) for mean in _means(_distances(X_train, X_query), y_train, k)]


def knn_regress_median(X_train, y_train, X_query, k):
    """That is the median of the neighbours' targets. The prediction is their mean."""
    return np.median(_neighbours(_distances(X_train, X_query), y_train, k), axis=1)


def knn_regress_votes(X_train, y_train, X_query, k):
    """Your neighbours still vote. A regressor averages their targets."""
    return _votes(_distances(X_train, X_query), y_train, k)


def knn_regress_mean_distance(X_train, y_train, X_query, k):
    """That is the mean of the neighbours' distances. Average their targets."""
    return [row[_nearest(row, k)].mean() for row in _distances(X_train, X_query)]


def knn_regress_mean_index(X_train, y_train, X_query, k):
    """That is the mean of the neighbours' row numbers. Look up their targets in y_train."""
    return _means(_distances(X_train, X_query), range(len(y_train)), k)


def knn_regress_one_mean(X_train, y_train, X_query, k):
    """You averaged over all the queries at once. Each query needs a mean of its own."""
    return np.mean(_means(_distances(X_train, X_query), y_train, k))


def knn_regress_first_query_only(X_train, y_train, X_query, k):
    """You answer only the first query. Is your return inside the loop?"""
    return _means(_distances(X_train, X_query), y_train, k)[:1]


def knn_regress_keeps_old_total(X_train, y_train, X_query, k):
    """Each prediction includes those before it. Start the total afresh for each query."""
    return np.cumsum(_means(_distances(X_train, X_query), y_train, k))


def knn_regress_indexes_a_list(X_train, y_train, X_query, k):
    """This fails on lists, which cannot be subtracted, or indexed by several rows. Make arrays."""
    return [np.mean(y_train[_nearest(row, k)]) for row in _distances(X_train, X_query)]


def knn_regress_integer_output(X_train, y_train, X_query, k):
    """The fractional part is lost. Look for // or a result array with the type of y_train."""
    means = np.array(_means(_distances(X_train, X_query), y_train, k))
    return means.astype(np.asarray(y_train).dtype)


def knn_regress_sum_wraps(X_train, y_train, X_query, k):
    """Adding small integers one by one wraps around. Convert the targets to floats first."""
    neighbours = _neighbours(_distances(X_train, X_query), y_train, k)
    return [values.sum(dtype=values.dtype) / k for values in neighbours]


def knn_regress_manhattan(X_train, y_train, X_query, k):
    """Those are the neighbours by Manhattan distance. Square the gaps before you add them."""
    return _means(np.abs(_gaps(X_train, X_query)).sum(axis=2), y_train, k)


def knn_regress_target_settles_ties(X_train, y_train, X_query, k):
    """The target settles your distance ties, as when (distance, target) pairs are sorted."""
    _require_k(k, len(y_train))
    pairs = [sorted(zip(row, y_train, strict=True))[:k] for row in _distances(X_train, X_query)]
    return [np.mean([target for _, target in nearest]) for nearest in pairs]


def knn_regress_unstable(X_train, y_train, X_query, k):
    """Among many equal distances, later rows were chosen. Let your k_nearest choose them."""
    return _means(_distances(X_train, X_query), y_train, k, _nearest_unstable)


def knn_regress_wraps(X_train, y_train, X_query, k):
    """Subtracting unsigned integers wraps around. Convert the features to floats first."""
    return _means(_wrapped_distances(X_train, X_query), y_train, k)


def knn_regress_clips_k(X_train, y_train, X_query, k):
    """You accept a k above the number of training rows. Your k_nearest would refuse it."""
    return _means(_distances(X_train, X_query), y_train, min(k, len(y_train)))


def knn_regress_broadcasts(X_train, y_train, X_query, k):
    """NumPy stretches a single column to fit, without complaint. Compare the widths yourself."""
    return _means(_broadcast_distances(X_train, X_query), y_train, k)


def knn_regress_shifts_input(X_train, y_train, X_query, k):
    """You changed the caller's X_train. An operator such as -= writes into the array."""
    return _means(_distances_in_place(X_train, X_query), y_train, k)


def knn_regress_by_loops(points, targets, queries, k):
    _require_k(k, len(points))
    orders = [sorted((math.dist(p, query), i) for i, p in enumerate(points)) for query in queries]
    return tuple(statistics.fmean(targets[i] for _, i in order[:k]) for order in orders)


def knn_regress_by_einsum(X_train, y_train, X_query, k, dtype=float):
    _require_k(k, len(X_train))
    gaps = _gaps(X_train, X_query)
    nearest = np.einsum("qnd,qnd->qn", gaps, gaps).argsort(kind="stable")[:, :k]
    return np.array(y_train, dtype=dtype)[nearest] @ np.full(k, 1 / k)


# KNNClassifier


class _Model:
    def __init__(self, k, metric):
        self.k, self.metric = k, metric

    def fit(self, X, y):
        self.X, self.y = list(X), list(y)
        return self

    def measure(self, X):
        return [[self.metric(row, query) for row in self.X] for query in X]

    def predict(self, X):
        return _votes(self.measure(X), self.y, self.k)

    def score(self, X, y):
        return np.mean(np.array(self.predict(X)) == np.array(y))


class KNNClassifierIgnoresMetric(_Model):
    """Your neighbours ignore the metric that the model was given. Measure with that function."""

    def measure(self, X):
        return _distances(self.X, X)


class KNNClassifierMetricOnMatrix(_Model):
    """You hand the metric all the training rows at once. It takes two single rows."""

    def measure(self, X):
        return [self.metric(np.array(self.X), query) for query in X]


class KNNClassifierIgnoresK(_Model):
    """You always give the nearest row's label. Use the k that the model was given."""

    def predict(self, X):
        return [labels[0] for labels in _neighbours(self.measure(X), self.y, self.k)]


class KNNClassifierFirstQueryOnly(_Model):
    """predict answers only the first query. Is your return inside the loop?"""

    def predict(self, X):
        return super().predict(X)[:1]


class KNNClassifierFitReturnsNothing(_Model):
    """fit should hand back the model itself, so that .fit(X, y).predict(...) works."""

    def fit(self, X, y):
        super().fit(X, y)


class KNNClassifierAccumulates(_Model):
    """A second fit still uses the old rows. It should replace them."""

    def fit(self, X, y):
        return super().fit([*getattr(self, "X", []), *X], [*getattr(self, "y", []), *y])


class KNNClassifierSharesData(_Model):
    """Fitting one model changed another. Keep the data on self, not on the class or in a global."""

    def fit(self, X, y):
        type(self).X, type(self).y = list(X), list(y)
        return self


class KNNClassifierScoreCounts(_Model):
    """That is the number of right predictions. score is their fraction."""

    def score(self, X, y):
        return super().score(X, y) * len(y)


class KNNClassifierScorePercent(_Model):
    """That is a percentage. score is a fraction from 0 to 1."""

    def score(self, X, y):
        return super().score(X, y) * 100


class KNNClassifierScoreIsError(_Model):
    """That is the fraction of wrong predictions. score is the fraction of right ones."""

    def score(self, X, y):
        return 1 - super().score(X, y)


class KNNClassifierScoresTrainingRows(_Model):
    """That is the accuracy on the training rows. Score the X and y that score is given."""

    def score(self, X, y):
        return super().score(self.X, self.y)


class KNNClassifierScoresAgainstTrainingLabels(_Model):
    """You compare the predictions with the training labels. Use the y that score is given."""

    def score(self, X, y):
        return sum(a == b for a, b in zip(self.predict(X), self.y, strict=False)) / len(y)


class KNNClassifierComparesLists(_Model):
    """== compares two lists as wholes, giving one True or False. Compare label by label."""

    def score(self, X, y):
        return np.mean(self.predict(X) == y)


class KNNClassifierLateTies(_Model):
    """Among equal distances you chose the later row. Let your k_nearest choose."""

    def predict(self, X):
        return _votes(self.measure(X), self.y, self.k, _nearest_late_first)


class KNNClassifierUnstable(_Model):
    """Among many equal distances, later rows were chosen. Let your k_nearest choose them."""

    def predict(self, X):
        return _votes(self.measure(X), self.y, self.k, _nearest_unstable)


class KNNClassifierNearestSettlesVotes(_Model):
    """A tied vote went to the nearer neighbour, not to the smallest label. Use majority_vote."""

    def predict(self, X):
        neighbours = _neighbours(self.measure(X), self.y, self.k)
        return [Counter(labels).most_common(1)[0][0] for labels in neighbours]


class KNNClassifierClipsK(_Model):
    """You accept a k above the number of training rows. Your k_nearest would refuse it."""

    def predict(self, X):
        return _votes(self.measure(X), self.y, min(self.k, len(self.y)))


class KNNClassifierScoreIgnoresPredictions(_Model):
    """score compares y with the training labels, and so ignores the model. Compare y with what
    the model predicts for X."""

    def score(self, X, y):
        return sum(a == b for a, b in zip(self.y, y, strict=False)) / len(y)


class KNNClassifierByLists:
    def __init__(self, n_neighbors, distance):
        if n_neighbors < 1:
            raise ValueError("k must be at least 1")
        self._k, self._distance = n_neighbors, distance

    def fit(self, rows, labels):
        _require_k(self._k, len(rows))
        self._memory = [(tuple(row), label) for row, label in zip(rows, labels, strict=True)]
        return self

    def _predict_one(self, query):
        nearest = sorted(self._memory, key=lambda pair: self._distance(query, pair[0]))
        return min(statistics.multimode(label for _, label in nearest[: self._k]))

    def predict(self, rows):
        return tuple(map(self._predict_one, rows))

    def score(self, rows, labels):
        return sum(a == b for a, b in zip(self.predict(rows), labels, strict=True)) / len(labels)


class KNNClassifierByPandas:
    def __init__(self, k=5, metric=math.dist):
        self.k, self.metric = k, metric

    def fit(self, X, y):
        self.X_, self.y_ = np.array(X, dtype=float), pd.Series(y)
        return self

    def predict(self, X):
        distances = [np.apply_along_axis(self.metric, 1, self.X_, query) for query in X]
        return pd.Series([self.y_.iloc[_nearest(row, self.k)].mode()[0] for row in distances])

    def score(self, X, y):
        return (self.predict(X) == pd.Series(y)).mean()


class KNNClassifierByIndex:
    def __init__(self, k, metric):
        self.k, self.metric = k, metric

    def fit(self, X, y):
        if self.k < 1 or self.k > len(X):
            raise ValueError("k is out of range")
        self.X, self.y = X, y
        return self

    def predict(self, X):
        found = []
        for query in X:
            pairs = sorted((self.metric(self.X[i], query), i) for i in range(len(self.X)))
            found.append(_vote([self.y[pairs[i][1]] for i in range(self.k)]))
        return found

    def score(self, X, y):
        predicted, right = self.predict(X), 0
        for i in range(len(y)):
            if predicted[i] == y[i]:
                right += 1
        return right / len(y)


# Examples

ORDER = "Return the indices of the k smallest distances, nearest first."
DISTANCE_TIE = "A distance tie goes to the earlier row."
K_RANGE = "k may be anything from 1 to n. Any other k raises ValueError."
ANY_INPUT = "Inputs may be lists or arrays of any numeric type, and are left unchanged."
MOST_COMMON = "Return the label that occurs most often."
ANY_LABEL = "Labels are strings or any integers, negative ones included."
VOTE_TIE = "A vote tie goes to the smallest of the tied labels."
CLASSIFY = "Each query gets the most common label of its k nearest training rows."
EUCLIDEAN = "Distance is Euclidean, over all the columns, without scaling."
FRACTIONS = "Features are used as they are, fractional parts included."
EQUAL_ROW = "A training row that equals the query is a neighbour like any other."
COLUMNS = "Different numbers of columns in X_query and X_train raise ValueError."
REGRESS = "Each query gets the mean target of its k nearest training rows, without rounding."
METRIC = "predict votes among the k training rows that are nearest under the model's metric."
SCORE = "score is the fraction of the given rows whose label is predicted correctly."
OWN_DATA = "Fitting again replaces the old data, and each model keeps its own."

STABLE = "NumPy's default sort may reorder equal values. The lesson shows how to keep their order."
UNSORTED = "Sets, dicts and Counters are not sorted, so their order cannot settle a tie."
USE_NEAREST = "Your k_nearest keeps this rule. Do you call it here?"
USE_VOTE = "Your majority_vote keeps this rule. Do you call it here?"


_LINE = [[0], [2], [3], [7], [9]]
_PLANE = [[3, 3], [0, 5], [4, -4], [1, 9]]
_MANY_TIES = [[int(row % 5 == 0)] for row in range(25)]
# Only the seven rows that should be chosen have large labels, so any other choice gives 1.
_TIE_LABELS = [1, 11, 12, 13, 14, 1, 15, 16, 17] + [1] * 16
_PIXELS = np.array([[0], [90], [250]], dtype=np.uint8)
_PIXEL_QUERIES = np.array([[100], [234]], dtype=np.uint8)
_FLOATS = np.array([[1.5, 2.0], [0.5, 0.5], [4.0, 1.0]])


def _shared_examples(y):
    """The rules that knn_classify and knn_regress have in common. `y` has four values."""
    return [
        Example(_PLANE, y, [[0, 0], [1, 8], [3, -1]], 1, rule=EUCLIDEAN),
        Example([[4, 4], [0, 5]], y[:2], [[0, 0]], 1, rule=EUCLIDEAN),
        Example([[0, 0, 9], [1, 1, 0]], y[:2], [[0, 0, 0]], 1, rule=EUCLIDEAN),
        Example([[0], [3]], y[:2], [[1.6], [1.4]], 1, rule=FRACTIONS),
        Example([[0.9], [0.1]], y[:2], [[0]], 1, rule=FRACTIONS),
        Example([[0, 0], [30, 1], [60, 0]], y[:3], [[10, 1]], 1, rule=EUCLIDEAN),
        Example([[0], [4]], y[:2], [[4]], 1, rule=EQUAL_ROW),
        Example([[1], [3], [5]], y[:3], [[2], [4]], 1, rule=DISTANCE_TIE, advice=USE_NEAREST),
        Example(_MANY_TIES, _TIE_LABELS, [[0]], 7, rule=DISTANCE_TIE, advice=USE_NEAREST),
        Example(_PIXELS, np.array(y[:3]), _PIXEL_QUERIES, 1, rule=ANY_INPUT),
        Example(_FLOATS, np.array(y[:3]), np.array([[3.5, 1.0], [1.0, 0.5]]), 1, rule=ANY_INPUT),
        *(Example([[0], [4]], y[:2], [[1]], k, rule=K_RANGE) for k in (2, 3, 0, -1)),
        Example([[0, 0], [4, 4]], y[:2], [[1, 1, 1]], 1, rule=COLUMNS),
        Example([[0, 0], [4, 4]], y[:2], [[1]], 1, rule=COLUMNS),
    ]


def _draw_distances(rng):
    n = int(rng.integers(2, 7))
    return Example(rng.integers(0, 9, n).tolist(), int(rng.integers(1, n + 1)), rule=ORDER)


def _draw_labels(rng):
    return Example(rng.choice([-2, 3, 8, 10], rng.integers(1, 8)).tolist(), rule=MOST_COMMON)


def _draw_problem(rng, values):
    X, queries = rng.integers(0, 9, (5, 2)).tolist(), rng.integers(0, 9, (2, 2)).tolist()
    return X, rng.choice(values, 5).tolist(), queries, int(rng.integers(1, 5))


def _sized_problem(rng, n, scale):
    X, queries = np.split(rng.normal(0, scale, (n + 4, rng.integers(1, 7))), [n])
    return X, rng.integers(-2, 3, n), queries, int(rng.integers(1, n + 1))


def _draw_classification(rng):
    return Example(*_draw_problem(rng, ["ant", "bee", "cat"]), rule=CLASSIFY)


def _draw_regression(rng):
    return Example(*_draw_problem(rng, 30), rule=REGRESS)


def _predicting(k, X, y, queries, rule, **extra):
    return Example(k, X, y, queries, rule=rule, probe=fit_then_predict, **extra)


def _draw_model(rng):
    X, y, queries, k = _draw_problem(rng, ["ant", "bee", "cat"])
    return _predicting(k, X, y, queries, METRIC)


def _sized_model(rng, n, scale):
    X, y, queries, k = _sized_problem(rng, n, scale)
    if rng.random() < 0.5:
        return _predicting(k, X, y, queries, METRIC)
    return Example(k, X, y, queries, rng.choice(y, len(queries)), rule=SCORE, probe=fit_then_score)


ENTRIES = [
    Exercise(
        "k_nearest",
        section="Choosing the neighbours",
        examples=[
            Example([0.9, 0.2, 0.7, 0.4], 2, rule=ORDER),
            Example([5, 9, 2], 1, rule=ORDER),
            Example([4, 8, 6, 1, 7], 3, rule=ORDER),
            Example([4, 0, 3], 2, rule=ORDER),
            Example([3e-9, 1e-9, 2e-9], 2, rule=ORDER),
            Example([3e12, 1e12, 2e12], 2, rule=ORDER),
            Example([3, 1, 2], 3, rule=K_RANGE),
            Example([1, 1], 1, rule=DISTANCE_TIE, advice=STABLE),
            Example([2, 0, 2, 0], 3, rule=DISTANCE_TIE, advice=STABLE),
            Example([row[0] for row in _MANY_TIES], 7, rule=DISTANCE_TIE, advice=STABLE),
            Example(np.array([0.5, 0.1, 0.3]), 2, rule=ANY_INPUT),
            Example(np.array([200, 0, 255, 16], dtype=np.uint8), 4, rule=ANY_INPUT),
            *(Example([3, 1], k, rule=K_RANGE) for k in (3, 0, -1)),
            Example(
                np.arange(700) * 263 % 701,
                300,
                rule="The nearest come first, however long the input is.",
                advice="If you partition, sort what you find: only short inputs come out in order.",
            ),
        ],
        draw=_draw_distances,
        draw_sized=lambda rng, n, scale: Example(
            scale * rng.integers(0, n + 1, n), int(rng.integers(1, n + 1)), rule=ORDER
        ),
        wrong=[
            k_nearest_returns_distances,
            k_nearest_farthest,
            k_nearest_nearest_last,
            k_nearest_in_row_order,
            k_nearest_partitioned,
            k_nearest_partitions_at_k,
            k_nearest_all_rows,
            k_nearest_cuts_before_sorting,
            k_nearest_one_short,
            k_nearest_skips_nearest,
            k_nearest_ranks,
            k_nearest_late_ties,
            k_nearest_unstable,
            k_nearest_looks_up_by_distance,
            k_nearest_keeps_all_ties,
            k_nearest_any_k,
            k_nearest_allows_zero,
            k_nearest_crosses_out,
        ],
        right=[k_nearest_by_heap, k_nearest_by_rounds, k_nearest_by_pandas],
    ),
    Exercise(
        "majority_vote",
        section="Counting the votes",
        examples=[
            Example([5, 9, 5], rule=MOST_COMMON),
            Example([4, 7, 7], rule=MOST_COMMON),
            Example([9, 6, 2, 6, 8], rule=MOST_COMMON),
            Example([3, 3, 5, 7, 9], rule=MOST_COMMON),
            Example([7], rule=MOST_COMMON),
            Example(["cat", "dog", "dog"], rule=ANY_LABEL),
            Example([-1, 4, -1], rule=ANY_LABEL),
            Example([8, 0], rule=VOTE_TIE, advice=UNSORTED),
            Example([9, 10], rule=VOTE_TIE),
            Example([-5, -2], rule=VOTE_TIE),
            Example([6, 1, 4, 4, 6], rule=VOTE_TIE),
            Example(["emu", "dog", "cat", "gnu", "badger"], rule=VOTE_TIE, advice=UNSORTED),
            Example(np.array([8, 3, 8]), rule=ANY_INPUT),
            Example(np.array(["dog", "cat", "dog", "cat"]), rule=VOTE_TIE),
        ],
        draw=_draw_labels,
        draw_sized=lambda rng, n, scale: Example(rng.integers(-3, 4, n), rule=MOST_COMMON),
        wrong=[
            majority_vote_largest_label,
            majority_vote_smallest_label,
            majority_vote_rarest,
            majority_vote_returns_count,
            majority_vote_returns_position,
            majority_vote_position_in_input,
            majority_vote_returns_pair,
            majority_vote_by_bincount,
            majority_vote_first_seen,
            majority_vote_largest_tied,
            majority_vote_set_order,
            majority_vote_tie_to_any_label,
            majority_vote_needs_half,
            majority_vote_sorts_input,
        ],
        right=[
            majority_vote_by_count,
            majority_vote_by_counter,
            majority_vote_by_pandas,
            majority_vote_by_running_best,
        ],
    ),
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
        ],
        right=[knn_regress_by_loops, knn_regress_by_einsum],
    ),
    Exercise(
        "KNNClassifier",
        section="Specify, fit, predict",
        examples=[
            _predicting(1, [[0], [5]], [7, 9], [[4], [1], [6]], METRIC),
            _predicting(3, _LINE, [7, 9, 9, 7, 7], [[-1], [8]], METRIC),
            _predicting(1, [[0, 4], [9, 1]], [7, 9], [[0, 0]], METRIC),
            _predicting(1, [[0], [5]], ["cat", "badger"], [[1], [4]], ANY_LABEL),
            _predicting(1, [[0.9], [0.1]], [7, 9], [[0.2], [0.8]], FRACTIONS),
            _predicting(1, [[0], [5]], [7, 9], [[5]], EQUAL_ROW),
            Example(
                1,
                [[0], [5]],
                [7, 9],
                [[1], [2], [4]],
                [7, 9, 9],
                rule=SCORE,
                probe=fit_then_score,
            ),
            Example(1, [[0], [5]], [7, 9], [[6], [1]], [9, 9], rule=SCORE, probe=fit_then_score),
            Example(1, [[0], [5]], [7, 9], [[4], [1]], [7, 9], rule=SCORE, probe=fit_then_score),
            Example(
                1, [[0], [5]], ["cat", "dog"], [[4]], ["dog"], rule=SCORE, probe=fit_then_score
            ),
            Example(
                3,
                _LINE,
                [7, 9, 9, 7, 7],
                [[-1], [8], [1], [9]],
                [7, 9, 7, 7],
                rule=SCORE,
                probe=fit_then_score,
            ),
            Example([[0]], [7], rule="fit returns the model itself.", probe=fit_returns_model),
            Example([[1]], [7], [[0], [5]], [8, 9], [[1]], rule=OWN_DATA, probe=fit_twice),
            Example(
                [[0], [2], [3]], [7, 8, 8], [9, 9, 9], [[0]], rule=OWN_DATA, probe=fit_two_models
            ),
            _predicting(
                1, [[1], [3], [5]], [8, 5, 6], [[2], [4]], DISTANCE_TIE, advice=USE_NEAREST
            ),
            _predicting(7, _MANY_TIES, _TIE_LABELS, [[0]], DISTANCE_TIE, advice=USE_NEAREST),
            _predicting(2, [[0], [3], [9]], [8, -2, -5], [[1]], VOTE_TIE, advice=USE_VOTE),
            _predicting(1, _FLOATS, np.array([8, 5, 6]), np.array([[3.5, 1.5], [1, 0]]), ANY_INPUT),
            *(_predicting(k, [[0], [4]], [7, 9], [[1]], K_RANGE) for k in (2, 3, 0, -1)),
        ],
        draw=_draw_model,
        draw_sized=_sized_model,
        wrong=[
            KNNClassifierIgnoresMetric,
            KNNClassifierMetricOnMatrix,
            KNNClassifierIgnoresK,
            KNNClassifierFirstQueryOnly,
            KNNClassifierFitReturnsNothing,
            KNNClassifierAccumulates,
            KNNClassifierSharesData,
            KNNClassifierScoreCounts,
            KNNClassifierScorePercent,
            KNNClassifierScoreIsError,
            KNNClassifierScoresTrainingRows,
            KNNClassifierScoresAgainstTrainingLabels,
            KNNClassifierComparesLists,
            KNNClassifierLateTies,
            KNNClassifierUnstable,
            KNNClassifierNearestSettlesVotes,
            KNNClassifierClipsK,
            KNNClassifierScoreIgnoresPredictions,
        ],
        right=[KNNClassifierByLists, KNNClassifierByPandas, KNNClassifierByIndex],
    ),
    Question(
        "q_vote_ties",
        section="Ties",
        options="abcd",
        wrong={
            "a": "Five votes among three classes can fall 2, 2 and 1.",
            "b": "Six votes between two classes can fall 3 and 3.",
            "c": "Seven votes among three classes can fall 3, 3 and 1.",
        },
    ),
    Question(
        "q_prediction_time",
        section="What it costs",
        wrong={
            3: "Nothing was worked out in advance, so more rows and more queries both take time.",
            12: "That allows for the extra queries, but each query also meets more training rows.",
            15: "That allows for the extra training rows, but there are more queries too.",
            20: "That is how many times longer it takes. The question asks for seconds.",
            27: "You added the two factors, but every extra query meets every extra row.",
        },
        otherwise="Count the calls of the metric before and after: each query meets each row.",
    ),
    Question(
        "q_sharing_a_model",
        section="Where is the model?",
        options="abcd",
        wrong={
            "a": "KNN never computes class means. Its neighbours are individual rows.",
            "c": "Each query has its own five neighbours, and they need not be typical of a class.",
            "d": "Non-parametric means that the model's size is not fixed, not that it is empty.",
        },
    ),
    Question(
        "q_everyone_votes",
        section="How many neighbours?",
        wrong={
            0.5: "That is a largest class's share of its own set. The training rows decide what "
            "is predicted, and the test rows how often that is right.",
            0.33: "The model does not guess at random. Work out how the vote of all rows falls.",
            8: "That is a count of test rows. Accuracy is a fraction of them.",
            0.8: "That is the error rate. Accuracy counts the right predictions.",
        },
        otherwise="Every training row votes on every query. Who wins, and how often is that right?",
    ),
    Written("w_regression_curves", section="Predicting a number"),
]
