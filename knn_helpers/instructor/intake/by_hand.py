"""Files that `nbgrader collect` or a person put into submitted/<student>/<id>/."""

import contextlib
from dataclasses import replace
from datetime import UTC
from pathlib import Path

from knn_helpers.instructor.intake import unpacking
from knn_helpers.instructor.intake.keeping import Keeper, digest_of, renew
from knn_helpers.instructor.intake.record import BY_HAND, Attempt, Record
from knn_helpers.instructor.intake.unpacking import CHECKPOINTS, Entry, Refused

_TIMESTAMP = "timestamp.txt"
RECEIPTS = {_TIMESTAMP, "submission_secret.txt"}  # from nbgrader's exchange


def _time(entries: list[Entry]) -> str:
    for entry in entries:
        if entry.name == _TIMESTAMP:
            from nbgrader.utils import parse_utc

            with contextlib.suppress(Refused, ValueError, OverflowError):
                time = parse_utc(entry.read().decode("utf-8").strip())
                return time.replace(tzinfo=UTC).isoformat()
    return ""


def digest_at(path: Path) -> str:
    """Empty if there is no file that may be read."""
    with contextlib.suppress(Refused, FileNotFoundError):
        return digest_of(unpacking.file_entry(path, path.name).read())
    return ""


def adopt(record: Record, notebook: Path, originals: Path) -> Record:
    """Count what is new beside `notebook` as the latest attempt, and withdraw what has gone."""
    entries = unpacking.folder_entries(notebook.parent)
    current = digest_at(notebook)
    ours = RECEIPTS | {notebook.name} if current in record.placed else RECEIPTS
    keeper = Keeper(originals)
    files = tuple(
        file
        for entry in entries
        if entry.name not in ours and not entry.is_litter and CHECKPOINTS not in entry.parts
        for file in keeper.keep(entry.name, entry)
    )
    new = set(files) - set(record.by_hand)
    if any(attempt.source != BY_HAND for attempt in record.attempts):
        # A marker's notes beside a collected notebook are not a new attempt.
        new = {file for file in new if ".ipynb" in file.name.lower()}

    time = _time(entries)
    own = [attempt for attempt in record.attempts if attempt.source == BY_HAND]
    if new or (files and record.by_hand and own and own[-1].time != time):
        attempt = Attempt(BY_HAND, files, time=time)
        if time and all(earlier.time != time for earlier in own):
            renew(originals, files)
        return replace(record.with_attempt(attempt), by_hand=files, settled="")

    # A file that was renamed to <id>.ipynb, over our copy of it, has not gone.
    gone = {f for f in record.by_hand if f not in files and not (current and f.digest == current)}
    if not gone or not own:
        return record
    left = replace(own[-1], files=tuple(file for file in own[-1].files if file not in gone))
    attempts = (left if attempt is own[-1] else attempt for attempt in record.attempts)
    return replace(
        record,
        attempts=tuple(attempt for attempt in attempts if attempt.files),
        by_hand=tuple(file for file in record.by_hand if file not in gone),
    )
