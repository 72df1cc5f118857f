"""Figures of unit 7: what a search costs, where greed fails, and how selection flatters."""

import functools
from collections.abc import Callable, Sequence

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from knn_helpers.display import Function, Picture, runs_student_code
from knn_helpers.plots import style
from knn_helpers.plots.style import COLORS, GREY, INK, figure, picture

__all__ = [
    "leak_on_noise",
    "score_by_subset_size",
    "search_cost",
    "selection_optimism",
    "xor_features",
]

Score = Callable[[list[int]], float]


def search_cost() -> Picture:
    """The number of subsets that exhaustive and forward selection score."""
    d = np.arange(1, 31)
    fig, ax = figure(size=(6.6, 3.7))
    costs = {"exhaustive search": 2.0**d - 1, "forward selection, at most": d * (d + 1) / 2}
    for (name, cost), look, color in zip(costs.items(), ["s-", "o-"], COLORS[1::-1], strict=True):
        ax.plot(d, cost, look, color=color, markersize=4, label=name)
        ax.text(d[-1] + 0.6, cost[-1], f"{cost[-1]:,.0f}", va="center")
    ax.set(yscale="log", xlabel="number of features, d", ylabel="subsets scored (log scale)")
    ax.legend(frameon=False)
    ends = " and ".join(f"{cost[-1]:,.0f} ({name})" for name, cost in costs.items())
    return picture(fig, f"Subsets scored against the number of features, rising to {ends}.")


def xor_features(X: ArrayLike, y: ArrayLike, names: Sequence[str]) -> Picture:
    """The first two columns of `X`: each alone, and both together."""
    points, labels = np.asarray(X)[:, :2], np.asarray(y)
    classes = np.unique(labels)
    fig, (*alone, together) = figure(3, size=(8.6, 3.1))
    for ax, values, name in zip(alone, points.T, names, strict=False):
        bins = np.histogram_bin_edges(values, 6)
        for label, color, line in zip(
            classes, style.class_colors(classes), ["-", "--"], strict=False
        ):
            look = {"color": color, "linestyle": line, "linewidth": 2}
            ax.hist(values[labels == label], bins, histtype="step", **look)
        ax.set(title=f"{name} alone", xlabel=name, ylabel="rows")
    style.scatter_classes(together, points, labels, s=16)
    together.set(title="Both together", xlabel=names[0], ylabel=names[1])
    style.legend(fig, "right center", title="label")
    return picture(
        fig,
        "Two histograms in which the classes overlap, and a scatter plot in which they "
        "fill opposite quarters, like a chessboard.",
    )


def selection_optimism(validation: ArrayLike, test: ArrayLike) -> Picture:
    """Each subset's accuracy on the rows that choose the winner, and on fresh rows."""
    chosen_on, fresh = np.asarray(validation), np.asarray(test)
    winner = int(chosen_on.argmax())
    fig, ax = figure(size=(6.6, 3.9))
    ax.scatter(chosen_on, fresh, s=18, color=COLORS[0], alpha=0.5, lw=0, label="a subset")
    star = {"marker": "*", "s": 260, "color": INK, "label": "best on validation"}
    ax.scatter(chosen_on[winner], fresh[winner], **star)
    ends = [min(chosen_on.min(), fresh.min()), max(chosen_on.max(), fresh.max())]
    ax.plot(ends, ends, "--", color=GREY, label="equal on both")
    ax.set(xlabel="validation accuracy", ylabel="test accuracy")
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator(6, steps=[1, 5, 10]))
        style.percent_ticks(axis)
    style.legend(fig, "upper center")
    return picture(
        fig,
        f"Test accuracy against validation accuracy for {len(fresh)} subsets.",
        f"The winner scores {chosen_on[winner]:.0%} on the validation rows and "
        f"{fresh[winner]:.0%} on the test rows.",
    )


@runs_student_code
def score_by_subset_size(
    score: Score,
    names: Sequence[str],
    all_subsets: Function,
    forward_selection: Function,
    exhaustive_selection: Function,
) -> Picture:
    """Every subset's accuracy against its size, with the greedy path and the best subset."""
    cached = functools.cache(lambda subset: float(score(sorted(subset))))

    def remembered(features: Sequence[int]) -> float:
        return cached(frozenset(map(int, features)))

    path = [int(j) for j in forward_selection(len(names), remembered)]
    greedy_cost = cached.cache_info().currsize
    best = [int(j) for j in exhaustive_selection(len(names), remembered)]
    subsets = list(all_subsets(len(names)))
    spread = np.random.default_rng(0).uniform(-0.2, 0.2, len(subsets))
    sizes = np.array([len(subset) for subset in subsets]) + spread
    steps = range(1, len(path) + 1)

    fig, ax = figure(size=(7, 3.9))
    ax.scatter(sizes, [remembered(s) for s in subsets], s=14, color="#aaaaaa", label="a subset")
    climb = [remembered(path[:step]) for step in steps]
    ax.plot(steps, climb, "o-", color=COLORS[0], zorder=4, label="forward selection")
    star = {"marker": "*", "s": 380, "color": COLORS[1], "label": "exhaustive search"}
    ax.scatter(len(best), remembered(best), zorder=3, **star)
    ax.set(xlabel="features in the subset", ylabel="validation accuracy")
    ax.set_xticks(range(1, len(names) + 1))
    ax.margins(y=0.08)
    style.percent_ticks(ax.yaxis)
    style.legend(fig, "upper center")
    return picture(
        fig,
        "The validation accuracy of every subset against its size, with the path of forward "
        "selection and the choice of exhaustive search.",
        f"Forward selection scored {greedy_cost} subsets and reached {remembered(path):.1%} with "
        f"{', '.join(names[j] for j in path)}. Exhaustive search scored {len(subsets)} and "
        f"reached {remembered(best):.1%} with {', '.join(names[j] for j in best)}.",
    )


@runs_student_code
def leak_on_noise(nested_accuracy: Function) -> Picture:
    """Cross-validated accuracy on pure noise, with selection before and inside the folds."""
    n_tables, folds = 10, np.arange(50).reshape(5, 10).tolist()

    def both_ways(seed: int) -> tuple[float, float]:
        rng = np.random.default_rng(seed)
        X, y = rng.normal(size=(50, 5000)), rng.permutation(np.repeat([0, 1], 25))
        from_all_rows = _most_correlated(X, y)
        return (
            nested_accuracy(X, y, folds, lambda X_train, y_train: from_all_rows, 1),
            nested_accuracy(X, y, folds, _most_correlated, 1),
        )

    before, inside = np.array([both_ways(seed) for seed in range(n_tables)], dtype=float).T
    tables = np.arange(1, n_tables + 1)
    fig, ax = figure(size=(7, 3.9))
    ax.plot(tables, before, "s", color=COLORS[1], label="A: selected once, from all rows")
    ax.plot(tables, inside, "o", color=COLORS[0], label="B: selected within each fold")
    ax.set(xlabel="table of noise", ylabel="cross-validated accuracy", ylim=(0, 1.05))
    ax.set_xticks(tables)
    style.percent_ticks(ax.yaxis)
    ax.grid(axis="y", color="#e5e5e5")
    style.legend(fig, "upper center")
    return picture(
        fig,
        f"Cross-validated accuracy on {n_tables} tables of noise, by two procedures.",
        f"Procedure A averages {before.mean():.0%} and procedure B {inside.mean():.0%}.",
    )


def _most_correlated(X_train: ArrayLike, y_train: ArrayLike) -> list[int]:
    from sklearn.feature_selection import SelectKBest

    return SelectKBest(k=100).fit(X_train, y_train).get_support(indices=True).tolist()
