"""A step of forward selection, read from a table of scores that are all different."""

import numpy as np
import pandas as pd
from numpy.random import Generator

from knn_helpers.drill.problem import Problem

_FEATURES = ("A", "B", "C", "D")
_PAIRS = ("A, B", "A, C", "A, D", "B, C", "B, D", "C, D")


def selection_problem(rng: Generator) -> Problem | None:
    singles = pd.Series(rng.choice(np.arange(60, 85), 4, replace=False), index=_FEATURES)
    pairs = pd.Series(rng.choice(np.arange(62, 92), 6, replace=False), index=_PAIRS)
    scores = pd.concat([singles, pairs])
    if not scores.is_unique:
        return None
    first, runner_up = singles.nlargest(2).index
    reachable = pairs.filter(like=first)
    best, held = reachable.idxmax(), singles[first]
    # Mostly a better pair lies out of the search's reach, or picking the top score would do.
    if best == pairs.idxmax() and rng.random() < 0.8:
        return None
    partner = best.replace(first, "").strip(", ")
    if partner == runner_up:  # ranking the features singly would do
        return None
    slips: list[tuple[float | str, str]] = [(first, f"{first} was taken in the first step.")]
    if pairs[best] > held:
        answer, ending = partner, f"{pairs[best]}% beats {held}%, so add {partner}."
        slips.append(("stop", f"One of the pairs with {first} scores higher than {first} alone."))
    else:
        answer, ending = "stop", f"Even {pairs[best]}% does not beat {held}%, so stop."
        slips.append((partner, f"That is the best addition, but is it better than {first} alone?"))
    slips.append((runner_up, f"{runner_up} is second best alone. Score it with {first}."))
    offers = ", ".join(f"({pair}) scores {score}%" for pair, score in reachable.items())
    return Problem(
        "Forward selection starts with no features, and stops when no addition raises the score. "
        "Which feature does its second step add, or does it stop?",
        scores.rename_axis("features").to_frame("validation accuracy (%)"),
        answer,
        [
            f"The first step takes the best single feature: {first}, with {held}%.",
            f"The second step tries only the pairs that contain {first}: {offers}.",
            ending,
        ],
        slips,
        (*_FEATURES, "stop"),
    )
