"""Unit 6: the figures that its notebooks quote, and its plots, widget and probes."""

import re

import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist
from sklearn.model_selection import train_test_split
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import StandardScaler

from knn_helpers import datasets, plots, widgets
from knn_helpers.checking.probes.curse import noise_in_tall_table, widened_table
from knn_helpers.testing import WrongForm
from support import master_of


@pytest.fixture(scope="module")
def solved():
    return master_of("06").solutions()


def mean_nearest(X):
    return NearestNeighbors(n_neighbors=1).fit(X).kneighbors()[0].mean()


def decimals(text):
    return [float(number) for number in re.findall(r"\d+\.\d+", text)]


def test_the_published_counts_and_edges(solved):
    assert solved["points_to_cover"](5, 25) == 298_023_223_876_953_125
    for d, digits, edge in [(2, 1, 0.1), (10, 2, 0.63), (100, 3, 0.955), (1000, 4, 0.9954)]:
        assert round(solved["edge_length"](0.01, d), digits) == edge


def test_the_nearest_of_500_points_in_a_ball_is_0_52_away(solved):
    assert round(solved["edge_length"](1 - 0.5 ** (1 / 500), 10), 2) == 0.52
    # Dropping two coordinates of a point on a sphere leaves a uniform point in a ball.
    points = np.random.default_rng(0).normal(size=(400, 500, 12))
    radii = np.linalg.norm(points[..., :10], axis=2) / np.linalg.norm(points, axis=2)
    assert np.median(radii.min(axis=1)) == pytest.approx(0.52, abs=0.015)


def test_distances_grow_and_keep_their_spread():
    rng = np.random.default_rng(1)
    pairs = [pdist(rng.random((1000, d))) for d in (3, 8, 25)]
    assert [round(values.mean(), 2) for values in pairs] == [0.66, 1.13, 2.02]
    assert [values.std() for values in pairs] == pytest.approx([0.25] * 3, abs=0.01)


@pytest.mark.parametrize(("d", "fall"), [(3, 0.54), (25, 0.11)])
def test_ten_times_the_data_brings_neighbours_this_much_closer(d, fall):
    X = np.random.default_rng(1).random((10_000, d))
    assert 1 - mean_nearest(X) / mean_nearest(X[:1000]) == pytest.approx(fall, abs=0.02)


def test_manhattan_suffers_from_noise_but_somewhat_less():
    wines = datasets.wine()
    X, y = wines.drop(columns="cultivar").to_numpy(), wines["cultivar"].to_numpy()
    scores = {(metric, n): [] for metric in ("euclidean", "cityblock") for n in (0, 64, 1024)}
    for seed in range(20):
        wide = np.hstack([X, np.random.default_rng(seed).normal(size=(len(X), 1024))])
        train, test, y_train, y_test = train_test_split(wide, y, random_state=seed)
        scaler = StandardScaler().fit(train)
        train, test = scaler.transform(train), scaler.transform(test)
        for (metric, n), found in scores.items():
            nearest = cdist(test[:, : 13 + n], train[:, : 13 + n], metric).argsort()[:, :5]
            found.append(np.eye(3)[y_train[nearest]].sum(axis=1).argmax(axis=1) == y_test)
    means = [round(np.mean(found), 2) for found in scores.values()]
    assert means == [0.97, 0.84, 0.53, 0.97, 0.90, 0.57]


def test_digits_behave_like_9_dimensions_and_shuffled_pixels_like_24():
    rng = np.random.default_rng(2)
    digits = rng.permutation(datasets.optdigits()[0])
    shuffled, noise = rng.permuted(digits, axis=0), rng.integers(0, 17, size=digits.shape)
    for X, dimension in [(digits, 9), (shuffled, 24), (noise, 35)]:
        shrinkage = mean_nearest(X[:380]) / mean_nearest(X[:3800])
        assert round(1 / np.log10(shrinkage)) == dimension


def test_the_answers_to_the_number_questions(solved):
    points = np.random.default_rng(0).random((50_000, 20))
    extreme = np.any(np.abs(points - 0.5) > 0.45, axis=1)
    assert extreme.mean() == pytest.approx(solved["q_extreme_share"], abs=0.006)
    assert solved["edge_length"](1 / solved["q_rows_needed"], 4) == pytest.approx(1 / 3)


def test_the_nearest_neighbour_goes_from_3_to_94_per_cent_of_the_mean_distance():
    widget = widgets.distance_bunching()
    assert [round(*decimals(widget.draw(d, 1000).caption)) for d in (2, 1000)] == [3, 94]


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
