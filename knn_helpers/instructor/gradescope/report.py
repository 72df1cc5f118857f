"""Gradescope's results.json.

Students may submit again and again, so what they see at once comes from reading their notebook,
never from running it.
"""

from collections.abc import Sequence
from typing import Any

from knn_helpers.instructor.master import Master, Task
from knn_helpers.instructor.scoring.verdicts import Judgement, Verdict
from knn_helpers.notebook.work import Work

_AT_ONCE = {"output_format": "text", "visibility": "visible", "stdout_visibility": "hidden"}
_LATER = {"output_format": "text", "visibility": "after_published"}


def unscored(reason: str) -> dict[str, Any]:
    """No score at all, which is not a score of zero."""
    return {"output": f"This submission has no score yet. {reason}", **_AT_ONCE}


def _feedback(master: Master, task: Task, verdict: Verdict) -> str:
    found = verdict.diagnosis
    lesson = master.lesson_of(task).replace("#", ", ")
    rows = [("Hint", found.hint), *found.example_rows(), ("Lesson", lesson)] if found.hint else []
    lines = [f"{label}: {text}" for label, text in rows]
    return "\n".join([*(lines or ["Passed."]), *verdict.notes])


def _test(master: Master, task: Task, verdict: Verdict) -> dict[str, Any]:
    return {
        "name": task.name,
        "score": sum(test.points for test in task.tests if test.grade_id in verdict.passed),
        "max_score": task.points,
        "status": "passed" if len(verdict.passed) == len(task.tests) else "failed",
        "output": _feedback(master, task, verdict),
        **_LATER,
    }


def scored(
    master: Master, work: Work, notes: Sequence[str], judgement: Judgement
) -> dict[str, Any]:
    tests = [_test(master, task, judgement.verdicts[task.name]) for task in master.code_tasks]
    if judgement.notes:
        output = "\n".join(judgement.notes)
        tests.append({"name": "Notes", "score": 0, "max_score": 0, "output": output, **_LATER})
    blank = [task.name for task in master.tasks if task.name not in work.attempted]
    lines = [
        f"Your notebook for {master.id} was read. Scores and hints appear when they are published.",
        f"Not attempted: {', '.join(blank)}." if blank else "Every exercise has an answer.",
        *notes,
        *work.notes,
    ]
    total = sum(test["score"] for test in tests)
    return {"score": total, "output": "\n".join(lines), **_AT_ONCE, "tests": tests}
