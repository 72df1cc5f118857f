"""What hidden tests and probes are written with. All of it ignores container and number types."""

import math
from collections.abc import Callable
from typing import Any

from knn_helpers.values import TOLERANCE, changed_positions, copies, matches, plain
from knn_helpers.values import is_number as is_number  # for probes


class WrongForm(AssertionError):
    """A probe cannot make sense of what an answer gave. The message is for the student."""


def call(function: Callable[..., Any], *args: Any) -> Any:
    """Call `function` on copies of `args`, and return its result as plain data."""
    return plain(function(*copies(args)))


def assert_same(actual: Any, expected: Any, tolerance: float = TOLERANCE) -> None:
    if not matches(plain(actual), plain(expected), tolerance):
        raise AssertionError("The result is not the expected one.")


def assert_refuses(function: Callable[..., Any], *args: Any) -> None:
    try:
        call(function, *args)
    except ValueError:
        return
    raise AssertionError("No ValueError was raised.")


def assert_inputs_unchanged(function: Callable[..., Any], *args: Any) -> None:
    given = copies(args)
    plain(function(*given))
    if changed_positions(args, given):
        raise AssertionError("An input was modified.")


def chosen(answer: Any) -> str | None:
    """The letter that answers a multiple-choice question, however it was dressed: `"(B)"`."""
    answer = plain(answer)
    if isinstance(answer, list) and len(answer) == 1:
        answer = answer[0]
    return answer.strip("(). \t\n").lower() if isinstance(answer, str) else None


def number(answer: Any) -> float | None:
    """The number that answers a by-hand question, in quotes or not."""
    try:
        value = float(plain(answer))
    except (TypeError, ValueError, OverflowError):
        return None
    return value if math.isfinite(value) else None
