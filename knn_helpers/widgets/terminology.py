"""Widgets of unit 1: a threshold moved by hand, and a tree that overfits."""

from functools import partial

import numpy as np
import pandas as pd
from matplotlib.ticker import MaxNLocator

from knn_helpers.display import Function, Note, Picture, runs_student_code
from knn_helpers.plots import style
from knn_helpers.plots.style import COLORS, GREY, INK, figure, picture
from knn_helpers.plots.terminology import MONEY, OUTCOMES, draw_borrowers, shade_predictions
from knn_helpers.widgets.controls import slider
from knn_helpers.widgets.explorer import Explorer, student_explorer

__all__ = ["tree_depth", "wealth_threshold"]

_LOWEST, _HIGHEST, _STEP = -200, 600, 10  # thousands


@runs_student_code
def wealth_threshold(
    loans: pd.DataFrame, rule: Function | None = None, loss: Function | None = None
) -> Explorer | Note:
    """Move the wealth above which the bank lends, and watch the loss.

    `rule(wealth, threshold)` and `loss(y_true, y_pred)` stand in for scikit-learn's, if given.
    """
    from sklearn.metrics import zero_one_loss

    rule, loss = rule or _library_rule, loss or partial(zero_one_loss, normalize=False)
    wealth, repaid = loans["wealth"].to_numpy(), np.array(loans["repaid"].tolist())
    thresholds = range(_LOWEST, _HIGHEST + 1, _STEP)
    verdicts = {t: np.array(rule(wealth.copy(), 1000 * t)) for t in thresholds}
    losses = {t: float(loss(repaid.copy(), verdicts[t].copy())) for t in thresholds}

    def draw(threshold: int) -> Picture:
        fig, (plane, curve) = figure(2)
        draw_borrowers(plane, loans)
        plane.axhline(threshold, color=INK, label="threshold: lend above it")
        misjudged = loans.loc[verdicts[threshold] != repaid, MONEY].to_numpy() / 1000
        style.ring(plane, misjudged, "mistake", s=260 if len(loans) < 20 else 70, linewidths=0.8)
        low, high = min(_LOWEST, wealth.min() / 1000), max(_HIGHEST, wealth.max() / 1000)
        plane.set_ylim(low - 80, high + 110)
        curve.step(thresholds, list(losses.values()), where="post", color=GREY)
        curve.plot(threshold, losses[threshold], "o", color=INK)
        curve.set(xlabel="threshold (thousands)", ylabel="zero-one loss (mistakes)")
        curve.set_ylim(bottom=-0.04 * max(1, *losses.values()))
        curve.yaxis.set_major_locator(MaxNLocator(6, integer=True))
        style.legend(fig, "upper center")
        return picture(
            fig,
            "Borrowers with the threshold as a level line and the mistakes ringed, beside the "
            "loss at every threshold.",
            f"Lending when wealth exceeds {1000 * threshold:,} is wrong about "
            f"{losses[threshold]:g} of {len(loans)} borrowers.",
        )

    control = slider("threshold (thousands)", _LOWEST, _HIGHEST, 400, _STEP)
    return student_explorer(draw, threshold=control)


def _library_rule(wealth: np.ndarray, threshold: float) -> np.ndarray:
    from sklearn.preprocessing import LabelBinarizer

    return LabelBinarizer().fit(list(OUTCOMES)).inverse_transform(wealth, threshold)


def tree_depth(train: pd.DataFrame, validation: pd.DataFrame) -> Explorer:
    """Let a decision tree ask more questions, and compare training with validation error."""
    from sklearn.tree import DecisionTreeClassifier

    depths = range(1, 13)
    trees = [
        DecisionTreeClassifier(max_depth=depth, random_state=0).fit(train[MONEY], train["repaid"])
        for depth in depths
    ]
    seen, unseen = (
        [1 - tree.score(rows[MONEY], rows["repaid"]) for tree in trees]
        for rows in (train, validation)
    )

    def draw(depth: int) -> Picture:
        fig, (plane, curve) = figure(2)
        draw_borrowers(plane, train)
        # The crowded middle is where a deep tree draws its strips.
        middle = train[MONEY].quantile([0.03, 0.95]) / 1000
        plane.set(xlim=tuple(middle["income"]), ylim=tuple(middle["wealth"]))
        shade_predictions(plane, trees[depth - 1])
        curve.plot(depths, seen, "^--", color=COLORS[2], label="training error")
        curve.plot(depths, unseen, "D-", color=COLORS[3], label="validation error")
        curve.axvline(depth, color=INK, linewidth=1)
        curve.set(xlabel="greatest depth (questions in a row)", ylabel="error")
        curve.xaxis.set_major_locator(MaxNLocator(integer=True))
        style.percent_ticks(curve.yaxis)
        style.legend(fig, "upper center")
        return picture(
            fig,
            "The training rows and the region where the tree lends, beside its training and "
            "validation error at every depth.",
            f"Depth {depth}: training error {seen[depth - 1]:.1%}, validation error "
            f"{unseen[depth - 1]:.1%}. The tree lends in the blue region; the most extreme "
            "borrowers are out of view.",
        )

    return Explorer(draw, depth=slider("depth", 1, depths[-1], 1))
