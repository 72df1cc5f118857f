"""Unit 3: the figures that its notebooks quote, and its plots and widgets."""

from pathlib import Path

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier

from knn_helpers import datasets, plots, widgets
from knn_helpers.display import Note
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.course import Course


@pytest.fixture(scope="module")
def solved():
    return Master.load(Course(Path(__file__).parents[2]), "03_knn_from_scratch").solutions()


def unwritten(*args):
    raise NotImplementedError


def test_k_and_one_new_row_each_turn_the_opening_vote(solved):
    def predict(rows, k):
        flowers = datasets.iris().loc[rows]
        X = flowers[["petal_length", "petal_width"]].to_numpy()
        return solved["knn_classify"](X, flowers["species"].tolist(), [[5.1, 1.7]], k)[0]

    six = [50, 53, 77, 100, 116, 119]
    assert [predict(six, 1), predict(six, 3)] == ["versicolor", "virginica"]
    assert predict([*six, 83], 3) == "versicolor"


def test_reference_names_48_irises_as_scikit_learn_does(solved):
    X_train, X_test, y_train, y_test = datasets.iris_split()
    found = solved["knn_classify"](X_train, y_train, X_test, 5)
    assert (found == KNeighborsClassifier(5).fit(X_train, y_train).predict(X_test)).all()
    assert y_test[found != y_test].tolist() == ["versicolor"] * 2
    shown = plots.iris_test_results(solved["knn_classify"], X_train, y_train, X_test, y_test, 5)
    assert "48 of 50" in shown.caption


def test_no_tie_rule_can_change_the_iris_predictions_of_the_core_test():
    X_train, X_test, y_train, _ = datasets.iris_split()
    for distances in cdist(X_test, X_train):
        # Whichever five of these are chosen, three of them are of the leading species.
        candidates = y_train[distances <= np.sort(distances)[4] + 1e-4]
        assert len(candidates) - np.unique(candidates, return_counts=True)[1].max() <= 2


def test_accuracy_holds_until_k_is_about_twice_a_species(solved):
    X_train, X_test, y_train, y_test = datasets.iris_split()
    before, after = (solved["knn_classify"](X_train, y_train, X_test, k) for k in (55, 75))
    assert np.mean(before == y_test) > 0.9
    assert np.mean(after == y_test) < 0.5


def test_k_equal_to_n_predicts_the_majority_with_plain_votes_only(solved):
    X_train, X_test, y_train, y_test = datasets.iris_split()
    plain = solved["knn_classify"](X_train, y_train, X_test, 100)
    assert set(plain) == {"virginica"}
    assert np.mean(plain == y_test) == 0.28
    weighted = KNeighborsClassifier(100, weights="distance").fit(X_train, y_train)
    assert weighted.score(X_test, y_test) == 0.94


@pytest.mark.parametrize(("lowest_cultivar", "ties"), [(1, 0), (0, 13)])
def test_an_odd_k_prevents_ties_between_two_classes_only(lowest_cultivar, ties):
    wines = datasets.wine().query(f"cultivar >= {lowest_cultivar}")
    X, y = wines[["ash", "alcalinity_of_ash"]].to_numpy(), wines["cultivar"].to_numpy()
    shares = np.sort(KNeighborsClassifier(3).fit(X[::2], y[::2]).predict_proba(X[1::2]))
    assert np.sum(shares[:, -1] == shares[:, -2]) == ties


def test_knn_learns_size_but_not_parity():
    numbers = np.random.default_rng(0).permutation(1000)
    X = numbers[:, None]
    scores = [
        KNeighborsClassifier(1).fit(X[:800], y[:800]).score(X[800:], y[800:])
        for y in (numbers >= 500, numbers % 2 == 0)
    ]
    assert scores == [1, 0.02]


def test_regression_figures_of_the_lesson_and_the_mark_scheme(solved):
    patients = datasets.diabetes()
    X, y = patients[["bmi"]].to_numpy(), patients["progression"].to_numpy()
    assert (y.min(), y.max(), X.max()) == (25, 346, 42.2)
    assert solved["knn_regress"](X, y, [[39]], 3) == pytest.approx([(233 + 259 + 308) / 3])
    assert solved["knn_regress"](X, y, [[20], [50]], 442).round().tolist() == [152, 152]
    at_45, at_55 = solved["knn_regress"](X, y, [[45], [55]], 30)
    assert at_45 == pytest.approx(at_55)


def test_iris_vote_tallies_every_flower_at_k_equal_to_n():
    explorer = widgets.iris_vote()
    explorer.controls["k"].value = 100
    assert "setosa 31, versicolor 33, virginica 36. Prediction: virginica" in explorer.shown.caption


def test_iris_vote_uses_the_students_functions(solved):
    def farthest(distances, k):
        return np.argsort(distances)[-k:].tolist()

    assert "setosa 5" in widgets.iris_vote(farthest, solved["majority_vote"]).shown.caption
    assert "Prediction: rose" in widgets.iris_vote(farthest, lambda _: "rose").shown.caption


def test_demonstrations_say_in_a_line_that_an_answer_is_unwritten(solved):
    X_train, X_test, y_train, y_test = datasets.iris_split()
    for shown in [
        widgets.iris_vote(solved["k_nearest"], unwritten),
        plots.iris_test_results(unwritten, X_train, y_train, X_test, y_test, 5),
        plots.bmi_regression_curves(unwritten, [1]),
        plots.party_from_votes(unwritten, [1]),
    ]:
        assert shown == Note("Write unwritten first, then run this cell again.")


def test_too_few_predictions_are_not_drawn_as_if_they_were_all():
    assert "expected 241 predictions" in plots.bmi_regression_curves(lambda *_: [1.0], [1]).text


def test_hamming_neighbours_name_the_party(solved):
    assert "98% at k = 5" in plots.party_from_votes(solved["KNNClassifier"], [5]).alt
