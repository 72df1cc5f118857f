"""Examples, wrong answers and unusual right answers for `minkowski`."""

import math

import numpy as np

from knn_helpers.instructor.bank import Example, Exercise

from .shared import (
    LENGTHS,
    SMALL_INTEGERS,
    TYPES,
    WRAPS,
    _bytes,
    _draw_vectors,
    _floats,
    _gaps,
    _gaps_in_given_type,
    _gaps_in_place,
    _same_length,
    _vector_examples,
    _zipped_gaps,
)

MINKOWSKI = "Raise each absolute difference to the power p, add up, and take the p-th root."
INFINITE = "When p is infinite, the distance is the largest absolute difference."
ORDER = "p may be any number from 1 upwards; a p below 1 raises ValueError."
FINITE = "The formula holds for every finite p, however large."
POWERS = "High powers of integer inputs must not overflow."


def _valid_order(p):
    if p < 1:
        raise ValueError("p must be at least 1")


def _norm(gaps, p):
    _valid_order(p)
    return np.linalg.norm(gaps, ord=p)


def _finite_order(p):
    _valid_order(p)
    return p < np.inf


def minkowski_signed(a, b, p):
    """That is the result when the differences keep their signs, which only an even p hides. Each
    should lose its sign before the power."""
    gaps = _gaps(a, b)
    return np.sum(gaps**p) ** (1 / p) if _finite_order(p) else _norm(gaps, p)


def minkowski_absolute_of_sum(a, b, p):
    """That is the result when opposite signs cancel in the sum. Each difference should lose its
    sign before the power."""
    gaps = _gaps(a, b)
    return abs(np.sum(gaps**p)) ** (1 / p) if _finite_order(p) else _norm(gaps, p)


def minkowski_without_root(a, b, p):
    """That is the sum of the powers. Look at the last step of the formula."""
    return _norm(_gaps(a, b), p) ** (p if p < np.inf else 1)


def minkowski_square_root(a, b, p):
    """That is the square root of the sum. The root has to undo the power."""
    return _norm(_gaps(a, b), p) ** (p / 2 if p < np.inf else 1)


def minkowski_divided_by_p(a, b, p):
    """That is the sum divided by p, not its p-th root. Python reads `** 1 / p` as a power of 1, and
    then a division by p."""
    length = _norm(_gaps(a, b), p)
    return length**p / p if p < np.inf else length


def minkowski_root_of_each(a, b, p):
    """That is the Manhattan distance. The formula takes one root, after adding up the powers."""
    return _norm(_gaps(a, b), 1 if _finite_order(p) else p)


def minkowski_whole_orders(a, b, p):
    """Here yours is the distance for p cut down to a whole number. An order such as 1.5 is allowed.
    `int` cuts the fraction off."""
    return _norm(_gaps(a, b), int(p) if _finite_order(p) else p)


def minkowski_infinity_in_formula(a, b, p):
    """For infinite p yours is always 1, which is what the formula gives if infinity is put into it.
    It should be the largest absolute difference. `p is` compares objects, not values."""
    _valid_order(p)
    return np.sum(np.abs(_gaps(a, b)) ** p) ** (1 / p)


def minkowski_large_for_infinite(a, b, p):
    """For infinite p yours is only near the limit, as the distance for a large p is. The limit
    itself is wanted."""
    return _norm(_gaps(a, b), p if p < np.inf else 100)


def minkowski_largest_signed(a, b, p):
    """For infinite p yours is the largest signed difference. A large negative one should count
    too."""
    return _norm(_gaps(a, b), p) if p < np.inf else np.max(_gaps(a, b))


def minkowski_any_positive_order(a, b, p):
    """A p between 0 and 1 is accepted, though the triangle inequality fails there. It has to raise
    ValueError too."""
    if p <= 0:
        raise ValueError("p must be positive")
    return np.linalg.norm(_gaps(a, b), ord=p)


def minkowski_refuses_one(a, b, p):
    """A p of 1 raises an error, and it is allowed: it gives the Manhattan distance."""
    if p <= 1:
        raise ValueError("p must be above 1")
    return _norm(_gaps(a, b), p)


def minkowski_wraps(a, b, p):
    """That is the result when small integers wrap round. The numbers have to be floats before any
    arithmetic is done on them."""
    return _norm(_gaps_in_given_type(a, b).astype(float), p)


def minkowski_integer_powers(a, b, p):
    """That is the result when the powers overflow 64-bit integers. They have to be worked out in
    floats."""
    _same_length(a, b)
    gaps = np.abs(np.asarray(a) + np.zeros(len(a), dtype=np.int64) - np.asarray(b))
    return np.sum(gaps**p) ** (1 / p) if _finite_order(p) else gaps.max()


def minkowski_zips(a, b, p):
    """The longer vector's extra values are ignored. Unequal lengths have to raise ValueError. `zip`
    stops at the end of the shorter input."""
    return _norm(_zipped_gaps(a, b), p)


def minkowski_broadcasts(a, b, p):
    """A vector of length 1 is accepted, as if stretched to fit the other. Those lengths are unequal
    too, and have to raise ValueError."""
    return _norm(np.subtract(*_floats(a, b)), p)


def minkowski_checks_lengths_late(a, b, p):
    """Unequal lengths are accepted when p is infinite. They have to raise ValueError whatever p
    is."""
    return _norm(_gaps(a, b) if p < np.inf else np.subtract(*_floats(a, b)), p)


def minkowski_in_place(a, b, p):
    """The caller's `a` is changed, and has to be left as it was. `asarray` does not copy an array.
    `-=` writes into the array on its left."""
    _valid_order(p)
    return _norm(_gaps_in_place(a, b), p)


def minkowski_twenty_for_infinite(a, b, p):
    """For infinite p yours is only near the limit, as the distance for a large p is. The limit
    itself is wanted."""
    return _norm(_gaps(a, b), p if p < np.inf else 20)


def minkowski_fifty_for_infinite(a, b, p):
    """For infinite p yours is only near the limit, as the distance for a large p is. The limit
    itself is wanted."""
    return _norm(_gaps(a, b), p if p < np.inf else 50)


def minkowski_by_mean(a, b, p):
    """That is the root of the mean of the powers. The formula takes their sum."""
    return _norm(_gaps(a, b), p) / len(a) ** (1 / p)


def minkowski_always_squares(a, b, p):
    """That is what you get if the differences are squared. They should be raised to the power p."""
    gaps = _gaps(a, b)
    return np.sum(gaps**2) ** (1 / p) if _finite_order(p) else _norm(gaps, p)


def minkowski_equal_points_nan(a, b, p):
    """Two equal points give nan, as 0 divided by 0 does. Their distance should be 0."""
    largest = _norm(_gaps(a, b), np.inf)
    return _norm(_gaps(a, b) / largest, p) * largest if _finite_order(p) else largest


def minkowski_infinite_above_two(a, b, p):
    """Here yours is the largest absolute difference, though p is finite. That is only the limit:
    every finite p should follow the formula."""
    return _norm(_gaps(a, b), np.inf if p > 2 else p)


def minkowski_infinite_above_ten(a, b, p):
    """Here yours is the largest absolute difference, though p is finite. That is only the limit:
    every finite p should follow the formula."""
    return _norm(_gaps(a, b), np.inf if p > 10 else p)


def minkowski_infinite_above_hundred(a, b, p):
    """Here yours is the largest absolute difference, though p is finite. That is only the limit:
    every finite p should follow the formula."""
    return _norm(_gaps(a, b), np.inf if p > 100 else p)


def minkowski_signed_unless_odd(a, b, p):
    """A fractional p gives nan, as a fractional power of a negative number does. Each difference
    should lose its sign, whatever p is."""
    gaps = _gaps(a, b)
    return np.sum(gaps**p) ** (1 / p) if _finite_order(p) and p % 1 else _norm(gaps, p)


def minkowski_ignores_order(a, b, p):
    """That is the Euclidean distance. Both the power and the root should follow p."""
    return _norm(_gaps(a, b), 2 if _finite_order(p) else p)


def minkowski_size_of_largest_signed(a, b, p):
    """For infinite p yours is the size of the largest signed difference. Each difference should
    lose its sign before the largest is chosen."""
    return _norm(_gaps(a, b), p) if p < np.inf else abs(np.max(_gaps(a, b)))


def minkowski_of_integers(a, b, p):
    """That is the distance between the coordinates without their fractions. The fractions should
    count. `int` cuts them off."""
    return _norm(_gaps(np.array(a, dtype=int), np.array(b, dtype=int)), p)


def minkowski_by_norm(a, b, p=2):
    return _norm(_gaps(a, b), p)


def minkowski_rescaled(u, v, order):
    _valid_order(order)
    gaps = [abs(float(x) - float(y)) for x, y in zip(u, v, strict=True)]
    largest = max(gaps)
    if math.isinf(order) or not largest:
        return largest
    return largest * math.fsum((gap / largest) ** order for gap in gaps) ** (1 / order)


def minkowski_by_loop(a, b, p):
    if len(a) != len(b) or p < 1:
        raise ValueError("bad input")
    total, largest = 0, 0
    for i in range(len(a)):
        gap = abs(float(a[i]) - float(b[i]))
        largest = max(largest, gap)
        if p != np.inf:
            total += gap**p
    return largest if p == np.inf else total ** (1 / p)


def _draw_minkowski(rng):
    return Example(*_draw_vectors(rng), [1.5, 2, 3, 4, 7][rng.integers(5)], rule=MINKOWSKI)


ENTRIES = [
    Exercise(
        "minkowski",
        section="Minkowski distance",
        examples=[
            Example(*_floats([0, 0], [3, 4]), 2, rule=MINKOWSKI),
            Example(*_floats([0, 1], [1, 0]), 3, rule=MINKOWSKI),
            Example(*_floats([4, 9], [0, 0]), 1.5, rule=MINKOWSKI),
            Example(*_floats([4, 0], [0, 9]), 1.5, rule=MINKOWSKI),
            Example(*_floats([1, 6], [4, 2]), 1, rule=ORDER),
            *_vector_examples(MINKOWSKI, 3),
            Example(*_floats([1, 6], [4, 2]), np.inf, rule=INFINITE),
            Example(*_floats([1, 2], [8, 0]), np.inf, rule=INFINITE),
            Example(*_floats([1, 2], [8, 4]), np.inf, rule=INFINITE),
            Example(*_floats([0.5, 0.5], [0, 0]), np.inf, rule=INFINITE),
            Example(*_floats([1, 0], [2.5, 0.25]), np.inf, rule=INFINITE),
            Example([2, 3], [2, 3], np.inf, rule=INFINITE),
            Example(*_bytes([3, 20], [40, 10]), np.inf, rule=SMALL_INTEGERS, advice=WRAPS),
            Example(*_bytes([3, 20], [40, 10]), 1, rule=SMALL_INTEGERS, advice=WRAPS),
            *(Example(*_floats([1, 6], [4, 2]), p, rule=ORDER) for p in (0.5, 0.99, 0, -1)),
            *(Example(*_floats([0, 1], [1, 0]), p, rule=FINITE) for p in (12, 200)),
            Example([0, 0], [200, 150], 12, rule=POWERS, advice=WRAPS),
            Example(*_floats([1], [1, 5]), np.inf, rule=LENGTHS),
            Example(*_floats([1, 2, 3], [1, 2]), np.inf, rule=LENGTHS),
            Example([30_000_001, 5], [30_000_000, 5], 3, rule=TYPES),
            Example([1, 2], [1, 2], 0.5, rule=ORDER),
        ],
        draw=_draw_minkowski,
        draw_sized=lambda rng, n, scale: Example(
            *rng.normal(0, scale, (2, n)), rng.choice([1, 1.2, 2, 5, np.inf]), rule=MINKOWSKI
        ),
        wrong=[
            minkowski_signed,
            minkowski_absolute_of_sum,
            minkowski_without_root,
            minkowski_square_root,
            minkowski_divided_by_p,
            minkowski_root_of_each,
            minkowski_whole_orders,
            minkowski_infinity_in_formula,
            minkowski_large_for_infinite,
            minkowski_largest_signed,
            minkowski_any_positive_order,
            minkowski_refuses_one,
            minkowski_wraps,
            minkowski_integer_powers,
            minkowski_zips,
            minkowski_broadcasts,
            minkowski_checks_lengths_late,
            minkowski_in_place,
            minkowski_twenty_for_infinite,
            minkowski_fifty_for_infinite,
            minkowski_by_mean,
            minkowski_always_squares,
            minkowski_equal_points_nan,
            minkowski_infinite_above_two,
            minkowski_infinite_above_ten,
            minkowski_infinite_above_hundred,
            minkowski_signed_unless_odd,
            minkowski_ignores_order,
            minkowski_size_of_largest_signed,
            minkowski_of_integers,
        ],
        right=[minkowski_by_norm, minkowski_rescaled, minkowski_by_loop],
    ),
]
