"""Problems on votes and regression. A draw with a tie or a close call is thrown away."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.random import Generator

from knn_helpers.drill.problem import Problem, joined, show

_CLASSES = ("A", "B", "C")
# Their reciprocals are short decimals, so the weights need no rounding.
_DISTANCES = (0.2, 0.25, 0.4, 0.5, 1, 1.25, 2, 2.5, 4, 5)
_CLEAR_LEAD = 0.001  # as a share; totals that differ at all differ by more
_CLOSE_RACE = 0.6  # of the winner's weight; a runner-up with less is beaten at a glance
_THINNED = 0.7  # of the many draws that the nearest neighbour wins, or that guess would do


@dataclass(frozen=True, eq=False)
class _Search:
    """Seven points, the words that set the search, and the steps that find the neighbours."""

    table: pd.DataFrame
    setting: str
    nearest: pd.DataFrame
    working: list[str]


def _search(rng: Generator, name: str, values: np.ndarray) -> _Search | None:
    from scipy.spatial.distance import cdist
    from scipy.stats import rankdata

    points, query = rng.integers(0, 10, (len(values), 2)), rng.integers(2, 8, 2)
    table = pd.DataFrame(points, columns=["x", "y"]).assign(**{name: values})
    table.index = pd.RangeIndex(1, len(table) + 1, name="row")
    k, metric = int(rng.choice([3, 5])), rng.choice(["Euclidean", "Manhattan"])
    if metric == "Euclidean":
        measure, power, words = "sqeuclidean", 2, "Squared distances (enough for ranking)"
    else:
        measure, power, words = "cityblock", 1, "Distances"
    distances = pd.Series(cdist([query], points, measure)[0], index=table.index)
    row_at = dict(zip(rankdata(distances, "ordinal"), table.index, strict=True))
    nearest = [row_at[place] for place in range(1, k + 1)]
    if distances[row_at[k]] == distances[row_at[k + 1]] or table.duplicated(["x", "y"]).any():
        return None
    sums = [
        f"row {row}: {joined(parts, ' + ')} = {show(distances[row])}"
        for row, parts in zip(table.index, abs(points - query) ** power, strict=True)
    ]
    return _Search(
        table,
        f"The query is ({joined(query)}). Use {metric} distance, no scaling and k = {k}.",
        table.loc[nearest],
        [f"{words}: {'; '.join(sums)}.", f"The {k} nearest are rows {joined(nearest)}."],
    )


def _vote(table: pd.DataFrame, weights: str) -> tuple[str | None, pd.Series]:
    """scikit-learn's winner among all these rows, unless it is close, and each label's share."""
    from sklearn.neighbors import KNeighborsClassifier

    places = np.reshape(table.get("distance", table.index), (-1, 1))
    model = KNeighborsClassifier(len(table), weights=weights).fit(places, table["label"].tolist())
    winner = str(model.predict([[0]])[0])
    shares = pd.Series(model.predict_proba([[0]])[0], model.classes_)
    is_clear = (shares[winner] - shares.drop(winner) > _CLEAR_LEAD).all()
    return winner if is_clear else None, shares


def plain_vote_problem(rng: Generator) -> Problem | None:
    search = _search(rng, "label", rng.permutation([*_CLASSES, *_CLASSES, rng.choice(_CLASSES)]))
    if search is None:
        return None
    counts = search.nearest["label"].value_counts()
    winner, closest = _vote(search.nearest, "uniform")[0], search.nearest["label"].iloc[0]
    if winner is None or (winner == closest and rng.random() < _THINNED):
        return None
    tally = ", ".join(f"{count} for {label}" for label, count in counts.items())
    return Problem(
        f"{search.setting} Which label wins a plain vote?",
        search.table,
        winner,
        [*search.working, f"Their votes: {tally}. {winner} wins."],
        [(closest, "One very near row has that label, but all k vote.")] * (closest != winner),
        _CLASSES,
    )


def regression_problem(rng: Generator) -> Problem | None:
    search = _search(rng, "target", rng.integers(1, 31, 7))
    if search is None:
        return None
    targets = search.nearest["target"]
    mean = targets.mean()
    return Problem(
        f"{search.setting} What does plain KNN regression predict?",
        search.table,
        mean,
        [*search.working, f"Average: ({joined(targets, ' + ')}) / {len(targets)} = {show(mean)}."],
        [
            (targets.sum(), "That is the sum of the neighbours' targets, not their mean."),
            (targets.median(), "That is the median of the neighbours' targets, not their mean."),
            (search.table["target"].mean(), "You averaged every row, not only the k nearest."),
        ],
    )


def _distances(rng: Generator, count: int) -> np.ndarray:
    return np.sort(rng.choice(_DISTANCES, count, replace=False))


def _neighbors(
    distances: np.ndarray, name: str, values: np.ndarray
) -> tuple[pd.DataFrame, pd.Series]:
    """A table of neighbours that are already found, and their weights."""
    table = pd.DataFrame({"distance": distances, name: values})
    table.index = pd.RangeIndex(1, len(table) + 1, name="neighbour")
    return table, table["distance"].rdiv(1)


def _five_voters(rng: Generator) -> tuple[np.ndarray, np.ndarray]:
    return _distances(rng, 5), rng.permutation([*"AB", *rng.choice(_CLASSES, 3)])


def _weighted_tally(
    distances: np.ndarray, labels: np.ndarray
) -> tuple[pd.DataFrame, float, list[str]]:
    """The neighbours, their whole weight, and the steps that add it up by label."""
    table, weights = _neighbors(distances, "label", labels)
    sums = [
        f"{label}: {joined(part, ' + ')}" + (f" = {show(part.sum())}" if len(part) > 1 else "")
        for label, part in weights.groupby(table["label"])
    ]
    working = [f"Weights 1/d: {joined(weights)}.", f"Add them by label. {'; '.join(sums)}."]
    return table, weights.sum(), working


def _needs_the_weights(rng: Generator, distances: np.ndarray, labels: np.ndarray) -> bool:
    """Whether neither a glance nor a plain vote gives the winner. Most draws fail this."""
    totals = {label: np.sum(1 / distances[labels == label]) for label in _CLASSES}
    _, second, first = sorted(totals, key=totals.__getitem__)
    return (
        totals[second] >= _CLOSE_RACE * totals[first]
        and np.sum(labels == first) < len(labels) / 2
        and len(set(labels)) == len(_CLASSES)
        and (first != labels[0] or rng.random() > _THINNED)
    )


def weighted_vote_problem(rng: Generator) -> Problem | None:
    if not _needs_the_weights(rng, *(voters := _five_voters(rng))):
        return None
    table, _, working = _weighted_tally(*voters)
    (winner, _), (plain, _) = _vote(table, "distance"), _vote(table, "uniform")
    if winner is None:
        return None
    return Problem(
        "These are a query's 5 nearest neighbours. Which label wins a vote with weights 1/d?",
        table,
        winner,
        [*working, f"{winner} has the largest total."],
        [(plain, "That label wins the plain vote.")] if plain else [],
        _CLASSES,
    )


def vote_share_problem(rng: Generator) -> Problem:
    table, total, working = _weighted_tally(*_five_voters(rng))
    share = round(_vote(table, "distance")[1]["A"], 12)
    own = share * total
    return Problem(
        "These are a query's 5 nearest neighbours. With weights 1/d, what is the vote share of "
        "label A, from 0 to 1?",
        table,
        share,
        [*working, f"Divide by all the weight: {show(own)} / {show(total)} = {show(share)}."],
        [
            (own, "That is the weight of A. A share is a part of the whole."),
            (table["label"].eq("A").mean(), "That is the share in a plain vote."),
        ],
    )


def weighted_regression_problem(rng: Generator) -> Problem:
    from sklearn.neighbors import KNeighborsRegressor

    table, weights = _neighbors(_distances(rng, 3), "target", rng.integers(1, 21, 3))
    targets, total = table["target"], weights.sum()
    products = weights * targets
    model = KNeighborsRegressor(3, weights="distance").fit(table[["distance"]].to_numpy(), targets)
    answer = model.predict([[0]]).item()
    return Problem(
        "These are a query's 3 nearest neighbours. What does regression with weights 1/d predict?",
        table,
        answer,
        [
            f"Weights 1/d: {joined(weights, ' + ')} = {show(total)}.",
            f"Each weight times its target: {joined(products, ' + ')} = {show(products.sum())}.",
            f"Divide: {show(products.sum())} / {show(total)} = {show(answer)}.",
        ],
        [
            (targets.mean(), "That is the plain mean. Near neighbours should count for more."),
            (products.mean(), "You divided by k, not by the sum of the weights."),
            (np.average(targets, weights=table["distance"]), "You weighted by d, not by 1/d."),
        ],
    )
