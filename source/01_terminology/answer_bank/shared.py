"""The rules, inputs and steps that several exercises of this unit share."""

import numpy as np

from knn_helpers.instructor.bank import Example

LABELS = "Labels may be strings or any integers, in a list or an array."
ONE_SIDE = "Labels are compared position by position, even one that occurs on only one side."
LENGTHS = "Unequal lengths raise ValueError."
EQUAL = 'A wealth equal to the threshold gets "No".'


def _words(lend):
    return np.where(lend, "Yes", "No")


def _require_same_length(y_true, y_pred):
    if len(y_true) != len(y_pred):
        raise ValueError("unequal lengths")


def _agree(y_true, y_pred):
    _require_same_length(y_true, y_pred)
    return np.asarray(y_true) == np.asarray(y_pred)


def _own_codes(labels):
    return np.unique(labels, return_inverse=True)[1]


def _label_examples(rule):
    return [
        Example(np.array([1, 0, 1, 1]), np.array([1, 0, 0, 1]), rule=rule),
        Example(np.array([0, 1, 1]), np.array([1, 1, 0]), rule=rule),
        Example(np.array([0, 1]), np.array([0, 1]), rule=rule),
        Example(np.array([1, 1, 0, 0, 1]), np.array([0, 0, 0, 0, 1]), rule=rule),
        Example(np.array([0, 1, 2, 2]), np.array([1, 1, 2, 2]), rule=ONE_SIDE),
        Example(np.array([1]), np.array([0]), rule=rule),
        Example([0, 1, 1, 0], [1, 1, 0, 1], rule=LABELS),
        Example(np.array([-2, 7, 3, 3]), np.array([2, 7, 0, 3]), rule=LABELS),
        Example(np.uint8([0, 200]), np.uint8([16, 200]), rule=LABELS),
        Example(["Yes", "No", "Maybe", "No"], ["Yes", "Yes", "No", "No"], rule=LABELS),
        Example(np.array(["cat", "dog"]), np.array(["cat", "horse"]), rule=LABELS),
        Example(np.array([1, 0, 1]), np.array([1]), rule=LENGTHS),
        Example(np.array([1]), np.array([1, 0]), rule=LENGTHS),
        Example(np.array([1, 0]), np.array([1, 0, 0]), rule=LENGTHS),
        Example(["No", "No", "a"], ["None", "No", "A"], rule=LABELS),
        Example([900_001, 2], [900_002, 2], rule=LABELS),
        Example([0, 0], [0, 1], rule=LABELS),
    ]


def _draw_labels(rng, rule):
    return Example(*rng.integers(2, size=(2, 5)), rule=rule)


def _sized_labels(rng, n, rule):
    return Example(*rng.integers(-2, 3, (2, 10 * n)), rule=rule)
