"""Probes for unit 3: an input too long to show, and the uses of a `KNNClassifier`."""

from typing import Any

import numpy as np

from knn_helpers.testing import WrongForm, plain


def among_many(answer: Any, k: int) -> Any:
    """k_nearest(np.arange(700) * 263 % 701, {k})"""
    return answer(np.arange(700) * 263 % 701, k)


def last_gap(a: Any, b: Any) -> float:
    """A metric that looks only at the last column, so that ignoring `metric` shows."""
    if np.ndim(a) != 1 or np.ndim(b) != 1:
        raise WrongForm("metric takes two single rows. Call it once for each training row.")
    return abs(float(a[-1]) - float(b[-1]))


def _fitted(answer: Any, k: int, X: Any, y: Any) -> Any:
    model = answer(k, last_gap)
    model.fit(X, y)
    return model


def fit_then_predict(answer: Any, k: int, X: Any, y: Any, queries: Any) -> Any:
    """model = KNNClassifier({k}, lambda a, b: abs(a[-1] - b[-1]));
    model.fit({X}, {y}); model.predict({queries})
    """
    return plain(_fitted(answer, k, X, y).predict(queries))


def fit_then_score(answer: Any, k: int, X: Any, y: Any, queries: Any, truth: Any) -> Any:
    """model = KNNClassifier({k}, lambda a, b: abs(a[-1] - b[-1]));
    model.fit({X}, {y}); model.score({queries}, {truth})
    """
    return plain(_fitted(answer, k, X, y).score(queries, truth))


def fit_returns_model(answer: Any, X: Any, y: Any) -> bool:
    """model = KNNClassifier(1, lambda a, b: abs(a[-1] - b[-1])); model.fit({X}, {y}) is model"""
    model = answer(1, last_gap)
    return model.fit(X, y) is model


def fit_twice(answer: Any, X_old: Any, y_old: Any, X: Any, y: Any, queries: Any) -> Any:
    """model = KNNClassifier(1, lambda a, b: abs(a[-1] - b[-1])); model.fit({X_old}, {y_old});
    model.predict({queries}); model.fit({X}, {y}); model.predict({queries})
    """
    model = _fitted(answer, 1, X_old, y_old)
    model.predict(queries)
    model.fit(X, y)
    return plain(model.predict(queries))


def predict_twice(answer: Any, X: Any, y: Any, earlier: Any, queries: Any) -> Any:
    """model = KNNClassifier(1, lambda a, b: abs(a[-1] - b[-1])); model.fit({X}, {y});
    model.predict({earlier}); model.predict({queries})
    """
    model = _fitted(answer, 1, X, y)
    model.predict(earlier)
    return plain(model.predict(queries))


def fit_two_models(answer: Any, X: Any, y: Any, y_other: Any, queries: Any) -> Any:
    """one, two = (KNNClassifier(k, lambda a, b: abs(a[-1] - b[-1])) for k in (1, 3));
    one.fit({X}, {y}); two.fit({X}, {y_other}); one.predict({queries})
    """
    one = _fitted(answer, 1, X, y)
    _fitted(answer, 3, X, y_other)
    return plain(one.predict(queries))
