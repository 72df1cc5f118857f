"""Examples, wrong answers and unusual right answers for `euclidean`."""

import math

import numpy as np

from knn_helpers.instructor.bank import Example, Exercise

from .shared import (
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
    """That is the squared distance: the square root is missing. Look at the formula."""
    return np.sum(_gaps(a, b) ** 2)


def euclidean_difference_of_squares(a, b):
    """You squared the coordinates and then subtracted. The formula subtracts first."""
    a, b = _pair(a, b)
    return np.sqrt(abs(np.sum(a**2 - b**2)))


def euclidean_signed_difference_of_squares(a, b):
    """You squared the coordinates and then subtracted. The formula subtracts first."""
    a, b = _pair(a, b)
    return np.sqrt(np.sum(a**2 - b**2))


def euclidean_root_of_each(a, b):
    """That is the Manhattan distance. A root of each square only undoes it: take one root,
    after adding up."""
    return np.sum(np.sqrt(_gaps(a, b) ** 2))


def euclidean_square_of_sum(a, b):
    """You added the differences before squaring, so opposite signs cancel. Check your brackets."""
    return np.sqrt(np.sum(_gaps(a, b)) ** 2)


def euclidean_halved(a, b):
    """That is half the squared distance. Python reads `x ** 1 / 2` as `(x ** 1) / 2`."""
    return np.sum(_gaps(a, b) ** 2) ** 1 / 2


def euclidean_by_mean(a, b):
    """You averaged the squared differences. The formula adds them up."""
    return np.sqrt(np.mean(_gaps(a, b) ** 2))


def euclidean_returns_in_loop(a, b):
    """Only the first feature is counted. Is your `return` inside the loop?"""
    for gap in _gaps(a, b):
        return math.sqrt(gap**2)


def euclidean_overwrites_total(a, b):
    """Only the last feature is counted. Does your loop add to the total, or replace it?"""
    return math.sqrt(_gaps(a, b)[-1] ** 2)


def euclidean_in_the_plane(a, b):
    """Only the first two features are counted. A vector may have any number."""
    return math.hypot(*_gaps(a, b)[:2])


def euclidean_rounded(a, b):
    """You rounded the distance. Return it in full, since rounding makes false ties."""
    return round(math.hypot(*_gaps(a, b)), 2)


def euclidean_of_integers(a, b):
    """The coordinates lose their fractions. Convert them to float, not to int."""
    return math.hypot(*_gaps(np.array(a, dtype=int), np.array(b, dtype=int)))


def euclidean_wraps(a, b):
    """Small integers wrapped round in your arithmetic. Convert to float before subtracting."""
    return math.sqrt(abs(np.sum(_gaps_in_given_type(a, b) ** 2)))


def euclidean_converts_late(a, b):
    """Small integers wrapped round in your arithmetic. Convert to float before subtracting."""
    return np.linalg.norm(_gaps_in_given_type(a, b).astype(float))


def euclidean_zips(a, b):
    """The longer vector's extra values are ignored, as `zip` does. Compare the lengths first."""
    return math.hypot(*_zipped_gaps(a, b))


def euclidean_broadcasts(a, b):
    """NumPy stretched a vector of length 1 to fit the other. Compare the lengths yourself."""
    return np.linalg.norm(np.subtract(*_floats(a, b)))


def euclidean_in_place(a, b):
    """You changed the caller's `a`. `np.asarray` does not copy, and `-=` writes into it."""
    return np.linalg.norm(_gaps_in_place(a, b))


def euclidean_prints(a, b):
    """Your function prints the distance. It has to return it."""
    print(math.hypot(*_gaps(a, b)))


def euclidean_by_caret(a, b):
    """In Python `^` is not a power. Use `**`."""
    return math.sqrt(np.sum(_gaps(a, b) ^ 2))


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
        ],
        right=[euclidean_by_math_dist, euclidean_by_einsum, euclidean_by_loop],
    ),
]
