"""Examples, wrong answers and unusual right answers for `standardize`."""

import math
import statistics

import numpy as np
import pandas as pd

from knn_helpers.instructor.bank import Example, Exercise

from .shared import ALL_EQUAL, _draw_tables, _is_whole, _scaled, _sized_tables, _table_examples

STANDARD = "Subtract each training column's mean, and divide by its population standard deviation."


def _standard(X_train, X):
    return _scaled(X, np.mean(X_train, axis=0), np.std(X_train, axis=0))


def standardize_by_variance(X_train, X):
    """That is what dividing by the variance gives. The divisor should be the standard deviation,
    its square root."""
    return _scaled(X, np.mean(X_train, axis=0), np.var(X_train, axis=0))


def standardize_by_sample_spread(X_train, X):
    """That is the result with the sample spread, which divides by n − 1, not by n. `stdev` divides
    by n − 1. `ddof=1` asks for n − 1. A `DataFrame` uses n − 1 by default."""
    spread = np.std(X_train, axis=0, ddof=min(1, len(X_train) - 1))
    return _scaled(X, np.mean(X_train, axis=0), spread)


def standardize_whole_table(X_train, X):
    """That is the result of one mean and spread for the whole table. Each column needs its own."""
    return _scaled(X, np.mean(X_train), np.std(X_train))


def standardize_along_rows(X_train, X):
    """That is the result of a mean and spread for each row. They should be those of each column.
    `axis=1` gives a value for each row."""
    return _scaled(X, np.mean(X_train, axis=1), np.std(X_train, axis=1))


def standardize_fitted_on_x(X_train, X):
    """That is `X` scaled by its own mean and spread. They should be learned from `X_train`
    alone."""
    return _standard(X, X)


def standardize_fitted_on_both(X_train, X):
    """That is the result with the mean and spread of both tables together. `X` must play no part in
    them."""
    return _standard(np.vstack([X_train, X]), X)


def standardize_spread_from_x(X_train, X):
    """That is what you get with the mean of `X_train` but the spread of `X`. Both should be learned
    from `X_train`."""
    return _scaled(X, np.mean(X_train, axis=0), np.std(X, axis=0))


def standardize_returns_training_rows(X_train, X):
    """You returned `X_train` scaled. It should only supply the statistics, and the rows to scale
    are those of `X`."""
    return _standard(X_train, X_train)


def standardize_without_centring(X_train, X):
    """That is `X` over the spread, with no shift. The training mean should land on 0."""
    return _scaled(X, 0, np.std(X_train, axis=0))


def standardize_without_brackets(X_train, X):
    """That is what you get if only the mean is divided by the spread. The whole difference should
    be. Python divides before it subtracts."""
    return X - _scaled(np.mean(X_train, axis=0), 0, np.std(X_train, axis=0))


def standardize_divides_by_zero(X_train, X):
    """A constant column comes out as nan or infinity, as when it is divided by its spread of 0. It
    should be divided by 1."""
    return (X - np.mean(X_train, axis=0)) / np.std(X_train, axis=0)


def standardize_zeroes_constant(X_train, X):
    """A column that is constant in `X_train` comes out as all 0. `X` may hold other values there,
    which should show."""
    return _standard(X_train, X) * (np.std(X_train, axis=0) > 0)


def standardize_skips_constant(X_train, X):
    """A constant column comes out as it went in. Its mean should still be subtracted."""
    return np.where(np.std(X_train, axis=0) > 0, _standard(X_train, X), X)


def standardize_one_test_for_all(X_train, X):
    """A table of several columns raises an error, and any number is allowed. An `if` takes one
    truth value, not one for each column's spread."""
    spread = np.std(X_train, axis=0)
    return (X - np.mean(X_train, axis=0)) / (1 if spread == 0 else spread)


def standardize_constant_spoils_all(X_train, X):
    """When one column is constant, every column comes out divided by 1. The others should be
    divided by their own spreads."""
    spread = np.std(X_train, axis=0)
    return (X - np.mean(X_train, axis=0)) / (spread if spread.all() else 1)


def standardize_with_epsilon(X_train, X):
    """A new value in a constant column is blown up, as if divided by a tiny number. Such a column
    should be divided by 1."""
    return _scaled(X, np.mean(X_train, axis=0), np.std(X_train, axis=0) + 1e-8)


def standardize_spread_at_least_one(X_train, X):
    """Here a column with a spread below 1 comes out divided by 1. That should happen only for a
    spread of 0."""
    return _scaled(X, np.mean(X_train, axis=0), np.maximum(np.std(X_train, axis=0), 1))


def standardize_into_integers(X_train, X):
    """The results lose their fractions when `X` holds integers. They have to be floats, which an
    array of integers cannot hold."""
    return np.trunc(_standard(X_train, X)) if _is_whole(X) else _standard(X_train, X)


def standardize_in_place(X_train, X):
    """The caller's `X` is changed, and has to be left as it was. `asarray` does not copy an
    array."""
    X = np.asarray(X, dtype=float)
    X[:] = _standard(X_train, X)
    return X


def standardize_by_min_max(X_train, X):
    """That is min-max scaling. Standardising should use the mean and the standard deviation."""
    X_train = np.array(X_train, dtype=float)
    return _scaled(X, X_train.min(axis=0), np.ptp(X_train, axis=0))


def standardize_by_mean_deviation(X_train, X):
    """That is what dividing by the mean absolute deviation gives. The standard deviation is the
    root of the mean squared deviation."""
    mean = np.mean(X_train, axis=0)
    return _scaled(X, mean, np.abs(X_train - mean).mean(axis=0))


def standardize_unsigned(X_train, X):
    """The sizes are right, but the signs are lost. A value below the mean should come out
    negative."""
    return np.abs(_standard(X_train, X))


def standardize_mean_from_x(X_train, X):
    """That is what you get with the spread of `X_train` but the mean of `X`. Both should be learned
    from `X_train`."""
    return _scaled(X, np.mean(X, axis=0), np.std(X_train, axis=0))


def standardize_only_centres(X_train, X):
    """That is `X` minus the training mean, and no more. It should also be divided by the standard
    deviation."""
    return X - np.mean(X_train, axis=0)


def standardize_by_root_of_sum(X_train, X):
    """That is what dividing by the root of the summed squared deviations gives. The standard
    deviation should be the root of their mean."""
    return _standard(X_train, X) / np.where(np.std(X_train, axis=0), math.sqrt(len(X_train)), 1)


def standardize_drops_constant(X_train, X):
    """A column that is constant in `X_train` is missing from your result. It should stay, shifted
    by its mean and divided by 1."""
    return _standard(X_train, X)[:, np.std(X_train, axis=0) > 0]


def standardize_by_statistics(train, rows):
    columns = [[float(value) for value in column] for column in zip(*train, strict=True)]
    fits = [(statistics.fmean(column), statistics.pstdev(column) or 1) for column in columns]
    return [[(float(x) - m) / s for x, (m, s) in zip(row, fits, strict=True)] for row in rows]


def standardize_by_pandas(X_train, X):
    train = pd.DataFrame(X_train, dtype=float)
    return (pd.DataFrame(X, dtype=float) - train.mean()) / train.std(ddof=0).replace(0, 1)


def standardize_column_by_column(X_train, X):
    train, result = np.array(X_train, dtype=float), np.array(X, dtype=float)
    n, d = train.shape
    for j in range(d):
        mean = sum(train[:, j]) / n
        spread = math.sqrt(sum((train[:, j] - mean) ** 2) / n)
        result[:, j] -= mean
        if spread > 0:
            result[:, j] /= spread
    return result


ENTRIES = [
    Exercise(
        "standardize",
        section="Scaling",
        examples=[
            *_table_examples(STANDARD),
            Example(
                [[1], [7], [1], [7], [7], [1]],
                [[7]],
                rule=ALL_EQUAL,
            ),
            Example(
                [[1_000_000], [1_000_004]],
                [[1_000_003]],
                rule=ALL_EQUAL,
            ),
        ],
        draw=lambda rng: _draw_tables(rng, STANDARD),
        draw_sized=lambda rng, n, scale: _sized_tables(rng, n, scale, STANDARD),
        wrong=[
            standardize_by_variance,
            standardize_by_sample_spread,
            standardize_whole_table,
            standardize_along_rows,
            standardize_fitted_on_x,
            standardize_fitted_on_both,
            standardize_spread_from_x,
            standardize_returns_training_rows,
            standardize_without_centring,
            standardize_without_brackets,
            standardize_divides_by_zero,
            standardize_zeroes_constant,
            standardize_skips_constant,
            standardize_one_test_for_all,
            standardize_constant_spoils_all,
            standardize_with_epsilon,
            standardize_spread_at_least_one,
            standardize_into_integers,
            standardize_in_place,
            standardize_by_min_max,
            standardize_by_mean_deviation,
            standardize_unsigned,
            standardize_mean_from_x,
            standardize_only_centres,
            standardize_by_root_of_sum,
            standardize_drops_constant,
        ],
        right=[standardize_by_statistics, standardize_by_pandas, standardize_column_by_column],
    ),
]
