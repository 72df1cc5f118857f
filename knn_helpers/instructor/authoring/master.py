"""An assignment's master notebook and its bank, read as exercises and their tests."""

import contextlib
import functools
import hashlib
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from knn_helpers.errors import UserError, did_you_mean
from knn_helpers.files import write_atomically
from knn_helpers.instructor.authoring import composing, markers, roles
from knn_helpers.instructor.authoring.data_files import data_files
from knn_helpers.instructor.authoring.points import restate_points, set_points
from knn_helpers.instructor.authoring.roles import is_check, nbgrader_role, read_notebook
from knn_helpers.instructor.authoring.unbanked import default_entry
from knn_helpers.instructor.bank import Bank, Entry, Exercise, Question, Written
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.settings import Plan, fault
from knn_helpers.notebook.cells import cells_of
from knn_helpers.notebook.handout import Handout


@dataclass(frozen=True)
class HiddenTest:
    grade_id: str
    points: float
    source: str


@dataclass(frozen=True)
class Task:
    """An answer cell, with the test cells that follow it. Its bank entry gives its kind."""

    name: str
    entry: Entry
    prompt: str  # the markdown cell above
    solution: str  # the whole cell, markers included
    points: float
    tests: tuple[HiddenTest, ...] = ()
    is_open: bool = False  # marked by hand, and answered in any cells of code and text
    model: tuple[NotebookNode, ...] = ()  # an open answer's further secret cells

    @property
    def scheme(self) -> str:
        texts = (self.solution, *(cell.source for cell in self.model))
        return "".join(markers.inside(text, markers.MARK_SCHEME) for text in texts)

    @property
    def model_answer(self) -> str:
        """Of an answer that is marked by hand, as Markdown."""
        cells = [
            (self.is_open, self.solution),
            *((c.cell_type == "code", c.source) for c in self.model),
        ]
        texts = (
            (code, markers.unmarked(markers.outside(t, markers.MARK_SCHEME))) for code, t in cells
        )
        return "\n\n".join(f"```python\n{t}\n```" if code else t for code, t in texts if t.strip())

    @property
    def is_written(self) -> bool:
        """Whether it is marked by hand, as an open answer is too."""
        return isinstance(self.entry, Written)


def _entry(name: str, prompt: str, cell: NotebookNode, bank: Bank) -> Entry:
    is_tested = cell.cell_type == "code" and not roles.is_open(cell)
    kinds = (Exercise, Question) if is_tested else (Written,)
    entry = bank.entries.get(name) or (
        default_entry(name, prompt, cell) if is_tested else Written(name)
    )
    if not isinstance(entry, kinds):
        wanted = " or ".join(kind.__name__ for kind in kinds)
        raise UserError(f"Cell {name}: its entry in the answer bank must be {wanted}.")
    return entry


def _tasks(id: str, cells: Sequence[NotebookNode], bank: Bank) -> tuple[Task, ...]:
    tasks: list[Task] = []
    prompt = ""
    for cell in cells:
        role = nbgrader_role(cell)
        name, points = role.get("grade_id", ""), float(role.get("points") or 0)
        if is_check(cell):
            continue
        if role.get("solution"):
            entry, points = _entry(name, prompt, cell, bank), points * bool(role.get("grade"))
            tasks.append(
                Task(name, entry, prompt, cell.source, points, is_open=roles.is_open(cell))
            )
        elif roles.is_model(cell):
            tasks[-1] = replace(tasks[-1], model=(*tasks[-1].model, cell))
        elif role.get("grade") and tasks and not tasks[-1].is_written:
            test, last = HiddenTest(name, points, cell.source), tasks[-1]
            tasks[-1] = replace(last, points=last.points + points, tests=(*last.tests, test))
        elif role.get("grade"):
            raise UserError(f"{id}, cell {name}: only a test below a code answer may carry points.")
        elif cell.cell_type == "markdown":
            prompt = cell.source
    return tuple(tasks)


def _composed(course: Course, id: str, plan: Plan) -> tuple[NotebookNode, Bank, dict[str, Path]]:
    parts = composing.chosen_parts(course, id, plan)
    homes = dict.fromkeys(part.home.id for part in parts)
    banks = {home: Bank.load(course.bank_files(home)) for home in homes}
    entries, banked, programs = {}, {}, {}
    for part in parts:
        name, bank = part.name, banks[part.home.id]
        entry = _entry(name, part.cells[0].source, part.answer, bank)
        if entry.section and "#" not in entry.section:
            entry = replace(entry, section=f"{part.home.id}#{entry.section}")
        entries[name] = entry
        if name in bank.entries:
            banked[name], programs[name] = entry, bank.programs[name]
    notebook = composing.compose(id, plan.title or id, parts, entries)
    code = "\n".join(bank.code for bank in banks.values())
    return notebook, Bank(banked, programs, code), {part.name: part.home.path for part in parts}


def _apply(plan: Plan, course_name: str, id: str, cells: list[NotebookNode]) -> None:
    """Give the cells the instructor's title and points, and the course's name."""
    names = [nbgrader_role(c)["grade_id"] for c in cells if nbgrader_role(c).get("solution")]
    for name, points in plan.points.items():
        if name not in names:
            nearest = did_you_mean(name, names)
            raise fault(
                id, f"it gives points to {name!r}, which is not one of its exercises.{nearest}"
            )
        set_points(cells, name, points)
    restate_points(cells)
    if plan.title or course_name:
        if not (cells[0].cell_type == "markdown" and cells[0].source.startswith("# ")):
            cells.insert(0, roles.text_cell(f"# {id}", "title"))
        heading, _, rest = cells[0].source.partition("\n")
        heading = f"# {plan.title}" if plan.title else heading
        cells[0].source = with_course_name(f"{heading}\n{rest}", course_name)


def with_course_name(opening: str, name: str) -> str:
    """A page's first cell, with the course's name under its title."""
    heading, _, rest = opening.partition("\n")
    return f"{heading}\n\n*{name}*\n{rest}".rstrip() if name else opening


@dataclass(frozen=True, eq=False)
class Master:
    id: str
    notebook: NotebookNode  # as composed and adjusted, without the open answers' model cells
    bank: Bank
    tasks: tuple[Task, ...]
    fingerprint: str  # changes whenever the master, its bank or its data does
    handed_out: Path  # the folder of its earlier versions
    homes: dict[str, Path]  # for a composed one, the notebook that each exercise comes from
    files: dict[str, bytes]  # its data, by the paths from the notebook
    sources: list[Path]  # all that it is made from, which students must not get
    course_name: str

    @classmethod
    def load(cls, course: Course, id: str) -> "Master":
        plan, name = course.plans().get(id, Plan()), course.settings.name
        if plan.exercises:
            notebook, bank, homes = _composed(course, id, plan)
        else:
            notebook, bank, homes = (
                read_notebook(course.master(id)),
                Bank.load(course.bank_files(id)),
                {},
            )
            notebook.cells = roles.with_open_answers(notebook.cells)
        _apply(plan, name, id, notebook.cells)
        tasks, data = _tasks(id, notebook.cells, bank), data_files(course, id, plan.files)
        files = {name: path.read_bytes() for name, path in data.items()}
        notebook.cells = [cell for cell in notebook.cells if not roles.is_model(cell)]
        notebooks = list(dict.fromkeys(homes.values())) or [course.master(id)]
        sources = [
            *notebooks,
            *(file for path in notebooks for file in course.bank_files(path.parent.name)),
            *data.values(),
        ]
        content = b"".join([course.settings_for([id]).encode(), *map(Path.read_bytes, sources)])
        digest = hashlib.sha256(content).hexdigest()
        sources += sorted(course.handed_out(id).glob("[!.]*.json"))
        return cls(
            id, notebook, bank, tasks, digest, course.handed_out(id), homes, files, sources, name
        )

    @contextlib.contextmanager
    def among_files(self) -> Iterator[None]:
        """Work in a folder that holds the data as students get it, to run solutions and tests."""
        with tempfile.TemporaryDirectory(prefix="knn-data-") as folder, contextlib.chdir(folder):
            for name, content in self.files.items():
                write_atomically(Path(folder, name), content)
            yield

    @property
    def title(self) -> str:
        heading = self.notebook.cells[0].source.partition("\n")[0]
        return heading.removeprefix("# ") if heading.startswith("# ") else self.id

    @property
    def points(self) -> float:
        return sum(task.points for task in self.tasks)

    @property
    def code_tasks(self) -> list[Task]:
        return [task for task in self.tasks if not task.is_written]

    @property
    def setup(self) -> str:
        """The imports at the top of the notebook."""
        cells = (c for c in self.notebook.cells if nbgrader_role(c).get("grade_id") == "setup")
        return "\n".join(cell.source for cell in cells)

    @functools.cached_property
    def released(self) -> NotebookNode:
        """The notebook that students get. Copy it before changing it."""
        # Imported late because it needs nbgrader, which the judge process does without.
        from knn_helpers.instructor.authoring.student_copy import student_notebook

        return student_notebook(self)

    @functools.cached_property
    def handout(self) -> Handout:
        return Handout(cells_of(self.released))

    @property
    def stubs(self) -> dict[str, str]:
        return {task.name: self.handout.answers[task.name].text for task in self.code_tasks}

    def task(self, name: str) -> Task:
        return next(task for task in self.tasks if task.name == name)

    def exercises(self) -> Iterator[tuple[Task, Exercise]]:
        return ((t, t.entry) for t in self.tasks if isinstance(t.entry, Exercise))

    def lesson_of(self, task: Task) -> str:
        """Where the task is taught, as `<unit>#<heading>`, if its bank says."""
        section = task.entry.section
        return section if "#" in section or not section else f"{self.id}#{section}"

    def explained(self, error: Exception) -> str:
        """An error in the instructor's own code, with its usual cause."""
        text = f"{type(error).__name__}: {error}".removesuffix(": ")
        if isinstance(error, FileNotFoundError):
            return f"{text}. List it in course.toml, as files = [...] under [assignments.{self.id}]"
        if isinstance(error, NameError):
            return f"{text}. A solution sees the cell with the ID setup, and a test only the answer"
        return f"{text}. Has the data changed?" if self.files else text

    def run_answers(self, sources: dict[str, str]) -> dict[str, Any]:
        """Run the setup cell and these answer cells here, unconfined: never a student's."""
        namespace: dict[str, Any] = {"__name__": "__main__"}
        for name, source in {"setup": self.setup, **sources}.items():
            try:
                exec(compile(source, f"<{name}>", "exec", dont_inherit=True), namespace)
            except NotImplementedError:
                continue
            except Exception as error:
                problem = self.explained(error)
                raise UserError(f"{self.id}, cell {name}: it does not run: {problem}") from error
        return namespace

    @functools.cached_property
    def _solved(self) -> dict[str, Any]:
        with self.among_files():
            return self.run_answers({task.name: task.solution for task in self.code_tasks})

    def solutions(self) -> dict[str, Any]:
        """The reference answer to each function and question."""
        return {task.name: self._solved.get(task.name) for task in self.code_tasks}

    def solved_cells(self) -> dict[str, str]:
        """Each answer cell as a student with full marks would have it."""
        return {
            task.name: markers.unmarked(markers.outside(task.solution, markers.MARK_SCHEME))
            for task in self.tasks
        }
