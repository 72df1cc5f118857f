"""Taking in the files that marking pages save. No file overwrites what somebody else decided."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from knn_helpers.errors import UserError
from knn_helpers.instructor import stored
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.grades.gradebook.records import Ticked, answer_digest
from knn_helpers.instructor.grades.gradebook.rows import Gradebook, open_gradebook
from knn_helpers.instructor.grades.marking.waiting import key_of
from knn_helpers.instructor.grades.publishing import publish
from knn_helpers.instructor.grades.results import read_results
from knn_helpers.instructor.submissions.class_list import class_list

MOST_MEGABYTES = 20
_Share = Annotated[float, Meta(ge=0, le=1.000001)]


@dataclass(frozen=True)
class _Mark:
    key: str
    answer: str  # its digest
    at: int
    share: _Share
    items: tuple[tuple[str, _Share, bool], ...]
    comment: str


@dataclass(frozen=True)
class _File:
    assignment: str
    marker: str
    marks: tuple[_Mark, ...]


def _read(path: Path, id: str) -> _File:
    if not path.is_file():
        raise UserError(f"There is no file {path}.")
    if path.suffix.lower() in (".html", ".htm"):
        raise UserError(f"{path} is a marking page. Press Save on it, and take in that .json file.")
    if path.stat().st_size > MOST_MEGABYTES * 2**20:
        raise UserError(f"{path} is over the limit of {MOST_MEGABYTES} MB for a file of marks.")
    try:
        file = stored.loads(path.read_text(encoding="utf-8-sig"), _File, path)
    except (UserError, UnicodeDecodeError, RecursionError) as error:
        raise UserError(
            f"{path} is not a file that a marking page saved. Save it again."
        ) from error
    if file.assignment != id:
        raise UserError(f"{path} holds marks for {file.assignment}, not for {id}.")
    return file


def _files(paths: Sequence[Path], id: str) -> Iterator[Path]:
    for path in paths:
        found = sorted(path.glob(f"{id}-marks-*.json")) if path.is_dir() else [path]
        if not found:
            raise UserError(f"{path} holds no file that a marking page of {id} saved.")
        yield from found


def _take(book: Gradebook, student: str, name: str, new: Ticked) -> tuple[str, str]:
    """What became of the mark, and why if it was refused."""
    record, marks = book.record(student), book.marks(student)
    if not (record and marks) or answer_digest(record.answers.get(name, "")) != new.answer:
        return "refused", f"the answer has changed since {new.marker} marked it"
    given, most, old = marks.scores.get(name), marks.maxima[name], record.ticked.get(name)
    is_own = old and (old.marker, old.answer) == (new.marker, new.answer)
    if old and is_own and new.at <= old.at:
        return "known", ""
    is_old_mark = old and old.is_the_mark(record.answers[name], given, most)
    if given is not None and not (is_own and is_old_mark):
        if new.is_the_mark(record.answers[name], given, most):
            return "known", ""
        who = old.marker if old and is_old_mark else "the formgrader"
        return "refused", f"{new.marker} gives {new.share * most:.3g}, but {who} has {given:g}"
    # What was written in the formgrader stays.
    theirs = marks.comments.get(name, "").replace(old.comment if old and is_own else "", "").strip()
    book.put_mark(record, name, new, "\n".join(filter(None, (theirs, new.comment))))
    return "taken", ""


def take_in(course: Course, master: Master, paths: Sequence[Path]) -> tuple[list[str], bool]:
    """Lines for the instructor, and whether every mark was taken. Nothing is if a file is bad."""
    files = [_read(path, master.id) for path in _files(paths, master.id)]
    # Only each marker's latest word on an answer counts, and the earliest of those comes first.
    ordered = sorted(((f.marker, m) for f in files for m in f.marks), key=lambda pair: pair[1].at)
    latest = {(marker, mark.key, mark.answer): (marker, mark) for marker, mark in ordered}
    counts, refusals = Counter[str](), []
    with course.lock():
        submissions = class_list(course, master)
        results = read_results(course, master, submissions)
        # A new attempt that is collected but not yet graded has no tasks, and takes no mark.
        places = {
            key_of(master.id, s.student, task.name): (s, task.name)
            for s, result in zip(submissions, results, strict=True)
            for task in master.tasks
            if task.is_written and task.points and result.tasks
        }
        with open_gradebook(course, master.id) as book, book.transaction():
            for marker, mark in sorted(latest.values(), key=lambda pair: pair[1].at):
                if mark.key not in places:
                    counts["unplaced"] += 1
                    continue
                submission, name = places[mark.key]
                ticked = Ticked(mark.answer, marker, mark.at, mark.share, mark.items, mark.comment)
                outcome, why = _take(book, submission.graded_as or submission.student, name, ticked)
                counts[outcome] += 1
                title = master.handout.title_of(name)
                refusals += [f"  {submission.who}, {title}: {why}."] if why else []
        results = publish(course, master)
    waiting = sum(result.status == "needs_marking" for result in results)
    lines = [f"Took in {counts['taken']} marks; {counts['known']} were there already."]
    if refusals:
        lines += [f"Not taken in ({len(refusals)}):", *refusals]
        lines.append(
            "A changed answer needs a new page, and a disagreement is settled in the formgrader."
        )
    if counts["unplaced"]:
        lines.append(
            f"Not taken in: {counts['unplaced']} for work that is gone or has no score now. Keep "
            "the file, and take it in again once that work is graded."
        )
    lines.append(f"Students who still wait for a mark: {waiting}. The feedback is up to date.")
    return lines, not (refusals or counts["unplaced"])
