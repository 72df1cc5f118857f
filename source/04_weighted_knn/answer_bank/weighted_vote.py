"""Examples, wrong answers and unusual right answers for `weighted_vote`."""

from collections import Counter
from fractions import Fraction

import numpy as np
import pandas as pd

from knn_helpers.instructor.bank import Example, Exercise

from .shared import (
    _BYTES,
    _UNEQUAL,
    ANY_INPUT,
    ANY_LABEL,
    LENGTHS,
    TINY,
    VOTE_TIE,
    ZERO,
    _backward_weights,
    _draw_voters,
    _equal_weights,
    _first_zero_weights,
    _inverted_totals,
    _mean,
    _padded_weights,
    _require_pairs,
    _sized_distances,
    _squared_weights,
    _totals,
    _vote,
    _weights,
    _winner,
    _zero_dropping_weights,
)


def weighted_vote_plain(labels, distances):
    """That is the winner of a plain vote. The greatest total weight should win, not the greatest
    number of neighbours."""
    return _vote(labels, distances, _equal_weights)


def weighted_vote_nearest_only(labels, distances):
    """That is the label of the heaviest single neighbour. Several lighter ones can outweigh it
    together."""
    _require_pairs(labels, distances)
    return min(zip(-_weights(distances), labels, strict=True))[1]


def weighted_vote_by_distance(labels, distances):
    """That is the winner if far neighbours count for most. The weights should follow 1/d, not d."""
    return _vote(labels, distances, _backward_weights)


def weighted_vote_squared(labels, distances):
    """Here yours is the winner under weights of 1/d². They should follow 1/d."""
    return _vote(labels, distances, _squared_weights)


def weighted_vote_averages(labels, distances):
    """That is the label with the greatest mean weight, where more voters do not help. The greatest
    total should win."""
    totals = _totals(labels, _weights(distances))
    return _winner({label: total / list(labels).count(label) for label, total in totals.items()})


def weighted_vote_overwrites(labels, distances):
    """That is the winner if each label's total is the weight of its last neighbour alone. All of a
    label's neighbours should count."""
    return _winner(dict(zip(labels, _weights(distances), strict=True)))


def weighted_vote_returns_total(labels, distances):
    """That is the winner's total weight. Return the label that earned it."""
    return max(_totals(labels, _weights(distances)).values())


def weighted_vote_returns_position(labels, distances):
    """That is the winner's index in a sorted list of the different labels. Return the label
    itself."""
    return sorted(set(labels)).index(_vote(labels, distances))


def weighted_vote_largest_label(labels, distances):
    """That is the largest label. The winner should be the one with the largest total. On a
    dictionary, `max` compares the keys unless it is told otherwise."""
    return max(_totals(labels, _weights(distances)))


def weighted_vote_by_bincount(labels, distances):
    """Negative labels and strings raise an error, and both are allowed. `bincount` takes only
    integers from 0 up."""
    return np.bincount(labels, _weights(distances)).argmax()


def weighted_vote_averages_labels(labels, distances):
    """That is a weighted mean of the labels, rounded. Labels are names: each needs its own
    total."""
    return round(_mean(labels, _weights(distances)))


def weighted_vote_first_seen(labels, distances):
    """Here the tie went to the label that comes first in the input. It should go to the
    smallest."""
    totals = _totals(labels, _weights(distances))
    return max(totals, key=totals.get)


def weighted_vote_largest_tied(labels, distances):
    """Your tie went to the largest of the tied labels. It should go to the smallest."""
    return max((total, label) for label, total in _totals(labels, _weights(distances)).items())[1]


def weighted_vote_sorts_distances(labels, distances):
    """Here yours is the winner with the distances sorted and the labels left in place. Each
    neighbour should vote with its own distance."""
    return _vote(labels, sorted(distances))


def weighted_vote_first_zero(labels, distances):
    """Here yours is the label of the first neighbour at distance 0. All those at 0 should vote,
    equally."""
    return _vote(labels, distances, _first_zero_weights)


def weighted_vote_infinite_totals(labels, distances):
    """Here two voters at distance 0 count for no more than one, as if each weighed infinity. All
    those at 0 should have an equal, finite vote."""
    return _winner(_totals(labels, 1 / np.array(distances, dtype=float)))


def weighted_vote_padded(labels, distances):
    """Here yours is the winner if a small constant is added to the distances, which swamps tiny
    ones. The weights should follow 1/d exactly."""
    return _vote(labels, distances, _padded_weights)


def weighted_vote_zips(labels, distances):
    """Inputs of different lengths are accepted, and have to raise ValueError. `zip` stops at the
    end of the shorter input."""
    return _vote(labels[: len(distances)], distances[: len(labels)])


def _tied(labels, distances):
    totals = _totals(labels, _weights(distances))
    return [label for label in sorted(totals) if totals[label] == max(totals.values())]


def weighted_vote_tie_to_nearest(labels, distances):
    """Here the tie went to the label of the nearest neighbour. It should go to the smallest of the
    tied labels."""
    tied = _tied(labels, distances)
    return next(labels[i] for i in np.argsort(distances, kind="stable") if labels[i] in tied)


def weighted_vote_tie_to_most_voters(labels, distances):
    """Here the tie went to the label with more neighbours. It should go to the smallest of the tied
    labels."""
    return max(_tied(labels, distances), key=list(labels).count)


def weighted_vote_plain_at_zero(labels, distances):
    """Here a neighbour is at distance 0, and yours is the winner of a plain vote of them all. Only
    those at 0 should vote."""
    return _vote(labels, distances if all(distances) else np.ones(len(distances)))


def weighted_vote_inverts_totals(labels, distances):
    """Here yours is the label with the smallest total distance, so each further neighbour counts
    against its label. Every neighbour should add its own 1/d."""
    return _winner(_inverted_totals(labels, distances))


def weighted_vote_counts_first(labels, distances):
    """Here yours is the label with the most neighbours, though another has more weight. The total
    weight alone should decide, not only when the counts tie."""
    weights = _weights(distances)
    totals, counts = _totals(labels, weights), _totals(labels, weights > 0)
    return _winner({label: (counts[label], totals[label]) for label in totals})


def weighted_vote_times_count(labels, distances):
    """Here yours is the winner if each label's total weight is multiplied by its number of
    neighbours. The total alone should decide: it already grows with every neighbour."""
    weights = _weights(distances)
    totals, counts = _totals(labels, weights), _totals(labels, weights > 0)
    return _winner({label: counts[label] * totals[label] for label in totals})


def weighted_vote_smallest_total(labels, distances):
    """That is the label with the smallest total weight. Unlike a distance, a weight is better when
    it is larger, and the greatest total should win."""
    return _winner(_totals(labels, -_weights(distances)))


def weighted_vote_drops_zeros(labels, distances):
    """Here yours is the winner without the neighbours at distance 0. They are the only ones that
    should vote."""
    return _vote(labels, distances, _zero_dropping_weights)


def weighted_vote_nearly_tied(labels, distances):
    """Here two totals are nearly equal, and yours is the winner if they count as tied. The greater
    should win, by however little. `isclose` takes nearly equal numbers for equal."""
    totals = _totals(labels, _weights(distances))
    return min(label for label in totals if np.isclose(totals[label], max(totals.values())))


def weighted_vote_by_counter(names, gaps):
    _require_pairs(names, gaps)
    totals = Counter()
    for name, gap in zip(names, gaps, strict=True):
        totals[name] += int(gap == 0) if min(gaps) == 0 else 1 / Fraction(float(gap))
    return min(totals, key=lambda name: (-totals[name], name))


def weighted_vote_by_groupby(labels, distances):
    table = pd.DataFrame({"label": labels, "weight": _weights(distances)})
    return table.groupby("label")["weight"].sum().idxmax()


def weighted_vote_by_running_best(labels, distances):
    _require_pairs(labels, distances)
    weights, best, most = _weights(distances), None, 0
    for name in sorted(set(labels)):
        total = sum(weights[i] for i in range(len(labels)) if labels[i] == name)
        if total > most:
            best, most = name, total
    return best


VOTE = "The label with the greatest total of the weights 1/d wins."


def _draw_vote(rng):
    return Example(*_draw_voters(rng), rule=VOTE)


ENTRIES = [
    Exercise(
        "weighted_vote",
        section="Weights",
        examples=[
            Example([5, 9, 9], [1, 3, 4], rule=VOTE),
            Example([5, 9, 9], [2, 3, 4], rule=VOTE),
            Example([4, 4, 8], [7, 8, 2], rule=VOTE),
            Example([2, 8, 5, 5], [3, 2.5, 4, 5], rule=VOTE),
            Example([2, 8], [2, 3], rule=VOTE),
            Example([2, 8], [3, 2], rule=VOTE),
            Example([5, 9, 9], [1, 9, 10], rule=VOTE),
            Example([6, 3, 6], [2, 3, 20], rule=VOTE),
            Example([9, 5, 9], [3, 2, 4], rule=VOTE),
            Example([5, 9, 9], [0.1, 0.21, 0.22], rule=VOTE),
            Example([5, 9, 9], [1000, 1990, 2000], rule=VOTE),
            Example([9, 5, 5], [1000, 2100, 2200], rule=VOTE),
            Example([7], [2], rule=VOTE),
            Example(["Yes", "No", "No"], [1, 3, 4], rule=ANY_LABEL),
            Example([-1, 1, 1], [1, 3, 4], rule=ANY_LABEL),
            Example([5, 9, 9], [1e-12, 3e-12, 4e-12], rule=TINY),
            Example([5, 5, 8], [2, 2, 1], rule=VOTE_TIE),
            Example([8, 8, 5], [2, 2, 1], rule=VOTE_TIE),
            Example([8, 0], [2, 2], rule=VOTE_TIE),
            Example([1, 2], [1.000002, 1], rule="Totals are compared exactly."),
            Example([9, 10, 10], [1, 2, 2], rule=VOTE_TIE),
            Example(["dog", "cat", "cat", "ant"], [1, 2, 2, 4], rule=VOTE_TIE),
            Example([3, 3, 8], [1, 1, 0], rule=ZERO),
            Example([3, 8, 8], [0, 0, 0], rule=ZERO),
            Example([8, 3, 8], [0, 0, 1], rule=ZERO),
            Example([3, 3, 5, 8], [7, 7, 1, 0], rule=ZERO),
            Example([5, 9, 9], [0, 1e-12, 1e-12], rule=TINY),
            Example(np.array([3, 8]), _BYTES, rule=ANY_INPUT),
            Example(np.array([8, 3]), np.array([2.0, 0.5]), rule=ANY_INPUT),
            *(Example(*pair, rule=LENGTHS) for pair in _UNEQUAL),
        ],
        draw=_draw_vote,
        draw_sized=lambda rng, n, scale: Example(
            rng.integers(-2, 3, n), _sized_distances(rng, n, scale), rule=VOTE
        ),
        wrong=[
            weighted_vote_plain,
            weighted_vote_nearest_only,
            weighted_vote_by_distance,
            weighted_vote_squared,
            weighted_vote_averages,
            weighted_vote_overwrites,
            weighted_vote_returns_total,
            weighted_vote_returns_position,
            weighted_vote_largest_label,
            weighted_vote_by_bincount,
            weighted_vote_averages_labels,
            weighted_vote_first_seen,
            weighted_vote_largest_tied,
            weighted_vote_sorts_distances,
            weighted_vote_first_zero,
            weighted_vote_infinite_totals,
            weighted_vote_padded,
            weighted_vote_zips,
            weighted_vote_tie_to_nearest,
            weighted_vote_tie_to_most_voters,
            weighted_vote_plain_at_zero,
            weighted_vote_inverts_totals,
            weighted_vote_counts_first,
            weighted_vote_times_count,
            weighted_vote_smallest_total,
            weighted_vote_drops_zeros,
            weighted_vote_nearly_tied,
        ],
        right=[weighted_vote_by_counter, weighted_vote_by_groupby, weighted_vote_by_running_best],
    ),
]
