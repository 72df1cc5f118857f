"""Gradescope's results.json.

Students may submit again and again, so what they see at once comes from reading their notebook,
never from running it. The format demands a number even for work that could not be graded. Such work
gets a row named NOT GRADED, and Gradescope shows no total while any row waits for publication.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from knn_helpers.instructor.authoring.master import Master, Task
from knn_helpers.instructor.grades.score import automatic
from knn_helpers.instructor.scoring.verdicts import Judgement, Verdict
from knn_helpers.notebook.work import Work

_AT_ONCE = {"output_format": "text", "visibility": "visible", "stdout_visibility": "hidden"}
_LATER = {"output_format": "text", "visibility": "after_published"}
_NOT_GRADED = "NOT GRADED"
_ASK = "Ask your instructor to grade it."


def _not_graded(name: str, why: str) -> dict[str, Any]:
    return {"name": name, "status": "failed", "output": why, **_LATER}


def unfinished(receipt: str = "Your upload was received.") -> dict[str, Any]:
    """The student's code may have caused this, so at first it looks like any other result."""
    why = f"The grader could not finish, so the 0 is not a score that your work earned. {_ASK}"
    return {"score": 0, "output": receipt, **_AT_ONCE, "tests": [_not_graded(_NOT_GRADED, why)]}


def unreadable(cause: str) -> dict[str, Any]:
    said = (
        f"{_NOT_GRADED}. {cause}\n"
        "Save this assignment's notebook in Jupyter, and upload that one .ipynb file again. "
        "If you no longer can, send it to your instructor."
    )
    why = f"{said}\nNothing was tested, so the 0 is not a score that your work earned."
    return {"score": 0, "output": said, **_AT_ONCE, "tests": [_not_graded(_NOT_GRADED, why)]}


def receipt_for(master: Master, work: Work, notes: Sequence[str]) -> str:
    blank = [task.name for task in master.tasks if task.name not in work.attempted]
    lines = [
        f"Your notebook for {master.id} was read. Scores and hints appear when they are published.",
        f"Not attempted: {', '.join(blank)}." if blank else "Every exercise has an answer.",
    ]
    return "\n".join([*lines, *notes, *work.notes])


def _feedback(master: Master, task: Task, verdict: Verdict) -> str:
    found = verdict.diagnosis
    lesson = master.lesson_of(task).replace("#", ", ")
    rows = [("Hint", found.hint), *found.example_rows(), ("Lesson", lesson)] if found.hint else []
    lines = [f"{label}: {text}" for label, text in rows if text]
    return "\n".join([*(lines or ["Passed."]), *verdict.notes])


def _points(task: Task, verdict: Verdict) -> float:
    return sum(points or 0 for points in automatic(task, verdict).values())


def _test(master: Master, task: Task, verdict: Verdict, doubt: str) -> dict[str, Any]:
    points = _points(task, verdict)
    if doubt and points < task.points:
        so_far = f"Your total counts {points:g} of its {task.points:g} points so far."
        why = f"Your answer may be right, but {doubt.rstrip('.')}.\n{so_far} {_ASK}"
        return _not_graded(f"{_NOT_GRADED}: {task.name}", why)
    return {
        "name": task.name,
        "score": points,
        "max_score": task.points,
        "status": "passed" if len(verdict.passed) == len(task.tests) else "failed",
        "output": _feedback(master, task, verdict),
        **_LATER,
    }


def scored(
    master: Master, receipt: str, judgement: Judgement, faults: Mapping[str, str]
) -> dict[str, Any]:
    """`faults` are the exercises that have changed since this notebook was handed out."""
    tests, total = [], 0.0
    for task in master.code_tasks:
        verdict = judgement.verdicts[task.name]
        changed = "the exercise has changed since you got your notebook" * (task.name in faults)
        tests.append(_test(master, task, verdict, changed or verdict.doubt))
        total += _points(task, verdict)
    if judgement.notes:
        output = "\n".join(judgement.notes)
        tests.append({"name": "Notes", "score": 0, "max_score": 0, "output": output, **_LATER})
    return {"score": total, "output": receipt, **_AT_ONCE, "tests": tests}
