"""The verdicts on functions and classes: each gets the best of the readings of its notebook."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from typing import Any

from knn_helpers.checking import grader_hints
from knn_helpers.checking.diagnosis import Diagnosis, handed_to
from knn_helpers.checking.libraries import LIBRARIES
from knn_helpers.instructor.authoring import hidden
from knn_helpers.instructor.authoring.master import HiddenTest, Task
from knn_helpers.instructor.bank import Exercise
from knn_helpers.instructor.sandbox.limits import Cause, Stopped
from knn_helpers.instructor.scoring import doubts, examples
from knn_helpers.instructor.scoring.session import MISSING, LiveNotebook, NotebookTooSlow, Session
from knn_helpers.instructor.scoring.verdicts import Verdict
from knn_helpers.notebook.causes import explained, statement_to_blame
from knn_helpers.notebook.program import Reading
from knn_helpers.notebook.running import AFTER_A_LOOP, Failures

_MORE_EXAMPLES = 50


@dataclass(frozen=True)
class _Variant:
    """One way to run the notebook before an answer is tested."""

    reading: Reading
    substituted: tuple[str, ...]  # the exercises that solutions stand in for


@dataclass(frozen=True)
class _Score:
    passed: tuple[HiddenTest, ...] = ()
    cause: Cause | None = None  # a limit that was met
    doubt: str = ""
    library: str = ""  # one that a from-scratch answer called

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

    def after(self, variant: _Variant) -> AbstractContextManager[tuple[LiveNotebook, Failures]]:
        needed = self.session.program.needs(self.name, variant.substituted)
        return self.session.after(variant.reading, needed, self.from_scratch, variant.substituted)

    def meets_a_loop(self, variant: _Variant) -> bool:
        return bool(self.looping & {self.name, *self.uses} - {*variant.substituted})

    def allow(self, notebook: LiveNotebook, variant: _Variant) -> None:
        share = AFTER_A_LOOP if self.meets_a_loop(variant) else 1
        notebook.allow(self.limits.batch_seconds, self.limits.step_seconds * share)

    def passes(self, test: HiddenTest, answer: Any) -> bool:
        with suppress(Stopped, SystemExit):
            return hidden.failure(test, {self.name: answer}) is None
        return False

    def score(self, variant: _Variant) -> _Score:
        pending, passed, cause = list(self.task.tests), [], None
        errors: list[str] = []
        while pending:
            with self.after(variant) as (notebook, _):
                if (answer := notebook.ask("get", self.name)) is MISSING:
                    break
                notebook.worker.errors.clear()
                while pending and not notebook.stopped:
                    self.allow(notebook, variant)
                    is_right = self.passes(test := pending.pop(0), answer)
                    # Even a bare `except:` hides neither a stopped worker nor a library's call.
                    library = MISSING if notebook.stopped else notebook.ask("library_called")
                    if library in LIBRARIES.values():
                        return _Score(library=library)
                    if is_right and library == "":
                        passed.append(test)
                if notebook.worker.is_stuck and not self.meets_a_loop(variant):
                    self.looping.add(self.name)
                cause = cause or notebook.stopped
                errors += notebook.worker.errors
        # In any other reading, what is lacking may only have been left out.
        is_plain = variant.reading == self.session.program.plain_run[: len(variant.reading)]
        doubt = doubts.lacking_in_tests(errors, self.saved_check, self.from_scratch)
        return _Score(tuple(passed), cause, doubt if is_plain else "")

    def scores(self, variants: Sequence[_Variant]) -> dict[_Variant, _Score]:
        """In the order of `variants`. The cheapest are run first, until one earns full marks."""
        scores = {}
        for variant in sorted(
            variants, key=lambda v: (self.meets_a_loop(v), v.substituted, len(v.reading))
        ):
            try:
                scores[variant] = self.score(variant)
            except NotebookTooSlow:
                scores[variant] = _Score(doubt=doubts.OUT_OF_TIME)
            if scores[variant].passed == self.task.tests:
                break
        return {variant: scores[variant] for variant in variants if variant in scores}

    def on_examples(
        self, variant: _Variant, more: int = 0
    ) -> tuple[Diagnosis | None, list[str], Failures]:
        """The check's hint, if the answer is defined, its errors, and the failed statements."""
        master = self.session.master
        with self.after(variant) as (notebook, failures):
            if notebook.ask("get", self.name) is MISSING:
                return None, [], failures
            if reply := examples.checked(notebook, master, self.name, self.uses, more):
                return *reply, failures
        with self.after(variant) as (notebook, failures):
            answer, own = notebook.ask("get", self.name), examples.spec_of(master, self.name, more)
            self.allow(notebook, variant)
            return examples.from_outside(own, answer, self.limits), [], failures

    def explanation(self, variant: _Variant, score: _Score) -> tuple[Diagnosis, str]:
        """The hint, and any doubt that the failure is the student's."""
        visible, errors, failures = self.on_examples(variant)
        found, spec = visible, examples.spec_of(self.session.master, self.name)
        if visible and visible.status == "passed":
            found, errors, failures = self.on_examples(variant, _MORE_EXAMPLES)
        needed = self.session.program.needs(self.name, variant.substituted)
        blamed = statement_to_blame(needed, failures, found)
        found = explained(
            self.session.program, self.name, blamed, failures, found, self.from_scratch
        )
        if found.status == "passed" and score.library:
            found = handed_to(score.library)
        elif found.status == "passed" and score.cause:
            where = "in a hidden test, though not on the examples"
            found = grader_hints.stopped(score.cause, self.limits.explain(score.cause), where)
        elif found.status == "passed":
            ordinary, *edges = (test not in score.passed for test in self.task.tests)
            found = grader_hints.only_hidden(ordinary, any(edges), bool(spec.examples))
        errors = [*([failures[blamed].text] if blamed else []), *errors]
        doubt = doubts.environment(self.session.code, self.name, blamed, errors, self.from_scratch)
        if not doubt and not (visible and visible.status == "passed"):
            doubt = doubts.unrepeated_pass(self.saved_check, found, spec)
        return found, doubt

    def verdict(self, faulty: Sequence[str]) -> Verdict:
        """One mistake is charged once: solutions may stand in for the `faulty` exercises."""
        choices = dict.fromkeys([(), tuple(name for name in faulty if name in self.uses)])
        readings = self.session.program.readings
        scores = self.scores(
            [_Variant(r, names) for names in choices for r in readings(self.name, names)]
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
        alone = max((s.rank for v, s in scores.items() if not v.substituted), default=(0, 0))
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
        except NotebookTooSlow:
            found, doubt = grader_hints.TOO_SLOW, doubts.OUT_OF_TIME
        return Verdict(passed, found, tuple(notes), doubt or max(s.doubt for s in scores.values()))


def function_verdicts(session: Session) -> dict[str, Verdict]:
    """In the assignment's order, so that a solution stands in only for an earlier exercise."""
    verdicts = {}
    faulty: list[str] = []
    looping: set[str] = set()
    for task, exercise in session.master.exercises():
        verdict = _Function(session, task, exercise, looping).verdict(faulty)
        verdicts[task.name] = verdict
        # A caller may meet another version than the one that passed.
        versions = [s for s in session.program.setters(task.name) if s.kind != "stub"]
        if len(verdict.passed) < len(task.tests) or len(versions) > 1:
            faulty.append(task.name)
    return verdicts
