"""Unit 2: the figures that its notebooks quote, and its plots and widgets."""

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from knn_helpers import datasets, plots, widgets
from knn_helpers.display import Note
from support import master_of

MEASUREMENTS = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]


@pytest.fixture(scope="module")
def solved():
    return master_of("02").solutions()


def test_each_metric_has_its_own_nearest_cafe(solved):
    cafes = {"A": [7, 2], "B": [-1, 7], "C": [-3, -2]}
    for p, nearest, length in [(1, "A", 6), (2, "B", 5.39), (np.inf, "C", 4)]:
        lengths = {name: solved["minkowski"]([1, 2], place, p) for name, place in cafes.items()}
        assert min(lengths, key=lengths.get) == nearest
        assert round(lengths[nearest], 2) == length


def test_scaling_lifts_the_penguins_from_80_to_98_per_cent():
    table = datasets.penguins().dropna(subset=MEASUREMENTS)
    X, y = table[MEASUREMENTS].to_numpy(), table["species"].tolist()
    scores = [
        cross_val_score(make_pipeline(scaler, KNeighborsClassifier(5)), X, y, cv=10).mean()
        for scaler in (None, StandardScaler())
    ]
    assert scores == pytest.approx([0.80, 0.98], abs=0.01)


def test_scaling_drops_the_digits_from_98_to_96_4_per_cent(solved):
    X_train, X_test, y_train, y_test = datasets.optdigits()
    scaled = [solved["standardize"](X_train, X) for X in (X_train, X_test)]
    scores = [
        KNeighborsClassifier(1).fit(train, y_train).score(test, y_test)
        for train, test in ([X_train, X_test], scaled)
    ]
    assert [f"{score:.1%}" for score in scores] == ["98.0%", "96.4%"]


def test_cosine_distance_breaks_two_axioms(solved):
    def distance(a, b):
        return 1 - solved["cosine_similarity"](a, b)

    assert distance([1, 1], [2, 2]) == pytest.approx(0)
    assert distance([1, 0], [0, 1]) == 1
    assert round(distance([1, 0], [1, 1]) + distance([1, 1], [0, 1]), 2) == 0.59


def test_cosine_finds_the_topic_of_eight_notes_and_euclidean_of_none(solved):
    notes = datasets.synthetic_texts()
    counts = CountVectorizer().fit_transform(notes["text"]).toarray()
    cosines = np.array([[solved["cosine_similarity"](a, b) for b in counts] for a in counts])
    topics = notes["topic"].to_numpy()
    for table, right in [(solved["pairwise_distances"](counts, counts), 0), (-cosines, 8)]:
        np.fill_diagonal(table, np.inf)
        assert np.sum(topics[table.argmin(axis=1)] == topics) == right


def test_a_lucky_tie_could_give_euclidean_distance_one_note(solved):
    notes = datasets.synthetic_texts()
    counts = CountVectorizer().fit_transform(notes["text"]).toarray()
    table, topics = solved["pairwise_distances"](counts, counts), notes["topic"].to_numpy()
    np.fill_diagonal(table, np.inf)
    nearest = table == table.min(axis=1, keepdims=True)
    lucky = (nearest & (topics[:, None] == topics)).any(axis=1)
    assert nearest[lucky].sum(axis=1).tolist() == [3]


def test_one_typo_leaves_the_other_penguins_a_tenth_of_the_range(solved):
    mass = datasets.penguins().dropna(subset=MEASUREMENTS)[["body_mass_g"]].to_numpy(copy=True)
    mass[0] *= 10
    assert round(np.ptp(solved["min_max_scale"](mass, mass[1:])), 2) == 0.1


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
    shown = widgets.unit_ball(lambda a, b, p: np.sum(a - b)).shown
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
