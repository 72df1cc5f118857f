"""What the student is told of an answer that lost points."""

import sys

import numpy as np
import pytest

from desk import BLANK_VOTE, TASKS, Grader, answer, own, vote, vote_that_first
from knn_helpers import CheckFailed, check
from knn_helpers.checking.check import saved_reports
from knn_helpers.notebook.program import CodeCell
from support import COURSE, master_of


def diagnosis(grader, cell):
    return grader.judge([cell]).verdicts[cell.answers[0]].diagnosis


@pytest.mark.parametrize(
    "cell, status, words",
    [
        (vote(BLANK_VOTE), "not attempted", "NotImplementedError"),
        (vote("def winner(labels): return 1"), "failed", "`winner`, but the answer must be called"),
        (vote(f"{BLANK_VOTE}\ndef Majority_Vote(x): return 1"), "failed", "`Majority_Vote`"),
        (vote(f"{BLANK_VOTE}\n    return min(labels)"), "failed", "is still there"),
        (answer("q_vote_ties", "q_vote_tie = 'd'"), "failed", "defines `q_vote_tie`"),
        (vote("majority_vote = 3"), "failed", "no longer a function"),
        (vote("def majority_vote(x):\n    return x +"), "failed", "on the line `return x +`"),
        (
            vote("def helper(:\n  1\ndef majority_vote(x): helper()"),
            "failed",
            "`helper` has a syntax",
        ),
        (vote("@missing\ndef majority_vote(x): return x"), "failed", "NameError"),
        (vote_that_first("labels[99]"), "failed", "IndexError in `majority_vote`"),
        (vote_that_first("print(labels[0]); return"), "failed", "printing is not returning"),
        (vote_that_first("return majority_vote"), "failed", "a function, without calling it"),
        (answer("q_vote_ties", "q_vote_ties = ..."), "not attempted", "dots"),
        (answer("q_vote_ties", "q_vote_ties = d"), "failed", "needs quotes"),
        (answer("q_vote_ties", "q_vote_ties = 'z'"), "failed", "one letter"),
        (
            answer("q_vote_ties", "q_vote_ties = 'a'"),
            "failed",
            TASKS["q_vote_ties"].entry.wrong["a"],
        ),
        (
            answer("q_prediction_time", "q_prediction_time = 1234"),
            "failed",
            TASKS["q_prediction_time"].entry.otherwise,
        ),
    ],
)
def test_the_hint_says_what_happened(grader, cell, status, words):
    found = diagnosis(grader, cell)
    assert found.status == status and words in found.hint


def test_a_failure_that_no_example_shows_names_the_kind_of_test(grader):
    found = diagnosis(grader, vote_that_first("if 'alder' in list(labels): raise KeyError(labels)"))
    assert "edge cases" in found.hint and "ordinary" not in found.hint
    assert "alder" not in str(found)


def test_a_hint_can_always_be_written_to_a_file(grader):
    found = diagnosis(
        grader, vote_that_first("print('\\ud800'); raise KeyError('\\ud800' * 10**6)")
    )
    assert found.printed == "?" and len(found.actual) < 400


@pytest.mark.skipif(sys.version_info >= (3, 14), reason="this Python has template strings")
@pytest.mark.parametrize("text, is_held", [(b"one = t'1'", True), (b"one = (1", False)])
def test_only_newer_syntax_in_a_handed_in_file_is_a_doubt(grader, text, is_held):
    cells = [own("import mine"), vote_that_first("mine.one")]
    verdict = grader.judge(cells, files={"mine.py": text}).verdicts["majority_vote"]
    assert "SyntaxError" in verdict.diagnosis.hint and ("newer" in verdict.doubt) == is_held


def test_a_lacking_name_that_the_student_saw_fail_is_their_own_mistake(grader):
    cells = [vote_that_first("np.sqr(1)")]
    assert "sqr" in grader.judge(cells).verdicts["majority_vote"].doubt
    with pytest.raises(CheckFailed) as seen:
        check(majority_vote=lambda labels: np.sqr(1))
    saved = dict(saved_reports(str(seen.value)))
    assert not grader.judge(cells, saved_checks=saved).verdicts["majority_vote"].doubt


def test_where_libraries_are_allowed_a_part_that_they_lack_is_a_doubt():
    master = master_of("04")
    above, inside = (task.name for task, entry in master.exercises() if not entry.from_scratch)
    question = next(task.name for task in master.code_tasks if task.name.startswith("q_"))
    sources = {
        above: f"from sklearn.metrics import later\ndef {above}(*args): return later(*args)",
        inside: f"def {inside}(*args):\n    import sklearn.later",
        question: f"from scipy.stats import later_too\n{question} = later_too()",
    }
    with Grader(COURSE, master, confined=False, jobs=1) as grader:
        verdicts = grader.judge([CodeCell(text, (n,)) for n, text in sources.items()]).verdicts
    for name in sources:
        assert "later" in verdicts[name].doubt
        assert "from scratch" not in verdicts[name].diagnosis.hint


def test_a_missing_module_named_like_a_library_is_a_doubt(grader):
    verdict = grader.judge([vote_that_first("import my_scipy_notes")]).verdicts["majority_vote"]
    assert "my_scipy_notes" in verdict.doubt and "from scratch" not in verdict.diagnosis.hint
