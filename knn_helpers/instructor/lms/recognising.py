"""Telling which LMS a download or a grade sheet is from. A new LMS is added to a list here."""

from pathlib import Path

from knn_helpers.errors import UserError
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.lms import blackboard, brightspace, canvas, moodle
from knn_helpers.instructor.lms.download import Entry, Labels
from knn_helpers.instructor.lms.grid import read_grid
from knn_helpers.instructor.lms.sheet import Sheet

_LONGEST_NAME = 1000  # no LMS writes more, and the patterns stay quick


def recognise(entries: list[Entry]) -> Labels:
    """The label of each entry that an LMS named; empty if these are not an LMS's files."""
    entries = [entry for entry in entries if len(entry.name) <= _LONGEST_NAME]
    # Canvas comes last because its names are the least distinctive.
    readers = (moodle.labels, blackboard.labels, brightspace.labels, canvas.labels)
    return max((labels(entries) for labels in readers), key=len)


def read_sheet(path: Path, master: Master, column: str | None = None) -> Sheet:
    for lms in (canvas, brightspace, blackboard):
        if grid := read_grid(path, lms.is_header):
            return lms.read_sheet(grid, master, column)
    if grid := read_grid(path, moodle.is_header):
        return moodle.read_sheet(grid, column)
    raise UserError(
        f"{path} is neither Canvas's gradebook export (Student, ID, ...), Moodle's grading "
        "worksheet (Identifier, ..., Grade, ...), nor a sheet with English headings from "
        "Blackboard (Last Name, First Name, Username, ...) or Brightspace (OrgDefinedId or "
        "Username, ..., End-of-Line Indicator). Without --sheet, you get a table of all grades."
    )
