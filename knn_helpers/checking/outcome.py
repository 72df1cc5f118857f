"""What an answer does on one example."""

import contextlib
import io
import traceback
import warnings
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from knn_helpers.checking.tracing import Endless, Trace, is_students, place_of
from knn_helpers.testing import WrongForm
from knn_helpers.values import changed_positions, copies, matches, plain

ENDLESS = "no result"  # in place of an error's name
_MOST_PRINTED, _MOST_LINES = 400, 12


@dataclass(frozen=True, init=False)
class Example:
    """Inputs, and the prompt's rule that they exercise.

    `advice` is shown when the example fails and no known mistake matches. `probe`, if given,
    is called as `probe(answer, *args)` in place of `answer(*args)`.
    """

    args: tuple[Any, ...]
    rule: str
    advice: str
    probe: Callable[..., Any] | None

    def __init__(
        self, *args: Any, rule: str, advice: str = "", probe: Callable[..., Any] | None = None
    ) -> None:
        vars(self).update(args=args, rule=rule, advice=advice, probe=probe)


@dataclass(frozen=True)
class Outcome:
    """A plain value or the name of an exception, and the positions of any modified inputs."""

    value: Any = None
    error: str = ""
    changed: tuple[int, ...] = ()
    # The rest explains an outcome and plays no part in comparing it.
    message: str = ""
    function: str = ""
    line: str = ""
    printed: str = ""

    def agrees_with(self, other: "Outcome") -> bool:
        return (
            self.error == other.error
            and self.changed == other.changed
            and matches(self.value, other.value)
        )

    @property
    def is_error_or_none(self) -> bool:
        """Such an outcome says little, since many different mistakes share it."""
        return bool(self.error) or self.value is None

    def as_symptom(self, expected: "Outcome") -> "Outcome":
        """For matching mistakes. NumPy's versions differ on which error a misuse raises."""
        is_misuse = self.error == "TypeError" and not expected.error
        return replace(self, error="ValueError") if is_misuse else self


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(0, _MOST_PRINTED - self.tell())])
        return len(text)


def raised_at(error: BaseException) -> tuple[str, str]:
    """The innermost of the student's functions that `error` passed through, and its line.

    An exception from another process has no frames here, and brings a `raised_at` attribute.
    """
    place = getattr(error, "raised_at", ("", ""))
    for frame, number in traceback.walk_tb(error.__traceback__):
        code = frame.f_code
        compiled = code.co_filename.endswith((".pyx", ".pxi", ".pxd"))
        if is_students(frame.f_globals) and not compiled:
            place = place_of(code, number)
    return place


def observe(answer: Callable[..., Any], example: Example, trace: Trace | None = None) -> Outcome:
    """Run `answer` on copies of the example's inputs. Only an interrupt escapes."""
    # Code that is stopped on an `except` line leaves its error marked as being handled, and every
    # later traceback would show it. A generator keeps that mark to itself.
    return next(_observe(answer, example, trace) for _ in range(1))


def _observe(answer: Callable[..., Any], example: Example, trace: Trace | None) -> Outcome:
    given, printed = copies(example.args), _Printed()
    found: dict[str, Any]
    with (
        contextlib.redirect_stdout(printed),
        contextlib.redirect_stderr(printed),
        warnings.catch_warnings(action="ignore"),
    ):
        try:
            with trace or contextlib.nullcontext():
                result = example.probe(answer, *given) if example.probe else answer(*given)
                found = {"value": plain(result)}
        except (Exception, SystemExit, Endless) as error:
            function, line = raised_at(error)
            # Subclasses count as what the prompt asks for, and vary between library versions.
            named = (c for c in (WrongForm, ValueError, TypeError) if isinstance(error, c))
            found = {
                "error": next(named, type(error)).__name__,
                "message": str(error).strip().partition("\n")[0][:300],
                "function": function,
                "line": line,
            }
    lines = printed.getvalue().strip().split("\n")
    text = "\n".join(lines if len(lines) <= _MOST_LINES else [*lines[: _MOST_LINES - 1], "..."])
    if trace and trace.loop:
        return Outcome(error=ENDLESS, function=trace.loop[0], line=trace.loop[1], printed=text)
    return Outcome(**found, changed=tuple(changed_positions(example.args, given)), printed=text)
