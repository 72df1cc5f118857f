"""Where things are in a course folder, and the lock that one command at a time holds on it."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from knn_helpers.errors import UserError, did_you_mean
from knn_helpers.files import update_file
from knn_helpers.instructor.sandbox.launch import PACKAGE
from knn_helpers.instructor.settings import FILE, Plan, Settings, fault, read_settings

_POOL = "exercises"  # the folder in source/ whose exercises belong to no assignment
_PLACEHOLDER = json.dumps(
    {
        "cells": [
            {
                "cell_type": "markdown",
                "metadata": {},
                "source": f"This assignment is composed in {FILE}, so change it there. This file "
                "is only here for nbgrader to find it.",
            }
        ],
        "metadata": {},
        "nbformat": 4,
        "nbformat_minor": 4,
    }
).encode()


def _called(given: str, ids: list[str]) -> list[str]:
    same = [id for id in ids if id.casefold() == given.casefold()]
    return same or [
        id for id in ids if given.isdecimal() and id.partition("_")[0] == given.zfill(2)
    ]


def _is_master(path: Path) -> bool:
    """A placeholder is none, even once JupyterLab has saved it."""
    return path.is_file() and b"This assignment is composed in" not in path.read_bytes()[:1000]


@dataclass(frozen=True)
class Course:
    root: Path

    @classmethod
    def open(cls, root: Path) -> "Course":
        course = cls(root.resolve())
        if not course.ids():
            raise UserError(
                f"{course.root} is not a course folder: it has no source/<id>/<id>.ipynb. "
                "Run this in a copy of the course repository, or name one with --course."
            )
        return course

    @property
    def settings(self) -> Settings:
        return read_settings(self.root)

    def masters(self) -> list[str]:
        """The assignments that have a notebook of their own in source/."""
        folders = sorted(self.root.glob("source/*/"))
        return [folder.name for folder in folders if _is_master(self.master(folder.name))]

    def plans(self) -> dict[str, Plan]:
        """The tables of course.toml, by full id."""
        masters = self.masters()
        plans: dict[str, Plan] = {}
        for given, plan in self.settings.assignments.items():
            same = _called(given, [*masters, *plans])
            if plan.exercises and (same or given.casefold() == _POOL):
                raise fault(given, f"that id is taken by {[*same, _POOL][0]}. Choose another.")
            if not plan.exercises and (len(same) != 1 or same[0] in plans):
                raise fault(given, 'list its exercises, as in exercises = ["euclidean"].')
            plans[given if plan.exercises else same[0]] = plan
        return plans

    def settings_for(self, ids: list[str]) -> str:
        """course.toml for a copy of the course that has only these assignments."""
        plans = self.plans()
        return Settings(self.settings.name, {id: plans[id] for id in ids if id in plans}).dumps()

    def ids(self) -> list[str]:
        return list(dict.fromkeys([*self.masters(), *self.plans()]))

    def resolve(self, given: str) -> str:
        """The assignment called `given`, which may be just its number."""
        ids = self.ids()
        if len(found := _called(given, ids)) != 1:
            raise UserError(
                f"No single assignment is called {given!r}.{did_you_mean(given, ids)} "
                f"There are: {', '.join(ids)}."
            )
        return found[0]

    def add_placeholders(self) -> None:
        """nbgrader sees an assignment only if source/ has a notebook for it."""
        for id, plan in self.plans().items():
            if plan.exercises and not self.master(id).exists():
                update_file(self.master(id), _PLACEHOLDER)

    def select(self, given: list[str] | None) -> list[str]:
        """The assignments named, or all; once course.toml composes one, all that it lists."""
        if given:
            return sorted({self.resolve(id) for id in given})
        plans = self.plans()
        return list(plans) if any(plan.exercises for plan in plans.values()) else self.ids()

    def refuse_shared(self, path: Path, what: str) -> None:
        """Students or the grader get what lies in these folders."""
        names = ("release", "notebooks", "knn_helpers", "source", "submitted")
        for folder in (*(self.root / name for name in names), PACKAGE):
            if path.resolve().is_relative_to(folder):
                raise UserError(f"{what} do not belong in {folder.name}/. Name another place.")

    def lesson(self, id: str) -> Path:
        return self.root / "notebooks" / f"{id}.ipynb"

    def master(self, id: str) -> Path:
        return self.root / "source" / id / f"{id}.ipynb"

    def bank(self, id: str) -> Path:
        return self.root / "source" / id / "answer_bank.py"

    def bank_folder(self, id: str) -> Path:
        return self.bank(id).with_suffix("")

    def bank_files(self, id: str) -> list[Path]:
        """The folder's files and then the single file, of which a bank may have either or both."""
        paths = [*sorted(self.bank_folder(id).glob("[!.]*.py"), key=str), self.bank(id)]
        return [path for path in paths if path.is_file()]

    def pool(self) -> dict[str, Path]:
        """The notebooks that hold one exercise each, by its name."""
        return {path.stem: path for path in sorted(self.root.glob(f"source/{_POOL}/[!.]*.ipynb"))}

    def handed_out(self, id: str) -> Path:
        return self.root / "source" / id / "handed_out"

    def release(self, id: str) -> Path:
        return self.root / "release" / id / f"{id}.ipynb"

    def check_data(self, id: str) -> Path:
        return self.root / "knn_helpers" / "checking" / "data" / f"{id}.json"

    def outline(self, id: str) -> Path:
        return self.root / "knn_helpers" / "notebook" / "outlines" / f"{id}.json"

    def submitted(self, student: str, id: str) -> Path:
        return self.root / "submitted" / student / id

    def students(self) -> list[str]:
        """Everyone who has handed in any assignment."""
        return sorted(folder.name for folder in self.root.glob("submitted/*/"))

    def handed_in(self, id: str) -> list[Path]:
        """Each student's `submitted` folder for this assignment."""
        folders = (self.submitted(student, id) for student in self.students())
        return list(filter(Path.is_dir, folders))

    def autograded(self, student: str, id: str) -> Path:
        return self.root / "autograded" / student / id

    def feedback(self, student: str, id: str) -> Path:
        return self.root / "feedback" / student / id / f"{id}.html"

    def grades(self, id: str) -> Path:
        return self.root / "grades" / id

    @property
    def gradebook(self) -> Path:
        return self.root / "gradebook.db"

    @property
    def backups(self) -> Path:
        return self.root / "backups"

    @property
    def unfinished_archive(self) -> Path:
        return self.root / "archive" / ".unfinished"

    @contextmanager
    def lock(self, to_archive: bool = False) -> Iterator[None]:
        """Wait for any other command to finish. It can be nested, and a kill releases it."""
        from filelock import FileLock, Timeout

        lock = FileLock(self.root / ".knn-lock", is_singleton=True)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            logging.getLogger(__name__).warning(
                "Waiting for another command on this course to finish."
            )
            lock.acquire()
        try:
            # Half of one term must not be graded, exported or mixed with the next.
            if self.unfinished_archive.exists() and not to_archive:
                raise UserError(
                    "`knn archive` was interrupted. Nothing is lost: run `knn archive NAME` to "
                    "finish it."
                )
            yield
        finally:
            lock.release()
