"""Tracing a failed answer back to the statement that it could not do without."""

import re
from collections.abc import Collection

from knn_helpers.checking.diagnosis import Diagnosis, handed_to
from knn_helpers.checking.libraries import library_in
from knn_helpers.notebook.running import Failures
from knn_helpers.notebook.statements import Statement

_LACKING = re.compile(
    r"(ModuleNotFound|Import|FileNotFound)Error: |AttributeError: (module '|`\S+` was removed)"
)


def is_lacking(error: str) -> bool:
    """Whether an error says that a module, a library's name or a file is not here."""
    return bool(_LACKING.match(error)) and not library_in(error)


def culprit(
    needed: Collection[Statement], failures: Failures, found: Diagnosis | None
) -> Statement | None:
    """The statement to blame, if any. `found` is None where the answer is not defined."""
    failed = [s for s in failures if s in needed and s.names.sets]
    for statement in failed:
        text = failures[statement].text
        if statement.problem or is_lacking(text) or library_in(text):
            return statement
    is_undefined = not found or found.status == "not attempted" or "NameError" in found.actual
    return failed[0] if failed and is_undefined else None


def explained(
    name: str, statement: Statement | None, failures: Failures, found: Diagnosis | None
) -> Diagnosis:
    """`found`, unless that only shows the after-effect of the `statement` to blame."""
    if not statement:
        return found or Diagnosis("not attempted", f"Nothing in your notebook is called `{name}`.")
    failure = failures[statement]
    if library := library_in(failure.text):
        return handed_to(library)
    if statement.problem:
        hint = f"`{min(statement.names.sets)}` has a syntax error: {statement.problem}."
    elif failure.is_fatal:
        hint = f"Your code {failure.text} at `{statement.opening}`."
    else:
        hint = f"`{name}` needs `{statement.opening}`, which raised {failure.text.rstrip('.')}."
    if re.fullmatch(rf"{name} *= *[A-Za-z]\b.*", statement.source) and "NameError" in failure.text:
        hint += " A letter needs quotes around it."
    return Diagnosis("failed", hint)
