"""Fresh problems to work by hand. `widgets.drill` puts them on the page."""

from collections.abc import Callable

import numpy as np

from knn_helpers.drill import evaluating, experiments, measuring, predicting, reading, selecting
from knn_helpers.drill.problem import Problem
from knn_helpers.errors import UserError

# A maker returns None when its draw has a tie or a close call.
TOPICS: dict[str, Callable[[np.random.Generator], Problem | None]] = {
    "Majority baseline": evaluating.baseline_problem,
    "Euclidean distance": measuring.euclidean_problem,
    "Manhattan distance": measuring.manhattan_problem,
    "Minkowski distance": measuring.minkowski_problem,
    "Chebyshev distance": measuring.chebyshev_problem,
    "Hamming distance": measuring.hamming_problem,
    "Cosine similarity": measuring.cosine_problem,
    "Standardising": measuring.standardizing_problem,
    "Min-max scaling": measuring.min_max_problem,
    "Plain vote": predicting.plain_vote_problem,
    "Reading a scatter plot": reading.scatter_problem,
    "Weighted vote": predicting.weighted_vote_problem,
    "Vote share": predicting.vote_share_problem,
    "Regression": predicting.regression_problem,
    "Weighted regression": predicting.weighted_regression_problem,
    "Matching boundaries to k": reading.boundaries_problem,
    "Reading error curves": reading.curves_problem,
    "Leave-one-out error": evaluating.leave_one_out_problem,
    "Bayes error": evaluating.bayes_problem,
    "Edge of a neighbourhood": evaluating.edge_problem,
    "Selection step": selecting.selection_problem,
    "Finding the flaw": experiments.flaw_problem,
}


def make_problem(topic: str, rng: np.random.Generator) -> Problem:
    """A random problem on one of `TOPICS` that has exactly one right answer."""
    if topic not in TOPICS:
        raise UserError(f"The drill has no topic {topic!r}. Choose from: {', '.join(TOPICS)}.")
    while True:
        problem = TOPICS[topic](rng)
        if problem and problem.is_clear():
            return problem
