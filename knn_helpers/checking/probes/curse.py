"""Probes for unit 6. Any random generator is allowed, so they report facts and not values."""

from collections.abc import Callable
from typing import Any

import numpy as np

from knn_helpers.testing import WrongForm, call, matches, plain

_TALL = 1000
_NOISE_COLUMNS = 3


def _table(result: Any) -> np.ndarray:
    if result is None:
        raise WrongForm("Your function returned None. It should `return` the new table.")
    try:
        table = np.array(plain(result), dtype=float)
    except (TypeError, ValueError):
        raise WrongForm("Return one table of numbers, whose rows are all equally long.") from None
    if table.ndim != 2:
        raise WrongForm(f"Return a two-dimensional table. Yours has the shape {table.shape}.")
    return table


def widened_table(answer: Callable[..., Any], X: Any, n_noise: int, seed: int) -> dict[str, Any]:
    """add_noise_features({X}, {n_noise}, {seed})"""
    original = np.array(X, dtype=float)
    table = _table(answer(X, n_noise, seed))
    width = original.shape[1]
    added = table[:, width:]
    return {
        "shape": table.shape,
        "the columns of X come first": matches(plain(table[:, :width]), plain(original)),
        "the new columns are all whole numbers": added.size > 0 and not np.any(added % 1),
    }


def noise_in_tall_table(answer: Callable[..., Any], seed: int) -> dict[str, Any]:
    """add_noise_features(np.arange(1000.0)[:, None], 3, {seed})"""
    table = _table(answer(np.arange(float(_TALL))[:, None], _NOISE_COLUMNS, seed))
    if table.shape != (_TALL, 1 + _NOISE_COLUMNS):
        raise WrongForm(f"The result should have 1,000 rows and 4 columns, not {table.shape}.")
    noise = table[:, 1:]
    varied = noise.std(axis=0).min() > 1e-9
    if not varied:
        return {"the noise varies from row to row": False}
    # Each limit is over six standard errors from what standard normal noise gives on average.
    tails = np.mean(np.abs(noise - noise.mean()) > 2 * noise.std())
    links = np.corrcoef(noise.T) - np.eye(_NOISE_COLUMNS)
    return {
        "the mean is near 0": np.abs(noise.mean(axis=0)).max() < 0.2,
        "the mean is not made exactly 0": np.abs(noise.mean(axis=0)).max() > 1e-9,
        "the standard deviation is near 1": np.abs(noise.std(axis=0) - 1).max() < 0.15,
        "the values are bell-shaped": 0.015 < tails < 0.085,
        "the columns are independent": np.abs(links).max() < 0.2,
        "the values are not rounded or reused": len(np.unique(noise)) > 0.9 * noise.size,
    }


def noise_under_seeds(answer: Callable[..., Any], X: Any, seed: int, other: int) -> dict[str, Any]:
    """[add_noise_features({X}, 2, seed) for seed in ({seed}, {seed}, {other})]"""
    first, again, different = (plain(_table(call(answer, X, 2, s))) for s in (seed, seed, other))
    return {
        "the same seed gives the same table": matches(first, again),
        "another seed gives another table": not matches(first, different),
    }
