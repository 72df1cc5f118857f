"""Examples, wrong answers and unusual right answers for `bayes_error`."""

import math

import numpy as np
import pandas as pd

from knn_helpers.instructor.bank import Example, Exercise

FLOOR = "The Bayes error is the mean, over the points, of the chance that the best class is wrong."
MANY_CLASSES = "There may be any number of classes from two up, and several may be equally likely."


def bayes_accuracy(probabilities):
    """That is how often the best prediction is right. The error is how often it is wrong."""
    return np.max(probabilities, axis=1).mean()


def bayes_along_columns(probabilities):
    """That comes from the largest entry of each column. Each point, a row, should have its own best
    class."""
    return 1 - np.max(probabilities, axis=0).mean()


def bayes_summed(probabilities):
    """That is the sum of the points' chances of a mistake. Return their mean."""
    return np.sum(1 - np.max(probabilities, axis=1))


def bayes_for_each_point(probabilities):
    """That is the chance of a mistake at each point. One step makes them a single number."""
    return 1 - np.max(probabilities, axis=1)


def bayes_of_one_class_for_all(probabilities):
    """That is the error of predicting one class for all the points. Each point should get its own
    likeliest class."""
    return 1 - np.mean(probabilities, axis=0).max()


def bayes_as_smallest_chance(probabilities):
    """Here yours is the mean of each row's smallest probability, which is the error only for two
    classes. Every losing class should count."""
    return np.min(probabilities, axis=1).mean()


def bayes_of_one_neighbor(probabilities):
    """That is the error of guessing each class with its own probability, as 1-NN does in the limit.
    The likeliest class should always be predicted."""
    return 1 - np.square(probabilities).sum(axis=1).mean()


def bayes_dropping_all_leaders(probabilities):
    """That is the error if all the classes that tie for the lead count as right. Only one can be
    predicted."""
    return np.mean([sum(p for p in row if p < max(row)) for row in probabilities])


def bayes_zeroing_the_input(probabilities):
    """The caller's table is different after the call. It must be left unchanged. `asarray` does not
    copy an array."""
    for row in probabilities:
        row[np.argmax(row)] = 0
    return np.sum(probabilities) / len(probabilities)


def bayes_of_the_surest_point(probabilities):
    """That comes from the largest entry of the whole table. Each row should be judged by its own
    largest."""
    return 1 - np.max(probabilities)


def bayes_of_the_runner_up(probabilities):
    """Here yours is the mean of each row's second largest probability, which is the error only for
    two classes. Every losing class should count."""
    return np.sort(probabilities, axis=1)[:, -2].mean()


def bayes_of_the_unsure_points(probabilities):
    """That is the share of points whose class is not certain. Each should count only by its chance
    of a mistake."""
    return np.mean(np.max(probabilities, axis=1) < 1)


def bayes_of_whole_columns(probabilities):
    """That is the error if every point's best class is tried on all the points. Each should be
    judged on its own row alone. An index that starts with `[:,` takes whole columns."""
    table = np.asarray(probabilities)
    return 1 - table[:, table.argmax(axis=1)].mean()


def bayes_without_the_sure_points(probabilities):
    """Here yours is the mean over only the points whose class is not certain. A certain point
    should count too, with an error of 0."""
    errors = 1 - np.max(probabilities, axis=1)
    return errors.sum() / max(np.count_nonzero(errors), 1)


def bayes_over_the_classes(probabilities):
    """Here yours is the sum of the points' errors over the number of classes. It should be a mean
    over the points."""
    return np.sum(1 - np.max(probabilities, axis=1)) / len(probabilities[0])


def bayes_as_percent(probabilities):
    """That is a percentage. The error rate should be from 0 to 1."""
    return 100 * (1 - np.max(probabilities, axis=1).mean())


def bayes_of_the_least_likely(probabilities):
    """That is the error of predicting the least likely class at each point. The likeliest should be
    predicted."""
    return 1 - np.min(probabilities, axis=1).mean()


def bayes_by_sorted_rows(table):
    return sum(math.fsum(sorted(row)[:-1]) for row in table) / len(table)


def bayes_by_frame(probabilities):
    return pd.DataFrame(probabilities).rsub(1).min(axis="columns").mean()


def _draw_chances(rng):
    tenths = rng.integers(0, 11, 3)
    return Example(np.column_stack([tenths, 10 - tenths]) / 10, rule=FLOOR)


ENTRIES = [
    Exercise(
        "bayes_error",
        section="The Bayes optimal classifier",
        examples=[
            Example(np.array([[0.9, 0.1], [0.3, 0.7]]), rule=FLOOR),
            Example(np.array([[0.8, 0.2], [0.6, 0.4], [0.0, 1.0]]), rule=FLOOR),
            Example([[0.5, 0.3, 0.2]], rule=MANY_CLASSES),
            Example([[0.4, 0.4, 0.2], [0.1, 0.1, 0.8]], rule=MANY_CLASSES),
            Example([[0.25, 0.25, 0.25, 0.25]], rule=MANY_CLASSES),
            Example(np.uint8([[1, 0], [0, 1]]), rule="The table may be of any numeric type."),
        ],
        draw=_draw_chances,
        draw_sized=lambda rng, n, scale: Example(
            rng.dirichlet(np.ones(rng.integers(2, 9)), n), rule=FLOOR
        ),
        wrong=[
            bayes_accuracy,
            bayes_along_columns,
            bayes_of_the_surest_point,
            bayes_summed,
            bayes_for_each_point,
            bayes_of_one_class_for_all,
            bayes_as_smallest_chance,
            bayes_of_one_neighbor,
            bayes_dropping_all_leaders,
            bayes_zeroing_the_input,
            bayes_of_the_runner_up,
            bayes_of_the_unsure_points,
            bayes_of_whole_columns,
            bayes_without_the_sure_points,
            bayes_over_the_classes,
            bayes_as_percent,
            bayes_of_the_least_likely,
        ],
        right=[bayes_by_sorted_rows, bayes_by_frame],
    ),
]
