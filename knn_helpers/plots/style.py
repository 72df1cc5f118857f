"""The look that all figures share. Nothing here touches pyplot or the user's settings."""

import io
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.patches import Circle
from matplotlib.ticker import NullLocator, PercentFormatter
from numpy.typing import ArrayLike

from knn_helpers.display import Picture

# Okabe and Ito's palette, which colour-blind readers can tell apart.
COLORS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#D55E00", "#56B4E9")
MARKERS = ("o", "s", "^", "D", "v", "P")
INK = "#222222"
GREY = "#777777"
# A class's place in its row gives its colour and marker, in every lesson and assignment.
_CLASSES = (
    ("Yes", "No"),
    ("repaid", "did not repay"),
    ("setosa", "versicolor", "virginica"),
    ("Adelie", "Chinstrap", "Gentoo"),
    ("A", "B", "C"),
)


def figure(
    ncols: int = 1, nrows: int = 1, size: tuple[float, float] | None = None, **options: Any
) -> tuple[Figure, Any]:
    """Like `plt.subplots`. The ground is white, so the figure reads in a dark theme too."""
    size = size or (min(8.6, 2.6 + 3.4 * ncols), 0.5 + 3.2 * nrows)
    fig = Figure(figsize=size, dpi=100, layout="constrained", facecolor="white")
    FigureCanvasAgg(fig)
    axes = fig.subplots(nrows, ncols, **options)
    for ax in fig.axes:
        ax.spines[["top", "right"]].set_visible(False)
    return fig, axes


def picture(fig: Figure, alt: str, caption: str = "") -> Picture:
    """Finish a figure. `alt` tells a reader who cannot see it what it shows."""
    buffer = io.BytesIO()
    fig.savefig(buffer, format="png", pil_kwargs={"compress_level": 3})
    return Picture(buffer.getvalue(), alt, caption)


def legend(fig: Figure, place: str, *extra: Any, **options: Any) -> None:
    """One legend, outside the panels: each of their labels once, and then `extra`."""
    handles: dict[object, Any] = {}
    for ax in fig.axes:
        handles |= {handle.get_label(): handle for handle in ax.get_legend_handles_labels()[0]}
    key = [*handles.values(), *extra]
    options |= {"loc": f"outside {place}", "ncols": 1 if place.startswith("right") else len(key)}
    fig.legend(handles=key, frameon=False, **options)


def percent_ticks(axis: Axis) -> None:
    """Show fractions as whole percentages."""
    axis.set_major_formatter(PercentFormatter(1, decimals=0))


def log_ticks(ax: Axes, ticks: Sequence[int]) -> None:
    """Make the x axis logarithmic, with only these ticks, as plain numbers."""
    ax.set_xscale("log")
    ax.set_xticks(ticks, [f"{tick:,}" for tick in ticks])
    ax.xaxis.set_minor_locator(NullLocator())


def class_looks(classes: Iterable[Any]) -> list[int]:
    """Each class's place in `COLORS` and `MARKERS`. Classes that are not listed go by order."""
    names = [str(name) for name in classes]
    row = next((row for row in _CLASSES if set(names) <= set(row)), names)
    return [row.index(name) % len(COLORS) for name in names]


def class_colors(classes: Iterable[Any]) -> list[str]:
    return [COLORS[look] for look in class_looks(classes)]


def scatter_classes(
    ax: Axes, X: ArrayLike, y: ArrayLike, classes: Sequence[Any] | None = None, **options: Any
) -> None:
    """Draw two columns of `X`, with a colour, a marker and a legend label for each class."""
    points, labels = np.asarray(X), np.asarray(y)
    options = {"s": 34, "edgecolors": "white", "linewidths": 0.5, **options}
    classes = np.unique(labels).tolist() if classes is None else classes
    for label, look in zip(classes, class_looks(classes), strict=True):
        xs, ys = points[labels == label].T
        color, marker = COLORS[look], MARKERS[look]
        if len(xs):
            ax.scatter(xs, ys, label=str(label), color=color, marker=marker, **options)


def mark_query(ax: Axes, point: ArrayLike, label: str = "query") -> None:
    """Draw the point whose label is wanted, as a star."""
    x, y = np.asarray(point)
    ax.scatter(x, y, marker="*", s=260, color=INK, edgecolors="white", zorder=5, label=label)


def ring(ax: Axes, points: ArrayLike, label: str, **options: Any) -> None:
    """Draw a hollow marker around each point."""
    xs, ys = np.transpose(points)
    ax.scatter(xs, ys, facecolors="none", edgecolors=INK, label=label, **options)


def link_neighbors(
    ax: Axes, query: ArrayLike, neighbors: np.ndarray, radius: float, widths: Any
) -> None:
    """Draw a line from the query to each neighbour, and the circle that holds them."""
    x, y = np.asarray(query)
    lines = [[(x, y), tuple(point)] for point in neighbors]
    ax.add_collection(LineCollection(lines, colors=INK, linewidths=widths, zorder=0.9), False)
    ax.add_artist(Circle((x, y), radius, fill=False, color=GREY, linestyle="--"))
    mark_query(ax, query)
