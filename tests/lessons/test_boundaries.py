"""Unit 5: its solutions, plots and widgets."""

import inspect
import io

import nbformat
import numpy as np
import pytest
from matplotlib.image import imread
from sklearn.model_selection import KFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from knn_helpers import check, plots, widgets
from knn_helpers.display import Note
from knn_helpers.plots.boundaries import TINTS, penguin_bills, pixel_centers
from knn_helpers.widgets.boundaries import GRID_SIDE, BoundaryView, _library_predictions
from support import COURSE, master_of

ID = "05_decision_boundaries"
KS = [1, 3, 5, 7, 9, 11, 15, 21, 27, 45, 65, 95, 135, 195]
METRICS = ["euclidean", "cityblock", "chebyshev"]


@pytest.fixture(scope="module")
def world():
    """The names that the lesson's own cell defines for its synthetic world."""
    cells = nbformat.read(COURSE.lesson(ID), 4).cells
    names = {"np": np}
    exec(next(cell.source for cell in cells if "def chance_of_b" in cell.source), names)
    return names


@pytest.fixture(scope="module")
def view(world):
    return BoundaryView(world["X"], world["y"], world["X_val"], world["y_val"])


@pytest.fixture(scope="module")
def solved():
    return master_of(ID).solutions()


def unwritten(*args):
    raise NotImplementedError


def test_cross_validation_by_the_solutions_is_scikit_learns(world, solved):
    X, y, folds = world["X"], world["y"], solved["kfold_indices"](300, 5)
    errors = [solved["cross_val_error"](X, y, k, folds) for k in KS]
    scores = cross_val_score(
        KNeighborsClassifier(solved["choose_k"](KS, errors)), X, y, cv=KFold(5)
    )
    assert 1 - scores.mean() == pytest.approx(min(errors))


def test_only_a_plain_vote_loses_its_boundary_at_k_equal_to_n(view):
    assert np.unique(view.regions(300, "euclidean", "uniform")).tolist() == [0]
    assert np.unique(view.regions(300, "euclidean", "distance")).tolist() == [0, 1]
    assert not view.errors("euclidean", "distance")[0].any()


def test_k_matters_more_than_the_metric(view):
    errors = np.array([view.errors(metric, "uniform")[1][[0, 20]] for metric in METRICS])
    assert np.ptp(errors, axis=0).max() < 0.02
    assert (errors[:, 0] - errors[:, 1]).min() > 0.06


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize("n_classes", [1, 2, 3])
def test_precomputed_winners_are_those_of_scikit_learn(metric, weights, n_classes):
    rng = np.random.default_rng(5)
    X, codes = rng.normal(size=(30, 2)), rng.integers(0, n_classes, 30)
    points = np.vstack([rng.normal(size=(1000, 2)), X])
    table = _library_predictions(X, codes, points, metric, weights)
    for k in (1, 2, 7, 30):
        model = KNeighborsClassifier(k, weights=weights, metric=metric).fit(X, codes)
        assert (table[k - 1] == model.predict(points)).all()


def test_the_widgets_code_with_its_cdist_swapped_out_is_no_answer():
    def cdist(A, B, metric):
        return np.linalg.norm(A[:, None] - B, axis=2)

    copied = inspect.getsource(_library_predictions)
    wrapper = """
def knn_for_each_k(X_train, y_train, X_query, ks):
    classes, codes = np.unique(y_train, return_inverse=True)
    table = _library_predictions(np.array(X_train), codes, np.array(X_query), "", "uniform")
    return classes[table[np.array(ks) - 1].T]
"""
    names = {"np": np, "cdist": cdist, "_BLOCK_ROWS": 500}
    exec(copied.replace("from scipy.spatial.distance import cdist", "") + wrapper, names)
    with pytest.raises(AssertionError, match="relies on scikit-learn"):
        check(names["knn_for_each_k"])


def test_regions_are_the_right_way_up(world, view):
    assert pixel_centers((0, 4, 10, 12), 2).tolist() == [[1, 10.5], [3, 10.5], [1, 11.5], [3, 11.5]]
    model = KNeighborsClassifier(3).fit(world["X"], world["y"])
    expected = model.predict(pixel_centers(view.extent, GRID_SIDE)) == "B"
    assert (view.regions(3, "euclidean", "uniform").ravel() == expected).all()
    pixels = (255 * imread(io.BytesIO(view.draw(15, "euclidean", "uniform").png))).round()
    a_rows, b_rows = (np.nonzero((pixels == tint).all(axis=2))[0] for tint in TINTS[:2, :3])
    assert b_rows.mean() < a_rows.mean()  # B lies above the wave, and rows count downwards.


def test_repainting_leaves_no_trace_of_the_last_setting(view):
    first = view.draw(5, "euclidean", "uniform")
    assert view.draw(200, "chebyshev", "distance").png != first.png
    assert view.draw(5, "euclidean", "uniform") == first


def test_the_chart_grows_to_hold_a_later_curve(world):
    view = BoundaryView(world["X"], world["y"], world["X_val"], world["y_val"])
    for weights in ("distance", "uniform"):
        view.draw(1, "euclidean", weights)
        highest = np.max(view.errors("euclidean", weights))
        assert highest < view._chart.get_ylim()[1] < highest + 0.1


def test_chinstraps_are_the_first_to_lose_their_region():
    X, y = penguin_bills()
    _, codes, counts = np.unique(y, return_inverse=True, return_counts=True)
    assert counts.tolist() == [151, 68, 123]
    assert (np.diff(codes) >= 0).all()
    grid = pixel_centers((30, 62, 12, 22), 30)
    table = _library_predictions(X, codes, grid, "euclidean", "uniform")
    left = [np.unique(table[k - 1]).tolist() for k in (75, 225, 342)]
    assert left == [[0, 1, 2], [0, 2], [0]]


def test_sorted_rows_spoil_the_students_curve(solved):
    shown = plots.your_error_curve(
        *map(solved.get, ["kfold_indices", "cross_val_error", "choose_k"])
    )
    shuffled, in_order = (float(part.split("%")[0]) for part in shown.caption.split("error ")[1:])
    assert shuffled < 5 and in_order > 25


def test_the_students_mask_is_what_the_widget_draws(solved):
    explorer = widgets.your_boundary(
        lambda *args: solved["make_grid"](*args).tolist(),
        lambda grid: solved["boundary_mask"](grid).tolist(),
    )
    assert "marks 0 of" not in explorer.shown.caption
    explorer.controls["k"].value = 342
    assert "marks 0 of" in explorer.shown.caption


def test_the_students_bayes_error_is_the_normal_tail(solved):
    assert "your Bayes error is 15.8%" in plots.your_bayes_error(solved["bayes_error"]).caption


def test_an_unwritten_function_gets_a_line(solved):
    shown = [
        widgets.your_boundary(unwritten, solved["boundary_mask"]),
        widgets.your_boundary(solved["make_grid"], unwritten),
        plots.your_error_curve(solved["kfold_indices"], unwritten, solved["choose_k"]),
        plots.your_bayes_error(unwritten),
    ]
    assert shown == [Note("Write unwritten first, then run this cell again.")] * 4
