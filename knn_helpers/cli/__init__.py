"""The `knn` command. Each command imports what it needs, so students never load nbgrader."""

import gc
import io
import sys
from collections.abc import Callable
from importlib.util import find_spec

import typer

from knn_helpers.cli import authoring, examining, exporting, gradescope, grading, marking, studying
from knn_helpers.cli.common import errors
from knn_helpers.errors import UserError

app = typer.Typer(
    help="The k-nearest-neighbours course.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def _add(panel: str, *commands: Callable[..., None]) -> None:
    for command in commands:
        app.command(rich_help_panel=panel)(command)


_add("Students", studying.start, studying.check)
if find_spec("knn_helpers.instructor"):  # the students' bundle leaves it out
    _add(
        "Instructors", authoring.bundle, grading.grade, marking.mark, exporting.export, grading.demo
    )
    _add("Instructors", authoring.solutions, examining.exam, grading.archive, gradescope.gradescope)
    _add("Authors", authoring.release, authoring.audit, authoring.lessons)


def main() -> None:
    # nbformat's validator would spend over a second on a grammar of URLs that it never uses.
    sys.modules["rfc3987_syntax"] = None  # type: ignore[assignment]
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a name need not fit the terminal's encoding
            stream.reconfigure(errors="backslashreplace")
    try:
        app()
    except (UserError, OSError) as error:
        errors.print(f"Error: {error}")
        sys.exit(1)
    finally:
        gc.freeze()  # or Python spends half a second on collecting garbage as it exits
