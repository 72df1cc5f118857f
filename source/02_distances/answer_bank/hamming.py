"""Examples, wrong answers and unusual right answers for `hamming`."""

import numpy as np
import pandas as pd

from knn_helpers.instructor.bank import Example, Exercise

from .shared import LENGTHS, _bytes, _floats, _gaps, _same_length

HAMMING = "The distance is the number of positions at which the vectors differ."
CATEGORIES = 'Categories may be strings or numbers of any type; "?" is a value like any other.'
CONTAINERS = "Inputs may be lists or arrays."


def _differs(a, b):
    _same_length(a, b)
    return np.asarray(a) != np.asarray(b)


def hamming_agreements(a, b):
    """That is the number of positions that agree. The distance should count those that differ."""
    return np.sum(~_differs(a, b))


def hamming_fraction(a, b):
    """That is the fraction of positions that differ, as in SciPy. Return their number."""
    return np.mean(_differs(a, b))


def hamming_subtracts(a, b):
    """That adds up how far apart the codes are. They are only names: each position that differs
    should count 1."""
    return np.sum(np.abs(_gaps(a, b)))


def hamming_of_bits(a, b):
    """Here yours is the count if all codes other than 0 were the same. There may be more than two
    categories."""
    return np.sum(_differs(np.asarray(a) != 0, np.asarray(b) != 0))


def hamming_of_sets(a, b):
    """That counts the values that occur in only one vector. The distance should go position by
    position. A `set` forgets positions."""
    _same_length(a, b)
    return len(set(a) ^ set(b))


def hamming_stops_at_first(a, b):
    """Your result says only whether the vectors differ at all. Every mismatch should count, not
    just one."""
    return int(np.any(_differs(a, b)))


def hamming_lists_as_wholes(a, b):
    """For plain lists, yours says only whether they differ at all. Each position should count. On
    two lists, `!=` gives a single True or False."""
    _same_length(a, b)
    return np.sum(a != b)


def hamming_of_floats(a, b):
    """Strings raise an error, and categories may be strings. `float` cannot convert a word."""
    return np.sum(_differs(*_floats(a, b)))


def hamming_skips_unknown(a, b):
    """Here yours is the count without the positions that hold "?". It is a third value, and should
    be compared like the others."""
    return sum(x != y and "?" not in (str(x), str(y)) for x, y in zip(a, b, strict=True))


def hamming_unknown_never_matches(a, b):
    """Here yours is the count if two "?" were different. It is a third value, and should equal
    itself."""
    return sum(x != y or str(x) == "?" for x, y in zip(a, b, strict=True))


def hamming_of_texts(a, b):
    """Here yours is the count if 1 and 1.0 were different. They should count as equal. `str` turns
    them into different texts."""
    return sum(str(x) != str(y) for x, y in zip(a, b, strict=True))


def hamming_length_of_where(a, b):
    """Your result is always 1, however many positions differ. Given only a condition, `where`
    returns a tuple of one array."""
    return len(np.where(_differs(a, b)))


def hamming_zips(a, b):
    """The longer vector's extra values are ignored. Unequal lengths have to raise ValueError. `zip`
    stops at the end of the shorter input."""
    return sum(x != y for x, y in zip(a, b, strict=False))


def hamming_broadcasts(a, b):
    """A vector of length 1 is accepted, as if stretched to fit the other. Those lengths are unequal
    too, and have to raise ValueError."""
    return np.sum(np.not_equal(a, b))


def hamming_counts_the_excess(a, b):
    """That is the count if each extra position of the longer vector is a mismatch. Unequal lengths
    have to raise ValueError."""
    return sum(x != y for x, y in zip(a, b, strict=False)) + abs(len(a) - len(b))


def hamming_of_missing_values(a, b):
    """That counts the values of `a` that occur nowhere in `b`. Each should be compared only with
    the value in its own position."""
    _same_length(a, b)
    return sum(x not in list(b) for x in a)


def hamming_of_own_codes(a, b):
    """That is the count if each vector's categories are numbered separately, so that one number can
    stand for two values. The values themselves should be compared. `unique` numbers only the values
    that it is given."""
    return np.sum(_differs(*(np.unique(v, return_inverse=True)[1] for v in (a, b))))


def hamming_of_characters(a, b):
    """That is the count of differing characters when each vector is written as one text. A category
    should count as one position, however long its name. `join` loses where each value ends."""
    _same_length(a, b)
    first, second = "".join(map(str, a)), "".join(map(str, b))
    return sum(x != y for x, y in zip(first, second, strict=False))


def hamming_of_sorted(a, b):
    """That is the count after each vector is sorted. The values should be compared where they
    stand."""
    return np.sum(_differs(sorted(a), sorted(b)))


def hamming_by_list(u, v):
    return len([1 for x, y in zip(u, v, strict=True) if x != y])


def hamming_by_series(a, b):
    return float(len(a) - (pd.Series(a) == pd.Series(b)).sum())


def _draw_codes(rng):
    return Example(*rng.integers(0, 4, (2, rng.integers(3, 8))), rule=HAMMING)


ENTRIES = [
    Exercise(
        "hamming",
        section="Hamming distance",
        examples=[
            Example(np.array([1, 0, 1, 1, 0]), np.array([1, 1, 0, 1, 0]), rule=HAMMING),
            Example(np.array([0, 1]), np.array([0, 1]), rule=HAMMING),
            Example(np.array([0, 1, 2]), np.array([5, 3, 2]), rule=HAMMING),
            Example(np.array([4]), np.array([1]), rule=HAMMING),
            Example([1, 0, 1], [0, 1, 0], rule=CONTAINERS),
            Example(np.array(["y", "n", "n"]), np.array(["n", "y", "n"]), rule=CATEGORIES),
            Example(np.array(["y", "?", "?"]), np.array(["?", "n", "?"]), rule=CATEGORIES),
            Example(np.array(["green", "red"]), np.array(["grey", "red"]), rule=CATEGORIES),
            Example(*_floats([-1, 0.25, 2], [1, 0.5, 2]), rule=CATEGORIES),
            Example(*_bytes([0, 16, 255], [16, 0, 255]), rule=CATEGORIES),
            Example(np.array([1, 2]), np.array([1.0, 3.0]), rule=CATEGORIES),
            Example(["y", "n", "?"], ["n", "y", "?"], rule=CONTAINERS),
            *(
                Example(np.arange(m), np.arange(n), rule=LENGTHS)
                for m, n in [(1, 2), (2, 1), (2, 3), (3, 2)]
            ),
            Example(["n", "y", "01"], ["no", "y", "1"], rule=CATEGORIES),
            Example([200_001, 3], [200_002, 3], rule=CATEGORIES),
            Example(["n", "y"], ["no", "y"], rule=CATEGORIES),
        ],
        draw=_draw_codes,
        draw_sized=lambda rng, n, scale: Example(
            *scale * rng.integers(-1, 3, (2, n)), rule=HAMMING
        ),
        wrong=[
            hamming_agreements,
            hamming_fraction,
            hamming_subtracts,
            hamming_of_bits,
            hamming_of_sets,
            hamming_stops_at_first,
            hamming_lists_as_wholes,
            hamming_of_floats,
            hamming_skips_unknown,
            hamming_unknown_never_matches,
            hamming_of_texts,
            hamming_length_of_where,
            hamming_zips,
            hamming_broadcasts,
            hamming_counts_the_excess,
            hamming_of_missing_values,
            hamming_of_own_codes,
            hamming_of_characters,
            hamming_of_sorted,
        ],
        right=[hamming_by_list, hamming_by_series],
    ),
]
