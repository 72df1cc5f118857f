"""Examples, wrong answers and unusual right answers for `KNNClassifier`."""

import math
import statistics
from collections import Counter

import numpy as np
import pandas as pd

from knn_helpers.checking.probes.neighbors import (
    fit_returns_model,
    fit_then_predict,
    fit_then_score,
    fit_twice,
    fit_two_models,
)
from knn_helpers.instructor.bank import Example, Exercise

from .shared import (
    _FLOATS,
    _LINE,
    _MANY_TIES,
    _TIE_LABELS,
    ANY_INPUT,
    ANY_LABEL,
    DISTANCE_TIE,
    EQUAL_ROW,
    FRACTIONS,
    K_RANGE,
    USE_NEAREST,
    USE_VOTE,
    VOTE_TIE,
    _distances,
    _draw_problem,
    _nearest,
    _nearest_late_first,
    _nearest_unstable,
    _neighbours,
    _require_k,
    _sized_problem,
    _vote,
    _votes,
)


class _Model:
    def __init__(self, k, metric):
        self.k, self.metric = k, metric

    def fit(self, X, y):
        self.X, self.y = list(X), list(y)
        return self

    def measure(self, X):
        return [[self.metric(row, query) for row in self.X] for query in X]

    def predict(self, X):
        return _votes(self.measure(X), self.y, self.k)

    def score(self, X, y):
        return np.mean(np.array(self.predict(X)) == np.array(y))


class KNNClassifierIgnoresMetric(_Model):
    """Your neighbours ignore the metric that the model was given. Measure with that function."""

    def measure(self, X):
        return _distances(self.X, X)


class KNNClassifierMetricOnMatrix(_Model):
    """You hand the metric all the training rows at once. It takes two single rows."""

    def measure(self, X):
        return [self.metric(np.array(self.X), query) for query in X]


class KNNClassifierIgnoresK(_Model):
    """You always give the nearest row's label. Use the k that the model was given."""

    def predict(self, X):
        return [labels[0] for labels in _neighbours(self.measure(X), self.y, self.k)]


class KNNClassifierFirstQueryOnly(_Model):
    """predict answers only the first query. Is your return inside the loop?"""

    def predict(self, X):
        return super().predict(X)[:1]


class KNNClassifierFitReturnsNothing(_Model):
    """fit should hand back the model itself, so that .fit(X, y).predict(...) works."""

    def fit(self, X, y):
        super().fit(X, y)


class KNNClassifierAccumulates(_Model):
    """A second fit still uses the old rows. It should replace them."""

    def fit(self, X, y):
        return super().fit([*getattr(self, "X", []), *X], [*getattr(self, "y", []), *y])


class KNNClassifierSharesData(_Model):
    """Fitting one model changed another. Keep the data on self, not on the class or in a global."""

    def fit(self, X, y):
        type(self).X, type(self).y = list(X), list(y)
        return self


class KNNClassifierScoreCounts(_Model):
    """That is the number of right predictions. score is their fraction."""

    def score(self, X, y):
        return super().score(X, y) * len(y)


class KNNClassifierScorePercent(_Model):
    """That is a percentage. score is a fraction from 0 to 1."""

    def score(self, X, y):
        return super().score(X, y) * 100


class KNNClassifierScoreIsError(_Model):
    """That is the fraction of wrong predictions. score is the fraction of right ones."""

    def score(self, X, y):
        return 1 - super().score(X, y)


class KNNClassifierScoresTrainingRows(_Model):
    """That is the accuracy on the training rows. Score the X and y that score is given."""

    def score(self, X, y):
        return super().score(self.X, self.y)


class KNNClassifierScoresAgainstTrainingLabels(_Model):
    """You compare the predictions with the training labels. Use the y that score is given."""

    def score(self, X, y):
        return sum(a == b for a, b in zip(self.predict(X), self.y, strict=False)) / len(y)


class KNNClassifierComparesLists(_Model):
    """== compares two lists as wholes, giving one True or False. Compare label by label."""

    def score(self, X, y):
        return np.mean(self.predict(X) == y)


class KNNClassifierLateTies(_Model):
    """Among equal distances you chose the later row. Let your k_nearest choose."""

    def predict(self, X):
        return _votes(self.measure(X), self.y, self.k, _nearest_late_first)


class KNNClassifierUnstable(_Model):
    """Among many equal distances, later rows were chosen. Let your k_nearest choose them."""

    def predict(self, X):
        return _votes(self.measure(X), self.y, self.k, _nearest_unstable)


class KNNClassifierNearestSettlesVotes(_Model):
    """A tied vote went to the nearer neighbour, not to the smallest label. Use majority_vote."""

    def predict(self, X):
        neighbours = _neighbours(self.measure(X), self.y, self.k)
        return [Counter(labels).most_common(1)[0][0] for labels in neighbours]


class KNNClassifierClipsK(_Model):
    """You accept a k above the number of training rows. Your k_nearest would refuse it."""

    def predict(self, X):
        return _votes(self.measure(X), self.y, min(self.k, len(self.y)))


class KNNClassifierScoreIgnoresPredictions(_Model):
    """score compares y with the training labels, and so ignores the model. Compare y with what
    the model predicts for X."""

    def score(self, X, y):
        return sum(a == b for a, b in zip(self.y, y, strict=False)) / len(y)


class KNNClassifierByLists:
    def __init__(self, n_neighbors, distance):
        if n_neighbors < 1:
            raise ValueError("k must be at least 1")
        self._k, self._distance = n_neighbors, distance

    def fit(self, rows, labels):
        _require_k(self._k, len(rows))
        self._memory = [(tuple(row), label) for row, label in zip(rows, labels, strict=True)]
        return self

    def _predict_one(self, query):
        nearest = sorted(self._memory, key=lambda pair: self._distance(query, pair[0]))
        return min(statistics.multimode(label for _, label in nearest[: self._k]))

    def predict(self, rows):
        return tuple(map(self._predict_one, rows))

    def score(self, rows, labels):
        return sum(a == b for a, b in zip(self.predict(rows), labels, strict=True)) / len(labels)


class KNNClassifierByPandas:
    def __init__(self, k=5, metric=math.dist):
        self.k, self.metric = k, metric

    def fit(self, X, y):
        self.X_, self.y_ = np.array(X, dtype=float), pd.Series(y)
        return self

    def predict(self, X):
        distances = [np.apply_along_axis(self.metric, 1, self.X_, query) for query in X]
        return pd.Series([self.y_.iloc[_nearest(row, self.k)].mode()[0] for row in distances])

    def score(self, X, y):
        return (self.predict(X) == pd.Series(y)).mean()


class KNNClassifierByIndex:
    def __init__(self, k, metric):
        self.k, self.metric = k, metric

    def fit(self, X, y):
        if self.k < 1 or self.k > len(X):
            raise ValueError("k is out of range")
        self.X, self.y = X, y
        return self

    def predict(self, X):
        found = []
        for query in X:
            pairs = sorted((self.metric(self.X[i], query), i) for i in range(len(self.X)))
            found.append(_vote([self.y[pairs[i][1]] for i in range(self.k)]))
        return found

    def score(self, X, y):
        predicted, right = self.predict(X), 0
        for i in range(len(y)):
            if predicted[i] == y[i]:
                right += 1
        return right / len(y)


METRIC = "predict votes among the k training rows that are nearest under the model's metric."
SCORE = "score is the fraction of the given rows whose label is predicted correctly."
OWN_DATA = "Fitting again replaces the old data, and each model keeps its own."


def _predicting(k, X, y, queries, rule, **extra):
    return Example(k, X, y, queries, rule=rule, probe=fit_then_predict, **extra)


def _draw_model(rng):
    X, y, queries, k = _draw_problem(rng, ["ant", "bee", "cat"])
    return _predicting(k, X, y, queries, METRIC)


def _sized_model(rng, n, scale):
    X, y, queries, k = _sized_problem(rng, n, scale)
    if rng.random() < 0.5:
        return _predicting(k, X, y, queries, METRIC)
    return Example(k, X, y, queries, rng.choice(y, len(queries)), rule=SCORE, probe=fit_then_score)


ENTRIES = [
    Exercise(
        "KNNClassifier",
        section="Specify, fit, predict",
        examples=[
            _predicting(1, [[0], [5]], [7, 9], [[4], [1], [6]], METRIC),
            _predicting(3, _LINE, [7, 9, 9, 7, 7], [[-1], [8]], METRIC),
            _predicting(1, [[0, 4], [9, 1]], [7, 9], [[0, 0]], METRIC),
            _predicting(1, [[0], [5]], ["cat", "badger"], [[1], [4]], ANY_LABEL),
            _predicting(1, [[0.9], [0.1]], [7, 9], [[0.2], [0.8]], FRACTIONS),
            _predicting(1, [[0], [5]], [7, 9], [[5]], EQUAL_ROW),
            Example(
                1,
                [[0], [5]],
                [7, 9],
                [[1], [2], [4]],
                [7, 9, 9],
                rule=SCORE,
                probe=fit_then_score,
            ),
            Example(1, [[0], [5]], [7, 9], [[6], [1]], [9, 9], rule=SCORE, probe=fit_then_score),
            Example(1, [[0], [5]], [7, 9], [[4], [1]], [7, 9], rule=SCORE, probe=fit_then_score),
            Example(
                1, [[0], [5]], ["cat", "dog"], [[4]], ["dog"], rule=SCORE, probe=fit_then_score
            ),
            Example(
                3,
                _LINE,
                [7, 9, 9, 7, 7],
                [[-1], [8], [1], [9]],
                [7, 9, 7, 7],
                rule=SCORE,
                probe=fit_then_score,
            ),
            Example([[0]], [7], rule="fit returns the model itself.", probe=fit_returns_model),
            Example([[1]], [7], [[0], [5]], [8, 9], [[1]], rule=OWN_DATA, probe=fit_twice),
            Example(
                [[0], [2], [3]], [7, 8, 8], [9, 9, 9], [[0]], rule=OWN_DATA, probe=fit_two_models
            ),
            _predicting(
                1, [[1], [3], [5]], [8, 5, 6], [[2], [4]], DISTANCE_TIE, advice=USE_NEAREST
            ),
            _predicting(7, _MANY_TIES, _TIE_LABELS, [[0]], DISTANCE_TIE, advice=USE_NEAREST),
            _predicting(2, [[0], [3], [9]], [8, -2, -5], [[1]], VOTE_TIE, advice=USE_VOTE),
            _predicting(1, _FLOATS, np.array([8, 5, 6]), np.array([[3.5, 1.5], [1, 0]]), ANY_INPUT),
            *(_predicting(k, [[0], [4]], [7, 9], [[1]], K_RANGE) for k in (2, 3, 0, -1)),
        ],
        draw=_draw_model,
        draw_sized=_sized_model,
        wrong=[
            KNNClassifierIgnoresMetric,
            KNNClassifierMetricOnMatrix,
            KNNClassifierIgnoresK,
            KNNClassifierFirstQueryOnly,
            KNNClassifierFitReturnsNothing,
            KNNClassifierAccumulates,
            KNNClassifierSharesData,
            KNNClassifierScoreCounts,
            KNNClassifierScorePercent,
            KNNClassifierScoreIsError,
            KNNClassifierScoresTrainingRows,
            KNNClassifierScoresAgainstTrainingLabels,
            KNNClassifierComparesLists,
            KNNClassifierLateTies,
            KNNClassifierUnstable,
            KNNClassifierNearestSettlesVotes,
            KNNClassifierClipsK,
            KNNClassifierScoreIgnoresPredictions,
        ],
        right=[KNNClassifierByLists, KNNClassifierByPandas, KNNClassifierByIndex],
    ),
]
