"""What the rest of the grader is told about one student's work."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from knn_helpers.instructor.lms.sheet import Enrolled, LastUpload


@dataclass(frozen=True)
class Submission:
    student: str
    name: str
    lms: str = ""
    key: str = ""  # the LMS's id of the student, or the file's stem
    row: Enrolled | None = None  # on a grade sheet
    missing: bool = False  # on a grade sheet, with nothing handed in
    graded_as: str = ""  # the partner who handed this work in
    has_copy: bool = False  # they handed the same in too, at the time given here
    digest: str = ""  # of the file that counts; a lone one may yet prove unreadable
    problem: str = ""  # why no file counts
    way_on: str = ""  # what the instructor can do about that
    notes: tuple[str, ...] = ()
    submitted_at: datetime | None = None  # naive where the LMS gives no time zone
    collected_at: datetime | None = None  # when the attempt that counts came here; in UTC
    flagged_late: bool = False  # the LMS says so, and gives no time
    superseded: bool = False  # the LMS holds a later attempt than the one that counts
    last_upload: LastUpload = LastUpload()
    read: Callable[[], bytes] = bytes  # the file that counts; raises UserError
    read_files: Callable[[], dict[str, bytes]] = dict  # the others, by their paths from it

    @property
    def who(self) -> str:
        return self.student if self.name in ("", self.student) else f"{self.student} ({self.name})"
