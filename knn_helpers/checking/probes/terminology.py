"""What every fair train and test split has in common, however it shuffles."""

from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np

from knn_helpers.testing import WrongForm, plain

_SEEDS = 30


def _four_parts(result: Any) -> list[list[Any]]:
    parts = plain(result)
    if not (isinstance(parts, list) and [type(part) for part in parts] == [list] * 4):
        raise WrongForm("Return four arrays or lists: X_train, X_test, y_train, y_test.")
    return parts


def _tally(items: Any) -> Counter[Any]:
    def hashable(item: Any) -> Any:
        return tuple(map(hashable, item)) if isinstance(item, list) else item

    return Counter(hashable(plain(items)))


def split_once(answer: Callable[..., Any], X: Any, y: Any, n_test: int, seed: int) -> Any:
    """shuffle_split({X}, {y}, {n_test}, {seed})"""
    rows, pairs = _tally(X), _tally(zip(X, y, strict=True))
    parts = _four_parts(answer(X, y, n_test, seed))
    X_train, X_test, y_train, y_test = parts
    returned = _tally([*zip(X_train, y_train, strict=False), *zip(X_test, y_test, strict=False)])
    return {
        "lengths of the four parts": [len(part) for part in parts],
        "every row of X appears once": _tally(X_train + X_test) == rows,
        "rows keep their values and labels": returned.keys() <= pairs.keys(),
    }


def _split_numbered(answer: Callable[..., Any], n: int, n_test: int, seed: int) -> list[list[Any]]:
    return _four_parts(answer(np.arange(n)[:, None], np.arange(n), n_test, seed))


def split_twice(answer: Callable[..., Any], n: int, n_test: int, seed: int) -> Any:
    """[shuffle_split(np.arange({n})[:, None], np.arange({n}), {n_test}, {seed})
    for _ in range(2)]
    """
    first, second = (_split_numbered(answer, n, n_test, seed) for _ in range(2))
    return {"both calls give the same split": first == second}


def split_with_many_seeds(answer: Callable[..., Any], n: int, n_test: int) -> Any:
    """[shuffle_split(np.arange({n})[:, None], np.arange({n}), {n_test}, seed)[3]
    for seed in range(30)]
    """
    tests = [frozenset(_tally(_split_numbered(answer, n, n_test, s)[3])) for s in range(_SEEDS)]
    return {
        "the test rows are shuffled": any(
            rows not in (set(range(n_test)), set(range(n - n_test, n))) for rows in tests
        ),
        "the seed makes a difference": len(set(tests)) > 1,
        "most seeds give a test set of their own": len(set(tests)) > 2 * _SEEDS / 3,
        "every row lands in each set sometimes": all(
            0 < sum(row in rows for rows in tests) < _SEEDS for row in range(n)
        ),
    }


def split_small_table(answer: Callable[..., Any], y: Any, n_test: int) -> Any:
    """[shuffle_split(np.arange(len({y}))[:, None], {y}, {n_test}, seed)[1]
    for seed in range(100)]
    """
    X = np.arange(len(y))[:, None]
    tests = {frozenset(_tally(_four_parts(answer(X, y, n_test, s))[1])) for s in range(100)}
    return {"different test sets": len(tests)}
