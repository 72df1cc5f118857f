"""Unit 1: the figures that its notebooks quote, and its plots, widgets and probes."""

import re
from pathlib import Path

import numpy as np
import pytest
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier

from knn_helpers import datasets, plots, widgets
from knn_helpers.checking.probes.terminology import split_once, split_with_many_seeds
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.course import Course
from knn_helpers.testing import WrongForm

MONEY = ["income", "wealth"]


@pytest.fixture(scope="module")
def answers():
    return Master.load(Course(Path(__file__).parents[2]), "01_terminology").solutions()


@pytest.fixture(scope="module")
def bank():
    rest, test = train_test_split(datasets.synthetic_loans(600), test_size=200, random_state=0)
    return *train_test_split(rest, test_size=200, random_state=0), test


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


def test_a_deeper_tree_fits_better_and_predicts_worse(bank):
    widget = widgets.tree_depth(*bank[:2])
    assert percentages(widget.draw(1).caption) == [11, 15.5]
    training, validation = percentages(widget.draw(12).caption)
    assert training <= 1
    assert validation == pytest.approx(22, abs=1)


def test_the_learned_rule_its_baseline_and_its_risk(bank):
    train, validation, test = ((rows[MONEY], rows["repaid"]) for rows in bank)
    model, baseline = DecisionTreeClassifier(max_depth=1).fit(*train), DummyClassifier().fit(*train)
    assert (baseline.score(*validation), baseline.score(*test)) == (0.59, 0.575)
    assert model.score(*test) == 0.825

    future = datasets.synthetic_loans(100_000, seed=99)
    wrong = model.predict(future[MONEY]) != future["repaid"]
    assert percentages(plots.running_error(wrong).alt) == [16.1]
    assert np.sqrt(wrong.var() / 200) == pytest.approx(0.026, abs=0.0005)


def test_no_family_of_models_is_a_clear_winner(bank):
    errors = percentages(plots.model_families(*bank[:2]).alt)
    assert len(errors) == 6
    assert max(errors) - min(errors) < 2 * 2.6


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
