"""Examples, wrong answers and unusual right answers for `points_to_cover`."""

import numpy as np

from knn_helpers.instructor.bank import Example, Exercise

COVER = "The result is the number of cells in the whole grid."
EXACT = "The result is an exact integer, however large."
NUMPY_INTEGERS = "The arguments may be NumPy integers, and the result is still exact."
OVERFLOWS = "Arithmetic with a NumPy integer has 64 bits at most. Python's integers have no limit."


def cover_multiplied(cells_per_axis, d):
    """That is the number of cells times d. Each new axis should multiply the count by the number of
    cells."""
    return int(cells_per_axis) * int(d)


def cover_swapped(cells_per_axis, d):
    """That is the count with base and exponent swapped. There should be one factor for each
    axis."""
    return int(d) ** int(cells_per_axis)


def cover_corners(cells_per_axis, d):
    """That is the number of corners of the cells. There should be one point inside each cell."""
    return (int(cells_per_axis) + 1) ** int(d)


def cover_always_five(cells_per_axis, d):
    """That is the count for 5 cells an axis, as in the lesson. It should follow
    `cells_per_axis`."""
    return 5 ** int(d)


def cover_one_axis_short(cells_per_axis, d):
    """That is the count for a grid with one axis fewer. Each of the d axes should give a factor."""
    return int(cells_per_axis) ** (int(d) - 1)


def cover_by_caret(cells_per_axis, d):
    """That is what Python's ^ operator gives, and it is not a power."""
    return cells_per_axis ^ d


def cover_through_floats(cells_per_axis, d):
    """Only the first 16 digits or so are right, which is what a float keeps. Python's integers are
    exact at any size. `math.pow` always gives a float."""
    return int(float(int(cells_per_axis) ** int(d)))


def cover_by_numpy(cells_per_axis, d):
    """That is the count wrapped round at 64 bits, as in NumPy's integers. Python's own are exact at
    any size."""
    return np.power(np.int64(cells_per_axis), np.int64(d))


def cover_converts_late(cells_per_axis, d):
    """With a NumPy integer as an argument, your count overflows. Only arithmetic between two Python
    integers is exact at any size."""
    return int(cells_per_axis**d)


def cover_converts_base_only(cells_per_axis, d):
    """With a NumPy integer as an argument, your count overflows. Only arithmetic between two Python
    integers is exact at any size."""
    return int(cells_per_axis) ** d


def cover_by_repeated_product(cells_per_axis, d):
    """With a NumPy integer as an argument, your count overflows. Only arithmetic between two Python
    integers is exact at any size."""
    total = 1
    for _ in range(d):
        total = total * cells_per_axis
    return total


def cover_always_square(cells_per_axis, d):
    """That is the count for a flat grid. Each of the d axes should give a factor."""
    return int(cells_per_axis) ** 2


def cover_refuses_numpy_integers(cells_per_axis, d):
    """A NumPy integer as an argument raises an error. It is allowed, and should give the same count
    as a Python integer. `isinstance` does not take a NumPy integer for an int."""
    if not (isinstance(cells_per_axis, int) and isinstance(d, int)):
        raise ValueError("the arguments must be integers")
    return cells_per_axis**d


def cover_one_axis_extra(cells_per_axis, d):
    """That is the count for a grid with one axis more. There should be just d factors."""
    return int(cells_per_axis) ** (int(d) + 1)


def cover_by_loop(cells, dimensions):
    total = 1
    for _ in range(dimensions):
        total *= int(cells)
    return total


def cover_by_objects(cells_per_axis, d):
    return np.prod(np.full(d, int(cells_per_axis), dtype=object))


ENTRIES = [
    Exercise(
        "points_to_cover",
        section="Covering the space",
        examples=[
            *(Example(*args, rule=COVER) for args in [(5, 3), (2, 10), (7, 1), (1, 4)]),
            Example(5, 30, rule=EXACT),
            Example(3, 99, rule=EXACT),
            Example(np.int64(5), 30, rule=NUMPY_INTEGERS, advice=OVERFLOWS),
            Example(5, np.int64(30), rule=NUMPY_INTEGERS, advice=OVERFLOWS),
            Example(np.uint8(5), np.uint8(30), rule=NUMPY_INTEGERS, advice=OVERFLOWS),
        ],
        draw=lambda rng: Example(*rng.integers(2, 9, 2).tolist(), rule=COVER),
        draw_sized=lambda rng, n, scale: Example(int(rng.integers(1, scale + 3)), n, rule=EXACT),
        wrong=[
            cover_multiplied,
            cover_swapped,
            cover_corners,
            cover_always_five,
            cover_one_axis_short,
            cover_by_caret,
            cover_through_floats,
            cover_by_numpy,
            cover_converts_late,
            cover_converts_base_only,
            cover_by_repeated_product,
            cover_always_square,
            cover_refuses_numpy_integers,
            cover_one_axis_extra,
        ],
        right=[cover_by_loop, cover_by_objects],
        from_scratch=False,
    ),
]
