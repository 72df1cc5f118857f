"""Writing each marker's page."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from knn_helpers.errors import UserError
from knn_helpers.files import write_atomically
from knn_helpers.instructor import stored
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.grades.marking.waiting import split, waiting_answers
from knn_helpers.instructor.grades.pages.marking import marking_page
from knn_helpers.instructor.grades.results import read_results
from knn_helpers.instructor.submissions.class_list import class_list


@dataclass(frozen=True)
class _Split:
    markers: tuple[str, ...]
    owners: dict[str, str]  # by the answers' keys


def _names(given: Sequence[str]) -> tuple[str, ...]:
    names = tuple(filter(None, (name.strip() for name in given)))
    if not names or not all(re.fullmatch(r"\w[\w .'-]{0,39}", name) for name in names):
        raise UserError("Name the markers in letters and digits, with commas: --markers ann,bob")
    if len({name.casefold() for name in names}) < len(names):
        raise UserError("Two markers have the same name.")
    return names


def write_pages(course: Course, master: Master, markers: Sequence[str] | None = None) -> list[str]:
    """Without `markers`, they are as they were last time. Returns lines for the instructor."""
    folder = course.grades(master.id) / "marking"
    with course.lock():
        record = folder / "split.json"
        before = stored.load(record, _Split) if record.exists() else _Split(("marker",), {})
        names = before.markers if markers is None else _names(markers)
        submissions = class_list(course, master)
        if not submissions:
            raise UserError(f"Nothing is collected for {master.id}. Run `knn grade` first.")
        results = read_results(course, master, submissions)
        answers = waiting_answers(master, submissions, results)
        owners, lines = split(answers, names, before.owners), []
        for marker in dict.fromkeys([*names, *before.markers]):
            path = folder / f"{marker}.html"
            if own := [waiting for waiting in answers if owners[waiting.key] == marker]:
                write_atomically(path, marking_page(master, marker, own))
                lines.append(f"Wrote {path}: {len(own)} to mark.")
            elif marker.casefold() not in {owner.casefold() for owner in owners.values()}:
                path.unlink(missing_ok=True)
        stored.save(record, _Split(names, before.owners | owners))
    if held := sum(result.status == "needs_attention" for result in results):
        lines.append(f"Left out until their work has a score: {held}. See the class report.")
    if not answers:
        return [f"No answer of {master.id} waits for a mark.", *lines]
    return [
        *lines,
        "The pages hold the model answers, so give them to markers only. Take in the files that "
        f"they save with `knn mark {master.id} FILE...`.",
    ]
