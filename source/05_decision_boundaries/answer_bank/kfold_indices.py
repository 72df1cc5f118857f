"""Examples, wrong answers and unusual right answers for `kfold_indices`."""

import itertools

import numpy as np

from knn_helpers.instructor.bank import Example, Exercise

FOLDS = "Consecutive folds hold every row once. Sizes differ by at most 1, the larger first."
LARGER_FIRST = "Rows left over by the division go one each to the first folds."
FOLD_LIMITS = "n_folds may be anything from 2 to n. Any other value raises ValueError."


def _sizes(n, n_folds):
    if not 2 <= n_folds <= n:
        raise ValueError("n_folds must be from 2 to n")
    return [n // n_folds + (fold < n % n_folds) for fold in range(n_folds)]


def _runs(sizes, first=0):
    rows = itertools.count(first)
    return [[next(rows) for _ in range(size)] for size in sizes]


def folds_dropping_leftovers(n, n_folds):
    """The rows left over by the division are in no fold, so they would never be validated."""
    return _runs([min(_sizes(n, n_folds))] * n_folds)


def folds_with_leftovers_last(n, n_folds):
    """All the leftover rows went into the last fold. They should go one each to the first folds."""
    small = min(_sizes(n, n_folds))
    return _runs([small] * (n_folds - 1) + [small + n % n_folds])


def folds_rounded_up(n, n_folds):
    """Your first folds all have the size rounded up, which leaves too few rows for the end. Sizes
    may differ by at most 1."""
    large = max(_sizes(n, n_folds))
    return [list(range(i * large, min(n, (i + 1) * large))) for i in range(n_folds)]


def folds_with_larger_last(n, n_folds):
    """Your sizes are right, but a smaller fold comes before a larger one. The larger should come
    first."""
    return _runs(_sizes(n, n_folds)[::-1])


def folds_dealt_like_cards(n, n_folds):
    """Your rows are dealt out in turn, like cards. Each fold should be one unbroken run of rows."""
    return [list(range(i, n, n_folds)) for i in range(len(_sizes(n, n_folds)))]


def folds_counting_from_one(n, n_folds):
    """Your row numbers start at 1. Python's start at 0."""
    return _runs(_sizes(n, n_folds), 1)


def folds_with_training_rows(n, n_folds):
    """You return the training rows beside each fold. Only the validation rows are wanted."""
    return [(np.delete(np.arange(n), fold), fold) for fold in _runs(_sizes(n, n_folds))]


def folds_of_any_number(n, n_folds):
    """An n_folds of 1, or above n, is accepted, and should raise ValueError. One fold leaves
    nothing to train on, and with more than n some are empty."""
    return np.array_split(np.arange(n), n_folds)


def folds_cut_at_even_marks(n, n_folds):
    """Here a smaller fold comes before a larger one, which is what evenly spaced cuts give. The
    larger folds should all come first."""
    _sizes(n, n_folds)
    return _runs(np.diff(np.arange(n_folds + 1) * n // n_folds))


def folds_only_if_equal(n, n_folds):
    """An n that does not divide evenly raises an error, and it is allowed: folds may differ by 1.
    `np.split` refuses a number of parts that does not divide the rows evenly."""
    return np.split(np.arange(n), len(_sizes(n, n_folds)))


def folds_without_leave_one_out(n, n_folds):
    """This input raises an error, and it is allowed: n_folds may equal n. That is leave-one-out."""
    if n_folds == n:
        raise ValueError("too many folds")
    return _runs(_sizes(n, n_folds))


def folds_with_leftovers_first(n, n_folds):
    """All the leftover rows went into the first fold. Sizes may differ by at most 1, so they should
    go one each to the first folds."""
    small = min(_sizes(n, n_folds))
    return _runs([small + n % n_folds] + [small] * (n_folds - 1))


def folds_of_that_size(n, n_folds):
    """Your folds have n_folds rows each. That should be the number of folds, not their size."""
    _sizes(n, n_folds)
    return [list(range(start, min(start + n_folds, n))) for start in range(0, n, n_folds)]


def folds_with_leftovers_dealt(n, n_folds):
    """Your sizes are right, but the last rows have joined the first folds. Each fold should be one
    unbroken run of rows."""
    small = min(_sizes(n, n_folds))
    folds = _runs([small] * n_folds)
    for i, row in enumerate(range(small * n_folds, n)):
        folds[i].append(row)
    return folds


def folds_cut_at_marks_rounded_up(n, n_folds):
    """Here a smaller fold comes before a larger one, which is what evenly spaced cuts give. The
    larger folds should all come first."""
    _sizes(n, n_folds)
    return _runs(np.diff(-(-np.arange(n_folds + 1) * n // n_folds)))


def folds_cut_at_nearest_marks(n, n_folds):
    """Here a smaller fold comes before a larger one, which is what evenly spaced cuts give. The
    larger folds should all come first."""
    _sizes(n, n_folds)
    return _runs(np.diff([round(i * n / n_folds) for i in range(n_folds + 1)]))


def folds_overlapping(n, n_folds):
    """Your sizes are right, but folds overlap and the last rows are in none. Each fold should start
    where the one before it ended."""
    sizes = _sizes(n, n_folds)
    return [list(range(i * sizes[-1], i * sizes[-1] + size)) for i, size in enumerate(sizes)]


def folds_in_chunks(n, n_folds):
    """Your first folds all have the size rounded up, which leaves too few rows for the end. There
    should be n_folds folds, whose sizes differ by at most 1."""
    large = max(_sizes(n, n_folds))
    return [list(range(start, min(n, start + large))) for start in range(0, n, large)]


def folds_of_training_rows(n, n_folds):
    """Each of your lists holds the rows outside a fold, which are that round's training rows. It
    should hold the fold's own rows."""
    return [np.delete(np.arange(n), fold) for fold in _runs(_sizes(n, n_folds))]


def folds_with_one_for_leftovers(n, n_folds):
    """Here the leftover rows make extra folds. There should be exactly n_folds, with those rows
    shared among the first."""
    small = min(_sizes(n, n_folds))
    return [list(range(start, min(n, start + small))) for start in range(0, n, small)]


def folds_as_bounds(n, n_folds):
    """Those are each fold's start and stop. A fold should list all its row numbers."""
    return [(fold[0], fold[-1] + 1) for fold in _runs(_sizes(n, n_folds))]


def folds_placed_by_own_size(n, n_folds):
    """Your sizes are right, but a smaller fold starts too early, as if all before it had its size.
    Each should start where the last one ended."""
    return [list(range(i * size, (i + 1) * size)) for i, size in enumerate(_sizes(n, n_folds))]


def folds_as_ranges(rows, parts):
    ends = list(itertools.accumulate(_sizes(rows, parts), initial=0))
    return tuple(range(start, stop) for start, stop in itertools.pairwise(ends))


def folds_by_owner(n, n_folds):
    owner = np.repeat(np.arange(n_folds), _sizes(n, n_folds))
    return [np.flatnonzero(owner == fold) for fold in range(n_folds)]


def folds_by_running_start(n, n_folds):
    if n_folds < 2 or n_folds > n:
        raise ValueError("n_folds is out of range")
    (size, extra), start, folds = divmod(n, n_folds), 0, []
    for i in range(n_folds):
        stop = start + size + (1 if i < extra else 0)
        folds.append(list(range(start, stop)))
        start = stop
    return folds


def _draw_folds(rng):
    return Example(int(rng.integers(6, 15)), int(rng.integers(2, 6)), rule=FOLDS)


ENTRIES = [
    Exercise(
        "kfold_indices",
        section="Cross-validation",
        examples=[
            Example(6, 2, rule=FOLDS),
            Example(5, 2, rule=LARGER_FIRST),
            Example(8, 3, rule=LARGER_FIRST),
            Example(10, 4, rule=LARGER_FIRST),
            Example(9, 4, rule=LARGER_FIRST),
            Example(3, 3, rule=FOLD_LIMITS),
            Example(2, 2, rule=FOLD_LIMITS),
            Example(5, 4, rule=LARGER_FIRST),
            *(Example(3, n_folds, rule=FOLD_LIMITS) for n_folds in (1, 4, 0, -1)),
        ],
        draw=_draw_folds,
        draw_sized=lambda rng, n, scale: Example(
            5 * n, int(rng.integers(2, 5 * n + 1)), rule=FOLDS
        ),
        wrong=[
            folds_dropping_leftovers,
            folds_with_leftovers_last,
            folds_rounded_up,
            folds_with_larger_last,
            folds_dealt_like_cards,
            folds_counting_from_one,
            folds_with_training_rows,
            folds_of_any_number,
            folds_cut_at_even_marks,
            folds_only_if_equal,
            folds_without_leave_one_out,
            folds_with_leftovers_first,
            folds_of_that_size,
            folds_with_leftovers_dealt,
            folds_cut_at_marks_rounded_up,
            folds_cut_at_nearest_marks,
            folds_overlapping,
            folds_in_chunks,
            folds_of_training_rows,
            folds_with_one_for_leftovers,
            folds_as_bounds,
            folds_placed_by_own_size,
        ],
        right=[folds_as_ranges, folds_by_owner, folds_by_running_start],
    ),
]
