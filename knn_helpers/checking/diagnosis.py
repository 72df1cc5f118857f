"""From an answer's outcomes on the examples to a hint."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from knn_helpers.checking import edit_kinds, symptoms
from knn_helpers.checking.clues import missed_line, unused
from knn_helpers.checking.contrast import first_nan
from knn_helpers.checking.input_types import type_slip
from knn_helpers.checking.locating import Location, locate
from knn_helpers.checking.mistakes import recognise, worded_for
from knn_helpers.checking.own_code import OwnCode
from knn_helpers.checking.pointing import at_a_line, joined, unlocated
from knn_helpers.checking.show import show, show_call
from knn_helpers.checking.spec import FunctionSpec, QuestionSpec
from knn_helpers.checking.steps import steps_table
from knn_helpers.checking.tracing import Trace
from knn_helpers.checking.trial import Trial
from knn_helpers.testing import chosen, number
from knn_helpers.values import plain

_STEPS_OF_A_HELPER = 100_000
_EDITS_ONCE_NAMED = 25  # the line is then only an extra, and a whole class waits for the search
_NOT_ALL = "That holds on this input, and may not be the whole cause."
_OF_A_STUB = re.compile(r" *((def|class) .*|raise NotImplementedError(\(\))?|pass|\.\.\.)?")


@dataclass(frozen=True)
class Diagnosis:
    """What the check or the feedback says of one exercise. Every field is plain text."""

    status: Literal["passed", "failed", "not attempted"]
    hint: str = ""
    mistake: str = ""  # the known mistake's own hint, if one was recognised
    rule: str = ""
    call: str = ""
    expected: str = ""
    actual: str = ""
    printed: str = ""
    steps: str = ""  # a table of the student's variables on that example

    def example_rows(self) -> list[tuple[str, str]]:
        """The failing example, as labels and texts."""
        labels = ("Rule", "Input", "Expected", "Yours", "Printed", "Steps")
        texts = (self.rule, self.call, self.expected, self.actual, self.printed, self.steps)
        return [(label, text) for label, text in zip(labels, texts, strict=True) if text]


def handed_to(library: str) -> Diagnosis:
    hint = (
        f"This answer relies on {library}. The exercise is from scratch, so it earns no points "
        "that way. Use NumPy, pandas and the standard library."
    )
    return Diagnosis("failed", hint, mistake=hint)


def not_a_function(name: str) -> Diagnosis:
    hint = f"`{name}` is no longer a function: a later line gave that name to a value."
    return Diagnosis("failed", hint + " Rename that value, and run your answer's cell again.")


def diagnose_form(spec: QuestionSpec, answer: Any) -> Diagnosis:
    """Whether a question is answered in the right form. The answer itself is not looked at."""
    if answer is None or answer is ...:
        return Diagnosis("not attempted", "Put your answer in place of the dots.")
    if spec.options and chosen(answer) not in list(spec.options):
        letters = ", ".join(f'"{letter}"' for letter in spec.options)
        return Diagnosis("failed", f"Answer with one letter in quotes: {letters}.")
    if spec.options:
        return Diagnosis("passed")
    value, (low, high) = number(answer), spec.between
    if value is None or isinstance(plain(answer), bool):
        return Diagnosis("failed", "Answer with a single number, without quotes, a unit or %.")
    if not low <= value <= high or (spec.whole and not value.is_integer()):
        span = f" from {low:g} to {high:g}" if high < math.inf else f" that is {low:g} or more"
        kind = "whole number" if spec.whole else "number"
        return Diagnosis("failed", f"Answer with a {kind}{span if low > -math.inf else ''}.")
    return Diagnosis("passed")


def _is_stub(trial: Trial) -> bool:
    name = trial.spec.name
    if not trial.outcomes:
        return getattr(getattr(trial.answer, "__code__", None), "co_names", ()) == (
            symptoms.UNWRITTEN,
        )
    own = ("", name, f"{name}.__init__", f"{name}.fit")
    return all(got.error == symptoms.UNWRITTEN and got.function in own for got in trial.outcomes)


def _faulty_helper(trace: Trace, others: Mapping[str, FunctionSpec]) -> str:
    """Another exercise that was called and fails its own check. The innermost is called last."""
    for name, helper in reversed(trace.called.items()):
        is_exercise = name in others and callable(helper)
        if is_exercise and Trial.run(others[name], helper, _STEPS_OF_A_HELPER).failing():
            return name
    return ""


def _with_example(trial: Trial, i: int) -> Diagnosis:
    example, outcome = trial.spec.examples[i], trial.outcomes[i]
    actual, expected = symptoms.side_by_side(outcome, trial.spec.expected[i])
    call = show_call(trial.spec.name, example)
    return Diagnosis("failed", "", "", example.rule, call, expected, actual, outcome.printed)


def _size(spec: FunctionSpec, i: int) -> int:
    return len(show_call(spec.name, spec.examples[i]))


def _same_rule(trial: Trial, failing: list[int]) -> list[int]:
    """Those that test the rule of the first, with the one to show in front."""
    spec, first = trial.spec, failing[0]
    alike = (i for i in failing if spec.examples[i].rule == spec.examples[first].rule)
    # The author's own first example of a rule is chosen to teach, so only a far shorter one wins.
    return sorted(alike, key=lambda i: _size(spec, i) / (2 if i == first else 1))


def _error(trial: Trial, i: int) -> str:
    return symptoms.describe_error(trial.spec, trial.outcomes[i], trial.spec.expected[i])


def _makes_nan(trial: Trial, i: int) -> bool:
    actual, expected = trial.outcomes[i].value, trial.spec.expected[i].value
    return "nan" in show(actual) and "nan" not in show(expected)


def _located(trial: Trial, code: OwnCode, shown: int, is_named: bool) -> Location | None:
    outcome, expected = trial.outcomes[shown], trial.spec.expected[shown]
    is_explained = is_named or missed_line(code, outcome, expected, trial.traces[shown])
    kinds = edit_kinds.SURE_SLIPS if is_explained else [*edit_kinds.SLIPS, *edit_kinds.STEPS]
    found = locate(trial, code, kinds, shown, _EDITS_ONCE_NAMED if is_named else None)
    # A surer clue comes before an edit that may only make up for the fault.
    if found and found.is_loose and _makes_nan(trial, shown):
        return None
    return None if found and is_named and found.drops_a_result else found


def interpret(trial: Trial, others: Mapping[str, FunctionSpec], search: bool = True) -> Diagnosis:
    """The hint for a trial. `others` are the other exercises, which the answer may call.

    Unless `search` is off, edited copies of the student's code are run to locate the fault.
    """
    spec, answer, failing = trial.spec, trial.answer, trial.failing()
    if _is_stub(trial):
        if any(not _OF_A_STUB.fullmatch(line) for line in OwnCode(answer).text.splitlines()):
            hint = (
                "The line `raise NotImplementedError()` is still there. It ends the function, so "
                "nothing below it runs. Delete it."
            )
            return Diagnosis("failed", hint)
        hint = "Replace `raise NotImplementedError()` with your code, and run that cell again."
        return Diagnosis("not attempted", hint)
    if not failing:
        return Diagnosis("passed")

    same_rule = _same_rule(trial, failing)
    shown = same_rule[0]
    found, error = _with_example(trial, shown), _error(trial, shown)
    if trial.outcomes[shown].error == symptoms.UNWRITTEN:
        return replace(found, hint=error)
    if helper := _faulty_helper(trial.traces[shown], others):
        hint = (
            f"This answer calls your `{helper}`, which does not pass its own check. Mend "
            f"`{helper}` first, and then check this one again."
        )
        return replace(found, hint=f"{hint} {error}" if trial.was_stopped else hint)

    code = OwnCode(answer, others)
    mistake, is_exact = None, False
    if not trial.was_stopped:
        mistake, is_exact = recognise(spec, trial.outcomes, failing[0])
    location = _located(trial, code, shown, is_exact) if search else None
    # Of two faults, the student hears of one, with an example that shows it.
    if location and mistake and location.is_partial and location.is_loose:
        location = None
    if location and shown not in location.mend.examples:
        if mistake:
            location = None
        else:
            same_rule = _same_rule(trial, sorted(location.mend.examples))
            shown = same_rule[0]
            found, error = _with_example(trial, shown), _error(trial, shown)
    if location and not is_exact and (cause := type_slip(trial, shown)):
        location = replace(location, advice=cause)
    outcome = trial.outcomes[shown]
    pointer = at_a_line(trial, code, location, shown, is_exact)
    needs_steps = trial.was_stopped or not pointer
    if not (pointer or mistake) and _makes_nan(trial, shown):
        pointer = first_nan(answer, spec.examples[shown], others)
    known = worded_for(code, spec, mistake.hint, pointer) if mistake else ""
    if mistake and known and (is_exact or not pointer):
        # A probe's own complaint is exact, and outputs cannot tell one from another.
        said = (error, pointer) if outcome.error == "WrongForm" else (known, pointer or error)
        clue = "" if pointer else next(unused(code), "" if is_exact else _NOT_ALL)
        found = replace(found, hint=joined(*said, clue), mistake=mistake.hint)
        if is_exact:
            return found
    elif pointer:
        seen = error or symptoms.describe_result(spec, trial.outcomes, same_rule)
        if location and location.line == outcome.line and not trial.was_stopped:
            seen = seen.replace(f", on the line `{outcome.line}`", "")
        found = replace(found, hint=joined(seen, pointer))
    else:
        same_rule.sort(key=lambda i: _size(spec, i))
        shown = same_rule[0]
        # The author's advice is on the rule. Nothing shows that this code breaks it.
        example = spec.examples[shown]
        advice = "" if trial.was_stopped else worded_for(code, spec, example.advice)
        rule = joined(example.rule, advice)
        hint = unlocated(trial, code, same_rule, others)
        found = replace(_with_example(trial, shown), rule=rule, hint=hint)
    if not needs_steps:
        return found
    table = steps_table(answer, spec.examples[shown], others, trial.was_stopped)
    ask = "Follow your variables in the steps below, and find the first that is not as you meant."
    hint = joined(found.hint, ask if table and not pointer else "")
    return replace(found, steps=table, hint=hint or "Your result differs on the input below.")


def diagnose(spec: FunctionSpec, answer: Callable[..., Any], search: bool = True) -> Diagnosis:
    """The hint for an answer taken alone."""
    return interpret(Trial.run(spec, answer), {}, search)
