"""Examples, wrong answers and unusual right answers for `subset_accuracy`."""

import math
import statistics

import numpy as np
import pandas as pd

from knn_helpers.instructor.bank import Example, Exercise

from .shared import VOTE_TIE, _accuracy, _arrays, _columns, _hits

COLUMNS = "Return the validation accuracy of k-NN on the listed columns only."
PLAIN = "Use Euclidean distance and a plain vote of k neighbours, without scaling."
ANY_DATA = "The data may be lists or arrays of any numeric type; labels, strings or any integers."
ANY_ORDER = "features is a list or a tuple of column numbers, in any order."
REFUSE = "A k outside 1 to the number of training rows, or no features, raises ValueError."


def score_all_columns(X_train, y_train, X_val, y_val, features, k):
    """That is the accuracy with every column, so all subsets score alike. Only those in `features`
    should count."""
    return _accuracy(X_train, y_train, X_val, y_val, range(len(X_train[0])), k)


def score_leading_columns(X_train, y_train, X_val, y_val, features, k):
    """That is the accuracy on the first few columns, as many as `features` has. The columns that
    count should be the ones that it lists."""
    return _accuracy(X_train, y_train, X_val, y_val, range(len(features)), k)


def score_first_feature(X_train, y_train, X_val, y_val, features, k):
    """That is the accuracy on the first of the listed features alone. All of them should go into
    the distance."""
    return _accuracy(X_train, y_train, X_val, y_val, features[:1], k)


def score_on_training_rows(X_train, y_train, X_val, y_val, features, k):
    """That is the accuracy on the training rows. It should be measured on `X_val` and `y_val`."""
    return _accuracy(X_train, y_train, X_train, y_train, features, k)


def score_fitted_on_validation(X_train, y_train, X_val, y_val, features, k):
    """That is the accuracy with the validation rows among the neighbours, where each finds itself.
    Only training rows should be neighbours."""
    return _accuracy([*X_train, *X_val], [*y_train, *y_val], X_val, y_val, features, k)


def score_fitted_on_validation_alone(X_train, y_train, X_val, y_val, features, k):
    """That is what a model fitted on the validation rows gives, where each finds itself. The
    neighbours should come from `X_train` and `y_train`."""
    return _accuracy(X_val, y_val, X_val, y_val, features, k)


def score_is_error(X_train, y_train, X_val, y_val, features, k):
    """That is the error. The searches want higher to be better, so return the share right."""
    return 1 - _accuracy(X_train, y_train, X_val, y_val, features, k)


def score_as_count(X_train, y_train, X_val, y_val, features, k):
    """That is the number of right predictions. Return their share of the validation rows."""
    return len(y_val) * _accuracy(X_train, y_train, X_val, y_val, features, k)


def score_one_neighbour(X_train, y_train, X_val, y_val, features, k):
    """That is the accuracy when the nearest row alone decides. All `k` neighbours should vote."""
    return _accuracy(X_train, y_train, X_val, y_val, features, 1)


def score_weighted(X_train, y_train, X_val, y_val, features, k):
    """That is the accuracy when nearer neighbours count for more. Here each of the `k` should have
    an equal vote."""
    from sklearn.neighbors import KNeighborsClassifier

    model = KNeighborsClassifier(k, weights="distance").fit(_columns(X_train, features), y_train)
    return model.score(_columns(X_val, features), y_val)


def score_default_k(X_train, y_train, X_val, y_val, features, k):
    """That is what 5 neighbours give, and `k` of them should vote. `KNeighborsClassifier` takes 5
    unless it is told otherwise."""
    return _accuracy(X_train, y_train, X_val, y_val, features, 5)


def score_scaled(X_train, y_train, X_val, y_val, features, k):
    """That is the accuracy on scaled columns. Scaling is the caller's job here, so the values
    should count as they are."""
    spread = np.std(X_train, axis=0)
    spread[spread == 0] = 1
    return _accuracy(X_train / spread, y_train, X_val / spread, y_val, features, k)


def score_manhattan(X_train, y_train, X_val, y_val, features, k):
    """Here yours is the accuracy that the Manhattan distance gives. The neighbours should be the
    nearest by Euclidean distance."""

    def blocks(a, b):
        return sum(abs(p - q) for p, q in zip(a, b, strict=True))

    return _accuracy(X_train, y_train, X_val, y_val, features, k, distance=blocks)


def score_nearest_settles_tie(X_train, y_train, X_val, y_val, features, k):
    """Here the vote is tied, and yours is the accuracy when the tie goes to the nearest neighbour's
    label. The smallest label should win. `most_common` keeps tied labels in the order that it met
    them."""
    return _accuracy(X_train, y_train, X_val, y_val, features, k, vote=statistics.mode)


def score_unsigned_wrap(X_train, y_train, X_val, y_val, features, k):
    """Here the data are unsigned integers, and yours is the accuracy that results if they wrap
    round when subtracted or squared. Floats do not wrap."""

    def wrapped(a, b):
        return sum((p - q) ** 2 % 256 for p, q in zip(a, b, strict=True))

    distance = wrapped if np.asarray(X_train).dtype == np.uint8 else math.dist
    return _accuracy(X_train, y_train, X_val, y_val, features, k, distance=distance)


def score_arrays_only(X_train, y_train, X_val, y_val, features, k):
    """This input raises an error, and it is allowed: the data may be plain lists. Unlike an array,
    a list has no columns to index."""
    A, B = X_train[:, features], X_val[:, features]
    return _accuracy(A, y_train, B, y_val, range(len(features)), k)


def score_zeroes_input(X_train, y_train, X_val, y_val, features, k):
    """The caller's data are different after the call, which spoils every later score. `asarray`
    does not copy an array that already has the right type."""
    for X in (np.asarray(X_train), np.asarray(X_val)):
        X[:, [j for j in range(X.shape[1]) if j not in features]] = 0
    return _accuracy(X_train, y_train, X_val, y_val, features, k)


def score_clips_k(X_train, y_train, X_val, y_val, features, k):
    """Here `k` is above the number of training rows, and you return a number. That should raise
    ValueError. A slice such as `:k]` does not complain when there are too few rows."""
    return _accuracy(X_train, y_train, X_val, y_val, features, min(k, len(X_train)))


def score_rounded(X_train, y_train, X_val, y_val, features, k):
    """That is the accuracy rounded to two decimals, which makes different scores tie. Return it in
    full."""
    return round(_accuracy(X_train, y_train, X_val, y_val, features, k), 2)


def score_feature_by_feature(X_train, y_train, X_val, y_val, features, k):
    """That is the mean of the accuracies that the features reach one at a time. They should be used
    together, in one distance."""
    return statistics.fmean(_accuracy(X_train, y_train, X_val, y_val, [j], k) for j in features)


def score_without_the_features(X_train, y_train, X_val, y_val, features, k):
    """That is the accuracy on the columns that are not in `features`. It lists those that should be
    kept."""
    others = [j for j in range(len(X_train[0])) if j not in features]
    return _accuracy(X_train, y_train, X_val, y_val, others, k)


def score_columns_out_of_step(X_train, y_train, X_val, y_val, features, k):
    """Here `features` is not in increasing order, and yours is the accuracy when only one of the
    tables has its columns in that order. Both should have the same columns in the same order."""
    A, B = _columns(X_train, features), _columns(X_val, sorted(features))
    return statistics.fmean(_hits(A, y_train, B, y_val, k))


def score_leading_validation_columns(X_train, y_train, X_val, y_val, features, k):
    """That is the accuracy when the validation rows keep their first few columns, and the training
    rows the listed ones. Both tables should keep those in `features`."""
    A, B = _columns(X_train, features), _columns(X_val, range(len(features)))
    return statistics.fmean(_hits(A, y_train, B, y_val, k))


def score_labels_numbered_apart(X_train, y_train, X_val, y_val, features, k):
    """Here `y_train` and `y_val` hold different sets of labels, and yours is the accuracy when each
    set is numbered on its own. A prediction should be compared with the true label itself."""
    train, val = (np.unique(y, return_inverse=True)[1] for y in (y_train, y_val))
    return _accuracy(X_train, train, X_val, val, features, k)


def score_zero_without_features(X_train, y_train, X_val, y_val, features, k):
    """Here `features` is empty, and you return 0. That should raise ValueError."""
    return _accuracy(X_train, y_train, X_val, y_val, features, k) if len(features) else 0.0


def score_as_percentage(X_train, y_train, X_val, y_val, features, k):
    """That is a percentage. Return the share itself, from 0 to 1."""
    return 100 * _accuracy(X_train, y_train, X_val, y_val, features, k)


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


_CROSSED = _arrays([[0, 9], [5, 0]], [0, 1], [[1, 1], [4, 2], [0, 3]], [0, 1, 0])
_OUTVOTED = _arrays([[0], [3], [4], [20], [22]], [0, 1, 1, 0, 0], [[1], [19]], [1, 0])

ENTRIES = [
    Exercise(
        "subset_accuracy",
        section="Scoring a subset",
        examples=[
            Example(*_CROSSED, [0], 1, rule=COLUMNS),
            Example(*_CROSSED, [1], 1, rule=COLUMNS),
            Example(
                *_arrays([[0, 0], [4, 4]], [0, 1], [[1, 9], [9, 1], [1, 0]], [1, 1, 0]),
                [0, 1],
                1,
                rule=COLUMNS,
            ),
            Example(*_OUTVOTED, [0], 3, rule=PLAIN),
            Example(*_OUTVOTED, [0], 5, rule=PLAIN),
            Example(*_arrays([[2], [3], [4]], [0, 1, 1], [[0]], [1]), [0], 3, rule=PLAIN),
            Example(*_arrays([[0, 5], [3, 3]], [0, 1], [[0, 0]], [1]), [0, 1], 1, rule=PLAIN),
            Example(*_arrays([[0.0, 0], [90, 1]], [0, 1], [[40.0, 1]], [0]), [0, 1], 1, rule=PLAIN),
            Example(*_arrays([[0.1], [0.9]], [0, 1], [[0.8], [0.3]], [1, 0]), [0], 1, rule=PLAIN),
            Example(*_arrays([[0], [5]], [1, 0], [[1]], [0]), [0], 2, rule=VOTE_TIE),
            Example(*_arrays([[0], [3], [7]], [8, 3, 9], [[1]], [3]), [0], 3, rule=VOTE_TIE),
            Example(*_arrays([[0], [5]], [0, 1], [[1]], [0]), [0], 2, rule=VOTE_TIE),
            Example(
                [[0, 9], [5, 0]], ["a", "b"], [[1, 1], [4, 2]], ["a", "b"], [0], 1, rule=ANY_DATA
            ),
            Example(
                *_arrays([[0.5, 7, 1], [5, 0, 2]], [-1, 4], [[1.0, 1, 1]], [-1]),
                (2, 0),
                1,
                rule=ANY_ORDER,
            ),
            Example(*_arrays([[0, 9], [9, 0]], [0, 1], [[0, 8]], [0]), [1, 0], 1, rule=ANY_ORDER),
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
            Example([[0], [3]], [2, 10], [[1]], [2], [0], 2, rule=VOTE_TIE),
            Example([[0], [1]], [0, 1], [[0.9]], [1], [0], 1, rule=ANY_DATA),
            Example([[0], [5]], ["a", "b"], [[1]], ["ab"], [0], 1, rule=ANY_DATA),
            Example([[0], [3], [4]], [0, 1, 1], [[1]], [0], [0], -1, rule=REFUSE),
            Example(
                [[1], [2], [2], [6], [7]],
                [8, 5, 5, 8, 8],
                [[0]],
                [5],
                [0],
                3,
                rule="Training rows may be identical, and each is a neighbour of its own.",
            ),
        ],
        draw=_draw_subset,
        draws=3,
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
            score_feature_by_feature,
            score_without_the_features,
            score_columns_out_of_step,
            score_leading_validation_columns,
            score_labels_numbered_apart,
            score_zero_without_features,
            score_as_percentage,
        ],
        right=[score_by_loops, score_by_scikit_learn, score_by_zeroing_a_copy],
        from_scratch=False,
    ),
]
