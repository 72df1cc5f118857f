"""`knn exam`."""

from pathlib import Path
from typing import Annotated

import typer

from knn_helpers.cli.common import AssignmentIds, CourseFolder, console
from knn_helpers.errors import UserError


def exam(
    out: Annotated[Path, typer.Argument(metavar="DIR", help="A new folder for the files.")],
    ids: AssignmentIds = None,
    versions: Annotated[int, typer.Option(min=1, max=26, metavar="N", help="Papers.")] = 2,
    minutes: Annotated[int, typer.Option(min=1, metavar="M", help="The time to fill.")] = 45,
    pool: Annotated[
        int, typer.Option(min=0, max=100, metavar="N", help="Variants of each quiz question.")
    ] = 20,
    title: Annotated[str, typer.Option(help="The heading.")] = "Exam on k-nearest neighbours",
    seed: Annotated[
        int | None, typer.Option(min=0, metavar="S", help="From a key, to make its exam again.")
    ] = None,
    folder: CourseFolder = Path(),
) -> None:
    """Write fresh exam papers, their keys, and question pools for Canvas and Moodle."""
    from knn_helpers.instructor.authoring.master import Master
    from knn_helpers.instructor.course import Course
    from knn_helpers.instructor.exams.writing import write_exam

    if not (title.strip("/ ") and title.isprintable() and len(title) <= 120):
        raise UserError("--title takes one line of up to 120 characters.")
    course = Course.open(folder)
    masters = [Master.load(course, id) for id in course.select(ids)]
    lines = write_exam(
        course,
        masters,
        out,
        title=title,
        versions=versions,
        minutes=minutes,
        pool_size=pool,
        seed=seed,
    )
    console.print("\n".join(lines))
