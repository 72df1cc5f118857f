"""Widgets of unit 5: the boundary beside the error curve, and the student's own boundary."""

import functools
import io
from itertools import product

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.image import imsave
from matplotlib.patches import Patch
from numpy.typing import ArrayLike

from knn_helpers.display import Function, Note, Picture, runs_student_code
from knn_helpers.plots import style
from knn_helpers.plots.boundaries import (
    TINTS,
    extent_around,
    paint_regions,
    penguin_bills,
    pixel_centers,
    set_up_error_axes,
)
from knn_helpers.plots.style import COLORS, INK, figure, picture
from knn_helpers.widgets.controls import choice, slider, steps
from knn_helpers.widgets.explorer import Explorer, student_explorer

__all__ = ["boundary_explorer", "your_boundary"]

GRID_SIDE = 200
_METRICS = {"Euclidean": "euclidean", "Manhattan": "cityblock", "Chebyshev": "chebyshev"}
_WEIGHTS = {"equal": "uniform", "1/d": "distance"}
_BLOCK_ROWS = 500
_BOUNDARY_PIXEL = np.array([90, 90, 90, 255], dtype=np.uint8)


def _library_predictions(
    X: np.ndarray, codes: np.ndarray, points: np.ndarray, metric: str, weights: str
) -> np.ndarray:
    """What `KNeighborsClassifier` predicts, with a row for each k and a column for each point.

    A fit for each k would take minutes. So scikit-learn ranks the neighbours once, makes their
    ballots, and reads the winners from the running totals.
    """
    from scipy.spatial.distance import cdist
    from sklearn.neighbors import NearestNeighbors
    from sklearn.preprocessing import LabelBinarizer

    # With precomputed distances, fitting keeps only the number of rows.
    search = NearestNeighbors(n_neighbors=len(X), metric="precomputed").fit(np.eye(len(X)))
    # Two spare classes, because with fewer than three there is not a column for each.
    teller = LabelBinarizer().fit(range(codes.max() + 3))
    ballots = teller.transform(codes)[:, :-2].astype(np.min_scalar_type(len(X)))
    table = np.empty((len(X), len(points)), np.uint8)
    for start in range(0, len(points), _BLOCK_ROWS):
        block = slice(start, start + _BLOCK_ROWS)
        distances, rows = search.kneighbors(cdist(points[block], X, metric))
        votes = ballots.take(rows.T, axis=0)
        if weights == "distance":
            # At distance 0 the weight is so large that every other vote is lost in rounding.
            votes = votes / distances.T.clip(min=1e-200)[..., None]
        totals = votes.cumsum(axis=0, dtype=votes.dtype).reshape(rows.size, -1)
        table[:, block] = teller.inverse_transform(totals).reshape(len(X), -1)
    return table


class BoundaryView:
    """Works out all k when a setting is first shown. A move then repaints only what changes."""

    def __init__(self, X: ArrayLike, y: ArrayLike, X_val: ArrayLike, y_val: ArrayLike) -> None:
        X, y = np.asarray(X, dtype=float), np.asarray(y)
        classes, codes = np.unique(y, return_inverse=True)
        self.n, self.extent = len(X), extent_around(X)
        predict = functools.partial(_library_predictions, X, codes)
        self._on_grid = functools.cache(
            functools.partial(predict, pixel_centers(self.extent, GRID_SIDE))
        )
        # The curves of every setting are needed now, since they share one axis.
        self.errors = {
            setting: [
                np.mean(classes[predict(np.asarray(rows), *setting)] != np.asarray(truth), axis=1)
                for rows, truth in [(X, y), (X_val, y_val)]
            ]
            for setting in product(_METRICS.values(), _WEIGHTS.values())
        }
        self._lay_out(X, y)

    def regions(self, k: int, metric: str, weights: str) -> np.ndarray:
        return self._on_grid(metric, weights)[k - 1].reshape(GRID_SIDE, GRID_SIDE)

    def _lay_out(self, X: np.ndarray, y: np.ndarray) -> None:
        fig, (plane, chart) = figure(2, size=(8.6, 4.3))
        self._image = paint_regions(plane, np.zeros((1, 1), dtype=int), self.extent)
        style.scatter_classes(plane, X, y, s=20)
        ks, flat = range(1, self.n + 1), np.zeros(self.n)
        self._curves = [
            *chart.plot(ks, flat, color=COLORS[2], linestyle="dashed", label="training error"),
            *chart.plot(ks, flat, color=COLORS[3], label="validation error"),
        ]
        self._cursor = chart.axvline(1, color=INK, linewidth=1, label="this k")
        set_up_error_axes(chart, ks)
        highest = np.max(list(self.errors.values()))
        chart.set(xlim=(0.85, 1.15 * self.n), ylim=(-0.01, highest + 0.03))
        style.legend(fig, "lower center")
        self._moving = [self._image, *plane.collections, *self._curves, self._cursor]
        for artist in self._moving:
            artist.set_visible(False)
        self._canvas = FigureCanvasAgg(fig)
        self._canvas.draw()
        self._background = self._canvas.copy_from_bbox(fig.bbox)
        for artist in self._moving:
            artist.set_visible(True)

    def _repaint(self) -> bytes:
        self._canvas.restore_region(self._background)
        for artist in self._moving:
            self._canvas.figure.draw_artist(artist)
        png = io.BytesIO()
        imsave(png, self._canvas.buffer_rgba(), format="png", pil_kwargs={"compress_level": 3})
        return png.getvalue()

    def draw(self, k: int, metric: str, weights: str) -> Picture:
        training, validation = self.errors[metric, weights]
        self._image.set_data(TINTS[self.regions(k, metric, weights) % len(TINTS)])
        for curve, errors in zip(self._curves, (training, validation), strict=True):
            curve.set_ydata(errors)
        self._cursor.set_xdata([k, k])
        return Picture(
            self._repaint(),
            f"The decision regions at k = {k}, beside training and validation error against k.",
            f"k = {k}: training error {training[k - 1]:.1%}, "
            f"validation error {validation[k - 1]:.1%}.",
        )


def boundary_explorer(X: ArrayLike, y: ArrayLike, X_val: ArrayLike, y_val: ArrayLike) -> Explorer:
    """The boundary under k, metric and weights, beside the error curves. `X` has two columns."""
    view = BoundaryView(X, y, X_val, y_val)
    return Explorer(
        view.draw,
        k=slider("k", 1, view.n, 1, continuous_update=True),
        metric=choice("metric", list(_METRICS.items())),
        weights=choice("weights", list(_WEIGHTS.items())),
    )


@runs_student_code
def your_boundary(make_grid: Function, boundary_mask: Function) -> Explorer | Note:
    """The penguins' regions on your grid, outlined by your mask."""
    X, y = penguin_bills()
    classes, codes = np.unique(y, return_inverse=True)
    side, extent = 150, extent_around(X, 0.05)
    grid = np.asarray(make_grid(extent[:2], extent[2:], side), dtype=float)
    winners = _library_predictions(X, codes, grid, "euclidean", "uniform").reshape(-1, side, side)

    def draw(k: int) -> Picture:
        regions = winners[k - 1]
        mask = np.asarray(boundary_mask(classes[regions]), dtype=bool)
        fig, ax = figure(size=(6.6, 4.8))
        image = paint_regions(ax, regions, extent)
        image.set_data(np.where(mask[..., None], _BOUNDARY_PIXEL, TINTS[regions]))
        ax.set(xlabel="bill length (mm)", ylabel="bill depth (mm)", aspect="auto")
        style.scatter_classes(ax, X, y, s=20)
        style.legend(
            fig, "lower center", Patch(color=tuple(_BOUNDARY_PIXEL / 255), label="your boundary")
        )
        return picture(
            fig,
            f"The three penguin species' regions at k = {k}, with your boundary drawn in grey.",
            f"k = {k}: your mask marks {mask.sum():,} of the {mask.size:,} grid points.",
        )

    return student_explorer(draw, k=steps("k", [1, 3, 5, 9, 15, 25, 45, 75, 125, 225, len(X)], 1))
