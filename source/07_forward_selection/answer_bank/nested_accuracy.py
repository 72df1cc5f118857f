"""Examples, wrong answers and unusual right answers for `nested_accuracy`."""

import itertools
import statistics

import numpy as np

from knn_helpers.checking.probes.selection import with_two_columns, with_widest_column
from knn_helpers.instructor.bank import Example, Exercise

from .shared import VOTE_TIE, _accuracy, _arrays

INSIDE = "For each fold, select and fit on the other rows, and score on the fold. Return the mean."
TOGETHER = "All the features that select returns are used together."
SCATTERED = "A fold's rows need not be consecutive or in order."
TWINS = "A row outside the fold is a training row, even if one in the fold has the same values."
UNEVEN = "Folds may differ in size and be in any order; each counts equally."


def _parts(X, y, folds):
    """For each fold, `X_train, y_train, X_val, y_val`."""
    X, y = np.asarray(X), np.asarray(y)
    return [(np.delete(X, f, axis=0), np.delete(y, f), X[f], y[f]) for f in folds]


def _per_fold(X, y, folds, select, k):
    return [_accuracy(*part, select(*part[:2]), k) for part in _parts(X, y, folds)]


def _with_shared_choices(X, y, folds, select, k, share):
    """The mean when `share` turns the folds' own selections into those used to score them."""
    parts = _parts(X, y, folds)
    choices = share([list(select(*part[:2])) for part in parts])
    return np.mean([_accuracy(*part, c, k) for part, c in zip(parts, choices, strict=True)])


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
    """That is the accuracy of one neighbour. All `k` neighbours should vote."""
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


def nested_union(X, y, folds, select, k):
    """That is the accuracy when every fold uses all the features that any fold selected, some of
    them chosen with its own rows. Each fold should be scored with its own selection alone."""

    def share(choices):
        return [sorted(set().union(*choices))] * len(choices)

    return _with_shared_choices(X, y, folds, select, k, share)


def nested_keeps_earlier_features(X, y, folds, select, k):
    """That is the accuracy when each fold also keeps the features of the earlier folds, which its
    own rows helped to choose. Each fold should be scored with its own selection alone."""

    def share(choices):
        return itertools.accumulate(choices, lambda old, new: sorted({*old, *new}))

    return _with_shared_choices(X, y, folds, select, k, share)


def nested_commonest_selection(X, y, folds, select, k):
    """That is the accuracy when one selection, the most frequent, serves every fold, which lets a
    fold's rows help to choose its features. Each fold should be scored with its own selection
    alone."""

    def share(choices):
        return [max(choices, key=choices.count)] * len(choices)

    return _with_shared_choices(X, y, folds, select, k, share)


def nested_last_selection(X, y, folds, select, k):
    """That is the accuracy when the last fold's selection serves every fold, though the others'
    rows helped to make it. Each fold should be scored with its own selection alone."""
    return _with_shared_choices(X, y, folds, select, k, lambda made: made[-1:] * len(made))


def nested_over_k(X, y, folds, select, k):
    """That is the sum of the folds' accuracies divided by `k`, which is the number of neighbours
    here. It should be divided by the number of folds."""
    return sum(_per_fold(X, y, folds, select, k)) / k


def nested_over_fold_size(X, y, folds, select, k):
    """That is the sum of the folds' accuracies divided by the number of rows in the last fold. It
    should be divided by the number of folds."""
    return sum(_per_fold(X, y, folds, select, k)) / len(folds[-1])


def nested_list_of_folds(X, y, folds, select, k):
    """Those are the folds' accuracies, one by one. Return their mean."""
    return _per_fold(X, y, folds, select, k)


def nested_inverts_row_numbers(X, y, folds, select, k):
    """Your training rows are as many as the fold's, and counted from the end of the table. They
    should be all the rows outside the fold. `~` turns a mask round, but makes row numbers
    negative."""
    X, y = np.asarray(X), np.asarray(y)
    parts = [(X[~f], y[~f], X[f], y[f]) for f in map(np.array, folds)]
    return np.mean([_accuracy(*part, select(*part[:2]), k) for part in parts])


def nested_folds_as_runs(X, y, folds, select, k):
    """Here each fold is taken to be the whole run from its lowest row number to its highest. Only
    the rows that it lists should be held out."""
    runs = [list(range(min(fold), max(fold) + 1)) for fold in folds]
    return np.mean(_per_fold(X, y, runs, select, k))


def nested_labels_out_of_step(X, y, folds, select, k):
    """Here a fold is not in increasing order, and yours is the accuracy when its rows and its
    labels are taken in different orders. Each row should keep its own label."""
    X, y = np.asarray(X), np.asarray(y)
    parts = [(np.delete(X, f, axis=0), np.delete(y, f), X[sorted(f)], y[f]) for f in folds]
    return np.mean([_accuracy(*part, select(*part[:2]), k) for part in parts])


def nested_first_feature(X, y, folds, select, k):
    """Here yours is the accuracy on the first selected feature alone. All that `select` returns
    should go into the distance."""
    return np.mean(_per_fold(X, y, folds, lambda *part: select(*part)[:1], k))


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
            _nested(_SIX[:4], np.array([0, 1, 1, 1]), [[0, 2], [1, 3]], 1, SCATTERED),
            Example(
                *_arrays([[3, 4, 5], [4, 1, 2], [1, 7, 8], [8, 6, 4]], [0, 1, 0, 1]),
                [[0, 1], [2, 3]],
                1,
                rule=TOGETHER,
                probe=with_two_columns,
            ),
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
            _nested([[0], [5], [0], [9]], [0, 1, 0, 1], [[0, 1], [2, 3]], 1, TWINS),
            _nested([[0], [1], [9]], [0, 0, 1], [[0], [1], [2]], 1, UNEVEN),
        ],
        draw=_draw_nested,
        draws=2,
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
            nested_union,
            nested_keeps_earlier_features,
            nested_commonest_selection,
            nested_last_selection,
            nested_over_k,
            nested_over_fold_size,
            nested_list_of_folds,
            nested_inverts_row_numbers,
            nested_folds_as_runs,
            nested_labels_out_of_step,
            nested_first_feature,
        ],
        right=[nested_by_other_folds, nested_by_delete],
        from_scratch=False,
    ),
]
