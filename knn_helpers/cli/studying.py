"""`knn start` and `knn check`."""

import textwrap
from pathlib import Path
from typing import Annotated

import typer

from knn_helpers.cli.common import console


def start(
    folder: Annotated[Path, typer.Argument(metavar="[DIR]", help="Your working folder.")] = Path(
        "knn-work"
    ),
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Print JupyterLab's address; do not open it.")
    ] = False,
    # start.py names its own folder, whose units an installed later bundle may lack.
    course: Annotated[Path | None, typer.Option("--from", hidden=True)] = None,
) -> None:
    """Copy the course and its corrections to a folder, keeping your work, and open JupyterLab."""
    from knn_helpers.student import workspace

    report = workspace.fill(folder, course)
    added = f" Notebooks added: {len(report.added)}." if report.added else ""
    console.print(f"Your work is in {folder.resolve()}.{added}")
    for paragraph in report.changed + report.left:
        console.print(paragraph)
    page = workspace.CHANGES if report.changed else workspace.FIRST_PAGE
    workspace.open_lab(folder, page, browser=not no_browser)


def check(
    notebook: Annotated[Path, typer.Argument(metavar="NOTEBOOK", help="A saved assignment.")],
) -> None:
    """Run an assignment as the grader will, and check every exercise."""
    from knn_helpers.student.notebook_check import NotebookCheck
    from knn_helpers.student.table import summary

    result, rows = NotebookCheck(notebook), []
    for row, details in result.rows():
        rows.append(row)
        console.print(row.line(result.handout), style=row.color)
        if details:
            console.print(textwrap.indent(details, "  "))
    for note in result.notes():
        console.print(note if note.startswith("Warning") else f"Note: {note}")
    console.print(summary(result.handout, rows))
    if not all(row.is_done for row in rows):
        raise typer.Exit(1)
