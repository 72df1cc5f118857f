"""One assignment's rows in the gradebook, student by student."""

import re
from collections.abc import Iterator, Set
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from typing import Any

import sqlalchemy as sql
from nbgrader import api
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.orm import Session

from knn_helpers.instructor import stored
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.grades.gradebook.backups import back_up, refuse_if_graded_before
from knn_helpers.instructor.grades.gradebook.database import RECORDS, open_database
from knn_helpers.instructor.grades.gradebook.records import Marks, Record, RetiredMark, Ticked
from knn_helpers.instructor.grades.score import total
from knn_helpers.notebook.prose import FIGURE_TAG

# The formgrader puts names into its pages as they are.
_NOT_MARKUP = str.maketrans('<>"&', "‹›”＆")


@dataclass(frozen=True)
class _Rows:
    submission: Any = None
    notebook: Any = None
    grades: dict[str, Any] = field(default_factory=dict)
    comments: dict[str, Any] = field(default_factory=dict)
    maxima: dict[str, float] = field(default_factory=dict)

    def marks(self) -> Marks:
        grades = self.grades.items()
        return Marks(
            {id: g.manual_score for id, g in grades if g.manual_score is not None},
            {id: g.extra_credit for id, g in grades if g.extra_credit is not None},
            frozenset(id for id, g in grades if g.needs_manual_grade and g.manual_score is None),
            {name: c.manual_comment for name, c in self.comments.items() if c.manual_comment},
            self.maxima,
        )


def find_notebook(session: Session, id: str) -> Any:
    query = sql.select(api.Notebook).join(api.Assignment)
    return session.scalar(query.where(api.Notebook.name == id, api.Assignment.name == id))


def _is_same(earlier: str, now: str) -> bool:
    """The first release's records name no pasted picture."""
    unnamed = re.sub(FIGURE_TAG, "", now) if "(attachment:" in earlier else now
    return earlier.split() in (now.split(), unnamed.split())


def _retired(
    record: Record, maxima: dict[str, float], grades: dict[str, Any], comments: dict[str, Any]
) -> Record:
    """`record`, now holding the marks and comments of these rows."""
    marks = [
        RetiredMark(id, record.answer_under(id), grade.manual_score, grade.extra_credit, maxima[id])
        for id, grade in grades.items()
        if grade.manual_score is not None or grade.extra_credit is not None
    ]
    said = {name: row.manual_comment for name, row in comments.items() if row.manual_comment}
    return replace(
        record,
        retired_marks=(*record.retired_marks, *marks),
        retired_comments=record.retired_comments | said,
    )


def _with_comments_moved(old: Record, new: Record, comments: dict[str, Any]) -> Record:
    """`old`, now holding each comment whose answer has gone."""
    earlier = list(old.earlier_comments)
    for task, row in comments.items():
        answer = old.answers.get(task, "")
        if new.problem or not _is_same(answer, new.answers.get(task, "")):
            earlier += [(task, answer, row.manual_comment)] if row.manual_comment else []
            # With a new id, a formgrader page that shows the old answer cannot comment on this one.
            row.id, row.manual_comment = api.new_uuid(), None
    return replace(old, earlier_comments=tuple(earlier))


def _carried_over(mark: RetiredMark, most: float) -> tuple[float | None, str]:
    """A mark keeps its share of a maximum that has changed."""
    if mark.score is None or not mark.out_of or mark.out_of == most:
        return mark.score, ""
    return mark.score / mark.out_of * most, f"was {mark.score:g} of {mark.out_of:g}"


class Gradebook:
    """Call its methods within `transaction()`."""

    def __init__(self, session: Session, id: str) -> None:
        self._session, self._id = session, id
        notebook = find_notebook(session, id) or api.Notebook()
        self._notebook_id, self._assignment_id = notebook.id, notebook.assignment_id
        self._grade_cells = {cell.id: cell.name for cell in notebook.grade_cells}
        self._maxima = {cell.name: cell.max_score for cell in notebook.grade_cells}
        self._solution_cells = {cell.id: cell.name for cell in notebook.solution_cells}
        self._ours = RECORDS.c.assignment == id

    def transaction(self) -> Any:
        return self._session.begin()

    def students(self) -> list[str]:
        return list(self._session.scalars(sql.select(RECORDS.c.student).where(self._ours)))

    def is_empty(self) -> bool:
        query = sql.select(api.SubmittedAssignment.id).filter_by(assignment_id=self._assignment_id)
        return not (self.students() or self._session.scalar(query))

    def record(self, student: str) -> Record | None:
        query = sql.select(RECORDS.c.record).where(self._ours, RECORDS.c.student == student)
        text = self._session.scalar(query)
        return stored.loads(text, Record, "gradebook.db") if text else None

    def marks(self, student: str) -> Marks | None:
        """None if the gradebook has no submission of this student's."""
        rows = self._rows(student)
        return rows.marks() if rows.notebook else None

    def name(self, student: str) -> str:
        row = self._session.get(api.Student, student)
        return " ".join(filter(None, (row.first_name, row.last_name))) if row else ""

    def earlier_totals(self) -> dict[str, float]:
        """What the students who were graded again had before, until `forget_earlier_totals`."""
        query = sql.select(RECORDS.c.student, RECORDS.c.earlier_total).where(self._ours)
        return {id: total for id, total in self._session.execute(query) if total is not None}

    def forget_earlier_totals(self) -> None:
        self._session.execute(RECORDS.update().where(self._ours).values(earlier_total=None))

    def save(self, record: Record, name: str = "", submitted_at: datetime | None = None) -> Record:
        """Replace the student's record and automatic scores. A mark stays with its answer."""
        rows = self._rows(record.student)
        # Marks that were made before any record of ours are taken to be on these answers.
        before = self.record(record.student)
        old, earlier_total = before or record, total(before, rows.marks()) if before else None
        old = _with_comments_moved(old, record, rows.comments)
        outdated = {
            id: grade
            for id, grade in rows.grades.items()
            if record.problem or not _is_same(old.answer_under(id), record.answer_under(id))
        }
        old = _retired(old, self._maxima, outdated, {})
        record = replace(
            record,
            retired_marks=old.retired_marks,
            retired_comments=old.retired_comments,
            adjusted=old.adjusted,
            ticked=old.ticked,
            earlier_comments=old.earlier_comments,
        )
        extension = rows.submission.extension if rows.submission else old.retired_extension
        if record.problem:
            record = replace(record, retired_extension=extension)
            # nbgrader reads a submission without scores as a zero, so it must not see one.
            self._delete(*rows.grades.values(), *rows.comments.values())
            self._delete(rows.notebook, rows.submission)
        else:
            notebook_id = self._submitted_notebook(
                record.student, rows, name, submitted_at, extension
            )
            record = self._write_grades(record, rows, notebook_id, outdated.keys())
            record = self._write_comments(record, rows, notebook_id)
        self._store(record, earlier_total)
        return record

    def put_mark(self, record: Record, name: str, ticked: Ticked, comment: str) -> None:
        rows = self._rows(record.student)
        grade = rows.grades[name]
        grade.manual_score = round(ticked.share * self._maxima[name], 2)
        grade.needs_manual_grade, rows.comments[name].manual_comment = False, comment or None
        self._store(replace(record, ticked=record.ticked | {name: ticked}))

    def hand_over(self, partner: str, author: str) -> None:
        """A pair's marks follow its work to whoever is graded for it. That one's own come first."""
        waiting = "Not graded since the pair's work changed hands."
        if not self.record(partner):
            return
        giver = self.save(Record(partner, problem=waiting))
        if giver.retired_marks or giver.earlier_comments:
            taker = self.save(Record(author, problem=waiting))
            marks = (*giver.retired_marks, *taker.retired_marks)
            comments = (*giver.earlier_comments, *taker.earlier_comments)
            ticked = giver.ticked | taker.ticked
            self._store(
                replace(taker, retired_marks=marks, earlier_comments=comments, ticked=ticked)
            )
            self._store(Record(partner, problem=waiting))

    def retire_cells(self, cell_ids: Set[str]) -> None:
        """Delete these cells' grades and comments, moving the instructor's work to the records."""
        for student in self.students():
            rows, record = self._rows(student), self.record(student)
            grades, comments = (
                {name: row for name, row in group.items() if row.cell_id in cell_ids}
                for group in (rows.grades, rows.comments)
            )
            if record and (grades or comments):
                # Even if the cells are put back, the rows are not until the next run.
                self._store(
                    replace(_retired(record, self._maxima, grades, comments), tests_digest=""),
                    total(record, rows.marks()),
                )
        for table in (api.Grade, api.Comment):
            self._session.execute(sql.delete(table).where(table.cell_id.in_(cell_ids)))

    def _delete(self, *rows: Any) -> None:
        for row in filter(None, rows):
            self._session.delete(row)

    def _store(self, record: Record, earlier_total: float | None = None) -> None:
        text = stored.dumps(record).decode()
        row = insert(RECORDS).values(
            assignment=self._id, student=record.student, record=text, earlier_total=earlier_total
        )
        unreported = sql.func.coalesce(RECORDS.c.earlier_total, row.excluded.earlier_total)
        changes = {"record": row.excluded.record, "earlier_total": unreported}
        self._session.execute(
            row.on_conflict_do_update(set_=changes, index_elements=RECORDS.primary_key)
        )

    def _rows(self, student: str) -> _Rows:
        def first(table: Any, **columns: str) -> Any:
            return self._session.scalar(sql.select(table).filter_by(**columns))

        def by_name(table: Any, names: dict[str, str]) -> dict[str, Any]:
            # Naming the cells lets SQLite use nbgrader's only index, and not read the whole class.
            query = sql.select(table).filter_by(notebook_id=notebook.id)
            rows = self._session.scalars(query.where(table.cell_id.in_(names)))
            return {names[row.cell_id]: row for row in rows}

        submission = first(
            api.SubmittedAssignment, assignment_id=self._assignment_id, student_id=student
        )
        notebook = submission and first(
            api.SubmittedNotebook, notebook_id=self._notebook_id, assignment_id=submission.id
        )
        if not notebook:
            return _Rows(submission)
        grades = by_name(api.Grade, self._grade_cells)
        return _Rows(
            submission, notebook, grades, by_name(api.Comment, self._solution_cells), self._maxima
        )

    def _add(self, table: Any, **columns: Any) -> Any:
        self._session.add(row := table(**{"id": api.new_uuid(), **columns}))
        return row

    def _submitted_notebook(
        self, id: str, rows: _Rows, name: str, at: datetime | None, extension: timedelta | None
    ) -> str:
        student = self._session.get(api.Student, id) or self._add(api.Student, id=id)
        if name and not (student.first_name or student.last_name):
            name = name.translate(_NOT_MARKUP)
            last, comma, first = name.partition(", ")
            if not comma:
                first, _, last = name.rpartition(" ")
            student.first_name, student.last_name = first or None, last
        submission = rows.submission or self._add(
            api.SubmittedAssignment, assignment_id=self._assignment_id, student_id=id
        )
        submission.extension = extension
        submission.timestamp = at.astimezone(UTC).replace(tzinfo=None) if at and at.tzinfo else at
        notebook = rows.notebook or self._add(
            api.SubmittedNotebook, notebook_id=self._notebook_id, assignment_id=submission.id
        )
        return notebook.id

    def _write_grades(
        self, record: Record, rows: _Rows, notebook_id: str, outdated: Set[str]
    ) -> Record:
        retired, adjusted = list(record.retired_marks), dict(record.adjusted)
        for cell_id, id in self._grade_cells.items():
            most, why = self._maxima[id], ""
            grade = rows.grades.get(id) or self._add(
                api.Grade, cell_id=cell_id, notebook_id=notebook_id
            )
            # One that waited only for want of a score does so no more.
            waits = grade.needs_manual_grade and grade.auto_score is not None
            grade.auto_score = record.points.get(id, 0)
            if id in outdated or id not in rows.grades:
                # With a new id, a formgrader page that shows the old answer cannot mark this one.
                grade.id, grade.manual_score, grade.extra_credit = api.new_uuid(), None, None
                earlier = [mark for mark in retired if mark.grade_id == id and most]
                same = [m for m in earlier if _is_same(m.answer, record.answer_under(id))]
                if same:
                    grade.manual_score, why = _carried_over(same[-1], most)
                    grade.extra_credit = same[-1].extra_credit
                # A new answer that earns by itself what the old one was given needs no decision.
                given = max(((m.score or 0) + (m.extra_credit or 0) for m in earlier), default=0)
                waits = not same and (grade.auto_score or 0) < given
                retired = [mark for mark in retired if mark not in same]
            if (grade.manual_score or 0) > most:
                grade.manual_score, why = most, f"was {grade.manual_score:g}, above the maximum"
            if why:
                adjusted[id] = grade.manual_score, why
            grade.needs_manual_grade = grade.manual_score is None and bool(
                waits or grade.auto_score is None
            )
        return replace(record, retired_marks=tuple(retired), adjusted=adjusted)

    def _write_comments(self, record: Record, rows: _Rows, notebook_id: str) -> Record:
        retired, earlier = dict(record.retired_comments), list(record.earlier_comments)
        for cell_id, name in self._solution_cells.items():
            row = rows.comments.get(name) or self._add(
                api.Comment,
                cell_id=cell_id,
                notebook_id=notebook_id,
                manual_comment=retired.pop(name, None),
            )
            answer = record.answers.get(name, "")
            same = [old for old in earlier if old[0] == name and _is_same(old[1], answer)]
            if same and not row.manual_comment:
                row.manual_comment = same[-1][2]
                earlier.remove(same[-1])
        return replace(record, retired_comments=retired, earlier_comments=tuple(earlier))


@contextmanager
def open_gradebook(course: Course, id: str) -> Iterator[Gradebook]:
    """Opening changes nothing in the gradebook. Saving needs a registered assignment."""
    with open_database(course, create=False) as session:
        with session.begin():
            book = Gradebook(session, id)
            is_empty = book.is_empty()
        if is_empty:
            refuse_if_graded_before(course, id)
        else:
            back_up(course)
        yield book
