"""Examples, wrong answers and unusual right answers for `forward_selection`."""

import math

import numpy as np

from knn_helpers.checking.probes.selection import (
    greedy_search,
)
from knn_helpers.instructor.bank import Example, Exercise

from .shared import _climb, _round, _subsets

GREEDY = "Each round adds the feature that scores best with those chosen, while that improves."
STRICT = "A feature is added only if it strictly improves the score, by however little."
LOWEST = "A tie within a round goes to the lowest feature number."
NEGATIVE = "Scores may be negative, and the first round always takes a feature."
AFRESH = "Every round tries all the unused features, and keeps those already chosen."
ANY_SIZE = "Scores may be of any size."
RUNS_OUT = "The search also stops when every feature has been taken."


def forward_from_zero(n_features, score):
    """When every feature scores 0 or less, you return none. Round 1 should always take one,
    whatever its score."""
    return _climb(n_features, score, start=0)


def forward_from_minus_one(n_features, score):
    """Here the scores are far below zero, and you return no features. Round 1 has no score to beat:
    a real one can be lower than any number you might choose."""
    return _climb(n_features, score, start=-1)


def forward_adds_on_equal(n_features, score):
    """Here your last feature only equals the score so far. It must strictly improve on it."""
    return _climb(n_features, score, stalls=lambda new, old: new < old)


def forward_needs_margin(n_features, score):
    """Here another feature would improve the score a little, and it is missing. Any improvement
    should count, with no margin and no rounding."""
    return _climb(n_features, score, stalls=lambda new, old: new <= old + 0.001)


def forward_never_stops(n_features, score):
    """Here your list holds every feature. The search should stop when a round does not beat the
    score so far."""
    return _climb(n_features, score, stalls=lambda new, old: False)


def forward_one_round(n_features, score):
    """Here your list has no second feature. The rounds should go on while some feature, scored
    together with those chosen, improves on them."""
    return _climb(n_features, score)[:1]


def forward_sorted(n_features, score):
    """Those are the right features, but sorted. Return them in the order that you chose them."""
    return sorted(_climb(n_features, score))


def forward_last_tie(n_features, score):
    """Here yours is the highest of the tied feature numbers, and the lowest should win. Between two
    scores, `>=` lets a later feature replace an equal one."""
    return _climb(n_features, score, tie=-1)


def forward_minimises(n_features, score):
    """Those are the features with the lowest scores, as if these were errors. Here higher is
    better."""
    return _climb(n_features, lambda features: -score(features))


def forward_keeps_failed_feature(n_features, score):
    """Your list ends with the feature whose round brought no improvement. That round should add
    nothing."""
    chosen = _climb(n_features, score)
    return chosen if len(chosen) == n_features else [*chosen, _round(n_features, score, chosen)[1]]


def forward_ranks_once(n_features, score):
    """That is what you get if the features are ranked once, each by its score alone. Each round
    should score them afresh, together with those chosen."""
    ranked = sorted(range(n_features), key=lambda j: -score([j]))
    size = 1
    while size < n_features and score(ranked[: size + 1]) > score(ranked[:size]):
        size += 1
    return ranked[:size]


def forward_first_improvement(n_features, score):
    """That is the result of adding each feature that helps, in order of number. A round should try
    them all, and add only the best."""
    chosen, best = [], -math.inf
    for j in range(n_features):
        if (new := score([*chosen, j])) > best:
            chosen, best = [*chosen, j], new
    return chosen


def forward_stale_best(n_features, score):
    """Your list takes a feature that beats round 1's score, but not the latest. The score to beat
    should be that of all the features chosen so far."""
    first, _ = _round(n_features, score, [])
    return _climb(n_features, score, stalls=lambda new, old: old > -math.inf and new <= first)


def forward_runs_out(n_features, score):
    """Here every feature should be taken, and your search raises an error. It should simply stop
    when none is left. `max` fails when it has nothing to choose from. `argmax` fails on an empty
    list."""
    chosen = _climb(n_features, score)
    _round(n_features, score, chosen)
    return chosen


def forward_positions(n_features, score):
    """That is what you get if the winner's position in the list of unused features is taken for its
    feature number. The two differ once a lower feature has been taken."""
    chosen = _climb(n_features, score)
    return [j - sum(earlier < j for earlier in chosen[:i]) for i, j in enumerate(chosen)]


def forward_continues_from_positions(n_features, score):
    """That is what you get if the winner's position in the list of unused features is taken for its
    feature number. The two differ once a lower feature has been taken."""
    chosen, best = [], -math.inf
    while len(chosen) < n_features:
        scores = [score([*chosen, j]) for j in range(n_features) if j not in chosen]
        if max(scores) <= best:
            break
        best = max(scores)
        chosen.append(scores.index(best))
    return chosen


def forward_with_score(n_features, score):
    """You return the score as well. Return only the list of features."""
    chosen = _climb(n_features, score)
    return chosen, score(chosen)


def forward_scores_empty(n_features, score):
    """Your search calls `score` with something that it does not accept. The empty list has no
    score, and the first round needs none to beat."""
    return _climb(n_features, score, start=score([]))


def forward_retries_chosen(n_features, score):
    """Your search calls `score` with something that it does not accept. No feature may be in its
    list twice, so a round should try only the unused ones."""
    chosen = _climb(n_features, score)
    score([*chosen, chosen[0]])
    return chosen


def forward_best_stage(n_features, score):
    """That is what you get by going on to the last feature, and keeping the best list on the way.
    The search should stop at the first round that does not improve."""
    order = _climb(n_features, score, stalls=lambda new, old: False)
    return max((order[:size] for size in range(1, n_features + 1)), key=score)


def forward_is_exhaustive(n_features, score):
    """That is the best of all the subsets, in increasing order. Greedy search should add one
    feature a round, and list them as chosen, even if it misses the best."""
    return max(_subsets(n_features), key=score)


def forward_discards_failures(n_features, score):
    """Here your list lacks a feature that did not help in one round, but helps in a later one.
    Every round should try all the unused features."""
    chosen, best, pool = [], -math.inf, range(n_features)
    while pool := [j for j in pool if j not in chosen and score([*chosen, j]) > best]:
        feature = max(pool, key=lambda j: score([*chosen, j]))
        chosen, best = [*chosen, feature], score([*chosen, feature])
    return chosen


def forward_drops_chosen(n_features, score):
    """Here your list lacks a feature that an earlier round took. A feature should stay once it is
    chosen, even if the others score more without it."""
    chosen = _climb(n_features, score)
    return max([chosen, *([i for i in chosen if i != j] for j in chosen[:-1])], key=score)


def forward_by_ratio(n_features, score):
    """Here the scores are negative, and your list is the one that comes of taking a larger size for
    an improvement, as a ratio of two scores does. The higher score should count as better, whatever
    its sign."""

    def stalls(new, old):
        return old > -math.inf and (new / old <= 1 if old else new <= 0)

    return _climb(n_features, score, stalls=stalls)


def forward_content_with_one(n_features, score):
    """Here your search stops at a score of 1, and another feature would raise it. A score need not
    be an accuracy, so the rounds should go on while it improves."""
    return _climb(n_features, score, stalls=lambda new, old: new <= old or old == 1)


def forward_three_rounds(n_features, score):
    """Here your list stops at three features, and a fourth would improve the score. The rounds
    should go on for as long as it improves."""
    return _climb(n_features, score)[:3]


def forward_tie_to_best_alone(n_features, score):
    """Here features tie in a later round, and yours is the one that scores better alone. The lowest
    feature number should win."""

    def ranked(features):
        return score(features), score(features[-1:])

    return _climb(n_features, ranked, (-math.inf,), lambda new, old: new[0] <= old[0])


def forward_leaves_the_last(n_features, score):
    """Here every feature should be taken, and your list lacks the last. The rounds should go on
    until none is left, if each improves the score."""
    return _climb(n_features, score)[: n_features - 1]


def forward_takes_each_that_helps_in_passes(n_features, score):
    """That is the result of going through the features again and again, and adding each that helps.
    A round should try them all, and add only the best."""
    chosen, best = [], -math.inf
    for j in [*range(n_features)] * n_features:
        if j not in chosen and (new := score([*chosen, j])) > best:
            chosen, best = [*chosen, j], new
    return chosen


def forward_by_recursion(d, quality, chosen=()):
    options = [(*chosen, j) for j in range(d) if j not in chosen]
    best = max(options, key=lambda option: quality(list(option)), default=None)
    if best is None or (chosen and quality(list(best)) <= quality(list(chosen))):
        return chosen
    return forward_by_recursion(d, quality, best)


def forward_by_mask(n_features, score):
    order, history = [], [-np.inf]
    for _ in range(n_features):
        scores = [-np.inf if j in order else score(sorted([*order, j])) for j in range(n_features)]
        if np.max(scores) > history[-1]:
            order.append(np.argmax(scores))
            history.append(np.max(scores))
    return np.array(order)


def forward_by_running_best(n_features, score):
    chosen, best = [], -math.inf
    while len(chosen) < n_features:
        winner, top = None, -math.inf
        for j in range(n_features):
            if j not in chosen and (value := score([*chosen, j])) > top:
                winner, top = j, value
        if len(chosen) > 0 and top - best <= 0:
            break
        chosen, best = [*chosen, winner], top
    return chosen


def _greedy(scores, rule):
    """`scores` follows the order of `_subsets`: single features, then pairs, and so on."""
    n_features = len(scores).bit_length()
    table = dict(zip(map(tuple, _subsets(n_features)), scores, strict=True))
    return Example(n_features, table, rule=rule, probe=greedy_search)


def _draw_greedy(rng):
    return _greedy(((rng.permutation(9)[:7] + 1) / 10).tolist(), GREEDY)


def _sized_greedy(rng, n, scale):
    scores = [scale * int(len(subset) + rng.integers(-3, 1)) for subset in _subsets(min(n, 6))]
    return _greedy(scores, GREEDY)


ENTRIES = [
    Exercise(
        "forward_selection",
        section="Greedy forward selection",
        examples=[
            _greedy([0.5, 0.8, 0.7], GREEDY),
            _greedy([0.6, 0.5, 0.7, 0.4, 0.8, 0.9, 0.85], GREEDY),
            _greedy([0.7, 0.6, 0.5, 0.65, 0.8, 0.4, 0.3], GREEDY),
            _greedy([0.5, 0.4, 0.7, 0.95, 0.6, 0.65, 0.9], GREEDY),
            _greedy([0.5, 0.6, 0.9], RUNS_OUT),
            _greedy([0.5], RUNS_OUT),
            _greedy(
                [0.2, 0.4, 0.1, 0.3, 0.55, 0.3, 0.5, 0.5, 0.6, 0.4, 0.7, 0.8, 0.6, 0.7, 0.9],
                RUNS_OUT,
            ),
            _greedy([0.6, 0.5, 0.4, 0.7, 0.5, 0.95, 0.9], AFRESH),
            _greedy([0.8, 0.5, 0.8], STRICT),
            _greedy([0.8, 0.5, 0.4, 0.8000000001, 0.3, 0.2, 0.1], STRICT),
            _greedy([0.3, 0.2, 0.1, 0.1 + 0.2, 0.2, 0.2, 0.1], STRICT),
            _greedy([0.7, 0.7, 0.6], LOWEST),
            _greedy([0.3, 0.4, 0.6, 0.5, 0.8, 0.8, 0.7], LOWEST),
            _greedy([1, 0.5, 2], ANY_SIZE),
            _greedy([-0.5, -0.2, -0.4], NEGATIVE),
            _greedy([0, -2, -1], NEGATIVE),
            _greedy([-7e9, -9e9, -8e9, -6e9, -5e9, -9e9, -6e9], NEGATIVE),
            _greedy([5, 1, 1, 6, 6, 2, 7], LOWEST),
        ],
        draw=_draw_greedy,
        draw_sized=_sized_greedy,
        wrong=[
            forward_from_zero,
            forward_from_minus_one,
            forward_adds_on_equal,
            forward_needs_margin,
            forward_never_stops,
            forward_one_round,
            forward_sorted,
            forward_last_tie,
            forward_minimises,
            forward_keeps_failed_feature,
            forward_ranks_once,
            forward_first_improvement,
            forward_stale_best,
            forward_runs_out,
            forward_positions,
            forward_continues_from_positions,
            forward_with_score,
            forward_scores_empty,
            forward_retries_chosen,
            forward_best_stage,
            forward_is_exhaustive,
            forward_discards_failures,
            forward_drops_chosen,
            forward_by_ratio,
            forward_content_with_one,
            forward_three_rounds,
            forward_tie_to_best_alone,
            forward_leaves_the_last,
            forward_takes_each_that_helps_in_passes,
        ],
        right=[forward_by_recursion, forward_by_mask, forward_by_running_best],
    ),
]
