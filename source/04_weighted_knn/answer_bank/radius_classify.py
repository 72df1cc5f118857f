"""Examples, wrong answers and unusual right answers for `radius_classify`."""

import math
import statistics

import numpy as np
import pandas as pd
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from knn_helpers.instructor.bank import Example, Exercise

from .shared import (
    _FLOAT_QUERIES,
    _FLOATS,
    _PIXEL_QUERIES,
    _PIXELS,
    ANY_INPUT,
    ANY_LABEL,
    COLUMNS,
    EUCLIDEAN,
    FRACTIONS,
    VOTE_TIE,
    _broadcast_distances,
    _sized_points,
    _vote,
    _wrapped_distances,
)


def _plurality(labels):
    return min(statistics.multimode(labels))


def _ball_votes(inside, y, fallback, vote=_plurality):
    return [vote(np.asarray(y)[row].tolist()) if row.any() else fallback for row in inside]


def radius_classify_open_ball(X_train, y_train, X_query, radius, fallback):
    """A row at exactly the radius does not vote in your code. It should."""
    return _ball_votes(cdist(X_query, X_train) < radius, y_train, fallback)


def radius_classify_squared(X_train, y_train, X_query, radius, fallback):
    """You compare squared distances with a radius that is not squared."""
    return _ball_votes(cdist(X_query, X_train, "sqeuclidean") <= radius, y_train, fallback)


def radius_classify_manhattan(X_train, y_train, X_query, radius, fallback):
    """Your ball is measured by Manhattan distance. This classifier uses the Euclidean."""
    return _ball_votes(cdist(X_query, X_train, "cityblock") <= radius, y_train, fallback)


def radius_classify_box(X_train, y_train, X_query, radius, fallback):
    """You test each column apart, which makes a box. Test the Euclidean distance."""
    return _ball_votes(cdist(X_query, X_train, "chebyshev") <= radius, y_train, fallback)


def radius_classify_outside(X_train, y_train, X_query, radius, fallback):
    """The rows outside the ball are voting. Look at your comparison."""
    return _ball_votes(cdist(X_query, X_train) > radius, y_train, fallback)


def radius_classify_weighted(X_train, y_train, X_query, radius, fallback):
    """You weight the votes by distance. Inside the ball, every vote is equal."""
    y = np.asarray(y_train)
    balls = [(row, row <= radius) for row in cdist(X_query, X_train)]
    return [_vote(y[ball], row[ball]) if ball.any() else fallback for row, ball in balls]


def radius_classify_skips_equal_rows(X_train, y_train, X_query, radius, fallback):
    """A training row that equals the query gets no vote. It is inside the ball like any other."""
    distances = cdist(X_query, X_train)
    return _ball_votes((distances > 0) & (distances <= radius), y_train, fallback)


def radius_classify_first_seen(X_train, y_train, X_query, radius, fallback):
    """Your tie went to the label of the earliest row. It goes to the smallest label."""
    return _ball_votes(cdist(X_query, X_train) <= radius, y_train, fallback, statistics.mode)


def radius_classify_largest_label(X_train, y_train, X_query, radius, fallback):
    """That is the largest label in the ball. Compare the labels' counts, not the labels."""
    return _ball_votes(cdist(X_query, X_train) <= radius, y_train, fallback, max)


def radius_classify_no_fallback(X_train, y_train, X_query, radius, fallback):
    """You hold a vote even when the ball is empty. That query gets the fallback."""
    y = np.asarray(y_train)
    return [_plurality(y[row <= radius]) for row in cdist(X_query, X_train)]


def radius_classify_zero_is_empty(X_train, y_train, X_query, radius, fallback):
    """You take the label 0 for an empty ball, because 0 is false. Count the voters."""
    votes = _ball_votes(cdist(X_query, X_train) <= radius, y_train, fallback)
    return [label or fallback for label in votes]


def radius_classify_omits_empty(X_train, y_train, X_query, radius, fallback):
    """You give nothing for a query whose ball is empty. It gets the fallback."""
    inside = cdist(X_query, X_train) <= radius
    return _ball_votes(inside[inside.any(axis=1)], y_train, fallback)


def radius_classify_falls_back_to_majority(X_train, y_train, X_query, radius, fallback):
    """An empty ball gets the most common training label from you. Use the given fallback."""
    return _ball_votes(cdist(X_query, X_train) <= radius, y_train, _plurality(y_train))


def radius_classify_returns_fallback_early(X_train, y_train, X_query, radius, fallback):
    """One empty ball makes the fallback your whole result. It is the answer for that query only."""
    inside = cdist(X_query, X_train) <= radius
    return _ball_votes(inside, y_train, fallback) if inside.any(axis=1).all() else fallback


def radius_classify_cuts_fallback(X_train, y_train, X_query, radius, fallback):
    """The fallback is cut short: an array of strings has a fixed width. Collect a list."""
    votes = _ball_votes(cdist(X_query, X_train) <= radius, y_train, fallback)
    return np.array(votes, dtype=np.asarray(y_train).dtype)


def radius_classify_cuts_labels(X_train, y_train, X_query, radius, fallback):
    """Labels are cut to the fallback's width, as in an array made by np.full. Collect a list."""
    found = np.full(len(X_query), fallback)
    found[:] = _ball_votes(cdist(X_query, X_train) <= radius, y_train, fallback)
    return found


def radius_classify_wraps(X_train, y_train, X_query, radius, fallback):
    """Subtracting unsigned integers wraps around. Convert the features to floats first."""
    return _ball_votes(_wrapped_distances(X_query, X_train) <= radius, y_train, fallback)


def radius_classify_broadcasts(X_train, y_train, X_query, radius, fallback):
    """NumPy stretches a single column to fit, without complaint. Compare the widths yourself."""
    return _ball_votes(_broadcast_distances(X_query, X_train) <= radius, y_train, fallback)


def radius_classify_by_loops(points, labels, queries, r, default):
    found = []
    for query in queries:
        near = [labels[i] for i, point in enumerate(points) if math.dist(point, query) <= r]
        found.append(max(sorted(near), key=near.count, default=default))
    return found


def radius_classify_by_tree(X_train, y_train, X_query, radius, fallback):
    balls = KDTree(X_train).query_ball_point(X_query, radius)
    y = pd.Series(y_train)
    return pd.Series([y.iloc[ball].mode()[0] if ball else fallback for ball in balls])


def radius_classify_by_squares(X_train, y_train, X_query, radius, fallback):
    found = []
    for squares in cdist(X_query, X_train, "sqeuclidean"):
        near = [y_train[i] for i in range(len(X_train)) if squares[i] <= radius**2]
        found.append(_plurality(near) if len(near) > 0 else fallback)
    return found


BALL = "Every training row within the radius casts one plain vote."
EDGE = "A row at exactly the radius votes, and one beyond it does not."
FALLBACK = "A query with no row within the radius gets the fallback."


def _draw_ball(rng):
    X, queries = rng.integers(0, 8, (5, 2)).tolist(), rng.integers(0, 8, (2, 2)).tolist()
    labels, radius = rng.choice([3, 5, 8], 5).tolist(), int(rng.integers(1, 5)) + 0.5
    return Example(X, labels, queries, radius, -1, rule=BALL)


ENTRIES = [
    Exercise(
        "radius_classify",
        section="Voting within a radius",
        examples=[
            Example([[0], [2], [3], [9]], [9, 7, 7, 9], [[0.5], [8]], 3, -1, rule=BALL),
            Example([[0], [1], [1]], [7, 9, 9], [[0], [1]], 1.5, -1, rule=BALL),
            Example([[0], [1], [1]], [7, 7, 9], [[0]], 1.5, -1, rule=BALL),
            Example([[0], [5]], [7, 9], [[1], [50], [4]], 2, -1, rule=FALLBACK),
            Example([[0], [5]], [7, 9], [[50]], 2, 0, rule=FALLBACK),
            Example([[0]], ["cat"], [[1], [50]], 2, "unknown", rule=FALLBACK),
            Example([[0]], ["badger"], [[1], [50]], 2, "?", rule=FALLBACK),
            Example([[2, 2]], [7], [[0, 0], [5, 5]], 3.5, -1, rule=EUCLIDEAN),
            Example([[0, 0, 9], [1, 1, 0]], [5, 8], [[0, 0, 0]], 2, -1, rule=EUCLIDEAN),
            Example([[0.9], [0.1]], [5, 8], [[0.2], [0.8]], 0.5, -1, rule=FRACTIONS),
            Example([[0], [5]], [0, 1], [[1], [4]], 2, -1, rule=ANY_LABEL),
            Example([[3, 4]], [7], [[0, 0]], 5, -1, rule=EDGE),
            Example([[0]], [7], [[2], [2.0001]], 2, -1, rule=EDGE),
            Example([[0], [1]], [7, 9], [[1]], 0, -1, rule=EDGE),
            Example([[0], [3]], [8, 0], [[1]], 4, -1, rule=VOTE_TIE),
            Example([[0], [1], [1], [2], [2]], [1, 9, 10, 10, 9], [[0]], 4, -1, rule=VOTE_TIE),
            Example([[0], [1], [2]], [-4, 3, -4], [[1]], 4, 0, rule=ANY_LABEL),
            Example(_PIXELS, np.array([8, 5, 6]), _PIXEL_QUERIES, 20, -1, rule=ANY_INPUT),
            Example(_FLOATS, np.array([8, 5, 6]), _FLOAT_QUERIES, 0.8, -1, rule=ANY_INPUT),
            Example([[0, 0], [4, 4]], [7, 9], [[1, 1, 1]], 2, -1, rule=COLUMNS),
            Example([[0, 0], [4, 4]], [7, 9], [[1]], 2, -1, rule=COLUMNS),
        ],
        draw=_draw_ball,
        draw_sized=lambda rng, n, scale: Example(
            *_sized_points(rng, n, scale), 1.5 * scale, 9, rule=BALL
        ),
        wrong=[
            radius_classify_open_ball,
            radius_classify_squared,
            radius_classify_manhattan,
            radius_classify_box,
            radius_classify_outside,
            radius_classify_weighted,
            radius_classify_skips_equal_rows,
            radius_classify_first_seen,
            radius_classify_largest_label,
            radius_classify_no_fallback,
            radius_classify_zero_is_empty,
            radius_classify_omits_empty,
            radius_classify_falls_back_to_majority,
            radius_classify_returns_fallback_early,
            radius_classify_cuts_fallback,
            radius_classify_cuts_labels,
            radius_classify_wraps,
            radius_classify_broadcasts,
        ],
        right=[radius_classify_by_loops, radius_classify_by_tree, radius_classify_by_squares],
        from_scratch=False,
    ),
]
