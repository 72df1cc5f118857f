"""Problems on distances and scaling. SciPy, scikit-learn and pandas supply the answers."""

import numpy as np
import pandas as pd
from numpy.random import Generator

from knn_helpers.drill.problem import Problem, joined, show

_SIGNS_KEPT = "A negative difference kept its sign. Take absolute values first."
_CATEGORIES = {
    "colour": ["red", "green", "blue"],
    "size": ["small", "medium", "large"],
    "shape": ["round", "square", "oval"],
    "material": ["wood", "steel", "glass"],
    "finish": ["matt", "gloss"],
    "lid": ["yes", "no"],
}


def _two_points(rng: Generator) -> tuple[pd.DataFrame, np.ndarray, np.ndarray]:
    a, b = rng.integers(-3, 8, (2, rng.integers(3, 5)))
    columns = [f"feature {i + 1}" for i in range(len(a))]
    return pd.DataFrame([a, b], index=["a", "b"], columns=columns), a, b


def _gaps(a: np.ndarray, b: np.ndarray) -> list[str]:
    return [
        f"Subtract, feature by feature: {joined(a - b)}.",
        f"Drop the signs: {joined(abs(a - b))}.",
    ]


def euclidean_problem(rng: Generator) -> Problem:
    from scipy.spatial import distance

    table, a, b = _two_points(rng)
    answer, total = distance.euclidean(a, b), distance.sqeuclidean(a, b)
    return Problem(
        "What is the Euclidean distance between a and b?",
        table,
        answer,
        [
            *_gaps(a, b),
            f"Square and add: {joined((a - b) ** 2, ' + ')} = {show(total)}.",
            f"Take the square root: √{show(total)} = {show(answer)}.",
        ],
        [
            (total, "That is the squared distance. One step is left."),
            (distance.cityblock(a, b), "That is the Manhattan distance. Square before you add."),
        ],
    )


def manhattan_problem(rng: Generator) -> Problem:
    from scipy.spatial import distance

    table, a, b = _two_points(rng)
    answer, signed = distance.cityblock(a, b), a.sum() - b.sum()
    return Problem(
        "What is the Manhattan distance between a and b?",
        table,
        answer,
        [*_gaps(a, b), f"Add: {joined(abs(a - b), ' + ')} = {show(answer)}."],
        [
            *((slip, _SIGNS_KEPT) for slip in {signed, -signed}),
            (distance.euclidean(a, b), "That is the Euclidean distance. Nothing is squared here."),
        ],
    )


def minkowski_problem(rng: Generator) -> Problem:
    from scipy.spatial import distance

    table, a, b = _two_points(rng)
    p = int(rng.integers(3, 5))
    answer = distance.minkowski(a, b, p)
    total = round(answer**p)
    return Problem(
        f"What is the Minkowski distance between a and b, with p = {p}?",
        table,
        answer,
        [
            *_gaps(a, b),
            f"Raise to the power {p} and add: {joined(abs(a - b) ** p, ' + ')} = {total}.",
            f"Raise {total} to the power 1/{p}: {show(answer)}.",
        ],
        [
            (total, "That is the sum of the powers. One step is left."),
            (total**0.5, f"You took a square root. The root must undo the power {p}."),
        ],
    )


def chebyshev_problem(rng: Generator) -> Problem:
    from scipy.spatial import distance

    table, a, b = _two_points(rng)
    answer = distance.chebyshev(a, b)
    return Problem(
        "What is the Chebyshev distance between a and b (Minkowski with p infinite)?",
        table,
        answer,
        [*_gaps(a, b), f"Only the largest counts: {show(answer)}."],
        [
            (distance.cityblock(a, b), "That is the Manhattan distance. Nothing is added here."),
            (min((a - b).max(), (b - a).max()), _SIGNS_KEPT),
        ],
    )


def hamming_problem(rng: Generator) -> Problem:
    columns = {name: rng.choice(values, 2) for name, values in _CATEGORIES.items()}
    table = pd.DataFrame(columns, index=["a", "b"])
    differing = [name for name in table if table[name].nunique() == 2]
    count, width = len(differing), len(_CATEGORIES)
    return Problem(
        "What is the Hamming distance between a and b, as a count?",
        table,
        count,
        [f"The rows differ in: {', '.join(differing) or 'nothing'}.", f"Count those: {count}."],
        [
            (width - count, "You counted the features that agree."),
            (count / width, "That is the fraction of features that differ. Give the count."),
        ],
    )


def cosine_problem(rng: Generator) -> Problem | None:
    from scipy.spatial import distance

    table, a, b = _two_points(rng)
    if not (a.any() and b.any()):
        return None
    gap, dot, (aa, bb) = distance.cosine(a, b), table.prod().sum(), table.pow(2).sum(axis=1)
    return Problem(
        "What is the cosine similarity of a and b?",
        table,
        1 - gap,
        [
            f"Multiply, feature by feature: {joined(table.prod())}. These add up to {dot}.",
            f"Length of a: √({joined(a**2, ' + ')}) = {show(aa**0.5)}.",
            f"Length of b: √({joined(b**2, ' + ')}) = {show(bb**0.5)}.",
            f"Divide by both: {dot} / ({show(aa**0.5)} × {show(bb**0.5)}) = {show(1 - gap)}.",
        ],
        [
            (gap, "That is the cosine distance, 1 minus the similarity."),
            (dot, "That is the dot product. It still depends on the two lengths."),
            (dot / (aa * bb), "You divided by the squared lengths."),
        ],
    )


def _column_and_query(rng: Generator) -> tuple[pd.DataFrame, pd.Series, int]:
    ages = pd.Series(rng.choice(np.arange(20, 41), 4, replace=False), index=range(1, 5))
    table = pd.DataFrame({"age": ages}).rename_axis("training row")
    return table, ages, int(rng.integers(16, 46))


def standardizing_problem(rng: Generator) -> Problem | None:
    from sklearn.preprocessing import StandardScaler

    table, ages, query = _column_and_query(rng)
    scaler = StandardScaler().fit(table.to_numpy())
    (mean,), (variance,), (spread,) = scaler.mean_, scaler.var_, scaler.scale_
    if not mean.is_integer() or spread < 3:
        return None
    offset, answer = query - mean, scaler.transform([[query]]).item()
    return Problem(
        f"A query has age {query}. Standardise it with the training rows' mean and population "
        "standard deviation (divide by the number of rows).",
        table,
        answer,
        [
            f"Mean: ({joined(ages, ' + ')}) / 4 = {show(mean)}.",
            f"Variance: ({joined((ages - mean) ** 2, ' + ')}) / 4 = {show(variance)}.",
            f"Standard deviation: √{show(variance)} = {show(spread)}.",
            f"Scale the query: ({query} − {show(mean)}) / {show(spread)} = {show(answer)}.",
        ],
        [
            (offset / variance, "You divided by the variance, not by its root."),
            (offset / ages.std(ddof=1), "You used the sample standard deviation. Divide by n."),
            (-answer, "The sign is wrong. Is the query above or below the mean?"),
        ],
    )


def min_max_problem(rng: Generator) -> Problem:
    from sklearn.preprocessing import MinMaxScaler

    table, ages, query = _column_and_query(rng)
    low, high = ages.min(), ages.max()
    answer = MinMaxScaler().fit(table.to_numpy()).transform([[query]]).round(12).item()
    working = [
        f"The training rows run from {low} to {high}, a range of {high - low}.",
        f"Scale the query: ({query} − {low}) / {high - low} = {show(answer)}.",
    ]
    slips: list[tuple[float | str, str]] = [
        ((query - low) / high, "You divided by the maximum, not by the range.")
    ]
    if not low <= query <= high:
        working.append("The query is outside the training range, so it lands outside 0 to 1.")
        slips.append((float(query > high), "The query must not help to set the range."))
    question = f"A query has age {query}. Scale it by min-max scaling fitted on the training rows."
    return Problem(question, table, answer, working, slips)
