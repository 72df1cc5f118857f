"""Measuring an assignment's hidden tests and hints against its answer bank."""

import functools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from knn_helpers.checking.check import examine
from knn_helpers.checking.diagnosis import diagnose, diagnose_form
from knn_helpers.checking.mistakes import has_signature
from knn_helpers.checking.show import show
from knn_helpers.checking.spec import FunctionSpec
from knn_helpers.instructor.authoring import hidden
from knn_helpers.instructor.authoring.lessons import sections
from knn_helpers.instructor.authoring.master import Master, Task
from knn_helpers.instructor.authoring.specs import function_spec, question_spec
from knn_helpers.instructor.bank import Exercise, Question
from knn_helpers.instructor.course import Course

_FEWEST_RIGHT = 2


@dataclass
class Row:
    """The audit of one exercise or question."""

    name: str
    wrong: int = 0
    caught: int = 0  # wrong answers that lose points
    named: int = 0  # wrong answers that get their own hint
    right: int = 0
    accepted: int = 0
    table_caught: bool | None = None  # whether a lookup table loses points; None for a question
    misses: list[str] = field(default_factory=list)


def lost_tests(task: Task, answer: Any, seed: int) -> Iterator[str]:
    for test in task.tests:
        if error := hidden.failure(test, {task.name: answer}, seed):
            yield f"{test.grade_id} ({type(error).__name__}: {error})"


def _always_loses(task: Task, answer: Any, seeds: int) -> bool:
    return all(any(lost_tests(task, answer, seed)) for seed in range(seeds))


def _lookup_table(spec: FunctionSpec, solution: Any) -> Callable[..., Any]:
    """An answer that is right on the visible examples, refusals included, and knows no more."""
    seen: set[str] = set()
    learning = True

    def recall(method: Callable[..., Any], history: str, *args: Any, **named: Any) -> Any:
        key = history + show([arg for arg in (*args, *named.values()) if not callable(arg)])
        if learning:
            seen.add(key)
        elif key not in seen:
            raise KeyError("not a visible example")
        return method(*args, **named)

    def table(*args: Any, **named: Any) -> Any:
        result = recall(solution, "", *args, **named)
        if isinstance(solution, type):
            for name in (name for name in vars(solution) if not name.startswith("_")):
                setattr(result, name, functools.partial(recall, getattr(result, name), name))
        return result

    diagnose(spec, table, search=False)
    learning = False
    return table


def _audit_exercise(master: Master, task: Task, exercise: Exercise, seeds: int) -> Row:
    row = Row(task.name, wrong=len(exercise.wrong), right=1 + len(exercise.right))
    spec, solution = function_spec(master, task), master.solutions()[task.name]
    for wrong, mistake in zip(exercise.wrong, spec.mistakes, strict=True):
        if _always_loses(task, wrong, seeds):
            row.caught += 1
        else:
            row.misses.append(f"{wrong.__name__} gets full marks on some seed.")
        found = diagnose(spec, wrong, search=False)
        if not mistake.hint:
            row.misses.append(f"{wrong.__name__} has no docstring to be its hint.")
        elif found.status == "passed":
            row.misses.append(f"{wrong.__name__} passes the visible check. Add an example.")
        elif found.mistake == (mistake.hint if has_signature(spec, mistake) else ""):
            row.named += 1
        else:
            row.misses.append(
                f"{wrong.__name__} needs an example that parts it from this hint: {found.hint}"
            )
    # The wider set of examples is the one that feedback draws on.
    wider = function_spec(master, task, more=30)
    for right in [solution, *exercise.right]:
        faults = [f"loses {lost}" for s in range(seeds) for lost in lost_tests(task, right, s)][:1]
        if (found := diagnose(wider, right)).status != "passed":
            faults.append(f"fails the check on {found.call}: {found.actual}, not {found.expected}")
        if examine(spec, right).mistake:
            faults.append("is not from scratch")
        row.accepted += not faults
        row.misses += [f"{right.__name__} is right, but {fault}." for fault in faults]
    if len(exercise.right) < _FEWEST_RIGHT or not exercise.wrong:
        row.misses.append(f"it needs a wrong answer and {_FEWEST_RIGHT} unusual right ones.")
    row.table_caught = _always_loses(task, _lookup_table(spec, solution), seeds)
    if not row.table_caught:
        row.misses.append("a table of the visible examples gets full marks.")
    return row


def _audit_question(master: Master, task: Task, question: Question) -> Row:
    solution = master.solutions()[task.name]
    row = Row(task.name, right=1, accepted=not any(lost_tests(task, solution, 0)))
    if question.known_mistake(solution) or diagnose_form(question_spec(question), solution).hint:
        row.misses.append("the right answer has a hint.")
    if not question.options and not question.otherwise:
        row.misses.append("a number question needs `otherwise`, for answers that nobody listed.")
    for answer in [o for o in question.options if o != solution] or question.wrong:
        caught = _always_loses(task, answer, 1)
        named = (
            answer in question.wrong and question.known_mistake(answer) == question.wrong[answer]
        )
        row.wrong += 1
        row.caught += caught
        row.named += named
        if not (caught and named):
            row.misses.append(f"{answer!r} earns the point, or lacks a hint of its own.")
    return row


def audit(course: Course, master: Master, seeds: int) -> Iterator[Row]:
    for task in (task for task in master.tasks if task.name in master.bank.entries):
        if isinstance(task.entry, Exercise):
            row = _audit_exercise(master, task, task.entry, seeds)
        elif isinstance(task.entry, Question):
            row = _audit_question(master, task, task.entry)
        else:
            row = Row(task.name)
        unit, _, heading = master.lesson_of(task).partition("#")
        if heading and heading not in sections(course, unit):
            row.misses.append(f"lesson {unit} has no heading {heading!r}.")
        if row.right or row.misses:
            yield row
