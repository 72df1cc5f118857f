"""Writing what follows from the gradebook. Every file here can be made again from it."""

import contextlib
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import replace

from knn_helpers.errors import UserError
from knn_helpers.files import write_atomically
from knn_helpers.instructor import pages
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.gradebook import Ledger, Record, open_ledger
from knn_helpers.instructor.grading.autograded import autograded_notebook
from knn_helpers.instructor.grading.delivery import deliver
from knn_helpers.instructor.grading.digests import read_submitted, tests_digest
from knn_helpers.instructor.grading.scores import doubt_note, marking_notes, scores_csv, task_result
from knn_helpers.instructor.intake import Submission, collected
from knn_helpers.instructor.results import Result


def write_autograded(course: Course, master: Master, record: Record) -> None:
    path = course.autograded(record.student, master.id) / f"{master.id}.ipynb"
    deliver(course, record.student, master.id, path, autograded_notebook(master, record))


def withdraw(course: Course, student: str, id: str) -> None:
    """Remove the files that speak of a score that no longer stands."""
    for folder in (course.feedback(student, id).parent, course.autograded(student, id)):
        with contextlib.suppress(FileNotFoundError):
            shutil.rmtree(folder)


def _is_of(record: Record, submission: Submission) -> bool:
    try:
        digest = read_submitted(submission.notebook)[1] if submission.notebook else ""
    except OSError:
        digest = ""
    return digest == record.file_digest


def _standings(
    master: Master, ledger: Ledger, submissions: Sequence[Submission]
) -> Iterator[tuple[Result, Record | None]]:
    """Each student's result, with its record if that is current. A stale score is no score."""
    tests = tests_digest(master)
    for submission in sorted(submissions, key=lambda s: s.student):
        student = submission.student
        with ledger.transaction():
            record, marks = ledger.record(student), ledger.marks(student)
            name = submission.name or ledger.name(student)
        result = Result(
            student,
            name,
            "missing" if submission.missing else "needs_attention",
            tuple(submission.notes),
            submitted_at=submission.submitted_at,
            flagged_late=submission.flagged_late,
        )
        is_current = record and record.tests_digest == tests and _is_of(record, submission)
        if submission.missing:
            yield result, None
        elif problem := submission.problem or (record.problem if record and is_current else ""):
            yield replace(result, notes=(problem, *result.notes)), None
        elif not (record and is_current and marks):
            problem = f"This work has not been graded yet. Run `knn grade {master.id}`."
            yield replace(result, notes=(problem, *result.notes)), None
        elif unsettled := record.unsettled(marks.waiting):
            yield replace(result, notes=(doubt_note(master, unsettled), *result.notes)), record
        else:
            notes = (*record.repairs, *record.run_notes, *marking_notes(master, record, marks))
            yield (
                replace(
                    result,
                    status="needs_marking" if marks.waiting else "graded",
                    notes=(*result.notes, *notes),
                    tasks={task.name: task_result(task, record, marks) for task in master.tasks},
                ),
                record,
            )


def write_results(
    course: Course, master: Master, ledger: Ledger, submissions: Sequence[Submission]
) -> list[Result]:
    feedback, results = pages.Feedback(course, master), []
    for result, record in _standings(master, ledger, submissions):
        student = result.student
        path = course.feedback(student, master.id)
        if record:
            write_autograded(course, master, record)
        else:
            withdraw(course, student, master.id)
        if result.tasks:
            deliver(course, student, master.id, path, feedback.page(result))
        else:
            shutil.rmtree(path.parent, ignore_errors=True)
        # The answers are left behind, so that a large class takes little more memory.
        tasks = {name: replace(task, answer="") for name, task in result.tasks.items()}
        results.append(replace(result, tasks=tasks))
    folder = course.grades(master.id)
    write_atomically(folder / "scores.csv", scores_csv(master, results))
    write_atomically(folder / "report.html", pages.report(master, results))
    return results


def publish(course: Course, master: Master) -> list[Result]:
    """Write scores.csv, the feedback and the report with the latest marks. Hold the lock.

    The results that are returned have no `answer` text.
    """
    tests = tests_digest(master)
    with open_ledger(course, master.id) as ledger:
        with ledger.transaction():
            records = (
                ledger.record(student)
                for student in ledger.students()
                if course.submitted(student, master.id).is_dir()
            )
            is_stale = any(r and not r.problem and r.tests_digest != tests for r in records)
        if is_stale:
            raise UserError(
                f"The tests of {master.id} have changed since it was graded. "
                f"Run `knn grade {master.id}` first."
            )
        return write_results(course, master, ledger, list(collected(course, master)))
