"""Examples, wrong answers and unusual right answers for `exhaustive_selection`."""

import itertools
import math

import numpy as np

from knn_helpers.checking.probes.selection import (
    full_search,
)
from knn_helpers.instructor.bank import Example, Exercise

from .shared import (
    _climb,
    _subsets,
)

HIGHEST = "Return the non-empty subset with the highest score."
EVERY_SIZE = "The best subset may be of any size, however poorly the smaller ones score."
FEWEST = "Of subsets with the same score, the one with the fewest features wins."
DICTIONARY = "Of tied subsets of one size, the first in dictionary order wins."
ANY_SCORE = "Scores may be negative or of any size, and may differ by very little."


def exhaustive_is_greedy(n_features, score):
    """That is the subset that forward selection finds. Every subset should be tried here, however
    poor its parts."""
    return _climb(n_features, score)


def exhaustive_minimises(n_features, score):
    """You returned the subset with the lowest score. Here higher is better."""
    return min(_subsets(n_features), key=score)


def exhaustive_returns_score(n_features, score):
    """That is the highest score. Return the subset that achieves it."""
    return max(map(score, _subsets(n_features)))


def exhaustive_position(n_features, score):
    """That is the position of the best subset in a list of them all. Return the subset itself."""
    return np.argmax([score(subset) for subset in _subsets(n_features)])


def exhaustive_from_zero(n_features, score):
    """When every subset scores 0 or less, you return no features. The highest score should win,
    however low it is."""
    best = max(_subsets(n_features), key=score)
    return best if score(best) > 0 else []


def exhaustive_skips_full(n_features, score):
    """Here the best subset holds all the features, and yours does not. The full set should be tried
    too. `range` stops one short of its end."""
    return max(_subsets(n_features)[:-1], key=score, default=[])


def exhaustive_last_tie(n_features, score):
    """In this tie, yours is the largest subset, or the last of its size. The fewest features should
    win, and then the first in dictionary order. Between two scores, `>=` lets a later subset
    replace an equal one."""
    return max(reversed(_subsets(n_features)), key=score)


def exhaustive_binary_order(n_features, score):
    """Here yours is the tied subset that comes first when subsets are counted as binary numbers.
    The fewest features should win, and then the first in dictionary order."""
    return max(sorted(_subsets(n_features), key=lambda s: sum(2**j for j in s)), key=score)


def exhaustive_ignores_size(n_features, score):
    """Here yours is the first tied subset in dictionary order, but a smaller one ties with it. The
    number of features should decide first."""
    return max(sorted(_subsets(n_features)), key=score)


def exhaustive_last_of_size(n_features, score):
    """Here yours is the last in dictionary order of the tied subsets of one size. The first should
    win."""
    return max(_subsets(n_features), key=lambda subset: (score(subset), -len(subset), subset))


def exhaustive_ignores_dictionary_order(n_features, score):
    """Here two subsets of one size tie, and yours is the later in dictionary order. With each in
    increasing order, the first number that differs should decide."""
    by_counting = sorted(_subsets(n_features), key=lambda s: sum(2**j for j in s))
    return max(by_counting, key=lambda subset: (score(subset), -len(subset)))


def exhaustive_rounds_scores(n_features, score):
    """Here your subset scores a little less than the best. Only exactly equal scores should count
    as tied. `round` can make different scores equal. `isclose` accepts scores that differ a
    little."""
    return max(_subsets(n_features), key=lambda subset: round(score(subset), 6))


def exhaustive_scores_empty(n_features, score):
    """Your search calls `score` with something that it does not accept. It takes a list of
    different feature numbers, and the empty subset must not be scored."""
    return max([[], *_subsets(n_features)], key=score)


def exhaustive_single_features(n_features, score):
    """That is the best single feature. Subsets of every size should be tried."""
    return max(_subsets(n_features)[:n_features], key=score)


def exhaustive_gives_up(n_features, score):
    """That is the best subset if the search ends at the first size that brings no improvement. A
    larger subset may still be better."""
    best = None
    for size in range(1, n_features + 1):
        top = list(max(itertools.combinations(range(n_features), size), key=lambda s: score([*s])))
        if best and score(top) <= score(best):
            break
        best = top
    return best


def exhaustive_smallest_sum(n_features, score):
    """Here subsets of one size tie, and yours is the one whose feature numbers have the smaller
    sum. In dictionary order, the first number that differs should decide."""
    return min(_subsets(n_features), key=lambda s: (-score(s), len(s), sum(s)))


def exhaustive_best_parts(n_features, score):
    """Here subsets of one size tie, and yours is the one whose features score better alone. The
    first in dictionary order should win."""
    return max(_subsets(n_features), key=lambda s: (score(s), -len(s), sum(score([j]) for j in s)))


def exhaustive_up_to_three(n_features, score):
    """Here the best subset has more than three features, and yours is smaller. Subsets of every
    size should be tried."""
    return max((subset for subset in _subsets(n_features) if len(subset) <= 3), key=score)


def exhaustive_content_with_one(n_features, score):
    """Here your subset scores 1, and another scores more. A score need not be an accuracy, so no
    value should end the search."""
    return max(_subsets(n_features), key=lambda subset: min(score(subset), 1))


def exhaustive_with_score(n_features, score):
    """You return the score as well. Return only the list of features."""
    best = max(_subsets(n_features), key=score)
    return best, score(best)


def exhaustive_from_minus_one(n_features, score):
    """Here no subset scores above −1, and you return no features. A real score
    can be lower than any number you might start from, and the highest should still win."""
    best = max(_subsets(n_features), key=score)
    return best if score(best) > -1 else []


def exhaustive_prunes(n_features, score):
    """Here the best subset has parts that score less than their own parts, and you miss it. A
    feature that lowers the score can still help once another is added."""

    def only_rises(subset):
        path = [score(subset[:size]) for size in range(1, len(subset) + 1)]
        return path == sorted(path)

    return max(filter(only_rises, _subsets(n_features)), key=score)


def exhaustive_by_size(d, quality):
    best, highest = None, -math.inf
    for size in range(1, d + 1):
        for subset in itertools.combinations(range(d), size):
            if (value := quality(list(subset))) > highest:
                best, highest = subset, value
    return best


def exhaustive_by_argmax(n_features, score):
    subsets = _subsets(n_features)
    return np.array(subsets[np.argmax([score(subset) for subset in subsets])])[::-1]


def exhaustive_by_bits(n_features, score):
    best, highest = [], -math.inf
    for code in range(1, 2**n_features):
        subset = [j for j in range(n_features) if code // 2**j % 2]
        value = score(subset)
        if value > highest or (value == highest and (len(subset), subset) < (len(best), best)):
            best, highest = subset, value
    return best


def _full(n_features, scores, others, rule):
    return Example(n_features, scores, others, rule=rule, probe=full_search)


def _draw_full(rng):
    second, first = (tuple(_subsets(4)[i]) for i in rng.permutation(15)[:2])
    return _full(4, {second: 0.7, first: 0.9}, 0.5, HIGHEST)


def _sized_full(rng, n, scale):
    scores = {tuple(subset): scale * int(rng.integers(-9, 3)) for subset in _subsets(min(n, 6))}
    return _full(min(n, 6), scores, 0, HIGHEST)


ENTRIES = [
    Exercise(
        "exhaustive_selection",
        section="Subsets as bit strings",
        examples=[
            _full(2, {(1,): 0.8}, 0.5, HIGHEST),
            _full(3, {(1,): 0.7, (0, 2): 0.9}, 0.5, HIGHEST),
            _full(3, {(0, 1, 2): 0.9}, 0.5, EVERY_SIZE),
            _full(5, {(0, 1, 2, 3, 4): 0.9}, 0.5, EVERY_SIZE),
            _full(3, {(0,): 0.7, (1,): 0.7, (2,): 0.7, (0, 1, 2): 0.9}, 0.5, EVERY_SIZE),
            _full(1, {(0,): 0.8}, 0.5, HIGHEST),
            _full(3, {(0, 1): 0.9, (2,): 0.9}, 0.5, FEWEST),
            _full(2, {(0,): 0.9, (0, 1): 0.9}, 0.5, FEWEST),
            _full(2, {(0,): 0.9, (1,): 0.9}, 0.5, DICTIONARY),
            _full(4, {(0, 3): 0.9, (1, 2): 0.9}, 0.5, DICTIONARY),
            _full(5, {(0,): 0.1, (1,): 0.1}, 0.5, DICTIONARY),
            _full(5, {(0, 4): 0.9, (1, 2): 0.9}, 0.5, DICTIONARY),
            _full(5, {(0, 1, 4): 0.9, (0, 2, 3): 0.9}, 0.5, DICTIONARY),
            _full(3, {(2,): 0.7, (0, 1): 0.9, (1, 2): 0.9}, 0.5, DICTIONARY),
            _full(2, {(0,): 1, (0, 1): 3}, 0.5, ANY_SCORE),
            _full(2, {(1,): -0.2}, -0.5, ANY_SCORE),
            _full(2, {(1,): 0}, -1, ANY_SCORE),
            _full(2, {(1,): -8e9}, -9e9, ANY_SCORE),
            _full(3, {(0, 1): 0.5000000001}, 0.5, ANY_SCORE),
            _full(3, {(0, 1): 0.1 + 0.2}, 0.3, ANY_SCORE),
        ],
        draw=_draw_full,
        draw_sized=_sized_full,
        wrong=[
            exhaustive_is_greedy,
            exhaustive_minimises,
            exhaustive_returns_score,
            exhaustive_position,
            exhaustive_from_zero,
            exhaustive_skips_full,
            exhaustive_last_tie,
            exhaustive_binary_order,
            exhaustive_ignores_size,
            exhaustive_last_of_size,
            exhaustive_ignores_dictionary_order,
            exhaustive_rounds_scores,
            exhaustive_scores_empty,
            exhaustive_single_features,
            exhaustive_gives_up,
            exhaustive_smallest_sum,
            exhaustive_best_parts,
            exhaustive_up_to_three,
            exhaustive_content_with_one,
            exhaustive_with_score,
            exhaustive_from_minus_one,
            exhaustive_prunes,
        ],
        right=[exhaustive_by_size, exhaustive_by_argmax, exhaustive_by_bits],
    ),
]
