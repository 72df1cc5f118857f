"""What to run before an answer is judged.

The plain run from the top always counts. A function also has the benefit of the doubt: it is tried
as it stands at its check, and with only the statements that it seems to need.
"""

import builtins
import copy
import functools
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from knn_helpers.notebook.cells import Unreadable
from knn_helpers.notebook.handout import Handout
from knn_helpers.notebook.names import ANY_NAME
from knn_helpers.notebook.statements import Statement, statements_of

MOST_STATEMENTS = 5_000
_MOST_PASSES = 3

Reading = tuple[Statement, ...]  # to be run in this order, in a new process


@dataclass(frozen=True)
class CodeCell:
    source: str
    answers: tuple[str, ...] = ()  # the exercises whose place this is
    label: str = ""  # the grade_id that it was handed out with
    is_given: bool = False  # one of the handout's own cells, untouched
    is_text: bool = False  # code that was found in a text cell


class Program:
    def __init__(self, handout: Handout, cells: Sequence[CodeCell]) -> None:
        self._provided = handout.setup_names | vars(builtins).keys()
        self._taken = handout.answers.keys() | handout.setup_names
        self.statements: list[Statement] = []
        self._cell: dict[Statement, CodeCell] = {}
        self._cell_ends: list[tuple[CodeCell, int]] = []
        self._setters: dict[str, list[int]] = defaultdict(list)
        self._changers: dict[str, list[int]] = defaultdict(list)
        self._changed_by_calling: dict[str, set[str]] = {}
        for cell in cells:
            for statement in statements_of(cell.source):
                # A stub that was left standing must not undo the answer above it.
                answered = (self._setters[n] for n in statement.names.sets if n in handout.answers)
                if not (statement.kind == "stub" and any(answered)):
                    self._add(copy.copy(statement), cell)
            self._cell_ends.append((cell, len(self.statements)))
            if len(self.statements) > MOST_STATEMENTS:
                raise Unreadable(f"Its code is over the limit of {MOST_STATEMENTS:,} statements.")
        self.plain_run = self._plain_run()
        self._needed = functools.cache(self._needed_readings)

    def _add(self, statement: Statement, cell: CodeCell) -> None:
        names, position = statement.names, len(self.statements)
        self.statements.append(statement)
        self._cell[statement] = cell
        for name in names.sets:
            self._setters[name].append(position)
            self._changed_by_calling[name] = names.changes_later
        if statement.kind != "show":
            called = (self._changed_by_calling.get(name, ()) for name in names.reads)
            for name in names.changes.union(*called):
                self._changers[name].append(position)

    def _plain_run(self) -> Reading:
        """All the student's code, and of the handout's demonstrations what that code reads."""
        kept = {s for s in self.statements if not self._cell[s].is_given}
        pending = list(kept)
        for statement in pending:
            for name in statement.names.reads | statement.names.reads_later:
                found = [s for s in self.setters(name) if s not in kept]
                kept.update(found)
                pending += found
        code = (s for s in kept if not self._cell[s].is_text and s.kind != "stub")
        in_code = {name for statement in code for name in statement.names.sets}
        return tuple(
            s
            for s in self.statements
            if s in kept and not (self._cell[s].is_text and s.names.sets & in_code)
        )

    def setters(self, name: str) -> list[Statement]:
        return [self.statements[i] for i in self._setters.get(name, ())]

    def lookalike(self, name: str) -> str:
        """What the student seems to have called this answer, where nothing has its name."""
        own = {
            other: statement
            for statement in self.statements
            for other in sorted(statement.names.sets - self._taken)
            if statement.kind not in ("import", "stub") and not self._cell[statement].is_given
        }
        lowered = {other.lower(): other for other in own}
        close = [lowered[n] for n in get_close_matches(name.lower(), lowered, n=1, cutoff=0.75)]
        in_its_cell = [
            n for n, s in own.items() if name in self._cell[s].answers and s.kind != "other"
        ]
        return next(iter(close or ([] if self.setters(name) else in_its_cell[-1:])), "")

    def _of_kind(self, positions: Sequence[int], *kinds: str) -> list[int]:
        return [i for i in positions if self.statements[i].kind in kinds]

    def _providers(self, name: str, before: int) -> list[int]:
        """The statements that give `name` its value."""
        setters = self._setters.get(name, [])
        # Ignore a `sum = 0`, or a result kept under its function's name: that is scratch work.
        if self._of_kind(setters, "definition", "import") or name in self._provided:
            setters = self._of_kind(setters, "definition", "import", "broken")
        chosen = [i for i in setters if i < before]
        if not chosen and name not in self._provided:
            chosen, before = setters, len(self.statements)  # it stands further down
        start = max(self._of_kind(chosen, "definition"), default=min(chosen, default=0))
        chosen = [i for i in chosen if i >= start]
        if name in self._provided or name.endswith(".py"):
            return chosen
        if chosen == self._of_kind(chosen, "stub"):
            chosen += self._setters[ANY_NAME]
        if not self._of_kind(chosen, "import"):
            chosen += [i for i in self._changers[name] if start < i < before]
        return chosen

    def _needed_at(self, name: str, place: int, substituted: Collection[str]) -> Reading:
        needed: set[int] = set()
        pending, seen, passes = [(name, place)], {(name, place)}, 1
        while pending:
            wanted, before = pending.pop()
            providers = self._providers(wanted, before)
            passes += before != place and any(i > before for i in providers)
            for i in set(providers) - needed:
                needed.add(i)
                names = self.statements[i].names
                reads = {(n, i) for n in names.reads} | {(n, place) for n in names.reads_later}
                pending += [read for read in reads - seen if read[0] not in substituted]
                seen |= reads
        # What stands above the statement that it needs gets another go.
        return tuple(self.statements[i] for i in sorted(needed)) * min(passes, _MOST_PASSES)

    def _answer_ends(self, name: str) -> list[int]:
        return [end for cell, end in self._cell_ends if name in cell.answers]

    def _needed_readings(self, name: str, substituted: tuple[str, ...]) -> list[Reading]:
        places = [len(self.statements), *self._answer_ends(name)[:1]]
        return [self._needed_at(name, place, substituted) for place in places]

    def needs(self, name: str, substituted: tuple[str, ...] = ()) -> set[Statement]:
        """What the answer seems to depend on, short of the `substituted` exercises."""
        return {s for reading in self._needed(name, substituted) for s in reading}

    def uses(self, name: str) -> set[str]:
        return {n for s in self.needs(name) for n in s.names.reads | s.names.reads_later}

    def _could_interfere(self, statement: Statement) -> bool:
        """False where a statement runs no code, and only brings in a name of its own."""
        if self._cell[statement].is_given:
            return False
        names = statement.names.sets
        rivals = {other.source for name in names for other in self.setters(name)}
        return (
            statement.kind in ("show", "other")
            or statement.source.startswith("@")
            or not names.isdisjoint(self._provided)
            or ANY_NAME in names
            or len(rivals) > 1
        )

    def _covers(self, larger: Reading, smaller: Reading) -> bool:
        extra = Counter(larger) - Counter(smaller)
        return Counter(smaller) <= Counter(larger) and not any(map(self._could_interfere, extra))

    def readings(self, name: str, substituted: tuple[str, ...] = ()) -> list[Reading]:
        """The plain run, and then those of the other three that could turn out better."""
        checks = [end for cell, end in self._cell_ends if cell.label == f"{name}_check"]
        ends = checks or self._answer_ends(name) or [len(self.statements)]
        above = set(self.statements[: ends[-1]])
        to_check = tuple(s for s in self.plain_run if s in above)
        kept: list[Reading] = []
        for reading in (self.plain_run, to_check, *self._needed(name, substituted)):
            if not any(self._covers(earlier, reading) for earlier in kept):
                kept.append(reading)
        return kept
