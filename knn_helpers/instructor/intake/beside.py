"""The files that a student handed in beside the notebook, such as a `helpers.py`."""

import contextlib
import io
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from knn_helpers.instructor.intake import unpacking
from knn_helpers.instructor.intake.by_hand import RECEIPTS
from knn_helpers.instructor.intake.choice import Choice
from knn_helpers.instructor.intake.keeping import MAX_NESTING, STUDENT_ZIPS
from knn_helpers.instructor.intake.record import Attempt, Record
from knn_helpers.instructor.intake.sorting import without_copy_number
from knn_helpers.instructor.intake.unpacking import MB, Entry, Refused

MOST_FILES = 100
MOST_BYTES = 16 * MB


def _along(entry: Entry, notebook: str, depth: int = 0) -> Iterator[Entry]:
    """The entry, or what it holds if it is a zip on the way to the notebook."""
    if not notebook.startswith(f"{entry.name}/") or depth >= MAX_NESTING:
        yield entry
        return
    with contextlib.suppress(Refused):
        archive = unpacking.open_zip(io.BytesIO(entry.read()))
        for member in unpacking.zip_entries(archive, STUDENT_ZIPS):
            yield from _along(
                replace(member, parts=entry.parts + member.parts), notebook, depth + 1
            )


def _handed_in(attempt: Attempt, originals: Path, notebook: str) -> Iterator[Entry]:
    home = notebook.split("/")[:-1]
    for file in attempt.files:
        if file.kept_as and (originals / file.kept_as).exists():
            unnumbered = [without_copy_number(file.name)] if attempt.source == "Canvas" else []
            for name in dict.fromkeys([file.name, *unnumbered]):
                for entry in _along(unpacking.file_entry(originals / file.kept_as, name), notebook):
                    is_below = list(entry.parts[: len(home)]) == home
                    yield replace(entry, parts=entry.parts[len(home) * is_below :])


def files_beside(record: Record, choice: Choice, originals: Path, folder: Path) -> dict[str, bytes]:
    """A later attempt's file replaces an earlier one's, and one in the student's `folder` both."""
    notebook = choice.file.name if choice.file else ""
    attempts = record.attempts[: choice.attempt + 1]
    entries = [entry for attempt in attempts for entry in _handed_in(attempt, originals, notebook)]
    by_name = {entry.name: entry for entry in [*entries, *unpacking.folder_entries(folder)]}
    wanted = [e for e in by_name.values() if e.parts and not e.is_litter and ".ipynb" not in e.name]
    files: dict[str, bytes] = {}
    room = MOST_BYTES
    for entry in sorted(wanted, key=lambda e: (not e.name.endswith(".py"), len(e.parts), e.size)):
        if len(files) < MOST_FILES and entry.size <= room and entry.name not in RECEIPTS:
            with contextlib.suppress(Refused):
                files[entry.name], room = entry.read(), room - entry.size
    return files
