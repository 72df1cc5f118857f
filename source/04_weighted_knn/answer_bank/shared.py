"""The rules, inputs and steps that several exercises of this unit share."""

import numpy as np
from scipy.spatial.distance import cdist

ZERO = "If any neighbour is at distance 0, only those at distance 0 count, equally."
TINY = "Only exactly 0 counts as 0. Tiny distances follow the formula."
ANY_INPUT = "Inputs may be lists or arrays of any numeric type, and are left unchanged."
ANY_LABEL = "Labels are strings or any integers, negative ones included."
LENGTHS = "Inputs of different lengths raise ValueError."
VOTE_TIE = "A vote tie goes to the smallest of the tied labels."
EUCLIDEAN = "Distance is Euclidean, over all the columns, without scaling."
FRACTIONS = "Features are used as they are, fractional parts included."
COLUMNS = "Different numbers of columns in X_query and X_train raise ValueError."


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


def _leading_zero_missing_weights(distances):
    is_missed = not np.flatnonzero(np.equal(distances, 0)).any()
    return _unguarded_weights(distances) if is_missed else _weights(distances)


def _require_pairs(items, distances):
    if len(items) != len(distances):
        raise ValueError("the lengths differ")


def _totals(labels, weights):
    _require_pairs(labels, weights)
    totals = {}
    for label, weight in zip(np.asarray(labels).tolist(), weights, strict=True):
        totals[label] = totals.get(label, 0) + weight
    return totals


def _inverted_totals(labels, distances):
    """Each label's weight if its distances are added up first. Zeros are dealt with rightly."""
    if not all(distances):
        return _totals(labels, _weights(distances))
    sums = _totals(labels, np.array(distances, dtype=float))
    return dict(zip(sums, _weights(list(sums.values())), strict=True))


def _winner(totals):
    return max(sorted(totals), key=totals.get)


def _vote(labels, distances, weigh=_weights):
    return _winner(_totals(labels, weigh(distances)))


def _mean(values, weights):
    _require_pairs(values, weights)
    return np.dot(weights, values)


def _wrapped_distances(X_query, X_train):
    cdist(X_query, X_train)
    return np.linalg.norm(np.asarray(X_train) - np.asarray(X_query)[:, None], axis=2)


def _broadcast_distances(X_query, X_train):
    return np.linalg.norm(np.array(X_query, dtype=float)[:, None] - X_train, axis=2)


_BYTES = np.array([200, 50], dtype=np.uint8)
_PIXELS = np.array([[0], [90], [250]], dtype=np.uint8)
_PIXEL_QUERIES = np.array([[100], [234], [170]], dtype=np.uint8)
_FLOATS = np.array([[1.5, 2.0], [0.5, 0.5], [4.0, 1.0]])
_FLOAT_QUERIES = np.array([[3.5, 1.0], [1.0, 0.5]])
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


def _draw_voters(rng):
    distances = _untied_distances(rng)
    return rng.choice(["ant", "bee", "cat"], len(distances)).tolist(), distances
