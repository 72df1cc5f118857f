"""Examples, wrong answers and unusual right answers for `all_subsets`."""

import itertools

import numpy as np

from knn_helpers.checking.probes.selection import (
    subsets_in_order,
)
from knn_helpers.instructor.bank import Example, Exercise

from .shared import (
    _of_sizes,
    _subsets,
)

EVERY = "Every non-empty subset of the features 0 to n_features - 1 appears once."


def subsets_with_empty(n_features):
    """Your list includes the empty subset. Every subset should hold at least one feature."""
    return [[], *_subsets(n_features)]


def subsets_without_full(n_features):
    """The subset of all the features is missing, and it should be there too. `range` stops one
    short of its end."""
    return _of_sizes(range(n_features), range(1, n_features))


def subsets_from_one(n_features):
    """Your features are numbered from 1. They should run from 0 to n_features - 1."""
    return _of_sizes(range(1, n_features + 1), range(1, n_features + 1))


def subsets_in_every_order(n_features):
    """Each subset appears once for each order of its features, but [0, 1] and [1, 0] are the same.
    `permutations` counts every order as new."""
    return [list(order) for s in _subsets(n_features) for order in itertools.permutations(s)]


def subsets_consecutive(n_features):
    """You list only runs of adjacent features. A subset may have gaps, as [0, 2] has."""
    return [list(range(i, j + 1)) for i in range(n_features) for j in range(i, n_features)]


def subsets_up_to_pairs(n_features):
    """Your list stops at pairs. Subsets should come in every size up to `n_features`."""
    return _of_sizes(range(n_features), [1, 2])


def subsets_singles_only(n_features):
    """Your list holds only the single features. Subsets of two and more belong in it too."""
    return _of_sizes(range(n_features), [1])


def subsets_as_bits(n_features):
    """Those are the bits. For each subset, list the numbers of the features whose bit is 1."""
    return list(itertools.product([0, 1], repeat=n_features))[1:]


def subsets_growing(n_features):
    """Each of your subsets is the one before with the next feature added. Every other combination
    should be there too, such as [1] alone."""
    return [list(range(size)) for size in range(1, n_features + 1)]


def subsets_with_repeats(n_features):
    """Some of your subsets hold a feature twice. Each feature should be either in a subset, once,
    or out of it."""
    sizes, features = range(1, n_features + 1), range(n_features)
    return [s for size in sizes for s in itertools.combinations_with_replacement(features, size)]


def subsets_one_feature_too_many(n_features):
    """Your subsets include a feature numbered n_features. The last should be n_features - 1."""
    return _subsets(n_features + 1)


def subsets_without_singles(n_features):
    """The single features are missing. A subset of one feature should be there too."""
    return _of_sizes(range(n_features), range(2, n_features + 1))


def subsets_sizes_from_zero(n_features):
    """Your list has the empty subset and lacks the full one. The sizes should run from 1 to
    `n_features`, both included. `range` starts at 0 unless it is told otherwise, and stops one
    short of its end."""
    return _of_sizes(range(n_features), range(n_features))


def subsets_by_counting(d):
    return [tuple(j for j in range(d) if code >> j & 1) for code in range(2**d - 1, 0, -1)]


def subsets_by_masks(n_features):
    masks = itertools.product([False, True], repeat=n_features)
    return [np.flatnonzero(mask)[::-1] for mask in masks if any(mask)]


def _draw_count(rng):
    return Example(int(rng.integers(2, 5)), rule=EVERY, probe=subsets_in_order)


ENTRIES = [
    Exercise(
        "all_subsets",
        section="Subsets as bit strings",
        examples=[
            *(Example(n, rule=EVERY, probe=subsets_in_order) for n in [2, 3, 4, 1]),
            Example(0, rule="With no features, the list is empty.", probe=subsets_in_order),
        ],
        draw=_draw_count,
        draw_sized=lambda rng, n, scale: Example(min(n, 8), rule=EVERY, probe=subsets_in_order),
        wrong=[
            subsets_with_empty,
            subsets_without_full,
            subsets_from_one,
            subsets_in_every_order,
            subsets_consecutive,
            subsets_up_to_pairs,
            subsets_singles_only,
            subsets_as_bits,
            subsets_growing,
            subsets_with_repeats,
            subsets_one_feature_too_many,
            subsets_without_singles,
            subsets_sizes_from_zero,
        ],
        right=[subsets_by_counting, subsets_by_masks],
    ),
]
