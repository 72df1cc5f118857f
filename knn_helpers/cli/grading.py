"""`knn grade`, `knn archive` and `knn demo`."""

import shlex
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from knn_helpers.cli.common import AssignmentId, AssignmentIds, CourseFolder, console, errors
from knn_helpers.errors import UserError, one_line


@contextmanager
def _progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def _shown(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def grade(
    id: AssignmentId,
    path: Annotated[
        Path | None,
        typer.Argument(
            metavar="[PATH]",
            help="A notebook, a folder of <student>.ipynb, or an LMS zip. Default: regrade.",
        ),
    ] = None,
    student: Annotated[
        str | None, typer.Option(metavar="ID", help="Whose work PATH is, whatever it is called.")
    ] = None,
    folder: CourseFolder = Path(),
    container: Annotated[
        bool, typer.Option("--container", help="Run the code under Docker or Podman.")
    ] = False,
    unconfined: Annotated[
        bool,
        typer.Option("--unconfined", help="Run the code with all your own rights. Not safe."),
    ] = False,
    force: Annotated[bool, typer.Option("--force", help="Run unchanged work again too.")] = False,
) -> None:
    """Grade work, and write the gradebook, scores, feedback and class report."""
    from knn_helpers.instructor.container import container_grader
    from knn_helpers.instructor.course import Course
    from knn_helpers.instructor.scoring.grader import Grader

    if container and unconfined:
        raise UserError("Choose either --container or --unconfined.")
    if student is not None and not (path and student.strip()):
        raise UserError("Name both the work and its student: knn grade ID PATH --student ID")
    if student == "STUDENT":
        raise UserError("Put the student's id or login in the place of STUDENT.")
    course = Course.open(folder)
    id = course.resolve(id)
    grader = container_grader(course, id) if container else Grader(course, id, not unconfined)
    with grader:
        # Imported here, while a judge starts.
        from knn_helpers.instructor.authoring import release
        from knn_helpers.instructor.grades import grading
        from knn_helpers.instructor.submissions.collecting import collect

        master = release.checked_master(course, id, grader.scores_rightly)
        with course.lock():
            for line in collect(course, master, path, student) if path else ():
                console.print(one_line(line))
            with _progress_bar(f"Grading {master.id}") as progress:
                summary = grading.grade(course, master, grader, force=force, progress=progress)
    console.print("\n".join(summary.lines()))
    console.print(f"Scores: {_shown(course.grades(master.id) / 'scores.csv')}")
    console.print(
        f"Report, with each feedback page: {_shown(course.grades(master.id) / 'report.html')}"
    )
    if any(result.status == "needs_marking" for result in summary.results):
        console.print(f"To mark the written answers: knn mark {master.id} --markers ann,bob")


def archive(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The term, such as 2026-fall.")],
    folder: CourseFolder = Path(),
) -> None:
    """Put this term's work and marks away in archive/NAME, and start an empty class."""
    from knn_helpers.instructor.archive import archive_term
    from knn_helpers.instructor.course import Course

    target = _shown(archive_term(Course.open(folder), name))
    console.print(f"The term's work, marks and deadlines are in {target}. The class is now empty.")
    console.print(f"To export that term: knn export --course {shlex.quote(str(target))}")


def demo(
    ids: AssignmentIds = None,
    folder: CourseFolder = Path(),
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="The scratch folder. An earlier demo is replaced.")
    ] = Path("knn-demo"),
) -> None:
    """Release and grade a small synthetic class in a scratch folder."""
    from rich import box
    from rich.table import Table

    from knn_helpers.instructor import demo as demonstration
    from knn_helpers.instructor.course import Course
    from knn_helpers.instructor.sandbox.confinement import confinement_problem

    original = Course.open(folder)
    chosen = original.select(ids)
    answers = {id: demonstration.Answers.load(original, id) for id in chosen}
    if problem := confinement_problem():
        console.print(f"Code cannot be confined here: {problem}.")
        console.print("The demo's code is the course's own, so it runs unconfined.")
    table = Table("Unit", "Automatic", *demonstration.STUDENTS, box=box.SIMPLE, pad_edge=False)
    scratch = demonstration.scratch_course(original, out, chosen)
    with scratch as course, _progress_bar("Releasing and grading") as progress:
        for done, id in enumerate(chosen):
            progress(done, len(chosen))
            automatic, totals = demonstration.run_unit(
                course, id, answers[id], confined=not problem
            )
            cells = ("no score" if total is None else f"{total:g}" for total in totals)
            table.add_row(id.partition("_")[0], f"{automatic:g}", *cells)
    console.print("The points of a synthetic class, before its written answers are marked:")
    console.print(table)
    id = next((id for id in chosen if id.startswith("02")), chosen[0])
    console.print("Open these:")
    for path, what in {
        course.feedback("mistaken", id): "feedback that names each mistake",
        course.grades(id) / "report.html": "the class report",
        course.grades(id) / "scores.csv": "the scores, and what was repaired",
        course.grades(id) / "marking" / "you.html": "the written answers, to mark",
    }.items():
        if path.exists():
            console.print(f"  {_shown(path)}  ({what})")
    console.print(f"Take in your marks with `knn mark {id} FILE --course {_shown(course.root)}`.")
    console.print(f"To try the formgrader, run `jupyter lab` in {_shown(course.root)}.")
