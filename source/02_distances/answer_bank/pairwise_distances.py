"""Examples, wrong answers and unusual right answers for `pairwise_distances`."""

import math

import numpy as np
import pandas as pd

from knn_helpers.instructor.bank import Example, Exercise

from .shared import (
    SMALL_INTEGERS,
    TYPES,
    WRAPS,
    _bytes,
    _floats,
    _is_whole,
    _same_length,
    _zipped_gaps,
)

PAIRWISE = "Row i, column j holds the Euclidean distance from A[i] to B[j]."
TWO_AXES = "The result is two-dimensional even when a table has a single row."
NEAR = "Rows that are equal or very nearly so give a distance near 0, never nan."
NEAR_AND_LARGE = "Nearly equal rows give a distance within 0.000001 of the true one, at any size."
WIDTHS = "Tables with different numbers of columns raise ValueError."


def _tables(A, B):
    _same_length(A[0], B[0])
    return _floats(A, B)


def _all_gaps(A, B):
    A, B = _tables(A, B)
    return A[:, None] - B


def _table(A, B):
    return np.linalg.norm(_all_gaps(A, B), axis=2)


def _expanded_terms(A, B):
    A, B = _tables(A, B)
    return (A**2).sum(axis=1)[:, None], (B**2).sum(axis=1), (A[:, None] * B).sum(axis=2)


def pairwise_squared(A, B):
    """Those are the squared distances. Look at the last step of the formula."""
    return _table(A, B) ** 2


def pairwise_transposed(A, B):
    """Your table is transposed. It should have a row for each row of `A`."""
    return _table(B, A)


def pairwise_manhattan(A, B):
    """Those are Manhattan distances. The Euclidean is the root of the sum of the squared
    differences."""
    return np.abs(_all_gaps(A, B)).sum(axis=2)


def pairwise_wrong_axis(A, B):
    """That is what summing over the rows of `B` gives. Each distance should sum over the features.
    `axis` names the axis that a sum removes."""
    return np.linalg.norm(_all_gaps(A, B), axis=1)


def pairwise_one_number(A, B):
    """That is one number for all the pairs together. Each pair of rows should have a distance of
    its own, summed over the features only."""
    return np.linalg.norm(_all_gaps(A, B))


def pairwise_ignores_b(A, B):
    """Those are the distances from `A` to itself. The columns of the result should stand for the
    rows of `B`."""
    return _table(_tables(A, B)[0], A)


def pairwise_row_against_row(A, B):
    """That is what you get if each row of `A` meets only the same row of `B`. Every row must meet
    every row."""
    A, B = _tables(A, B)
    return np.linalg.norm(A - B, axis=1)


def pairwise_flat(A, B):
    """The distances are in one flat list. The result needs a row for each row of `A`."""
    return _table(A, B).ravel()


def pairwise_shared_rows(A, B):
    """Every row equals the last, and each row of `A` needs its own."""
    return [_table(A, B)[-1]] * len(A)


def pairwise_zero_diagonal(A, B):
    """Your diagonal is all 0. An entry there should be 0 only if that row of `A` equals that row of
    `B`."""
    table = _table(A, B)
    np.fill_diagonal(table, 0)
    return table


def pairwise_squeezed(A, B):
    """An axis of length 1 is missing from your result. It should have both axes, even for a single
    row. `squeeze` drops such axes."""
    return np.squeeze(_table(A, B))


def pairwise_unclipped(A, B):
    """Nearly equal rows give nan, and should give nearly 0. That is what you get if a squared
    distance is worked out as a² − 2ab + b², which rounding can take just below zero."""
    a2, b2, ab = _expanded_terms(A, B)
    return np.sqrt(a2 + b2 - 2 * ab)


def pairwise_unclipped_in_textbook_order(A, B):
    """Nearly equal rows give nan, and should give nearly 0. That is what you get if a squared
    distance is worked out as a² − 2ab + b², which rounding can take just below zero."""
    a2, b2, ab = _expanded_terms(A, B)
    return np.sqrt(a2 - 2 * ab + b2)


def pairwise_unclipped_backwards(A, B):
    """Nearly equal rows give nan, and should give nearly 0. That is what you get if a squared
    distance is worked out as a² − 2ab + b², which rounding can take just below zero."""
    a2, b2, ab = _expanded_terms(A, B)
    return np.sqrt(b2 - 2 * ab + a2)


def pairwise_into_integers(A, B):
    """The distances lose their fractions when the inputs are integers. They have to be floats,
    which an array of integers cannot hold."""
    return np.trunc(_table(A, B)) if _is_whole(A) else _table(A, B)


def pairwise_wraps(A, B):
    """That is the result when small integers wrap round. The numbers have to be floats before any
    arithmetic is done on them."""
    _same_length(A[0], B[0])
    return np.sqrt(np.sum((np.asarray(A)[:, None] - np.asarray(B)) ** 2, axis=2))


def pairwise_converts_late(A, B):
    """That is the result when small integers wrap round. The numbers have to be floats before any
    arithmetic is done on them."""
    _same_length(A[0], B[0])
    return np.linalg.norm(np.asarray(A)[:, None] - np.asarray(B), axis=2)


def pairwise_broadcasts(A, B):
    """A single column is accepted, as if stretched to fit the other table. Those widths are unequal
    too, and have to raise ValueError."""
    A, B = _floats(A, B)
    return np.linalg.norm(A[:, None] - B, axis=2)


def pairwise_compares_heights(A, B):
    """Tables with different numbers of rows raise an error, and they are allowed. Only their
    columns have to match."""
    _same_length(A, B)
    return _table(A, B)


def pairwise_zips(A, B):
    """The wider table's extra columns are ignored. Unequal widths have to raise ValueError. `zip`
    stops at the end of the shorter input."""
    return [[math.hypot(*_zipped_gaps(a, b)) for b in B] for a in A]


def pairwise_by_expansion(A, B):
    """The small gap between two large rows is lost. That is what you get from a² − 2ab + b², where
    rounding swamps it. The rows' own difference keeps it."""
    a2, b2, ab = _expanded_terms(A, B)
    return np.sqrt(np.maximum(a2 - 2 * ab + b2, 0))


def pairwise_mirrored(A, B):
    """Your entries below the diagonal repeat those above it. That is right only when `A` and `B`
    are the same table. Each pair of rows should get its own distance."""
    table = _table(A, B)
    for i in range(min(table.shape)):
        table[i, :i] = table[:i, i]
    return table


def pairwise_between_lengths(A, B):
    """Those are the differences between the rows' lengths. Each distance should be the length of
    the two rows' difference."""
    A, B = _tables(A, B)
    return np.abs(np.linalg.norm(A, axis=1)[:, None] - np.linalg.norm(B, axis=1))


def pairwise_mirrored_if_square(A, B):
    """In a square table, your entries below the diagonal repeat those above it. That is right only
    when `A` and `B` are the same table. Each pair of rows should get its own distance."""
    table = _table(A, B)
    return np.triu(table) + np.triu(table, 1).T if len(A) == len(B) else table


def pairwise_upper_half(A, B):
    """Your entries below the diagonal are all 0. Every row of `A` should meet every row of `B`, the
    earlier ones too."""
    return np.triu(_table(A, B))


def pairwise_first_row_filled(A, B):
    """Only your first row is filled in, and each row of `A` should have its distances."""
    table = _table(A, B)
    table[1:] = 0
    return table


def pairwise_square_of_sum(A, B):
    """Those are the sizes of the summed differences, in which opposite signs cancel. Each
    difference should be squared before the adding."""
    return np.abs(_all_gaps(A, B).sum(axis=2))


def pairwise_in_the_plane(A, B):
    """Those are the distances in the first two columns alone. A table may have any number, and all
    should count."""
    return np.linalg.norm(_all_gaps(A, B)[:, :, :2], axis=2)


def pairwise_by_loops(rows, others):
    return [[math.dist(a, b) for b in others] for a in rows]


def pairwise_by_rows(A, B):
    A, B = _tables(A, B)
    return pd.DataFrame([np.linalg.norm(B - a, axis=1) for a in A])


def pairwise_by_three_loops(A, B):
    (m, d), (n, width) = np.shape(A), np.shape(B)
    if d != width:
        raise ValueError("the numbers of columns differ")
    squares = np.zeros((m, n))
    for i, j, column in np.ndindex(m, n, d):
        squares[i, j] += (float(A[i][column]) - float(B[j][column])) ** 2
    return np.sqrt(squares)


def _draw_pairwise(rng):
    m, n, d = rng.integers(2, 4, 3)
    return Example(
        *_floats(rng.integers(-4, 5, (m, d)), rng.integers(-4, 5, (n, d))), rule=PAIRWISE
    )


def _sized_pairwise(rng, n, scale):
    A, others = np.split(rng.normal(scale, scale, (n + 3, rng.integers(1, 9))), [n])
    return Example(A, np.vstack([others, A[:2] + 1e-7]), rule=PAIRWISE)


ENTRIES = [
    Exercise(
        "pairwise_distances",
        section="Vectorising",
        examples=[
            Example(*_floats([[0, 0], [6, 8]], [[0, 0], [3, 4], [6, 0]]), rule=PAIRWISE),
            Example(*_floats([[0, 1], [2, 5]], [[3, 5], [-1, 0.5]]), rule=PAIRWISE),
            Example(*_floats([[1], [4], [9]], [[2], [-3]]), rule=PAIRWISE),
            Example(*_floats([[0, 0, 0], [1, 2, 6]], [[1, 2, 2], [3, 4, 12]]), rule=PAIRWISE),
            Example(*_floats([[0, 0]], [[3, 4], [0, 2]]), rule=TWO_AXES),
            Example(*_floats([[3, 4], [0, 2]], [[0, 0]]), rule=TWO_AXES),
            Example(*_floats([[0, 0]], [[3, 4]]), rule=TWO_AXES),
            *(
                Example(*_floats([[x], [5]], [[x + 1e-9], [x + 2e-9]]), rule=NEAR)
                for x in (0.3, 0.7, 0.9, 1.1, 1.7)
            ),
            Example(
                *_floats([[2500.5], [-40000.25]], [[2500.500004], [-40000.25002]]),
                rule=NEAR_AND_LARGE,
            ),
            Example([[0, 0], [1, 2]], [[1, 1], [3, -1]], rule=TYPES),
            Example(np.array([[0, 0], [1, 2]]), np.array([[0.5, 1], [3, 1]]), rule=TYPES),
            Example(*_bytes([[0], [200]], [[16], [90]]), rule=SMALL_INTEGERS, advice=WRAPS),
            *(
                Example(np.zeros((2, m)), np.ones((2, n)), rule=WIDTHS)
                for m, n in [(1, 2), (2, 1), (2, 3), (3, 2)]
            ),
            Example([[0], [0]], [[3], [3]], rule="Two rows may be identical."),
        ],
        draw=_draw_pairwise,
        draw_sized=_sized_pairwise,
        wrong=[
            pairwise_squared,
            pairwise_transposed,
            pairwise_manhattan,
            pairwise_wrong_axis,
            pairwise_one_number,
            pairwise_ignores_b,
            pairwise_row_against_row,
            pairwise_flat,
            pairwise_shared_rows,
            pairwise_zero_diagonal,
            pairwise_squeezed,
            pairwise_unclipped,
            pairwise_unclipped_in_textbook_order,
            pairwise_unclipped_backwards,
            pairwise_into_integers,
            pairwise_wraps,
            pairwise_converts_late,
            pairwise_broadcasts,
            pairwise_compares_heights,
            pairwise_zips,
            pairwise_by_expansion,
            pairwise_mirrored,
            pairwise_between_lengths,
            pairwise_mirrored_if_square,
            pairwise_upper_half,
            pairwise_first_row_filled,
            pairwise_square_of_sum,
            pairwise_in_the_plane,
        ],
        right=[pairwise_by_loops, pairwise_by_rows, pairwise_by_three_loops],
    ),
]
