"""Files that `nbgrader collect` or a person put into submitted/<student>/<id>/."""

from dataclasses import replace
from pathlib import Path

from knn_helpers.instructor.lms import nbgrader
from knn_helpers.instructor.submissions.history import BY_HAND, Attempt, History
from knn_helpers.instructor.submissions.originals import Originals, digest_at
from knn_helpers.instructor.submissions.unpacking import CHECKPOINTS, folder_entries


def with_folder(history: History, notebook: Path, originals: Originals) -> History:
    """Count what is new beside `notebook` as the latest attempt, and withdraw what has gone."""
    entries, current = folder_entries(notebook.parent), digest_at(notebook)
    ours = {*nbgrader.RECEIPTS, notebook.name if current in history.placed else ""}
    theirs = (e for e in entries if not (e.name in ours or e.is_litter or CHECKPOINTS in e.parts))
    files = tuple(file for found in originals.add((e.name, e) for e in theirs) for file in found)
    new = set(files) - set(history.by_hand)
    if any(attempt.source != BY_HAND for attempt in history.attempts):
        # A marker's notes beside a collected notebook are not a new attempt.
        new = {file for file in new if ".ipynb" in file.name.lower()}

    time = at.isoformat() if (at := nbgrader.submitted_at(entries)) else ""
    own = [attempt for attempt in history.attempts if attempt.source == BY_HAND]
    if new or (files and history.by_hand and own and own[-1].time != time):
        attempt = Attempt(BY_HAND, files, time=time)
        if time and all(earlier.time != time for earlier in own):
            originals.renew(files)
        return replace(history.with_attempt(attempt), by_hand=files, settled="")

    # A file that was renamed to <id>.ipynb, over our copy of it, has not gone.
    gone = {f for f in history.by_hand if f not in files and not (current and f.digest == current)}
    if not gone or not own:
        return history
    left = replace(own[-1], files=tuple(file for file in own[-1].files if file not in gone))
    attempts = (left if attempt is own[-1] else attempt for attempt in history.attempts)
    return replace(
        history,
        attempts=tuple(attempt for attempt in attempts if attempt.files),
        by_hand=tuple(file for file in history.by_hand if file not in gone),
    )
