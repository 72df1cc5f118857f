"""Making an exam's files."""

import secrets
import string
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from knn_helpers.drill.problem import Problem
from knn_helpers.errors import UserError
from knn_helpers.files import write_atomically
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.exams.drawing import variants
from knn_helpers.instructor.exams.papers import paper_and_key, points_of
from knn_helpers.instructor.exams.topics import expected_minutes, fitting, topics_of
from knn_helpers.instructor.lms.quizzes import Pool, canvas_quiz, moodle_quiz


def _pools(name: str, problems: Sequence[Problem]) -> Iterator[Pool]:
    """One for each part, since a question of an LMS has one answer.

    A function has only its first, or a student would see two spoilt copies that mend each other.
    """
    by_part = [*zip(*([p] if p.code else p.parts for p in problems), strict=True)]
    for n, parts in enumerate(by_part, 1):
        yield Pool(f"{name}, part {n}" if len(by_part) > 1 else name, points_of(parts[0]), parts)


def write_exam(
    course: Course,
    masters: Sequence[Master],
    folder: Path,
    *,
    title: str,
    versions: int,
    minutes: int,
    pool_size: int,
    seed: int | None,
) -> list[str]:
    """Returns lines for the instructor, none of which has the seed."""
    course.refuse_shared(folder, "Exams")
    # Its keys may be all that is left of a printed paper's seed.
    if folder.is_file() or any(folder.glob("[!.]*")):
        raise UserError(f"{folder} is not an empty folder. Name a new one for each exam.")
    seed = secrets.randbits(64) if seed is None else seed
    topics = fitting(topics_of(course, masters), minutes)
    draws = {topic: variants(topic, seed) for topic in topics}
    name, contents = course.settings.name, dict[str, bytes]()
    for version in string.ascii_uppercase[:versions]:
        problems = [(topic, next(draws[topic])) for topic in topics]
        heading = {"course": name, "title": title, "version": version}
        paper, key = paper_and_key(heading, problems, seed)
        contents |= {f"exam-{version}.pdf": paper, f"key-{version}.pdf": key}
    # The pools go on where the papers stop, so a quiz has none of their numbers.
    pools = [pool for t in topics for pool in _pools(t.name, [*islice(draws[t], pool_size)])]
    if pools:
        title = f"{name}: {title}" if name else title
        contents["quiz-canvas.zip"] = canvas_quiz(title, pools)
        contents["quiz-moodle.xml"] = moodle_quiz(title, pools)
    for file, content in contents.items():
        write_atomically(folder / file, content)
    points = sum(points_of(part) for _, problem in problems for part in problem.parts)
    taken = expected_minutes(topics)
    return [
        f"Wrote {', '.join(contents)} in {folder}.",
        f"Each paper has {len(topics)} problems and {points} points, for about {taken} minutes.",
        *["There are no more problems on this material."] * (taken <= minutes - 5),
        "Keep the keys: only they have the seed. The quiz files hold their answers too.",
    ]
