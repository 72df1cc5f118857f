"""What is the score? Automatic points, marks, extra credit and the late penalty."""

import math

from knn_helpers.instructor.authoring.master import Task
from knn_helpers.instructor.grades.gradebook.records import Marks, Record
from knn_helpers.instructor.scoring.verdicts import Verdict


def automatic(task: Task, verdict: Verdict | None, answer: str = "") -> dict[str, float | None]:
    """The points of each of the task's cells, by grade_id. None waits for the instructor."""
    if verdict is None:
        return {task.name: None if answer else 0} if task.points else {}
    return {
        test.grade_id: test.points
        if test.grade_id in verdict.passed
        else None
        if verdict.doubt
        else 0
        for test in task.tests
    }


def earned(record: Record, marks: Marks, task: str | None = None) -> float:
    """What a task, or all of them, has earned so far. A mark replaces the automatic points."""
    return sum(
        min(marks.scores.get(id, points or 0), marks.maxima.get(id, math.inf))
        + marks.extra_credit.get(id, 0)
        for id, points in record.points.items()
        if task in (None, record.task_of[id])
    )


def total(record: Record, marks: Marks) -> float | None:
    """Before any late penalty. What could not be graded has no total."""
    return None if record.problem or record.unsettled(marks.waiting) else earned(record, marks)


def percent_for_days(days: int, percent_per_day: float) -> float:
    return min(100, days * percent_per_day)


def percent_for_points(lost: float, total: float, maximum: float) -> float:
    """The same for nbgrader's late policy, which takes points off the total."""
    return 100 * (lost / maximum if lost < total else max(1, total / maximum))


def final_score(total: float, maximum: float, percent_lost: float) -> float:
    """What every export gives. A penalty is a share of the maximum, and stops at zero."""
    return max(min(total, 0), total - maximum * percent_lost / 100)


def figure(value: float) -> str:
    """To two decimal places, as both LMSs show grades. Both read a point in any language."""
    return f"{value + 1e-9:.2f}".rstrip("0").removesuffix(".")
