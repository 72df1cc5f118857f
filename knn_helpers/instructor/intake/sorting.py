"""Sorting the files of a download or a folder by student and attempt."""

import contextlib
import io
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import PurePosixPath

from knn_helpers.instructor.intake import unpacking
from knn_helpers.instructor.intake.lms_names import Label, Labels, recognise
from knn_helpers.instructor.intake.unpacking import CHECKPOINTS, Entry, Refused

# A loose file of these kinds is somebody's work, even where it cannot be graded.
_WORK = {".zip", ".pdf", ".html", ".htm", ".docx", ".rar", ".7z", ".gz"}
_STRAYS_NAMED = 100

Upload = list[tuple[Label, Entry]]  # the files of one attempt


@dataclass(frozen=True)
class Pile:
    """What one student handed in."""

    lms: str
    key: str
    name: str
    uploads: list[Upload]


def _stem(file: str) -> str:
    found = re.match(r"(.+?)\.ipynb\b", file, re.IGNORECASE)
    return found[1] if found else PurePosixPath(file).stem


def _is_work(entry: Entry) -> bool:
    suffix = PurePosixPath(entry.name).suffix.lower()
    if suffix in _WORK or unpacking.looks_like_notebook(entry.name, b""):
        return True
    with contextlib.suppress(Refused):
        return unpacking.looks_like_notebook(entry.name, entry.read())
    return False


def _is_download(entry: Entry) -> bool:
    if entry.name.lower().endswith(".zip"):
        with contextlib.suppress(Refused):
            archive = unpacking.open_zip(io.BytesIO(entry.read()))
            labels = recognise(unpacking.zip_entries(archive, unpacking.DOWNLOAD))
            return len({label.key for label in labels.values()}) > 1
    return False


def _wrapping(entries: list[Entry], id: str, is_zip: bool) -> int:
    """How many folders at the top only wrap the class, and are not one student's."""
    paths = [
        entry.parts
        for entry in entries
        if CHECKPOINTS not in entry.parts and (len(entry.parts) > 1 or _is_work(entry))
    ]
    depth = 0
    while len({path[depth] for path in paths}) == 1 and all(len(p) > depth + 1 for p in paths):
        inside = {_stem(path[depth + 1]) for path in paths}
        if any(name.startswith(id) for name in inside) and len(inside) < 3:
            break
        if len(inside) == 1 and not is_zip and all(len(p) == depth + 2 for p in paths):
            break
        depth += 1
    return depth


def _plain_labels(entries: list[Entry], depth: int) -> Labels:
    """Labels for `<student>.ipynb` and for the files of `<student>/`."""
    labels, workers = {}, set()
    for entry in entries:
        if len(entry.parts) <= depth or entry.parts[depth] == CHECKPOINTS:
            continue
        top, *below = entry.parts[depth:]
        if below or not _is_download(entry):
            key = top if below else _stem(top)
            labels[entry] = Label("", key, key, "/".join(below) or top)
            if key not in workers and _is_work(entry):
                workers.add(key)
    return {entry: label for entry, label in labels.items() if label.key in workers}


def without_copy_number(file: str) -> str:
    """Canvas calls a second upload of `hw.ipynb` `hw-1.ipynb`."""
    return re.sub(r"(-\d+)+(?=\.\w+$)", "", file)


def _canvas_uploads(files: Upload) -> list[Upload]:
    """A Canvas download has one attempt for each student, but downloads get merged.

    So a repeated name is a new attempt.
    """
    uploads: list[Upload] = []
    names: dict[str, int | None] = {}
    for label, entry in sorted(files, key=lambda file: file[0].order or 0):
        name = without_copy_number(label.file)
        repeats = names.get(name, label.order) != label.order
        if not uploads or repeats or label.late != uploads[-1][0][0].late:
            uploads.append([])
            names = {}
        uploads[-1].append((label, entry))
        names[name] = label.order
    return uploads


def _uploads(lms: str, files: Upload) -> list[Upload]:
    if lms == "Canvas":
        return _canvas_uploads(files)
    by_order = defaultdict(list)
    for label, entry in files:
        by_order[label.order or 0].append((label, entry))
    return [by_order[order] for order in sorted(by_order)]


def sort_into_piles(entries: list[Entry], id: str, is_zip: bool) -> tuple[list[Pile], list[str]]:
    """Each student's files, and a line for whatever is nobody's."""
    wanted = [entry for entry in entries if not entry.is_litter]
    labels = recognise([entry for entry in wanted if entry.parts[0] != CHECKPOINTS])
    lines = []
    if labels:
        labels = {e: x for e, x in labels.items() if CHECKPOINTS not in e.name.removesuffix(x.file)}
        for entry in wanted:
            stray = entry not in labels and CHECKPOINTS not in entry.parts
            if stray and entry.name.lower().endswith(".ipynb"):
                key = entry.name[: -len(".ipynb")].replace("/", "-")
                labels[entry] = Label("", key, key, entry.parts[-1])
                lines.append(f"{entry.name} is not named by the LMS: taken as the work of {key}.")
    else:
        labels = _plain_labels(wanted, _wrapping(wanted, id, is_zip))

    strays = [entry for entry in wanted if entry not in labels and CHECKPOINTS not in entry.parts]
    for entry in strays[:_STRAYS_NAMED]:
        if _is_download(entry):
            lines.append(f"Not collected: {entry.name} is a whole download. Grade it on its own.")
        else:
            lines.append(f"Not collected: {entry.name} is not named as any student's work.")
    if len(strays) > _STRAYS_NAMED:
        lines.append(f"Not collected: {len(strays) - _STRAYS_NAMED:,} more files like these.")
    if litter := len(entries) - len(labels) - len(strays):
        lines.append(f"System files and checkpoints passed over: {litter}.")

    owners = defaultdict(list)
    for entry, label in labels.items():
        owners[label.lms, label.key].append((label, entry))
    piles = [
        Pile(lms, key, max(label.name for label, _ in files), _uploads(lms, files))
        for (lms, key), files in sorted(owners.items())
    ]
    return piles, lines
