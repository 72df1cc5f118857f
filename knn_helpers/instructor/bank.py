"""An assignment's answer bank: examples, wrong answers and unusual right ones.

It is a folder `answer_bank/`, a single `answer_bank.py`, or both. Each file lists its `ENTRIES`,
and runs as if the folder's `shared.py` stood at its top.
"""

import ast
import copy
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from knn_helpers.checking.outcome import Example
from knn_helpers.errors import UserError
from knn_helpers.testing import chosen, matches, number

__all__ = ["Bank", "Example", "Exercise", "Question", "Written"]

_ROUNDED_BY_HAND = 0.006
_SHARED = "shared.py"


@dataclass(frozen=True)
class Exercise:
    """A function or class. `section` is a heading of the lesson, or `<unit>#<heading>`."""

    name: str
    section: str = ""
    examples: Sequence[Example] = ()
    draw: Callable[[np.random.Generator], Example] | None = None
    wrong: Sequence[Callable[..., Any]] = ()  # each has its hint as its docstring
    right: Sequence[Callable[..., Any]] = ()
    from_scratch: bool = True
    draws: int = 10  # random examples in the visible check; fewer where each is slow
    # For `knn audit --mutants`: a mutant's line, and why it is right though it differs on a draw.
    equivalent: Mapping[str, str] = field(default_factory=dict)
    # For the same audit: a valid input with about `n` rows, and numbers of about `scale`.
    draw_sized: Callable[[np.random.Generator, int, float], Example] | None = None


@dataclass(frozen=True)
class Question:
    """A choice among the letters in `options`, or else a number. `wrong` says why not."""

    name: str
    section: str = ""
    wrong: Mapping[Any, str] = field(default_factory=dict)
    options: str = ""
    otherwise: str = ""
    # What the prompt says of the number, for the check of its form. Students can read these.
    between: tuple[float, float] = (-math.inf, math.inf)
    whole: bool = False

    def known_mistake(self, answer: Any) -> str:
        if self.options:
            return self.wrong.get(chosen(answer), "")
        hints = (h for n, h in self.wrong.items() if matches(number(answer), n, _ROUNDED_BY_HAND))
        return next(hints, "")


@dataclass(frozen=True)
class Written:
    name: str
    section: str = ""


Entry = Exercise | Question | Written


def hint_of(wrong: Callable[..., Any]) -> str:
    return " ".join((wrong.__doc__ or "").split())


def _bound_names(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return {(alias.asname or alias.name).partition(".")[0] for alias in statement.names}
    targets = getattr(statement, "targets", None) or [getattr(statement, "target", ast.Pass())]
    return {node.id for t in targets for node in ast.walk(t) if isinstance(node, ast.Name)}


def _statements(path: Path) -> list[ast.stmt]:
    """The file's code, less `from .shared import`, which is there for readers and linters."""
    body = ast.parse(path.read_bytes(), str(path)).body
    return [s for s in body if not (isinstance(s, ast.ImportFrom) and s.module == "shared")]


def _entries(program: list[ast.stmt]) -> list[Entry]:
    # A file that only says `ENTRIES.append(Exercise(...))` is complete.
    namespace: dict[str, Any] = {k.__name__: k for k in (Example, Exercise, Question, Written)}
    namespace |= {"__name__": "answer_bank", "ENTRIES": []}
    exec(compile(ast.Module(program, []), "<answer bank>", "exec"), namespace)
    return namespace["ENTRIES"]


@dataclass(frozen=True)
class Bank:
    entries: dict[str, Entry]
    programs: dict[str, list[ast.stmt]]  # for each entry, the code that made it
    code: str  # all of it, without comments or layout, for digests

    @classmethod
    def load(cls, paths: Sequence[Path]) -> "Bank":
        """From `Course.bank_files`. An entry in `answer_bank.py` replaces the folder's."""
        entries, programs, texts = {}, {}, []
        homes: dict[tuple[Path, str], Path] = {}
        shared: list[ast.stmt] = []
        for path in sorted(paths, key=lambda path: path.name != _SHARED):
            try:
                own = _statements(path)
                found = {entry.name: entry for entry in _entries(shared + own)}
            except Exception as error:
                raise UserError(f"{path} does not load: {type(error).__name__}: {error}") from error
            for name, entry in found.items():
                if (other := homes.setdefault((path.parent, name), path)) != path:
                    raise UserError(f"{other} and {path.name} both have an entry {name}. Keep one.")
                entries[name], programs[name] = entry, shared + own
            texts.append(ast.unparse(ast.Module(own, [])))
            if path.name == _SHARED:
                shared = own
        return cls(entries, programs, "\n".join(texts))

    def as_answer(self, function: Callable[..., Any], name: str) -> str:
        """A banked answer to exercise `name` as a student's cell, with the helpers it needs."""
        program = self.programs[name]
        bindings = [_bound_names(statement) for statement in program]
        needed: dict[int, ast.stmt] = {}
        wanted = [function.__name__]
        for wanted_name in wanted:
            for i, statement in enumerate(program):
                if i not in needed and wanted_name in bindings[i]:
                    needed[i] = copy.deepcopy(statement)
                    wanted += [n.id for n in ast.walk(statement) if isinstance(n, ast.Name)]
        module = ast.Module([needed[i] for i in sorted(needed)], [])
        for node in ast.walk(module):
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                if ast.get_docstring(node):
                    node.body = node.body[1:] or [ast.Pass()]
                node.name = name if node.name == function.__name__ else node.name
            elif isinstance(node, ast.Name) and node.id == function.__name__:
                node.id = name
        # `shared.py` and the exercise's file may have the same import.
        return "\n".join(dict.fromkeys(map(ast.unparse, module.body)))
