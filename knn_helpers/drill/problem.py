"""A problem, and how a reply to it is judged."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import pandas as pd

# Wide enough for a last digit that is rounded either way.
TOLERANCE = 0.01


@dataclass(frozen=True)
class Response:
    """What the drill says to a reply."""

    right: bool
    message: str


@dataclass(frozen=True, eq=False)
class Problem:
    """`answer` is a number, or one of `choices`. `slips` pairs a wrong reply with its hint."""

    question: str
    table: pd.DataFrame
    answer: float | str
    working: list[str]
    slips: list[tuple[float | str, str]]
    choices: tuple[str, ...] = ()

    @property
    def reply_form(self) -> str:
        if self.choices:
            return f"Reply with {', '.join(self.choices[:-1])} or {self.choices[-1]}."
        return "Reply with a number, rounded to two decimals if it needs them."

    @property
    def shown_answer(self) -> str:
        return self.answer if isinstance(self.answer, str) else show(self.answer, 2)

    def is_clear(self) -> bool:
        """Whether the answer rounds only one way, and no known slip would pass for it."""
        if isinstance(self.answer, str):
            return all(slip != self.answer for slip, _ in self.slips)
        on_a_half = abs(self.answer * 100 % 1 - 0.5) < 0.1
        gaps = [abs(float(slip) - self.answer) for slip, _ in self.slips]
        return not on_a_half and all(gap > 2 * TOLERANCE for gap in gaps)

    def judge(self, reply: str) -> Response:
        value = self._read(reply)
        if value is None:
            return Response(False, self.reply_form)
        if _matches(value, self.answer):
            return Response(True, f"Right: {self.shown_answer}.")
        hints = [hint for slip, hint in self.slips if _matches(value, slip)]
        # A reply that fits two slips does not show which of them was made.
        hint = hints[0] if len(hints) == 1 else "Try again, or look at the working."
        return Response(False, f"Not quite. {hint}")

    def _read(self, reply: str) -> float | str | None:
        if self.choices:
            return {choice.lower(): choice for choice in self.choices}.get(reply.strip().lower())
        try:
            value = float(reply.replace(",", ".").replace("−", "-"))
        except ValueError:
            return None
        return value if math.isfinite(value) else None


def _matches(value: float | str, target: float | str) -> bool:
    if isinstance(value, str) or isinstance(target, str):
        return value == target
    return round(abs(value - target), 9) < TOLERANCE


def show(number: float, decimals: int = 3) -> str:
    """A number as one would write it by hand, with no trailing zeros."""
    return f"{round(float(number), decimals) + 0.0:g}"


def joined(numbers: Iterable[float], between: str = ", ") -> str:
    return between.join(map(show, numbers))
