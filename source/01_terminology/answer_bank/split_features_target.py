"""Examples, wrong answers and unusual right answers for `split_features_target`."""

import numpy as np
import pandas as pd

from knn_helpers.instructor.bank import Example, Exercise

SEPARATE = "Return the table without the target column, then that column."
KEEP = "Every other column is kept, text columns included, in its original order."
EVERY_ROW = "Every row is kept, in its original order, even one with a missing value."


def features_with_target(table, target):
    """The target is still among your features. `drop` returns a new table, and by default leaves
    the old one as it was."""
    return table, table[target]


def features_last_is_target(table, target):
    """That is what you get if the last column is the target. It should be the column named by
    `target`, and may stand anywhere."""
    return table.iloc[:, :-1], table.iloc[:, -1]


def features_fixed_name(table, target):
    """Here the target is not called "repaid", and that raises an error. It may have any name, and
    `target` says which."""
    return table.drop(columns="repaid"), table["repaid"]


def features_popped(table, target):
    """The caller's table has lost a column, and has to be left unchanged. `pop` changes the table
    itself. `del` changes the table itself. `inplace=True` changes the table itself."""
    labels = table.pop(target)
    return table, labels


def features_swapped(table, target):
    """You returned the labels first. The features should come first, then the labels."""
    return table[target], table.drop(columns=target)


def features_sorted(table, target):
    """Your columns come out in alphabetical order, not their original one. `difference` sorts the
    names."""
    return table[table.columns.difference([target])], table[target]


def features_numeric_only(table, target):
    """The text column is missing from your features. Every column but the target should be a
    feature."""
    return table.drop(columns=target).select_dtypes("number"), table[target]


def features_labels_as_table(table, target):
    """Your labels are a table with one column, and should be one-dimensional. A list of names
    selects a table; one name does not."""
    return table.drop(columns=target), table[[target]]


def features_by_substring(table, target):
    """Here a column whose name is part of the target's is lost. Only the target itself should go.
    Between two strings, `not in` looks for a part, not a match."""
    return table[[name for name in table if name not in target]], table[target]


def features_drop_missing(table, target):
    """The row with a missing value is lost. Every row is to be kept. `dropna` removes such rows."""
    complete = table.dropna()
    return complete.drop(columns=target), complete[target]


def features_fill_missing(table, target):
    """The missing value has become a number. The table's values should come back as they are."""
    return table.drop(columns=target).fillna(0), table[target]


def features_before_target(table, target):
    """Your features are only the columns to the left of the target. Those to its right should be
    there too."""
    return table.iloc[:, : list(table).index(target)], table[target]


def features_all_but_last(table, target):
    """Your labels are right, but your features are all the columns but the last. The one to leave
    out should be the target, wherever it stands."""
    return table.iloc[:, :-1], table[target]


def features_labels_as_codes(table, target):
    """Your labels are numbers where the target holds words. They should come back as they are in
    the table."""
    labels = table[target]
    is_numeric = pd.api.types.is_numeric_dtype(labels)
    return table.drop(columns=target), labels if is_numeric else pd.factorize(labels, sort=True)[0]


def features_drop_unlabelled(table, target):
    """The row whose label is missing is lost. Every row should be kept, even that one. `notna` is
    false for such a row. `dropna` removes such rows."""
    labelled = table[table[target].notna()]
    return labelled.drop(columns=target), labelled[target]


def features_drop_repeats(table, target):
    """A row that repeats an earlier one is lost. Every row should be kept. `drop_duplicates`
    removes such rows."""
    distinct = table.drop_duplicates()
    return distinct.drop(columns=target), distinct[target]


def features_drop_longer_names(table, target):
    """Here a column whose name contains the target's is lost. Only the target itself should go.
    Between two strings, `not in` looks for a part, not a match."""
    return table[[name for name in table if target not in name]], table[target]


def features_names_only(table, target):
    """Your features are the names of the columns. They should be a table of those columns'
    values."""
    return [name for name in table if name != target], table[target]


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


ENTRIES = [
    Exercise(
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
                pd.DataFrame({"wealth": [9, 4], "repaid": [1, 0], "age": [30, 45]}),
                "repaid",
                rule=KEEP,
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
                rule=EVERY_ROW,
            ),
            Example(
                pd.DataFrame({"age": [np.nan, 45], "repaid": [1, 0]}), "repaid", rule=EVERY_ROW
            ),
            Example(
                pd.DataFrame({"age": [30, 45], "repaid": [np.nan, 0]}), "repaid", rule=EVERY_ROW
            ),
            Example(pd.DataFrame({"age": [30], "repaid": [1]}), "repaid", rule=EVERY_ROW),
            Example(
                pd.DataFrame({"age": [30, 45], "repaid": [1, 0], "debt": [5, 2]}, index=[3, 3]),
                "repaid",
                rule=EVERY_ROW,
            ),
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
            features_fill_missing,
            features_before_target,
            features_all_but_last,
            features_labels_as_codes,
            features_drop_unlabelled,
            features_drop_repeats,
            features_drop_longer_names,
            features_names_only,
        ],
        right=[features_popped_from_copy, features_by_mask],
    ),
]
