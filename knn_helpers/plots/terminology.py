"""Figures of unit 1: borrowers, kinds of learning, test sets and families of models."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from knn_helpers import datasets
from knn_helpers.display import Function, Picture, runs_student_code
from knn_helpers.plots import style
from knn_helpers.plots.style import COLORS, GREY, INK, figure, picture

__all__ = [
    "borrowers",
    "kinds_of_learning",
    "model_families",
    "running_error",
    "species_in_split",
    "threshold_learning_curve",
]

MONEY = ["income", "wealth"]
OUTCOMES = {"Yes": "repaid", "No": "did not repay"}


def draw_borrowers(ax: Axes, loans: pd.DataFrame) -> None:
    """Income across and wealth up, in thousands, with a marker for each outcome."""
    size = 80 if len(loans) < 20 else 20
    outcomes = loans["repaid"].map(OUTCOMES)
    style.scatter_classes(
        ax, loans[MONEY] / 1000, outcomes, list(OUTCOMES.values()), s=size, zorder=2
    )
    ax.set(xlabel="income (thousands)", ylabel="wealth (thousands)")
    ax.margins(0.08)


def shade_predictions(ax: Axes, model: Any) -> None:
    """Tint the drawn part of the plane with the colour of the outcome that `model` predicts."""
    from sklearn.utils.extmath import cartesian

    across, up = np.linspace(*ax.get_xlim(), 200), np.linspace(*ax.get_ylim(), 200)
    grid = pd.DataFrame(cartesian([across, up]), columns=MONEY) * 1000
    refused = (model.predict(grid) == "No").reshape(200, 200).T
    colors = style.class_colors(OUTCOMES)
    ax.contourf(across, up, refused, levels=[-1, 0.5, 2], colors=colors, alpha=0.18, zorder=0)
    if refused.any() and not refused.all():
        ax.contour(across, up, refused, levels=[0.5], colors=GREY, linewidths=0.7, zorder=1)


def borrowers(loans: pd.DataFrame, applicant: ArrayLike) -> Picture:
    """Past borrowers, and an applicant given as (income, wealth)."""
    fig, ax = figure(size=(6.4, 4.4))
    draw_borrowers(ax, loans)
    # Hollow, because the applicant stands almost on top of a borrower.
    style.ring(ax, [np.asarray(applicant) / 1000], "applicant", marker="*", s=200, zorder=3)
    style.legend(fig, "right center")
    return picture(
        fig,
        f"Income against wealth for {len(loans)} borrowers, marked by whether they repaid, "
        "with a star for the applicant.",
    )


def kinds_of_learning() -> Picture:
    """What the learner is given in supervised, unsupervised and reinforcement learning."""
    fig, (labelled, bare, loop) = figure(3, size=(8.6, 2.9))
    rng = np.random.default_rng(1)
    groups = np.repeat([0, 1], 20)
    points = rng.normal(size=(40, 2)) + np.outer(groups, [4, 3])
    style.scatter_classes(labelled, points, groups)
    bare.scatter(*points.T, color=GREY, s=34, edgecolors="white", linewidths=0.5)
    for ax, title in [(labelled, "Supervised: with labels"), (bare, "Unsupervised: no labels")]:
        ax.set(title=title, xlabel="feature 1", ylabel="feature 2", xticks=[], yticks=[])
    loop.set(title="Reinforcement: rewards")
    loop.axis("off")
    box = {"boxstyle": "round,pad=0.6", "facecolor": "white", "edgecolor": INK}
    for height, name in [(0.83, "agent"), (0.1, "environment")]:
        loop.text(0.5, height, name, ha="center", va="center", bbox=box)
    arrow = {"arrowstyle": "-|>", "color": INK}
    loop.annotate("", (0.58, 0.2), (0.58, 0.74), arrowprops=arrow)
    loop.annotate("", (0.42, 0.74), (0.42, 0.2), arrowprops=arrow)
    loop.text(0.63, 0.47, "action", va="center")
    loop.text(0.37, 0.47, "new state\nand reward", ha="right", va="center")
    return picture(
        fig,
        "Three panels: two groups of points marked by label; the same points all grey; and a loop "
        "in which an agent sends an action to its environment and gets back a state and a reward.",
    )


def running_error(wrong: ArrayLike) -> Picture:
    """The error on growing test sets. `wrong` says, for many new cases, if the model erred."""
    mistakes, n_sets = np.asarray(wrong, dtype=float), 20
    risk, longest = mistakes.mean(), len(mistakes) // n_sets
    sizes = np.unique(np.geomspace(5, longest, 150).astype(int))
    totals = mistakes[: n_sets * longest].reshape(n_sets, longest).cumsum(axis=1)
    band = 2 * np.sqrt(risk * (1 - risk) / sizes)
    fig, ax = figure(size=(7, 3.8))
    lines = ax.plot(sizes, totals[:, sizes - 1].T / sizes[:, None], color=COLORS[0], lw=0.7)
    lines[0].set_label("one test set")
    ax.axhline(risk, color=INK, linestyle="--", label=f"risk, {risk:.1%}")
    ax.fill_between(sizes, risk - band, risk + band, color="#dddddd", label="two standard errors")
    ax.set(xscale="log", xlabel="borrowers in the test set", ylabel="test error", ylim=(0, None))
    ax.xaxis.set_major_formatter("{x:,.0f}")
    style.percent_ticks(ax.yaxis)
    style.legend(fig, "upper center")
    return picture(
        fig,
        f"The error of one model on {n_sets} test sets as each grows to {longest:,} rows. The "
        f"lines start far apart and close in on the risk, {risk:.1%}.",
    )


def model_families(train: pd.DataFrame, validation: pd.DataFrame) -> Picture:
    """Six kinds of model fitted to the same loans, each with its validation error."""
    from sklearn import ensemble, naive_bayes, neighbors, neural_network, svm, tree
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    families = {
        "Decision tree": tree.DecisionTreeClassifier(max_depth=3, random_state=0),
        "Random forest": ensemble.RandomForestClassifier(30, min_samples_leaf=3, random_state=0),
        "Naive Bayes": naive_bayes.GaussianNB(),
        "Linear SVM": svm.SVC(kernel="linear"),
        "Neural network": neural_network.MLPClassifier(
            (16,), learning_rate_init=0.02, max_iter=1000, random_state=0
        ),
        "15 nearest neighbours": neighbors.KNeighborsClassifier(15),
    }
    fig, axes = figure(3, 2, size=(8.6, 5.8), sharex=True, sharey=True)
    errors = []
    for ax in axes.flat:
        draw_borrowers(ax, train)
    for ax, (name, family) in zip(axes.flat, families.items(), strict=True):
        model = make_pipeline(StandardScaler(), family).fit(train[MONEY], train["repaid"])
        errors.append(f"{name}: {1 - model.score(validation[MONEY], validation['repaid']):.1%}")
        shade_predictions(ax, model)
        ax.set_title(errors[-1], fontsize=11)
        ax.label_outer()
    style.legend(fig, "upper center")
    return picture(
        fig,
        f"Where six models would lend, with their validation errors. {'; '.join(errors)}.",
        "Each model lends in the blue region. The titles give the error on the validation rows.",
    )


@runs_student_code
def species_in_split(shuffle_split: Function) -> Picture:
    """The species in each part of the iris table: cut as it stands, and by `shuffle_split`."""
    iris = datasets.iris()
    X, y = iris.iloc[:, :4].to_numpy(), np.array(iris["species"].tolist())
    *_, y_train, y_test = shuffle_split(X, y.copy(), 50, 0)
    splits = {"Last 50 rows held out": (y[:100], y[100:]), "Your shuffle_split": (y_train, y_test)}
    fig, axes = figure(2, size=(8, 3.2), sharey=True)
    names, said = np.unique(y), []
    colors = style.class_colors(names)
    for ax, (title, parts) in zip(axes, splits.items(), strict=True):
        in_test = []
        for i, (species, hatch) in enumerate(zip(names, ["", "//", ".."], strict=True)):
            counts = [list(part).count(species) for part in parts]
            look = {"color": colors[i], "hatch": hatch, "edgecolor": "white", "label": species}
            ax.bar_label(ax.bar(np.arange(2) + 0.27 * (i - 1), counts, 0.27, **look))
            in_test.append(f"{counts[1]} {species}")
        ax.set_xticks([0, 1], ["training rows", "test rows"])
        ax.set(title=title, ylim=(0, 57))
        said.append(f"{title}: the test rows are {', '.join(in_test)}.")
    axes[0].set_ylabel("flowers")
    style.legend(fig, "right center")
    return picture(fig, "Bar charts of the species in two splits of iris. " + " ".join(said))


@runs_student_code
def threshold_learning_curve(
    shuffle_split: Function,
    best_threshold: Function,
    wealth_rule: Function,
    accuracy: Function,
    baseline_accuracy: Function,
) -> Picture:
    """Training, test and baseline accuracy of the learned threshold, as the training set grows."""
    sizes, n_test, n_banks = [2, 4, 8, 16, 32, 64, 128], 200, 40
    candidates = range(-200_000, 600_001, 25_000)

    def one_bank(n_train: int, seed: int) -> list[float]:
        loans = datasets.synthetic_loans(n_train + n_test, seed)
        X, y = loans[["wealth"]].to_numpy(copy=True), np.array(loans["repaid"].tolist())
        X_train, X_test, y_train, y_test = map(np.array, shuffle_split(X, y, n_test, seed))
        threshold = best_threshold(X_train[:, 0], y_train, list(candidates))
        return [
            accuracy(y_train, wealth_rule(X_train[:, 0], threshold)),
            accuracy(y_test, wealth_rule(X_test[:, 0], threshold)),
            baseline_accuracy(y_train, y_test),
        ]

    runs = [[one_bank(n, seed) for seed in range(n_banks)] for n in sizes]
    curves = np.array(runs, dtype=float).mean(axis=1).T
    fig, ax = figure(size=(7, 3.9))
    names = ["rule, on training rows", "rule, on test rows", "baseline, on test rows"]
    for curve, name, look, color in zip(curves, names, ["o-", "s-", "^--"], COLORS, strict=False):
        ax.plot(sizes, curve, look, color=color, label=name)
    ax.set(xlabel="borrowers in the training set", ylabel="accuracy")
    style.log_ticks(ax, sizes)
    style.percent_ticks(ax.yaxis)
    ax.grid(axis="y", color="#e5e5e5")
    style.legend(fig, "upper center")
    ends = [
        f"With {sizes[i]} training rows: training {curves[0, i]:.0%}, test {curves[1, i]:.0%}, "
        f"baseline {curves[2, i]:.0%}."
        for i in (0, -1)
    ]
    return picture(
        fig,
        "Training, test and baseline accuracy against the size of the training set.",
        f"Each point is the mean over {n_banks} synthetic banks with {n_test} test rows each. "
        + " ".join(ends),
    )
