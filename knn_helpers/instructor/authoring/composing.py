"""An assignment of course.toml as a master notebook, made from exercises of other notebooks."""

import copy
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from urllib.parse import quote

from nbformat import NotebookNode
from nbformat.v4 import new_notebook

from knn_helpers.errors import did_you_mean
from knn_helpers.instructor.authoring.catalogue import Part, find_parts, is_plain_text
from knn_helpers.instructor.authoring.plain_cells import names_set
from knn_helpers.instructor.authoring.points import points_in
from knn_helpers.instructor.authoring.roles import code_cell, given_role, nbgrader_role, text_cell
from knn_helpers.instructor.bank import Entry, Exercise, Question
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.settings import Plan, fault
from knn_helpers.notebook.handout import TITLE_ID

_MINUTES_A_POINT = 2  # the units take about 75 minutes for 36 points
_MINUTES_AN_OPEN_POINT = 9
_HEADING = re.compile(r"\A#{1,4} +(?:\d+\. +)?(.*?)(?: \([^(]*points?[^(]*\))? *(?:\n+|\Z)")
_HOW = (
    "Write each answer where its cell tells you to, then run the `check` below it. A check carries "
    "no points: it tries small examples and says what went wrong. The points come from hidden "
    "tests of the same rules on other inputs."
)
_SETUP = (
    "# On Colab, first upload the course zip and run: %pip install ./knn-course.zip\n"
    "from knn_helpers import check, datasets, plots, widgets"
)
_CLOSING = (
    "## Before you hand in\n\nSave, and choose **Kernel > Restart Kernel and Run All Cells**. The "
    "table below shows where you stand on every exercise. Then save again, and hand in this "
    "notebook."
)


def listed(items: Iterable[object]) -> str:
    *first, last = map(str, items)
    return f"{', '.join(first)} and {last}" if first else last


def chosen_parts(course: Course, id: str, plan: Plan) -> list[Part]:
    known = find_parts(course, plan.exercises)
    for name in plan.exercises:
        if name not in known:
            nearest = did_you_mean(name, [*known, *course.pool()])
            raise fault(
                id, f"no exercise is called {name!r}.{nearest} docs/syllabus.md has them all."
            )
    for position, name in enumerate(plan.exercises):
        needed = list(known[name].needs)
        for other in needed:
            needed += [n for n in known[other].needs if n not in needed]
        if lacking := [n for n in known if n in needed and n not in plan.exercises[:position]]:
            verb = "Move" if set(lacking) <= set(plan.exercises) else "Add"
            names = listed(f'"{n}"' for n in lacking)
            them = "it" if len(lacking) == 1 else "them, in that order,"
            raise fault(id, f"{name} relies on {names}. {verb} {them} before {name}.")
    parts = [known[name] for name in plan.exercises]
    givers: dict[str, tuple[str, str]] = {}
    for part in parts:
        code = "\n".join(part.home.setup)
        for given in sorted(names_set(code)):
            other, its_code = givers.setdefault(given, (part.name, code))
            if its_code != code:
                raise fault(
                    id, f"the given code of {other} and {part.name} sets {given}. Rename one."
                )
    return parts


def lesson_link(lesson: str, text: str = "") -> str:
    """From an assignment to `<unit>` or `<unit>#<heading>`."""
    unit, mark, heading = lesson.partition("#")
    text = text or f"lesson {unit.partition('_')[0].lstrip('0')}"
    return f"[{text}](../../notebooks/{unit}.ipynb{mark}{quote(heading.replace(' ', '-'))})"


def lessons_of(cells: Sequence[NotebookNode]) -> list[str]:
    """Those that the text links to, in the course's order."""
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    return sorted(set(re.findall(r"\]\(\.\./\.\./notebooks/(\w+)\.ipynb", text)))


def _without_heading(cell: NotebookNode) -> NotebookNode:
    cell = copy.deepcopy(cell)
    cell.source = _HEADING.sub("", cell.source) if is_plain_text(cell) else cell.source
    return cell


def _section(number: int, parts: Sequence[Part], entry: Entry) -> list[NotebookNode]:
    """One exercise, or a run of questions."""
    cells: list[NotebookNode] = []
    for part in parts:
        for cell in part.context:
            if (new := _without_heading(cell)).source not in ["", *(c.source for c in cells)]:
                cells.append(new)
        cells += [_without_heading(part.cells[0]), *copy.deepcopy(part.cells[1:])]
    texts = (c.source for c in (*parts[0].context, parts[0].cells[0]) if is_plain_text(c))
    headings = [found[1] for text in texts if (found := _HEADING.match(text))]
    title = headings[-1] if headings else parts[0].name.replace("_", " ").capitalize()
    taught = f"\n\n*Taught in {lesson_link(entry.section)}.*" if entry.section else ""
    if isinstance(entry, Question):
        title = title if _HEADING.match(parts[0].cells[0].source) else "A question"
        title, taught = "Questions" if len(parts) > 1 else title, ""
    opening = f"## {number}. {title} (0 points){taught}"
    if is_plain_text(cells[0]):
        cells[0].source = f"{opening}\n\n{cells[0].source}"
        return cells
    return [text_cell(opening, ""), *cells]


def _in_parts(numbers: Sequence[int]) -> str:
    return f"part{'s' * (len(numbers) > 1)} {listed(numbers)}"


def _rules(functions: Mapping[int, Part], entries: Mapping[str, Entry]) -> Iterator[str]:
    def is_from_scratch(number: int) -> bool:
        entry = entries[functions[number].name]
        return isinstance(entry, Exercise) and entry.from_scratch

    if scratch := [number for number in functions if is_from_scratch(number)]:
        yield (
            f"Write {_in_parts(scratch)} **from scratch**: with NumPy, pandas and the standard "
            "library, and without scikit-learn or SciPy. Plain loops are fine."
        )
    if free := [number for number in functions if number not in scratch]:
        yield f"In {_in_parts(free)} you may use scikit-learn and SciPy."
    for home in {part.home.path: part.home for part in functions.values()}.values():
        scope = f"**In {_in_parts([n for n in functions if functions[n].home is home])}:**"
        for cell in home.rules:
            yield scope + re.sub(r"\A(\*\*In every part:\*\*)? ?", " ", cell.source)


def _setup(parts: Sequence[Part]) -> str:
    """The imports of every home, and then whatever else they run first."""
    texts = dict.fromkeys(text for part in parts for text in part.home.setup)
    ours = re.compile(r"(?m)^(# On Colab.*|from knn_helpers import [\w, ]+|import \w+ as \w+)$\n?")
    imports = {line for text in texts for line in ours.findall(text) if line.startswith("import")}
    own = filter(None, (ours.sub("", text).strip() for text in texts))
    return "\n\n".join(["\n".join(sorted({"import numpy as np", *imports})), _SETUP, *own])


def minutes_for(parts: Sequence[Part]) -> int:
    """To the nearest five. It follows the exercises' own points, not the instructor's."""
    minutes = sum(
        points_in(part.cells) * (_MINUTES_AN_OPEN_POINT if part.is_open else _MINUTES_A_POINT)
        for part in parts
    )
    return max(5, 5 * round(minutes / 5))


def _give_ids(cells: Sequence[NotebookNode]) -> None:
    """A student's cell is matched to ours by its id, so each keeps its own where that is free."""
    uses = Counter(nbgrader_role(cell).get("grade_id") for cell in cells)
    for cell in cells:
        id = nbgrader_role(cell).get("grade_id")
        if not id:
            id = cell.get("id") or "text"
            uses[id] += 1
            id += f"-{uses[id]}" * (uses[id] > 1)
        cell["id"] = re.sub(r"[^A-Za-z0-9_-]", "-", id)[-64:]


def compose(
    id: str, title: str, parts: Sequence[Part], entries: Mapping[str, Entry]
) -> NotebookNode:
    """The points in its text are left for `restate_points` to fill in."""
    body: list[NotebookNode] = []
    functions, present = {}, set()
    waiting = list({d.cells[0].source: d for p in parts for d in p.home.demonstrations}.values())
    runs = groupby(parts, lambda part: isinstance(entries[part.name], Question) or part.name)
    for number, run in enumerate((list(run) for _, run in runs), 1):
        body += _section(number, run, entries[run[0].name])
        if isinstance(entries[run[0].name], Exercise):
            functions[number] = run[0]
        present |= {part.name for part in run}
        body += [copy.deepcopy(c) for d in waiting if d.needs <= present for c in d.cells]
        waiting = [d for d in waiting if not d.needs <= present]
    taught = {entry.section.partition("#")[0] for entry in entries.values() if entry.section}
    lessons = sorted({*taught, *lessons_of(body)})
    opening = [
        f"# {title}",
        (f"First read {listed(map(lesson_link, lessons))}. " if lessons else "")
        + f"Allow about {minutes_for(parts)} minutes for the 0 points.",
        *[_HOW] * bool(functions),
        *_rules(functions, entries),
    ]
    setup = given_role(code_cell(_setup(parts), "setup"), "setup", locked=True)
    closing = [text_cell(_CLOSING, "closing"), code_cell("check()", "progress")]
    cells = [text_cell("\n\n".join(opening), TITLE_ID + id), setup, *body, *closing]
    _give_ids(cells)
    return NotebookNode(new_notebook(), cells=cells)
