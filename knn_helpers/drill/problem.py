"""A problem, and how a reply to it is judged."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache

import pandas as pd

from knn_helpers.display import Picture
from knn_helpers.drill.replies import read_choice, read_numbers

# Wide enough for a last digit that is rounded either way.
TOLERANCE = 0.01
LETTERS = "ABCDE"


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
    options: tuple[str, ...] = ()  # what each choice says, if the choices are only letters
    # What the question is about, besides its table.
    setting: str = ""
    steps: tuple[str, ...] = ()
    code: str = ""
    draw: Callable[[], Picture] | None = None  # shown in place of the table
    then: tuple["Problem", ...] = ()  # further questions about the same

    @property
    def parts(self) -> tuple["Problem", ...]:
        return (self, *self.then)

    @property
    def is_worked(self) -> bool:
        """Whether its answer is calculated in steps, rather than seen."""
        return not (self.draw or self.options)

    def picture(self) -> Picture | None:
        return self.draw() if self.draw else None

    def shown_rows(self) -> list[list[str]]:
        """The table as text, under its headings."""
        if self.draw or self.table.empty:
            return []
        rows = [[self.table.index.name or "", *self.table], *self.table.itertuples()]
        return [[show(cell) if isinstance(cell, float) else str(cell) for cell in r] for r in rows]

    @staticmethod
    def shown(reply: float | str) -> str:
        if isinstance(reply, str):
            return reply
        return show(reply, 2 if abs(reply) >= TOLERANCE else 4)

    def worded(self, reply: float | str) -> str:
        return self.options[LETTERS.index(str(reply))] if self.options else self.shown(reply)

    def hint_for(self, reply: float | str) -> str:
        """A reply that fits two slips does not show which of them was made."""
        hints = [hint for slip, hint in self.slips if _matches(reply, slip)]
        return hints[0] if len(hints) == 1 else ""

    @property
    def reply_form(self) -> str:
        if self.choices:
            return f"Reply with {', '.join(self.choices[:-1])} or {self.choices[-1]}."
        return "Reply with one number, such as 3, 0.33 or 1/3. Two decimals are enough."

    @property
    def shown_answer(self) -> str:
        return self.shown(self.answer)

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
        is_slip = any(_matches(value, slip) for slip, _ in self.slips)
        if not is_slip and self._is_answer_in_per_cent(value):
            return Response(False, f"Do you mean {value:g}%? Type the % sign too.")
        hint = self.hint_for(value) or "Try again, or look at the working."
        return Response(False, f"Not quite. {hint}")

    def _read(self, reply: str) -> Sequence[float | str]:
        if self.choices:
            choice = read_choice(reply, self.choices)
            return [choice] if choice else []
        return [number for number in read_numbers(reply) if math.isfinite(number)]

    def _is_answer_in_per_cent(self, value: float | str) -> bool:
        return isinstance(value, float) and 1 < value <= 100 and _matches(value / 100, self.answer)


def in_parts(
    parts: Sequence[Problem],
    setting: str,
    draw: Callable[[], Picture] | None = None,
    code: str = "",
) -> Problem:
    """Several questions about one picture or function. Each can also be asked alone."""
    draw = draw and cache(draw)
    first, *others = (replace(part, setting=setting, draw=draw, code=code) for part in parts)
    return replace(first, then=tuple(others))


def _matches(value: float | str, target: float | str) -> bool:
    if isinstance(value, str) or isinstance(target, str):
        return value == target
    return round(abs(value - target), 9) < TOLERANCE


def show(number: float, decimals: int = 3) -> str:
    """A number as one would write it by hand, with no trailing zeros."""
    return f"{round(float(number), decimals) + 0.0:g}"


def joined(numbers: Iterable[float], between: str = ", ") -> str:
    return between.join(map(show, numbers))
