"""Unit 4: its solutions, plots and widgets."""

import numpy as np
import pytest
from matplotlib.collections import LineCollection

from knn_helpers import datasets, plots, widgets
from knn_helpers.display import Note
from support import master_of


@pytest.fixture(scope="module")
def solved():
    return master_of("04").solutions()


def not_written(*args):
    raise NotImplementedError


def moved(explorer, **values):
    for name, value in values.items():
        explorer.controls[name].value = value
    return explorer.shown.caption


def test_the_three_neighbours_by_hand(solved):
    assert solved["inverse_distance_weights"]([1, 3, 4]) * 19 == pytest.approx([12, 4, 3])
    assert solved["weighted_mean"]([1, -1, -1], [1, 3, 4]) == pytest.approx(5 / 19)
    assert round(solved["weighted_mean"]([100, 200, 290], [1, 3, 4]), 1) == 151.1


def test_the_share_question_agrees_with_the_reference(solved):
    _, share = solved["vote_shares"](list("AABBB"), [2, 10, 4, 4, 5], ["A", "B"])
    assert round(share, 3) == solved["q_share_by_hand"]


def test_the_vote_turns_between_the_quoted_distances(solved):
    for explorer in (widgets.one_against_two(), widgets.one_against_two(solved["weighted_vote"])):
        assert moved(explorer, nearest=1.7).endswith("Yes.")
        assert moved(explorer, nearest=1.8).endswith("No.")


def test_reference_scores_94_percent_on_iris_when_every_flower_votes(solved):
    X_train, X_test, y_train, y_test = datasets.iris_split()
    assert np.mean(solved["weighted_knn_classify"](X_train, y_train, X_test, 100) == y_test) == 0.94


def test_any_labels_score_perfectly_on_the_training_rows(solved):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(60, 3)), rng.integers(0, 4, 60)
    assert (solved["weighted_knn_classify"](X, y, X, 25) == y).all()


def test_confidence_bands_leave_out_an_empty_band():
    shown = plots.confidence_bands([0.5, 0.55, 1], [True, False, True])
    assert shown.caption == "Accuracy with under 60%: 50.0%; unanimous: 100.0%."


def test_three_votes_shows_what_the_lesson_says():
    explorer = widgets.three_votes()
    plain, weighted, radius = moved(explorer).split(". ")
    assert "crowded wins" in plain
    assert "scattered wins" in weighted
    assert "scattered wins" in radius
    assert "Radius 1: 0 voting, nobody votes" in moved(explorer, across=1, up=7)
    assert "Radius 1: 19 voting" in moved(explorer, across=3, up=3)


def test_three_votes_has_room_to_show_each_line(monkeypatch):
    explorer = widgets.three_votes()
    monkeypatch.setattr("knn_helpers.widgets.weighted.picture", lambda fig, *_: fig)
    for across, up in [(5.4, 4.8), (3, 3)]:
        for ax in explorer.draw(across, up, 3, 1).axes[:3]:
            (lines,) = (drawn for drawn in ax.collections if isinstance(drawn, LineCollection))
            ends = np.array([ax.transData.transform(line) for line in lines.get_segments()])
            assert (
                np.linalg.norm(ends[:, 1] - ends[:, 0], axis=1).min() > 30
            )  # pixels; the star hides 11
            assert all(ax.bbox.contains(*end) for end in ends[:, 1])


def test_three_votes_gives_a_voter_under_the_query_all_the_weight():
    caption = moved(widgets.three_votes(), across=8.2, up=6.6, k=55)
    assert "Weighted, k = 55: 55 voting, scattered wins with 100%" in caption


def test_penguin_balls_show_what_the_written_question_asks_about(solved):
    answers = []

    def recording(X, y, queries, radius, fallback):
        answers.append((y, solved["radius_classify"](X, y, [[-3, 3], *X], radius, fallback)))
        return solved["radius_classify"](X, y, queries, radius, fallback)

    assert "45 with no neighbours" in plots.penguin_radius_regions(recording, [0.2, 0.8, 3]).caption
    _, (_, medium), (y, large) = answers
    assert medium[0] == "no neighbours"
    assert min(set(y), key=list(y).count) == "Chinstrap"
    assert np.mean(large[1:][y == "Chinstrap"] == "Chinstrap") < 0.5


def test_a_cross_marks_each_penguin_with_an_empty_ball(solved, monkeypatch):
    monkeypatch.setattr("knn_helpers.plots.weighted.picture", lambda fig, *_: fig)
    fig = plots.penguin_radius_regions(solved["radius_classify"], [0.2, 0.8, 3])
    assert [len(ax.collections[-1].get_offsets()) for ax in fig.axes] == [45, 2, 0]


def test_demonstrations_wait_for_an_answer():
    for shown in [
        widgets.one_against_two(not_written),
        plots.plain_and_weighted_means(not_written),
        plots.penguin_confidence(not_written, 15),
        plots.penguin_weighted_regions(not_written, [1]),
        plots.penguin_radius_regions(not_written, [1]),
    ]:
        assert shown == Note("Write not_written first, then run this cell again.")
