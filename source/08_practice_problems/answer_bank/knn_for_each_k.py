"""Examples, wrong answers and unusual right answers for `knn_for_each_k`."""

import heapq
import math
import statistics

import numpy as np
import pandas as pd

from knn_helpers.instructor.bank import Example, Exercise

from .shared import (
    _LINE,
    _LINE_LABELS,
    _WIDE,
    _WIDE_QUERIES,
    ANY_LABELS,
    ANY_NUMBERS,
    K_LIMITS,
    KS_AS_GIVEN,
    VOTE_TIE,
    _by_distance,
    _plurality,
    _refuse_bad_k,
    _sized_problem,
    _votes,
)

EACH_K = "Entry [i, j] is the plain vote of the ks[j] training rows nearest to query i."
EUCLIDEAN = "Use Euclidean distance, with no scaling."
FRACTIONS = "Features are used as they are, fractional parts included."
DISTANCE_TIE = "A distance tie goes to the earlier row, however many rows are tied."


def knn_with_a_row_for_each_k(X_train, y_train, X_query, ks):
    """Your table has a row for each k. It should have a row for each query."""
    return _votes(X_train, y_train, X_query, ks).T


def knn_by_farthest(X_train, y_train, X_query, ks):
    """Your voters are the farthest rows. Look at the direction of your sort."""
    return _votes(X_train, y_train, X_query, ks, measure=lambda a, b: -math.dist(a, b))


def knn_by_manhattan(X_train, y_train, X_query, ks):
    """You rank by Manhattan distance. Square the differences before you add them."""
    return _votes(X_train, y_train, X_query, ks, measure=lambda a, b: abs(np.float64(a) - b).sum())


def knn_with_largest_k_throughout(X_train, y_train, X_query, ks):
    """Every column is the vote at the largest k. Cut the ranking afresh for each k."""
    _refuse_bad_k(ks, len(X_train))
    return _votes(X_train, y_train, X_query, [max(ks)] * len(ks))


def knn_with_positions_for_k(X_train, y_train, X_query, ks):
    """Your columns are for k = 1, 2, 3 and so on. Use the values in ks."""
    _refuse_bad_k(ks, len(X_train))
    return _votes(X_train, y_train, X_query, range(1, len(ks) + 1))


def knn_with_kth_label(X_train, y_train, X_query, ks):
    """You return the label of the k-th neighbour alone. All the first k should vote."""
    return _votes(X_train, y_train, X_query, ks, vote=lambda labels: labels[-1])


def knn_with_largest_label(X_train, y_train, X_query, ks):
    """You take the largest label among the neighbours, not the most frequent one."""
    return _votes(X_train, y_train, X_query, ks, vote=max)


def knn_with_sorted_ks(X_train, y_train, X_query, ks):
    """Your columns are in increasing order of k. Keep the order in which ks is given."""
    return _votes(X_train, y_train, X_query, sorted(ks))


def knn_for_first_query(X_train, y_train, X_query, ks):
    """Only the first query is answered. Is your return inside the loop?"""
    return _votes(X_train, y_train, X_query[:1], ks)


def knn_skipping_the_nearest(X_train, y_train, X_query, ks):
    """You skip the nearest row. The queries are not training rows, so the first one counts."""

    def rank(distances, labels):
        return np.roll(_by_distance(distances, labels), -1)

    return _votes(X_train, y_train, X_query, ks, rank=rank)


def knn_squeezed(X_train, y_train, X_query, ks):
    """With one query or one k, your table loses a dimension. It should always have two."""
    return _votes(X_train, y_train, X_query, ks).squeeze()


def knn_with_later_row_first(X_train, y_train, X_query, ks):
    """Among equal distances, you take the later row first. The earlier row should win."""

    def rank(distances, labels):
        return sorted(range(len(labels)), key=lambda row: (distances[row], -row))

    return _votes(X_train, y_train, X_query, ks, rank=rank)


def knn_with_label_settling_distance(X_train, y_train, X_query, ks):
    """The label settles your distance ties, as when (distance, label) pairs are sorted."""

    def rank(distances, labels):
        return sorted(range(len(labels)), key=lambda row: (distances[row], labels[row]))

    return _votes(X_train, y_train, X_query, ks, rank=rank)


def knn_with_unstable_sort(X_train, y_train, X_query, ks):
    """With many equal distances, your rows lose their order. NumPy's default sort is not stable."""

    def rank(distances, labels):
        stride = 1 if len(labels) <= 16 else -1
        return sorted(range(len(labels))[::stride], key=distances.__getitem__)

    return _votes(X_train, y_train, X_query, ks, rank=rank)


def knn_with_tie_to_first_seen(X_train, y_train, X_query, ks):
    """A tied vote goes to the label that you met first. It should go to the smallest label."""
    return _votes(X_train, y_train, X_query, ks, vote=statistics.mode)


def knn_with_tie_to_largest(X_train, y_train, X_query, ks):
    """A tied vote goes to your largest label. It should go to the smallest."""
    return _votes(X_train, y_train, X_query, ks, vote=lambda v: max(statistics.multimode(v)))


def knn_by_bincount(X_train, y_train, X_query, ks):
    """np.bincount counts only integers from 0 up. Labels may be negative, or strings."""
    return _votes(X_train, y_train, X_query, ks, vote=lambda labels: np.bincount(labels).argmax())


def knn_with_class_positions(X_train, y_train, X_query, ks):
    """You return each winner's position among the sorted labels, not the label itself."""
    return np.searchsorted(np.unique(y_train), _votes(X_train, y_train, X_query, ks))


def knn_with_wrapping_bytes(X_train, y_train, X_query, ks):
    """Unsigned integers wrap around when you subtract or square them. Convert to float first."""
    return _votes(
        X_train, y_train, X_query, ks, measure=lambda a, b: np.sum(np.subtract(a, b) ** 2)
    )


def knn_with_any_large_k(X_train, y_train, X_query, ks):
    """A k above the number of training rows is accepted. A slice never complains, so check."""
    return _votes(X_train, y_train, X_query, [min(k, len(X_train)) for k in ks])


def knn_sorting_the_callers_ks(X_train, y_train, X_query, ks):
    """You sorted the caller's ks in place. max(ks) finds the largest without changing it."""
    table = _votes(X_train, y_train, X_query, ks)
    ks.sort()
    return table


def knn_by_heap(rows, labels, queries, sizes):
    _refuse_bad_k(sizes, len(rows))
    table = []
    for query in queries:
        pairs = [(math.dist(row, query), i) for i, row in enumerate(rows)]
        nearest = [labels[i] for _, i in heapq.nsmallest(max(sizes), pairs)]
        table.append(tuple(_plurality(nearest[:k]) for k in sizes))
    return table


def knn_by_running_counts(X_train, y_train, X_query, ks):
    _refuse_bad_k(ks, len(X_train))
    A, B, classes = np.array(X_query, float), np.array(X_train, float), np.unique(y_train)
    squares = (A**2).sum(axis=1)[:, None] - 2 * A @ B.T + (B**2).sum(axis=1)
    ranked = np.asarray(y_train)[np.argsort(squares, axis=1, kind="stable")]
    counts = (ranked[:, :, None] == classes).cumsum(axis=1)
    return pd.DataFrame(classes[counts[:, np.asarray(ks) - 1].argmax(axis=2)])


def _draw_queries(rng):
    queries = 3.0 * rng.integers(0, 4, (2, 1)) + 1
    return Example(rng.permutation(_LINE), rng.integers(0, 2, 5), queries, [1, 3, 5], rule=EACH_K)


ENTRIES = [
    Exercise(
        "knn_for_each_k",
        section="Working in blocks",
        examples=[
            Example(_LINE, _LINE_LABELS, np.array([[1.0], [4]]), [1, 3, 5], rule=EACH_K),
            Example(_LINE, _LINE_LABELS, np.array([[7.0], [13]]), [3], rule=EACH_K),
            Example(np.array([[5.0, 0], [3, 3]]), [0, 1], np.zeros((1, 2)), [1], rule=EUCLIDEAN),
            Example(_WIDE, np.array([0, 1, 2]), _WIDE_QUERIES, [1], rule=EUCLIDEAN),
            Example([[1.0, 1], [4, 4]], [0, 1], [[2.0, 2], [3, 3]], [1], rule=EUCLIDEAN),
            Example([[0.1], [0.9]], [0, 1], [[0.8], [0.3]], [1], rule=FRACTIONS),
            Example(_LINE, _LINE_LABELS, np.array([[1.0]]), np.array([3, 1]), rule=KS_AS_GIVEN),
            Example(_LINE, _LINE_LABELS, np.array([[0.0]]), [5, 1, 3], rule=KS_AS_GIVEN),
            # These come first because the longest example of distance ties has vote ties too.
            Example([[0], [3]], [8, 0], [[1], [2]], [2], rule=VOTE_TIE),
            Example(
                [[0], [3]],
                [8, 1],
                [[1], [2]],
                [2],
                rule=VOTE_TIE,
                advice="Neither a set nor a Counter keeps its labels in sorted order.",
            ),
            Example([[1], [-1]], [1, 0], [[0]], [1], rule=DISTANCE_TIE),
            Example([[1], [-1]], [0, 1], [[0]], [1], rule=DISTANCE_TIE),
            Example(
                # With falling labels, each vote names the latest row that took part in it.
                [[(19 - row) // 2 % 3] for row in range(20)],
                list(range(20, 0, -1)),
                [[0], [1], [2]],
                [1, 2, 3, 5],
                rule=DISTANCE_TIE,
                advice="NumPy's default sort and argpartition do not keep tied rows in order.",
            ),
            Example([[0], [3], [9]], ["oak", "elm", "olive"], [[1], [8]], [1, 2], rule=ANY_LABELS),
            Example([[0], [3], [9]], [-1, 7, -5], [[1], [8]], [1, 3], rule=ANY_LABELS),
            Example(
                np.uint8([[16], [3], [200]]), [0, 1, 2], np.uint8([[0], [5]]), [1], rule=ANY_NUMBERS
            ),
            *(
                Example([[0], [3]], [0, 1], [[1]], ks, rule=K_LIMITS)
                for ks in ([1, 3], [3, 1], [2, 0], [-1, 1])
            ),
        ],
        draw=_draw_queries,
        draw_sized=lambda rng, n, scale: Example(*_sized_problem(rng, n, scale), rule=EACH_K),
        wrong=[
            knn_with_a_row_for_each_k,
            knn_by_farthest,
            knn_by_manhattan,
            knn_with_largest_k_throughout,
            knn_with_positions_for_k,
            knn_with_kth_label,
            knn_with_largest_label,
            knn_with_sorted_ks,
            knn_for_first_query,
            knn_skipping_the_nearest,
            knn_squeezed,
            knn_with_later_row_first,
            knn_with_label_settling_distance,
            knn_with_unstable_sort,
            knn_with_tie_to_first_seen,
            knn_with_tie_to_largest,
            knn_by_bincount,
            knn_with_class_positions,
            knn_with_wrapping_bytes,
            knn_with_any_large_k,
            knn_sorting_the_callers_ks,
        ],
        right=[knn_by_heap, knn_by_running_counts],
    ),
]
