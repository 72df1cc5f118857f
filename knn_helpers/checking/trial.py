"""Running an answer on all the examples."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from knn_helpers.checking.outcome import Outcome, observe
from knn_helpers.checking.spec import FunctionSpec
from knn_helpers.checking.tracing import Trace

# A right answer may sort a long list by plain loops. An endless one shows on a short list first.
_LONG_RESULT, _LIMITS_IF_LONG = 100, (3_000_000, 120)


def is_long(expected: Outcome) -> bool:
    return isinstance(expected.value, list) and len(expected.value) > _LONG_RESULT


@dataclass(frozen=True)
class Trial:
    """An answer's outcomes on the examples. They end at the first on which it had to be stopped."""

    spec: FunctionSpec
    answer: Callable[..., Any]
    outcomes: list[Outcome]
    traces: list[Trace]
    began: float = field(default_factory=time.process_time)

    @classmethod
    def run(cls, spec: FunctionSpec, answer: Callable[..., Any], *limits: int) -> "Trial":
        trial = cls(spec, answer, [], [])
        for example, expected in zip(spec.examples, spec.expected, strict=True):
            trial.traces.append(trace := Trace(*(_LIMITS_IF_LONG if is_long(expected) else limits)))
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
