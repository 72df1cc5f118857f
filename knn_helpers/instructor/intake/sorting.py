"""Sorting the files of a download or a folder by student and attempt."""

import re
from collections import defaultdict
from dataclasses import dataclass

from knn_helpers.instructor.intake.lms_names import Label, recognise
from knn_helpers.instructor.intake.owners import is_download, nameless, plain_labels, says_who, stem
from knn_helpers.instructor.intake.unpacking import CHECKPOINTS, Entry

_STRAYS_NAMED = 100

Upload = list[tuple[Label, Entry]]  # the files of one attempt


@dataclass(frozen=True)
class Pile:
    """What one student handed in."""

    lms: str
    key: str
    name: str
    uploads: list[Upload]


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


def one_pile(student: str, entries: list[Entry]) -> list[Pile]:
    upload = [(Label("", student, student, e.name), e) for e in entries if not e.is_litter]
    return [Pile("", student, student, [upload])] if upload else []


def sort_into_piles(
    entries: list[Entry], id: str, zip: Entry | None
) -> tuple[list[Pile], list[str]]:
    """Each student's files, and a line for whatever is nobody's. `zip` holds the entries."""
    wanted = [entry for entry in entries if not entry.is_litter]
    labels = recognise([entry for entry in wanted if entry.parts[0] != CHECKPOINTS])
    lines = []
    # `hw_3_1_final.ipynb` has the shape of a Canvas name, but nobody's name in it.
    if any(x.lms != "Canvas" or says_who(stem(x.prefix + x.file), id) for x in labels.values()):
        labels = {e: x for e, x in labels.items() if CHECKPOINTS not in e.name.removesuffix(x.file)}
        for entry in wanted:
            stray = entry not in labels and CHECKPOINTS not in entry.parts
            if stray and entry.name.lower().endswith(".ipynb"):
                key = entry.name[: -len(".ipynb")].replace("/", "-")
                if not says_who(key, id):
                    raise nameless([entry.name])
                labels[entry] = Label("", key, key, entry.parts[-1])
                lines.append(f"{entry.name} is not named by the LMS: taken as the work of {key}.")
    else:
        labels = plain_labels(wanted, id, zip)
        if zip and zip in labels:
            return one_pile(labels[zip].key, [zip]), []

    strays = [entry for entry in wanted if entry not in labels and CHECKPOINTS not in entry.parts]
    for entry in strays[:_STRAYS_NAMED]:
        if is_download(entry):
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
