"""Widgets for unit 4: the same query under plain, weighted and radius votes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.patches import Rectangle

from knn_helpers.display import Function, Note, Picture
from knn_helpers.plots import style
from knn_helpers.plots.style import GREY, INK, figure, picture
from knn_helpers.widgets.controls import k_slider, slider
from knn_helpers.widgets.explorer import Explorer, student_explorer

__all__ = ["one_against_two", "three_votes"]


def one_against_two(weighted_vote: Function | None = None) -> Explorer | Note:
    """A near Yes against two farther Nos. scikit-learn votes if no function is given."""
    from sklearn.neighbors import KNeighborsClassifier

    labels = ["Yes", "No", "No"]

    def draw(nearest: float) -> Picture:
        distances = np.array([nearest, 3, 4])
        if weighted_vote:
            winner = weighted_vote(np.array(labels), distances.copy())
        else:
            model = KNeighborsClassifier(3, weights="distance").fit(distances[:, None], labels)
            winner = model.predict([[0]])[0]
        return _three_neighbors(distances, labels, str(winner))

    return student_explorer(draw, nearest=slider("distance of the Yes", 0.2, 3.0, 1.0, 0.1))


def _three_neighbors(distances: np.ndarray, labels: Sequence[str], winner: str) -> Picture:
    """Three neighbours around a query, and each label's total with plain and 1/d votes."""
    classes = list(dict.fromkeys(labels))
    colors = style.class_colors(classes)
    angles = np.radians([150, 25, 295])
    points = distances[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
    fig, (ax, plain_ax, weighted_ax) = figure(3, size=(8.2, 3.2), width_ratios=[2.2, 1, 1])
    style.scatter_classes(ax, points, labels, classes, s=110, zorder=6)
    for (x, y), distance in zip(points, distances, strict=True):
        ax.plot([0, x], [0, y], color=GREY, linewidth=min(4 / distance, 7))
        place = (-10, 11) if x < 0 else (10, 3)
        ax.annotate(f"d = {distance:g}", (x, y), xytext=place, textcoords="offset points")
    style.mark_query(ax, (0, 0))
    ax.set(xlim=(-3.2, 4.4), ylim=(-4, 2.4), aspect="equal")
    ax.set_axis_off()
    ax.legend(loc="lower left", frameon=False)

    for bar_ax, title, heights in [
        (plain_ax, "plain", np.ones(len(labels))),
        (weighted_ax, "weighted", 1 / distances),
    ]:
        tops = [0.0] * len(classes)
        for label, height in zip(labels, heights, strict=True):
            i = classes.index(label)
            bar_ax.bar(i, height, bottom=tops[i], color=colors[i], edgecolor="white")
            tops[i] += height
        for i, top in enumerate(tops):
            bar_ax.annotate(f"{top:.3g}", (i, top), (0, 3), textcoords="offset points", ha="center")
        bar_ax.set_xticks(range(len(classes)), classes)
        bar_ax.set(title=title, xlabel="repaid", ylim=(0, 1.15 * max(tops)))
    plain_ax.set(ylabel="votes", yticks=range(len(labels)))
    weighted_ax.set_ylabel("total of 1/d")
    voters = ", ".join(f"{label} at {d:g}" for label, d in zip(labels, distances, strict=True))
    return picture(
        fig,
        f"A query with three neighbours ({voters}), and bars of their plain and weighted votes.",
        f"The weighted vote says {winner}.",
    )


def _crowded_and_scattered() -> tuple[np.ndarray, np.ndarray]:
    """Synthetic points: 45 of one class close together, and 10 of another far apart."""
    crowded = np.random.default_rng(4).normal([3, 3.4], 0.95, (45, 2))
    scattered = [
        [5.9, 5.2], [4.4, 7.9], [7.9, 3.3], [8.2, 6.6], [6.6, 8.6],
        [9.3, 8.9], [2.3, 9.0], [9.3, 1.4], [9.5, 4.9], [7.2, 0.9],
    ]  # fmt: skip
    return np.vstack([crowded, scattered]), np.repeat(["crowded", "scattered"], [45, 10])


def three_votes() -> Explorer:
    """Close-ups of plain, weighted and radius votes on one query. Heavy votes have thick lines."""
    from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor, NearestNeighbors

    X, y = _crowded_and_scattered()
    search = NearestNeighbors().fit(X)

    def vote(query: np.ndarray, rows: np.ndarray, how: str) -> tuple[np.ndarray, str]:
        """Each voter's weight, and the result in words."""
        if not len(rows):
            return np.empty(0), "nobody votes"
        model = KNeighborsClassifier(len(rows), weights=how).fit(X[rows], y[rows])
        (shares,), (winner,) = model.predict_proba([query]), model.predict([query])
        tied = np.sum(shares == shares.max()) > 1
        result = f"tied, so {winner} wins" if tied else f"{winner} wins with {shares.max():.0%}"
        # With a target column for each voter, the predicted mean is each voter's weight.
        voters = KNeighborsRegressor(len(rows), weights=how).fit(X[rows], np.eye(len(rows)))
        return voters.predict([query])[0], result

    def draw(across: float, up: float, k: int, radius: float) -> Picture:
        query = np.array([across, up])
        (distances,), (nearest,) = search.kneighbors([query], k)
        (within,) = search.radius_neighbors([query], radius, return_distance=False)
        ways = [
            (f"Plain, k = {k}", nearest, distances[-1], "uniform"),
            (f"Weighted, k = {k}", nearest, distances[-1], "distance"),
            (f"Radius {radius:g}", within, radius, "uniform"),
        ]
        fig, axes = figure(3, size=(8.6, 5.5), sharex=True, sharey=True)
        # Fixed margins: working them out again for each slider position is slow.
        fig.set_layout_engine("none")
        half_side, facts = 1.15 * max(distances[-1], radius), []
        low, high = query - half_side, query + half_side
        for i, (ax, (title, rows, reach, how)) in enumerate(zip(axes, ways, strict=True)):
            weights, result = vote(query, rows, how)
            ax.set_position((0.07 + 0.31 * i, 0.455, 0.3, 0.47))
            style.scatter_classes(ax, X, y, s=60)
            style.link_neighbors(ax, query, X[rows], reach, 0.5 + 7 * weights)
            ax.set(
                xlim=(low[0], high[0]), ylim=(low[1], high[1]), xlabel="feature 1", aspect="equal"
            )
            ax.locator_params(nbins=5)
            ax.set_title(f"{title}\n{result}", fontsize="medium")
            facts.append(f"{title}: {len(rows)} voting, {result}.")
        axes[0].set_ylabel("feature 2")
        whole = fig.add_axes((0.3, 0.085, 0.2, 0.28))
        style.scatter_classes(whole, X, y, s=16)
        whole.scatter(across, up, marker="*", color=INK, label="query")
        frame: dict[str, Any] = {"fill": False, "color": INK, "label": "the part shown above"}
        whole.add_patch(Rectangle(tuple(low), 2 * half_side, 2 * half_side, **frame))
        whole.set(
            xlim=(0, 10), ylim=(0, 10), xlabel="feature 1", ylabel="feature 2", aspect="equal"
        )
        whole.legend(
            title="All the points",
            loc="center left",
            bbox_to_anchor=(1.1, 0.5),
            frameon=False,
            alignment="left",
        )
        alt = "One query among a crowded and a scattered class, under three ways of voting."
        return picture(fig, alt, " ".join(facts))

    return Explorer(
        draw,
        across=slider("feature 1", 0.0, 10.0, 5.4, 0.2),
        up=slider("feature 2", 0.0, 10.0, 4.8, 0.2),
        k=k_slider([*range(1, 11), 15, 25, len(X)], 3),
        radius=slider("radius", 0.2, 6.0, 1.0, 0.2),
    )
