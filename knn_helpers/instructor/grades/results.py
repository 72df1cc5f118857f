"""Each student's status and points, from the gradebook as it stands. A stale score is no score."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from knn_helpers.errors import UserError
from knn_helpers.instructor.authoring.master import Master, Task
from knn_helpers.instructor.authoring.rubric import rubric_of
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.grades import score
from knn_helpers.instructor.grades.digests import tests_digest
from knn_helpers.instructor.grades.gradebook.records import Marks, Record
from knn_helpers.instructor.grades.gradebook.rows import open_gradebook
from knn_helpers.instructor.scoring.verdicts import Verdict
from knn_helpers.instructor.submissions.submission import Submission

Status = Literal["graded", "needs_marking", "needs_attention", "missing"]
_TESTS = {"core": "Hidden tests of ordinary inputs", "edge": "Hidden tests of the edge cases"}


@dataclass(frozen=True)
class Line:
    """A hidden test, or an item of a rubric."""

    text: str
    points: float
    most: float


@dataclass(frozen=True)
class TaskResult:
    points: float | None  # manual marks included; None while a written answer waits
    answer: str  # the student's code or prose
    verdict: Verdict | None = None  # None for a written answer
    comment: str = ""  # the instructor's
    lines: tuple[Line, ...] = ()  # where its points come from
    automatic: float | None = None  # what the tests gave, if the instructor has overruled them
    extra_credit: float = 0


@dataclass(frozen=True)
class Result:
    student: str
    name: str
    status: Status
    notes: tuple[str, ...] = ()  # what was repaired, or why there is no score
    tasks: dict[str, TaskResult] = field(default_factory=dict)  # empty without a score
    total: float | None = None  # the points so far, before any late penalty
    graded_as: str = ""  # the partner who handed this work in
    own_code: tuple[str, ...] = ()  # the cells that answer nothing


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


def _test_lines(task: Task, record: Record, marks: Marks) -> Iterator[Line]:
    for number, test in enumerate(task.tests, 1):
        kind = _TESTS.get(test.grade_id.rpartition("_")[2], f"Hidden test {number}")
        points = marks.scores.get(test.grade_id, record.points.get(test.grade_id) or 0)
        yield Line(kind, min(points, test.points), test.points)


def _as_it_stands(task: Task, ticked: str) -> str:
    """Students see only what the scheme shows them today, so a correction takes a secret back."""
    kept = (item.text for item in rubric_of(task)[1] if ticked.startswith(item.text))
    return max(kept, key=len, default="An item that has since been reworded.")


def _task_result(task: Task, record: Record, marks: Marks) -> TaskResult:
    name, answer = task.name, record.answers[task.name]
    ids = [id for id, owner in record.task_of.items() if owner == name]
    lines = tuple(_test_lines(task, record, marks))
    automatic = sum(record.points[id] or 0 for id in ids)
    is_overruled = bool(lines) and not math.isclose(automatic, sum(line.points for line in lines))
    ticked = record.ticked.get(name)
    if ticked and ticked.is_the_mark(answer, marks.scores.get(name), task.points):
        lines = tuple(
            Line(_as_it_stands(task, text), share * task.points * earned, share * task.points)
            for text, share, earned in ticked.items
        )
    return TaskResult(
        None if name in marks.waiting else score.earned(record, marks, name),
        answer,
        record.verdicts.get(name),
        marks.comments.get(name, ""),
        lines,
        automatic if is_overruled else None,
        sum(marks.extra_credit.get(id, 0) for id in ids),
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
    tasks = {task.name: _task_result(task, record, marks) for task in master.tasks}
    notes = (*submission.notes, *record.repairs, *record.run_notes, *_marking_notes(record, marks))
    status: Status = "needs_marking" if marks.waiting else "graded"
    total, author = score.total(record, marks), submission.graded_as
    return Result(submission.student, name, status, notes, tasks, total, author, record.own_code)


def read_results(
    course: Course, master: Master, submissions: Sequence[Submission], refuse_stale: bool = True
) -> list[Result]:
    """One for each submission, with the latest marks. Nothing is written but a backup."""
    tests, results = tests_digest(master), []
    with open_gradebook(course, master.id) as book:
        for submission in submissions:
            student = submission.graded_as or submission.student
            with book.transaction():
                record, marks = book.record(student), book.marks(student)
                name = submission.name or book.name(submission.student)
            if record and refuse_stale and not record.problem and record.tests_digest != tests:
                raise UserError(
                    f"The tests of {master.id} have changed since it was graded. "
                    f"Run `knn grade {master.id}` first."
                )
            if record and (record.tests_digest, record.file_digest) != (tests, submission.digest):
                record = None
            results.append(_result(master, submission, name, record, marks))
    return results
