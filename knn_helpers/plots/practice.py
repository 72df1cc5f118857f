"""Figures of unit 8: the loan decisions and the published digit accuracies."""

import time
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from knn_helpers import datasets
from knn_helpers.display import Function, Note, Picture, runs_student_code
from knn_helpers.plots import style
from knn_helpers.plots.style import COLORS, GREY, INK, MARKERS, figure, picture

__all__ = [
    "beside_published_digits",
    "confusion_table",
    "your_digit_accuracies",
    "your_loan_decisions",
]

# Test accuracy in per cent for k = 1 to 11, from the optdigits documentation (Alpaydin and Kaynak).
PUBLISHED_DIGITS = (98.00, 97.38, 97.83, 97.61, 97.89, 97.77, 97.66, 97.66, 97.72, 97.55, 97.89)
_DIGIT_KS = range(1, len(PUBLISHED_DIGITS) + 1)
_DIGIT_BLOCK_ROWS = 20
_PATIENCE_SECONDS = 120
_LOAN_COLUMNS = [
    "duration",
    "credit_amount",
    "installment_commitment",
    "checking_status",
    "credit_history",
    "savings_status",
]


def _draw_confusion(ax: Axes, counts: np.ndarray, classes: Sequence[Any]) -> str:
    """Draw the matrix, and return it in words."""
    ax.imshow(counts, cmap="Blues", vmin=0, vmax=2 * counts.max(), aspect="auto")
    cells = []
    for (row, column), count in np.ndenumerate(counts):
        ax.text(column, row, f"{count:g}", ha="center", va="center", fontsize=15, color=INK)
        cells.append(f"{count:g} {classes[row]} predicted {classes[column]}")
    ax.set_xticks(range(len(classes)), classes)
    ax.set_yticks(range(len(classes)), classes)
    ax.set(xlabel="predicted label", ylabel="true label")
    return ", ".join(cells)


def confusion_table(counts: ArrayLike, classes: Sequence[Any]) -> Picture:
    """A confusion matrix, with the true labels as rows."""
    fig, ax = figure(size=(3.8, 3))
    words = _draw_confusion(ax, np.asarray(counts), classes)
    return picture(fig, f"A confusion matrix: {words}.")


def beside_published_digits(accuracies: Mapping[str, ArrayLike]) -> Picture:
    """Accuracies (from 0 to 1) on optdigits for k = 1 to 11, plotted over the published table."""
    fig, (ax, below) = figure(1, 2, size=(8.6, 4.4), height_ratios=[3, 1])
    hollow: dict[str, Any] = {"markersize": 13, "markerfacecolor": "none", "color": INK}
    ax.plot(_DIGIT_KS, PUBLISHED_DIGITS, "o", label="published", **hollow)
    published = [f"{value:.2f}" for value in PUBLISHED_DIGITS]
    rows, facts = {"k": list(map(str, _DIGIT_KS)), "published": published}, []
    for i, (name, values) in enumerate(accuracies.items()):
        percent = 100 * np.asarray(values)
        ax.plot(_DIGIT_KS, percent, color=COLORS[i], marker=MARKERS[i], linewidth=1, label=name)
        rows[name] = [f"{value:.2f}" for value in percent]
        same = sum(a == b for a, b in zip(rows[name], published, strict=True))
        facts.append(f"{name}: {same} of {len(published)} match the published figures.")
    ax.set(xticks=_DIGIT_KS, xlim=(0.5, len(published) + 0.5), xlabel="k", ylabel="accuracy (%)")
    ax.margins(y=0.12)
    style.legend(fig, "upper center")
    below.axis("off")
    table = below.table(
        list(rows.values()), rowLabels=list(rows), cellLoc="center", bbox=(0, 0, 1, 1)
    )
    for cell in table.get_celld().values():
        cell.set_edgecolor("#dddddd")
    listed = " ".join(f"{name}: {', '.join(row)}." for name, row in rows.items())
    return picture(fig, f"Test accuracy on optdigits against k. {listed}", " ".join(facts))


@runs_student_code
def your_digit_accuracies(knn_for_each_k: Function, predict_in_blocks: Function) -> Picture | Note:
    """Your KNN on all of optdigits, beside the published table."""
    X_train, X_test, y_train, y_test = datasets.optdigits()

    def predict(block: ArrayLike) -> Any:
        # A wrong predict_in_blocks must not be able to fill the student's memory.
        if len(np.asarray(block)) > _DIGIT_BLOCK_ROWS:
            raise ValueError(f"a block has more than the {_DIGIT_BLOCK_ROWS} rows asked for")
        return knn_for_each_k(X_train, y_train, block, list(_DIGIT_KS))

    start = time.process_time()
    predict(X_test[:_DIGIT_BLOCK_ROWS])
    seconds = (time.process_time() - start) * len(X_test) / _DIGIT_BLOCK_ROWS
    if seconds > _PATIENCE_SECONDS:
        return Note(
            f"Your knn_for_each_k would need about {seconds / 60:.0f} minutes for all the digits. "
            "That costs no points, but to see this picture, let NumPy compute the distances."
        )
    predicted = np.asarray(predict_in_blocks(predict, X_test, _DIGIT_BLOCK_ROWS))
    return beside_published_digits({"yours": np.mean(predicted == y_test[:, None], axis=0)})


@runs_student_code
def your_loan_decisions(
    select_and_tune: Function, scaled_predictions: Function, confusion_counts: Function
) -> Picture:
    """Your pipeline on German credit: 500 loans train, 250 validate and 250 test, once."""
    classes = ["bad", "good"]
    confusion_counts(classes, classes, classes)  # If it is unwritten, say so before the search.
    loans = datasets.german_credit().sample(frac=1, random_state=1)
    columns = pd.get_dummies(loans[_LOAN_COLUMNS], prefix_sep=": ")
    X_train, X_val, X_test = np.split(columns.to_numpy(dtype=float), [500, 750])
    y_train, y_val, y_test = np.split(np.array(loans["outcome"].tolist()), [500, 750])
    features, k = select_and_tune(X_train, y_train, X_val, y_val, [1, 3, 5, 9, 15, 25, 41])
    features, k = [int(feature) for feature in features], int(k)

    scores = []
    for X, y in [(X_val, y_val), (X_test, y_test)]:
        predicted = np.asarray(scaled_predictions(X_train, y_train, X, features, [k]))[:, 0]
        scores.append([np.mean(y == "good"), np.mean(predicted == y)])
    (_, on_validation), (baseline, on_test) = scores
    fig, (bars, matrix) = figure(2, size=(8.6, 3.8), width_ratios=[3, 2])
    looks = [("lend to everyone", -0.2, GREY, ""), ("your pipeline", 0.2, COLORS[0], "//")]
    for heights, (name, shift, color, hatch) in zip(np.transpose(scores), looks, strict=True):
        look = {"label": name, "color": color, "hatch": hatch, "edgecolor": "white"}
        bars.bar_label(bars.bar([shift, 1 + shift], heights, 0.4, **look), fmt="{:.1%}")
    bars.set_xticks([0, 1], ["250 validation loans", "250 test loans"])
    bars.set(ylim=(0, 1), ylabel="accuracy")
    style.percent_ticks(bars.yaxis)
    bars.legend(loc="upper center", ncols=2, frameon=False)
    counts = np.asarray(confusion_counts(y_test, predicted, classes), dtype=float)
    words = _draw_confusion(matrix, counts, classes)
    matrix.set_title("The test loans")
    return picture(
        fig,
        f"Bars of accuracy, and the confusion matrix of the test loans: {words}.",
        f"You chose k = {k} and these features: {'; '.join(columns.columns[features])}. "
        f"Accuracy: {on_validation:.1%} on validation and {on_test:.1%} on test, where lending "
        f"to everyone scores {baseline:.1%}.",
    )
