"""Following a student's code line by line, and stopping it if it does not end.

A trace function needs no signal, thread or process, so this works wherever Python does.
"""

import dis
import linecache
import sys
import time
import tracemalloc
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any, Self

LIBRARY_PACKAGES = {"numpy", "pandas", "scipy", "sklearn", "matplotlib"}
_NOT_THE_STUDENTS = sys.stdlib_module_names | {"knn_helpers", *LIBRARY_PACKAGES}
_JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])
# Following the memory would slow every ordinary call, so it waits for a share of the time.
_WEIGHED_AFTER, _SOONEST_WEIGHED = 1 / 40, 0.05
_MOST_BYTES = 100 * 2**20


def is_students(namespace: dict[str, Any]) -> bool:
    """Whether these are the globals of the notebook, or of a file of the student's."""
    package = str(namespace.get("__name__", "__main__")).partition(".")[0]
    is_installed = package in _NOT_THE_STUDENTS or "-packages" in str(namespace.get("__file__"))
    return package == "__main__" or not is_installed


def place_of(code: CodeType, line: int) -> tuple[str, str]:
    """The function's name, and the text of the line."""
    function = code.co_qualname.partition(".<locals>")[0]
    return function, linecache.getline(code.co_filename, line).strip()


def variables(frame: FrameType) -> dict[str, Any]:
    """The local ones, with the attributes of `self` in its place."""
    values = dict(frame.f_locals)
    attributes = getattr(values.pop("self", None), "__dict__", {})
    return values | {f"self.{name}": value for name, value in attributes.items()}


class Endless(BaseException):
    """Raised in code that has run for too long."""

    def __init__(self, trace_again: Callable[[], None]) -> None:
        self._trace_again = trace_again

    def __del__(self) -> None:
        # Python stops tracing once a trace function raises, and a bare `except:` would loop on.
        self._trace_again()


class Trace:
    """One call. Only repeated lines count for `seconds`, and imports do not."""

    def __init__(self, most_steps: int = 300_000, seconds: float = 2) -> None:
        self.steps, self._most_steps, self._most_seconds = 0, most_steps, seconds
        self._weighed_after = max(_SOONEST_WEIGHED, seconds * _WEIGHED_AFTER)
        self._seconds, self._is_weighing, self._is_importing = 0.0, False, False
        self.called: dict[str, Any] = {}  # the notebook's functions and classes, by name
        self.loop: tuple[str, str] | None = None  # the place of the loop, if it had to be stopped
        self._foreign: dict[int, object] = {}
        self._latest: dict[CodeType, dict[int, int]] = {}  # the last step at each line

    def __enter__(self) -> Self:
        self._other, self._is_active, self._time = sys.gettrace(), True, time.perf_counter()
        sys.settrace(self._on_call)
        return self

    def __exit__(self, *_: object) -> None:
        self._is_active = False
        sys.settrace(self._other)
        if self._is_weighing:
            tracemalloc.stop()

    def lines_run(self) -> list[tuple[CodeType, int]]:
        return [(code, line) for code, latest in self._latest.items() for line in latest]

    def last_line_of(self, function: str) -> str:
        for code, latest in self._latest.items():
            if code.co_qualname == function and latest:
                lines = (place_of(code, line)[1] for line in sorted(latest, key=latest.__getitem__))
                # A string that stands as a comment is run too.
                return ["", *(line for line in lines if not line.startswith(("'", '"')))][-1]
        return ""

    def see(self, frame: FrameType, event: str, value: Any) -> None:
        """Called before each line and each return, for a subclass that keeps a record."""

    def is_over_a_limit(self, frame: FrameType) -> bool:
        if self._seconds > self._weighed_after and not tracemalloc.is_tracing():
            self._is_weighing = True
            tracemalloc.start()
        return (
            self.steps > self._most_steps
            or self._seconds > self._most_seconds
            or (self._is_weighing and tracemalloc.get_traced_memory()[0] > _MOST_BYTES)
        )

    def _on_call(self, frame: FrameType, *_: Any) -> Any:
        # Libraries make thousands of calls, so each module is judged once.
        if id(namespace := frame.f_globals) in self._foreign or self._is_importing:
            return None
        if frame.f_code.co_filename == "<frozen importlib._bootstrap>":
            self._is_importing = True
            return self._on_import_event
        if not is_students(namespace):
            self._foreign[id(namespace)] = namespace
            return None
        name = frame.f_code.co_qualname.partition(".")[0]
        self.called.setdefault(name, namespace.get(name))
        latest = self._latest.setdefault(frame.f_code, {})
        if sys.version_info < (3, 12) and _JUMP_TO_ITSELF in frame.f_code.co_code:
            frame.f_trace_opcodes = True  # or `while True: pass` would report no line

        def on_event(frame: FrameType, event: str, value: Any) -> Any:
            self.see(frame, event, value)
            if event in ("line", "opcode"):
                now, line = time.perf_counter(), frame.f_lineno
                self._seconds += now - self._time if line in latest else 0
                self._time = now
                latest[line] = self.steps = self.steps + 1
                if self.loop or self.is_over_a_limit(frame):
                    self.loop = self.loop or self._running_loop()
                    raise Endless(lambda: self._trace_again(frame, on_event))
            return on_event

        return on_event

    def _on_import_event(self, frame: FrameType, event: str, _: Any) -> Any:
        if event == "return":
            self._is_importing, self._time = False, time.perf_counter()
            if self._is_weighing:
                tracemalloc.clear_traces()
        return self._on_import_event

    def _trace_again(self, frame: FrameType, on_event: Any) -> None:
        if self._is_active:
            frame.f_trace = on_event
            sys.settrace(self._on_call)

    def _running_loop(self) -> tuple[str, str]:
        """The top line, in the outermost function, of those that still run."""
        for code, latest in self._latest.items():
            if lines := [line for line, step in latest.items() if step > 0.75 * self.steps]:
                return place_of(code, min(lines))
        return "", ""
