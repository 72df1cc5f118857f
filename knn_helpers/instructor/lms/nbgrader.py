"""nbgrader: the receipts and feedback of its exchange, and the late policy in its configuration."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from jupyter_core.paths import jupyter_config_path
from nbgrader.plugins import LateSubmissionPlugin
from nbgrader.preprocessors import AssignLatePenalties
from nbgrader.utils import notebook_hash, parse_utc
from traitlets.config import Application

from knn_helpers.errors import UserError
from knn_helpers.files import update_file, write_atomically
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.lms.download import Entry, Refused

_TIMESTAMP, _SECRET = RECEIPTS = "timestamp.txt", "submission_secret.txt"
LATE_SECTIONS = ("AssignLatePenalties", "LateSubmissionPlugin")

# From the student, their total and the seconds late, to the points that they lose.
Penalty = Callable[[str, float, float], float]


def submitted_at(entries: list[Entry]) -> datetime | None:
    for entry in entries:
        if entry.name == _TIMESTAMP:
            with suppress(Refused, ValueError, OverflowError):
                return parse_utc(entry.read().decode("utf-8").strip()).replace(tzinfo=UTC)
    return None


def write_with_receipts(path: Path, text: str, submitted: Path) -> None:
    """nbgrader looks for the submission's receipts beside an autograded notebook or a page."""
    update_file(path, text.encode("utf-8"))
    for name in RECEIPTS:
        if (submitted / name).is_file():
            update_file(path.with_name(name), (submitted / name).read_bytes())
        else:
            path.with_name(name).unlink(missing_ok=True)


def release_page(page: Path, submitted: Path, folder: Path) -> bool:
    """False if the work did not come through the exchange, so that nobody could fetch the page."""
    receipt = submitted / _SECRET
    secret = receipt.read_text(encoding="utf-8", errors="replace") if receipt.is_file() else ""
    if not secret:
        return False
    # `fetch_feedback` asks for a page under the name of each notebook that was submitted.
    names = {path.stem.encode(errors="replace").decode() for path in submitted.glob("*.ipynb")}
    for name in names:
        path = folder / f"{notebook_hash(secret=secret, notebook_id=name)}.html"
        write_atomically(path, page.read_bytes())
        path.chmod(0o644)  # the folder cannot be listed, and only the student knows the name
    return bool(names)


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
