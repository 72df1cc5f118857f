"""Adding work to the class: the only code that writes in submitted/."""

import contextlib
import shlex
from collections import Counter
from dataclasses import replace
from pathlib import Path

from knn_helpers.errors import UserError
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.lms import canvas
from knn_helpers.instructor.lms.download import Entry, Refused
from knn_helpers.instructor.submissions.arrivals import Arrival, opened
from knn_helpers.instructor.submissions.choice import contents_of
from knn_helpers.instructor.submissions.history import Attempt, History
from knn_helpers.instructor.submissions.originals import Originals, digest_at, digest_of
from knn_helpers.instructor.submissions.owners import UnknownOwner
from knn_helpers.instructor.submissions.people import StudentIds, same_name
from knn_helpers.instructor.submissions.sorting import Upload, Uploads
from knn_helpers.instructor.submissions.student_folder import StudentFolder


def _digest(facts: object) -> str:
    return digest_of(ascii(facts).encode())[:16]


def _digest_if_read(entry: Entry) -> list[str]:
    with contextlib.suppress(Refused):
        return [digest_of(entry.read())]
    return []


def _source(path: Path, arrival: Arrival) -> str:
    """A download is known by its content, a folder by its place, and a notebook not at all.

    Histories store these digests, so what goes into them must not change.
    """
    if arrival.is_zip or any(uploads.lms for uploads in arrival.students):
        files = (file for uploads in arrival.students for file in uploads.files)
        return _digest([(label, *_digest_if_read(entry)) for label, entry in files])
    return _digest(path.resolve()) if path.is_dir() else ""


def _attempt(originals: Originals, upload: Upload) -> Attempt:
    labels = [label for label, _ in upload]
    added = originals.add((label.file, entry) for label, entry in upload)
    files = tuple(
        replace(file, is_aside=True) if label.is_receipt else file
        for label, found in zip(labels, added, strict=True)
        for file in found
    )
    last = max(labels, key=lambda label: (label.order or 0, "_file" in label.prefix))
    time = last.time.isoformat() if last.time else ""
    return Attempt(last.lms, files, last.order, time, last.late, last.work_prefix or last.prefix)


def _refuse_lookalike(history: History, uploads: Uploads, attempts: list[Attempt]) -> None:
    """`ann_2025_3_knn.ipynb` and then `bob_2025_3_knn.ipynb` are not one Canvas user's."""
    old = {attempt.order: attempt.files for attempt in history.attempts}
    clash = any(new.order and old.get(new.order, new.files) != new.files for new in attempts)
    if clash and uploads.lms == canvas.NAME and history.name != uploads.name:
        raise UserError(
            f"The file of {uploads.name} has the Canvas numbers of {history.name}'s. "
            "If it is not from Canvas, grade it with --student and the student's id."
        )


def _add(
    folder: StudentFolder, uploads: Uploads, source: str, is_zip: bool
) -> tuple[str, list[str]]:
    """Returns new, changed or unchanged, and remarks.

    What `source` has brought before is not brought again, so it displaces no later attempt.
    """
    before = after = folder.load()
    attempts = [_attempt(folder.originals, upload) for upload in uploads.attempts]
    _refuse_lookalike(before, uploads, attempts)
    content = _digest([attempt.identity for attempt in attempts])
    if not source or before.brought_by.get(source) != content:
        is_new_zip = is_zip and source != "" and source not in before.brought_by
        for attempt in attempts:
            if is_new_zip or (attempt.is_from_lms and not after.has(attempt)):
                folder.originals.renew(attempt.files)
            after = after.with_attempt(attempt, is_renewed=is_new_zip)
        if uploads.lms or not after.key:
            after = replace(
                after, lms=uploads.lms, key=uploads.key, name=uploads.name or after.name
            )
        if source:
            after = replace(after, brought_by=after.brought_by | {source: content})
    folder.save(after)

    student, remarks = folder.student, []
    if before.lms and not same_name(before.name, after.name):
        remarks.append(f"{student} was called {before.name}, and is now {after.name}.")
    if after.attempts and after.attempts[-1].identity != attempts[-1].identity:
        remarks.append(f"{student}: a later attempt was collected before, and still counts.")
    if not (source or before.lms) and before.attempts and not before.has(attempts[-1]):
        remarks.append(
            f"This replaces earlier work of {student}. If it is somebody else's, grade each "
            f"of the two files with --student. Both are kept in {folder.originals.folder}."
        )
    old, new = ([replace(a, collected="") for a in h.attempts] for h in (before, after))
    return "unchanged" if old == new else "changed" if old else "new", remarks


def _add_all(course: Course, master: Master, path: Path, student: str | None) -> list[str]:
    counts: Counter[str] = Counter()
    with opened(master, path, student) as arrival:
        ids, lines = StudentIds(course, master.id), arrival.lines
        source = "" if student else _source(path, arrival)
        for uploads in ids.with_lasting_usernames(arrival.students):
            student = ids.take(uploads.lms, uploads.key, uploads.name)
            if student != uploads.key:
                lines.append(f"{uploads.key} is filed as {student}: that id is taken or not safe.")
            try:
                folder = StudentFolder(master, course.submitted(student, master.id))
                outcome, remarks = _add(folder, uploads, source, arrival.is_zip)
            except UserError as error:
                lines.append(f"{student}: not collected. {error}")
            else:
                counts[outcome] += 1
                lines += remarks
    lms = max(uploads.lms for uploads in arrival.students)
    tally = ", ".join(f"{counts[k]} {k}" for k in ("new", "changed", "unchanged") if counts[k])
    students = f"{counts.total()} student{'' if counts.total() == 1 else 's'}"
    return [f"Collected {students} from {path}{lms and f' ({lms})'}: {tally or 'none'}.", *lines]


def _choose(master: Master, folder: StudentFolder, path: Path) -> list[str]:
    """A file that is in submitted/ already is named to say that it counts."""
    history, digest = folder.load(), digest_at(path)
    files = [f for attempt in history.attempts for f in attempt.files if f.digest == digest != ""]
    if not files:
        raise UserError(
            f"{path} is not a file that was handed in for {master.id}. To grade it, add "
            "--student and the student's id."
        )
    if problem := contents_of(master, path.read_bytes()).problem:
        raise UserError(f"{path} cannot be graded: {problem}")
    file = next((file for file in files if file.kept_as == path.name), files[-1])
    folder.save(replace(history, settled=file.kept_as))
    return [f"{folder.student}: {file.name} counts, until a newer attempt arrives."]


def _question(course: Course, master: Master, path: Path, why: UnknownOwner) -> UserError:
    elsewhere = [] if course.root == Path.cwd() else ["--course", str(course.root)]
    shown = f"./{path}" if str(path).startswith("-") else str(path)
    command = shlex.join(["knn", "grade", master.id, shown, *elsewhere, "--student", "STUDENT"])
    return UserError(
        f"Whose work is {path}? {why} Nothing was collected.\n"
        f"If it is one student's, run this with their id or login for STUDENT:\n  {command}\n"
        "For several students, use a folder of <student>.ipynb files or <student>/ folders."
    )


def collect(course: Course, master: Master, path: Path, student: str | None = None) -> list[str]:
    """Add the work at `path` to the class, and return lines for the instructor.

    With `student`, all of it is that student's, whatever its names say.
    """
    if not path.exists():
        raise UserError(f"There is no file or folder {path}.")
    submitted = (course.root / "submitted").resolve()
    with course.lock():
        if not student and path.resolve().is_relative_to(submitted):
            if path.is_dir():
                return ["That folder is in submitted/ already, so there is nothing to collect."]
            folder = course.submitted(path.resolve().relative_to(submitted).parts[0], master.id)
            return _choose(master, StudentFolder(master, folder), path.resolve())
        if course.root.is_relative_to(path.resolve()):
            raise UserError(f"{path} holds the course itself. Name a folder of submissions alone.")
        try:
            return _add_all(course, master, path, student)
        except UnknownOwner as why:
            raise _question(course, master, path, why) from None


def collect_in_place(course: Course, master: Master) -> None:
    """Keep what `nbgrader collect` or a person has put into submitted/, before more replaces it."""
    for path in course.handed_in(master.id):
        with contextlib.suppress(UserError, OSError):  # reported with that student's scores
            folder = StudentFolder(master, path)
            folder.save(folder.load())
