"""An assignment's master notebook and its bank, read as exercises and their tests."""

import functools
import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from knn_helpers.errors import UserError
from knn_helpers.instructor.authoring import markers
from knn_helpers.instructor.authoring.unbanked import default_entry
from knn_helpers.instructor.bank import Bank, Entry, Exercise, Question, Written
from knn_helpers.instructor.course import Course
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

    @property
    def is_written(self) -> bool:
        return isinstance(self.entry, Written)


def read_notebook(path: Path) -> NotebookNode:
    """One of the course's own notebooks."""
    try:
        return nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
    except (OSError, ValueError, AttributeError, nbformat.ValidationError) as error:
        raise UserError(f"{path} cannot be read as a notebook: {error}") from error


def nbgrader_role(cell: NotebookNode) -> dict[str, Any]:
    return cell.metadata.get("nbgrader", {})


def is_check(cell: NotebookNode) -> bool:
    """A locked cell that calls `check` and carries no points."""
    role = nbgrader_role(cell)
    is_plain = role.get("locked") and not (role.get("solution") or role.get("points"))
    return bool(is_plain and cell.cell_type == "code" and re.search(r"(?m)^check\(", cell.source))


def _tasks(id: str, notebook: NotebookNode, bank: Bank) -> tuple[Task, ...]:
    tasks: list[Task] = []
    prompt = ""
    for cell in notebook.cells:
        role = nbgrader_role(cell)
        name, points = role.get("grade_id", ""), float(role.get("points") or 0)
        if is_check(cell):
            continue
        if role.get("solution"):
            kinds = (Exercise, Question) if cell.cell_type == "code" else (Written,)
            entry = bank.entries.get(name) or default_entry(name, prompt, cell)
            if not isinstance(entry, kinds):
                wanted = " or ".join(kind.__name__ for kind in kinds)
                raise UserError(f"{id}, cell {name}: its entry in the bank must be {wanted}.")
            tasks.append(Task(name, entry, prompt, cell.source, points * bool(role.get("grade"))))
        elif role.get("grade") and tasks and not tasks[-1].is_written:
            test, last = HiddenTest(name, points, cell.source), tasks[-1]
            tasks[-1] = replace(last, points=last.points + points, tests=(*last.tests, test))
        elif role.get("grade") or role.get("task"):
            raise UserError(f"{id}, cell {name}: only a test below a code answer may carry points.")
        elif cell.cell_type == "markdown":
            prompt = cell.source
    return tuple(tasks)


@dataclass(frozen=True, eq=False)
class Master:
    id: str
    notebook: NotebookNode
    bank: Bank
    tasks: tuple[Task, ...]
    fingerprint: str  # changes whenever the master or its bank does
    handed_out: Path  # the folder of its earlier versions

    @classmethod
    def load(cls, course: Course, id: str) -> "Master":
        notebook, bank = read_notebook(course.master(id)), Bank.load(course.bank_files(id))
        digest = hashlib.sha256(course.master(id).read_bytes() + bank.code.encode()).hexdigest()
        return cls(id, notebook, bank, _tasks(id, notebook, bank), digest, course.handed_out(id))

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

    def run_answers(self, sources: dict[str, str]) -> dict[str, Any]:
        """Run the setup cell and these answer cells here, unconfined: never a student's."""
        namespace: dict[str, Any] = {"__name__": "__main__"}
        for name, source in {"setup": self.setup, **sources}.items():
            try:
                exec(compile(source, f"<{name}>", "exec", dont_inherit=True), namespace)
            except NotImplementedError:
                continue
            except Exception as error:
                problem = f"{type(error).__name__}: {error}"
                raise UserError(f"{self.id}, cell {name}: it does not run: {problem}") from error
        return namespace

    @functools.cached_property
    def _solved(self) -> dict[str, Any]:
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
