"""Finding the faulty line, by trying small edits to the student's code until the examples pass.

The edit itself is never shown. It would be the answer, and it may only happen to work.
"""

import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, zip_longest
from typing import NamedTuple

from knn_helpers.checking import edit_kinds
from knn_helpers.checking.edit_kinds import ON_A_BRANCH, ON_A_STEP, REMOVAL, Kind
from knn_helpers.checking.edit_trials import Evidence, Mend, Tester
from knn_helpers.checking.edited_copy import can_be_edited, lines_above
from knn_helpers.checking.own_code import Definition, OwnCode
from knn_helpers.checking.trial import Trial

_MOST_RIVALS = 2
_CONDITION = re.compile(r":$| ([<>]=?|[=!]=) ")
_DRAWS = re.compile(r"\.(choice|permutation|sample)\(")
_WORD = re.compile(r"len\(\w+\)|[\w.]+|.")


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
    kind: Kind
    advice: str
    mend: Mend
    change: str = "One small change to"  # how far the edit reaches, as the start of a sentence
    cut_off: str = ""  # the first line that no example reaches any more
    rivals: tuple[tuple[str, str], ...] = ()  # functions and lines where an edit does as well

    @property
    def places(self) -> list[tuple[str, str]]:
        return [(self.function, self.line), *self.rivals]

    @property
    def is_partial(self) -> bool:
        return self.mend.evidence is not Evidence.ALL_MENDED

    @property
    def is_loose(self) -> bool:
        return self.kind[1] in edit_kinds.LOOSE

    @property
    def drops_a_result(self) -> bool:
        return self.advice == REMOVAL[1] and self.line.startswith("return")


def _candidates(code: OwnCode, kinds: Iterable[Kind]) -> Iterator[_Candidate]:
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


def _is_chance(tester: Tester, edit: _Candidate, mend: Mend) -> bool:
    """Whether a plain number does as well as the new name, which then was not the one meant."""
    if edit.kind[1] != edit_kinds.ON_NAMES or not edit.only_change:
        return False
    lines = [*edit.lines]
    old = _WORD.findall(edit.definition.lines[edit.line - 1])
    new = _WORD.findall(edit.only_change)
    lines[edit.line - 1] = "".join(a if a == b else "1" for a, b in zip(old, new, strict=False))
    return tester.mend(edit.definition, lines) == mend


def _location(tester: Tester, edit: _Candidate, mend: Mend, hidden: int) -> Location:
    definition, line, lines, (_, advice) = edit
    hidden -= lines_above(tester.code, definition)
    cut_off = definition.quote(hidden) if line < hidden <= len(lines) else ""
    found = Location(*edit.place, edit.kind, advice, mend, cut_off=cut_off)
    heading = definition.lines[line - 1]
    # An edit often works only by keeping the line from having any effect.
    without = (new for at, new in REMOVAL[0](definition) if at == line)
    is_needless = any(tester.mend(definition, new).examples >= mend.examples for new in without)
    is_test = heading.lstrip().startswith(("if ", "elif ", "while "))
    if is_test and (is_needless or advice == ON_A_STEP):
        return replace(found, advice=ON_A_BRANCH)
    if is_needless and heading.endswith(":"):
        return replace(found, advice=edit_kinds.ON_A_BLOCK, change="A change to the block of")
    if is_needless or advice == edit_kinds.ON_AN_EXTRA:
        # If examples still fail without the step, it may be needed and only be done wrongly.
        advice = REMOVAL[1] if is_needless else advice
        return replace(found, advice="" if found.is_partial else advice)
    is_kept = heading.endswith(":") and lines[line - 1] == heading
    if is_kept and len(lines) > len(definition.lines) and "pass" not in " ".join(lines):
        return replace(found, change="One more step in or after the block of")
    if edit.kind in edit_kinds.THROUGHOUT and not edit.only_change:
        return replace(found, change="A like change in several places, of which the first is")
    if _DRAWS.search(heading) and "seed" not in tester.code.words and not is_test:
        return replace(found, advice="Look at whether anything should be left to chance here.")
    return found


def _can_rival(kind: Kind, best: Location) -> bool:
    """One fault can often be put right in several lines. Only a telling edit adds a line."""
    is_telling = kind[1] in edit_kinds.TELLING and not (best.cut_off or best.is_partial)
    return kind is best.kind or is_telling


def _with_rival(best: Location, edit: _Candidate) -> Location:
    if edit.kind is REMOVAL and edit.definition.lines[edit.line - 1].endswith(":"):
        return best  # a block around the line adds nothing
    if edit.kind[1] != best.kind[1]:
        best = replace(best, advice="", change=Location.change)
    return replace(best, rivals=(*best.rivals, edit.place))


def locate(
    trial: Trial, code: OwnCode, kinds: Sequence[Kind], shown: int, most_edits: int | None = None
) -> Location | None:
    """The line whose edit gives the best evidence of a fault, with those that do as well."""
    if not can_be_edited(code):
        return None
    tester = Tester(trial, code, shown)
    best: Location | None = None
    with warnings.catch_warnings(action="ignore"):
        # If a mere copy does better, the fault is in something that an earlier call left behind.
        if tester.mend(code.definitions[0], code.definitions[0].lines).evidence:
            return None
        unedited = tester.reached
        wanted = (k for k in kinds if not best or best.is_partial or _can_rival(k, best))
        edits = _candidates(code, wanted)
        edits = (edit for edit in edits if _can_help(code, edit, unedited, tester.refuses))
        for edit in islice(edits, most_edits):
            if tester.is_out_of_time():
                break
            is_new = best and edit.place not in best.places and len(best.rivals) < _MOST_RIVALS
            if best and not (best.is_partial or is_new):
                continue
            mend = tester.mend(edit.definition, edit.lines)
            is_condition = mend.evidence and _CONDITION.search(edit.only_change)
            hidden = min(unedited - tester.reached, default=0) if is_condition else 0
            # A condition that is made never true may only hide a faulty line, so both are named.
            is_hiding = hidden and edit.kind[1] != ON_A_BRANCH
            # An added step can turn one mistake into another that happens to fail less.
            is_weak = edit.kind in edit_kinds.STEPS and not tester.is_most(mend.examples)
            if not mend.evidence or is_hiding or is_weak or _is_chance(tester, edit, mend):
                continue
            if not best or mend.weight > best.mend.weight:
                best = _location(tester, edit, mend, hidden)
            elif is_new and mend == best.mend and _can_rival(edit.kind, best):
                best = _with_rival(best, edit)
    return best
