"""Examples, wrong answers and unusual right answers for `estimate_dimension`."""

import math

import numpy as np

from knn_helpers.instructor.bank import Example, Exercise

from .shared import (
    FAR,
    SMALL_INTEGERS,
    TYPES,
    WRAPS,
    _bytes,
    _draw_rows,
    _floats,
    _nearest,
    _to_others,
)

DIMENSION = "The estimate is log(n / m) / log(r_m / r_n), where r_m is for the first m rows alone."
SUBSET = "m may be anything from 2 to n − 1; any other m raises ValueError."
AT_RANDOM = (
    "`.sample(` picks rows at random, and r_m should come from the first m. "
    "`.choice(` picks rows at random, and r_m should come from the first m. "
    "`permutation` reorders the rows, and r_m should come from the first m as they are given."
)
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
    """That is 1 over the dimension. The numbers of rows should be on top of the fraction."""
    return 1 / _estimate(X, m, *_means(X, m))


def dimension_negative(X, m):
    """The size is right but the sign is wrong, as when one ratio is upside down. Both ratios should
    be above 1."""
    return -_estimate(X, m, *_means(X, m))


def dimension_without_logarithms(X, m):
    """That is one ratio divided by the other. The formula divides their logarithms."""
    few, many = _means(X, m)
    return (len(X) / m) / (few / many)


def dimension_mixed_bases(X, m):
    """That is the estimate with a logarithm to base 2 above and a natural one below. Any base will
    do, if it is the same in both."""
    few, many = _means(X, m)
    return np.log2(len(X) / m) / np.log(few / many)


def dimension_slices_afterwards(X, m):
    """That is the estimate when the first m rows find their neighbours in all of `X`. Their
    neighbours too should come from those m rows."""
    return _estimate(X, m, _nearest(X)[:m].mean(), _means(X, m)[1])


def dimension_from_last_rows(X, m):
    """That is the estimate from the last m rows. The prompt asks for the first."""
    return _estimate(X, m, *_means(X[::-1], m))


def dimension_by_median(X, m):
    """That is the estimate from the median of the nearest distances. The prompt asks for their
    mean."""
    _valid_subset(X, m)
    return _estimate(X, m, np.median(_nearest(X[:m])), np.median(_nearest(X)))


def dimension_by_sums(X, m):
    """That is the estimate from the sums of the nearest distances. The tables differ in size, so it
    is their means that should be compared."""
    few, many = _means(X, m)
    return _estimate(X, m, few * m, many * len(X))


def dimension_floor_division(X, m):
    """That is the estimate with n / m rounded down, and the ratio should keep its fraction. `//`
    rounds down to a whole number."""
    few, many = _means(X, m)
    return np.log(len(X) // m) / np.log(few / many)


def dimension_rounded(X, m):
    """That is the estimate rounded to a whole number. Return it in full."""
    return np.round(_estimate(X, m, *_means(X, m)))


def dimension_accepts_all_rows(X, m):
    """An m equal to n gives nan, and should raise ValueError. The two tables are then the same, so
    there is nothing to compare."""
    return np.nan if m == len(X) else _estimate(X, m, *_means(X, m))


def dimension_refuses_two(X, m):
    """An m of 2 raises an error, and it is allowed. Two rows are enough, as each is the other's
    neighbour."""
    if m <= 2:
        raise ValueError("m is too small")
    return _estimate(X, m, *_means(X, m))


def dimension_against_the_rest(X, m):
    """That is the estimate if r_n comes from the rows after the first m. It should come from all of
    `X`."""
    return _estimate(X, m, _means(X, m)[0], _nearest(X[m:]).mean())


def dimension_of_squares(X, m):
    """That is the estimate from squared distances. The means should be those of the distances
    themselves."""
    _valid_subset(X, m)
    return _estimate(X, m, np.mean(_nearest(X[:m]) ** 2), np.mean(_nearest(X) ** 2))


def dimension_by_one_logarithm(X, m):
    """That is the logarithm of one ratio divided by the other. Each ratio should have its own
    logarithm, and those are then divided."""
    few, many = _means(X, m)
    return np.log((len(X) / m) / (few / many))


def dimension_by_mean_logarithms(X, m):
    """That is the estimate from the means of the distances' logarithms. The distances themselves
    should be averaged, before any logarithm is taken."""
    _valid_subset(X, m)
    return np.log(len(X) / m) / (np.log(_nearest(X[:m])).mean() - np.log(_nearest(X)).mean())


def dimension_by_all_pairs(X, m):
    """That is the estimate from the mean distance between all pairs of rows. Only each row's
    nearest distance should go into a mean."""
    _valid_subset(X, m)
    return _estimate(
        X, m, *(_to_others(T, diagonal=0).sum() / (len(T) ** 2 - len(T)) for T in (X[:m], X))
    )


def dimension_by_smallest_distances(X, m):
    """That is the estimate from the closest pair of each table. It should come from the mean of all
    the rows' nearest distances."""
    _valid_subset(X, m)
    return _estimate(X, m, _nearest(X[:m]).min(), _nearest(X).min())


def dimension_counts_columns(X, m):
    """That is the estimate with the number of columns as n. It should be the number of rows."""
    few, many = _means(X, m)
    return np.log(len(X[0]) / m) / np.log(few / many)


def dimension_refuses_all_but_one(X, m):
    """An m of n − 1 raises an error, and it is allowed. Only an m below 2, or of n or more, should
    be refused."""
    if m >= len(X) - 1:
        raise ValueError("m is too large")
    return _estimate(X, m, *_means(X, m))


def dimension_at_most_the_columns(X, m):
    """Here yours is the number of columns, and the formula gives more. An estimate can overshoot,
    and should be returned as it is."""
    return min(_estimate(X, m, *_means(X, m)), len(X[0]))


def dimension_by_differences(rows, few):
    small, large = _means(rows, few)
    return (math.log10(len(rows)) - math.log10(few)) / (math.log10(small) - math.log10(large))


def dimension_by_fitted_slope(X, m):
    return -1 / np.polyfit(np.log([m, len(X)]), np.log(_means(X, m)), 1)[0]


def _draw_dimension(rng):
    far = 10 * _draw_rows(rng, 3)
    near = far[:2] + rng.integers(1, 4, (2, 2))
    return Example(np.vstack([far, near]), 3, rule=DIMENSION, advice=AT_RANDOM)


def _sized_dimension(rng, n, scale):
    far = rng.normal(0, scale, (n + 1, rng.integers(2, 6)))
    near = far + rng.normal(0, scale / 100, far.shape)
    return Example(np.vstack([far, near]), n + 1, rule=DIMENSION)


ENTRIES = [
    Exercise(
        "estimate_dimension",
        section="Intrinsic dimension",
        examples=[
            Example(
                _floats([[0], [8], [20], [1], [10], [23]]), 3, rule=DIMENSION, advice=AT_RANDOM
            ),
            Example(_floats(FIVE_ROWS), 3, rule=DIMENSION, advice=AT_RANDOM),
            Example(_floats(FIVE_ROWS) / 8, 3, rule=DIMENSION, advice=AT_RANDOM),
            Example(
                _floats([[0], [9], [21], [40], [1], [11], [24], [44], [30]]),
                4,
                rule=DIMENSION,
                advice=AT_RANDOM,
            ),
            *(Example(_floats(FIVE_ROWS), m, rule=SUBSET) for m in (2, 4, 1, 0, -2, 5, 6)),
            Example(FIVE_ROWS, 3, rule=TYPES),
            Example(_floats([[0], [4], [7], [10]]), 2, rule="The estimate is returned as it is."),
            Example(_bytes(FIVE_ROWS), 3, rule=SMALL_INTEGERS, advice=WRAPS),
            Example(_floats(FIVE_ROWS) * 1e10, 3, rule=FAR),
            Example(
                [[0], [8], [3], [3], [1]],
                2,
                rule="A distance of 0 counts in a mean like any other.",
            ),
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
            dimension_against_the_rest,
            dimension_of_squares,
            dimension_by_one_logarithm,
            dimension_by_mean_logarithms,
            dimension_by_all_pairs,
            dimension_by_smallest_distances,
            dimension_counts_columns,
            dimension_refuses_all_but_one,
            dimension_at_most_the_columns,
        ],
        right=[dimension_by_differences, dimension_by_fitted_slope],
        from_scratch=False,
    ),
]
