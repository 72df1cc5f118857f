"""The rules, inputs and steps that several exercises of this unit share."""

import itertools
import math
import statistics

import numpy as np

VOTE_TIE = "A vote tie goes to the smallest label."


def _of_sizes(features, sizes):
    return [list(subset) for size in sizes for subset in itertools.combinations(features, size)]


def _subsets(n):
    return _of_sizes(range(n), range(1, n + 1))


def _columns(X, features):
    if len(features) == 0:
        raise ValueError("no features")
    return np.asarray(X, dtype=float)[:, list(features)]


def _smallest_commonest(labels):
    return min(statistics.multimode(labels))


def _hits(A, y_train, B, y_val, k, distance=math.dist, vote=_smallest_commonest):
    if not 1 <= k <= len(A):
        raise ValueError("k is out of range")
    A, hits = A.tolist(), []
    for query, label in zip(B.tolist(), y_val, strict=True):
        distances = [distance(row, query) for row in A]
        nearest = sorted(range(len(A)), key=distances.__getitem__)[:k]
        hits.append(bool(vote([y_train[i] for i in nearest]) == label))
    return hits


def _accuracy(X_train, y_train, X_val, y_val, features, k, **changes):
    A, B = _columns(X_train, features), _columns(X_val, features)
    return statistics.fmean(_hits(A, y_train, B, y_val, k, **changes))


def _arrays(*values):
    return [np.array(value) for value in values]


def _round(n_features, score, chosen, tie=1):
    """The best score of one round, and the feature that gets it."""
    scores = {j: score([*chosen, j]) for j in range(n_features)[::tie] if j not in chosen}
    return max(scores.values()), max(scores, key=scores.get)


def _climb(n_features, score, start=-math.inf, stalls=lambda new, old: new <= old, tie=1):
    chosen, best = [], start
    while len(chosen) < n_features:
        top, feature = _round(n_features, score, chosen, tie)
        if stalls(top, best):
            break
        chosen, best = [*chosen, feature], top
    return chosen
