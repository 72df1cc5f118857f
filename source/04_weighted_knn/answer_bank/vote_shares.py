"""Examples, wrong answers and unusual right answers for `vote_shares`."""

import bisect

import numpy as np
import pandas as pd

from knn_helpers.instructor.bank import Example, Exercise

from .shared import (
    _BYTES,
    _UNEQUAL,
    ANY_INPUT,
    ANY_LABEL,
    LENGTHS,
    TINY,
    ZERO,
    _backward_weights,
    _draw_voters,
    _equal_weights,
    _first_zero_weights,
    _inverted_totals,
    _leading_zero_missing_weights,
    _require_pairs,
    _sized_distances,
    _squared_weights,
    _strengths,
    _totals,
    _unguarded_weights,
    _weights,
)


def _shares(labels, weights, classes):
    totals = _totals(labels, weights)
    return [totals.get(name, 0) for name in classes]


def vote_shares_plain(labels, distances, classes):
    """Those are the shares of a plain vote. A share should be a total of weights, not a count of
    neighbours."""
    return _shares(labels, _equal_weights(distances), classes)


def vote_shares_unnormalised(labels, distances, classes):
    """Those are the totals of 1/d. Shares should add up to 1."""
    return _shares(labels, _strengths(distances), classes)


def vote_shares_percent(labels, distances, classes):
    """Those are percentages. Shares should add up to 1."""
    return _shares(labels, 100 * _weights(distances), classes)


def vote_shares_by_distance(labels, distances, classes):
    """Your far neighbours count for most. The weights should follow 1/d, not d."""
    return _shares(labels, _backward_weights(distances), classes)


def vote_shares_sorted(labels, distances, classes):
    """Your shares are in sorted order of the classes. Keep the order of `classes`."""
    return _shares(labels, _weights(distances), sorted(classes))


def vote_shares_omits_absent(labels, distances, classes):
    """You leave out a class that has no neighbour. It needs its place, with the share 0."""
    return _shares(labels, _weights(distances), [name for name in classes if name in labels])


def vote_shares_ignores_classes(labels, distances, classes):
    """Those are the shares of the labels that occur, in sorted order. There should be one for each
    of `classes`, in the order given."""
    return _shares(labels, _weights(distances), np.unique(labels).tolist())


def vote_shares_as_dict(labels, distances, classes):
    """You returned a dictionary. Return only the shares, in the order of `classes`."""
    shares = _shares(labels, _weights(distances), classes)
    return dict(zip(np.asarray(classes).tolist(), shares, strict=True))


def vote_shares_overwrites(labels, distances, classes):
    """Each class's share is the weight of its last neighbour alone. All of a class's neighbours
    should count."""
    last = dict(zip(labels, _weights(distances), strict=True))
    return [last.get(name, 0) for name in classes]


def vote_shares_compares_a_list(labels, distances, classes):
    """All your shares are 0 when the labels are a plain list, and they should add up to 1. On a
    list, `==` gives a single False, not a mask."""
    _require_pairs(labels, distances)
    return [_weights(distances)[labels == name].sum() for name in np.asarray(classes).tolist()]


def vote_shares_divides_by_zero(labels, distances, classes):
    """A distance of 0 gives nan. The neighbours at 0 should share all the weight."""
    return _shares(labels, _unguarded_weights(distances), classes)


def vote_shares_first_zero(labels, distances, classes):
    """The first neighbour at distance 0 takes everything. All those at 0 should share it
    equally."""
    return _shares(labels, _first_zero_weights(distances), classes)


def vote_shares_zips(labels, distances, classes):
    """Inputs of different lengths are accepted, and have to raise ValueError. `zip` stops at the
    end of the shorter input."""
    return _shares(labels[: len(distances)], _weights(distances)[: len(labels)], classes)


def vote_shares_squared(labels, distances, classes):
    """Those are the shares under weights of 1/d². The weights should follow 1/d."""
    return _shares(labels, _squared_weights(distances), classes)


def vote_shares_of_mean_weights(labels, distances, classes):
    """Those shares follow each class's mean weight, so more neighbours do not help it. They should
    follow its total."""
    _require_pairs(labels, distances)
    means = _weights(distances) / [list(labels).count(label) for label in labels]
    return _shares(labels, means / means.sum(), classes)


def vote_shares_nan_for_absent(labels, distances, classes):
    """A class that has no neighbour gets nan. Its share should be 0. `reindex` fills gaps with nan
    unless it is told otherwise."""
    totals = _totals(labels, _weights(distances))
    return [totals.get(name, np.nan) for name in classes]


def vote_shares_fails_on_absent(labels, distances, classes):
    """A class that has no neighbour raises an error. It is allowed, and its share should be 0."""
    totals = _totals(labels, _weights(distances))
    return [totals[name] for name in classes]


def vote_shares_by_bisection(labels, distances, classes):
    """Here `classes` is not sorted, and weights land in the wrong places. Any order should work.
    `searchsorted` finds a place only in a sorted array."""
    _require_pairs(labels, distances)
    places = [bisect.bisect_left(classes, label) for label in labels]
    return np.bincount(places, _weights(distances), len(classes))


def vote_shares_inverts_totals(labels, distances, classes):
    """Those shares follow 1 over each class's total distance, so each further neighbour counts
    against its class. Every neighbour should add its own 1/d."""
    totals = _inverted_totals(labels, distances)
    return [totals.get(name, 0) for name in classes]


def vote_shares_largest_first(labels, distances, classes):
    """Your shares run from the largest to the smallest. They should be in the order of
    `classes`."""
    return sorted(_shares(labels, _weights(distances), classes), reverse=True)


def vote_shares_misses_leading_zero(labels, distances, classes):
    """The only distance of 0 comes first, and you get nan. That neighbour should have all the
    weight, wherever it stands. On a list of positions, `any` takes position 0 for False."""
    return _shares(labels, _leading_zero_missing_weights(distances), classes)


def vote_shares_of_each_neighbor(labels, distances, classes):
    """Those are the weights of the neighbours, one each. There should be one total for each of
    `classes`, in that order."""
    _require_pairs(labels, distances)
    return _weights(distances)


def vote_shares_within_each_class(labels, distances, classes):
    """Every class that has a neighbour gets a share of 1. The weights of all the neighbours
    together should add up to 1, not those of each class."""
    _require_pairs(labels, distances)
    return [float(name in list(labels)) for name in classes]


def vote_shares_cut_short(labels, distances, classes):
    """The classes at the end that have no neighbour are left out. Each needs its place, with the
    share 0. `bincount` stops at the largest value unless it is told otherwise."""
    last = max(map(list(classes).index, labels))
    return _shares(labels, _weights(distances), classes)[: last + 1]


def vote_shares_all_alike(labels, distances, classes):
    """Every class that has a neighbour gets the same share. A share should follow the weights of
    that class's neighbours among all of them."""
    _require_pairs(labels, distances)
    return [(name in list(labels)) / len(set(labels)) for name in classes]


def vote_shares_by_one_hot(labels, distances, classes):
    return _weights(distances) @ (np.asarray(labels)[:, None] == np.asarray(classes))


def vote_shares_by_reindex(names, gaps, order):
    table = pd.DataFrame({"name": names, "weight": _weights(gaps)})
    return table.groupby("name")["weight"].sum().reindex(order, fill_value=0)


SHARES = "A class's share is the total weight of its neighbours, and the shares add up to 1."
CLASS_ORDER = "There is a share for each entry of classes, in that order, and 0 for an absent one."


def _draw_shares(rng):
    return Example(*_draw_voters(rng), rng.permutation(["ant", "bee", "cat"]).tolist(), rule=SHARES)


ENTRIES = [
    Exercise(
        "vote_shares",
        section="Vote shares as confidence",
        examples=[
            Example([0, 1], [1, 3], [0, 1], rule=SHARES),
            Example([9, 5, 9], [2, 5, 10], [5, 9], rule=SHARES),
            Example([5, 9], [1, 2], [5, 9], rule=SHARES),
            Example([5, 9, 9], [1, 4, 4], [5, 9], rule=SHARES),
            Example([5, 9], [3, 1], [5, 9], rule=SHARES),
            Example(["cat", "dog"], [1, 3], ["dog", "cat"], rule=CLASS_ORDER),
            Example([5, 9], [1, 3], [5, 7, 9], rule=CLASS_ORDER),
            Example([-1, 4, 2], [1, 2, 2], [4, -1, 2], rule=ANY_LABEL),
            Example([5, 9], [2, 0], [5, 9], rule=ZERO),
            Example([5, 9], [0, 2], [5, 9], rule=ZERO),
            Example([5, 9, 9, 5], [0, 0, 0, 1], [5, 9], rule=ZERO),
            Example([5, 9], [1e-12, 3e-12], [5, 9], rule=TINY),
            Example(np.array([3, 8]), _BYTES, np.array([8, 3]), rule=ANY_INPUT),
            Example(np.array([8, 3]), np.array([2.0, 0.5]), [3, 8], rule=ANY_INPUT),
            *(Example(*pair, [4, 6], rule=LENGTHS) for pair in _UNEQUAL),
            Example(["A", "B"], [1, 3], ["A", "B", "AB"], rule=CLASS_ORDER),
        ],
        draw=_draw_shares,
        draw_sized=lambda rng, n, scale: Example(
            rng.integers(5, size=n),
            _sized_distances(rng, n, scale),
            rng.permutation(6),
            rule=SHARES,
        ),
        wrong=[
            vote_shares_plain,
            vote_shares_unnormalised,
            vote_shares_percent,
            vote_shares_by_distance,
            vote_shares_sorted,
            vote_shares_omits_absent,
            vote_shares_ignores_classes,
            vote_shares_as_dict,
            vote_shares_overwrites,
            vote_shares_compares_a_list,
            vote_shares_divides_by_zero,
            vote_shares_first_zero,
            vote_shares_zips,
            vote_shares_squared,
            vote_shares_of_mean_weights,
            vote_shares_nan_for_absent,
            vote_shares_fails_on_absent,
            vote_shares_by_bisection,
            vote_shares_inverts_totals,
            vote_shares_largest_first,
            vote_shares_misses_leading_zero,
            vote_shares_of_each_neighbor,
            vote_shares_within_each_class,
            vote_shares_cut_short,
            vote_shares_all_alike,
        ],
        right=[vote_shares_by_one_hot, vote_shares_by_reindex],
    ),
]
