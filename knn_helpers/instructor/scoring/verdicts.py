"""What goes into the confined grader, and what comes out."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from knn_helpers.checking.diagnosis import Diagnosis
from knn_helpers.notebook.handout import Handout
from knn_helpers.notebook.program import CodeCell


@dataclass(frozen=True)
class Code:
    """A submission, as the grader gets it."""

    handout: Handout
    cells: Sequence[CodeCell]
    files: dict[str, bytes] = field(default_factory=dict)  # handed in beside the notebook
    saved_checks: dict[str, str] = field(default_factory=dict)
    # For each question whose options have been reordered, from this notebook's letters to today's.
    letters: dict[str, dict[str, str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Verdict:
    """One function or question. A test that is not in `passed` scores zero."""

    passed: tuple[str, ...]  # grade_ids of hidden tests
    diagnosis: Diagnosis
    notes: tuple[str, ...] = ()  # for the student: why points were kept, a limit that was met
    doubt: str = ""  # why the failed tests may not be the student's fault; they then have no score


@dataclass(frozen=True)
class Judgement:
    """A submission that could be graded: a verdict for every code task, by name."""

    verdicts: dict[str, Verdict]
    notes: tuple[str, ...] = ()  # what was skipped or repaired outside any one exercise


@dataclass(frozen=True)
class Ungraded:
    """A submission that could not be graded. It has no score, not a score of zero."""

    reason: str
