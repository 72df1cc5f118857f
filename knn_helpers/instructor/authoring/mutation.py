"""Trying mutants of every right answer, to find where the check and the hidden tests fall short."""

import importlib
import multiprocessing
import os
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from knn_helpers.checking.outcome import Example, Outcome, observe
from knn_helpers.checking.show import show_call
from knn_helpers.errors import UserError
from knn_helpers.instructor.authoring.audit import lost_tests
from knn_helpers.instructor.authoring.master import Master, Task
from knn_helpers.instructor.authoring.rewrites import mutants
from knn_helpers.instructor.authoring.specs import expected_outcomes, visible_examples
from knn_helpers.instructor.bank import Exercise

# A mutant is taken to loop once it has used this many times its original's CPU time.
_SLOWDOWN = 5
_LEAST_SECONDS = 0.3
_MOST_SECONDS = 60
_SMALL_DRAWS = 50
_SIZES = (1, 2, 3, 4, 5, 6, 8, 12, 20, 40)
_SCALES = (1e-3, 0.1, 1.0, 30.0, 1e4)

Cases = Sequence[tuple[Example, Outcome]]


@dataclass
class Tally:
    name: str
    caught: int = 0
    equivalent: int = 0
    misses: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Faults:
    """Where an answer first goes wrong, if it does. The drawn inputs are tried last."""

    visible: str = ""
    hidden: str = ""
    drawn: str = ""

    @property
    def gap(self) -> str:
        """What the check or the hidden tests overlook, if anything."""
        if self.visible and not self.hidden:
            return f"passes the hidden tests, but fails the check on {self.visible}"
        if self.hidden and not self.visible:
            return f"passes the check, but loses {self.hidden}"
        return self.drawn and f"passes the check and the hidden tests, but is wrong on {self.drawn}"


class _OutOfTime(BaseException):
    """Not an Exception, which an answer or a test might catch."""


def _within(seconds: float, find_fault: Callable[[], str]) -> str:
    def stop(*_: Any) -> None:
        raise _OutOfTime

    # CPU time, so that a busy machine does not change the result.
    signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        return find_fault()
    except _OutOfTime:
        return "the time limit"
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


@dataclass(frozen=True)
class _Trial:
    """Tries answers to one exercise on the check, the hidden tests and the drawn inputs."""

    master: Master
    task: Task
    visible: Cases
    drawn: Cases

    def _first_wrong(self, answer: Any, cases: Cases) -> str:
        wrong = (e for e, right in cases if not observe(answer, e).agrees_with(right))
        return next((show_call(self.task.name, example) for example in wrong), "")

    def faults(self, source: str, seconds: float) -> _Faults:
        sources = {task.name: task.solution for task in self.master.code_tasks}
        try:
            answer = self.master.run_answers({**sources, self.task.name: source})[self.task.name]
        except UserError as error:
            return _Faults(str(error), str(error))
        visible = _within(seconds, lambda: self._first_wrong(answer, self.visible))
        hidden = _within(seconds, lambda: next(lost_tests(self.task, answer, 0), ""))
        if visible or hidden:
            return _Faults(visible, hidden)
        return _Faults(drawn=_within(seconds, lambda: self._first_wrong(answer, self.drawn)))

    def faults_in_child(self, source: str, seconds: float) -> _Faults | None:
        """In a process of its own, because a mutant may crash it or change what others share."""

        def report(sender: Connection) -> None:
            for stream in (1, 2):  # the compiler and LAPACK complain of some mutants
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
            sender.send(self.faults(source, seconds))

        context = multiprocessing.get_context("fork")
        receiver, sender = context.Pipe(duplex=False)
        child = context.Process(target=report, args=(sender,))
        child.start()
        sender.close()
        try:
            return receiver.recv() if receiver.poll(_MOST_SECONDS) else None
        except EOFError:
            return None
        finally:
            child.kill()
            child.join()


def _drawn_examples(exercise: Exercise) -> list[Example]:
    """Inputs that the check does not have: more small ones, and one of each size and scale."""
    rng = np.random.default_rng(1)
    examples = [exercise.draw(rng) for _ in range(_SMALL_DRAWS)] if exercise.draw else []
    if exercise.draw_sized:
        examples += [exercise.draw_sized(rng, n, scale) for n in _SIZES for scale in _SCALES]
    return examples


def _tally(master: Master, task: Task, exercise: Exercise) -> Tally:
    def cases(examples: Sequence[Example]) -> Cases:
        return list(zip(examples, expected_outcomes(master, task, examples), strict=True))

    tally = Tally(task.name)
    trial = _Trial(
        master, task, cases(visible_examples(exercise)), cases(_drawn_examples(exercise))
    )
    originals = {"the solution": task.solution}
    originals |= {f.__name__: master.bank.as_answer(f, task.name) for f in exercise.right}
    for name, original in originals.items():
        # Trying the original here also loads its imports, and the tests', for every child.
        start = time.process_time()
        own = trial.faults(original, _MOST_SECONDS)
        seconds = max(_LEAST_SECONDS, _SLOWDOWN * (time.process_time() - start))
        if own != _Faults():
            tally.misses.append(f"{name} itself {own.gap or 'fails'}")
            continue
        for line, source in mutants(original):
            faults = trial.faults_in_child(source, seconds)
            if faults is None:
                tally.misses.append(f"{name} with `{line}` crashes Python or cannot be stopped")
            elif faults.visible and faults.hidden:
                tally.caught += 1
            elif not faults.gap or (faults.drawn and exercise.equivalent.get(line)):
                tally.equivalent += 1
            else:
                tally.misses.append(f"{name} with `{line}` {faults.gap}")
    return tally


def audit_mutants(master: Master) -> Iterator[Tally]:
    if "fork" not in multiprocessing.get_all_start_methods():
        raise UserError("--mutants needs Linux or macOS.")
    # A child hangs if scikit-learn started OpenMP's threads before the fork.
    importlib.import_module("sklearn")
    with threadpool_limits(1):
        for task, exercise in master.exercises():
            yield _tally(master, task, exercise)
