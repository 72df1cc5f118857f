"""One run of the grader over what has been collected."""

import itertools
import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from knn_helpers.errors import UserError
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.authoring.versions import (
    explain_faults,
    read_submission,
)
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.gradebook import Ledger, Record, open_ledger, register
from knn_helpers.instructor.grading.digests import read_submitted, run_digest, tests_digest
from knn_helpers.instructor.grading.handing_out import refuse_unfair_changes
from knn_helpers.instructor.grading.publishing import withdraw, write_autograded, write_results
from knn_helpers.instructor.grading.scores import graded_cells
from knn_helpers.instructor.grading.summary import Summary
from knn_helpers.instructor.intake import Submission, collected
from knn_helpers.instructor.locking import course_lock
from knn_helpers.instructor.results import Result
from knn_helpers.instructor.scoring.grader import Grader
from knn_helpers.instructor.scoring.verdicts import Code, Judgement, Ungraded
from knn_helpers.notebook.cells import Unreadable

# A kill loses at most one batch of work.
_BATCH_SIZE = 25
_BATCH_SECONDS = 2
_NOTHING_COLLECTED = "Nothing of this student's is in submitted/."


class _Writer:
    """The one writer. It saves records in batches, each in one transaction."""

    def __init__(self, course: Course, master: Master, ledger: Ledger) -> None:
        self._course, self._master, self._ledger = course, master, ledger
        self._batch: list[tuple[Record, Submission | None]] = []
        self._flushed = time.monotonic()

    def add(self, record: Record, submission: Submission | None = None) -> None:
        self._batch.append((record, submission))
        if len(self._batch) >= _BATCH_SIZE or time.monotonic() > self._flushed + _BATCH_SECONDS:
            self.flush()

    def flush(self) -> None:
        # Files change before the commit, so that no mark is made on an answer that has gone.
        with self._ledger.transaction():
            for record, submission in self._batch:
                known = (submission.name, submission.submitted_at) if submission else ()
                saved = self._ledger.save(record, *known)
                if saved.problem:
                    withdraw(self._course, saved.student, self._master.id)
                else:
                    write_autograded(self._course, self._master, saved)
        self._batch, self._flushed = [], time.monotonic()


def _read(master: Master, submission: Submission, tests: str) -> tuple[Record, Code | None]:
    """A record that lacks only its verdicts, or that has a problem, and the code to run."""
    record = Record(submission.student, tests_digest=tests)
    if submission.problem or not submission.notebook:
        return replace(record, problem=submission.problem or _NOTHING_COLLECTED), None
    try:
        data, digest = read_submitted(submission.notebook)
        record = replace(record, file_digest=digest)
        work, origin = read_submission(master, data)
        files = submission.read_files()
    except Unreadable as cause:
        return replace(record, problem=str(cause)), None
    except OSError as error:
        return replace(record, problem=f"The file cannot be read: {error.strerror}."), None
    except Exception as error:  # one submission must not stop the class
        return replace(record, problem=f"The grader failed on this file: {error!r}."), None
    if origin.faults:
        problem = f"It is from another version of the assignment. {explain_faults(origin)}"
        return replace(record, problem=problem), None
    if set(submission.student) & set('<>"'):  # the formgrader would take it for HTML
        return replace(record, problem='Rename this folder in submitted/ without <, > or ".'), None
    return replace(
        record,
        answers={task.name: work.answers.get(task.name, "") for task in master.tasks},
        own_code=work.own_code,
        remarks=work.remarks,
        repairs=work.notes,
    ), Code(origin.handout, work.cells, files, work.saved_checks, origin.letters)


def _scored(master: Master, record: Record, outcome: Judgement | Ungraded) -> Record:
    if isinstance(outcome, Ungraded):
        return replace(record, problem=outcome.reason)
    points: dict[str, float | None] = {}
    task_of = {}
    for task in master.tasks:
        for id, most in graded_cells(task).items():
            task_of[id] = task.name
            if task.is_written:
                points[id] = None if record.answers[task.name] else 0
            else:
                verdict = outcome.verdicts[task.name]
                points[id] = most if id in verdict.passed else None if verdict.doubt else 0
    return replace(
        record, verdicts=outcome.verdicts, run_notes=outcome.notes, points=points, task_of=task_of
    )


def _changes(ledger: Ledger, results: Sequence[Result]) -> dict[str, tuple[float, float | None]]:
    totals = {result.student: result.total for result in results}
    with ledger.transaction():
        earlier = ledger.earlier_totals()
        ledger.forget_earlier_totals()
    return {
        student: (before, after)
        for student, before in sorted(earlier.items())
        if (after := totals.get(student)) is None or not math.isclose(before, after, abs_tol=1e-9)
    }


def grade(
    course: Course,
    master: Master,
    grader: Grader,
    *,
    force: bool = False,
    chosen: Callable[[str], bool] = lambda student: True,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Summary:
    """Grade the chosen students and publish. Only `force` runs unchanged work again."""
    with course_lock(course):
        submissions, tests = list(collected(course, master)), tests_digest(master)
        if not submissions:
            raise UserError(
                f"Nothing has been collected for {master.id}. Name a notebook, a folder or a "
                f"zip: `knn grade {master.id} PATH`."
            )
        refuse_unfair_changes(course, master)
        register(course, master)
        wanted = {s.student: s for s in submissions if chosen(s.student)}
        running: dict[str, Record] = {}
        done, ran = itertools.count(1), 0

        def finish(record: Record) -> None:
            writer.add(record, wanted[record.student])
            progress(next(done), len(wanted))

        def to_run() -> Iterator[tuple[str, Code]]:
            for student, submission in wanted.items():
                record, code = _read(master, submission, tests)
                if code is None:
                    finish(record)
                    continue
                record = replace(record, run_digest=run_digest(tests, code, grader.confined))
                with ledger.transaction():
                    old = ledger.record(student)
                if (
                    old
                    and not (force or old.problem or old.doubts)
                    and old.run_digest == record.run_digest
                ):
                    finish(_scored(master, record, Judgement(old.verdicts, old.run_notes)))
                else:
                    running[student] = record
                    yield student, code

        with open_ledger(course, master.id) as ledger:
            writer = _Writer(course, master, ledger)
            progress(0, len(wanted))
            with ledger.transaction():
                removed = [s for s in ledger.students() if s not in wanted and chosen(s)]
            for student in removed:
                writer.add(Record(student, problem=_NOTHING_COLLECTED))
            for student, outcome in grader.judge_all(master, to_run()):
                finish(_scored(master, running.pop(student), outcome))
                ran += 1
            writer.flush()
            results = write_results(course, master, ledger, submissions)
            return Summary(master.id, results, ran, _changes(ledger, results))
