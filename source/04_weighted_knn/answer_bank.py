"""Examples, wrong answers and unusual right answers for assignment 4.

A wrong answer makes one mistake, and its docstring is the hint for that mistake.
"""

import math
import statistics
from collections import Counter
from fractions import Fraction

import numpy as np
import pandas as pd
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from knn_helpers.instructor.bank import Example, Exercise, Question, Written

# The right steps, which keep each wrong answer right in all other respects.


def _strengths(distances, strength=np.reciprocal):
    distances = np.array(distances, dtype=float)
    return strength(distances) if distances.all() else 1.0 * (distances == 0)


def _normalised(strengths):
    return strengths / np.sum(strengths)


def _weights(distances, strength=np.reciprocal):
    return _normalised(_strengths(distances, strength))


def _squared_weights(distances):
    return _weights(distances, lambda d: d**-2)


def _backward_weights(distances):
    return _weights(distances, lambda d: d)


def _equal_weights(distances):
    return _weights(distances, np.ones_like)


def _unguarded_weights(distances):
    return _normalised(1 / np.array(distances, dtype=float))


def _padded_weights(distances):
    return _normalised(1 / (np.array(distances, dtype=float) + 1e-9))


def _first_zero_weights(distances):
    distances = list(distances)
    return np.eye(len(distances))[distances.index(0)] if 0 in distances else _weights(distances)


def _zero_dropping_weights(distances):
    kept = np.array([1 / d if d else 0 for d in distances])
    return _normalised(kept) if kept.any() else _weights(distances)


def _require_pairs(items, distances):
    if len(items) != len(distances):
        raise ValueError("the lengths differ")


def _totals(labels, weights):
    _require_pairs(labels, weights)
    totals = {}
    for label, weight in zip(np.asarray(labels).tolist(), weights, strict=True):
        totals[label] = totals.get(label, 0) + weight
    return totals


def _winner(totals):
    return max(sorted(totals), key=totals.get)


def _vote(labels, distances, weigh=_weights):
    return _winner(_totals(labels, weigh(distances)))


def _mean(values, weights):
    _require_pairs(values, weights)
    return np.dot(weights, values)


def _shares(labels, weights, classes):
    totals = _totals(labels, weights)
    return [totals.get(name, 0) for name in classes]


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


def _wrapped_distances(X_query, X_train):
    cdist(X_query, X_train)
    return np.linalg.norm(np.asarray(X_train) - np.asarray(X_query)[:, None], axis=2)


def _broadcast_distances(X_query, X_train):
    return np.linalg.norm(np.array(X_query, dtype=float)[:, None] - X_train, axis=2)


def _plurality(labels):
    return min(statistics.multimode(labels))


def _ball_votes(inside, y, fallback, vote=_plurality):
    return [vote(np.asarray(y)[row].tolist()) if row.any() else fallback for row in inside]


# inverse_distance_weights


def inverse_distance_weights_unnormalised(distances):
    """Those are the values 1/d themselves. The weights must add up to 1."""
    return _strengths(distances) if all(distances) else _weights(distances)


def inverse_distance_weights_by_distance(distances):
    """Your weights grow with the distance. A nearer neighbour should weigh more."""
    return _backward_weights(distances)


def inverse_distance_weights_squared(distances):
    """Your weights follow 1/d². This course uses 1/d."""
    return _squared_weights(distances)


def inverse_distance_weights_plus_one(distances):
    """Your weights follow 1/(1 + d). Use 1/d, and treat distance 0 as a case of its own."""
    return _normalised(1 / (1 + np.array(distances, dtype=float)))


def inverse_distance_weights_over_total_distance(distances):
    """You divide by the sum of the distances. Divide by the sum of their inverses."""
    return _strengths(distances, lambda d: 1 / d / d.sum()) / max(list(distances).count(0), 1)


def inverse_distance_weights_over_largest(distances):
    """You scale so that the largest weight is 1. It is their sum that must be 1."""
    return _strengths(distances) / _strengths(distances).max()


def inverse_distance_weights_sorted(distances):
    """You sorted the distances. Each weight must stay in its own neighbour's place."""
    return _weights(sorted(distances))


def inverse_distance_weights_rounded(distances):
    """You round the weights, so they need not add up to 1. Return them in full."""
    return _weights(distances).round(2)


def inverse_distance_weights_divides_by_zero(distances):
    """You divide by a distance of 0, which ends in nan. Look for zeros before you divide."""
    return _unguarded_weights(distances)


def inverse_distance_weights_padded(distances):
    """A small constant added to the distances swamps tiny ones. Treat exact zeros apart."""
    return _padded_weights(distances)


def inverse_distance_weights_nearly_zero(distances):
    """You treat tiny distances as 0, as np.isclose does. Only exactly 0 counts."""
    return _weights(np.where(np.isclose(distances, 0), 0, distances))


def inverse_distance_weights_drops_zeros(distances):
    """A neighbour at distance 0 gets no weight from you. It is the best evidence there is."""
    return _zero_dropping_weights(distances)


def inverse_distance_weights_zero_for_zero(distances):
    """A neighbour at distance 0 gets no weight from you. It is the best evidence there is."""
    return _normalised(np.array([1 / d if d else 0 for d in distances]))


def inverse_distance_weights_one_for_zero(distances):
    """You count distance 0 as distance 1, so the others keep some weight. They should get none."""
    return _weights([d or 1 for d in distances])


def inverse_distance_weights_first_zero(distances):
    """The first neighbour at distance 0 takes everything. All those at 0 share it equally."""
    return _first_zero_weights(distances)


def inverse_distance_weights_zeros_unshared(distances):
    """Each neighbour at distance 0 gets a weight of 1. Together they should have 1."""
    return _weights(distances) if all(distances) else _strengths(distances)


def inverse_distance_weights_integer_output(distances):
    """Your weights are cut to whole numbers. An array made like integer input holds integers."""
    return _weights(distances).astype(np.asarray(distances).dtype)


def inverse_distance_weights_in_place(distances):
    """You wrote the weights into the caller's array. Build a new one."""
    weights = np.asarray(distances, dtype=float)
    weights[:] = _weights(distances)
    return weights


def inverse_distance_weights_by_fractions(gaps):
    gaps = [Fraction(float(gap)) for gap in gaps]
    raw = [Fraction(gap == 0) if 0 in gaps else 1 / gap for gap in gaps]
    return tuple(float(value / sum(raw)) for value in raw)


def inverse_distance_weights_by_infinity(distances):
    with np.errstate(divide="ignore"):
        raw = 1 / np.array(distances, dtype=float)
    raw = np.isinf(raw) * 1.0 if np.isinf(raw).any() else raw
    return pd.Series(raw / np.linalg.norm(raw, 1))


def inverse_distance_weights_by_cases(distances):
    zeros = sum(1 for d in distances if d == 0)
    if zeros > 0:
        return [1 / zeros if d == 0 else 0 for d in distances]
    total = sum(1 / d for d in distances)
    return [1 / d / total for d in distances]


# weighted_vote


def weighted_vote_plain(labels, distances):
    """That is the winner of a plain vote. Add up weights, not heads."""
    return _vote(labels, distances, _equal_weights)


def weighted_vote_nearest_only(labels, distances):
    """That is the label of the heaviest single neighbour. Add up the weights of each label."""
    _require_pairs(labels, distances)
    return min(zip(-_weights(distances), labels, strict=True))[1]


def weighted_vote_by_distance(labels, distances):
    """Your far neighbours count for most. Add up the weights, not the distances."""
    return _vote(labels, distances, _backward_weights)


def weighted_vote_squared(labels, distances):
    """Your vote follows 1/d². Use your inverse_distance_weights."""
    return _vote(labels, distances, _squared_weights)


def weighted_vote_averages(labels, distances):
    """You compare each label's mean weight, so more voters do not help. Compare the totals."""
    totals = _totals(labels, _weights(distances))
    return _winner({label: total / list(labels).count(label) for label, total in totals.items()})


def weighted_vote_overwrites(labels, distances):
    """Each label keeps only its last neighbour's weight. Add to its total, do not replace it."""
    return _winner(dict(zip(labels, _weights(distances), strict=True)))


def weighted_vote_returns_total(labels, distances):
    """That is the winner's total weight. Return the label that earned it."""
    return max(_totals(labels, _weights(distances)).values())


def weighted_vote_returns_position(labels, distances):
    """That is the winner's position among the distinct labels. Return the label itself."""
    return sorted(set(labels)).index(_vote(labels, distances))


def weighted_vote_largest_label(labels, distances):
    """That is the largest label. max of a dictionary compares its keys, not their totals."""
    return max(_totals(labels, _weights(distances)))


def weighted_vote_by_bincount(labels, distances):
    """Your totals work only for integers from 0 up. Labels may be negative, or strings."""
    return np.bincount(labels, _weights(distances)).argmax()


def weighted_vote_averages_labels(labels, distances):
    """You round a weighted mean of the labels. Labels are names: each needs its own total."""
    return round(_mean(labels, _weights(distances)))


def weighted_vote_first_seen(labels, distances):
    """Your tie went to the label that comes first in the input. It goes to the smallest."""
    totals = _totals(labels, _weights(distances))
    return max(totals, key=totals.get)


def weighted_vote_largest_tied(labels, distances):
    """Your tie went to the largest of the tied labels. It goes to the smallest."""
    return max((total, label) for label, total in _totals(labels, _weights(distances)).items())[1]


def weighted_vote_sorts_distances(labels, distances):
    """You sorted the distances without their labels, so the weights go to the wrong voters."""
    return _vote(labels, sorted(distances))


def weighted_vote_first_zero(labels, distances):
    """The first neighbour at distance 0 decides alone. All those at 0 vote, equally."""
    return _vote(labels, distances, _first_zero_weights)


def weighted_vote_infinite_totals(labels, distances):
    """With 1/0 as infinity, two voters at distance 0 count no more than one. Use your weights."""
    return _winner(_totals(labels, 1 / np.array(distances, dtype=float)))


def weighted_vote_padded(labels, distances):
    """A small constant added to the distances swamps tiny ones. Use your weights of part 1."""
    return _vote(labels, distances, _padded_weights)


def weighted_vote_zips(labels, distances):
    """You stop at the end of the shorter input, as zip does. Compare the lengths first."""
    return _vote(labels[: len(distances)], distances[: len(labels)])


def weighted_vote_by_counter(names, gaps):
    _require_pairs(names, gaps)
    totals = Counter()
    for name, gap in zip(names, gaps, strict=True):
        totals[name] += int(gap == 0) if min(gaps) == 0 else 1 / Fraction(float(gap))
    return min(totals, key=lambda name: (-totals[name], name))


def weighted_vote_by_groupby(labels, distances):
    table = pd.DataFrame({"label": labels, "weight": _weights(distances)})
    return table.groupby("label")["weight"].sum().idxmax()


def weighted_vote_by_running_best(labels, distances):
    _require_pairs(labels, distances)
    weights, best, most = _weights(distances), None, 0
    for name in sorted(set(labels)):
        total = sum(weights[i] for i in range(len(labels)) if labels[i] == name)
        if total > most:
            best, most = name, total
    return best


# weighted_mean


def weighted_mean_plain(values, distances):
    """That is the plain mean. Nearer neighbours should count for more."""
    return _mean(values, _equal_weights(distances))


def weighted_mean_by_distance(values, distances):
    """You weight by the distance itself, so far neighbours count for most. Weight by 1/d."""
    return _mean(values, _backward_weights(distances))


def weighted_mean_squared(values, distances):
    """Your mean is weighted by 1/d². Use your inverse_distance_weights."""
    return _mean(values, _squared_weights(distances))


def weighted_mean_unnormalised(values, distances):
    """You add up value/d, with weights that do not add up to 1."""
    return _mean(values, _strengths(distances))


def weighted_mean_over_k(values, distances):
    """You divide the sum of value/d by the number of neighbours. Divide by the total weight."""
    return _mean(values, _strengths(distances)) / len(values)


def weighted_mean_divides_twice(values, distances):
    """You divide by the number of neighbours, but the weights already add up to 1."""
    return _mean(values, _weights(distances)) / len(values)


def weighted_mean_unsummed(values, distances):
    """Those are the separate terms, weight times value. Add them up."""
    _require_pairs(values, distances)
    return _weights(distances) * values


def weighted_mean_sorts_distances(values, distances):
    """You sorted the distances without their values, so the weights go to the wrong ones."""
    return _mean(values, _weights(sorted(distances)))


def weighted_mean_truncated(values, distances):
    """The fractional part is lost. Look for int or //."""
    return int(_mean(values, _weights(distances)) + 1e-9)


def weighted_mean_divides_by_zero(values, distances):
    """You divide by a distance of 0, which ends in nan. Use your inverse_distance_weights."""
    return _mean(values, _unguarded_weights(distances))


def weighted_mean_first_zero(values, distances):
    """You return the first value at distance 0. Average all those at 0."""
    return _mean(values, _first_zero_weights(distances))


def weighted_mean_drops_zeros(values, distances):
    """You leave out the neighbours at distance 0. They are the only ones that should count."""
    return _mean(values, _zero_dropping_weights(distances))


def weighted_mean_padded(values, distances):
    """A small constant added to the distances swamps tiny ones. Use your weights of part 1."""
    return _mean(values, _padded_weights(distances))


def weighted_mean_broadcasts(values, distances):
    """NumPy stretches a single number to fit, without complaint. Compare the lengths yourself."""
    return np.sum(_weights(distances) * values)


def weighted_mean_in_place(values, distances):
    """You multiplied the caller's values in place. An operator such as *= writes into them."""
    _require_pairs(values, distances)
    terms = np.asarray(values, dtype=float)
    terms *= _weights(distances)
    return terms.sum()


def weighted_mean_by_statistics(targets, gaps):
    pairs = [(float(target), float(gap)) for target, gap in zip(targets, gaps, strict=True)]
    if exact := [target for target, gap in pairs if gap == 0]:
        return statistics.fmean(exact)
    return math.fsum(t / gap for t, gap in pairs) / math.fsum(1 / gap for _, gap in pairs)


def weighted_mean_by_average(values, distances):
    _require_pairs(values, distances)
    return np.average(values, weights=_strengths(distances))


# vote_shares


def vote_shares_plain(labels, distances, classes):
    """Those are the shares of a plain vote. Add up weights, not heads."""
    return _shares(labels, _equal_weights(distances), classes)


def vote_shares_unnormalised(labels, distances, classes):
    """Those are the totals of 1/d. Shares add up to 1."""
    return _shares(labels, _strengths(distances), classes)


def vote_shares_percent(labels, distances, classes):
    """Those are percentages. Shares add up to 1."""
    return _shares(labels, 100 * _weights(distances), classes)


def vote_shares_by_distance(labels, distances, classes):
    """Your far neighbours count for most. Add up the weights, not the distances."""
    return _shares(labels, _backward_weights(distances), classes)


def vote_shares_sorted(labels, distances, classes):
    """Your shares are in sorted order of the classes. Keep the order of `classes`."""
    return _shares(labels, _weights(distances), sorted(classes))


def vote_shares_omits_absent(labels, distances, classes):
    """You leave out a class that has no neighbour. It needs its place, with the share 0."""
    return _shares(labels, _weights(distances), [name for name in classes if name in labels])


def vote_shares_ignores_classes(labels, distances, classes):
    """You go through the sorted labels that occur. Go through `classes`, in the order given."""
    return _shares(labels, _weights(distances), np.unique(labels).tolist())


def vote_shares_as_dict(labels, distances, classes):
    """You returned a dictionary. Return only the shares, in the order of `classes`."""
    shares = _shares(labels, _weights(distances), classes)
    return dict(zip(np.asarray(classes).tolist(), shares, strict=True))


def vote_shares_overwrites(labels, distances, classes):
    """Each class keeps only its last neighbour's weight. Add to its total, do not replace it."""
    last = dict(zip(labels, _weights(distances), strict=True))
    return [last.get(name, 0) for name in classes]


def vote_shares_compares_a_list(labels, distances, classes):
    """All your shares are 0. On a list, == gives a single False, not a mask."""
    _require_pairs(labels, distances)
    return [_weights(distances)[labels == name].sum() for name in np.asarray(classes).tolist()]


def vote_shares_divides_by_zero(labels, distances, classes):
    """You divide by a distance of 0, which ends in nan. Use your inverse_distance_weights."""
    return _shares(labels, _unguarded_weights(distances), classes)


def vote_shares_first_zero(labels, distances, classes):
    """The first neighbour at distance 0 takes everything. All those at 0 share it equally."""
    return _shares(labels, _first_zero_weights(distances), classes)


def vote_shares_zips(labels, distances, classes):
    """You stop at the end of the shorter input, as zip does. Compare the lengths first."""
    return _shares(labels[: len(distances)], _weights(distances)[: len(labels)], classes)


def vote_shares_by_one_hot(labels, distances, classes):
    return _weights(distances) @ (np.asarray(labels)[:, None] == np.asarray(classes))


def vote_shares_by_reindex(names, gaps, order):
    table = pd.DataFrame({"name": names, "weight": _weights(gaps)})
    return table.groupby("name")["weight"].sum().reindex(order, fill_value=0)


# weighted_knn_classify


def weighted_knn_classify_plain(X_train, y_train, X_query, k):
    """That is the winner of a plain vote. Hand the neighbours' distances to weighted_vote."""
    return _classify(cdist(X_query, X_train), y_train, k, np.ones_like)


def weighted_knn_classify_squared(X_train, y_train, X_query, k):
    """Your weights follow 1/d². Squared distances will do for ranking, but not for weights."""
    return _classify(cdist(X_query, X_train, "sqeuclidean"), y_train, k)


def weighted_knn_classify_everyone_votes(X_train, y_train, X_query, k):
    """Every training row is voting. Only the k nearest should."""
    _nearest(y_train, k)
    return _classify(cdist(X_query, X_train), y_train, len(y_train))


def weighted_knn_classify_nearest_only(X_train, y_train, X_query, k):
    """You always give the nearest row's label. All k neighbours should vote."""
    return [y_train[_nearest(row, k)[0]] for row in cdist(X_query, X_train)]


def weighted_knn_classify_first_distances(X_train, y_train, X_query, k):
    """You pair the neighbours' labels with the first k rows' distances. Index both alike."""
    y = np.asarray(y_train)
    return [_vote(y[_nearest(row, k)], row[:k]) for row in cdist(X_query, X_train)]


def weighted_knn_classify_first_labels(X_train, y_train, X_query, k):
    """You pair the neighbours' distances with the first k rows' labels. Index both alike."""
    return [_vote(y_train[:k], row[_nearest(row, k)]) for row in cdist(X_query, X_train)]


def weighted_knn_classify_weighs_row_numbers(X_train, y_train, X_query, k):
    """You hand the vote row numbers as distances. argsort gives positions: look the values up."""
    chosen = [_nearest(row, k) for row in cdist(X_query, X_train)]
    return [_vote(np.asarray(y_train)[rows], rows) for rows in chosen]


def weighted_knn_classify_first_query_only(X_train, y_train, X_query, k):
    """You answer only the first query. Is your return inside the loop?"""
    return _classify(cdist(X_query, X_train), y_train, k)[:1]


def weighted_knn_classify_manhattan(X_train, y_train, X_query, k):
    """Those are the winners by Manhattan distance. This classifier uses the Euclidean."""
    return _classify(cdist(X_query, X_train, "cityblock"), y_train, k)


def weighted_knn_classify_skips_equal_rows(X_train, y_train, X_query, k):
    """A training row that equals the query gets no say. Such rows alone should vote."""
    return _classify(cdist(X_query, X_train), y_train, k, _zero_dropping_weights)


def weighted_knn_classify_first_zero(X_train, y_train, X_query, k):
    """The first row at distance 0 decides alone. All the neighbours at 0 vote, equally."""
    return _classify(cdist(X_query, X_train), y_train, k, _first_zero_weights)


def weighted_knn_classify_late_ties(X_train, y_train, X_query, k):
    """Among equal distances you chose the later row. The earlier row wins a tie."""
    return _classify(cdist(X_query, X_train), y_train, k, choose=_nearest_late_first)


def weighted_knn_classify_unstable(X_train, y_train, X_query, k):
    """Among many equal distances, later rows were chosen. Your sort must be stable."""
    return _classify(cdist(X_query, X_train), y_train, k, choose=_nearest_unstable)


def weighted_knn_classify_label_settles_ties(X_train, y_train, X_query, k):
    """The label settles your distance ties, as when (distance, label) pairs are sorted."""
    order = np.argsort(y_train, kind="stable")
    return _classify(cdist(X_query, X_train)[:, order], np.asarray(y_train)[order], k)


def weighted_knn_classify_wraps(X_train, y_train, X_query, k):
    """Subtracting unsigned integers wraps around. Convert the features to floats first."""
    return _classify(_wrapped_distances(X_query, X_train), y_train, k)


def weighted_knn_classify_numeric_output(X_train, y_train, X_query, k):
    """You store the labels as numbers, as np.zeros does. Labels may be strings too."""
    return np.array(_classify(cdist(X_query, X_train), y_train, k), dtype=float)


def weighted_knn_classify_clips_k(X_train, y_train, X_query, k):
    """You accept a k above the number of training rows. A slice does not complain of that."""
    return _classify(cdist(X_query, X_train), y_train, min(k, len(y_train)))


def weighted_knn_classify_broadcasts(X_train, y_train, X_query, k):
    """NumPy stretches a single column to fit, without complaint. Compare the widths yourself."""
    return _classify(_broadcast_distances(X_query, X_train), y_train, k)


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


# radius_classify


def radius_classify_open_ball(X_train, y_train, X_query, radius, fallback):
    """A row at exactly the radius does not vote in your code. It should."""
    return _ball_votes(cdist(X_query, X_train) < radius, y_train, fallback)


def radius_classify_squared(X_train, y_train, X_query, radius, fallback):
    """You compare squared distances with a radius that is not squared."""
    return _ball_votes(cdist(X_query, X_train, "sqeuclidean") <= radius, y_train, fallback)


def radius_classify_manhattan(X_train, y_train, X_query, radius, fallback):
    """Your ball is measured by Manhattan distance. This classifier uses the Euclidean."""
    return _ball_votes(cdist(X_query, X_train, "cityblock") <= radius, y_train, fallback)


def radius_classify_box(X_train, y_train, X_query, radius, fallback):
    """You test each column apart, which makes a box. Test the Euclidean distance."""
    return _ball_votes(cdist(X_query, X_train, "chebyshev") <= radius, y_train, fallback)


def radius_classify_outside(X_train, y_train, X_query, radius, fallback):
    """The rows outside the ball are voting. Look at your comparison."""
    return _ball_votes(cdist(X_query, X_train) > radius, y_train, fallback)


def radius_classify_weighted(X_train, y_train, X_query, radius, fallback):
    """You weight the votes by distance. Inside the ball, every vote is equal."""
    y = np.asarray(y_train)
    balls = [(row, row <= radius) for row in cdist(X_query, X_train)]
    return [_vote(y[ball], row[ball]) if ball.any() else fallback for row, ball in balls]


def radius_classify_skips_equal_rows(X_train, y_train, X_query, radius, fallback):
    """A training row that equals the query gets no vote. It is inside the ball like any other."""
    distances = cdist(X_query, X_train)
    return _ball_votes((distances > 0) & (distances <= radius), y_train, fallback)


def radius_classify_first_seen(X_train, y_train, X_query, radius, fallback):
    """Your tie went to the label of the earliest row. It goes to the smallest label."""
    return _ball_votes(cdist(X_query, X_train) <= radius, y_train, fallback, statistics.mode)


def radius_classify_largest_label(X_train, y_train, X_query, radius, fallback):
    """That is the largest label in the ball. Compare the labels' counts, not the labels."""
    return _ball_votes(cdist(X_query, X_train) <= radius, y_train, fallback, max)


def radius_classify_no_fallback(X_train, y_train, X_query, radius, fallback):
    """You hold a vote even when the ball is empty. That query gets the fallback."""
    y = np.asarray(y_train)
    return [_plurality(y[row <= radius]) for row in cdist(X_query, X_train)]


def radius_classify_zero_is_empty(X_train, y_train, X_query, radius, fallback):
    """You take the label 0 for an empty ball, because 0 is false. Count the voters."""
    votes = _ball_votes(cdist(X_query, X_train) <= radius, y_train, fallback)
    return [label or fallback for label in votes]


def radius_classify_omits_empty(X_train, y_train, X_query, radius, fallback):
    """You give nothing for a query whose ball is empty. It gets the fallback."""
    inside = cdist(X_query, X_train) <= radius
    return _ball_votes(inside[inside.any(axis=1)], y_train, fallback)


def radius_classify_falls_back_to_majority(X_train, y_train, X_query, radius, fallback):
    """An empty ball gets the most common training label from you. Use the given fallback."""
    return _ball_votes(cdist(X_query, X_train) <= radius, y_train, _plurality(y_train))


def radius_classify_returns_fallback_early(X_train, y_train, X_query, radius, fallback):
    """One empty ball makes the fallback your whole result. It is the answer for that query only."""
    inside = cdist(X_query, X_train) <= radius
    return _ball_votes(inside, y_train, fallback) if inside.any(axis=1).all() else fallback


def radius_classify_cuts_fallback(X_train, y_train, X_query, radius, fallback):
    """The fallback is cut short: an array of strings has a fixed width. Collect a list."""
    votes = _ball_votes(cdist(X_query, X_train) <= radius, y_train, fallback)
    return np.array(votes, dtype=np.asarray(y_train).dtype)


def radius_classify_cuts_labels(X_train, y_train, X_query, radius, fallback):
    """Labels are cut to the fallback's width, as in an array made by np.full. Collect a list."""
    found = np.full(len(X_query), fallback)
    found[:] = _ball_votes(cdist(X_query, X_train) <= radius, y_train, fallback)
    return found


def radius_classify_wraps(X_train, y_train, X_query, radius, fallback):
    """Subtracting unsigned integers wraps around. Convert the features to floats first."""
    return _ball_votes(_wrapped_distances(X_query, X_train) <= radius, y_train, fallback)


def radius_classify_broadcasts(X_train, y_train, X_query, radius, fallback):
    """NumPy stretches a single column to fit, without complaint. Compare the widths yourself."""
    return _ball_votes(_broadcast_distances(X_query, X_train) <= radius, y_train, fallback)


def radius_classify_by_loops(points, labels, queries, r, default):
    found = []
    for query in queries:
        near = [labels[i] for i, point in enumerate(points) if math.dist(point, query) <= r]
        found.append(max(sorted(near), key=near.count, default=default))
    return found


def radius_classify_by_tree(X_train, y_train, X_query, radius, fallback):
    balls = KDTree(X_train).query_ball_point(X_query, radius)
    y = pd.Series(y_train)
    return pd.Series([y.iloc[ball].mode()[0] if ball else fallback for ball in balls])


def radius_classify_by_squares(X_train, y_train, X_query, radius, fallback):
    found = []
    for squares in cdist(X_query, X_train, "sqeuclidean"):
        near = [y_train[i] for i in range(len(X_train)) if squares[i] <= radius**2]
        found.append(_plurality(near) if len(near) > 0 else fallback)
    return found


# Examples

WEIGHTS = "Weights are in proportion to 1/d, add up to 1, and keep the order of the distances."
ZERO = "If any neighbour is at distance 0, only those at distance 0 count, equally."
TINY = "Only exactly 0 counts as 0. Tiny distances follow the formula."
ANY_INPUT = "Inputs may be lists or arrays of any numeric type, and are left unchanged."
ANY_LABEL = "Labels are strings or any integers, negative ones included."
LENGTHS = "Inputs of different lengths raise ValueError."
VOTE = "The label with the greatest total of the weights 1/d wins."
VOTE_TIE = "A vote tie goes to the smallest of the tied labels."
MEAN = "The result is the sum of weight times value, with weights 1/d that add up to 1."
SHARES = "A class's share is the total weight of its neighbours, and the shares add up to 1."
CLASS_ORDER = "There is a share for each entry of classes, in that order, and 0 for an absent one."
CLASSIFY = "Each query gets the winner of a 1/d vote among its k nearest training rows."
EUCLIDEAN = "Distance is Euclidean, over all the columns, without scaling."
FRACTIONS = "Features are used as they are, fractional parts included."
DISTANCE_TIE = "In choosing the k neighbours, a distance tie goes to the earlier row."
K_RANGE = "k may be anything from 1 to n. Any other k raises ValueError."
COLUMNS = "Different numbers of columns in X_query and X_train raise ValueError."
BALL = "Every training row within the radius casts one plain vote."
EDGE = "A row at exactly the radius votes, and one beyond it does not."
FALLBACK = "A query with no row within the radius gets the fallback."

STABLE = "NumPy's default sort may reorder equal values. Lesson 3 shows how to keep their order."
ZEROS_FIRST = "Before you divide, ask whether any distance is 0. That changes every weight."
USE_WEIGHTS = "Your inverse_distance_weights keeps this rule. Do you call it here?"

_BYTES = np.array([200, 50], dtype=np.uint8)
_PIXELS = np.array([[0], [90], [250]], dtype=np.uint8)
_PIXEL_QUERIES = np.array([[100], [234], [170]], dtype=np.uint8)
_FLOATS = np.array([[1.5, 2.0], [0.5, 0.5], [4.0, 1.0]])
_FLOAT_QUERIES = np.array([[3.5, 1.0], [1.0, 0.5]])
_MANY_TIES = [[1 + (row % 5 == 0)] for row in range(25)]
# Only the seven rows that should be chosen have large labels, so any other choice gives 1.
_TIE_LABELS = [1, 11, 12, 13, 14, 1, 15, 16, 17] + [1] * 16
_UNEQUAL = [([4, 6, 6], [1, 2]), ([4, 6], [1, 2, 3]), ([4, 6], [2]), ([4], [1, 2]), ([4, 6], [0])]


def _untied_distances(rng):
    # No two sets of these have equal sums of inverses, so rounding never decides a vote.
    return rng.choice([2, 3, 5, 7, 11], rng.integers(2, 6), replace=False).tolist()


def _sized_distances(rng, n, scale):
    """About half of these hold a zero."""
    return rng.exponential(scale, n) * (rng.random(n) > 0.5 / n)


def _sized_points(rng, n, scale):
    X, queries = np.split(rng.normal(0, scale, (n + 4, rng.integers(1, 5))), [n])
    return X, rng.integers(-2, 3, n), queries


def _draw_distances(rng):
    return Example(_untied_distances(rng), rule=WEIGHTS)


def _draw_voters(rng):
    distances = _untied_distances(rng)
    return rng.choice(["ant", "bee", "cat"], len(distances)).tolist(), distances


def _draw_vote(rng):
    return Example(*_draw_voters(rng), rule=VOTE)


def _draw_mean(rng):
    distances = _untied_distances(rng)
    return Example(rng.integers(-9, 20, len(distances)).tolist(), distances, rule=MEAN)


def _draw_shares(rng):
    return Example(*_draw_voters(rng), rng.permutation(["ant", "bee", "cat"]).tolist(), rule=SHARES)


def _draw_classification(rng):
    labels, distances = _draw_voters(rng)
    query = int(rng.integers(0, 9))
    X = [[query + int(rng.choice([-d, d]))] for d in distances]
    return Example(X, labels, [[query]], int(rng.integers(1, len(X) + 1)), rule=CLASSIFY)


def _draw_ball(rng):
    X, queries = rng.integers(0, 8, (5, 2)).tolist(), rng.integers(0, 8, (2, 2)).tolist()
    labels, radius = rng.choice([3, 5, 8], 5).tolist(), int(rng.integers(1, 5)) + 0.5
    return Example(X, labels, queries, radius, -1, rule=BALL)


ENTRIES = [
    Exercise(
        "inverse_distance_weights",
        section="Weights",
        examples=[
            Example([1.0, 3.0], rule=WEIGHTS),
            Example([4.0, 0.5, 2.0], rule=WEIGHTS),
            Example([2.0], rule=WEIGHTS),
            Example([1, 4], rule=ANY_INPUT),
            Example(_BYTES, rule=ANY_INPUT),
            Example(np.array([2.0, 0.5]), rule=ANY_INPUT),
            Example([2.0, 0.0], rule=ZERO, advice=ZEROS_FIRST),
            Example([0, 5, 0], rule=ZERO),
            Example(np.array([0.0, 3.0, 0.0, 0.0]), rule=ZERO),
            Example([0, 0], rule=ZERO),
            Example([1e-12, 3e-12], rule=TINY),
            Example([1e-12, 0.0], rule=TINY),
        ],
        draw=_draw_distances,
        draw_sized=lambda rng, n, scale: Example(_sized_distances(rng, n, scale), rule=WEIGHTS),
        wrong=[
            inverse_distance_weights_unnormalised,
            inverse_distance_weights_by_distance,
            inverse_distance_weights_squared,
            inverse_distance_weights_plus_one,
            inverse_distance_weights_over_total_distance,
            inverse_distance_weights_over_largest,
            inverse_distance_weights_sorted,
            inverse_distance_weights_rounded,
            inverse_distance_weights_divides_by_zero,
            inverse_distance_weights_padded,
            inverse_distance_weights_nearly_zero,
            inverse_distance_weights_drops_zeros,
            inverse_distance_weights_zero_for_zero,
            inverse_distance_weights_one_for_zero,
            inverse_distance_weights_first_zero,
            inverse_distance_weights_zeros_unshared,
            inverse_distance_weights_integer_output,
            inverse_distance_weights_in_place,
        ],
        right=[
            inverse_distance_weights_by_fractions,
            inverse_distance_weights_by_infinity,
            inverse_distance_weights_by_cases,
        ],
    ),
    Exercise(
        "weighted_vote",
        section="Weights",
        examples=[
            Example([5, 9, 9], [1, 3, 4], rule=VOTE),
            Example([5, 9, 9], [2, 3, 4], rule=VOTE),
            Example([4, 4, 8], [7, 8, 2], rule=VOTE),
            Example([2, 8, 5, 5], [3, 2.5, 4, 5], rule=VOTE),
            Example([2, 8], [2, 3], rule=VOTE),
            Example([6, 3, 6], [2, 3, 20], rule=VOTE),
            Example([5, 9, 9], [0.1, 0.21, 0.22], rule=VOTE),
            Example([5, 9, 9], [1000, 1990, 2000], rule=VOTE),
            Example([9, 5, 5], [1000, 2100, 2200], rule=VOTE),
            Example([7], [2], rule=VOTE),
            Example(["Yes", "No", "No"], [1, 3, 4], rule=ANY_LABEL),
            Example([-1, 1, 1], [1, 3, 4], rule=ANY_LABEL),
            Example([8, 0], [2, 2], rule=VOTE_TIE),
            Example([9, 10, 10], [1, 2, 2], rule=VOTE_TIE),
            Example(["dog", "cat", "cat", "ant"], [1, 2, 2, 4], rule=VOTE_TIE),
            Example([3, 3, 8], [1, 1, 0], rule=ZERO, advice=USE_WEIGHTS),
            Example([3, 8, 8], [0, 0, 0], rule=ZERO, advice=USE_WEIGHTS),
            Example([8, 3, 8], [0, 0, 1], rule=ZERO, advice=USE_WEIGHTS),
            Example([5, 9, 9], [1e-12, 3e-12, 4e-12], rule=TINY, advice=USE_WEIGHTS),
            Example([5, 9, 9], [0, 1e-12, 1e-12], rule=TINY, advice=USE_WEIGHTS),
            Example(np.array([3, 8]), _BYTES, rule=ANY_INPUT),
            Example(np.array([8, 3]), np.array([2.0, 0.5]), rule=ANY_INPUT),
            *(Example(*pair, rule=LENGTHS) for pair in _UNEQUAL),
        ],
        draw=_draw_vote,
        draw_sized=lambda rng, n, scale: Example(
            rng.integers(-2, 3, n), _sized_distances(rng, n, scale), rule=VOTE
        ),
        wrong=[
            weighted_vote_plain,
            weighted_vote_nearest_only,
            weighted_vote_by_distance,
            weighted_vote_squared,
            weighted_vote_averages,
            weighted_vote_overwrites,
            weighted_vote_returns_total,
            weighted_vote_returns_position,
            weighted_vote_largest_label,
            weighted_vote_by_bincount,
            weighted_vote_averages_labels,
            weighted_vote_first_seen,
            weighted_vote_largest_tied,
            weighted_vote_sorts_distances,
            weighted_vote_first_zero,
            weighted_vote_infinite_totals,
            weighted_vote_padded,
            weighted_vote_zips,
        ],
        right=[weighted_vote_by_counter, weighted_vote_by_groupby, weighted_vote_by_running_best],
    ),
    Exercise(
        "weighted_mean",
        section="Weighted regression",
        examples=[
            Example([0, 4], [1, 3], rule=MEAN),
            Example([4, 0], [3, 1], rule=MEAN),
            Example([4], [2], rule=MEAN),
            Example([10, -5, 2], [2, 4, 0.5], rule=MEAN),
            Example([0.5, -2.75], [1.5, 0.5], rule=MEAN),
            Example([1, 2], [0, 1], rule=ZERO, advice=USE_WEIGHTS),
            Example([1, 9, 4], [0, 2, 0], rule=ZERO, advice=USE_WEIGHTS),
            Example([0, 4], [1e-12, 3e-12], rule=TINY, advice=USE_WEIGHTS),
            Example([1, 4], [0, 1e-12], rule=TINY, advice=USE_WEIGHTS),
            Example(np.array([250, 101], dtype=np.uint8), _BYTES, rule=ANY_INPUT),
            Example(np.array([250, 101], dtype=np.uint8), [0, 0], rule=ANY_INPUT),
            Example(np.array([8.0, 3.0]), np.array([2.0, 0.5]), rule=ANY_INPUT),
            *(Example(*pair, rule=LENGTHS) for pair in _UNEQUAL),
        ],
        draw=_draw_mean,
        draw_sized=lambda rng, n, scale: Example(
            rng.normal(0, 50, n), _sized_distances(rng, n, scale), rule=MEAN
        ),
        wrong=[
            weighted_mean_plain,
            weighted_mean_by_distance,
            weighted_mean_squared,
            weighted_mean_unnormalised,
            weighted_mean_over_k,
            weighted_mean_divides_twice,
            weighted_mean_unsummed,
            weighted_mean_sorts_distances,
            weighted_mean_truncated,
            weighted_mean_divides_by_zero,
            weighted_mean_first_zero,
            weighted_mean_drops_zeros,
            weighted_mean_padded,
            weighted_mean_broadcasts,
            weighted_mean_in_place,
        ],
        right=[weighted_mean_by_statistics, weighted_mean_by_average],
    ),
    Exercise(
        "vote_shares",
        section="Vote shares as confidence",
        examples=[
            Example([0, 1], [1, 3], [0, 1], rule=SHARES),
            Example([9, 5, 9], [2, 5, 10], [5, 9], rule=SHARES),
            Example([5, 9], [1, 2], [5, 9], rule=SHARES),
            Example(["cat", "dog"], [1, 3], ["dog", "cat"], rule=CLASS_ORDER),
            Example([5, 9], [1, 3], [5, 7, 9], rule=CLASS_ORDER),
            Example([-1, 4, 2], [1, 2, 2], [4, -1, 2], rule=ANY_LABEL),
            Example([5, 9], [2, 0], [5, 9], rule=ZERO, advice=USE_WEIGHTS),
            Example([5, 9, 9, 5], [0, 0, 0, 1], [5, 9], rule=ZERO, advice=USE_WEIGHTS),
            Example([5, 9], [1e-12, 3e-12], [5, 9], rule=TINY, advice=USE_WEIGHTS),
            Example(np.array([3, 8]), _BYTES, np.array([8, 3]), rule=ANY_INPUT),
            Example(np.array([8, 3]), np.array([2.0, 0.5]), [3, 8], rule=ANY_INPUT),
            *(Example(*pair, [4, 6], rule=LENGTHS) for pair in _UNEQUAL),
        ],
        draw=_draw_shares,
        draw_sized=lambda rng, n, scale: Example(
            rng.integers(5, size=n),
            _sized_distances(rng, n, scale),
            rng.permutation(6),
            rule=SHARES,
        ),
        wrong=[
            vote_shares_plain,
            vote_shares_unnormalised,
            vote_shares_percent,
            vote_shares_by_distance,
            vote_shares_sorted,
            vote_shares_omits_absent,
            vote_shares_ignores_classes,
            vote_shares_as_dict,
            vote_shares_overwrites,
            vote_shares_compares_a_list,
            vote_shares_divides_by_zero,
            vote_shares_first_zero,
            vote_shares_zips,
        ],
        right=[vote_shares_by_one_hot, vote_shares_by_reindex],
    ),
    Exercise(
        "weighted_knn_classify",
        section="Weights",
        examples=[
            Example([[0], [4], [5]], [7, 9, 9], [[1], [3]], 3, rule=CLASSIFY),
            Example([[3], [-4], [2]], [9, 9, 7], [[0]], 3, rule=CLASSIFY),
            Example([[3], [4], [2], [5]], [9, 9, 7, 9], [[0], [6]], 2, rule=CLASSIFY),
            Example([[9], [5], [1]], [4, 6, 8], [[0], [6]], 2, rule=CLASSIFY),
            Example([[13], [6], [11.5]], [9, 9, 7], [[10]], 3, rule=CLASSIFY),
            Example([[3, 3], [0, 5]], [8, 5], [[0, 0], [1, 8]], 1, rule=EUCLIDEAN),
            Example([[0, 0], [30, 1], [60, 0]], [8, 5, 6], [[10, 1]], 1, rule=EUCLIDEAN),
            Example([[0, 0, 9], [1, 1, 0]], [8, 5], [[0, 0, 0]], 1, rule=EUCLIDEAN),
            Example([[0.9], [0.1]], [5, 8], [[0.2], [0.8]], 2, rule=FRACTIONS),
            Example([[0], [4]], ["cat", "badger"], [[1], [3]], 2, rule=ANY_LABEL),
            Example([[0], [4]], [-1, -8], [[1]], 2, rule=ANY_LABEL),
            Example([[0], [1], [1]], [7, 3, 3], [[0]], 3, rule=ZERO),
            Example([[2], [2], [2]], [3, 7, 7], [[2]], 3, rule=ZERO),
            Example([[0], [1e-12], [1e-12]], [7, 3, 3], [[0]], 3, rule=TINY),
            Example([[1], [3]], [8, 5], [[2]], 2, rule=VOTE_TIE),
            Example([[1], [3], [5]], [8, 5, 6], [[2], [4]], 1, rule=DISTANCE_TIE, advice=STABLE),
            Example([[2], [2], [2]], [8, 5, 5], [[2]], 1, rule=DISTANCE_TIE, advice=STABLE),
            Example(_MANY_TIES, _TIE_LABELS, [[0]], 7, rule=DISTANCE_TIE, advice=STABLE),
            Example(_PIXELS, np.array([8, 5, 6]), _PIXEL_QUERIES[:2], 2, rule=ANY_INPUT),
            Example(_FLOATS, np.array([8, 5, 6]), _FLOAT_QUERIES, 2, rule=ANY_INPUT),
            Example(_PIXELS, [8, 5, 6], np.uint8([[10], [60], [160]]), 1, rule=ANY_INPUT),
            *(Example([[0], [4], [6]], [7, 9, 9], [[1]], k, rule=K_RANGE) for k in (4, 0, -1)),
            Example([[0, 0], [4, 4]], [7, 9], [[1, 1, 1]], 1, rule=COLUMNS),
            Example([[0, 0], [4, 4]], [7, 9], [[1]], 1, rule=COLUMNS),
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
        ],
        right=[weighted_knn_classify_by_loops, weighted_knn_classify_by_expanded_square],
        from_scratch=False,
    ),
    Exercise(
        "radius_classify",
        section="Voting within a radius",
        examples=[
            Example([[0], [2], [3], [9]], [9, 7, 7, 9], [[0.5], [8]], 3, -1, rule=BALL),
            Example([[0], [1], [1]], [7, 9, 9], [[0], [1]], 1.5, -1, rule=BALL),
            Example([[0], [1], [1]], [7, 7, 9], [[0]], 1.5, -1, rule=BALL),
            Example([[0], [5]], [7, 9], [[1], [50], [4]], 2, -1, rule=FALLBACK),
            Example([[0], [5]], [7, 9], [[50]], 2, 0, rule=FALLBACK),
            Example([[0]], ["cat"], [[1], [50]], 2, "unknown", rule=FALLBACK),
            Example([[0]], ["badger"], [[1], [50]], 2, "?", rule=FALLBACK),
            Example([[2, 2]], [7], [[0, 0], [5, 5]], 3.5, -1, rule=EUCLIDEAN),
            Example([[0, 0, 9], [1, 1, 0]], [5, 8], [[0, 0, 0]], 2, -1, rule=EUCLIDEAN),
            Example([[0.9], [0.1]], [5, 8], [[0.2], [0.8]], 0.5, -1, rule=FRACTIONS),
            Example([[0], [5]], [0, 1], [[1], [4]], 2, -1, rule=ANY_LABEL),
            Example([[3, 4]], [7], [[0, 0]], 5, -1, rule=EDGE),
            Example([[0]], [7], [[2], [2.0001]], 2, -1, rule=EDGE),
            Example([[0], [1]], [7, 9], [[1]], 0, -1, rule=EDGE),
            Example([[0], [3]], [8, 0], [[1]], 4, -1, rule=VOTE_TIE),
            Example([[0], [1], [1], [2], [2]], [1, 9, 10, 10, 9], [[0]], 4, -1, rule=VOTE_TIE),
            Example([[0], [1], [2]], [-4, 3, -4], [[1]], 4, 0, rule=ANY_LABEL),
            Example(_PIXELS, np.array([8, 5, 6]), _PIXEL_QUERIES, 20, -1, rule=ANY_INPUT),
            Example(_FLOATS, np.array([8, 5, 6]), _FLOAT_QUERIES, 0.8, -1, rule=ANY_INPUT),
            Example([[0, 0], [4, 4]], [7, 9], [[1, 1, 1]], 2, -1, rule=COLUMNS),
            Example([[0, 0], [4, 4]], [7, 9], [[1]], 2, -1, rule=COLUMNS),
        ],
        draw=_draw_ball,
        draw_sized=lambda rng, n, scale: Example(
            *_sized_points(rng, n, scale), 1.5 * scale, 9, rule=BALL
        ),
        wrong=[
            radius_classify_open_ball,
            radius_classify_squared,
            radius_classify_manhattan,
            radius_classify_box,
            radius_classify_outside,
            radius_classify_weighted,
            radius_classify_skips_equal_rows,
            radius_classify_first_seen,
            radius_classify_largest_label,
            radius_classify_no_fallback,
            radius_classify_zero_is_empty,
            radius_classify_omits_empty,
            radius_classify_falls_back_to_majority,
            radius_classify_returns_fallback_early,
            radius_classify_cuts_fallback,
            radius_classify_cuts_labels,
            radius_classify_wraps,
            radius_classify_broadcasts,
        ],
        right=[radius_classify_by_loops, radius_classify_by_tree, radius_classify_by_squares],
        from_scratch=False,
    ),
    Question(
        "q_share_by_hand",
        section="Vote shares as confidence",
        wrong={
            0.6: "That is B's share of a plain vote, or A's total of 1/d.",
            0.7: "That is B's total of 1/d. A share is a part of everyone's total.",
            0.52: "That weights each neighbour by its distance. Weight by the inverse.",
            0.388: "That weights by 1/d². This course uses 1/d.",
            0.462: "That is A's share.",
            53.8: "That is a percentage. The question asks for a fraction from 0 to 1.",
        },
        otherwise="Add up 1/d over B's neighbours, and compare it with the sum over all five.",
    ),
    Question(
        "q_sign_form",
        section="The sign form for two classes",
        options="abcd",
        wrong={
            "a": "That needs the labels -1 and +1. A label of 0 cannot pull the sum down.",
            "b": "The sum need only be above 0. It does not have to reach 1.",
            "d": "Every neighbour has a weight above 0, not only the nearest.",
        },
    ),
    Question(
        "q_perfect_training_score",
        section="Distance zero",
        options="abcd",
        wrong={
            "b": "Overlap plays no part here. Ask how far each query is from its nearest row.",
            "c": "Any k would score the same. Ask who votes when the query is a training row.",
            "d": "Only held-out rows can show that. Here each query finds itself at distance 0.",
        },
    ),
    Question(
        "q_denser_data",
        section="Voting within a radius",
        options="abcd",
        wrong={
            "a": "KNN has k voters, however many rows there are.",
            "b": "New rows cannot push the nearest ones away, or take any out of the ball.",
            "c": "It is KNN that fixes the number of voters. The radius vote fixes their reach.",
        },
    ),
    Written("w_radius_regions", section="Voting within a radius"),
]
