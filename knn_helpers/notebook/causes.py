"""Tracing a failed answer back to the statement that it could not do without."""

import re
from collections.abc import Collection

from knn_helpers.checking.diagnosis import Diagnosis, handed_to
from knn_helpers.checking.libraries import library_in
from knn_helpers.notebook.program import Program
from knn_helpers.notebook.running import Failures
from knn_helpers.notebook.statements import Statement

_LACKING = re.compile(
    r"(ModuleNotFound|Import|FileNotFound)Error: |AttributeError: (module '|`\S+` was removed)"
)


def is_lacking(error: str, from_scratch: bool = False) -> bool:
    """Whether an error says that a module, a library's name or a file is not here.

    A library that a from-scratch answer may not use does not count.
    """
    return bool(_LACKING.match(error)) and not (from_scratch and library_in(error))


def statement_to_blame(
    needed: Collection[Statement], failures: Failures, found: Diagnosis | None
) -> Statement | None:
    """`found` is None where the answer is not defined."""
    failed = [s for s in failures if s in needed and s.names.sets]
    for statement in failed:
        if statement.problem or is_lacking(failures[statement].text):
            return statement
    is_undefined = not found or found.status == "not attempted" or "NameError" in found.actual
    return failed[0] if failed and is_undefined else None


def explained(
    program: Program,
    name: str,
    statement: Statement | None,
    failures: Failures,
    found: Diagnosis | None,
    from_scratch: bool = False,
) -> Diagnosis:
    """`found`, unless that only shows the after-effect of the `statement` to blame."""
    if not statement:
        if (not found or found.status == "not attempted") and (other := program.lookalike(name)):
            hint = f"Your notebook defines `{other}`, but the answer must be called `{name}`."
            return Diagnosis("failed", hint)
        return found or Diagnosis("not attempted", f"Nothing in your notebook is called `{name}`.")
    failure = failures[statement]
    if from_scratch and (library := library_in(failure.text)):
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
