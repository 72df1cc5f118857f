"""Sentences that send the student to a line, or to what their code did."""

from collections.abc import Container, Sequence
from dataclasses import replace

from knn_helpers.checking import symptoms
from knn_helpers.checking.clues import changing_line, guards, missed_line, unused
from knn_helpers.checking.contrast import FEWEST_PASSING, lost_items
from knn_helpers.checking.input_types import type_slip
from knn_helpers.checking.lints import lints
from knn_helpers.checking.locating import Location
from knn_helpers.checking.own_code import OwnCode
from knn_helpers.checking.show import input_names
from knn_helpers.checking.tracing import Trace, place_of
from knn_helpers.checking.trial import Trial

_SPECIAL_CASE = (
    "The first examples pass. The one below was made to test its rule, but may fail for another "
    "reason."
)


def _was_run(line: str, trace: Trace) -> bool:
    run = (place_of(*place)[1] for place in trace.lines_run())
    return any(text and line.startswith(text) for text in run)


def _edit_found(location: Location, own_name: str, effect: str, advice: str) -> str:
    """Only what was tried: which lines an edit works in, or which line it keeps from running."""
    if location.cut_off and not location.cut_off.startswith("raise"):
        return (
            f"Keeping the line `{location.cut_off}` from running {effect}. Look at that line, and "
            f"at `{location.line}`, which decides whether it runs."
        )
    places = [
        f"the line `{line}`" + ("" if function == own_name else f" in `{function}`")
        for function, line in location.places
    ]
    if location.rivals:
        advice = joined(
            "Only one of them need be at fault.", advice.replace("Look", "In each, look", 1)
        )
    return joined(f"{location.change} {' or '.join(places)} {effect}.", advice)


def at_a_line(
    trial: Trial, code: OwnCode, location: Location | None, shown: int, is_named: bool
) -> str:
    """A sentence that points at a line: the located one, or else one with a classic slip.

    The kind of edit is only a guess at the cause, so it gives way to a mistake that `is_named`.
    """
    slips, trace = dict(lints(code)), trial.traces[shown]
    line = max(slips, key=lambda line: _was_run(line, trace), default="")
    slip = line and f"Look at the line `{line}`. {slips[line]}"
    if not location or (is_named and location.is_partial):
        return slip
    effect = "makes every example pass"
    if location.is_partial:
        mended, failing = len(location.mend.examples), len(trial.failing())
        effect = f"mends {mended} of the {failing} examples that fail"
    effect = "lets it end, with the right result" if trace.loop else effect
    if location.line in slips:
        location, advice = replace(location, rivals=(), cut_off=""), slips[location.line]
    elif _was_run(line, trace):
        return slip
    else:
        advice = "" if is_named else location.advice
    return _edit_found(location, code.definitions[0].name, effect, advice)


def _mostly_failures_reach(trial: Trial, others: Container[str]) -> str:
    """A sentence on a line that every failing example runs, and few passing ones."""
    failing = trial.failing()
    runs = [set(trace.lines_run()) for trace in trial.traces]
    passing = [
        run for i, run in enumerate(runs) if i not in failing and not trial.spec.expected[i].error
    ]
    for place in trial.traces[failing[0]].lines_run() if len(passing) >= FEWEST_PASSING else ():
        function, line = place_of(*place)
        also = sum(place in run for run in passing)
        is_telling = all(place in runs[i] for i in failing) and 3 * also <= len(passing)
        if line and is_telling and function not in others:
            if also == sum(place[0] in dict(run) for run in passing):
                return f"Every example that fails calls `{function}`, and most others do not."
            return (
                f"Every example that fails runs `{line}`, and most others do not. Follow that case "
                "from start to end."
            )
    return ""


def _where_it_parts(trial: Trial, code: OwnCode, shown: int, others: Container[str]) -> str:
    """A sentence on the line at which the failing runs differ from the passing ones."""
    spec, failing, outcome = trial.spec, trial.failing(), trial.outcomes[shown]
    allowed = [i for i, right in enumerate(spec.expected) if not right.error]
    bad = [spec.examples[i] for i in dict.fromkeys([shown, *failing]) if i in allowed]
    good = [spec.examples[i] for i in allowed if i not in failing]
    lost = lost_items(trial.answer, code, bad, good)
    return lost or ("" if outcome.error else _mostly_failures_reach(trial, others))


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


def joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def unlocated(trial: Trial, code: OwnCode, same_rule: Sequence[int], others: Container[str]) -> str:
    """What can be said of a fault that is neither known nor found in a line."""
    spec, shown = trial.spec, same_rule[0]
    example, outcome, expected = spec.examples[shown], trial.outcomes[shown], spec.expected[shown]
    error = symptoms.describe_error(spec, outcome, expected)
    if trial.was_stopped:
        return error
    cause = type_slip(trial, shown)
    missed = missed_line(code, outcome, expected, trial.traces[shown])
    is_let_through = expected.error and not outcome.line.startswith("raise")
    said = joined(
        error,
        cause or symptoms.describe_result(spec, trial.outcomes, same_rule),
        missed or next(unused(code), ""),
        _let_through(code, trial.traces[shown]) if is_let_through else "",
        "" if cause or missed or expected.error else _where_it_parts(trial, code, shown, others),
        _changes_an_input(trial, code),
    )
    is_special = example.rule != spec.examples[0].rule
    return said or (_SPECIAL_CASE if is_special else "")
