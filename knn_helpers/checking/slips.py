"""Common slips that can be read off an answer's text."""

import ast
import inspect
import textwrap
from typing import Any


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
