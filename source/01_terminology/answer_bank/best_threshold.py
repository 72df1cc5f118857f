"""Examples, wrong answers and unusual right answers for `best_threshold`."""

import numpy as np

from knn_helpers.instructor.bank import Example, Exercise

from .shared import EQUAL, _words

FEWEST = "Return the candidate for which wealth_rule makes the fewest mistakes."
SMALLEST = "Of candidates with the same loss, the smallest wins, whatever their order."
BOTH_KINDS = "A loan that is not repaid is one mistake, and so is refusing someone who repaid."
ANY_ORDER = "The candidates may be in any order, and are left unchanged."
ANY_CANDIDATES = "The inputs are lists or arrays, and a single candidate is the best one."


def _losses(wealth, repaid, candidates):
    return [np.sum(_words(np.asarray(wealth) > t) != np.asarray(repaid)) for t in candidates]


def _lowest(losses, candidates):
    return min(zip(losses, candidates, strict=True))[1]


def threshold_position(wealth, repaid, candidates):
    """That is the position of the best candidate. Return the candidate itself."""
    return np.argmin(_losses(wealth, repaid, sorted(candidates)))


def threshold_returns_loss(wealth, repaid, candidates):
    """That is the lowest loss. Return the threshold that achieves it."""
    return min(_losses(wealth, repaid, candidates))


def threshold_worst(wealth, repaid, candidates):
    """That is the candidate with the most mistakes. For a loss, lower is better."""
    return _lowest(-np.array(_losses(wealth, repaid, candidates)), candidates)


def threshold_first_listed(wealth, repaid, candidates):
    """Here yours is the first listed of the tied candidates. They may be in any order, and the
    smallest should win."""
    return candidates[np.argmin(_losses(wealth, repaid, candidates))]


def threshold_last_listed(wealth, repaid, candidates):
    """Here yours is the last listed of the tied candidates. The smallest should win. `<=` is true
    of a tie as well."""
    return candidates[::-1][np.argmin(_losses(wealth, repaid, candidates[::-1]))]


def threshold_largest_in_tie(wealth, repaid, candidates):
    """Here yours is the largest of the tied candidates. The smallest should win."""
    return -_lowest(_losses(wealth, repaid, candidates), -np.asarray(candidates))


def threshold_at_least(wealth, repaid, candidates):
    """Here yours is the candidate that would win if a wealth equal to the threshold got "Yes". It
    should get "No"."""
    losses = [np.sum(_words(np.asarray(wealth) >= t) != np.asarray(repaid)) for t in candidates]
    return _lowest(losses, candidates)


def threshold_from_wealths(wealth, repaid, candidates):
    """That is one of the borrowers' wealths. The threshold has to be one of the `candidates`."""
    return _lowest(_losses(wealth, repaid, wealth), wealth)


def threshold_first_dip(wealth, repaid, candidates):
    """Here yours is the best candidate before the loss first rises. The loss can fall again, and
    the lowest of all should win."""
    ascending = sorted(candidates)
    losses = _losses(wealth, repaid, ascending)
    end = next((i for i in range(1, len(losses)) if losses[i] > losses[i - 1]), len(losses))
    return _lowest(losses[:end], ascending[:end])


def threshold_never_replaced(wealth, repaid, candidates):
    """Yours is always the smallest candidate, whatever its loss. A later one with fewer mistakes
    has to beat it."""
    return min(candidates)


def threshold_always_replaced(wealth, repaid, candidates):
    """Yours is always the largest candidate, whatever its loss. It should win only if it beats the
    best loss of all the others."""
    return max(candidates)


def threshold_default_survives(wealth, repaid, candidates):
    """Here every prediction is wrong, and your result is not a candidate. Even then, the best of
    the candidates should be the answer."""
    losses = _losses(wealth, repaid, candidates)
    return _lowest(losses, candidates) if min(losses) < len(wealth) else 0


def threshold_position_in_other_order(wealth, repaid, candidates):
    """Your result is right only when the candidates are sorted. Here it is what you get if a
    position in the sorted candidates is looked up in the unsorted ones."""
    return candidates[np.argmin(_losses(wealth, repaid, sorted(candidates)))]


def threshold_sorts_input(wealth, repaid, candidates):
    """The caller's candidates come back sorted, and have to be left unchanged. `.sort()` reorders
    the original."""
    candidates.sort()
    return _lowest(_losses(wealth, repaid, candidates), candidates)


def threshold_fears_only_defaults(wealth, repaid, candidates):
    """That is the best threshold if only a loan that is not repaid counts as a mistake. Refusing
    someone who repaid should count too."""
    defaulted = np.asarray(wealth)[np.asarray(repaid) == "No"]
    return _lowest([np.sum(defaulted > t) for t in candidates], candidates)


def threshold_with_loss(wealth, repaid, candidates):
    """That is the best candidate together with its loss. The result should be the candidate
    alone."""
    losses = _losses(wealth, repaid, candidates)
    return _lowest(losses, candidates), min(losses)


def threshold_sorts_wealth_alone(wealth, repaid, candidates):
    """That is the best threshold if the wealths are sorted and `repaid` is not. Each borrower
    should keep their own outcome."""
    return _lowest(_losses(sorted(wealth), repaid, candidates), candidates)


def threshold_whole_number(wealth, repaid, candidates):
    """Here yours is the best candidate without its fraction. It should come back as it is. `int`
    cuts the fraction off."""
    return int(_lowest(_losses(wealth, repaid, candidates), candidates))


def threshold_by_loop(amounts, outcomes, options):
    best, fewest = None, len(amounts) + 1
    for option in sorted(options):
        pairs = zip(amounts, outcomes, strict=True)
        wrong = sum((amount > option) != (outcome == "Yes") for amount, outcome in pairs)
        if wrong < fewest:
            best, fewest = option, wrong
    return float(best)


def threshold_by_broadcast(wealth, repaid, candidates):
    options = np.unique(candidates)
    right = (np.asarray(wealth) > options[:, None]) == (np.asarray(repaid) == "Yes")
    return options[right.mean(axis=1).argmax()]


def _draw_threshold(rng):
    wealth, repaid = 10 * rng.permutation(5) + 10, rng.choice(["Yes", "No"], 5)
    return Example(wealth, repaid, 10 * rng.permutation(6)[:4] + 5, rule=f"{FEWEST} {SMALLEST}")


def _sized_threshold(rng, n, scale):
    wealth, candidates = rng.normal(0, scale, n), rng.normal(0, scale, rng.integers(1, 12))
    return Example(wealth, rng.choice(["Yes", "No"], n), candidates, rule=FEWEST)


def _borrowers(wealth, outcomes, candidates, rule):
    repaid = ["Yes" if outcome == "Y" else "No" for outcome in outcomes]
    return Example(np.array(wealth), np.array(repaid), np.array(candidates), rule=rule)


ENTRIES = [
    Exercise(
        "best_threshold",
        section="Loss and accuracy",
        examples=[
            _borrowers([10, 30, 50], "NNY", [5, 20, 40, 60], FEWEST),
            _borrowers([10, 20, 30, 40], "YNNY", [5, 15, 25, 35], FEWEST),
            _borrowers([10, 20, 30, 40], "NYYN", [5, 15, 25, 45], BOTH_KINDS),
            _borrowers([30, 10], "YY", [5, 20, 40], FEWEST),
            _borrowers([30, 10], "NN", [5, 20, 40], FEWEST),
            _borrowers([50, 10, 30], "YNN", [5, 20, 40, 60], FEWEST),
            _borrowers([10, 50], "NY", [60, 5, 30], ANY_ORDER),
            _borrowers([10, 50], "NY", [20, 30, 40], SMALLEST),
            _borrowers([10, 50], "NY", [30, 20, 40, 25], SMALLEST),
            _borrowers([-50, 50], "NY", [*range(12, 0, -1), *range(-12, 0), -60], SMALLEST),
            _borrowers([10, 20], "NY", [10, 20], EQUAL),
            Example([-2.5, 0.75], ["No", "Yes"], [1.5, -3.5, 0.5], rule=ANY_CANDIDATES),
            Example([10, 50], ["Yes", "No"], [30], rule=ANY_CANDIDATES),
            Example([1.25, 1.75], ["No", "Yes"], [0.5, 1.5, 2.5], rule=ANY_CANDIDATES),
            _borrowers([-5, 5], "NY", [-10, 0, 10], "A candidate may be 0 or negative."),
            Example(
                [5, 5, 5],
                ["No", "No", "Yes"],
                [0, 9],
                rule="Borrowers may have the same wealth, and each counts.",
            ),
            Example([5, 5, 1], ["Yes", "Yes", "No"], [0, 5], rule=EQUAL),
            Example([1, 2], ["No", "Yes"], [0.5, 1.5], rule=ANY_CANDIDATES),
        ],
        draw=_draw_threshold,
        draw_sized=_sized_threshold,
        wrong=[
            threshold_position,
            threshold_returns_loss,
            threshold_worst,
            threshold_first_listed,
            threshold_last_listed,
            threshold_largest_in_tie,
            threshold_at_least,
            threshold_from_wealths,
            threshold_first_dip,
            threshold_never_replaced,
            threshold_always_replaced,
            threshold_default_survives,
            threshold_position_in_other_order,
            threshold_sorts_input,
            threshold_fears_only_defaults,
            threshold_with_loss,
            threshold_sorts_wealth_alone,
            threshold_whole_number,
        ],
        right=[threshold_by_loop, threshold_by_broadcast],
    ),
]
