"""Putting a term's work and marks away, as a course folder of its own."""

import contextlib
import re
import shutil
import sqlite3
from pathlib import Path

import psutil

from knn_helpers.errors import UserError
from knn_helpers.instructor.course import Course

_COPIED = ("source", "notebooks", "nbgrader_config.py", "course.toml")
# The gradebook goes last, so no work is ever left in the course without its marks.
_MOVED = (
    *("submitted", "autograded", "feedback", "grades", "backups", "late.toml", "pairs.toml"),
    *("gradebook.db-journal", "gradebook.db-wal", "gradebook.db-shm", "gradebook.db"),
)


def _refuse_open_gradebook(path: Path) -> None:
    """An open formgrader would go on showing the old class, and fail to save marks."""
    for process in psutil.process_iter(["name", "open_files"]):
        if any(Path(file.path) == path for file in process.info["open_files"] or ()):
            raise UserError(
                f"The gradebook is open in {process.info['name']} (process {process.pid}). Shut "
                "down the formgrader's JupyterLab, then run this again. Nothing was archived."
            )


def _roll_back_journal(path: Path) -> None:
    """Reading undoes a killed write, so the gradebook no longer depends on its journal."""
    with contextlib.closing(sqlite3.connect(path)) as book, contextlib.suppress(sqlite3.Error):
        book.execute("PRAGMA schema_version")


def _copy(source: Path, target: Path) -> None:
    if source.is_dir():
        shutil.rmtree(target, ignore_errors=True)
        shutil.copytree(source, target, ignore=shutil.ignore_patterns("__pycache__"))
    elif source.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)


def archive_term(course: Course, name: str) -> Path:
    """Move the class to archive/<name>/. After a kill, running it again finishes the move."""
    if not re.fullmatch(r"\w([\w.-]{0,58}\w)?", name):
        raise UserError(
            f"{name!r} cannot name an archive. Use up to 60 letters and digits, with . _ or - "
            "between them, as in 2026-fall."
        )
    root, gradebook = course.root, course.gradebook
    target, unfinished = root / "archive" / name, course.unfinished_archive
    with course.lock(to_archive=True):
        if any(other.name.casefold() == name.casefold() for other in root.glob("archive/*")):
            raise UserError(f"archive/{name} exists already. Choose another name.")
        if not (unfinished.exists() or gradebook.exists() or any(root.glob("submitted/*"))):
            raise UserError("There is nothing to archive: the course has no work and no gradebook.")
        if links := [item for item in _MOVED if (root / item).is_symlink()]:
            raise UserError(f"{links[0]} is a link. Put what it points to in its place first.")
        if gradebook.exists():
            _refuse_open_gradebook(gradebook)
            _roll_back_journal(gradebook)
        unfinished.mkdir(parents=True, exist_ok=True)
        data = (file for plan in course.plans().values() for file in plan.files)
        for item in (*_COPIED, *(file for file in data if ".." not in file and file[0] != "/")):
            _copy(root / item, unfinished / item)
        for item in _MOVED:
            # What has appeared since an interrupted run must not replace what that run moved.
            if (root / item).exists() and not (unfinished / item).exists():
                (root / item).rename(unfinished / item)
        unfinished.rename(target)
    return target
