"""The widget of unit 7: a walk through the lattice of feature subsets."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from knn_helpers.display import Function, Note, Picture, runs_student_code
from knn_helpers.plots import style
from knn_helpers.plots.selection import Score
from knn_helpers.plots.style import COLORS, GREY, INK, figure, picture
from knn_helpers.widgets.controls import slider
from knn_helpers.widgets.explorer import Explorer

__all__ = ["subset_lattice"]

_MOST_FEATURES = 5
_LOOKS: dict[str, dict[str, Any]] = {
    "chosen": {"facecolor": COLORS[0], "edgecolor": COLORS[0]},
    "tried in this round": {"facecolor": "#fbe6b8", "edgecolor": INK, "linewidth": 1.6},
    "tried earlier": {"facecolor": "#e8e8e8", "edgecolor": GREY},
    "not tried": {"facecolor": "white", "edgecolor": GREY, "linestyle": ":"},
}


@runs_student_code
def subset_lattice(
    score: Score, names: Sequence[str], select: Function | None = None
) -> Explorer | Note:
    """Step through a forward selection, round by round. `score` gives a subset's accuracy.

    `select(n_features, score)` stands in for scikit-learn's search, if given.
    """
    if not 1 <= len(names) <= _MOST_FEATURES:
        return Note(f"The lattice has room for 1 to {_MOST_FEATURES} features, not {len(names)}.")
    tried: dict[str, float] = {}

    def bits(features: Sequence[int]) -> str:
        return "".join(str(int(j in features)) for j in range(len(names)))

    def watched(features: Sequence[int]) -> float:
        tried[bits(features)] = float(score(list(features)))
        return tried[bits(features)]

    order = [int(j) for j in (select or _library_selection)(len(names), watched)]
    path = [bits(order[:size]) for size in range(len(order) + 1)]
    reached = [float(score(order[:size])) for size in range(1, len(order) + 1)]
    last_round = min(len(order) + 1, len(names))

    def story(step: int) -> str:
        if step == 0:
            return "Start with no features. Move the slider to play the first round."
        if step > len(order):
            said = f"Round {step}: nothing more is added."
        else:
            said = f"Round {step}: add {names[order[step - 1]]}, for {reached[step - 1]:.1%}."
        if step == last_round:
            said += (
                f" The search ends with {', '.join(names[j] for j in order)}, having scored "
                f"{len(tried)} of the {2 ** len(names) - 1} subsets."
            )
        return said

    def draw(step: int) -> Picture:
        fig, ax = figure(size=(8.2, 4.6))
        so_far = {node: value for node, value in tried.items() if node.count("1") <= step}
        _draw_lattice(ax, path[: step + 1], so_far, step)
        ax.set_xlabel(f"bits, from left to right: {', '.join(names)}")
        style.legend(
            fig, "upper center", *(Patch(label=state, **look) for state, look in _LOOKS.items())
        )
        alt = f"The subsets of {len(names)} features as bit strings, in rows by size."
        return picture(fig, alt, story(step))

    return Explorer(draw, step=slider("round", 0, last_round, 1))


def _draw_lattice(ax: Axes, path: list[str], scores: Mapping[str, float], step: int) -> None:
    d = len(path[0])
    nodes = [f"{number:0{d}b}" for number in reversed(range(2**d))]
    place: dict[str, tuple[float, int]] = {}
    for size in range(d + 1):
        row = [node for node in nodes if node.count("1") == size]
        place |= {node: (i - (len(row) - 1) / 2, size) for i, node in enumerate(row)}
    for node in nodes:
        for j in (j for j in range(d) if node[j] == "0"):
            larger = f"{node[:j]}1{node[j + 1 :]}"
            taken = (node, larger) in pairwise(path)
            color, width = (COLORS[0], 3) if taken else ("#d5d5d5", 0.8)
            xs, ys = zip(place[node], place[larger], strict=True)
            ax.add_line(Line2D(xs, ys, color=color, linewidth=width, zorder=1 + taken))
        state = "tried in this round" if node.count("1") == step else "tried earlier"
        state = "chosen" if node in path else state if node in scores else "not tried"
        ax.text(
            *place[node],
            f"{node}\n{scores[node]:.1%}" if node in scores else node,
            ha="center",
            va="center",
            color="white" if state == "chosen" else INK,
            fontweight="bold" if state == "chosen" else "normal",
            bbox={"boxstyle": "round,pad=0.35", **_LOOKS[state]},
            in_layout=False,
        )
    half_width = max(x for x, _ in place.values()) + 0.5
    ax.set(xlim=(-half_width, half_width), ylim=(-0.4, d + 0.4), xticks=[], yticks=range(d + 1))
    ax.set_ylabel("features in the subset")
    ax.spines[["left", "bottom"]].set_visible(False)


def _library_selection(n_features: int, score: Score) -> list[int]:
    """The order in which scikit-learn's SequentialFeatureSelector adds features under `score`."""
    from sklearn.dummy import DummyClassifier
    from sklearn.feature_selection import SequentialFeatureSelector

    # Each column holds its own number, so the scorer can tell which subset it was handed.
    # The selector always leaves one column out, so it gets a spare that can never win.
    numbers = np.tile(np.arange(n_features + 1), (2, 1))
    seen: list[list[int]] = []

    def scorer(_model: object, X: np.ndarray, _y: object) -> float:
        seen.append(X[0].tolist())
        return -np.inf if n_features in seen[-1] else score(seen[-1])

    selector = SequentialFeatureSelector(
        DummyClassifier(), tol=1e-12, scoring=scorer, cv=[([0], [1])]
    )
    kept = selector.fit(numbers, [0, 0]).get_support(indices=True).tolist()
    # The spare is tried once a round, beside all that was chosen before that round.
    rounds = [subset for subset in seen if n_features in subset]
    return sorted(kept, key=lambda j: sum(j not in subset for subset in rounds))
