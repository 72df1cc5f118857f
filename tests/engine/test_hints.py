"""What the student is told of an answer that lost points."""

import pytest
from desk import BLANK_VOTE, TASKS, answer, vote, vote_that_first


def diagnosis(grader, cell):
    return grader.judge([cell]).verdicts[cell.answers[0]].diagnosis


@pytest.mark.parametrize(
    "cell, status, words",
    [
        (vote(BLANK_VOTE), "not attempted", "NotImplementedError"),
        (vote("def majority(labels): return 1"), "not attempted", "called `majority_vote`"),
        (vote("majority_vote = 3"), "failed", "no longer a function"),
        (vote("def majority_vote(x):\n    return x +"), "failed", "on the line `return x +`"),
        (
            vote("def helper(:\n  1\ndef majority_vote(x): helper()"),
            "failed",
            "`helper` has a syntax",
        ),
        (vote("@missing\ndef majority_vote(x): return x"), "failed", "NameError"),
        (vote_that_first("labels[99]"), "failed", "IndexError in `majority_vote`, on the line"),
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
            answer("q_prediction_time", "q_prediction_time = -1234"),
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
