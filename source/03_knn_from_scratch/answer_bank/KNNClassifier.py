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
    predict_twice,
)
from knn_helpers.instructor.bank import Example, Exercise

from .shared import (
    _FLOATS,
    _LINE,
    _MANY_TIES,
    _REPEATED,
    _TIE_LABELS,
    ANY_INPUT,
    ANY_LABEL,
    DISTANCE_TIE,
    EQUAL_ROW,
    FRACTIONS,
    K_RANGE,
    REPEATS,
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
    """Here yours is the answer when every column counts, though this metric looks at only one. The
    model's own metric, given two whole rows, should decide."""

    def measure(self, X):
        return _distances(self.X, X)


class KNNClassifierMetricOnMatrix(_Model):
    """That is what happens if the metric gets all the training rows at once. It must be given two
    single rows, and returns one distance."""

    def measure(self, X):
        return [self.metric(np.array(self.X), query) for query in X]


class KNNClassifierIgnoresK(_Model):
    """Here yours is the answer from the nearest row's label alone. All of the model's k neighbours
    should vote."""

    def predict(self, X):
        return [labels[0] for labels in _neighbours(self.measure(X), self.y, self.k)]


class KNNClassifierFirstQueryOnly(_Model):
    """predict answers only the first query, and each needs a label."""

    def predict(self, X):
        return super().predict(X)[:1]


class KNNClassifierFitReturnsNothing(_Model):
    """fit should hand back the model itself, so that .fit(X, y).predict(...) works."""

    def fit(self, X, y):
        super().fit(X, y)


class KNNClassifierAccumulates(_Model):
    """After a second fit, yours is the answer that the old rows give. The new rows should replace
    them."""

    def fit(self, X, y):
        return super().fit([*getattr(self, "X", []), *X], [*getattr(self, "y", []), *y])


class KNNClassifierKeepsPredictions(_Model):
    """A second call of predict returns the labels of the first as well. Each call should start with
    none."""

    def fit(self, X, y):
        self.found = []
        return super().fit(X, y)

    def predict(self, X):
        self.found += list(super().predict(X))
        return list(self.found)


class KNNClassifierSharesData(_Model):
    """Fitting one model changed another's answer. Each should keep its own data, whereas a class
    attribute or a global is shared by all."""

    def fit(self, X, y):
        type(self).X, type(self).y = list(X), list(y)
        return self


class KNNClassifierScoreCounts(_Model):
    """That is the number of right predictions. score should be their fraction."""

    def score(self, X, y):
        return super().score(X, y) * len(y)


class KNNClassifierScorePercent(_Model):
    """That is a percentage. score should be a fraction from 0 to 1."""

    def score(self, X, y):
        return super().score(X, y) * 100


class KNNClassifierScoreIsError(_Model):
    """That is the fraction of wrong predictions. score should be the fraction of right ones."""

    def score(self, X, y):
        return 1 - super().score(X, y)


class KNNClassifierScoresTrainingRows(_Model):
    """That is the accuracy on the training rows. score should judge the X and y that it is
    given."""

    def score(self, X, y):
        return super().score(self.X, self.y)


class KNNClassifierScoresAgainstTrainingLabels(_Model):
    """That is how often the predictions agree with the training labels. They should be compared
    with the y that score is given."""

    def score(self, X, y):
        return sum(a == b for a, b in zip(self.predict(X), self.y, strict=False)) / len(y)


class KNNClassifierComparesLists(_Model):
    """Here score is 0 though some predictions are right. Each label should count by itself. On two
    lists, `==` gives a single True or False."""

    def score(self, X, y):
        return np.mean(self.predict(X) == y)


class KNNClassifierLateTies(_Model):
    """Here yours is the answer if the later of two equally near rows is chosen. The earlier row
    should win, as in k_nearest."""

    def predict(self, X):
        return _votes(self.measure(X), self.y, self.k, _nearest_late_first)


class KNNClassifierUnstable(_Model):
    """Among many equal distances, yours is not the answer of the earliest rows. They should win the
    tie, as in k_nearest. `argsort` does not keep ties in order unless it is asked to."""

    def predict(self, X):
        return _votes(self.measure(X), self.y, self.k, _nearest_unstable)


class KNNClassifierNearestSettlesVotes(_Model):
    """Here a tied vote went to the nearer neighbour's label. The smallest label should win, as in
    majority_vote. `most_common` keeps ties in the order first seen."""

    def predict(self, X):
        neighbours = _neighbours(self.measure(X), self.y, self.k)
        return [Counter(labels).most_common(1)[0][0] for labels in neighbours]


class KNNClassifierClipsK(_Model):
    """A k above the number of training rows is accepted. It has to raise ValueError, as in
    k_nearest."""

    def predict(self, X):
        return _votes(self.measure(X), self.y, min(self.k, len(self.y)))


class KNNClassifierScoreIgnoresPredictions(_Model):
    """That is how often y agrees with the training labels. score should be how often y agrees with
    what the model predicts for X."""

    def score(self, X, y):
        return sum(a == b for a, b in zip(self.y, y, strict=False)) / len(y)


class KNNClassifierScoreRefits(_Model):
    """That is the score of a model fitted anew on the rows that it is scoring. It should predict
    them from the rows that fit was given."""

    def score(self, X, y):
        self.fit(X, y)
        return super().score(X, y)


class KNNClassifierMetricAsSimilarity(_Model):
    """That is the vote of the rows for which the metric is largest. It is a distance, so those with
    the smallest should vote."""

    def measure(self, X):
        return -np.array(super().measure(X))


class KNNClassifierKeepsOldDistances(_Model):
    """predict answers the first query rightly, but later ones go wrong. Each query should have its
    own distances, with nothing left over from the one before."""

    def measure(self, X):
        _require_k(self.k, len(self.y))
        distances = super().measure(X)
        return [np.ravel(distances[: i + 1]) for i in range(len(distances))]


class KNNClassifierMergesRepeats(_Model):
    """Here yours is the answer if identical training rows count only once. Each should be kept,
    with its own label and vote. A `dict` keeps one value for each key."""

    def fit(self, X, y):
        labels = {tuple(row): label for row, label in zip(X, y, strict=True)}
        return super().fit(labels, labels.values())


class KNNClassifierScoreOverTrainingRows(_Model):
    """That is the number of right predictions over the number of training rows. score should be a
    fraction of the rows that it is given."""

    def score(self, X, y):
        return super().score(X, y) * len(y) / len(self.y)


class KNNClassifierVotesOnIndices(_Model):
    """Those are row numbers. predict should give labels, from those rows of the y that fit was
    given."""

    def predict(self, X):
        return _votes(self.measure(X), range(len(self.y)), self.k)


class KNNClassifierPredictsTrainingRows(_Model):
    """Those are predictions for the training rows. predict should answer for the rows that it is
    given."""

    def measure(self, X):
        return super().measure(self.X)


class KNNClassifierLabelSettlesTies(_Model):
    """Here yours is the answer if a distance tie goes to the smaller label. It should go to the
    earlier row. On (distance, label) pairs, `sorted` settles ties by label."""

    def predict(self, X):
        _require_k(self.k, len(self.y))
        pairs = [sorted(zip(row, self.y, strict=True))[: self.k] for row in self.measure(X)]
        return [_vote([label for _, label in nearest]) for nearest in pairs]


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
EACH_CALL = "Each call of predict gives one label for each row that it is given."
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
            Example([[0], [5]], [7, 9], [[1]], [[4]], rule=EACH_CALL, probe=predict_twice),
            _predicting(3, _REPEATED, [8, 5, 5, 8, 8], [[0]], REPEATS),
            _predicting(1, [[1], [3], [5]], [8, 5, 6], [[2], [4]], DISTANCE_TIE),
            _predicting(7, _MANY_TIES, _TIE_LABELS, [[0]], DISTANCE_TIE),
            _predicting(2, [[0], [3], [9]], [8, -2, -5], [[1]], VOTE_TIE),
            _predicting(1, _FLOATS, np.array([8, 5, 6]), np.array([[3.5, 1.5], [1, 0]]), ANY_INPUT),
            *(_predicting(k, [[0], [4]], [7, 9], [[1]], K_RANGE) for k in (2, 3, 0, -1)),
            _predicting(1, [[0], [1]], [7, 9], [[0.9]], FRACTIONS),
            _predicting(1, [[0.1], [0.8]], [7, 9], [[1]], FRACTIONS),
            Example(1, [[0], [5]], [7, 9], [[5]], [8], rule=SCORE, probe=fit_then_score),
            Example(1, [[0], [5]], ["A", "B"], [[0]], ["AB"], rule=SCORE, probe=fit_then_score),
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
            KNNClassifierKeepsPredictions,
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
            KNNClassifierScoreRefits,
            KNNClassifierMetricAsSimilarity,
            KNNClassifierKeepsOldDistances,
            KNNClassifierMergesRepeats,
            KNNClassifierScoreOverTrainingRows,
            KNNClassifierVotesOnIndices,
            KNNClassifierPredictsTrainingRows,
            KNNClassifierLabelSettlesTies,
        ],
        right=[KNNClassifierByLists, KNNClassifierByPandas, KNNClassifierByIndex],
    ),
]
