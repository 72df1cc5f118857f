"""The class as it stands in submitted/ and on the grade sheets. Listing it writes nothing."""

from collections.abc import Sequence
from dataclasses import replace

from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.submissions.pairs import with_pairs
from knn_helpers.instructor.submissions.people import StudentIds, with_rows
from knn_helpers.instructor.submissions.roster import Roster, load_roster
from knn_helpers.instructor.submissions.student_folder import StudentFolder
from knn_helpers.instructor.submissions.submission import Submission


def handed_in(course: Course, master: Master) -> list[Submission]:
    return [StudentFolder(master, folder).submission() for folder in course.handed_in(master.id)]


def with_roster(
    course: Course, master: Master, submissions: Sequence[Submission], roster: Roster
) -> list[Submission]:
    """The submissions under the names on the sheets, with partners and the missing; by id."""
    id = master.id
    everyone = [
        replace(s, name=s.row.name) if s.row and s.row.name else s
        for s in with_rows(submissions, roster.rows, id)
    ]
    ids, present = StudentIds(course, id), {s.row for s in everyone}
    students = {s.student for s in everyone}
    for row in roster.rows:
        if row not in present and (student := ids.take(row.lms, row.key, row.name)) not in students:
            everyone.append(Submission(student, row.name, row.lms, row.key, row, missing=True))
    return with_pairs(course, master, everyone)


def class_list(course: Course, master: Master) -> list[Submission]:
    return with_roster(course, master, handed_in(course, master), load_roster(course, master.id))
