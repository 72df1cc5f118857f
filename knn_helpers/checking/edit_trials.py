"""Trying an edit of the student's code on the examples, and weighing what it mends."""

import math
import time
from collections.abc import Set
from enum import IntEnum
from typing import NamedTuple

from knn_helpers.checking.edited_copy import EditTrace, rebuilt
from knn_helpers.checking.mistakes import has_signature
from knn_helpers.checking.outcome import observe
from knn_helpers.checking.own_code import Definition, OwnCode
from knn_helpers.checking.trial import Trial, is_long

_CPU_SECONDS = 1.2  # so that a machine that is somewhat busy gives the same hint
MOST_SECONDS = 2  # by the clock
_STEPS_TO_SPARE = 3000
_FEWEST_MENDED, _SHARE_MENDED = 3, 0.6  # fewer, with others still failing, can be chance


class Evidence(IntEnum):
    """That an edit has found a fault, from the weakest."""

    NONE = 0
    MOST_MENDED = 1
    REST_IS_KNOWN = 2  # what still fails is exactly a mistake of the bank, so there were two
    ALL_MENDED = 3


class Mend(NamedTuple):
    evidence: Evidence = Evidence.NONE
    examples: frozenset[int] = frozenset()

    @property
    def weight(self) -> tuple[Evidence, int]:
        """Of two faults, the one that spoils more examples is no more certain."""
        return self.evidence, len(self.examples) * (self.evidence is Evidence.MOST_MENDED)


class Tester:
    """Tries edits until its time is up. `shown` is the failing example that the student sees."""

    def __init__(self, trial: Trial, code: OwnCode, shown: int) -> None:
        self.code, self._spec, self._shown = code, trial.spec, shown
        self.reached: set[int] = set()  # the lines that the latest copy has run
        # A slow answer has used some of the time already. A stopped one is waited for anyway.
        used = 0 if trial.was_stopped else min(time.process_time() - trial.began, _CPU_SECONDS / 2)
        self._ends = time.process_time() + _CPU_SECONDS - used, time.monotonic() + MOST_SECONDS
        expected, self._failing = trial.spec.expected, frozenset(trial.failing())
        long = {i for i, right in enumerate(expected) if is_long(right) and i != shown}
        # A trial that was stopped has not shown how many steps a long example takes.
        tried = (i for i in range(len(expected)) if not (trial.was_stopped and i in long))
        self._order = sorted(tried, key=lambda i: (i != shown, i in long, i not in self._failing))
        steps = {i: trace.steps for i, trace in enumerate(trial.traces) if not trace.loop}
        usual = max((count for i, count in steps.items() if i not in long), default=0)
        self._steps = {i: 10 * max(usual, steps.get(i, 0)) + _STEPS_TO_SPARE for i in self._order}
        if trial.was_stopped:  # most edits leave the loop endless, so they get less
            self._steps[shown] = 2 * usual + _STEPS_TO_SPARE // 3
        # A missing refusal is often a second fault, so those examples are counted apart.
        self.refuses = bool(expected[shown].error)
        alike = sum(bool(expected[i].error) == self.refuses for i in self._failing)
        self._fewest = min(alike, max(_FEWEST_MENDED, math.ceil(_SHARE_MENDED * alike)))
        self._smaller_mistakes = [
            mistake
            for mistake in trial.spec.mistakes
            if mistake.outcomes.keys() < self._failing and has_signature(trial.spec, mistake)
        ]

    def is_out_of_time(self) -> bool:
        return time.process_time() > self._ends[0] or time.monotonic() > self._ends[1]

    def is_most(self, mended: Set[int]) -> bool:
        return self._shown in mended and len(mended) >= self._fewest

    def mend(self, definition: Definition, lines: list[str]) -> Mend:
        """What these lines do in place of the definition's. They may spoil no example."""
        try:
            answer = rebuilt(self.code, definition, lines)
        except Exception:  # many edits are not even Python
            return Mend()
        mended, known, outcomes = set(self._failing), self._smaller_mistakes, []
        self.reached = set()
        for i in self._order:
            if self.is_out_of_time():
                return Mend()
            trace, right = EditTrace(self._steps[i]), self._spec.expected[i]
            outcomes.append(got := observe(answer, self._spec.examples[i], trace))
            self.reached |= trace.edited_lines_run()
            seen = got.as_symptom(right)
            known = [m for m in known if seen.agrees_with(m.outcomes.get(i, right))]
            if not got.agrees_with(right):
                mended.discard(i)
                if i not in self._failing or not (known or self.is_most(mended)):
                    return Mend()
        if mended == self._failing:
            return Mend(Evidence.ALL_MENDED, self._failing)
        # One result for every input is right now and then, and mends nothing.
        if all(outcome.agrees_with(outcomes[0]) for outcome in outcomes):
            return Mend()
        if known:
            return Mend(Evidence.REST_IS_KNOWN, frozenset(mended))
        return Mend(Evidence.MOST_MENDED, frozenset(mended)) if self.is_most(mended) else Mend()
