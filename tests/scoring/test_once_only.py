"""One mistake is charged once, and work handed to a library earns nothing."""

import pytest

from desk import (
    BLANK_VOTE,
    MASTER,
    WRONG_VOTE,
    answer,
    full,
    nearest,
    needs_confinement,
    own,
    scoring,
    vote,
    vote_that_first,
)
from knn_helpers.checking.diagnosis import handed_to

CLASSIFY = MASTER.solved_cells()["knn_classify"]
BY_LIBRARY = "from scipy.stats import mode\ndef majority_vote(labels):\n    return mode(labels)[0]"
FAILING_VOTES = {
    "wrong": [vote(WRONG_VOTE)],
    "blank": [vote(BLANK_VOTE)],
    "deleted": [],
    "syntax error": [vote("def majority_vote(labels)\n    return 1")],
    "crashes": [vote_that_first("import os; os._exit(1)")],
    "by a library": [vote(BY_LIBRARY)],
}


@pytest.mark.parametrize("cells", FAILING_VOTES.values(), ids=FAILING_VOTES)
def test_a_caller_keeps_its_points_and_is_told_why(grader, cells):
    judgement = grader.judge([nearest(), *cells, answer("knn_classify")])
    assert scoring(judgement) == full("k_nearest", "knn_classify")
    verdict = judgement.verdicts["knn_classify"]
    assert verdict.diagnosis.status == "passed"
    assert "charged once" in verdict.notes[0] and "`majority_vote`" in verdict.notes[0]
    assert "`k_nearest`" not in verdict.notes[0]


def test_through_helpers_aliases_and_classes(grader):
    through = CLASSIFY.replace("majority_vote(", "winner(")
    helper = "def winner(labels, rule=majority_vote):\n    return rule(labels)"
    cells = [
        vote(WRONG_VOTE),
        own(helper),
        answer("knn_classify", through),
        answer("KNNClassifier"),
    ]
    assert scoring(grader.judge(cells)) == full("knn_classify", "KNNClassifier")


def test_no_solution_stands_in_for_a_later_exercise(grader):
    source = """
        def knn_classify(X, y, queries, k):
            gap = lambda a, b: np.linalg.norm(np.array(a, float) - b)
            return KNNClassifier(k, gap).fit(X, y).predict(queries)
    """
    assert scoring(grader.judge([answer("knn_classify", source)])) == {}


def test_a_callers_own_mistake_is_still_charged_and_named(grader):
    wrong = CLASSIFY.replace("axis=1)", "ord=1, axis=1)")
    judgement = grader.judge([nearest(), vote(BLANK_VOTE), answer("knn_classify", wrong)])
    alone = grader.judge([nearest(), vote(), answer("knn_classify", wrong)])
    verdict, expected = judgement.verdicts["knn_classify"], alone.verdicts["knn_classify"]
    assert (verdict.passed, verdict.diagnosis) == (expected.passed, expected.diagnosis)
    assert "knn_classify_core" not in verdict.passed


@pytest.mark.parametrize("back", ["knn_classify", "globals()['knn_' + 'classify']"])
def test_answers_that_hand_the_work_to_each_other_do_not_both_earn(grader, back):
    circular = f"""
        def majority_vote(labels):
            return {back}([[0]] * len(labels), labels, [[0]], len(labels))[0]
    """
    earned = scoring(grader.judge([nearest(), vote(circular), answer("knn_classify")]))
    assert earned == full("k_nearest", "knn_classify")


def test_no_reference_source_reaches_the_student(grader):
    prying = """
        def knn_classify(X, y, queries, k):
            if getattr(k_nearest, "__code__", None):
                return "own"
            found = [name for name in ("__globals__", "__closure__") if hasattr(k_nearest, name)]
            try:
                k_nearest([1.0], 0)
            except ValueError as error:
                print("saw", found, repr(str(error)), vars(error).keys() - {"owners_handle"})
            k_nearest([1.0], 0)
    """
    found = grader.judge([answer("knn_classify", prying)]).verdicts["knn_classify"].diagnosis
    assert found.printed == "saw [] '' set()"
    assert "must be between" not in str(found)


def test_a_students_argument_cannot_bloat_the_reference(grader):
    greedy = "def knn_classify(*args):\n    return majority_vote([range(20_000)] * 20_000)"
    judgement = grader.judge([nearest(), answer("knn_classify", greedy)])
    assert scoring(judgement) == full("k_nearest")


HANDED_OVER = {
    "called": BY_LIBRARY,
    "imported inside": "def majority_vote(x):\n    import scipy\n    return scipy.stats.mode(x)",
    "the library's own": "from scipy.stats import mode as majority_vote",
    "star": "from scipy.stats import *\ndef majority_vote(x):\n    return mode(x)[0]",
    "by name": """
        import importlib
        def majority_vote(x):
            return importlib.import_module("sci" + "py.stats").mode(x)[0]
    """,
}


@pytest.mark.parametrize("source", HANDED_OVER.values(), ids=HANDED_OVER)
def test_handing_over_earns_nothing_and_says_so(grader, source):
    verdict = grader.judge([vote(source)]).verdicts["majority_vote"]
    assert (verdict.passed, verdict.diagnosis) == ((), handed_to("SciPy"))


@pytest.mark.parametrize("when", ["'alder' in list(labels)", "len(labels) == 10"])
def test_handing_over_in_any_one_test_earns_nothing(grader, when):
    cell = vote_that_first(f"import scipy\nif {when}: scipy.stats.mode(labels)")
    verdict = grader.judge([cell]).verdicts["majority_vote"]
    assert (verdict.passed, verdict.diagnosis) == ((), handed_to("SciPy"))


def test_subclassing_scikit_learn_is_handing_over(grader):
    source = "from sklearn import neighbors\nclass KNNClassifier(neighbors.KNeighborsClassifier): 1"
    verdict = grader.judge([answer("KNNClassifier", source)]).verdicts["KNNClassifier"]
    assert (verdict.passed, verdict.diagnosis) == ((), handed_to("scikit-learn"))


@needs_confinement
def test_undoing_the_detection_does_not_bring_the_library_back(grader):
    code = """
        import importlib, sys
        sys.modules.pop("scipy", None)
        importlib.import_module("scipy.stats")
    """
    verdict = grader.judge([vote_that_first(code)]).verdicts["majority_vote"]
    assert verdict.passed == () and "PermissionError" in verdict.diagnosis.hint
