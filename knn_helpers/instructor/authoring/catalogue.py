"""The course's exercises, each with the cells that it cannot do without, and the demonstrations."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from nbformat import NotebookNode

from knn_helpers.errors import UserError
from knn_helpers.instructor.authoring import roles
from knn_helpers.instructor.authoring.plain_cells import read_exercise
from knn_helpers.instructor.authoring.roles import is_check, is_model, nbgrader_role, read_notebook
from knn_helpers.instructor.course import Course
from knn_helpers.notebook.statements import statements_of


@dataclass
class Home:
    """The notebook that an exercise comes from: a master, or its own in source/exercises/."""

    id: str  # its folder in source/
    path: Path
    setup: list[str] = field(default_factory=list)  # the code that runs first
    rules: list[NotebookNode] = field(default_factory=list)  # text that holds for all its functions
    demonstrations: list["Demonstration"] = field(default_factory=list)


@dataclass(frozen=True)
class Demonstration:
    cells: list[NotebookNode]
    needs: set[str]
    sets: set[str]


@dataclass(frozen=True)
class Part:
    name: str
    home: Home
    context: list[NotebookNode]  # what its section says and shows above its prompt
    cells: list[NotebookNode]  # its prompt, answer, check and tests
    needs: list[str]  # the earlier exercises that any of these rely on

    @property
    def answer(self) -> NotebookNode:
        return next(cell for cell in self.cells if nbgrader_role(cell).get("solution"))

    @property
    def is_open(self) -> bool:
        return roles.is_open(self.answer)


def _names_read(cells: Sequence[NotebookNode]) -> set[str]:
    """Those that code reads, and those that text quotes."""
    names = set()
    for cell in cells:
        if cell.cell_type != "code":
            names.update(re.findall(r"`(\w+)[`(]", cell.source))
        for statement in statements_of(cell.source) if cell.cell_type == "code" else ():
            names |= statement.names.reads | statement.names.reads_later
    return names


def is_plain_text(cell: NotebookNode) -> bool:
    return cell.cell_type == "markdown" and not (nbgrader_role(cell) or is_model(cell))


def _add_demonstration(home: Home, cells: list[NotebookNode], earlier: Sequence[str]) -> None:
    reads = _names_read(cells)
    needs = reads.intersection(earlier).union(
        *(d.needs for d in home.demonstrations if d.sets & reads)
    )
    code = (s for cell in cells if cell.cell_type == "code" for s in statements_of(cell.source))
    sets = {name for statement in code for name in statement.names.sets}
    if needs:
        home.demonstrations.append(Demonstration(cells, needs, sets))


def _sections(cells: Sequence[NotebookNode]) -> Iterator[list[NotebookNode]]:
    section: list[NotebookNode] = []
    for cell in cells:
        if is_plain_text(cell) and cell.source.startswith("## "):
            yield section
            section = []
        section.append(cell)
    yield section


def _parts(home: Home, cells: Sequence[NotebookNode]) -> dict[str, Part]:
    """Loose cells above a section's first prompt go with all its answers.

    Further down, they are a demonstration if they hold code, and else go with the answers below.
    """
    parts: dict[str, Part] = {}
    for number, section in enumerate(_sections(cells)):
        context: list[NotebookNode] = []
        loose: list[NotebookNode] = []
        latest = None
        for cell in section:
            role = nbgrader_role(cell)
            if role.get("solution"):
                prompt = [loose.pop()] if loose and is_plain_text(loose[-1]) else []
                if latest and any(other.cell_type == "code" for other in loose):
                    _add_demonstration(home, loose, list(parts))
                else:
                    context = context + loose
                own, name, loose = [*prompt, cell], role.get("grade_id", ""), []
                reads = _names_read([*context, *prompt, *[cell] * (cell.cell_type == "code")])
                latest = parts[name] = Part(
                    name, home, context, own, [n for n in parts if n in reads]
                )
            elif latest and (role.get("grade") or is_check(cell) or is_model(cell)):
                latest.cells.append(cell)
            else:
                loose.append(cell)
        if latest or number:
            _add_demonstration(home, loose, list(parts))
        else:
            home.rules = loose
    return parts


def _in_master(course: Course, id: str) -> dict[str, Part]:
    home = Home(id, course.master(id))
    cells = roles.with_open_answers(read_notebook(home.path).cells)
    setup = [cell for cell in cells if nbgrader_role(cell).get("grade_id") == "setup"]
    home.setup = [cell.source for cell in setup]
    opening = [cell for cell in cells[:1] if cell.source.startswith("# ")]
    return _parts(home, [cell for cell in cells if cell not in [*setup, *opening]])


def _in_own_notebook(name: str, path: Path) -> dict[str, Part]:
    if not name.isidentifier():
        raise UserError(f"Name {path} after its exercise, in letters, digits and _.")
    given, cells = read_exercise(path, name)
    parts = _parts(Home(path.parent.name, path, given), cells)
    if list(parts) != [name]:
        raise UserError(f"{path} must hold one exercise, whose answer cell has the ID {name}.")
    return parts


def find_parts(course: Course, wanted: Sequence[str]) -> dict[str, Part]:
    """Every master's exercises, and those `wanted` of the ones with a notebook of their own."""
    homes = [_in_master(course, id) for id in course.masters()]
    homes += [_in_own_notebook(n, path) for n, path in course.pool().items() if n in wanted]
    found: dict[str, Part] = {}
    for name, part in (item for parts in homes for item in parts.items()):
        if (other := found.setdefault(name, part)) is not part and name in wanted:
            raise UserError(f"{other.home.path} and {part.home.path} both have {name}. Rename one.")
    return found
