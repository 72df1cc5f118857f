"""Problems on a picture. Each is drawn in black and grey, so that it can be printed."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.random import Generator

from knn_helpers.display import Picture
from knn_helpers.drill.problem import Problem, in_parts, joined
from knn_helpers.plots import style

_LOOKS = {"A": ("o", style.INK), "B": ("s", "white")}
_CLEAR_GAP = 0.3  # in distance, between the last neighbour and the next point
_LADDERS = (
    (1, 3, 5, 7, 11, 17, 27, 45, 75, 125),
    (1, 3, 5, 9, 15, 25, 41, 65, 101, 161),
    (1, 3, 5, 7, 13, 21, 35, 61, 99, 151),
)
_SIGNS = {
    "overfits": "a low training error, with a validation error far above it",
    "underfits": "two errors that are close together, and both higher than they need be",
}
_PANELS = ("1", "2", "3")


def _points(ax: Axes, table: pd.DataFrame, size: int) -> None:
    for label, (marker, color) in _LOOKS.items():
        own = table[table["label"] == label]
        ax.scatter(
            own["x"],
            own["y"],
            size,
            color,
            marker=marker,
            edgecolors=style.INK,
            label=label,
            zorder=3,
        )
    ax.set_aspect("equal")


def scatter_problem(rng: Generator) -> Problem | None:
    from scipy.spatial.distance import cdist
    from scipy.stats import rankdata
    from sklearn.neighbors import KNeighborsClassifier

    *points, query = np.column_stack(np.divmod(rng.choice(81, 13, replace=False), 9)) + 1
    squares = cdist([query], points, "sqeuclidean")[0].round().astype(int)
    gaps = np.diff(np.sqrt(np.sort(squares)))
    if min(gaps[[0, 2, 4]]) < _CLEAR_GAP or not (min(query) >= 3 and max(query) <= 7):
        return None
    labels = rng.permutation([*"AB" * 6])
    table = pd.DataFrame(points, columns=["x", "y"]).assign(label=labels)
    winners = {
        k: str(KNeighborsClassifier(k).fit(points, labels).predict([query])[0]) for k in (1, 3, 5)
    }
    if len(set(winners.values())) == 1:
        return None
    ranked = table.assign(square=squares).set_index(rankdata(squares, "ordinal")).sort_index()

    def draw() -> Picture:
        fig, ax = style.figure(size=(4.4, 3.6))
        _points(ax, table, 60)
        style.mark_query(ax, query)
        ax.set(xlim=(0, 10), ylim=(0, 10), xticks=range(11), yticks=range(11))
        ax.grid(color="#cccccc", linewidth=0.6)
        ax.set_axisbelow(True)
        style.legend(fig, "right center")
        listed = "; ".join(f"{label} at ({x}, {y})" for x, y, label in table.to_numpy())
        return style.picture(fig, f"The query is at ({joined(query)}). The points: {listed}.")

    def part(k: int) -> Problem:
        nearest = ranked.loc[:k].to_numpy()
        found = "; ".join(f"{label} at ({x}, {y}), {square}" for x, y, label, square in nearest)
        votes = sum(label == winners[k] for _, _, label, _ in nearest)
        return Problem(
            f"Which label does the query get with k = {k}?",
            table,
            winners[k],
            [f"The nearest, with squared distances: {found}.", f"{winners[k]} has {votes} of {k}."],
            [],
            tuple(_LOOKS),
        )

    setting = "The star is the query. Use Euclidean distance and a plain vote."
    return in_parts([part(k) for k in winners], setting, draw)


def boundaries_problem(rng: Generator) -> Problem | None:
    from scipy import ndimage
    from sklearn.neighbors import KNeighborsClassifier

    # At most one point in each cell of a grid, so that no marker hides another.
    cells = np.column_stack(np.divmod(rng.choice(100, 60, replace=False), 10))
    X, angle = (cells + rng.uniform(0.2, 0.8, (60, 2))) / 5 - 1, rng.uniform(0, 2 * np.pi)
    along, across = X @ [np.cos(angle), np.sin(angle)], X @ [-np.sin(angle), np.cos(angle)]
    y = (across > 0.45 * np.sin(5 * along + rng.uniform(0, 6))) ^ (rng.permutation(60) < 7)
    ks = [1, int(rng.choice([5, 7])), int(rng.choice([35, 41, 45]))]
    axis = np.linspace(-1.05, 1.05, 70)
    grid = np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2)
    models = {k: KNeighborsClassifier(k).fit(X, y) for k in ks}
    mistakes = {k: int((model.predict(X) != y).sum()) for k, model in models.items()}
    if not 5 <= mistakes[ks[1]] <= mistakes[ks[2]] - 4:
        return None
    maps = {k: model.predict(grid).reshape(70, 70) for k, model in models.items()}
    lengths = [sum(np.diff(maps[k], axis=a).sum() for a in (0, 1)) for k in ks]
    if not (lengths[0] > 1.3 * lengths[1] > 1.3**2 * lengths[2] and 0.3 < maps[ks[2]].mean() < 0.7):
        return None
    table = pd.DataFrame(X, columns=["x", "y"]).assign(label=np.where(y, "B", "A"))
    order = [int(k) for k in rng.permutation(ks)]
    panel = dict(zip(order, _PANELS, strict=True))

    def draw() -> Picture:
        fig, axes = style.figure(3, size=(7.8, 3.3))
        for ax, k in zip(axes, order, strict=True):
            ax.contourf(axis, axis, maps[k], [-1, 0.5, 2], colors=["#d4d4d4", "white"])
            ax.contour(axis, axis, maps[k], [0.5], colors=style.INK, linewidths=0.8)
            _points(ax, table, 22)
            ax.set(title=f"Panel {panel[k]}", xticks=[], yticks=[])
            ax.spines[:].set_visible(True)
        style.legend(fig, "lower center")
        said = (
            f"Panel {panel[k]} has {ndimage.label(maps[k])[1] + ndimage.label(~maps[k])[1]} "
            f"regions, and {mistakes[k]} points in the other label's region."
            for k in order
        )
        return style.picture(fig, " ".join(said))

    reasons = {
        1: "With k = 1 each training point is its own neighbour, so it lies in its own region.",
        ks[2]: "A large k averages over a wide area, so its boundary bends the least.",
    }
    mixed_up = "That panel has the middle k: it ignores most lone points, but follows bends."
    parts = [
        Problem(
            f"Which panel has k = {k}?",
            table,
            panel[k],
            [reason, f"That is panel {panel[k]}."],
            [(panel[ks[1]], mixed_up)],
            _PANELS,
        )
        for k, reason in reasons.items()
    ]
    setting = (
        f"KNN was fitted to the same 60 points with three values of k: {joined(ks)}. "
        "It predicts A in the grey region."
    )
    return in_parts(parts, setting, draw)


def curves_problem(rng: Generator) -> Problem | None:
    """The curves are synthetic, with a minimum that cannot be misread."""
    ks = _LADDERS[rng.integers(len(_LADDERS))]
    # The k that is asked about is as often on one side of the best as on the other.
    asked = int(rng.integers(4, 6))
    best = asked + int(rng.choice([-3, -2, 2, 3]))
    rises = rng.uniform(0.025, 0.04, len(ks))
    rises[best] = 0
    lowest = rng.uniform(0.1, 0.2)
    validation = lowest + np.array(
        [rises[min(i, best) : max(i, best) + 1].sum() for i in range(len(ks))]
    )
    training = validation - rng.uniform(0.012, 0.02) - 0.02 * np.linspace(1, 0, len(ks))
    training[:best] = training[best] * np.sqrt(np.arange(best) / best) * 0.9
    table = pd.DataFrame({"training": training, "validation": validation}, index=ks).round(3)

    def draw() -> Picture:
        fig, ax = style.figure(size=(5.6, 2.9))
        ax.plot(ks, table["training"], "o--", color=style.GREY, label="training error")
        ax.plot(ks, table["validation"], "s-", color=style.INK, label="validation error")
        style.log_ticks(ax, ks)
        style.percent_ticks(ax.yaxis)
        ax.locator_params(axis="y", steps=[1, 5, 10])
        ax.set(xlabel="k (logarithmic scale)", ylabel="error")
        ax.grid(color="#dddddd", linewidth=0.6)
        style.legend(fig, "upper center")
        said = "; ".join(f"{k}: {a:.0%} and {b:.0%}" for k, a, b in table.itertuples())
        return style.picture(fig, f"Training and validation error at each k. {said}.")

    choice = Problem(
        "Which k should you choose?",
        table,
        str(ks[best]),
        [f"The validation error is lowest, at {lowest:.0%}, for k = {ks[best]}."],
        [
            ("1", "That has the lowest training error, which says nothing about new data."),
            (str(ks[-1]), "The curves are close there, but both errors are high."),
        ],
        tuple(map(str, ks)),
    )
    answer, other = ("overfits", "underfits") if asked < best else ("underfits", "overfits")
    errors = table.iloc[asked]
    fit = Problem(
        f"At k = {ks[asked]}, would you say that the model overfits or underfits?",
        table,
        answer,
        [
            f"There the training error is {errors['training']:.0%}, and the validation error "
            f"{errors['validation']:.0%}.",
            f"That is {_SIGNS[answer]}.",
            f"It overfits to the left of k = {ks[best]}, and underfits to the right.",
        ],
        [(other, f"The sign of that is {_SIGNS[other]}.")],
        tuple(_SIGNS),
    )
    return in_parts([choice, fit], "These are the errors of a KNN classifier.", draw)
