"""Examples, wrong answers and unusual right answers for `weighted_mean`."""

import math
import statistics

import numpy as np

from knn_helpers.instructor.bank import Example, Exercise

from .shared import (
    _BYTES,
    _UNEQUAL,
    ANY_INPUT,
    LENGTHS,
    TINY,
    ZERO,
    _backward_weights,
    _equal_weights,
    _first_zero_weights,
    _leading_zero_missing_weights,
    _mean,
    _padded_weights,
    _require_pairs,
    _sized_distances,
    _squared_weights,
    _strengths,
    _unguarded_weights,
    _untied_distances,
    _weights,
    _zero_dropping_weights,
)


def weighted_mean_plain(values, distances):
    """That is the plain mean. Nearer neighbours should count for more."""
    return _mean(values, _equal_weights(distances))


def weighted_mean_by_distance(values, distances):
    """That is the mean weighted by the distance itself, so far neighbours count for most. The
    weights should follow 1/d."""
    return _mean(values, _backward_weights(distances))


def weighted_mean_squared(values, distances):
    """Your mean is weighted by 1/d². The weights should follow 1/d."""
    return _mean(values, _squared_weights(distances))


def weighted_mean_unnormalised(values, distances):
    """That is the sum of value/d. The weights of a mean have to add up to 1."""
    return _mean(values, _strengths(distances))


def weighted_mean_over_k(values, distances):
    """That is the sum of value/d over the number of neighbours. A weighted mean should divide by
    the total weight."""
    return _mean(values, _strengths(distances)) / len(values)


def weighted_mean_divides_twice(values, distances):
    """That is the weighted mean divided by the number of neighbours. Weights that add up to 1 need
    no further division."""
    return _mean(values, _weights(distances)) / len(values)


def weighted_mean_unsummed(values, distances):
    """Those are the separate terms, weight times value. Add them up."""
    _require_pairs(values, distances)
    return _weights(distances) * values


def weighted_mean_sorts_distances(values, distances):
    """That is the result with the distances sorted and the values left in place. Each value should
    go with its own distance."""
    return _mean(values, _weights(sorted(distances)))


def weighted_mean_truncated(values, distances):
    """The fractional part is lost, and the mean is wanted in full. `int` cuts it off. `//` drops
    it."""
    return int(_mean(values, _weights(distances)) + 1e-9)


def weighted_mean_divides_by_zero(values, distances):
    """A distance of 0 gives nan. The neighbours at 0 should share all the weight."""
    return _mean(values, _unguarded_weights(distances))


def weighted_mean_first_zero(values, distances):
    """Here yours is the first value at distance 0. The result should be the mean of all those at
    0."""
    return _mean(values, _first_zero_weights(distances))


def weighted_mean_drops_zeros(values, distances):
    """That is the mean without the neighbours at distance 0. They are the only ones that should
    count."""
    return _mean(values, _zero_dropping_weights(distances))


def weighted_mean_padded(values, distances):
    """That is the mean with a small constant added to the distances, which swamps tiny ones. They
    should follow 1/d exactly."""
    return _mean(values, _padded_weights(distances))


def weighted_mean_broadcasts(values, distances):
    """A single number is accepted against several, as if stretched to fit. Those lengths are
    unequal too, and have to raise ValueError."""
    return np.sum(_weights(distances) * values)


def weighted_mean_in_place(values, distances):
    """The caller's values are changed, and have to be left as they were. `*=` writes into the array
    on its left."""
    _require_pairs(values, distances)
    terms = np.asarray(values, dtype=float)
    terms *= _weights(distances)
    return terms.sum()


def weighted_mean_plain_at_zero(values, distances):
    """Here a neighbour is at distance 0, and yours is the plain mean of all the values. Only those
    at distance 0 should count."""
    return _mean(values, _weights(distances if all(distances) else np.ones(len(distances))))


def weighted_mean_over_total_distance(values, distances):
    """That is the sum of value/d over the sum of the distances. It should be divided by the total
    weight, the sum of 1/d."""
    total = np.sum(distances, dtype=float) if all(distances) else list(distances).count(0)
    return _mean(values, _strengths(distances)) / total


def weighted_mean_distinct_at_zero(values, distances):
    """Here yours is the mean of the different values at distance 0, each taken once. Every
    neighbour at 0 should count, even if its value is a repeat. A `set` keeps one of each value.
    `unique` drops repeats."""
    _require_pairs(values, distances)
    exact = {float(v) for v, d in zip(values, distances, strict=True) if d == 0}
    return statistics.fmean(exact) if exact else _mean(values, _weights(distances))


def weighted_mean_keyed_by_value(values, distances):
    """Here a value occurs more than once, and yours is the sum with only its last weight. Every
    neighbour should count. A `dict` keeps one entry for each key."""
    weight_of = dict(zip(values, _weights(distances), strict=True))
    return sum(float(value) * weight for value, weight in weight_of.items())


def weighted_mean_keyed_by_distance(values, distances):
    """Here neighbours are equally far away, and yours is the mean with only the last of them. Every
    neighbour should count. A `dict` keeps one entry for each key."""
    value_at = dict(zip(distances, values, strict=True))
    return _mean(list(value_at.values()), _weights(list(value_at)))


def weighted_mean_misses_leading_zero(values, distances):
    """The only distance of 0 comes first, and you get nan. That neighbour should have all the
    weight, wherever it stands. On a list of positions, `any` takes position 0 for False."""
    return _mean(values, _leading_zero_missing_weights(distances))


def weighted_mean_sums_at_zero(values, distances):
    """Here yours is the sum of the values at distance 0. It should be their mean."""
    return _mean(values, _weights(distances) if all(distances) else _strengths(distances))


def weighted_mean_of_the_distances(values, distances):
    """That is the weighted mean of the distances. They should only set the weights, in a mean of
    the values."""
    _require_pairs(values, distances)
    return _mean(distances, _weights(distances))


def weighted_mean_rounded(values, distances):
    """That is the mean rounded to two decimals. It is wanted in full."""
    return round(_mean(values, _weights(distances)), 2)


def weighted_mean_by_statistics(targets, gaps):
    pairs = [(float(target), float(gap)) for target, gap in zip(targets, gaps, strict=True)]
    if exact := [target for target, gap in pairs if gap == 0]:
        return statistics.fmean(exact)
    return math.fsum(t / gap for t, gap in pairs) / math.fsum(1 / gap for _, gap in pairs)


def weighted_mean_by_average(values, distances):
    _require_pairs(values, distances)
    return np.average(values, weights=_strengths(distances))


MEAN = "The result is the sum of weight times value, with weights 1/d that add up to 1."
REPEATS = "Every neighbour counts, even if another has the same value or the same distance."


def _draw_mean(rng):
    distances = _untied_distances(rng)
    return Example(rng.integers(-9, 20, len(distances)).tolist(), distances, rule=MEAN)


ENTRIES = [
    Exercise(
        "weighted_mean",
        section="Weighted regression",
        examples=[
            Example([0, 4], [1, 3], rule=MEAN),
            Example([4, 0], [3, 1], rule=MEAN),
            Example([4], [2], rule=MEAN),
            Example([10, -5, 2], [2, 4, 0.5], rule=MEAN),
            Example([0.5, -2.75], [1.5, 0.5], rule=MEAN),
            Example([6, 1, 6], [1, 2, 4], rule=REPEATS),
            Example([1, 3, 8], [2, 1, 2], rule=REPEATS),
            Example([1, 2], [0, 1], rule=ZERO),
            Example([1, 9, 4], [0, 2, 0], rule=ZERO),
            Example([1, 9, 1, 7], [0, 2, 0, 0], rule=ZERO),
            Example([1, 2], [1, 0], rule=ZERO),
            Example([0, 4], [1e-12, 3e-12], rule=TINY),
            Example([1, 4], [0, 1e-12], rule=TINY),
            Example(np.array([250, 101], dtype=np.uint8), _BYTES, rule=ANY_INPUT),
            Example(np.array([250, 101], dtype=np.uint8), [0, 0], rule=ANY_INPUT),
            Example(np.array([8.0, 3.0]), np.array([2.0, 0.5]), rule=ANY_INPUT),
            *(Example(*pair, rule=LENGTHS) for pair in _UNEQUAL),
            Example([0, 4], [0, 1], rule=ZERO),
        ],
        draw=_draw_mean,
        draw_sized=lambda rng, n, scale: Example(
            rng.normal(0, 50, n), _sized_distances(rng, n, scale), rule=MEAN
        ),
        wrong=[
            weighted_mean_plain,
            weighted_mean_by_distance,
            weighted_mean_squared,
            weighted_mean_unnormalised,
            weighted_mean_over_k,
            weighted_mean_divides_twice,
            weighted_mean_unsummed,
            weighted_mean_sorts_distances,
            weighted_mean_truncated,
            weighted_mean_divides_by_zero,
            weighted_mean_first_zero,
            weighted_mean_drops_zeros,
            weighted_mean_padded,
            weighted_mean_broadcasts,
            weighted_mean_in_place,
            weighted_mean_plain_at_zero,
            weighted_mean_over_total_distance,
            weighted_mean_distinct_at_zero,
            weighted_mean_keyed_by_value,
            weighted_mean_keyed_by_distance,
            weighted_mean_misses_leading_zero,
            weighted_mean_sums_at_zero,
            weighted_mean_of_the_distances,
            weighted_mean_rounded,
        ],
        right=[weighted_mean_by_statistics, weighted_mean_by_average],
    ),
]
