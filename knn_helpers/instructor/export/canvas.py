"""Canvas: its gradebook export, and what its two imports accept."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from knn_helpers.errors import UserError
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.export.feedback import as_notebook, zipped
from knn_helpers.instructor.export.grid import Grid, heading, number
from knn_helpers.instructor.export.sheet import Sheet
from knn_helpers.instructor.export.standing import Standing
from knn_helpers.instructor.intake.lms_names import CANVAS_WORK
from knn_helpers.instructor.intake.record import load_record, originals
from knn_helpers.instructor.intake.roster import Enrolled
from knn_helpers.instructor.spreadsheet import as_text

# In the order, and the spelling, that Canvas's import insists on.
_IDENTITY = (
    "Student",
    "LastName",
    "FirstName",
    "ID",
    "SIS User ID",
    "SIS Login ID",
    "Integration ID",
    "Root Account",
    "Section",
)
_BEFORE_TOPIC = r"(assignment|homework|hw|lab|problemset|ps|unit|a)?\d*"
_KEPT = {"EX": "excused on the sheet", "N/A": "not assigned this work, says the sheet"}
_GUARDED = re.compile(r'="(?:[^"]|"")*"')  # Canvas's own guard around a name that starts with `=`
_FEEDBACK_FORMS: dict[str, Callable[[str], bytes]] = {
    ".ipynb": as_notebook,
    ".zip": lambda page: zipped([("feedback.html", page.encode())]),
    ".html": str.encode,
}


@dataclass(frozen=True)
class CanvasSheet(Sheet):
    lms = "Canvas"
    how_to_upload = "Import {sheet} under Grades, and give {feedback} to Re-Upload Submissions."

    points_line: int

    def why_kept(self, line: int) -> str:
        return _KEPT.get(self.grade(line).upper(), "")

    def upload_rows(self, grades: Mapping[int, str]) -> list[list[str]]:
        """Canvas sets every cell that it is given, even an empty one, so it gets no old cell."""
        header = self.grid.header
        identity = [column for column, name in enumerate(header) if name in _IDENTITY]
        rows = [[header[column] for column in (*identity, self.column)]]
        points = {self.points_line: self.grade(self.points_line)}
        for line, grade in (points | dict(sorted(grades.items()))).items():
            cells = (self.grid.rows[line][column] for column in identity)
            rows.append([*(c if _GUARDED.fullmatch(c) else as_text(c) for c in cells), grade])
        return rows

    def feedback_file(
        self, course: Course, id: str, standing: Standing, page: str
    ) -> tuple[str, bytes] | None:
        """Canvas hands it over under the name of the student's own file, so it takes that form."""
        prefix = standing.submission.upload_prefix
        ids = standing.row and re.search(rf"_{standing.row.key}_(\d+)_$", prefix)
        if not ids:
            return None  # a text entry or a link has no attachment
        name = _attachment_name(course, id, standing.submission.student, int(ids[1]))
        suffix = PurePosixPath(name).suffix.lower()
        if suffix not in _FEEDBACK_FORMS:
            return None
        # Canvas takes the first two numbers for the ids, so the name must not hold one.
        student = re.sub(r"(?<![^_])\d+(?![^_])", "x", prefix[: ids.start()])
        return f"{student}{ids[0]}feedback{suffix}", _FEEDBACK_FORMS[suffix](page)


def _attachment_name(course: Course, id: str, student: str, attachment: int) -> str:
    """An attempt's prefix is that of its last file, or else of its last notebook or zip."""
    attempts = load_record(originals(course, student, id)).attempts
    attempt = [attempt for attempt in attempts if attempt.is_from_lms][-1]
    names = [file.name.partition("/")[0] for file in attempt.files]
    if attachment != attempt.order:
        names = [name for name in names if name.lower().endswith(CANVAS_WORK)]
    return names[-1] if names else ""


def is_header(row: list[str], below: list[list[str]]) -> bool:
    headings = {heading(cell) for cell in row}
    return "id" in headings and not headings.isdisjoint({"student", "lastname"})


def _title_and_id(header: str) -> tuple[str, str]:
    found = re.fullmatch(r"(.*?)\s*\((\d+)\)", header.strip(), re.DOTALL)
    return (found[1], found[2]) if found else (header.strip(), "")


def _is_title_of(title: str, master: Master) -> bool:
    """The whole topic and no other word. The course's own Homework 3 may be about anything."""
    names = (master.id, master.id.partition("_")[2], master.title, master.title.rpartition(":")[2])
    topics = "|".join(topic for topic in map(heading, names) if topic.strip("0123456789"))
    return bool(topics and re.fullmatch(f"{_BEFORE_TOPIC}({topics})", heading(title)))


def _column(grid: Grid, points: list[str], master: Master, wanted: str | None) -> int:
    titles = {
        column: _title_and_id(header)
        for column, header in enumerate(grid.header)
        if header not in _IDENTITY
        and (_title_and_id(header)[1] or number(points[column]) is not None)
    }
    if wanted is None:
        fits = [column for column, (title, _) in titles.items() if _is_title_of(title, master)]
    else:
        names = {c: (heading(grid.header[c]), heading(t), id) for c, (t, id) in titles.items()}
        fits = [column for column in titles if heading(wanted) and heading(wanted) in names[column]]
    if len(fits) == 1:
        return fits[0]
    if not titles:
        raise UserError(f"{grid.path} has no assignment. Publish it in Canvas and export again.")
    problem = f"{'More than one' if fits else 'No'} column of {grid.path} looks like"
    choices = [f"  {grid.header[column]!r}" for column in fits or titles]
    way_on = "Name one with --column, by its title or by the number in brackets:"
    raise UserError("\n".join([f"{problem} {wanted or master.id}. {way_on}", *choices]))


def _in_canvas_order(grid: Grid) -> Grid:
    first = {column: name for name in _IDENTITY if (column := grid.column(name)) is not None}
    order = [*first, *(column for column in range(len(grid.header)) if column not in first)]
    return replace(
        grid,
        header=[first.get(column, grid.header[column]) for column in order],
        rows={line: [row[column] for column in order] for line, row in grid.rows.items()},
    )


def _user_id(grid: Grid, line: int, cell: str) -> str:
    """Excel writes 1234 as 1234.0 or 1,234."""
    if found := re.fullmatch(r"'?(\d+|\d{1,3}(?:[,.\s]\d{3})+)(?:[.,]00?)?", cell.strip()):
        return str(int(re.sub(r"\D", "", found[1])))
    problem = f"the ID {cell!r} is not a whole number; a spreadsheet may have rounded it."
    raise grid.fault(line, f"{problem} Download the sheet again.")


def read(grid: Grid, master: Master, wanted: str | None) -> Sheet:
    grid = _in_canvas_order(grid)
    id_column = grid.header.index("ID")
    logins = [i for i, name in enumerate(grid.header) if name.startswith(("SIS ", "Integration "))]
    students, points_line, notes = {}, 0, []
    for line, row in grid.rows.items():
        if "pointspossible" in heading(row[0]) and not row[id_column].strip():
            points_line = line
        elif row[id_column].strip():
            row[id_column] = _user_id(grid, line, row[id_column])
            parts = (re.sub(r'^="(.*)"$', r"\1", cell.strip()) for cell in row[:id_column])
            known_as = (re.sub(r"(?<=\d)[.,]0$", "", row[i].strip()) for i in logins)
            name = ", ".join(filter(None, parts))
            students[line] = Enrolled("Canvas", row[id_column], name, tuple(filter(None, known_as)))
        elif row[0].strip():
            notes.append(f"Line {line} of the sheet has no ID, and is left out.")
    if not points_line:
        raise UserError(
            f"{grid.path} has no Points Possible row, so grades cannot be scaled. "
            "Download the sheet again."
        )
    column = _column(grid, grid.rows[points_line], master, wanted)
    separator = ";" if grid.separator == ";" else ","
    grid = replace(grid, notes=(*grid.notes, *notes))
    maximum = grid.number(points_line, column)
    return CanvasSheet(grid, students, column, maximum, separator, points_line)
