"""`knn mark`."""

from pathlib import Path
from typing import Annotated

import typer

from knn_helpers.cli.common import AssignmentId, CourseFolder, console
from knn_helpers.errors import UserError, one_line


def mark(
    id: AssignmentId,
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[FILE...]", help="Files that marking pages saved, or their folder."
        ),
    ] = None,
    markers: Annotated[
        str | None, typer.Option(metavar="A,B,C", help="Who marks. Default: as last time.")
    ] = None,
    folder: CourseFolder = Path(),
) -> None:
    """Write a marking page for each marker; or take in the marks that those pages saved."""
    from knn_helpers.instructor.authoring.master import Master
    from knn_helpers.instructor.course import Course
    from knn_helpers.instructor.grades.marking.pages import write_pages
    from knn_helpers.instructor.grades.marking.taking_in import take_in

    if files and markers is not None:
        raise UserError("Give either files or --markers, with commas and no spaces: --markers a,b")
    course = Course.open(folder)
    master = Master.load(course, course.resolve(id))
    if files:
        lines, is_complete = take_in(course, master, files)
    else:
        names = None if markers is None else markers.split(",")
        lines, is_complete = write_pages(course, master, names), True
    console.print("\n".join(map(one_line, lines)))
    if not is_complete:
        raise typer.Exit(1)
