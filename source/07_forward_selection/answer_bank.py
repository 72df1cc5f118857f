"""Assignment 7: examples, wrong answers with their hints, and unusual right answers."""

import itertools
import math
import statistics

import numpy as np
import pandas as pd

from knn_helpers.checking.probes.selection import (
    full_search,
    greedy_search,
    subsets_in_order,
    with_widest_column,
)
from knn_helpers.instructor.bank import Example, Exercise, Question, Written

# all_subsets

EVERY = "Every non-empty subset of the features 0 to n_features - 1 appears once."


def _of_sizes(features, sizes):
    return [list(subset) for size in sizes for subset in itertools.combinations(features, size)]


def _subsets(n):
    return _of_sizes(range(n), range(1, n + 1))


def subsets_with_empty(n_features):
    """You included the empty subset. Look at where your sizes, or your counting, start."""
    return [[], *_subsets(n_features)]


def subsets_without_full(n_features):
    """The subset of all the features is missing. `range` stops one short of its end."""
    return _of_sizes(range(n_features), range(1, n_features))


def subsets_from_one(n_features):
    """You number the features from 1. They run from 0 to `n_features - 1`."""
    return _of_sizes(range(1, n_features + 1), range(1, n_features + 1))


def subsets_in_every_order(n_features):
    """You list each subset once for each order of its features. [0, 1] and [1, 0] are the same."""
    return [list(order) for s in _subsets(n_features) for order in itertools.permutations(s)]


def subsets_consecutive(n_features):
    """You list only runs of adjacent features. A subset may have gaps, as [0, 2] has."""
    return [list(range(i, j + 1)) for i in range(n_features) for j in range(i, n_features)]


def subsets_up_to_pairs(n_features):
    """You stop at pairs. Subsets come in every size up to `n_features`."""
    return _of_sizes(range(n_features), [1, 2])


def subsets_singles_only(n_features):
    """You list only the single features. Is your `return` inside the loop over sizes?"""
    return _of_sizes(range(n_features), [1])


def subsets_as_bits(n_features):
    """Those are the bits. For each subset, list the numbers of the features whose bit is 1."""
    return list(itertools.product([0, 1], repeat=n_features))[1:]


def subsets_by_counting(d):
    return [tuple(j for j in range(d) if code >> j & 1) for code in range(2**d - 1, 0, -1)]


def subsets_by_masks(n_features):
    masks = itertools.product([False, True], repeat=n_features)
    return [np.flatnonzero(mask)[::-1] for mask in masks if any(mask)]


def _draw_count(rng):
    return Example(int(rng.integers(2, 5)), rule=EVERY, probe=subsets_in_order)


ALL_SUBSETS = Exercise(
    "all_subsets",
    section="Subsets as bit strings",
    examples=[
        *(Example(n, rule=EVERY, probe=subsets_in_order) for n in [2, 3, 4, 1]),
        Example(0, rule="With no features, the list is empty.", probe=subsets_in_order),
    ],
    draw=_draw_count,
    draw_sized=lambda rng, n, scale: Example(min(n, 8), rule=EVERY, probe=subsets_in_order),
    wrong=[
        subsets_with_empty,
        subsets_without_full,
        subsets_from_one,
        subsets_in_every_order,
        subsets_consecutive,
        subsets_up_to_pairs,
        subsets_singles_only,
        subsets_as_bits,
    ],
    right=[subsets_by_counting, subsets_by_masks],
)

# subset_accuracy

COLUMNS = "Return the validation accuracy of k-NN on the listed columns only."
PLAIN = "Use Euclidean distance and a plain vote of k neighbours, without scaling."
VOTE_TIE = "A vote tie goes to the smallest label."
ANY_DATA = "The data may be lists or arrays of any numeric type; labels, strings or any integers."
REFUSE = "A k outside 1 to the number of training rows, or no features, raises ValueError."


def _columns(X, features):
    if len(features) == 0:
        raise ValueError("no features")
    return np.asarray(X, dtype=float)[:, list(features)]


def _smallest_commonest(labels):
    return min(statistics.multimode(labels))


def _hits(A, y_train, B, y_val, k, distance=math.dist, vote=_smallest_commonest):
    if not 1 <= k <= len(A):
        raise ValueError("k is out of range")
    A, hits = A.tolist(), []
    for query, label in zip(B.tolist(), y_val, strict=True):
        distances = [distance(row, query) for row in A]
        nearest = sorted(range(len(A)), key=distances.__getitem__)[:k]
        hits.append(bool(vote([y_train[i] for i in nearest]) == label))
    return hits


def _accuracy(X_train, y_train, X_val, y_val, features, k, **changes):
    A, B = _columns(X_train, features), _columns(X_val, features)
    return statistics.fmean(_hits(A, y_train, B, y_val, k, **changes))


def score_all_columns(X_train, y_train, X_val, y_val, features, k):
    """You use every column, so all subsets score alike. Keep only those in `features`."""
    return _accuracy(X_train, y_train, X_val, y_val, range(len(X_train[0])), k)


def score_leading_columns(X_train, y_train, X_val, y_val, features, k):
    """You keep the first few columns, as many as `features` has. Keep the ones that it lists."""
    return _accuracy(X_train, y_train, X_val, y_val, range(len(features)), k)


def score_first_feature(X_train, y_train, X_val, y_val, features, k):
    """You use only the first of the listed features. All of them go into the distance."""
    return _accuracy(X_train, y_train, X_val, y_val, features[:1], k)


def score_on_training_rows(X_train, y_train, X_val, y_val, features, k):
    """That is the accuracy on the training rows. Score the model on `X_val` and `y_val`."""
    return _accuracy(X_train, y_train, X_train, y_train, features, k)


def score_fitted_on_validation(X_train, y_train, X_val, y_val, features, k):
    """The validation rows are among your neighbours, so each finds itself. Fit on training rows."""
    return _accuracy([*X_train, *X_val], [*y_train, *y_val], X_val, y_val, features, k)


def score_fitted_on_validation_alone(X_train, y_train, X_val, y_val, features, k):
    """You fit on the validation rows, so each finds itself. Fit on `X_train` and `y_train`."""
    return _accuracy(X_val, y_val, X_val, y_val, features, k)


def score_is_error(X_train, y_train, X_val, y_val, features, k):
    """That is the error. The searches want higher to be better, so return the share right."""
    return 1 - _accuracy(X_train, y_train, X_val, y_val, features, k)


def score_as_count(X_train, y_train, X_val, y_val, features, k):
    """That is the number of right predictions. Return their share of the validation rows."""
    return len(y_val) * _accuracy(X_train, y_train, X_val, y_val, features, k)


def score_one_neighbour(X_train, y_train, X_val, y_val, features, k):
    """The nearest row alone decides. Pass `k` on, so that `k` neighbours vote."""
    return _accuracy(X_train, y_train, X_val, y_val, features, 1)


def score_weighted(X_train, y_train, X_val, y_val, features, k):
    """Your nearer neighbours count for more. Here each of the `k` has an equal vote."""
    from sklearn.neighbors import KNeighborsClassifier

    model = KNeighborsClassifier(k, weights="distance").fit(_columns(X_train, features), y_train)
    return model.score(_columns(X_val, features), y_val)


def score_default_k(X_train, y_train, X_val, y_val, features, k):
    """You always ask for 5 neighbours, which is scikit-learn's default. Pass `k` on."""
    return _accuracy(X_train, y_train, X_val, y_val, features, 5)


def score_scaled(X_train, y_train, X_val, y_val, features, k):
    """You scale the columns. That is the caller's job here: use the values as they are."""
    spread = np.std(X_train, axis=0)
    spread[spread == 0] = 1
    return _accuracy(X_train / spread, y_train, X_val / spread, y_val, features, k)


def score_manhattan(X_train, y_train, X_val, y_val, features, k):
    """Your neighbours are the nearest by Manhattan distance. Use Euclidean distance."""

    def blocks(a, b):
        return sum(abs(p - q) for p, q in zip(a, b, strict=True))

    return _accuracy(X_train, y_train, X_val, y_val, features, k, distance=blocks)


def score_nearest_settles_tie(X_train, y_train, X_val, y_val, features, k):
    """In a tied vote you take the label that you met first. The smallest label should win."""
    return _accuracy(X_train, y_train, X_val, y_val, features, k, vote=statistics.mode)


def score_unsigned_wrap(X_train, y_train, X_val, y_val, features, k):
    """Unsigned integers wrap round when subtracted or squared. Convert the data to floats."""

    def wrapped(a, b):
        return sum((p - q) ** 2 % 256 for p, q in zip(a, b, strict=True))

    distance = wrapped if np.asarray(X_train).dtype == np.uint8 else math.dist
    return _accuracy(X_train, y_train, X_val, y_val, features, k, distance=distance)


def score_arrays_only(X_train, y_train, X_val, y_val, features, k):
    """Your code fails on lists, which have no columns to index. Make arrays of them first."""
    A, B = X_train[:, features], X_val[:, features]
    return _accuracy(A, y_train, B, y_val, range(len(features)), k)


def score_zeroes_input(X_train, y_train, X_val, y_val, features, k):
    """You overwrote the unused columns in the caller's data, which spoils every later score."""
    for X in (np.asarray(X_train), np.asarray(X_val)):
        X[:, [j for j in range(X.shape[1]) if j not in features]] = 0
    return _accuracy(X_train, y_train, X_val, y_val, features, k)


def score_clips_k(X_train, y_train, X_val, y_val, features, k):
    """You accept a `k` above the number of training rows. A slice does not complain; you must."""
    return _accuracy(X_train, y_train, X_val, y_val, features, min(k, len(X_train)))


def score_rounded(X_train, y_train, X_val, y_val, features, k):
    """You rounded the result, which makes different scores tie. Return it in full."""
    return round(_accuracy(X_train, y_train, X_val, y_val, features, k), 2)


def score_by_loops(train, train_labels, val, val_labels, columns, n_neighbors=5):
    return _accuracy(train, train_labels, val, val_labels, columns, n_neighbors)


def score_by_scikit_learn(X_train, y_train, X_val, y_val, features, k):
    from sklearn.neighbors import KNeighborsClassifier

    model = KNeighborsClassifier(k).fit(pd.DataFrame(X_train)[list(features)], y_train)
    return model.score(pd.DataFrame(X_val)[list(features)], y_val)


def score_by_zeroing_a_copy(X_train, y_train, X_val, y_val, features, k):
    if not features or not 0 < k <= len(y_train):
        raise ValueError("bad features or k")
    used = np.isin(np.arange(len(X_train[0])), features).astype(float)
    squared = (((X_val * used)[:, None] - X_train * used) ** 2).sum(axis=2)
    classes, codes = np.unique(y_train, return_inverse=True)
    votes = np.eye(len(classes))[codes[squared.argsort(axis=1)[:, :k]]].sum(axis=1)
    return (classes[votes.argmax(axis=1)] == y_val).mean()


def _draw_subset(rng):
    features = sorted(rng.permutation(3)[: rng.integers(1, 3)].tolist())
    while True:
        X_train, X_val = np.split(rng.integers(10, size=(7, 3)), [4])
        squared = ((X_val[:, None] - X_train)[:, :, features] ** 2).sum(axis=2)
        if np.diff(np.sort(squared)).all():
            y_train, y_val = rng.permutation([0, 0, 1, 1]), rng.integers(2, size=3)
            k = int(rng.choice([1, 3]))
            return Example(X_train, y_train, X_val, y_val, features, k, rule=COLUMNS)


def _sized_subset(rng, n, scale):
    X, y = rng.normal(0, scale, (n + 9, 6)), rng.integers(-1, 2, n + 9)
    features, k = rng.permutation(6)[: rng.integers(1, 7)].tolist(), int(rng.integers(1, n + 1))
    return Example(X[:n], y[:n], X[n:], y[n:], features, k, rule=COLUMNS)


def _arrays(*values):
    return [np.array(value) for value in values]


_CROSSED = _arrays([[0, 9], [5, 0]], [0, 1], [[1, 1], [4, 2], [0, 3]], [0, 1, 0])
_OUTVOTED = _arrays([[0], [3], [4], [20], [22]], [0, 1, 1, 0, 0], [[1], [19]], [1, 0])

SUBSET_ACCURACY = Exercise(
    "subset_accuracy",
    section="Scoring a subset",
    examples=[
        Example(*_CROSSED, [0], 1, rule=COLUMNS),
        Example(*_CROSSED, [1], 1, rule=COLUMNS),
        Example(*_CROSSED, [0, 1], 1, rule=COLUMNS),
        Example(*_OUTVOTED, [0], 3, rule=PLAIN),
        Example(*_OUTVOTED, [0], 5, rule=PLAIN),
        Example(*_arrays([[2], [3], [4]], [0, 1, 1], [[0]], [1]), [0], 3, rule=PLAIN),
        Example(*_arrays([[0, 5], [3, 3]], [0, 1], [[0, 0]], [1]), [0, 1], 1, rule=PLAIN),
        Example(*_arrays([[0.0, 0], [90, 1]], [0, 1], [[40.0, 1]], [0]), [0, 1], 1, rule=PLAIN),
        Example(*_arrays([[0.1], [0.9]], [0, 1], [[0.8], [0.3]], [1, 0]), [0], 1, rule=PLAIN),
        Example(*_arrays([[0], [5]], [1, 0], [[1]], [0]), [0], 2, rule=VOTE_TIE),
        Example(*_arrays([[0], [3], [7]], [8, 3, 9], [[1]], [3]), [0], 3, rule=VOTE_TIE),
        Example([[0, 9], [5, 0]], ["a", "b"], [[1, 1], [4, 2]], ["a", "b"], [0], 1, rule=ANY_DATA),
        Example(
            *_arrays([[0.5, 7, 1], [5, 0, 2]], [-1, 4], [[1.0, 1, 1]], [-1]),
            (2, 0),
            1,
            rule=ANY_DATA,
        ),
        Example(*_CROSSED, [1, 0], 1, rule=ANY_DATA),
        Example(
            np.uint8([[1], [18], [50]]),
            np.array([0, 1, 0]),
            np.uint8([[17], [19]]),
            np.array([1, 1]),
            [0],
            1,
            rule=ANY_DATA,
        ),
        Example([[2, 5]], [4], [[0, 0], [9, 9]], [4, 7], [1], 1, rule=ANY_DATA),
        Example(*_CROSSED, [0], 3, rule=REFUSE),
        Example(*_CROSSED, [0], 0, rule=REFUSE),
        Example(*_CROSSED, [], 1, rule=REFUSE),
    ],
    draw=_draw_subset,
    draw_sized=_sized_subset,
    wrong=[
        score_all_columns,
        score_leading_columns,
        score_first_feature,
        score_on_training_rows,
        score_fitted_on_validation,
        score_fitted_on_validation_alone,
        score_is_error,
        score_as_count,
        score_one_neighbour,
        score_weighted,
        score_default_k,
        score_scaled,
        score_manhattan,
        score_nearest_settles_tie,
        score_unsigned_wrap,
        score_arrays_only,
        score_zeroes_input,
        score_clips_k,
        score_rounded,
    ],
    right=[score_by_loops, score_by_scikit_learn, score_by_zeroing_a_copy],
    from_scratch=False,
)

# forward_selection

GREEDY = "Each round adds the feature that scores best with those chosen, while that improves."
STRICT = "A feature is added only if it strictly improves the score, by however little."
LOWEST = "A tie within a round goes to the lowest feature number."
NEGATIVE = "Scores may be negative, and the first round always takes a feature."
RUNS_OUT = "The search also stops when every feature has been taken."


def _round(n_features, score, chosen, tie=1):
    """The best score of one round, and the feature that gets it."""
    scores = {j: score([*chosen, j]) for j in range(n_features)[::tie] if j not in chosen}
    return max(scores.values()), max(scores, key=scores.get)


def _climb(n_features, score, start=-math.inf, stalls=lambda new, old: new <= old, tie=1):
    chosen, best = [], start
    while len(chosen) < n_features:
        top, feature = _round(n_features, score, chosen, tie)
        if stalls(top, best):
            break
        chosen, best = [*chosen, feature], top
    return chosen


def forward_from_zero(n_features, score):
    """Your best score starts at 0, so a score of 0 or less never wins. Round 1 always takes one."""
    return _climb(n_features, score, start=0)


def forward_from_minus_one(n_features, score):
    """Your best score starts at some negative number, but a real score can be lower still."""
    return _climb(n_features, score, start=-1)


def forward_adds_on_equal(n_features, score):
    """You add a feature that only equals the score so far. It must strictly improve on it."""
    return _climb(n_features, score, stalls=lambda new, old: new < old)


def forward_needs_margin(n_features, score):
    """You ignore a small improvement. Compare the scores with no margin and no rounding."""
    return _climb(n_features, score, stalls=lambda new, old: new <= old + 0.001)


def forward_never_stops(n_features, score):
    """You go on until every feature is taken. Does each round have to beat the last one's score?"""
    return _climb(n_features, score, stalls=lambda new, old: False)


def forward_one_round(n_features, score):
    """You never take a second feature. Do you return in the loop, or score each feature alone?"""
    return _climb(n_features, score)[:1]


def forward_sorted(n_features, score):
    """Those are the right features, but sorted. Return them in the order that you chose them."""
    return sorted(_climb(n_features, score))


def forward_last_tie(n_features, score):
    """In a tie you take the highest feature number, as `>=` or `max` of (score, feature) does."""
    return _climb(n_features, score, tie=-1)


def forward_minimises(n_features, score):
    """You take the lowest score, as if it were an error. Here higher is better."""
    return _climb(n_features, lambda features: -score(features))


def forward_keeps_failed_feature(n_features, score):
    """You keep the feature whose round brought no improvement. Compare first, then add."""
    chosen = _climb(n_features, score)
    return chosen if len(chosen) == n_features else [*chosen, _round(n_features, score, chosen)[1]]


def forward_ranks_once(n_features, score):
    """You rank the features once, each alone. Rank them afresh each round, with those chosen."""
    ranked = sorted(range(n_features), key=lambda j: -score([j]))
    size = 1
    while size < n_features and score(ranked[: size + 1]) > score(ranked[:size]):
        size += 1
    return ranked[:size]


def forward_first_improvement(n_features, score):
    """You add the first feature that improves the score. Try them all, then add the best."""
    chosen, best = [], -math.inf
    for j in range(n_features):
        if (new := score([*chosen, j])) > best:
            chosen, best = [*chosen, j], new
    return chosen


def forward_stale_best(n_features, score):
    """You compare with the first round's score for ever. Update it whenever you add a feature."""
    first, _ = _round(n_features, score, [])
    return _climb(n_features, score, stalls=lambda new, old: old > -math.inf and new <= first)


def forward_runs_out(n_features, score):
    """Your search fails once every feature is taken: it looks for the best of none."""
    chosen = _climb(n_features, score)
    _round(n_features, score, chosen)
    return chosen


def forward_positions(n_features, score):
    """You record a position in the list of unused features. Record the feature that is there."""
    chosen = _climb(n_features, score)
    return [j - sum(earlier < j for earlier in chosen[:i]) for i, j in enumerate(chosen)]


def forward_continues_from_positions(n_features, score):
    """You record a position in the list of unused features. Record the feature that is there."""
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
    """You ask for the score of no features. The first round has no score to beat."""
    return _climb(n_features, score, start=score([]))


def forward_retries_chosen(n_features, score):
    """You try features that are already chosen, so `score` gets one twice. Skip them."""
    chosen = _climb(n_features, score)
    score([*chosen, chosen[0]])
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


FORWARD_SELECTION = Exercise(
    "forward_selection",
    section="Greedy forward selection",
    examples=[
        _greedy([0.5, 0.8, 0.7], GREEDY),
        _greedy([0.6, 0.5, 0.7, 0.4, 0.8, 0.9, 0.85], GREEDY),
        _greedy([0.7, 0.6, 0.5, 0.65, 0.8, 0.4, 0.3], GREEDY),
        _greedy([0.5, 0.4, 0.7, 0.95, 0.6, 0.65, 0.9], GREEDY),
        _greedy([0.5, 0.6, 0.9], RUNS_OUT),
        _greedy([0.5], RUNS_OUT),
        _greedy([0.8, 0.5, 0.8], STRICT),
        _greedy([0.8, 0.5, 0.4, 0.8000000001, 0.3, 0.2, 0.1], STRICT),
        _greedy([0.7, 0.7, 0.6], LOWEST),
        _greedy([0.3, 0.4, 0.6, 0.5, 0.8, 0.8, 0.7], LOWEST),
        _greedy([-0.5, -0.2, -0.4], NEGATIVE),
        _greedy([0, -2, -1], NEGATIVE),
        _greedy([-7e9, -9e9, -8e9, -6e9, -5e9, -9e9, -6e9], NEGATIVE),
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
    ],
    right=[forward_by_recursion, forward_by_mask, forward_by_running_best],
)

# exhaustive_selection

HIGHEST = "Return the non-empty subset with the highest score."
FEWEST = "Of subsets with the same score, the one with the fewest features wins."
DICTIONARY = "Of tied subsets of one size, the first in dictionary order wins."
ANY_SCORE = "Scores may be negative, and may differ by very little."


def exhaustive_is_greedy(n_features, score):
    """You found only what forward selection finds. Score every subset, however poor its parts."""
    return _climb(n_features, score)


def exhaustive_minimises(n_features, score):
    """You returned the subset with the lowest score. Here higher is better."""
    return min(_subsets(n_features), key=score)


def exhaustive_returns_score(n_features, score):
    """That is the highest score. Return the subset that achieves it."""
    return max(map(score, _subsets(n_features)))


def exhaustive_position(n_features, score):
    """That is a position in your list of subsets. Return the subset at that position."""
    return np.argmax([score(subset) for subset in _subsets(n_features)])


def exhaustive_from_zero(n_features, score):
    """Your best score starts at 0, so no subset wins when all score 0 or less."""
    best = max(_subsets(n_features), key=score)
    return best if score(best) > 0 else []


def exhaustive_skips_full(n_features, score):
    """You never try all the features together. `range` stops one short of its end."""
    return max(_subsets(n_features)[:-1], key=score, default=[])


def exhaustive_last_tie(n_features, score):
    """In a tie you keep the last or largest subset, as `>=` does. Look at the tie rules."""
    return max(reversed(_subsets(n_features)), key=score)


def exhaustive_binary_order(n_features, score):
    """In a tie you keep whichever subset binary counting reaches first. Apply both tie rules."""
    return max(sorted(_subsets(n_features), key=lambda s: sum(2**j for j in s)), key=score)


def exhaustive_ignores_size(n_features, score):
    """You settle ties by dictionary order alone. The number of features comes before that."""
    return max(sorted(_subsets(n_features)), key=score)


def exhaustive_last_of_size(n_features, score):
    """Of tied subsets of one size you keep the last in dictionary order. Keep the first."""
    return max(_subsets(n_features), key=lambda subset: (score(subset), -len(subset), subset))


def exhaustive_ignores_dictionary_order(n_features, score):
    """Of tied subsets of one size you keep the first that you meet. Compare the sorted lists."""
    by_counting = sorted(_subsets(n_features), key=lambda s: sum(2**j for j in s))
    return max(by_counting, key=lambda subset: (score(subset), -len(subset)))


def exhaustive_rounds_scores(n_features, score):
    """You treat nearly equal scores as tied. Compare them with no margin and no rounding."""
    return max(_subsets(n_features), key=lambda subset: round(score(subset), 6))


def exhaustive_scores_empty(n_features, score):
    """You score the empty subset too. Only the non-empty ones take part."""
    return max([[], *_subsets(n_features)], key=score)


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


EXHAUSTIVE_SELECTION = Exercise(
    "exhaustive_selection",
    section="Subsets as bit strings",
    examples=[
        _full(2, {(1,): 0.8}, 0.5, HIGHEST),
        _full(3, {(1,): 0.7, (0, 2): 0.9}, 0.5, HIGHEST),
        _full(3, {(0, 1, 2): 0.9}, 0.5, HIGHEST),
        _full(1, {(0,): 0.8}, 0.5, HIGHEST),
        _full(3, {(0, 1): 0.9, (2,): 0.9}, 0.5, FEWEST),
        _full(2, {(0,): 0.9, (0, 1): 0.9}, 0.5, FEWEST),
        _full(2, {(0,): 0.9, (1,): 0.9}, 0.5, DICTIONARY),
        _full(4, {(0, 3): 0.9, (1, 2): 0.9}, 0.5, DICTIONARY),
        _full(5, {(0,): 0.1, (1,): 0.1}, 0.5, DICTIONARY),
        _full(2, {(1,): -0.2}, -0.5, ANY_SCORE),
        _full(2, {(1,): 0}, -1, ANY_SCORE),
        _full(2, {(1,): -8e9}, -9e9, ANY_SCORE),
        _full(3, {(0, 1): 0.5000000001}, 0.5, ANY_SCORE),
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
    ],
    right=[exhaustive_by_size, exhaustive_by_argmax, exhaustive_by_bits],
)

# nested_accuracy

INSIDE = "For each fold, select and fit on the other rows, and score on the fold. Return the mean."
UNEVEN = "Folds may differ in size and be in any order; each counts equally."


def _parts(X, y, folds):
    """For each fold, `X_train, y_train, X_val, y_val`."""
    X, y = np.asarray(X), np.asarray(y)
    return [(np.delete(X, f, axis=0), np.delete(y, f), X[f], y[f]) for f in folds]


def _per_fold(X, y, folds, select, k):
    return [_accuracy(*part, select(*part[:2]), k) for part in _parts(X, y, folds)]


def nested_selects_on_all(X, y, folds, select, k):
    """You give `select` all the rows, so each fold helps to choose its own features: the leak."""
    features = select(np.asarray(X), np.asarray(y))
    return np.mean([_accuracy(*part, features, k) for part in _parts(X, y, folds)])


def nested_selects_on_fold(X, y, folds, select, k):
    """You give `select` the fold's own rows. It should get all the rows except those."""
    return np.mean([_accuracy(*part, select(*part[2:]), k) for part in _parts(X, y, folds)])


def nested_selects_once(X, y, folds, select, k):
    """You select for the first fold only, and reuse those features. Select afresh for each."""
    parts = _parts(X, y, folds)
    features = select(*parts[0][:2])
    return np.mean([_accuracy(*part, features, k) for part in parts])


def nested_ignores_selection(X, y, folds, select, k):
    """You classify with every column. Use the features that `select` returns."""
    for part in _parts(X, y, folds):
        select(*part[:2])
    return np.mean(_per_fold(X, y, folds, lambda *_: range(len(X[0])), k))


def nested_fits_on_all(X, y, folds, select, k):
    """The fold's rows are among your neighbours, so each finds itself. Fit on the other rows."""
    parts = _parts(X, y, folds)
    return np.mean([_accuracy(X, y, *part[2:], select(*part[:2]), k) for part in parts])


def nested_fits_on_fold(X, y, folds, select, k):
    """You fit on the fold and score on the other rows. It is the fold that is held out."""
    parts = _parts(X, y, folds)
    return np.mean([_accuracy(*part[2:], *part[:2], select(*part[:2]), k) for part in parts])


def nested_first_fold(X, y, folds, select, k):
    """You stop after the first fold. Is your `return` inside the loop?"""
    return _per_fold(X, y, folds[:1], select, k)[0]


def nested_last_fold(X, y, folds, select, k):
    """That is the last fold's accuracy. Keep every fold's, and return their mean."""
    return _per_fold(X, y, folds, select, k)[-1]


def nested_sum(X, y, folds, select, k):
    """That is the sum of the folds' accuracies. Return their mean."""
    return sum(_per_fold(X, y, folds, select, k))


def nested_is_error(X, y, folds, select, k):
    """That is the cross-validated error. Return the accuracy."""
    return 1 - np.mean(_per_fold(X, y, folds, select, k))


def nested_pooled(X, y, folds, select, k):
    """You count every row equally, so larger folds weigh more. Each fold should count equally."""
    return np.average(_per_fold(X, y, folds, select, k), weights=[len(fold) for fold in folds])


def nested_one_neighbour(X, y, folds, select, k):
    """You always use one neighbour. Pass `k` on."""
    return np.mean(_per_fold(X, y, folds, select, 1))


def nested_own_folds(X, y, folds, select, k):
    """You cut the rows into consecutive folds of your own. Use the row numbers in `folds`."""
    return np.mean(_per_fold(X, y, np.array_split(np.arange(len(y)), len(folds)), select, k))


def nested_arrays_only(X, y, folds, select, k):
    """Your code fails on plain lists, which cannot be indexed by a list. Convert them first."""
    parts = [(np.delete(X, f, axis=0), np.delete(y, f), X[f], y[f]) for f in folds]
    return np.mean([_accuracy(*part, select(*part[:2]), k) for part in parts])


def nested_selects_on_lists(X, y, folds, select, k):
    """You do not give `select` NumPy arrays, so it cannot pick out columns. Convert them first."""
    return np.mean(_per_fold(X, y, folds, lambda A, b: select(A.tolist(), b.tolist()), k))


def nested_rounded(X, y, folds, select, k):
    """You rounded the result. Return it in full, and round only when you print."""
    return round(np.mean(_per_fold(X, y, folds, select, k)), 2)


def nested_by_other_folds(rows, labels, folds, choose, k):
    rows, labels, total = np.array(rows), np.array(labels), 0
    for i, fold in reversed(list(enumerate(folds))):
        rest = np.concatenate(folds[i + 1 :] + folds[:i])
        features = choose(rows[rest], labels[rest])
        total += _accuracy(rows[rest], labels[rest], rows[fold], labels[fold], features, k)
    return total / len(folds)


def nested_by_delete(X, y, folds, select, k):
    return statistics.mean(_per_fold(X, y, folds, select, k))


def _nested(X, y, folds, k, rule):
    advice = "For each fold, print the rows that you hand to `select` and to `subset_accuracy`."
    return Example(X, y, folds, k, rule=rule, advice=advice, probe=with_widest_column)


def _draw_nested(rng):
    # No one of these lies midway between two others, so no distances tie.
    values = [0, 1, 3, 4, 9, 10, 12, 13]
    X = np.column_stack([rng.permutation(values)[:6] for _ in range(2)])
    y, k = rng.permutation([0, 1] * 3), int(rng.choice([1, 3]))
    return _nested(X, y, [[0, 1], [2, 3], [4, 5]], k, INSIDE)


def _sized_nested(rng, n, scale):
    X, y = rng.normal(0, scale, (n + 5, 4)), rng.integers(-1, 2, n + 5)
    folds = np.array_split(rng.permutation(n + 5), rng.integers(2, 5))
    return _nested(X, y, folds, int(rng.integers(1, n // 2 + 3)), UNEVEN)


_SIX = np.array([[0, 13], [12, 0], [1, 4], [10, 9], [3, 10], [9, 12]])

NESTED_ACCURACY = Exercise(
    "nested_accuracy",
    section="Selecting before cross-validating",
    examples=[
        _nested(
            *_arrays([[0, 4], [9, 3], [1, 0], [7, 9]], [0, 1, 0, 1]), [[0, 1], [2, 3]], 1, INSIDE
        ),
        _nested(_SIX, np.array([0, 1, 0, 1, 0, 1]), [[0, 1], [2, 3], [4, 5]], 1, INSIDE),
        _nested(_SIX, np.array([0, 1, 1, 1, 0, 0]), [[0, 1], [2, 3], [4, 5]], 3, INSIDE),
        _nested(_SIX / 16, np.array([0, 1, 0, 1, 0, 1]), [[0, 1], [2, 3], [4, 5]], 1, INSIDE),
        _nested(_SIX, np.array([0, 1, 0, 1, 0, 1]), [[0, 1, 2], [3, 4], [5]], 1, UNEVEN),
        _nested(
            _SIX / 2, np.array([-1, 4, -1, 4, -1, 4]), _arrays([5, 0], [3, 1, 4], [2]), 1, UNEVEN
        ),
        _nested(
            _SIX.tolist(),
            list("ababab"),
            [[0, 1], [2, 3], [4, 5]],
            1,
            "X and y may be lists, and labels may be strings.",
        ),
        _nested(_SIX, np.array([8, 3, 8, 3, 3, 3]), [[0, 1], [2, 3], [4, 5]], 4, VOTE_TIE),
    ],
    draw=_draw_nested,
    draw_sized=_sized_nested,
    wrong=[
        nested_selects_on_all,
        nested_selects_on_fold,
        nested_selects_once,
        nested_ignores_selection,
        nested_fits_on_all,
        nested_fits_on_fold,
        nested_first_fold,
        nested_last_fold,
        nested_sum,
        nested_is_error,
        nested_pooled,
        nested_one_neighbour,
        nested_own_folds,
        nested_arrays_only,
        nested_selects_on_lists,
        nested_rounded,
    ],
    right=[nested_by_other_folds, nested_by_delete],
    from_scratch=False,
)

ENTRIES = [
    ALL_SUBSETS,
    SUBSET_ACCURACY,
    FORWARD_SELECTION,
    EXHAUSTIVE_SELECTION,
    NESTED_ACCURACY,
    Written("w_selection_leak", section="Selecting before cross-validating"),
    Question(
        "q_subset_count",
        section="Subsets as bit strings",
        wrong={
            512: "That counts the empty subset too.",
            1023: "That is all the non-empty subsets, with feature 0 or without it.",
            1022: "Feature 0 is in many subsets, not only in the one where it stands alone.",
            9: "That counts only the single features. Subsets come in every size.",
        },
        otherwise="Write a subset as 10 bits. How many are still free, and which string is barred?",
    ),
    Question(
        "q_search_cost",
        section="The cost of the search",
        wrong={
            57: "That counts the rounds that added a feature. How did the search know to stop?",
            60: "A chosen feature is not tried again, and the search needs a round to stop.",
            80: "A chosen feature is not tried again, so each round is shorter than the last.",
            210: "That is the cost of going on to the last feature. This search stopped early.",
        },
        otherwise="Count the candidates in each round that is played, up to the one that stops it.",
    ),
    Question(
        "q_greedy_path",
        section="Greedy forward selection",
        options="abcd",
        wrong={
            "a": "That is the best subset, but the search never scores it: it keeps the winner of "
            "round 1 for good.",
            "b": "Those are the two best features alone. Round 2 asks which is best in company.",
            "d": "The last feature only equals the score so far, and it must strictly improve it.",
        },
    ),
    Question(
        "q_greedy_blind_spot",
        section="Where greedy search fails",
        options="abcd",
        wrong={
            "b": "Either temperature wins round 1. The other is redundant, so nothing is lost by "
            "leaving it out.",
            "c": "Each mark helps alone, so one wins round 1 and the other then improves on it.",
            "d": "KNN needs no straight-line relation: near moistures have like labels, so that "
            "column scores well alone.",
        },
    ),
]
