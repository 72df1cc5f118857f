"""Figures for unit 2, distances."""

import timeit
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from knn_helpers import datasets
from knn_helpers.display import Function, Picture, runs_student_code
from knn_helpers.plots import style
from knn_helpers.plots.style import COLORS, GREY, INK, MARKERS, figure, picture

__all__ = [
    "angle_and_distance",
    "cafe_routes",
    "note_similarities",
    "pairwise_timing",
    "pixel_spreads",
    "scaled_wines",
    "vote_distance_histogram",
    "vote_distance_map",
]


def cafe_routes(you: ArrayLike, cafes: Mapping[str, ArrayLike]) -> Picture:
    """A street grid with the straight line and one walking route to each café."""
    x, y = np.asarray(you)
    fig, ax = figure(size=(6.0, 4.7))
    for i, (name, place) in enumerate(cafes.items()):
        to_x, to_y = np.asarray(place)
        color = COLORS[i % len(COLORS)]
        ax.plot([x, to_x], [y, to_y], color=color)
        ax.plot([x, x, to_x], [y, to_y, to_y], color=color, linestyle=":", linewidth=3)
        ax.scatter(to_x, to_y, color=color, marker=MARKERS[i % len(MARKERS)], s=90, zorder=3)
        ax.annotate(name, (to_x, to_y), xytext=(-4, 9), textcoords="offset points", size=12)
    style.mark_query(ax, you, "you")
    ax.plot([], [], color=GREY, label="straight line")
    ax.plot([], [], color=GREY, linestyle=":", linewidth=3, label="along the streets")
    ax.set(xlabel="east (blocks)", ylabel="north (blocks)", aspect="equal")
    ax.margins(0.1)
    ax.locator_params(steps=[1, 10], nbins=20)
    ax.grid(color="#E4E4E4")
    ax.set_axisbelow(True)
    style.legend(fig, "upper center")
    return picture(
        fig,
        f"A street grid with you and the cafés {', '.join(cafes)}. A straight line and a route "
        "along the streets lead to each.",
    )


def vote_distance_histogram() -> Picture:
    """Hamming distances between all members of the 1984 House, within and across parties."""
    from scipy.spatial.distance import pdist

    house = datasets.house_votes()
    codes = house.apply(lambda column: column.factorize()[0]).to_numpy()
    votes, party = codes[:, :-1], codes[:, -1:]
    differences = np.rint(pdist(votes, "hamming") * votes.shape[1])
    across = pdist(party) > 0
    fig, ax = figure(size=(7.0, 3.3))
    for pairs, label, shift, look in (
        (differences[~across], "same party", -0.2, {"color": COLORS[0]}),
        (differences[across], "different parties", 0.2, {"color": COLORS[1], "hatch": "///"}),
    ):
        values, counts = np.unique(pairs, return_counts=True)
        ax.bar(values + shift, counts, 0.4, label=label, edgecolor="white", **look)
    ax.set(xlabel="Hamming distance (votes that differ, of 16)", ylabel="pairs of members")
    ax.set_xticks(range(17))
    style.legend(fig, "upper center")
    return picture(
        fig,
        "Two overlapping histograms of Hamming distance. Pairs from the same party lie to the "
        "left of pairs from different parties.",
        f"Two members of one party differ on {differences[~across].mean():.1f} votes on average; "
        f"members of different parties on {differences[across].mean():.1f}.",
    )


def _every_pair(measure: Function, rows: np.ndarray) -> np.ndarray:
    from scipy.spatial.distance import cdist

    return cdist(rows, rows, lambda a, b: float(measure(a.copy(), b.copy())))


def _label_blocks(ax: Axes, names: list[str], size: int, what: str) -> None:
    """Name the equal groups of rows and columns of a square heat map."""
    centres = size * (np.arange(len(names)) + 0.5) - 0.5
    ax.set_xticks(centres, names)
    ax.set_yticks(centres, names, rotation=90, va="center")
    ax.tick_params(length=0)
    ax.set(xlabel=what, ylabel=what)
    for edge in size * np.arange(1, len(names)) - 0.5:
        ax.axhline(edge, color="white")
        ax.axvline(edge, color="white")


@runs_student_code
def vote_distance_map(hamming: Function) -> Picture:
    """The student's Hamming distance between 40 Democrats and 40 Republicans."""
    n = 40
    members = datasets.house_votes().groupby("party").head(n).sort_values("party", kind="stable")
    table = _every_pair(hamming, members.drop(columns="party").to_numpy(dtype=str))
    fig, ax = figure(size=(5.6, 4.5))
    fig.colorbar(ax.imshow(table, cmap="cividis"), label="your Hamming distance (votes)")
    _label_blocks(ax, ["Democrats", "Republicans"], n, "member")
    pairs = np.triu_indices(n, 1)
    return picture(
        fig,
        "A heat map of the Hamming distance between each two of 80 members, grouped by party.",
        f"Mean distance: {table[:n, :n][pairs].mean():.1f} among these Democrats, "
        f"{table[n:, n:][pairs].mean():.1f} among these Republicans and "
        f"{table[:n, n:].mean():.1f} across the parties.",
    )


def angle_and_distance() -> Picture:
    """Three word-count vectors: the nearest in distance is not the nearest in direction."""
    fig, ax = figure(size=(5.4, 3.6))
    for (x, y), color in zip([(1, 1), (2, 2), (1, 0)], COLORS, strict=False):
        arrow = {"arrowstyle": "-|>", "color": color, "linewidth": 2, "shrinkA": 0, "shrinkB": 0}
        ax.annotate("", (x, y), (0, 0), arrowprops=arrow, zorder=5 - x)
        ax.annotate(f"({x}, {y})", (x, y), xytext=(8, -3), textcoords="offset points")
    turn = np.linspace(0, np.pi / 4)
    ax.plot(0.5 * np.cos(turn), 0.5 * np.sin(turn), color=GREY)
    ax.text(0.52, 0.18, "45°")
    ax.set(xlabel='count of "bread"', ylabel='count of "oven"', aspect="equal")
    ax.set(xlim=(-0.15, 2.6), ylim=(-0.15, 2.2), xticks=[0, 1, 2], yticks=[0, 1, 2])
    return picture(
        fig,
        "Three arrows from the origin. Those to (1, 1) and (2, 2) point the same way. The one "
        "to (1, 0) is 45 degrees from them.",
    )


@runs_student_code
def note_similarities(cosine_similarity: Function) -> Picture:
    """The student's cosine similarity between nine notes, as word counts and as TF-IDF."""
    from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer

    notes = datasets.synthetic_texts()
    topics = notes["topic"].to_numpy()
    fig, axes = figure(2, size=(8.6, 4.1))
    unrelated = []
    for ax, title, vectorizer in zip(
        axes, ["word counts", "TF-IDF"], [CountVectorizer(), TfidfVectorizer()], strict=True
    ):
        table = _every_pair(cosine_similarity, vectorizer.fit_transform(notes["text"]).toarray())
        image = ax.imshow(table, cmap="cividis", vmin=0, vmax=1)
        _label_blocks(ax, list(dict.fromkeys(topics)), 3, "note")
        ax.set_title(title)
        unrelated.append(table[topics[:, None] != topics].mean())
    fig.colorbar(image, ax=axes, label="your cosine similarity", shrink=0.8)
    return picture(
        fig,
        "Two heat maps of the cosine similarity between nine notes, grouped by topic.",
        f"Notes on different topics have a mean similarity of {unrelated[0]:.2f} as word counts "
        f"and {unrelated[1]:.2f} as TF-IDF.",
    )


def pixel_spreads(X_train: ArrayLike) -> Picture:
    """One 8 by 8 digit beside the standard deviation of each pixel over all the digits."""
    images = np.asarray(X_train, dtype=float).reshape(-1, 8, 8)
    spreads = images.std(axis=0)
    fig, (left, right) = figure(2, size=(7.6, 4.2))
    left.imshow(images[2], cmap="Greys")
    right.imshow(spreads, cmap="Blues", vmax=1.6 * spreads.max())
    for (row, column), spread in np.ndenumerate(spreads):
        text = f"{spread:.2f}" if 0 < spread < 0.1 else f"{spread:.1f}"
        right.text(column, row, text, ha="center", va="center", size=8)
    for ax, title in ((left, "one digit"), (right, "standard deviation (ink count)")):
        ax.set(title=title, xlabel="pixel column", ylabel="pixel row")
        ax.set(xticks=range(8), yticks=range(8))
    return picture(
        fig,
        "A handwritten digit of 8 by 8 pixels, and a table of each pixel's standard deviation: "
        "large in the middle and close to 0 at the left and right borders.",
    )


@runs_student_code
def scaled_wines(
    standardize: Function, min_max_scale: Function, pairwise_distances: Function
) -> Picture:
    """Each feature's part in the distance between wines, under the student's two scalers."""
    from sklearn.neighbors import KNeighborsClassifier

    wines = datasets.wine()
    features, y = wines.drop(columns="cultivar"), wines["cultivar"].to_numpy()
    X = features.to_numpy()
    names = [name.replace("_of_diluted_wines", "").replace("_", " ") for name in features]
    scalers = {"raw": lambda _, rows: rows, "standardised": standardize, "min-max": min_max_scale}
    fig, axes = figure(3, size=(8.6, 4.2), sharex=True, sharey=True)
    scores = []
    for ax, (title, scaler), color in zip(axes, scalers.items(), COLORS, strict=False):
        train, test = (
            np.asarray(scaler(X[::2].copy(), rows.copy()), dtype=float)
            for rows in (X[::2], X[1::2])
        )
        table = np.asarray(pairwise_distances(test.copy(), train.copy()), dtype=float)
        model = KNeighborsClassifier(1, metric="precomputed")
        # With precomputed distances, fitting keeps only the labels.
        model.fit(np.zeros((len(train), len(train))), y[::2])
        score = model.score(table, y[1::2])
        scores.append(f"{title} {score:.1%}")
        # The mean squared difference between two rows is twice the variance.
        shares = train.var(axis=0) / train.var(axis=0).sum()
        ax.bar_label(ax.barh(names, shares, color=color), fmt="{:.1%}", padding=2, size=8)
        ax.set(title=f"{title}\naccuracy {score:.1%}", xlim=(0, 1.25), xticks=[0, 0.5, 1])
        style.percent_ticks(ax.xaxis)
    axes[0].set_ylabel("feature")
    axes[1].set_xlabel("share of the squared distance between two training wines, on average")
    return picture(
        fig,
        "Three bar charts of each feature's share of the squared distance between wines: raw, "
        "standardised and min-max scaled.",
        f"Each of {len(test)} test wines takes the cultivar of the nearest of {len(train)} "
        f"training wines. Accuracy: {', '.join(scores)}.",
    )


def _seconds(work: Callable[[], Any]) -> float:
    """The best of three runs, or a single run if that is too long for noise to matter."""
    first = timeit.timeit(work, number=1)
    return first if first > 0.5 else min(first, *timeit.repeat(work, number=1, repeat=2))


@runs_student_code
def pairwise_timing(euclidean: Function, pairwise_distances: Function) -> Picture:
    """Time the student's `pairwise_distances` against a double loop over their `euclidean`."""
    wines = datasets.wine().drop(columns="cultivar").to_numpy(copy=True)
    ways = {
        "your pairwise_distances": lambda: pairwise_distances(wines.copy(), wines.copy()),
        "your euclidean in two loops": lambda: [[euclidean(a, b) for b in wines] for a in wines],
    }
    milliseconds = [1000 * _seconds(way) for way in ways.values()]
    fig, ax = figure(size=(7.0, 1.9))
    bars = ax.barh(list(ways), milliseconds, color=list(COLORS[:2]))
    ax.bar_label(bars, fmt="{:.1f} ms", padding=3, color=INK)
    ax.set(xlabel=f"time for {len(wines)} × {len(wines)} distances (ms)", ylabel="method")
    ax.margins(x=0.18)
    return picture(
        fig,
        "Two bars compare the time of a double loop with that of your pairwise_distances.",
        f"The loops took {milliseconds[1] / milliseconds[0]:.1f} times as long. "
        "Timings vary from run to run.",
    )
