"""Examples, wrong answers and unusual right answers for `confusion_counts`."""

from collections import Counter

import numpy as np
import pandas as pd

from knn_helpers.instructor.bank import Example, Exercise

from .shared import ANY_LABELS

COUNTS = "Entry [i, j] counts the rows whose true label is classes[i] and prediction classes[j]."
CLASS_ORDER = "Rows and columns follow classes, in the order given, even for an absent class."
CONFUSION_ERRORS = "Unequal lengths, or a label that is not in classes, raise ValueError."


def _tally(y_true, y_pred, classes):
    if not {*y_true, *y_pred} <= set(classes):
        raise ValueError("a label is not in classes")
    pairs = Counter(zip(y_true, y_pred, strict=True))
    return np.array([[pairs[true, predicted] for predicted in classes] for true in classes])


def confusion_transposed(y_true, y_pred, classes):
    """Your rows are the predictions. The rows should be the true labels."""
    return _tally(y_pred, y_true, classes)


def confusion_as_fractions(y_true, y_pred, classes):
    """Those are fractions of all the rows. Return the counts themselves."""
    return _tally(y_true, y_pred, classes) / len(y_true)


def confusion_counting_once(y_true, y_pred, classes):
    """No count rises above 1, but an entry should count every row with its pair of labels. If it is
    given whole arrays of positions, `+= 1` adds only once to each entry."""
    return np.minimum(_tally(y_true, y_pred, classes), 1)


def confusion_with_shared_rows(y_true, y_pred, classes):
    """All your rows are alike: each counts the predictions for every true label. A row should count
    only its own."""
    return [_tally(y_true, y_pred, classes).sum(axis=0)] * len(classes)


def confusion_in_sorted_order(y_true, y_pred, classes):
    """Here your rows and columns are in sorted order. They should follow the order of classes.
    `unique` sorts what it returns."""
    return _tally(y_true, y_pred, sorted(classes))


def confusion_without_absent_classes(y_true, y_pred, classes):
    """A class that never occurs has vanished. It still needs its row and column of zeros."""
    return _tally(y_true, y_pred, [c for c in classes if c in {*y_true, *y_pred}])


def confusion_with_labels_as_positions(y_true, y_pred, classes):
    """Your table comes out right only when the classes are 0, 1, 2 and so on, in that order. A
    label's row and column should be given by its position in classes, not by its value."""
    counts = np.zeros_like(_tally(y_true, y_pred, classes))
    for true, predicted in zip(y_true, y_pred, strict=True):
        counts[true, predicted] += 1
    return counts


def confusion_of_unequal_lists(y_true, y_pred, classes):
    """Here y_true and y_pred differ in length, and you return a table. That should raise
    ValueError. `zip` stops at the end of the shorter input unless it is told otherwise."""
    shared = min(len(y_true), len(y_pred))
    return _tally(y_true[:shared], y_pred[:shared], classes)


def confusion_skipping_strangers(y_true, y_pred, classes):
    """A label that is not in classes is silently left out, so the counts do not add up. It should
    raise ValueError."""
    strangers = sorted({*y_true, *y_pred} - set(classes))
    return _tally(y_true, y_pred, [*classes, *strangers])[: len(classes), : len(classes)]


def confusion_of_either_label(y_true, y_pred, classes):
    """Each entry counts the rows that have its true label or its predicted label. It should count
    only those that have both."""
    counts = _tally(y_true, y_pred, classes)
    return counts.sum(axis=1)[:, None] + counts.sum(axis=0) - counts


def confusion_as_shares_of_each_class(y_true, y_pred, classes):
    """Those are shares of each true class, so a row adds up to 1. Return the counts themselves."""
    counts = _tally(y_true, y_pred, classes)
    return counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)


def confusion_of_mistakes_only(y_true, y_pred, classes):
    """Your diagonal is all 0. The right predictions should be counted too, and that is their
    place."""
    counts = _tally(y_true, y_pred, classes)
    return counts - np.diag(np.diag(counts))


def confusion_in_both_directions(y_true, y_pred, classes):
    """Your table is symmetric, as when each mistake is entered both ways round. It should be
    counted once, in the row of its true label."""
    counts = _tally(y_true, y_pred, classes)
    return counts + counts.T - np.diag(np.diag(counts))


def confusion_strangers_in_last_class(y_true, y_pred, classes):
    """A label that is not in classes is counted as the last class. It should raise ValueError.
    `get_indexer` gives -1 for a label that it does not find, and raises nothing."""
    true, predicted = ([c if c in classes else classes[-1] for c in y] for y in (y_true, y_pred))
    return _tally(true, predicted, classes)


def confusion_of_labels_seen(y_true, y_pred, classes):
    """Your rows and columns are the labels that occur, in sorted order. They should be those of
    classes, in its order, absent ones included. `crosstab` knows only the labels that occur."""
    counts = _tally(y_true, y_pred, sorted(classes))
    return counts[counts.any(axis=1)][:, counts.any(axis=0)]


def confusion_of_all_labels_seen(y_true, y_pred, classes):
    """Your rows and columns are the labels that occur, in sorted order. They should be those of
    classes, in its order, absent ones included. `unique` gives only the labels that occur, and
    sorts them."""
    _tally(y_true, y_pred, classes)
    return _tally(y_true, y_pred, sorted({*y_true, *y_pred}))


def confusion_refusing_absent_classes(y_true, y_pred, classes):
    """Here a class never occurs, and your code raises an error. That is allowed, and the class
    should get a row and a column of zeros."""
    if {*y_true, *y_pred} != set(classes):
        raise ValueError("the labels are not the classes")
    return _tally(y_true, y_pred, classes)


def confusion_with_key_error(y_true, y_pred, classes):
    """A label that is not in classes raises KeyError, as a failed look-up in a dictionary does. It
    should raise ValueError."""
    place = {label: i for i, label in enumerate(classes)}
    return _tally([place[c] for c in y_true], [place[c] for c in y_pred], range(len(classes)))


def confusion_by_bisection(y_true, y_pred, classes):
    """Here `classes` is not sorted, and labels are not found in their places. Any order should
    work. `searchsorted` finds a place only in a sorted array."""
    table = 0 * _tally(y_true, y_pred, classes)
    np.add.at(table, (np.searchsorted(classes, y_true), np.searchsorted(classes, y_pred)), 1)
    return table


def confusion_by_one_hot(truth, guesses, names):
    rows, columns = (np.asarray(y)[:, None] == np.asarray(names) for y in (truth, guesses))
    if not (rows.any(axis=1).all() and columns.any(axis=1).all()):
        raise ValueError("unknown label")
    return rows.T.astype(float) @ columns


def confusion_as_frame(y_true, y_pred, classes):
    return pd.DataFrame(_tally(y_true, y_pred, classes), index=classes, columns=classes)


def confusion_by_lookup(y_true, y_pred, classes):
    if len(y_true) != len(y_pred):
        raise ValueError("the lengths differ")
    place, table = {c: i for i, c in enumerate(classes)}, [[0] * len(classes) for _ in classes]
    for true, predicted in zip(y_true, y_pred, strict=False):
        if true not in place or predicted not in place:
            raise ValueError("unknown label")
        table[place[true]][place[predicted]] += 1
    return table


def _draw_pairs(rng):
    return Example(rng.integers(0, 2, 6), rng.integers(0, 2, 6), [0, 1], rule=COUNTS)


ENTRIES = [
    Exercise(
        "confusion_counts",
        section="The confusion matrix",
        examples=[
            Example(np.array([0, 0, 0, 1]), np.array([0, 1, 1, 1]), [0, 1], rule=COUNTS),
            Example(np.array([0, 1, 2, 2]), np.array([1, 1, 0, 2]), [0, 1, 2], rule=COUNTS),
            Example([0, 0, 1], [0, 1, 0], [1, 0], rule=CLASS_ORDER),
            Example([0, 2], [2, 2], np.array([0, 1, 2]), rule=CLASS_ORDER),
            Example(["bad", "good"], ["good", "good"], ["good", "bad"], rule=ANY_LABELS),
            Example(np.array([-1, 7, 7]), np.array([7, 7, -1]), [-1, 7], rule=ANY_LABELS),
            Example([0, 1], [0], [0, 1], rule=CONFUSION_ERRORS),
            Example([0], [0, 1], [0, 1], rule=CONFUSION_ERRORS),
            Example([0, 1], [0, 5], [0, 1], rule=CONFUSION_ERRORS),
            Example([0, 5], [0, 1], [0, 1], rule=CONFUSION_ERRORS),
            Example([0, 1], [1, 1], [1, 2], rule=CONFUSION_ERRORS),
            Example(["AB"], ["A"], ["A", "B"], rule=CONFUSION_ERRORS),
            Example([0], [1], [1, 2, 0], rule=CLASS_ORDER),
        ],
        draw=_draw_pairs,
        draw_sized=lambda rng, n, scale: Example(
            *rng.integers(-2, 3, (2, 10 * n)), rng.permutation(7) - 3, rule=COUNTS
        ),
        wrong=[
            confusion_transposed,
            confusion_of_either_label,
            confusion_as_fractions,
            confusion_counting_once,
            confusion_with_shared_rows,
            confusion_in_sorted_order,
            confusion_without_absent_classes,
            confusion_with_labels_as_positions,
            confusion_of_unequal_lists,
            confusion_skipping_strangers,
            confusion_as_shares_of_each_class,
            confusion_of_mistakes_only,
            confusion_in_both_directions,
            confusion_strangers_in_last_class,
            confusion_of_labels_seen,
            confusion_of_all_labels_seen,
            confusion_refusing_absent_classes,
            confusion_with_key_error,
            confusion_by_bisection,
        ],
        right=[confusion_by_one_hot, confusion_as_frame, confusion_by_lookup],
    ),
]
