"""The class as it stands in submitted/ and on the grade sheets."""

from collections.abc import Iterator
from dataclasses import replace

from knn_helpers.errors import UserError
from knn_helpers.instructor.archive import refuse_unfinished_archive
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.intake.roster import load_roster, match
from knn_helpers.instructor.intake.shelf import Shelf
from knn_helpers.instructor.intake.submission import Submission


def submission_of(course: Course, master: Master, student: str) -> Submission:
    """What counts for one student who has a folder in submitted/."""
    shelf = Shelf(course, master, student)
    try:
        return shelf.settle(shelf.load())
    except (UserError, OSError) as error:
        return Submission(student, "", problem=str(error), key=student)


def handed_in(course: Course, master: Master) -> list[Submission]:
    refuse_unfinished_archive(course)
    students = sorted(folder.name for folder in course.root.glob("submitted/*/"))
    return [
        submission_of(course, master, student)
        for student in students
        if course.submitted(student, master.id).is_dir()
    ]


def collected(course: Course, master: Master) -> Iterator[Submission]:
    """Everyone who handed something in, by whatever way, and then those known to be missing."""
    submissions = handed_in(course, master)
    rows = load_roster(course, master.id).rows
    row_of = match(rows, submissions)
    for submission in submissions:
        row = row_of.get(submission.student)
        yield replace(submission, name=row.name) if row and row.name else submission
    present, students = set(row_of.values()), {submission.student for submission in submissions}
    for row in rows:
        if row not in present and row.student not in students:
            yield Submission(row.student, row.name, missing=True, lms=row.lms, key=row.key)
