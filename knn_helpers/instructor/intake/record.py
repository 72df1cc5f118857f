"""Everything that one student has handed in for one assignment."""

from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from knn_helpers.instructor.course import Course
from knn_helpers.instructor.intake import stored

ORIGINALS = "originals"
BY_HAND = "submitted/"  # the source of files that `nbgrader collect` or a person put there


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


@dataclass(frozen=True)
class File:
    name: str  # as handed in; a file from the student's own zip is `work.zip/hw.ipynb`
    digest: str = ""
    kept_as: str = ""  # its name among the originals
    problem: str = ""  # why it could not be kept, or unpacked
    is_aside: bool = False  # holds no work itself: the LMS's receipt, or a zip that was unpacked


@dataclass(frozen=True)
class Attempt:
    source: str  # an LMS, BY_HAND, or "" for a file or folder named after the student
    files: tuple[File, ...]
    order: int | None = None  # the LMS's own order, where it gives one
    time: str = ""  # ISO 8601
    late: bool = False
    prefix: str = ""  # what the LMS put before the file's name
    collected: str = ""  # ISO 8601, in UTC; the first release did not store it

    @property
    def is_from_lms(self) -> bool:
        return self.source not in ("", BY_HAND)

    @property
    def identity(self) -> tuple[Any, ...]:
        return self.source, self.order, self.time, self.files


@dataclass(frozen=True)
class Reading:
    """What a file is, for this assignment: work, an untouched copy, or unreadable."""

    work: str = ""  # the same for files with the same answers and cells; empty if untouched
    problem: str = ""


@dataclass(frozen=True)
class Record:
    lms: str = ""
    key: str = ""  # the LMS's id of the student, or the file's stem
    name: str = ""
    attempts: tuple[Attempt, ...] = ()  # oldest first
    brought_by: dict[str, str] = field(default_factory=dict)  # what each zip or folder last held
    settled: str = ""  # `kept_as` of the file that the instructor chose
    by_hand: tuple[File, ...] = ()  # other people's files, as last seen in the student's folder
    placed: tuple[str, ...] = ()  # digests that make <id>.ipynb our copy; two while replacing it
    readings: dict[str, Reading] = field(default_factory=dict)  # by digest
    read_with: str = ""  # the fingerprint of the master behind the readings

    def has(self, attempt: Attempt) -> bool:
        return any(attempt.identity == other.identity for other in self.attempts)

    def with_attempt(self, new: Attempt, is_renewed: bool = False) -> "Record":
        """Add an attempt in the LMS's order, or else as the latest.

        One that is here already keeps its time of collection, unless it `is_renewed`.
        """
        attempts = list(self.attempts)
        known = [i for i, attempt in enumerate(attempts) if attempt.identity == new.identity]
        collected = attempts[known[0]].collected if known and not is_renewed else _now()
        new = replace(new, collected=collected)
        later = [i for i, attempt in enumerate(attempts) if attempt.source == new.source]
        if known:
            unchanged = known[0] == (later[-1] if new.is_from_lms else len(attempts) - 1)
            if unchanged or new.order is not None:
                attempts[known[0]] = new  # Canvas drops LATE once an extension is given
            else:
                attempts.append(replace(attempts.pop(known[0]), collected=collected))
            return replace(self, attempts=tuple(attempts))
        after = (i for i in later if new.order is not None and (attempts[i].order or 0) > new.order)
        position = next(after, len(attempts))
        settled = self.settled if position < len(attempts) else ""
        attempts.insert(position, new)
        return replace(self, attempts=tuple(attempts), settled=settled)


def originals(course: Course, student: str, id: str) -> Path:
    """Beside the folder that nbgrader reads, so that it neither grades nor copies them."""
    return course.submitted(student, id).with_name(ORIGINALS) / id


def _files(items: list[dict[str, Any]]) -> tuple[File, ...]:
    return tuple(File(**item) for item in items)


def _build(content: dict[str, Any]) -> Record:
    nested: dict[str, Any] = {
        "attempts": tuple(
            Attempt(**a | {"files": _files(a["files"])}) for a in content["attempts"]
        ),
        "by_hand": _files(content["by_hand"]),
        "placed": tuple(content["placed"]),
        "readings": {digest: Reading(**r) for digest, r in content["readings"].items()},
    }
    return Record(**content | nested)


def load_record(folder: Path) -> Record:
    return stored.load(folder / "record.json", _build) or Record()


def save_record(folder: Path, record: Record) -> None:
    stored.save(folder / "record.json", record)
