"""Scores and selectors made from plain data, to hand to the searches of unit 7."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from knn_helpers.testing import WrongForm, is_number, plain

Scores = Mapping[tuple[int, ...], float]


def _is_subset(value: Any) -> bool:
    return isinstance(value, list) and all(is_number(j) and not isinstance(j, bool) for j in value)


def subsets_in_order(answer: Callable[..., Any], n_features: int) -> Any:
    """all_subsets({n_features})  # sorted for comparison"""
    subsets = plain(answer(n_features))
    if not isinstance(subsets, list):
        return subsets
    if not all(map(_is_subset, subsets)):
        raise WrongForm("Return a list of subsets, each a list of feature numbers such as [0, 2].")
    return sorted(map(sorted, subsets), key=lambda subset: (len(subset), subset))


def _misuse(features: Any, n_features: int) -> str:
    if not _is_subset(features):
        return "It takes a list of feature numbers, even when there is only one."
    if not features:
        return "The empty subset has no score, so do not ask for one."
    if len(set(features)) < len(features):
        return "That holds a feature twice. Each should be there once."
    if not set(features) <= set(range(n_features)):
        return f"The features are numbered 0 to {n_features - 1}."
    return ""


def _search(answer: Callable[..., Any], n_features: int, scores: Scores, others: float) -> Any:
    complaints = []

    def score(features: Any) -> float:
        features = plain(features)
        if misuse := _misuse(features, n_features):
            complaints.append(f"Your code called score({str(features)[:40]}). {misuse}")
            raise WrongForm(complaints[0])
        return scores.get(tuple(sorted(features)), others)

    try:
        result = plain(answer(n_features, score))
    finally:
        # The answer may have caught the complaint, or passed it on as another kind of error.
        if complaints:
            raise WrongForm(complaints[0])
    return result


def greedy_search(answer: Callable[..., Any], n_features: int, scores: Scores) -> Any:
    """forward_selection({n_features}, lambda subset: {scores}[tuple(sorted(subset))])"""
    return _search(answer, n_features, scores, np.nan)


def full_search(answer: Callable[..., Any], n_features: int, scores: Scores, others: float) -> Any:
    """exhaustive_selection({n_features},
    lambda subset: {scores}.get(tuple(sorted(subset)), {others}))
    """
    best = _search(answer, n_features, scores, others)
    return sorted(best) if _is_subset(best) else best


def _nested(
    answer: Callable[..., Any],
    X: Any,
    y: Any,
    folds: Any,
    k: int,
    choose: Callable[[Any], list[int]],
) -> Any:
    instances = list(zip(plain(X), plain(y), strict=True))
    shown = set()

    def select(X_train: Any, y_train: Any) -> list[int]:
        given = list(zip(plain(X_train), plain(y_train), strict=False))
        if len(X_train) != len(y_train) or not all(pair in instances for pair in given):
            raise WrongForm("Give `select` whole rows of X, as they are, with their own labels.")
        if not (isinstance(X_train, np.ndarray) and isinstance(y_train, np.ndarray)):
            raise WrongForm("Give `select` the rows and their labels as NumPy arrays.")
        shown.add(tuple(sorted(instances.index(pair) for pair in given)))
        return choose(plain(X_train))

    result = plain(answer(X, y, folds, select, k))
    if result is None:
        return None
    return {"rows given to select": sorted(shown), "result": result}


def with_widest_column(answer: Callable[..., Any], X: Any, y: Any, folds: Any, k: int) -> Any:
    """nested_accuracy({X}, {y}, {folds}, lambda X, y: [np.ptp(X, axis=0).argmax()], {k})"""
    return _nested(answer, X, y, folds, k, lambda rows: [int(np.ptp(rows, axis=0).argmax())])


def with_two_columns(answer: Callable[..., Any], X: Any, y: Any, folds: Any, k: int) -> Any:
    """nested_accuracy({X}, {y}, {folds}, lambda X, y: [2, 0], {k})"""
    return _nested(answer, X, y, folds, k, lambda rows: [2, 0])
