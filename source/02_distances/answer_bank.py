"""Examples, wrong answers and unusual right ones for assignment 2."""

import math
import statistics

import numpy as np
import pandas as pd

from knn_helpers.instructor.bank import Example, Exercise, Question, Written

TYPES = "Inputs may be lists or arrays of any numeric type."
SMALL_INTEGERS = "Inputs may be of a small integer type such as uint8, whose arithmetic wraps."
LENGTHS = "Vectors of unequal length raise ValueError."
ONE_FEATURE = "A vector may have any number of features, even one."
WRAPS = "Convert the inputs to float before you do any arithmetic on them."


def _floats(*values):
    return [np.array(value, dtype=float) for value in values]


def _bytes(*values):
    return [np.array(value, dtype=np.uint8) for value in values]


def _is_whole(X):
    return np.asarray(X).dtype.kind in "iu"


def _same_length(a, b):
    if len(a) != len(b):
        raise ValueError("the lengths differ")


def _pair(a, b):
    _same_length(a, b)
    return _floats(a, b)


def _gaps(a, b):
    a, b = _pair(a, b)
    return a - b


def _gaps_in_given_type(a, b):
    _same_length(a, b)
    return np.asarray(a) - np.asarray(b)


def _gaps_in_place(a, b):
    _same_length(a, b)
    a = np.asarray(a, dtype=float)
    a -= b
    return a


def _zipped_gaps(a, b):
    return np.array([float(x) - float(y) for x, y in zip(a, b, strict=False)])


def _vector_examples(rule, *extra):
    """What every comparison of two numeric vectors must cope with. `extra` follows the vectors."""
    signed = [np.array(v, dtype=np.int8) for v in ([-100, 5], [100, 1])]
    return [
        Example(*_floats([0.5, -1.25, 2], [-2, 0.5, 0.25]), *extra, rule=rule),
        Example(*_floats([0.03, 0.01], [0.01, 0.02]), *extra, rule=rule),
        Example(*_floats([7], [-2]), *extra, rule=ONE_FEATURE),
        Example(*_floats([2, 3], [2, 3]), *extra, rule=rule),
        Example([1, 5, -2], [4, 1, 10], *extra, rule=TYPES),
        Example(np.array([1, 5]), [2.5, 0.5], *extra, rule=TYPES),
        Example(*_bytes([3, 200], [40, 10]), *extra, rule=SMALL_INTEGERS, advice=WRAPS),
        Example(*_bytes([250, 240], [9, 2]), *extra, rule=SMALL_INTEGERS, advice=WRAPS),
        Example(*signed, *extra, rule=SMALL_INTEGERS, advice=WRAPS),
        Example(*_floats([1], [1, 5]), *extra, rule=LENGTHS),
        Example(*_floats([1, 5], [2]), *extra, rule=LENGTHS),
        Example(*_floats([1, 2], [1, 2, 3]), *extra, rule=LENGTHS),
        Example(*_floats([1, 2, 3], [1, 2]), *extra, rule=LENGTHS),
    ]


def _draw_vectors(rng):
    return _floats(*rng.integers(-6, 7, (2, rng.integers(2, 6))))


# euclidean

EUCLIDEAN = "The distance is the square root of the sum of the squared differences."


def euclidean_without_root(a, b):
    """That is the squared distance: the square root is missing. Look at the formula."""
    return np.sum(_gaps(a, b) ** 2)


def euclidean_difference_of_squares(a, b):
    """You squared the coordinates and then subtracted. The formula subtracts first."""
    a, b = _pair(a, b)
    return np.sqrt(abs(np.sum(a**2 - b**2)))


def euclidean_signed_difference_of_squares(a, b):
    """You squared the coordinates and then subtracted. The formula subtracts first."""
    a, b = _pair(a, b)
    return np.sqrt(np.sum(a**2 - b**2))


def euclidean_root_of_each(a, b):
    """That is the Manhattan distance. A root of each square only undoes it: take one root,
    after adding up."""
    return np.sum(np.sqrt(_gaps(a, b) ** 2))


def euclidean_square_of_sum(a, b):
    """You added the differences before squaring, so opposite signs cancel. Check your brackets."""
    return np.sqrt(np.sum(_gaps(a, b)) ** 2)


def euclidean_halved(a, b):
    """That is half the squared distance. Python reads `x ** 1 / 2` as `(x ** 1) / 2`."""
    return np.sum(_gaps(a, b) ** 2) ** 1 / 2


def euclidean_by_mean(a, b):
    """You averaged the squared differences. The formula adds them up."""
    return np.sqrt(np.mean(_gaps(a, b) ** 2))


def euclidean_returns_in_loop(a, b):
    """Only the first feature is counted. Is your `return` inside the loop?"""
    for gap in _gaps(a, b):
        return math.sqrt(gap**2)


def euclidean_overwrites_total(a, b):
    """Only the last feature is counted. Does your loop add to the total, or replace it?"""
    return math.sqrt(_gaps(a, b)[-1] ** 2)


def euclidean_in_the_plane(a, b):
    """Only the first two features are counted. A vector may have any number."""
    return math.hypot(*_gaps(a, b)[:2])


def euclidean_rounded(a, b):
    """You rounded the distance. Return it in full, since rounding makes false ties."""
    return round(math.hypot(*_gaps(a, b)), 2)


def euclidean_of_integers(a, b):
    """The coordinates lose their fractions. Convert them to float, not to int."""
    return math.hypot(*_gaps(np.array(a, dtype=int), np.array(b, dtype=int)))


def euclidean_wraps(a, b):
    """Small integers wrapped round in your arithmetic. Convert to float before subtracting."""
    return math.sqrt(abs(np.sum(_gaps_in_given_type(a, b) ** 2)))


def euclidean_converts_late(a, b):
    """Small integers wrapped round in your arithmetic. Convert to float before subtracting."""
    return np.linalg.norm(_gaps_in_given_type(a, b).astype(float))


def euclidean_zips(a, b):
    """The longer vector's extra values are ignored, as `zip` does. Compare the lengths first."""
    return math.hypot(*_zipped_gaps(a, b))


def euclidean_broadcasts(a, b):
    """NumPy stretched a vector of length 1 to fit the other. Compare the lengths yourself."""
    return np.linalg.norm(np.subtract(*_floats(a, b)))


def euclidean_in_place(a, b):
    """You changed the caller's `a`. `np.asarray` does not copy, and `-=` writes into it."""
    return np.linalg.norm(_gaps_in_place(a, b))


def euclidean_prints(a, b):
    """Your function prints the distance. It has to return it."""
    print(math.hypot(*_gaps(a, b)))


def euclidean_by_caret(a, b):
    """In Python `^` is not a power. Use `**`."""
    return math.sqrt(np.sum(_gaps(a, b) ^ 2))


def euclidean_by_math_dist(u, v):
    return math.dist(u, v)


def euclidean_by_einsum(a, b):
    gaps = _gaps(a, b)
    return np.einsum("i,i", gaps, gaps) ** 0.5


def euclidean_by_loop(a, b, total=0):
    for x, y in zip(a, b, strict=True):
        total += (float(x) - float(y)) ** 2
    return total**0.5


# manhattan

MANHATTAN = "The distance is the sum of the absolute differences."


def manhattan_signed(a, b):
    """The differences keep their signs, so they cancel. Each should count by its size."""
    return np.sum(_gaps(a, b))


def manhattan_signed_backwards(a, b):
    """The differences keep their signs, so they cancel. Each should count by its size."""
    return np.sum(_gaps(b, a))


def manhattan_absolute_of_sum(a, b):
    """You took the absolute value after adding up, when opposite signs had already cancelled."""
    return abs(np.sum(_gaps(a, b)))


def manhattan_of_absolutes(a, b):
    """You dropped the signs of the coordinates. It is each difference that loses its sign."""
    return np.sum(np.abs(_gaps(*map(np.abs, _floats(a, b)))))


def manhattan_with_root(a, b):
    """You took a square root. Nothing is squared here, so there is nothing to undo."""
    return np.sqrt(np.sum(np.abs(_gaps(a, b))))


def manhattan_by_default_norm(a, b):
    """That is the Euclidean distance, the straight line. Manhattan goes along the axes."""
    return np.linalg.norm(_gaps(a, b))


def manhattan_largest(a, b):
    """That is the largest difference, the Chebyshev distance. Every feature should count."""
    return np.max(np.abs(_gaps(a, b)))


def manhattan_by_mean(a, b):
    """You averaged the differences. The formula adds them up."""
    return np.mean(np.abs(_gaps(a, b)))


def manhattan_returns_in_loop(a, b):
    """Only the first feature is counted. Is your `return` inside the loop?"""
    return abs(_gaps(a, b)[0])


def manhattan_overwrites_total(a, b):
    """Only the last feature is counted. Does your loop add to the total, or replace it?"""
    return abs(_gaps(a, b)[-1])


def manhattan_without_sum(a, b):
    """Those are the differences, feature by feature. A distance is one number: add them up."""
    return np.abs(_gaps(a, b))


def manhattan_wraps(a, b):
    """Small integers wrapped round in your arithmetic. Convert to float before subtracting."""
    return np.sum(np.abs(_gaps_in_given_type(a, b)))


def manhattan_zips(a, b):
    """The longer vector's extra values are ignored, as `zip` does. Compare the lengths first."""
    return np.sum(np.abs(_zipped_gaps(a, b)))


def manhattan_broadcasts(a, b):
    """NumPy stretched a vector of length 1 to fit the other. Compare the lengths yourself."""
    return np.sum(np.abs(np.subtract(*_floats(a, b))))


def manhattan_in_place(a, b):
    """You changed the caller's `a`. `np.asarray` does not copy, and `-=` writes into it."""
    return np.sum(np.abs(_gaps_in_place(a, b)))


def manhattan_by_larger_minus_smaller(u, v):
    return sum(float(max(pair)) - float(min(pair)) for pair in zip(u, v, strict=True))


def manhattan_by_norm(a, b):
    return np.linalg.norm(_gaps(a, b), ord=1)


# minkowski

MINKOWSKI = "Raise each absolute difference to the power p, add up, and take the p-th root."
INFINITE = "When p is infinite, the distance is the largest absolute difference."
ORDER = "p may be any number from 1 upwards; a p below 1 raises ValueError."
POWERS = "High powers of integer inputs must not overflow."


def _valid_order(p):
    if p < 1:
        raise ValueError("p must be at least 1")


def _norm(gaps, p):
    _valid_order(p)
    return np.linalg.norm(gaps, ord=p)


def _finite_order(p):
    _valid_order(p)
    return p < np.inf


def minkowski_signed(a, b, p):
    """The differences keep their signs, which only an even p hides. Take absolute values before
    the power."""
    gaps = _gaps(a, b)
    return np.sum(gaps**p) ** (1 / p) if _finite_order(p) else _norm(gaps, p)


def minkowski_absolute_of_sum(a, b, p):
    """You took the absolute value after adding up, when opposite signs had already cancelled."""
    gaps = _gaps(a, b)
    return abs(np.sum(gaps**p)) ** (1 / p) if _finite_order(p) else _norm(gaps, p)


def minkowski_without_root(a, b, p):
    """That is the sum of the powers. Look at the last step of the formula."""
    return _norm(_gaps(a, b), p) ** (p if p < np.inf else 1)


def minkowski_square_root(a, b, p):
    """You took a square root whatever p is. The root has to undo the power."""
    return _norm(_gaps(a, b), p) ** (p / 2 if p < np.inf else 1)


def minkowski_divided_by_p(a, b, p):
    """The sum is divided by p. Python reads `x ** 1 / p` as `(x ** 1) / p`."""
    length = _norm(_gaps(a, b), p)
    return length**p / p if p < np.inf else length


def minkowski_root_of_each(a, b, p):
    """That is the Manhattan distance whatever p is. Take one root, after adding up."""
    return _norm(_gaps(a, b), 1 if _finite_order(p) else p)


def minkowski_whole_orders(a, b, p):
    """You cut p down to a whole number. An order such as 1.5 is allowed."""
    return _norm(_gaps(a, b), int(p) if _finite_order(p) else p)


def minkowski_infinity_in_formula(a, b, p):
    """With p infinite the formula ends in a power of 0, which is always 1. The limit needs a case
    of its own. If you have one, see that it tests p with `==`, and not with `is`."""
    _valid_order(p)
    return np.sum(np.abs(_gaps(a, b)) ** p) ** (1 / p)


def minkowski_large_for_infinite(a, b, p):
    """A large p only comes near the limit. For infinite p, compute the limit itself."""
    return _norm(_gaps(a, b), min(p, 100))


def minkowski_largest_signed(a, b, p):
    """For infinite p you took the largest signed difference. A large negative one counts too."""
    return _norm(_gaps(a, b), p) if p < np.inf else np.max(_gaps(a, b))


def minkowski_any_positive_order(a, b, p):
    """You accept a p between 0 and 1, where the triangle inequality fails. Refuse it too."""
    if p <= 0:
        raise ValueError("p must be positive")
    return np.linalg.norm(_gaps(a, b), ord=p)


def minkowski_refuses_one(a, b, p):
    """You refuse p = 1, which is the Manhattan distance. Look at your comparison."""
    if p <= 1:
        raise ValueError("p must be above 1")
    return _norm(_gaps(a, b), p)


def minkowski_wraps(a, b, p):
    """Small integers wrapped round in your arithmetic. Convert to float before subtracting."""
    return _norm(_gaps_in_given_type(a, b).astype(float), p)


def minkowski_integer_powers(a, b, p):
    """The powers overflowed 64-bit integers. Do the arithmetic in floats."""
    _same_length(a, b)
    gaps = np.abs(np.asarray(a) + np.zeros(len(a), dtype=np.int64) - np.asarray(b))
    return np.sum(gaps**p) ** (1 / p) if _finite_order(p) else gaps.max()


def minkowski_zips(a, b, p):
    """The longer vector's extra values are ignored, as `zip` does. Compare the lengths first."""
    return _norm(_zipped_gaps(a, b), p)


def minkowski_broadcasts(a, b, p):
    """NumPy stretched a vector of length 1 to fit the other. Compare the lengths yourself."""
    return _norm(np.subtract(*_floats(a, b)), p)


def minkowski_checks_lengths_late(a, b, p):
    """For infinite p you return before you have compared the lengths. Compare them first."""
    return _norm(_gaps(a, b) if p < np.inf else np.subtract(*_floats(a, b)), p)


def minkowski_in_place(a, b, p):
    """You changed the caller's `a`. `np.asarray` does not copy, and `-=` writes into it."""
    _valid_order(p)
    return _norm(_gaps_in_place(a, b), p)


def minkowski_by_norm(a, b, p=2):
    return _norm(_gaps(a, b), p)


def minkowski_rescaled(u, v, order):
    _valid_order(order)
    gaps = [abs(float(x) - float(y)) for x, y in zip(u, v, strict=True)]
    largest = max(gaps)
    if math.isinf(order) or not largest:
        return largest
    return largest * math.fsum((gap / largest) ** order for gap in gaps) ** (1 / order)


def minkowski_by_loop(a, b, p):
    if len(a) != len(b) or p < 1:
        raise ValueError("bad input")
    total, largest = 0, 0
    for i in range(len(a)):
        gap = abs(float(a[i]) - float(b[i]))
        largest = max(largest, gap)
        if p != np.inf:
            total += gap**p
    return largest if p == np.inf else total ** (1 / p)


def _draw_minkowski(rng):
    return Example(*_draw_vectors(rng), [1.5, 2, 3, 4, 7][rng.integers(5)], rule=MINKOWSKI)


# hamming

HAMMING = "The distance is the number of positions at which the vectors differ."
CATEGORIES = 'Categories may be strings or numbers of any type; "?" is a value like any other.'
CONTAINERS = "Inputs may be lists or arrays."


def _differs(a, b):
    _same_length(a, b)
    return np.asarray(a) != np.asarray(b)


def hamming_agreements(a, b):
    """You counted the positions that agree. A distance counts those that differ."""
    return np.sum(~_differs(a, b))


def hamming_fraction(a, b):
    """That is the fraction of positions that differ, as in SciPy. Return their number."""
    return np.mean(_differs(a, b))


def hamming_subtracts(a, b):
    """You subtracted the codes. They are only names: ask whether they are equal."""
    return np.sum(np.abs(_gaps(a, b)))


def hamming_of_bits(a, b):
    """All codes other than 0 are treated as the same. There may be more than two categories."""
    return np.sum(_differs(np.asarray(a) != 0, np.asarray(b) != 0))


def hamming_of_sets(a, b):
    """You compared which values occur, as sets do. Compare the vectors position by position."""
    _same_length(a, b)
    return len(set(a) ^ set(b))


def hamming_stops_at_first(a, b):
    """You report only whether the vectors differ at all. Keep counting after the first mismatch."""
    return int(np.any(_differs(a, b)))


def hamming_lists_as_wholes(a, b):
    """On two lists, `!=` gives a single True or False. Only arrays compare element by element."""
    _same_length(a, b)
    return np.sum(a != b)


def hamming_of_floats(a, b):
    """Your code needs numbers, but categories may be strings. Compare them without converting."""
    return np.sum(_differs(*_floats(a, b)))


def hamming_skips_unknown(a, b):
    """You skip the positions that hold "?". Here it is a third value, compared like the others."""
    return sum(x != y and "?" not in (str(x), str(y)) for x, y in zip(a, b, strict=True))


def hamming_unknown_never_matches(a, b):
    """You count two "?" as different. Here it is a third value, and equals itself."""
    return sum(x != y or str(x) == "?" for x, y in zip(a, b, strict=True))


def hamming_of_texts(a, b):
    """You compare the codes as text, where 1 and 1.0 differ. Compare them as they are."""
    return sum(str(x) != str(y) for x, y in zip(a, b, strict=True))


def hamming_length_of_where(a, b):
    """You always return 1. Do you take `len` of `np.where`? It gives a tuple of one array."""
    return len(np.where(_differs(a, b)))


def hamming_zips(a, b):
    """The longer vector's extra values are ignored, as `zip` does. Compare the lengths first."""
    return sum(x != y for x, y in zip(a, b, strict=False))


def hamming_broadcasts(a, b):
    """NumPy stretched a vector of length 1 to fit the other. Compare the lengths yourself."""
    return np.sum(np.not_equal(a, b))


def hamming_by_list(u, v):
    return len([1 for x, y in zip(u, v, strict=True) if x != y])


def hamming_by_series(a, b):
    return float(len(a) - (pd.Series(a) == pd.Series(b)).sum())


def _draw_codes(rng):
    return Example(*rng.integers(0, 4, (2, rng.integers(3, 8))), rule=HAMMING)


# cosine_similarity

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
    """You divided by the squared norms. A norm ends with a square root."""
    a, b = _pair(a, b)
    return _ratio(a @ b, (a @ a) * (b @ b))


def cosine_dot_only(a, b):
    """That is the dot product, which grows with the vectors' lengths. Divide those out."""
    return np.dot(*_pair(a, b))


def cosine_without_brackets(a, b):
    """You divide by one norm and multiply by the other: `x / y * z` is `(x / y) * z`."""
    a, b = _pair(a, b)
    return _ratio(a @ b, math.hypot(*a)) * math.hypot(*b)


def cosine_norms_added(a, b):
    """You added the two norms. The formula multiplies them."""
    a, b = _pair(a, b)
    return _ratio(a @ b, math.hypot(*a) + math.hypot(*b))


def cosine_by_len(a, b):
    """You divided by the numbers of entries. `len` is not the norm of a vector."""
    a, b = _pair(a, b)
    return a @ b / (len(a) * len(b))


def cosine_manhattan_norms(a, b):
    """Your norms add up absolute values. The formula needs Euclidean norms."""
    a, b = _pair(a, b)
    return _ratio(a @ b, np.abs(a).sum() * np.abs(b).sum())


def cosine_unsigned(a, b):
    """You dropped the sign. Vectors that point apart have a negative similarity."""
    return abs(_cosine(a, b))


def cosine_never_negative(a, b):
    """You turn negative results into 0. Vectors that point apart have a negative similarity."""
    return max(_cosine(a, b), 0)


def cosine_divides_by_zero(a, b):
    """A vector of zeros has norm 0, and you divide by it. Deal with that case first."""
    a, b = _pair(a, b)
    return a @ b / (np.linalg.norm(a) * np.linalg.norm(b))


def cosine_needs_both_zero(a, b):
    """You catch the case where both vectors are all zeros. Either one is enough."""
    a, b = _pair(a, b)
    return a @ b / (np.linalg.norm(a) * np.linalg.norm(b)) if a.any() or b.any() else 0


def cosine_guards_first_only(a, b):
    """You look for all zeros in `a` only. The same can happen to `b`."""
    a, b = _pair(a, b)
    return a @ b / (np.linalg.norm(a) * np.linalg.norm(b)) if a.any() else 0


def cosine_zero_by_sum(a, b):
    """You take a vector whose entries add up to 0 for all zeros. Entries can cancel."""
    a, b = _pair(a, b)
    return _cosine(a, b) if a.sum() and b.sum() else 0


def cosine_zero_by_any(a, b):
    """You return 0 as soon as one entry is 0. The rule is for a vector whose entries all are."""
    a, b = _pair(a, b)
    return _cosine(a, b) if a.all() and b.all() else 0


def cosine_wraps(a, b):
    """Small integers wrapped round in the dot product. Convert to float before multiplying."""
    _same_length(a, b)
    return _ratio(np.dot(a, b), np.linalg.norm(a) * np.linalg.norm(b))


def cosine_zips(a, b):
    """The longer vector's extra values are ignored, as `zip` does. Compare the lengths first."""
    dot = sum(float(x) * float(y) for x, y in zip(a, b, strict=False))
    return _ratio(dot, math.hypot(*a) * math.hypot(*b))


def cosine_checks_lengths_late(a, b):
    """For a vector of zeros you return before you have compared the lengths. Compare them first."""
    return _cosine(a, b) if np.any(a) and np.any(b) else 0


def cosine_in_place(a, b):
    """You changed the caller's vectors. `np.asarray` does not copy, and `/=` writes into them."""
    _same_length(a, b)
    a, b = np.asarray(a, dtype=float), np.asarray(b, dtype=float)
    a /= np.linalg.norm(a) or 1
    b /= np.linalg.norm(b) or 1
    return a @ b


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


# standardize and min_max_scale

STANDARD = "Subtract each training column's mean, and divide by its population standard deviation."
MIN_MAX = "Subtract each training column's minimum, and divide by its range."
BEYOND = "Values beyond the training range come out below 0 or above 1."
CONSTANT = "A column that is constant in X_train is shifted as usual, and divided by 1."
SHAPES = "Either table may have a single row; the result has the shape of X."


def _scaled(X, shift, width):
    return (np.array(X, dtype=float) - shift) / np.where(width == 0, 1, width)


def _standard(X_train, X):
    return _scaled(X, np.mean(X_train, axis=0), np.std(X_train, axis=0))


def _low_and_range(X_train):
    X_train = np.array(X_train, dtype=float)
    return X_train.min(axis=0), np.ptp(X_train, axis=0)


def _min_max(X_train, X):
    return _scaled(X, *_low_and_range(X_train))


def _table_examples(rule):
    source = "See that your statistics come from `X_train` alone, with a value for each column."
    constant = "Look at what happens to a column whose training values are all the same."
    return [
        Example(*_floats([[2], [6]], [[3], [5], [6]]), rule=rule, advice=source),
        Example(*_floats([[0, 10], [4, 30]], [[1, 25], [2, 15]]), rule=rule),
        Example(*_floats([[1, -8], [2, 0], [9, -4]], [[3, -2], [5, -7]]), rule=rule),
        Example(*_floats([[0.25], [0.5]], [[0.3], [0.45]]), rule=rule),
        Example(*_floats([[2], [6]], [[0], [16]]), rule=BEYOND if rule == MIN_MAX else rule),
        Example(*_floats([[5, 0], [5, 4]], [[5, 1], [5, 2]]), rule=CONSTANT, advice=constant),
        Example(*_floats([[5, 0], [5, 4]], [[8, 1], [3, 2]]), rule=CONSTANT, advice=constant),
        Example(*_floats([[0, 10], [4, 30]], [[1, 25]]), rule=SHAPES),
        Example(*_floats([[1, 2]], [[1, 2], [4, 0]]), rule=SHAPES),
        Example([[0, 10], [4, 30]], [[1, 25], [3, 15]], rule=TYPES),
        Example(np.array([[0], [4]]), np.array([[1], [3]]), rule=TYPES),
        Example(*_bytes([[100], [200]], [[50], [250]]), rule=SMALL_INTEGERS, advice=WRAPS),
        Example(np.int8([[-100], [100]]), np.int8([[50], [0]]), rule=SMALL_INTEGERS, advice=WRAPS),
    ]


def _draw_tables(rng, rule):
    X_train = np.column_stack([rng.choice(10, 3, replace=False) for _ in range(2)])
    X = rng.integers(X_train.min(axis=0), X_train.max(axis=0) + 1, (2, 2))
    return Example(*_floats(X_train, X), rule=rule)


def standardize_by_variance(X_train, X):
    """You divided by the variance. The standard deviation is its square root."""
    return _scaled(X, np.mean(X_train, axis=0), np.var(X_train, axis=0))


def standardize_by_sample_spread(X_train, X):
    """Your spread divides by n − 1, as pandas and `statistics.stdev` do. Divide by n."""
    spread = np.std(X_train, axis=0, ddof=min(1, len(X_train) - 1))
    return _scaled(X, np.mean(X_train, axis=0), spread)


def standardize_whole_table(X_train, X):
    """You use one mean and spread for the whole table. Each column needs its own: see `axis`."""
    return _scaled(X, np.mean(X_train), np.std(X_train))


def standardize_along_rows(X_train, X):
    """You took the mean and spread of each row. They belong to each column: see `axis`."""
    return _scaled(X, np.mean(X_train, axis=1), np.std(X_train, axis=1))


def standardize_fitted_on_x(X_train, X):
    """You took the mean and spread from `X`. They are learned from `X_train` alone."""
    return _standard(X, X)


def standardize_fitted_on_both(X_train, X):
    """You took the mean and spread from both tables together. `X` must play no part in them."""
    return _standard(np.vstack([X_train, X]), X)


def standardize_spread_from_x(X_train, X):
    """The mean comes from `X_train`, but the spread from `X`. Both are learned from `X_train`."""
    return _scaled(X, np.mean(X_train, axis=0), np.std(X, axis=0))


def standardize_returns_training_rows(X_train, X):
    """You returned `X_train` scaled. It only supplies the statistics; the rows to scale are `X`."""
    return _standard(X_train, X_train)


def standardize_without_centring(X_train, X):
    """You divided by the spread, but did not subtract the mean first."""
    return _scaled(X, 0, np.std(X_train, axis=0))


def standardize_without_brackets(X_train, X):
    """Only the mean is divided by the spread. Division comes before subtraction: add brackets."""
    return X - _scaled(np.mean(X_train, axis=0), 0, np.std(X_train, axis=0))


def standardize_divides_by_zero(X_train, X):
    """A constant column has a spread of 0, and you divide by it. See the prompt's rule for it."""
    return (X - np.mean(X_train, axis=0)) / np.std(X_train, axis=0)


def standardize_zeroes_constant(X_train, X):
    """You set a constant column to 0. `X` may hold other values there, which should show."""
    return _standard(X_train, X) * (np.std(X_train, axis=0) > 0)


def standardize_skips_constant(X_train, X):
    """You leave a constant column as it is. Its mean is still subtracted."""
    return np.where(np.std(X_train, axis=0) > 0, _standard(X_train, X), X)


def standardize_one_test_for_all(X_train, X):
    """You ask one question of all the columns' spreads at once. Each needs its own answer: the
    lesson shows how to choose element by element."""
    spread = np.std(X_train, axis=0)
    return (X - np.mean(X_train, axis=0)) / (1 if spread == 0 else spread)


def standardize_constant_spoils_all(X_train, X):
    """When one column is constant, you divide every column by 1. The others keep their spreads."""
    spread = np.std(X_train, axis=0)
    return (X - np.mean(X_train, axis=0)) / (spread if spread.all() else 1)


def standardize_with_epsilon(X_train, X):
    """You divide a constant column by a tiny number, which blows up any new value. Divide by 1."""
    return _scaled(X, np.mean(X_train, axis=0), np.std(X_train, axis=0) + 1e-8)


def standardize_spread_at_least_one(X_train, X):
    """Every spread below 1 is raised to 1. Only a spread of 0 should be replaced."""
    return _scaled(X, np.mean(X_train, axis=0), np.maximum(np.std(X_train, axis=0), 1))


def standardize_into_integers(X_train, X):
    """The results lose their fractions when `X` holds integers. Store them in a float array."""
    return np.trunc(_standard(X_train, X)) if _is_whole(X) else _standard(X_train, X)


def standardize_in_place(X_train, X):
    """You changed the caller's `X`. `np.asarray` does not copy, so build a new table."""
    X = np.asarray(X, dtype=float)
    X[:] = _standard(X_train, X)
    return X


def standardize_by_statistics(train, rows):
    columns = [[float(value) for value in column] for column in zip(*train, strict=True)]
    fits = [(statistics.fmean(column), statistics.pstdev(column) or 1) for column in columns]
    return [[(float(x) - m) / s for x, (m, s) in zip(row, fits, strict=True)] for row in rows]


def standardize_by_pandas(X_train, X):
    train = pd.DataFrame(X_train, dtype=float)
    return (pd.DataFrame(X, dtype=float) - train.mean()) / train.std(ddof=0).replace(0, 1)


def standardize_column_by_column(X_train, X):
    train, result = np.array(X_train, dtype=float), np.array(X, dtype=float)
    n, d = train.shape
    for j in range(d):
        mean = sum(train[:, j]) / n
        spread = math.sqrt(sum((train[:, j] - mean) ** 2) / n)
        result[:, j] -= mean
        if spread > 0:
            result[:, j] /= spread
    return result


def min_max_by_maximum(X_train, X):
    """You divided by the maximum. The range is the maximum minus the minimum."""
    return _scaled(X, np.min(X_train, axis=0), np.max(X_train, axis=0))


def min_max_without_shift(X_train, X):
    """You divided by the range, but did not subtract the minimum first."""
    return _scaled(X, 0, _low_and_range(X_train)[1])


def min_max_from_mean(X_train, X):
    """You subtracted the mean. Here it is the minimum that should land on 0."""
    return _scaled(X, np.mean(X_train, axis=0), _low_and_range(X_train)[1])


def min_max_whole_table(X_train, X):
    """You use one minimum and range for the whole table. Each column needs its own: see `axis`."""
    return _scaled(X, *_low_and_range(np.ravel(X_train)))


def min_max_along_rows(X_train, X):
    """You took the minimum and range of each row. They belong to each column: see `axis`."""
    return _scaled(X, *_low_and_range(np.transpose(X_train)))


def min_max_fitted_on_x(X_train, X):
    """You took the minimum and maximum from `X`. They are learned from `X_train` alone."""
    return _min_max(X, X)


def min_max_fitted_on_both(X_train, X):
    """You took the minimum and maximum from both tables together. `X` must play no part in them."""
    return _min_max(np.vstack([X_train, X]), X)


def min_max_returns_training_rows(X_train, X):
    """You returned `X_train` scaled. It only supplies the statistics; the rows to scale are `X`."""
    return _min_max(X_train, X_train)


def min_max_clipped(X_train, X):
    """You clipped the results to lie from 0 to 1. That hides how unusual a new value is."""
    return np.clip(_min_max(X_train, X), 0, 1)


def min_max_divides_by_zero(X_train, X):
    """A constant column has a range of 0, and you divide by it. See the prompt's rule for it."""
    low, width = _low_and_range(X_train)
    return (X - low) / width


def min_max_zeroes_constant(X_train, X):
    """You set a constant column to 0. `X` may hold other values there, which should show."""
    return _min_max(X_train, X) * (_low_and_range(X_train)[1] > 0)


def min_max_skips_constant(X_train, X):
    """You leave a constant column as it is. Its minimum is still subtracted."""
    return np.where(_low_and_range(X_train)[1] > 0, _min_max(X_train, X), X)


def min_max_one_test_for_all(X_train, X):
    """You ask one question of all the columns' ranges at once. Each needs its own answer: the
    lesson shows how to choose element by element."""
    low, width = _low_and_range(X_train)
    return (X - low) / (1 if width == 0 else width)


def min_max_constant_spoils_all(X_train, X):
    """When one column is constant, you divide every column by 1. The others keep their ranges."""
    low, width = _low_and_range(X_train)
    return (X - low) / (width if width.all() else 1)


def min_max_range_at_least_one(X_train, X):
    """Every range below 1 is raised to 1. Only a range of 0 should be replaced."""
    low, width = _low_and_range(X_train)
    return _scaled(X, low, np.maximum(width, 1))


def min_max_into_integers(X_train, X):
    """The results lose their fractions when `X` holds integers. Store them in a float array."""
    return np.trunc(_min_max(X_train, X)) if _is_whole(X) else _min_max(X_train, X)


def min_max_wraps(X_train, X):
    """Small integers wrapped round in your arithmetic. Convert to float before subtracting."""
    return _scaled(np.asarray(X) - np.min(X_train, axis=0), 0, _low_and_range(X_train)[1])


def min_max_in_place(X_train, X):
    """You changed the caller's `X`. `np.asarray` does not copy, so build a new table."""
    X = np.asarray(X, dtype=float)
    X[:] = _min_max(X_train, X)
    return X


def min_max_by_loops(train, rows):
    ends = [(float(min(column)), float(max(column))) for column in zip(*train, strict=True)]
    return tuple(
        tuple((float(x) - lo) / (hi - lo or 1) for x, (lo, hi) in zip(row, ends, strict=True))
        for row in rows
    )


def min_max_by_pandas(X_train, X):
    train = pd.DataFrame(X_train, dtype=float)
    return (pd.DataFrame(X, dtype=float) - train.min()) / (train.max() - train.min()).replace(0, 1)


def min_max_column_by_column(X_train, X):
    train, result = np.array(X_train, dtype=float), np.array(X, dtype=float)
    for j in range(train.shape[1]):
        low, high = min(train[:, j]), max(train[:, j])
        result[:, j] -= low
        if high - low > 0:
            result[:, j] /= high - low
    return result


# pairwise_distances

PAIRWISE = "Row i, column j holds the Euclidean distance from A[i] to B[j]."
TWO_AXES = "The result is two-dimensional even when a table has a single row."
NEAR = "Rows that are equal or very nearly so give a distance near 0, never nan."
NEAR_AND_LARGE = "Nearly equal rows give a distance within 0.000001 of the true one, at any size."
WIDTHS = "Tables with different numbers of columns raise ValueError."
ROUNDING = "If you expand the square, rounding can take it just below zero before the root."
CANCELS = "Single precision, rounding and an expanded square can each lose so small a gap."


def _tables(A, B):
    _same_length(A[0], B[0])
    return _floats(A, B)


def _all_gaps(A, B):
    A, B = _tables(A, B)
    return A[:, None] - B


def _table(A, B):
    return np.linalg.norm(_all_gaps(A, B), axis=2)


def _expanded_terms(A, B):
    A, B = _tables(A, B)
    return (A**2).sum(axis=1)[:, None], (B**2).sum(axis=1), (A[:, None] * B).sum(axis=2)


def pairwise_squared(A, B):
    """Those are the squared distances. Look at the last step of the formula."""
    return _table(A, B) ** 2


def pairwise_transposed(A, B):
    """Your table is transposed. It should have a row for each row of `A`."""
    return _table(B, A)


def pairwise_manhattan(A, B):
    """Those are Manhattan distances. Square the differences, add up, then take one root."""
    return np.abs(_all_gaps(A, B)).sum(axis=2)


def pairwise_wrong_axis(A, B):
    """You added up over the rows of `B`. The sum runs over the features, the last axis."""
    return np.linalg.norm(_all_gaps(A, B), axis=1)


def pairwise_one_number(A, B):
    """You added up over every axis, which leaves one number. Add over the features only."""
    return np.linalg.norm(_all_gaps(A, B))


def pairwise_ignores_b(A, B):
    """You measured `A` against itself. The columns of the result are the rows of `B`."""
    return _table(_tables(A, B)[0], A)


def pairwise_row_against_row(A, B):
    """You paired each row of `A` with only the same row of `B`. Every row must meet every row."""
    A, B = _tables(A, B)
    return np.linalg.norm(A - B, axis=1)


def pairwise_flat(A, B):
    """The distances are in one flat list. Start a new row for each row of `A`."""
    return _table(A, B).ravel()


def pairwise_shared_rows(A, B):
    """Every row equals the last. `[row] * n` repeats one list, so each write goes to them all."""
    return [_table(A, B)[-1]] * len(A)


def pairwise_zero_diagonal(A, B):
    """You left the diagonal at 0. `A[i]` and `B[i]` are different points."""
    table = _table(A, B)
    np.fill_diagonal(table, 0)
    return table


def pairwise_squeezed(A, B):
    """An axis of length 1 has been dropped. Keep both axes, even for a single row."""
    return np.squeeze(_table(A, B))


def pairwise_unclipped(A, B):
    """Rounding took the expanded square just below zero, and its root is nan. Subtract the rows
    before you square, which also keeps small distances accurate."""
    a2, b2, ab = _expanded_terms(A, B)
    return np.sqrt(a2 + b2 - 2 * ab)


def pairwise_unclipped_in_textbook_order(A, B):
    """Rounding took the expanded square just below zero, and its root is nan. Subtract the rows
    before you square, which also keeps small distances accurate."""
    a2, b2, ab = _expanded_terms(A, B)
    return np.sqrt(a2 - 2 * ab + b2)


def pairwise_unclipped_backwards(A, B):
    """Rounding took the expanded square just below zero, and its root is nan. Subtract the rows
    before you square, which also keeps small distances accurate."""
    a2, b2, ab = _expanded_terms(A, B)
    return np.sqrt(b2 - 2 * ab + a2)


def pairwise_into_integers(A, B):
    """The distances lose their fractions when the inputs are integers. Store them as floats."""
    return np.trunc(_table(A, B)) if _is_whole(A) else _table(A, B)


def pairwise_wraps(A, B):
    """Small integers wrapped round in your arithmetic. Convert to float before subtracting."""
    _same_length(A[0], B[0])
    return np.sqrt(np.sum((np.asarray(A)[:, None] - np.asarray(B)) ** 2, axis=2))


def pairwise_converts_late(A, B):
    """Small integers wrapped round in your arithmetic. Convert to float before subtracting."""
    _same_length(A[0], B[0])
    return np.linalg.norm(np.asarray(A)[:, None] - np.asarray(B), axis=2)


def pairwise_broadcasts(A, B):
    """NumPy stretched a single column to fit the other table. Compare the widths yourself."""
    A, B = _floats(A, B)
    return np.linalg.norm(A[:, None] - B, axis=2)


def pairwise_compares_heights(A, B):
    """You refuse tables with different numbers of rows. Only their columns have to match."""
    _same_length(A, B)
    return _table(A, B)


def pairwise_zips(A, B):
    """The wider table's extra columns are ignored, as `zip` does. Compare the widths first."""
    return [[math.hypot(*_zipped_gaps(a, b)) for b in B] for a in A]


def pairwise_by_expansion(A, B):
    """The small gap between two large rows is lost, as happens in an expanded square or in single
    precision. Subtract the rows, as 64-bit floats, before you square."""
    a2, b2, ab = _expanded_terms(A, B)
    return np.sqrt(np.maximum(a2 - 2 * ab + b2, 0))


def pairwise_by_loops(rows, others):
    return [[math.dist(a, b) for b in others] for a in rows]


def pairwise_by_rows(A, B):
    A, B = _tables(A, B)
    return pd.DataFrame([np.linalg.norm(B - a, axis=1) for a in A])


def pairwise_by_three_loops(A, B):
    (m, d), (n, width) = np.shape(A), np.shape(B)
    if d != width:
        raise ValueError("the numbers of columns differ")
    squares = np.zeros((m, n))
    for i, j, column in np.ndindex(m, n, d):
        squares[i, j] += (float(A[i][column]) - float(B[j][column])) ** 2
    return np.sqrt(squares)


def _draw_pairwise(rng):
    m, n, d = rng.integers(2, 4, 3)
    return Example(
        *_floats(rng.integers(-4, 5, (m, d)), rng.integers(-4, 5, (n, d))), rule=PAIRWISE
    )


def _sized_pairwise(rng, n, scale):
    A, others = np.split(rng.normal(scale, scale, (n + 3, rng.integers(1, 9))), [n])
    return Example(A, np.vstack([others, A[:2] + 1e-7]), rule=PAIRWISE)


ENTRIES = [
    Exercise(
        "euclidean",
        section="Euclidean distance",
        examples=[
            Example(*_floats([0, 0], [3, 4]), rule=EUCLIDEAN),
            Example(*_floats([1, 6, 2], [4, 2, 14]), rule=EUCLIDEAN),
            *_vector_examples(EUCLIDEAN),
        ],
        draw=lambda rng: Example(*_draw_vectors(rng), rule=EUCLIDEAN),
        draw_sized=lambda rng, n, scale: Example(*rng.normal(0, scale, (2, n)), rule=EUCLIDEAN),
        wrong=[
            euclidean_without_root,
            euclidean_difference_of_squares,
            euclidean_signed_difference_of_squares,
            euclidean_root_of_each,
            euclidean_square_of_sum,
            euclidean_halved,
            euclidean_by_mean,
            euclidean_returns_in_loop,
            euclidean_overwrites_total,
            euclidean_in_the_plane,
            euclidean_rounded,
            euclidean_of_integers,
            euclidean_wraps,
            euclidean_converts_late,
            euclidean_zips,
            euclidean_broadcasts,
            euclidean_in_place,
            euclidean_prints,
            euclidean_by_caret,
        ],
        right=[euclidean_by_math_dist, euclidean_by_einsum, euclidean_by_loop],
    ),
    Exercise(
        "manhattan",
        section="Manhattan distance",
        examples=[
            Example(*_floats([0, 0], [3, 4]), rule=MANHATTAN),
            Example(*_floats([0, 1], [1, 0]), rule=MANHATTAN),
            *_vector_examples(MANHATTAN),
        ],
        draw=lambda rng: Example(*_draw_vectors(rng), rule=MANHATTAN),
        draw_sized=lambda rng, n, scale: Example(*rng.normal(0, scale, (2, n)), rule=MANHATTAN),
        wrong=[
            manhattan_signed,
            manhattan_signed_backwards,
            manhattan_absolute_of_sum,
            manhattan_of_absolutes,
            manhattan_with_root,
            manhattan_by_default_norm,
            manhattan_largest,
            manhattan_by_mean,
            manhattan_returns_in_loop,
            manhattan_overwrites_total,
            manhattan_without_sum,
            manhattan_wraps,
            manhattan_zips,
            manhattan_broadcasts,
            manhattan_in_place,
        ],
        right=[manhattan_by_larger_minus_smaller, manhattan_by_norm],
    ),
    Exercise(
        "minkowski",
        section="Minkowski distance",
        examples=[
            Example(*_floats([0, 0], [3, 4]), 2, rule=MINKOWSKI),
            Example(*_floats([0, 1], [1, 0]), 3, rule=MINKOWSKI),
            Example(*_floats([4, 9], [0, 0]), 1.5, rule=MINKOWSKI),
            *_vector_examples(MINKOWSKI, 3),
            Example(*_floats([1, 6], [4, 2]), np.inf, rule=INFINITE),
            Example(*_floats([1, 2], [8, 0]), np.inf, rule=INFINITE),
            Example(*_floats([0.5, 0.5], [0, 0]), np.inf, rule=INFINITE),
            Example([2, 3], [2, 3], np.inf, rule=INFINITE),
            Example(*_bytes([3, 20], [40, 10]), np.inf, rule=SMALL_INTEGERS, advice=WRAPS),
            Example(*_bytes([3, 20], [40, 10]), 1, rule=SMALL_INTEGERS, advice=WRAPS),
            Example(*_floats([1, 6], [4, 2]), 1, rule=ORDER),
            *(Example(*_floats([1, 6], [4, 2]), p, rule=ORDER) for p in (0.5, 0.99, 0, -1)),
            Example([0, 0], [200, 150], 12, rule=POWERS, advice=WRAPS),
            Example(*_floats([1], [1, 5]), np.inf, rule=LENGTHS),
            Example(*_floats([1, 2, 3], [1, 2]), np.inf, rule=LENGTHS),
        ],
        draw=_draw_minkowski,
        draw_sized=lambda rng, n, scale: Example(
            *rng.normal(0, scale, (2, n)), rng.choice([1, 1.2, 2, 5, np.inf]), rule=MINKOWSKI
        ),
        wrong=[
            minkowski_signed,
            minkowski_absolute_of_sum,
            minkowski_without_root,
            minkowski_square_root,
            minkowski_divided_by_p,
            minkowski_root_of_each,
            minkowski_whole_orders,
            minkowski_infinity_in_formula,
            minkowski_large_for_infinite,
            minkowski_largest_signed,
            minkowski_any_positive_order,
            minkowski_refuses_one,
            minkowski_wraps,
            minkowski_integer_powers,
            minkowski_zips,
            minkowski_broadcasts,
            minkowski_checks_lengths_late,
            minkowski_in_place,
        ],
        right=[minkowski_by_norm, minkowski_rescaled, minkowski_by_loop],
    ),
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
        ],
        right=[hamming_by_list, hamming_by_series],
    ),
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
        ],
        right=[cosine_by_unit_vectors, cosine_by_loop, cosine_by_three_sums],
    ),
    Exercise(
        "standardize",
        section="Scaling",
        examples=_table_examples(STANDARD),
        draw=lambda rng: _draw_tables(rng, STANDARD),
        draw_sized=lambda rng, n, scale: Example(
            *np.split(rng.normal(scale, scale, (n + 3, 1 + n % 5)), [n]), rule=STANDARD
        ),
        wrong=[
            standardize_by_variance,
            standardize_by_sample_spread,
            standardize_whole_table,
            standardize_along_rows,
            standardize_fitted_on_x,
            standardize_fitted_on_both,
            standardize_spread_from_x,
            standardize_returns_training_rows,
            standardize_without_centring,
            standardize_without_brackets,
            standardize_divides_by_zero,
            standardize_zeroes_constant,
            standardize_skips_constant,
            standardize_one_test_for_all,
            standardize_constant_spoils_all,
            standardize_with_epsilon,
            standardize_spread_at_least_one,
            standardize_into_integers,
            standardize_in_place,
        ],
        right=[standardize_by_statistics, standardize_by_pandas, standardize_column_by_column],
    ),
    Exercise(
        "min_max_scale",
        section="Scaling",
        examples=_table_examples(MIN_MAX),
        draw=lambda rng: _draw_tables(rng, MIN_MAX),
        draw_sized=lambda rng, n, scale: Example(
            *np.split(rng.normal(scale, scale, (n + 3, 1 + n % 5)), [n]), rule=MIN_MAX
        ),
        wrong=[
            min_max_by_maximum,
            min_max_without_shift,
            min_max_from_mean,
            min_max_whole_table,
            min_max_along_rows,
            min_max_fitted_on_x,
            min_max_fitted_on_both,
            min_max_returns_training_rows,
            min_max_clipped,
            min_max_divides_by_zero,
            min_max_zeroes_constant,
            min_max_skips_constant,
            min_max_one_test_for_all,
            min_max_constant_spoils_all,
            min_max_range_at_least_one,
            min_max_into_integers,
            min_max_wraps,
            min_max_in_place,
        ],
        right=[min_max_by_loops, min_max_by_pandas, min_max_column_by_column],
    ),
    Exercise(
        "pairwise_distances",
        section="Vectorising",
        examples=[
            Example(*_floats([[0, 0], [6, 8]], [[0, 0], [3, 4], [6, 0]]), rule=PAIRWISE),
            Example(*_floats([[0, 1], [2, 5]], [[3, 5], [-1, 0.5]]), rule=PAIRWISE),
            Example(*_floats([[1], [4], [9]], [[2], [-3]]), rule=PAIRWISE),
            Example(*_floats([[0, 0]], [[3, 4], [0, 2]]), rule=TWO_AXES),
            Example(*_floats([[3, 4], [0, 2]], [[0, 0]]), rule=TWO_AXES),
            Example(*_floats([[0, 0]], [[3, 4]]), rule=TWO_AXES),
            *(
                Example(*_floats([[x], [5]], [[x + 1e-9], [x + 2e-9]]), rule=NEAR, advice=ROUNDING)
                for x in (0.3, 0.7, 0.9, 1.1, 1.7)
            ),
            Example(
                *_floats([[2500.5], [-40000.25]], [[2500.500004], [-40000.25002]]),
                rule=NEAR_AND_LARGE,
                advice=CANCELS,
            ),
            Example([[0, 0], [1, 2]], [[1, 1], [3, -1]], rule=TYPES),
            Example(np.array([[0, 0], [1, 2]]), np.array([[0.5, 1], [3, 1]]), rule=TYPES),
            Example(*_bytes([[0], [200]], [[16], [90]]), rule=SMALL_INTEGERS, advice=WRAPS),
            *(
                Example(np.zeros((2, m)), np.ones((2, n)), rule=WIDTHS)
                for m, n in [(1, 2), (2, 1), (2, 3), (3, 2)]
            ),
        ],
        draw=_draw_pairwise,
        draw_sized=_sized_pairwise,
        wrong=[
            pairwise_squared,
            pairwise_transposed,
            pairwise_manhattan,
            pairwise_wrong_axis,
            pairwise_one_number,
            pairwise_ignores_b,
            pairwise_row_against_row,
            pairwise_flat,
            pairwise_shared_rows,
            pairwise_zero_diagonal,
            pairwise_squeezed,
            pairwise_unclipped,
            pairwise_unclipped_in_textbook_order,
            pairwise_unclipped_backwards,
            pairwise_into_integers,
            pairwise_wraps,
            pairwise_converts_late,
            pairwise_broadcasts,
            pairwise_compares_heights,
            pairwise_zips,
            pairwise_by_expansion,
        ],
        right=[pairwise_by_loops, pairwise_by_rows, pairwise_by_three_loops],
    ),
    Question(
        "q_triangle",
        section="What makes a metric",
        wrong={
            13: "That is the largest that the distance can be, with c directly beyond b.",
            10: "c may lie on the query's side of b, and is then nearer than b is.",
            3: "That is the distance from b to c. With c so near the query, going by way of c "
            "would be a short cut to b.",
            0: "If c were at the query, it would be 10 away from b, not 3.",
            9.54: "That assumes a right angle at c. The three points may lie in a line.",
        },
        otherwise="Going from the query to b by way of c cannot be shorter than going directly.",
    ),
    Question(
        "q_squared_axiom",
        section="What makes a metric",
        options="abcd",
        wrong={
            "a": "The order of the neighbours survives squaring, but one axiom is about sums of "
            "distances, and those do not.",
            "b": "A sum of squares is 0 only when every difference is 0, so that axiom holds.",
            "d": "A difference and its negative have the same square, so that axiom holds.",
        },
    ),
    Question(
        "q_listeners",
        section="Choosing a distance",
        options="abcd",
        wrong={
            "b": "A heavy and a light listener with the same taste would be far apart, like the "
            "long and the short note on one topic.",
            "c": "Hamming asks only whether two counts are equal, so 99 plays against 100 is as "
            "bad as 0 against 100.",
            "d": "That evens out the artists, which are the columns. The difference in volume is "
            "between the listeners, which are the rows, and it remains.",
        },
    ),
    Question(
        "q_outlier_range",
        section="Outliers",
        wrong={
            1: "That is their distance without the typo. The scaler takes it for the maximum.",
            0.15: "You divided by the maximum. The range is the maximum minus the minimum.",
            30: "That is their distance before scaling.",
        },
        otherwise="Find the range of all four values, scale 50 and 80 by it, and subtract.",
    ),
    Written("w_scaled_wines", section="Scaling"),
]
