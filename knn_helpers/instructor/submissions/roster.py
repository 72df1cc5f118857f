"""Who is on the grade sheets that were given for an assignment, as roster.json holds it."""

from collections.abc import Sequence
from dataclasses import dataclass

from knn_helpers.errors import UserError
from knn_helpers.instructor import stored
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.lms import blackboard, brightspace, moodle
from knn_helpers.instructor.lms.sheet import Enrolled, Sheet
from knn_helpers.instructor.submissions.people import (
    name_mismatches,
    possible_rows,
    with_earlier_matches,
    with_known,
    with_matches,
    with_rows,
)
from knn_helpers.instructor.submissions.submission import Submission

# Their downloads may leave open whose row is whose.
TAKES_MATCHES = (blackboard.NAME, brightspace.NAME)


@dataclass(frozen=True)
class Roster:
    rows: tuple[Enrolled, ...]


def load_roster(course: Course, id: str) -> Roster:
    path = course.grades(id) / "roster.json"
    return stored.load(path, Roster) if path.exists() else Roster(())


def save_roster(course: Course, id: str, roster: Roster) -> None:
    stored.save(course.grades(id) / "roster.json", roster)


def _used_for(course: Course, id: str, rows: Sequence[Enrolled]) -> str:
    """The other assignment that has these very Moodle participants, if any."""
    ours = {(row.lms, row.key, row.name) for row in rows if row.lms == moodle.NAME}
    for other in course.ids():
        theirs = {(row.lms, row.key, row.name) for row in load_roster(course, other).rows}
        if other != id and 2 * len(ours & theirs) > len(ours):
            return other
    return ""


def with_sheet(
    course: Course,
    id: str,
    sheet: Sheet,
    submissions: Sequence[Submission],
    matches: Sequence[str] = (),
) -> tuple[Roster, set[str]]:
    """The roster with this sheet's rows, and the students whose row seems to be somebody else's.

    Sheets add up, since each section may have its own. One of another class is refused.
    """
    if not submissions:
        raise UserError(f"Nothing is collected for {id}. Run `knn grade {id} PATH`.")
    if matches and sheet.lms not in TAKES_MATCHES:
        raise UserError(f"--match is for the sheets of {' and '.join(TAKES_MATCHES)}.")
    known = load_roster(course, id).rows
    merged = with_known(list(sheet.students.values()), known)
    merged = with_matches(merged, matches, submissions, id)
    if sheet.lms == brightspace.NAME:
        earlier = (
            r for other in course.ids() if other != id for r in load_roster(course, other).rows
        )
        merged = with_earlier_matches(merged, earlier)
    keys = {(row.lms, row.key) for row in sheet.students.values()}
    rows = [row for row in merged if (row.lms, row.key) in keys]
    joined = with_rows(submissions, rows, id)
    listed, mismatches = [s for s in joined if s.row], name_mismatches(joined)
    can_ask = sheet.lms in TAKES_MATCHES and any(possible_rows(submissions, rows, id).values())
    path, whose = sheet.grid.path, "assignment" if sheet.lms == moodle.NAME else "course"
    if not listed and sheet.lms == brightspace.NAME and not any(row.name for row in rows):
        raise UserError(
            f"{path} has no names, and Brightspace's download has nothing else to know a student "
            "by. Export it again with Last Name and First Name ticked. Nothing was written."
        )
    if not (listed or can_ask) or 2 * len(mismatches) > len(listed):
        example = submissions[0]
        raise UserError(
            f"{path} does not list the students who handed in {id}, such as {example.key} "
            f"({example.name or 'no name'}). Is it the sheet of another {whose}, or was the work "
            "downloaded anonymously? Nothing was written."
        )
    if all(s.lms != moodle.NAME for s in listed) and (other := _used_for(course, id, rows)):
        raise UserError(f"{path} is the worksheet of {other}. Download that of {id}.")
    doubtful = {s.row for s in listed if s.student in mismatches}
    kept = with_known([row for row in rows if row not in doubtful], known) if doubtful else merged
    return Roster(tuple(sorted(kept, key=lambda row: (row.lms, row.key)))), mismatches
