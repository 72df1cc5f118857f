"""A class has one colour and one marker, wherever it is drawn."""

import numpy as np
import pytest
from matplotlib.colors import to_hex
from sklearn.neighbors import KNeighborsClassifier

from knn_helpers import datasets, plots, widgets
from knn_helpers.plots import style
from knn_helpers.plots.boundaries import TINTS


@pytest.fixture
def figures(monkeypatch):
    """The figures that get finished during the test."""
    finished = []
    monkeypatch.setattr(style.Figure, "savefig", lambda fig, *_, **__: finished.append(fig))
    return finished


def looks(ax):
    return {
        points.get_label(): (
            to_hex(points.get_facecolor()[0]),
            points.get_paths()[0].codes.tolist(),
        )
        for points in ax.collections
        if len(points.get_facecolor())
    }


def test_repaid_looks_the_same_in_lessons_1_and_4(figures):
    plots.borrowers(datasets.bank_loans(), (0, 0))
    widgets.one_against_two()
    first, fourth = (looks(fig.axes[0]) for fig in figures)
    assert first["repaid"] == fourth["Yes"] != fourth["No"] == first["did not repay"]
    bars = [to_hex(bar.get_facecolor()) for bar in figures[1].axes[1].patches]
    assert bars == [fourth[label][0] for label in ("Yes", "No", "No")]


@pytest.mark.parametrize(
    "names", [datasets.iris()["species"], datasets.penguins()["species"], ["A", "B", "C"]]
)
def test_a_class_keeps_its_look_when_another_is_absent(names):
    names = sorted(set(names))
    _, (everyone, some) = style.figure(2)
    style.scatter_classes(everyone, np.zeros((3, 2)), names)
    style.scatter_classes(some, np.zeros((2, 2)), names[1:])
    assert looks(some).items() < looks(everyone).items()


def test_a_region_has_the_tint_of_its_points(figures):
    X, y = np.array([[0, 0], [1, 1]]), ["Yes", "No"]
    plots.decision_regions({"1-NN": KNeighborsClassifier(1).fit(X, y)}, X, y, lambda X: X[:, 0])
    ax = figures[0].axes[0]
    tint = TINTS[style.COLORS.index(to_hex(ax.collections[1].get_facecolor()[0]).upper())]
    assert ax.collections[1].get_label() == "Yes"
    assert ax.images[0].get_array()[0, 0].tolist() == tint.tolist()
