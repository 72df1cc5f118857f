"""Putting a student's page or notebook where nbgrader's exchange and formgrader look for it."""

from pathlib import Path

from knn_helpers.files import write_atomically
from knn_helpers.instructor.course import Course

_RECEIPTS = ("timestamp.txt", "submission_secret.txt")


def _update(path: Path, content: bytes) -> None:
    if not path.is_file() or path.read_bytes() != content:
        write_atomically(path, content)


def deliver(course: Course, student: str, id: str, path: Path, text: str) -> None:
    _update(path, text.encode("utf-8"))
    for name in _RECEIPTS:
        receipt = course.submitted(student, id) / name
        if receipt.is_file():
            _update(path.with_name(name), receipt.read_bytes())
        else:
            path.with_name(name).unlink(missing_ok=True)
