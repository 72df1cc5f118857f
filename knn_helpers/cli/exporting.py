"""`knn export`."""

from pathlib import Path
from typing import Annotated

import typer

from knn_helpers.cli.common import CourseFolder, console
from knn_helpers.errors import UserError, one_line


def export(
    id: Annotated[
        str | None, typer.Argument(metavar="[ID]", help="The assignment, or its number.")
    ] = None,
    sheet: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The grade sheet from your LMS.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The CSV to write. Default: in grades/.")
    ] = None,
    column: Annotated[
        str | None, typer.Option(metavar="TITLE", help="The assignment's column on the sheet.")
    ] = None,
    match: Annotated[
        list[str] | None,
        typer.Option(metavar="STUDENT=USERNAME", help="Whose row is whose, where you are asked."),
    ] = None,
    include_old: Annotated[
        bool, typer.Option("--include-old", help="Export work that may be a past term's, too.")
    ] = False,
    folder: CourseFolder = Path(),
) -> None:
    """Fill in the LMS's grade sheet and zip the feedback; without a sheet, tabulate all grades."""
    from knn_helpers.instructor.authoring.master import Master
    from knn_helpers.instructor.course import Course
    from knn_helpers.instructor.grades.export_sheet import export_sheet
    from knn_helpers.instructor.grades.export_table import export_table

    course = Course.open(folder)
    id = course.resolve(id) if id else None
    if sheet and id:
        out = out or course.grades(id) / "upload.csv"
        master = Master.load(course, id)
        lines = export_sheet(course, master, sheet, out, column, include_old, match or ())
    elif sheet or column or match:
        raise UserError("A sheet is filled in for one assignment: knn export ID --sheet FILE")
    else:
        lines = export_table(course, out or course.root / "grades" / "all.csv", include_old)
    console.print("\n".join(map(one_line, lines)))
