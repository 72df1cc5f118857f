"""What intake tells the rest of the grader about one student."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path


@dataclass(frozen=True)
class Submission:
    student: str
    name: str
    notebook: Path | None = None  # the file that counts; a lone one may yet prove unreadable
    problem: str = ""  # why there is none
    missing: bool = False  # on the grade sheet, with nothing handed in
    notes: tuple[str, ...] = ()
    submitted_at: datetime | None = None  # naive where the LMS gives no time zone
    collected_at: datetime | None = None  # when the attempt that counts came here; in UTC
    flagged_late: bool = False
    lms: str = ""
    key: str = ""  # the LMS's id of the student, or the file's stem
    upload_prefix: str = ""  # how a file's name begins that the LMS files under this student
    superseded: bool = False  # the LMS holds a later attempt than the one that counts
    # The other files that were handed in, by their paths from the notebook's folder.
    read_files: Callable[[], dict[str, bytes]] = field(default=dict, compare=False, repr=False)
