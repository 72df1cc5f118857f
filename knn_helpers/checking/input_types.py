"""Whether an answer trips over the type of an input, and not over its values."""

from collections.abc import Callable
from typing import Any

import numpy as np

from knn_helpers.checking.outcome import Example, Outcome, observe
from knn_helpers.checking.tracing import Trace


def _as_array(arg: Any) -> Any:
    try:
        return np.array(arg) if isinstance(arg, list) else arg
    except ValueError:  # rows of unequal length
        return arg


def _as_list(arg: Any) -> Any:
    return arg.tolist() if isinstance(arg, np.ndarray) else arg


def _widened(arg: Any) -> Any:
    narrow = isinstance(arg, np.ndarray) and arg.dtype.kind in "iub" and arg.dtype.itemsize < 8
    return arg.astype(np.int64) if narrow else arg


_RETRIES = [
    (
        _widened,
        "This example passes with the same numbers as wide integers. Arithmetic on a small or "
        "unsigned type wraps round.",
    ),
    (
        _as_array,
        "This example passes with arrays in place of its lists. A list has no array arithmetic "
        "or indexing.",
    ),
    (_as_list, "This example passes with lists in place of its arrays, which behave differently."),
]


def type_slip(answer: Callable[..., Any], example: Example, expected: Outcome) -> str:
    """A sentence, if the failed example passes with the same values in another type."""
    for convert, sentence in _RETRIES:
        args = [convert(arg) for arg in example.args]
        if any(new is not old for new, old in zip(args, example.args, strict=True)):
            retry = Example(*args, rule=example.rule, probe=example.probe)
            if observe(answer, retry, Trace(50_000, seconds=0.2)).agrees_with(expected):
                return sentence
    return ""
