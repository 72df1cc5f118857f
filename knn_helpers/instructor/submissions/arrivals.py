"""Opening the path that the instructor names, and refusing what is not this assignment's work."""

import contextlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from zipfile import is_zipfile

from knn_helpers.errors import UserError
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.lms.download import Entry, Refused
from knn_helpers.instructor.lms.recognising import recognise
from knn_helpers.instructor.submissions import unpacking
from knn_helpers.instructor.submissions.choice import contents_of
from knn_helpers.instructor.submissions.owners import UnknownOwner
from knn_helpers.instructor.submissions.sorting import Uploads, all_of, by_student
from knn_helpers.instructor.submissions.unpacking import content_of, is_saved_notebook


@dataclass(frozen=True)
class Arrival:
    students: list[Uploads]
    lines: list[str]  # about whatever is nobody's
    is_zip: bool


def _is_an_assignment(data: bytes) -> bool:
    with contextlib.suppress(ValueError, RecursionError):
        return b'"grade_id"' in data and bool(json.loads(data))
    return False


def _is_for_another_assignment(master: Master, students: list[Uploads]) -> bool:
    ours = theirs = 0
    for uploads in students:
        notebooks = [content_of(entry) for _, entry in uploads.files if is_saved_notebook(entry)]
        if any(not contents_of(master, data).problem for data in notebooks):
            ours += 1
        elif any(map(_is_an_assignment, notebooks)):
            theirs += 1
        if ours > max(2, theirs):
            return False
    return theirs >= 3 and theirs > 0.8 * len(students)


def _sorted(
    master: Master, path: Path, entries: list[Entry], zip: Entry | None, student: str | None
) -> tuple[list[Uploads], list[str]]:
    if student:
        if len({label.key for label in recognise(entries).values()}) > 1:
            raise UserError(f"{path} is a download of several students. Leave out --student.")
        return all_of(student, [zip] if zip else entries), []
    students, lines = by_student(entries, master.id, zip)
    if students and students[0].files[0][1] is zip:
        notebooks = map(content_of, filter(is_saved_notebook, entries))
        if len({contents_of(master, data).work for data in notebooks} - {""}) > 1:
            raise UnknownOwner("It holds different notebooks, and their names do not say whose.")
    return students, lines


@contextlib.contextmanager
def opened(master: Master, path: Path, student: str | None) -> Iterator[Arrival]:
    """A wrong download is refused: collected, it would be the whole class's latest attempt."""
    suffix = path.suffix.lower()
    is_zip = path.is_file() and suffix != ".ipynb" and (suffix == ".zip" or is_zipfile(path))
    with contextlib.ExitStack() as files:
        try:
            if is_zip:
                file = files.enter_context(path.open("rb"))
                entries = unpacking.zip_entries(file, unpacking.DOWNLOAD)
            elif path.is_dir():
                entries = unpacking.folder_entries(path)
            else:
                entries = [unpacking.file_entry(path.resolve(), path.name)]
        except Refused as refusal:
            raise UserError(f"{path} {refusal}. Nothing was collected.") from refusal
        zip = unpacking.file_entry(path.resolve(), f"{path.stem}.zip") if is_zip else None
        students, lines = _sorted(master, path, entries, zip, student)
        if not students:
            raise UserError("\n".join([f"No student's work was found in {path}.", *lines]))
        names = {label.file for uploads in students for label, _ in uploads.files}
        if names <= {"feedback.html", "feedback.ipynb", "feedback.zip"}:
            raise UserError(f"{path} holds feedback, not students' work. Nothing was collected.")
        if len(students) >= 3 and _is_for_another_assignment(master, students):
            raise UserError(
                f"The notebooks in {path} are for another assignment than {master.id}. "
                "Nothing was collected."
            )
        yield Arrival(students, lines, is_zip)
