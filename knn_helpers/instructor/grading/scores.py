"""A student's result, from the record and the instructor's marks, and the table of them all."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from knn_helpers.instructor.authoring.master import Master, Task
from knn_helpers.instructor.gradebook import Marks, Record
from knn_helpers.instructor.results import Result, TaskResult
from knn_helpers.instructor.spreadsheet import as_text


def graded_cells(task: Task) -> dict[str, float]:
    """The most that each of the task's cells can earn, by grade_id."""
    if task.is_written:
        return {task.name: task.points} if task.points else {}
    return {test.grade_id: test.points for test in task.tests}


def task_result(task: Task, record: Record, marks: Marks) -> TaskResult:
    return TaskResult(
        None if task.name in marks.waiting else marks.points(record, task.name),
        record.answers[task.name],
        record.verdicts.get(task.name),
        marks.comments.get(task.name, ""),
    )


def marking_notes(master: Master, record: Record, marks: Marks) -> Iterator[str]:
    latest = {mark.grade_id: mark for mark in record.retired_marks}
    for task in master.tasks:
        for id, most in graded_cells(task).items():
            if id in marks.waiting and id in latest:
                yield f"The answer changed after {id} was marked {latest[id]}, so it waits again."
            if marks.scores.get(id, 0) > most:
                yield f"The mark of {marks.scores[id]:g} for {id} counts as its maximum, {most:g}."
            elif id in record.adjusted and marks.scores.get(id) == record.adjusted[id][0]:
                now, why = record.adjusted[id]
                yield f"The mark for {id} {why}, and counts as {now:g} of {most:g}."


def doubt_note(master: Master, doubts: dict[str, str]) -> str:
    names: dict[str, list[str]] = {}
    for name, doubt in doubts.items():
        names.setdefault(doubt, []).append(name)
    causes = " ".join(f"{', '.join(group)}: {doubt}" for doubt, group in names.items())
    return (
        f"It may work where it was written. {causes} To settle it, install what is lacking, or put "
        f"a lacking file in the student's folder in submitted/, and run `knn grade {master.id}`; "
        "or give the failed tests their points, 0 included, in the formgrader."
    )


def table(rows: Iterable[Sequence[str | float | None]]) -> str:
    """CSV in which text stays text and None is an empty cell."""

    def cell(value: str | float | None) -> str:
        if value is None:
            return ""
        return as_text(value) if isinstance(value, str) else f"{round(value, 4):.10g}"

    text = io.StringIO()
    csv.writer(text).writerows(map(cell, row) for row in rows)
    return text.getvalue()


def scores_csv(master: Master, results: Sequence[Result]) -> str:
    def row(result: Result) -> list[str | float | None]:
        points = [result.tasks[t.name].points if result.tasks else None for t in master.tasks]
        verdicts = {name: task.verdict for name, task in result.tasks.items() if task.verdict}
        by_task = [f"{name}: {' '.join(v.notes)}" for name, v in verdicts.items() if v.notes]
        notes = " ".join([*result.notes, *by_task])
        who = [result.student, result.name, result.status]
        return [*who, *points, result.total, master.points, notes]

    names = [task.name for task in master.tasks]
    header = ["student", "name", "status", *names, "total", "max", "notes"]
    return table([header, *map(row, results)])
