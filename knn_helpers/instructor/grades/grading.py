"""One run of the grader over what has been collected."""

import itertools
import math
import shutil
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from knn_helpers.errors import UserError, one_line
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.authoring.versions import explain_faults, read_submission
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.grades import score
from knn_helpers.instructor.grades.digests import run_digest, tests_digest
from knn_helpers.instructor.grades.gradebook.cells import register
from knn_helpers.instructor.grades.gradebook.records import Record
from knn_helpers.instructor.grades.gradebook.rows import Gradebook, open_gradebook
from knn_helpers.instructor.grades.handing_out import refuse_unfair_changes
from knn_helpers.instructor.grades.pages.formgrader import autograded_notebook
from knn_helpers.instructor.grades.pages.pictures import pictures_in
from knn_helpers.instructor.grades.publishing import write_results
from knn_helpers.instructor.grades.results import Result, read_results
from knn_helpers.instructor.lms.nbgrader import write_with_receipts
from knn_helpers.instructor.scoring.grader import Grader
from knn_helpers.instructor.scoring.verdicts import Code, Judgement, Ungraded
from knn_helpers.instructor.submissions.class_list import class_list
from knn_helpers.instructor.submissions.collecting import collect_in_place
from knn_helpers.instructor.submissions.submission import Submission
from knn_helpers.notebook.cells import Unreadable

# A kill loses at most one batch of work.
_BATCH_SIZE = 25
_BATCH_SECONDS = 2
_NOTHING_COLLECTED = "Nothing of this student's is in submitted/."


@dataclass(frozen=True)
class Summary:
    id: str
    results: list[Result]
    ran: int  # submissions whose code was run
    changes: dict[str, tuple[float, float | None]]  # totals before and after a regrade

    def lines(self) -> Iterator[str]:
        counts = Counter(result.status for result in self.results)
        tally = ", ".join(f"{count} {status}" for status, count in sorted(counts.items()))
        yield f"{self.id}: {tally or 'no students'}. Ran the code of {self.ran}."
        for student, (before, after) in self.changes.items():
            now = "no score" if after is None else f"{after:g}"
            yield one_line(f"Changed: {student}, from {before:g} to {now}.")
        for result in self.results:
            if result.status == "needs_attention":
                yield one_line(f"Needs attention: {result.student}. {result.notes[0]}")


class _Writer:
    """The one writer of scores. It saves records in batches, each in one transaction."""

    def __init__(self, course: Course, master: Master, book: Gradebook) -> None:
        self._course, self._master, self._book = course, master, book
        self._batch: list[tuple[Record, Submission]] = []
        self._flushed = time.monotonic()

    def add(self, record: Record, submission: Submission) -> None:
        self._batch.append((record, submission))
        if len(self._batch) >= _BATCH_SIZE or time.monotonic() > self._flushed + _BATCH_SECONDS:
            self.flush()

    def flush(self) -> None:
        course, id = self._course, self._master.id
        # Files change before the commit, so that no mark is made on an answer that has gone.
        with self._book.transaction():
            for record, submission in self._batch:
                saved = self._book.save(record, submission.name, submission.submitted_at)
                folder = course.autograded(record.student, id)
                if saved.problem:
                    shutil.rmtree(folder, ignore_errors=True)
                    shutil.rmtree(course.feedback(record.student, id).parent, ignore_errors=True)
                else:
                    pictures = pictures_in(
                        self._master, submission, "".join(saved.answers.values())
                    )
                    text = autograded_notebook(self._master, saved, pictures)
                    submitted = course.submitted(record.student, id)
                    write_with_receipts(folder / f"{id}.ipynb", text, submitted)
        self._batch, self._flushed = [], time.monotonic()


def _read(master: Master, submission: Submission, tests: str) -> tuple[Record, Code | None]:
    """A record that lacks only its verdicts, or that has a problem, and the code to run."""
    record = Record(submission.student, submission.digest, tests)
    if submission.problem or submission.missing:
        return replace(record, problem=submission.problem or _NOTHING_COLLECTED), None
    try:
        work, origin = read_submission(master, submission.read())
        files = submission.read_files()
    except (Unreadable, UserError) as cause:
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
    task_of: dict[str, str] = {}
    for task in master.tasks:
        own = score.automatic(task, outcome.verdicts.get(task.name), record.answers[task.name])
        points, task_of = points | own, task_of | dict.fromkeys(own, task.name)
    return replace(
        record, verdicts=outcome.verdicts, run_notes=outcome.notes, points=points, task_of=task_of
    )


def _changes(book: Gradebook, results: Sequence[Result]) -> dict[str, tuple[float, float | None]]:
    totals = {result.student: result.total for result in results}
    with book.transaction():
        earlier = book.earlier_totals()
        book.forget_earlier_totals()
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
    with course.lock():
        collect_in_place(course, master)
        submissions, tests = class_list(course, master), tests_digest(master)
        if not submissions:
            raise UserError(
                f"Nothing has been collected for {master.id}. Name a notebook, a folder or a "
                f"zip: `knn grade {master.id} PATH`."
            )
        refuse_unfair_changes(course, master)
        register(course, master)
        wanted = {s.student: s for s in submissions if chosen(s.student) and not s.graded_as}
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
                with book.transaction():
                    old = book.record(student)
                is_unchanged = old and old.run_digest == record.run_digest
                if old and is_unchanged and not (force or old.problem or old.doubts):
                    finish(_scored(master, record, Judgement(old.verdicts, old.run_notes)))
                else:
                    running[student] = record
                    yield student, code

        with open_gradebook(course, master.id) as book:
            writer = _Writer(course, master, book)
            progress(0, len(wanted))
            with book.transaction():
                for partner in (s for s in submissions if s.graded_as in wanted):
                    book.hand_over(partner.student, partner.graded_as)
                removed = [s for s in book.students() if s not in wanted and chosen(s)]
            for student in removed:
                writer.add(Record(student, problem=_NOTHING_COLLECTED), Submission(student, ""))
            for student, outcome in grader.judge_all(master, to_run()):
                finish(_scored(master, running.pop(student), outcome))
                ran += 1
            writer.flush()
            results = read_results(course, master, submissions, refuse_stale=False)
            write_results(course, master, results)
            return Summary(master.id, results, ran, _changes(book, results))
