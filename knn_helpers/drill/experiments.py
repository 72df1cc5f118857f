"""An experiment in steps, with at most one flaw. No flaw's wording fits another flaw."""

from dataclasses import dataclass

import pandas as pd
from numpy.random import Generator

from knn_helpers.drill.problem import LETTERS, Problem

# Who is studied, what one row is, and what is predicted.
_STUDIES = (
    ("patient", "blood sample", "an illness"),
    ("speaker", "recording", "the accent"),
    ("tree", "bark sample", "the species"),
    ("machine", "sensor reading", "a worn bearing"),
    ("writer", "scanned page", "left-handedness"),
    ("vineyard", "bottle", "the grape"),
)
_OPTIONS = 4  # besides "sound"
_SOUND = "Nothing: every step is sound."


@dataclass(frozen=True)
class _Flaw:
    stage: str
    step: str  # in place of the sound one
    name: str
    effect: str
    comes_first: bool = False  # before the split


_STEPS = {
    "split": "Deal the {who}s at random into training, validation and test sets, each {who} with "
    "all of its rows.",
    "scale": "Standardise all three sets with the training rows' means and standard deviations.",
    "select": "Keep the {kept} features that best predict the label in the training rows.",
    "tune": "Fit KNN to the training rows, and take the k from 1 to {most} with the best "
    "validation accuracy.",
    "report": "Report that model's accuracy on the test rows, {score}%, as its accuracy on new "
    "{who}s.",
}
_FLAWS = (
    _Flaw(
        "split",
        "Deal the rows at random into training, validation and test sets.",
        "Rows of one {who} can be in both the training and the test set.",
        "A test row's nearest neighbours are then from its own {who}, which a new one lacks.",
    ),
    _Flaw(
        "scale",
        "Standardise each feature with the mean and standard deviation of all {rows} rows.",
        "Test rows help to set the scale of the training rows.",
        "The scaling is part of the model, so it must be learned from the training rows alone.",
        comes_first=True,
    ),
    _Flaw(
        "scale",
        "Standardise each of the three sets with its own means and standard deviations.",
        "Training rows and test rows are put on different scales.",
        "The same measurement then becomes another number, and distances between the sets are off.",
    ),
    _Flaw(
        "select",
        "Keep the {kept} features that best predict the label in all {rows} rows.",
        "The test rows' labels help to choose the features.",
        "Features that fit the test rows by luck are kept, so the accuracy is too high.",
        comes_first=True,
    ),
    _Flaw(
        "tune",
        "Fit KNN to the training rows, and take the k from 1 to {most} with the best test "
        "accuracy.",
        "The chosen k is the one that scores best on the test rows.",
        "The best of many test scores is partly luck, so the accuracy is too high.",
    ),
    _Flaw(
        "tune",
        "Fit KNN to the training rows, and take the k from 1 to {most} with the best training "
        "accuracy.",
        "The score that chooses k always favours k = 1.",
        "Each training row is its own nearest neighbour, so k = 1 looks perfect.",
    ),
    _Flaw(
        "report",
        "Report that model's accuracy on the validation rows, {score}%, as its accuracy on new "
        "{who}s.",
        "The reported accuracy does not come from the test rows.",
        "The validation rows chose k, so their best score is partly luck.",
    ),
)


def flaw_problem(rng: Generator) -> Problem:
    who, row, target = _STUDIES[rng.integers(len(_STUDIES))]
    count, each = 10 * int(rng.integers(12, 40)), int(rng.integers(3, 9))
    words = {"who": who, "rows": f"{count * each:,}", "score": rng.integers(78, 97)}
    words |= {"kept": rng.integers(5, 16), "most": 2 * rng.integers(10, 26) + 1}
    offered = [_FLAWS[i] for i in rng.choice(len(_FLAWS), _OPTIONS, replace=False)]
    # One time in nine, none of them is there.
    answer = int(rng.choice(_OPTIONS + 1, p=[2 / 9] * _OPTIONS + [1 / 9]))
    steps = dict(_STEPS)
    working = ["Only the training and validation rows shape the model, and the test rows score it."]
    if answer < _OPTIONS:
        flaw = offered[answer]
        steps = ({flaw.stage: ""} if flaw.comes_first else {}) | steps | {flaw.stage: flaw.step}
        working = [f"Step {list(steps).index(flaw.stage) + 1}: {flaw.name}", flaw.effect]
    numbers = {stage: number for number, stage in enumerate(steps, 1)}
    return Problem(
        "What is wrong with this experiment?",
        pd.DataFrame(),
        LETTERS[answer],
        [line.format(**words) for line in working],
        [
            (letter, f"Read step {numbers[other.stage]} again: that does not happen.")
            for letter, other in zip(LETTERS, offered, strict=False)
            if letter != LETTERS[answer]
        ],
        tuple(LETTERS[: _OPTIONS + 1]),
        options=(*(other.name.format(**words) for other in offered), _SOUND),
        setting=f"A team has {each} {row}s from each of {count} {who}s, and wants to predict "
        f"{target}. Each {row} is a row of {10 * rng.integers(8, 60)} features.",
        steps=tuple(step.format(**words) for step in steps.values()),
    )
