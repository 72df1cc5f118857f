"""The real grader agrees with the audit and the check, which run the answers in one process."""

import pytest

from desk import Grader
from knn_helpers.checking import spec
from knn_helpers.checking.check import examine
from knn_helpers.instructor.authoring import hidden
from knn_helpers.instructor.sandbox.confinement import confinement_problem
from knn_helpers.notebook.program import CodeCell
from support import COURSE, IDS, master_of, typed


def lifted(master, functions):
    return [CodeCell(master.bank.as_answer(f, name), (name,)) for name, f in functions.items()]


@pytest.mark.parametrize("id", IDS)
def test_right_answers_get_full_marks_and_wrong_ones_their_hints(id):
    master = master_of(id)
    exercises = list(master.exercises())
    solved = [CodeCell(master.solved_cells()[t.name], (t.name,)) for t in master.code_tasks]
    rounds = [
        lifted(master, {t.name: e.right[i] for t, e in exercises if i < len(e.right)})
        for i in range(max(len(e.right) for _, e in exercises))
    ]
    wrong = {task.name: exercise.wrong[-1] for task, exercise in exercises}
    with Grader(COURSE, master, not confinement_problem(), jobs=1) as grader:
        for cells in [solved, *rounds]:
            verdicts = grader.judge(cells).verdicts
            for (name,) in (cell.answers for cell in cells):
                assert verdicts[name].diagnosis.status == "passed", (name, verdicts[name])
                assert not verdicts[name].notes
        verdicts = grader.judge(cells := lifted(master, wrong)).verdicts

    for (task, _), cell in zip(exercises, cells, strict=True):
        here = typed(master, cell.source)[task.name]
        passed = tuple(t.grade_id for t in task.tests if not hidden.failure(t, {task.name: here}))
        found = verdicts[task.name]
        assert found.passed == passed
        assert found.diagnosis == examine(spec.find(task.name), here)
