"""Examples, wrong answers and unusual right answers for `accuracy`."""

import statistics

import numpy as np

from knn_helpers.instructor.bank import Exercise

from .shared import (
    _agree,
    _draw_labels,
    _label_examples,
    _own_codes,
    _require_same_length,
    _sized_labels,
)

SHARE = "Accuracy is the share of predictions that are right, from 0 to 1, not rounded."


def accuracy_is_error(y_true, y_pred):
    """That is the share of wrong predictions, the error. Return the share of right ones."""
    return 1 - _agree(y_true, y_pred).mean()


def accuracy_as_count(y_true, y_pred):
    """That is the number of right predictions. Return their share of all the predictions."""
    return _agree(y_true, y_pred).sum()


def accuracy_as_percentage(y_true, y_pred):
    """That is a percentage. Return a share, from 0 to 1."""
    return 100 * _agree(y_true, y_pred).mean()


def accuracy_one_minus_count(y_true, y_pred):
    """That is 1 minus the number of mistakes. The loss is a count, and accuracy is a share."""
    return 1 - (~_agree(y_true, y_pred)).sum()


def accuracy_misplaced_brackets(y_true, y_pred):
    """That is (1 − mistakes) / n. Accuracy is 1 minus the share of mistakes."""
    return (1 - (~_agree(y_true, y_pred)).sum()) / len(y_true)


def accuracy_as_rounded_percentage(y_true, y_pred):
    """That is a rounded percentage. Return a share, from 0 to 1, in full."""
    return round(100 * _agree(y_true, y_pred).mean(), 1)


def accuracy_whole_lists(y_true, y_pred):
    """For plain lists, yours says only whether all the predictions are right. Lists compare as
    wholes, and arrays entry by entry."""
    _require_same_length(y_true, y_pred)
    return np.mean(y_true == y_pred)


def accuracy_floored(y_true, y_pred):
    """Your result is only ever 0 or 1, with no share in between. `//` drops the fraction of a
    division."""
    return _agree(y_true, y_pred).sum() // len(y_true)


def accuracy_rounded(y_true, y_pred):
    """The result is rounded, and it is wanted in full."""
    return round(_agree(y_true, y_pred).mean(), 2)


def accuracy_by_zip(y_true, y_pred):
    """Labels without a partner are ignored. Unequal lengths have to raise ValueError. `zip` stops
    at the end of the shorter input."""
    return sum(a == b for a, b in zip(y_true, y_pred, strict=False)) / len(y_true)


def accuracy_by_broadcast(y_true, y_pred):
    """A single label is accepted against several, as if stretched to fit. Those lengths are unequal
    too, and have to raise ValueError."""
    return np.mean(np.asarray(y_true) == np.asarray(y_pred))


def accuracy_by_class(y_true, y_pred):
    """That is the mean of each class's own accuracy, so a row of a rare class counts for more.
    Every prediction should count equally."""
    right, truth = _agree(y_true, y_pred), np.asarray(y_true)
    return np.mean([right[truth == label].mean() for label in np.unique(truth)])


def accuracy_of_class_counts(y_true, y_pred):
    """That is what you get by comparing how often each label occurs, where two opposite mistakes
    cancel. Each prediction should be compared with the label in its own position."""
    _require_same_length(y_true, y_pred)
    truth, guesses = list(y_true), list(y_pred)
    return sum(min(truth.count(label), guesses.count(label)) for label in set(truth)) / len(truth)


def accuracy_of_own_codes(y_true, y_pred):
    """That is the share of matches if each side's labels are numbered separately, so that one
    number can stand for two labels. The labels themselves should be compared. A `crosstab` has
    matches on its diagonal only if both sides hold the same labels."""
    return _agree(_own_codes(y_true), _own_codes(y_pred)).mean()


def accuracy_gives_none(y_true, y_pred):
    """Unequal lengths give None, and should raise ValueError. `except` stops an error from reaching
    the caller. `print` only shows a message."""
    return _agree(y_true, y_pred).mean() if len(y_true) == len(y_pred) else None


def accuracy_by_membership(y_true, y_pred):
    """That is the share of predictions that occur anywhere among the true labels. Each should be
    compared with the label in its own position. `isin` ignores positions."""
    _require_same_length(y_true, y_pred)
    return np.isin(y_pred, y_true).mean()


def accuracy_right_over_wrong(y_true, y_pred):
    """That is the number of right predictions over the number of wrong ones. It should be their
    share of all the predictions."""
    right = _agree(y_true, y_pred)
    return int(right.sum()) / int((~right).sum())


def accuracy_of_ones_only(y_true, y_pred):
    """That is the share of rows where both labels are 1. A right prediction of any other label
    should count too."""
    return np.mean(_agree(y_true, y_pred) & (np.asarray(y_true) == 1))


def accuracy_allows_extra_predictions(y_true, y_pred):
    """More predictions than labels are accepted. Unequal lengths should raise ValueError, whichever
    input is longer."""
    return _agree(y_true, y_pred[: len(y_true)]).mean()


def accuracy_of_two_classes(y_true, y_pred):
    """Only right predictions of the labels 0 and 1 are counted. A label can be any number or
    word."""
    return np.mean(_agree(y_true, y_pred) & [label in (0, 1) for label in y_true])


def accuracy_by_fmean(truth, guesses):
    return statistics.fmean([int(a == b) for a, b in zip(truth, guesses, strict=True)])


def accuracy_single_precision(y_true, y_pred):
    return _agree(y_true, y_pred).astype(np.float32).mean()


ENTRIES = [
    Exercise(
        "accuracy",
        section="Loss and accuracy",
        examples=_label_examples(SHARE),
        draw=lambda rng: _draw_labels(rng, SHARE),
        draw_sized=lambda rng, n, scale: _sized_labels(rng, n, SHARE),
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
            accuracy_by_class,
            accuracy_of_class_counts,
            accuracy_of_own_codes,
            accuracy_gives_none,
            accuracy_by_membership,
            accuracy_right_over_wrong,
            accuracy_of_ones_only,
            accuracy_allows_extra_predictions,
            accuracy_of_two_classes,
        ],
        right=[accuracy_by_fmean, accuracy_single_precision],
    ),
]
