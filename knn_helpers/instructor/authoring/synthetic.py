"""Synthetic submissions, made from a master and its bank, for the demo, tests and benchmarks."""

import copy
from collections.abc import Mapping

from nbformat import NotebookNode

from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.authoring.release import answer_cells
from knn_helpers.instructor.bank import Exercise

WRITTEN_ANSWER = "A synthetic answer: near points tend to share a label, and $k$ says how many."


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
        if isinstance(task.entry, Exercise) and task.entry.right:
            answers[task.name] = master.bank.as_answer(task.entry.right[0], task.name)
        elif task.is_written:
            answers[task.name] = WRITTEN_ANSWER
    return answers
