"""Earlier copies of gradebook.db, the only place that holds the marks and comments."""

import hashlib
import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from knn_helpers.errors import UserError
from knn_helpers.instructor.course import Course

KEPT = 10
_MARKS = """
    SELECT id, manual_score, extra_credit FROM grade
    WHERE manual_score IS NOT NULL OR extra_credit IS NOT NULL
    UNION SELECT id, manual_comment, NULL FROM comment WHERE manual_comment != '' ORDER BY id
"""


def _copies(course: Course) -> list[Path]:
    return sorted(course.backups.glob("gradebook-*.db"))


def back_up(course: Course) -> None:
    """Copy the gradebook if its marks differ from the last copy's, so regrades push none out."""
    with closing(sqlite3.connect(course.gradebook, timeout=60)) as database:
        marks = database.execute(_MARKS).fetchall()
        digest, copies = hashlib.sha256(ascii(marks).encode()).hexdigest()[:8], _copies(course)
        if not marks or (copies and copies[-1].stem.endswith(digest)):
            return
        time = f"{datetime.now(UTC):%Y-%m-%d-%H%M%S.%f}"[:-3]
        path = course.backups / f"gradebook-{time}-{digest}.db"
        path.parent.mkdir(exist_ok=True)
        (partial := path.with_name(".partial")).unlink(missing_ok=True)
        with closing(sqlite3.connect(partial)) as copy:
            database.backup(copy)
    partial.replace(path)
    for old in _copies(course)[:-KEPT]:
        old.unlink()


def refuse_if_graded_before(course: Course, id: str) -> None:
    """For a gradebook that knows nothing of `id`: its scores and pages may be all that is left."""
    scores = course.grades(id) / "scores.csv"
    has_scores = scores.is_file() and re.search(b",(graded|needs_marking),", scores.read_bytes())
    if not (has_scores or any(course.root.glob(f"feedback/*/{id}/*.html"))):
        return
    copies = [path.relative_to(course.root) for path in _copies(course)]
    restore = f"copy {copies[-1]} to gradebook.db" if copies else "put gradebook.db back"
    raise UserError(
        f"{id} has been graded, but gradebook.db is missing or holds nothing of it. Nothing was "
        f"changed. Close the formgrader, {restore}, and run `knn grade {id}`. To start again "
        f"without the marks, first move feedback/ and {scores.relative_to(course.root)} elsewhere."
    )
