"""Canvas: the names in its download, its gradebook export, and what its two imports accept."""

import contextlib
import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from knn_helpers.errors import UserError
from knn_helpers.files import zipped
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.lms.columns import choose_column
from knn_helpers.instructor.lms.download import Entry, Label, Labels, Refused
from knn_helpers.instructor.lms.feedback_notebook import as_notebook
from knn_helpers.instructor.lms.grid import Grid, heading, number
from knn_helpers.instructor.lms.sheet import Enrolled, LastUpload, Sheet
from knn_helpers.instructor.lms.spreadsheet import as_text

NAME = "Canvas"
_WORK = (".ipynb", ".zip")
_FILE = re.compile(
    r"(?P<prefix>(?:(?P<anonymous_late>LATE_)?(?P<anonymous>anon_[A-Za-z0-9]{5})"
    r"|(?P<name>\S*?)_(?P<late>LATE_|late_)?(?P<id>[1-9]\d{0,19}))"
    r"_(?:(?P<attachment>[1-9]\d{0,19})_|(?=(?:text|link)\.html$)))(?P<file>.+)"
)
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
_KEPT = {"EX": "excused on the sheet", "N/A": "not assigned this work, says the sheet"}
_GUARDED = re.compile(r'="(?:[^"]|"")*"')  # Canvas's own guard around a name that starts with `=`
_FEEDBACK_FORMS: dict[str, Callable[[str], bytes]] = {
    ".ipynb": as_notebook,
    ".zip": lambda page: zipped({"feedback.html": page.encode()}),
    ".html": str.encode,
}


def without_copy_number(file: str) -> str:
    """Canvas calls a second upload of `hw.ipynb` `hw-1.ipynb`."""
    return re.sub(r"(-\d+)+(?=\.\w+$)", "", file)


def _differ(entries: list[Entry]) -> bool:
    with contextlib.suppress(Refused):
        return any(entry.read() != entries[0].read() for entry in entries[1:])
    return False


def _clashes(labelled: Labels) -> int:
    """Files whose numbers cannot be Canvas's: one user has two names, or one file two contents.

    So `ann_2025_3_knn.ipynb` and `bob_2025_3_knn.ipynb` stay two students' work, and so do
    `ann/hw_3_1_final.ipynb` and `bob/hw_3_1_final.ipynb`.
    """
    names, copies = defaultdict(set), defaultdict(list)
    for entry, label in labelled.items():
        names[label.key].add(label.name)
        if "/" not in label.file:
            copies[label.key, label.order].append(entry)
    odd = {
        key
        for (key, _), entries in copies.items()
        if len({entry.parts[:-1] for entry in entries}) > 1 and _differ(entries)
    }
    return sum(len(names[label.key]) > 1 or label.key in odd for label in labelled.values())


def _in_attempts(labelled: Labels) -> Labels:
    """One student's files. Downloads get merged, so a repeated name is a new attempt."""
    attempt, prefix = 0, ""
    earlier: dict[str, Label] = {}
    for entry, label in sorted(labelled.items(), key=lambda item: item[1].order or 0):
        name = without_copy_number(label.file)
        repeats = earlier.get(name, label).order != label.order
        if repeats or next(iter(earlier.values()), label).late != label.late:
            attempt, earlier = attempt + 1, {}
        earlier[name] = label
        # Feedback gets the name of the file whose prefix it has, so never that of a plot or a PDF.
        if label.file.partition("/")[0].lower().endswith(_WORK):
            prefix = label.prefix
        labelled[entry] = replace(label, work_prefix=prefix, attempt=attempt)
    return labelled


def labels(entries: list[Entry]) -> Labels:
    students: dict[str, Labels] = defaultdict(dict)
    for entry in entries:
        for depth, part in enumerate(entry.parts, 1):
            if found := _FILE.fullmatch(part):
                key = found["anonymous"] or found["id"]
                students[key][entry] = Label(
                    NAME,
                    key,
                    name=found["name"] or "",
                    file="/".join([found["file"], *entry.parts[depth:]]),
                    prefix=found["prefix"],
                    order=int(found["attachment"]) if found["attachment"] else None,
                    late=bool(found["late"] or found["anonymous_late"]),
                )
                break
    labelled = {e: label for own in students.values() for e, label in _in_attempts(own).items()}
    # One file with a name like Canvas's does not make a folder of notebooks a download.
    others = sum(e not in labelled and e.name.lower().endswith(".ipynb") for e in entries)
    return labelled if max(2 * _clashes(labelled), others) <= len(labelled) else {}


@dataclass(frozen=True)
class CanvasSheet(Sheet):
    lms = NAME
    how_to_upload = "Import {sheet} under Grades, and give {feedback} to Re-Upload Submissions."
    why_no_feedback = "they have no notebook or zip in Canvas"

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

    def feedback_file(self, row: Enrolled, last: LastUpload, page: str) -> tuple[str, bytes] | None:
        """Canvas hands it over under the name of the student's own file, so it takes that form."""
        if not (ids := re.search(rf"_{row.key}_(\d+)_$", last.prefix)):
            return None  # a text entry or a link has no attachment
        # The prefix is that of the attempt's last file, or else of its last notebook or zip.
        names = [file.partition("/")[0].lower() for file in last.files]
        names = [name for name in names if int(ids[1]) == last.order or name.endswith(_WORK)]
        suffix = PurePosixPath(names[-1]).suffix if names else ""
        if suffix not in _FEEDBACK_FORMS:
            return None
        # Canvas takes the first two numbers for the ids, so the name must not hold one.
        student = re.sub(r"(?<![^_])\d+(?![^_])", "x", last.prefix[: ids.start()])
        return f"{student}{ids[0]}feedback{suffix}", _FEEDBACK_FORMS[suffix](page)


def is_header(row: list[str], below: list[list[str]]) -> bool:
    headings = {heading(cell) for cell in row}
    return "id" in headings and not headings.isdisjoint({"student", "lastname"})


def _title_and_id(header: str) -> tuple[str, str]:
    found = re.fullmatch(r"(.*?)\s*\((\d+)\)", header.strip(), re.DOTALL)
    return (found[1], found[2]) if found else (header.strip(), "")


def _column(grid: Grid, points: list[str], master: Master, wanted: str | None) -> int:
    titles = {
        column: _title_and_id(header)
        for column, header in enumerate(grid.header)
        if header not in _IDENTITY
        and (_title_and_id(header)[1] or number(points[column]) is not None)
    }
    if not titles:
        raise UserError(f"{grid.path} has no assignment. Publish it in Canvas and export again.")
    return choose_column(grid, titles, master, wanted)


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


def read_sheet(grid: Grid, master: Master, wanted: str | None) -> Sheet:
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
            students[line] = Enrolled(NAME, row[id_column], name, tuple(filter(None, known_as)))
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
