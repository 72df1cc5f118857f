"""The rules, inputs and steps that several exercises of this unit share."""

import itertools
import math
import statistics

import numpy as np

ANY_LABELS = "Labels are strings or any integers, negative ones included."
ANY_NUMBERS = "Inputs may be lists or arrays of any numeric type."
REPEATS = "Training rows may be identical, and each is a neighbour of its own."
VOTE_TIE = "A vote tie goes to the smallest label."
K_LIMITS = "Any k outside 1 to the number of training rows raises ValueError."
KS_AS_GIVEN = "The columns follow ks, which may be in any order."

_LINE, _LINE_LABELS = np.array([[0.0], [3], [6], [9], [12]]), np.array([1, 0, 0, 1, 1])


def _plurality(labels):
    return min(statistics.multimode(labels))


def _by_distance(distances, labels):
    return sorted(range(len(distances)), key=distances.__getitem__)


def _refuse_bad_k(ks, n):
    if not all(1 <= k <= n for k in ks):
        raise ValueError("k is out of range")


def _votes(X, y, queries, ks, measure=math.dist, rank=_by_distance, vote=_plurality):
    _refuse_bad_k(ks, len(X))
    orders = [rank([measure(row, query) for row in X], y) for query in queries]
    return np.array([[vote([y[row] for row in order[:k]]) for k in ks] for order in orders])


def _sized_problem(rng, n, scale):
    """Training rows, their labels, six queries and ks. Each of the columns has its own unit."""
    X, queries = np.split(rng.normal(1, 1, (n + 6, 3)) * rng.uniform(0, scale, 3), [n])
    return X, rng.integers(-1, 2, n), queries, (rng.permutation(n)[:3] + 1).tolist()


def _divisor(X, spread=np.std):
    return np.where(np.ptp(X, axis=0) == 0, 1, spread(X, axis=0))


def _columns(X, features):
    return np.array(X, dtype=float)[:, list(features)]


def _scaled_votes(X_train, y_train, X_query, features, ks, spread=np.std):
    train, queries = _columns(X_train, features), _columns(X_query, features)
    divisor = _divisor(train, spread)
    return _votes(train / divisor, y_train, queries / divisor, ks)


def _has_close_call(X_train, X_query, spread=np.std):
    """Whether rounding could decide a distance tie, on any subset of the columns."""
    X_train = np.array(X_train, dtype=float)
    squares = ((np.array(X_query)[:, None] - X_train) / _divisor(X_train, spread)) ** 2
    subsets = list(itertools.product([0, 1], repeat=X_train.shape[1]))[1:]
    return any(np.diff(np.sort(squares @ subset)).min() < 1e-3 for subset in subsets)


def _clear_tables(rng, n_train, n_query, units):
    while True:
        X_train = np.column_stack([3 * rng.permutation(n_train + 2)[:n_train] for _ in units])
        X_query = 3 * rng.integers(0, n_train + 2, (n_query, len(units))) + 1
        if not _has_close_call(X_train, X_query):
            return X_train * np.array(units), X_query * np.array(units)


_WIDE = np.array([[0.0, 0], [1, 300], [4, 100]])
_WIDE_QUERIES = np.array([[0.0, 90], [4, 240]])
