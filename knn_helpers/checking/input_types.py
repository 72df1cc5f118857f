"""Whether an answer trips over the type of an input, and not over its values."""

from typing import Any

import numpy as np

from knn_helpers.checking.outcome import Example, observe
from knn_helpers.checking.tracing import Trace
from knn_helpers.checking.trial import Trial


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


def type_slip(trial: Trial, i: int) -> str:
    """A sentence, if failed example `i` passes with the same values in another type."""
    example, expected = trial.spec.examples[i], trial.spec.expected[i]
    if trial.was_stopped or trial.outcomes[i].changed or expected.error:
        return ""
    for convert, sentence in _RETRIES:
        args = [convert(arg) for arg in example.args]
        if any(new is not old for new, old in zip(args, example.args, strict=True)):
            retry = Example(*args, rule=example.rule, probe=example.probe)
            if observe(trial.answer, retry, Trace(50_000, seconds=0.2)).agrees_with(expected):
                return sentence
    return ""
