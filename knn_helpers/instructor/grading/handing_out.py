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
from knn_helpers.instructor.gradebook import open_ledger, register
from knn_helpers.instructor.grading.digests import read_submitted
from knn_helpers.instructor.intake import collected
from knn_helpers.instructor.locking import course_lock
from knn_helpers.notebook.cells import Unreadable


def refuse_unfair_changes(course: Course, master: Master) -> bool:
    """Stop a master that cannot grade work which has a score. Returns whether any work has one."""
    record_versions(master, course.release(master.id))
    with open_ledger(course, master.id) as ledger, ledger.transaction():
        scored = {student for student in ledger.students() if ledger.marks(student)}
    if scored and any(origin.faults for origin in origins(master)):
        for submission in collected(course, master):
            if submission.student in scored and submission.notebook:
                with contextlib.suppress(Unreadable, OSError):
                    _, origin = read_submission(master, read_submitted(submission.notebook)[0])
                    if origin.faults:
                        raise UserError(
                            f"{master.id} has changed in a way that cannot be carried over to "
                            f"the graded notebook of {submission.student}. No score was changed. "
                            + explain_faults(origin)
                        )
    return bool(scored)


def hand_out(course: Course, masters: list[Master]) -> list[Path]:
    """Release, and keep a record of it. Returns the files that were out of date."""
    with course_lock(course):
        ungraded = [master for master in masters if not refuse_unfair_changes(course, master)]
        outdated = release(course, masters)
        for master in masters:
            record_versions(master, course.release(master.id))
        # The gradebook of a graded assignment changes only when its scores do.
        for master in ungraded:
            register(course, master)
    return outdated
