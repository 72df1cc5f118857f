"""Examples, wrong answers and unusual right answers for `nested_accuracy`."""

import statistics

import numpy as np

from knn_helpers.checking.probes.selection import with_widest_column
from knn_helpers.instructor.bank import Example, Exercise

from .shared import VOTE_TIE, _accuracy, _arrays

INSIDE = "For each fold, select and fit on the other rows, and score on the fold. Return the mean."
UNEVEN = "Folds may differ in size and be in any order; each counts equally."


def _parts(X, y, folds):
    """For each fold, `X_train, y_train, X_val, y_val`."""
    X, y = np.asarray(X), np.asarray(y)
    return [(np.delete(X, f, axis=0), np.delete(y, f), X[f], y[f]) for f in folds]


def _per_fold(X, y, folds, select, k):
    return [_accuracy(*part, select(*part[:2]), k) for part in _parts(X, y, folds)]


def nested_selects_on_all(X, y, folds, select, k):
    """`select` gets all the rows, so each fold helps to choose its own features: the leak. It
    should see only the rows outside the fold."""
    features = select(np.asarray(X), np.asarray(y))
    return np.mean([_accuracy(*part, features, k) for part in _parts(X, y, folds)])


def nested_selects_on_fold(X, y, folds, select, k):
    """You give `select` the fold's own rows. It should get all the rows except those."""
    return np.mean([_accuracy(*part, select(*part[2:]), k) for part in _parts(X, y, folds)])


def nested_selects_once(X, y, folds, select, k):
    """`select` gets only the first fold's training rows. Each fold needs a selection of its own."""
    parts = _parts(X, y, folds)
    features = select(*parts[0][:2])
    return np.mean([_accuracy(*part, features, k) for part in parts])


def nested_ignores_selection(X, y, folds, select, k):
    """That is the accuracy with every column. Only the features that `select` returns should
    count."""
    for part in _parts(X, y, folds):
        select(*part[:2])
    return np.mean(_per_fold(X, y, folds, lambda *_: range(len(X[0])), k))


def nested_fits_on_all(X, y, folds, select, k):
    """That is the accuracy with the fold's rows among the neighbours, where each finds itself. The
    neighbours should come from the other rows alone."""
    parts = _parts(X, y, folds)
    return np.mean([_accuracy(X, y, *part[2:], select(*part[:2]), k) for part in parts])


def nested_fits_on_fold(X, y, folds, select, k):
    """That is the accuracy of fitting on the fold and scoring on the other rows. It is the fold
    that should be held out."""
    parts = _parts(X, y, folds)
    return np.mean([_accuracy(*part[2:], *part[:2], select(*part[:2]), k) for part in parts])


def nested_first_fold(X, y, folds, select, k):
    """That is the first fold's accuracy alone. Every fold should count in the mean."""
    return _per_fold(X, y, folds[:1], select, k)[0]


def nested_last_fold(X, y, folds, select, k):
    """That is the last fold's accuracy alone. The earlier folds should count in the mean too."""
    return _per_fold(X, y, folds, select, k)[-1]


def nested_sum(X, y, folds, select, k):
    """That is the sum of the folds' accuracies. Return their mean."""
    return sum(_per_fold(X, y, folds, select, k))


def nested_is_error(X, y, folds, select, k):
    """That is the cross-validated error. Return the accuracy."""
    return 1 - np.mean(_per_fold(X, y, folds, select, k))


def nested_pooled(X, y, folds, select, k):
    """Here yours is the share right among all the rows, so larger folds weigh more. Each fold
    should count equally."""
    return np.average(_per_fold(X, y, folds, select, k), weights=[len(fold) for fold in folds])


def nested_one_neighbour(X, y, folds, select, k):
    """That is the accuracy of one neighbour, whatever `k` is. All `k` neighbours should vote."""
    return np.mean(_per_fold(X, y, folds, select, 1))


def nested_own_folds(X, y, folds, select, k):
    """That is what you get with consecutive folds of nearly equal size. The row numbers in `folds`
    should be used as they are."""
    return np.mean(_per_fold(X, y, np.array_split(np.arange(len(y)), len(folds)), select, k))


def nested_arrays_only(X, y, folds, select, k):
    """This input raises an error, and it is allowed: `X` and `y` may be plain lists, and labels may
    be strings. Unlike an array, a list cannot be indexed by a list."""
    parts = [(np.delete(X, f, axis=0), np.delete(y, f), X[f], y[f]) for f in folds]
    return np.mean([_accuracy(*part, select(*part[:2]), k) for part in parts])


def nested_selects_on_lists(X, y, folds, select, k):
    """`select` does not get what it expects: the training rows and their labels, both as NumPy
    arrays."""
    return np.mean(_per_fold(X, y, folds, lambda A, b: select(A.tolist(), b.tolist()), k))


def nested_rounded(X, y, folds, select, k):
    """That is the accuracy rounded to two decimals. Return it in full."""
    return round(np.mean(_per_fold(X, y, folds, select, k)), 2)


def nested_best_fold(X, y, folds, select, k):
    """That is the accuracy of the best fold, which flatters the procedure. Return the mean of them
    all."""
    return max(_per_fold(X, y, folds, select, k))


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
    return Example(X, y, folds, k, rule=rule, probe=with_widest_column)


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

ENTRIES = [
    Exercise(
        "nested_accuracy",
        section="Selecting before cross-validating",
        examples=[
            _nested(
                *_arrays([[0, 4], [9, 3], [1, 0], [7, 9]], [0, 1, 0, 1]),
                [[0, 1], [2, 3]],
                1,
                INSIDE,
            ),
            _nested(_SIX, np.array([0, 1, 0, 1, 0, 1]), [[0, 1], [2, 3], [4, 5]], 1, INSIDE),
            _nested(_SIX, np.array([0, 1, 1, 1, 0, 0]), [[0, 1], [2, 3], [4, 5]], 3, INSIDE),
            _nested(_SIX / 16, np.array([0, 1, 0, 1, 0, 1]), [[0, 1], [2, 3], [4, 5]], 1, INSIDE),
            _nested(_SIX, np.array([0, 1, 0, 1, 0, 1]), [[0, 1, 2], [3, 4], [5]], 1, UNEVEN),
            _nested(
                _SIX / 2,
                np.array([-1, 4, -1, 4, -1, 4]),
                _arrays([5, 0], [3, 1, 4], [2]),
                1,
                UNEVEN,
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
        draws=3,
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
            nested_best_fold,
        ],
        right=[nested_by_other_folds, nested_by_delete],
        from_scratch=False,
    ),
]
