"""The text of an answer and of the helpers that it calls."""

import ast
import inspect
import linecache
import re
import warnings
from collections.abc import Container, Iterator
from dataclasses import dataclass
from types import FunctionType
from typing import Any

_LONGEST = 300  # lines in a definition, or in all of an answer's
INDENT = "    "

Edit = tuple[int, list[str]]  # the line to blame, counted from 1, and all the lines once edited


@dataclass(frozen=True, eq=False)
class Definition:
    """A function or class in a standard form: a statement a line, with no comment or message."""

    name: str
    lines: list[str]
    tree: ast.Module  # of those lines
    typed: dict[int, str]  # each of them, counted from 1, as the student typed it

    def quote(self, line: int) -> str:
        """An `else:` is known by the line below it."""
        return self.typed.get(line) or self.typed.get(line + 1, self.lines[line - 1].strip())


def names_in(scope: ast.AST, use: type) -> set[str]:
    return {n.id for n in ast.walk(scope) if isinstance(n, ast.Name) and isinstance(n.ctx, use)}


def _functions(value: Any) -> Iterator[FunctionType]:
    for member in vars(value).values() if isinstance(value, type) else [value]:
        member = inspect.getattr_static(member, "__wrapped__", member)
        if isinstance(member, FunctionType):
            yield member


def statements(tree: ast.AST) -> list[ast.stmt]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.stmt)]


def _strip(statement: ast.stmt) -> None:
    for node in ast.walk(statement):
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node):
            node.body = node.body[1:] or node.body
        match node:
            case ast.FunctionDef():
                node.returns = None
            case ast.arg():
                node.annotation = None
            case ast.Call(ast.Name(name)) if name.endswith("Error"):
                node.args = []


def _as_typed(statement: ast.stmt, lines: list[str]) -> str:
    body = getattr(statement, "body", None)
    end = max(statement.lineno, body[0].lineno - 1) if body else statement.end_lineno
    own = (line.strip() for line in lines[statement.lineno - 1 : end])
    text = " ".join(line for line in own if line and not line.startswith(("#", '"""')))
    return text if len(text) <= 200 else text[:197] + "..."


def _definition(function: FunctionType) -> Definition | None:
    """None unless its text is known, and it stands at the top level of its cell."""
    code = function.__code__
    lines = linecache.getlines(code.co_filename)
    with warnings.catch_warnings(action="ignore"):
        body = ast.parse("".join(lines)).body
    statement = next((s for s in body if (s.end_lineno or 0) >= code.co_firstlineno), None)
    match statement:
        case ast.FunctionDef(name) | ast.ClassDef(name) if code.co_qualname.split(".")[0] == name:
            pass
        case ast.Assign([ast.Name(name)], ast.Lambda()):
            pass
        case _:
            return None
    if "<locals>" in code.co_qualname:
        return None
    _strip(statement)
    tree = ast.parse(text := ast.unparse(statement))
    pairs = zip(statements(tree), statements(statement), strict=True)
    typed = {new.lineno: _as_typed(old, lines) for new, old in pairs}
    return Definition(name, text.split("\n"), tree, typed)


class OwnCode:
    """The answer's definition comes first. `others` are exercises with checks of their own."""

    def __init__(self, answer: Any, others: Container[str] = ()) -> None:
        self.definitions: list[Definition] = []
        self.namespace: dict[str, Any] = next((f.__globals__ for f in _functions(answer)), {})
        self.words: set[str] = set()
        pending = [answer]
        for value in pending:
            own = (f for f in _functions(value) if f.__globals__ is self.namespace)
            try:
                definition = next(filter(None, map(_definition, own)), None)
            except (SyntaxError, ValueError, RecursionError):
                definition = None
            if definition and len(self.text.split("\n") + definition.lines) <= _LONGEST:
                self.definitions.append(definition)
                words = dict.fromkeys(re.findall(r"\w+", self.text))
                new = [w for w in words if w not in self.words and w != definition.name]
                pending += [self.namespace.get(w) for w in new if w not in others]
                self.words.update(words)
            elif value is answer:
                break

    @property
    def text(self) -> str:
        return "\n".join(line for definition in self.definitions for line in definition.lines)
