"""Where things are in a course folder, and the lock that one command at a time holds on it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from knn_helpers.errors import UserError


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

    def ids(self) -> list[str]:
        folders = sorted(self.root.glob("source/*/"))
        return [folder.name for folder in folders if self.master(folder.name).is_file()]

    def resolve(self, given: str) -> str:
        """The assignment called `given`, which may be just its number."""
        ids = self.ids()
        found = [id for id in ids if id == given or id.partition("_")[0] == given.zfill(2)]
        if len(found) != 1:
            raise UserError(
                f"No single assignment is called {given!r}. There are: {', '.join(ids)}."
            )
        return found[0]

    def select(self, given: list[str] | None) -> list[str]:
        """The assignments named, or all of them."""
        return sorted({self.resolve(id) for id in given}) if given else self.ids()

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
        paths = [*sorted(self.bank_folder(id).glob("[!.]*.py")), self.bank(id)]
        return [path for path in paths if path.is_file()]

    def secret_files(self, id: str) -> list[Path]:
        """All that grading needs and students must not get: the master, bank and versions."""
        versions = sorted(self.handed_out(id).glob("[!.]*.json"))
        return [self.master(id), *self.bank_files(id), *versions]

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
