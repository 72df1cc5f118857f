"""The due dates and extensions that were set in nbgrader."""

from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

import sqlalchemy as sql
from nbgrader import api

from knn_helpers.instructor.course import Course
from knn_helpers.instructor.grades.gradebook.database import open_database


@dataclass(frozen=True)
class Deadlines:
    due: datetime | None = None
    extensions: dict[str, timedelta] = field(default_factory=dict)


def read_deadlines(course: Course) -> dict[str, Deadlines]:
    """By assignment."""
    with open_database(course, create=False) as session, session.begin():
        found = {
            name: Deadlines(due and due.replace(tzinfo=UTC))
            for name, due in session.execute(
                sql.select(api.Assignment.name, api.Assignment.duedate)
            )
        }
        work = api.SubmittedAssignment
        query = sql.select(api.Assignment.name, work.student_id, work.extension).join(work)
        for name, student, extension in session.execute(query):
            if extension:
                found[name].extensions[student] = extension
    return found
