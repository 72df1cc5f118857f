"""Keeping the gradebook's list of an assignment's cells in line with the master."""

import json
from typing import Any

import sqlalchemy as sql
from nbformat import NotebookNode
from nbgrader import api, utils
from sqlalchemy.orm import Session

from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.authoring.roles import nbgrader_role
from knn_helpers.instructor.authoring.student_copy import for_marking
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.grades.gradebook.database import open_database
from knn_helpers.instructor.grades.gradebook.rows import Gradebook, find_notebook

_COURSE_ID = "default_course"  # nbgrader's own default


def _notebook(session: Session, id: str) -> api.Notebook:
    if notebook := find_notebook(session, id):
        return notebook
    assignment = session.scalar(sql.select(api.Assignment).filter_by(name=id))
    if not assignment:
        session.merge(api.Course(id=_COURSE_ID))
        session.add(assignment := api.Assignment(id, course_id=_COURSE_ID))
    session.add(notebook := api.Notebook(name=id, assignment=assignment))
    return notebook


def _wanted(master: Master) -> dict[tuple[type, str], dict[str, Any]]:
    """The rows that nbgrader's own SaveCells would write, by class and name."""
    rows: dict[tuple[type, str], dict[str, Any]] = {}
    cells = map(for_marking, master.released.cells)
    for original, given in zip(master.notebook.cells, cells, strict=True):
        role = nbgrader_role(given)
        if not (name := role.get("grade_id")):
            continue
        cell = given if role.get("solution") else NotebookNode(given, source=original.source)
        rows[api.SourceCell, name] = {
            "cell_type": cell.cell_type,
            "locked": utils.is_locked(cell),
            "source": cell.source,
            "checksum": utils.compute_checksum(cell),
        }
        if role.get("grade"):
            rows[api.GradeCell, name] = {"max_score": role["points"], "cell_type": cell.cell_type}
        if role.get("solution"):
            rows[api.SolutionCell, name] = {}
    return rows


def register(course: Course, master: Master) -> None:
    """Add, change and remove cells, even after collection. No mark or comment is lost."""
    wanted = _wanted(master)
    with course.lock(), open_database(course) as session, session.begin():
        notebook = _notebook(session, master.id)
        notebook.kernelspec = json.dumps(master.released.metadata.kernelspec)
        session.flush()
        rows = [*notebook.grade_cells, *notebook.solution_cells, *notebook.source_cells]
        gone = []
        present = {(type(row), row.name): row for row in rows}
        # A cell whose maximum has changed is made anew, and its marks come back scaled.
        for key, row in list(present.items()):
            if key not in wanted or getattr(row, "max_score", None) != wanted[key].get("max_score"):
                gone.append(present.pop(key))
        if gone:
            Gradebook(session, master.id).retire_cells({row.id for row in gone})
            for row in gone:
                session.delete(row)
            session.flush()
        for (kind, name), columns in wanted.items():
            if not (row := present.get((kind, name))):
                session.add(row := kind(name=name, notebook=notebook))
            for column, value in columns.items():
                setattr(row, column, value)
