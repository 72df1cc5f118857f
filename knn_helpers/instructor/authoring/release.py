"""Building what students get: `release/` and the checks' data."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from knn_helpers.checking import spec
from knn_helpers.errors import UserError
from knn_helpers.files import write_atomically
from knn_helpers.instructor.authoring import hidden, leaks
from knn_helpers.instructor.authoring.master import Master, nbgrader_role, read_notebook
from knn_helpers.instructor.authoring.specs import visible_specs
from knn_helpers.instructor.course import Course


def answer_cells(notebook: NotebookNode) -> dict[str, NotebookNode]:
    roles = ((nbgrader_role(cell), cell) for cell in notebook.cells)
    return {role["grade_id"]: cell for role, cell in roles if role.get("solution")}


def _scoring_faults(master: Master) -> Iterator[str]:
    stubs = master.handout.answers
    blank = master.run_answers({task.name: stubs[task.name].text for task in master.code_tasks})
    for task in master.code_tasks:
        if not task.tests:
            yield f"cell {task.name}: no test cell follows it."
        for test in task.tests:
            if error := hidden.failure(test, {task.name: master.solutions()[task.name]}):
                reason = f"{type(error).__name__}: {error}"
                yield f"cell {test.grade_id}: the solution misses its points ({reason})."
            if not hidden.failure(test, {task.name: blank.get(task.name)}):
                yield f"cell {test.grade_id}: blank work earns its points."


def _refuse(id: str, faults: Iterable[str]) -> None:
    if lines := "".join(f"\n  {fault}" for fault in faults):
        raise UserError(f"{id} was not released:{lines}")


def checked_master(course: Course, id: str) -> Master:
    """The master, if it is fit to release or to grade with."""
    _refuse(id, leaks.master_faults(course, id))
    master = Master.load(course, id)
    _refuse(id, [*leaks.shipped_secrets(course, master), *_scoring_faults(master)])
    return master


def _name_clashes(course: Course, master: Master) -> Iterator[str]:
    """`check` finds an exercise by its name alone."""
    names = {task.name for task in master.code_tasks}
    for other in set(course.ids()) - {master.id}:
        for name in sorted(names & answer_cells(read_notebook(course.master(other))).keys()):
            yield f"cell {name}: {other} has an exercise of the same name."


def _generated_files(course: Course, master: Master) -> dict[Path, bytes]:
    _refuse(master.id, [*_name_clashes(course, master), *leaks.misplaced_secrets(course, master)])
    data = spec.dumps(visible_specs(master))
    _refuse(master.id, [f"a hint holds {secret}." for secret in leaks.secrets_in(master, data)])
    return {
        course.release(master.id): f"{nbformat.writes(master.released)}\n".encode(),
        course.check_data(master.id): data.encode(),
        course.outline(master.id): master.handout.outline().encode(),
    }


def release(course: Course, masters: list[Master], check_only: bool = False) -> list[Path]:
    """Bring the generated files up to date, all or none, and return those that were stale."""
    wanted = {p: data for master in masters for p, data in _generated_files(course, master).items()}
    stale = [p for p, data in wanted.items() if not p.exists() or p.read_bytes() != data]
    if not check_only:
        for path in stale:
            write_atomically(path, wanted[path])
    return stale


def other_files(course: Course, id: str) -> list[Path]:
    """What the instructor has put beside the released notebook."""
    paths = sorted(course.release(id).parent.glob("[!.]*"))
    return [path for path in paths if path != course.release(id)]
