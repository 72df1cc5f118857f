"""Reading what is set in nbgrader about late work: in its gradebook, and in its configuration."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

import sqlalchemy as sql
from jupyter_core.paths import jupyter_config_path
from nbgrader import api
from nbgrader.plugins import LateSubmissionPlugin
from nbgrader.preprocessors import AssignLatePenalties
from traitlets.config import Application

from knn_helpers.errors import UserError
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.gradebook.database import open_database

SECTIONS = ("AssignLatePenalties", "LateSubmissionPlugin")

# From the student, their total and the seconds late, to the points that they lose.
Penalty = Callable[[str, float, float], float]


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


@contextmanager
def _instructors_code(course: Course, what: str) -> Iterator[None]:
    sys.path.insert(0, str(course.root))  # where nbgrader finds a course's own plug-in
    try:
        yield
    except Exception as error:
        raise UserError(f"{what} failed: {type(error).__name__}: {error}") from error
    finally:
        sys.path.remove(str(course.root))


def read_penalty(course: Course) -> Penalty | None:
    """None unless an nbgrader_config.py, the course's or Jupyter's, sets a late policy."""
    with _instructors_code(course, "Reading the late policy in nbgrader_config.py"):
        app = Application(raise_config_file_errors=True)
        app.load_config_file("nbgrader_config", [str(course.root), *jupyter_config_path()])
        step = AssignLatePenalties(parent=app)
        plugin = step.plugin_class(parent=step)
    is_default = type(plugin) is LateSubmissionPlugin and plugin.penalty_method == "none"
    if is_default or not step.enabled:
        return None

    def penalty(student: str, total: float, seconds: float) -> float:
        with _instructors_code(course, f"nbgrader's late policy for {student}"):
            return max(0, float(plugin.late_submission_penalty(student, total, seconds) or 0))

    return penalty
