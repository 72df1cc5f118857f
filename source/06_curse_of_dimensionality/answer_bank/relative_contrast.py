"""Examples, wrong answers and unusual right answers for `relative_contrast`."""

import math

import numpy as np
from scipy.spatial import distance

from knn_helpers.instructor.bank import Example, Exercise

from .shared import (
    FAR,
    SMALL_INTEGERS,
    TYPES,
    WRAPS,
    _bytes,
    _draw_rows,
    _floats,
)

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
    """That is the gap divided by the farthest distance. It should be divided by the nearest."""
    reach = _reach(X, query)
    return np.ptp(reach) / reach.max()


def contrast_over_mean(X, query):
    """That is the gap divided by the mean distance. It should be divided by the nearest."""
    reach = _reach(X, query)
    return np.ptp(reach) / reach.mean()


def contrast_as_ratio(X, query):
    """That is farthest ÷ nearest, which is 1 too large. The top of the fraction should be their
    gap."""
    return _contrast(_reach(X, query)) + 1


def contrast_as_gap(X, query):
    """That is the gap between farthest and nearest. Make it relative to the nearest."""
    return np.ptp(_reach(X, query))


def contrast_without_brackets(X, query):
    """That is the farthest distance minus 1, as when the division is done before the subtraction.
    The whole gap should be divided by the nearest distance."""
    return _reach(X, query).max() - 1


def contrast_of_squares(X, query):
    """That is the contrast of the squared distances. They keep the order of the rows, but not the
    ratios."""
    return _contrast(_reach(X, query, "sqeuclidean"))


def contrast_manhattan(X, query):
    """That is the contrast of the Manhattan distances. The distances should be Euclidean."""
    return _contrast(_reach(X, query, "cityblock"))


def contrast_from_origin(X, query):
    """That is the contrast as seen from the origin. The distances should be measured from the
    query."""
    return _contrast(_reach(X, np.zeros(len(query))))


def contrast_wrong_axis(X, query):
    """That comes from one distance for each column. There should be one for each row, summed over
    its columns. A sum or norm with `axis=0` runs down the columns."""
    _fitting(X, query)
    return _contrast(np.linalg.norm(_floats(X) - _floats(query), axis=0))


def contrast_first_and_last(X, query):
    """That is the result with the first row as the nearest and the last as the farthest. The rows
    may be in any order."""
    reach = _reach(X, query)
    return (reach[-1] - reach[0]) / reach[0]


def contrast_skips_nearest(X, query):
    """That is the contrast without the nearest row. The query is not a row of `X`, so there is none
    to skip."""
    reach = np.sort(_reach(X, query))
    return _contrast(reach[min(1, len(reach) - 1) :])


def contrast_wraps(X, query):
    """Here yours is the contrast that results when uint8 values wrap round in a subtraction. Floats
    do not wrap, if the conversion comes first."""
    _fitting(X, query)
    return _contrast(np.linalg.norm(np.asarray(X) - np.asarray(query), axis=1))


def contrast_broadcasts(X, query):
    """When the query or the rows have length 1 and the other does not, you return a number. That
    mismatch too should raise ValueError. `np` arrays stretch a length of 1 to fit, with no
    complaint."""
    return _contrast(np.linalg.norm(_floats(X) - _floats(query), axis=1))


def contrast_zips(X, query):
    """When the lengths differ, you return the contrast of the features that both have. That should
    raise ValueError. `zip` stops at the end of the shorter input unless it is told otherwise."""
    width = min(len(X[0]), len(query))
    return _contrast(_reach(_floats(X)[:, :width], query[:width]))


def contrast_counts_rows(X, query):
    """A query is refused unless its length is the number of rows. It should match the number of
    columns. `len(X)` counts rows."""
    if len(X) != len(query):
        raise ValueError("the lengths differ")
    return _contrast(np.linalg.norm(_floats(X) - _floats(query), axis=1))


def contrast_in_place(X, query):
    """The caller's `X` has changed during the call, and must be left as it was. `asarray` does not
    copy an array that already has the right type. `-=` writes into the array on its left."""
    _fitting(X, query)
    X = np.asarray(X, dtype=float)
    X -= query
    return _contrast(np.linalg.norm(X, axis=1))


def contrast_as_percentage(X, query):
    """That is a percentage. Return the ratio itself."""
    return 100 * _contrast(_reach(X, query))


def contrast_of_the_mean(X, query):
    """That is the contrast of the mean distance with the nearest. It should be that of the
    farthest."""
    reach = _reach(X, query)
    return reach.mean() / reach.min() - 1


def contrast_between_the_rows(X, query):
    """That has the distance between the farthest row and the nearest row on top. It should be the
    difference of their distances from the query."""
    reach = _reach(X, query)
    return math.dist(X[reach.argmax()], X[reach.argmin()]) / reach.min()


def contrast_column_by_column(X, query):
    """That is the contrast when the smallest and largest gaps are taken column by column, so they
    may come from different rows. Each distance should be that of one whole row."""
    _fitting(X, query)
    gaps = np.abs(_floats(X) - _floats(query))
    near, far = np.linalg.norm([gaps.min(axis=0), gaps.max(axis=0)], axis=1)
    with np.errstate(all="ignore"):
        return (far - near) / near


def contrast_negative(X, query):
    """The size is right but the sign is wrong. The nearest distance should be taken from the
    farthest."""
    return -_contrast(_reach(X, query))


def contrast_of_one_norm(X, query):
    """Your contrast is always 0, as when the whole table gives a single distance. Each row should
    have its own. `norm` without an axis gives one number for a whole table."""
    _fitting(X, query)
    return _contrast(np.linalg.norm(_floats(X) - _floats(query)))


def contrast_rooted_last(X, query):
    """That is the square root of the contrast of the squared distances. Each distance needs its
    own root, before any is subtracted."""
    return _contrast(_reach(X, query) ** 2) ** 0.5


def contrast_of_all_pairs(X, query):
    """That is the contrast of the distances between all pairs of points. Only those from the query
    should count."""
    _fitting(X, query)
    return _contrast(distance.pdist(_floats([query, *X])))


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


ENTRIES = [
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
            contrast_as_percentage,
            contrast_of_the_mean,
            contrast_between_the_rows,
            contrast_column_by_column,
            contrast_negative,
            contrast_of_one_norm,
            contrast_rooted_last,
            contrast_of_all_pairs,
        ],
        right=[contrast_by_sorting, contrast_with_late_root, contrast_by_running_ends],
        from_scratch=False,
    ),
]
