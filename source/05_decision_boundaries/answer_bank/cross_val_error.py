"""Examples, wrong answers and unusual right answers for `cross_val_error`."""

import math
from collections import Counter

import numpy as np

from knn_helpers.instructor.bank import Example, Exercise

from .shared import ANY_LABELS

HELD_OUT = "Each fold is predicted by KNN on all the other rows; the error rates are averaged."
RAW_EUCLIDEAN = "Use Euclidean distance on X as it is, with no scaling."
EQUAL_FOLDS = "Every fold counts equally in the mean, whatever its size."
AS_GIVEN = "Use the folds as given. They need not be consecutive."
IN_NO_FOLD = "A row that is in no fold is always a training row."
K_VOTERS = "k is the number of neighbours that vote, whatever the number of folds."
VOTE_TIE = "A vote tie goes to the smallest label."
ANY_NUMBERS = "X may be a list or an array of any numeric type."
K_LIMITS = "A k below 1, or above the number of training rows in any round, raises ValueError."
_LINE = np.array([[0.0], [1], [4], [9], [15], [22], [32], [34]])  # no two gaps are equal


def _plurality(labels):
    counts = Counter(labels)
    return min(counts, key=lambda label: (-counts[label], label))


def _others(n, fold):
    return [row for row in range(n) if row not in fold]


def _mistakes(X, y, k, fold, train=None, measure=math.dist, vote=_plurality):
    train = _others(len(X), fold) if train is None else train
    if not 1 <= k <= len(_others(len(X), fold)):
        raise ValueError("k is out of range")
    ranked = [sorted(train, key=lambda row: measure(X[row], X[query])) for query in fold]
    return [vote([y[r] for r in rows[:k]]) != y[q] for q, rows in zip(fold, ranked, strict=True)]


def _rates(X, y, k, folds, **changes):
    return [np.mean(_mistakes(X, y, k, fold, **changes)) for fold in folds]


def cv_trained_on_everything(X, y, k, folds):
    """That is the error with the held-out rows still among the training rows, where each is its own
    neighbour. A fold should be predicted from the other rows alone."""
    return np.mean(_rates(X, y, k, folds, train=range(len(X))))


def cv_accuracy(X, y, k, folds):
    """That is the accuracy. The error should be the fraction that is wrong."""
    return 1 - np.mean(_rates(X, y, k, folds))


def cv_summed(X, y, k, folds):
    """That is the sum of the folds' error rates, not their mean."""
    return sum(_rates(X, y, k, folds))


def cv_counting_mistakes(X, y, k, folds):
    """That is the mean number of mistakes in a fold. Each fold's error should be a fraction of its
    rows."""
    return np.mean([sum(_mistakes(X, y, k, fold)) for fold in folds])


def cv_first_fold_only(X, y, k, folds):
    """That is the error of the first fold alone. Every fold should count in the mean."""
    return _rates(X, y, k, folds[:1])[0]


def cv_last_fold_only(X, y, k, folds):
    """That is the error of the last fold alone. The earlier folds should count in the mean too."""
    return _rates(X, y, k, folds)[-1]


def cv_pooled(X, y, k, folds):
    """Here yours is the fraction wrong among all the held-out rows together, so large folds count
    for more. Every fold's rate should count equally."""
    return np.mean(np.concatenate([_mistakes(X, y, k, fold) for fold in folds]))


def cv_with_own_folds(X, y, k, folds):
    """That is the error on consecutive folds of nearly equal size, not on those given. The row
    numbers in `folds` should be used as they are. `KFold` cuts new folds."""
    return np.mean(_rates(X, y, k, np.array_split(np.arange(len(X)), len(folds))))


def cv_trained_on_other_folds(X, y, k, folds):
    """That is the result of training only on the other folds. A row that is in no fold should be a
    training row too."""
    used = np.concatenate(folds)
    return np.mean([np.mean(_mistakes(X, y, k, f, np.setdiff1d(used, f))) for f in folds])


def cv_with_one_neighbor(X, y, k, folds):
    """That is the error of one neighbour. All k neighbours should vote."""
    return np.mean(_rates(X, y, k, folds, vote=lambda labels: labels[0]))


def cv_standardized(X, y, k, folds):
    """Here yours is the error that standardised columns give. Distances should be Euclidean, on X
    as it is."""
    return np.mean(_rates(X / np.std(X, axis=0), y, k, folds))


def cv_by_manhattan(X, y, k, folds):
    """Here yours is the error that the Manhattan distance gives. The neighbours should be the
    nearest by Euclidean distance."""
    return np.mean(_rates(X, y, k, folds, measure=lambda a, b: abs(np.float64(a) - b).sum()))


def cv_median(X, y, k, folds):
    """Here yours equals the median of the folds' error rates. The prompt asks for their mean."""
    return np.median(_rates(X, y, k, folds))


def cv_tie_to_the_nearest(X, y, k, folds):
    """Here yours is the error when a tied vote goes to the nearest neighbour's label. It should go
    to the smallest label. `most_common` keeps tied labels in the order that it met them."""
    return np.mean(_rates(X, y, k, folds, vote=lambda labels: max(labels, key=labels.count)))


def cv_with_wrapping_bytes(X, y, k, folds):
    """Here X holds unsigned integers, and yours is the error that results if they wrap around when
    subtracted or squared. Floats do not wrap."""
    return np.mean(_rates(np.asarray(X), y, k, folds, measure=lambda a, b: np.sum((a - b) ** 2)))


def cv_with_k_cut_down(X, y, k, folds):
    """Here k is above the number of training rows in a round, and you return a number. That should
    raise ValueError. A slice such as `:k]` does not complain when there are too few rows."""
    return np.mean([np.mean(_mistakes(X, y, min(k, len(X) - len(f)), f)) for f in folds])


def cv_with_errors_as_nan(X, y, k, folds):
    """A k that is too large gives nan, where it should raise ValueError. `cross_val_score` hides
    errors unless told to raise them."""
    if k > len(X) - max(len(fold) for fold in folds):
        return np.nan
    return np.mean(_rates(X, y, k, folds))


def cv_using_up_the_folds(X, y, k, folds):
    """The caller's folds are different after the call, and so are no use for the next k. `pop`
    takes an item out of the list itself."""
    return np.mean(_rates(X, y, k, [folds.pop() for _ in range(len(folds))]))


def cv_weighted(X, y, k, folds):
    """Here yours is the error when nearer neighbours count for more. Each of the k should have one
    vote."""
    from sklearn.neighbors import KNeighborsClassifier

    X, y, rates = np.array(X, dtype=float), np.array(y), []
    for fold in folds:
        train = _others(len(X), fold)
        model = KNeighborsClassifier(k, weights="distance").fit(X[train], y[train])
        rates.append(1 - model.score(X[fold], y[fold]))
    return np.mean(rates)


def cv_trained_on_the_fold(X, y, k, folds):
    """That is what you get by training on each fold and testing on the other rows. It is the fold
    that should be held out."""
    return np.mean(_rates(X, y, k, [_others(len(X), fold) for fold in folds]))


def cv_with_stratified_folds(X, y, k, folds):
    """Here yours is the result on new folds with the classes spread evenly, not on those given. The
    row numbers in `folds` should be used as they are. Given only a number, `cross_val_score` cuts
    folds of its own."""
    from sklearn.model_selection import StratifiedKFold

    splits = StratifiedKFold(len(folds)).split(X, y)
    return np.mean(_rates(X, y, k, [fold for _, fold in splits]))


def cv_trained_outside_the_span(X, y, k, folds):
    """Here yours is the error without the training rows that lie between a fold's lowest and
    highest row numbers. A fold may have gaps, and every row that is not in it should be a training
    row."""
    rates = []
    for fold in folds:
        train = _others(len(X), range(min(fold), max(fold) + 1))
        if k > len(train):
            raise ValueError("k is out of range")
        rates.append(np.mean(_mistakes(X, y, k, fold, train)))
    return np.mean(rates)


def cv_with_k_up_to_the_folds(X, y, k, folds):
    """A k above the number of folds raises an error, and it is allowed. k counts neighbours, so its
    limit should be the number of training rows."""
    if k > len(folds):
        raise ValueError("k is out of range")
    return np.mean(_rates(X, y, k, folds))


def cv_standardized_in_each_round(X, y, k, folds):
    """Here yours is the error when the columns are standardised in each round. Distances should be
    Euclidean, on X as it is."""
    rates = []
    for fold in folds:
        spread = np.delete(X, fold, axis=0).std(axis=0)
        rates.append(np.mean(_mistakes(X / np.where(spread, spread, 1), y, k, fold)))
    return np.mean(rates)


def cv_with_five_neighbors(X, y, k, folds):
    """A round with fewer than five training rows raises an error, as if five neighbours were wanted
    whatever k is. Exactly k should vote. `KNeighborsClassifier` takes five unless it is told
    otherwise."""
    return np.mean(_rates(X, y, 5, folds))


def cv_for_each_fold(X, y, k, folds):
    """Those are the error rates of the separate folds. The result should be one number, their
    mean."""
    return _rates(X, y, k, folds)


def cv_over_k(X, y, k, folds):
    """Here yours is the sum of the folds' error rates divided by k, which counts neighbours. It
    should be their mean, over the folds."""
    return sum(_rates(X, y, k, folds)) / k


def cv_of_k_folds(X, y, k, folds):
    """That is the error of the first k folds alone. Here k is the number of neighbours, and every
    fold should count."""
    rates = _rates(X, y, k, folds)
    return np.mean([rates[i] for i in range(k)])


def cv_one_row_at_a_time(X, y, k, folds):
    """That is the error when each row is held out alone, so that the rest of its fold is trained
    on. A whole fold should be held out at once."""
    return np.mean([np.mean(_rates(X, y, k, [[row] for row in fold])) for fold in folds])


def cv_by_loops(points, labels, neighbors, parts):
    return sum(_rates(points, labels, neighbors, parts)) / len(parts)


def cv_by_scikit_learn(X, y, k, folds):
    from sklearn.model_selection import cross_val_score
    from sklearn.neighbors import KNeighborsClassifier

    splits = [(_others(len(X), fold), fold) for fold in folds]
    return 1 - cross_val_score(KNeighborsClassifier(k), X, y, cv=splits, error_score="raise").mean()


def _draw_rounds(rng):
    X, y = rng.permutation(_LINE), rng.integers(0, 2, 8)
    return Example(X, y, int(rng.choice([1, 3])), [[0, 1, 2, 3], [4, 5, 6, 7]], rule=HELD_OUT)


def _sized_rounds(rng, n, scale):
    X, y = rng.normal(0, scale, (n + 5, rng.integers(1, 5))), rng.integers(-1, 2, n + 5)
    folds = np.array_split(rng.permutation(n + 5), rng.integers(2, 4))
    return Example(X, y, int(rng.integers(1, n // 2 + 3)), folds, rule=HELD_OUT)


ENTRIES = [
    Exercise(
        "cross_val_error",
        section="Cross-validation",
        examples=[
            Example(
                _LINE[[0, 2, 1, 3]], np.array([0, 0, 0, 1]), 1, [[0, 1], [2, 3]], rule=HELD_OUT
            ),
            Example(
                _LINE[:6],
                np.array([0, 1, 1, 0, 1, 1]),
                3,
                [[0, 1], [2, 3], [4, 5]],
                rule=HELD_OUT,
            ),
            Example(_LINE[:4], np.array([0, 0, 1, 1]), 1, [[2, 0], [3, 1]], rule=AS_GIVEN),
            Example(_LINE[:4], np.array([0, 0, 1, 1]), 1, [[0], [3]], rule=IN_NO_FOLD),
            Example(_LINE[:4], np.array([0, 0, 1, 1]), 1, [np.array([3, 0])], rule=IN_NO_FOLD),
            Example(_LINE, np.array([0, 0, 0, 1, 1, 1, 0, 1]), 3, [[0], [7]], rule=K_VOTERS),
            Example(
                np.array([[0.0, 0], [20, 3], [3, 3], [5, 0]]),
                np.array([0, 1, 0, 1]),
                1,
                [[0, 1], [2, 3]],
                rule=RAW_EUCLIDEAN,
            ),
            Example([[0, 0], [5, 0], [3, 3], [9, 9]], [0, 1, 0, 1], 1, [[0]], rule=RAW_EUCLIDEAN),
            Example(
                [[10, 1], [0, 0], [30, 1], [60, 0]], [0, 0, 1, 1], 1, [[0], [3]], rule=RAW_EUCLIDEAN
            ),
            Example(
                [[0.1], [0.9], [0.2], [0.7]], [0, 1, 0, 1], 1, [[0, 1], [2, 3]], rule=RAW_EUCLIDEAN
            ),
            Example(_LINE[:4], np.array([0, 1, 1, 1]), 1, [[0], [1, 2, 3]], rule=EQUAL_FOLDS),
            Example(_LINE[:4], np.array([0, 0, 0, 1]), 1, [[0], [1, 2, 3]], rule=EQUAL_FOLDS),
            Example(_LINE[:4], np.array([0, 8, 0, 0]), 2, [[0], [3]], rule=VOTE_TIE),
            Example(_LINE[:4], np.array([8, 0, 8, 0]), 2, [[3]], rule=VOTE_TIE),
            Example([[0], [1], [4], [9]], ["b", "b", "a", "a"], 2, [[0], [3]], rule=ANY_LABELS),
            Example([[0], [1], [4], [9]], [-1, -1, 5, -7], 1, [[0, 2], [1, 3]], rule=ANY_LABELS),
            Example(
                np.uint8([[0], [2], [48], [51]]), [0, 0, 1, 1], 1, [[0], [2]], rule=ANY_NUMBERS
            ),
            *(
                Example(_LINE[:5], np.array([0, 1, 0, 1, 1]), k, [[0], [1, 2]], rule=K_LIMITS)
                for k in (3, 4, 0, -1)
            ),
            Example(_LINE[:3], [7, 9, 7], 3, [[0]], rule=K_LIMITS),
            Example([[0], [1], [4], [9]], [2, 10, 2, 2], 2, [[0], [3]], rule=VOTE_TIE),
            Example(
                np.uint8([[0], [1], [40], [90]]), [1, 1, 2, 2], 1, [[1], [3]], rule=ANY_NUMBERS
            ),
            Example(
                [[0], [0], [4], [5]],
                [1, 1, 2, 2],
                1,
                [[0], [1]],
                rule="Only the fold's own rows are held out, and not their twins.",
            ),
        ],
        draw=_draw_rounds,
        draw_sized=_sized_rounds,
        wrong=[
            cv_trained_on_everything,
            cv_accuracy,
            cv_summed,
            cv_counting_mistakes,
            cv_first_fold_only,
            cv_last_fold_only,
            cv_pooled,
            cv_with_own_folds,
            cv_trained_on_other_folds,
            cv_with_one_neighbor,
            cv_standardized,
            cv_by_manhattan,
            cv_median,
            cv_tie_to_the_nearest,
            cv_with_wrapping_bytes,
            cv_with_k_cut_down,
            cv_with_errors_as_nan,
            cv_using_up_the_folds,
            cv_weighted,
            cv_trained_on_the_fold,
            cv_with_stratified_folds,
            cv_trained_outside_the_span,
            cv_with_k_up_to_the_folds,
            cv_standardized_in_each_round,
            cv_with_five_neighbors,
            cv_for_each_fold,
            cv_over_k,
            cv_of_k_folds,
            cv_one_row_at_a_time,
        ],
        right=[cv_by_loops, cv_by_scikit_learn],
        from_scratch=False,
    ),
]
