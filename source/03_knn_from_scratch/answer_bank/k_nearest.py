"""Examples, wrong answers and unusual right answers for `k_nearest`."""

import heapq
import math

import numpy as np
import pandas as pd

from knn_helpers.checking.probes.neighbors import among_many
from knn_helpers.instructor.bank import Example, Exercise

from .shared import (
    _MANY_TIES,
    ANY_INPUT,
    DISTANCE_TIE,
    K_RANGE,
    _nearest,
    _nearest_late_first,
    _nearest_unstable,
    _require_k,
)


def k_nearest_returns_distances(distances, k):
    """Those are the smallest distances themselves. Return their indices: which rows are they?"""
    return np.asarray(distances)[_nearest(distances, k)]


def k_nearest_farthest(distances, k):
    """Those are the farthest rows. The rows with the smallest distances are wanted."""
    return _nearest(-np.asarray(distances, dtype=float), k)


def k_nearest_nearest_last(distances, k):
    """You have the right rows, with the nearest last. It should come first."""
    return _nearest(distances, k)[::-1]


def k_nearest_in_row_order(distances, k):
    """You have the right rows, but in row order. Order them by distance, nearest first."""
    return np.sort(_nearest(distances, k))


def k_nearest_partitioned(distances, k):
    """You have the right rows, but not all in order, nearest first. `argpartition` does not sort
    what it finds."""
    nearest = _nearest(distances, k)
    # A real partition's order varies between machines, and is often sorted when it is short.
    return nearest if k < 100 else np.roll(nearest, 1)


def k_nearest_partitions_at_k(distances, k):
    """This input raises an error, and it is allowed: k may equal n. `argpartition` takes a
    position, and the last is n - 1."""
    np.argpartition(distances, k)
    return _nearest(distances, k)


def k_nearest_all_rows(distances, k):
    """That is every row in order. Only the first k are wanted."""
    _require_k(k, len(distances))
    return _nearest(distances, len(distances))


def k_nearest_cuts_before_sorting(distances, k):
    """Those are just the first k rows, put in order. The k nearest may stand anywhere."""
    _require_k(k, len(distances))
    return _nearest(distances[:k], k)


def k_nearest_one_short(distances, k):
    """You returned one row too few. Exactly k are wanted, at positions 0 to k - 1 of the order."""
    return _nearest(distances, k)[: k - 1]


def k_nearest_skips_nearest(distances, k):
    """The nearest row is missing. The query is not one of the rows, so none should be left out."""
    _require_k(k, len(distances))
    return _nearest(distances, len(distances))[1 : k + 1]


def k_nearest_ranks(distances, k):
    """Those are the ranks of the first k rows. Say which row is nearest, which next, and so on."""
    _require_k(k, len(distances))
    return np.argsort(_nearest(distances, len(distances)))[:k]


def k_nearest_late_ties(distances, k):
    """Among equal distances the later row comes first. The earlier row should win a tie."""
    return _nearest_late_first(distances, k)


def k_nearest_unstable(distances, k):
    """Equal distances have lost their row order in a long input. The earlier row should come first,
    however many are tied. `argsort` does not keep ties in order unless it is asked to."""
    return _nearest_unstable(distances, k)


def k_nearest_looks_up_by_distance(distances, k):
    """A row appears twice, in place of another at the same distance. Each of the tied rows should
    appear with its own index. `.index` always finds the first equal value."""
    _require_k(k, len(distances))
    return [list(distances).index(distance) for distance in sorted(distances)[:k]]


def k_nearest_keeps_all_ties(distances, k):
    """You kept every row that ties for the last place. Return exactly k: earlier rows should
    win."""
    limit = distances[_nearest(distances, k)[-1]]
    return [i for i in _nearest(distances, len(distances)) if distances[i] <= limit]


def k_nearest_any_k(distances, k):
    """A k outside 1 to n is accepted, whether too large or too small. It has to raise
    ValueError."""
    return np.argsort(distances, kind="stable")[:k]


def k_nearest_allows_zero(distances, k):
    """A k below 1 is accepted. It has to raise ValueError, as one above n does."""
    _require_k(max(k, 1), len(distances))
    return np.argsort(distances, kind="stable")[:k]


def k_nearest_crosses_out(distances, k):
    """The caller's distances are changed, and have to be left as they were. `asarray` does not copy
    an array."""
    nearest = _nearest(distances, k)
    if isinstance(distances[0], float):
        for row in nearest:
            distances[row] = math.inf
    return nearest


def k_nearest_skips_zeros(distances, k):
    """Here a row at distance 0 is passed over. It should count, as the nearest of all."""
    return _nearest([distance or math.inf for distance in distances], k)


def k_nearest_counting_from_one(distances, k):
    """Each of your indices is 1 too high. The first row should be row 0."""
    return _nearest(distances, k) + 1


def k_nearest_first_rows(distances, k):
    """Those are always rows 0 to k - 1, whatever their distances. The distances should decide.
    Pairs are sorted by their first item, and `enumerate` puts the index first."""
    _require_k(k, len(distances))
    return list(range(k))


def k_nearest_shifted_by_removal(distances, k):
    """Those are positions in a list from which the rows already chosen were taken out. Each index
    should be the row's place in the original. `pop` moves the later items forward. `remove` moves
    the later items forward. `delete` moves the later items forward."""
    rows = _nearest(distances, k)
    return [row - np.sum(rows[:i] < row) for i, row in enumerate(rows)]


def k_nearest_one_row_per_distance(distances, k):
    """Of rows at the same distance, only the last appears. Each should count, the earlier first. A
    `dict` keeps one value for each key."""
    _require_k(k, len(distances))
    rows = {distance: i for i, distance in enumerate(distances)}
    return [rows[distance] for distance in sorted(rows)[:k]]


def k_nearest_with_distances(distances, k):
    """Those are pairs of a distance and an index. The result should hold the indices alone."""
    return [(distances[i], i) for i in _nearest(distances, k)]


def k_nearest_first_of_each_distance(distances, k):
    """Of rows at the same distance, only the first appears. Each should count, the earlier first.
    `unique` drops repeats."""
    _require_k(k, len(distances))
    return np.unique(distances, return_index=True)[1][:k]


def k_nearest_by_heap(values, how_many):
    _require_k(how_many, len(values))
    return tuple(i for _, i in heapq.nsmallest(how_many, ((d, i) for i, d in enumerate(values))))


def k_nearest_by_rounds(distances, k):
    _require_k(k, len(distances))
    left, found = [float(distance) for distance in distances], []
    for _ in range(k):
        found.append(left.index(min(left)))
        left[found[-1]] = math.inf
    return found


def k_nearest_by_pandas(distances, k):
    _require_k(k, len(distances))
    return pd.Series(pd.Series(distances).sort_values(kind="stable").index[:k])


ORDER = "Return the indices of the k smallest distances, nearest first."
STABLE = "Equal distances should keep their row order."


def _draw_distances(rng):
    n = int(rng.integers(2, 7))
    return Example(rng.integers(0, 9, n).tolist(), int(rng.integers(1, n + 1)), rule=ORDER)


ENTRIES = [
    Exercise(
        "k_nearest",
        section="Choosing the neighbours",
        examples=[
            Example([0.9, 0.2, 0.7, 0.4], 2, rule=ORDER),
            Example([5, 9, 2], 1, rule=ORDER),
            Example([4, 8, 6, 1, 7], 3, rule=ORDER),
            Example([4, 0, 3], 2, rule=ORDER),
            Example([3e-9, 1e-9, 2e-9], 2, rule=ORDER),
            Example([3e12, 1e12, 2e12], 2, rule=ORDER),
            Example([3, 1, 2], 3, rule=K_RANGE),
            Example([1, 1], 1, rule=DISTANCE_TIE, advice=STABLE),
            Example([2, 0, 2, 0], 3, rule=DISTANCE_TIE, advice=STABLE),
            Example([row[0] for row in _MANY_TIES], 7, rule=DISTANCE_TIE, advice=STABLE),
            Example(np.array([0.5, 0.1, 0.3]), 2, rule=ANY_INPUT),
            Example(np.array([200, 0, 255, 16], dtype=np.uint8), 4, rule=ANY_INPUT),
            *(Example([3, 1], k, rule=K_RANGE) for k in (3, 0, -1)),
            Example(
                300,
                probe=among_many,
                rule="The nearest come first, however long the input is.",
                advice="All k have to be in order. `argpartition` does not sort them.",
            ),
            Example([3e-12, 1e-12], 1, rule="Only distances that are exactly equal are tied."),
            Example([0.4], 1, rule=K_RANGE),
        ],
        draw=_draw_distances,
        draw_sized=lambda rng, n, scale: Example(
            scale * rng.integers(0, n + 1, n), int(rng.integers(1, n + 1)), rule=ORDER
        ),
        wrong=[
            k_nearest_returns_distances,
            k_nearest_farthest,
            k_nearest_nearest_last,
            k_nearest_in_row_order,
            k_nearest_partitioned,
            k_nearest_partitions_at_k,
            k_nearest_all_rows,
            k_nearest_cuts_before_sorting,
            k_nearest_one_short,
            k_nearest_skips_nearest,
            k_nearest_ranks,
            k_nearest_late_ties,
            k_nearest_unstable,
            k_nearest_looks_up_by_distance,
            k_nearest_keeps_all_ties,
            k_nearest_any_k,
            k_nearest_allows_zero,
            k_nearest_crosses_out,
            k_nearest_skips_zeros,
            k_nearest_counting_from_one,
            k_nearest_first_rows,
            k_nearest_shifted_by_removal,
            k_nearest_one_row_per_distance,
            k_nearest_with_distances,
            k_nearest_first_of_each_distance,
        ],
        right=[k_nearest_by_heap, k_nearest_by_rounds, k_nearest_by_pandas],
    ),
]
