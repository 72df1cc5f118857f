"""`knn start` and `knn check`."""

import textwrap
from pathlib import Path
from typing import Annotated

import typer

from knn_helpers.cli.common import console

_STYLES = {"passed": "green", "failed": "red", "not attempted": "yellow"}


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
    from knn_helpers.checking.check import report
    from knn_helpers.student.notebook_check import NotebookCheck

    result, statuses = NotebookCheck(notebook), []
    for finding in result.findings():
        status, line = finding.diagnosis.status, finding.spec.name
        statuses.append(status)
        if finding.value:
            remark = " (its form; the answer is marked later)" if status == "passed" else ""
            line += f" = {finding.value}{remark}"
        console.print(f"{status:<14}{line}", style=_STYLES[status])
        if status == "failed":
            details = report(finding.spec, finding.diagnosis).partition("\n")[2]
            console.print(textwrap.indent(details, "  "))
    for note in result.notes():
        console.print(note if note.startswith("Warning") else f"Note: {note}")
    console.print(f"{statuses.count('passed')} of {len(statuses)} passed.")
    if statuses.count("passed") < len(statuses):
        raise typer.Exit(1)
