"""Unit 2: its solutions, plots and widgets."""

import numpy as np
import pytest

from knn_helpers import datasets, plots, widgets
from knn_helpers.display import Note
from support import master_of


@pytest.fixture(scope="module")
def solved():
    return master_of("02").solutions()


def test_the_histogram_of_votes_agrees_with_counting(solved):
    assert solved["hamming"]([1, 0, 1, 1, 0], [1, 1, 0, 1, 0]) == 2
    house = datasets.house_votes().to_numpy(dtype=str)
    assert [solved["hamming"](house[0, :-1], house[row, :-1]) for row in (1, 4)] == [3, 7]
    i, j = np.triu_indices(len(house), 1)
    differs = house[i] != house[j]
    counts, across = differs[:, :-1].sum(axis=1), differs[:, -1]
    caption = plots.vote_distance_histogram().caption
    assert f"differ on {counts[~across].mean():.1f} votes" in caption
    assert f"parties on {counts[across].mean():.1f}." in caption


def test_a_constant_column_of_fractions_is_divided_by_one(solved):
    assert solved["standardize"]([[0.1]] * 3, [[2.1]]) == pytest.approx(2)


def test_the_answers_to_the_number_questions(solved):
    pulses = [[50], [65], [80], [200]]
    assert np.ptp(solved["min_max_scale"](pulses, [[50], [80]])) == solved["q_outlier_range"]
    turn = np.linspace(0, 2 * np.pi, 361)
    around_b = np.column_stack([10 + 3 * np.cos(turn), 3 * np.sin(turn)])
    nearest = solved["pairwise_distances"]([[0, 0]], around_b).min()
    assert nearest == pytest.approx(solved["q_triangle"])


@pytest.mark.parametrize(("p", "corner"), [(1, "2.00"), (3, "1.26"), (np.inf, "1.00")])
def test_the_unit_ball_is_the_same_by_scipy_and_by_the_solution(solved, p, corner):
    for ball in (widgets.unit_ball(), widgets.unit_ball(solved["minkowski"])):
        assert f"at distance {corner} " in ball.draw(p=p).caption


def test_a_minkowski_without_absolute_values_gets_a_sentence():
    shown = widgets.unit_ball(lambda a, b, p: np.sum(a - b))
    assert isinstance(shown, Note)
    assert "not a positive number" in shown.text


def test_the_units_and_the_metric_each_change_the_nearest_species():
    widget = widgets.nearest_penguin()

    def species(*settings):
        return widget.draw(*settings).caption.split()[1].rstrip(",")

    by_units = [species(units, "Euclidean", "first") for units in widget.controls["units"].options]
    assert by_units == ["Adelie", "Gentoo", "Chinstrap"]
    assert species("standard deviations", "Euclidean", "second") == "Gentoo"
    assert species("standard deviations", "Chebyshev", "second") == "Adelie"


def test_the_wine_picture_uses_the_students_functions_whatever_they_return(solved):
    def as_lists(name):
        return lambda *tables: solved[name](*tables).tolist()

    standardize, min_max, pairwise = map(
        as_lists, ["standardize", "min_max_scale", "pairwise_distances"]
    )
    caption = plots.scaled_wines(standardize, min_max, pairwise).caption
    assert "raw 65.2%, standardised 93.3%, min-max 93.3%" in caption
    assert "standardised 65.2%" in plots.scaled_wines(lambda _, X: X, min_max, pairwise).caption
