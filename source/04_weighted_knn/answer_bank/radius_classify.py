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
    """Here yours is the answer without the row at exactly the radius. That row should vote too."""
    return _ball_votes(cdist(X_query, X_train) < radius, y_train, fallback)


def radius_classify_squared(X_train, y_train, X_query, radius, fallback):
    """Here yours is the answer if squared distances are compared with the plain radius. It is the
    distance itself that must be within the radius."""
    return _ball_votes(cdist(X_query, X_train, "sqeuclidean") <= radius, y_train, fallback)


def radius_classify_manhattan(X_train, y_train, X_query, radius, fallback):
    """Here yours is the answer that the Manhattan distance would give. The distance should be
    Euclidean."""
    return _ball_votes(cdist(X_query, X_train, "cityblock") <= radius, y_train, fallback)


def radius_classify_box(X_train, y_train, X_query, radius, fallback):
    """Here yours is the answer for a box, with each column within the radius. The voters should lie
    in a ball, by Euclidean distance."""
    return _ball_votes(cdist(X_query, X_train, "chebyshev") <= radius, y_train, fallback)


def radius_classify_outside(X_train, y_train, X_query, radius, fallback):
    """That is the vote of the rows outside the ball. The voters should be those within the
    radius."""
    return _ball_votes(cdist(X_query, X_train) > radius, y_train, fallback)


def radius_classify_weighted(X_train, y_train, X_query, radius, fallback):
    """Here yours is the winner of a vote weighted by 1/d. Inside the ball, every vote should be
    equal."""
    y = np.asarray(y_train)
    balls = [(row, row <= radius) for row in cdist(X_query, X_train)]
    return [_vote(y[ball], row[ball]) if ball.any() else fallback for row, ball in balls]


def radius_classify_skips_equal_rows(X_train, y_train, X_query, radius, fallback):
    """Here yours is the answer without the training row that equals the query. It should vote like
    any other row in the ball."""
    distances = cdist(X_query, X_train)
    return _ball_votes((distances > 0) & (distances <= radius), y_train, fallback)


def radius_classify_first_seen(X_train, y_train, X_query, radius, fallback):
    """Here your tie went to the label of the earliest row. It should go to the smallest label.
    `most_common` keeps ties in the order first seen."""
    return _ball_votes(cdist(X_query, X_train) <= radius, y_train, fallback, statistics.mode)


def radius_classify_largest_label(X_train, y_train, X_query, radius, fallback):
    """That is the largest label in the ball. The winner should be the one with the largest
    count."""
    return _ball_votes(cdist(X_query, X_train) <= radius, y_train, fallback, max)


def radius_classify_no_fallback(X_train, y_train, X_query, radius, fallback):
    """A query whose ball is empty raises an error. With nobody to vote, it should get the
    fallback."""
    y = np.asarray(y_train)
    return [_plurality(y[row <= radius]) for row in cdist(X_query, X_train)]


def radius_classify_zero_is_empty(X_train, y_train, X_query, radius, fallback):
    """Here the label 0 wins, but yours is the fallback. That should be only for a ball with no
    voters, and 0 is a label like any other, though Python takes it for False."""
    votes = _ball_votes(cdist(X_query, X_train) <= radius, y_train, fallback)
    return [label or fallback for label in votes]


def radius_classify_omits_empty(X_train, y_train, X_query, radius, fallback):
    """You give nothing for a query whose ball is empty. It should get the fallback."""
    inside = cdist(X_query, X_train) <= radius
    return _ball_votes(inside[inside.any(axis=1)], y_train, fallback)


def radius_classify_falls_back_to_majority(X_train, y_train, X_query, radius, fallback):
    """Here a query with an empty ball gets a training label. It should get the given fallback."""
    return _ball_votes(cdist(X_query, X_train) <= radius, y_train, _plurality(y_train))


def radius_classify_returns_fallback_early(X_train, y_train, X_query, radius, fallback):
    """One empty ball makes the fallback your whole result. It should be the answer for that query
    only."""
    inside = cdist(X_query, X_train) <= radius
    return _ball_votes(inside, y_train, fallback) if inside.any(axis=1).all() else fallback


def radius_classify_cuts_fallback(X_train, y_train, X_query, radius, fallback):
    """The fallback is cut short, and is wanted whole. An array of strings has a fixed width, and a
    list does not."""
    votes = _ball_votes(cdist(X_query, X_train) <= radius, y_train, fallback)
    return np.array(votes, dtype=np.asarray(y_train).dtype)


def radius_classify_cuts_labels(X_train, y_train, X_query, radius, fallback):
    """A label is cut to the fallback's width, and is wanted whole. `np.full` makes an array only as
    wide as the string that fills it."""
    found = np.full(len(X_query), fallback)
    found[:] = _ball_votes(cdist(X_query, X_train) <= radius, y_train, fallback)
    return found


def radius_classify_wraps(X_train, y_train, X_query, radius, fallback):
    """Here yours is the answer that comes when unsigned integers wrap around. The features have to
    be floats before any arithmetic is done on them."""
    return _ball_votes(_wrapped_distances(X_query, X_train) <= radius, y_train, fallback)


def radius_classify_broadcasts(X_train, y_train, X_query, radius, fallback):
    """A query with a single column is accepted against wider training rows. Those widths are
    unequal too, and have to raise ValueError."""
    return _ball_votes(_broadcast_distances(X_query, X_train) <= radius, y_train, fallback)


def radius_classify_falls_back_to_nearest(X_train, y_train, X_query, radius, fallback):
    """Here a query with an empty ball gets the label of the nearest row. It should get the given
    fallback."""
    distances = cdist(X_query, X_train)
    reach = np.maximum(distances.min(axis=1, keepdims=True), radius)
    return _ball_votes(distances <= reach, y_train, fallback)


def radius_classify_tie_is_fallback(X_train, y_train, X_query, radius, fallback):
    """Here the vote is tied, and yours is the fallback. That should be only for an empty ball, and
    a tie should go to the smallest of the tied labels."""

    def vote(labels):
        return _plurality(labels) if len(statistics.multimode(labels)) == 1 else fallback

    return _ball_votes(cdist(X_query, X_train) <= radius, y_train, fallback, vote)


def radius_classify_nearest_only(X_train, y_train, X_query, radius, fallback):
    """Here yours is the label of the nearest row in the ball. Every row in it should cast one
    vote."""
    rows = cdist(X_query, X_train)
    return [y_train[row.argmin()] if row.min() <= radius else fallback for row in rows]


def radius_classify_squares_the_radius(X_train, y_train, X_query, radius, fallback):
    """Here yours is the answer if plain distances are compared with the squared radius. The voters
    should be within the radius itself."""
    return _ball_votes(cdist(X_query, X_train) <= radius**2, y_train, fallback)


def radius_classify_keeps_old_voters(X_train, y_train, X_query, radius, fallback):
    """Here yours is the answer if the voters of earlier queries vote again. Each query should have
    only the rows in its own ball."""
    inside = np.logical_or.accumulate(cdist(X_query, X_train) <= radius)
    return _ball_votes(inside, y_train, fallback)


def radius_classify_tie_to_nearest(X_train, y_train, X_query, radius, fallback):
    """Here your tie went to the label of the nearest row. It should go to the smallest of the tied
    labels."""
    found = []
    for row in cdist(X_query, X_train):
        near = [y_train[i] for i in row.argsort(kind="stable") if row[i] <= radius]
        found.append(statistics.mode(near) if near else fallback)
    return found


def radius_classify_largest_tied(X_train, y_train, X_query, radius, fallback):
    """Here your tie went to the largest of the tied labels. It should go to the smallest."""
    inside = cdist(X_query, X_train) <= radius
    return _ball_votes(inside, y_train, fallback, lambda near: max(statistics.multimode(near)))


def radius_classify_refuses_zero(X_train, y_train, X_query, radius, fallback):
    """A radius of 0 raises an error. It is allowed, and the rows that equal the query should then
    vote."""
    if radius <= 0:
        raise ValueError("the radius must be positive")
    return _ball_votes(cdist(X_query, X_train) <= radius, y_train, fallback)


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
AT_ZERO = "Every row within the radius casts one plain vote, even a row at distance 0."
WORDS = "The labels and the fallback may be strings, and the fallback need not be a label."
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
            Example([[0], [1], [1]], [7, 9, 9], [[0], [1]], 1.5, -1, rule=AT_ZERO),
            Example([[0], [1], [1]], [7, 7, 9], [[0]], 1.5, -1, rule=AT_ZERO),
            Example([[0], [5]], [7, 9], [[1], [50], [4]], 2, -1, rule=FALLBACK),
            Example([[0], [5]], [7, 9], [[50]], 2, 0, rule=FALLBACK),
            Example([[0]], ["cat"], [[1], [50]], 2, "unknown", rule=WORDS),
            Example([[0]], ["badger"], [[1], [50]], 2, "?", rule=WORDS),
            Example([[2, 2]], [7], [[0, 0], [5, 5]], 3.5, -1, rule=EUCLIDEAN),
            Example([[0, 0, 9], [1, 1, 0]], [5, 8], [[0, 0, 0]], 2, -1, rule=EUCLIDEAN),
            Example([[0.9], [0.1]], [5, 8], [[0.2], [0.8]], 0.5, -1, rule=FRACTIONS),
            Example([[0], [5]], [0, 1], [[1], [4]], 2, -1, rule=ANY_LABEL),
            Example([[3, 4]], [7], [[0, 0]], 5, -1, rule=EDGE),
            Example([[0]], [7], [[2], [2.0001]], 2, -1, rule=EDGE),
            Example([[0], [1]], [7, 9], [[1]], 0, -1, rule=EDGE),
            Example([[0], [3]], [8, 0], [[1]], 4, -1, rule=VOTE_TIE),
            Example([[0], [3]], [2, 8], [[2]], 4, -1, rule=VOTE_TIE),
            Example([[0], [1], [1], [2], [2]], [1, 9, 10, 10, 9], [[0]], 4, -1, rule=VOTE_TIE),
            Example([[0], [1], [2]], [-4, 3, -4], [[1]], 4, 0, rule=ANY_LABEL),
            Example(_PIXELS, np.array([8, 5, 6]), _PIXEL_QUERIES, 20, -1, rule=ANY_INPUT),
            Example(_FLOATS, np.array([8, 5, 6]), _FLOAT_QUERIES, 0.8, -1, rule=ANY_INPUT),
            Example([[0, 0], [4, 4]], [7, 9], [[1, 1, 1]], 2, -1, rule=COLUMNS),
            Example([[0, 0], [4, 4]], [7, 9], [[1]], 2, -1, rule=COLUMNS),
            Example([[1.000001]], [7], [[0]], 1, -1, rule=EDGE),
            Example(
                [[0], [1], [2]],
                [7, 7, 9],
                [[1]],
                1,
                7,
                rule="The fallback may be one of the labels.",
            ),
            Example([[0]], np.uint8([7]), [[5]], 1, -1, rule=FALLBACK),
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
            radius_classify_falls_back_to_nearest,
            radius_classify_tie_is_fallback,
            radius_classify_nearest_only,
            radius_classify_squares_the_radius,
            radius_classify_keeps_old_voters,
            radius_classify_tie_to_nearest,
            radius_classify_largest_tied,
            radius_classify_refuses_zero,
        ],
        right=[radius_classify_by_loops, radius_classify_by_tree, radius_classify_by_squares],
        from_scratch=False,
    ),
]
