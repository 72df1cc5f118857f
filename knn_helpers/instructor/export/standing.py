"""Where each student stands at the moment of an export: the latest marks, and lateness."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from knn_helpers.instructor import grading, intake
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.export.late_policy import FILE, Policy
from knn_helpers.instructor.export.lateness import Lateness, lateness_of_class
from knn_helpers.instructor.intake.roster import Enrolled, load_roster, match
from knn_helpers.instructor.results import Result

# Work is taken for a past term's if it was collected this long before the assignment's newest.
_BEHIND_NEWEST = timedelta(days=60)
# Or, for a sheet, this long ago: a term in which nobody has handed in yet has no newer work.
_TOO_OLD_FOR_SHEET = timedelta(days=120)


@dataclass(frozen=True)
class Standing:
    submission: intake.Submission
    result: Result
    row: Enrolled | None
    lateness: Lateness
    out_of: float
    is_old: bool = False  # and so its result has no score

    @property
    def who(self) -> str:
        student, name = self.submission.student, self.submission.name
        return f"{student} ({name})" if name and name != student else student

    @property
    def points(self) -> float | None:
        """After the late penalty; None unless the score is final."""
        if self.result.status != "graded" or self.result.total is None:
            return None
        return self.lateness.points(self.result.total, self.out_of)

    @property
    def late_remark(self) -> str:
        if self.points is None or not self.lateness.percent:
            return self.lateness.reason or self.lateness.doubt
        total, points = figure(self.result.total or 0), figure(self.points)
        penalty = f"{self.lateness.percent:g}% of {self.out_of:g} points"
        return f"{self.lateness.reason}: {total} less {penalty} leaves {points}"


def figure(value: float) -> str:
    """To two decimal places, as both LMSs show grades. Both read a point in any language."""
    return f"{value + 1e-9:.2f}".rstrip("0").removesuffix(".")


def _old_students(submissions: Sequence[intake.Submission], for_sheet: bool) -> set[str]:
    times = {s.student: s.collected_at for s in submissions if s.collected_at}
    limits = [time - _BEHIND_NEWEST for time in times.values()]
    if for_sheet:
        limits.append(datetime.now(UTC) - _TOO_OLD_FOR_SHEET)
    limit = max(limits, default=datetime.now(UTC))
    return {student for student, time in times.items() if time < limit}


def standings(
    course: Course,
    master: Master,
    policy: Policy,
    include_old: bool = False,
    for_sheet: bool = False,
) -> list[Standing]:
    """What every export starts from. Callers hold the course's lock."""
    results = {result.student: result for result in grading.publish(course, master)}
    submissions = list(intake.collected(course, master))
    row_of = match(load_roster(course, master.id).rows, submissions)
    others = (folder.name for folder in course.root.glob("submitted/*/"))
    lateness = lateness_of_class(master.id, policy, submissions, row_of, others)
    for student, late in lateness.items():
        if policy.penalty and late.days and (total := results[student].total):
            lost = policy.penalty(student, total, late.seconds)
            percent = 100 * (
                lost / master.points if lost < total else max(1, total / master.points)
            )
            lateness[student] = replace(late, percent=percent)
    old = set() if include_old else _old_students(submissions, for_sheet)
    for student in old:
        results[student] = replace(results[student], status="needs_attention", tasks={})
        lateness[student] = Lateness()
    return [
        Standing(s, results[who], row_of.get(who), lateness[who], master.points, who in old)
        for who, s in {s.student: s for s in submissions}.items()
    ]


def section(title: str, lines: Sequence[str]) -> list[str]:
    return [f"{title} ({len(lines)}):", *(f"  {line}" for line in lines)] if lines else []


def late_lines(standings: Sequence[Standing]) -> list[str]:
    late = [f"{s.who}: {s.late_remark}" for s in standings if s.lateness.reason]
    unsure = [f"{s.who}: {s.lateness.doubt}" for s in standings if s.lateness.doubt]
    return [
        *section("Late", late),
        *section(f"No penalty until you give the days under days_late in {FILE}", unsure),
    ]


def old_lines(standings: Sequence[Standing], option: str = "--include-old") -> list[str]:
    old = [
        f"{s.who}: collected {s.submission.collected_at:%Y-%m-%d}" for s in standings if s.is_old
    ]
    ways_on = (
        "If this work is a past term's, put that term away with `knn archive NAME`. "
        f"To export it all the same, add {option}."
    )
    return [*section("Not exported, as the work is long old", old), ways_on] if old else []
