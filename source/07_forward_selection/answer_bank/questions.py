"""Why each wrong answer to a question is wrong."""

import math

from knn_helpers.instructor.bank import Question, Written

ENTRIES = [
    Written("w_selection_leak", section="Selecting before cross-validating"),
    Question(
        "q_subset_count",
        section="Subsets as bit strings",
        between=(0, math.inf),
        whole=True,
        wrong={
            512: "That counts the empty subset too.",
            1023: "That is all the non-empty subsets, with feature 0 or without it.",
            1022: "Feature 0 is in many subsets, not only in the one where it stands alone.",
            9: "That counts only the single features. Subsets come in every size.",
        },
        otherwise="Write a subset as 10 bits. How many are still free, and which string is barred?",
    ),
    Question(
        "q_search_cost",
        section="The cost of the search",
        between=(0, math.inf),
        whole=True,
        wrong={
            57: "That counts the rounds that added a feature. How did the search know to stop?",
            60: "A chosen feature is not tried again, and the search needs a round to stop.",
            80: "A chosen feature is not tried again, so each round is shorter than the last.",
            210: "That is the cost of going on to the last feature. This search stopped early.",
        },
        otherwise="Count the candidates in each round that is played, up to the one that stops it.",
    ),
    Question(
        "q_greedy_path",
        section="Greedy forward selection",
        options="abcd",
        wrong={
            "a": "That is the best subset, but the search never scores it: it keeps the winner of "
            "round 1 for good.",
            "b": "Those are the two best features alone. Round 2 asks which is best in company.",
            "d": "The last feature only equals the score so far, and it must strictly improve it.",
        },
    ),
    Question(
        "q_greedy_blind_spot",
        section="Where greedy search fails",
        options="abcd",
        wrong={
            "b": "Either temperature wins round 1. The other is redundant, so nothing is lost by "
            "leaving it out.",
            "c": "Each mark helps alone, so one wins round 1 and the other then improves on it.",
            "d": "KNN needs no straight-line relation: near moistures have like labels, so that "
            "column scores well alone.",
        },
    ),
]
