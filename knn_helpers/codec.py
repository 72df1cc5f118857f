"""Plain data to JSON values and back, keeping container and number types. Never a pickle.

What is decoded may come from an untrusted process, so a short text cannot ask for much work.
"""

import math
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

_COLLECTIONS = {"tuple": tuple, "set": set, "frozenset": frozenset}
_NUMBER_TYPES = {np.dtype(code).name for code in "?bhiqBHIQefd"}
_DEEPEST = 40
_MOST_HASHED = 20_000  # keys chosen to collide take quadratic time
_MOST_PADDING = 100  # an array gives each string the room of the longest
_MOST_BITS = 1_000_000
_MOST_DECIMAL_BITS = 2000  # Python refuses to write long integers in decimal


class TooLarge(OverflowError):
    """A value is too long or too deeply nested to be sent."""


def _refuse(value: Any) -> Any:
    raise TypeError(f"{type(value).__name__} is not plain data")


def _at_most(most: int, amount: int) -> None:
    if amount > most:
        raise TooLarge("The value is far too large, or too deeply nested.")


def _type_name(dtype: np.dtype[Any]) -> str:
    """Nothing for a type that is not plain data."""
    if dtype.kind in "UO":
        return "U" if dtype.kind == "U" else "object"
    if dtype.kind not in "biuf":
        return ""
    return dtype.name if dtype.itemsize <= 8 else "float64"


def encode(value: Any, other: Callable[[Any], Any] = _refuse, depth: int = 0) -> Any:
    """`other` gives a JSON value for anything that is not plain data."""

    def each(items: Any) -> list[Any]:
        _at_most(_DEEPEST, depth)
        return [encode(item, other, depth + 1) for item in items]

    if isinstance(value, np.generic) and (dtype := _type_name(value.dtype)):
        return {"scalar": float(value) if dtype == "float64" else value.item(), "dtype": dtype}
    if isinstance(value, int) and value.bit_length() > _MOST_DECIMAL_BITS:
        _at_most(_MOST_BITS, value.bit_length())
        return {"int": hex(value)}
    if value is None or isinstance(value, bool | int | float | str):
        return value
    if isinstance(value, list):
        return each(value)
    if isinstance(value, np.ndarray) and (dtype := _type_name(value.dtype)):
        if getattr(value, "mask", np.False_).any():
            return each(value.tolist()) if value.ndim else None
        items = np.asarray(value, dtype=float if dtype == "float64" else None).ravel().tolist()
        content = each(items) if dtype == "object" else items
        return {"array": content, "dtype": dtype, "shape": list(value.shape)}
    if isinstance(value, dict):
        return {"dict": each(value.keys()), "values": each(value.values())}
    for tag, collection in _COLLECTIONS.items():
        if isinstance(value, collection):
            return {tag: each(value)}
    if isinstance(value, range):
        return {"range": [value.start, value.stop, value.step]}
    # Whoever holds a table has imported pandas, and nobody else should wait for it.
    if pd := sys.modules.get("pandas"):
        if isinstance(value, pd.Series):
            parts = each([value.to_numpy(), value.index.tolist(), value.name])
            return {"series": parts}
        if isinstance(value, pd.DataFrame):
            columns = [column.to_numpy() for _, column in value.items()]
            return {"frame": each([columns, value.index.tolist(), value.columns.tolist()])}
    return {"other": other(value)}


def _array(items: Any, dtype: str) -> np.ndarray:
    if dtype == "U":
        lengths = [len(str.__str__(item)) for item in items]
        _at_most(_MOST_PADDING * (sum(lengths) + len(items)), max(lengths, default=0) * len(items))
        return np.array(items, dtype=str)
    if dtype != "object" and dtype not in _NUMBER_TYPES:
        raise TypeError("not a type of plain data")
    return np.fromiter(items, dtype=dtype)


def decode(data: Any, other: Callable[[Any], Any] = _refuse, depth: int = 0) -> Any:
    """The reverse of `encode`. It raises an Exception on anything that `encode` cannot give."""

    def each(items: Any) -> list[Any]:
        _at_most(_DEEPEST, depth)
        return [decode(item, other, depth + 1) for item in items]

    if isinstance(data, list):
        return each(data)
    if not isinstance(data, dict):
        return data
    tag, content = next(iter(data.items()))
    if tag in ("set", "frozenset", "dict"):
        _at_most(_MOST_HASHED, len(content))
    if tag in _COLLECTIONS:
        return _COLLECTIONS[tag](each(content))
    if tag == "dict":
        return dict(zip(each(content), each(data["values"]), strict=True))
    if tag == "int":
        _at_most(_MOST_BITS // 4 + 3, len(content))
        return int(content, 16)
    if tag == "range":
        _at_most(_MOST_HASHED, len(range(*content)))
        return range(*content)
    if tag == "scalar":
        return _array([content], data["dtype"])[0]
    if tag == "array":
        # With a zero in its shape, an array of no items could still have any number of rows.
        _at_most(max(len(content), _MOST_HASHED), math.prod(max(n, 1) for n in data["shape"][:64]))
        items = each(content) if data["dtype"] == "object" else content
        return _array(items, data["dtype"]).reshape(data["shape"])
    if tag == "other":
        return other(content)

    import pandas as pd

    values, index, names = each(content)
    columns = [values] if tag == "series" else values
    if not all(isinstance(column, np.ndarray) for column in columns) or type(index) is not list:
        raise TypeError("not a table")
    if tag == "series":
        return pd.Series(values, index=index, name=names)
    return pd.DataFrame(dict(enumerate(values)), index=index).set_axis(names, axis="columns")
