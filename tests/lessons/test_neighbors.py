"""Unit 3: its solutions, plots and widgets."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier

from knn_helpers import datasets, plots, widgets
from knn_helpers.display import Note
from support import master_of


@pytest.fixture(scope="module")
def solved():
    return master_of("03").solutions()


def unwritten(*args):
    raise NotImplementedError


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


def test_regression_figures_of_the_mark_scheme(solved):
    patients = datasets.diabetes()
    X, y = patients[["bmi"]].to_numpy(), patients["progression"].to_numpy()
    assert (y.min(), y.max(), X.max()) == (25, 346, 42.2)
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
