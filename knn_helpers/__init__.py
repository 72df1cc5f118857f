"""Helpers for the k-nearest-neighbours course: `check`, `datasets`, `plots` and `widgets`."""

from typing import Any

from knn_helpers.checking.check import CheckFailed, NotAttempted, check_answers

__all__ = ["CheckFailed", "NotAttempted", "check"]


def check(*answers: Any, **named: Any) -> None:
    """Check an answer: `check(euclidean)`, or by name, `check(q_metric=q_metric)`.

    Prints a line if it passes. Otherwise raises `CheckFailed`, or `NotAttempted`, with a hint.
    With no argument, prints where you stand on every exercise of this notebook.
    """
    if answers or named:
        check_answers({getattr(answer, "__name__", ""): answer for answer in answers} | named)
    else:
        from knn_helpers.student.progress import show_progress

        show_progress()
