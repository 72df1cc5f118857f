"""Everything that one student has handed in for one assignment, as record.json holds it."""

from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from knn_helpers.instructor import stored

BY_HAND = "submitted/"  # the source of files that `nbgrader collect` or a person put there


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


@dataclass(frozen=True)
class File:
    """`History.brought_by` holds digests of its repr, so that must stay as it is."""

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
class History:
    attempts: tuple[Attempt, ...]  # oldest first
    lms: str = ""
    key: str = ""  # the LMS's id of the student, or the file's stem
    name: str = ""
    brought_by: dict[str, str] = field(default_factory=dict)  # what each zip or folder last held
    settled: str = ""  # `kept_as` of the file that the instructor chose
    by_hand: tuple[File, ...] = ()  # other people's files, as last seen in the student's folder
    placed: tuple[str, ...] = ()  # digests that make <id>.ipynb our copy; two while replacing it

    def has(self, attempt: Attempt) -> bool:
        return any(attempt.identity == other.identity for other in self.attempts)

    def with_attempt(self, new: Attempt, is_renewed: bool = False) -> "History":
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


def load_history(originals: Path) -> History:
    path = originals / "record.json"
    return stored.load(path, History) if path.exists() else History(())


def save_history(originals: Path, history: History) -> None:
    stored.save(originals / "record.json", history)
