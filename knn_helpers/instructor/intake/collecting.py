"""Taking a notebook, a folder or a zip into submitted/."""

import contextlib
import json
import shlex
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from zipfile import is_zipfile

from knn_helpers.errors import UserError
from knn_helpers.instructor.archive import refuse_unfinished_archive
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.intake import unpacking
from knn_helpers.instructor.intake.by_hand import digest_at
from knn_helpers.instructor.intake.keeping import Keeper, digest_of, renew
from knn_helpers.instructor.intake.lms_names import recognise
from knn_helpers.instructor.intake.owners import UnknownOwner
from knn_helpers.instructor.intake.record import Attempt, Record
from knn_helpers.instructor.intake.shelf import Shelf, reading_of
from knn_helpers.instructor.intake.sorting import Pile, Upload, one_pile, sort_into_piles
from knn_helpers.instructor.intake.students import Register, same_name, with_lasting_usernames
from knn_helpers.instructor.intake.unpacking import CHECKPOINTS, Entry, Refused


@contextlib.contextmanager
def _opened(path: Path, is_zip: bool) -> Iterator[list[Entry]]:
    try:
        if is_zip:
            with path.open("rb") as file:
                yield unpacking.zip_entries(unpacking.open_zip(file), unpacking.DOWNLOAD)
        elif path.is_dir():
            yield unpacking.folder_entries(path)
        else:
            yield [unpacking.file_entry(path.resolve(), path.name)]
    except Refused as refusal:
        raise UserError(f"{path} {refusal}. Nothing was collected.") from refusal


def _contents(entries: list[Entry]) -> Iterator[bytes]:
    for entry in entries:
        with contextlib.suppress(Refused):
            yield entry.read()


def _notebooks(pile: Pile) -> Iterator[bytes]:
    files = (entry for upload in pile.uploads for _, entry in upload)
    return _contents([entry for entry in files if entry.name.lower().endswith(".ipynb")])


def _is_an_assignment(data: bytes) -> bool:
    with contextlib.suppress(ValueError, RecursionError):
        return b'"grade_id"' in data and bool(json.loads(data))
    return False


def _is_for_another_assignment(master: Master, piles: list[Pile]) -> bool:
    ours = theirs = 0
    for pile in piles:
        readings = [(data, reading_of(master, data)) for data in _notebooks(pile)]
        if any(not reading.problem for _, reading in readings):
            ours += 1
        elif any(_is_an_assignment(data) for data, _ in readings):
            theirs += 1
        if ours > max(2, theirs):
            return False
    return theirs >= 3 and theirs > 0.8 * len(piles)


def _attempt(shelf: Shelf, upload: Upload) -> Attempt:
    keeper = Keeper(shelf.originals)
    files = [
        replace(file, is_aside=True) if label.is_receipt else file
        for label, entry in upload
        for file in keeper.keep(label.file, entry)
    ]
    labels = [label for label, _ in upload]
    last = max(labels, key=lambda label: (label.order or 0, "_file" in label.prefix))
    time = last.time.isoformat() if last.time else ""
    return Attempt(last.lms, tuple(files), last.order, time, last.late, last.prefix)


def _refuse_lookalike(record: Record, pile: Pile, attempts: list[Attempt]) -> None:
    """`ann_2025_3_knn.ipynb` and then `bob_2025_3_knn.ipynb` are not one Canvas user's."""
    old = {attempt.order: attempt.files for attempt in record.attempts}
    clash = any(new.order and old.get(new.order, new.files) != new.files for new in attempts)
    if clash and pile.lms == "Canvas" and record.name != pile.name:
        raise UserError(
            f"The file of {pile.name} has the Canvas numbers of {record.name}'s. "
            "If it is not from Canvas, grade it with --student and the student's id."
        )


def _shelve(shelf: Shelf, pile: Pile, source: str, is_zip: bool) -> tuple[str, list[str]]:
    """Add the pile to the student's record. Returns new, changed or unchanged, and remarks.

    What `source` has brought before is not brought again, so it displaces no later attempt.
    """
    before = record = shelf.load()
    attempts = [_attempt(shelf, upload) for upload in pile.uploads]
    _refuse_lookalike(record, pile, attempts)
    content = _digest([attempt.identity for attempt in attempts])
    if not source or record.brought_by.get(source) != content:
        is_new_zip = is_zip and source != "" and source not in record.brought_by
        for attempt in attempts:
            if is_new_zip or (attempt.is_from_lms and not record.has(attempt)):
                renew(shelf.originals, attempt.files)
            record = record.with_attempt(attempt, is_renewed=is_new_zip)
        if pile.lms or not record.key:
            record = replace(record, lms=pile.lms, key=pile.key, name=pile.name or record.name)
        if source:
            record = replace(record, brought_by=record.brought_by | {source: content})
    shelf.settle(record)

    remarks = []
    if before.lms and not same_name(before.name, record.name):
        remarks.append(f"{shelf.student} was called {before.name}, and is now {record.name}.")
    if record.attempts and record.attempts[-1].identity != attempts[-1].identity:
        remarks.append(f"{shelf.student}: a later attempt was collected before, and still counts.")
    if not (source or before.lms) and before.attempts and not before.has(attempts[-1]):
        remarks.append(
            f"This replaces earlier work of {shelf.student}. If it is somebody else's, grade each "
            f"of the two files with --student. Both are kept in {shelf.originals}."
        )
    changed = _undated(record) != _undated(before)
    return "unchanged" if not changed else "changed" if before.attempts else "new", remarks


def _undated(record: Record) -> list[Attempt]:
    return [replace(attempt, collected="") for attempt in record.attempts]


def _digest(facts: object) -> str:
    return digest_of(ascii(facts).encode())[:16]


def _source(path: Path, piles: list[Pile], is_zip: bool) -> str:
    """A download is known by its content, a folder by its place, and a notebook not at all."""
    if is_zip or any(pile.lms for pile in piles):
        files = (file for pile in piles for upload in pile.uploads for file in upload)
        return _digest([(label, *map(digest_of, _contents([entry]))) for label, entry in files])
    return _digest(path.resolve()) if path.is_dir() else ""


def _refuse_wrong_download(master: Master, path: Path, piles: list[Pile]) -> None:
    """Collected, it would be a broken latest attempt for the whole class."""
    files = {label.file for pile in piles for upload in pile.uploads for label, _ in upload}
    if files <= {"feedback.html", "feedback.ipynb", "feedback.zip"}:
        raise UserError(f"{path} holds feedback, not students' work. Nothing was collected.")
    if len(piles) >= 3 and _is_for_another_assignment(master, piles):
        raise UserError(
            f"The notebooks in {path} are for another assignment than {master.id}. "
            "Nothing was collected."
        )


def _settle_by_instructor(course: Course, master: Master, path: Path) -> list[str]:
    """A file that is in submitted/ already is named to say that it counts."""
    if path.is_dir():
        return ["That folder is in submitted/ already, so there is nothing to collect."]
    shelf = Shelf(course, master, path.relative_to(course.root / "submitted").parts[0])
    record, digest = shelf.load(), digest_at(path)
    files = [f for attempt in record.attempts for f in attempt.files if f.digest == digest != ""]
    if not files:
        raise UserError(
            f"{path} is not a file that was handed in for {master.id}. To grade it, add "
            "--student and the student's id."
        )
    if problem := reading_of(master, path.read_bytes()).problem:
        raise UserError(f"{path} cannot be graded: {problem}")
    file = next((file for file in files if file.kept_as == path.name), files[-1])
    shelf.settle(replace(record, settled=file.kept_as))
    return [f"{shelf.student}: {file.name} counts, until a newer attempt arrives."]


def _piles(
    master: Master, path: Path, entries: list[Entry], is_zip: bool, student: str | None
) -> tuple[list[Pile], list[str]]:
    zip = unpacking.file_entry(path.resolve(), f"{path.stem}.zip") if is_zip else None
    if student:
        if len({label.key for label in recognise(entries).values()}) > 1:
            raise UserError(f"{path} is a download of several students. Leave out --student.")
        return one_pile(student, [zip] if zip else entries), []
    piles, lines = sort_into_piles(entries, master.id, zip)
    if piles and piles[0].uploads[0][0][1] is zip:
        works = {reading_of(master, data).work for data in _contents(_saved_notebooks(entries))}
        if len(works - {""}) > 1:
            raise UnknownOwner("It holds different notebooks, and their names do not say whose.")
    return piles, lines


def _saved_notebooks(entries: list[Entry]) -> list[Entry]:
    return [e for e in entries if e.name.lower().endswith(".ipynb") and CHECKPOINTS not in e.parts]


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
    refuse_unfinished_archive(course)
    if not path.exists():
        raise UserError(f"There is no file or folder {path}.")
    submitted = (course.root / "submitted").resolve()
    if not student and path.resolve().is_relative_to(submitted):
        inside = course.root / "submitted" / path.resolve().relative_to(submitted)
        return _settle_by_instructor(course, master, inside)
    if course.root.is_relative_to(path.resolve()):
        raise UserError(f"{path} holds the course itself. Name a folder of submissions alone.")

    suffix = path.suffix.lower()
    is_zip = path.is_file() and suffix != ".ipynb" and (suffix == ".zip" or is_zipfile(path))
    with _opened(path, is_zip) as entries:
        try:
            piles, lines = _piles(master, path, entries, is_zip, student)
        except UnknownOwner as why:
            raise _question(course, master, path, why) from None
        if not piles:
            raise UserError("\n".join([f"No student's work was found in {path}.", *lines]))
        _refuse_wrong_download(master, path, piles)
        register = Register(course, master.id)
        source = "" if student else _source(path, piles, is_zip)
        counts: Counter[str] = Counter()
        for pile in with_lasting_usernames(course, master.id, piles):
            student = register.student(pile.lms, pile.key, pile.name)
            if student != pile.key:
                lines.append(f"{pile.key} is filed as {student}: that id is taken or not safe.")
            try:
                outcome, remarks = _shelve(Shelf(course, master, student), pile, source, is_zip)
            except UserError as error:
                lines.append(f"{student}: not collected. {error}")
            else:
                counts[outcome] += 1
                lines += remarks

    lms = max(pile.lms for pile in piles)
    tally = ", ".join(f"{counts[k]} {k}" for k in ("new", "changed", "unchanged") if counts[k])
    students = f"{counts.total()} student{'' if counts.total() == 1 else 's'}"
    return [
        f"Collected {students} from {path}{f' ({lms})' if lms else ''}: {tally or 'none'}.",
        *lines,
    ]
