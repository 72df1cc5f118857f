"""Examples, wrong answers and unusual right answers for `manhattan`."""

import numpy as np

from knn_helpers.instructor.bank import Example, Exercise

from .shared import (
    TYPES,
    _draw_vectors,
    _floats,
    _gaps,
    _gaps_in_given_type,
    _gaps_in_place,
    _vector_examples,
    _zipped_gaps,
)

MANHATTAN = "The distance is the sum of the absolute differences."


def manhattan_signed(a, b):
    """That is what you get if the differences keep their signs. Each should count by its size."""
    return np.sum(_gaps(a, b))


def manhattan_signed_backwards(a, b):
    """That is what you get if the differences keep their signs. Each should count by its size."""
    return np.sum(_gaps(b, a))


def manhattan_absolute_of_sum(a, b):
    """That is the size of the summed differences, in which opposite signs cancel. Each difference
    should lose its sign before the adding."""
    return abs(np.sum(_gaps(a, b)))


def manhattan_of_absolutes(a, b):
    """That is the distance between the coordinates without their signs. It is each difference that
    should lose its sign."""
    return np.sum(np.abs(_gaps(*map(np.abs, _floats(a, b)))))


def manhattan_with_root(a, b):
    """That is the square root of the distance. The formula squares nothing, so there is nothing to
    undo."""
    return np.sqrt(np.sum(np.abs(_gaps(a, b))))


def manhattan_by_default_norm(a, b):
    """That is the Euclidean distance, the straight line. Manhattan distance should go along the
    axes."""
    return np.linalg.norm(_gaps(a, b))


def manhattan_largest(a, b):
    """That is the largest difference, the Chebyshev distance. Every feature should count."""
    return np.max(np.abs(_gaps(a, b)))


def manhattan_by_mean(a, b):
    """That is the mean of the absolute differences. The formula takes their sum."""
    return np.mean(np.abs(_gaps(a, b)))


def manhattan_returns_in_loop(a, b):
    """That is the distance in the first feature alone, and all of them should count."""
    return abs(_gaps(a, b)[0])


def manhattan_overwrites_total(a, b):
    """That is the distance in the last feature alone. Every feature should add to the total."""
    return abs(_gaps(a, b)[-1])


def manhattan_without_sum(a, b):
    """Those are the differences, feature by feature. A distance is one number: add them up."""
    return np.abs(_gaps(a, b))


def manhattan_wraps(a, b):
    """That is the result when small integers wrap round. The numbers have to be floats before any
    arithmetic is done on them."""
    return np.sum(np.abs(_gaps_in_given_type(a, b)))


def manhattan_zips(a, b):
    """The longer vector's extra values are ignored. Unequal lengths have to raise ValueError. `zip`
    stops at the end of the shorter input."""
    return np.sum(np.abs(_zipped_gaps(a, b)))


def manhattan_broadcasts(a, b):
    """A vector of length 1 is accepted, as if stretched to fit the other. Those lengths are unequal
    too, and have to raise ValueError."""
    return np.sum(np.abs(np.subtract(*_floats(a, b))))


def manhattan_in_place(a, b):
    """The caller's `a` is changed, and has to be left as it was. `asarray` does not copy an array.
    `-=` writes into the array on its left."""
    return np.sum(np.abs(_gaps_in_place(a, b)))


def manhattan_of_squares(a, b):
    """That is the sum of the squared differences. Squaring removes a sign, but changes the size
    too, and each difference should count by its own size."""
    return np.sum(_gaps(a, b) ** 2)


def manhattan_in_the_plane(a, b):
    """That is the distance in the first two features alone. A vector may have any number, and all
    should count."""
    return np.sum(np.abs(_gaps(a, b)[:2]))


def manhattan_of_integers(a, b):
    """That is the distance between the coordinates without their fractions. The fractions should
    count. `int` cuts them off."""
    return np.sum(np.abs(_gaps(np.array(a, dtype=int), np.array(b, dtype=int))))


def manhattan_between_lengths(a, b):
    """That is the difference between the two vectors' sums of absolute values. The vectors should
    be subtracted first, feature by feature."""
    return abs(np.sum(_gaps(*map(np.abs, _floats(a, b)))))


def manhattan_whole_result(a, b):
    """That is the distance without its fraction. It should be returned in full. `int` cuts the
    fraction off."""
    return int(np.sum(np.abs(_gaps(a, b))))


def manhattan_of_sizes(a, b):
    """That is the sum of the differences between absolute values. The absolute value should be
    taken of each difference."""
    return np.sum(_gaps(np.abs(np.array(a, float)), np.abs(np.array(b, float))))


def manhattan_by_larger_minus_smaller(u, v):
    return sum(float(max(pair)) - float(min(pair)) for pair in zip(u, v, strict=True))


def manhattan_by_norm(a, b):
    return np.linalg.norm(_gaps(a, b), ord=1)


ENTRIES = [
    Exercise(
        "manhattan",
        section="Manhattan distance",
        examples=[
            Example(*_floats([0, 0], [3, 4]), rule=MANHATTAN),
            Example(*_floats([0, 1], [1, 0]), rule=MANHATTAN),
            *_vector_examples(MANHATTAN),
            Example([30_000_001, 5], [30_000_000, 5], rule=TYPES),
            Example([1, 2], [1.5, 4.25], rule=TYPES),
        ],
        draw=lambda rng: Example(*_draw_vectors(rng), rule=MANHATTAN),
        draw_sized=lambda rng, n, scale: Example(*rng.normal(0, scale, (2, n)), rule=MANHATTAN),
        wrong=[
            manhattan_signed,
            manhattan_signed_backwards,
            manhattan_absolute_of_sum,
            manhattan_of_absolutes,
            manhattan_with_root,
            manhattan_by_default_norm,
            manhattan_largest,
            manhattan_by_mean,
            manhattan_returns_in_loop,
            manhattan_overwrites_total,
            manhattan_without_sum,
            manhattan_wraps,
            manhattan_zips,
            manhattan_broadcasts,
            manhattan_in_place,
            manhattan_of_squares,
            manhattan_in_the_plane,
            manhattan_of_integers,
            manhattan_between_lengths,
            manhattan_whole_result,
            manhattan_of_sizes,
        ],
        right=[manhattan_by_larger_minus_smaller, manhattan_by_norm],
    ),
]
