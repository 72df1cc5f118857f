"""Unit 6: its solutions, plots, widget and probes."""

import re

import numpy as np
import pytest

from knn_helpers import plots, widgets
from knn_helpers.checking.probes.curse import noise_in_tall_table, widened_table
from knn_helpers.testing import WrongForm
from support import master_of


@pytest.fixture(scope="module")
def solved():
    return master_of("06").solutions()


def decimals(text):
    return [float(number) for number in re.findall(r"\d+\.\d+", text)]


def test_the_published_counts_and_edges(solved):
    assert solved["points_to_cover"](5, 25) == 298_023_223_876_953_125
    for d, digits, edge in [(2, 1, 0.1), (10, 2, 0.63), (100, 3, 0.955), (1000, 4, 0.9954)]:
        assert round(solved["edge_length"](0.01, d), digits) == edge


def test_the_answers_to_the_number_questions(solved):
    points = np.random.default_rng(0).random((50_000, 20))
    extreme = np.any(np.abs(points - 0.5) > 0.45, axis=1)
    assert extreme.mean() == pytest.approx(solved["q_extreme_share"], abs=0.006)
    assert solved["edge_length"](1 / solved["q_rows_needed"], 4) == pytest.approx(1 / 3)


def test_the_widget_draws_the_students_distances(solved):
    nearest = solved["nearest_neighbor_distances"]
    own = widgets.distance_bunching(lambda X: nearest(X).tolist())
    doubled = widgets.distance_bunching(lambda X: 2 * nearest(X))
    [share], [twice] = decimals(own.shown.caption), decimals(doubled.shown.caption)
    assert twice == pytest.approx(2 * share, abs=0.2)


def test_measured_boxes_tell_a_right_edge_from_a_wrong_one(solved):
    assert decimals(plots.edges_against_experiment(solved["edge_length"]).caption)[0] < 0.02
    assert decimals(plots.edges_against_experiment(lambda f, d: f**0.5).caption)[0] > 0.5


def test_the_estimator_recovers_a_known_number_of_dials(solved):
    sheet, solid, digits, shuffled, noise = decimals(
        plots.dimension_estimates(solved["estimate_dimension"]).alt
    )
    assert [sheet, solid] == pytest.approx([2, 5], abs=0.3)
    assert solid < digits < shuffled < noise < 64


def test_noise_hurts_and_repeats_do_not_as_the_model_answer_says(solved):
    shown = plots.noise_against_copies(solved["add_noise_features"], solved["relative_contrast"])
    noisy, repeated = map(int, re.findall(r"(\d+)%", shown.caption))
    assert noisy < 70 and repeated > 95
    assert decimals(shown.caption)[0] == pytest.approx(0.25, abs=0.03)


def test_the_noise_probe_accepts_standard_normal_noise_from_any_seed(solved):
    for seed in range(200):
        assert all(noise_in_tall_table(solved["add_noise_features"], seed).values())


@pytest.mark.parametrize("result", [None, "table", [1, 2], [[1], [2, 3]]])
def test_the_probes_explain_a_result_that_is_no_table(result):
    with pytest.raises(WrongForm, match="table"):
        widened_table(lambda *_: result, [[1], [2]], 1, 0)
