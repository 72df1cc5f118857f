"""Figures for unit 4: weighted votes, confidence and radius votes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap, to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter
from numpy.typing import ArrayLike

from knn_helpers import datasets
from knn_helpers.display import Picture, runs_student_code
from knn_helpers.plots.boundaries import pixel_centers
from knn_helpers.plots.neighbors import BMI_LABEL, PROGRESSION_LABEL, link_neighbors, one_each
from knn_helpers.plots.style import (
    COLORS,
    GREY,
    INK,
    figure,
    mark_query,
    picture,
    scatter_classes,
)

__all__ = [
    "confidence_bands",
    "penguin_confidence",
    "penguin_radius_regions",
    "penguin_weighted_regions",
    "plain_and_weighted_means",
]

_BAND_EDGES = (0.6, 0.8, 0.999999)
_BAND_NAMES = ("under 60%", "60% to 80%", "80% to 100%", "unanimous")
_PENGUINS = ("Adelie", "Chinstrap", "Gentoo")
_PENGUIN_AXES = {"xlabel": "bill length (standardised)", "ylabel": "flipper length (standardised)"}
_NO_ANSWER = "no neighbours"


@dataclass(frozen=True)
class Ballot:
    """One way of voting on one query: who voted, how heavily, and each class's share."""

    title: str
    rows: np.ndarray
    weights: np.ndarray
    radius: float
    shares: Mapping[str, float]
    winner: str = ""

    def result(self) -> str:
        if not len(self.rows):
            return "nobody votes"
        share = self.shares[self.winner]
        if list(self.shares.values()).count(share) > 1:
            return f"tied, so {self.winner} wins"
        return f"{self.winner} wins with {share:.0%}"


def three_neighbors(distances: np.ndarray, labels: Sequence[str], winner: str) -> Picture:
    """Three neighbours around a query, and each label's total with plain and 1/d votes."""
    classes = sorted(set(labels))
    angles = np.radians([150, 25, 295])
    points = distances[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
    fig, (ax, plain_ax, weighted_ax) = figure(3, size=(8.2, 3.2), width_ratios=[2.2, 1, 1])
    scatter_classes(ax, points, labels, classes, s=110, zorder=6)
    for (x, y), distance in zip(points, distances, strict=True):
        ax.plot([0, x], [0, y], color=GREY, linewidth=min(4 / distance, 7))
        place = (-10, 11) if x < 0 else (10, 3)
        ax.annotate(f"d = {distance:g}", (x, y), xytext=place, textcoords="offset points")
    mark_query(ax, (0, 0))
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
            bar_ax.bar(i, height, bottom=tops[i], color=COLORS[i], edgecolor="white")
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


def ballots_side_by_side(
    X: np.ndarray, y: np.ndarray, query: np.ndarray, ballots: Sequence[Ballot]
) -> Picture:
    """A panel for each ballot. A voter's line is as thick as its vote is heavy."""
    fig, axes = figure(len(ballots), size=(8.6, 3.8), sharex=True, sharey=True)
    # Fixed margins: working them out again for each slider position is slow.
    fig.set_layout_engine("none")
    width = 0.94 / len(ballots)
    for i, (ax, ballot) in enumerate(zip(axes, ballots, strict=True)):
        ax.set_position((0.06 + i * width, 0.2, width - 0.025, 0.67))
        scatter_classes(ax, X, y, s=26)
        link_neighbors(ax, query, X[ballot.rows], ballot.radius, 0.2 + 5 * ballot.weights)
        ax.set(
            xlim=(0, 10), ylim=(0, 10), aspect="equal", xlabel="feature 1", xticks=range(0, 11, 2)
        )
        ax.set_title(f"{ballot.title}\n{ballot.result()}", fontsize="medium")
    axes[0].set_ylabel("feature 2")
    fig.legend(*axes[0].get_legend_handles_labels(), loc="lower center", ncols=3, frameon=False)
    return picture(
        fig,
        "One query among a crowded and a scattered class, under three ways of voting.",
        " ".join(f"{b.title}: {len(b.rows)} voting, {b.result()}." for b in ballots),
    )


def confidence_bands(confidence: ArrayLike, correct: ArrayLike) -> Picture:
    """How often predictions are right, in bands of the winner's share of the vote."""
    shares, right = np.asarray(confidence, dtype=float), np.asarray(correct, dtype=bool)
    band = np.digitize(shares, _BAND_EDGES)
    used = np.unique(band)
    accuracies = [right[band == i].mean() for i in used]
    tallies = [f"{right[band == i].sum():,} of {(band == i).sum():,}" for i in used]
    names = [_BAND_NAMES[i] for i in used]
    fig, ax = figure(size=(8.4, 3.4))
    ax.bar(names, accuracies, color=COLORS[5], label="predictions\nthat are right")
    for place, tally in enumerate(tallies):
        ax.text(place, 0.04, tally, ha="center")
    means = [shares[band == i].mean() for i in used]
    ax.scatter(names, means, marker="D", color=INK, zorder=3, label="mean share")
    ax.set(xlabel="the winner's share of the vote", ylabel="accuracy, or share", ylim=(0, 1.05))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    fig.legend(loc="outside right upper", frameon=False)
    results = "; ".join(f"{n}: {a:.1%}" for n, a in zip(names, accuracies, strict=True))
    return picture(fig, "Bars of accuracy by the winner's share.", f"Accuracy with {results}.")


@runs_student_code
def plain_and_weighted_means(weighted_mean: Callable[..., Any] | None = None) -> Picture:
    """3-NN regression on ten patients. scikit-learn weights it if no function is given."""
    from sklearn.neighbors import KNeighborsRegressor

    patients = datasets.diabetes().drop_duplicates("bmi").sort_values("bmi").iloc[8::16]
    X, y = patients[["bmi"]].to_numpy(), patients["progression"].to_numpy()
    queries = np.union1d(np.linspace(X.min() - 1, X.max() + 1, 500), X)[:, None]
    plain = KNeighborsRegressor(3).fit(X, y)
    if weighted_mean:
        neighbors = zip(*plain.kneighbors(queries), strict=True)
        weighted = [float(weighted_mean(y[rows], distances)) for distances, rows in neighbors]
    else:
        weighted = KNeighborsRegressor(3, weights="distance").fit(X, y).predict(queries)
    fig, ax = figure(size=(8.2, 3.5))
    ax.plot(queries, plain.predict(queries), color=COLORS[1], linestyle="--", label="plain mean")
    ax.plot(queries, weighted, color=COLORS[0], label="weighted mean")
    ax.scatter(X, y, color=INK, s=26, zorder=3, label="patients")
    ax.set(xlabel=BMI_LABEL, ylabel=PROGRESSION_LABEL)
    fig.legend(loc="outside right upper", frameon=False)
    alt = f"Progression against BMI for {len(y)} patients, with plain and weighted 3-NN curves."
    return picture(fig, alt)


def _standardised_penguins(*columns: str) -> tuple[np.ndarray, ...]:
    """`X_train, X_test, y_train, y_test`, with 120 training rows, which alone set the scale."""
    from sklearn.preprocessing import StandardScaler

    table = datasets.penguins().dropna(subset=list(columns)).sample(frac=1, random_state=0)
    X, y = table[list(columns)].to_numpy(), np.array(table["species"].tolist())
    X = StandardScaler().fit(X[:120]).transform(X)
    return X[:120], X[120:], y[:120], y[120:]


def _paint(ax: Axes, labels: np.ndarray, side: int) -> None:
    known = [*_PENGUINS, _NO_ANSWER]
    codes = np.reshape([known.index(label) for label in labels.tolist()], (side, side))
    tints = ListedColormap([*(to_rgba(color, 0.3) for color in COLORS[:3]), to_rgba("white")])
    ax.imshow(codes, tints, vmin=0, vmax=3, origin="lower", extent=(-3, 3, -3, 3))


def _bills_and_flippers() -> tuple[np.ndarray, ...]:
    return _standardised_penguins("bill_length_mm", "flipper_length_mm")


def _penguin_panels(
    classify: Callable[..., Any], settings: Mapping[str, tuple[Any, ...]]
) -> tuple[Figure, dict[str, tuple[np.ndarray, np.ndarray]]]:
    """The regions of `classify` under each setting, and its test predictions beside the truth."""
    X, X_test, y, y_test = _bills_and_flippers()
    side = 48
    queries = np.vstack([pixel_centers((-3, 3, -3, 3), side), X_test])
    fig, axes = figure(len(settings), size=(8.6, 3.6), sharey=True, squeeze=False)
    results = {}
    for ax, (title, extra) in zip(axes[0], settings.items(), strict=True):
        labels = one_each(classify(X.copy(), y.copy(), queries.copy(), *extra), queries)
        _paint(ax, labels[: side**2], side)
        scatter_classes(ax, X, y, _PENGUINS, s=16)
        ax.set(title=title, xlabel=_PENGUIN_AXES["xlabel"])
        results[title] = labels[side**2 :], y_test
    axes[0, 0].set_ylabel(_PENGUIN_AXES["ylabel"])
    return fig, results


def _legend_below(fig: Figure, *extra: Patch) -> None:
    handles = [*fig.axes[0].get_legend_handles_labels()[0], *extra]
    fig.legend(handles=handles, loc="outside lower center", ncols=len(handles), frameon=False)


@runs_student_code
def penguin_weighted_regions(classify: Callable[..., Any], ks: Sequence[int]) -> Picture:
    """The species that the student's weighted KNN gives to each point of the plane."""
    fig, results = _penguin_panels(classify, {f"k = {k}": (k,) for k in ks})
    _legend_below(fig)
    scores = (f"{np.mean(found == truth):.0%} at {k}" for k, (found, truth) in results.items())
    return picture(
        fig,
        "Penguins by bill and flipper length, on a ground coloured by the predicted species.",
        f"Your accuracy on the other penguins: {', '.join(scores)}.",
    )


@runs_student_code
def penguin_radius_regions(classify: Callable[..., Any], radii: Sequence[float]) -> Picture:
    """The species that the student's radius vote gives to each point, or none."""
    fig, results = _penguin_panels(classify, {f"radius {r:g}": (r, _NO_ANSWER) for r in radii})
    X_test = _bills_and_flippers()[1]
    sentences = []
    for ax, (title, (found, truth)) in zip(fig.axes, results.items(), strict=True):
        bills, flippers = X_test[found == _NO_ANSWER].T
        ax.scatter(bills, flippers, s=14, marker="x", color=INK, linewidths=0.8, label="unanswered")
        right, empty = np.sum(found == truth), np.sum(found == _NO_ANSWER)
        wrong = len(truth) - right - empty
        sentences.append(f"{title}, {right} right, {wrong} wrong and {empty} with no neighbours")
    _legend_below(fig, Patch(facecolor="white", edgecolor=GREY, label=_NO_ANSWER))
    return picture(
        fig,
        "Penguins by bill and flipper length, on a ground coloured by the radius vote's winner. "
        "Crosses mark the other penguins that have no neighbours.",
        f"On the other penguins: {'; '.join(sentences)}.",
    )


@runs_student_code
def penguin_confidence(vote_shares: Callable[..., Any], k: int) -> Picture:
    """Accuracy by confidence, from the student's shares on two features that overlap a lot."""
    from sklearn.neighbors import NearestNeighbors

    X, X_test, y, y_test = _standardised_penguins("bill_depth_mm", "body_mass_g")
    neighbors = zip(*NearestNeighbors(n_neighbors=k).fit(X).kneighbors(X_test), strict=True)
    shares = np.array(
        [list(vote_shares(y[rows], distances, list(_PENGUINS))) for distances, rows in neighbors],
        dtype=float,
    )
    winners = np.array(_PENGUINS)[shares.argmax(axis=1)]
    return confidence_bands(shares.max(axis=1), winners == y_test)
