"""Examples, wrong answers and unusual right answers for `standardize`."""

import math
import statistics

import numpy as np
import pandas as pd

from knn_helpers.instructor.bank import Exercise

from .shared import _draw_tables, _is_whole, _scaled, _sized_tables, _table_examples

STANDARD = "Subtract each training column's mean, and divide by its population standard deviation."


def _standard(X_train, X):
    return _scaled(X, np.mean(X_train, axis=0), np.std(X_train, axis=0))


def standardize_by_variance(X_train, X):
    """You divided by the variance. The standard deviation is its square root."""
    return _scaled(X, np.mean(X_train, axis=0), np.var(X_train, axis=0))


def standardize_by_sample_spread(X_train, X):
    """Your spread divides by n − 1, as pandas and `statistics.stdev` do. Divide by n."""
    spread = np.std(X_train, axis=0, ddof=min(1, len(X_train) - 1))
    return _scaled(X, np.mean(X_train, axis=0), spread)


def standardize_whole_table(X_train, X):
    """You use one mean and spread for the whole table. Each column needs its own: see `axis`."""
    return _scaled(X, np.mean(X_train), np.std(X_train))


def standardize_along_rows(X_train, X):
    """You took the mean and spread of each row. They belong to each column: see `axis`."""
    return _scaled(X, np.mean(X_train, axis=1), np.std(X_train, axis=1))


def standardize_fitted_on_x(X_train, X):
    """You took the mean and spread from `X`. They are learned from `X_train` alone."""
    return _standard(X, X)


def standardize_fitted_on_both(X_train, X):
    """You took the mean and spread from both tables together. `X` must play no part in them."""
    return _standard(np.vstack([X_train, X]), X)


def standardize_spread_from_x(X_train, X):
    """The mean comes from `X_train`, but the spread from `X`. Both are learned from `X_train`."""
    return _scaled(X, np.mean(X_train, axis=0), np.std(X, axis=0))


def standardize_returns_training_rows(X_train, X):
    """You returned `X_train` scaled. It only supplies the statistics; the rows to scale are `X`."""
    return _standard(X_train, X_train)


def standardize_without_centring(X_train, X):
    """You divided by the spread, but did not subtract the mean first."""
    return _scaled(X, 0, np.std(X_train, axis=0))


def standardize_without_brackets(X_train, X):
    """Only the mean is divided by the spread. Division comes before subtraction: add brackets."""
    return X - _scaled(np.mean(X_train, axis=0), 0, np.std(X_train, axis=0))


def standardize_divides_by_zero(X_train, X):
    """A constant column has a spread of 0, and you divide by it. See the prompt's rule for it."""
    return (X - np.mean(X_train, axis=0)) / np.std(X_train, axis=0)


def standardize_zeroes_constant(X_train, X):
    """You set a constant column to 0. `X` may hold other values there, which should show."""
    return _standard(X_train, X) * (np.std(X_train, axis=0) > 0)


def standardize_skips_constant(X_train, X):
    """You leave a constant column as it is. Its mean is still subtracted."""
    return np.where(np.std(X_train, axis=0) > 0, _standard(X_train, X), X)


def standardize_one_test_for_all(X_train, X):
    """You ask one question of all the columns' spreads at once. Each needs its own answer: the
    lesson shows how to choose element by element."""
    spread = np.std(X_train, axis=0)
    return (X - np.mean(X_train, axis=0)) / (1 if spread == 0 else spread)


def standardize_constant_spoils_all(X_train, X):
    """When one column is constant, you divide every column by 1. The others keep their spreads."""
    spread = np.std(X_train, axis=0)
    return (X - np.mean(X_train, axis=0)) / (spread if spread.all() else 1)


def standardize_with_epsilon(X_train, X):
    """You divide a constant column by a tiny number, which blows up any new value. Divide by 1."""
    return _scaled(X, np.mean(X_train, axis=0), np.std(X_train, axis=0) + 1e-8)


def standardize_spread_at_least_one(X_train, X):
    """Every spread below 1 is raised to 1. Only a spread of 0 should be replaced."""
    return _scaled(X, np.mean(X_train, axis=0), np.maximum(np.std(X_train, axis=0), 1))


def standardize_into_integers(X_train, X):
    """The results lose their fractions when `X` holds integers. Store them in a float array."""
    return np.trunc(_standard(X_train, X)) if _is_whole(X) else _standard(X_train, X)


def standardize_in_place(X_train, X):
    """You changed the caller's `X`. `np.asarray` does not copy, so build a new table."""
    X = np.asarray(X, dtype=float)
    X[:] = _standard(X_train, X)
    return X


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
        examples=_table_examples(STANDARD),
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
        ],
        right=[standardize_by_statistics, standardize_by_pandas, standardize_column_by_column],
    ),
]
