"""A file of a download, and what an LMS says of it through its name."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime

_LITTER = {"__MACOSX", "__pycache__", ".git", ".DS_Store", "Thumbs.db", "desktop.ini"}


class Refused(Exception):
    """An archive or a file that is not read. The message completes "<its name> ..."."""


@dataclass(frozen=True)
class Entry:
    parts: tuple[str, ...]
    size: int
    read: Callable[[], bytes]  # raises Refused

    @property
    def name(self) -> str:
        return "/".join(self.parts)

    @property
    def is_litter(self) -> bool:
        """Whether an operating system or a tool made it, not a person."""
        return not _LITTER.isdisjoint(self.parts) or self.parts[-1].startswith(("._", ".knn-"))


@dataclass(frozen=True)
class Label:
    """A download is known by a digest of its labels' repr, so that must stay as it is."""

    lms: str
    key: str  # the LMS's id of the student
    name: str
    file: str  # what the student called the file
    prefix: str = ""  # what the LMS put before that
    order: int | None = None  # greater for a later upload
    time: datetime | None = None
    late: bool = False
    is_receipt: bool = False  # the LMS wrote it, not the student
    work_prefix: str = field(default="", repr=False)  # for the feedback, if it is not `prefix`
    attempt: int = field(default=0, repr=False)  # the same for files that were handed in together

    def at(self, time: datetime) -> "Label":
        order = int(f"{time:%Y%m%d%H%M%S}")
        return replace(self, time=time, order=order, attempt=order)


Labels = dict[Entry, Label]
