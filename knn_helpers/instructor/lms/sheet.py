"""A downloaded grade sheet. Each LMS's module says how its own is filled in."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from knn_helpers.instructor.lms.grid import Grid
from knn_helpers.instructor.lms.spreadsheet import csv_text


@dataclass(frozen=True)
class Enrolled:
    """A student's row on a sheet."""

    lms: str
    key: str  # the LMS's id
    name: str
    logins: tuple[str, ...] = ()  # what else the sheet knows them by: login, number, email
    modified: str = ""  # Moodle's time of submission, as the sheet spells it
    extended_to: str = ""  # a deadline of their own that was set in Moodle, likewise
    matched: str = ""  # the student in submitted/ whose row this is, if the instructor has said so


@dataclass(frozen=True)
class LastUpload:
    """A student's latest attempt in the LMS, which files the feedback under it."""

    prefix: str = ""
    order: int | None = None
    files: tuple[str, ...] = ()


@dataclass(frozen=True)
class Sheet(ABC):
    lms: ClassVar[str]
    how_to_upload: ClassVar[str]  # with {sheet} and {feedback}
    why_no_feedback: ClassVar[str] = ""  # where `feedback_file` gives None
    quotes_all: ClassVar[bool] = False

    grid: Grid
    students: dict[int, Enrolled]  # by line
    column: int  # this assignment's grades
    maximum: float
    separator: str  # one that the LMS reads by default

    def grade(self, line: int) -> str:
        return self.grid.rows[line][self.column].strip()

    def why_kept(self, line: int) -> str:
        """Why the line takes no grade; empty if it takes one. A word such as Exempt stays."""
        cell = self.grade(line)
        return f"the sheet says {cell!r}" if any(map(str.isalpha, cell)) else ""

    def remark(self, line: int) -> str:
        """What the instructor should know before this line's grade is uploaded."""
        return ""

    def scaled(self, share: float) -> float:
        return share * self.maximum

    @abstractmethod
    def upload_rows(self, grades: Mapping[int, str]) -> list[list[str]]:
        """The table to upload, with these grades by line."""

    @abstractmethod
    def feedback_file(self, row: Enrolled, last: LastUpload, page: str) -> tuple[str, bytes] | None:
        """The page's name and content in the zip; None if the LMS cannot hand it over."""

    def filled(self, grades: Mapping[int, str]) -> str:
        text = csv_text(
            self.upload_rows(grades), self.separator, self.grid.line_end, self.quotes_all
        )
        return "\ufeff" * self.grid.has_bom + text
