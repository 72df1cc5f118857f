"""Writing scores.csv, the feedback and the report. Each can be made again from the gradebook."""

import shutil
from collections.abc import Sequence

from knn_helpers.files import write_atomically
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.grades.pages.class_report import report
from knn_helpers.instructor.grades.pages.feedback import Feedback
from knn_helpers.instructor.grades.results import Result, read_results
from knn_helpers.instructor.lms.nbgrader import write_with_receipts
from knn_helpers.instructor.lms.spreadsheet import table
from knn_helpers.instructor.submissions.class_list import class_list


def _scores_csv(master: Master, results: Sequence[Result]) -> str:
    def row(result: Result) -> list[str | float | None]:
        points = [result.tasks[t.name].points if result.tasks else None for t in master.tasks]
        verdicts = {name: task.verdict for name, task in result.tasks.items() if task.verdict}
        by_task = [f"{name}: {' '.join(v.notes)}" for name, v in verdicts.items() if v.notes]
        notes = " ".join([*result.notes, *by_task])
        who = [result.student, result.name, result.status]
        return [*who, *points, result.total, master.points, notes]

    before, after = ["student", "name", "status"], ["total", "max", "notes"]
    names = [f"{t.name}()" if t.name in before + after else t.name for t in master.tasks]
    header = [*before, *names, *after]
    return table([header, *map(row, results)])


def write_results(course: Course, master: Master, results: Sequence[Result]) -> None:
    feedback, id = Feedback(course, master), master.id
    for result in results:
        path = course.feedback(result.student, id)
        if result.tasks:
            write_with_receipts(path, feedback.page(result), course.submitted(result.student, id))
        else:
            shutil.rmtree(path.parent, ignore_errors=True)
    write_atomically(course.grades(id) / "scores.csv", _scores_csv(master, results))
    write_atomically(course.grades(id) / "report.html", report(feedback, results))


def publish(course: Course, master: Master) -> list[Result]:
    """Bring them all up to date with the latest marks."""
    with course.lock():
        results = read_results(course, master, class_list(course, master))
        write_results(course, master, results)
    return results
