"""Common slips: those that show in an answer's text, and tripping over an input's type."""

import ast
import inspect
import textwrap
from collections.abc import Callable
from typing import Any

import numpy as np

from knn_helpers.checking.outcome import Example, Outcome, observe


def source_of(answer: Any) -> str:
    try:
        return textwrap.dedent(inspect.getsource(answer))
    except (OSError, TypeError):
        return ""


def _unused_parameter(function: ast.FunctionDef) -> str:
    names = [node for node in ast.walk(function) if isinstance(node, ast.Name)]
    read = {node.id for node in names if isinstance(node.ctx, ast.Load)}
    parameters = [arg.arg for arg in function.args.args if arg.arg != "self"]
    return next((name for name in parameters if name not in read), "")


def _ends_in_return(body: list[ast.stmt]) -> bool:
    last = body[-1] if body else None
    if isinstance(last, ast.If):
        return _ends_in_return(last.body) and _ends_in_return(last.orelse)
    return isinstance(last, ast.Return)


def slip_in(source: str, name: str) -> str:
    """A sentence on a common slip in the definition of `name`, which is known to be wrong."""
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError):
        return ""
    definitions = [node for node in tree.body if getattr(node, "name", "") == name] or tree.body
    for node in (inner for definition in definitions[-1:] for inner in ast.walk(definition)):
        if isinstance(node, ast.BinOp | ast.AugAssign) and isinstance(node.op, ast.BitXor):
            return "Your code uses `^`, which in Python is exclusive or, not a power."
        if isinstance(node, ast.For | ast.While) and _ends_in_return(node.body):
            return "Your `return` is inside a loop, so the loop stops after its first round."
        if isinstance(node, ast.FunctionDef) and (unused := _unused_parameter(node)):
            return (
                f"`{node.name}` never uses its argument `{unused}`. Is a step missing, or does it "
                "read a variable of the notebook instead?"
            )
    return ""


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
        "Your code is right on wide integers, but arithmetic on a small or unsigned type wraps "
        "round. Convert the input before you compute with it.",
    ),
    (
        _as_array,
        "Your code is right on arrays, but this input is a list, which has no array arithmetic "
        "or indexing. Convert it first.",
    ),
    (
        _as_list,
        "Your code is right on lists, but this input is an array, which behaves differently.",
    ),
]


def type_slip(answer: Callable[..., Any], example: Example, expected: Outcome) -> str:
    """A sentence, if the failed example passes with the same values in another type."""
    for convert, sentence in _RETRIES:
        args = [convert(arg) for arg in example.args]
        if any(new is not old for new, old in zip(args, example.args, strict=True)):
            retry = Example(*args, rule=example.rule, probe=example.probe)
            if observe(answer, retry).agrees_with(expected):
                return sentence
    return ""
