"""Unit 8: its solutions against the published table, and its plots and widget."""

import numpy as np
import pytest
from scipy.spatial import distance
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.preprocessing import StandardScaler

from knn_helpers import datasets, plots, widgets
from knn_helpers.display import Note
from knn_helpers.plots import practice
from support import master_of

PUBLISHED = [98.00, 97.38, 97.83, 97.61, 97.89, 97.77, 97.66, 97.66, 97.72, 97.55, 97.89]


@pytest.fixture(scope="module")
def solved():
    return master_of("08").solutions()


def unwritten(*args):
    raise NotImplementedError


def test_reference_reproduces_all_eleven_published_accuracies(solved):
    shown = plots.your_digit_accuracies(solved["knn_for_each_k"], solved["predict_in_blocks"])
    assert f"yours: {', '.join(f'{value:.2f}' for value in PUBLISHED)}." in shown.alt
    assert shown.caption == "yours: 11 of 11 match the published figures."


def test_unit_3_reference_reproduces_the_accuracy_that_depends_on_ties():
    X_train, X_test, y_train, y_test = datasets.optdigits()
    predicted = master_of("03").solutions()["knn_classify"](X_train, y_train, X_test, 11)
    assert round(100 * np.mean(predicted == y_test), 2) == PUBLISHED[10]


def test_one_digit_too_many_is_no_match():
    accuracies = np.array(PUBLISHED) / 100
    accuracies[10] += 1 / 1797
    assert "10 of 11" in plots.beside_published_digits({"mine": accuracies}).caption


def test_a_block_that_would_fill_the_memory_is_refused(solved):
    shown = plots.your_digit_accuracies(solved["knn_for_each_k"], lambda f, X, size: f(X))
    assert "more than the 20 rows" in shown.text


def test_a_very_slow_answer_gets_a_sentence_instead_of_a_wait(solved, monkeypatch):
    monkeypatch.setattr(practice, "_PATIENCE_SECONDS", -1)
    assert "minutes" in plots.your_digit_accuracies(solved["knn_for_each_k"], unwritten).text


def test_newcomer_is_unfit_until_k_is_7_whatever_the_distance():
    draw = widgets.fitness_explorer().draw
    for k, fit, unfit in [(1, 0, 1), (3, 0, 3), (5, 2, 3), (7, 4, 3)]:
        assert draw(32, 169, 76, k).caption.count(f"{fit} fit, {unfit} unfit") == 3


def test_metric_and_scale_each_change_the_second_query():
    draw = widgets.fitness_explorer().draw
    assert draw(35, 169, 71, 1).caption.endswith(
        "Euclidean: 1 fit, 0 unfit. Manhattan: 0 fit, 1 unfit. Standardised: 0 fit, 1 unfit."
    )
    assert draw(35, 169, 78, 1).caption.count("0 fit, 1 unfit") == 3


def test_by_hand_answers_are_what_the_libraries_compute(solved):
    X, query = np.array([[10, 10], [4, 6], [7, 6], [12, 1], [2, 2]]), [[4, 2]]
    weighted = KNeighborsClassifier(3, weights="distance").fit(X, list("ABBAA"))
    line, labels = [[0], [2], [3], [7], [9]], list("ABBBA")
    left_out = cross_val_score(KNeighborsClassifier(1), line, labels, cv=LeaveOneOut())
    scored = []

    def three_help(features):
        scored.append(frozenset(features))
        return min(len(features), 3)

    master_of("07").solutions()["forward_selection"](9, three_help)
    computed = {
        "baseline": 6 / (6 + 14 + 5),
        "minkowski": distance.minkowski(query[0], X[2], 3),
        "standardized": StandardScaler().fit(X).transform(query)[0, 0],
        "regression": KNeighborsRegressor(3).fit(X, [70, 20, 46, 32, 12]).predict(query)[0],
        "share": weighted.predict_proba(query)[0, 0],
        "cosine": 1 - distance.cosine([1, 2, 2, 0], [0, 2, 3, 6]),
        "leave_one_out": 1 - left_out.mean(),
        "edge": (40 / 2000) ** (1 / 20),
        "search_cost": len(set(scored)),
        "cost": np.sum(np.array([[30, 20], [35, 115]]) * [[0, 5], [1, 0]]),
    }
    keyed = {name[7:]: value for name, value in solved.items() if name.startswith("q_hand_")}
    assert keyed == pytest.approx(computed, abs=1e-4)


def test_reference_pipeline_edges_past_the_baseline_on_real_loans(solved):
    names = ["select_and_tune", "scaled_predictions", "confusion_counts"]
    shown = plots.your_loan_decisions(*map(solved.get, names))
    assert "73.6% on test, where lending to everyone scores 70.0%" in shown.caption
    assert "53 bad predicted good, 13 good predicted bad" in shown.alt


def test_an_unwritten_function_gets_a_line(solved):
    shown = [
        plots.your_digit_accuracies(unwritten, solved["predict_in_blocks"]),
        plots.your_digit_accuracies(solved["knn_for_each_k"], unwritten),
        plots.your_loan_decisions(unwritten, unwritten, solved["confusion_counts"]),
        plots.your_loan_decisions(solved["select_and_tune"], unwritten, unwritten),
    ]
    assert shown == [Note("Write unwritten first, then run this cell again.")] * 4
