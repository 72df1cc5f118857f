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
) -> None:
    """Copy the course to a working folder, never over your work, and open JupyterLab there."""
    from knn_helpers.student import workspace

    added = workspace.fill(folder)
    console.print(f"Your work is in {folder.resolve()} ({len(added)} notebooks added).")
    workspace.open_lab(folder, browser=not no_browser)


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
