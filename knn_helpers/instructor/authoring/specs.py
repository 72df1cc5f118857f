"""The checks' data: what the solution and each wrong answer do on the examples."""

import inspect
from collections.abc import Sequence

import numpy as np

from knn_helpers.checking.diagnosis import diagnose_form
from knn_helpers.checking.outcome import Example, Outcome, observe
from knn_helpers.checking.spec import FunctionSpec, Mistake, QuestionSpec, Spec
from knn_helpers.errors import UserError
from knn_helpers.instructor.authoring.master import Master, Task
from knn_helpers.instructor.authoring.unbanked import misstated
from knn_helpers.instructor.bank import Exercise, Question, hint_of

_NO_FORM = (
    "the check would refuse its own key. That is a number in the question's range, or the letter "
    "of a line like `- **a.** ...` in the prompt."
)


def visible_examples(exercise: Exercise, more: int = 0) -> list[Example]:
    rng, draw = np.random.default_rng(0), exercise.draw
    return [*exercise.examples, *(draw(rng) for _ in range(exercise.draws + more) if draw)]


def expected_outcomes(master: Master, task: Task, examples: Sequence[Example]) -> list[Outcome]:
    solution = master.solutions()[task.name]
    if not callable(solution):
        raise UserError(f"{master.id}, cell {task.name}: it defines no function of that name.")
    expected = [observe(solution, example) for example in examples]
    for example, outcome in zip(examples, expected, strict=True):
        if outcome.changed or outcome.error not in ("", "ValueError"):
            problem = f"{outcome.error}: {outcome.message}" if outcome.error else "a changed input"
            raise UserError(
                f"{master.id}, cell {task.name}: on the example {example.args!r} the solution "
                f"gives {problem}."
            )
    return expected


def function_spec(master: Master, task: Task, more: int = 0) -> FunctionSpec:
    """The visible check. Feedback may try `more` random examples than it has."""
    exercise, solution = task.entry, master.solutions()[task.name]
    assert isinstance(exercise, Exercise)
    examples = visible_examples(exercise, more)
    expected = expected_outcomes(master, task, examples)
    mistakes = []
    for wrong in exercise.wrong:
        outcomes = enumerate(observe(wrong, example) for example in examples)
        differing = {
            i: got.as_symptom(expected[i])
            for i, got in outcomes
            if not got.agrees_with(expected[i])
        }
        mistakes.append(Mistake(hint_of(wrong), differing))
    parameters = list(inspect.signature(solution).parameters)
    lesson = master.lesson_of(task)
    return FunctionSpec(
        task.name, parameters, exercise.from_scratch, lesson, examples, expected, mistakes
    )


def question_spec(question: Question) -> QuestionSpec:
    return QuestionSpec(question.name, question.options, question.between, question.whole)


def _visible_spec(master: Master, task: Task) -> Spec:
    solution = master.solutions()[task.name]
    spec: Spec
    if isinstance(task.entry, Question):
        spec = question_spec(task.entry)
        problem = "" if diagnose_form(spec, solution).status == "passed" else _NO_FORM
    else:
        spec = function_spec(master, task)
        is_unbanked = task.name not in master.bank.entries
        problem = next(misstated(task.name, task.prompt, solution), "") if is_unbanked else ""
    if problem:
        raise UserError(f"{master.id}, cell {task.name}: {problem}")
    return spec


def visible_specs(master: Master) -> list[Spec]:
    return [_visible_spec(master, task) for task in master.code_tasks]
