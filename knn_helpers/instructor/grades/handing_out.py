"""Changing an assignment while a class is working on it."""

import contextlib
from pathlib import Path

from knn_helpers.errors import UserError
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.authoring.release import release
from knn_helpers.instructor.authoring.versions import (
    explain_faults,
    origins,
    read_submission,
    record_versions,
)
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.grades.gradebook.cells import register
from knn_helpers.instructor.grades.gradebook.rows import open_gradebook
from knn_helpers.instructor.submissions.class_list import handed_in
from knn_helpers.notebook.cells import Unreadable


def refuse_unfair_changes(course: Course, master: Master) -> bool:
    """Stop a master that cannot grade work which has a score. Returns whether any work has one."""
    record_versions(master, course.release(master.id))
    with open_gradebook(course, master.id) as book, book.transaction():
        scored = {student for student in book.students() if book.marks(student)}
    if scored and any(origin.faults for origin in origins(master)):
        for submission in handed_in(course, master):
            origin = None
            with contextlib.suppress(Unreadable, UserError, OSError):
                _, origin = read_submission(master, submission.read())
            if submission.student in scored and origin and origin.faults:
                raise UserError(
                    f"{master.id} has changed in a way that cannot be carried over to the graded "
                    f"notebook of {submission.student}. No score was changed. "
                    + explain_faults(origin)
                )
    return bool(scored)


def hand_out(course: Course, masters: list[Master]) -> list[Path]:
    """Release, and keep a record of it. Returns the files that were out of date."""
    with course.lock():
        ungraded = [master for master in masters if not refuse_unfair_changes(course, master)]
        outdated = release(course, masters)
        course.add_placeholders()
        for master in masters:
            record_versions(master, course.release(master.id))
        # The gradebook of a graded assignment changes only when its scores do.
        for master in ungraded:
            register(course, master)
    return outdated
