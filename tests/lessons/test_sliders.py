"""What is typed beside a slider, on every widget of the lessons and the assignments."""

import numpy as np
import pytest

from knn_helpers import datasets, widgets
from knn_helpers.display import Picture
from knn_helpers.widgets.controls import Slider, k_slider, slider
from support import master_of


def given(unit, *names):
    return map(master_of(unit).solutions().get, names)


def two_classes():
    X = np.random.default_rng(0).normal(size=(30, 2))
    return X, X[:, 0] > 0


def lattice(*select):
    return widgets.subset_lattice(lambda features: len(features) / 4, list("abc"), *select)


LOANS = datasets.synthetic_loans(60)
# The lesson's form of each widget, and the assignment's.
MAKERS = {
    "wealth_threshold": [
        lambda: widgets.wealth_threshold(LOANS),
        lambda: widgets.wealth_threshold(LOANS, *given("01", "wealth_rule", "zero_one_loss")),
    ],
    "tree_depth": [lambda: widgets.tree_depth(LOANS[:40], LOANS[40:])],
    "unit_ball": [widgets.unit_ball, lambda: widgets.unit_ball(*given("02", "minkowski"))],
    "iris_vote": [
        widgets.iris_vote,
        lambda: widgets.iris_vote(*given("03", "k_nearest", "majority_vote")),
    ],
    "bmi_neighbors": [widgets.bmi_neighbors],
    "one_against_two": [
        widgets.one_against_two,
        lambda: widgets.one_against_two(*given("04", "weighted_vote")),
    ],
    "three_votes": [widgets.three_votes],
    "boundary_explorer": [lambda: widgets.boundary_explorer(*two_classes(), *two_classes())],
    "your_boundary": [lambda: widgets.your_boundary(*given("05", "make_grid", "boundary_mask"))],
    "distance_bunching": [
        widgets.distance_bunching,
        lambda: widgets.distance_bunching(*given("06", "nearest_neighbor_distances")),
    ],
    "subset_lattice": [lattice, lambda: lattice(*given("07", "forward_selection"))],
    "fitness_explorer": [widgets.fitness_explorer],
}


def enter(control, text):
    """As the browser reports it. Returns what the box then says."""
    control.box.set_state({"value": text})
    return control.box.value


def test_no_widget_is_left_out():
    public = {name for name, item in vars(widgets).items() if callable(item)}
    assert public - set(MAKERS) == {"nearest_penguin", "quiz", "drill"}  # which have no slider


@pytest.mark.parametrize("name", MAKERS)
def test_a_value_between_the_stops_is_drawn_as_the_box_shows_it(name):
    for explorer in (make() for make in MAKERS[name]):
        for control in (c for c in explorer.controls.values() if isinstance(c, Slider)):
            finite = [value for value in control.allowed if np.isfinite(value)]
            below, wanted = finite[-2:] if control.value != finite[-1] else finite[-3:-1]
            before = explorer.shown
            assert float(enter(control, f"{0.3 * below + 0.7 * wanted}")) == wanted == control.value
            assert isinstance(explorer.shown, Picture) and explorer.shown != before


@pytest.mark.parametrize(
    ("text", "shown"),
    [("299", "300"), ("294", "290"), ("−50", "-50"), ("1,000", "600"), ("1e300", "600")]
    + [("-inf", "-200"), ("t = 120.", "120"), ("401", "400")]
    + [(text, "400") for text in ["", "abc", "nan", "inf/inf", "1/0", "1 2", "<b>"]],
)
def test_typing_goes_to_the_nearest_stop_or_is_put_back(text, shown):
    control = slider("threshold", -200, 600, 400, 10)
    assert enter(control, text) == shown
    assert control.value == control.options[control.handle.value] == int(shown)


def test_a_comma_is_a_decimal_mark_unless_the_stops_are_whole():
    assert enter(slider("length", 1.0, 7.0, 4.4, 0.05), "2,350") == "2.35"
    assert enter(Slider("d", [1, 10, 1000], 10), "1,000") == "1000"


def test_infinity_can_be_typed_and_is_near_to_no_number():
    control = Slider("p", [1, 2, 20, np.inf], 2)
    typed = ["inf", "1e300", "∞", "2", "Infinity"]
    assert [enter(control, text) for text in typed] == ["∞", "20", "∞", "2", "∞"]


def test_any_k_can_be_typed_and_the_handle_goes_on_from_there():
    control = k_slider([1, 5, 10, 50], 5)
    assert (enter(control, "12"), control.value, control.handle.value) == ("12", 12, 2)
    control.handle.set_state({"value": 3})
    assert (control.box.value, control.value) == ("50", 50)
