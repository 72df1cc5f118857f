"""Examples, wrong answers and unusual right answers for `make_grid`."""

import itertools

import numpy as np
import pandas as pd

from knn_helpers.instructor.bank import Example, Exercise

UNCHANGED = "Inputs are left unchanged."
GRID = "The n * n points are evenly spaced, include both ends, and have x changing fastest."
EXACTLY_N = "Each axis has exactly n values, even if a float cannot hold its step exactly."
INTEGER_ENDS = "The ends may be integers of any type, even when the values between them are not."
SMALL_N = "An n below 2 raises ValueError."


def _ticks(ends, n, endpoint=True):
    if n < 2:
        raise ValueError("n must be at least 2")
    return np.linspace(ends[0], ends[1], n, endpoint=endpoint)


def _crossed(xs, ys):
    return np.array([[x, y] for y in ys for x in xs])


def grid_with_y_fastest(x_range, y_range, n):
    """The points are right, but y changes fastest. All the points with the lowest y should come
    first."""
    return [[x, y] for x in _ticks(x_range, n) for y in _ticks(y_range, n)]


def grid_with_columns_swapped(x_range, y_range, n):
    """Each of your points is (y, x). The first column should hold x."""
    return _crossed(_ticks(x_range, n), _ticks(y_range, n))[:, ::-1]


def grid_without_far_end(x_range, y_range, n):
    """Your values stop one step short of the high end. Between n values there are n - 1 steps."""
    return _crossed(_ticks(x_range, n, False), _ticks(y_range, n, False))


def grid_of_the_diagonal(x_range, y_range, n):
    """Those are only the points on the diagonal. Each x must meet every y."""
    return np.column_stack([_ticks(x_range, n), _ticks(y_range, n)])


def grid_as_two_tables(x_range, y_range, n):
    """That is a table of x and a table of y. They still need to become one point to a row."""
    return np.meshgrid(_ticks(x_range, n), _ticks(y_range, n))


def grid_as_two_rows(x_range, y_range, n):
    """You have one row of x values and one of y values. They should be the two columns."""
    return _crossed(_ticks(x_range, n), _ticks(y_range, n)).T


def grid_with_x_range_twice(x_range, y_range, n):
    """Your y values run over x_range. They should run over y_range."""
    return _crossed(_ticks(x_range, n), _ticks(x_range, n))


def grid_of_integers(x_range, y_range, n):
    """With integer ends, your values have lost their fractions. The values between the ends need
    not be whole. An array made with `dtype=int` cannot hold a fraction."""
    points = _crossed(_ticks(x_range, n), _ticks(y_range, n))
    return points.astype(np.asarray([x_range, y_range]).dtype)


def grid_of_any_size(x_range, y_range, n):
    """An n below 2 is accepted, but one value cannot be at both ends. It should raise
    ValueError."""
    return _crossed(np.linspace(*x_range, n), np.linspace(*y_range, n))


def grid_refusing_two(x_range, y_range, n):
    """An n of 2 raises an error, and it is allowed: two values do reach both ends."""
    if n == 2:
        raise ValueError("n is too small")
    return _crossed(_ticks(x_range, n), _ticks(y_range, n))


def grid_from_the_top(x_range, y_range, n):
    """Your points start at the highest y, like the rows of a picture. Those with the lowest y
    should come first."""
    return _crossed(_ticks(x_range, n), _ticks(y_range, n)[::-1])


def grid_of_n_steps(x_range, y_range, n):
    """Each of your axes has n steps, and so n + 1 values. It should have n values, counting both
    ends."""
    _ticks(x_range, n)
    return _crossed(_ticks(x_range, n + 1), _ticks(y_range, n + 1))


def grid_of_cell_centres(x_range, y_range, n):
    """Those are the centres of n by n cells, which stop short of the ends. The first and last
    values should be the ends themselves."""
    _ticks(x_range, n)
    return _crossed(_ticks(x_range, 2 * n + 1)[1::2], _ticks(y_range, 2 * n + 1)[1::2])


def grid_overshooting(x_range, y_range, n):
    """Here an axis has an extra value, beyond its high end. It should have exactly n. With a
    fractional step, rounding decides how many values `arange` gives."""
    _ticks(x_range, n)
    axes = []
    for low, high in np.array([x_range, y_range], dtype=float):
        step = (high - low) / (n - 1)
        axes.append(np.arange(low, high + step, step))
    return _crossed(*axes)


def grid_drifting(x_range, y_range, n):
    """Here an axis lacks its high end, and it should have exactly n values. Fractional steps can
    add up to a little more than the end, which stops a `while` loop early."""
    _ticks(x_range, n)
    axes = []
    for low, high in np.array([x_range, y_range], dtype=float):
        values, step = [low], (high - low) / (n - 1)
        while values[-1] + step <= high:
            values.append(values[-1] + step)
        axes.append(values)
    return _crossed(*axes)


def grid_with_x_step_twice(x_range, y_range, n):
    """Your y values are as far apart as your x values, so they do not end at the high end of
    y_range. Each axis should have a step of its own."""
    xs = _ticks(x_range, n)
    return _crossed(xs, xs - xs[0] + y_range[0])


def grid_reshaped_from_two_tables(x_range, y_range, n):
    """Your result holds all the x values and then all the y values, two to a row. Each row should
    hold one x and one y. `reshape` keeps the numbers in the order that they had."""
    return np.reshape(np.meshgrid(_ticks(x_range, n), _ticks(y_range, n)), (n * n, 2))


def grid_from_zero(x_range, y_range, n):
    """Your steps are right, but each axis starts at 0. It should start at the low end of its
    range."""
    points = _crossed(_ticks(x_range, n), _ticks(y_range, n))
    return points - points[0]


def grid_nested(x_range, y_range, n):
    """The points are right, but they are grouped in n lists of n. They should be in one table, with
    a point in each row."""
    return _crossed(_ticks(x_range, n), _ticks(y_range, n)).reshape(n, n, 2)


def grid_with_margin(x_range, y_range, n):
    """Your grid reaches 1 beyond each end. It should start and stop at the ends that are given."""
    return _crossed(*(_ticks((low - 1, high + 1), n) for low, high in (x_range, y_range)))


def grid_by_product(across, up, count):
    return [(x, y) for y, x in itertools.product(_ticks(up, count), _ticks(across, count))]


def grid_by_tile_and_repeat(x_range, y_range, n):
    xs, ys = np.tile(_ticks(x_range, n), n), np.repeat(_ticks(y_range, n), n)
    return pd.DataFrame({"x": xs, "y": ys}, dtype=np.float32)


def grid_by_steps(x_range, y_range, n):
    if n <= 1:
        raise ValueError("n must be at least 2")
    (left, right), (low, high) = map(float, x_range), map(float, y_range)
    dx, dy = (right - left) / (n - 1), (high - low) / (n - 1)
    return [[left + j * dx, low + i * dy] for i in range(n) for j in range(n)]


def _draw_grid(rng):
    x, y, width, height = (int(v) for v in rng.integers([-5, -5, 1, 1], [5, 5, 4, 4]))
    return Example((x, x + 2 * width), (y, y + 2 * height), int(rng.integers(2, 4)), rule=GRID)


ENTRIES = [
    Exercise(
        "make_grid",
        section="Drawing a boundary with a grid",
        examples=[
            Example((0.0, 1.0), (10.0, 20.0), 2, rule=GRID),
            Example((-1.0, 1.0), (0.0, 0.5), 3, rule=GRID),
            Example((0.1, 0.4), (-2.0, -1.0), 4, rule=GRID),
            Example((0.0, 0.2), (0.0, 1.0), 3, rule=EXACTLY_N),
            Example((0.0, 1.0), (0.0, 0.2), 3, rule=EXACTLY_N),
            Example((0.0, 1.0), (0.3, 0.9), 3, rule=EXACTLY_N),
            Example((0.3, 0.9), (0.0, 1.0), 3, rule=EXACTLY_N),
            Example([0, 1], [2, 5], 3, rule=INTEGER_ENDS),
            Example(np.uint8([0, 200]), np.uint8([1, 2]), 3, rule=INTEGER_ENDS),
            Example(np.array([0.5, 2.5]), [1.0, 4.0], 2, rule=UNCHANGED),
            Example((0, 1), (0, 1), 1, rule=SMALL_N),
            Example((0, 1), (0, 1), 0, rule=SMALL_N),
            Example((0, 1), (0, 1), -1, rule=SMALL_N),
        ],
        draw=_draw_grid,
        draw_sized=lambda rng, n, scale: Example(
            *np.sort(rng.normal(0, scale, (2, 2))), n // 2 + 2, rule=GRID
        ),
        wrong=[
            grid_with_y_fastest,
            grid_with_columns_swapped,
            grid_without_far_end,
            grid_of_the_diagonal,
            grid_as_two_tables,
            grid_as_two_rows,
            grid_with_x_range_twice,
            grid_of_integers,
            grid_of_any_size,
            grid_refusing_two,
            grid_from_the_top,
            grid_of_n_steps,
            grid_of_cell_centres,
            grid_overshooting,
            grid_drifting,
            grid_with_x_step_twice,
            grid_reshaped_from_two_tables,
            grid_from_zero,
            grid_nested,
            grid_with_margin,
        ],
        right=[grid_by_product, grid_by_tile_and_repeat, grid_by_steps],
    ),
]
