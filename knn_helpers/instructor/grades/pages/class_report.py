"""The instructor's view of a class: what to teach next, and who needs attention."""

import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from knn_helpers.instructor.authoring.master import Master, Task
from knn_helpers.instructor.grades.likeness import Likeness, worth_a_look
from knn_helpers.instructor.grades.pages.feedback import Feedback
from knn_helpers.instructor.grades.pages.markup import render
from knn_helpers.instructor.grades.results import Result

_WORDS = {
    "graded": "graded",
    "needs_marking": "waiting to be marked",
    "needs_attention": "without a score",
    "missing": "missing",
}
_OWN_CELLS = "Their own cells"
_BANDS = 10
_MISTAKES_SHOWN = 12


@dataclass(frozen=True)
class _Rates:
    name: str
    lesson: str
    scored: int
    full: int
    partial: int
    blank: int | None  # not known of a written answer
    waiting: int

    @property
    def share(self) -> float:
        return self.full / self.scored if self.scored and not self.waiting else 1


def _rates(master: Master, task: Task, scored: Sequence[Result]) -> _Rates:
    answers = [result.tasks[task.name] for result in scored]
    points = [answer.points for answer in answers if answer.points is not None]
    states = [answer.verdict.diagnosis.status for answer in answers if answer.verdict]
    return _Rates(
        name=task.name,
        lesson=master.lesson_of(task).partition("#")[2],
        scored=len(points),
        full=sum(p >= task.points for p in points),
        partial=sum(0 < p < task.points for p in points),
        blank=None if task.is_written else states.count("not attempted"),
        waiting=len(answers) - len(points),
    )


def _mistakes(master: Master, scored: Sequence[Result]) -> Counter[tuple[str, str]]:
    return Counter(
        (task.name, answer.verdict.diagnosis.mistake)
        for result in scored
        for task in master.code_tasks
        if (answer := result.tasks[task.name]).verdict and answer.verdict.diagnosis.mistake
    )


def _alike(master: Master, scored: Sequence[Result]) -> list[Likeness]:
    work = {
        result.student: {name: task.answer for name, task in result.tasks.items()}
        | {_OWN_CELLS: "\n".join(result.own_code)}
        for result in scored
        if not result.graded_as
    }
    given = "\n".join(cell.text for cell in master.handout.cells)
    return worth_a_look(work, given, master.handout.written)


def report(feedback: Feedback, results: Sequence[Result]) -> str:
    master = feedback.master
    scored = [result for result in results if result.tasks]
    totals = [result.total or 0 for result in scored]
    bands = Counter(max(0, min(_BANDS - 1, int(_BANDS * t / (master.points or 1)))) for t in totals)
    return render(
        "report.html",
        title=master.title,
        course_name=master.course_name,
        most=master.points,
        results=results,
        statuses=Counter(result.status for result in results),
        median=statistics.median(totals) if totals else None,
        bands=[(100 * i // _BANDS, 100 * (i + 1) // _BANDS, bands[i]) for i in range(_BANDS)],
        tallest=max(bands.values(), default=1),
        rates=sorted((_rates(master, t, scored) for t in master.tasks), key=lambda r: r.share),
        mistakes=_mistakes(master, scored).most_common(_MISTAKES_SHOWN),
        schemes={task.name: task.scheme for task in master.tasks if task.is_written},
        alike=_alike(master, scored),
        by_student={result.student: result for result in results},
        feedback=feedback,
        words=_WORDS,
        title_of=lambda name: name if name == _OWN_CELLS else master.handout.title_of(name),
        page_of=lambda student: f"feedback/{student}/{master.id}/{master.id}.html",
    )
