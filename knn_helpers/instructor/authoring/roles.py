"""What each cell of a master is, by its nbgrader metadata or else by its markers."""

import re
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from knn_helpers.errors import UserError
from knn_helpers.instructor.authoring import markers

_EMPTY_SOLUTION = "### BEGIN SOLUTION\n### END SOLUTION"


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


def is_open(cell: NotebookNode) -> bool:
    """A code answer that is marked by hand."""
    role = nbgrader_role(cell)
    return bool(cell.cell_type == "code" and role.get("solution") and role.get("grade"))


def is_model(cell: NotebookNode) -> bool:
    """A further cell of an open answer's model, or its mark scheme. Students get none of it."""
    return bool(cell.metadata.get("knn_model"))


def given_role(cell: NotebookNode, id: str, **role: Any) -> NotebookNode:
    usual = {"grade": False, "solution": False, "locked": False, "task": False}
    cell.metadata["nbgrader"] = {**usual, "schema_version": 3, "grade_id": id, **role}
    return cell


def text_cell(source: str, id: str) -> NotebookNode:
    return NotebookNode(new_markdown_cell(source), id=id)


def code_cell(source: str, id: str) -> NotebookNode:
    return NotebookNode(new_code_cell(source), id=id)


def is_all_secret(cell: NotebookNode) -> bool:
    rest = markers.outside(markers.outside(cell.source, markers.SOLUTION), markers.MARK_SCHEME)
    return bool(cell.source.strip()) and not rest.strip() and not nbgrader_role(cell)


def _taken_out(cell: NotebookNode, kind: str, id: str) -> list[NotebookNode]:
    """The cell's part between these markers, as a model cell."""
    if not (text := markers.inside(cell.source, kind)):
        return []
    cell.source = markers.outside(cell.source, kind).strip()
    text = re.sub(r"(?m)^\s*# ?", "", text) if cell.cell_type == "code" else text
    model = text_cell(f"=== BEGIN {kind} ===\n{text}=== END {kind} ===", id)
    model.metadata["knn_model"] = True
    return [model]


def with_open_answers(cells: list[NotebookNode]) -> list[NotebookNode]:
    """Each open question as a prompt, a code cell and its model cells, however it was written."""
    found: list[NotebookNode] = []
    for cell in cells:
        role, models = nbgrader_role(cell), []
        name = role.get("grade_id", "")
        if role.get("task"):
            del cell.metadata["nbgrader"]
            found.append(cell)
            models = _taken_out(cell, markers.SOLUTION, f"{name}-model")
            cell = code_cell(_EMPTY_SOLUTION, f"{name}-answer")
            given_role(cell, name, solution=True, grade=True, points=role.get("points", 0))
        if is_open(cell):
            for holder in (*found[-1:], cell):
                models += _taken_out(holder, markers.MARK_SCHEME, f"{name}-scheme")
        elif found and (is_open(found[-1]) or is_model(found[-1])) and is_all_secret(cell):
            cell.metadata["knn_model"] = True
        found += [cell, *models]
    return found
