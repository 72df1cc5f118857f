"""Blackboard: the names in its download, its gradebook sheet, and what its upload accepts."""

import contextlib
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from urllib.parse import quote

from knn_helpers.errors import UserError
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.lms.columns import choose_column
from knn_helpers.instructor.lms.download import Entry, Label, Labels, Refused
from knn_helpers.instructor.lms.grid import Grid, heading
from knn_helpers.instructor.lms.sheet import Enrolled, LastUpload, Sheet
from knn_helpers.instructor.lms.spreadsheet import as_text

NAME = "Blackboard"
_FILE = re.compile(
    r"(?:.*?/)??(?P<head>[^/]+?_[^/]+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})"
    r"(?:\.txt|_(?P<file>.+))"
)
# A calculated column has `up to` before its points, and takes no grade.
_COLUMN = re.compile(
    r"(?P<title>.*?)\s*\[Total Pts:\s*(?P<points>\d[\d.,]*)\s*(?P<display>[^\[\]]*)\]"
    r"\s*(?:\|\s*(?P<id>\d+))?",
    re.IGNORECASE,
)
_NAMES = ("Last Name", "First Name")
_WAITING = re.compile(r"(?i)^(needs grading|in progress|ready to post)\s*")


def _receipt_owner(entry: Entry) -> tuple[str, str] | None:
    """The username and the name in a Blackboard receipt, which begins `Name: Jane Doe (jdoe)`."""
    with contextlib.suppress(Refused):
        text = entry.read()[:500].decode("utf-8-sig", errors="replace")
        if found := re.match(r"[^:\n]+: *(.*?) *\(([^()\s]+)\)\s*(?:\n|$)", text):
            return found[2], found[1]
    return None


def labels(entries: list[Entry]) -> Labels:
    matches = {e: found for e in entries if (found := _FILE.fullmatch(e.name))}
    owners = {
        found["head"]: owner
        for entry, found in matches.items()
        if not found["file"]
        and (owner := _receipt_owner(entry))
        and found["head"].endswith(f"_{owner[0]}")
    }
    # Both title and username may hold `_`. Without a receipt, the title is what all names share.
    titles = [head.removesuffix(username) for head, (username, _) in owners.items()]
    shared = os.path.commonprefix([*titles, *(found["head"] for found in matches.values())])
    title_length = shared.rfind("_") + 1
    labelled = {}
    for entry, found in matches.items():
        key, name = owners.get(found["head"], (found["head"][title_length:], ""))
        file = found["file"] or "receipt.txt"
        label = Label(NAME, key, name, file, found["head"], is_receipt=not found["file"])
        with contextlib.suppress(ValueError):
            label = label.at(datetime.strptime(found["time"], "%Y-%m-%d-%H-%M-%S"))
        labelled[entry] = label
    return labelled


@dataclass(frozen=True)
class BlackboardSheet(Sheet):
    lms = NAME
    how_to_upload = (
        "Upload {sheet} in the gradebook (Work Offline > Upload). Blackboard takes no feedback "
        "files in bulk: attach or send each student their own page from {feedback}."
    )
    quotes_all = True

    def grade(self, line: int) -> str:
        """`Needs Grading(7.00)` is a grade of 7 with a new attempt."""
        return _WAITING.sub("", super().grade(line)).strip("()")

    def remark(self, line: int) -> str:
        username = self.students[line].key
        is_guarded = as_text(username) != username
        return "the username looks like a formula, so enter this grade by hand" * is_guarded

    def upload_rows(self, grades: Mapping[int, str]) -> list[list[str]]:
        """No old cell, which could set back a grade that was given since the download."""
        rows = [[*_NAMES, "Username", self.grid.header[self.column].strip()]]
        for line, grade in sorted(grades.items()):
            person = (*(self.grid.cell(line, name) for name in _NAMES), self.students[line].key)
            rows.append([*map(as_text, person), grade])
        return rows

    def feedback_file(self, row: Enrolled, last: LastUpload, page: str) -> tuple[str, bytes] | None:
        name = " ".join(re.findall(r"\w+", row.name))[:60]
        return f"{name} ({quote(row.key, safe='@')}).html".lstrip(), page.encode()


def is_header(row: list[str], below: list[list[str]]) -> bool:
    headings = {heading(cell) for cell in row}
    has_grades = any("totalpts" in name for name in headings)
    is_bare = {"lastname", "firstname"} <= headings and "identifier" not in headings
    return "username" in headings and (has_grades or is_bare)


def _column(grid: Grid, master: Master, wanted: str | None) -> tuple[int, float]:
    """This assignment's column and its maximum."""
    parts = {c: m for c, cell in enumerate(grid.header) if (m := _COLUMN.fullmatch(cell.strip()))}
    if not parts:
        raise UserError(
            f"{grid.path} has no column like 'Quiz [Total Pts: 10 Score] |123'. Create the "
            "assignment in Blackboard and download the sheet again."
        )
    titles = {column: (found["title"], found["id"] or "") for column, found in parts.items()}
    column = choose_column(grid, titles, master, wanted)
    found, where = parts[column], f"{grid.path}: {grid.header[column]!r}"
    maximum, display = grid.maximum(found["points"], column), heading(found["display"])
    if not found["id"]:
        raise UserError(
            f"{where} has lost the |number at its end, so Blackboard would make a new column. "
            "Download the sheet again."
        )
    if display not in ("", "score", "points") and (display, maximum) != ("percentage", 100):
        raise UserError(
            f"{where} does not show points. Set the column's primary display to Score and "
            "download the sheet again."
        )
    return column, maximum


def read_sheet(grid: Grid, master: Master, wanted: str | None) -> Sheet:
    students, notes = {}, list(grid.notes)
    for line in grid.rows:
        if username := grid.login(line, "Username"):
            name = ", ".join(filter(None, (grid.cell(line, part) for part in _NAMES)))
            number = filter(None, [grid.cell(line, "Student ID")])
            students[line] = Enrolled(NAME, username, name, tuple(number))
        else:
            notes.append(f"Line {line} of the sheet has no username, and is left out.")
    column, maximum = _column(grid, master, wanted)
    return BlackboardSheet(replace(grid, notes=tuple(notes)), students, column, maximum, ",")
