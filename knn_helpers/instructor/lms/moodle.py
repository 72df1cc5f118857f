"""Moodle: the names in its download, its grading worksheet, and what its two uploads accept.

The worksheet's headings are in the instructor's language, but its columns have one order in all.
A participant's number holds for one assignment only.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, timedelta

from knn_helpers.errors import UserError
from knn_helpers.instructor.lms.download import Entry, Label, Labels
from knn_helpers.instructor.lms.grid import Grid, heading, number
from knn_helpers.instructor.lms.sheet import Enrolled, LastUpload, Sheet
from knn_helpers.instructor.lms.spreadsheet import as_text
from knn_helpers.instructor.lms.times import CLOCK

NAME = "Moodle"
_FILE = re.compile(
    r"(?:.*?/)??(?P<prefix>(?P<name>[^/]*?)_(?P<id>\d+)_assignsubmission_(?P<plugin>[a-z]+)"
    r"(?:_?/|_))(?P<file>.+)"
)
_PARTICIPANT = re.compile(r"\s*([^\W\d][^\d,;\t|]*?)\s*(\d+)\s*")
# In any language only this status has brackets: "Draft (not submitted)", "Brouillon (non remis)".
_DRAFT = re.compile(r"[^\d(（]+[(（][^\d()]+[)）]")
_JOINT = re.compile(r"\s[-–—](?!\S)")  # between the parts of a status
_UPLOAD_WITHIN = timedelta(days=7)


def labels(entries: list[Entry]) -> Labels:
    return {
        entry: Label(
            NAME,
            key=found["id"],
            name=found["name"],
            file=found["file"],
            prefix=found["prefix"],
            is_receipt=found["plugin"] == "comments",
        )
        for entry in entries
        if (found := _FILE.fullmatch(entry.name))
    }


@dataclass(frozen=True)
class MoodleSheet(Sheet):
    lms = NAME
    how_to_upload = (
        "Upload the worksheet {sheet} first, then {feedback}. The worksheet replaces any grade "
        "that was given in Moodle since the download, so read Moodle's preview."
    )

    student_text: tuple[int, ...]  # the columns that students write and Moodle does not import
    graded_at: int | None  # the column "Last modified (grade)"

    def why_kept(self, line: int) -> str:
        """A worksheet does not say who is excused."""
        return ""

    def remark(self, line: int) -> str:
        row, status = self.grid.rows[line], self.grid.column("Status")
        cells = row[2 : self.column] if status is None else [row[status]]
        first_parts = (_JOINT.split(cell)[0].strip() for cell in cells)
        draft = next(filter(_DRAFT.fullmatch, first_parts), "")
        return draft and f"Moodle says {draft!r}"

    def scaled(self, share: float) -> float:
        """Moodle passes over a grade outside its range without a word."""
        return min(max(share, 0), 1) * self.maximum

    def upload_rows(self, grades: Mapping[int, str]) -> list[list[str]]:
        rows = [self.grid.header]
        for line, cells in self.grid.rows.items():
            rows.append(row := list(cells))
            for column in self.student_text:
                row[column] = row[column] if row[column].strip() == "-" else as_text(row[column])
            row[self.column] = grades.get(line, row[self.column])
            # Moodle skips a row whose record is newer than this time, and the feedback zip makes
            # records. It reads the time with PHP's strtotime, which knows English and digits.
            if line in grades and self.graded_at is not None:
                row[self.graded_at] = f"{date.today() + _UPLOAD_WITHIN} 23:59"
        # Feedback comments come last. An empty column would erase those written since the download.
        last = len(self.grid.header) if self.graded_at is None else self.graded_at
        kept = [
            c
            for c in range(len(rows[0]))
            if c <= max(last, self.column) or any(_cells(self.grid, c))
        ]
        return [[row[column] for column in kept] for row in rows]

    def feedback_file(self, row: Enrolled, last: LastUpload, page: str) -> tuple[str, bytes] | None:
        name = "".join(c if c.isalnum() else " " for c in row.name).strip() or "Participant"
        prefix = last.prefix or f"{name}_{row.key}_assignsubmission_file/"
        return f"{prefix}feedback.html", page.encode()


def is_header(row: list[str], below: list[list[str]]) -> bool:
    if {"identifier", "grade"} <= {heading(cell) for cell in row}:
        return True
    filled = [i for i, cell in enumerate(row) if cell.strip()]
    if len(filled) < 5 or not below or any(number(cell) is not None for cell in row):
        return False
    return len(below[0]) > filled[0] and bool(_PARTICIPANT.fullmatch(below[0][filled[0]]))


def _cells(grid: Grid, column: int) -> list[str]:
    return [row[column].strip() for row in grid.rows.values()]


def _maximum_column(grid: Grid) -> int:
    """The one number that all rows share, with the grades to its left."""
    if (named := grid.column("Maximum Grade")) is not None:
        return named
    for column in reversed(range(2, len(grid.header))):
        values = {number(cell) for cell in _cells(grid, column)}
        are_grades = all(not cell or number(cell) is not None for cell in _cells(grid, column - 1))
        if len(values) == 1 and None not in values and are_grades:
            return column
    raise UserError(
        f"{grid.path} has no column for the maximum grade. If it is Moodle's grading worksheet, "
        "set the assignment's grade type to Point and download it again."
    )


def _time_columns(grid: Grid, maximum: int) -> tuple[int | None, int | None]:
    """When the work was last modified, and when the grade was."""
    named = grid.column("Last modified (submission)"), grid.column("Last modified (grade)")
    if named != (None, None):
        return named
    times = [
        column
        for column in range(maximum + 1, len(grid.header))
        if any(cells := _cells(grid, column))
        and all(cell in ("", "-") or CLOCK.search(cell) for cell in cells)
    ]
    return (times[0], times[1]) if len(times) > 1 else (None, None)


def _due_column(grid: Grid, grade: int) -> int | None:
    """Once anyone has dates of their own, three columns follow the status: from, due, cut-off."""
    if grid.column("Identifier") is not None:
        return grid.column("Due date")
    times = [
        column
        for column in range(2, grade)
        if all(
            not cell or CLOCK.search(cell) and not _JOINT.search(cell)
            for cell in _cells(grid, column)
        )
    ]
    after_text = (c for c in times if c - 1 not in times and all(_cells(grid, c - 1)))
    return next((c + 1 for c in after_text if {c + 1, c + 2} <= set(times)), None)


def _extension(cells: list[str]) -> str:
    """Of the parts of a status, only an extension has a time of day."""
    parts = (part for cell in cells for part in _JOINT.split(cell)[1:])
    return next((part.strip() for part in parts if CLOCK.search(part)), "")


def _student_text(grid: Grid, grade: int, online_text: Iterable[int]) -> tuple[int, ...]:
    """Never the feedback comments, which Moodle imports as they stand."""
    named = (grid.column(name) for name in ("Full name", "Email address", "Online text"))
    columns = {*range(grade), *online_text, *named} - {grade, grid.column("Feedback comments")}
    return tuple(column for column in columns if column is not None)


def read_sheet(grid: Grid, wanted: str | None) -> Sheet:
    if not grid.rows:
        raise UserError(f"{grid.path} lists no student.")
    id_column, maximum = grid.column("Identifier") or 0, _maximum_column(grid)
    column = grid.column(wanted or "Grade")
    if wanted and column is None:
        raise UserError(f"{grid.path} has no column {wanted!r}. Moodle's sheet needs no --column.")
    column = maximum - 1 if column is None else column
    submitted, graded = _time_columns(grid, maximum)
    name_column = grid.column("Full name")
    if name_column is None and grid.column("Identifier") is None and column > 2:
        name_column = 1  # with anonymous submissions, only the status stands before the grade
    status, due = grid.column("Status"), _due_column(grid, column)
    named = (grid.column(name) for name in ("Email address", "ID number", "Username"))
    login_columns = [i for i in named if i is not None]

    students, first_line = {}, next(iter(grid.rows))
    for line, row in grid.rows.items():
        found = _PARTICIPANT.fullmatch(row[id_column])
        if not found:
            raise grid.fault(line, f"{row[id_column]!r} is not an identifier like 'Participant 7'.")
        if grid.number(line, maximum) != grid.number(first_line, maximum):
            raise grid.fault(line, f"the maximum grade differs from that on line {first_line}.")
        row[id_column] = row[id_column].strip()
        if grid.column("Identifier") is not None and number(row[column]) is not None:
            row[column] = row[column].replace(",", ".")  # Moodle in English reads 7,5 as 7
        cells = [cell.strip() for cell in row]
        addresses = [cell for cell in cells[:column] if re.fullmatch(r"\S+@\S+", cell)]
        logins = [cells[i] for i in login_columns if cells[i]] or addresses
        own_due_date = "" if due is None else cells[due].strip("-")
        students[line] = Enrolled(
            NAME,
            key=found[2],
            name="" if name_column is None else cells[name_column],
            logins=tuple(logins),
            modified="" if submitted is None else cells[submitted].strip("-"),
            extended_to=_extension(cells[2:column] if status is None else [cells[status]])
            or own_due_date,
        )
    text = _student_text(grid, column, range(submitted + 1, graded) if submitted and graded else ())
    return MoodleSheet(grid, students, column, grid.number(first_line, maximum), ",", text, graded)
