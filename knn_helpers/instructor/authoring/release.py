"""Building what students get: `release/` and the checks' data."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from knn_helpers.checking import spec
from knn_helpers.errors import UserError
from knn_helpers.files import write_atomically
from knn_helpers.instructor.authoring import hidden, leaks
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.authoring.roles import nbgrader_role, read_notebook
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
    master = Master.load(course, id)
    _refuse(id, leaks.master_faults(course, master))
    faults = list(leaks.shipped_secrets(course, master))
    if not scores_rightly(master):
        with master.among_files():
            faults += [*hidden.solution_faults(master), *hidden.stub_faults(master, master.stubs)]
    _refuse(id, faults)
    return master


def _name_clashes(course: Course, master: Master) -> Iterator[str]:
    """`check` finds an exercise by its name alone."""
    names = {task.name for task in master.code_tasks} - master.homes.keys()
    others = {id: set(answer_cells(read_notebook(course.master(id)))) for id in course.masters()}
    for other, theirs in {**others, "source/exercises": set(course.pool())}.items():
        for name in sorted(names & theirs) if other != master.id else ():
            yield f"cell {name}: {other} has an exercise of the same name."


def _check_data(course: Course, master: Master) -> dict[Path, str]:
    """An exercise's check is stored once, with its own master or else alone."""
    with master.among_files():
        specs = visible_specs(master)
    if not master.homes:
        return {course.check_data(master.id): spec.dumps(specs)}
    data: dict[Path, str] = {}
    pool = course.pool()
    for id in {path.parent.name for name, path in master.homes.items() if name not in pool}:
        data |= _check_data(course, Master.load(course, id))
    return data | {
        course.check_data(f"own.{s.name}"): spec.dumps([s]) for s in specs if s.name in pool
    }


def _generated_files(course: Course, master: Master) -> dict[Path, bytes]:
    _refuse(master.id, [*_name_clashes(course, master), *leaks.misplaced_secrets(course, master)])
    data, notebook = _check_data(course, master), course.release(master.id)
    secrets = leaks.secrets_in(master, "".join(data.values()))
    _refuse(master.id, [f"a hint holds {secret}." for secret in secrets])
    return {
        notebook: f"{nbformat.writes(master.released)}\n".encode(),
        **{notebook.parent / name: content for name, content in master.files.items()},
        **{path: text.encode() for path, text in data.items()},
        course.outline(master.id): master.handout.outline().encode(),
    }


def release(course: Course, masters: list[Master], check_only: bool = False) -> list[Path]:
    """Bring the generated files up to date, all or none, and return those that were stale."""
    wanted = {p: data for master in masters for p, data in _generated_files(course, master).items()}
    # Git on Windows may have changed the line endings.
    stored = {p: p.read_bytes().replace(b"\r\n", b"\n") for p in wanted if p.exists()}
    stale = [p for p, data in wanted.items() if stored.get(p) != data]
    if not check_only:
        for path in stale:
            write_atomically(path, wanted[path])
    return stale


def other_files(course: Course, master: Master) -> list[Path]:
    """What the instructor has put beside the released notebook."""
    notebook = course.release(master.id)
    ours = {notebook.name, *(name.partition("/")[0] for name in master.files)}
    return [path for path in sorted(notebook.parent.glob("[!.]*")) if path.name not in ours]
