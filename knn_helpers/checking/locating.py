"""Finding the faulty line, by trying small edits to the student's code until the examples pass.

The edit itself is never shown. It would be the answer, and it may only happen to work.
"""

import math
import time
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, zip_longest
from typing import NamedTuple

from knn_helpers.checking.edit_kinds import LOOSE, ON_A_BRANCH, ON_A_STEP, ON_CASTS, REMOVAL, Kind
from knn_helpers.checking.edited_copy import EditTrace, can_be_edited, lines_above, rebuilt
from knn_helpers.checking.outcome import observe
from knn_helpers.checking.own_code import Definition, OwnCode
from knn_helpers.checking.spec import FunctionSpec

_CPU_SECONDS = 1.2  # so that a machine that is somewhat busy gives the same hint
MOST_SECONDS = 2  # by the clock
_FEWEST_MENDED, _SHARE_MENDED = 3, 0.6  # fewer, with others still failing, can be chance
_MOST_RIVALS = 2


class _Candidate(NamedTuple):
    definition: Definition
    line: int
    lines: list[str]  # of the definition, once edited
    kind: Kind

    @property
    def place(self) -> tuple[str, str]:
        return self.definition.name, self.definition.quote(self.line)

    @property
    def only_change(self) -> str:
        """The new line, if the edit rewrites one line and leaves it where it stands."""
        pairs = zip_longest(self.lines, self.definition.lines)
        match [(new, old) for new, old in pairs if new != old]:
            case [(str(new), str(old))] if new.index(new.strip()) == old.index(old.strip()):
                return new
        return ""


@dataclass(frozen=True)
class Location:
    function: str
    line: str  # as the student typed it
    advice: str
    mended: int  # of the failing examples
    change: str = "One small change to"  # how far the edit reaches, as the start of a sentence
    is_loose: bool = False  # whether the edit may only make up for a fault in another line
    cut_off: str = ""  # the first line that no example reaches any more
    rivals: tuple[tuple[str, str], ...] = ()  # functions and lines where a like edit does as well

    @property
    def places(self) -> list[tuple[str, str]]:
        return [(self.function, self.line), *self.rivals]

    @property
    def drops_a_result(self) -> bool:
        return self.advice == REMOVAL[1] and self.line.startswith("return")


@dataclass
class _Tester:
    """Tries edits on the examples, until its time is up."""

    spec: FunctionSpec
    code: OwnCode
    failing: Sequence[int]
    passing: Sequence[int]
    steps: int
    reached: set[int] = field(default_factory=set)  # the lines that the latest copy has run

    def __post_init__(self) -> None:
        self._ends = time.process_time() + _CPU_SECONDS, time.monotonic() + MOST_SECONDS

    def is_out_of_time(self) -> bool:
        return time.process_time() > self._ends[0] or time.monotonic() > self._ends[1]

    def mended(self, definition: Definition, lines: list[str], fewest: int) -> int:
        """How many failing examples now pass: 0 unless the first does, and `fewest` in all."""
        try:
            answer = rebuilt(self.code, definition, lines)
        except Exception:  # many edits are not even Python
            return 0
        count, outcomes, self.reached = len(self.failing), [], set()
        for i in (*self.failing, *self.passing):
            if self.is_out_of_time():
                return 0
            outcomes.append(observe(answer, self.spec.examples[i], trace := EditTrace(self.steps)))
            self.reached |= trace.edited_lines_run()
            if not outcomes[-1].agrees_with(self.spec.expected[i]):
                count -= 1
                if i == self.failing[0] or i in self.passing or count < fewest:
                    return 0
        # One result for every input is right now and then, and mends nothing.
        is_constant = all(outcome.agrees_with(outcomes[0]) for outcome in outcomes)
        return 0 if is_constant and count < len(self.failing) else count


def _candidates(code: OwnCode, kinds: Sequence[Kind]) -> Iterator[_Candidate]:
    seen = {tuple(definition.lines) for definition in code.definitions}
    for kind in kinds:
        for definition in code.definitions:
            for line, lines in kind[0](definition):
                if tuple(lines) not in seen:
                    seen.add(tuple(lines))
                    yield _Candidate(definition, line, lines, kind)


def _can_help(code: OwnCode, edit: _Candidate, reached: set[int], refuses: bool) -> bool:
    """Rewriting a line that is not reached is no use, unless an `elif` becomes an `if`.

    Nor is rewriting a guard that rightly let the input through, as it does unless it `refuses`.
    """
    at = lines_above(code, edit.definition) + edit.line
    pair = edit.definition.lines[edit.line - 1 : edit.line + 1]
    own, below, *_ = (text.lstrip() for text in [*pair, ""])
    is_guard = own.startswith("if ") and below.startswith("raise")
    if is_guard and at + 1 not in reached and at + 2 in reached:
        return refuses
    return at in reached or not edit.only_change or own.startswith("elif ")


def _location(tester: _Tester, edit: _Candidate, mended: int, hidden: int) -> Location:
    definition, line, lines, (_, advice) = edit
    hidden -= lines_above(tester.code, definition)
    cut_off = definition.quote(hidden) if line < hidden <= len(lines) else ""
    found = Location(*edit.place, advice, mended, is_loose=advice in LOOSE, cut_off=cut_off)
    heading = definition.lines[line - 1]
    # An edit often works only by keeping the line from having any effect.
    without = (new for at, new in REMOVAL[0](definition) if at == line)
    is_needless = any(tester.mended(definition, new, mended) for new in without)
    is_test = heading.lstrip().startswith(("if ", "elif ", "while "))
    if is_needless or (is_test and advice == ON_A_STEP):
        return replace(found, advice=ON_A_BRANCH if is_test else REMOVAL[1])
    is_kept = heading.endswith(":") and lines[line - 1] == heading
    if is_kept and len(lines) > len(definition.lines) and "pass" not in " ".join(lines):
        return replace(found, change="One more step in or after the block of")
    if advice == ON_CASTS and not edit.only_change:
        return replace(found, change="One small change to every cast like that in")
    return found


def _can_rival(edit: _Candidate, best: Location | None) -> bool:
    return best is not None and best.advice == edit.kind[1] and edit.place not in best.places


def locate(
    spec: FunctionSpec,
    code: OwnCode,
    kinds: Sequence[Kind],
    failing: Sequence[int],
    passing: Sequence[int],
    steps: int,
    most_edits: int | None = None,
) -> Location | None:
    """The line whose edit mends all the `failing` examples, or else most, and spoils no other.

    The first of them must be mended. `steps` is the most that an example took unedited.
    """
    if not can_be_edited(code):
        return None
    tester = _Tester(spec, code, failing, passing, steps)
    # A missing refusal is often a second fault, so those examples are counted apart.
    refuses = [bool(spec.expected[i].error) for i in failing]
    alike = refuses.count(refuses[0])
    fewest = min(alike, max(_FEWEST_MENDED, math.ceil(_SHARE_MENDED * alike)))
    best: Location | None = None
    best_kind: Kind | None = None
    with warnings.catch_warnings(action="ignore"):
        # If a mere copy does better, the fault is in something that an earlier call left behind.
        if tester.mended(code.definitions[0], code.definitions[0].lines, 1):
            return None
        unedited = tester.reached
        edits = (e for e in _candidates(code, kinds) if _can_help(code, e, unedited, refuses[0]))
        for edit in islice(edits, most_edits):
            # A swap or a missing step can be put right in several lines, so a kind is seen through.
            can_tie = edit.kind is best_kind and _can_rival(edit, best)
            needed = best.mended + (not can_tie) if best else fewest
            if tester.is_out_of_time() or (needed > len(failing) and edit.kind is not best_kind):
                break
            if needed > len(failing):
                continue
            count = tester.mended(edit.definition, edit.lines, needed)
            is_condition = count and edit.only_change.endswith(":")
            hidden = min(unedited - tester.reached, default=0) if is_condition else 0
            # A condition that is made never true may only hide a faulty line, so both are named.
            if not count or (hidden and edit.kind[1] != ON_A_BRANCH):
                continue
            if best and count == best.mended:
                best = replace(best, rivals=(*best.rivals, edit.place)[:_MOST_RIVALS])
            else:
                best, best_kind = _location(tester, edit, count, hidden), edit.kind
    return best
