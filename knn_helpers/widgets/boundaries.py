"""Widgets of unit 5: the boundary beside the error curve, and the student's own boundary."""

import functools
import io

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.patches import Patch
from numpy.typing import ArrayLike
from PIL import Image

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
from knn_helpers.widgets.controls import choice, k_slider, slider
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
    from sklearn import config_context
    from sklearn.neighbors import NearestNeighbors
    from sklearn.preprocessing import LabelBinarizer

    # With precomputed distances, fitting keeps only the number of rows.
    search = NearestNeighbors(n_neighbors=len(X), metric="precomputed").fit(np.eye(len(X)))
    # Ballots of -1 and 1 need only one column for two classes.
    teller = LabelBinarizer(neg_label=-1).fit(codes.astype(np.uint8))
    ballots = teller.transform(codes).astype(np.min_scalar_type(-len(X) - 1))
    table = np.empty((len(points), len(X)), np.uint8)
    for start in range(0, len(points), _BLOCK_ROWS):
        block = slice(start, start + _BLOCK_ROWS)
        gaps = cdist(points[block], X, metric)
        with config_context(assume_finite=True):
            rows = search.kneighbors(gaps, return_distance=False)
        votes = ballots.take(rows, axis=0)
        if weights == "distance":
            gaps = np.take_along_axis(gaps, rows, axis=1)[..., None]
            # Where there are neighbours at distance 0, only they vote.
            votes = votes * np.where(gaps[:, :1] == 0, gaps == 0, 1 / gaps.clip(min=1e-200))
        totals = votes.cumsum(axis=1, dtype=votes.dtype).reshape(rows.size, -1)
        table[block] = teller.inverse_transform(totals).reshape(rows.shape)
    return table.T


class BoundaryView:
    """Works out all k when a setting is first shown. A move then repaints only what changes."""

    def __init__(self, X: ArrayLike, y: ArrayLike, X_val: ArrayLike, y_val: ArrayLike) -> None:
        X, y = np.asarray(X, dtype=float), np.asarray(y)
        classes, codes = np.unique(y, return_inverse=True)
        self._tints = TINTS[style.class_looks(classes)]
        self.n, self.extent = len(X), extent_around(X)
        predict = functools.partial(_library_predictions, X, codes)
        self._on_grid = functools.cache(
            functools.partial(predict, pixel_centers(self.extent, GRID_SIDE))
        )

        @functools.cache
        def errors(metric: str, weights: str) -> list[np.ndarray]:
            """The training and the validation error at each k."""
            return [
                np.mean(
                    classes[predict(np.asarray(rows), metric, weights)] != np.asarray(truth), axis=1
                )
                for rows, truth in [(X, y), (X_val, y_val)]
            ]

        self.errors = errors
        self._lay_out(X, y)

    def regions(self, k: int, metric: str, weights: str) -> np.ndarray:
        return self._on_grid(metric, weights)[k - 1].reshape(GRID_SIDE, GRID_SIDE)

    def _lay_out(self, X: np.ndarray, y: np.ndarray) -> None:
        fig, (plane, chart) = figure(2, size=(8.6, 4.3))
        # Fixed margins: working them out takes as long as drawing.
        fig.set_layout_engine(None)
        fig.subplots_adjust(left=0.07, right=0.98, bottom=0.19, top=0.98, wspace=0.22)
        self._image = paint_regions(plane, np.zeros((1, 1), dtype=int), y, self.extent)
        style.scatter_classes(plane, X, y, s=20)
        ks, flat = range(1, self.n + 1), np.zeros(self.n)
        self._curves = [
            *chart.plot(ks, flat, color=COLORS[2], linestyle="dashed", label="training error"),
            *chart.plot(ks, flat, color=COLORS[3], label="validation error"),
        ]
        self._cursor = chart.axvline(1, color=INK, linewidth=1, label="this k")
        set_up_error_axes(chart, ks)
        chart.set(xlim=(0.85, 1.15 * self.n), ylim=(-0.01, 0))
        self._chart = chart
        style.legend(fig, "lower center")
        self._moving = [self._image, *plane.collections, *self._curves, self._cursor]
        for artist in self._moving:
            artist.set_animated(True)  # which leaves it out of the background
        self._canvas = FigureCanvasAgg(fig)

    def _make_room(self, error: float) -> None:
        """Draw the background anew if `error` is off the chart. The scale never shrinks."""
        if error >= self._chart.get_ylim()[1]:
            self._chart.set_ylim(top=error + 0.05)
            self._canvas.draw()
            self._background = self._canvas.copy_from_bbox(self._canvas.figure.bbox)

    def _repaint(self) -> bytes:
        self._canvas.restore_region(self._background)
        for artist in self._moving:
            self._canvas.figure.draw_artist(artist)
        png = io.BytesIO()
        pixels = Image.fromarray(np.asarray(self._canvas.buffer_rgba())).convert("RGB")
        pixels.save(png, "png", compress_level=1)
        return png.getvalue()

    def draw(self, k: int, metric: str, weights: str) -> Picture:
        training, validation = self.errors(metric, weights)
        self._make_room(max(training.max(), validation.max()))
        self._image.set_data(self._tints[self.regions(k, metric, weights)])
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
        k=slider("k", 1, view.n, 1),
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
        image = paint_regions(ax, regions, y, extent)
        image.set_data(np.where(mask[..., None], _BOUNDARY_PIXEL, image.get_array()))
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

    return student_explorer(draw, k=k_slider([1, 3, 5, 9, 15, 25, 45, 75, 125, 225, len(X)], 1))
