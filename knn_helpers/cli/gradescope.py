"""`knn gradescope`."""

from pathlib import Path
from typing import Annotated

import typer

from knn_helpers.cli.common import AssignmentId, CourseFolder, console


def gradescope(
    id: AssignmentId,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The zip to write. Default: in grades/.")
    ] = None,
    folder: CourseFolder = Path(),
) -> None:
    """Build a Gradescope autograder zip."""
    from knn_helpers.instructor.authoring.release import checked_master
    from knn_helpers.instructor.course import Course
    from knn_helpers.instructor.lms.gradescope.autograder_zip import write_archive

    course = Course.open(folder)
    master = checked_master(course, course.resolve(id))
    out = out or course.grades(master.id) / "gradescope.zip"
    write_archive(course, master, out)
    automatic = sum(task.points for task in master.code_tasks)
    console.print(f"Wrote {out}. It holds the solutions: upload it to Gradescope and nowhere else.")
    console.print(f"Set the autograder's points to {automatic:g}.")
    for task in master.tasks:
        if task.is_written:
            console.print(
                f"Add a manually graded question for {task.name}: {task.points:g} points."
            )
