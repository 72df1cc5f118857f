"""Where a failing run first shows something that the passing runs do not."""

import ast
import contextlib
import math
import time
from collections.abc import Callable, Container, Iterator, Sequence
from types import FrameType
from typing import Any

import numpy as np

from knn_helpers.checking.calls import changes_in_place
from knn_helpers.checking.outcome import Example, observe
from knn_helpers.checking.own_code import OwnCode, statements
from knn_helpers.checking.tracing import Trace, place_of, variables

_MOST_STEPS, _SECONDS = 2000, 0.2
FEWEST_PASSING = 3  # with fewer, what they have in common can be chance


def _has_nan(value: Any) -> bool:
    with contextlib.suppress(Exception):  # it is not made of numbers
        if isinstance(value, float | list | np.generic) or hasattr(value, "shape"):
            return any(map(math.isnan, np.ravel(value)))
    return False


class _NanWatch(Trace):
    def __init__(self, left_out: Container[str]) -> None:
        super().__init__(_MOST_STEPS, _SECONDS)
        self.line, self._left_out = "", left_out
        self._last: dict[FrameType, str] = {}

    def see(self, frame: FrameType, event: str, value: Any) -> None:
        function, line = place_of(frame.f_code, frame.f_lineno)
        if self.line or function.partition(".")[0] in self._left_out:
            return
        if any(map(_has_nan, [value, *variables(frame).values()])):
            self.line = self._last.get(frame, "")
        self._last[frame] = line


def first_nan(answer: Callable[..., Any], example: Example, left_out: Container[str]) -> str:
    observe(answer, example, watch := _NanWatch(left_out))
    return watch.line and f"The first line to give nan is `{watch.line}`."


class _Sizes(Trace):
    """The number of items in each variable, and in each argument, when a function ends."""

    def __init__(self, name: str) -> None:
        super().__init__(10 * _MOST_STEPS, _SECONDS)
        self._name = name
        self.given: dict[str, int] = {}
        self.made: dict[str, int] = {}
        self._begun: set[FrameType] = set()

    def see(self, frame: FrameType, event: str, value: Any) -> None:
        code = frame.f_code
        is_new = frame not in self._begun
        if place_of(code, 0)[0] != code.co_qualname or not (is_new or event == "return"):
            return
        if code.co_qualname.partition(".")[0] == self._name:
            self._begun.add(frame)
            for name, item in variables(frame).items():
                is_given = name in code.co_varnames[: code.co_argcount]
                with contextlib.suppress(TypeError):  # it has no length
                    if is_given == is_new:
                        (self.given if is_new else self.made).setdefault(name, len(item))


def _filled(statement: ast.stmt, is_cut_short: bool) -> Sequence[ast.expr]:
    """What the statement puts items in. A loop that `is_cut_short` has not put them all in yet."""
    match statement:
        case ast.Assign(value=ast.List([]) | ast.Dict([]) | ast.Call(ast.Name(), [])):
            return []
        case ast.Assign([ast.Subscript(target)]) | ast.AugAssign(target):
            return [] if is_cut_short else [target]
        case ast.Expr(ast.Call(ast.Attribute(filled)) as call) if changes_in_place(call):
            return [] if is_cut_short else [filled]
        case ast.Assign([ast.Tuple(targets)]) | ast.Assign(targets):
            return targets
    return []


def _setting_lines(code: OwnCode, is_cut_short: bool) -> Iterator[tuple[str, str]]:
    """Each variable that only one line fills, with that line, from the top down."""
    definition, lines = code.definitions[0], dict[str, list[int]]()
    for node in statements(definition.tree):
        for target in _filled(node, is_cut_short):
            lines.setdefault(ast.unparse(target), []).append(node.lineno)
    for name, numbers in sorted(lines.items(), key=lambda pair: pair[1]):
        if len(numbers) == 1:
            yield name, definition.quote(numbers[0])


def lost_items(
    answer: Callable[..., Any],
    code: OwnCode,
    failing: Sequence[Example],
    passing: Sequence[Example],
) -> str:
    """A sentence on a variable that is as long as an argument exactly when the example passes."""
    if not code.definitions or len(passing) < FEWEST_PASSING:
        return ""
    runs, is_cut_short, end = [], False, time.process_time() + _SECONDS
    for example in (*failing, *passing):
        if time.process_time() > end:
            return ""
        sizes = _Sizes(code.definitions[0].name)
        is_cut_short |= bool(observe(answer, example, sizes).error)
        runs.append(sizes)
    bad, good = runs[: len(failing)], runs[len(failing) :]
    for name, line in _setting_lines(code, is_cut_short):
        for argument in bad[0].given:
            if (
                all(name in run.made and argument in run.given for run in runs)
                and all(run.made[name] == run.given[argument] for run in good)
                and all(run.made[name] < run.given[argument] for run in bad)
                and len({run.made[name] for run in good}) > 1
            ):
                return (
                    f"Look at the line `{line}`. In every example that passes, `{name}` gets as "
                    f"many items as `{argument}` has. Here it gets {bad[0].made[name]}, not "
                    f"{bad[0].given[argument]}."
                )
    return ""
