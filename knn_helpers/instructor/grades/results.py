"""Each student's status and points, from the gradebook as it stands. A stale score is no score."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from knn_helpers.errors import UserError
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.grades import score
from knn_helpers.instructor.grades.digests import tests_digest
from knn_helpers.instructor.grades.gradebook.records import Marks, Record
from knn_helpers.instructor.grades.gradebook.rows import open_gradebook
from knn_helpers.instructor.scoring.verdicts import Verdict
from knn_helpers.instructor.submissions.submission import Submission

Status = Literal["graded", "needs_marking", "needs_attention", "missing"]


@dataclass(frozen=True)
class TaskResult:
    points: float | None  # manual marks included; None while a written answer waits
    answer: str  # the student's code or prose
    verdict: Verdict | None = None  # None for a written answer
    comment: str = ""  # the instructor's


@dataclass(frozen=True)
class Result:
    student: str
    name: str
    status: Status
    notes: tuple[str, ...] = ()  # what was repaired, or why there is no score
    tasks: dict[str, TaskResult] = field(default_factory=dict)  # empty without a score
    total: float | None = None  # the points so far, before any late penalty


def _marking_notes(record: Record, marks: Marks) -> Iterator[str]:
    latest = {mark.grade_id: mark for mark in record.retired_marks}
    for id in record.points:
        given, most = marks.scores.get(id), marks.maxima.get(id, 0)
        if id in marks.waiting and id in latest:
            yield f"The answer changed after {id} was marked {latest[id]}, so it waits again."
        if given and given > most:
            yield f"The mark of {given:g} for {id} counts as its maximum, {most:g}."
        elif id in record.adjusted and given == record.adjusted[id][0]:
            why = record.adjusted[id][1]
            yield f"The mark for {id} {why}, and counts as {given:g} of {most:g}."


def _doubt_note(master: Master, doubts: dict[str, str]) -> str:
    names: dict[str, list[str]] = {}
    for name, doubt in doubts.items():
        names.setdefault(doubt, []).append(name)
    causes = " ".join(f"{', '.join(group)}: {doubt}" for doubt, group in names.items())
    return (
        f"It may work where it was written. {causes} To settle it, install what is lacking, or put "
        f"a lacking file in the student's folder in submitted/, and run `knn grade {master.id}`; "
        "or give the failed tests their points, 0 included, in the formgrader."
    )


def _result(
    master: Master, submission: Submission, name: str, record: Record | None, marks: Marks | None
) -> Result:
    def held(why: str) -> Result:
        return Result(submission.student, name, "needs_attention", (why, *submission.notes))

    if submission.missing:
        return Result(submission.student, name, "missing")
    if submission.problem:
        return held(f"{submission.problem} {submission.way_on}".rstrip())
    if record and record.problem:
        return held(record.problem)
    if not (record and marks):
        return held(f"This work has not been graded yet. Run `knn grade {master.id}`.")
    if unsettled := record.unsettled(marks.waiting):
        return held(_doubt_note(master, unsettled))
    tasks = {
        task.name: TaskResult(
            None if task.name in marks.waiting else score.earned(record, marks, task.name),
            record.answers[task.name],
            record.verdicts.get(task.name),
            marks.comments.get(task.name, ""),
        )
        for task in master.tasks
    }
    notes = (*submission.notes, *record.repairs, *record.run_notes, *_marking_notes(record, marks))
    status: Status = "needs_marking" if marks.waiting else "graded"
    return Result(submission.student, name, status, notes, tasks, score.total(record, marks))


def read_results(
    course: Course, master: Master, submissions: Sequence[Submission], refuse_stale: bool = True
) -> list[Result]:
    """One for each submission, with the latest marks. Nothing is written but a backup."""
    tests, results = tests_digest(master), []
    with open_gradebook(course, master.id) as book:
        for submission in submissions:
            student = submission.student
            with book.transaction():
                record, marks = book.record(student), book.marks(student)
                name = submission.name or book.name(student)
            if record and refuse_stale and not record.problem and record.tests_digest != tests:
                raise UserError(
                    f"The tests of {master.id} have changed since it was graded. "
                    f"Run `knn grade {master.id}` first."
                )
            if record and (record.tests_digest, record.file_digest) != (tests, submission.digest):
                record = None
            results.append(_result(master, submission, name, record, marks))
    return results
