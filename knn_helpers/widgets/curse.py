"""Widgets for unit 6, the curse of dimensionality."""

import functools

import numpy as np

from knn_helpers.display import Function, Note, Picture
from knn_helpers.plots.style import COLORS, figure, picture
from knn_helpers.widgets.controls import Slider
from knn_helpers.widgets.explorer import Explorer, student_explorer

__all__ = ["distance_bunching"]

_DIMENSIONS = (1, 2, 3, 8, 25, 100, 1000)
_SIZES = (10, 30, 100, 300, 1000)
_BINS = np.linspace(0, 3, 121)


def distance_bunching(nearest_neighbor_distances: Function | None = None) -> Explorer | Note:
    """Histograms of all distances and of nearest distances among n uniform points in d dimensions.

    The nearest distances are the student's if their function is given.
    """
    from sklearn.metrics import euclidean_distances
    from sklearn.neighbors import NearestNeighbors

    own = nearest_neighbor_distances is not None
    # A student's answer may hold n × n × d numbers at once, or loop over them.
    dimensions, sizes = (_DIMENSIONS[:-1], _SIZES[:-1]) if own else (_DIMENSIONS, _SIZES)
    points = np.random.default_rng(6).random((max(sizes), max(dimensions)))

    @functools.cache
    def measure(d: int, n: int) -> tuple[np.ndarray, np.ndarray]:
        """Both kinds of distance, as multiples of the mean distance."""
        X = points[:n, :d].copy()
        table = euclidean_distances(X)
        pairs = table[np.triu_indices(n, 1)]
        if nearest_neighbor_distances is None:
            search = NearestNeighbors(n_neighbors=1, metric="precomputed").fit(table)
            nearest = search.kneighbors()[0]
        else:
            nearest = np.asarray(nearest_neighbor_distances(X), dtype=float)
        return pairs / pairs.mean(), nearest.reshape(n) / pairs.mean()

    def draw(d: int, n: int) -> Picture:
        pairs, nearest = measure(d, n)
        fig, (top, bottom) = figure(1, 2, size=(7.4, 3.8), sharex=True)
        for ax, values, label, color in (
            (top, pairs, "between any two points", COLORS[0]),
            (bottom, nearest, "to the nearest neighbour", COLORS[4]),
        ):
            shares = 100 * np.histogram(values, _BINS)[0] / len(values)
            ax.stairs(shares, _BINS, fill=True, color=color)
            ax.set_title(label, loc="left", size=11)
            ax.set_ylabel("share (%)")
        bottom.set(xlabel="distance ÷ mean distance between two points", xlim=(0, _BINS[-1]))
        return picture(
            fig,
            f"Histograms of all distances and of nearest distances among {n:,} uniform points "
            f"with d = {d:,}.",
            f"{'By your function, the' if own else 'The'} nearest neighbour is on average "
            f"{nearest.mean():.1%} as far away as a point picked at random.",
        )

    d, n = (8, 100) if own else (2, 1000)
    return student_explorer(
        draw, d=Slider("dimensions d", dimensions, d), n=Slider("points n", sizes, n)
    )
