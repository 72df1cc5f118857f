"""Functions for `knn exam` to spoil. Each mistake's wording must fit that mistake alone."""

import numpy as np

from knn_helpers.instructor.exams.wrong_functions import Function


def numbers(rng, low, high, count):
    return rng.choice(range(low, high), count, replace=False).tolist()


def letters(rng, count):
    return "".join(rng.choice(["A", "B"], count))


ACCURACY = '''
def accuracy(truth, predicted):
    """The fraction of places at which the two strings agree."""
    count = 0
    for i in range(len(truth)):
        if truth[i] == predicted[i]:
            count += 1
    return count / len(truth)
'''
EUCLIDEAN = '''
def euclidean(a, b):
    """The Euclidean distance between two points."""
    total = 0
    for i in range(len(a)):
        total += (a[i] - b[i]) ** 2
    return total ** 0.5
'''
KNN_REGRESS = '''
def knn_regress(xs, targets, query, k):
    """The mean target of the k values in xs that are nearest to the query."""
    gaps = [abs(x - query) for x in xs]
    order = sorted(range(len(xs)), key=lambda i: gaps[i])
    nearest = order[:k]
    total = sum(targets[i] for i in nearest)
    return total / len(nearest)
'''
WEIGHTED_MEAN = '''
def weighted_mean(distances, targets):
    """The mean of the targets, with weights 1/d."""
    total, all_weight = 0, 0
    for d, target in zip(distances, targets):
        weight = 1 / d
        total += weight * target
        all_weight += weight
    return total / all_weight
'''
BAYES_ERROR = '''
def bayes_error(chances):
    """The Bayes error, from the class probabilities at equally common points."""
    total = 0
    for row in chances:
        likeliest = max(row)
        total += 1 - likeliest
    return total / len(chances)
'''
RELATIVE_CONTRAST = '''
def relative_contrast(xs, query):
    """The relative contrast of the query's distances to points on a line."""
    gaps = [abs(x - query) for x in xs]
    nearest, farthest = min(gaps), max(gaps)
    return (farthest - nearest) / nearest
'''
FORWARD_SELECTION = '''
def forward_selection(scores):
    """How many features greedy search keeps, from each round's best score.
    It stops at the first round that does not raise the score.
    """
    kept, best = 1, scores[0]
    for score in scores[1:]:
        if score <= best:
            break
        best = score
        kept += 1
    return kept
'''


def points_on_a_line(rng):
    """No two are equally far from the query."""
    query = int(rng.integers(9, 16))
    gaps = zip(numbers(rng, 1, 9, 5), rng.permutation([-1, -1, 1, 1, 1]).tolist(), strict=True)
    return [query + gap * side for gap, side in gaps], numbers(rng, 1, 20, 5), query, 2


# The most telling come first.
FUNCTIONS = [
    Function(
        "03_knn_from_scratch",
        KNN_REGRESS,
        points_on_a_line,
        (
            ("abs(x - query)", "x - query", "A distance can come out negative."),
            ("order[:k]", "order[: k + 1]", "It uses too many neighbours."),
            ("order[:k]", "order[-k:]", "It takes the wrong end of the sorted list."),
            ("/ len(nearest)", "/ len(xs)", "It divides by the number of all the points."),
        ),
    ),
    Function(
        "04_weighted_knn",
        WEIGHTED_MEAN,
        lambda rng: (
            rng.choice([0.5, 1, 2, 4, 5], 3, replace=False).tolist(),
            numbers(rng, 1, 13, 3),
        ),
        (
            ("1 / d\n", "d\n", "A farther neighbour gets a larger weight."),
            ("all_weight += weight", "all_weight += 1", "It divides by the number of neighbours."),
            ("total += weight", "total = weight", "Only the last target is in the sum."),
            ("weight * target", "target", "The targets are added without their weights."),
        ),
    ),
    Function(
        "02_distances",
        EUCLIDEAN,
        lambda rng: (numbers(rng, 0, 9, 3), numbers(rng, 0, 9, 3)),
        (
            ("+=", "=", "Only the last feature counts."),
            ("(a[i] - b[i]) ** 2", "abs(a[i] - b[i])", "It does not square the differences."),
            ("total ** 0.5", "total * 0.5", "It takes no square root."),
            ("range(len(a))", "range(len(a) - 1)", "It leaves out the last feature."),
        ),
    ),
    Function(
        "07_forward_selection",
        FORWARD_SELECTION,
        lambda rng: (np.cumsum([rng.integers(60, 70), *rng.integers(-2, 6, 6)]).tolist(),),
        (
            ("<=", "<", "Its comparison takes an equal score for a higher one."),
            ("break", "continue", "It skips a round that does not help, and goes on."),
            ("best = score\n", "best = scores[0]\n", "It compares every round with the first."),
            ("= 1, scores", "= 0, scores", "It does not count the first feature."),
        ),
    ),
    Function(
        "05_decision_boundaries",
        BAYES_ERROR,
        lambda rng: (((1 + rng.multinomial(7, rng.dirichlet([1] * 3, 2))) / 10).tolist(),),
        (
            ("max(row)", "min(row)", "It always predicts the least likely class."),
            ("1 - likeliest", "likeliest", "It adds up the chances of being right."),
            ("+=", "=", "Only the last point counts."),
            ("len(chances)", "len(row)", "It divides by the number of classes."),
        ),
    ),
    Function(
        "01_terminology",
        ACCURACY,
        lambda rng: (letters(rng, 5), letters(rng, 5)),
        (
            ("==", "!=", "It counts the places that differ."),
            ("range(len(truth))", "range(1, len(truth))", "It leaves out the first place."),
            ("range(len(truth))", "range(len(truth) - 1)", "It leaves out the last place."),
            ("predicted[i]", "predicted[0]", "It compares every label with one prediction."),
        ),
    ),
    Function(
        "06_curse_of_dimensionality",
        RELATIVE_CONTRAST,
        lambda rng: points_on_a_line(rng)[::2],
        (
            ("abs(x - query)", "x - query", "A distance can come out negative."),
            ("abs(x - query)", "(x - query) ** 2", "It compares squared distances."),
            ("/ nearest", "/ farthest", "It divides by the largest distance."),
            ("max(gaps)", "gaps[-1]", "It takes the last point for the farthest."),
        ),
    ),
]
