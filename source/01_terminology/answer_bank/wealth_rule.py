"""Examples, wrong answers and unusual right answers for `wealth_rule`."""

import numpy as np
import pandas as pd

from knn_helpers.instructor.bank import Example, Exercise

from .shared import EQUAL, _words

EXCEEDS = 'Predict "Yes" where the wealth exceeds the threshold, and "No" elsewhere.'
NUMBERS = "Wealth is a list or an array of any numeric type, negative or fractional."


def rule_at_least(wealth, threshold):
    """You lend when the wealth equals the threshold. It has to exceed it."""
    return _words(np.asarray(wealth) >= threshold)


def rule_skips_equal(wealth, threshold):
    """A borrower whose wealth equals the threshold gets no prediction. They should get "No"."""
    return ["Yes" if amount > threshold else "No" for amount in wealth if amount != threshold]


def rule_reversed(wealth, threshold):
    """Your answers are the wrong way round. "Yes" should go to those above the threshold."""
    return _words(np.asarray(wealth) <= threshold)


def rule_booleans(wealth, threshold):
    """Those are truth values, or 1 and 0. Each prediction has to be a word, "Yes" or "No"."""
    return np.asarray(wealth) > threshold


def rule_lower_case(wealth, threshold):
    """Your words are in lower case. To Python, "yes" and "Yes" are different labels."""
    return np.where(np.asarray(wealth) > threshold, "yes", "no")


def rule_fixed_threshold(wealth, threshold):
    """Those are the answers for one fixed threshold, such as the lesson's 100,000. They have to
    follow `threshold`."""
    return _words(np.asarray(wealth) > 100_000)


def rule_first_only(wealth, threshold):
    """Only the first borrower is answered, and each needs a prediction."""
    for amount in wealth:
        return "Yes" if amount > threshold else "No"


def rule_truncated(wealth, threshold):
    """Your "Yes" is cut to "Ye". An array of strings has a fixed width."""
    words = np.full(len(wealth), "No")
    words[np.asarray(wealth) > threshold] = "Yes"
    return words


def rule_arrays_only(wealth, threshold):
    """A plain list raises an error, and it is allowed. Unlike an array, a list cannot be compared
    with a number."""
    return _words(wealth > threshold)


def rule_by_subtraction(wealth, threshold):
    """Here a wealth below the threshold gets "Yes". These are unsigned integers, which wrap round
    instead of going negative if they are subtracted."""
    return _words(np.asarray(wealth) - threshold > 0)


def rule_whole_numbers(wealth, threshold):
    """Here yours is the answer for the wealths without their fractions. The fractions should count.
    `int` cuts them off."""
    return _words(np.asarray(wealth, dtype=int) > threshold)


def rule_refuses_debts(wealth, threshold):
    """Here a negative wealth gets "No", though it exceeds the threshold. Only the threshold should
    decide."""
    return _words(np.asarray(wealth) > max(threshold, 0))


def rule_debts_as_zero(wealth, threshold):
    """Here a debt that is below the threshold gets "Yes", as a wealth of 0 would. A negative wealth
    should be compared as it is. `clip` changes the values beyond its limits."""
    return _words(np.maximum(wealth, 0) > threshold)


def rule_debts_as_wealth(wealth, threshold):
    """Here yours is the answer for the wealths without their signs. A debt should count as less
    than 0. `abs` drops the sign."""
    return _words(np.abs(wealth) > threshold)


def rule_bins_from_zero(wealth, threshold):
    """A threshold of 0 or less raises an error. The threshold and the wealths may be any numbers,
    and each wealth should get an answer. `cut` needs rising edges, and gives no label outside
    them."""
    groups = pd.cut(wealth, [0, threshold, np.inf], labels=["No", "Yes"], include_lowest=True)
    return np.array(list(groups))


def rule_whole_threshold(wealth, threshold):
    """Here yours is the answer for the threshold without its fraction. The fraction should count.
    `int` cuts it off."""
    return _words(np.asarray(wealth) > int(threshold))


def rule_selects_wealths(wealth, threshold):
    """Those are the wealths that exceed the threshold. The result should have a "Yes" or a "No" for
    every borrower."""
    return [amount for amount in wealth if amount > threshold]


def rule_a_whole_unit_more(wealth, threshold):
    """Here a wealth that exceeds the threshold by less than 1 gets "No". Any excess should count,
    however small."""
    return _words(np.asarray(wealth) >= threshold + 1)


def rule_nearly_equal(wealth, threshold):
    """Here a wealth just above the threshold gets "No". Only one that is exactly equal should.
    `isclose` takes nearly equal numbers for equal."""
    is_above = (np.asarray(wealth) > threshold) & ~np.isclose(wealth, threshold)
    return np.where(is_above, "Yes", "No")


def rule_for_all_at_once(wealth, threshold):
    """Every borrower gets "No" if any one does. Each should be judged on their own wealth."""
    return ["Yes" if min(wealth) > threshold else "No"] * len(wealth)


def rule_by_loop(amounts, limit=100_000):
    return ["No" if amount <= limit else "Yes" for amount in amounts]


def rule_by_series(wealth, threshold):
    return pd.Series(wealth).gt(threshold).map({True: "Yes", False: "No"})


def _draw_wealth(rng):
    return Example(10 * rng.integers(-3, 9, 4), 10 * int(rng.integers(6)) + 5, rule=EXCEEDS)


ENTRIES = [
    Exercise(
        "wealth_rule",
        section="Models and hypotheses",
        examples=[
            Example(np.array([300_000, 10_000]), 100_000, rule=EXCEEDS),
            Example(np.array([20, 80, 60]), 50, rule=EXCEEDS),
            Example(np.array([49, 50, 51]), 50, rule=EQUAL),
            Example(np.array([0, 1]), 0, rule=EQUAL),
            Example([70, 30], 50, rule=NUMBERS),
            Example([70], 50, rule=NUMBERS),
            Example(np.array([-90, -10, 5]), -20, rule=NUMBERS),
            Example(np.array([-90, 70]), 50, rule=NUMBERS),
            Example(np.array([2.75, 2.25]), 2.5, rule=NUMBERS),
            Example(np.array([3.25, 0.5]), 2.5, rule=NUMBERS),
            Example(np.array([10, 200], dtype=np.uint8), 50, rule=NUMBERS),
            Example(np.array([-2, -3]), -2.5, rule=NUMBERS),
            Example([300_001, 300_000], 300_000, rule=EQUAL),
            Example([0, -9], -5, rule=NUMBERS),
            Example([1_000_000.02, 1_000_000], 1_000_000, rule=EQUAL),
        ],
        draw=_draw_wealth,
        draw_sized=lambda rng, n, scale: Example(
            rng.normal(0, scale, n), rng.normal(0, scale), rule=EXCEEDS
        ),
        wrong=[
            rule_at_least,
            rule_skips_equal,
            rule_reversed,
            rule_booleans,
            rule_lower_case,
            rule_fixed_threshold,
            rule_first_only,
            rule_truncated,
            rule_arrays_only,
            rule_by_subtraction,
            rule_whole_numbers,
            rule_refuses_debts,
            rule_debts_as_zero,
            rule_debts_as_wealth,
            rule_bins_from_zero,
            rule_whole_threshold,
            rule_selects_wealths,
            rule_a_whole_unit_more,
            rule_nearly_equal,
            rule_for_all_at_once,
        ],
        right=[rule_by_loop, rule_by_series],
    ),
]
