"""The files that a student handed in beside the notebook, such as a `helpers.py`."""

import contextlib
import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from knn_helpers.instructor.lms import canvas, nbgrader
from knn_helpers.instructor.lms.download import Entry, Refused
from knn_helpers.instructor.submissions import unpacking
from knn_helpers.instructor.submissions.choice import Choice
from knn_helpers.instructor.submissions.history import Attempt, File, History
from knn_helpers.instructor.submissions.originals import Originals, digest_at
from knn_helpers.instructor.submissions.unpacking import CHECKPOINTS, MAX_NESTING, MB, STUDENT_ZIPS

MOST_FILES = 100
MOST_BYTES = 16 * MB


def _unzipped(entry: Entry, notebook: str, depth: int = 0) -> Iterator[Entry]:
    """The entry and what it holds, if it is a zip. One that holds the notebook is left out."""
    holds_notebook = notebook.startswith(f"{entry.name}/") and depth < MAX_NESTING
    if not holds_notebook:
        yield entry
    if holds_notebook or (depth == 0 and entry.name.lower().endswith(".zip")):
        with contextlib.suppress(Refused):
            folder = entry.parts if holds_notebook else entry.parts[:-1]
            for member in unpacking.zip_entries(entry.read(), STUDENT_ZIPS):
                yield from _unzipped(
                    replace(member, parts=folder + member.parts), notebook, depth + 1
                )


def _handed_in(attempt: Attempt, originals: Originals, chosen: File | None) -> list[Entry]:
    """The files, by their paths from this attempt's notebook. The nearest to it come last."""
    notebooks = (f.name for f in attempt.files if ".ipynb" in f.name.rpartition("/")[2].lower())
    saved = (name for name in notebooks if CHECKPOINTS not in name)
    notebook = chosen.name if chosen and chosen in attempt.files else next(saved, "")
    found: list[Entry] = []
    for file in attempt.files:
        if entry := originals.entry(file):
            own = canvas.without_copy_number(file.name) if attempt.source == canvas.NAME else ""
            for name in dict.fromkeys([file.name, own or file.name]):
                found += _unzipped(replace(entry, parts=tuple(name.split("/"))), notebook)

    def shared(entry: Entry) -> int:
        return len(os.path.commonprefix([list(entry.parts[:-1]), notebook.split("/")[:-1]]))

    return [replace(e, parts=e.parts[shared(e) :]) for e in sorted(found, key=shared)]


def files_beside(
    history: History, choice: Choice, originals: Originals, folder: Path
) -> dict[str, bytes]:
    """A later attempt's file replaces an earlier one's, and one added to `folder` both."""
    attempts = history.attempts[: choice.attempt + 1]
    entries = [e for attempt in attempts for e in _handed_in(attempt, originals, choice.file)]
    known = {(file.name, file.digest) for attempt in attempts for file in attempt.files}
    in_folder = unpacking.folder_entries(folder)
    added = [e for e in in_folder if (e.name, digest_at(folder / e.name)) not in known]
    by_name = {entry.name: entry for entry in [*in_folder, *entries, *added]}
    wanted = [e for e in by_name.values() if e.parts and not e.is_litter and ".ipynb" not in e.name]
    files: dict[str, bytes] = {}
    room = MOST_BYTES
    for entry in sorted(wanted, key=lambda e: (not e.name.endswith(".py"), len(e.parts), e.size)):
        if len(files) < MOST_FILES and entry.size <= room and entry.name not in nbgrader.RECEIPTS:
            with contextlib.suppress(Refused):
                files[entry.name], room = entry.read(), room - entry.size
    return files
