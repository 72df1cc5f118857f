"""Where a student stands, a line for each answer: what `check()` and `knn check` print."""

from dataclasses import dataclass

from knn_helpers.checking import spec as specs
from knn_helpers.checking.diagnosis import Diagnosis
from knn_helpers.notebook.handout import Handout
from knn_helpers.notebook.work import Work


@dataclass(frozen=True)
class Row:
    name: str
    state: str  # passed, answered or written; or failed, not attempted or not seen
    value: str = ""  # of a question

    @classmethod
    def of_code(cls, spec: specs.Spec, diagnosis: Diagnosis, value: str = "") -> "Row":
        """Only a function with examples can be said to pass."""
        is_tried = isinstance(spec, specs.FunctionSpec) and spec.examples
        is_answered = diagnosis.status == "passed" and not is_tried
        return cls(spec.name, "answered" if is_answered else diagnosis.status, value)

    @classmethod
    def of_text(cls, name: str, work: Work | None) -> "Row":
        if work is None:
            return cls(name, "not seen")
        return cls(name, "written" if name in work.attempted else "not attempted")

    @property
    def is_done(self) -> bool:
        return self.state in ("passed", "answered", "written")

    @property
    def color(self) -> str:
        return "green" if self.is_done else "red" if self.state == "failed" else "default"

    def line(self, handout: Handout) -> str:
        points = handout.points_of(self.name)
        worth = f"{points:g} point{'' if points == 1 else 's'}"
        value = f": {self.value}" if self.value else ""
        return f"{self.state:<15}{worth:<11}{handout.title_of(self.name)}{value}"


def summary(handout: Handout, rows: list[Row]) -> str:
    def worth(*states: str) -> str:
        return f"{sum(handout.points_of(row.name) for row in rows if row.state in states):g}"

    return (
        f"{sum(row.is_done for row in rows)} of {len(rows)} done. Points with a passed check: "
        f"{worth('passed')}. To be marked later: {worth('answered', 'written')}. "
        f"Still to do: {worth('failed', 'not attempted')}."
    )
