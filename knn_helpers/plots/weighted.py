"""Figures for unit 4: weighted votes, confidence and radius votes."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap, to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from numpy.typing import ArrayLike

from knn_helpers import datasets
from knn_helpers.display import Function, Picture, runs_student_code
from knn_helpers.plots import style
from knn_helpers.plots.boundaries import pixel_centers
from knn_helpers.plots.neighbors import BMI_LABEL, PROGRESSION_LABEL, one_each
from knn_helpers.plots.style import COLORS, GREY, INK, figure, picture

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
_BILL_AND_FLIPPER = ("bill_length_mm", "flipper_length_mm")
_NO_ANSWER = "no neighbours"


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
    style.percent_ticks(ax.yaxis)
    style.legend(fig, "right upper")
    results = "; ".join(f"{n}: {a:.1%}" for n, a in zip(names, accuracies, strict=True))
    return picture(fig, "Bars of accuracy by the winner's share.", f"Accuracy with {results}.")


@runs_student_code
def plain_and_weighted_means(weighted_mean: Function | None = None) -> Picture:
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
    ax.plot(queries, plain.predict(queries), color=COLORS[0], linestyle="--", label="plain mean")
    ax.plot(queries, weighted, color=COLORS[1], label="weighted mean")
    ax.scatter(X, y, color=INK, s=26, zorder=3, label="patients")
    ax.set(xlabel=BMI_LABEL, ylabel=PROGRESSION_LABEL)
    style.legend(fig, "right upper")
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
    colors = style.class_colors(_PENGUINS)
    tints = ListedColormap([*(to_rgba(color, 0.3) for color in colors), to_rgba("white")])
    ax.imshow(codes, tints, vmin=0, vmax=3, origin="lower", extent=(-3, 3, -3, 3))


def _penguin_panels(
    classify: Function, settings: Mapping[str, tuple[Any, ...]]
) -> tuple[Figure, dict[str, tuple[np.ndarray, np.ndarray]]]:
    """The regions of `classify` under each setting, and its test predictions beside the truth."""
    X, X_test, y, y_test = _standardised_penguins(*_BILL_AND_FLIPPER)
    side = 48
    queries = np.vstack([pixel_centers((-3, 3, -3, 3), side), X_test])
    fig, axes = figure(len(settings), size=(8.6, 3.6), sharey=True, squeeze=False)
    results = {}
    for ax, (title, extra) in zip(axes[0], settings.items(), strict=True):
        labels = one_each(classify(X.copy(), y.copy(), queries.copy(), *extra), queries)
        _paint(ax, labels[: side**2], side)
        style.scatter_classes(ax, X, y, _PENGUINS, s=16)
        ax.set(title=title, xlabel="bill length (standardised)")
        results[title] = labels[side**2 :], y_test
    axes[0, 0].set_ylabel("flipper length (standardised)")
    return fig, results


@runs_student_code
def penguin_weighted_regions(classify: Function, ks: Sequence[int]) -> Picture:
    """The species that the student's weighted KNN gives to each point of the plane."""
    fig, results = _penguin_panels(classify, {f"k = {k}": (k,) for k in ks})
    style.legend(fig, "lower center")
    scores = (f"{np.mean(found == truth):.0%} at {k}" for k, (found, truth) in results.items())
    return picture(
        fig,
        "Penguins by bill and flipper length, on a ground coloured by the predicted species.",
        f"Your accuracy on the other penguins: {', '.join(scores)}.",
    )


@runs_student_code
def penguin_radius_regions(classify: Function, radii: Sequence[float]) -> Picture:
    """The species that the student's radius vote gives to each point, or none."""
    fig, results = _penguin_panels(classify, {f"radius {r:g}": (r, _NO_ANSWER) for r in radii})
    X_test = _standardised_penguins(*_BILL_AND_FLIPPER)[1]
    sentences = []
    for ax, (title, (found, truth)) in zip(fig.axes, results.items(), strict=True):
        bills, flippers = X_test[found == _NO_ANSWER].T
        ax.scatter(bills, flippers, s=14, marker="x", color=INK, linewidths=0.8, label="unanswered")
        right, empty = np.sum(found == truth), np.sum(found == _NO_ANSWER)
        wrong = len(truth) - right - empty
        sentences.append(f"{title}, {right} right, {wrong} wrong and {empty} with no neighbours")
    style.legend(fig, "lower center", Patch(facecolor="white", edgecolor=GREY, label=_NO_ANSWER))
    return picture(
        fig,
        "Penguins by bill and flipper length, on a ground coloured by the radius vote's winner. "
        "Crosses mark the other penguins that have no neighbours.",
        f"On the other penguins: {'; '.join(sentences)}.",
    )


@runs_student_code
def penguin_confidence(vote_shares: Function, k: int) -> Picture:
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
