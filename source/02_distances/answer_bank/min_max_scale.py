"""Examples, wrong answers and unusual right answers for `min_max_scale`."""

import numpy as np
import pandas as pd

from knn_helpers.instructor.bank import Example, Exercise

from .shared import (
    ALL_EQUAL,
    MIN_MAX,
    _draw_tables,
    _is_whole,
    _scaled,
    _sized_tables,
    _table_examples,
)


def _low_and_range(X_train):
    X_train = np.array(X_train, dtype=float)
    return X_train.min(axis=0), np.ptp(X_train, axis=0)


def _min_max(X_train, X):
    return _scaled(X, *_low_and_range(X_train))


def min_max_by_maximum(X_train, X):
    """That is what dividing by the maximum gives. The divisor should be the range, the maximum
    minus the minimum."""
    return _scaled(X, np.min(X_train, axis=0), np.max(X_train, axis=0))


def min_max_without_shift(X_train, X):
    """That is `X` over the range, with no shift. The training minimum should land on 0."""
    return _scaled(X, 0, _low_and_range(X_train)[1])


def min_max_from_mean(X_train, X):
    """That is what subtracting the mean gives. Here it is the minimum that should land on 0."""
    return _scaled(X, np.mean(X_train, axis=0), _low_and_range(X_train)[1])


def min_max_whole_table(X_train, X):
    """That is the result of one minimum and range for the whole table. Each column needs its
    own."""
    return _scaled(X, *_low_and_range(np.ravel(X_train)))


def min_max_along_rows(X_train, X):
    """That is the result of a minimum and range for each row. They should be those of each column.
    `axis=1` gives a value for each row."""
    return _scaled(X, *_low_and_range(np.transpose(X_train)))


def min_max_fitted_on_x(X_train, X):
    """That is `X` scaled by its own minimum and maximum. They should be learned from `X_train`
    alone."""
    return _min_max(X, X)


def min_max_fitted_on_both(X_train, X):
    """That is the result with the minimum and maximum of both tables together. `X` must play no
    part in them."""
    return _min_max(np.vstack([X_train, X]), X)


def min_max_returns_training_rows(X_train, X):
    """You returned `X_train` scaled. It should only supply the statistics, and the rows to scale
    are those of `X`."""
    return _min_max(X_train, X_train)


def min_max_clipped(X_train, X):
    """Your results stop at 0 and 1, which hides how unusual a new value is. They may go beyond.
    `clip` cuts them off."""
    return np.clip(_min_max(X_train, X), 0, 1)


def min_max_divides_by_zero(X_train, X):
    """A constant column comes out as nan or infinity, as when it is divided by its range of 0. It
    should be divided by 1."""
    low, width = _low_and_range(X_train)
    return (X - low) / width


def min_max_zeroes_constant(X_train, X):
    """A column that is constant in `X_train` comes out as all 0. `X` may hold other values there,
    which should show."""
    return _min_max(X_train, X) * (_low_and_range(X_train)[1] > 0)


def min_max_skips_constant(X_train, X):
    """A constant column comes out as it went in. Its minimum should still be subtracted."""
    return np.where(_low_and_range(X_train)[1] > 0, _min_max(X_train, X), X)


def min_max_one_test_for_all(X_train, X):
    """A table of several columns raises an error, and any number is allowed. An `if` takes one
    truth value, not one for each column's range."""
    low, width = _low_and_range(X_train)
    return (X - low) / (1 if width == 0 else width)


def min_max_constant_spoils_all(X_train, X):
    """When one column is constant, every column comes out divided by 1. The others should be
    divided by their own ranges."""
    low, width = _low_and_range(X_train)
    return (X - low) / (width if width.all() else 1)


def min_max_range_at_least_one(X_train, X):
    """Here a column with a range below 1 comes out divided by 1. That should happen only for a
    range of 0."""
    low, width = _low_and_range(X_train)
    return _scaled(X, low, np.maximum(width, 1))


def min_max_into_integers(X_train, X):
    """The results lose their fractions when `X` holds integers. They have to be floats, which an
    array of integers cannot hold."""
    return np.trunc(_min_max(X_train, X)) if _is_whole(X) else _min_max(X_train, X)


def min_max_wraps(X_train, X):
    """That is the result when small integers wrap round. The numbers have to be floats before any
    arithmetic is done on them."""
    return _scaled(np.asarray(X) - np.min(X_train, axis=0), 0, _low_and_range(X_train)[1])


def min_max_in_place(X_train, X):
    """The caller's `X` is changed, and has to be left as it was. `asarray` does not copy an
    array."""
    X = np.asarray(X, dtype=float)
    X[:] = _min_max(X_train, X)
    return X


def min_max_from_minus_one(X_train, X):
    """That is a scale on which the training values run from −1 to 1. They should run from 0 to
    1."""
    return 2 * _min_max(X_train, X) - 1


def min_max_with_epsilon(X_train, X):
    """A new value in a constant column is blown up, as if divided by a tiny number. Such a column
    should be divided by 1."""
    low, width = _low_and_range(X_train)
    return _scaled(X, low, width + 1e-8)


def min_max_without_brackets(X_train, X):
    """That is what you get if only the minimum is divided by the range. The whole difference should
    be. Python divides before it subtracts."""
    low, width = _low_and_range(X_train)
    return X - _scaled(low, 0, width)


def min_max_range_from_x(X_train, X):
    """That is what you get with the minimum of `X_train` but the range of `X`. Both should be
    learned from `X_train`."""
    return _scaled(X, _low_and_range(X_train)[0], _low_and_range(X)[1])


def min_max_unsigned(X_train, X):
    """The sizes are right, but the signs are lost. A value below the training minimum should come
    out negative."""
    return np.abs(_min_max(X_train, X))


def min_max_drops_constant(X_train, X):
    """A column that is constant in `X_train` is missing from your result. It should stay, shifted
    by its minimum and divided by 1."""
    return _min_max(X_train, X)[:, _low_and_range(X_train)[1] > 0]


def min_max_of_whole_rows(X_train, X):
    """That is the result with the first and last rows, in dictionary order, as the ends. Each
    column should have a minimum and a maximum of its own."""
    low, high = (np.array(end(np.array(X_train, float).tolist())) for end in (min, max))
    return _scaled(X, low, high - low)


def min_max_of_end_rows(X_train, X):
    """That is the result with the first training row as the minimum and the last as the maximum.
    The rows may be in any order."""
    low, high = np.array(X_train, float)[[0, -1]]
    return _scaled(X, low, high - low)


def min_max_by_loops(train, rows):
    ends = [(float(min(column)), float(max(column))) for column in zip(*train, strict=True)]
    return tuple(
        tuple((float(x) - lo) / (hi - lo or 1) for x, (lo, hi) in zip(row, ends, strict=True))
        for row in rows
    )


def min_max_by_pandas(X_train, X):
    train = pd.DataFrame(X_train, dtype=float)
    return (pd.DataFrame(X, dtype=float) - train.min()) / (train.max() - train.min()).replace(0, 1)


def min_max_column_by_column(X_train, X):
    train, result = np.array(X_train, dtype=float), np.array(X, dtype=float)
    for j in range(train.shape[1]):
        low, high = min(train[:, j]), max(train[:, j])
        result[:, j] -= low
        if high - low > 0:
            result[:, j] /= high - low
    return result


ENTRIES = [
    Exercise(
        "min_max_scale",
        section="Scaling",
        examples=[
            *_table_examples(MIN_MAX),
            Example(
                [[1_000_000], [1_000_004]],
                [[1_000_003]],
                rule=ALL_EQUAL,
            ),
        ],
        draw=lambda rng: _draw_tables(rng, MIN_MAX),
        draw_sized=lambda rng, n, scale: _sized_tables(rng, n, scale, MIN_MAX),
        wrong=[
            min_max_by_maximum,
            min_max_without_shift,
            min_max_from_mean,
            min_max_whole_table,
            min_max_along_rows,
            min_max_fitted_on_x,
            min_max_fitted_on_both,
            min_max_returns_training_rows,
            min_max_clipped,
            min_max_divides_by_zero,
            min_max_zeroes_constant,
            min_max_skips_constant,
            min_max_one_test_for_all,
            min_max_constant_spoils_all,
            min_max_range_at_least_one,
            min_max_into_integers,
            min_max_wraps,
            min_max_in_place,
            min_max_from_minus_one,
            min_max_with_epsilon,
            min_max_without_brackets,
            min_max_range_from_x,
            min_max_unsigned,
            min_max_drops_constant,
            min_max_of_whole_rows,
            min_max_of_end_rows,
        ],
        right=[min_max_by_loops, min_max_by_pandas, min_max_column_by_column],
    ),
]
