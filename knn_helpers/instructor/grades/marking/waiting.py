"""Which answers wait for a mark, in what order they are best read, and who reads which."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.grades.results import Result
from knn_helpers.instructor.submissions.submission import Submission

_MOST_COMPARED = 5000  # characters of an answer


@dataclass(frozen=True)
class Waiting:
    key: str
    name: str  # of the question
    answer: str
    submission: Submission


def key_of(id: str, student: str, name: str) -> str:
    """What stands for a student's answer on a page, in place of their name."""
    return hashlib.sha256(ascii((id, student, name)).encode()).hexdigest()[:12]


def _alike_together(answers: list[Waiting]) -> list[Waiting]:
    from scipy.cluster.hierarchy import leaves_list, linkage
    from scipy.spatial.distance import squareform
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.metrics.pairwise import cosine_distances

    if len(answers) < 3:
        return answers
    pieces = TfidfVectorizer(analyzer="char_wb", ngram_range=(4, 4), sublinear_tf=True)
    counts = pieces.fit_transform([f"text {w.answer[:_MOST_COMPARED]}" for w in answers])
    tree = linkage(squareform(cosine_distances(counts), checks=False), "average")
    return [answers[i] for i in leaves_list(tree)]


def waiting_answers(
    master: Master, submissions: Sequence[Submission], results: Sequence[Result]
) -> list[Waiting]:
    """Question by question, with similar answers next to each other. A pair has one."""
    found = []
    for name in (task.name for task in master.tasks if task.is_written):
        answers = [
            Waiting(key_of(master.id, s.student, name), name, result.tasks[name].answer, s)
            for s, result in zip(submissions, results, strict=True)
            if result.tasks and result.tasks[name].points is None and not s.graded_as
        ]
        found += _alike_together(sorted(answers, key=lambda waiting: waiting.key))
    return found


def split(
    answers: Sequence[Waiting], markers: Sequence[str], before: dict[str, str]
) -> dict[str, str]:
    """Each answer's marker. It stays with whoever had it `before`, who may have marked it."""
    owners = {w.key: before[w.key] for w in answers if before.get(w.key) in markers}
    for name in dict.fromkeys(waiting.name for waiting in answers):
        own = [waiting.key for waiting in answers if waiting.name == name]
        new = [key for key in own if key not in owners]
        loads, quotas = Counter(owners[key] for key in own if key in owners), Counter[str]()
        for _ in new:
            quotas[min(markers, key=lambda marker: loads[marker] + quotas[marker])] += 1
        # In runs, so that similar answers go to one marker.
        owners |= zip(new, quotas.elements(), strict=True)
    return owners
