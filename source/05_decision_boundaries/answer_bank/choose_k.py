"""Examples, wrong answers and unusual right answers for `choose_k`."""

import numpy as np
import pandas as pd

from knn_helpers.instructor.bank import Example, Exercise

LOWEST = "Return the value of k that has the lowest error."
ANY_K = "The errors alone decide, so the best k may be even, or 1."
ANY_ORDER = "ks may be in any order, and errors[i] belongs to ks[i]."
LARGEST_K = "Among errors that are exactly equal and lowest, the largest k wins, in any order."
EXACT = "Compare the errors exactly, with no rounding and no tolerance."
SAME_LENGTH = "If ks and errors differ in length, raise ValueError."


def _best_positions(ks, errors):
    if len(ks) != len(errors):
        raise ValueError("ks and errors differ in length")
    return [i for i, error in enumerate(errors) if error == min(errors)]


def _best_k(ks, errors):
    return max(ks[i] for i in _best_positions(ks, errors))


def k_as_position(ks, errors):
    """That is the position of the best k in the list, not its value."""
    return list(ks).index(_best_k(ks, errors))


def k_as_error(ks, errors):
    """That is the lowest error. Return the k that it belongs to."""
    return errors[_best_positions(ks, errors)[0]]


def k_with_highest_error(ks, errors):
    """That is the k with the highest error. These are errors, not accuracies, so lower is
    better."""
    return _best_k(ks, [-error for error in errors])


def k_at_first_dip(ks, errors):
    """That is the best k before the curve first rises. A later dip may be lower."""
    _best_positions(ks, errors)
    end = next((i for i in range(1, len(ks)) if errors[i] > errors[i - 1]), len(ks))
    return _best_k(ks[:end], errors[:end])


def k_first_of_the_tied(ks, errors):
    """Here yours is the first of the tied k in the list, and a tie should go to the largest.
    `argmin` gives the first of equal values. `index` finds only the first match."""
    return ks[_best_positions(ks, errors)[0]]


def k_last_of_the_tied(ks, errors):
    """Here yours is the last of the tied k in the list. A tie should go to the largest k, and ks
    may be in any order."""
    return ks[_best_positions(ks, errors)[-1]]


def k_smallest_of_the_tied(ks, errors):
    """Here yours is the smallest of the tied k. A tie should go to the largest, the smoothest
    model."""
    return min(ks[i] for i in _best_positions(ks, errors))


def k_from_rounded_errors(ks, errors):
    """Here your k has an error that is close to the lowest, but above it. Only equal errors should
    count as tied. `round` can make different errors equal. `isclose` accepts errors that differ a
    little."""
    return _best_k(ks, np.round(errors, 3))


def k_from_unequal_lists(ks, errors):
    """Here ks and errors differ in length, and you return a k. That should raise ValueError. `zip`
    stops at the end of the shorter input unless it is told otherwise."""
    shared = min(len(ks), len(errors))
    return _best_k(ks[:shared], errors[:shared])


def k_by_sorting_in_place(ks, errors):
    """The caller's errors are different after the call. They must stay lined up with ks.
    `errors.sort` reorders the list itself."""
    best = _best_k(ks, errors)
    errors.sort()
    return best


def k_within_a_tolerance(ks, errors):
    """Here your k has an error that is close to the lowest, but above it. Only equal errors should
    count as tied. `round` can make different errors equal. `isclose` accepts errors that differ a
    little."""
    return _best_k(ks, np.where(np.isclose(errors, min(errors)), min(errors), errors))


def k_largest_of_all_in_a_tie(ks, errors):
    """Here errors tie, and yours is the largest of all the k. Only those with the lowest error
    should take part in the tie."""
    return max(ks) if len(_best_positions(ks, errors)) > 1 else _best_k(ks, errors)


def k_odd_only(ks, errors):
    """Here yours is the best of the odd k, but an even one has a lower error. Every k should be
    judged by its error alone."""
    _best_positions(ks, errors)
    odd = [i for i, k in enumerate(ks) if k % 2] or range(len(ks))
    return _best_k([ks[i] for i in odd], [errors[i] for i in odd])


def k_odd_of_the_tied(ks, errors):
    """Here yours is an odd k that ties with a larger, even one. A tie should go to the largest k,
    odd or even."""
    return max((ks[i] for i in _best_positions(ks, errors)), key=lambda k: (k % 2, k))


def k_never_one(ks, errors):
    """Here k = 1 has the lowest error, and yours is the next best. These are validation errors, so
    1 should be judged like any other k."""
    return _best_k(ks, [2 if k == 1 else e for k, e in zip(ks, errors, strict=True)])


def k_only_ever_larger(ks, errors):
    """Here the best k comes after a larger one, and is passed over. A lower error should always
    win, and the size of k should only settle ties."""
    _best_positions(ks, errors)
    best = 0
    for i in range(1, len(ks)):
        if errors[i] <= errors[best] and ks[i] > ks[best]:
            best = i
    return ks[best]


def k_from_sorted_ks(ks, errors):
    """Here yours is the best k if ks is sorted and the errors are left in place. Each error should
    stay with its own k."""
    return _best_k(sorted(ks), errors)


def k_by_key(values, losses):
    return min(zip(values, losses, strict=True), key=lambda pair: (pair[1], -int(pair[0])))[0]


def k_by_series(ks, errors):
    return pd.Series(errors, index=ks).sort_index(ascending=False).idxmin()


def k_by_running_best(ks, errors):
    if len(ks) != len(errors):
        raise ValueError("ks and errors differ in length")
    best = 0
    for i in range(1, len(ks)):
        if errors[i] < errors[best] or (errors[i] == errors[best] and ks[i] > ks[best]):
            best = i
    return ks[best]


def _draw_curve(rng):
    return Example([1, 3, 7, 15], (rng.choice(40, 4, replace=False) / 100).tolist(), rule=LOWEST)


ENTRIES = [
    Exercise(
        "choose_k",
        section="Training error and validation error",
        examples=[
            Example([1, 5, 25], [0.2, 0.1, 0.3], rule=LOWEST),
            Example([3, 7, 9, 15], [0.2, 0.3, 0.1, 0.4], rule=LOWEST),
            Example(np.array([4, 8]), np.array([0.1, 0.5]), rule=LOWEST),
            Example([7], [1.0], rule=LOWEST),
            Example([3, 4, 5], [0.2, 0.1, 0.3], rule=ANY_K),
            Example([1, 3, 5], [0.1, 0.2, 0.3], rule=ANY_K),
            Example([9, 3, 5], [0.3, 0.1, 0.2], rule=ANY_ORDER),
            Example([5, 9, 3], [0.2, 0.1, 0.3], rule=ANY_ORDER),
            Example([3, 5, 9], [0.1, 0.1, 0.2], rule=LARGEST_K),
            Example([9, 15, 3], [0.1, 0.1, 0.1], rule=LARGEST_K),
            Example([3, 4, 7], [0.1, 0.1, 0.2], rule=LARGEST_K),
            Example(np.uint8([3, 5, 9]), [0, 0, 0.5], rule=LARGEST_K),
            Example([3, 5], [0.10001, 0.10004], rule=EXACT),
            Example([3, 5], [0.0, 1e-9], rule=EXACT),
            Example([3, 5], [0.3, 0.1 + 0.2], rule=EXACT),
            Example([1, 3, 5], [0.1, 0.2], rule=SAME_LENGTH),
            Example([1, 3], [0.1, 0.2, 0.3], rule=SAME_LENGTH),
        ],
        draw=_draw_curve,
        draw_sized=lambda rng, n, scale: Example(
            rng.permutation(200)[:n] + 1, rng.integers(0, 9, n) / (8 + scale), rule=LOWEST
        ),
        wrong=[
            k_as_position,
            k_as_error,
            k_with_highest_error,
            k_at_first_dip,
            k_first_of_the_tied,
            k_last_of_the_tied,
            k_smallest_of_the_tied,
            k_from_rounded_errors,
            k_within_a_tolerance,
            k_from_unequal_lists,
            k_by_sorting_in_place,
            k_largest_of_all_in_a_tie,
            k_odd_only,
            k_odd_of_the_tied,
            k_never_one,
            k_only_ever_larger,
            k_from_sorted_ks,
        ],
        right=[k_by_key, k_by_series, k_by_running_best],
    ),
]
