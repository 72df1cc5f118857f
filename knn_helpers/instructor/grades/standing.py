"""What every export starts from: each student's result, lateness and final score."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.grades.late_policy import FILE, Policy
from knn_helpers.instructor.grades.lateness import Lateness, lateness_of_class
from knn_helpers.instructor.grades.results import Result, read_results
from knn_helpers.instructor.grades.score import figure, final_score, percent_for_points
from knn_helpers.instructor.submissions.submission import Submission

# Work is taken for a past term's if it was collected this long before the assignment's newest.
_BEHIND_NEWEST = timedelta(days=60)
# Or, for a sheet, this long ago: a term in which nobody has handed in yet has no newer work.
_TOO_OLD_FOR_SHEET = timedelta(days=120)


@dataclass(frozen=True)
class Standing:
    submission: Submission
    result: Result
    lateness: Lateness
    out_of: float
    is_old: bool  # and so it is not exported

    @property
    def status(self) -> str:
        return "long old" if self.is_old else self.result.status

    @property
    def points_so_far(self) -> float | None:
        if self.is_old or self.result.total is None:
            return None
        return final_score(self.result.total, self.out_of, self.lateness.percent)

    @property
    def points(self) -> float | None:
        """None unless every answer has been marked."""
        return self.points_so_far if self.status == "graded" else None

    @property
    def late_remark(self) -> str:
        if self.points is None or not self.lateness.percent:
            return self.lateness.reason or self.lateness.doubt
        total, points = figure(self.result.total or 0), figure(self.points)
        penalty = f"{self.lateness.percent:g}% of {self.out_of:g} points"
        return f"{self.lateness.reason}: {total} less {penalty} leaves {points}"


def _old_students(submissions: Sequence[Submission], for_sheet: bool) -> set[str]:
    times = {s.student: s.collected_at for s in submissions if s.collected_at}
    limits = [time - _BEHIND_NEWEST for time in times.values()]
    if for_sheet:
        limits.append(datetime.now(UTC) - _TOO_OLD_FOR_SHEET)
    limit = max(limits, default=datetime.now(UTC))
    return {student for student, time in times.items() if time < limit}


def standings(
    course: Course,
    master: Master,
    submissions: Sequence[Submission],
    policy: Policy,
    include_old: bool = False,
    for_sheet: bool = False,
) -> list[Standing]:
    results = read_results(course, master, submissions)
    lateness = lateness_of_class(master.id, policy, submissions, course.students())
    old = set() if include_old else _old_students(submissions, for_sheet)
    everyone = []
    for submission, result in zip(submissions, results, strict=True):
        student, most = submission.student, master.points
        late = Lateness() if student in old else lateness[student]
        if policy.penalty and late.days and result.total:
            lost = policy.penalty(student, result.total, late.seconds)
            late = replace(late, percent=percent_for_points(lost, result.total, most))
        everyone.append(Standing(submission, result, late, most, student in old))
    return everyone


def section(title: str, lines: Sequence[str]) -> list[str]:
    return [f"{title} ({len(lines)}):", *(f"  {line}" for line in lines)] if lines else []


def late_lines(standings: Sequence[Standing]) -> list[str]:
    late = [f"{s.submission.who}: {s.late_remark}" for s in standings if s.lateness.reason]
    unsure = [f"{s.submission.who}: {s.lateness.doubt}" for s in standings if s.lateness.doubt]
    return [
        *section("Late", late),
        *section(f"No penalty until you give the days under days_late in {FILE}", unsure),
    ]


def old_lines(standings: Sequence[Standing], option: str = "--include-old") -> list[str]:
    submissions = (standing.submission for standing in standings if standing.is_old)
    old = [f"{s.who}: collected {s.collected_at:%Y-%m-%d}" for s in submissions]
    ways_on = (
        "If this work is a past term's, put that term away with `knn archive NAME`. "
        f"To export it all the same, add {option}."
    )
    return [*section("Not exported, as the work is long old", old), ways_on] if old else []
