"""One student's folders in submitted/, kept in step with their record."""

import functools
import os
import shlex
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from knn_helpers.errors import UserError
from knn_helpers.files import write_atomically
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.authoring.versions import read_submission
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.intake import by_hand
from knn_helpers.instructor.intake.beside import files_beside
from knn_helpers.instructor.intake.choice import Choice, choose
from knn_helpers.instructor.intake.keeping import digest_of, kept_copies
from knn_helpers.instructor.intake.record import (
    File,
    Reading,
    Record,
    load_record,
    originals,
    save_record,
)
from knn_helpers.instructor.intake.submission import Submission
from knn_helpers.instructor.intake.unpacking import Refused
from knn_helpers.notebook.cells import Unreadable


def reading_of(master: Master, data: bytes) -> Reading:
    try:
        work, _ = read_submission(master, data)
    except Unreadable as cause:
        return Reading(problem=str(cause))
    if not work.attempted:
        return Reading()
    answers = sorted((name, text.strip()) for name, text in work.answers.items())
    cells = [
        cell.source.strip() for cell in work.cells if cell.source.strip() and not cell.is_given
    ]
    return Reading(work=digest_of(ascii((answers, cells)).encode()))


def _timing(record: Record, choice: Choice) -> int:
    """The attempt whose time counts: a copy or a repair has that of the work it stands for."""
    attempts, index = record.attempts, choice.attempt
    if attempts[index].is_from_lms or attempts[index].time:
        return index
    timed = [i for i in range(index) if attempts[i].is_from_lms or attempts[i].time]
    digest = choice.file.digest if choice.file else None
    same = [i for i in timed if any(file.digest == digest for file in attempts[i].files)]
    return (same or timed or [index])[-1]


@dataclass(frozen=True)
class Shelf:
    course: Course
    master: Master
    student: str

    @functools.cached_property
    def notebook(self) -> Path:
        return self.course.submitted(self.student, self.master.id) / f"{self.master.id}.ipynb"

    @functools.cached_property
    def originals(self) -> Path:
        return originals(self.course, self.student, self.master.id)

    def load(self) -> Record:
        """The record, with whatever has been put into the student's folder since."""
        record = load_record(self.originals)
        if not self.notebook.parent.is_dir():
            return record
        try:
            return by_hand.adopt(record, self.notebook, self.originals)
        except Refused as refusal:
            raise UserError(f"{self.notebook.parent} {refusal}.") from refusal

    def settle(self, record: Record) -> Submission:
        """Store the record and put the notebook that counts where nbgrader looks for it."""
        readings = dict(record.readings) if record.read_with == self.master.fingerprint else {}

        def read(file: File) -> Reading:
            if file.problem:
                return Reading(problem=file.problem)
            if file.digest not in readings:
                readings[file.digest] = reading_of(self.master, self._original(file))
            return readings[file.digest]

        choice = choose(record, read) if record.attempts else None
        record = replace(record, readings=readings, read_with=self.master.fingerprint)
        notebook = self._place(record, choice.file if choice else None)
        if choice is None:
            return Submission(self.student, record.name, problem="The student's folder is empty.")
        timing = _timing(record, choice)
        attempt = record.attempts[timing]
        from_lms = [attempt for attempt in record.attempts if attempt.is_from_lms]
        return Submission(
            self.student,
            record.name,
            notebook,
            problem=choice.problem + self._way_on(choice),
            notes=choice.notes,
            submitted_at=datetime.fromisoformat(attempt.time) if attempt.time else None,
            collected_at=self._collected_at(record, choice),
            flagged_late=attempt.late,
            lms=record.lms,
            key=record.key or self.student,
            upload_prefix=from_lms[-1].prefix if from_lms else "",
            read_files=lambda: files_beside(record, choice, self.originals, self.notebook.parent),
            superseded=any(later.is_from_lms for later in record.attempts[timing + 1 :]),
        )

    def _collected_at(self, record: Record, choice: Choice) -> datetime | None:
        copies = kept_copies(self.originals, choice.file) if choice.file else []
        times = [datetime.fromtimestamp(path.stat().st_mtime, UTC) for path in copies]
        if stored := record.attempts[choice.attempt].collected:
            times.append(datetime.fromisoformat(stored))
        return min(times, default=None)

    def _original(self, file: File) -> bytes:
        path = self.originals / file.kept_as
        data = path.read_bytes() if path.exists() else b""
        if digest_of(data) != file.digest:
            raise UserError(f"{path} was changed or removed. Delete it and collect it again.")
        return data

    def _place(self, record: Record, file: File | None) -> Path | None:
        """Somebody else's <id>.ipynb stays as it is; what counts is then among the originals."""
        current, wanted = by_hand.digest_at(self.notebook), file.digest if file else ""
        if os.path.lexists(self.notebook) and current not in record.placed:
            self._save(replace(record, placed=()))
            if file and current != wanted:
                self._original(file)
                return self.originals / file.kept_as
            return self.notebook if file else None

        self.notebook.parent.mkdir(parents=True, exist_ok=True)
        if current != wanted:
            # Claim both versions first: after a kill, neither may pass for somebody else's.
            self._save(replace(record, placed=tuple(filter(None, (current, wanted)))))
            if file:
                write_atomically(self.notebook, self._original(file))
            else:
                self.notebook.unlink()
        self._save(replace(record, placed=(wanted,) if wanted else ()))
        return self.notebook if file else None

    def _save(self, record: Record) -> None:
        if record != load_record(self.originals):
            save_record(self.originals, record)

    def _way_on(self, choice: Choice) -> str:
        if choice.file:
            return ""
        if not choice.options:
            command = f"knn grade {self.master.id} FILE --student {shlex.quote(self.student)}"
            return f" If you get the notebook, run `{command}`."
        folder = self.originals.relative_to(self.course.root).as_posix()
        commands = (
            f'`knn grade {self.master.id} "{folder}/{file.kept_as}"`' for file in choice.options
        )
        return f" To say which file counts, run in the course folder: {' or '.join(commands)}."
