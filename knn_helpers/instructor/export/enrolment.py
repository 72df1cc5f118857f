"""Checking that a sheet is this class's and this assignment's, and recording who is on it."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from knn_helpers.errors import UserError
from knn_helpers.files import write_atomically
from knn_helpers.instructor import grading
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.export.sheet import Sheet
from knn_helpers.instructor.intake.class_list import handed_in
from knn_helpers.instructor.intake.roster import Enrolled, add_to_roster, load_roster, match
from knn_helpers.instructor.intake.students import Register, same_name
from knn_helpers.instructor.intake.submission import Submission


def _strangers(submissions: Iterable[Submission], row_of: Mapping[str, Enrolled]) -> set[str]:
    """Students whose Moodle number stands beside another name. Anonymous work has one name."""
    named = [s for s in submissions if s.lms == "Moodle"]
    if len(named) > 1 and len({s.name for s in named}) == 1 and " " not in named[0].name:
        return set()
    found = (s for s in named if s.student in row_of)
    return {s.student for s in found if not same_name(s.name, row_of[s.student].name)}


def _used_for(course: Course, master: Master, sheet: Sheet) -> str:
    """The other assignment that has these very Moodle participants, if any."""
    ours = {(row.lms, row.key, row.name) for row in sheet.students.values() if row.lms == "Moodle"}
    for id in course.ids():
        theirs = {(row.lms, row.key, row.name) for row in load_roster(course, id).rows}
        if id != master.id and 2 * len(ours & theirs) > len(ours):
            return id
    return ""


@contextmanager
def undone_if_refused(course: Course, master: Master) -> Iterator[None]:
    """A refusal takes the sheet's students out of the roster, and so out of the scores, again."""
    grading.publish(course, master)  # its own refusals come before anything is written
    path = course.grades(master.id) / "roster.json"
    before = path.read_bytes() if path.exists() else None
    try:
        yield
    except UserError:
        if before is None:
            path.unlink(missing_ok=True)
        else:
            write_atomically(path, before)
        grading.publish(course, master)
        raise


def enrol(course: Course, master: Master, sheet: Sheet) -> set[str]:
    """Record the sheet's students, and return those whose row seems to be somebody else's."""
    submissions, rows = handed_in(course, master), list(sheet.students.values())
    if not submissions:
        raise UserError(f"Nothing is collected for {master.id}. Run `knn grade {master.id} PATH`.")
    row_of = match(rows, submissions)
    strangers = _strangers(submissions, row_of)
    path, whose = sheet.grid.path, "assignment" if sheet.lms == "Moodle" else "course"
    if not row_of or 2 * len(strangers) > len(row_of):
        example = submissions[0]
        raise UserError(
            f"{path} does not list the students who handed in {master.id}, such as {example.key} "
            f"({example.name or 'no name'}). Is it the sheet of another {whose}, or was the work "
            "downloaded anonymously? Nothing was written."
        )
    by_number = any(s.lms == "Moodle" and s.student in row_of for s in submissions)
    if not by_number and (other := _used_for(course, master, sheet)):
        raise UserError(f"{path} is the worksheet of {other}. Download that of {master.id}.")

    register = Register(course, master.id)
    student_of = {row: student for student, row in row_of.items()}
    doubtful = {row_of[student] for student in strangers}
    add_to_roster(
        course,
        master.id,
        (
            replace(
                row, student=student_of.get(row) or register.student(row.lms, row.key, row.name)
            )
            for row in rows
            if row not in doubtful
        ),
    )
    return strangers
