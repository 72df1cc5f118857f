"""A new edition of a notebook, with the student's work in it."""

import itertools
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import replace

from knn_helpers.notebook.cells import Cell, Unreadable, cells_of
from knn_helpers.notebook.handout import Handout
from knn_helpers.student import letters
from knn_helpers.student.editions import Edition, Json, digest, line_digests, source


def _paired(cells: Iterable[Cell], given: Sequence[Cell]) -> dict[Cell, Cell]:
    """The given cell that each cell is. Of several copies, the one with its id counts."""
    handout, ids = Handout(given), {cell.id: cell for cell in given if cell.id}
    pairs: dict[Cell, Cell] = {}
    for find, cell in itertools.product(
        (lambda cell: ids.get(cell.id), handout.copied, handout.origin), cells
    ):
        if cell not in pairs and (found := find(cell)) and found not in pairs.values():
            pairs[cell] = found
    return pairs


def _lines_outside(known: Iterable[str], cell: Json) -> str:
    known = set(known)
    lines = source(cell).splitlines()
    return "\n".join(x for x in lines if not x.strip() or digest(x.rstrip()) not in known).strip()


def _as_own(cell: Json) -> Json:
    """A cell that the course no longer gives is the student's to edit and delete."""
    return cell | {"id": "", "metadata": {}}


class Merge:
    """Raises `Unreadable` for another notebook, and `Unsafe` where it should stay as it is."""

    def __init__(self, mine: Json, then: Edition, latest: Json, now: Edition) -> None:
        self._then, self._now, self._handout = then, now, Handout([*now.cells])
        cells = cells_of(mine)
        self._raw = dict(zip([*cells, *now.cells], mine["cells"] + latest["cells"], strict=True))
        self._was = _paired(cells, [*then.cells])
        self._successor = _paired(then.cells, [*now.cells])
        self._becomes = {
            c: self._successor[w] for c, w in self._was.items() if w in self._successor
        }
        self._becomes |= _paired(
            [cell for cell in cells if cell not in self._was],
            [new for new in now.cells if new not in self._becomes.values()],
        )
        if 3 * len({*self._was, *self._becomes}) < len(then.cells or now.cells):
            raise Unreadable("It holds too few of that notebook's cells.")
        self.changes: list[str] = []
        have_moved = self._carry_letters(cells)
        self.cells = self._merged(cells)
        present = {line for cell in self.cells for line in line_digests(source(cell))}
        outdated = present & {*then.lines, *then.outdated} - now.lines
        # The grader reads a letter by the edition of which the notebook has the most lines.
        if have_moved and len(outdated) >= len(present & now.lines - then.lines):
            raise letters.Unsafe("a question's options moved, and the grader might not see that")
        passed = sorted({*then.passed, *now.passed})
        self.edition = replace(now, passed=passed, outdated=sorted(outdated))

    def _carry_letters(self, cells: Sequence[Cell]) -> bool:
        """Returns whether the options of any question have moved."""
        before, have_moved = Handout([*self._then.cells]).prompts, False
        for name in self._handout.questions:
            old, new = before.get(name), self._handout.prompts.get(name)
            mine = [c for c in cells if new and self._becomes.get(c) is new]
            mine = mine or [c for c in cells if old and self._was.get(c) is old]
            is_known = all(cell in self._was for cell in mine)
            if not new or (old and is_known and self._then.cells[old] == self._now.cells[new]):
                continue
            shown = "".join(cell.text for cell in mine)
            moves = letters.moves(shown, source(self._raw[new])) if old or shown else None
            if moves is not None:
                self.changes += letters.carry_over(name, moves, [self._raw[c] for c in cells])
                have_moved = True
        return have_moved

    def _say(self, what: str, cell: Cell, remark: str = "") -> None:
        name = cell.grade_id or textwrap.shorten(cell.text.lstrip("# "), 60, placeholder="...")
        if cell.is_answer or not cell.grade_id or what == "Changed":  # not each test of an exercise
            self.changes.append(f"{what}: {name.replace('**', '')}{remark}")

    def _updated(self, cell: Cell) -> list[Json]:
        """What takes the place of one of the cells in the student's file."""
        mine, was, new = self._raw[cell], self._was.get(cell), self._becomes.get(cell)
        lines, given = line_digests(source(mine)), self._then.cells[was] if was else []
        if not new:
            if not was:
                return [mine]
            is_kept = bool(_lines_outside(given, mine))
            self._say("Removed", was, " (what you typed is kept)" * is_kept)
            return [_as_own(mine if was.is_code else self._typed(mine, given))] * is_kept
        latest, wanted = self._raw[new], self._now.cells[new]
        relabelled = mine | {"id": new.id, "metadata": mine["metadata"] | latest["metadata"]}
        if lines == wanted and cell.is_code == new.is_code:
            # An assignment's outputs are the student's results, and a lesson's are the course's.
            return [relabelled if self._handout.answers else latest]
        if was and (given, was.is_code) == (wanted, new.is_code):
            return [relabelled]
        typed = self._typed(mine, given + wanted)
        if lines == given or not (new.is_answer or cell.is_code or typed["source"]):
            self._say("Changed", new, self._advice(new))
            return [latest]
        if new.is_answer:
            if new.is_code and was:
                stub = textwrap.indent(source(latest), "    ")
                self._say("Changed", new, f". Your answer is kept. It would now start as\n{stub}")
            return [relabelled]
        self._say("Changed", new, f" (what you typed is kept below){self._advice(new)}")
        if cell.is_code:
            return [latest, _as_own(mine)]
        if new.is_code:
            return [_as_own(typed), latest]
        both = relabelled | {"source": f"{source(latest)}\n\n{typed['source']}"}
        if "attachments" in latest:
            both["attachments"] = mine.get("attachments", {}) | latest["attachments"]
        return [both]

    @staticmethod
    def _typed(cell: Json, given: list[str]) -> Json:
        return cell | {"source": _lines_outside(given, cell)}

    def _advice(self, new: Cell) -> str:
        names = [name for name, prompt in self._handout.prompts.items() if prompt is new]
        return f" (read it again if you have answered {', '.join(names)})" if names else ""

    def _merged(self, cells: Sequence[Cell]) -> list[Json]:
        # Each block is a given cell and the student's own below it, which stay with it.
        blocks: dict[Cell | None, list[Json]] = {None: []}
        for cell in cells:
            if cell in self._becomes:
                blocks[self._becomes[cell]] = []
            blocks[next(reversed(blocks))] += self._updated(cell)
        order, given = [*blocks], [None, *self._now.cells]
        surviving = [self._successor[old] for old in self._then.cells if old in self._successor]
        if surviving != sorted(surviving, key=given.index):
            order.sort(key=given.index)
            self.changes.append("Cells are in a new order.")
        before = {new: self._then.cells[old] for old, new in self._successor.items()}
        above = None
        for new, lines in self._now.cells.items():
            # What the student deleted comes back only as a correction, and never as a stub.
            if new not in blocks and (
                new not in before or not (before[new] == lines or new.is_answer)
            ):
                blocks[new] = [self._raw[new]]
                order.insert(order.index(above) + 1, new)
                self._say("Changed" if new in before else "Added", new)
            above = new if new in blocks else above
        merged = [cell for key in order for cell in blocks[key]]
        ids: set[str] = set()
        for position, raw in enumerate(merged):
            if not (isinstance(id := raw.get("id"), str) and id) or id in ids:
                raw["id"] = digest(f"{position} {self._now.content} {source(raw)}")
            ids.add(raw["id"])
        return merged
