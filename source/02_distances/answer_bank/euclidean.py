"""Examples, wrong answers and unusual right answers for `euclidean`."""

import math

import numpy as np

from knn_helpers.instructor.bank import Example, Exercise

from .shared import (
    TYPES,
    _draw_vectors,
    _floats,
    _gaps,
    _gaps_in_given_type,
    _gaps_in_place,
    _pair,
    _vector_examples,
    _zipped_gaps,
)

EUCLIDEAN = "The distance is the square root of the sum of the squared differences."


def euclidean_without_root(a, b):
    """That is the squared distance. The formula ends with a square root."""
    return np.sum(_gaps(a, b) ** 2)


def euclidean_difference_of_squares(a, b):
    """That comes from the differences of the squares. The formula subtracts first, and then
    squares."""
    a, b = _pair(a, b)
    return np.sqrt(abs(np.sum(a**2 - b**2)))


def euclidean_signed_difference_of_squares(a, b):
    """That comes from the differences of the squares. The formula subtracts first, and then
    squares."""
    a, b = _pair(a, b)
    return np.sqrt(np.sum(a**2 - b**2))


def euclidean_root_of_each(a, b):
    """That is the Manhattan distance. The Euclidean should take one root, after adding up the
    squares: a root of each square would only undo it."""
    return np.sum(np.sqrt(_gaps(a, b) ** 2))


def euclidean_square_of_sum(a, b):
    """That is the size of the summed differences, in which opposite signs cancel. Each should be
    squared before the adding."""
    return np.sqrt(np.sum(_gaps(a, b)) ** 2)


def euclidean_halved(a, b):
    """That is half the squared distance, not its root. Python reads `** 1 / 2` as a power of 1, and
    then a division by 2."""
    return np.sum(_gaps(a, b) ** 2) ** 1 / 2


def euclidean_by_mean(a, b):
    """That is the root of the mean squared difference. The formula takes their sum."""
    return np.sqrt(np.mean(_gaps(a, b) ** 2))


def euclidean_returns_in_loop(a, b):
    """That is the distance in the first feature alone, and all of them should count."""
    for gap in _gaps(a, b):
        return math.sqrt(gap**2)


def euclidean_overwrites_total(a, b):
    """That is the distance in the last feature alone. Every feature should add to the total."""
    return math.sqrt(_gaps(a, b)[-1] ** 2)


def euclidean_in_the_plane(a, b):
    """That is the distance in the first two features alone. A vector may have any number, and all
    should count."""
    return math.hypot(*_gaps(a, b)[:2])


def euclidean_rounded(a, b):
    """The distance is rounded. It is wanted in full, since rounding makes false ties."""
    return round(math.hypot(*_gaps(a, b)), 2)


def euclidean_of_integers(a, b):
    """That is the distance between the coordinates without their fractions. The fractions should
    count. `int` cuts them off."""
    return math.hypot(*_gaps(np.array(a, dtype=int), np.array(b, dtype=int)))


def euclidean_wraps(a, b):
    """That is the result when small integers wrap round. The numbers have to be floats before any
    arithmetic is done on them."""
    return math.sqrt(abs(np.sum(_gaps_in_given_type(a, b) ** 2)))


def euclidean_converts_late(a, b):
    """That is the result when small integers wrap round. The numbers have to be floats before any
    arithmetic is done on them."""
    return np.linalg.norm(_gaps_in_given_type(a, b).astype(float))


def euclidean_zips(a, b):
    """The longer vector's extra values are ignored. Unequal lengths have to raise ValueError. `zip`
    stops at the end of the shorter input."""
    return math.hypot(*_zipped_gaps(a, b))


def euclidean_broadcasts(a, b):
    """A vector of length 1 is accepted, as if stretched to fit the other. Those lengths are unequal
    too, and have to raise ValueError."""
    return np.linalg.norm(np.subtract(*_floats(a, b)))


def euclidean_in_place(a, b):
    """The caller's `a` is changed, and has to be left as it was. `asarray` does not copy an array.
    `-=` writes into the array on its left."""
    return np.linalg.norm(_gaps_in_place(a, b))


def euclidean_prints(a, b):
    """Your function gives back None, and has to return the distance. `print` only shows a value."""
    print(math.hypot(*_gaps(a, b)))


def euclidean_by_caret(a, b):
    """Ordinary vectors raise an error here, and should give a distance. In Python `^` is not a
    power, which is written **."""
    return math.sqrt(np.sum(_gaps(a, b) ^ 2))


def euclidean_between_lengths(a, b):
    """That is the difference between the two vectors' lengths. The distance should be the length of
    their difference."""
    a, b = _pair(a, b)
    return abs(math.hypot(*a) - math.hypot(*b))


def euclidean_without_sum(a, b):
    """Those are the sizes of the differences, feature by feature. The distance should be one
    number, from the sum of their squares."""
    return np.sqrt(_gaps(a, b) ** 2)


def euclidean_skips_last(a, b):
    """That is the distance without the last feature. A vector holds no label, and every entry
    should count."""
    return math.hypot(*_gaps(a, b)[:-1])


def euclidean_root_of_absolutes(a, b):
    """That is the root of the sum of the absolute differences. Each difference should be squared
    before the adding."""
    return math.sqrt(np.sum(np.abs(_gaps(a, b))))


def euclidean_signed_on_a_line(a, b):
    """With one feature, yours is the difference with its sign. A distance is never negative."""
    gaps = _gaps(a, b)
    return gaps[0] if len(gaps) == 1 else np.linalg.norm(gaps)


def euclidean_by_math_dist(u, v):
    return math.dist(u, v)


def euclidean_by_einsum(a, b):
    gaps = _gaps(a, b)
    return np.einsum("i,i", gaps, gaps) ** 0.5


def euclidean_by_loop(a, b, total=0):
    for x, y in zip(a, b, strict=True):
        total += (float(x) - float(y)) ** 2
    return total**0.5


ENTRIES = [
    Exercise(
        "euclidean",
        section="Euclidean distance",
        examples=[
            Example(*_floats([0, 0], [3, 4]), rule=EUCLIDEAN),
            Example(*_floats([1, 6, 2], [4, 2, 14]), rule=EUCLIDEAN),
            *_vector_examples(EUCLIDEAN),
            Example([30_000_001, 5], [30_000_000, 5], rule=TYPES),
        ],
        draw=lambda rng: Example(*_draw_vectors(rng), rule=EUCLIDEAN),
        draw_sized=lambda rng, n, scale: Example(*rng.normal(0, scale, (2, n)), rule=EUCLIDEAN),
        wrong=[
            euclidean_without_root,
            euclidean_difference_of_squares,
            euclidean_signed_difference_of_squares,
            euclidean_root_of_each,
            euclidean_square_of_sum,
            euclidean_halved,
            euclidean_by_mean,
            euclidean_returns_in_loop,
            euclidean_overwrites_total,
            euclidean_in_the_plane,
            euclidean_rounded,
            euclidean_of_integers,
            euclidean_wraps,
            euclidean_converts_late,
            euclidean_zips,
            euclidean_broadcasts,
            euclidean_in_place,
            euclidean_prints,
            euclidean_by_caret,
            euclidean_between_lengths,
            euclidean_without_sum,
            euclidean_skips_last,
            euclidean_root_of_absolutes,
            euclidean_signed_on_a_line,
        ],
        right=[euclidean_by_math_dist, euclidean_by_einsum, euclidean_by_loop],
    ),
]
