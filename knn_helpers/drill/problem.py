"""A problem, and how a reply to it is judged."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import pandas as pd

from knn_helpers.drill.replies import read_choice, read_numbers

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
        return "Reply with one number, such as 3, 0.33 or 1/3. Two decimals are enough."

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
        values = self._read(reply)
        if not values:
            return Response(False, self.reply_form)
        if any(_matches(value, self.answer) for value in values):
            return Response(True, f"Right: {self.shown_answer}.")
        if len(values) > 1:
            meanings = " or ".join(f"{value:g}" for value in values)
            return Response(False, f"Do you mean {meanings}? Type it that way.")
        (value,) = values
        hints = [hint for slip, hint in self.slips if _matches(value, slip)]
        if not hints and self._is_answer_in_per_cent(value):
            return Response(False, f"Do you mean {value:g}%? Type the % sign too.")
        # A reply that fits two slips does not show which of them was made.
        hint = hints[0] if len(hints) == 1 else "Try again, or look at the working."
        return Response(False, f"Not quite. {hint}")

    def _read(self, reply: str) -> Sequence[float | str]:
        if self.choices:
            choice = read_choice(reply, self.choices)
            return [choice] if choice else []
        return [number for number in read_numbers(reply) if math.isfinite(number)]

    def _is_answer_in_per_cent(self, value: float | str) -> bool:
        return isinstance(value, float) and 1 < value <= 100 and _matches(value / 100, self.answer)


def _matches(value: float | str, target: float | str) -> bool:
    if isinstance(value, str) or isinstance(target, str):
        return value == target
    return round(abs(value - target), 9) < TOLERANCE


def show(number: float, decimals: int = 3) -> str:
    """A number as one would write it by hand, with no trailing zeros."""
    return f"{round(float(number), decimals) + 0.0:g}"


def joined(numbers: Iterable[float], between: str = ", ") -> str:
    return between.join(map(show, numbers))
