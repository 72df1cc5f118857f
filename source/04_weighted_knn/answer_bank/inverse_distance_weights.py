"""Examples, wrong answers and unusual right answers for `inverse_distance_weights`."""

from fractions import Fraction

import numpy as np
import pandas as pd

from knn_helpers.instructor.bank import Example, Exercise

from .shared import (
    _BYTES,
    ANY_INPUT,
    TINY,
    ZERO,
    _backward_weights,
    _first_zero_weights,
    _leading_zero_missing_weights,
    _normalised,
    _padded_weights,
    _sized_distances,
    _squared_weights,
    _strengths,
    _unguarded_weights,
    _untied_distances,
    _weights,
    _zero_dropping_weights,
)


def inverse_distance_weights_unnormalised(distances):
    """Those are the values 1/d themselves. The weights must add up to 1."""
    return _strengths(distances) if all(distances) else _weights(distances)


def inverse_distance_weights_by_distance(distances):
    """Your weights grow with the distance. A nearer neighbour should weigh more."""
    return _backward_weights(distances)


def inverse_distance_weights_squared(distances):
    """Your weights follow 1/d². They should follow 1/d."""
    return _squared_weights(distances)


def inverse_distance_weights_plus_one(distances):
    """Your weights follow 1/(1 + d). They should follow 1/d, with distance 0 as a case of its
    own."""
    return _normalised(1 / (1 + np.array(distances, dtype=float)))


def inverse_distance_weights_over_total_distance(distances):
    """That is 1/d over the sum of the distances. The formula divides by the sum of their
    inverses."""
    return _strengths(distances, lambda d: 1 / d / d.sum()) / max(list(distances).count(0), 1)


def inverse_distance_weights_over_largest(distances):
    """Your largest weight is 1. It is their sum that must be 1."""
    return _strengths(distances) / _strengths(distances).max()


def inverse_distance_weights_sorted(distances):
    """Your weights are in order of size. Each must stay in its own neighbour's place."""
    return _weights(sorted(distances))


def inverse_distance_weights_rounded(distances):
    """Your weights are rounded, so they need not add up to 1. They are wanted in full."""
    return _weights(distances).round(2)


def inverse_distance_weights_divides_by_zero(distances):
    """A distance of 0 gives nan, as 1/d has no value there. The neighbours at 0 should share all
    the weight."""
    return _unguarded_weights(distances)


def inverse_distance_weights_padded(distances):
    """Tiny distances get the weights that come with a small constant added, which swamps them. They
    should follow 1/d exactly, and only 0 is a special case."""
    return _padded_weights(distances)


def inverse_distance_weights_nearly_zero(distances):
    """Here tiny distances are weighted as if they were 0. Only exactly 0 should count. `isclose`
    takes a tiny number for 0."""
    return _weights(np.where(np.isclose(distances, 0), 0, distances))


def inverse_distance_weights_drops_zeros(distances):
    """A neighbour at distance 0 gets no weight from you. It is the best evidence there is, and
    those at 0 should share all the weight."""
    return _zero_dropping_weights(distances)


def inverse_distance_weights_zero_for_zero(distances):
    """A neighbour at distance 0 gets no weight from you. It is the best evidence there is, and
    those at 0 should share all the weight."""
    return _normalised(np.array([1 / d if d else 0 for d in distances]))


def inverse_distance_weights_one_for_zero(distances):
    """Here distance 0 weighs as distance 1 would, so the others keep some weight. They should get
    none."""
    return _weights([d or 1 for d in distances])


def inverse_distance_weights_first_zero(distances):
    """The first neighbour at distance 0 takes everything. All those at 0 should share it
    equally."""
    return _first_zero_weights(distances)


def inverse_distance_weights_zeros_unshared(distances):
    """Each neighbour at distance 0 gets a weight of 1. Together they should have 1."""
    return _weights(distances) if all(distances) else _strengths(distances)


def inverse_distance_weights_integer_output(distances):
    """For integer distances your weights are cut to whole numbers, and they should be fractions.
    `zeros_like` of integers can hold only integers."""
    return _weights(distances).astype(np.asarray(distances).dtype)


def inverse_distance_weights_in_place(distances):
    """The caller's distances are changed, and have to be left as they were. `asarray` does not copy
    an array."""
    weights = np.asarray(distances, dtype=float)
    weights[:] = _weights(distances)
    return weights


def inverse_distance_weights_exponential(distances):
    """Your weights follow exp(−d). They should follow 1/d."""
    return _weights(distances, lambda d: np.exp(d.min() - d))


def inverse_distance_weights_by_complement(distances):
    """Your weights follow 1 minus each distance's share of the total. They should follow 1/d."""
    return _weights(distances, lambda d: 1 - d / d.sum() if len(d) > 1 else d)


def inverse_distance_weights_all_equal_at_zero(distances):
    """With a distance of 0, all your weights are equal. Only the neighbours at 0 should share the
    weight, and the others should get none."""
    return _weights(distances if all(distances) else np.ones(len(distances)))


def inverse_distance_weights_misses_leading_zero(distances):
    """The only distance of 0 comes first, and you get nan. That neighbour should have all the
    weight, wherever it stands. On a list of positions, `any` takes position 0 for False."""
    return _leading_zero_missing_weights(distances)


def inverse_distance_weights_merges_equal(distances):
    """Equal distances get a single weight between them, so the result is too short. Each neighbour
    should have a weight of its own."""
    return _weights(list(dict.fromkeys(distances)))


def inverse_distance_weights_by_rank(distances):
    """Your weights follow 1, 1/2, 1/3 and so on, from the nearest neighbour to the farthest. They
    should follow 1/d, for the distances themselves."""
    return _weights(distances, lambda d: 1 / (1 + d.argsort(kind="stable").argsort()))


def inverse_distance_weights_inverts_the_shares(distances):
    """Each of your weights is the total distance over its own, so they add up to more than 1. They
    should be in that proportion, but add up to 1."""
    return _strengths(distances, lambda d: d.sum() / d) / max(list(distances).count(0), 1)


def inverse_distance_weights_others_keep_theirs(distances):
    """The neighbours at distance 0 share a weight of 1, but the others still have 1/d. With any
    distance of 0, the others should get none."""
    zeros = list(distances).count(0)
    return [1 / d if d else 1 / zeros for d in distances] if zeros else _weights(distances)


def inverse_distance_weights_by_fractions(gaps):
    gaps = [Fraction(float(gap)) for gap in gaps]
    raw = [Fraction(gap == 0) if 0 in gaps else 1 / gap for gap in gaps]
    return tuple(float(value / sum(raw)) for value in raw)


def inverse_distance_weights_by_infinity(distances):
    with np.errstate(divide="ignore"):
        raw = 1 / np.array(distances, dtype=float)
    raw = np.isinf(raw) * 1.0 if np.isinf(raw).any() else raw
    return pd.Series(raw / np.linalg.norm(raw, 1))


def inverse_distance_weights_by_cases(distances):
    zeros = sum(1 for d in distances if d == 0)
    if zeros > 0:
        return [1 / zeros if d == 0 else 0 for d in distances]
    total = sum(1 / d for d in distances)
    return [1 / d / total for d in distances]


WEIGHTS = "Weights are in proportion to 1/d, add up to 1, and keep the order of the distances."
ZEROS_FIRST = "A single distance of 0 should change every weight, not only its own."


def _draw_distances(rng):
    return Example(_untied_distances(rng), rule=WEIGHTS)


ENTRIES = [
    Exercise(
        "inverse_distance_weights",
        section="Weights",
        examples=[
            Example([1.0, 3.0], rule=WEIGHTS),
            Example([4.0, 0.5, 2.0], rule=WEIGHTS),
            Example([2.0], rule=WEIGHTS),
            Example([2.0, 1.0, 2.0], rule=WEIGHTS),
            Example([1, 4], rule=ANY_INPUT),
            Example(_BYTES, rule=ANY_INPUT),
            Example(np.array([2.0, 0.5]), rule=ANY_INPUT),
            Example([2.0, 0.0], rule=ZERO, advice=ZEROS_FIRST),
            Example([0.0, 2.0], rule=ZERO, advice=ZEROS_FIRST),
            Example([0, 5, 0], rule=ZERO),
            Example(np.array([0.0, 3.0, 0.0, 0.0]), rule=ZERO),
            Example([0, 0], rule=ZERO),
            Example([1e-12, 3e-12], rule=TINY),
            Example([1e-12, 0.0], rule=TINY),
        ],
        draw=_draw_distances,
        draw_sized=lambda rng, n, scale: Example(_sized_distances(rng, n, scale), rule=WEIGHTS),
        wrong=[
            inverse_distance_weights_unnormalised,
            inverse_distance_weights_by_distance,
            inverse_distance_weights_squared,
            inverse_distance_weights_plus_one,
            inverse_distance_weights_over_total_distance,
            inverse_distance_weights_over_largest,
            inverse_distance_weights_sorted,
            inverse_distance_weights_rounded,
            inverse_distance_weights_divides_by_zero,
            inverse_distance_weights_padded,
            inverse_distance_weights_nearly_zero,
            inverse_distance_weights_drops_zeros,
            inverse_distance_weights_zero_for_zero,
            inverse_distance_weights_one_for_zero,
            inverse_distance_weights_first_zero,
            inverse_distance_weights_zeros_unshared,
            inverse_distance_weights_integer_output,
            inverse_distance_weights_in_place,
            inverse_distance_weights_exponential,
            inverse_distance_weights_by_complement,
            inverse_distance_weights_all_equal_at_zero,
            inverse_distance_weights_misses_leading_zero,
            inverse_distance_weights_merges_equal,
            inverse_distance_weights_by_rank,
            inverse_distance_weights_inverts_the_shares,
            inverse_distance_weights_others_keep_theirs,
        ],
        right=[
            inverse_distance_weights_by_fractions,
            inverse_distance_weights_by_infinity,
            inverse_distance_weights_by_cases,
        ],
    ),
]
