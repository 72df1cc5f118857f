"""A cell as a list of top-level statements, each of which can run or fail alone."""

import ast
import copy
import functools
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from knn_helpers.notebook.names import Names, names_in, root_name
from knn_helpers.notebook.parsing import UNPARSABLE, parsed_parts

# A "stub" has the shape of an unanswered exercise. A "show" prints, draws or checks something.
Kind = Literal["import", "definition", "stub", "constant", "show", "broken", "other"]

_SHOWS = {"print", "display", "help", "check", "plots", "widgets", "plt"}
_DEFINITION = re.compile(r"(?m)^[ \t]*(?:def|class|type)[ \t]+(\w+)|^(\w+)[ \t]*=(?!=)")


@dataclass(frozen=True, eq=False)
class Statement:
    source: str
    kind: Kind
    names: Names
    is_text: bool = False  # a string, alone, printed or assigned
    is_output: bool = False  # the expression that ends its cell
    problem: str = ""  # its syntax error

    @property
    def opening(self) -> str:
        """Enough to know it by."""
        lines = (line.strip() for line in self.source.split("\n"))
        first = next((line for line in lines if line and not line.startswith("#")), "")
        return first if len(first) <= 60 else first[:57] + "..."


def spelled_definitions(text: str) -> list[str]:
    """The names that the text seems to define, whether or not it is Python."""
    return [keyword or assigned for keyword, assigned in _DEFINITION.findall(text)]


def _is_unwritten(node: ast.stmt) -> bool:
    match node:
        case ast.FunctionDef(decorator_list=[]) | ast.ClassDef(bases=[], decorator_list=[]):
            return all(map(_is_unwritten, node.body))
        case ast.Raise(ast.expr() as raised):
            return root_name(raised) == "NotImplementedError"
        case ast.Pass() | ast.Expr(ast.Constant()):
            return True
    return False


def _kind(node: ast.stmt) -> Kind:
    match node:
        case ast.Import() | ast.ImportFrom():
            return "import"
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return "stub" if _is_unwritten(node) else "definition"
        case ast.Assign([ast.Name()], ast.Constant(value) | ast.UnaryOp(_, ast.Constant(value))):
            return "stub" if value is ... else "constant"
        case ast.Expr(ast.Call() as call) if root_name(call) in _SHOWS:
            return "show"
    return "other"


def _is_text(node: ast.stmt) -> bool:
    match node:
        case (
            ast.Expr(ast.Call(ast.Name("print"), [value])) | ast.Expr(value) | ast.Assign(_, value)
        ):
            return isinstance(value, ast.JoinedStr) or (
                isinstance(value, ast.Constant) and isinstance(value.value, str)
            )
    return False


def _sources(source: str, tree: ast.Module) -> Iterator[tuple[ast.stmt, str]]:
    lines, body = source.split("\n"), tree.body
    for i, node in enumerate(body):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:  # so that one missing module does not take the others along
                single = copy.copy(node)
                single.names = [alias]
                yield single, ast.unparse(single)
        elif node.col_offset or (i + 1 < len(body) and body[i + 1].col_offset):  # `a; b`
            start, end = node.lineno - 1, node.end_lineno or node.lineno
            text = [line.encode() for line in lines[start:end]]  # offsets count bytes
            text[-1] = text[-1][: node.end_col_offset]
            yield node, b"\n".join(text)[node.col_offset :].decode()
        else:
            first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
            yield node, "\n".join(lines[first - 1 : node.end_lineno])


def _broken(source: str, problem: str) -> Statement:
    names = Names(sets=set(spelled_definitions(source)[:1]))
    return Statement(source, "broken", names, problem=problem)


def _statements(source: str) -> Iterator[Statement]:
    for parsed in parsed_parts(source):
        if parsed.tree is None:
            yield _broken(parsed.source, parsed.problem)
            continue
        for node, text in _sources(parsed.source, parsed.tree):
            try:
                is_output = isinstance(node, ast.Expr) and node is parsed.tree.body[-1]
                yield Statement(text, _kind(node), names_in(node, text), _is_text(node), is_output)
            except UNPARSABLE as error:
                yield _broken(text, getattr(error, "msg", "it cannot be read"))


@functools.lru_cache(maxsize=64)
def statements_of(source: str) -> tuple[Statement, ...]:
    with warnings.catch_warnings(action="ignore"):
        return tuple(_statements(source))
