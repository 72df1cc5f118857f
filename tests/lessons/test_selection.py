"""Unit 7: the figures that its notebooks quote, and its plots, widget and probes."""

import re
from pathlib import Path

import numpy as np
import pytest
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from knn_helpers import datasets, plots, widgets
from knn_helpers.checking.probes.selection import greedy_search
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.course import Course
from knn_helpers.testing import WrongForm
from knn_helpers.widgets.selection import _library_selection

FOUR = ["alcohol", "magnesium", "total_phenols", "flavanoids"]


@pytest.fixture(scope="module")
def answers():
    return Master.load(Course(Path(__file__).parents[2]), "07_forward_selection").solutions()


def holdout_score(answers, X, y, n_train):
    parts = X[:n_train], y[:n_train], X[n_train:], y[n_train:]
    return lambda features: answers["subset_accuracy"](*parts, features, 5)


def wine_score(answers, names):
    wine = datasets.wine().iloc[np.random.default_rng(1).permutation(178)]
    X = StandardScaler().fit(wine[names][:100]).transform(wine[names])
    return holdout_score(answers, X, wine["cultivar"].to_numpy(), 100)


def ending(widget):
    return widget.draw(widget.controls["step"].max).caption


def test_the_lessons_walk_through_four_wine_measurements(answers):
    score = wine_score(answers, FOUR)
    assert np.argsort([score([j]) for j in range(4)]).tolist() == [1, 0, 2, 3]
    quoted = [score(subset) for subset in [[3, 0], [3, 1], [3, 0, 1], [0, 1, 2, 3]]]
    assert np.round(quoted, 3).tolist() == [0.91, 0.91, 0.949, 0.885]
    assert datasets.wine()[FOUR].corr().iloc[2, 3] == pytest.approx(0.86, abs=0.005)
    for select in [None, answers["forward_selection"]]:
        said = ending(widgets.subset_lattice(score, FOUR, select))
        assert "flavanoids, alcohol, magnesium, having scored 10 of the 15" in said


def test_three_wine_measurements_beat_all_thirteen_by_one_wine(answers):
    score = wine_score(answers, datasets.wine().columns[:13])
    kept = answers["forward_selection"](13, score)
    assert (len(kept), round(78 * score(kept)), round(78 * score(range(13)))) == (3, 77, 76)


def test_greedy_search_misses_xor_and_exhaustive_search_finds_it(answers):
    rng = np.random.default_rng(0)
    a, b, noise = rng.uniform(-1, 1, size=(3, 600))
    label = ((a > 0) != (b > 0)).astype(int)
    X = np.column_stack([a, b, label + rng.normal(scale=0.6, size=600), noise])
    score = holdout_score(answers, X, label, 300)
    assert answers["forward_selection"](4, score) == [2, 3]
    assert {0, 1} <= set(answers["exhaustive_selection"](4, score))
    assert round(score([0, 1]), 3) == 0.957


def test_thirty_features_cost_a_billion_scores_or_465():
    assert re.findall(r"\d[\d,]+", plots.search_cost().alt) == ["1,073,741,823", "465"]


def test_the_best_of_200_useless_subsets_looks_useful(answers):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(1100, 20)), rng.integers(0, 2, size=1100)
    subsets = [rng.choice(20, size=3, replace=False) for _ in range(200)]
    score = holdout_score(answers, X[:100], y[:100], 60)
    winner = max(subsets, key=score)
    assert score(winner) == 0.675
    fresh = answers["subset_accuracy"](X[:60], y[:60], X[100:], y[100:], winner, 5)
    assert fresh == pytest.approx(0.5, abs=0.03)


def test_selecting_before_cross_validating_shows_a_few_percent_error_on_noise():
    ill, nearest = np.repeat([0, 1], 25), KNeighborsClassifier(1)
    before, inside = [], []
    for genes in np.random.default_rng(0).normal(size=(20, 50, 5000)):
        before.append(cross_val_score(nearest, SelectKBest(k=100).fit_transform(genes, ill), ill))
        inside.append(cross_val_score(make_pipeline(SelectKBest(k=100), nearest), genes, ill))
    assert 1 - np.mean(before) == pytest.approx(0.013)
    assert 0.45 < 1 - np.mean(inside) < 0.55


def test_the_assignments_picture_shows_the_leak(answers):
    caption = plots.leak_on_noise(answers["nested_accuracy"], n_tables=4).caption
    before, inside = map(int, re.findall(r"(\d+)%", caption))
    assert before > 90 and 40 < inside < 60


def test_the_leak_pictures_selectors_take_the_names_in_the_prompt():
    def by_keyword(X, y, folds, select, k):
        return len(select(X_train=X, y_train=y)) / 100

    assert "B 100%" in plots.leak_on_noise(by_keyword, n_tables=1).caption


def test_the_reference_search_agrees_with_scikit_learns_ties_included(answers):
    rng = np.random.default_rng(7)
    for n_features in [1, 2, 3, 4, 5] * 4:
        table = rng.integers(-3, 1, 2**n_features)

        def score(features, table=table):
            return float(table[sum(2**j for j in features)] + len(features))

        expected = _library_selection(n_features, score)
        assert answers["forward_selection"](n_features, score) == expected


def test_the_concept_questions_answers_are_what_the_code_gives(answers):
    assert sum(0 not in s for s in answers["all_subsets"](10)) == answers["q_subset_count"]

    asked = []

    def three_useful(features):
        asked.append(features)
        return sum(j < 3 for j in features)

    assert len(answers["forward_selection"](20, three_useful)) == 3
    assert len(asked) == answers["q_search_cost"]

    scores = {(0,): 0.6, (1,): 0.55, (2,): 0.7, (0, 2): 0.72, (1, 2): 0.78, (0, 1, 2): 0.78}
    assert greedy_search(answers["forward_selection"], 3, scores) == [2, 1]


def test_the_race_counts_each_searchs_own_scores(answers):
    def score(features):
        return 0.9 if features == [0, 1] else 0.7 if features == [2] else 0.5

    searches = [
        answers[name] for name in ["all_subsets", "forward_selection", "exhaustive_selection"]
    ]
    assert plots.score_by_subset_size(score, ["a", "b", "c"], *searches).caption == (
        "Forward selection scored 5 subsets and reached 70.0% with c. "
        "Exhaustive search scored 7 and reached 90.0% with a, b."
    )


def test_a_lattice_too_large_to_draw_is_refused_in_a_sentence():
    assert "1 to 5 features, not 6" in widgets.subset_lattice(len, list("abcdef")).text


@pytest.mark.parametrize(
    ("features", "why"), [([], "empty"), ([0, 0], "twice"), (0, "a list"), ([2], "0 to 1")]
)
def test_a_misuse_of_score_is_named_even_if_the_answer_hides_it(features, why):
    def search(n_features, score):
        try:
            return score(features)
        except Exception:
            return [0]

    with pytest.raises(WrongForm, match=why):
        greedy_search(search, 2, {})
