"""Examples, wrong answers and unusual right answers for `knn_for_each_k`."""

import heapq
import itertools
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
    REPEATS,
    VOTE_TIE,
    _by_distance,
    _divisor,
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
    """Those are the votes of the farthest rows. The nearest should vote."""
    return _votes(X_train, y_train, X_query, ks, measure=lambda a, b: -math.dist(a, b))


def knn_by_manhattan(X_train, y_train, X_query, ks):
    """Here yours is the answer that the Manhattan distance gives. The rows should be ranked by
    Euclidean distance."""
    return _votes(X_train, y_train, X_query, ks, measure=lambda a, b: abs(np.float64(a) - b).sum())


def knn_with_largest_k_throughout(X_train, y_train, X_query, ks):
    """Every column is the vote at the largest k. Each column should have its own k, and so its own
    voters."""
    _refuse_bad_k(ks, len(X_train))
    return _votes(X_train, y_train, X_query, [max(ks)] * len(ks))


def knn_with_positions_for_k(X_train, y_train, X_query, ks):
    """Your columns are for k = 1, 2, 3 and so on. They should be for the values in ks."""
    _refuse_bad_k(ks, len(X_train))
    return _votes(X_train, y_train, X_query, range(1, len(ks) + 1))


def knn_with_kth_label(X_train, y_train, X_query, ks):
    """Each entry is the label of the k-th neighbour alone. All the first k should vote."""
    return _votes(X_train, y_train, X_query, ks, vote=lambda labels: labels[-1])


def knn_with_largest_label(X_train, y_train, X_query, ks):
    """Each entry is the largest label among the neighbours, not the most frequent one."""
    return _votes(X_train, y_train, X_query, ks, vote=max)


def knn_with_sorted_ks(X_train, y_train, X_query, ks):
    """Here your columns are those for ks in increasing order. They should follow the order in which
    ks is given."""
    return _votes(X_train, y_train, X_query, sorted(ks))


def knn_for_first_query(X_train, y_train, X_query, ks):
    """Only the first query is answered. The table needs a row for every query."""
    return _votes(X_train, y_train, X_query[:1], ks)


def knn_skipping_the_nearest(X_train, y_train, X_query, ks):
    """Those are the votes without the nearest row. The queries are not training rows, so the
    nearest one should count."""

    def rank(distances, labels):
        return np.roll(_by_distance(distances, labels), -1)

    return _votes(X_train, y_train, X_query, ks, rank=rank)


def knn_squeezed(X_train, y_train, X_query, ks):
    """With one query or one k, your table loses a dimension. It should always have two."""
    return _votes(X_train, y_train, X_query, ks).squeeze()


def knn_with_later_row_first(X_train, y_train, X_query, ks):
    """Here rows are equally far, and yours is the answer when the later row comes first. The
    earlier row should win."""

    def rank(distances, labels):
        return sorted(range(len(labels)), key=lambda row: (distances[row], -row))

    return _votes(X_train, y_train, X_query, ks, rank=rank)


def knn_with_all_tied_rows_voting(X_train, y_train, X_query, ks):
    """Here rows are equally far, and yours is the answer when all of them vote. Exactly k should
    vote, the earlier rows first."""
    _refuse_bad_k(ks, len(X_train))
    table = []
    for query in X_query:
        distances = np.array([math.dist(row, query) for row in X_train])
        voters = (np.array(y_train)[distances <= np.sort(distances)[k - 1]] for k in ks)
        table.append([_plurality(labels.tolist()) for labels in voters])
    return np.array(table)


def knn_with_label_settling_distance(X_train, y_train, X_query, ks):
    """Here rows are equally far, and yours is the answer when the smaller label comes first. The
    earlier row should win, whatever its label. On pairs of distance and label, `sorted` settles
    ties by the label."""

    def rank(distances, labels):
        return sorted(range(len(labels)), key=lambda row: (distances[row], labels[row]))

    return _votes(X_train, y_train, X_query, ks, rank=rank)


def knn_with_unstable_sort(X_train, y_train, X_query, ks):
    """Here many rows are equally far, and yours is the answer when later ones vote before earlier
    ones. The earlier row should win, however many are tied. `argsort` does not keep ties in order
    unless it is asked to. `argpartition` does not keep ties in order."""

    def rank(distances, labels):
        stride = 1 if len(labels) <= 16 else -1
        return sorted(range(len(labels))[::stride], key=distances.__getitem__)

    return _votes(X_train, y_train, X_query, ks, rank=rank)


def knn_with_tie_to_first_seen(X_train, y_train, X_query, ks):
    """In this tied vote, yours is the label of the nearer neighbour. The smallest label should win.
    `most_common` keeps tied labels in the order that it met them."""
    return _votes(X_train, y_train, X_query, ks, vote=statistics.mode)


def knn_with_tie_to_largest(X_train, y_train, X_query, ks):
    """In this tied vote, yours is the largest label. The smallest should win."""
    return _votes(X_train, y_train, X_query, ks, vote=lambda v: max(statistics.multimode(v)))


def knn_by_bincount(X_train, y_train, X_query, ks):
    """This input raises an error, and it is allowed: labels may be negative, or strings. `bincount`
    counts only integers from 0 up."""
    return _votes(X_train, y_train, X_query, ks, vote=lambda labels: np.bincount(labels).argmax())


def knn_with_class_positions(X_train, y_train, X_query, ks):
    """Each entry is the winner's index in a sorted list of the different labels. It should be the
    label itself."""
    return np.searchsorted(np.unique(y_train), _votes(X_train, y_train, X_query, ks))


def knn_with_wrapping_bytes(X_train, y_train, X_query, ks):
    """Here the data are unsigned integers, and yours is the answer that results if they wrap around
    when subtracted or squared. Floats do not wrap."""
    return _votes(
        X_train, y_train, X_query, ks, measure=lambda a, b: np.sum(np.subtract(a, b) ** 2)
    )


def knn_with_any_large_k(X_train, y_train, X_query, ks):
    """A k above the number of training rows is accepted, and should raise ValueError. A slice such
    as `:k]` does not complain when there are too few rows."""
    return _votes(X_train, y_train, X_query, [min(k, len(X_train)) for k in ks])


def knn_sorting_the_callers_ks(X_train, y_train, X_query, ks):
    """The caller's ks is different after the call, and must be left unchanged. `ks.sort` reorders
    the list itself."""
    table = _votes(X_train, y_train, X_query, ks)
    ks.sort()
    return table


def knn_standardized(X_train, y_train, X_query, ks):
    """Here yours is the answer that scaled columns would give. The features should be used as they
    are."""
    divisor = _divisor(np.array(X_train, dtype=float))
    return _votes(
        X_train,
        y_train,
        X_query,
        ks,
        measure=lambda a, b: math.hypot(*(np.float64(a) - b) / divisor),
    )


def knn_cut_at_the_last_k(X_train, y_train, X_query, ks):
    """Here ks is not in increasing order, and no column has more voters than the last k. Each
    column should have its own k, wherever the largest stands in ks."""
    _refuse_bad_k(ks, len(X_train))
    return _votes(X_train, y_train, X_query, [min(k, ks[-1]) for k in ks])


def knn_only_adding_voters(X_train, y_train, X_query, ks):
    """Here ks is not in increasing order, and a smaller k gets the vote of a larger one before it.
    Each column should count only its own k nearest rows."""
    _refuse_bad_k(ks, len(X_train))
    return _votes(X_train, y_train, X_query, np.maximum.accumulate(ks))


def knn_with_votes_carried_over(X_train, y_train, X_query, ks):
    """Here yours is the answer when each k's votes are added to those of the ks before it, so the
    nearest rows count several times. Each column should be a fresh vote."""
    _refuse_bad_k(ks, len(X_train))
    table = []
    for query in X_query:
        order = _by_distance([math.dist(row, query) for row in X_train], y_train)
        ballots = itertools.accumulate([y_train[row] for row in order[:k]] for k in ks)
        table.append([_plurality(labels) for labels in ballots])
    return table


def knn_reshaped(X_train, y_train, X_query, ks):
    """Your table has the right shape and entries, but in the wrong places: read row by row, they
    are grouped by k. A row should hold one query's answers. `reshape` keeps the order of the
    entries, and does not swap rows with columns."""
    return _votes(X_train, y_train, X_query, ks).T.reshape(len(X_query), len(ks))


def knn_with_digit_labels(X_train, y_train, X_query, ks):
    """Here you give 0 where the winning label is not one of 0 to 9. Labels may be strings or any
    integers, and the winner should be returned as it is."""

    def vote(labels):
        return np.argmax([labels.count(digit) for digit in range(10)])

    return _votes(X_train, y_train, X_query, ks, vote=vote)


def knn_with_one_voter_more(X_train, y_train, X_query, ks):
    """Those are the votes of k + 1 rows. Just the k nearest should vote."""
    _refuse_bad_k(ks, len(X_train))
    return _votes(X_train, y_train, X_query, [min(k + 1, len(X_train)) for k in ks])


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
            Example([[0], [3]], [7, -1], [[1], [2]], [1], rule=ANY_LABELS),
            # These come first because the longest example of distance ties has vote ties too.
            Example([[0], [3]], [8, 0], [[1], [2]], [2], rule=VOTE_TIE),
            Example(
                [[0], [3]],
                [8, 1],
                [[1], [2]],
                [2],
                rule=VOTE_TIE,
                advice="The smallest of the tied labels should win, whichever is nearer. "
                "A `set` does not keep its labels in sorted order. "
                "A `Counter` keeps its labels in the order that it met them.",
            ),
            Example([[1], [-1]], [1, 0], [[0]], [1], rule=DISTANCE_TIE),
            Example([[1], [-1]], [0, 1], [[0]], [1], rule=DISTANCE_TIE),
            Example([[1], [-1], [1]], [0, 1, 1], [[0]], [1], rule=DISTANCE_TIE),
            Example(
                # With falling labels, each vote names the latest row that took part in it.
                [[(19 - row) // 2 % 3] for row in range(20)],
                list(range(20, 0, -1)),
                [[0], [1], [2]],
                [1, 2, 3, 5],
                rule=DISTANCE_TIE,
                advice="Rows that are equally far should keep their order in X_train. "
                "`argpartition` does not keep ties in order.",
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
            Example(
                [[0], [3], [6]],
                [0, 1, 1],
                [[1]],
                [1, 3, 1],
                rule="Each value in ks gets a column, even a repeated one.",
            ),
            Example(
                [[1], [2], [2], [6], [7]],
                [8, 5, 5, 8, 8],
                [[0]],
                [3],
                rule=REPEATS,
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
            knn_with_all_tied_rows_voting,
            knn_with_unstable_sort,
            knn_with_tie_to_first_seen,
            knn_with_tie_to_largest,
            knn_by_bincount,
            knn_with_class_positions,
            knn_with_wrapping_bytes,
            knn_with_any_large_k,
            knn_sorting_the_callers_ks,
            knn_standardized,
            knn_cut_at_the_last_k,
            knn_only_adding_voters,
            knn_with_votes_carried_over,
            knn_reshaped,
            knn_with_digit_labels,
            knn_with_one_voter_more,
        ],
        right=[knn_by_heap, knn_by_running_counts],
    ),
]
