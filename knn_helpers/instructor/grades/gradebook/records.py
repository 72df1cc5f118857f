"""What the gradebook holds of one student's work: the instructor's marks, and our record."""

import hashlib
import math
from collections.abc import Set
from dataclasses import dataclass, field
from datetime import timedelta

from knn_helpers.instructor.scoring.verdicts import Verdict


@dataclass(frozen=True)
class Marks:
    """What the instructor has done to one submission. Scores go by grade_id, comments by task."""

    scores: dict[str, float] = field(default_factory=dict)
    extra_credit: dict[str, float] = field(default_factory=dict)
    waiting: frozenset[str] = frozenset()
    comments: dict[str, str] = field(default_factory=dict)
    maxima: dict[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class RetiredMark:
    """A mark whose answer or cell has gone, or whose maximum has changed. It may come back."""

    grade_id: str
    answer: str
    score: float | None
    extra_credit: float | None
    out_of: float | None = None

    def __str__(self) -> str:
        score = [] if self.score is None else [f"{self.score:g}"]
        extra = [] if self.extra_credit is None else [f"{self.extra_credit:g} extra"]
        return " + ".join(score + extra)


@dataclass(frozen=True)
class Ticked:
    """A mark that was made on a marking page, with the rubric as it stood there."""

    answer: str  # the digest of the text that it was made on
    marker: str
    at: int  # milliseconds, by the marker's clock
    share: float  # of the answer's points
    items: tuple[tuple[str, float, bool], ...]  # text, share, earned; none if a score was typed
    comment: str = ""

    def is_the_mark(self, answer: str, score: float | None, most: float) -> bool:
        """False once the answer has changed, or the mark has been changed in the formgrader."""
        is_same = score is not None and math.isclose(score, self.share * most, abs_tol=0.006)
        return is_same and self.answer == answer_digest(answer)


def answer_digest(answer: str) -> str:
    """The same however the words are spaced."""
    return hashlib.sha256(" ".join(answer.split()).encode(errors="replace")).hexdigest()[:16]


@dataclass(frozen=True)
class Record:
    student: str
    file_digest: str = ""
    tests_digest: str = ""
    run_digest: str = ""  # of all that the verdicts depend on
    problem: str = ""  # why there is no score
    answers: dict[str, str] = field(default_factory=dict)
    own_code: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    repairs: tuple[str, ...] = ()
    run_notes: tuple[str, ...] = ()
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    points: dict[str, float | None] = field(default_factory=dict)  # automatic, by grade_id
    task_of: dict[str, str] = field(default_factory=dict)  # by grade_id
    # The rest are carried from each record to the next.
    retired_marks: tuple[RetiredMark, ...] = ()
    retired_comments: dict[str, str] = field(default_factory=dict)
    retired_extension: timedelta | None = None
    adjusted: dict[str, tuple[float, str]] = field(default_factory=dict)  # a new mark, and why
    ticked: dict[str, Ticked] = field(default_factory=dict)
    earlier_comments: tuple[
        tuple[str, str, str], ...
    ] = ()  # the task, its answer then, the comment

    @property
    def doubts(self) -> dict[str, str]:
        return {name: verdict.doubt for name, verdict in self.verdicts.items() if verdict.doubt}

    def unsettled(self, waiting: Set[str]) -> dict[str, str]:
        """The doubts about exercises with a test that still waits for the instructor's points."""
        names = {self.task_of.get(grade_id) for grade_id in waiting}
        return {name: doubt for name, doubt in self.doubts.items() if name in names}

    def answer_under(self, grade_id: str) -> str:
        return self.answers.get(self.task_of.get(grade_id, ""), "")
