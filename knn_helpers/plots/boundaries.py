"""Figures of unit 5: regions, error curves, folds and the Bayes error."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from numpy.typing import ArrayLike

from knn_helpers import datasets
from knn_helpers.display import Function, Picture, runs_student_code
from knn_helpers.plots import style
from knn_helpers.plots.style import COLORS, GREY, INK, MARKERS, figure, picture

__all__ = [
    "boundaries_of_many_samples",
    "decision_regions",
    "error_against_k",
    "fold_diagram",
    "nearest_neighbor_bound",
    "voronoi_cells",
    "your_bayes_error",
    "your_error_curve",
]

Extent = tuple[float, float, float, float]
Chance = Callable[[np.ndarray], np.ndarray]

# Pale versions of the class colours, as image pixels, so that the points stand out on them.
TINTS = (255 * (0.72 + 0.28 * to_rgba_array(COLORS))).round().astype(np.uint8)


def penguin_bills() -> tuple[np.ndarray, np.ndarray]:
    """Bill length and depth of the measured penguins, and their species, sorted by species."""
    columns = ["bill_length_mm", "bill_depth_mm"]
    table = datasets.penguins().dropna(subset=columns).sort_values("species", kind="stable")
    return table[columns].to_numpy(), np.array(table["species"].tolist())


def extent_around(X: ArrayLike, margin: float = 0.03) -> Extent:
    """Left, right, bottom and top of a window that holds the points."""
    pad = margin * np.ptp(X, axis=0)
    (left, bottom), (right, top) = np.min(X, axis=0) - pad, np.max(X, axis=0) + pad
    return left, right, bottom, top


def pixel_centers(extent: Extent, side: int) -> np.ndarray:
    """The point in the middle of each pixel of a square image whose origin is at the bottom."""
    from sklearn.utils.extmath import cartesian

    left, right, bottom, top = extent
    fractions = (cartesian([range(side), range(side)])[:, ::-1] + 0.5) / side
    return fractions * [right - left, top - bottom] + [left, bottom]


def paint_regions(ax: Axes, codes: np.ndarray, y: ArrayLike, extent: Extent) -> Any:
    """Fill the axes with an image of `codes`, which number the classes of `y`, and return it."""
    ax.set(xlabel="feature 1", ylabel="feature 2", xlim=extent[:2], ylim=extent[2:])
    pixels = TINTS[style.class_looks(np.unique(y))][codes]
    return ax.imshow(pixels, origin="lower", extent=extent, interpolation="nearest")


def set_up_error_axes(ax: Axes, ks: Sequence[int]) -> None:
    """Put k on a logarithmic axis with plain numbers, and the error in per cent."""
    ax.set(xlabel="k (logarithmic scale)", ylabel="error")
    style.log_ticks(ax, [k for k in (1, 3, 10, 30, 100, 300, 1000) if min(ks) <= k <= max(ks)])
    style.percent_ticks(ax.yaxis)


def _contour(ax: Axes, values: np.ndarray, extent: Extent, **look: Any) -> None:
    if values.min() < 0.5 < values.max():
        ax.contour(values, [0.5], origin="lower", extent=extent, **look)


def _draw_truth(ax: Axes, chance: Chance, extent: Extent) -> None:
    values = chance(pixel_centers(extent, 100)).reshape(100, 100)
    _contour(ax, values, extent, colors=INK, linestyles="dashed", linewidths=1.4)
    ax.plot([], [], color=INK, linestyle="dashed", label="best possible boundary")


def _predict_image(model: Any, extent: Extent, side: int) -> np.ndarray:
    labels = model.predict(pixel_centers(extent, side))
    return np.searchsorted(model.classes_, labels).reshape(side, side)


def _square_panels(count: int) -> tuple[Figure, np.ndarray]:
    size = (8.6, 3.7) if count > 2 else (4.2 * count, 4.5)
    fig, axes = figure(count, size=size, squeeze=False, sharey=True)
    return fig, axes[0]


def decision_regions(
    models: Mapping[str, Any], X: ArrayLike, y: ArrayLike, truth: Chance
) -> Picture:
    """A panel of regions for each fitted model. `truth` gives the second class's probability."""
    fig, axes = _square_panels(len(models))
    extent, shares = extent_around(X), []
    for ax, (title, model) in zip(axes, models.items(), strict=True):
        codes = _predict_image(model, extent, 150)
        paint_regions(ax, codes, model.classes_, extent)
        style.scatter_classes(ax, X, y, s=14 if len(models) > 2 else 24)
        _draw_truth(ax, truth, extent)
        ax.set(title=title, aspect="auto")
        ax.label_outer()
        shares.append(f"{title}: {np.mean(codes == 0):.0%} goes to {model.classes_[0]}")
    style.legend(fig, "lower center")
    return picture(fig, f"The plane coloured by predicted class. {'; '.join(shares)}.")


def voronoi_cells(X: ArrayLike, y: ArrayLike) -> Picture:
    """Each point's Voronoi cell, beside the 1-NN regions that the cells merge into."""
    from scipy.spatial import KDTree, Voronoi

    points, codes = np.asarray(X, dtype=float), np.unique(y, return_inverse=True)[1]
    extent = extent_around(points, 0.12)
    owners = KDTree(points).query(pixel_centers(extent, 300))[1].reshape(300, 300)
    # Four far corners close the outer cells, whose walls would otherwise run to infinity.
    corners = pixel_centers(extent_around(points, 50), 2)
    diagram = Voronoi(np.vstack([points, corners]))
    fig, (cells, regions) = _square_panels(2)
    for ax, title in [(cells, "A cell for each point"), (regions, "The 1-NN boundary")]:
        paint_regions(ax, codes[owners], y, extent)
        style.scatter_classes(ax, points, y, s=50, zorder=3)
        ax.set_title(title)
        ax.label_outer()
    for (a, b), ends in zip(diagram.ridge_points, diagram.ridge_vertices, strict=True):
        if max(a, b) < len(points):
            cells.plot(*diagram.vertices[ends].T, color=GREY, linewidth=1)
            if codes[a] != codes[b]:
                regions.plot(*diagram.vertices[ends].T, color=INK, linewidth=2)
    style.legend(fig, "lower center")
    return picture(
        fig,
        f"Left: {len(points)} points, each in its own polygon. Right: only the walls between "
        "polygons of different classes remain, and form a boundary of straight pieces.",
    )


def boundaries_of_many_samples(
    samples: Sequence[tuple[np.ndarray, np.ndarray]], ks: Sequence[int], truth: Chance
) -> Picture:
    """For each k, the two-class boundaries learned from several training sets, overlaid."""
    from sklearn.neighbors import KNeighborsClassifier

    fig, axes = _square_panels(len(ks))
    extent = extent_around(samples[0][0], 0)
    for ax, k in zip(axes, ks, strict=True):
        for X, y in samples:
            codes = _predict_image(KNeighborsClassifier(k).fit(X, y), extent, 70)
            _contour(ax, codes, extent, colors=COLORS[2], linewidths=0.9, alpha=0.55)
        ax.plot([], [], color=COLORS[2], label="learned from one training set")
        _draw_truth(ax, truth, extent)
        ax.set(title=f"k = {k}", xlabel="feature 1", ylabel="feature 2")
        ax.label_outer()
    style.legend(fig, "lower center")
    return picture(
        fig,
        f"Boundaries from {len(samples)} training sets for each k in {list(ks)}. With a small k "
        "they scatter widely around the best boundary; with a large k they agree but miss it.",
    )


def _draw_error_curves(ax: Axes, ks: Sequence[int], curves: Mapping[str, ArrayLike]) -> None:
    for i, (name, errors) in enumerate(curves.items()):
        color, marker = COLORS[2 + i % 4], MARKERS[2 + i % 4]
        ax.plot(ks, errors, label=name, color=color, marker=marker, markersize=4, clip_on=False)
    set_up_error_axes(ax, ks)
    ax.margins(y=0.2)


def error_against_k(ks: Sequence[int], curves: Mapping[str, ArrayLike]) -> Picture:
    """An error curve for each name in `curves`, with a ring around its lowest point."""
    fig, ax = figure(size=(7, 4))
    _draw_error_curves(ax, ks, curves)
    lowest = {name: (ks[int(np.argmin(errors))], np.min(errors)) for name, errors in curves.items()}
    style.ring(ax, list(lowest.values()), "lowest of these", s=170, clip_on=False)
    ax.set_ylim(bottom=0)
    style.legend(fig, "lower center")
    facts = [f"{name} {error:.1%} at k = {k}" for name, (k, error) in lowest.items()]
    return picture(
        fig,
        "Error plotted against k.",
        f"Lowest error among these {len(ks)} values of k: {'; '.join(facts)}.",
    )


def fold_diagram(n: int, n_folds: int) -> Picture:
    """Which of `n` rows train and which validate, in each round of cross-validation."""
    from sklearn.model_selection import KFold

    fig, ax = figure(size=(7, 1.2 + 0.4 * n_folds))
    trains: dict[str, Any] = {"facecolor": TINTS[0] / 255, "edgecolor": "white"}
    validates: dict[str, Any] = {"facecolor": COLORS[4], "edgecolor": "white", "hatch": "//"}
    for turn, parts in enumerate(KFold(n_folds).split(np.zeros(n)), start=1):
        for rows, look in zip(parts, (trains, validates), strict=True):
            ax.barh(turn, 1, left=rows - 0.5, **look)
    ax.set(xlabel="row", ylabel="round", xticks=range(n), yticks=range(1, n_folds + 1))
    ax.set(xlim=(-0.5, n - 0.5), ylim=(n_folds + 0.5, 0.5))
    style.legend(
        fig,
        "lower center",
        Patch(label="training", **trains),
        Patch(label="validation", **validates),
    )
    return picture(
        fig, f"{n_folds} rounds over {n} rows. Each round holds out the next run of rows."
    )


def nearest_neighbor_bound(
    sizes: Sequence[int], curves: Mapping[str, ArrayLike], bayes: float
) -> Picture:
    """Error against the size of the training set, beside the Bayes error and its double."""
    fig, ax = figure(size=(7, 4))
    _draw_error_curves(ax, sizes, curves)
    ax.axhline(2 * bayes, color=INK, linestyle="dotted", label="twice the Bayes error")
    ax.axhline(bayes, color=INK, linestyle="dashed", label="Bayes error")
    ax.set(xlabel="training points n (logarithmic scale)", ylim=(0, None))
    style.log_ticks(ax, sizes)
    style.legend(fig, "lower center")
    ends = [f"{np.asarray(errors)[-1]:.1%} with {name}" for name, errors in curves.items()]
    return picture(
        fig,
        "Error plotted against the number of training points.",
        f"At n = {sizes[-1]:,} the error is {' and '.join(ends)}. The Bayes error is {bayes:.1%}.",
    )


@runs_student_code
def your_error_curve(
    kfold_indices: Function, cross_val_error: Function, choose_k: Function
) -> Picture:
    """Your 3-fold error curve for the penguins' bills, with the rows sorted and shuffled."""
    X, y = penguin_bills()
    ks = [1, 3, 5, 9, 15, 25, 45, 75, 125, 225]
    shuffled = np.random.default_rng(0).permutation(len(y))
    orders = {"Rows shuffled": shuffled, "Rows sorted by species": np.arange(len(y))}
    fig, axes = figure(2, sharey=True, size=(8.6, 4))
    facts = []
    for ax, (title, rows) in zip(axes, orders.items(), strict=True):
        errors = [float(cross_val_error(X[rows], y[rows], k, kfold_indices(len(y), 3))) for k in ks]
        best = int(choose_k(list(ks), list(errors)))
        _draw_error_curves(ax, ks, {"your cross-validated error": errors})
        ax.axvline(best, color=INK, linestyle="dashed", label="the k that you chose")
        ax.set_title(title)
        ax.label_outer()
        facts.append(f"{title}: k = {best}, error {errors[ks.index(best)]:.1%}.")
    axes[0].set_ylim(bottom=0)
    style.legend(fig, "lower center")
    return picture(fig, "Two curves of cross-validated error against k.", " ".join(facts))


@runs_student_code
def your_bayes_error(bayes_error: Function) -> Picture:
    """Your Bayes error, and the measured error of 1-NN, as two synthetic classes move apart."""
    from scipy.special import softmax
    from sklearn.neighbors import KNeighborsClassifier

    rng = np.random.default_rng(0)
    y, noise = rng.integers(0, 2, 8000), rng.normal(size=(8000, 1))
    gaps, floors, measured = np.linspace(0, 5, 11), [], []
    for gap in gaps:
        X = noise + gap * y[:, None]
        floors.append(float(bayes_error(softmax(-((X - [0, gap]) ** 2) / 2, axis=1))))
        model = KNeighborsClassifier(1).fit(X[:4000], y[:4000])
        measured.append(1 - model.score(X[4000:], y[4000:]))
    fig, ax = figure(size=(7, 4))
    ax.plot(gaps, floors, color=INK, linestyle="dashed", label="your Bayes error")
    ax.plot(gaps, 2 * np.array(floors), color=INK, linestyle="dotted", label="twice that")
    ax.plot(gaps, measured, color=COLORS[2], marker=MARKERS[2], label="error of 1-NN")
    ax.set(xlabel="gap between the class means (standard deviations)", ylabel="error")
    ax.set_ylim(bottom=0)
    style.percent_ticks(ax.yaxis)
    style.legend(fig, "lower center")
    return picture(
        fig,
        "Your Bayes error, its double and the error of 1-NN, against the gap between two classes.",
        f"At a gap of {gaps[4]:g}, your Bayes error is {floors[4]:.1%} and 1-NN errs on "
        f"{measured[4]:.1%}.",
    )
