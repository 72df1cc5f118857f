"""Examples, wrong answers and unusual right answers for `baseline_accuracy`."""

import statistics
from collections import Counter

import numpy as np
import pandas as pd

from knn_helpers.instructor.bank import Example, Exercise

from .shared import LABELS

MAJORITY = "Predict the commonest label of y_train, and return the accuracy on y_test."
TIE = "Of equally common training labels, the smallest wins."
UNSORTED = "Where a label stands in the input should play no part in a tie."
ABSENT = "A label may occur in only one of the two."


def _commonest(labels):
    return min(statistics.multimode(labels))


def _share(label, labels):
    return list(labels).count(label) / len(labels)


def baseline_from_test(y_train, y_test):
    """That is the score of the test set's own commonest label. A model may learn from `y_train`
    only."""
    return _share(_commonest(y_test), y_test)


def baseline_scored_on_train(y_train, y_test):
    """That is the accuracy on the training labels. Score the prediction on `y_test`."""
    return _share(_commonest(y_train), y_train)


def baseline_from_both(y_train, y_test):
    """Here yours is the score of the commonest label of both sets together. The majority should
    come from `y_train` alone."""
    return _share(_commonest([*y_train, *y_test]), y_test)


def baseline_largest_label(y_train, y_test):
    """That is the score of the largest training label. The baseline should predict the one with the
    largest count."""
    return _share(max(y_train), y_test)


def baseline_position(y_train, y_test):
    """That is the score of predicting the commonest label's index in a sorted list of the labels.
    The label itself should be predicted. `argmax` gives a position."""
    return _share(np.unique(y_train, return_counts=True)[1].argmax(), y_test)


def baseline_by_bincount(y_train, y_test):
    """Strings and negative labels raise an error, and both are allowed. `bincount` takes only
    integers from 0 up."""
    return _share(np.bincount(y_train).argmax(), y_test)


def baseline_first_seen(y_train, y_test):
    """In this tie, yours is the score of the label that comes first in `y_train`. The smallest
    should win. `most_common` keeps ties in the order first seen."""
    return _share(Counter(y_train).most_common(1)[0][0], y_test)


def baseline_largest_in_tie(y_train, y_test):
    """In this tie, yours is the score of the largest tied label. The smallest should win."""
    return _share(max(statistics.multimode(y_train)), y_test)


def baseline_best_on_test(y_train, y_test):
    """In this tie, yours is the score of the tied label that does best on `y_test`. The test labels
    should play no part in the choice: the smallest should win."""
    return max(_share(label, y_test) for label in statistics.multimode(y_train))


def baseline_set_order(y_train, y_test):
    """Here yours is the score of a tied label that is not the smallest. The smallest should win. A
    `set` has no useful order, so it cannot settle a tie."""
    tied = statistics.multimode(y_train)
    # A small set keeps integers in the order of their remainders by 8.
    return _share(min(tied, key=lambda y: y if isinstance(y, str) else y % 8), y_test)


def baseline_wrong_divisor(y_train, y_test):
    """That is the number of hits over the number of training labels. Accuracy should be a share of
    `y_test`."""
    return list(y_test).count(_commonest(y_train)) / len(y_train)


def baseline_returns_label(y_train, y_test):
    """That is the commonest label. Go on to find how often it is right on `y_test`."""
    return _commonest(y_train)


def baseline_whole_list(y_train, y_test):
    """The result is 0 whenever `y_test` is a plain list. Unlike an array, a list compared with one
    label is just False."""
    return np.mean(y_test == np.asarray(_commonest(y_train)).item())


def baseline_rounded(y_train, y_test):
    """The result is rounded, and it is wanted in full."""
    return round(_share(_commonest(y_train), y_test), 2)


def baseline_by_chance(y_train, y_test):
    """That is 1 over the number of classes, the score of a blind guess. The baseline should always
    predict the commonest training label."""
    return 1 / len(set(y_train))


def baseline_error(y_train, y_test):
    """That is the share of `y_test` that the baseline gets wrong. Return the share that it gets
    right."""
    return 1 - _share(_commonest(y_train), y_test)


def baseline_tie_as_text(y_train, y_test):
    """In this tie, yours is the score of the label that comes first as text, where "10" is before
    "9". Of numbers, the lowest should win."""
    return _share(min(statistics.multimode(y_train), key=str), y_test)


def baseline_among_test_labels(y_train, y_test):
    """That is the score of the commonest training label of those that occur in `y_test`. The test
    labels should play no part in the choice."""
    shared = [label for label in y_train if label in list(y_test)]
    return _share(_commonest(shared or y_train), y_test)


def baseline_chooses_a_test_label(y_train, y_test):
    """Here yours is the score of a label from `y_test` that is not the commonest in `y_train`. The
    test labels should play no part in the choice, even if the score is then 0."""
    return _share(max(sorted(set(y_test)), key=list(y_train).count), y_test)


def baseline_absent_key(y_train, y_test):
    """Here the commonest training label is not in `y_test`, and that raises an error. It should
    count as a prediction that is never right. `value_counts` lists only the labels that occur."""
    return dict(Counter(y_test))[_commonest(y_train)] / len(y_test)


def baseline_absent_position(y_train, y_test):
    """Here the commonest training label is not in `y_test`, and that raises an error. It should
    count as a prediction that is never right. `value_counts` lists only the labels that occur."""
    labels, counts = np.unique(y_test, return_counts=True)
    return counts[labels == _commonest(y_train)][0] / len(y_test)


def baseline_guesses_in_proportion(y_train, y_test):
    """That is the expected score of guessing at random, each label as often as it occurs in
    `y_train`. The baseline should predict the commonest label every time."""
    return np.mean([_share(label, y_train) for label in y_test])


def baseline_rarest(y_train, y_test):
    """That is the score of the rarest training label. The baseline should predict the commonest."""
    return _share(min(sorted(set(y_train)), key=list(y_train).count), y_test)


def baseline_counts_hits(y_train, y_test):
    """That is the number of test labels that the baseline gets right. The result should be their
    share of `y_test`."""
    return list(y_test).count(_commonest(y_train))


def baseline_percentage(y_train, y_test):
    """That is a percentage. The result should be a share, from 0 to 1."""
    return 100 * _share(_commonest(y_train), y_test)


def baseline_cut_to_test_width(y_train, y_test):
    """Here yours is the score if the commonest label is cut to the width of the test labels. It
    should be compared whole. `full_like` keeps the type of the array that it is given."""
    return np.mean(np.full_like(y_test, _commonest(y_train)) == np.asarray(y_test))


def baseline_by_position(y_train, y_test):
    """Here a label occurs in only one set, and yours is what comes of pairing the two sets' counts
    by position. They should be matched by label."""
    counts = np.unique(y_test, return_counts=True)[1]
    return counts[np.unique(y_train, return_counts=True)[1].argmax()] / len(y_test)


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


ENTRIES = [
    Exercise(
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
            Example([6, 4], [4, 4, 4, 6], rule=TIE),
            Example([0], [1, 2], rule=ABSENT),
            Example([0, 1, 0], [1, 2], rule=ABSENT),
            Example(["Not yet"], ["No"], rule=ABSENT),
            Example(
                [3, 2, 1], [1, 1, 2], rule="More than two labels may tie, and the smallest wins."
            ),
        ],
        draw=_draw_baseline,
        draw_sized=lambda rng, n, scale: Example(
            rng.integers(-2, 4, n),
            rng.integers(-2, 4, 3 * n),
            rule=MAJORITY,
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
            baseline_best_on_test,
            baseline_set_order,
            baseline_wrong_divisor,
            baseline_returns_label,
            baseline_whole_list,
            baseline_rounded,
            baseline_by_chance,
            baseline_error,
            baseline_tie_as_text,
            baseline_among_test_labels,
            baseline_chooses_a_test_label,
            baseline_absent_key,
            baseline_absent_position,
            baseline_guesses_in_proportion,
            baseline_rarest,
            baseline_counts_hits,
            baseline_percentage,
            baseline_cut_to_test_width,
            baseline_by_position,
        ],
        right=[baseline_by_list_count, baseline_by_pandas, baseline_by_tally],
    ),
]
