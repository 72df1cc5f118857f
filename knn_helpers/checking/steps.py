"""What the student's own variables held, step by step, on one example."""

import contextlib
import inspect
from collections.abc import Callable, Container
from types import FrameType
from typing import Any

from knn_helpers.checking.outcome import Example, observe
from knn_helpers.checking.show import show
from knn_helpers.checking.tracing import Endless, Trace, place_of, variables

_MOST_STEPS, _STEPS_OF_A_LOOP = 2000, 100
_FIRST_ROWS, _LAST_ROWS = 8, 4
_LINE_WIDTH, _VALUE_WIDTH = 40, 60


def _cut(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 3] + "..."


def _variables(frame: FrameType) -> dict[str, str]:
    return {
        name: show(value, 4)
        for name, value in variables(frame).items()
        if not (callable(value) or inspect.ismodule(value) or name in frame.f_code.co_freevars)
    }


class _Recorder(Trace):
    def __init__(self, left_out: Container[str], most_steps: int) -> None:
        super().__init__(most_steps, seconds=0.3)
        self.rows: list[tuple[str, str]] = []
        self._left_out, self.last_change = left_out, 0
        self._before: dict[FrameType, tuple[str, dict[str, str]]] = {}

    def see(self, frame: FrameType, event: str, value: Any) -> None:
        function, line = place_of(frame.f_code, frame.f_lineno)
        if (
            not line
            or frame.f_code.co_name.startswith("<")
            or function.partition(".")[0] in self._left_out
        ):
            return
        with contextlib.suppress(Exception):  # a value that cannot be written
            now = _variables(frame)
            if frame not in self._before:
                name = frame.f_code.co_qualname.rpartition("<locals>.")[2]
                self._add(f"{name} is called", now, {})
            last, before = self._before.setdefault(frame, (line, now))
            # Newer Pythons run a comprehension in its function's frame, a line event a round.
            if event in ("line", "opcode") and line == last:
                return
            self._before[frame] = line, now
            if event == "exception":
                self._before[frame] = "", now  # its `return`, if that follows, gives nothing
                self.rows += [] if value[0] is Endless else [(line, f"raises {value[0].__name__}")]
            elif event == "return" and last.startswith("return"):
                self._add(last, {"the result": show(value, 4)}, {})
            else:
                self._add(last, now, before)

    def _add(self, line: str, now: dict[str, str], before: dict[str, str]) -> None:
        changes = [
            _cut(f"{name} = {' '.join(text.split())}", _VALUE_WIDTH)
            for name, text in now.items()
            if before.get(name) != text and " at 0x" not in text
        ]
        if line and changes:
            self.rows.append((line, ", ".join(changes)))
            self.last_change = self.steps


def steps_table(
    answer: Callable[..., Any], example: Example, left_out: Container[str], loops: bool
) -> str:
    """Each line that changed a variable, beside the new values. `left_out` are not followed."""
    observe(
        answer, example, recorder := _Recorder(left_out, _STEPS_OF_A_LOOP if loops else _MOST_STEPS)
    )
    rows = recorder.rows
    is_stuck = recorder.loop and recorder.steps - recorder.last_change > _STEPS_OF_A_LOOP / 2
    if recorder.loop and not is_stuck:
        rows = rows and [*rows[:_FIRST_ROWS], ("...", "")]
    elif len(rows) > _FIRST_ROWS + _LAST_ROWS + 1:
        rows = [*rows[:_FIRST_ROWS], ("...", ""), *rows[-_LAST_ROWS:]]
    if is_stuck and rows:
        rows = [*rows, ("from here on", "no variable changes")]
    width = min(_LINE_WIDTH, max((len(line) for line, _ in rows), default=0))
    return "\n".join(f"{_cut(line, width):{width}}  {values}".rstrip() for line, values in rows)
