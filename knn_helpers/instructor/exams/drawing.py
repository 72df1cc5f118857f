"""Drawing several problems of one topic that differ in their numbers, and not in their work."""

import re
import zlib
from collections.abc import Iterator
from itertools import compress

import numpy as np

from knn_helpers.drill.problem import Problem
from knn_helpers.errors import UserError
from knn_helpers.instructor.exams.topics import Topic

_MOST_DRAWS = 20_000


def effort(problem: Problem) -> tuple[object, ...]:
    """What makes one problem of a topic longer than another."""
    settings = re.findall(
        r"\b[kp] = \d+|Euclidean|Manhattan", problem.question * (not problem.draw)
    )
    sizes = len(problem.working), len(problem.slips), len(problem.choices)
    return problem.table.shape, problem.is_worked and sizes, *settings


def _identity(problem: Problem) -> str:
    texts = (problem.setting, problem.code, problem.question, *problem.steps)
    return "".join(texts) + problem.table.to_csv()


def _can_be_copied(one: Problem, other: Problem) -> bool:
    """Parts with two choices may agree, or each version's key would be the last one's opposite."""
    same = [
        a.shown_answer == b.shown_answer or a.worded(a.answer) == b.worded(b.answer)
        for a, b in zip(one.parts, other.parts, strict=True)
    ]
    return all(same) or any(len(a.choices) != 2 for a in compress(one.parts, same))


def variants(topic: Topic, seed: int) -> Iterator[Problem]:
    """No two are the same, and none has the key of the one before it."""
    rng = np.random.default_rng([seed, zlib.crc32(topic.name.encode())])
    yield (last := topic.make(rng))
    seen = {_identity(last)}
    for _ in range(_MOST_DRAWS):
        new = topic.make(rng)
        is_fresh = _identity(new) not in seen and not _can_be_copied(last, new)
        if is_fresh and effort(new) == effort(last):
            seen.add(_identity(new))
            yield (last := new)
    raise UserError(f"{topic.name!r} has too few variants. Ask for a smaller --pool.")
