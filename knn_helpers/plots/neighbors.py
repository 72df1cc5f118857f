"""Figures for unit 3: neighbours, votes and means."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from knn_helpers import datasets
from knn_helpers.display import Function, Picture, runs_student_code
from knn_helpers.plots import style
from knn_helpers.plots.style import COLORS, figure, picture

__all__ = [
    "bmi_regression_curves",
    "iris_accuracy_by_k",
    "iris_test_results",
    "lettered_flowers",
    "party_from_votes",
]

SPECIES = ("setosa", "versicolor", "virginica")
PETAL_AXES = {"xlabel": "petal length (cm)", "ylabel": "petal width (cm)"}
BMI_LABEL = "body mass index (kg/m²)"
PROGRESSION_LABEL = "progression after a year (score)"


def one_each(answers: Any, queries: Any) -> np.ndarray:
    """A student's predictions as an array, if there is one for each query."""
    found = np.array(list(answers))
    if found.shape != (len(queries),):
        raise ValueError(f"expected {len(queries)} predictions, not an array of {found.shape}")
    return found


def lettered_flowers(flowers: pd.DataFrame, query: ArrayLike) -> Picture:
    """A few irises by their petals, each marked with its index, and a flower to be named."""
    petals = flowers[["petal_length", "petal_width"]].to_numpy()
    fig, ax = figure(size=(6.6, 3.7))
    style.scatter_classes(ax, petals, flowers["species"], SPECIES, s=80)
    for letter, (x, y) in zip(flowers.index, petals, strict=True):
        ax.annotate(str(letter), (x, y), xytext=(-15, 5), textcoords="offset points")
    style.mark_query(ax, query, "new flower")
    ax.set(aspect="equal", **PETAL_AXES)
    ax.margins(0.1)
    style.legend(fig, "right upper")
    alt = f"Petal length and width of {len(flowers)} lettered irises, and a star for a new flower."
    return picture(fig, alt)


def iris_accuracy_by_k(ks: Sequence[int], curves: Mapping[str, Sequence[float]]) -> Picture:
    """Test accuracy against k, with a line for each named way of voting."""
    fig, ax = figure(size=(7.4, 3.3))
    for i, (name, accuracies) in enumerate(curves.items()):
        ax.plot(ks, accuracies, color=COLORS[i], linestyle=("-", "--")[i % 2], label=name)
    ax.set(xlabel="k (neighbours)", ylabel="accuracy on the test irises", ylim=(0, 1.03))
    style.percent_ticks(ax.yaxis)
    ax.legend(loc="lower left", frameon=False)
    ends = "; ".join(f"{name}, {c[0]:.0%} to {c[-1]:.0%}" for name, c in curves.items())
    return picture(fig, f"Test accuracy as k goes from {ks[0]} to {ks[-1]}: {ends}.")


@runs_student_code
def iris_test_results(
    knn_classify: Function,
    X_train: np.ndarray,
    y_train: np.ndarray,
    X_test: np.ndarray,
    y_test: np.ndarray,
    k: int,
) -> Picture:
    """The test irises under the names that `knn_classify` gives them, with its mistakes ringed."""
    predicted = one_each(knn_classify(X_train.copy(), y_train.copy(), X_test.copy(), k), X_test)
    wrong = predicted.astype(str) != y_test
    fig, ax = figure(size=(8.2, 3.7))
    ax.scatter(*X_train[:, 2:].T, s=10, color="#BBBBBB", label="reference flowers")
    style.scatter_classes(ax, X_test[:, 2:], predicted.astype(str), SPECIES, s=46)
    style.ring(ax, X_test[wrong, 2:], "wrong", s=190)
    ax.set(title=f"Your predictions with k = {k}", **PETAL_AXES)
    style.legend(fig, "right upper")
    return picture(
        fig,
        "The test irises by petal size, marked by predicted species, with the mistakes ringed.",
        f"Your classifier names {(~wrong).sum()} of {len(wrong)} test flowers correctly "
        f"({(~wrong).mean():.0%}). It uses all four measurements; the picture shows two.",
    )


@runs_student_code
def bmi_regression_curves(knn_regress: Function, ks: Sequence[int]) -> Picture:
    """What `knn_regress` predicts from BMI alone, in a panel for each k."""
    patients = datasets.diabetes()
    X, y = patients[["bmi"]].to_numpy(), patients["progression"].to_numpy()
    queries = np.linspace(15, 55, 241)[:, None]
    curves = [one_each(knn_regress(X.copy(), y.copy(), queries.copy(), k), queries) for k in ks]
    fig, axes = figure(1, len(ks), (7.4, 0.5 + 1.8 * len(ks)), sharex=True, squeeze=False)
    for ax, k, curve in zip(axes[:, 0], ks, curves, strict=True):
        ax.scatter(X, y, s=7, color="#BBBBBB")
        ax.plot(queries, curve.astype(float), color=COLORS[0], linewidth=1.4)
        ax.set_title(f"k = {k}", loc="left")
    axes[-1, 0].set_xlabel(BMI_LABEL)
    fig.supylabel(PROGRESSION_LABEL, fontsize="medium")
    spans = "; ".join(
        f"k = {k}, from {c.min():.0f} to {c.max():.0f}" for k, c in zip(ks, curves, strict=True)
    )
    return picture(
        fig,
        f"Predicted progression against BMI. The predictions span: {spans}.",
        "Grey dots are patients. The lines are your predictions.",
    )


@runs_student_code
def party_from_votes(model_class: Function, ks: Sequence[int]) -> Picture:
    """The accuracy of the student's class on the House votes, under the Hamming distance."""
    from scipy.spatial.distance import hamming

    members = datasets.house_votes().sample(260, random_state=0)
    X = members.drop(columns="party").map(["n", "y", "?"].index).to_numpy(dtype=int)
    y = np.array(members["party"].tolist())
    scores = []
    for k in ks:
        # SciPy's Hamming distance is a fraction, which orders the rows as the count does.
        model = model_class(k, hamming)
        model.fit(X[:200].copy(), y[:200].copy())
        scores.append(float(model.score(X[200:].copy(), y[200:].copy())))
    fig, ax = figure(size=(6.4, 1.1 + 0.4 * len(ks)))
    bars = ax.barh([f"k = {k}" for k in ks], scores, color=COLORS[0])
    ax.bar_label(bars, [f"{score:.0%}" for score in scores], padding=3)
    ax.set(xlabel="accuracy on 60 other members", xlim=(0, 1.05))
    style.percent_ticks(ax.xaxis)
    ax.invert_yaxis()
    results = ", ".join(f"{score:.0%} at k = {k}" for k, score in zip(ks, scores, strict=True))
    return picture(fig, f"Bars of your classifier's accuracy in naming the party: {results}.")
