"""Widgets for unit 4: the same query under plain, weighted and radius votes."""

from collections.abc import Callable
from typing import Any

import numpy as np

from knn_helpers.display import Note, Picture, runs_student_code
from knn_helpers.plots.weighted import Ballot, ballots_side_by_side, three_neighbors
from knn_helpers.widgets.explorer import Explorer, slider, steps

__all__ = ["one_against_two", "three_votes"]


@runs_student_code
def one_against_two(weighted_vote: Callable[..., Any] | None = None) -> Explorer | Note:
    """A near Yes against two farther Nos. scikit-learn votes if no function is given."""
    from sklearn.neighbors import KNeighborsClassifier

    labels = ["Yes", "No", "No"]

    @runs_student_code
    def draw(nearest: float) -> Picture:
        distances = np.array([nearest, 3, 4])
        if weighted_vote:
            winner = weighted_vote(np.array(labels), distances.copy())
        else:
            model = KNeighborsClassifier(3, weights="distance").fit(distances[:, None], labels)
            winner = model.predict([[0]])[0]
        return three_neighbors(distances, labels, str(winner))

    explorer = Explorer(draw, nearest=slider("distance of the Yes", 0.2, 3.0, 1.0, 0.1))
    return explorer.shown if isinstance(explorer.shown, Note) else explorer


def _crowded_and_scattered() -> tuple[np.ndarray, np.ndarray]:
    """Synthetic points: 45 of one class close together, and 10 of another far apart."""
    crowded = np.random.default_rng(4).normal([3, 3.4], 0.95, (45, 2))
    scattered = [
        [5.9, 5.2], [4.4, 7.9], [7.9, 3.3], [8.2, 6.6], [6.6, 8.6],
        [9.3, 8.9], [2.3, 9.0], [9.3, 1.4], [9.5, 4.9], [7.2, 0.9],
    ]  # fmt: skip
    return np.vstack([crowded, scattered]), np.repeat(["crowded", "scattered"], [45, 10])


def three_votes() -> Explorer:
    """Plain, weighted and radius votes on one query, side by side."""
    from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor, NearestNeighbors

    X, y = _crowded_and_scattered()
    search = NearestNeighbors().fit(X)

    def ballot(title: str, query: np.ndarray, rows: np.ndarray, radius: float, how: str) -> Ballot:
        if not len(rows):
            return Ballot(title, rows, np.empty(0), radius, {})
        model = KNeighborsClassifier(len(rows), weights=how)
        shares = model.fit(X[rows], y[rows]).predict_proba([query])[0]
        by_class = dict(zip(model.classes_.tolist(), shares, strict=True))
        # With a target column for each voter, the predicted mean is each voter's weight.
        voters = KNeighborsRegressor(len(rows), weights=how).fit(X[rows], np.eye(len(rows)))
        (weights,), (winner,) = voters.predict([query]), model.predict([query])
        return Ballot(title, rows, weights, radius, by_class, winner)

    def draw(across: float, up: float, k: int, radius: float) -> Picture:
        query = np.array([across, up])
        (distances,), (nearest,) = search.kneighbors([query], k)
        (within,) = search.radius_neighbors([query], radius, return_distance=False)
        ballots = [
            ballot(f"Plain, k = {k}", query, nearest, distances[-1], "uniform"),
            ballot(f"Weighted, k = {k}", query, nearest, distances[-1], "distance"),
            ballot(f"Radius {radius:g}", query, within, radius, "uniform"),
        ]
        return ballots_side_by_side(X, y, query, ballots)

    return Explorer(
        draw,
        across=slider("feature 1", 0.0, 10.0, 5.4, 0.2),
        up=slider("feature 2", 0.0, 10.0, 4.8, 0.2),
        k=steps("k", [*range(1, 11), 15, 25, len(X)], 3),
        radius=slider("radius", 0.2, 6.0, 1.0, 0.2),
    )
