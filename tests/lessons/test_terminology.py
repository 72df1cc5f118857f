"""Unit 1: its solutions, plots, widgets and probes."""

import re

import pytest
from sklearn.model_selection import train_test_split

from knn_helpers import datasets, plots, widgets
from knn_helpers.checking.probes.terminology import split_once, split_with_many_seeds
from knn_helpers.testing import WrongForm
from support import master_of


@pytest.fixture(scope="module")
def answers():
    return master_of("01").solutions()


def percentages(text):
    return [float(figure) for figure in re.findall(r"([\d.]+)%", text)]


def test_the_opening_case_is_perfect_from_10_to_just_below_300_thousand(answers):
    for functions in [(), (answers["wealth_rule"], answers["zero_one_loss"])]:
        widget = widgets.wealth_threshold(datasets.bank_loans(), *functions)
        for threshold, loss in [(0, 1), (10, 0), (290, 0), (300, 1)]:
            assert f"wrong about {loss} of 4" in widget.draw(threshold).caption


def test_the_threshold_widget_shows_the_students_own_mistake(answers):
    def at_least(wealth, threshold):
        return ["Yes" if amount >= threshold else "No" for amount in wealth]

    widget = widgets.wealth_threshold(datasets.bank_loans(), at_least, answers["zero_one_loss"])
    assert "wrong about 0 of 4" in widget.draw(300).caption


def test_no_threshold_is_perfect_on_the_assignments_sixty_borrowers():
    wealth = datasets.synthetic_loans(60).groupby("repaid")["wealth"]
    assert wealth.max()["No"] > wealth.min()["Yes"]


def test_unshuffled_iris_is_tested_on_a_species_that_it_never_saw(answers):
    unshuffled, shuffled = plots.species_in_split(answers["shuffle_split"]).alt.split("Your")
    assert "0 setosa, 0 versicolor, 50 virginica" in unshuffled
    assert all(int(count) > 8 for count in re.findall(r"\d+", shuffled))


def test_the_learning_curve_bears_out_the_written_question(answers):
    names = ["shuffle_split", "best_threshold", "wealth_rule", "accuracy", "baseline_accuracy"]
    caption = plots.threshold_learning_curve(*(answers[name] for name in names)).caption
    few_train, few_test, _, many_train, many_test, baseline = percentages(caption)
    assert few_train > 95 and few_test < 80
    assert [many_train, many_test, baseline] == pytest.approx([85, 85, 60], abs=3)


def test_scikit_learns_split_counts_as_fair():
    def split(X, y, n_test, seed):
        return train_test_split(X, y, test_size=n_test, random_state=seed)

    assert all(split_with_many_seeds(split, 14, 7).values())


@pytest.mark.parametrize("result", [None, ([1], [2]), (1, 2, 3, 4)])
def test_a_split_of_another_form_is_explained(result):
    with pytest.raises(WrongForm, match="four arrays or lists"):
        split_once(lambda *_: result, [[1], [2]], [0, 1], 1, 0)
