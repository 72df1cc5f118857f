"""From an answer's outcomes on the examples to a hint."""

import math
import re
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from knn_helpers.checking import edits, symptoms
from knn_helpers.checking.clues import changing_line, guards, unused
from knn_helpers.checking.input_types import type_slip
from knn_helpers.checking.lints import lints
from knn_helpers.checking.locating import Location, locate
from knn_helpers.checking.mistakes import recognise, worded_for
from knn_helpers.checking.outcome import Outcome, observe
from knn_helpers.checking.own_code import OwnCode
from knn_helpers.checking.show import input_names, show_call
from knn_helpers.checking.spec import FunctionSpec, QuestionSpec
from knn_helpers.checking.steps import steps_table
from knn_helpers.checking.tracing import Trace, place_of
from knn_helpers.testing import chosen, number
from knn_helpers.values import plain

_STEPS_OF_A_HELPER = 100_000
# A right answer may sort a long list by plain loops. An endless one shows on a short list first.
_LONG_RESULT, _LIMITS_IF_LONG = 100, (3_000_000, 120)
_FEWEST_PASSING = 3
_EDITS_ONCE_NAMED = 25  # the line is then only an extra, and a whole class waits for the search
_SPECIAL_CASE = (
    "The first examples pass. The one below was made to test its rule, but may fail for another "
    "reason."
)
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


@dataclass(frozen=True)
class Trial:
    """An answer's outcomes on the examples. They end at the first on which it had to be stopped."""

    spec: FunctionSpec
    answer: Callable[..., Any]
    outcomes: list[Outcome]
    traces: list[Trace]

    @classmethod
    def run(cls, spec: FunctionSpec, answer: Callable[..., Any], *limits: int) -> "Trial":
        trial = cls(spec, answer, [], [])
        for example, expected in zip(spec.examples, spec.expected, strict=True):
            is_long = isinstance(expected.value, list) and len(expected.value) > _LONG_RESULT
            trial.traces.append(trace := Trace(*(_LIMITS_IF_LONG if is_long else limits)))
            trial.outcomes.append(observe(answer, example, trace))
            if trace.loop:
                break
        return trial

    @property
    def was_stopped(self) -> bool:
        return any(trace.loop for trace in self.traces)

    def failing(self) -> list[int]:
        if self.was_stopped:
            return [len(self.outcomes) - 1]
        return [
            i for i, got in enumerate(self.outcomes) if not got.agrees_with(self.spec.expected[i])
        ]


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


def _was_run(line: str, trace: Trace) -> bool:
    run = (place_of(*place)[1] for place in trace.lines_run())
    return any(text and line.startswith(text) for text in run)


def _pointer(
    code: OwnCode, location: Location | None, trace: Trace, failing: int, is_named: bool
) -> str:
    """A sentence that points at a line: the located one, or else one with a classic slip.

    The kind of edit is only a guess at the cause, so it gives way to a mistake that `is_named`.
    """
    slips = dict(lints(code))
    if location and (location.mended == failing or not is_named):
        is_own = location.function == code.definitions[0].name
        place = f"the line `{location.line}`" + ("" if is_own else f" in `{location.function}`")
        effect = f"mends {location.mended} of the {failing} examples that fail"
        effect = "makes every example pass" if location.mended == failing else effect
        advice = slips.get(location.line, "" if is_named else location.advice)
        change = (
            "One more step in or after the block of"
            if location.is_in_block
            else "One small change to"
        )
        return _joined(f"{change} {place} {effect}.", advice)
    line = max(slips, key=lambda line: _was_run(line, trace), default="")
    return line and f"Look at the line `{line}`. {slips[line]}"


def _mostly_failures_reach(trial: Trial, others: Container[str]) -> str:
    """A sentence on a line that every failing example runs, and few passing ones."""
    failing = trial.failing()
    runs = [set(trace.lines_run()) for trace in trial.traces]
    passing = [
        run for i, run in enumerate(runs) if i not in failing and not trial.spec.expected[i].error
    ]
    for place in trial.traces[failing[0]].lines_run() if len(passing) >= _FEWEST_PASSING else ():
        function, line = place_of(*place)
        also = sum(place in run for run in passing)
        is_telling = all(place in runs[i] for i in failing) and 3 * also <= len(passing)
        if line and is_telling and function not in others:
            return f"Every example that fails reaches the line `{line}`, and most others do not."
    return ""


def _let_through(code: OwnCode, trace: Trace) -> str:
    passed = [f"`{line}`" for line in guards(code) if _was_run(line, trace)]
    return f"It got past {' and '.join(passed)}." if passed else ""


def _changes_an_input(trial: Trial, code: OwnCode) -> str:
    """A second fault, which the example that is shown need not have."""
    for example, outcome in zip(trial.spec.examples, trial.outcomes, strict=False):
        names = input_names(example, trial.spec.parameters)
        for name in (names[i] for i in outcome.changed if i < len(names) and not example.probe):
            if line := changing_line(code, name):
                return f"The line `{line}` changes the caller's `{name}`."
    return ""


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

    same_rule = [i for i in failing if spec.examples[i].rule == spec.examples[failing[0]].rule]
    sizes = {i: len(show_call(spec.name, spec.examples[i])) for i in same_rule}
    # The author's own first example of a rule is chosen to teach, so only a far shorter one wins.
    same_rule.sort(key=lambda i: sizes[i] / (2 if i == failing[0] else 1))
    shown = same_rule[0]
    outcome, expected = trial.outcomes[shown], spec.expected[shown]
    found, error = _with_example(trial, shown), symptoms.describe_error(spec, outcome, expected)
    if outcome.error == symptoms.UNWRITTEN:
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
    most_edits = _EDITS_ONCE_NAMED if is_exact else None
    kinds = edits.SURE_SLIPS if is_exact else [*edits.SLIPS, *edits.STEPS]
    order = [shown, *(i for i in failing if i != shown)]
    steps = max((trace.steps for trace in trial.traces if not trace.loop), default=0)
    location = locate(spec, code, kinds, order, steps, most_edits) if search else None
    pointer = _pointer(code, location, trial.traces[shown], len(failing), is_exact)
    if mistake and (is_exact or not pointer) and (known := worded_for(code, spec, mistake.hint)):
        # A probe's own complaint is exact, and outputs cannot tell one from another.
        said = (error, pointer) if outcome.error == "WrongForm" else (known, pointer or error)
        clue = "" if pointer else next(unused(code), "")
        found = replace(found, hint=_joined(*said, clue), mistake=mistake.hint)
        if is_exact:
            return found
    elif pointer:
        seen = error or symptoms.describe_result(spec, trial.outcomes, same_rule)
        if location and location.line == outcome.line and not trial.was_stopped:
            seen = seen.replace(f", on the line `{outcome.line}`", "")
        found = replace(found, hint=_joined(seen, pointer))
    else:
        same_rule.sort(key=sizes.__getitem__)
        shown = same_rule[0]
        found = replace(
            _with_example(trial, shown), hint=_unlocated(trial, code, same_rule, others)
        )
    if pointer and not trial.was_stopped:
        return found
    table = steps_table(answer, spec.examples[shown], others, trial.was_stopped)
    ask = "Follow your variables in the steps below, and find the first that is not as you meant."
    hint = _joined(found.hint, ask if table and not pointer else "")
    return replace(found, steps=table, hint=hint or "Your result differs on the input below.")


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _unlocated(
    trial: Trial, code: OwnCode, same_rule: Sequence[int], others: Container[str]
) -> str:
    """What can be said of a fault that is neither known nor found in a line."""
    spec, shown = trial.spec, same_rule[0]
    example, outcome, expected = spec.examples[shown], trial.outcomes[shown], spec.expected[shown]
    error = symptoms.describe_error(spec, outcome, expected)
    if trial.was_stopped:
        return error
    cause = "" if outcome.changed or expected.error else type_slip(trial.answer, example, expected)
    is_let_through = expected.error and not outcome.line.startswith("raise")
    said = _joined(
        error,
        cause or symptoms.describe_result(spec, trial.outcomes, same_rule),
        next(unused(code), ""),
        _let_through(code, trial.traces[shown]) if is_let_through else "",
        "" if error or cause or expected.error else _mostly_failures_reach(trial, others),
        _changes_an_input(trial, code),
    )
    is_special = example.rule != spec.examples[0].rule
    passes = _SPECIAL_CASE if is_special else ""
    return said or _joined(worded_for(code, spec, example.advice), passes)


def diagnose(spec: FunctionSpec, answer: Callable[..., Any], search: bool = True) -> Diagnosis:
    """The hint for an answer taken alone."""
    return interpret(Trial.run(spec, answer), {}, search)
