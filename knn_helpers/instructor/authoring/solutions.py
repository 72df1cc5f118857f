"""The model answers as a notebook, run and with their figures, to give out after the deadline."""

import copy
import re
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from knn_helpers.errors import UserError
from knn_helpers.files import write_atomically
from knn_helpers.instructor.authoring import lesson_outputs, markers
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.authoring.roles import is_check, nbgrader_role
from knn_helpers.instructor.course import Course


def _model(cell: NotebookNode) -> NotebookNode:
    """The cell without its markers and its mark scheme, which is for the markers."""
    cell = copy.deepcopy(cell)
    cell.source = markers.unmarked(markers.outside(cell.source, markers.MARK_SCHEME))
    cell.metadata = NotebookNode()
    return cell


def _cells(master: Master) -> Iterator[NotebookNode]:
    for cell in master.notebook.cells:
        role = nbgrader_role(cell)
        is_test = role.get("grade") and not role.get("solution")
        is_closing = cell.source.startswith("## Before you hand in") or cell.source == "check()"
        if is_test or is_check(cell) or is_closing:
            continue
        yield _model(cell)
        if role.get("solution"):
            yield from map(_model, master.task(role["grade_id"]).model)


def _notebook(master: Master, name: str) -> NotebookNode:
    notebook = NotebookNode(master.released, cells=[c for c in _cells(master) if c.source.strip()])
    notebook = copy.deepcopy(notebook)
    for cell in (cell for cell in notebook.cells if cell.cell_type == "markdown"):
        cell.source = re.sub(r"\[([^\]]+)\]\(\.\./\.\./notebooks/[^)]*\)", r"\1", cell.source)
    notebook.cells[0].source = re.sub(r"\A# ", "# Solutions. ", notebook.cells[0].source)
    lesson_outputs.run_and_fill_in(notebook, name, master.files)
    return notebook


def write_solutions(course: Course, master: Master, out: Path) -> None:
    if out.suffix.lower() != ".ipynb":
        raise UserError(f"--out takes the name of a file that ends in .ipynb, not {out}.")
    course.refuse_shared(out, "The solutions")
    write_atomically(out, f"{nbformat.writes(_notebook(master, out.name))}\n")
