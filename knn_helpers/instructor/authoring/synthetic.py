"""Synthetic submissions, made from a master and its bank, for the demo, tests and benchmarks."""

import copy
import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from nbformat import NotebookNode

from knn_helpers.instructor.authoring.master import Master, Task
from knn_helpers.instructor.authoring.release import answer_cells
from knn_helpers.instructor.bank import Exercise, Question

_WRITTEN_ANSWER = "A synthetic answer: near points tend to share a label, and $k$ says how many."


@dataclass(frozen=True)
class SyntheticStudent:
    id: str
    notebook: NotebookNode
    wrong: frozenset[str]
    blank: frozenset[str]


def submission(master: Master, answers: Mapping[str, str]) -> NotebookNode:
    """The released notebook with these answers; `master.solved_cells()` gives the right ones."""
    notebook = copy.deepcopy(master.released)
    cells = answer_cells(notebook)
    for name, source in answers.items():
        cells[name].source = source
    return notebook


def right_in_other_words(master: Master) -> dict[str, str]:
    """Full automatic marks with no solution or model answer in sight."""
    answers = master.solved_cells()
    for task in master.tasks:
        if isinstance(task.entry, Exercise):
            answers[task.name] = master.bank.as_answer(task.entry.right[0], task.name)
        elif task.is_written:
            answers[task.name] = _WRITTEN_ANSWER
    return answers


def _wrong_answer(master: Master, task: Task, rng: random.Random) -> str:
    if isinstance(task.entry, Exercise):
        return master.bank.as_answer(rng.choice(task.entry.wrong), task.name)
    assert isinstance(task.entry, Question)
    return f"{task.name} = {rng.choice(list(task.entry.wrong))!r}"


def synthetic_class(master: Master, n: int, seed: int = 0) -> Iterator[SyntheticStudent]:
    """`n` distinct students. About a fifth of their answers are wrong, and one in twenty blank."""
    rng, solved = random.Random(seed), master.solved_cells()
    for number in range(1, n + 1):
        id, answers, wrong = f"synthetic_{number:04}", {}, set()
        for task in master.tasks:
            luck = rng.random()
            if luck < 0.05:
                continue
            if task.is_written:
                answers[task.name] = _WRITTEN_ANSWER
                continue
            source = solved[task.name]
            if luck < 0.25:
                source = _wrong_answer(master, task, rng)
                wrong.add(task.name)
            elif luck < 0.6 and isinstance(task.entry, Exercise):
                source = master.bank.as_answer(rng.choice(task.entry.right), task.name)
            answers[task.name] = f"# {id}\n{source}"
        blank = frozenset(solved.keys() - answers.keys())
        yield SyntheticStudent(id, submission(master, answers), frozenset(wrong), blank)
