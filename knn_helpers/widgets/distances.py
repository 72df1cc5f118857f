"""Widgets for unit 2, distances."""

import numpy as np

from knn_helpers import datasets
from knn_helpers.display import Function, Note, Picture
from knn_helpers.plots import style
from knn_helpers.plots.style import COLORS, GREY, figure, picture
from knn_helpers.widgets.controls import Slider, choice, number_text
from knn_helpers.widgets.explorer import Explorer, student_explorer

__all__ = ["nearest_penguin", "unit_ball"]

_ORDERS = (0.5, 0.75, 1, 1.25, 1.5, 2, 3, 4, 8, 20, np.inf)
_METRICS = {"Euclidean": 2, "Manhattan": 1, "Chebyshev": np.inf}
_SHAPES = {
    1: "Manhattan distance: a diamond",
    2: "Euclidean distance: a circle",
    np.inf: "Chebyshev distance: a square",
}
_ANGLES = np.radians(np.arange(361))
_DIRECTIONS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_DIAGONAL = 45
# Rows of the penguin table. The units decide the first query's species, the metric the second's.
_KNOWN_PENGUINS = slice(None, None, 13)
_QUERY_PENGUINS = {"first": 308, "second": 189}


def _lengths(vectors: np.ndarray, p: float) -> np.ndarray:
    from scipy.spatial.distance import cdist

    metric = {"metric": "chebyshev"} if p == np.inf else {"metric": "minkowski", "p": p}
    return cdist([[0, 0]], vectors, **metric)[0]


def unit_ball(minkowski: Function | None = None) -> Explorer | Note:
    """The points within distance 1 of the origin as p moves, by `minkowski` if it is given."""

    def draw(p: float) -> Picture | Note:
        if minkowski is None:
            lengths = _lengths(_DIRECTIONS, p)
        else:
            lengths = np.array([float(minkowski(np.zeros(2), u.copy(), p)) for u in _DIRECTIONS])
        if not np.all(np.isfinite(lengths) & (lengths > 0)):
            return Note(
                f"At p = {number_text(p)} your minkowski gives a distance that is not a positive "
                "number, so there is no ball to draw. Get its check to pass first."
            )
        outline = _DIRECTIONS / lengths[:, None]
        fig, ax = figure(size=(6.0, 3.8))
        ax.fill(*outline.T, color=COLORS[0], alpha=0.2)
        ax.plot(*outline.T, color=COLORS[0], linewidth=2.5, label=f"p = {number_text(p)}")
        ax.plot(*_DIRECTIONS.T, color=GREY, linestyle="--", linewidth=1, label="circle")
        ax.set(xlabel="difference in feature 1", ylabel="difference in feature 2", aspect="equal")
        ax.set(xticks=[-1, 0, 1], yticks=[-1, 0, 1])
        ax.grid(color="#E4E4E4")
        style.legend(fig, "right center")
        shape = _SHAPES.get(p, "Not a metric: the sides cave in" if p < 1 else "Minkowski distance")
        corner = np.sqrt(2) * lengths[_DIAGONAL]
        return picture(
            fig,
            f"The points within distance 1 of the origin when p is {number_text(p)}.",
            f"{shape if minkowski is None else 'Drawn by your minkowski'}. "
            f"The corner (1, 1) is at distance {corner:.2f} from the origin.",
        )

    orders = [p for p in _ORDERS if p >= 1 or minkowski is None]
    return student_explorer(draw, p=Slider("p", orders, 2 if minkowski is None else 3))


def nearest_penguin() -> Explorer:
    """A penguin's nearest neighbour under each metric and choice of units."""
    columns = ["bill_length_mm", "body_mass_g"]
    table = datasets.penguins().dropna(subset=columns)
    X, species = table[columns].to_numpy(), np.array(table["species"].tolist())
    known, labels = X[_KNOWN_PENGUINS], species[_KNOWN_PENGUINS]
    unit_sizes = {
        "millimetres and grams": np.array([1, 1]),
        "millimetres and kilograms": np.array([1, 1000]),
        "standard deviations": known.std(axis=0),
    }

    def draw(units: str, metric: str, query: str) -> Picture:
        row, size, p = _QUERY_PENGUINS[query], unit_sizes[units], _METRICS[metric]
        distances = _lengths((known - X[row]) / size, p)
        nearest = distances.argmin()
        outline = _DIRECTIONS / _lengths(_DIRECTIONS, p)[:, None]
        ball = X[row] + distances[nearest] * outline * size
        fig, ax = figure(size=(7.0, 4.2))
        ax.fill(*ball.T, facecolor="#EAEAEA", edgecolor=GREY, label="no farther than\nthe nearest")
        style.scatter_classes(ax, known, labels, s=50)
        style.ring(ax, [known[nearest]], "nearest", s=220)
        style.mark_query(ax, X[row])
        ax.set(xlabel="bill length (mm)", ylabel="body mass (g)", xlim=(32, 58), ylim=(2500, 6000))
        style.legend(fig, "right center", labelspacing=1)
        bill, mass = np.abs(known[nearest] - X[row])
        return picture(
            fig,
            f"{len(known)} penguins by bill length and body mass, a query, and its nearest "
            f"neighbour by {metric} distance in {units}.",
            f"Nearest: {labels[nearest]}, differing by {bill:.1f} mm and {mass:.0f} g. "
            f"The query is really {species[row]}.",
        )

    return Explorer(
        draw,
        units=choice("units", list(unit_sizes)),
        metric=choice("metric", list(_METRICS)),
        query=choice("query", list(_QUERY_PENGUINS)),
    )
