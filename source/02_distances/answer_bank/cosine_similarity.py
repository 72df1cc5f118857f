"""Examples, wrong answers and unusual right answers for `cosine_similarity`."""

import math

import numpy as np

from knn_helpers.instructor.bank import Example, Exercise

from .shared import (
    LENGTHS,
    _floats,
    _pair,
    _same_length,
    _vector_examples,
)

COSINE = "The similarity is the dot product divided by the product of the two norms."
ZEROS = "The similarity is 0 if either vector is all zeros."
SOME_ZEROS = "Only a vector that is all zeros is a special case."


def _ratio(top, bottom):
    return top / bottom if bottom else 0.0


def _cosine(a, b):
    a, b = _pair(a, b)
    return _ratio(a @ b, math.hypot(*a) * math.hypot(*b))


def cosine_distance(a, b):
    """That is the cosine distance, one minus the similarity. Alike vectors should score 1."""
    return 1 - _cosine(a, b) if np.any(a) and np.any(b) else _cosine(a, b)


def cosine_squared_norms(a, b):
    """That is the dot product over the squared norms. A norm ends with a square root."""
    a, b = _pair(a, b)
    return _ratio(a @ b, (a @ a) * (b @ b))


def cosine_dot_only(a, b):
    """That is the dot product, which grows with the vectors' lengths. Divide those out."""
    return np.dot(*_pair(a, b))


def cosine_without_brackets(a, b):
    """That is the dot product divided by one norm and multiplied by the other. It has to be divided
    by both, and Python reads x / y * z as (x / y) * z."""
    a, b = _pair(a, b)
    return _ratio(a @ b, math.hypot(*a)) * math.hypot(*b)


def cosine_norms_added(a, b):
    """That is the dot product over the sum of the two norms. The formula multiplies them."""
    a, b = _pair(a, b)
    return _ratio(a @ b, math.hypot(*a) + math.hypot(*b))


def cosine_by_len(a, b):
    """That is the dot product over the numbers of entries, not over the norms. `len` counts
    entries, and is not the norm of a vector."""
    a, b = _pair(a, b)
    return a @ b / (len(a) * len(b))


def cosine_manhattan_norms(a, b):
    """That is the result with Manhattan norms, the sums of absolute values. The formula needs
    Euclidean norms."""
    a, b = _pair(a, b)
    return _ratio(a @ b, np.abs(a).sum() * np.abs(b).sum())


def cosine_unsigned(a, b):
    """The size is right, but the sign is lost. Vectors that point apart should have a negative
    similarity."""
    return abs(_cosine(a, b))


def cosine_never_negative(a, b):
    """Here yours is 0. Vectors that point apart should have a negative similarity."""
    return max(_cosine(a, b), 0)


def cosine_divides_by_zero(a, b):
    """A vector of zeros does not give 0. It should, though its norm is 0 and the formula has no
    value there."""
    a, b = _pair(a, b)
    return a @ b / (np.linalg.norm(a) * np.linalg.norm(b))


def cosine_needs_both_zero(a, b):
    """Two vectors of zeros give 0, but a single one does not. Either one should be enough."""
    a, b = _pair(a, b)
    return a @ b / (np.linalg.norm(a) * np.linalg.norm(b)) if a.any() or b.any() else 0


def cosine_guards_first_only(a, b):
    """All zeros in `a` give 0, but all zeros in `b` do not. The rule should hold for either."""
    a, b = _pair(a, b)
    return a @ b / (np.linalg.norm(a) * np.linalg.norm(b)) if a.any() else 0


def cosine_zero_by_sum(a, b):
    """Here yours is 0 for a vector whose entries add up to 0. Entries can cancel without all being
    zero."""
    a, b = _pair(a, b)
    return _cosine(a, b) if a.sum() and b.sum() else 0


def cosine_zero_by_any(a, b):
    """Here yours is 0 for a vector that has a 0 among its entries. Only a vector of nothing but
    zeros should be a special case."""
    a, b = _pair(a, b)
    return _cosine(a, b) if a.all() and b.all() else 0


def cosine_wraps(a, b):
    """That is the result when small integers wrap round in the dot product. The products have to be
    worked out in floats."""
    _same_length(a, b)
    return _ratio(np.dot(a, b), np.linalg.norm(a) * np.linalg.norm(b))


def cosine_zips(a, b):
    """The longer vector's extra values are ignored. Unequal lengths have to raise ValueError. `zip`
    stops at the end of the shorter input."""
    dot = sum(float(x) * float(y) for x, y in zip(a, b, strict=False))
    return _ratio(dot, math.hypot(*a) * math.hypot(*b))


def cosine_checks_lengths_late(a, b):
    """Unequal lengths are accepted when a vector is all zeros. They have to raise ValueError even
    then."""
    return _cosine(a, b) if np.any(a) and np.any(b) else 0


def cosine_in_place(a, b):
    """The caller's vectors are changed, and have to be left as they were. `asarray` does not copy
    an array. `/=` writes into the array on its left."""
    _same_length(a, b)
    a, b = np.asarray(a, dtype=float), np.asarray(b, dtype=float)
    a /= np.linalg.norm(a) or 1
    b /= np.linalg.norm(b) or 1
    return a @ b


def cosine_from_zero_to_one(a, b):
    """That is the cosine moved onto a scale from 0 to 1. It should run from −1 to 1."""
    return (_cosine(a, b) + 1) / 2 if np.any(a) and np.any(b) else _cosine(a, b)


def cosine_centred(a, b):
    """That is the correlation, the cosine after each vector's mean is subtracted. The vectors
    should be used as they are."""
    a, b = _pair(a, b)
    return _cosine(a - a.mean(), b - b.mean())


def cosine_zeros_are_alike(a, b):
    """Two vectors of zeros give 1. They have no direction to share, and should give 0."""
    a, b = _pair(a, b)
    return _cosine(a, b) if a.any() or b.any() else 1


def cosine_by_corrcoef(a, b):
    """That is the correlation, the cosine after each vector's mean is subtracted, which has no
    value if a vector's entries are all equal. The vectors should be used as they are. `corrcoef`
    subtracts the means."""
    a, b = _pair(a, b)
    if not a.any() or not b.any():
        return 0
    a, b = a - a.mean(), b - b.mean()
    return a @ b / (np.linalg.norm(a) * np.linalg.norm(b))


def cosine_of_the_cosine(a, b):
    """That is the cosine of the similarity. The formula's ratio is a cosine already, and should be
    returned as it is. `cos` takes an angle."""
    return math.cos(_cosine(a, b)) if np.any(a) and np.any(b) else _cosine(a, b)


def cosine_first_norm_twice(a, b):
    """That is the dot product divided twice by the norm of `a`. Each vector's norm should be used
    once."""
    a, b = _pair(a, b)
    return _ratio(a @ b, a @ a)


def cosine_without_sum(a, b):
    """Those are the products of the entries, one for each feature, over the norms. A dot product
    should add them up to one number. On arrays, `*` works entry by entry."""
    a, b = _pair(a, b)
    return _ratio(a * b, math.hypot(*a) * math.hypot(*b))


def cosine_of_shared_entries(a, b):
    """That is the similarity over only the features where neither vector is 0. Each norm should
    take in all of its vector's entries."""
    a, b = _pair(a, b)
    return _cosine(a * (b != 0), b * (a != 0))


def cosine_by_unit_vectors(u, v):
    u, v = (w / (np.linalg.norm(w) or 1) for w in _pair(u, v))
    return np.clip(np.sum(u * v), -1, 1)


def cosine_by_loop(a, b):
    dot = sum(float(x) * float(y) for x, y in zip(a, b, strict=True))
    return dot / math.hypot(*a) / math.hypot(*b) if dot else 0


def cosine_by_three_sums(a, b):
    dot, aa, bb = 0, 0, 0
    for x, y in zip(*_pair(a, b), strict=True):
        dot, aa, bb = dot + x * y, aa + x * x, bb + y * y
    if aa == 0 or bb == 0:
        return 0
    return dot / (math.sqrt(aa) * math.sqrt(bb))


ENTRIES = [
    Exercise(
        "cosine_similarity",
        section="Cosine similarity",
        examples=[
            Example(*_floats([1, 1], [2, 2]), rule=COSINE),
            Example(*_floats([3, 4], [4, 3]), rule=COSINE),
            Example(*_floats([1, 2], [-2, -4]), rule=COSINE),
            *(
                example
                for example in _vector_examples(COSINE)
                # A tiny guard against division by zero shows on tiny vectors, and is no mistake.
                if np.abs(example.args[0]).max() > 0.1
            ),
            Example(*_floats([0.3, 0.4], [0.5, 0.2]), rule=COSINE),
            Example(*_floats([0, 0], [1, 2]), rule=ZEROS),
            Example(*_floats([1, 2], [0, 0]), rule=ZEROS),
            Example([0, 0], [0, 0], rule=ZEROS),
            Example(*_floats([2, 0], [3, 4]), rule=SOME_ZEROS),
            Example(*_floats([3, 4], [0, 2]), rule=SOME_ZEROS),
            Example(*_floats([1, -1], [3, 1]), rule=SOME_ZEROS),
            Example(*_floats([3, 1], [1, -1]), rule=SOME_ZEROS),
            Example(*_floats([0, 0], [1, 2, 3]), rule=LENGTHS),
            Example([0, -1], [0, -2], rule=SOME_ZEROS),
        ],
        draw=lambda rng: Example(*_floats(*rng.choice([-4, -2, 1, 3, 5, 7], (2, 3))), rule=COSINE),
        draw_sized=lambda rng, n, scale: Example(*rng.normal(0, scale, (2, n)), rule=COSINE),
        wrong=[
            cosine_distance,
            cosine_squared_norms,
            cosine_dot_only,
            cosine_without_brackets,
            cosine_norms_added,
            cosine_by_len,
            cosine_manhattan_norms,
            cosine_unsigned,
            cosine_never_negative,
            cosine_divides_by_zero,
            cosine_needs_both_zero,
            cosine_guards_first_only,
            cosine_zero_by_sum,
            cosine_zero_by_any,
            cosine_wraps,
            cosine_zips,
            cosine_checks_lengths_late,
            cosine_in_place,
            cosine_from_zero_to_one,
            cosine_centred,
            cosine_zeros_are_alike,
            cosine_by_corrcoef,
            cosine_of_the_cosine,
            cosine_first_norm_twice,
            cosine_without_sum,
            cosine_of_shared_entries,
        ],
        right=[cosine_by_unit_vectors, cosine_by_loop, cosine_by_three_sums],
    ),
]
