"""The rules, inputs and steps that several exercises of this unit share."""

import numpy as np

from knn_helpers.instructor.bank import Example

TYPES = "Inputs may be lists or arrays of any numeric type."
SMALL_INTEGERS = "Inputs may be of a small integer type such as uint8, whose arithmetic wraps."
LENGTHS = "Vectors of unequal length raise ValueError."
ONE_FEATURE = "A vector may have any number of features, even one."
WRAPS = "Arithmetic on integers can wrap round or overflow, where that on floats does not."
MIN_MAX = "Subtract each training column's minimum, and divide by its range."
BEYOND = "Values beyond the training range come out below 0 or above 1."
ALL_EQUAL = "A column is constant only if all its values are equal."
CONSTANT = "A column that is constant in X_train is shifted as usual, and divided by 1."
SHAPES = "Either table may have a single row; the result has the shape of X."


def _floats(*values):
    return [np.array(value, dtype=float) for value in values]


def _bytes(*values):
    return [np.array(value, dtype=np.uint8) for value in values]


def _is_whole(X):
    return np.asarray(X).dtype.kind in "iu"


def _same_length(a, b):
    if len(a) != len(b):
        raise ValueError("the lengths differ")


def _pair(a, b):
    _same_length(a, b)
    return _floats(a, b)


def _gaps(a, b):
    a, b = _pair(a, b)
    return a - b


def _gaps_in_given_type(a, b):
    _same_length(a, b)
    return np.asarray(a) - np.asarray(b)


def _gaps_in_place(a, b):
    _same_length(a, b)
    a = np.asarray(a, dtype=float)
    a -= b
    return a


def _zipped_gaps(a, b):
    return np.array([float(x) - float(y) for x, y in zip(a, b, strict=False)])


def _vector_examples(rule, *extra):
    """What every comparison of two numeric vectors must cope with. `extra` follows the vectors."""
    signed = [np.array(v, dtype=np.int8) for v in ([-100, 5], [100, 1])]
    return [
        Example(*_floats([0.5, -1.25, 2], [-2, 0.5, 0.25]), *extra, rule=rule),
        Example(*_floats([0.03, 0.01], [0.01, 0.02]), *extra, rule=rule),
        Example(*_floats([7], [-2]), *extra, rule=ONE_FEATURE),
        Example(*_floats([1], [4]), *extra, rule=ONE_FEATURE),
        Example(*_floats([2, 3], [2, 3]), *extra, rule=rule),
        Example([1, 5, -2], [4, 1, 10], *extra, rule=TYPES),
        Example(np.array([1, 5]), [2.5, 0.5], *extra, rule=TYPES),
        Example(*_bytes([3, 200], [40, 10]), *extra, rule=SMALL_INTEGERS, advice=WRAPS),
        Example(*_bytes([250, 240], [9, 2]), *extra, rule=SMALL_INTEGERS, advice=WRAPS),
        Example(*signed, *extra, rule=SMALL_INTEGERS, advice=WRAPS),
        Example(*_floats([1], [1, 5]), *extra, rule=LENGTHS),
        Example(*_floats([1, 5], [2]), *extra, rule=LENGTHS),
        Example(*_floats([1, 2], [1, 2, 3]), *extra, rule=LENGTHS),
        Example(*_floats([1, 2, 3], [1, 2]), *extra, rule=LENGTHS),
    ]


def _draw_vectors(rng):
    return _floats(*rng.integers(-6, 7, (2, rng.integers(2, 6))))


def _scaled(X, shift, width):
    return (np.array(X, dtype=float) - shift) / np.where(width == 0, 1, width)


def _table_examples(rule):
    return [
        Example(*_floats([[2], [6]], [[3], [5], [6]]), rule=rule),
        Example(*_floats([[0, 10], [4, 30]], [[1, 25], [2, 15]]), rule=rule),
        Example(*_floats([[1, -8], [2, 0], [9, -4]], [[3, -2], [5, -7]]), rule=rule),
        Example(*_floats([[-6], [-2]], [[-5], [-3]]), rule=rule),
        Example(*_floats([[0.25], [0.5]], [[0.3], [0.45]]), rule=rule),
        Example(*_floats([[1.5], [0.5], [2.5]], [[1], [2]]), rule=rule),
        Example(*_floats([[2], [6]], [[0], [4], [16]]), rule=BEYOND if rule == MIN_MAX else rule),
        Example(*_floats([[5, 0], [5, 4]], [[5, 1], [5, 2]]), rule=CONSTANT),
        Example(*_floats([[5, 0], [5, 4]], [[8, 1], [3, 2]]), rule=CONSTANT),
        Example(*_floats([[0, 10], [4, 30]], [[1, 25]]), rule=SHAPES),
        Example(*_floats([[1, 2]], [[1, 2], [4, 0]]), rule=SHAPES),
        Example([[0, 10], [4, 30]], [[1, 25], [3, 15]], rule=TYPES),
        Example(np.array([[0], [4]]), np.array([[1], [3]]), rule=TYPES),
        Example(*_bytes([[100], [200]], [[50], [250]]), rule=SMALL_INTEGERS, advice=WRAPS),
        Example(np.int8([[-100], [100]]), np.int8([[50], [0]]), rule=SMALL_INTEGERS, advice=WRAPS),
    ]


def _draw_tables(rng, rule):
    X_train = np.column_stack([rng.choice(10, 3, replace=False) for _ in range(2)])
    X = rng.integers(X_train.min(axis=0), X_train.max(axis=0) + 1, (2, 2))
    return Example(*_floats(X_train, X), rule=rule)


def _sized_tables(rng, n, scale, rule):
    return Example(*np.split(rng.normal(scale, scale, (n + 3, 1 + n % 5)), [n]), rule=rule)
