"""Why an answer lost points, for the student.

It is found in a fresh worker that has met no hidden test, so nothing of one can show through.
"""

import functools
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from knn_helpers.checking.diagnosis import Diagnosis, interpret
from knn_helpers.checking.outcome import observe
from knn_helpers.checking.show import show_call
from knn_helpers.checking.spec import FunctionSpec
from knn_helpers.instructor.authoring.master import Master, Task
from knn_helpers.instructor.authoring.specs import function_spec
from knn_helpers.instructor.sandbox.limits import Cause, Limits, Stopped

TOO_SLOW = Diagnosis("failed", "Your notebook took too long to run.")
_ADVICE = {
    "time": "Look for a loop that never ends, or for work that is repeated needlessly.",
    "memory": "Look for a list that grows without end, or an array of a huge shape.",
    "crash": "Look for a call of `exit`, or for recursion without end.",
}


@functools.cache
def spec_of(master: Master, name: str, draws: int) -> FunctionSpec:
    return function_spec(master, next(t for t in master.tasks if t.name == name), draws)


def _stopped(cause: Cause, where: str, limits: Limits) -> Diagnosis:
    hint = f"Your code {limits.explain(cause)} {where}. {_ADVICE.get(cause, '')}"
    return Diagnosis("failed", hint.strip())


def on_examples(spec: FunctionSpec, answer: Any, source: str, limits: Limits) -> Diagnosis:
    outcomes = []
    try:
        for example in spec.examples:
            outcomes.append(observe(answer, example))
        return interpret(spec, answer, source, outcomes)
    except Stopped as stopped:
        if len(outcomes) == len(spec.examples):
            return _stopped(stopped.cause, "when it was run", limits)
        found = _stopped(stopped.cause, "on this example", limits)
        return replace(found, rule=example.rule, call=show_call(spec.name, example))
    except (ArithmeticError, RecursionError, MemoryError, TypeError, ValueError):
        # A value can be too odd even to compare or to print.
        return Diagnosis("failed", "Your result is not of the form that the prompt describes.")


def only_hidden(
    task: Task, passed: Sequence[str], cause: Cause | None, limits: Limits
) -> Diagnosis:
    """For an answer that is right on every example. `cause` is a limit that it met in a test."""
    if cause:
        return _stopped(cause, "in a hidden test, though not on the examples", limits)
    kinds = "the edge cases that the prompt states"
    if task.tests[0].grade_id not in passed:
        kinds = "ordinary inputs" + (f" and {kinds}" if len(task.tests) > 1 and not passed else "")
    return Diagnosis(
        "failed",
        f"Your answer is right on the small examples, but failed the hidden tests of {kinds}. "
        "Go through the prompt's rules one by one, and try larger inputs.",
    )
