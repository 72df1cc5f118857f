"""How late each student is: a pure function of the policy and stored facts."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from itertools import product
from typing import TypeVar

from knn_helpers.errors import UserError, did_you_mean
from knn_helpers.instructor.grades.late_policy import FILE, Policy, fault
from knn_helpers.instructor.grades.score import percent_for_days
from knn_helpers.instructor.lms import canvas
from knn_helpers.instructor.lms.times import read_time
from knn_helpers.instructor.submissions.people import by_name
from knn_helpers.instructor.submissions.submission import Submission

T = TypeVar("T")


@dataclass(frozen=True)
class Lateness:
    days: int = 0
    percent: float = 0  # of the assignment's points
    reason: str = ""  # for the student and the instructor
    doubt: str = ""  # for the instructor: why no penalty could be worked out
    seconds: float = 0


def days_begun(due: datetime, time: datetime) -> int:
    """Each day ends at the deadline's time on the local clock, so one may have 23 or 25 hours."""
    time = time.astimezone(UTC)
    days = max(0, math.floor((time - due) / timedelta(days=1)) - 1)
    while (due + timedelta(days=days)).astimezone(UTC) < time:
        days += 1
    return days


def _by_student(
    where: str, given: Mapping[str, T], known: Mapping[str, set[str]], others: Iterable[str]
) -> dict[str, T]:
    values: dict[str, T] = {}
    for name, value in given.items():
        students = known.get(name) or known.get(name.casefold()) or set()
        if not students and name not in others:
            problem = f"nobody called {name!r} has handed in or is on a grade sheet."
            raise fault(where, problem + did_you_mean(name.casefold(), known))
        if len(students) > 1:
            raise fault(where, f"{name!r} could be {' or '.join(sorted(students))}. Use the id.")
        for student in students:
            if student in values:
                raise fault(where, f"{student} is there twice, once as {name!r}.")
            values[student] = value
    return values


def _sheet_time(text: str, student: str) -> datetime:
    try:
        return read_time(text)
    except ValueError as error:
        raise UserError(
            f"The sheet's time for {student}, {text!r}, is unreadable or has two meanings. "
            "Export with a sheet that no spreadsheet has changed, write the time like "
            f"2026-10-23 17:05, or give the days under days_late in {FILE}."
        ) from error


def _late(policy: Policy, days: int, seconds: float, detail: str = "") -> Lateness:
    reason = f"{days} day{'' if days == 1 else 's'} late{detail}"
    percent = percent_for_days(days, policy.percent_per_day)
    return Lateness(days, percent, reason, seconds=seconds) if days else Lateness()


def _lateness(policy: Policy, submission: Submission) -> Lateness:
    def placed(time: datetime) -> datetime:
        if not (time.tzinfo or policy.lms_zone):
            raise fault("timezone", 'the LMS gives none. Add a line like timezone = "Europe/Rome".')
        return time if time.tzinfo else time.replace(tzinfo=policy.lms_zone)

    student, row = submission.student, submission.row
    if student in policy.days_late:
        return _late(policy, policy.days_late[student], policy.days_late[student] * 86_400)
    if submission.flagged_late:
        extended = " (there is an extension)" if student in policy.extensions else ""
        return Lateness(doubt=f"{submission.lms} says LATE and gives no time{extended}")
    if policy.due is None or submission.missing:
        return Lateness()

    time, from_sheet = submission.submitted_at, False
    if time is None and row and row.modified:
        time, from_sheet = _sheet_time(row.modified, student), True
    if time is None:
        return Lateness(doubt="" if submission.lms == canvas.NAME else "no time is known")
    due = policy.extensions.get(student, policy.due)
    if student not in policy.extensions and row and row.extended_to:
        due = placed(_sheet_time(row.extended_to, student)).astimezone(due.tzinfo)
    time = placed(time).astimezone(due.tzinfo)
    days = days_begun(due, time)
    if days and from_sheet and submission.superseded:
        return Lateness(doubt="the late time on the sheet is not that of the attempt that counts")
    return _late(
        policy,
        days,
        time.timestamp() - due.timestamp(),
        f" (handed in {time:%Y-%m-%d %H:%M %Z}, due {due:%Y-%m-%d %H:%M %Z})",
    )


def _of_team(policy: Policy, team: Sequence[Submission]) -> Lateness:
    """A pair has one grade: its earliest copy counts, and so does either's extension or waiver."""
    stated = [member for member in team if member.student in policy.days_late]
    found = []
    for member, copy in product(stated or team, (s for s in team if s.has_copy or not s.graded_as)):
        row = copy.row and replace(
            copy.row, extended_to=member.row.extended_to if member.row else ""
        )
        found.append(_lateness(policy, replace(copy, student=member.student, row=row)))
    return min(found, key=lambda late: (late.days, bool(late.doubt)))


def lateness_of_class(
    id: str, policy: Policy, submissions: Sequence[Submission], others: Iterable[str] = ()
) -> dict[str, Lateness]:
    """By student. The policy may also name `others`, who have not handed this assignment in."""
    known, others = by_name(submissions, id), set(others)
    policy = replace(
        policy,
        extensions=_by_student(f"{id}.extensions", policy.extensions, known, others),
        days_late=_by_student(f"{id}.days_late", policy.days_late, known, others),
    )
    teams: dict[str, list[Submission]] = defaultdict(list)
    for submission in submissions:
        teams[submission.graded_as or submission.student].append(submission)
    found = {author: _of_team(policy, team) for author, team in teams.items()}
    return {s.student: found[s.graded_as or s.student] for s in submissions}
