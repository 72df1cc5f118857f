"""Examples, wrong answers and unusual right answers for `zero_one_loss`."""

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

COUNT = "The loss is the number of positions at which the two differ."


def loss_counts_agreements(y_true, y_pred):
    """That is the number of right predictions. The loss should count the wrong ones."""
    return _agree(y_true, y_pred).sum()


def loss_as_share(y_true, y_pred):
    """That is the share of mistakes, the error. In this course the loss should be their number."""
    return (~_agree(y_true, y_pred)).mean()


def loss_as_accuracy(y_true, y_pred):
    """That is the accuracy, the share of right predictions. The loss should count the wrong
    ones."""
    return _agree(y_true, y_pred).mean()


def loss_whole_lists(y_true, y_pred):
    """For plain lists, yours says only whether there is any mistake. Lists compare as wholes, and
    arrays entry by entry."""
    _require_same_length(y_true, y_pred)
    return np.sum(y_true != y_pred)


def loss_subtracts(y_true, y_pred):
    """That adds up how far apart the labels are. They are only names: every mistake should cost
    1."""
    _require_same_length(y_true, y_pred)
    return np.abs(np.asarray(y_true) - np.asarray(y_pred)).sum()


def loss_by_zip(y_true, y_pred):
    """Labels without a partner are ignored. Unequal lengths have to raise ValueError. `zip` stops
    at the end of the shorter input."""
    return sum(a != b for a, b in zip(y_true, y_pred, strict=False))


def loss_by_broadcast(y_true, y_pred):
    """A single label is accepted against several, as if stretched to fit. Those lengths are unequal
    too, and have to raise ValueError."""
    return np.sum(np.asarray(y_true) != np.asarray(y_pred))


def loss_stops_at_first(y_true, y_pred):
    """Your count never passes 1. Every mistake should count, not only the first or the last.
    `break` ends a loop early."""
    return int(not _agree(y_true, y_pred).all())


def loss_skips_last(y_true, y_pred):
    """A mistake in the last position is not counted. Every position should count."""
    return (~_agree(y_true, y_pred))[:-1].sum()


def loss_skips_first(y_true, y_pred):
    """A mistake in the first position is not counted. Every position should count, from 0 on."""
    return (~_agree(y_true, y_pred))[1:].sum()


def loss_by_identity(y_true, y_pred):
    """That is what you get if every position counts as a mistake, even where the labels are equal.
    `is not` compares objects, not their values."""
    _require_same_length(y_true, y_pred)
    return sum(a is not b for a, b in zip(np.asarray(y_true), np.asarray(y_pred), strict=True))


def loss_returns_error(y_true, y_pred):
    """Unequal lengths give a result, and have to raise ValueError. `return ValueError` hands the
    error back as a value, without raising it."""
    if len(y_true) != len(y_pred):
        return None
    return (~_agree(y_true, y_pred)).sum()


def loss_of_class_counts(y_true, y_pred):
    """That is what you get by comparing how often each label occurs, where two opposite mistakes
    cancel. Each prediction should be compared with the label in its own position."""
    _require_same_length(y_true, y_pred)
    truth, guesses = list(y_true), list(y_pred)
    return sum(max(truth.count(label) - guesses.count(label), 0) for label in set(truth))


def loss_squared(y_true, y_pred):
    """That is the sum of the squared differences, a loss for regression. Labels are only names:
    every mistake should cost 1."""
    _require_same_length(y_true, y_pred)
    return np.sum((np.asarray(y_true) - np.asarray(y_pred)) ** 2)


def loss_by_membership(y_true, y_pred):
    """That is the number of predictions that occur nowhere among the true labels. Each should be
    compared with the label in its own position. `isin` ignores positions."""
    _require_same_length(y_true, y_pred)
    return np.sum(~np.isin(y_pred, y_true))


def loss_of_own_codes(y_true, y_pred):
    """That is the count if each side's labels are numbered separately, so that one number can stand
    for two labels. The labels themselves should be compared. `unique` numbers only the labels that
    it is given."""
    return np.sum(~_agree(_own_codes(y_true), _own_codes(y_pred)))


def loss_of_distinct_mistakes(y_true, y_pred):
    """That is the number of different kinds of mistake. One that is made twice should count twice.
    A `set` keeps one of each."""
    return len({(a, b) for a, b in zip(y_true, y_pred, strict=True) if a != b})


def loss_allows_extra_predictions(y_true, y_pred):
    """More predictions than labels are accepted. Unequal lengths should raise ValueError, whichever
    input is longer."""
    return np.sum(~_agree(y_true, y_pred[: len(y_true)]))


def loss_of_each_position(y_true, y_pred):
    """That is a loss for each position. The result should be one number, for all of them
    together."""
    return (~_agree(y_true, y_pred)).astype(int)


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


ENTRIES = [
    Exercise(
        "zero_one_loss",
        section="Loss and accuracy",
        examples=_label_examples(COUNT),
        draw=lambda rng: _draw_labels(rng, COUNT),
        draw_sized=lambda rng, n, scale: _sized_labels(rng, n, COUNT),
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
            loss_of_class_counts,
            loss_squared,
            loss_by_membership,
            loss_of_own_codes,
            loss_of_distinct_mistakes,
            loss_allows_extra_predictions,
            loss_of_each_position,
        ],
        right=[loss_by_strict_zip, loss_from_agreements, loss_by_index],
    ),
]
