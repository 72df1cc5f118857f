"""Problems on how well a classifier does, or could do."""

import numpy as np
import pandas as pd
from numpy.random import Generator

from knn_helpers.drill.problem import Problem, joined, show

_ACCURACY_FOR_ERROR = "That is the accuracy. Give the error."


def baseline_problem(rng: Generator) -> Problem:
    table = pd.DataFrame(
        {"training rows": rng.choice(np.arange(10, 90), 3, replace=False)},
        index=pd.Index(["A", "B", "C"], name="label"),
    ).assign(**{"test rows": rng.integers(3, 20, 3)})
    training, test = table["training rows"], table["test rows"]
    label, total = training.idxmax(), test.sum()
    answer = test[label] / total
    slips: list[tuple[float | str, str]] = [
        (training.max() / training.sum(), "That is its accuracy on the training rows."),
        (1 - answer, "That is the error. Give the accuracy."),
    ]
    if test.max() > test[label]:
        slips.append((test.max() / total, "The baseline learns its label from the training rows."))
    return Problem(
        "The table counts the rows of each label. What is the test accuracy of the majority "
        "baseline, from 0 to 1?",
        table,
        answer,
        [
            f"The commonest training label is {label}, so the baseline always says {label}.",
            f"Test rows: {joined(test, ' + ')} = {total}.",
            f"Those of label {label} are right: {test[label]} / {total} = {show(answer)}.",
        ],
        slips,
    )


def leave_one_out_problem(rng: Generator) -> Problem:
    from sklearn.neighbors import NearestNeighbors

    # No two gaps are equal, so each point has one nearest neighbour.
    places = np.cumsum(rng.choice(np.arange(1, 10), rng.integers(5, 8), replace=False))
    n = len(places)
    table = pd.DataFrame({"x": places, "label": rng.choice(["A", "B"], n)})
    table.index = pd.RangeIndex(1, n + 1, name="row")
    labels = table.set_index("x")["label"]
    _, others = NearestNeighbors(n_neighbors=1).fit(places[:, None]).kneighbors()
    nearest = dict(zip(places, places[others[:, 0]], strict=True))
    wrong = [x for x in places if labels[x] != labels[nearest[x]]]
    answer = len(wrong) / n
    return Problem(
        "These points lie on a line. What is the leave-one-out error rate of 1-NN, from 0 to 1?",
        table,
        answer,
        [
            f"Each point's nearest other: {'; '.join(f'{x} uses {nearest[x]}' for x in places)}.",
            f"The two labels differ for the points at: {joined(wrong)}.",
            f"Divide by the number of points: {len(wrong)} / {n} = {show(answer)}.",
        ],
        [
            (0, "That is the training error. A point that is left out cannot vote for itself."),
            (1 - answer, _ACCURACY_FOR_ERROR),
            (len(wrong), "That is the number of mistakes. Give it as a fraction of the points."),
        ],
    )


def bayes_problem(rng: Generator) -> Problem:
    chances = (1 + rng.multinomial(7, rng.dirichlet([1, 1, 1], 5))) / 10
    table = pd.DataFrame(chances, columns=["P(A)", "P(B)", "P(C)"])
    table.index = pd.RangeIndex(1, 6, name="point")
    likeliest = table.max(axis="columns")
    misses = likeliest.rsub(1)
    answer = misses.mean()
    return Problem(
        "Only five inputs occur, all equally often, with these true class probabilities. What is "
        "the Bayes error, from 0 to 1?",
        table,
        answer,
        [
            f"The likeliest class at each point has the probability: {joined(likeliest)}.",
            f"So it is wrong with the probability: {joined(misses)}.",
            f"Average: ({joined(misses, ' + ')}) / 5 = {show(answer)}.",
        ],
        [
            (1 - answer, _ACCURACY_FOR_ERROR),
            (misses.sum(), "That is the sum over the points, not the mean."),
            (chances.min(axis=1).mean(), "Both losing classes count, not only the least likely."),
        ],
    )


def edge_problem(rng: Generator) -> Problem:
    from scipy.optimize import brentq

    n, d = 500 * int(rng.integers(2, 21)), int(rng.integers(3, 31))
    fraction = rng.choice([0.002, 0.004, 0.01, 0.02, 0.05, 0.1])
    k, answer = round(fraction * n), brentq(lambda edge: edge**d - fraction, 0, 1)
    return Problem(
        "Suppose that n points are spread evenly through a unit cube in d dimensions. How long is "
        "the edge of an inner cube that holds k of them on average?",
        pd.DataFrame({"value": [n, d, k]}, index=["n", "d", "k"]),
        answer,
        [
            f"The inner cube's volume is its fraction of the points: {k} / {n} = {show(fraction)}.",
            f"Its edge is that volume to the power 1/{d}: {show(answer)}.",
        ],
        [
            (fraction, "That is the inner cube's volume, not its edge."),
            (fraction**0.5, "You took a square root, which is right in two dimensions only."),
            (k ** (1 / d), "You took the root of the count. Use the fraction of all the points."),
        ],
    )
