"""Building what students get: `release/` and the checks' data."""

from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from knn_helpers.checking import spec
from knn_helpers.errors import UserError
from knn_helpers.files import write_atomically
from knn_helpers.instructor.authoring import hidden, leaks
from knn_helpers.instructor.authoring.master import Master, nbgrader_role, read_notebook
from knn_helpers.instructor.authoring.specs import visible_specs
from knn_helpers.instructor.authoring.student_copy import student_notebook
from knn_helpers.instructor.course import Course
from knn_helpers.notebook.cells import cells_of
from knn_helpers.notebook.handout import Handout

_handouts: dict[str, tuple[NotebookNode, Handout]] = {}


def _handed_out(master: Master) -> tuple[NotebookNode, Handout]:
    if master.fingerprint not in _handouts:
        notebook = student_notebook(master)
        _handouts[master.fingerprint] = notebook, Handout(cells_of(notebook))
    return _handouts[master.fingerprint]


def handout_of(master: Master) -> Handout:
    return _handed_out(master)[1]


def released_notebook(master: Master) -> NotebookNode:
    """Shared, so not to be changed."""
    return _handed_out(master)[0]


def answer_cells(notebook: NotebookNode) -> dict[str, NotebookNode]:
    roles = ((nbgrader_role(cell), cell) for cell in notebook.cells)
    return {role["grade_id"]: cell for role, cell in roles if role.get("solution")}


def _scoring_faults(master: Master, released: NotebookNode) -> Iterator[str]:
    stubs = answer_cells(released)
    blank = master.run_answers({task.name: stubs[task.name].source for task in master.code_tasks})
    for task in master.code_tasks:
        if not task.tests:
            yield f"cell {task.name}: no test cell follows it."
        for test in task.tests:
            if error := hidden.failure(test, {task.name: master.solutions()[task.name]}):
                reason = f"{type(error).__name__}: {error}"
                yield f"cell {test.grade_id}: the solution misses its points ({reason})."
            if not hidden.failure(test, {task.name: blank.get(task.name)}):
                yield f"cell {test.grade_id}: blank work earns its points."


def _refuse(id: str, faults: list[str]) -> None:
    if faults:
        raise UserError("\n  ".join([f"{id} was not released:", *faults]))


def checked_master(course: Course, id: str) -> Master:
    """The master, if it is fit to release or to grade with."""
    _refuse(id, list(leaks.master_faults(course, id, read_notebook(course.master(id)))))
    master = Master.load(course, id)
    released = released_notebook(master)
    faults = [*leaks.shipped_secrets(master, released), *_scoring_faults(master, released)]
    if course.lesson(id).exists():
        lesson = read_notebook(course.lesson(id))
        faults += [f"lesson {fault}" for fault in leaks.shipped_secrets(master, lesson)]
    _refuse(id, faults)
    return master


def _name_clashes(course: Course, master: Master) -> Iterator[str]:
    """`check` finds an exercise by its name alone."""
    names = {task.name for task in master.code_tasks}
    for other in set(course.ids()) - {master.id}:
        for name in sorted(names & answer_cells(read_notebook(course.master(other))).keys()):
            yield f"cell {name}: {other} has an exercise of the same name."


def build(course: Course, master: Master) -> dict[Path, bytes]:
    """The content of each generated file."""
    _refuse(master.id, list(_name_clashes(course, master)))
    _refuse(master.id, list(leaks.misplaced_secrets(course, master)))
    notebook = nbformat.writes(released_notebook(master)) + "\n"
    data = spec.dumps(visible_specs(master))
    _refuse(master.id, [f"a hint holds {secret}." for secret in leaks.secrets_in(master, data)])
    return {
        course.release(master.id): notebook.encode(),
        course.check_data(master.id): data.encode(),
        course.outline(master.id): handout_of(master).outline().encode(),
    }


def release(course: Course, masters: list[Master], check_only: bool = False) -> list[Path]:
    """Bring the generated files up to date, all or none, and return those that were stale."""
    wanted = {path: data for master in masters for path, data in build(course, master).items()}
    outdated = [p for p, data in wanted.items() if not p.exists() or p.read_bytes() != data]
    for path in () if check_only else outdated:
        write_atomically(path, wanted[path])
    return outdated


def other_files(course: Course, id: str) -> list[Path]:
    """What the instructor has put beside the released notebook."""
    paths = sorted(course.release(id).parent.glob("[!.]*"))
    return [path for path in paths if path != course.release(id)]
