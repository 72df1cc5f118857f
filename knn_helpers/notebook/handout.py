"""The notebook that students were given, and which of its cells a submitted cell once was."""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict, replace
from importlib.resources import files
from itertools import takewhile

from knn_helpers.notebook.cells import Cell, Unreadable, squeezed
from knn_helpers.notebook.statements import spelled_definitions, statements_of

OPEN_STUB = "# YOUR WORK HERE. Add as many code and text cells below as you need."
TITLE_ID = "title-"  # and then its id: the first cell of a composed assignment
OPTION = re.compile(r"(?m)^[ \t]*(?:[-*] +)?[*(]*([a-z])[.)]\** +(.+)$")
_TITLE = re.compile(r"# (Assignment )?(\d{1,3})[.:] [^\n]{1,80}")
_LABEL = re.compile(r"(?m)^(?:#+ .+|\*\*[^*\n]+[.?]\*\*)")
_OPENING = re.compile(r"\s*((?:[^\S\n]*\S){0,60})")


def options_in(prompt: str) -> dict[str, str]:
    """The letter of each option of a question, by its text without spaces."""
    return {squeezed(text): letter for letter, text in OPTION.findall(prompt)}


def _label(prompt: str) -> str:
    """The last heading, or bold words that open a paragraph."""
    return next(reversed(_LABEL.findall(prompt)), "")


def _heading(text: str) -> str:
    return next(reversed(re.findall(r"(?m)^##+ .+", text)), "")


def _opening(text: str) -> str:
    found = _OPENING.match(text)
    return found[1] if found else ""


class Handout:
    def __init__(self, cells: Sequence[Cell]) -> None:
        self.cells = tuple(cells)
        self.answers = {cell.grade_id: cell for cell in cells if cell.is_answer}
        self.open = [name for name, cell in self.answers.items() if OPEN_STUB in cell.text]
        self.written = [n for n, cell in self.answers.items() if n in self.open or not cell.is_code]
        self.exercises = [name for name in self.answers if name not in self.written]
        self.questions = [n for n in self.exercises if self.answers[n].text.startswith(f"{n} = ")]
        self.setup = "\n".join(cell.text for cell in cells if cell.grade_id == "setup")
        self.setup_names = {name for s in statements_of(self.setup) for name in s.names.sets}
        self.prompts: dict[str, Cell] = {}  # the text above each answer
        prompt = None
        for cell in cells:
            if cell.is_answer and prompt:
                self.prompts[cell.grade_id] = prompt
            elif not (cell.is_code or cell.is_answer):
                prompt = cell
        # Every written answer has the same stub, so its text says nothing of which one it is.
        distinctive = [
            c for c in cells if c.text.strip() and not (c.is_answer and c.grade_id in self.written)
        ]
        self._by_label = {label: c for c in cells for label in (c.id, c.grade_id) if label}
        self._by_digest = {cell.digest: cell for cell in distinctive}
        self._by_opening = {squeezed(_opening(c.text)): c for c in distinctive if not c.is_code}

    def origin(self, cell: Cell) -> Cell | None:
        """The handed-out cell that this one was, however it has been edited since."""
        return (
            self.copied(cell)
            or self._by_label.get(cell.grade_id)
            or self._by_label.get(cell.id)
            or (None if cell.is_code else self._by_opening.get(squeezed(_opening(cell.text))))
        )

    def copied(self, cell: Cell) -> Cell | None:
        """The handed-out cell with this very text."""
        return self._by_digest.get(cell.digest)

    @property
    def title(self) -> str:
        heading = self.cells[0].text.partition("\n")[0]
        return heading.removeprefix("# ") if heading.startswith("# ") else ""

    def title_of(self, name: str) -> str:
        """What people call an answer: a function by its name, and a question as its prompt does."""
        if name in self.exercises and name not in self.questions:
            return name
        above = reversed(self.cells[: self.cells.index(self.answers[name])])
        texts = (c.text for c in takewhile(lambda c: not c.is_answer, above) if not c.is_code)
        label = next(filter(None, map(_label if name in self.questions else _heading, texts)), "")
        title = re.sub(r"^#+ (\d+\. )?|\*| \([^(]*points?[^(]*\)", "", label).strip(". ")
        return title or re.sub(r"^[qw]_", "", name).replace("_", " ").capitalize()

    def points_of(self, name: str) -> float:
        """The points of an answer's cell, and of the tests below it."""
        below = self.cells[self.cells.index(self.answers[name]) + 1 :]
        tests = takewhile(lambda cell: not cell.is_answer, below)
        return self.answers[name].points + sum(cell.points for cell in tests)

    def outline(self) -> str:
        """For `knn check`. Every bundle has every unit's, so the prompts are cut short."""
        cells = (
            c
            if c.is_code or c.is_answer
            else replace(
                c, text=f"{_opening(c.text)}\n{_heading(c.text)}\n{_label(c.text)}", pictures=()
            )
            for c in self.cells
        )
        return "[\n" + ",\n".join(json.dumps(asdict(cell)) for cell in cells) + "\n]\n"


def installed_handouts() -> list[Handout]:
    paths = sorted((files("knn_helpers.notebook") / "outlines").iterdir(), key=str)
    outlines = (json.loads(path.read_bytes()) for path in paths if path.name.endswith(".json"))
    return [Handout([Cell(**cell) for cell in outline]) for outline in outlines]


def likeliest(handouts: Sequence[Handout], cells: Sequence[Cell]) -> Handout:
    """The assignment of which the notebook has the most cells and exercises."""
    defined = {name for cell in cells for name in spelled_definitions(cell.text)}

    def likeness(handout: Handout) -> int:
        return len(defined.intersection(handout.exercises)) + len({*map(handout.origin, cells)})

    return max(handouts, key=likeness)


def _title(cells: Sequence[Cell]) -> re.Match[str] | None:
    titles = (_TITLE.match(cell.text.lstrip()) for cell in cells if not cell.is_code)
    return next(filter(None, titles), None)


def refuse_other_notebooks(handout: Handout, cells: Sequence[Cell]) -> None:
    """A lesson or another assignment may define these functions too, so code alone cannot tell."""
    ours = {origin for cell in cells if (origin := handout.origin(cell))}
    first = cells[0].text.lstrip().partition("\n")[0]
    is_titled = cells[0].id.startswith(TITLE_ID) or first.startswith("# Assignment ")
    defined = {name for cell in cells for name in spelled_definitions(cell.text)}
    # Composed assignments share cells, and an exercise that the other one lacks must not score 0.
    if is_titled and handout.cells[0] not in ours and not defined.issuperset(handout.exercises):
        raise Unreadable(f"The notebook is another assignment (“{first[2:80].strip()}”).")
    if 3 * len(ours) >= len(handout.cells):
        return
    title, own_title = _title(cells), _title(handout.cells)
    if title and own_title and title.groups() == own_title.groups():
        return
    named = f" (“{title[0][2:].strip()}”)" if title else ""
    foreign = sum(cell.is_answer and not handout.origin(cell) for cell in cells)
    if (title and title[1]) or foreign > max(len(ours), len(handout.answers) // 2):
        raise Unreadable(f"The notebook is another assignment{named}.")
    if any("widgets.quiz(" in cell.text for cell in cells if cell.is_code):
        raise Unreadable(f"The notebook is a lesson{named}, not the assignment.")
