"""Assignment 1: examples, wrong answers with their hints, and unusual right answers."""

import random
import statistics
from collections import Counter

import numpy as np
import pandas as pd

from knn_helpers.checking.probes.terminology import split_once, split_twice, split_with_many_seeds
from knn_helpers.instructor.bank import Example, Exercise, Question, Written

LABELS = "Labels may be strings or any integers, in a list or an array."
LENGTHS = "Unequal lengths raise ValueError."

# split_features_target

SEPARATE = "Return the table without the target column, then that column."
KEEP = "Every other column and every row is kept, in its original order."


def features_with_target(table, target):
    """The target is still among your features. `drop` returns a new table: did you keep it?"""
    return table, table[target]


def features_last_is_target(table, target):
    """You take the last column as the target, but it may stand anywhere. Go by its name."""
    return table.iloc[:, :-1], table.iloc[:, -1]


def features_fixed_name(table, target):
    """Your code works only for a column called "repaid". Use the `target` argument."""
    return table.drop(columns="repaid"), table["repaid"]


def features_popped(table, target):
    """You removed the column from the caller's table, as `pop`, `del` and `inplace=True` do."""
    labels = table.pop(target)
    return table, labels


def features_swapped(table, target):
    """You returned the labels first. The features come first, then the labels."""
    return table[target], table.drop(columns=target)


def features_sorted(table, target):
    """Your columns come out in alphabetical order, as `columns.difference` leaves them."""
    return table[table.columns.difference([target])], table[target]


def features_numeric_only(table, target):
    """You dropped the text columns. Every column but the target is a feature."""
    return table.drop(columns=target).select_dtypes("number"), table[target]


def features_labels_as_table(table, target):
    """Your labels are a table with one column. A list of names gives a table; one name does not."""
    return table.drop(columns=target), table[[target]]


def features_by_substring(table, target):
    """A column whose name is part of the target's is lost: between strings, `in` finds parts."""
    return table[[name for name in table if name not in target]], table[target]


def features_drop_missing(table, target):
    """You dropped the rows that have a missing value. Every row is to be kept."""
    complete = table.dropna()
    return complete.drop(columns=target), complete[target]


def features_popped_from_copy(frame, column):
    features = frame.copy()
    return [features, features.pop(column).tolist()]


def features_by_mask(table, target):
    return table.loc[:, table.columns != target], table[target].to_numpy()


def _draw_table(rng):
    names = rng.permutation(["age", "debt", "repaid"]).tolist()
    table = pd.DataFrame({name: rng.integers(10, size=2).tolist() for name in names})
    return Example(table, names[rng.integers(3)], rule=SEPARATE)


def _sized_table(rng, n, scale):
    table = pd.DataFrame(rng.normal(0, scale, (n, rng.integers(2, 9)))).add_prefix("x")
    return Example(table, str(rng.choice(table.columns)), rule=SEPARATE)


SPLIT_FEATURES_TARGET = Exercise(
    "split_features_target",
    section="Features and labels",
    examples=[
        Example(
            pd.DataFrame({"age": [30, 45], "debt": [5, 2], "repaid": ["No", "Yes"]}),
            "repaid",
            rule=SEPARATE,
        ),
        Example(
            pd.DataFrame({"fit": [1, 0], "height": [170, 165], "weight": [68, 75]}),
            "fit",
            rule="The target may have any name and stand anywhere.",
        ),
        Example(
            pd.DataFrame({"wealth": [9, 4], "repaid": [1, 0], "age": [30, 45]}), "repaid", rule=KEEP
        ),
        Example(
            pd.DataFrame({"job": ["cook", "vet"], "pay": [2.5, 4.0], "repaid": [0, 1]}),
            "repaid",
            rule=KEEP,
        ),
        Example(
            pd.DataFrame({"paid": [3, 8], "repaid": [0, 1], "repaid_before": [1, 1]}),
            "repaid",
            rule=KEEP,
        ),
        Example(
            pd.DataFrame({"age": [50, 20, 50], "repaid": [1, 0, 1]}, index=[7, 2, 4]),
            "repaid",
            rule=KEEP,
        ),
        Example(pd.DataFrame({"age": [np.nan, 45], "repaid": [1, 0]}), "repaid", rule=KEEP),
    ],
    draw=_draw_table,
    draw_sized=_sized_table,
    wrong=[
        features_with_target,
        features_last_is_target,
        features_fixed_name,
        features_popped,
        features_swapped,
        features_sorted,
        features_numeric_only,
        features_labels_as_table,
        features_by_substring,
        features_drop_missing,
    ],
    right=[features_popped_from_copy, features_by_mask],
)

# wealth_rule

EXCEEDS = 'Predict "Yes" where the wealth exceeds the threshold, and "No" elsewhere.'
EQUAL = 'A wealth equal to the threshold gets "No".'
NUMBERS = "Wealth is a list or an array of any numeric type, negative or fractional."


def _words(lend):
    return np.where(lend, "Yes", "No")


def rule_at_least(wealth, threshold):
    """You lend when the wealth equals the threshold. It has to exceed it."""
    return _words(np.asarray(wealth) >= threshold)


def rule_skips_equal(wealth, threshold):
    """A borrower whose wealth equals the threshold gets no prediction. They should get "No"."""
    return ["Yes" if amount > threshold else "No" for amount in wealth if amount != threshold]


def rule_reversed(wealth, threshold):
    """You lend to those below the threshold. Look at the comparison, and the order of the words."""
    return _words(np.asarray(wealth) <= threshold)


def rule_booleans(wealth, threshold):
    """You returned the comparison itself, as truth values or as 1 and 0. Turn each into a word."""
    return np.asarray(wealth) > threshold


def rule_lower_case(wealth, threshold):
    """Your words are in lower case. To Python, "yes" and "Yes" are different labels."""
    return np.where(np.asarray(wealth) > threshold, "yes", "no")


def rule_fixed_threshold(wealth, threshold):
    """You always compare with the lesson's 100,000. Use the `threshold` argument."""
    return _words(np.asarray(wealth) > 100_000)


def rule_first_only(wealth, threshold):
    """You answer for the first borrower only. Is your `return` inside the loop?"""
    for amount in wealth:
        return "Yes" if amount > threshold else "No"


def rule_truncated(wealth, threshold):
    """Your "Yes" was cut to "Ye": an array made from "No" has room for two letters an entry."""
    words = np.full(len(wealth), "No")
    words[np.asarray(wealth) > threshold] = "Yes"
    return words


def rule_arrays_only(wealth, threshold):
    """Your code works on arrays but fails on a plain list. Make an array of it first."""
    return _words(wealth > threshold)


def rule_by_subtraction(wealth, threshold):
    """You subtract, and unsigned integers wrap round instead of going negative. Just compare."""
    return _words(np.asarray(wealth) - threshold > 0)


def rule_whole_numbers(wealth, threshold):
    """You turn the wealths into integers, which loses their fractions."""
    return _words(np.asarray(wealth, dtype=int) > threshold)


def rule_by_loop(amounts, limit=100_000):
    return ["No" if amount <= limit else "Yes" for amount in amounts]


def rule_by_series(wealth, threshold):
    return pd.Series(wealth).gt(threshold).map({True: "Yes", False: "No"})


def _draw_wealth(rng):
    return Example(10 * rng.integers(-3, 9, 4), 10 * int(rng.integers(6)) + 5, rule=EXCEEDS)


WEALTH_RULE = Exercise(
    "wealth_rule",
    section="Models and hypotheses",
    examples=[
        Example(np.array([300_000, 10_000]), 100_000, rule=EXCEEDS),
        Example(np.array([20, 80, 60]), 50, rule=EXCEEDS),
        Example(np.array([49, 50, 51]), 50, rule=EQUAL),
        Example(np.array([0, 1]), 0, rule=EQUAL),
        Example([70, 30], 50, rule=NUMBERS),
        Example([70], 50, rule=NUMBERS),
        Example(np.array([-90, -10, 5]), -20, rule=NUMBERS),
        Example(np.array([2.75, 2.25]), 2.5, rule=NUMBERS),
        Example(np.array([10, 200], dtype=np.uint8), 50, rule=NUMBERS),
    ],
    draw=_draw_wealth,
    draw_sized=lambda rng, n, scale: Example(
        rng.normal(0, scale, n), rng.normal(0, scale), rule=EXCEEDS
    ),
    wrong=[
        rule_at_least,
        rule_skips_equal,
        rule_reversed,
        rule_booleans,
        rule_lower_case,
        rule_fixed_threshold,
        rule_first_only,
        rule_truncated,
        rule_arrays_only,
        rule_by_subtraction,
        rule_whole_numbers,
    ],
    right=[rule_by_loop, rule_by_series],
)

# zero_one_loss and accuracy

COUNT = "The loss is the number of positions at which the two differ."
SHARE = "Accuracy is the share of predictions that are right, from 0 to 1, not rounded."


def _require_same_length(y_true, y_pred):
    if len(y_true) != len(y_pred):
        raise ValueError("unequal lengths")


def _agree(y_true, y_pred):
    _require_same_length(y_true, y_pred)
    return np.asarray(y_true) == np.asarray(y_pred)


def loss_counts_agreements(y_true, y_pred):
    """You counted the right predictions. The loss counts the wrong ones."""
    return _agree(y_true, y_pred).sum()


def loss_as_share(y_true, y_pred):
    """That is the share of mistakes, the error. In this course the loss is their number."""
    return (~_agree(y_true, y_pred)).mean()


def loss_as_accuracy(y_true, y_pred):
    """That is the accuracy, the share of right predictions. The loss counts the wrong ones."""
    return _agree(y_true, y_pred).mean()


def loss_whole_lists(y_true, y_pred):
    """Two lists compare as wholes, giving one True or False. Arrays compare entry by entry."""
    _require_same_length(y_true, y_pred)
    return np.sum(y_true != y_pred)


def loss_subtracts(y_true, y_pred):
    """You subtract the labels. They are names, so compare them: every mistake costs 1."""
    _require_same_length(y_true, y_pred)
    return np.abs(np.asarray(y_true) - np.asarray(y_pred)).sum()


def loss_by_zip(y_true, y_pred):
    """Labels without a partner are ignored, as `zip` ignores them. Compare the lengths first."""
    return sum(a != b for a, b in zip(y_true, y_pred, strict=False))


def loss_by_broadcast(y_true, y_pred):
    """NumPy stretched the single label to fit the others. Compare the lengths yourself."""
    return np.sum(np.asarray(y_true) != np.asarray(y_pred))


def loss_stops_at_first(y_true, y_pred):
    """Your count never passes 1. Do you return inside the loop, or set it instead of adding?"""
    return int(not _agree(y_true, y_pred).all())


def loss_skips_last(y_true, y_pred):
    """You never look at the last prediction. Look at where your loop ends."""
    return (~_agree(y_true, y_pred))[:-1].sum()


def loss_skips_first(y_true, y_pred):
    """You never look at the first prediction. Positions start at 0."""
    return (~_agree(y_true, y_pred))[1:].sum()


def loss_by_identity(y_true, y_pred):
    """Equal labels count as mistakes too. Compare values with `!=`, not objects with `is not`."""
    _require_same_length(y_true, y_pred)
    return sum(a is not b for a, b in zip(np.asarray(y_true), np.asarray(y_pred), strict=True))


def loss_returns_error(y_true, y_pred):
    """You return something for unequal lengths. The error has to be raised, with `raise`."""
    if len(y_true) != len(y_pred):
        return None
    return (~_agree(y_true, y_pred)).sum()


def loss_by_strict_zip(truth, guesses):
    return len([1 for a, b in zip(truth, guesses, strict=True) if a != b])


def loss_from_agreements(y_true, y_pred):
    return float(len(y_true) - np.count_nonzero(_agree(y_true, y_pred)))


def loss_by_index(y_true, y_pred):
    _require_same_length(y_true, y_pred)
    mistakes = 0
    for i in range(len(y_true)):
        if y_true[i] != y_pred[i]:
            mistakes += 1
    return mistakes


def accuracy_is_error(y_true, y_pred):
    """That is the share of wrong predictions, the error. Accuracy is the share of right ones."""
    return 1 - _agree(y_true, y_pred).mean()


def accuracy_as_count(y_true, y_pred):
    """That is the number of right predictions. Accuracy is their share of all the predictions."""
    return _agree(y_true, y_pred).sum()


def accuracy_as_percentage(y_true, y_pred):
    """That is a percentage. Return a share, from 0 to 1."""
    return 100 * _agree(y_true, y_pred).mean()


def accuracy_one_minus_count(y_true, y_pred):
    """You took the number of mistakes from 1. The loss is a count: make it a share first."""
    return 1 - (~_agree(y_true, y_pred)).sum()


def accuracy_misplaced_brackets(y_true, y_pred):
    """You took the number of mistakes from 1, and then divided. Divide first."""
    return (1 - (~_agree(y_true, y_pred)).sum()) / len(y_true)


def accuracy_as_rounded_percentage(y_true, y_pred):
    """That is a rounded percentage. Return a share, from 0 to 1, in full."""
    return round(100 * _agree(y_true, y_pred).mean(), 1)


def accuracy_whole_lists(y_true, y_pred):
    """Two lists compare as wholes, giving one True or False. Arrays compare entry by entry."""
    _require_same_length(y_true, y_pred)
    return np.mean(y_true == y_pred)


def accuracy_floored(y_true, y_pred):
    """You only ever return 0 or 1. Do you divide with `//`, or ask whether all are right?"""
    return _agree(y_true, y_pred).sum() // len(y_true)


def accuracy_rounded(y_true, y_pred):
    """You rounded the result. Return it in full, and round only when you print."""
    return round(_agree(y_true, y_pred).mean(), 2)


def accuracy_by_zip(y_true, y_pred):
    """Labels without a partner are ignored, as `zip` ignores them. Compare the lengths first."""
    return sum(a == b for a, b in zip(y_true, y_pred, strict=False)) / len(y_true)


def accuracy_by_broadcast(y_true, y_pred):
    """NumPy stretched the single label to fit the others. Compare the lengths yourself."""
    return np.mean(np.asarray(y_true) == np.asarray(y_pred))


def accuracy_by_fmean(truth, guesses):
    return statistics.fmean([int(a == b) for a, b in zip(truth, guesses, strict=True)])


def accuracy_single_precision(y_true, y_pred):
    return _agree(y_true, y_pred).astype(np.float32).mean()


def _label_examples(rule):
    return [
        Example(np.array([1, 0, 1, 1]), np.array([1, 0, 0, 1]), rule=rule),
        Example(np.array([0, 1, 1]), np.array([1, 1, 0]), rule=rule),
        Example(np.array([0, 1]), np.array([0, 1]), rule=rule),
        Example(np.array([1]), np.array([0]), rule=rule),
        Example([0, 1, 1, 0], [1, 1, 0, 1], rule=LABELS),
        Example(np.array([-2, 7, 3, 3]), np.array([2, 7, 0, 3]), rule=LABELS),
        Example(np.uint8([0, 200]), np.uint8([16, 200]), rule=LABELS),
        Example(["Yes", "No", "Maybe", "No"], ["Yes", "Yes", "No", "No"], rule=LABELS),
        Example(np.array(["cat", "dog"]), np.array(["cat", "horse"]), rule=LABELS),
        Example(np.array([1, 0, 1]), np.array([1]), rule=LENGTHS),
        Example(np.array([1]), np.array([1, 0]), rule=LENGTHS),
        Example(np.array([1, 0]), np.array([1, 0, 0]), rule=LENGTHS),
    ]


def _draw_loss(rng):
    return Example(*rng.integers(2, size=(2, 5)), rule=COUNT)


def _draw_accuracy(rng):
    return Example(*rng.integers(2, size=(2, 5)), rule=SHARE)


ZERO_ONE_LOSS = Exercise(
    "zero_one_loss",
    section="Loss and accuracy",
    examples=_label_examples(COUNT),
    draw=_draw_loss,
    draw_sized=lambda rng, n, scale: Example(*rng.integers(-2, 3, (2, 10 * n)), rule=COUNT),
    wrong=[
        loss_counts_agreements,
        loss_as_share,
        loss_as_accuracy,
        loss_whole_lists,
        loss_subtracts,
        loss_by_zip,
        loss_by_broadcast,
        loss_stops_at_first,
        loss_skips_last,
        loss_skips_first,
        loss_by_identity,
        loss_returns_error,
    ],
    right=[loss_by_strict_zip, loss_from_agreements, loss_by_index],
)
ACCURACY = Exercise(
    "accuracy",
    section="Loss and accuracy",
    examples=_label_examples(SHARE),
    draw=_draw_accuracy,
    draw_sized=lambda rng, n, scale: Example(*rng.integers(-2, 3, (2, 10 * n)), rule=SHARE),
    wrong=[
        accuracy_is_error,
        accuracy_as_count,
        accuracy_as_percentage,
        accuracy_one_minus_count,
        accuracy_misplaced_brackets,
        accuracy_as_rounded_percentage,
        accuracy_whole_lists,
        accuracy_floored,
        accuracy_rounded,
        accuracy_by_zip,
        accuracy_by_broadcast,
    ],
    right=[accuracy_by_fmean, accuracy_single_precision],
)

# baseline_accuracy

MAJORITY = "Predict the commonest label of y_train, and return the accuracy on y_test."
TIE = "Of equally common training labels, the smallest wins."
UNSORTED = "Sets, dicts and Counters are not sorted, so their order cannot settle a tie."
ABSENT = "A label may occur in only one of the two."


def _commonest(labels):
    return min(statistics.multimode(labels))


def _share(label, labels):
    return list(labels).count(label) / len(labels)


def baseline_from_test(y_train, y_test):
    """You took the commonest label of the test set. A model may learn from `y_train` only."""
    return _share(_commonest(y_test), y_test)


def baseline_scored_on_train(y_train, y_test):
    """That is the accuracy on the training labels. Score the prediction on `y_test`."""
    return _share(_commonest(y_train), y_train)


def baseline_from_both(y_train, y_test):
    """You count the test labels too when finding the majority. Use `y_train` only."""
    return _share(_commonest([*y_train, *y_test]), y_test)


def baseline_largest_label(y_train, y_test):
    """You predict the largest label, not the one with the largest count."""
    return _share(max(y_train), y_test)


def baseline_position(y_train, y_test):
    """You predict a position, as `argmax` gives it. Look up the label at that position."""
    return _share(np.unique(y_train, return_counts=True)[1].argmax(), y_test)


def baseline_by_bincount(y_train, y_test):
    """Your counting fails on strings and negative labels, as `np.bincount` does."""
    return _share(np.bincount(y_train).argmax(), y_test)


def baseline_first_seen(y_train, y_test):
    """In a tie you take the label that comes first in `y_train`. The smallest should win."""
    return _share(Counter(y_train).most_common(1)[0][0], y_test)


def baseline_largest_in_tie(y_train, y_test):
    """In a tie you take the largest label. The smallest should win."""
    return _share(max(statistics.multimode(y_train)), y_test)


def baseline_set_order(y_train, y_test):
    """A set has no useful order, so it cannot settle a tie. The smallest label should win."""
    tied = statistics.multimode(y_train)
    # A small set keeps integers in the order of their remainders by 8.
    return _share(min(tied, key=lambda y: y if isinstance(y, str) else y % 8), y_test)


def baseline_wrong_divisor(y_train, y_test):
    """You divide by the number of training labels, but the hits were counted in `y_test`."""
    return list(y_test).count(_commonest(y_train)) / len(y_train)


def baseline_returns_label(y_train, y_test):
    """That is the commonest label. Go on to find how often it is right on `y_test`."""
    return _commonest(y_train)


def baseline_whole_list(y_train, y_test):
    """You compare a whole list with one label, which is just False. Make an array of it first."""
    return np.mean(y_test == np.asarray(_commonest(y_train)).item())


def baseline_rounded(y_train, y_test):
    """You rounded the result. Return it in full, and round only when you print."""
    return round(_share(_commonest(y_train), y_test), 2)


def baseline_by_list_count(train, test):
    train = list(train)
    return _share(max(sorted(set(train)), key=train.count), test)


def baseline_by_pandas(y_train, y_test):
    return pd.Series(y_test).eq(pd.Series(y_train).mode()[0]).mean()


def baseline_by_tally(y_train, y_test):
    counts = {}
    for label in y_train:
        counts[label] = counts.get(label, 0) + 1
    best, most = None, 0
    for label in sorted(counts):
        if counts[label] > most:
            best, most = label, counts[label]
    return sum(label == best for label in y_test) / len(y_test)


def _draw_baseline(rng):
    return Example(rng.integers(2, size=5), rng.integers(2, size=4), rule=MAJORITY)


BASELINE_ACCURACY = Exercise(
    "baseline_accuracy",
    section="The majority baseline",
    examples=[
        Example(np.array([0, 0, 1]), np.array([0, 1, 1, 1]), rule=MAJORITY),
        Example(np.array([0, 1, 1, 2, 1]), np.array([1, 1, 0]), rule=MAJORITY),
        Example(np.array([7, 4, 7]), np.array([7, 7, 7, 4]), rule=LABELS),
        Example(np.array([-1, -1, 1]), np.array([-1, 1, 1, 1]), rule=LABELS),
        Example(["No", "Yes", "Yes"], ["Yes", "No", "No", "No"], rule=LABELS),
        Example(np.array(["No", "No", "Yes"]), np.array(["No", "Yes"]), rule=LABELS),
        Example([1, 0], [0, 1, 1, 1], rule=TIE),
        Example([0, 1], [0, 1, 1, 1], rule=TIE),
        Example([3, 8], [3, 8, 8, 8, 5], rule=TIE, advice=UNSORTED),
        Example([10, 9, 2, 9, 10], [9, 10, 10, 10], rule=TIE),
        Example(["Yes", "No"], ["No", "Yes", "Yes", "Yes", "Late"], rule=TIE, advice=UNSORTED),
        Example([-2, 5, -7], [-7, 5, 5, 5], rule=TIE),
        Example([0], [1, 2], rule=ABSENT),
    ],
    draw=_draw_baseline,
    draw_sized=lambda rng, n, scale: Example(
        rng.integers(-2, 4, n), rng.integers(-2, 4, 3 * n), rule=MAJORITY
    ),
    wrong=[
        baseline_from_test,
        baseline_scored_on_train,
        baseline_from_both,
        baseline_largest_label,
        baseline_position,
        baseline_by_bincount,
        baseline_first_seen,
        baseline_largest_in_tie,
        baseline_set_order,
        baseline_wrong_divisor,
        baseline_returns_label,
        baseline_whole_list,
        baseline_rounded,
    ],
    right=[baseline_by_list_count, baseline_by_pandas, baseline_by_tally],
)

# shuffle_split

DIVIDE = "Return X_train, X_test, y_train, y_test: n_test rows and the rest, each with its label."
ONCE_EACH = (
    "Each row needs one place, and its label the same place. Follow a row through your code."
)
FAIR = "Any n_test rows are as likely as any others, and different seeds give different splits."
REPEAT = "The same seed gives the same split."
ANY_ROWS = "X and y may be lists or arrays, labels may be strings, and rows may be identical."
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


def split_unshuffled(X, y, n_test, seed):
    """You cut the table where it stands. Shuffle first, and index with the shuffled positions."""
    return _cut(X, y, np.sort(_order(y, n_test, seed)), n_test)


def split_shuffled_apart(X, y, n_test, seed):
    """Rows have lost their labels. `X` and `y` must be put in one and the same random order."""
    return _cut(X, np.asarray(y)[_order(y, n_test, seed + 1)], _order(y, n_test, seed), n_test)


def split_unseeded(X, y, n_test, seed):
    """The same seed gives different splits. Does the generator that shuffles get `seed`?"""
    return _cut(X, y, _order(y, n_test, None), n_test)


def split_zero_is_no_seed(X, y, n_test, seed):
    """A seed of 0 is ignored. It is a seed like any other, but `if seed` takes it for False."""
    return _cut(X, y, _order(y, n_test, seed or None), n_test)


def split_fixed_seed(X, y, n_test, seed):
    """Every seed gives the same split. Use the `seed` argument, not a number of your own."""
    return _cut(X, y, _order(y, n_test, 42), n_test)


def split_sizes_swapped(X, y, n_test, seed):
    """Your training set has `n_test` rows. Look at the slices, and the order that you return."""
    order = _order(y, n_test, seed)
    return _take(X, y, order[:n_test], order[n_test:])


def split_parts_in_pairs(X, y, n_test, seed):
    """You return X_train, y_train, X_test, y_test. Both parts of `X` should come first."""
    X_train, X_test, y_train, y_test = _cut(X, y, _order(y, n_test, seed), n_test)
    return X_train, y_train, X_test, y_test


def split_with_replacement(X, y, n_test, seed):
    """Some rows appear twice and others never. Do you draw with replacement, or overlap slices?"""
    n = len(_order(y, n_test, seed))
    return _cut(X, y, np.random.default_rng(seed).integers(n, size=n), n_test)


def split_test_rows_kept(X, y, n_test, seed):
    """Your training set still holds the test rows. Each row belongs in one set only."""
    order = _order(y, n_test, seed)
    return _take(X, y, order, order[:n_test])


def split_loses_a_row(X, y, n_test, seed):
    """Your training set is one row short. A slice includes its start and leaves out its end."""
    order = _order(y, n_test, seed)
    return _take(X, y, order[n_test + 1 :], order[:n_test])


def split_random_block(X, y, n_test, seed):
    """Only a few different test sets can occur, as when you hold out a run of adjacent rows."""
    return _cut(X, y, np.roll(np.arange(len(y)), _order(y, n_test, seed)[0]), n_test)


def split_in_place(X, y, n_test, seed):
    """You shuffled the caller's data, as `shuffle` does. Shuffle a copy, or the positions."""
    order = _order(y, n_test, seed)
    X[:], y[:] = np.asarray(X)[order], np.asarray(y)[order]
    return X[n_test:], X[:n_test], y[n_test:], y[:n_test]


def split_stacked(X, y, n_test, seed):
    """Joining `X` to string labels in one array turned the numbers into text. Keep them apart."""
    table = np.column_stack([X, y])
    return _cut(table[:, :-1], table[:, -1], _order(y, n_test, seed), n_test)


def split_arrays_only(X, y, n_test, seed):
    """Your code fails on plain lists, which cannot be indexed by an array. Convert them first."""
    test, train = np.split(_order(y, n_test, seed), [n_test])
    return X[train], X[test], y[train], y[test]


def split_unchecked(X, y, n_test, seed):
    """You accept an `n_test` that leaves one set empty. Check both ends of its range first."""
    return _cut(X, y, np.random.default_rng(seed).permutation(len(y)), n_test)


def split_refuses_the_limit(X, y, n_test, seed):
    """You refuse an `n_test` of n - 1, which still leaves a training row. Look at your limit."""
    if n_test == len(y) - 1:
        raise ValueError("n_test is out of range")
    return _cut(X, y, _order(y, n_test, seed), n_test)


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
        *_numbered(10), int(n_test), int(seed), rule=DIVIDE, advice=ONCE_EACH, probe=split_once
    )


def _sized_split(rng, n, scale):
    X, y = rng.normal(0, scale, (n + 1, 3)), rng.integers(3, size=n + 1)
    return Example(X, y, int(rng.integers(1, n + 1)), n, rule=DIVIDE, probe=split_once)


SHUFFLE_SPLIT = Exercise(
    "shuffle_split",
    section="Training and test sets",
    examples=[
        Example(*_numbered(8), 3, 1, rule=DIVIDE, advice=ONCE_EACH, probe=split_once),
        Example(
            np.arange(16.0).reshape(8, 2) / 2,
            np.arange(8),
            5,
            2,
            rule=DIVIDE,
            advice=ONCE_EACH,
            probe=split_once,
        ),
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
            rule=ANY_ROWS,
            probe=split_once,
        ),
        Example(*_numbered(8), 1, 3, rule=BOTH_SETS, probe=split_once),
        Example(*_numbered(8), 7, 3, rule=BOTH_SETS, probe=split_once),
        *(
            Example(*_numbered(3), n_test, 1, rule=BOTH_SETS, probe=split_once)
            for n_test in [0, 3, 4, -1]
        ),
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
    ],
    right=[split_by_sample, split_by_mask, split_by_pandas],
)

# best_threshold

FEWEST = "Return the candidate for which wealth_rule makes the fewest mistakes."
SMALLEST = "Of candidates with the same loss, the smallest wins, whatever their order."
ANY_CANDIDATES = "The inputs are lists or arrays, and a single candidate is the best one."


def _losses(wealth, repaid, candidates):
    return [np.sum(_words(np.asarray(wealth) > t) != np.asarray(repaid)) for t in candidates]


def _lowest(losses, candidates):
    return min(zip(losses, candidates, strict=True))[1]


def threshold_position(wealth, repaid, candidates):
    """That is the position of the best candidate. Return the candidate itself."""
    return np.argmin(_losses(wealth, repaid, sorted(candidates)))


def threshold_returns_loss(wealth, repaid, candidates):
    """That is the lowest loss. Return the threshold that achieves it."""
    return min(_losses(wealth, repaid, candidates))


def threshold_worst(wealth, repaid, candidates):
    """You picked the candidate with the most mistakes. For a loss, lower is better."""
    return _lowest(-np.array(_losses(wealth, repaid, candidates)), candidates)


def threshold_first_listed(wealth, repaid, candidates):
    """In a tie you keep the candidate listed first. They may be in any order: take the smallest."""
    return candidates[np.argmin(_losses(wealth, repaid, candidates))]


def threshold_last_listed(wealth, repaid, candidates):
    """In a tie you keep the candidate listed last, as `<=` does. The smallest should win."""
    return candidates[::-1][np.argmin(_losses(wealth, repaid, candidates[::-1]))]


def threshold_largest_in_tie(wealth, repaid, candidates):
    """In a tie you take the largest candidate. The smallest should win."""
    return -_lowest(_losses(wealth, repaid, candidates), -np.asarray(candidates))


def threshold_at_least(wealth, repaid, candidates):
    """Your losses count a wealth equal to the threshold as "Yes". `wealth_rule` says "No"."""
    losses = [np.sum(_words(np.asarray(wealth) >= t) != np.asarray(repaid)) for t in candidates]
    return _lowest(losses, candidates)


def threshold_from_wealths(wealth, repaid, candidates):
    """You try the borrowers' wealths as thresholds. Try the `candidates`."""
    return _lowest(_losses(wealth, repaid, wealth), wealth)


def threshold_first_dip(wealth, repaid, candidates):
    """You stop as soon as the loss rises, but it can fall again. Try every candidate."""
    ascending = sorted(candidates)
    losses = _losses(wealth, repaid, ascending)
    end = next((i for i in range(1, len(losses)) if losses[i] > losses[i - 1]), len(losses))
    return _lowest(losses[:end], ascending[:end])


def threshold_never_replaced(wealth, repaid, candidates):
    """You keep the first candidate. Is `return` in the loop, or does the best loss start at 0?"""
    return min(candidates)


def threshold_always_replaced(wealth, repaid, candidates):
    """You keep the last candidate. When you find a better one, do you update the best loss too?"""
    return max(candidates)


def threshold_default_survives(wealth, repaid, candidates):
    """When every prediction is wrong, your starting value is returned. It is not a candidate."""
    losses = _losses(wealth, repaid, candidates)
    return _lowest(losses, candidates) if min(losses) < len(wealth) else 0


def threshold_position_in_other_order(wealth, repaid, candidates):
    """You find a position among the sorted candidates, and look it up among the unsorted ones."""
    return candidates[np.argmin(_losses(wealth, repaid, sorted(candidates)))]


def threshold_sorts_input(wealth, repaid, candidates):
    """You sorted the caller's candidates, as `.sort()` does. `sorted` makes a new list."""
    candidates.sort()
    return _lowest(_losses(wealth, repaid, candidates), candidates)


def threshold_by_loop(amounts, outcomes, options):
    best, fewest = None, len(amounts) + 1
    for option in sorted(options):
        pairs = zip(amounts, outcomes, strict=True)
        wrong = sum((amount > option) != (outcome == "Yes") for amount, outcome in pairs)
        if wrong < fewest:
            best, fewest = option, wrong
    return float(best)


def threshold_by_broadcast(wealth, repaid, candidates):
    options = np.unique(candidates)
    right = (np.asarray(wealth) > options[:, None]) == (np.asarray(repaid) == "Yes")
    return options[right.mean(axis=1).argmax()]


def _draw_threshold(rng):
    wealth, repaid = 10 * rng.permutation(5) + 10, rng.choice(["Yes", "No"], 5)
    return Example(wealth, repaid, 10 * rng.permutation(6)[:4] + 5, rule=f"{FEWEST} {SMALLEST}")


def _sized_threshold(rng, n, scale):
    wealth, candidates = rng.normal(0, scale, n), rng.normal(0, scale, rng.integers(1, 12))
    return Example(wealth, rng.choice(["Yes", "No"], n), candidates, rule=FEWEST)


def _borrowers(wealth, outcomes, candidates, rule):
    repaid = ["Yes" if outcome == "Y" else "No" for outcome in outcomes]
    return Example(np.array(wealth), np.array(repaid), np.array(candidates), rule=rule)


BEST_THRESHOLD = Exercise(
    "best_threshold",
    section="Loss and accuracy",
    examples=[
        _borrowers([10, 30, 50], "NNY", [5, 20, 40, 60], FEWEST),
        _borrowers([10, 20, 30, 40], "YNNY", [5, 15, 25, 35], FEWEST),
        _borrowers([30, 10], "YY", [5, 20, 40], FEWEST),
        _borrowers([30, 10], "NN", [5, 20, 40], FEWEST),
        _borrowers([10, 50], "NY", [20, 30, 40], SMALLEST),
        _borrowers([10, 50], "NY", [30, 20, 40, 25], SMALLEST),
        _borrowers([-50, 50], "NY", [*range(12, 0, -1), *range(-12, 0), -60], SMALLEST),
        _borrowers([10, 20], "NY", [10, 20], EQUAL),
        Example([-2.5, 0.75], ["No", "Yes"], [1.5, -3.5, 0.5], rule=ANY_CANDIDATES),
        Example([10, 50], ["Yes", "No"], [30], rule=ANY_CANDIDATES),
    ],
    draw=_draw_threshold,
    draw_sized=_sized_threshold,
    wrong=[
        threshold_position,
        threshold_returns_loss,
        threshold_worst,
        threshold_first_listed,
        threshold_last_listed,
        threshold_largest_in_tie,
        threshold_at_least,
        threshold_from_wealths,
        threshold_first_dip,
        threshold_never_replaced,
        threshold_always_replaced,
        threshold_default_survives,
        threshold_position_in_other_order,
        threshold_sorts_input,
    ],
    right=[threshold_by_loop, threshold_by_broadcast],
)

ENTRIES = [
    SPLIT_FEATURES_TARGET,
    WEALTH_RULE,
    ZERO_ONE_LOSS,
    ACCURACY,
    BASELINE_ACCURACY,
    SHUFFLE_SPLIT,
    BEST_THRESHOLD,
    Written("w_learning_curve", section="Why a test set works"),
    Question(
        "q_learning_task",
        section="Features and labels",
        options="abcd",
        wrong={
            "a": "Nothing here chooses actions and learns from their results. The company has a "
            "fixed record, with the answer beside each journey.",
            "b": "The route is known beforehand, so it is a feature. The kind of task depends on "
            "the thing to be predicted.",
            "d": "New instances never have labels. What counts is whether the past ones do.",
        },
    ),
    Question(
        "q_word_counts",
        section="Features and labels",
        options="abcd",
        wrong={
            "b": "A column must mean the same in every row, so each word of the vocabulary has "
            "one, whether or not this email uses it.",
            "c": "That table is on its side: X has a row for each instance.",
            "d": "Dense means that few entries are zero. An email of 80 words leaves nearly all "
            "of its counts at zero.",
        },
    ),
    Question(
        "q_candidate_spacing",
        section="Overfitting",
        options="abcd",
        wrong={
            "a": "Training sets a parameter, and you set a hyperparameter beforehand. Which of "
            "the two does best_threshold find?",
            "b": "The finest spacing contains the other two hypothesis classes, so it cannot lose "
            "on the training rows, even if it overfits.",
            "c": "Rows that help to make a choice no longer give a fair estimate of the risk. "
            "The test set is used once, after all tuning.",
        },
    ),
    Question(
        "q_free_lunch",
        section="No free lunch",
        options="abcd",
        wrong={
            "a": "Risk belongs to one population. A test set of loans says nothing of heartbeats.",
            "c": "Learners are equal only on average over all possible problems. On any one "
            "problem, some really are better.",
            "d": "Every learner makes assumptions. Without them it could say nothing about "
            "instances that it has not seen.",
        },
    ),
]
