"""The verdicts on functions and classes: each gets the best of the readings of its notebook."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from knn_helpers.checking.diagnosis import Diagnosis, handed_to, not_a_function
from knn_helpers.checking.libraries import LIBRARIES, library_in
from knn_helpers.instructor.authoring import hidden
from knn_helpers.instructor.authoring.master import HiddenTest, Task
from knn_helpers.instructor.authoring.specs import VISIBLE_DRAWS
from knn_helpers.instructor.bank import Exercise
from knn_helpers.instructor.sandbox.limits import Cause, Stopped
from knn_helpers.instructor.scoring import doubts, hints
from knn_helpers.instructor.scoring.session import MISSING, Loaded, OutOfTime, Session
from knn_helpers.instructor.scoring.verdicts import Verdict
from knn_helpers.notebook.causes import culprit, explained
from knn_helpers.notebook.program import Reading
from knn_helpers.notebook.running import AFTER_A_LOOP, Failures

_WIDER_DRAWS = 60


@dataclass(frozen=True)
class _Trial:
    reading: Reading
    substituted: tuple[str, ...]  # the exercises that solutions stand in for


@dataclass(frozen=True)
class _Score:
    passed: tuple[HiddenTest, ...] = ()
    cause: Cause | None = None  # a limit that was met
    doubt: str = ""

    @property
    def rank(self) -> tuple[float, int]:
        return sum(test.points for test in self.passed), len(self.passed)


class _Function:
    def __init__(self, session: Session, task: Task, exercise: Exercise, looping: set[str]) -> None:
        self.session, self.task, self.name = session, task, task.name
        self.from_scratch, self.limits = exercise.from_scratch, session.limits
        self.uses = session.program.uses(task.name)
        self.saved_check = session.code.saved_checks.get(task.name, "")
        self.looping = looping  # the functions that have been found to loop

    def after(self, trial: _Trial) -> contextlib.AbstractContextManager[tuple[Loaded, Failures]]:
        needed = self.session.program.needs(self.name, trial.substituted)
        return self.session.after(trial.reading, needed, self.from_scratch, trial.substituted)

    def meets_a_loop(self, trial: _Trial) -> bool:
        return bool(self.looping & {self.name, *self.uses} - {*trial.substituted})

    def allow(self, loaded: Loaded, trial: _Trial) -> None:
        share = AFTER_A_LOOP if self.meets_a_loop(trial) else 1
        loaded.allow(self.limits.test_seconds, self.limits.step_seconds * share)

    def passes(self, test: HiddenTest, loaded: Loaded, answer: Any) -> bool:
        with contextlib.suppress(Stopped, SystemExit):
            # Even a bare `except:` hides neither a stopped worker nor the call of a library.
            is_right = hidden.failure(test, {self.name: answer}) is None
            return is_right and loaded.ask("library_called") == ""
        return False

    def score(self, trial: _Trial) -> _Score:
        pending, passed, cause = list(self.task.tests), [], None
        errors: list[str] = []
        while pending:
            with self.after(trial) as (loaded, _):
                if (answer := loaded.ask("get", self.name)) is MISSING:
                    break
                loaded.worker.errors.clear()
                while pending and not loaded.stopped:
                    self.allow(loaded, trial)
                    if self.passes(test := pending.pop(0), loaded, answer):
                        passed.append(test)
                if loaded.worker.is_stuck and not self.meets_a_loop(trial):
                    self.looping.add(self.name)
                cause = cause or loaded.stopped
                errors += loaded.worker.errors
        # In any other reading, what is lacking may only have been left out.
        is_plain = trial.reading == self.session.program.plain_run[: len(trial.reading)]
        doubt = doubts.lacking_in_tests(errors, self.saved_check) if is_plain else ""
        return _Score(tuple(passed), cause, doubt)

    def scores(self, trials: Sequence[_Trial]) -> dict[_Trial, _Score]:
        """In the order of `trials`. The cheapest are run first, until one earns full marks."""
        scores = {}
        for trial in sorted(
            trials, key=lambda t: (self.meets_a_loop(t), t.substituted, len(t.reading))
        ):
            try:
                scores[trial] = self.score(trial)
            except OutOfTime:
                scores[trial] = _Score(doubt=doubts.OUT_OF_TIME)
            if scores[trial].passed == self.task.tests:
                break
        return {trial: scores[trial] for trial in trials if trial in scores}

    def on_examples(self, trial: _Trial, loaded: Loaded, answer: Any, draws: int) -> Diagnosis:
        if not callable(answer):
            return not_a_function(self.name)
        sources = [s.source for s in trial.reading if self.name in s.names.sets]
        spec = self.session.assignment.spec(self.task, draws)
        loaded.worker.printing = True
        self.allow(loaded, trial)
        found = hints.on_examples(spec, answer, "".join(sources[-1:]), self.limits)
        library = loaded.ask("library_called") or library_in(found.actual)
        return handed_to(library) if library in LIBRARIES.values() else found

    def explanation(self, trial: _Trial, score: _Score) -> tuple[Diagnosis, str]:
        """The hint, and any doubt that the failure is the student's."""
        with self.after(trial) as (loaded, failures):
            answer, visible, found = loaded.ask("get", self.name), None, None
            loaded.worker.errors.clear()
            if answer is not MISSING:
                found = visible = self.on_examples(trial, loaded, answer, VISIBLE_DRAWS)
                if found.status == "passed":
                    found = self.on_examples(trial, loaded, answer, _WIDER_DRAWS)
        needed = self.session.program.needs(self.name, trial.substituted)
        blamed = culprit(needed, failures, found)
        found = explained(self.name, blamed, failures, found)
        if found.status == "passed":
            passed = [test.grade_id for test in score.passed]
            found = hints.only_hidden(self.task, passed, score.cause, self.limits)
        doubt = doubts.environment(
            self.session.code, self.name, blamed, failures, loaded.worker.errors
        )
        if not doubt and not (visible and visible.status == "passed"):
            spec = self.session.assignment.spec(self.task, VISIBLE_DRAWS)
            doubt = doubts.unrepeated_pass(self.saved_check, found, spec)
        return found, doubt

    def verdict(self, faulty: Sequence[str]) -> Verdict:
        """One mistake is charged once: solutions may stand in for the `faulty` exercises."""
        choices = dict.fromkeys([(), tuple(name for name in faulty if name in self.uses)])
        readings = self.session.program.readings
        scores = self.scores(
            [_Trial(r, names) for names in choices for r in readings(self.name, names)]
        )
        # On a tie, the hint should be about this answer's own mistake, in the plain run.
        best, score = max(
            scores.items(),
            key=lambda item: (
                item[1].rank,
                item[1].doubt != doubts.OUT_OF_TIME,
                item[0].substituted,
            ),
        )
        alone = max((s.rank for t, s in scores.items() if not t.substituted), default=(0, 0))
        notes, which = [], " and ".join(f"`{name}`" for name in best.substituted)
        if which and score.rank > alone:
            notes.append(
                f"One mistake is charged once: this answer relies on your {which}, and keeps what "
                "it earns with a correct version."
            )
        elif which:
            notes.append(f"It was also tried with a correct {which}.")
        if score.cause:
            notes.append(f"In a hidden test, your code {self.limits.explain(score.cause)}.")
        passed = tuple(test.grade_id for test in score.passed)
        if score.passed == self.task.tests:
            return Verdict(passed, Diagnosis("passed"), tuple(notes))
        try:
            found, doubt = self.explanation(best, score)
        except OutOfTime:
            found, doubt = hints.TOO_SLOW, doubts.OUT_OF_TIME
        return Verdict(passed, found, tuple(notes), doubt or max(s.doubt for s in scores.values()))


def function_verdicts(session: Session) -> dict[str, Verdict]:
    """In the assignment's order, so that a solution stands in only for an earlier exercise."""
    verdicts = {}
    faulty: list[str] = []
    looping: set[str] = set()
    for task, exercise in session.assignment.master.exercises():
        verdict = _Function(session, task, exercise, looping).verdict(faulty)
        verdicts[task.name] = verdict
        # A caller may meet another version than the one that passed.
        versions = [s for s in session.program.setters(task.name) if s.kind != "stub"]
        if len(verdict.passed) < len(task.tests) or len(versions) > 1:
            faulty.append(task.name)
    return verdicts
