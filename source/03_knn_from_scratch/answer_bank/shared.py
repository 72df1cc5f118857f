"""The rules, inputs and steps that several exercises of this unit share."""

import statistics

import numpy as np

from knn_helpers.instructor.bank import Example

DISTANCE_TIE = "A distance tie goes to the earlier row."
K_RANGE = "k may be anything from 1 to n. Any other k raises ValueError."
ANY_INPUT = "Inputs may be lists or arrays of any numeric type, and are left unchanged."
ANY_LABEL = "Labels are strings or any integers, negative ones included."
VOTE_TIE = "A vote tie goes to the smallest of the tied labels."
EUCLIDEAN = "Distance is Euclidean, over all the columns, without scaling."
FRACTIONS = "Features are used as they are, fractional parts included."
EQUAL_ROW = "A training row that equals the query is a neighbour like any other."
REPEATS = "Training rows may be identical, and each is a neighbour of its own."
COLUMNS = "Different numbers of columns in X_query and X_train raise ValueError."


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


def _standardized_distances(X_train, X_query):
    spread = np.std(X_train, axis=0)
    return np.linalg.norm(_gaps(X_train, X_query) / np.where(spread == 0, 1, spread), axis=2)


def _nearest_with_ties(distances, k):
    return np.flatnonzero(distances <= distances[_nearest(distances, k)[-1]])


def _inverse_weights(distances):
    return 1 / distances if distances.all() else 1.0 * (distances == 0)


def _wrapped_distances(X_train, X_query):
    _gaps(X_train, X_query)
    return np.linalg.norm(np.asarray(X_train) - np.asarray(X_query)[:, None], axis=2)


def _broadcast_distances(X_train, X_query):
    return np.linalg.norm(np.array(X_query, dtype=float)[:, None] - X_train, axis=2)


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


def _distinct_rows(X, y):
    rows = np.sort(np.unique(X, axis=0, return_index=True)[1])
    return np.asarray(X)[rows], np.asarray(y)[rows]


_REPEATED = [[1], [2], [2], [6], [7]]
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
        Example(_REPEATED, [y[0], y[1], y[1], y[0], y[0]], [[0]], 3, rule=REPEATS),
        Example([[1], [3], [5]], y[:3], [[2], [4]], 1, rule=DISTANCE_TIE),
        Example(_MANY_TIES, _TIE_LABELS, [[0]], 7, rule=DISTANCE_TIE),
        Example(_PIXELS, np.array(y[:3]), _PIXEL_QUERIES, 1, rule=ANY_INPUT),
        Example(_FLOATS, np.array(y[:3]), np.array([[3.5, 1.0], [1.0, 0.5]]), 1, rule=ANY_INPUT),
        *(Example([[0], [4]], y[:2], [[1]], k, rule=K_RANGE) for k in (2, 3, 0, -1)),
        Example([[0, 0], [4, 4]], y[:2], [[1, 1, 1]], 1, rule=COLUMNS),
        Example([[0, 0], [4, 4]], y[:2], [[1]], 1, rule=COLUMNS),
    ]


def _draw_problem(rng, values):
    X, queries = rng.integers(0, 9, (5, 2)).tolist(), rng.integers(0, 9, (2, 2)).tolist()
    return X, rng.choice(values, 5).tolist(), queries, int(rng.integers(1, 5))


def _sized_problem(rng, n, scale):
    X, queries = np.split(rng.normal(0, scale, (n + 4, rng.integers(1, 7))), [n])
    return X, rng.integers(-2, 3, n), queries, int(rng.integers(1, n + 1))
