"""What is kept of one student's grading, beyond the numbers that nbgrader keeps."""

import json
from collections.abc import Set
from dataclasses import asdict, dataclass, field

from knn_helpers.checking.diagnosis import Diagnosis
from knn_helpers.errors import UserError
from knn_helpers.instructor.scoring.verdicts import Verdict

FORMAT = 1


@dataclass(frozen=True)
class RetiredMark:
    """A mark whose answer or cell has gone. It comes back if they do."""

    grade_id: str
    answer: str
    score: float | None
    extra_credit: float | None

    def __str__(self) -> str:
        score = [] if self.score is None else [f"{self.score:g}"]
        extra = [] if self.extra_credit is None else [f"{self.extra_credit:g} extra"]
        return " + ".join(score + extra)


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
    # These two are carried from each record to the next.
    retired_marks: tuple[RetiredMark, ...] = ()
    retired_comments: dict[str, str] = field(default_factory=dict)

    @property
    def doubts(self) -> dict[str, str]:
        return {name: verdict.doubt for name, verdict in self.verdicts.items() if verdict.doubt}

    def unsettled(self, waiting: Set[str]) -> dict[str, str]:
        """The doubts about exercises with a test that still waits for the instructor's points."""
        names = {self.task_of.get(grade_id) for grade_id in waiting}
        return {name: doubt for name, doubt in self.doubts.items() if name in names}

    def answer_under(self, grade_id: str) -> str:
        return self.answers.get(self.task_of.get(grade_id, ""), "")


def dumps(record: Record) -> str:
    return json.dumps({"format": FORMAT, **asdict(record)})


def loads(text: str) -> Record:
    fields = json.loads(text)
    if (found := fields.pop("format")) != FORMAT:
        raise UserError(
            f"gradebook.db holds records of format {found}, and this knn_helpers reads format "
            f"{FORMAT}. Use the version that graded them."
        )
    fields["verdicts"] = {
        name: Verdict(
            tuple(v["passed"]), Diagnosis(**v["diagnosis"]), tuple(v["notes"]), v.get("doubt", "")
        )
        for name, v in fields["verdicts"].items()
    }
    fields["retired_marks"] = [RetiredMark(**mark) for mark in fields["retired_marks"]]
    fields.update({key: tuple(v) for key, v in fields.items() if isinstance(v, list)})
    return Record(**fields)
