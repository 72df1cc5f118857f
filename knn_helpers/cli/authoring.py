"""`knn release`, `knn bundle`, `knn solutions`, `knn lessons` and `knn audit`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich import box
from rich.table import Table

from knn_helpers.cli.common import AssignmentId, AssignmentIds, CourseFolder, console
from knn_helpers.errors import UserError

if TYPE_CHECKING:
    from knn_helpers.instructor.authoring.master import Master
    from knn_helpers.instructor.course import Course


def release(
    ids: AssignmentIds = None,
    check: Annotated[
        bool, typer.Option("--check", help="Change nothing; exit 1 if anything is stale.")
    ] = False,
    folder: CourseFolder = Path(),
) -> None:
    """Build release/ and the checks' data from source/."""
    from knn_helpers.instructor.course import Course

    _release(Course.open(folder), ids, check)


def _release(course: "Course", ids: list[str] | None, check: bool = False) -> list["Master"]:
    from knn_helpers.instructor.authoring.release import checked_master, other_files, release
    from knn_helpers.instructor.grades.handing_out import hand_out

    masters = [checked_master(course, id) for id in course.select(ids)]
    stale = release(course, masters, check_only=True) if check else hand_out(course, masters)
    for path in stale:
        console.print(f"{'Stale' if check else 'Updated'}: {path.relative_to(course.root)}")
    if check and stale:
        console.print("Run `knn release`.")
        raise typer.Exit(1)
    for master in masters:
        for path in other_files(course, master):
            console.print(
                f"Left as it is, and not part of a bundle: {path.relative_to(course.root)}"
            )
        console.print(f"{master.id} is up to date: {master.points:g} points.")
    return masters


def bundle(
    out: Annotated[Path, typer.Argument(metavar="OUT.zip", help="The zip to write.")],
    ids: AssignmentIds = None,
    folder: CourseFolder = Path(),
) -> None:
    """Release, and write one zip to hand to students."""
    from knn_helpers.instructor.authoring.bundle import write_bundle
    from knn_helpers.instructor.course import Course

    if out.suffix.lower() != ".zip":
        raise UserError("The bundle's name must end in .zip: knn bundle knn-course.zip [ID...]")
    course = Course.open(folder)
    write_bundle(course, _release(course, ids), out)
    console.print(f"Wrote {out}. Students unzip it and run `python start.py`.")


def solutions(
    id: AssignmentId,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE.ipynb", help="The notebook. Default: in grades/.")
    ] = None,
    folder: CourseFolder = Path(),
) -> None:
    """Write the model answers, run and with their figures, to give out after the deadline."""
    from knn_helpers.instructor.authoring.release import checked_master
    from knn_helpers.instructor.authoring.solutions import write_solutions
    from knn_helpers.instructor.course import Course

    course = Course.open(folder)
    master = checked_master(course, course.resolve(id))
    out = out or course.grades(master.id) / f"{master.id}-solutions.ipynb"
    write_solutions(course, master, out)
    console.print(f"Wrote {out}. Keep it to yourself until all the work is in.")


def lessons(
    ids: Annotated[
        list[str] | None,
        typer.Argument(metavar="[ID...]", help="Lessons, or their numbers. Default: all."),
    ] = None,
    folder: CourseFolder = Path(),
) -> None:
    """Run the lessons, and store them with their outputs."""
    from knn_helpers.instructor.authoring import lesson_outputs
    from knn_helpers.instructor.course import Course

    course = Course.open(folder)
    for path in lesson_outputs.select(course, ids):
        lesson_outputs.store(path)
        console.print(f"Stored {path.relative_to(course.root)}: {path.stat().st_size // 1000} KB")


def audit(
    ids: AssignmentIds = None,
    seeds: Annotated[int, typer.Option(min=1, help="Seeds to try each answer on.")] = 5,
    mutants: Annotated[
        bool, typer.Option("--mutants", help="Try mutants of the right answers instead.")
    ] = False,
    folder: CourseFolder = Path(),
) -> None:
    """Measure the hidden tests and the hints against the answer banks."""
    from knn_helpers.instructor.authoring.master import Master
    from knn_helpers.instructor.course import Course

    course = Course.open(folder)
    masters = [Master.load(course, id) for id in course.select(ids)]
    if misses := _audit_mutants(masters) if mutants else _audit_banks(course, masters, seeds):
        console.print("\n".join(misses))
        raise typer.Exit(1)


def _audit_mutants(masters: list["Master"]) -> list[str]:
    from knn_helpers.instructor.authoring.mutation import audit_mutants

    tallies = []
    for master in masters:
        with master.among_files():
            for tally in audit_mutants(master):
                console.print(f"{tally.name}: {tally.caught} caught, {tally.equivalent} equivalent")
                tallies.append(tally)
    misses = [f"Miss in {tally.name}: {miss}" for tally in tallies for miss in tally.misses]
    console.print(
        f"Mutants: {sum(t.caught for t in tallies)} caught, "
        f"{sum(t.equivalent for t in tallies)} equivalent, {len(misses)} missed."
    )
    return misses


def _audit_banks(course: "Course", masters: list["Master"], seeds: int) -> list[str]:
    from knn_helpers.instructor.authoring.audit import audit as audit_master

    table = Table(
        "Unit", "Exercise", "Wrong caught", "Own hint", "Right pass", "Table", box=box.SIMPLE
    )
    rows = []
    for master in masters:
        with master.among_files():
            audited = list(audit_master(course, master, seeds))
        for row in audited:
            rows.append(row)
            table.add_row(
                master.id.partition("_")[0],
                row.name,
                f"{row.caught}/{row.wrong}",
                f"{row.named}/{row.wrong}",
                f"{row.accepted:d}/{row.right}",
                {True: "caught", False: "MISSED", None: ""}[row.table_caught],
            )
    console.print(table)
    for kind, is_function in (("Functions", True), ("Questions", False)):
        group = [row for row in rows if (row.table_caught is not None) == is_function]
        wrong, caught, named, right, accepted = (
            sum(getattr(row, count) for row in group)
            for count in ("wrong", "caught", "named", "right", "accepted")
        )
        console.print(
            f"{kind} ({len(group)}): of {wrong} wrong answers, {caught} lose points and {named} "
            f"get their own hint; {accepted} of {right} right answers pass."
        )
    return [f"Miss in {row.name}: {miss}" for row in rows for miss in row.misses]
