"""Figures for unit 6, the curse of dimensionality."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from knn_helpers import datasets
from knn_helpers.display import Function, Picture, runs_student_code
from knn_helpers.plots import style
from knn_helpers.plots.style import COLORS, GREY, INK, MARKERS, figure, picture

__all__ = [
    "accuracy_under_noise",
    "contrast_by_dimension",
    "cover_growth",
    "covering_grids",
    "digits_and_impostors",
    "dimension_estimates",
    "distance_histograms",
    "edges_against_experiment",
    "nearest_distance_by_size",
    "noise_against_copies",
    "one_percent_boxes",
]

_DIMENSIONS = (2, 3, 5, 10, 20, 50, 100, 200)


def _curves(ax: Axes, xs: Sequence[Any], curves: Mapping[str, Any]) -> None:
    for (label, ys), color, marker in zip(curves.items(), COLORS, MARKERS, strict=False):
        ax.plot(xs, np.asarray(ys, dtype=float), color=color, marker=marker, label=label)


def covering_grids() -> Picture:
    """A point in every unit cell of a line, a square and a cube of side 5."""
    fig, axes = figure(3, size=(8.6, 3.5))
    axes[2].remove()
    cube = fig.add_subplot(1, 3, 3, projection="3d")
    centres, ticks = np.arange(5) + 0.5, range(6)
    axes[0].scatter(centres, np.zeros(5), color=COLORS[0])
    axes[0].set(ylim=(-0.5, 0.5), yticks=[], aspect="equal")
    axes[0].spines["left"].set_visible(False)
    axes[1].scatter(*np.array(list(product(centres, repeat=2))).T, color=COLORS[0])
    axes[1].set(ylim=(0, 5), yticks=ticks, ylabel="feature 2", aspect="equal")
    cube.scatter(*np.array(list(product(centres, repeat=3))).T, color=COLORS[0], s=9)
    cube.set(ylabel="feature 2", zlabel="feature 3", yticks=[0, 5], zticks=[0, 5])
    cube.set_box_aspect((1, 1, 1), zoom=0.8)
    for d, ax in enumerate([axes[0], axes[1], cube], start=1):
        ax.set(xlim=(0, 5), xticks=ticks, xlabel="feature 1", title=f"d = {d}")
        ax.grid(True)
    cube.set_xticks([0, 5])
    for axis in (cube.xaxis, cube.yaxis, cube.zaxis):
        axis.labelpad = -1
    return picture(
        fig,
        "A line of 5 points, a square of 25 and a cube of 125, with a point in each unit cell.",
    )


def one_percent_boxes(edges: Mapping[int, float]) -> Picture:
    """The stretch of each feature that a neighbourhood spans; `edges` maps d to its length."""
    fig, ax = figure(size=(7.0, 2.5))
    rows, lengths = [f"{d:,}" for d in edges], np.array(list(edges.values()))
    ax.barh(rows, 1, color="#EAEAEA")
    bars = ax.barh(rows, lengths, left=(1 - lengths) / 2, color=COLORS[0])
    ax.bar_label(
        bars, [f"{round(edge, 4):g}" for edge in lengths], label_type="center", color="white"
    )
    ax.set(xlim=(0, 1), xlabel="the range of any one feature", ylabel="dimensions d")
    ax.invert_yaxis()
    return picture(
        fig,
        "Bars show how much of each feature's range a box around 1% of the data spans: "
        + ", ".join(f"{edge:.1%} at d = {d}" for d, edge in edges.items())
        + ".",
    )


def distance_histograms(distances: Mapping[int, ArrayLike]) -> Picture:
    """A histogram for each d of the distances between points, on one axis."""
    fig, ax = figure(size=(7.4, 3.3))
    for (d, values), color in zip(distances.items(), COLORS, strict=False):
        heights, edges = np.histogram(np.asarray(values), bins=70, density=True)
        ax.stairs(heights, edges, color=color, linewidth=2)
        peak = edges[heights.argmax()], heights.max()
        ax.annotate(f"d = {d}", peak, xytext=(0, 5), textcoords="offset points", ha="center")
    ax.set(xlabel="Euclidean distance between two points", ylabel="density of pairs")
    ax.margins(y=0.12)
    ax.set_xlim(left=0)
    return picture(
        fig,
        "Histograms of the distances between uniform points. With more dimensions the hump "
        "moves away from zero and keeps its width.",
    )


def nearest_distance_by_size(table: pd.DataFrame) -> Picture:
    """Mean nearest distances, with a row for each n and a column for each kind of data."""
    fig, ax = figure(size=(7.4, 3.5))
    kept = 100 * table / table.iloc[0]
    sizes = list(table.index)
    _curves(ax, sizes, {str(name): kept[name] for name in kept})
    style.log_ticks(ax, sizes)
    ax.set_ylabel(f"mean nearest distance\n(% of its value at n = {sizes[0]:,})")
    ax.set(xlabel="number of points n (log scale)", ylim=(0, 105))
    style.legend(fig, "right center", reverse=True)
    return picture(
        fig,
        "The mean distance to the nearest neighbour against the number of points. It ends at "
        + ", ".join(f"{kept[name].iloc[-1]:.0f}% of its start for {name}" for name in kept)
        + ".",
    )


def _accuracy_axes(ax: Axes, baseline: float) -> None:
    ax.axhline(100 * baseline, color=GREY, linestyle="--", label="majority baseline")
    ax.set(ylabel="5-NN test accuracy (%)", ylim=(30, 102))


def accuracy_under_noise(table: pd.DataFrame, baseline: float) -> Picture:
    """Accuracies, with a row for each number of noise columns and a column for each metric."""
    fig, ax = figure(size=(7.4, 3.5))
    _curves(ax, [f"{n:,}" for n in table.index], {str(name): 100 * table[name] for name in table})
    _accuracy_axes(ax, baseline)
    ax.set_xlabel("noise columns added")
    style.legend(fig, "right center")
    return picture(
        fig,
        "Accuracy against the number of noise columns. "
        + " ".join(
            f"With {name} distance it goes from {column.iloc[0]:.0%} to {column.iloc[-1]:.0%}."
            for name, column in table.items()
        ),
    )


def digits_and_impostors(tables: Mapping[str, ArrayLike]) -> Picture:
    """The first eight rows of each table, as images of 8 by 8 pixels."""
    fig, axes = figure(8, len(tables), size=(7.6, 0.95 * len(tables)), squeeze=False)
    for row, (name, table) in zip(axes, tables.items(), strict=True):
        for ax, image in zip(row, np.asarray(table), strict=False):
            ax.imshow(image.reshape(8, 8), cmap="Greys", vmin=0, vmax=16)
            ax.set(xticks=[], yticks=[])
            ax.spines[:].set(visible=True, color=GREY)
        row[0].set_ylabel(name, rotation=0, ha="right", va="center")
    return picture(fig, f"A row of eight small images for each of: {', '.join(tables)}.")


@runs_student_code
def cover_growth(points_to_cover: Function) -> Picture:
    """The student's count of covering points against d, beside two sizes of data set."""
    dimensions = range(1, 21)
    counts = {
        f"{cells} cells an axis": [float(points_to_cover(cells, d)) for d in dimensions]
        for cells in (10, 5, 2)
    }
    # Drawn as exponents, since a log axis warns about a wrong answer that is 0.
    fig, ax = figure(size=(7.4, 3.6))
    _curves(ax, dimensions, {name: np.log10(np.maximum(n, 1)) for name, n in counts.items()})
    for size, label in ((3823, "the training digits"), (8e9, "a row for each living person")):
        ax.axhline(np.log10(size), color=GREY, linestyle="--", linewidth=1)
        ax.text(20.8, np.log10(size), label, va="center", color=INK, size=9)
    ax.set(xlabel="dimensions d", ylabel="points needed (log scale)", xlim=(0.5, 20.5))
    ax.set_xticks([1, 5, 10, 15, 20])
    ax.set_yticks(range(0, 21, 5), [f"$10^{{{power}}}$" for power in range(0, 21, 5)])
    style.legend(fig, "upper center")
    return picture(
        fig,
        "Your count of the points needed to cover a grid, against the number of dimensions.",
        f"Even a mere low or high on each of 20 features takes "
        f"{counts['2 cells an axis'][-1]:,.0f} points.",
    )


@runs_student_code
def edges_against_experiment(edge_length: Function) -> Picture:
    """The student's edge lengths as curves, and boxes measured on random points as markers."""
    from scipy.spatial.distance import cdist

    n, dimensions = 5000, (2, 10, 100)
    fractions, counts = np.linspace(0.001, 0.5, 200), np.array([50, 250, 500, 1000, 1750, 2500])
    rng = np.random.default_rng(6)
    fig, ax = figure(size=(7.4, 3.6))
    gap = 0.0
    for d, color, marker in zip(dimensions, COLORS, MARKERS, strict=False):
        reach = cdist(np.full((1, d), 0.5), rng.random((n, d)), "chebyshev")[0]
        measured = 2 * np.sort(reach)[counts - 1]
        predicted = [float(edge_length(float(count / n), d)) for count in counts]
        gap = max(gap, np.abs(measured - predicted).max())
        curve = [float(edge_length(float(fraction), d)) for fraction in fractions]
        ax.plot(100 * fractions, curve, color=color)
        ax.plot(100 * counts / n, measured, marker, color=color, label=f"measured, d = {d}")
    ax.plot([], [], color=GREY, label="your edge_length")
    ax.set(xlabel="share of the points inside the box (%)", ylabel="edge of the box")
    style.legend(fig, "right center", reverse=True)
    return picture(
        fig,
        "Your edge lengths as curves, with measured edges as markers, for 2, 10 and 100 "
        "dimensions.",
        f"Each marker is a box grown from the centre until it held that share of {n:,} random "
        f"points. The largest gap between a marker and your formula is {gap:.3f}.",
    )


def _median_contrast(contrast: Function, X: np.ndarray, queries: np.ndarray) -> float:
    return float(np.median([float(contrast(X.copy(), query.copy())) for query in queries]))


@runs_student_code
def contrast_by_dimension(relative_contrast: Function) -> Picture:
    """The student's relative contrast among uniform points, against d."""
    rng = np.random.default_rng(6)
    curves = {
        f"{n:,} points": [
            _median_contrast(relative_contrast, rng.random((n, d)), rng.random((7, d)))
            for d in _DIMENSIONS
        ]
        for n in (1000, 100)
    }
    many = curves["1,000 points"]
    fig, ax = figure(size=(7.4, 3.5))
    _curves(ax, _DIMENSIONS, curves)
    style.log_ticks(ax, _DIMENSIONS)
    ax.axhline(1, color=GREY, linestyle="--", label="farthest is twice\nthe nearest")
    ax.set(xlabel="dimensions d (log scale)", ylabel="your relative contrast (log scale)")
    ax.set_yscale("log")
    ax.yaxis.set_major_formatter("{x:g}")
    style.legend(fig, "right center")
    return picture(
        fig,
        "Your relative contrast against the number of dimensions, for 100 and 1,000 points.",
        f"Among 1,000 uniform points the median contrast of seven queries goes from {many[0]:.1f} "
        f"at d = {_DIMENSIONS[0]} to {many[-1]:.2f} at d = {_DIMENSIONS[-1]}.",
    )


@runs_student_code
def noise_against_copies(add_noise_features: Function, relative_contrast: Function) -> Picture:
    """Widen the penguins with the student's noise, or with rough copies of their own columns."""
    from sklearn.dummy import DummyClassifier
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.preprocessing import StandardScaler

    columns = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]
    table = datasets.penguins().dropna(subset=columns).sample(frac=1, random_state=6)
    X, y = table[columns].to_numpy(), np.array(table["species"].tolist())
    train, test = slice(200), slice(200, None)
    X = StandardScaler().fit(X[train]).transform(X)
    rng = np.random.default_rng(6)
    added = (0, 4, 16, 64, 256)
    widened = {
        "noise columns": [np.asarray(add_noise_features(X.copy(), n, 6), float) for n in added],
        "repeated measurements": [
            np.hstack([X, np.tile(X, n // len(columns)) + rng.normal(0, 0.2, (len(X), n))])
            for n in added
        ],
    }
    accuracy, contrast = {}, {}
    for name, tables in widened.items():
        models = [KNeighborsClassifier(5).fit(W[train], y[train]) for W in tables]
        accuracy[name] = [
            100 * model.score(W[test], y[test]) for model, W in zip(models, tables, strict=True)
        ]
        contrast[name] = [
            _median_contrast(relative_contrast, W[train], W[test][:15]) for W in tables
        ]
    fig, (left, right) = figure(2, size=(8.6, 3.7))
    _curves(left, [str(n) for n in added], accuracy)
    _accuracy_axes(left, DummyClassifier().fit(X[train], y[train]).score(X[test], y[test]))
    style.legend(fig, "upper center")
    _curves(right, [str(n) for n in added], contrast)
    right.set(ylabel="your relative contrast (median)", ylim=(0, None))
    for ax in (left, right):
        ax.set_xlabel("columns added to the 4 measurements")
    return picture(
        fig,
        "Accuracy and relative contrast on the penguins as columns of two kinds are added.",
        " ".join(
            f"With {added[-1]} {name}: accuracy {accuracy[name][-1]:.0f}%, "
            f"contrast {contrast[name][-1]:.2f}."
            for name in widened
        ),
    )


@runs_student_code
def dimension_estimates(estimate_dimension: Function) -> Picture:
    """The student's estimate of the intrinsic dimension of five tables of 64 columns."""
    n, m, columns = 400, 50, 64
    rng = np.random.default_rng(6)
    digits = rng.permutation(datasets.optdigits()[0])[:n].astype(float)
    mixing = rng.normal(size=(5, columns))
    tables = {
        "a curved sheet (2 dials)": np.sin(rng.random((n, 2)) @ mixing[:2]),
        "a curved solid (5 dials)": np.sin(rng.random((n, 5)) @ mixing),
        "real digits": digits,
        "digits with shuffled pixels": rng.permuted(digits, axis=0),
        "uniform noise (64 dials)": rng.random((n, columns)),
    }
    estimates = {name: float(estimate_dimension(X, m)) for name, X in tables.items()}
    fig, ax = figure(size=(7.4, 2.9))
    bars = ax.barh(list(estimates), list(estimates.values()), color=COLORS[0])
    ax.bar_label(bars, fmt="{:.1f}", padding=3)
    ax.axvline(columns, color=GREY, linestyle="--")
    ax.text(columns - 1, 0, f"{columns} columns", ha="right", va="center")
    ax.set(xlabel="your estimate of the intrinsic dimension", ylabel="table")
    ax.invert_yaxis()
    return picture(
        fig,
        "Your estimates of the intrinsic dimension: "
        + "; ".join(f"{name}, {estimate:.1f}" for name, estimate in estimates.items())
        + ".",
        f"Every table has {n} rows and {columns} columns, and m = {m}.",
    )
