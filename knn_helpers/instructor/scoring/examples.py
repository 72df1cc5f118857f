"""Trying an answer on the check's examples, to say why it lost points.

It is done in a fresh worker that has met no hidden test, so nothing of one can show through.
"""

import functools
from dataclasses import replace
from typing import Any

from knn_helpers.checking import grader_hints
from knn_helpers.checking.diagnosis import Diagnosis, interpret
from knn_helpers.checking.outcome import observe
from knn_helpers.checking.show import show_call
from knn_helpers.checking.spec import FunctionSpec
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.authoring.specs import function_spec
from knn_helpers.instructor.sandbox.limits import Limits, Stopped


@functools.cache
def spec_of(master: Master, name: str, draws: int) -> FunctionSpec:
    return function_spec(master, next(t for t in master.tasks if t.name == name), draws)


def on_examples(spec: FunctionSpec, answer: Any, source: str, limits: Limits) -> Diagnosis:
    outcomes = []
    try:
        for example in spec.examples:
            outcomes.append(observe(answer, example))
        return interpret(spec, answer, source, outcomes)
    except Stopped as stopped:
        cause, what_happened = stopped.cause, limits.explain(stopped.cause)
        if len(outcomes) == len(spec.examples):
            return grader_hints.stopped(cause, what_happened, "when it was run")
        found = grader_hints.stopped(cause, what_happened, "on this example")
        return replace(found, rule=example.rule, call=show_call(spec.name, example))
    except (ArithmeticError, RecursionError, MemoryError, TypeError, ValueError):
        return grader_hints.TOO_ODD  # a value can be too odd even to compare or to print
