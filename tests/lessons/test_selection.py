"""Unit 7: its solutions, plots, widget and probes."""

import numpy as np
import pytest

from knn_helpers import plots, widgets
from knn_helpers.checking.probes.selection import greedy_search
from knn_helpers.testing import WrongForm
from knn_helpers.widgets.selection import _library_selection
from support import master_of


@pytest.fixture(scope="module")
def answers():
    return master_of("07").solutions()


def test_the_lattice_follows_the_search_that_it_is_given(answers):
    def score(features):
        return {(2,): 0.7, (0, 2): 0.8}.get(tuple(sorted(features)), 0.5)

    for select in [None, answers["forward_selection"]]:
        said = widgets.subset_lattice(score, ["a", "b", "c"], select).draw(3).caption
        assert "ends with c, a, having scored 6 of the 7" in said
    assert "ends with b," in widgets.subset_lattice(score, "abc", lambda *_: [1]).draw(2).caption


def test_the_leak_pictures_selectors_take_the_names_in_the_prompt():
    def by_keyword(X, y, folds, select, k):
        return len(select(X_train=X, y_train=y)) / 100

    assert "B 100%" in plots.leak_on_noise(by_keyword).caption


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
