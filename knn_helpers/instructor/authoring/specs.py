"""The checks' data: what the solution and each wrong answer do on the examples."""

import inspect
from collections.abc import Sequence

import numpy as np

from knn_helpers.checking.outcome import Example, Outcome, observe
from knn_helpers.checking.spec import FunctionSpec, Mistake, QuestionSpec, Spec
from knn_helpers.errors import UserError
from knn_helpers.instructor.authoring.master import Master, Task
from knn_helpers.instructor.bank import Exercise, Question, hint_of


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


def visible_specs(master: Master) -> list[Spec]:
    return [
        question_spec(task.entry)
        if isinstance(task.entry, Question)
        else function_spec(master, task)
        for task in master.code_tasks
    ]
