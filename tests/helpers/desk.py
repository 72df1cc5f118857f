"""Synthetic submissions to unit 03, as the grader gets them."""

import textwrap

import pytest

from knn_helpers.instructor.sandbox.confinement import confinement_problem
from knn_helpers.instructor.sandbox.limits import Limits
from knn_helpers.instructor.scoring import grader
from knn_helpers.instructor.scoring.verdicts import Code, Judgement
from knn_helpers.notebook.program import CodeCell
from support import master_of

MASTER = master_of("03")
TASKS = {task.name: task for task in MASTER.code_tasks}
# Far above what right answers need, and low enough to keep the loops below quick.
TIGHT = Limits(step_seconds=0.5, batch_seconds=10, memory=150 * 2**20)
# Filling memory takes CPU time, half a second of it on some virtual machines.
PATIENT = Limits(step_seconds=60, batch_seconds=300, memory=TIGHT.memory)

needs_confinement = pytest.mark.skipif(bool(confinement_problem()), reason=confinement_problem())

NEAREST = """
def k_nearest(distances, k):
    if not 1 <= k <= len(distances):
        raise ValueError("bad k")
    return np.argsort(distances, kind="stable")[:k]
"""
VOTE = """
def majority_vote(labels):
    labels = np.asarray(labels).tolist()
    counts = {label: sum(label == other for other in labels) for label in labels}
    return min(label for label in counts if counts[label] == max(counts.values()))
"""
WRONG_VOTE = "def majority_vote(labels):\n    return labels[0]\n"
BLANK_VOTE = 'def majority_vote(labels):\n    """Vote."""\n    raise NotImplementedError()\n'


class Grader(grader.Grader):
    """Takes the master once, and then plain lists of cells."""

    def __init__(self, course, master, *args, **options):
        super().__init__(course, master.id, *args, **options)
        self.master = master

    def judge(self, *args, **beside):
        if len(args) == 1:
            args = self.master, self.code(*args, **beside)
        return super().judge(*args)

    def code(self, cells, **beside):
        return Code(self.master.handout, cells, **beside)


def own(source):
    return CodeCell(textwrap.dedent(source))


def answer(name, source=None):
    return CodeCell(textwrap.dedent(source or MASTER.solved_cells()[name]), (name,))


def nearest(source=NEAREST):
    return answer("k_nearest", source)


def vote(source=VOTE):
    return answer("majority_vote", source)


def vote_that_first(code):
    """A right `majority_vote` that does `code` each time it is called."""
    head, body = VOTE.strip().split("\n", 1)
    return vote(f"{head}\n{textwrap.indent(textwrap.dedent(code), '    ')}\n{body}")


def scoring(judgement):
    """The tasks that passed any test, each with whether it passed all."""
    assert isinstance(judgement, Judgement), judgement
    assert judgement.verdicts.keys() == TASKS.keys()
    return {
        name: len(verdict.passed) == len(TASKS[name].tests)
        for name, verdict in judgement.verdicts.items()
        if verdict.passed
    }


def full(*names):
    return dict.fromkeys(names, True)
