"""Examples, wrong answers and unusual right answers for `scaled_predictions`."""

import numpy as np
import pandas as pd

from knn_helpers.instructor.bank import Example, Exercise

from .shared import (
    _LINE,
    _LINE_LABELS,
    _WIDE,
    _WIDE_QUERIES,
    ANY_LABELS,
    ANY_NUMBERS,
    K_LIMITS,
    KS_AS_GIVEN,
    REPEATS,
    VOTE_TIE,
    _clear_tables,
    _columns,
    _divisor,
    _has_close_call,
    _scaled_votes,
    _sized_problem,
    _votes,
)

SCALED = "Standardise both tables with the training rows' mean and spread, then predict."
TRAINING_ONLY = "The queries play no part in the scaling."
FEATURES = "Only the columns listed in features count."
EVERY_COLUMN = "Every listed column is standardised, whatever values it holds."
IN_FULL = "The scaled values are used as they are, however large or close together."
CONSTANT = "A column that is constant in X_train is divided by 1."


def _standardized(X, reference):
    return (X - reference.mean(axis=0)) / _divisor(reference)


def _spread_except(is_spared):
    """The standard deviation, but 1 for the columns that `is_spared` picks."""
    return lambda X, axis: np.where(is_spared(X), 1, X.std(axis=axis))


def scaled_not_at_all(X_train, y_train, X_query, features, ks):
    """Those are the predictions from columns in their own units, where the widest decides. Each
    column should be divided by its own spread."""
    return _votes(_columns(X_train, features), y_train, _columns(X_query, features), ks)


def scaled_with_every_column(X_train, y_train, X_query, features, ks):
    """Those are the predictions from all the columns. Only those in features should count."""
    return _scaled_votes(X_train, y_train, X_query, range(len(X_train[0])), ks)


def scaled_by_variance(X_train, y_train, X_query, features, ks):
    """Those are the predictions from columns divided by their variance. The divisor should be the
    standard deviation, its square root."""
    return _scaled_votes(X_train, y_train, X_query, features, ks, np.var)


def scaled_by_range(X_train, y_train, X_query, features, ks):
    """Here yours is the answer that min-max scaling gives. Standardising should divide by the
    standard deviation, not the range."""
    return _scaled_votes(X_train, y_train, X_query, features, ks, np.ptp)


def scaled_each_by_itself(X_train, y_train, X_query, features, ks):
    """Those are the predictions when the queries are scaled by their own mean and spread. Both
    tables should take those of the training rows."""
    train, queries = _columns(X_train, features), _columns(X_query, features)
    return _votes(_standardized(train, train), y_train, _standardized(queries, queries), ks)


def scaled_queries_by_their_own_spread(X_train, y_train, X_query, features, ks):
    """Those are the predictions when the queries are scaled by their own mean and spread. Both
    tables should take those of the training rows."""
    train, queries = _columns(X_train, features), _columns(X_query, features)
    with np.errstate(all="ignore"):
        queries = (queries - queries.mean(axis=0)) / queries.std(axis=0)
    return _votes(_standardized(train, train), y_train, queries, ks)


def scaled_by_all_rows(X_train, y_train, X_query, features, ks):
    """Those are the predictions when the queries help to set the scale. It should come from the
    training rows alone."""
    train, queries = _columns(X_train, features), _columns(X_query, features)
    both = np.vstack([train, queries])
    return _votes(_standardized(train, both), y_train, _standardized(queries, both), ks)


def scaled_training_rows_only(X_train, y_train, X_query, features, ks):
    """Those are the predictions when the training rows are scaled and the queries are not. Both
    must be in the same units."""
    train = _columns(X_train, features)
    return _votes(_standardized(train, train), y_train, _columns(X_query, features), ks)


def scaled_dividing_by_zero(X_train, y_train, X_query, features, ks):
    """Here a column is constant, and yours is the answer that dividing by its spread of 0 gives.
    Such a column should be divided by 1."""
    train, queries = _columns(X_train, features), _columns(X_query, features)
    with np.errstate(all="ignore"):
        return _votes(train / train.std(axis=0), y_train, queries / train.std(axis=0), ks)


def scaled_into_integers(X_train, y_train, X_query, features, ks):
    """Here the inputs are integers, and yours is the answer when the scaled values lose their
    fractions. They need those fractions, which an array of integers cannot hold."""
    train, queries = _columns(X_train, features), _columns(X_query, features)
    kept = np.trunc if np.asarray(X_train).dtype.kind in "iu" else np.array
    train, queries = (kept(_standardized(X, train)) for X in (train, queries))
    return _votes(train, y_train, queries, ks)


def scaled_in_place(X_train, y_train, X_query, features, ks):
    """The caller's table is different after the call, and must be left unchanged. `-=` writes into
    the array on its left. `/=` changes an array in place."""
    table = _scaled_votes(X_train, y_train, X_query, features, ks)
    X_query = np.asarray(X_query, dtype=float)
    X_query -= np.mean(X_train, axis=0)
    return table


def scaled_by_the_spread_of_other_columns(X_train, y_train, X_query, features, ks):
    """Here yours is the answer when the columns in features are divided by the spreads of the
    table's first columns. Each should be divided by its own."""
    divisor = _divisor(np.array(X_train, dtype=float))[: len(features)]
    train, queries = _columns(X_train, features), _columns(X_query, features)
    return _votes(train / divisor, y_train, queries / divisor, ks)


def scaled_along_rows(X_train, y_train, X_query, features, ks):
    """Those are the predictions when each row is scaled by its own mean and spread. It is each
    column that should be standardised."""
    train, queries = _columns(X_train, features), _columns(X_query, features)
    train, queries = (_standardized(X.T, X.T).T.round(9) for X in (train, queries))
    return _votes(train, y_train, queries, ks)


def scaled_by_mean_deviation(X_train, y_train, X_query, features, ks):
    """Here yours is the answer when each column is divided by its mean absolute deviation. The
    divisor should be the standard deviation, whose root is taken after the mean of the squares."""

    def spread(X, axis):
        return np.abs(X - X.mean(axis=axis)).mean(axis=axis)

    return _scaled_votes(X_train, y_train, X_query, features, ks, spread)


def scaled_except_zeros_and_ones(X_train, y_train, X_query, features, ks):
    """Here yours is the answer when a column of 0s and 1s is left as it is. It should be
    standardised like any other."""
    spread = _spread_except(lambda X: np.isin(X, [0, 1]).all(axis=0))
    return _scaled_votes(X_train, y_train, X_query, features, ks, spread)


def scaled_except_narrow_columns(X_train, y_train, X_query, features, ks):
    """Here yours is the answer when a column of small values is left as it is. Only a constant
    column should be divided by 1, and any other by its own spread, however small."""
    spread = _spread_except(lambda X: X.std(axis=0) < 1)
    return _scaled_votes(X_train, y_train, X_query, features, ks, spread)


def scaled_unless_any_is_constant(X_train, y_train, X_query, features, ks):
    """Here one column is constant, and yours is the answer when no column is scaled. Only the
    constant one should be divided by 1."""
    spread = _spread_except(lambda X: (np.ptp(X, axis=0) == 0).any())
    return _scaled_votes(X_train, y_train, X_query, features, ks, spread)


def scaled_and_clipped(X_train, y_train, X_query, features, ks):
    """Here a query lies far outside the training rows, and yours is the answer when its values are
    pulled in. They should stay as large as the scaling makes them."""
    train, queries = _columns(X_train, features), _columns(X_query, features)
    train, queries = (_standardized(X, train).clip(-3, 3) for X in (train, queries))
    return _votes(train, y_train, queries, ks)


def scaled_and_rounded(X_train, y_train, X_query, features, ks):
    """Here yours is the answer when the scaled values are rounded, which makes different rows look
    alike. They should be kept in full."""
    train, queries = _columns(X_train, features), _columns(X_query, features)
    train, queries = (_standardized(X, train).round(2) for X in (train, queries))
    return _votes(train, y_train, queries, ks)


def scaled_without_centering(rows, labels, queries, columns, sizes):
    return _scaled_votes(rows, labels, queries, columns, sizes).tolist()


def scaled_by_pandas(X_train, y_train, X_query, features, ks):
    train, queries = (pd.DataFrame(X, dtype=float)[list(features)] for X in (X_train, X_query))
    mean, spread = train.mean(), train.std(ddof=0).replace(0, 1)
    train, queries = (((X - mean) / spread).to_numpy() for X in (train, queries))
    return _votes(train, y_train, queries, ks)


def scaled_before_selecting(X_train, y_train, X_query, features, ks):
    train, queries = np.array(X_train, dtype=float), np.array(X_query, dtype=float)
    mean, spread = train.mean(axis=0)[features], train.std(axis=0)[features]
    spread[spread == 0] = 1
    train, queries = (train[:, features] - mean) / spread, (queries[:, features] - mean) / spread
    return _votes(train, y_train, queries, ks)


def _draw_scaled(rng):
    """Free of ties under min-max scaling too, so that rounding cannot disguise that mistake."""
    while True:
        X_train, X_query = _clear_tables(rng, 4, 2, [1.0, 100.0])
        if not _has_close_call(X_train, X_query, np.ptp):
            return Example(X_train, rng.permutation(4) % 2, X_query, [0, 1], [1, 3], rule=SCALED)


def _sized_scaled(rng, n, scale):
    *tables, ks = _sized_problem(rng, n, scale)
    return Example(*tables, rng.permutation(3)[: rng.integers(1, 4)].tolist(), ks, rule=SCALED)


ENTRIES = [
    Exercise(
        "scaled_predictions",
        section="Scale, select, tune, test once",
        examples=[
            Example(_WIDE, np.array([0, 1, 2]), _WIDE_QUERIES, [0, 1], [1], rule=SCALED),
            Example(
                [[6.0, 1200], [9, 0], [0, 600], [15, 300]],
                [1, 1, 0, 0],
                [[13.0, 400], [13, 1300]],
                [0, 1],
                [1, 3],
                rule=SCALED,
            ),
            Example(
                [[3.0, 300], [9, 900], [12, 1500], [15, 0]],
                [1, 0, 1, 0],
                [[13.0, 1000], [16, 1600]],
                [0, 1],
                [1, 3],
                rule=SCALED,
            ),
            Example(_WIDE, np.array([0, 1, 2]), _WIDE_QUERIES, [1], [1], rule=FEATURES),
            Example(_WIDE, [0, 1, 2], _WIDE_QUERIES, [1, 0], [1], rule=FEATURES),
            Example(
                np.c_[[5, 7, 6], _WIDE],
                [0, 1, 2],
                np.c_[[7, 5], _WIDE_QUERIES],
                [1, 2],
                [1],
                rule=FEATURES,
            ),
            Example(
                [[0.0, 5, 0], [1, 7, 300], [4, 6, 100]],
                [0, 1, 2],
                [[0.0, 7, 90], [4, 5, 240]],
                [0, 2],
                [1],
                rule=FEATURES,
            ),
            Example([[0.0, 0, 9], [3, 3, 1]], [0, 1], [[0.0, 0, 2]], [2], [1], rule=FEATURES),
            Example(_LINE, _LINE_LABELS, np.array([[1.0]]), [0], [3, 1], rule=KS_AS_GIVEN),
            Example(
                _WIDE, [0, 1, 2], np.array([[0.0, 90], [1, 9000]]), [0, 1], [1], rule=TRAINING_ONLY
            ),
            Example([[5.0, 0], [5, 3]], [0, 1], [[5.0, 2], [7, 1]], [0, 1], [1], rule=CONSTANT),
            Example(
                np.c_[[5, 5, 5], _WIDE],
                [0, 1, 2],
                np.c_[[5, 5], _WIDE_QUERIES],
                [0, 1, 2],
                [1],
                rule=CONSTANT,
            ),
            Example(
                [[0.0, 0], [0, 10], [0, 20], [1, 30]],
                [0, 0, 0, 1],
                [[1.0, 12]],
                [0, 1],
                [1],
                rule=EVERY_COLUMN,
            ),
            Example(
                [[0.1, 0], [0.2, 10], [0.1, 20], [0.7, 30]],
                [0, 0, 0, 1],
                [[0.7, 12]],
                [0, 1],
                [1],
                rule=EVERY_COLUMN,
            ),
            Example([[0.0, 0], [2, 2]], [0, 1], [[10.0, -3]], [0, 1], [1], rule=IN_FULL),
            Example([[0.0], [1], [1000]], [0, 1, 2], [[0.9]], [0], [1], rule=IN_FULL),
            Example(
                [[0.6, 1], [0.4, 8], [0.4, 7]], [0, 1, 2], [[0.8, 7]], [0, 1], [1], rule=IN_FULL
            ),
            Example([[0], [4], [5], [20]], [0, 1, 2, 3], [[6]], [0], [1], rule=ANY_NUMBERS),
            Example(
                np.uint8([[16], [3], [200]]), [0, 1, 2], np.uint8([[0]]), [0], [1], rule=ANY_NUMBERS
            ),
            Example([[0.1], [0.9]], [0, 1], [[0.8], [0.3]], [0], [1], rule=ANY_NUMBERS),
            Example([[0.0], [3]], ["oak", "elm"], [[1.0]], [0], [1, 2], rule=VOTE_TIE),
            Example([[0.0], [3]], ["No", "Yes"], [[2.0]], [0], [1], rule="Labels may be strings."),
            Example([[0.0], [3]], [4, -1], [[2.0]], [0], [1], rule=ANY_LABELS),
            Example([[0], [3]], [0, 1], [[1]], [0], [3], rule=K_LIMITS),
            Example([[0], [3]], [0, 1], [[1]], [0], [0], rule=K_LIMITS),
            Example([[1, 0], [1, 5]], [0, 1], [[2, 5]], [0, 1], [1], rule=CONSTANT),
            Example(
                [[0], [1]],
                [0, 1],
                [[0.9]],
                [0],
                [1],
                rule="The two tables need not have the same type.",
            ),
            Example(
                [[1e6, 0], [1e6 + 2, 10]],
                [0, 1],
                [[1e6 + 2, 4]],
                [0, 1],
                [1],
                rule="A column is constant only if all its values are equal.",
            ),
            Example(
                [[1], [2], [2], [6], [7]],
                [8, 5, 5, 8, 8],
                [[0]],
                [0],
                [3],
                rule=REPEATS,
            ),
        ],
        draw=_draw_scaled,
        draw_sized=_sized_scaled,
        wrong=[
            scaled_not_at_all,
            scaled_with_every_column,
            scaled_by_variance,
            scaled_by_range,
            scaled_each_by_itself,
            scaled_queries_by_their_own_spread,
            scaled_by_all_rows,
            scaled_training_rows_only,
            scaled_dividing_by_zero,
            scaled_into_integers,
            scaled_in_place,
            scaled_by_the_spread_of_other_columns,
            scaled_along_rows,
            scaled_by_mean_deviation,
            scaled_except_zeros_and_ones,
            scaled_except_narrow_columns,
            scaled_unless_any_is_constant,
            scaled_and_clipped,
            scaled_and_rounded,
        ],
        right=[scaled_without_centering, scaled_by_pandas, scaled_before_selecting],
    ),
]
