"""Where an export may write, and what it may replace."""

from collections.abc import Sequence
from pathlib import Path

from knn_helpers.errors import UserError, one_line
from knn_helpers.instructor.course import Course


def check_output(course: Course, out: Path, sheet: Path | None = None) -> None:
    if out.suffix.lower() != ".csv" or out.is_dir():
        raise UserError(f"--out takes the name of a file that ends in .csv, not {out}.")
    if sheet and out.exists() and sheet.exists() and out.samefile(sheet):
        raise UserError(f"{out} is the downloaded sheet, which is kept. Give --out another name.")
    course.refuse_shared(out, "Grades")
    path = out.resolve()
    if path.name == "scores.csv" and path.parent.parent == course.root / "grades":
        raise UserError(f"{out} is among the course's own files. Give --out another name.")


class NoGrades(UserError):
    """An export without a grade would replace an earlier one."""

    def __init__(self, out: Path, reasons: Sequence[str]) -> None:
        refusal = f"There is no grade to export, so the earlier {out} is kept as it is."
        super().__init__("\n".join(map(one_line, [*reasons, refusal])))
