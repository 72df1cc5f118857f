"""Examples, wrong answers and unusual right answers for `majority_vote`."""

import itertools
import statistics
from collections import Counter

import numpy as np
import pandas as pd

from knn_helpers.instructor.bank import Example, Exercise

from .shared import ANY_INPUT, ANY_LABEL, VOTE_TIE, _vote


def majority_vote_largest_label(labels):
    """That is the largest label. The winner should be the one with the largest count. On a
    dictionary, `max` compares the keys unless it is told otherwise."""
    return max(labels)


def majority_vote_smallest_label(labels):
    """That is the smallest label, as if all had the same count. The most common should win."""
    return min(labels)


def majority_vote_rarest(labels):
    """That is the least common label. The highest count should win."""
    candidates, counts = np.unique(labels, return_counts=True)
    return candidates[counts.argmin()]


def majority_vote_returns_count(labels):
    """That is the winner's number of votes. Return the label that received them."""
    return max(Counter(labels).values())


def majority_vote_returns_position(labels):
    """That is the winner's index in a sorted list of the different labels. Return the label
    itself."""
    return np.unique(labels, return_counts=True)[1].argmax()


def majority_vote_position_in_input(labels):
    """That is what you get if a position in the list of counts is looked up in `labels`, which is
    in another order. `unique` sorts the labels and drops repeats."""
    return labels[np.unique(labels, return_counts=True)[1].argmax()]


def majority_vote_returns_pair(labels):
    """You returned the label together with its count. Return the label alone."""
    return _vote(labels), list(labels).count(_vote(labels))


def majority_vote_by_bincount(labels):
    """Negative labels and strings raise an error, and both are allowed. `bincount` takes only
    integers from 0 up."""
    return np.bincount(labels).argmax()


def majority_vote_first_seen(labels):
    """Here the tie went to the label that comes first in the input. It should go to the smallest.
    `most_common` keeps ties in the order first seen."""
    return Counter(labels).most_common(1)[0][0]


def majority_vote_largest_tied(labels):
    """Your tie went to the largest of the tied labels. It should go to the smallest."""
    return max(statistics.multimode(labels))


def majority_vote_set_order(labels):
    """Here your tie went to a label that is not the smallest of those tied. A `set` is not sorted,
    so its order cannot settle a tie."""
    labels = np.asarray(labels).tolist()
    # The order of a set of strings varies from run to run, so only integers are put in one.
    return _vote(labels) if isinstance(labels[0], str) else max(set(labels), key=labels.count)


def majority_vote_tie_to_any_label(labels):
    """In this tie yours is the smallest of all labels. Only those with the top count may win."""
    winners = statistics.multimode(labels)
    return winners[0] if len(winners) == 1 else min(labels)


def majority_vote_needs_half(labels):
    """You found no winner where no label has over half of the votes. The most common should win
    even then."""
    winner = _vote(labels)
    return winner if 2 * list(labels).count(winner) > len(labels) else None


def majority_vote_sorts_input(labels):
    """The caller's labels come back sorted, and have to be left unchanged. `.sort()` reorders the
    original."""
    labels.sort()
    return _vote(labels)


def majority_vote_half_or_smallest(labels):
    """Here no label has over half of the votes, and yours is the smallest label. That is not a tie:
    the most common should win, however small its share."""
    winner = _vote(labels)
    return winner if 2 * list(labels).count(winner) > len(labels) else min(labels)


def majority_vote_tie_as_text(labels):
    """Here the tie went to the label that comes first as text, where "10" is before "9". Of
    numbers, the lowest should win."""
    return min(statistics.multimode(labels), key=str)


def majority_vote_middle(labels):
    """That is the middle label in sorted order, the median. The most common should win, wherever it
    stands."""
    return statistics.median_low(labels)


def majority_vote_longest_run(labels):
    """That is the label with the longest unbroken run. All of a label's votes should count,
    wherever they stand. `groupby` from itertools groups only equal items that are next to each
    other."""
    return min((-len(list(run)), label) for label, run in itertools.groupby(labels))[1]


def majority_vote_all_tied(labels):
    """In a tie you return all the tied labels. The result should be one label, the smallest of
    them."""
    winners = sorted(statistics.multimode(labels))
    return winners[0] if len(winners) == 1 else winners


def majority_vote_no_winner_in_tie(labels):
    """A tie gives None. It should have a winner too, the smallest of the tied labels."""
    winners = statistics.multimode(labels)
    return winners[0] if len(winners) == 1 else None


def majority_vote_last_tied(labels):
    """Here the tie went to the label whose first vote comes latest in the input. It should go to
    the smallest. `>=` is true of a tie as well."""
    return statistics.multimode(labels)[-1]


def vote_without_last_label(labels):
    """Here the largest label has the most votes, and yours is the winner among the others. Every
    label's count should be compared, the last one's too."""
    others = sorted(set(labels))[:-1] or [labels[0]]
    return max(others, key=list(labels).count)


def vote_by_cancelling(labels):
    """Here yours is the label that is left when unlike votes cancel in pairs. That is sure to be
    the winner only if it has over half of the votes."""
    lead = 0
    for label in labels:
        if lead == 0:
            leader = label
        lead += 1 if label == leader else -1
    return leader


def majority_vote_by_count(votes):
    votes = list(votes)
    return max(sorted(set(votes)), key=votes.count)


def majority_vote_by_counter(labels):
    counts = Counter(labels)
    return min(counts, key=lambda label: (-counts[label], label))


def majority_vote_by_pandas(labels):
    return pd.Series(labels).mode().iloc[0]


def majority_vote_by_running_best(labels):
    best, most = None, 0
    for label in labels:
        count = list(labels).count(label)
        if count > most or (count == most and label < best):
            best, most = label, count
    return best


MOST_COMMON = "Return the label that occurs most often."
ANY_SHARE = "The most common label wins, even without more than half of the votes."
UNSORTED = "Where a label stands in the input should play no part in a tie."


def _draw_labels(rng):
    return Example(rng.choice([-2, 3, 8, 10], rng.integers(1, 8)).tolist(), rule=MOST_COMMON)


ENTRIES = [
    Exercise(
        "majority_vote",
        section="Counting the votes",
        examples=[
            Example([5, 9, 5], rule=MOST_COMMON),
            Example([4, 7, 7], rule=MOST_COMMON),
            Example([7, 4, 7, 4, 7], rule=MOST_COMMON),
            Example([7, 4, 7, 4, 4], rule=MOST_COMMON),
            Example([9, 6, 2, 6, 8], rule=ANY_SHARE),
            Example([3, 3, 5, 7, 9], rule=ANY_SHARE),
            Example([0, 1, 2, 3, 4, 5, 5, 6, 7, 8, 9], rule=ANY_SHARE),
            Example([7], rule=MOST_COMMON),
            Example(["cat", "dog", "dog"], rule=ANY_LABEL),
            Example([-1, 4, -1], rule=ANY_LABEL),
            Example([8, 0], rule=VOTE_TIE, advice=UNSORTED),
            Example([3, 4], rule=VOTE_TIE),
            Example([9, 10], rule=VOTE_TIE),
            Example([-5, -2], rule=VOTE_TIE),
            Example([6, 1, 4, 4, 6], rule=VOTE_TIE),
            Example(["emu", "dog", "cat", "gnu", "badger"], rule=VOTE_TIE, advice=UNSORTED),
            Example(np.array([8, 3, 8]), rule=ANY_INPUT),
            Example(np.array(["dog", "cat", "dog", "cat"]), rule=VOTE_TIE),
        ],
        draw=_draw_labels,
        draw_sized=lambda rng, n, scale: Example(rng.integers(-3, 4, n), rule=MOST_COMMON),
        wrong=[
            majority_vote_largest_label,
            majority_vote_smallest_label,
            majority_vote_rarest,
            majority_vote_returns_count,
            majority_vote_returns_position,
            majority_vote_position_in_input,
            majority_vote_returns_pair,
            majority_vote_by_bincount,
            majority_vote_first_seen,
            majority_vote_largest_tied,
            majority_vote_set_order,
            majority_vote_tie_to_any_label,
            majority_vote_needs_half,
            majority_vote_sorts_input,
            majority_vote_half_or_smallest,
            majority_vote_tie_as_text,
            majority_vote_middle,
            majority_vote_longest_run,
            majority_vote_all_tied,
            majority_vote_no_winner_in_tie,
            majority_vote_last_tied,
            vote_without_last_label,
            vote_by_cancelling,
        ],
        right=[
            majority_vote_by_count,
            majority_vote_by_counter,
            majority_vote_by_pandas,
            majority_vote_by_running_best,
        ],
    ),
]
