"""The bank entry of an answer cell that has none, made from what students see of it."""

import ast
import re
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from nbformat import NotebookNode

from knn_helpers.instructor.authoring import markers
from knn_helpers.instructor.bank import Entry, Example, Exercise, Question
from knn_helpers.notebook.handout import options_in
from knn_helpers.testing import number

_CLAIM = r"(?:is|returns|gives) `?(-?\d+(?:\.\d+)?)`?(?=[.,;](?!\d)| and |\s*$)"


def _calls(name: str, text: str) -> Iterator[str]:
    """Each `name(...)` in the text whose brackets close."""
    for start in (found.start() for found in re.finditer(rf"(?<![\w.]){name}\(", text)):
        for end in (found.end() for found in re.compile(r"\)").finditer(text, start, start + 2000)):
            try:
                ast.parse(text[start:end], mode="eval")
            except SyntaxError:
                continue
            yield text[start:end]
            break


def _examples(name: str, text: str) -> Iterator[Example]:
    for call in dict.fromkeys(_calls(name, text)):
        try:
            args = eval(call, {"__builtins__": {}, "np": np, name: lambda *args: args})
        except Exception:  # it names parameters, as in `spread(values)`
            continue
        if args and all(arg is not ... for arg in args):
            yield Example(*args, rule="")


def misstated(name: str, prompt: str, solution: Callable[..., Any]) -> Iterator[str]:
    """Each "`name(1)` is 5" in the prompt that is not so, to the digits that it shows."""
    for call, said in re.findall(rf"`({name}\([^`]*\))` {_CLAIM}", prompt):
        for example in _examples(name, call):
            found = number(solution(*example.args))
            if (
                found is not None
                and abs(found - float(said)) > 10 ** -len(said.partition(".")[2]) / 1.99
            ):
                yield f"the prompt says that {call} is {said}, but the solution gives {found:g}."


def default_entry(name: str, prompt: str, cell: NotebookNode) -> Entry:
    """A function's examples are the calls of it that its prompt and its docstring spell out."""
    if not re.search(rf"(?m)^(def|class) {name}\b", cell.source):
        return Question(name, options="".join(options_in(prompt).values()))
    is_class = re.search(rf"(?m)^class {name}\b", cell.source)
    visible = "" if is_class else prompt + markers.outside(cell.source, markers.SOLUTION)
    return Exercise(name, examples=list(_examples(name, visible)), from_scratch=False)
