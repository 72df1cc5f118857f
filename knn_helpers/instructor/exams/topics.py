"""What an exam may ask about each unit or exercise, and what fits into its time."""

import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from numpy.random import Generator

from knn_helpers.drill import make_problem
from knn_helpers.drill.problem import Problem
from knn_helpers.errors import UserError
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.exams import wrong_functions

_REVIEW = "08_practice_problems"  # it covers all the others
_MINUTES_FOR_A_FUNCTION = 5
# By unit, the most telling first: the drill's topic, its minutes, and its exercises.
_DRILLED = {
    "01_terminology": [("Majority baseline", 2, "baseline_accuracy")],
    "02_distances": [
        ("Standardising", 4, "standardize"),
        ("Cosine similarity", 4, "cosine_similarity"),
        ("Euclidean distance", 2, "euclidean pairwise_distances"),
        ("Min-max scaling", 2, "min_max_scale"),
        ("Minkowski distance", 3, "minkowski"),
        ("Hamming distance", 1, "hamming"),
        ("Manhattan distance", 2, "manhattan"),
        ("Chebyshev distance", 2, "minkowski"),
    ],
    "03_knn_from_scratch": [
        ("Reading a scatter plot", 4, "knn_classify KNNClassifier"),
        ("Regression", 5, "knn_regress"),
        ("Plain vote", 5, "knn_classify KNNClassifier"),
    ],
    "04_weighted_knn": [
        ("Weighted vote", 3, "weighted_vote weighted_knn_classify"),
        ("Weighted regression", 3, "weighted_mean"),
        ("Vote share", 3, "vote_shares"),
    ],
    "05_decision_boundaries": [
        ("Reading error curves", 3, "choose_k cross_val_error"),
        ("Matching boundaries to k", 2, "boundary_mask make_grid choose_k"),
        ("Leave-one-out error", 3, "cross_val_error kfold_indices"),
        ("Bayes error", 3, "bayes_error"),
    ],
    "06_curse_of_dimensionality": [("Edge of a neighbourhood", 2, "edge_length")],
    "07_forward_selection": [
        ("Finding the flaw", 4, "nested_accuracy select_and_tune open_project"),
        ("Selection step", 2, "forward_selection"),
    ],
}


@dataclass(frozen=True, eq=False)
class Topic:
    name: str
    unit: str
    minutes: int
    exercises: Sequence[str]
    make: Callable[[Generator], Problem]
    is_function: bool = False


def all_topics(course: Course) -> list[Topic]:
    topics = [
        Topic(name, unit, minutes, exercises.split(), functools.partial(make_problem, name))
        for unit, rows in _DRILLED.items()
        for name, minutes, exercises in rows
    ]
    for function in wrong_functions.load(course):
        name, make = f"A wrong {function.name}", function.problem
        topics.append(
            Topic(name, function.unit, _MINUTES_FOR_A_FUNCTION, [function.name], make, True)
        )
    return topics


def topics_of(course: Course, masters: Sequence[Master]) -> list[Topic]:
    """A unit has all its topics, and a composed assignment those of its exercises."""
    ids = {master.id for master in masters}
    names = {task.name for master in masters for task in master.tasks if master.homes}
    topics = [t for t in all_topics(course) if {t.unit, _REVIEW} & ids or names & {*t.exercises}]
    if not topics:
        raise UserError(f"No exam problem goes with the exercises of {', '.join(sorted(ids))}.")
    return topics


def _in_turn(topics: Sequence[Topic]) -> Iterator[Topic]:
    """A function and one topic of each unit, and then a second of each."""
    functions = [topic for topic in topics if topic.is_function]
    units: dict[str, list[Topic]] = {topic.unit: [] for topic in topics}
    for topic in topics:
        if topic not in functions:
            units[topic.unit].append(topic)
    for turn in zip_longest(functions, *units.values()):
        yield from filter(None, turn)


def fitting(topics: Sequence[Topic], minutes: int) -> list[Topic]:
    """Those that fill the time, in the course's order."""
    chosen: set[Topic] = set()
    for topic in _in_turn(topics):
        # A function's code would show how to work the problem on the same exercise.
        clashes = (o for o in chosen if o.is_function != topic.is_function)
        if topic.minutes <= minutes and not any(
            {*o.exercises} & {*topic.exercises} for o in clashes
        ):
            chosen.add(topic)
            minutes -= topic.minutes
    if not chosen:
        shortest = min(topic.minutes for topic in topics)
        raise UserError(f"The shortest problem takes {shortest} minutes. Give --minutes more.")
    return sorted((topic for topic in topics if topic in chosen), key=lambda topic: topic.unit)


def expected_minutes(topics: Sequence[Topic]) -> int:
    return max(5, 5 * round(sum(topic.minutes for topic in topics) / 5))
