"""The data files that course.toml lists for an assignment."""

from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from knn_helpers.errors import did_you_mean
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.settings import fault

MOST_MEGABYTES, MOST_FILES = 15, 100  # with a student's own, they must fit a worker's folder
_PRIVATE = {"submitted", "autograded", "feedback", "grades", "backups", "archive", "solution"}
_PRIVATE |= {"tests", "benchmarks", "gradebook.db", "late.toml", "pairs.toml", "demo", ".git"}


def _path(course: Course, id: str, listed: str) -> Path:
    path = (course.root / listed.replace("\\", "/")).resolve()
    if not path.is_relative_to(course.root.resolve()):
        raise fault(id, f"{listed} is outside the course folder. Copy it into data/.")
    if not path.exists():
        beside = [p.relative_to(course.root.resolve()).as_posix() for p in path.parent.glob("*")]
        raise fault(id, f"there is no file {listed}.{did_you_mean(listed, beside)}")
    if not path.is_file():
        raise fault(id, f"{listed} is a folder. List each of its files.")
    parts = path.relative_to(course.root.resolve()).parts
    is_bank = any("answer_bank" in part or part == "wrong_functions.py" for part in parts)
    if (
        parts[0].casefold() in _PRIVATE
        or is_bank
        or "handed_out" in parts
        or path.suffix == ".ipynb"
    ):
        raise fault(id, f"{listed} may hold solutions or students' work, so it is not handed out.")
    return path


def data_files(course: Course, id: str, listed: Sequence[str]) -> dict[str, Path]:
    """By their paths from the student's notebook. One beside a master stays beside the notebook."""
    found: dict[str, Path] = {}
    for path in (_path(course, id, name) for name in listed):
        parts = path.relative_to(course.root.resolve()).parts
        name = str(PurePosixPath(*(parts[2:] if parts[0] == "source" and parts[2:] else parts)))
        if found.setdefault(name, path) != path:
            raise fault(id, f"two files would both be handed out as {name}.")
    size = sum(path.stat().st_size for path in found.values())
    if size > MOST_MEGABYTES * 2**20 or len(found) > MOST_FILES:
        raise fault(id, f"its files are over the limit of {MOST_FILES}, or of {MOST_MEGABYTES} MB.")
    return found
