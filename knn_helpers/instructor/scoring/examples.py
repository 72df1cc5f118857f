"""Running the visible check in a worker, to say why an answer lost points.

The worker is fresh and has met no hidden test, so nothing of one can show through. What it reports
is the student's own text: it never decides a point.
"""

import functools
from collections.abc import Collection
from dataclasses import replace
from typing import Any

import msgspec

from knn_helpers.checking import edit_trials, grader_hints, spec
from knn_helpers.checking.diagnosis import Diagnosis, handed_to, interpret
from knn_helpers.checking.libraries import LIBRARIES
from knn_helpers.checking.outcome import observe
from knn_helpers.checking.show import show_call
from knn_helpers.checking.tracing import Trace
from knn_helpers.checking.trial import Trial
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.authoring.specs import function_spec
from knn_helpers.instructor.sandbox.limits import Limits, Stopped
from knn_helpers.instructor.scoring.session import LiveNotebook


@functools.cache
def spec_of(master: Master, name: str, more: int = 0) -> spec.FunctionSpec:
    return function_spec(master, master.task(name), more)


@functools.cache
def _dumped(master: Master, name: str, more: int, others: tuple[str, ...]) -> str:
    return spec.dumps([spec_of(master, name, more), *(spec_of(master, n) for n in others)])


def checked(
    notebook: LiveNotebook,
    master: Master,
    name: str,
    uses: Collection[str],
    more: int,
) -> tuple[Diagnosis, list[str]] | None:
    """The hint and the errors raised, or None if the check did not come to an end."""
    others = tuple(t.name for t, _ in master.exercises() if t.name in uses and t.name != name)
    specs = _dumped(master, name, more, others)
    # While a solution stands in, the worker's waiting and the judge's work are both counted.
    reply = notebook.ask("examine", specs, more_seconds=3 * edit_trials.MOST_SECONDS)
    try:
        found, errors = msgspec.convert(reply, tuple[Diagnosis, list[str]])
    except (msgspec.ValidationError, ValueError):
        return None
    # The class report quotes the mistake, so it must be in our own words.
    ours = [m.hint for m in spec_of(master, name).mistakes]
    ours += [handed_to(library).mistake for library in LIBRARIES.values()]
    return replace(found, mistake=found.mistake if found.mistake in ours else ""), errors


def from_outside(own: spec.FunctionSpec, answer: Any, limits: Limits) -> Diagnosis:
    """For an answer that takes the check down with it: one call at a time, with no code to read."""
    trial = Trial(own, answer, [], [Trace() for _ in own.examples])
    try:
        for example in own.examples:
            trial.outcomes.append(observe(answer, example))
        return interpret(trial, {}, search=False)
    except Stopped as stopped:
        cause, what_happened = stopped.cause, limits.explain(stopped.cause)
        if len(trial.outcomes) == len(own.examples):
            return grader_hints.stopped(cause, what_happened, "when it was run")
        found = grader_hints.stopped(cause, what_happened, "on this example")
        return replace(found, rule=example.rule, call=show_call(own.name, example))
    except (ArithmeticError, RecursionError, MemoryError, TypeError, ValueError):
        return grader_hints.TOO_ODD  # a value can be too odd even to compare or to print
