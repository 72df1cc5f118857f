"""The hints that only the grader gives: for a limit that was met, or a hidden test that failed."""

from knn_helpers.checking.diagnosis import Diagnosis

TOO_SLOW = Diagnosis("failed", "Your notebook took too long to run.")
TOO_ODD = Diagnosis("failed", "Your result is not of the form that the prompt describes.")
_ADVICE = {
    "time": "Look for a loop that never ends, or for work that is repeated needlessly.",
    "memory": "Look for a list that grows without end, or an array of a huge shape.",
    "crash": "Look for a call of `exit`, or for recursion without end.",
}


def stopped(cause: str, what_happened: str, where: str) -> Diagnosis:
    return Diagnosis(
        "failed", f"Your code {what_happened} {where}. {_ADVICE.get(cause, '')}".strip()
    )


def only_hidden(failed_ordinary: bool, failed_edge: bool, has_examples: bool) -> Diagnosis:
    """For an answer that is right on every example."""
    kinds = ["ordinary inputs"] * failed_ordinary + [
        "the edge cases that the prompt states"
    ] * failed_edge
    passed = "is right on the small examples, but " * has_examples
    return Diagnosis(
        "failed",
        f"Your answer {passed}failed the hidden tests of {' and '.join(kinds)}. Go through the "
        "prompt's rules one by one, and try other inputs.",
    )
