"""Building what students get: `release/` and the checks' data."""

from collections.abc import Callable, Iterable, Iterator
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


def _refuse(id: str, faults: Iterable[str]) -> None:
    if lines := "".join(f"\n  {fault}" for fault in faults):
        raise UserError(f"{id} was not released:{lines}")


def checked_master(
    course: Course, id: str, scores_rightly: Callable[[Master], bool] = lambda master: False
) -> Master:
    """The master, if it is fit to release or to grade with.

    Its tests are tried here unless a judge, which loads their libraries anyway, `scores_rightly`.
    """
    _refuse(id, leaks.master_faults(course, id))
    master = Master.load(course, id)
    faults = list(leaks.shipped_secrets(course, master))
    if not scores_rightly(master):
        faults += [*hidden.solution_faults(master), *hidden.stub_faults(master, master.stubs)]
    _refuse(id, faults)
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
