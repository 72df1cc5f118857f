"""Brightspace: the names in its download, its grades export, and what its two imports accept."""

import contextlib
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from knn_helpers.errors import UserError
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.lms.columns import choose_column
from knn_helpers.instructor.lms.download import Entry, Label, Labels
from knn_helpers.instructor.lms.grid import Grid, heading
from knn_helpers.instructor.lms.sheet import Enrolled, LastUpload, Sheet
from knn_helpers.instructor.lms.spreadsheet import as_text
from knn_helpers.instructor.lms.times import read_time

NAME = "Brightspace"
# The `lms` of a sheet's row. Its ids are not the download's, even where the digits are the same.
ROWS = "Brightspace grades"
# The time is in the instructor's language. Whatever it is, it has a year and then the minutes.
_FILE = re.compile(
    r"(?:.*?/)??(?P<id>\d+)-\d+ - (?P<name>[^/]+?) ?- "
    r"(?P<time>(?:[^/-]|-\b){0,40}?\d{4}(?:[^/-]|-\b){1,30}?\d\d[^/\d-]{0,12}?)"
    r"(?:/| - )(?P<file>.+)"
)
# A file's name holds no colon: 22:35 is 2235 or 22_35, and 22 h 35 in French.
_CLOCK = re.compile(r"(?<!\d)(\d\d?)(?:[_:.]|\s?h\s?|\s)?(\d\d)(?=\D*$)")
_KEYS = ("OrgDefinedId", "Username")
_END = "End-of-Line Indicator"
_COLUMN = re.compile(r"(?P<title>.+?)\s+Points Grade\s*(?P<details><.*>)?", re.IGNORECASE)


def labels(entries: list[Entry]) -> Labels:
    labelled = {}
    for entry in entries:
        if found := _FILE.fullmatch(entry.name):
            prefix = entry.name[found.start("id") : found.start("file")]
            label = Label(NAME, found["id"], found["name"], found["file"], work_prefix=prefix)
            time = _CLOCK.sub(r"\1:\2", found["time"])
            with contextlib.suppress(ValueError):
                label = label.at(read_time(time))
            labelled[entry] = label
    # The first number is the student's. Should two names share one, they still stay apart.
    names = Counter(key for key, _ in {(label.key, label.name) for label in labelled.values()})
    return {
        entry: replace(label, key=f"{label.key} {label.name}") if names[label.key] > 1 else label
        for entry, label in labelled.items()
    }


@dataclass(frozen=True)
class BrightspaceSheet(Sheet):
    lms = NAME
    how_to_upload = (
        "Give {feedback} to the assignment's Add Feedback Files, then import {sheet} under Grades."
    )
    why_no_feedback = "no Brightspace folder is known for them"

    def upload_rows(self, grades: Mapping[int, str]) -> list[list[str]]:
        """No name, which the import does not take, and no old cell."""
        keys = [key for key in _KEYS if self.grid.column(key) is not None]
        rows = [[*keys, self.grid.header[self.column].strip(), _END]]
        for line, grade in sorted(grades.items()):
            ids = (self.grid.login(line, key) for key in keys)
            # The import drops a leading `#`, which is Brightspace's own way to keep an id text.
            rows.append([*(id if as_text(id) == id else f"#{id}" for id in ids), grade, "#"])
        return rows

    def feedback_file(self, row: Enrolled, last: LastUpload, page: str) -> tuple[str, bytes] | None:
        """Brightspace knows the student by the name that it gave their upload."""
        name = f"{last.prefix}feedback.html"
        return (name, page.encode()) if _FILE.fullmatch(name) else None


def is_header(row: list[str], below: list[list[str]]) -> bool:
    headings = {heading(cell) for cell in row}
    is_own = heading(_END) in headings or any(_COLUMN.fullmatch(cell.strip()) for cell in row)
    return is_own and not headings.isdisjoint(map(heading, _KEYS))


def _column(grid: Grid, master: Master, wanted: str | None) -> tuple[int, float]:
    """This assignment's column and its maximum."""
    parts = {c: m for c, cell in enumerate(grid.header) if (m := _COLUMN.fullmatch(cell.strip()))}
    way_on = "Export the assignment's numeric grade item, with Points grade ticked."
    if not parts:
        raise UserError(f"{grid.path} has no Points Grade column. {way_on}")
    titles = {column: (found["title"], "") for column, found in parts.items()}
    column = choose_column(grid, titles, master, wanted)
    points = re.match(r"(?i)<Numeric\s+MaxPoints:\s*([^\s>]*)", parts[column]["details"] or "")
    if not points:
        raise UserError(
            f"{grid.path}: {grid.header[column]!r} has no <Numeric MaxPoints:N>, so grades cannot "
            f"be scaled. {way_on}"
        )
    return column, grid.maximum(points[1], column)


def read_sheet(grid: Grid, master: Master, wanted: str | None) -> Sheet:
    students, notes = {}, list(grid.notes)
    for line in grid.rows:
        number, username = (grid.login(line, key).removeprefix("#") for key in _KEYS)
        name = f"{grid.cell(line, 'First Name')} {grid.cell(line, 'Last Name')}".strip()
        is_added = not name and grid.column(_END) is not None and not grid.cell(line, _END)
        if (key := username or number) and not is_added:  # such as a row of totals
            logins = filter(None, (username and number, grid.cell(line, "Email")))
            students[line] = Enrolled(ROWS, key, name, tuple(logins))
        else:
            notes.append(f"Line {line} of the sheet is not a student's row, and is left out.")
    column, maximum = _column(grid, master, wanted)
    return BrightspaceSheet(replace(grid, notes=tuple(notes)), students, column, maximum, ",")
