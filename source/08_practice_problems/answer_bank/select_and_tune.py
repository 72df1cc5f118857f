"""Examples, wrong answers and unusual right answers for `select_and_tune`."""

import numpy as np

from knn_helpers.instructor.bank import Example, Exercise

from .shared import (
    ANY_LABELS,
    ANY_NUMBERS,
    K_LIMITS,
    _clear_tables,
    _columns,
    _scaled_votes,
    _sized_problem,
    _votes,
)

SEARCH = "Keep adding the best feature, scoring a list by its best validation accuracy over ks."
STRICT = "The search stops when no addition strictly raises the score."
LOWEST_INDEX = "A tie between features goes to the lowest index."
LARGEST_K = "A tie between values of k goes to the largest, and ks may be in any order."
FIRST_FEATURE = "The first feature is always taken, even if it scores 0."


def _accuracies(data, features, ks, predict=_scaled_votes):
    X_train, y_train, X_val, y_val = data
    table = predict(X_train, y_train, X_val, features, ks)
    return [np.mean(column == np.asarray(y_val)) for column in table.T]


def _forward(data, score, floor=-1, better=np.greater, direction=1, most=None):
    width, chosen = len(data[0][0]), []
    for _ in range(most or width):
        offers = {f: score([*chosen, f]) for f in range(width)[::direction] if f not in chosen}
        feature = max(offers, key=offers.get)
        if not better(offers[feature], floor):
            break
        chosen, floor = [*chosen, feature], offers[feature]
    return chosen


def _tuned(data, features, ks, predict=_scaled_votes, pick=max):
    scores = _accuracies(data, features, ks, predict)
    return features, pick([k for k, s in zip(ks, scores, strict=True) if s == max(scores)])


def _searched(data, ks, predict=_scaled_votes, pick=max, **changes):
    features = _forward(data, lambda f: max(_accuracies(data, f, ks, predict)), **changes)
    return _tuned(data, features, ks, predict, pick)


def select_in_sorted_order(X_train, y_train, X_val, y_val, ks):
    """Your features are the right ones, but sorted. Keep the order in which they were chosen."""
    features, k = _searched((X_train, y_train, X_val, y_val), ks)
    return sorted(features), k


def select_returning_k_first(X_train, y_train, X_val, y_val, ks):
    """You return k and then the features. The features should come first."""
    return _searched((X_train, y_train, X_val, y_val), ks)[::-1]


def select_returning_position_of_k(X_train, y_train, X_val, y_val, ks):
    """You return the position of the best k in ks, not its value."""
    features, k = _searched((X_train, y_train, X_val, y_val), ks)
    return features, list(ks).index(k)


def select_one_feature(X_train, y_train, X_val, y_val, ks):
    """Your list never has a second feature. The rounds should go on while some feature, scored
    together with those chosen, raises the score."""
    return _searched((X_train, y_train, X_val, y_val), ks, most=1)


def select_without_stopping(X_train, y_train, X_val, y_val, ks):
    """Your list holds every feature, even one that lowers the score. The search should stop when no
    addition beats the best so far."""
    return _searched((X_train, y_train, X_val, y_val), ks, better=lambda new, old: True)


def select_on_equal_score(X_train, y_train, X_val, y_val, ks):
    """Your list takes a feature that only equals the best score so far. It must be strictly
    better."""
    return _searched((X_train, y_train, X_val, y_val), ks, better=np.greater_equal)


def select_highest_index(X_train, y_train, X_val, y_val, ks):
    """Here features tie, and yours is the one with the highest index. The lowest index should
    win."""
    return _searched((X_train, y_train, X_val, y_val), ks, direction=-1)


def select_from_zero(X_train, y_train, X_val, y_val, ks):
    """Here the best first feature scores 0, and you return no features. The first should always be
    taken, whatever its score."""
    return _searched((X_train, y_train, X_val, y_val), ks, floor=0)


def select_first_tied_k(X_train, y_train, X_val, y_val, ks):
    """Here several k tie, and yours is the first in ks, which is also the smallest. The largest
    should win. `argmax` gives the first of equal values."""
    return _searched((X_train, y_train, X_val, y_val), ks, pick=lambda tied: tied[0])


def select_last_tied_k(X_train, y_train, X_val, y_val, ks):
    """Here several k tie, and yours is the last in ks. The largest should win, and ks may be in any
    order."""
    return _searched((X_train, y_train, X_val, y_val), ks, pick=lambda tied: tied[-1])


def select_on_training_rows(X_train, y_train, X_val, y_val, ks):
    """That is the choice that scoring on the training rows gives, where k = 1 is always perfect.
    The score should come from the validation rows."""
    return _searched((X_train, y_train, X_train, y_train), ks)


def select_unscaled(X_train, y_train, X_val, y_val, ks):
    """Here yours is the choice that features in their own units give. They should be standardised,
    as scaled_predictions does."""

    def unscaled(X, y, queries, features, ks):
        return _votes(_columns(X, features), y, _columns(queries, features), ks)

    return _searched((X_train, y_train, X_val, y_val), ks, unscaled)


def select_by_mean_over_ks(X_train, y_train, X_val, y_val, ks):
    """Here yours is the choice that the mean accuracy over ks gives. The score of a list of
    features should be its best accuracy."""
    data = X_train, y_train, X_val, y_val
    return _tuned(data, _forward(data, lambda f: np.mean(_accuracies(data, f, ks))), ks)


def select_with_first_k(X_train, y_train, X_val, y_val, ks):
    """Those are the features that the first k alone would choose. Every list should be tried with
    all of ks."""
    data = X_train, y_train, X_val, y_val
    return _tuned(data, _searched(data, ks[:1])[0], ks)


def select_tuning_on_all_columns(X_train, y_train, X_val, y_val, ks):
    """Your k is the best one for all the columns together, not for the features you return."""
    data = X_train, y_train, X_val, y_val
    return _searched(data, ks)[0], _tuned(data, range(len(X_train[0])), ks)[1]


def select_by_single_ranking(X_train, y_train, X_val, y_val, ks):
    """Here yours is the choice that you get if the features are ranked once, each alone. Each round
    should score them afresh, beside those already chosen."""
    data, chosen, best = (X_train, y_train, X_val, y_val), [], -1
    for feature in sorted(range(len(X_train[0])), key=lambda f: -max(_accuracies(data, [f], ks))):
        score = max(_accuracies(data, [*chosen, feature], ks))
        if score <= best:
            break
        chosen, best = [*chosen, feature], score
    return _tuned(data, chosen, ks)


def _best_pair(data, features, ks):
    return max(zip(_accuracies(data, features, ks), ks, strict=True))


def select_with_k_settling_ties(X_train, y_train, X_val, y_val, ks):
    """Here features tie, and yours is the one whose best k is larger. The lowest index should win,
    whatever its k."""
    data = X_train, y_train, X_val, y_val
    chosen = _forward(data, lambda f: _best_pair(data, f, ks), (-1, 0), lambda a, b: a[0] > b[0])
    return _tuned(data, chosen, ks)


def select_with_larger_k_as_progress(X_train, y_train, X_val, y_val, ks):
    """Here your last feature only equals the score so far, at a larger k. Only a higher score
    should count as an improvement."""
    data, chosen, held = (X_train, y_train, X_val, y_val), [], (-1, 0)
    while unused := [f for f in range(len(X_train[0])) if f not in chosen]:
        offers = {f: _best_pair(data, [*chosen, f], ks) for f in unused}
        feature = max(unused, key=lambda f: offers[f][0])
        if offers[feature] <= held:
            break
        chosen, held = [*chosen, feature], offers[feature]
    return chosen, held[1]


def select_with_repeats(X_train, y_train, X_val, y_val, ks):
    """Your list holds a feature twice. A round should try only those that are still unused."""
    data, chosen, best = (X_train, y_train, X_val, y_val), [], -1
    while True:
        scores = [max(_accuracies(data, [*chosen, f], ks)) for f in range(len(X_train[0]))]
        if max(scores) <= best:
            return _tuned(data, chosen, ks)
        chosen, best = [*chosen, int(np.argmax(scores))], max(scores)


def _rounds(data, ks, pick=lambda unused, scores: unused[np.argmax(scores)], kept=list):
    """Each round's feature and whether it helped, up to the first round that did not."""
    chosen, best = [], -1
    while unused := [f for f in range(len(data[0][0])) if f not in chosen]:
        scores = [max(_accuracies(data, [*kept(chosen), f], ks)) for f in unused]
        feature = pick(unused, scores)
        yield feature, max(scores) > best
        if max(scores) <= best:
            return
        chosen, best = [*chosen, feature], max(scores)


def select_position_among_unused(X_train, y_train, X_val, y_val, ks):
    """Here your list repeats a number. That is what you get if the winner's position in the list of
    unused features is taken for its column index."""
    data = X_train, y_train, X_val, y_val
    rounds = _rounds(data, ks, pick=lambda unused, scores: int(np.argmax(scores)))
    return _tuned(data, [feature for feature, helped in rounds if helped], ks)


def select_beside_the_latest(X_train, y_train, X_val, y_val, ks):
    """Here yours is the choice that you get by trying each feature beside the latest one only. It
    should be scored together with all those already chosen."""
    data = X_train, y_train, X_val, y_val
    rounds = _rounds(data, ks, kept=lambda chosen: chosen[-1:])
    return _tuned(data, [feature for feature, helped in rounds if helped], ks)


def select_one_too_many(X_train, y_train, X_val, y_val, ks):
    """Your list ends with the feature of the round that did not help. That round should add
    nothing."""
    data = X_train, y_train, X_val, y_val
    return _tuned(data, [feature for feature, _ in _rounds(data, ks)], ks)


def select_k_of_the_failed_round(X_train, y_train, X_val, y_val, ks):
    """Your k is the best one for the round that did not help, not for the features that you
    return."""
    data = X_train, y_train, X_val, y_val
    tried = [feature for feature, _ in _rounds(data, ks)]
    return _searched(data, ks)[0], _tuned(data, tried, ks)[1]


def select_two_features(X_train, y_train, X_val, y_val, ks):
    """Here your list stops at two features, and is not the one that the search finds. Each round
    should take the best feature, for as long as the score rises."""
    return _searched((X_train, y_train, X_val, y_val), ks, most=min(2, len(X_train[0])))


def select_in_one_pass(X_train, y_train, X_val, y_val, ks):
    """That is the result of taking each feature that helps, in order of index. A round should try
    them all, and take the best."""
    data, chosen, best = (X_train, y_train, X_val, y_val), [], -1
    for feature in range(len(X_train[0])):
        if (score := max(_accuracies(data, [*chosen, feature], ks))) > best:
            chosen, best = [*chosen, feature], score
    return _tuned(data, chosen, ks)


def select_by_mean_hits_over_ks(X_train, y_train, X_val, y_val, ks):
    """Here yours is the choice that the mean accuracy over ks gives. The score of a list of
    features should be its best accuracy."""
    data = X_train, y_train, X_val, y_val
    # Counts of right predictions tie exactly, where rounding can part their shares.
    return _tuned(data, _forward(data, lambda f: round(sum(_accuracies(data, f, ks)), 9)), ks)


def select_with_k_fixed_beforehand(X_train, y_train, X_val, y_val, ks):
    """Here yours is the choice that you get if k is tuned first, on all the columns, and then kept.
    Every list of features should be tried with all of ks."""
    data = X_train, y_train, X_val, y_val
    return _searched(data, [_tuned(data, range(len(X_train[0])), ks)[1]])


def select_by_any_k_for_each_row(X_train, y_train, X_val, y_val, ks):
    """Here yours is the choice that you get if a row counts as right when any k gets it right. The
    score should be the accuracy of the best single k."""
    data = X_train, y_train, X_val, y_val

    def score(features):
        table = _scaled_votes(X_train, y_train, X_val, features, ks)
        return (table == np.asarray(y_val)[:, None]).any(axis=1).mean()

    return _tuned(data, _forward(data, score), ks)


def select_with_k_of_the_first_round(X_train, y_train, X_val, y_val, ks):
    """Here yours is the choice that you get if k is fixed after the first round. Every list of
    features should be tried with all of ks."""
    data = X_train, y_train, X_val, y_val
    first, k = _searched(data, ks, most=1)

    def score(features):
        return _accuracies(data, features, [k])[0] if features[:1] == first else -1

    return _forward(data, score), k


def select_into_one_list(X_train, y_train, X_val, y_val, ks):
    """Your list holds every column in order, and then one of them again. Trying a feature should
    leave the chosen list as it was. `append` changes a list under all of its names."""
    data = X_train, y_train, X_val, y_val
    tried = list(range(len(X_train[0])))
    scores = [max(_accuracies(data, tried[: f + 1], ks)) for f in tried]
    return _tuned(data, [*tried, int(np.argmax(scores))], ks)


def select_returning_the_score(X_train, y_train, X_val, y_val, ks):
    """The second thing that you return is the best accuracy. It should be the k that reaches it."""
    data = X_train, y_train, X_val, y_val
    features, _ = _searched(data, ks)
    return features, max(_accuracies(data, features, ks))


def select_largest_k_always(X_train, y_train, X_val, y_val, ks):
    """Your k is always the largest in ks. It should be the most accurate one, and size should only
    settle a tie."""
    return _searched((X_train, y_train, X_val, y_val), ks)[0], max(ks)


def select_as_arrays(train, train_labels, val, val_labels, sizes):
    features, k = _searched((train, train_labels, val, val_labels), sizes)
    return [np.array(features), np.int64(k)]


def select_by_recursion(X_train, y_train, X_val, y_val, ks, chosen=(), held=(-1, None)):
    data = X_train, y_train, X_val, y_val
    offers = {
        f: _best_pair(data, [*chosen, f], ks) for f in range(len(X_train[0])) if f not in chosen
    }
    feature = max(offers, key=lambda f: offers[f][0], default=None)
    if feature is None or offers[feature][0] <= held[0]:
        return chosen, held[1]
    step = (*chosen, feature), offers[feature]
    return select_by_recursion(X_train, y_train, X_val, y_val, ks, *step)


def _draw_search(rng):
    """A search that no tie decides, so that a tie rule is never blamed for another fault."""
    while True:
        X_train, X_val = _clear_tables(rng, 5, 4, [1.0, 10.0])
        data = X_train, rng.permutation(5) % 2, X_val, rng.permutation(4) % 2
        other_way = _searched(data, [1, 3], pick=min, direction=-1, better=np.greater_equal)
        if other_way == _searched(data, [1, 3]):
            return Example(*data, [1, 3], rule=SEARCH)


def _sized_search(rng, n, scale):
    X, y, X_val, ks = _sized_problem(rng, n, scale)
    return Example(X, y, X_val, rng.choice(y, len(X_val)), ks, rule=SEARCH)


ENTRIES = [
    Exercise(
        "select_and_tune",
        section="Scale, select, tune, test once",
        examples=[
            Example(
                np.array([[0.0, 0], [3, 9], [9, 6]]),
                np.array([0, 1, 1]),
                np.array([[7.0, 1], [1, 7]]),
                np.array([0, 1]),
                [1, 3],
                rule=SEARCH,
            ),
            Example(
                np.array([[15.0, 180, 9], [18, 150, 3], [6, 30, 6], [12, 90, 18], [3, 60, 0]]),
                np.array([0, 1, 1, 0, 0]),
                np.array([[1.0, 70, 1], [10, 10, 4], [19, 130, 1], [19, 160, 16]]),
                np.array([1, 1, 0, 0]),
                [1, 3],
                rule=SEARCH,
            ),
            Example(
                np.array([[6.0, 150, 6], [12, 60, 3], [9, 120, 9], [18, 180, 18], [15, 30, 0]]),
                np.array([0, 0, 0, 1, 1]),
                np.array([[10.0, 10, 16], [16, 160, 4], [1, 190, 1], [10, 10, 7]]),
                np.array([1, 0, 1, 0]),
                [1, 3],
                rule=SEARCH,
            ),
            Example(
                np.array(
                    [[3, 15, 90], [9, 3, 150], [15, 9, 30], [18, 0, 180], [0, 6, 60]], dtype=float
                ),
                [1, 1, 0, 0, 0],
                np.array([[13, 10, 130], [7, 16, 100], [10, 1, 100], [13, 10, 40]], dtype=float),
                [1, 0, 0, 1],
                [1, 3],
                rule=SEARCH,
            ),
            Example(
                np.array([[6, 0], [15, 12], [0, 6], [9, 3]], dtype=float),
                [1, 1, 0, 0],
                np.array([[13, 1], [16, 1], [16, 10], [1, 16]], dtype=float),
                [0, 0, 1, 1],
                [1, 3],
                rule=SEARCH,
            ),
            Example(
                # Three rounds, of which the second skips a column that is still unused.
                [[6, 0, 6], [9, 9, 18], [0, 12, 0], [18, 6, 12], [15, 3, 9]],
                [1, 0, 1, 0, 0],
                [[10, 13, 7], [1, 13, 13], [16, 16, 7], [7, 16, 7], [19, 16, 1], [7, 4, 10]],
                [1, 0, 0, 1, 0, 1],
                [1, 3],
                rule=SEARCH,
            ),
            Example(
                [[3, 3, 15], [12, 0, 6], [0, 15, 12], [6, 6, 0]],
                [1, 0, 1, 0],
                [[4, 4, 7], [10, 13, 10], [1, 1, 16]],
                [1, 1, 0],
                [1, 3],
                rule=SEARCH,
            ),
            Example(
                [[0, 9, 15], [6, 15, 3], [12, 0, 6], [15, 3, 0]],
                [0, 1, 1, 0],
                [[4, 10, 4], [4, 4, 13], [10, 1, 7], [7, 10, 1], [7, 7, 13], [1, 16, 7]],
                [1, 0, 0, 1, 1, 0],
                [1, 3],
                rule=SEARCH,
            ),
            Example([[0, 0], [3, 3]], [0, 1], [[0, 2]], [0], [1], rule=STRICT),
            Example([[0, 0], [3, 3]], [0, 1], [[1, 1]], [0], [1], rule=LOWEST_INDEX),
            Example(
                [[9, 9], [15, 0], [3, 15], [0, 6]],
                [0, 1, 1, 0],
                [[16, 16], [4, 1]],
                [0, 1],
                [1, 3],
                rule=LOWEST_INDEX,
            ),
            Example(
                [[9, 3], [3, 15], [15, 12], [12, 0]],
                [1, 0, 1, 0],
                [[7, 1], [7, 10]],
                [0, 1],
                [1, 3],
                rule=STRICT,
            ),
            Example([[0], [3], [9]], [0, 0, 1], [[1]], [0], [1, 3, 2], rule=LARGEST_K),
            Example([[0], [3]], [0, 1], [[1]], [1], [1], rule=FIRST_FEATURE),
            Example([[2, 5]], [4], [[1, 1]], [4], [1], rule=FIRST_FEATURE),
            Example(
                [[0], [3]], ["oak", "elm"], [[1], [-2]], ["oak", "oak"], [2, 1], rule=ANY_LABELS
            ),
            Example(
                np.uint8([[3], [16]]),
                [4, -1],
                np.uint8([[0]]),
                [4],
                np.array([1, 2]),
                rule=ANY_NUMBERS,
            ),
            Example(
                [[0.5, 0.1], [0.6, 0.9]],
                [0, 1],
                [[0.4, 0.8], [0.7, 0.3]],
                [1, 0],
                [1],
                rule=ANY_NUMBERS,
            ),
            Example([[0], [3]], [0, 1], [[1]], [0], [1, 3], rule=K_LIMITS),
            Example(
                [[12, 1, 14], [18, 9, 12], [3, 5, 6], [17, 11, 12]],
                [0, 1, 0, 1],
                [[19, 4, 16], [9, 11, 19], [13, 16, 13], [8, 10, 18], [0, 13, 1]],
                [1, 1, 1, 0, 0],
                [1],
                rule="A feature is chosen at most once.",
            ),
            Example(
                [[4, 5], [6, 8], [3, 9], [7, 5]],
                [0, 1, 0, 0],
                [[7, 2]],
                [1],
                [1, 3],
                rule=FIRST_FEATURE,
            ),
        ],
        draw=_draw_search,
        draw_sized=_sized_search,
        wrong=[
            select_in_sorted_order,
            select_returning_k_first,
            select_returning_position_of_k,
            select_one_feature,
            select_without_stopping,
            select_on_equal_score,
            select_highest_index,
            select_from_zero,
            select_first_tied_k,
            select_last_tied_k,
            select_on_training_rows,
            select_unscaled,
            select_by_mean_over_ks,
            select_with_first_k,
            select_tuning_on_all_columns,
            select_by_single_ranking,
            select_with_repeats,
            select_position_among_unused,
            select_beside_the_latest,
            select_one_too_many,
            select_k_of_the_failed_round,
            select_two_features,
            select_in_one_pass,
            select_with_k_settling_ties,
            select_with_larger_k_as_progress,
            select_by_mean_hits_over_ks,
            select_with_k_fixed_beforehand,
            select_by_any_k_for_each_row,
            select_with_k_of_the_first_round,
            select_into_one_list,
            select_returning_the_score,
            select_largest_k_always,
        ],
        right=[select_as_arrays, select_by_recursion],
    ),
]
