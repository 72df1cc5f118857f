"""When a failure may be due to the grader's environment, and so must not become a zero."""

import platform
import subprocess
import sys
from collections.abc import Iterable, Sequence

from knn_helpers.checking.diagnosis import Diagnosis
from knn_helpers.checking.spec import FunctionSpec
from knn_helpers.instructor.scoring.verdicts import Code
from knn_helpers.notebook.causes import is_lacking
from knn_helpers.notebook.parsing import parse_cell
from knn_helpers.notebook.statements import Statement

OUT_OF_TIME = "the notebook's other code was too slow for it to be run from the top."
# Ruff parses the syntax of Pythons that are newer than the one that runs it.
_PARSE = "-m ruff check --isolated --select=E902 --ignore-noqa --target-version=py315 -"


def _is_newer_syntax(source: bytes) -> bool:
    if parse_cell(source.decode(errors="replace")).tree:
        return False
    done = subprocess.run([sys.executable, *_PARSE.split()], input=source, capture_output=True)
    return done.returncode == 0


def _lacking(errors: Iterable[str], saved_check: str, from_scratch: bool) -> str:
    """An error that the student's own saved check shows too is their mistake."""
    saved = " ".join(saved_check.split())
    return next((e for e in errors if is_lacking(e, from_scratch) and e[:60] not in saved), "")


def environment(
    code: Code, name: str, blamed: Statement | None, errors: Sequence[str], from_scratch: bool
) -> str:
    """`errors` are those of the `blamed` statement, and of the answer on the examples."""
    if any(error.startswith("SyntaxError") for error in errors):
        sources = {file: text for file, text in code.files.items() if file.endswith(".py")}
        if blamed and blamed.problem:
            sources = {blamed.opening: blamed.source.encode(errors="replace")}
        for place in (place for place, source in sources.items() if _is_newer_syntax(source)):
            version = platform.python_version()
            return f"`{place}` has the syntax of a newer Python than the grader's {version}."
    error = _lacking(errors, code.saved_checks.get(name, ""), from_scratch)
    return error and f"it needs what the grader lacks ({error[:200].rstrip('.')})."


def lacking_in_tests(errors: Iterable[str], saved_check: str, from_scratch: bool) -> str:
    """The message is left out, as it could quote a hidden input."""
    error = _lacking(errors, saved_check, from_scratch)
    return error and "in a hidden test it needs a module, name or file that the grader lacks."


def unrepeated_pass(saved_check: str, found: Diagnosis, spec: FunctionSpec | None = None) -> str:
    """`found` is how the visible check fails here."""
    if not saved_check.startswith(("Passed", "Answered")):
        return ""
    # The check of an earlier bundle had other examples, and may not have tried a special case.
    is_special = spec and found.rule and found.rule != spec.examples[0].rule
    if spec and is_special and f" {len(spec.examples)} " not in saved_check:
        return ""
    return f"its saved check shows a pass that the grader cannot repeat. {found.hint}"
