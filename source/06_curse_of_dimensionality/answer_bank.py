"""Examples, wrong answers and unusual right ones for assignment 6."""

import math
import random

import numpy as np
import pandas as pd
from scipy.spatial import KDTree, distance

from knn_helpers.checking.probes.curse import noise_in_tall_table, noise_under_seeds, widened_table
from knn_helpers.instructor.bank import Example, Exercise, Question, Written

TYPES = "Inputs may be lists or arrays of any numeric type."
SMALL_INTEGERS = "Inputs may be of a small integer type such as uint8, whose arithmetic wraps."
WRAPS = "Convert the inputs to float before you do any arithmetic on them."


def _floats(values):
    return np.array(values, dtype=float)


def _bytes(values):
    return np.array(values, dtype=np.uint8)


def _draw_rows(rng, n):
    """Different points of a small grid, none of them the origin."""
    return _floats(np.divmod(rng.choice(np.arange(1, 64), n, replace=False), 8)).T


# points_to_cover

COVER = "The result is the number of cells in the whole grid."
EXACT = "The result is an exact integer, however large."
NUMPY_INTEGERS = "The arguments may be NumPy integers, and the result is still exact."
OVERFLOWS = "A power is done in 64 bits or fewer if either side is a NumPy integer."


def cover_multiplied(cells_per_axis, d):
    """You multiplied by d. Each new axis multiplies the count by the number of cells."""
    return int(cells_per_axis) * int(d)


def cover_swapped(cells_per_axis, d):
    """Base and exponent are swapped. There is one factor for each axis."""
    return int(d) ** int(cells_per_axis)


def cover_corners(cells_per_axis, d):
    """You counted the corners of the cells. There is one point inside each cell."""
    return (int(cells_per_axis) + 1) ** int(d)


def cover_always_five(cells_per_axis, d):
    """You always use 5 cells, as in the lesson. Use the argument `cells_per_axis`."""
    return 5 ** int(d)


def cover_one_axis_short(cells_per_axis, d):
    """One axis is missing from your product. Count how often your loop runs."""
    return int(cells_per_axis) ** (int(d) - 1)


def cover_by_caret(cells_per_axis, d):
    """In Python `^` is not a power: it compares bits. Use `**`."""
    return cells_per_axis ^ d


def cover_through_floats(cells_per_axis, d):
    """The count went through a float, which keeps about 16 digits. Stay with Python integers."""
    return int(float(int(cells_per_axis) ** int(d)))


def cover_by_numpy(cells_per_axis, d):
    """NumPy's integers have 64 bits and wrap round. Python's own are exact at any size."""
    return np.power(np.int64(cells_per_axis), np.int64(d))


def cover_converts_late(cells_per_axis, d):
    """With a NumPy integer as an argument, the power overflows. Convert both before the power."""
    return int(cells_per_axis**d)


def cover_converts_base_only(cells_per_axis, d):
    """With a NumPy integer as an argument, the power overflows. Convert both before the power."""
    return int(cells_per_axis) ** d


def cover_by_loop(cells, dimensions):
    total = 1
    for _ in range(dimensions):
        total *= int(cells)
    return total


def cover_by_objects(cells_per_axis, d):
    return np.prod(np.full(d, int(cells_per_axis), dtype=object))


# edge_length

EDGE = "A cube with this edge has `fraction` as its volume."
ENDS = "fraction may be 0 or 1, and d may be 1 or very large."


def edge_as_volume(fraction, d):
    """You raised the fraction to the power d. That turns an edge into a volume; go the other
    way."""
    return fraction**d


def edge_divided_by_d(fraction, d):
    """The fraction is divided by d. Python reads `x ** 1 / d` as `(x ** 1) / d`."""
    return fraction**1 / d


def edge_square_root(fraction, d):
    """You take a square root whatever d is. That is right for a square only."""
    return math.sqrt(fraction)


def edge_floor_division(fraction, d):
    """Your exponent is 0 whenever d is above 1. `//` rounds down, where `/` does not."""
    return fraction ** (1 // d)


def edge_halved(fraction, d):
    """That is the distance from the centre to a face. The edge is the cube's whole width."""
    return fraction ** (1 / d) / 2


def edge_of_the_rest(fraction, d):
    """That cube holds all the other points. Yours should hold `fraction` of them."""
    return (1 - fraction) ** (1 / d)


def edge_from_percent(fraction, d):
    """You divided by 100. The argument is already a fraction: 0.01 is one per cent."""
    return (fraction / 100) ** (1 / d)


def edge_rounded(fraction, d):
    """You rounded the edge. Return it in full: in high dimensions the last digits matter."""
    return round(fraction ** (1 / d), 2)


def edge_by_logarithm(fraction, d):
    """Your code fails when the fraction is 0, which is allowed. The logarithm of 0 is undefined."""
    return math.exp(math.log(fraction) / d)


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


# nearest_neighbor_distances

NEAREST = "For each row, in order, give the Euclidean distance to the nearest other row."
TWINS = "Two different rows with the same values are at distance 0 from each other."
TWO_ROWS = "X may have as few as two rows."
FAR = "Rows may be any distance apart."


def _to_others(X, metric="euclidean", diagonal=np.inf):
    table = distance.cdist(_floats(X), _floats(X), metric)
    np.fill_diagonal(table, diagonal)
    return table


def _nearest(X):
    return _to_others(X).min(axis=1)


def nearest_is_itself(X):
    """Every row found itself, at distance 0. Leave a row out of its own search."""
    return _to_others(X, diagonal=0).min(axis=1)


def nearest_drops_zeros(X):
    """You skip every distance of 0, so a row misses its twin. Skip the row itself by position."""
    table = _to_others(X)
    return np.where(table > 0, table, np.inf).min(axis=1)


def nearest_squared(X):
    """Those are squared distances. They pick the right neighbour, but still need their root."""
    return _nearest(X) ** 2


def nearest_manhattan(X):
    """Those are Manhattan distances. This exercise uses Euclidean distance."""
    return _to_others(X, "cityblock").min(axis=1)


def nearest_positions(X):
    """Those are the positions of the nearest rows. Return the distances to them."""
    return _to_others(X).argmin(axis=1)


def nearest_farthest(X):
    """Those are the distances to the farthest rows, not the nearest."""
    return _to_others(X, diagonal=0).max(axis=1)


def nearest_second(X):
    """Those are the second nearest rows. Did you leave the row out, and then skip one more?"""
    return np.sort(_to_others(X), axis=1)[:, 1]


def nearest_averaged(X):
    """You returned the mean. Return one distance for each row."""
    return _nearest(X).mean()


def nearest_overall(X):
    """You returned the smallest distance in the whole table. Take a minimum for each row."""
    return _to_others(X).min()


def nearest_sorted(X):
    """Your distances are sorted. Keep them in the order of the rows."""
    return np.sort(_nearest(X))


def nearest_as_column(X):
    """Each distance is in a row of its own. Return a flat sequence."""
    return _nearest(X)[:, None]


def nearest_among_later_rows(X):
    """Each row looks only at the rows after it. Its nearest neighbour may come before it."""
    table = _to_others(X)
    return [min(table[i, i + 1 :], default=np.inf) for i in range(len(X))]


def nearest_never_resets(X):
    """The best distance so far carries over from row to row. Start afresh for each row."""
    return np.minimum.accumulate(_nearest(X))


def nearest_finite_sentinel(X):
    """A large number stands in for infinity, and real distances can exceed it. Use `np.inf`."""
    return _to_others(X, diagonal=1e9).min(axis=1)


def nearest_into_integers(X):
    """The distances lose their fractions when `X` holds integers. Store them as floats."""
    return np.trunc(_nearest(X)) if np.asarray(X).dtype.kind in "iu" else _nearest(X)


def nearest_wraps(X):
    """Small integers wrapped round in your arithmetic. Convert to float before subtracting."""
    X = np.asarray(X)
    return np.sort(np.linalg.norm(X[:, None] - X, axis=2))[:, 1]


def nearest_squares_wrap(X):
    """Small integers wrapped round in your arithmetic. Convert to float before subtracting."""
    X = np.asarray(X)
    return np.sort(np.sqrt(((X[:, None] - X) ** 2).sum(axis=2)))[:, 1]


def nearest_centres_in_place(X):
    """You changed the caller's `X`. `np.asarray` does not copy, so work on a new array."""
    X = np.asarray(X, dtype=float)
    X -= X.mean(axis=0)
    return _nearest(X)


def nearest_by_loops(rows):
    return [min(math.dist(a, b) for j, b in enumerate(rows) if j != i) for i, a in enumerate(rows)]


def nearest_by_tree(X):
    return pd.Series(KDTree(X).query(X, k=2)[0][:, 1])


def nearest_by_scikit_learn(X):
    from sklearn.neighbors import NearestNeighbors

    return NearestNeighbors(n_neighbors=1).fit(X).kneighbors()[0].ravel()


def nearest_by_expansion(X):
    X = _floats(X)
    lengths = (X**2).sum(axis=1)
    squares = lengths[:, None] + lengths - 2 * X @ X.T + np.diag([np.inf] * len(X))
    return np.sqrt(squares.min(axis=1).clip(min=0))


def nearest_by_each_pair_once(X):
    nearest = [math.inf] * len(X)
    for i in range(len(X) - 1):
        for j in range(i + 1, len(X)):
            gap = math.dist(X[i], X[j])
            nearest[i], nearest[j] = min(nearest[i], gap), min(nearest[j], gap)
    return nearest


# relative_contrast

CONTRAST = "The contrast is (farthest − nearest) / nearest, by Euclidean distance from the query."
ALL_EQUAL = "X may have a single row, or rows that are equally far from the query."
LENGTHS = "A query whose length is not the number of columns raises ValueError."


def _reach(X, query, metric="euclidean"):
    return distance.cdist(_floats([query]), _floats(X), metric)[0]


def _contrast(distances):
    return (np.max(distances) - np.min(distances)) / np.min(distances)


def _fitting(X, query):
    if len(X[0]) != len(query):
        raise ValueError("the lengths differ")


def contrast_over_farthest(X, query):
    """You divided by the farthest distance. The gap is measured against the nearest."""
    reach = _reach(X, query)
    return np.ptp(reach) / reach.max()


def contrast_over_mean(X, query):
    """You divided by the mean distance. The gap is measured against the nearest."""
    reach = _reach(X, query)
    return np.ptp(reach) / reach.mean()


def contrast_as_ratio(X, query):
    """That is farthest ÷ nearest, which is 1 too large. The top of the fraction is their gap."""
    return _contrast(_reach(X, query)) + 1


def contrast_as_gap(X, query):
    """That is the gap between farthest and nearest. Make it relative to the nearest."""
    return np.ptp(_reach(X, query))


def contrast_without_brackets(X, query):
    """That is the farthest distance minus 1. Division comes before subtraction: add brackets."""
    return _reach(X, query).max() - 1


def contrast_of_squares(X, query):
    """You used squared distances. They keep the order of the rows, but not the ratios."""
    return _contrast(_reach(X, query, "sqeuclidean"))


def contrast_manhattan(X, query):
    """You used Manhattan distances. This exercise uses Euclidean distance."""
    return _contrast(_reach(X, query, "cityblock"))


def contrast_from_origin(X, query):
    """You measured the rows from the origin. Measure them from the query."""
    return _contrast(_reach(X, np.zeros(len(query))))


def contrast_wrong_axis(X, query):
    """You added up down the columns. A row's distance adds up along that row: see `axis`."""
    _fitting(X, query)
    return _contrast(np.linalg.norm(_floats(X) - _floats(query), axis=0))


def contrast_first_and_last(X, query):
    """You took the first row as the nearest and the last as the farthest. They are not sorted."""
    reach = _reach(X, query)
    return (reach[-1] - reach[0]) / reach[0]


def contrast_skips_nearest(X, query):
    """You left out the nearest row. The query is not a row of `X`, so there is none to skip."""
    reach = np.sort(_reach(X, query))
    return _contrast(reach[min(1, len(reach) - 1) :])


def contrast_wraps(X, query):
    """Small integers wrapped round in your arithmetic. Convert to float before subtracting."""
    _fitting(X, query)
    return _contrast(np.linalg.norm(np.asarray(X) - np.asarray(query), axis=1))


def contrast_broadcasts(X, query):
    """NumPy stretched a length of 1 to fit the other input. Compare the lengths yourself."""
    return _contrast(np.linalg.norm(_floats(X) - _floats(query), axis=1))


def contrast_zips(X, query):
    """The extra values of the longer vector are ignored, as `zip` does. Compare the lengths
    first."""
    width = min(len(X[0]), len(query))
    return _contrast(_reach(_floats(X)[:, :width], query[:width]))


def contrast_counts_rows(X, query):
    """You compare the query's length with the number of rows. `len(X)` does not count columns."""
    if len(X) != len(query):
        raise ValueError("the lengths differ")
    return _contrast(np.linalg.norm(_floats(X) - _floats(query), axis=1))


def contrast_in_place(X, query):
    """You changed the caller's `X`. `np.asarray` does not copy, and `-=` writes into it."""
    _fitting(X, query)
    X = np.asarray(X, dtype=float)
    X -= query
    return _contrast(np.linalg.norm(X, axis=1))


def contrast_by_sorting(rows, point):
    reach = sorted(math.dist(row, point) for row in rows)
    return reach[-1] / reach[0] - 1


def contrast_with_late_root(X, query):
    squares = _reach(X, query, "sqeuclidean")
    return np.sqrt(squares.max() / squares.min()) - 1


def contrast_by_running_ends(X, query):
    near, far = math.inf, 0
    for row in X:
        gap = math.dist(row, query)
        near, far = min(near, gap), max(far, gap)
    return (far - near) / near


def _draw_contrast(rng):
    rows = _draw_rows(rng, rng.integers(4, 6))
    return Example(rows[1:], rows[0], rule=CONTRAST)


def _sized_contrast(rng, n, scale):
    query, *rows = rng.normal(0, scale, (n + 1, rng.integers(1, 9)))
    return Example(np.array(rows), query, rule=CONTRAST)


# add_noise_features

LAYOUT = "The result has the columns of X first, as they were, then n_noise columns of noise."
NORMAL = "Every noise value is a separate draw from the standard normal distribution."
SEEDS = "The same seed gives the same table, and different seeds give different noise."
ONE_DRAW = "One generator, asked once for a whole table of normal values, is enough."
NO_NOISE = "n_noise may be 0."


def _noise(X, n_noise, seed):
    return np.random.default_rng(seed).normal(size=(len(X), n_noise))


def noise_in_front(X, n_noise, seed):
    """The table has the right shape, but does not begin with the columns of `X` as they were.
    The noise goes on their right."""
    return np.hstack([_noise(X, n_noise, seed), X])


def noise_alone(X, n_noise, seed):
    """You returned only the noise. Join it to the columns of `X`."""
    return _noise(X, n_noise, seed)


def noise_added_to_values(X, n_noise, seed):
    """You added noise to the values of `X`. They stay as they are, and the noise gets new
    columns."""
    return X + _noise(X, len(X[0]), seed)


def noise_as_rows(X, n_noise, seed):
    """You added rows of noise. A feature is a column: join the tables side by side."""
    return np.vstack([X, np.random.default_rng(seed).normal(size=(n_noise, len(X[0])))])


def noise_single_column(X, n_noise, seed):
    """You always add one column. Add `n_noise` of them."""
    return np.hstack([X, _noise(X, 1, seed)])


def noise_uniform(X, n_noise, seed):
    """Your noise is flat and off centre, as `random` and `rand` give. Draw from the normal
    distribution."""
    return np.hstack([X, np.random.default_rng(seed).random((len(X), n_noise))])


def noise_of_whole_numbers(X, n_noise, seed):
    """Your noise is whole numbers, as `integers` and `randint` give. Draw from the normal
    distribution."""
    return np.hstack([X, np.random.default_rng(seed).integers(0, 10, (len(X), n_noise))])


def noise_flat_but_standard(X, n_noise, seed):
    """Your noise has the right mean and spread, but not the bell shape of a normal distribution."""
    rng = np.random.default_rng(seed)
    return np.hstack([X, rng.uniform(-(3**0.5), 3**0.5, (len(X), n_noise))])


def noise_too_quiet(X, n_noise, seed):
    """Your noise does not have a standard deviation of 1. Look at the scale that you draw with."""
    return np.hstack([X, 0.1 * _noise(X, n_noise, seed)])


def noise_like_the_data(X, n_noise, seed):
    """Your noise has another mean and spread than 0 and 1. It should not depend on `X`."""
    return np.hstack([X, np.mean(X) + np.std(X) * _noise(X, n_noise, seed)])


def noise_repeated_column(X, n_noise, seed):
    """Your noise columns are copies of each other. Do you restart the generator for each one?"""
    return np.hstack([X, np.repeat(_noise(X, 1, seed), n_noise, axis=1)])


def noise_repeated_row(X, n_noise, seed):
    """Every row gets the same noise. Draw a new value for each row and each column."""
    return np.hstack([X, np.repeat(_noise(X[:1], n_noise, seed), len(X), axis=0)])


def noise_unseeded(X, n_noise, seed):
    """The same seed gives different tables. Draw from a generator that was made from `seed`."""
    return np.hstack([X, _noise(X, n_noise, None)])


def noise_fixed_seed(X, n_noise, seed):
    """Every seed gives the same noise. Use the argument `seed`, not a number of your own."""
    return np.hstack([X, _noise(X, n_noise, 42)])


def noise_seed_zero_ignored(X, n_noise, seed):
    """A seed of 0 is ignored. `if seed` and `seed or ...` take 0 for no seed at all."""
    return np.hstack([X, _noise(X, n_noise, seed or None)])


def noise_into_integers(X, n_noise, seed):
    """The noise loses its fractions when `X` holds integers. Build the result as floats."""
    noise = _noise(X, n_noise, seed)
    return np.hstack([X, np.trunc(noise) if np.asarray(X).dtype.kind in "iu" else noise])


def noise_extends_the_lists(X, n_noise, seed):
    """You lengthened the caller's own rows. A copy of a list still shares the lists inside it."""
    rows = list(X) if isinstance(X, list) else X.tolist()
    for row, extra in zip(rows, _noise(X, n_noise, seed).tolist(), strict=True):
        row.extend(extra)
    return rows


def noise_by_standard_library(rows, count, seed):
    rng = random.Random(seed)
    return [[*row, *(rng.gauss(0, 1) for _ in range(count))] for row in rows]


def noise_by_legacy_generator(X, n_noise, seed):
    return np.c_[X, np.random.RandomState(seed).randn(n_noise, len(X)).T]


def noise_by_pandas(X, n_noise, seed):
    return pd.concat([pd.DataFrame(X), pd.DataFrame(_noise(X, n_noise, seed))], axis=1)


def _draw_noise(rng):
    n_noise, seed = rng.integers(1, 6, 2).tolist()
    X = _draw_rows(rng, rng.integers(2, 5)) + 0.5
    return Example(X, n_noise, seed, rule=LAYOUT, probe=widened_table)


# estimate_dimension

DIMENSION = "The estimate is log(n / m) / log(r_m / r_n), where r_m is for the first m rows alone."
SUBSET = "m may be anything from 2 to n − 1; any other m raises ValueError."
FIVE_ROWS = [[0, 0], [12, 5], [30, 5], [0, 2], [12, 6]]


def _valid_subset(X, m):
    if not 2 <= m < len(X):
        raise ValueError("m is out of range")


def _means(X, m):
    _valid_subset(X, m)
    return _nearest(X[:m]).mean(), _nearest(X).mean()


def _estimate(X, m, few, many):
    return np.log(len(X) / m) / np.log(few / many)


def dimension_upside_down(X, m):
    """That is 1 over the dimension. The numbers of rows belong on top of the fraction."""
    return 1 / _estimate(X, m, *_means(X, m))


def dimension_negative(X, m):
    """The sign is wrong, so one ratio is upside down. Both should be above 1."""
    return -_estimate(X, m, *_means(X, m))


def dimension_without_logarithms(X, m):
    """You divided the two ratios themselves. Take the logarithm of each first."""
    few, many = _means(X, m)
    return (len(X) / m) / (few / many)


def dimension_mixed_bases(X, m):
    """Your two logarithms have different bases. Any base will do, if it is the same in both."""
    few, many = _means(X, m)
    return np.log2(len(X) / m) / np.log(few / many)


def dimension_slices_afterwards(X, m):
    """The first m rows found their neighbours in all of `X`. Cut the table before you search."""
    return _estimate(X, m, _nearest(X)[:m].mean(), _means(X, m)[1])


def dimension_from_last_rows(X, m):
    """You took the last m rows. The prompt asks for the first."""
    return _estimate(X, m, *_means(X[::-1], m))


def dimension_by_median(X, m):
    """You took the median of the nearest distances. The prompt asks for their mean."""
    _valid_subset(X, m)
    return _estimate(X, m, np.median(_nearest(X[:m])), np.median(_nearest(X)))


def dimension_by_sums(X, m):
    """You added up the nearest distances. The tables differ in size, so compare their means."""
    few, many = _means(X, m)
    return _estimate(X, m, few * m, many * len(X))


def dimension_floor_division(X, m):
    """You rounded n / m down. `//` drops the fraction, where `/` does not."""
    few, many = _means(X, m)
    return np.log(len(X) // m) / np.log(few / many)


def dimension_rounded(X, m):
    """You rounded the estimate to a whole number. Return it in full."""
    return np.round(_estimate(X, m, *_means(X, m)))


def dimension_accepts_all_rows(X, m):
    """You accept m = n, where the two tables are the same and there is nothing to compare."""
    return np.nan if m == len(X) else _estimate(X, m, *_means(X, m))


def dimension_refuses_two(X, m):
    """You refuse m = 2. Two rows are enough, as each is the other's neighbour."""
    if m <= 2:
        raise ValueError("m is too small")
    return _estimate(X, m, *_means(X, m))


def dimension_by_differences(rows, few):
    small, large = _means(rows, few)
    return (math.log10(len(rows)) - math.log10(few)) / (math.log10(small) - math.log10(large))


def dimension_by_fitted_slope(X, m):
    return -1 / np.polyfit(np.log([m, len(X)]), np.log(_means(X, m)), 1)[0]


def _draw_dimension(rng):
    far = 10 * _draw_rows(rng, 3)
    near = far[:2] + rng.integers(1, 4, (2, 2))
    return Example(np.vstack([far, near]), 3, rule=DIMENSION)


def _sized_dimension(rng, n, scale):
    far = rng.normal(0, scale, (n + 1, rng.integers(2, 6)))
    near = far + rng.normal(0, scale / 100, far.shape)
    return Example(np.vstack([far, near]), n + 1, rule=DIMENSION)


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
        ],
        right=[cover_by_loop, cover_by_objects],
        from_scratch=False,
    ),
    Exercise(
        "edge_length",
        section="The edge of a neighbourhood",
        examples=[
            *(Example(*args, rule=EDGE) for args in [(0.25, 2), (0.001, 3), (0.01, 10)]),
            Example(1e-12, 12, rule=EDGE),
            *(Example(*args, rule=ENDS) for args in [(0.3, 1), (1.0, 5), (0.0, 5), (0.01, 1000)]),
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
        ],
        right=[edge_by_bisection, edge_by_numpy],
        from_scratch=False,
    ),
    Exercise(
        "nearest_neighbor_distances",
        section="Distances bunch together",
        examples=[
            Example(_floats([[0, 0], [3, 4], [3, 6]]), rule=NEAREST),
            Example(_floats([[0], [9], [1], [5.5]]), rule=NEAREST),
            Example(_floats([[1, 0, 2], [0, 0.5, 2], [-3, 4, 0]]), rule=NEAREST),
            Example(_floats([[0], [0], [3]]), rule=TWINS),
            Example(_floats([[1, 2], [4, 6], [1, 2], [1, 2]]), rule=TWINS),
            Example(_floats([[0, 0], [3, 4]]), rule=TWO_ROWS),
            Example(
                _floats([[0], [1e12], [3e12]]),
                rule=FAR,
                advice="If a large number stands in for infinity, real distances can exceed it.",
            ),
            Example([[0, 0], [1, 1], [4, 3]], rule=TYPES),
            Example(np.array([[0, 0], [1, 2], [4, 3]]), rule=TYPES),
            Example(_bytes([[0], [20], [200]]), rule=SMALL_INTEGERS, advice=WRAPS),
        ],
        draw=lambda rng: Example(_draw_rows(rng, rng.integers(3, 6)), rule=NEAREST),
        draw_sized=lambda rng, n, scale: Example(
            rng.normal(0, scale, (n + 1, rng.integers(1, 9))), rule=NEAREST
        ),
        wrong=[
            nearest_is_itself,
            nearest_drops_zeros,
            nearest_squared,
            nearest_manhattan,
            nearest_positions,
            nearest_farthest,
            nearest_second,
            nearest_averaged,
            nearest_overall,
            nearest_sorted,
            nearest_as_column,
            nearest_among_later_rows,
            nearest_never_resets,
            nearest_finite_sentinel,
            nearest_into_integers,
            nearest_wraps,
            nearest_squares_wrap,
            nearest_centres_in_place,
        ],
        right=[
            nearest_by_loops,
            nearest_by_tree,
            nearest_by_scikit_learn,
            nearest_by_expansion,
            nearest_by_each_pair_once,
        ],
        from_scratch=False,
    ),
    Exercise(
        "relative_contrast",
        section="Distances bunch together",
        examples=[
            Example(_floats([[3], [11], [6]]), _floats([1]), rule=CONTRAST),
            Example(_floats([[4, 5], [1, 3], [9, 1]]), _floats([1, 1]), rule=CONTRAST),
            Example(_floats([[-2, 0.5], [0.5, 0.25]]), _floats([0.25, 0]), rule=CONTRAST),
            Example(_floats([[0.02], [0.05]]), _floats([0.01]), rule=CONTRAST),
            Example(_floats([[4, 5]]), _floats([1, 1]), rule=ALL_EQUAL),
            Example(_floats([[3, 1], [1, 3]]), _floats([1, 1]), rule=ALL_EQUAL),
            Example(_floats([[1e12], [3e12]]), _floats([0]), rule=FAR),
            Example([[4, 5], [1, 3], [2, 8]], [1, 2], rule=TYPES),
            Example(np.array([[4, 5], [1, 3]]), [0.5, 1.5], rule=TYPES),
            Example(_bytes([[10], [200]]), _bytes([50]), rule=SMALL_INTEGERS, advice=WRAPS),
            *(
                Example(np.arange(1.0, 2 * m + 1).reshape(2, m), np.zeros(n), rule=LENGTHS)
                for m, n in [(2, 1), (1, 2), (2, 3), (3, 2)]
            ),
        ],
        draw=_draw_contrast,
        draw_sized=_sized_contrast,
        wrong=[
            contrast_over_farthest,
            contrast_over_mean,
            contrast_as_ratio,
            contrast_as_gap,
            contrast_without_brackets,
            contrast_of_squares,
            contrast_manhattan,
            contrast_from_origin,
            contrast_wrong_axis,
            contrast_first_and_last,
            contrast_skips_nearest,
            contrast_wraps,
            contrast_broadcasts,
            contrast_zips,
            contrast_counts_rows,
            contrast_in_place,
        ],
        right=[contrast_by_sorting, contrast_with_late_root, contrast_by_running_ends],
        from_scratch=False,
    ),
    Exercise(
        "add_noise_features",
        section="Irrelevant features",
        examples=[
            Example(_floats([[1.5, 2], [3, 4], [5, 6]]), 4, 1, rule=LAYOUT, probe=widened_table),
            Example(_floats([[1.5, 2, 3]]), 2, 1, rule=LAYOUT, probe=widened_table),
            Example(1, rule=NORMAL, advice=ONE_DRAW, probe=noise_in_tall_table),
            Example(_floats([[1], [2]]), 1, 2, rule=SEEDS, probe=noise_under_seeds),
            Example(_floats([[1], [2]]), 0, 7, rule=SEEDS, probe=noise_under_seeds),
            Example(_floats([[1, 2], [3, 4]]), 0, 1, rule=NO_NOISE, probe=widened_table),
            Example([[1, 2], [3, 4]], 3, 1, rule=TYPES, probe=widened_table),
            Example(np.array([[1, 2], [3, 4]]), 3, 1, rule=TYPES, probe=widened_table),
            Example(_bytes([[1, 200], [3, 4]]), 3, 1, rule=TYPES, probe=widened_table),
        ],
        draw=_draw_noise,
        draw_sized=lambda rng, n, scale: Example(
            rng.normal(0, scale, (n, 3)), int(rng.integers(9)), n, rule=LAYOUT, probe=widened_table
        ),
        wrong=[
            noise_in_front,
            noise_alone,
            noise_added_to_values,
            noise_as_rows,
            noise_single_column,
            noise_uniform,
            noise_of_whole_numbers,
            noise_flat_but_standard,
            noise_too_quiet,
            noise_like_the_data,
            noise_repeated_column,
            noise_repeated_row,
            noise_unseeded,
            noise_fixed_seed,
            noise_seed_zero_ignored,
            noise_into_integers,
            noise_extends_the_lists,
        ],
        right=[noise_by_standard_library, noise_by_legacy_generator, noise_by_pandas],
        from_scratch=False,
    ),
    Exercise(
        "estimate_dimension",
        section="Intrinsic dimension",
        examples=[
            Example(_floats([[0], [8], [20], [1], [10], [23]]), 3, rule=DIMENSION),
            Example(_floats(FIVE_ROWS), 3, rule=DIMENSION),
            Example(_floats(FIVE_ROWS) / 8, 3, rule=DIMENSION),
            *(Example(_floats(FIVE_ROWS), m, rule=SUBSET) for m in (2, 4, 1, 0, -2, 5, 6)),
            Example(FIVE_ROWS, 3, rule=TYPES),
            Example(_bytes(FIVE_ROWS), 3, rule=SMALL_INTEGERS, advice=WRAPS),
            Example(_floats(FIVE_ROWS) * 1e10, 3, rule=FAR),
        ],
        draw=_draw_dimension,
        draw_sized=_sized_dimension,
        wrong=[
            dimension_upside_down,
            dimension_negative,
            dimension_without_logarithms,
            dimension_mixed_bases,
            dimension_slices_afterwards,
            dimension_from_last_rows,
            dimension_by_median,
            dimension_by_sums,
            dimension_floor_division,
            dimension_rounded,
            dimension_accepts_all_rows,
            dimension_refuses_two,
        ],
        right=[dimension_by_differences, dimension_by_fitted_slope],
        from_scratch=False,
    ),
    Question(
        "q_extreme_share",
        section="The edge of a neighbourhood",
        wrong={
            0.12: "That is the fraction of points that are not extreme in any feature.",
            0.64: "You allowed for one end of each feature. Both ends count, so the inner box "
            "has an edge of 0.9.",
            0.1: "That is the chance for one feature. A point has 20 chances.",
            2: "You added 20 chances, which counts many points several times. Work out the "
            "chance that no feature is extreme.",
            88: "That is a percentage. The question asks for a fraction between 0 and 1.",
        },
        otherwise="The points that are not extreme fill a smaller cube. Find its edge and then "
        "its volume.",
    ),
    Question(
        "q_rows_needed",
        section="More data barely helps",
        wrong={
            3: "That would do on a line. The rows have to crowd in along every dimension.",
            12: "You multiplied 3 by 4. Each dimension multiplies the number of rows again.",
            16: "That many would halve the distance. The question asks for a third.",
            64: "Base and exponent are swapped. There is one factor for each dimension.",
            3**30: "You used the number of columns. It is the intrinsic dimension that counts.",
        },
        otherwise="The nearest distance is proportional to n to the power −1/d, where d is the "
        "intrinsic dimension.",
    ),
    Question(
        "q_shrink_features",
        section="Distances bunch together",
        options="abcd",
        wrong={
            "a": "The nearest distance shrinks a hundredfold, but so does the gap above it.",
            "b": "The gap shrinks a hundredfold, but so does the distance that it is divided by.",
            "c": "The neighbours are nearer only in name. They are the same rows in the same "
            "order, so they cast the same votes.",
        },
    ),
    Question(
        "q_worst_table",
        section="Intrinsic dimension",
        options="abcd",
        wrong={
            "a": "It has the most columns, but one number, the time, fixes nearly all of them.",
            "c": "Once standardised, the 300 columns are the same column. The data lies on a line.",
            "d": "Noise predicts nothing, but 2,000 points fill three dimensions well, so the "
            "nearest is much nearer than the rest.",
        },
    ),
    Written("w_noise_and_copies", section="Irrelevant features"),
]
