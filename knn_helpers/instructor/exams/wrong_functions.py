"""Problems on reading a wrong function. They are nearly solutions, so they are kept in source/."""

import copy
import runpy
import sys
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from types import FrameType
from typing import Any

import pandas as pd
from numpy.random import Generator

from knn_helpers.drill.problem import LETTERS, Problem, in_parts, show
from knn_helpers.errors import UserError
from knn_helpers.instructor.course import Course


@dataclass(frozen=True)
class Function:
    unit: str
    source: str  # right, with a docstring that says what it returns: one number
    draw: Callable[[Generator], tuple[Any, ...]]  # its arguments
    mistakes: tuple[tuple[str, str, str], ...]  # the right text, the wrong text, what that does

    @property
    def name(self) -> str:
        return self.source.split()[1].partition("(")[0]

    def _run(self, source: str, args: tuple[Any, ...]) -> tuple[float, list[str]]:
        """What it returns, and the values that each of its variables takes."""
        taken: dict[str, list[str]] = defaultdict(list)

        def watch(frame: FrameType, *_: Any) -> Any:
            code = frame.f_code
            for name, value in frame.f_locals.items() if code.co_name == self.name else ():
                is_own = name not in code.co_varnames[: code.co_argcount]
                if is_own and taken[name][-1:] != [_shown(value)]:
                    taken[name].append(_shown(value))
            return watch

        namespace: dict[str, Any] = {}
        exec(source, namespace)
        before, given = sys.gettrace(), copy.deepcopy(args)
        sys.settrace(watch)
        try:
            result = namespace[self.name](*given)
        finally:
            sys.settrace(before)
        return result, [f"{name}: {' → '.join(values)}" for name, values in taken.items()]

    def problem(self, rng: Generator) -> Problem:
        order = rng.permutation(len(self.mistakes))
        position = int(rng.integers(len(order)))
        right, wrong, effect = self.mistakes[order[position]]
        source = self.source.strip().replace(right, wrong)
        line = self.source.strip().partition(right)[0].count("\n") + 1
        named = Problem(
            "What is its mistake?",
            pd.DataFrame(),
            LETTERS[position],
            [f"See line {line}. {effect}"],
            [],
            tuple(LETTERS[: len(order)]),
            options=tuple(self.mistakes[i][2] for i in order),
        )
        for _ in range(1000):
            args = self.draw(rng)
            (value, steps), (meant, _) = self._run(source, args), self._run(self.source, args)
            returned = Problem(
                "What does the call on the last line return?",
                pd.DataFrame(),
                value,
                [
                    f"Its variables change as follows. {'; '.join(steps)}.",
                    f"So it returns {source.rpartition('return ')[2]} = {show(value)}.",
                ],
                [(meant, "That is what it is meant to return. Follow the code as it stands.")],
            )
            if returned.is_clear():
                code = f"{source}\n\n{self.name}({', '.join(map(repr, args))})"
                return in_parts([returned, named], "This function has one mistake.", code=code)
        raise UserError(f"In {self.name}, {wrong!r} for {right!r} never changes the result.")


def _shown(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_shown, value))}]"
    return show(value) if isinstance(value, float) else str(value)


def load(course: Course) -> list[Function]:
    path = course.root / "source" / "wrong_functions.py"
    return runpy.run_path(str(path))["FUNCTIONS"] if path.exists() else []
