"""Examples, wrong answers and unusual right answers for `edge_length`."""

import math

import numpy as np

from knn_helpers.instructor.bank import Example, Exercise

EDGE = "A cube with this edge has `fraction` as its volume."
ENDS = "fraction may be 0 or 1, and d may be 1 or very large."


def edge_as_volume(fraction, d):
    """That is the fraction to the power d. That step turns an edge into a volume, and the task goes
    the other way."""
    return fraction**d


def edge_divided_by_d(fraction, d):
    """That is the fraction divided by d, but a cube's volume is the product of its d edges. Python
    works out `** 1 / d` as a power of 1 and then a division."""
    return fraction**1 / d


def edge_square_root(fraction, d):
    """That is the square root. It is right for a square only."""
    return math.sqrt(fraction)


def edge_floor_division(fraction, d):
    """Your edge is 1 whenever d is above 1, which is what an exponent of 0 gives. `//` rounds down
    to a whole number."""
    return fraction ** (1 // d)


def edge_halved(fraction, d):
    """That is the distance from the centre to a face. The edge is the cube's whole width."""
    return fraction ** (1 / d) / 2


def edge_of_the_rest(fraction, d):
    """That cube holds all the other points. Yours should hold `fraction` of them."""
    return (1 - fraction) ** (1 / d)


def edge_from_percent(fraction, d):
    """That is the edge for a hundredth of the fraction. The argument is already a fraction: 0.01 is
    one per cent."""
    return (fraction / 100) ** (1 / d)


def edge_rounded(fraction, d):
    """That is the edge rounded to two decimals. Return it in full: in high dimensions the last
    digits matter."""
    return round(fraction ** (1 / d), 2)


def edge_by_logarithm(fraction, d):
    """A fraction of 0 raises an error, and it is allowed. `log` is undefined at 0."""
    return math.exp(math.log(fraction) / d)


def edge_is_fraction(fraction, d):
    """That is the fraction itself, which is the edge only on a line. It is the small cube's volume
    that should equal the fraction."""
    return fraction


def edge_of_the_margin(fraction, d):
    """That is the part of each axis that the cube leaves out. Return the part that it covers."""
    return 1 - fraction ** (1 / d)


def edge_refuses_the_ends(fraction, d):
    """A fraction of 0 or 1 raises an error. Both ends are allowed, and should give an edge."""
    if not 0 < fraction < 1:
        raise ValueError("fraction is out of range")
    return fraction ** (1 / d)


def edge_negative_power(fraction, d):
    """That is 1 over the fraction to the power d. A negative power gives a reciprocal, not a root,
    and the edge should be at most 1."""
    with np.errstate(all="ignore"):
        return np.float_power(fraction, -d)


def edge_by_repeated_square_roots(fraction, d):
    """That is the square root taken d − 1 times, which is right only up to two dimensions. The
    product of d edges should equal the fraction."""
    return fraction ** (0.5 ** (d - 1))


def edge_with_an_extra_root(fraction, d):
    """That is the square root of the edge. A square root belongs to two dimensions alone: the
    product of d edges should equal the fraction."""
    return math.sqrt(fraction) ** (1 / d)


def edge_of_the_reciprocal(fraction, d):
    """That is 1 over the edge, which is how many such cubes fit along an axis. The edge itself
    should be at most 1."""
    return (1 / fraction) ** (1 / d)


def edge_by_bisection(share, dimensions):
    low, high = 0.0, 1.0
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if middle**dimensions < share else (low, middle)
    return low


def edge_by_numpy(fraction, d):
    return np.float_power(fraction, np.reciprocal(float(d)))


def _draw_edge(rng):
    return Example(int(rng.integers(1, 100)) / 100, int(rng.integers(2, 30)), rule=EDGE)


ENTRIES = [
    Exercise(
        "edge_length",
        section="The edge of a neighbourhood",
        examples=[
            *(Example(*args, rule=EDGE) for args in [(0.25, 2), (0.001, 3), (0.01, 10)]),
            Example(1e-12, 12, rule=EDGE),
            *(Example(*args, rule=ENDS) for args in [(0.3, 1), (1.0, 5), (0.0, 5), (0.01, 1000)]),
            Example(0.008, np.int64(3), rule="d may be a NumPy integer."),
        ],
        draw=_draw_edge,
        draw_sized=lambda rng, n, scale: Example(rng.random() / (1 + scale), n, rule=EDGE),
        wrong=[
            edge_as_volume,
            edge_divided_by_d,
            edge_square_root,
            edge_floor_division,
            edge_halved,
            edge_of_the_rest,
            edge_from_percent,
            edge_rounded,
            edge_by_logarithm,
            edge_is_fraction,
            edge_of_the_margin,
            edge_refuses_the_ends,
            edge_negative_power,
            edge_by_repeated_square_roots,
            edge_with_an_extra_root,
            edge_of_the_reciprocal,
        ],
        right=[edge_by_bisection, edge_by_numpy],
        from_scratch=False,
    ),
]
