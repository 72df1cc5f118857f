"""Describing a failure by what was seen: an error, a changed input, or how the values differ."""

import re
from collections.abc import Sequence
from typing import Any

from knn_helpers.checking.outcome import ENDLESS, Outcome
from knn_helpers.checking.relations import Miss, relate
from knn_helpers.checking.show import input_names, show
from knn_helpers.checking.spec import FunctionSpec
from knn_helpers.values import matches

UNWRITTEN = "NotImplementedError"


def describe_error(spec: FunctionSpec, outcome: Outcome, expected: Outcome) -> str:
    if not outcome.error or outcome.error == expected.error:
        return ""
    if outcome.error == UNWRITTEN:
        return f"`{outcome.function or spec.name}` still raises {UNWRITTEN}. Finish it first."
    if outcome.error == "WrongForm":
        return outcome.message
    if outcome.error == ENDLESS:
        if outcome.line.startswith(("while", "for")):
            return (
                f"The loop `{outcome.line}` in `{outcome.function}` went on until it was stopped."
            )
        line = f" It kept coming back to `{outcome.line}`." if outcome.line else ""
        return f"`{outcome.function}` went on until it was stopped.{line}"
    if not outcome.function:
        return (
            "Your answer could not be called, or its result could not be used, as the prompt "
            "describes. Compare its parameters and what it returns with the prompt."
        )
    if outcome.line.startswith("raise") and not expected.error:
        return f"This input is allowed, but your line `{outcome.line}` refused it."
    if missing := re.fullmatch(r"name '(\w+)' is not defined", outcome.message):
        where = f"The line `{outcome.line}`" if outcome.line else "Your code"
        return f"{where} uses `{missing[1]}`, which nothing has set or imported."
    instead = f" instead of {expected.error}" if expected.error else ""
    line = f", on the line `{outcome.line}`" if outcome.line else ""
    return f"Your code raised {outcome.error}{instead} in `{outcome.function}`{line}."


def describe_result(spec: FunctionSpec, outcomes: Sequence[Outcome], failing: Sequence[int]) -> str:
    """Of the first of these examples, which all fail one rule."""
    outcome, expected = outcomes[failing[0]], spec.expected[failing[0]]
    if outcome.error and outcome.error != expected.error:
        return ""
    if isinstance(outcome.value, Exception):
        return "You returned the exception as a value, but it must be raised."
    if expected.error and not outcome.error:
        return f"This input should be refused with {expected.error}, but your code accepted it."
    if outcome.value is None and expected.value is not None:
        if outcome.printed:
            return "Your function returned None. It prints, but printing is not returning."
        return "Your function returned None on this input."
    if outcome.changed:
        names = input_names(spec.examples[failing[0]], spec.parameters)
        which = f"`{names[outcome.changed[0]]}`" if outcome.changed[0] < len(names) else "data"
        return f"Your code changed the caller's {which}, which must be left as it was."
    misses = [
        Miss(spec.examples[i].args, outcomes[i].value, spec.expected[i].value)
        for i in failing
        if not outcomes[i].is_error_or_none
        and not matches(outcomes[i].value, spec.expected[i].value)
    ]
    return relate(misses) if misses else ""


def _differing(actual: Any, expected: Any) -> tuple[Any, Any]:
    """Of a probe's facts, only those that are wrong."""
    if isinstance(actual, dict) and isinstance(expected, dict) and actual.keys() == expected.keys():
        keys = [key for key in expected if not matches(actual[key], expected[key])] or expected
        return {key: actual[key] for key in keys}, {key: expected[key] for key in keys}
    return actual, expected


def side_by_side(outcome: Outcome, expected: Outcome) -> tuple[str, str]:
    """The student's outcome and the expected one, as text."""
    actual, right = map(show, _differing(outcome.value, expected.value))
    if outcome.error == "WrongForm":
        actual = ""  # the hint says what is wrong with it
    elif outcome.error:
        actual = f"{outcome.error}: {outcome.message}".removesuffix(": ")
    if outcome.changed and actual:
        actual += ", and an input was changed"
    return actual, expected.error or right
