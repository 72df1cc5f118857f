"""Plain values, and comparing them whatever their container and number types."""

import copy
import json
import math
import numbers
from collections.abc import Iterable, Mapping, Set
from decimal import Decimal
from itertools import islice
from typing import Any

import numpy as np

from knn_helpers.codec import encode

TOLERANCE = 1e-6
_RELATIVE_TOLERANCE = 1e-5  # loose enough for single precision
_MOST_ITEMS = 1_000_000  # an endless generator must end somewhere
_SCALARS = {type(None), bool, int, float, str}


def plain(value: Any) -> Any:
    """`value` as nested lists, dicts, Python numbers and strings."""
    if type(value) in _SCALARS:
        return value
    if isinstance(value, np.ndarray | np.generic):
        return plain(value.tolist()) if value.dtype.kind == "O" else value.tolist()
    if hasattr(type(value), "to_numpy"):
        return plain(value.to_numpy(dtype=object))
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, numbers.Real | Decimal):
        return float(value)
    if isinstance(value, Iterable) and not isinstance(value, str | bytes):
        items = [plain(item) for item in islice(value, _MOST_ITEMS)]
        return sorted(items, key=repr) if isinstance(value, Set) else items
    return value


def is_number(value: Any) -> bool:
    return isinstance(value, int | float)


def matches(actual: Any, expected: Any, tolerance: float = TOLERANCE) -> bool:
    """Whether two plain values agree. Where an integer is expected, rounding must not move it."""
    if isinstance(expected, list):
        return (
            isinstance(actual, list)
            and len(actual) == len(expected)
            and all(matches(a, e, tolerance) for a, e in zip(actual, expected, strict=True))
        )
    if isinstance(expected, dict):
        return (
            isinstance(actual, dict)
            and actual.keys() == expected.keys()
            and all(matches(actual[key], item, tolerance) for key, item in expected.items())
        )
    if not (is_number(actual) and is_number(expected)):
        return isinstance(actual, type(expected)) and actual == expected
    if actual == expected or (actual != actual and expected != expected):
        return True
    if any(isinstance(n, int) and abs(n) > 2**53 for n in (actual, expected)):
        return False
    relative = _RELATIVE_TOLERANCE if isinstance(expected, float) else 0
    return math.isclose(actual, expected, rel_tol=relative, abs_tol=tolerance)


def copies(args: Iterable[Any]) -> list[Any]:
    return [arg if callable(arg) else copy.deepcopy(arg) for arg in args]


def changed_positions(before: Iterable[Any], after: Iterable[Any]) -> list[int]:
    """The positions of the arguments that differ from their copies."""

    def snapshot(value: Any) -> str:
        return json.dumps(encode(value, other=lambda _: None))

    pairs = enumerate(zip(before, after, strict=True))
    return [i for i, (old, new) in pairs if snapshot(old) != snapshot(new)]
