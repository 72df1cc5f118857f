"""`check`, as the student meets it."""

import contextlib
import re
import textwrap
from collections.abc import Iterator, Mapping
from typing import Any

from knn_helpers.checking import spec as specs
from knn_helpers.checking.diagnosis import (
    Diagnosis,
    diagnose_form,
    handed_to,
    interpret,
    not_a_function,
)
from knn_helpers.checking.imports import import_warning, packages_used
from knn_helpers.checking.libraries import library_in, withholding
from knn_helpers.checking.trial import Trial

_WIDTH = 88
_REPORT = re.compile(r"(?m)^(?:Passed|Answered|Not yet right|Not attempted): (\w+).*(?:\n  .*)*")


class CheckFailed(AssertionError):
    """An answer did not pass its check. The message is the whole report."""

    def _render_traceback_(self) -> list[str]:
        # IPython shows this in place of a traceback, which would only list the checker's frames.
        return str(self).splitlines()


class NotAttempted(CheckFailed):
    """The answer is still the stub."""


def _labelled(label: str, text: str) -> str:
    first, rest = f"  {label + ':':<10}", " " * 12
    if label in ("Input", "Steps"):  # code that is to be pasted, and a table
        return first + text.replace("\n", f"\n{rest}")
    return "\n".join(
        textwrap.fill(
            line,
            _WIDTH,
            initial_indent=rest if i else first,
            subsequent_indent=rest,
            break_on_hyphens=False,
        )
        for i, line in enumerate(text.splitlines())
    )


def report(spec: specs.Spec, diagnosis: Diagnosis) -> str:
    if diagnosis.status == "not attempted":
        return f"Not attempted: {spec.name}. {diagnosis.hint}"
    rows = [("Hint", diagnosis.hint), *diagnosis.example_rows()]
    if isinstance(spec, specs.FunctionSpec) and spec.lesson:
        unit, _, heading = spec.lesson.partition("#")
        rows.append(("Lesson", f'{unit}, "{heading}"'))
    return "\n".join([f"Not yet right: {spec.name}", *(_labelled(*row) for row in rows)])


def saved_reports(output: str) -> Iterator[tuple[str, str]]:
    """The exercise and the text of each report of `check` in a cell's saved output."""
    return ((found[1], found[0]) for found in _REPORT.finditer(output))


def examine_function(
    spec: specs.FunctionSpec,
    answer: Any,
    others: Mapping[str, specs.FunctionSpec],
    search: bool = True,
) -> tuple[Diagnosis, list[str]]:
    """The hint, for the check and for feedback alike, and the errors that the examples raised."""
    if not callable(answer):
        return not_a_function(spec.name), []
    with contextlib.ExitStack() as stack:
        called = stack.enter_context(withholding(answer)) if spec.from_scratch else []
        trial = Trial.run(spec, answer)
    errors = [f"{got.error}: {got.message}" for got in trial.outcomes if got.error]
    library = next(filter(None, [*called, *map(library_in, errors)]), "")
    if library and spec.from_scratch:
        return handed_to(library), errors
    return interpret(trial, others, search), errors


def examine(spec: specs.Spec, answer: Any, search: bool = True) -> Diagnosis:
    if isinstance(spec, specs.QuestionSpec):
        return diagnose_form(spec, answer)
    return examine_function(spec, answer, specs.OtherFunctions(spec.name), search)[0]


def import_warnings(answer: Any) -> list[str]:
    return sorted(filter(None, map(import_warning, packages_used(answer))))


def check_answers(named: dict[str, Any]) -> None:
    for name, value in named.items():
        spec = specs.find(name)
        if spec is None:
            raise CheckFailed(
                f"No exercise is called {name or repr(value)[:40]}. Define yours with `def`, under "
                "the name in the prompt, or say which it is: check(euclidean=mine). If the name is "
                "right, install the course zip that came with this notebook and restart the kernel."
            )
        for warning in import_warnings(value):
            print(warning)
        diagnosis = examine(spec, value)
        if diagnosis.status != "passed":
            error = CheckFailed if diagnosis.status == "failed" else NotAttempted
            raise error(report(spec, diagnosis)) from None
        if isinstance(spec, specs.QuestionSpec):
            print(f"Answered: {name} has the right form. Whether it is right is marked later.")
        elif not spec.examples:
            print(f"Written: {name} has no visible example. It is tested when it is graded.")
        else:
            print(f"Passed: {name} is right on all {len(spec.examples)} examples.")
