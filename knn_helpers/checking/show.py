"""Values and calls, written as a student would type them."""

import inspect
import re
from typing import Any

import numpy as np

from knn_helpers.checking.outcome import Example

_MOST_CHARACTERS = 700
_NOT_A_LITERAL = re.compile(r"(?<![\w'])(inf|nan)(?![\w'])")


def _written(value: Any, digits: int) -> str:
    def joined(items: Any) -> str:
        return ", ".join(_written(item, digits) for item in items[:_MOST_CHARACTERS])

    if isinstance(value, np.generic):
        value = value.item()
    if hasattr(type(value), "to_numpy"):
        value = value.to_numpy()
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if isinstance(value, float):
        return f"{value:.{digits}g}"
    if isinstance(value, int) and value.bit_length() > 2000:
        return "a huge integer"
    if isinstance(value, list):
        return f"[{joined(value)}]"
    if isinstance(value, tuple):
        return f"({joined(value)}{',' * (len(value) == 1)})"
    if isinstance(value, dict):
        pairs = (f"{_written(k, digits)}: {_written(v, digits)}" for k, v in value.items())
        return "{" + ", ".join(pairs) + "}"
    return repr(value)


def _written_input(value: Any) -> str:
    """Exactly, with its types, so that the student can paste the call and run it."""
    if isinstance(value, np.ndarray):
        usual = value.dtype.kind == "U" or value.dtype.name in ("int64", "float64", "bool")
        dtype = "" if usual else f', dtype="{value.dtype.name}"'
        return f"np.array({value.tolist()!r}{dtype})"
    if isinstance(value, list):
        return f"[{', '.join(map(_written_input, value))}]"
    if hasattr(value, "to_dict"):
        content = value.to_dict("list") if value.ndim == 2 else value.tolist()
        labels = value.index.tolist()
        index = "" if labels == list(range(len(labels))) else f", index={labels}"
        return f"pd.{type(value).__name__}({content!r}{index})"
    return repr(value)


def _clipped(text: str) -> str:
    return text if len(text) <= _MOST_CHARACTERS else text[:_MOST_CHARACTERS] + " ..."


def show(value: Any, digits: int = 6) -> str:
    return _clipped(_written(value, digits))


def input_names(example: Example, parameters: Any) -> list[str]:
    if example.probe:
        return list(inspect.signature(example.probe).parameters)[1:]
    return list(parameters)


def show_call(name: str, example: Example) -> str:
    inputs = [_NOT_A_LITERAL.sub(r"np.\g<0>", _written_input(arg)) for arg in example.args]
    if example.probe is None:
        return f"{name}({', '.join(inputs)})"
    bound = inspect.signature(example.probe).bind(name, *inputs)
    bound.apply_defaults()
    template = (inspect.getdoc(example.probe) or name).partition("\n\n")[0].replace("\n", " ")
    return template.format(**bound.arguments)
