"""Examples, wrong answers and unusual right answers for `shuffle_split`."""

import random

import numpy as np
import pandas as pd

from knn_helpers.checking.probes.terminology import (
    split_once,
    split_small_table,
    split_twice,
    split_with_many_seeds,
)
from knn_helpers.instructor.bank import Example, Exercise

DIVIDE = "Return X_train, X_test, y_train, y_test: n_test rows and the rest, each with its label."
FAIR = "Any n_test rows are as likely as any others, and different seeds give different splits."
REPEAT = "The same seed gives the same split."
ANY_ROWS = "X and y may be lists or arrays, and labels may be strings."
IDENTICAL = "Two rows may be identical, and then both are kept."
ONCE = "Each row should be in exactly one set, with its own label."
BOTH_SETS = "n_test may be 1 to n - 1; anything else raises ValueError."


def _order(y, n_test, seed):
    if not 0 < n_test < len(y):
        raise ValueError("n_test is out of range")
    return np.random.default_rng(seed).permutation(len(y))


def _take(X, y, train, test):
    X, y = np.asarray(X), np.asarray(y)
    return X[train], X[test], y[train], y[test]


def _cut(X, y, order, n_test):
    return _take(X, y, order[n_test:], order[:n_test])


def _with_the_rest(X, y, test):
    return _take(X, y, np.setdiff1d(np.arange(len(y)), test), test)


def split_unshuffled(X, y, n_test, seed):
    """Here your test rows are the same whatever the seed. Any row has to have the same chance."""
    return _cut(X, y, np.sort(_order(y, n_test, seed)), n_test)


def split_shuffled_apart(X, y, n_test, seed):
    """Rows have lost their labels. `X` and `y` must be put in one and the same random order."""
    return _cut(X, np.asarray(y)[_order(y, n_test, seed + 1)], _order(y, n_test, seed), n_test)


def split_unseeded(X, y, n_test, seed):
    """The same seed gives different splits. All of the randomness has to come from `seed`.
    `default_rng()` with nothing in its brackets starts anew each time."""
    return _cut(X, y, _order(y, n_test, None), n_test)


def split_zero_is_no_seed(X, y, n_test, seed):
    """A seed of 0 gives different splits each time. It is a seed like any other, though Python
    takes 0 for False."""
    return _cut(X, y, _order(y, n_test, seed or None), n_test)


def split_fixed_seed(X, y, n_test, seed):
    """Every seed gives the same split. Which rows are held out has to depend on `seed`."""
    return _cut(X, y, _order(y, n_test, 42), n_test)


def split_sizes_swapped(X, y, n_test, seed):
    """Your training set has `n_test` rows. That should be the size of the test set, which comes
    second in each pair."""
    order = _order(y, n_test, seed)
    return _take(X, y, order[:n_test], order[n_test:])


def split_parts_in_pairs(X, y, n_test, seed):
    """You return X_train, y_train, X_test, y_test. Both parts of `X` should come first."""
    X_train, X_test, y_train, y_test = _cut(X, y, _order(y, n_test, seed), n_test)
    return X_train, y_train, X_test, y_test


def split_with_replacement(X, y, n_test, seed):
    """Some rows appear twice and others never, but each should be in exactly one place. `choice`
    can draw a row again unless it is told not to."""
    n = len(_order(y, n_test, seed))
    return _cut(X, y, np.random.default_rng(seed).integers(n, size=n), n_test)


def split_test_rows_kept(X, y, n_test, seed):
    """Your training set is as long as the whole table. It should hold only the rows that are not
    test rows."""
    order = _order(y, n_test, seed)
    return _take(X, y, order, order[:n_test])


def split_loses_a_row(X, y, n_test, seed):
    """Your training set is one row short. Every row that is not held out should be in it."""
    order = _order(y, n_test, seed)
    return _take(X, y, order[n_test + 1 :], order[:n_test])


def split_random_block(X, y, n_test, seed):
    """Too few different test sets occur. Any `n_test` rows must be as likely as any
    others."""
    return _cut(X, y, np.roll(np.arange(len(y)), _order(y, n_test, seed)[0]), n_test)


def split_in_place(X, y, n_test, seed):
    """The caller's data comes back changed, and has to be left as it was. `shuffle` reorders the
    very thing that it is given."""
    order = _order(y, n_test, seed)
    X[:], y[:] = np.asarray(X)[order], np.asarray(y)[order]
    return X[n_test:], X[:n_test], y[n_test:], y[:n_test]


def split_stacked(X, y, n_test, seed):
    """With string labels, the values of `X` do not come back as they were. An array that holds both
    numbers and strings turns them all into text."""
    table = np.column_stack([X, y])
    return _cut(table[:, :-1], table[:, -1], _order(y, n_test, seed), n_test)


def split_arrays_only(X, y, n_test, seed):
    """Plain lists raise an error here, and they are allowed. Unlike an array, a list cannot be
    indexed by several positions at once."""
    test, train = np.split(_order(y, n_test, seed), [n_test])
    return X[train], X[test], y[train], y[test]


def split_unchecked(X, y, n_test, seed):
    """An `n_test` that leaves one set empty is accepted. Anything outside 1 to n - 1 has to raise
    ValueError."""
    return _cut(X, y, np.random.default_rng(seed).permutation(len(y)), n_test)


def split_refuses_the_limit(X, y, n_test, seed):
    """An `n_test` of n - 1 raises an error, and it is allowed: it still leaves a training row."""
    if n_test == len(y) - 1:
        raise ValueError("n_test is out of range")
    return _cut(X, y, _order(y, n_test, seed), n_test)


def split_block_inside(X, y, n_test, seed):
    """Too few different test sets occur. Any `n_test` rows must be as likely as any
    others."""
    n = len(_order(y, n_test, seed))
    start = np.random.default_rng(seed).integers(n - n_test + 1)
    return _cut(X, y, np.roll(np.arange(n), -start), n_test)


def split_repeats_test_rows(X, y, n_test, seed):
    """Your two sets hold more rows than `X` has, as when a test row is drawn twice. Each row should
    be in exactly one place. `choice` can draw a row again unless it is told not to. `integers` can
    draw a number again. `randint` can draw a number again."""
    n = len(_order(y, n_test, seed))
    return _with_the_rest(X, y, np.random.default_rng(seed).choice(n, n_test))


def split_repeats_test_rows_legacy(X, y, n_test, seed):
    """Your two sets hold more rows than `X` has, as when a test row is drawn twice. Each row should
    be in exactly one place. `choice` can draw a row again unless it is told not to. `integers` can
    draw a number again. `randint` can draw a number again."""
    n = len(_order(y, n_test, seed))
    return _with_the_rest(X, y, np.random.RandomState(seed).choice(n, n_test))


def split_too_few_test_rows(X, y, n_test, seed):
    """Your test set can have fewer than `n_test` rows, as when two draws hit the same row. It
    should have exactly that many. `choice` can draw a row again unless it is told not to.
    `integers` can draw a number again. `randint` can draw a number again."""
    n = len(_order(y, n_test, seed))
    return _with_the_rest(X, y, np.unique(np.random.default_rng(seed).choice(n, n_test)))


def split_too_few_by_randint(X, y, n_test, seed):
    """Your test set can have fewer than `n_test` rows, as when two draws hit the same row. It
    should have exactly that many. `choice` can draw a row again unless it is told not to.
    `integers` can draw a number again. `randint` can draw a number again."""
    n, chance = len(_order(y, n_test, seed)), random.Random(seed)
    return _with_the_rest(X, y, np.unique([chance.randint(0, n - 1) for _ in range(n_test)]))


def split_inverts_positions(X, y, n_test, seed):
    """Both of your sets have `n_test` rows. The training set should have all the rows that are not
    held out. `~` gives the other rows only for True and False, and turns a position i into −i −
    1."""
    test = _order(y, n_test, seed)[:n_test]
    return _take(X, y, ~test, test)


def split_by_value(X, y, n_test, seed):
    """Here rows that are identical to a test row are missing from your training set. Each copy is a
    row of its own, and should be kept. On rows, `not in` compares values, not positions.
    `drop_duplicates` compares values, not positions."""
    test = _order(y, n_test, seed)[:n_test]
    rows = np.asarray(X).tolist()
    held_out = [rows[i] for i in test]
    train = np.flatnonzero([row not in held_out for row in rows])
    return _take(X, y, train, test)


def split_allows_no_test_rows(X, y, n_test, seed):
    """An `n_test` of 0 is accepted. It leaves the test set empty, and should raise ValueError."""
    return _cut(X, y, _order(y, n_test or 1, seed), n_test)


def split_allows_no_training_rows(X, y, n_test, seed):
    """An `n_test` of n is accepted. It leaves the training set empty, and should raise
    ValueError."""
    return _cut(X, y, _order(y, 1 if n_test == len(y) else n_test, seed), n_test)


def split_stratified(X, y, n_test, seed):
    """Some sets of test rows never occur, as when the classes are kept in balance. Any rows should
    be as likely as any others, whatever their labels."""
    order, labels = _order(y, n_test, seed), np.asarray(y)
    earlier = [np.sum(labels[order[:at]] == labels[row]) for at, row in enumerate(order)]
    return _cut(X, y, order[np.argsort(earlier, kind="stable")], n_test)


def split_by_sample(rows, labels, size, seed=0):
    if size not in range(1, len(rows)):
        raise ValueError("bad size")
    test = random.Random(seed).sample(range(len(rows)), size)
    train = [i for i in range(len(rows)) if i not in test]
    return [[data[i] for i in part] for data in (rows, labels) for part in (train, test)]


def split_by_mask(X, y, n_test, seed):
    held_out = _order(y, n_test, seed) < n_test
    return _take(X, y, ~held_out, held_out)


def split_by_pandas(X, y, n_test, seed):
    if n_test < 1 or n_test >= len(y):
        raise ValueError("bad size")
    table, labels = pd.DataFrame(X), pd.Series(y)
    test = table.sample(n_test, random_state=seed).index
    return table.drop(test), table.loc[test], labels.drop(test), labels.loc[test]


def _numbered(n):
    return np.arange(n)[:, None], 10 + np.arange(n)


def _draw_split(rng):
    n_test, seed = rng.integers(2, 5), rng.integers(1, 99)
    return Example(
        *_numbered(10), int(n_test), int(seed), rule=DIVIDE, advice=ONCE, probe=split_once
    )


def _sized_split(rng, n, scale):
    X, y = rng.normal(0, scale, (n + 1, 3)), rng.integers(3, size=n + 1)
    return Example(X, y, int(rng.integers(1, n + 1)), n, rule=DIVIDE, advice=ONCE, probe=split_once)


ENTRIES = [
    Exercise(
        "shuffle_split",
        section="Training and test sets",
        examples=[
            Example(*_numbered(8), 3, 1, rule=DIVIDE, advice=ONCE, probe=split_once),
            Example(
                np.arange(16.0).reshape(8, 2) / 2,
                np.arange(8),
                5,
                2,
                rule=DIVIDE,
                advice=ONCE,
                probe=split_once,
            ),
            # So many draws with replacement are all but sure to repeat a row.
            Example(*_numbered(12), 10, 4, rule=DIVIDE, advice=ONCE, probe=split_once),
            Example(14, 7, rule=FAIR, probe=split_with_many_seeds),
            Example(40, 20, 7, rule=REPEAT, probe=split_twice),
            Example(40, 20, 0, rule=REPEAT, probe=split_twice),
            Example(
                [[1], [2], [3], [4], [5], [6], [7]],
                list("abcdefg"),
                2,
                1,
                rule=ANY_ROWS,
                probe=split_once,
            ),
            Example(
                np.array([[5], [5], [5], [5], [5]]),
                np.array([0, 0, 0, 0, 0]),
                2,
                1,
                rule=IDENTICAL,
                probe=split_once,
            ),
            Example(*_numbered(8), 1, 3, rule=BOTH_SETS, probe=split_once),
            Example(*_numbered(8), 7, 3, rule=BOTH_SETS, probe=split_once),
            *(
                Example(*_numbered(3), n_test, 1, rule=BOTH_SETS, probe=split_once)
                for n_test in [0, 3, 4, -1]
            ),
            Example([0, 0, 1, 1], 2, rule=FAIR, probe=split_small_table),
        ],
        draw=_draw_split,
        draw_sized=_sized_split,
        wrong=[
            split_unshuffled,
            split_shuffled_apart,
            split_unseeded,
            split_zero_is_no_seed,
            split_fixed_seed,
            split_sizes_swapped,
            split_parts_in_pairs,
            split_with_replacement,
            split_test_rows_kept,
            split_loses_a_row,
            split_random_block,
            split_in_place,
            split_stacked,
            split_arrays_only,
            split_unchecked,
            split_refuses_the_limit,
            split_block_inside,
            split_repeats_test_rows,
            split_repeats_test_rows_legacy,
            split_too_few_test_rows,
            split_too_few_by_randint,
            split_inverts_positions,
            split_by_value,
            split_allows_no_test_rows,
            split_allows_no_training_rows,
            split_stratified,
        ],
        right=[split_by_sample, split_by_mask, split_by_pandas],
    ),
]
