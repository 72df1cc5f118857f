"""One student's standing on one assignment, as scores, pages and exports see it."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from knn_helpers.instructor.scoring.verdicts import Verdict

Status = Literal["graded", "needs_marking", "needs_attention", "missing"]


@dataclass(frozen=True)
class TaskResult:
    points: float | None  # manual marks included; None while a written answer waits
    answer: str  # the student's code or prose
    verdict: Verdict | None = None  # None for a written answer
    comment: str = ""  # the instructor's


@dataclass(frozen=True)
class Result:
    student: str
    name: str
    status: Status
    notes: tuple[str, ...] = ()  # what was repaired, or why there is no score
    tasks: dict[str, TaskResult] = field(default_factory=dict)  # empty without a score
    submitted_at: datetime | None = None  # naive where the LMS gives no time zone
    flagged_late: bool = False  # Canvas says so, and gives no time

    @property
    def total(self) -> float | None:
        """The points so far, before any late penalty."""
        return sum(task.points or 0 for task in self.tasks.values()) if self.tasks else None
