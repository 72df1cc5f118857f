"""What each LMS says of a file through its name in the download."""

import contextlib
import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime

from knn_helpers.instructor.intake.times import read_time
from knn_helpers.instructor.intake.unpacking import Entry, Refused


@dataclass(frozen=True)
class Label:
    lms: str
    key: str  # the LMS's id of the student
    name: str
    file: str  # what the student called the file
    prefix: str = ""  # what the LMS put before that; a feedback file needs it again
    order: int | None = None  # greater for a later upload
    time: datetime | None = None
    late: bool = False
    is_receipt: bool = False  # the LMS wrote it, not the student


Labels = dict[Entry, Label]

CANVAS_WORK = (".ipynb", ".zip")
_CANVAS = re.compile(
    r"(?P<prefix>(?:(?P<anonymous_late>LATE_)?(?P<anonymous>anon_[A-Za-z0-9]{5})"
    r"|(?P<name>\S*?)_(?P<late>LATE_|late_)?(?P<id>[1-9]\d{0,19}))"
    r"_(?:(?P<attachment>[1-9]\d{0,19})_|(?=(?:text|link)\.html$)))(?P<file>.+)"
)
_MOODLE = re.compile(
    r"(?:.*?/)??(?P<prefix>(?P<name>[^/]*?)_(?P<id>\d+)_assignsubmission_(?P<plugin>[a-z]+)"
    r"(?:_?/|_))(?P<file>.+)"
)
_BLACKBOARD = re.compile(
    r"(?:.*?/)??(?P<head>[^/]+?_[^/]+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})"
    r"(?:\.txt|_(?P<file>.+))"
)
# The time is in the instructor's language. Whatever it is, it has a year and then the minutes.
_BRIGHTSPACE = re.compile(
    r"(?:.*?/)??(?P<id>\d+)-\d+ - (?P<name>[^/]+?) ?- "
    r"(?P<time>(?:[^/-]|-\b){0,40}?\d{4}(?:[^/-]|-\b){1,30}?\d\d[^/\d-]{0,12}?)"
    r"(?:/| - )(?P<file>.+)"
)
# A file's name holds no colon: 22:35 is 2235 or 22_35, and 22 h 35 in French.
_BRIGHTSPACE_CLOCK = re.compile(r"(?<!\d)(\d\d?)(?:[_:.]|\s?h\s?|\s)?(\d\d)(?=\D*$)")
_LONGEST_NAME = 1000  # no LMS writes more, and the patterns stay quick


def _differ(entries: list[Entry]) -> bool:
    with contextlib.suppress(Refused):
        return any(entry.read() != entries[0].read() for entry in entries[1:])
    return False


def _clashes(labels: Labels) -> int:
    """Files whose numbers cannot be Canvas's: one user has two names, or one file two contents.

    So `ann_2025_3_knn.ipynb` and `bob_2025_3_knn.ipynb` stay two students' work, and so do
    `ann/hw_3_1_final.ipynb` and `bob/hw_3_1_final.ipynb`.
    """
    names, copies = defaultdict(set), defaultdict(list)
    for entry, label in labels.items():
        names[label.key].add(label.name)
        if "/" not in label.file:
            copies[label.key, label.order].append(entry)
    odd = {
        key
        for (key, _), entries in copies.items()
        if len({entry.parts[:-1] for entry in entries}) > 1 and _differ(entries)
    }
    return sum(len(names[label.key]) > 1 or label.key in odd for label in labels.values())


def _canvas(entries: list[Entry]) -> Labels:
    labels = {}
    for entry in entries:
        for depth, part in enumerate(entry.parts, 1):
            if found := _CANVAS.fullmatch(part):
                labels[entry] = Label(
                    "Canvas",
                    key=found["anonymous"] or found["id"],
                    name=found["name"] or "",
                    file="/".join([found["file"], *entry.parts[depth:]]),
                    prefix=found["prefix"],
                    order=int(found["attachment"]) if found["attachment"] else None,
                    late=bool(found["late"] or found["anonymous_late"]),
                )
                break
    # Feedback gets the name of the file whose prefix it has, so never that of a plot or a PDF.
    prefixes = {}
    for entry, label in sorted(labels.items(), key=lambda item: item[1].order or 0):
        if label.file.partition("/")[0].lower().endswith(CANVAS_WORK):
            prefixes[label.key] = label.prefix
        labels[entry] = replace(label, prefix=prefixes.get(label.key, label.prefix))
    return labels if 2 * _clashes(labels) <= len(labels) else {}


def _moodle(entries: list[Entry]) -> Labels:
    return {
        entry: Label(
            "Moodle",
            key=found["id"],
            name=found["name"],
            file=found["file"],
            prefix=found["prefix"],
            is_receipt=found["plugin"] == "comments",
        )
        for entry in entries
        if (found := _MOODLE.fullmatch(entry.name))
    }


def _timed(label: Label, time: datetime) -> Label:
    return replace(label, time=time, order=int(f"{time:%Y%m%d%H%M%S}"))


def _receipt_owner(entry: Entry) -> tuple[str, str] | None:
    """The username and the name in a Blackboard receipt, which begins `Name: Jane Doe (jdoe)`."""
    with contextlib.suppress(Refused):
        text = entry.read()[:500].decode("utf-8-sig", errors="replace")
        if found := re.match(r"[^:\n]+: *(.*?) *\(([^()\s]+)\)\s*(?:\n|$)", text):
            return found[2], found[1]
    return None


def _blackboard(entries: list[Entry]) -> Labels:
    matches = {e: found for e in entries if (found := _BLACKBOARD.fullmatch(e.name))}
    owners = {
        found["head"]: owner
        for entry, found in matches.items()
        if not found["file"]
        and (owner := _receipt_owner(entry))
        and found["head"].endswith(f"_{owner[0]}")
    }
    # Both title and username may hold `_`. Without a receipt, the title is what all names share.
    titles = [head.removesuffix(username) for head, (username, _) in owners.items()]
    shared = os.path.commonprefix([*titles, *(found["head"] for found in matches.values())])
    title_length = shared.rfind("_") + 1
    labels = {}
    for entry, found in matches.items():
        key, name = owners.get(found["head"], (found["head"][title_length:], ""))
        file = found["file"] or "receipt.txt"
        label = Label("Blackboard", key, name, file, found["head"], is_receipt=not found["file"])
        with contextlib.suppress(ValueError):
            label = _timed(label, datetime.strptime(found["time"], "%Y-%m-%d-%H-%M-%S"))
        labels[entry] = label
    return labels


def _brightspace(entries: list[Entry]) -> Labels:
    labels = {}
    for entry in entries:
        if found := _BRIGHTSPACE.fullmatch(entry.name):
            label = Label("Brightspace", found["id"], found["name"], found["file"])
            time = _BRIGHTSPACE_CLOCK.sub(r"\1:\2", found["time"])
            with contextlib.suppress(ValueError):
                label = _timed(label, read_time(time))
            labels[entry] = label
    # The first number is the student's. Should two names share one, they still stay apart.
    names = Counter(key for key, _ in {(label.key, label.name) for label in labels.values()})
    return {
        entry: replace(label, key=f"{label.key} {label.name}") if names[label.key] > 1 else label
        for entry, label in labels.items()
    }


# Canvas comes last because its names are the least distinctive.
_READERS: list[Callable[[list[Entry]], Labels]] = [_moodle, _blackboard, _brightspace, _canvas]


def recognise(entries: list[Entry]) -> Labels:
    """The label of each entry that an LMS named; empty if these are not an LMS's files."""
    entries = [entry for entry in entries if len(entry.name) <= _LONGEST_NAME]
    labels = max((reader(entries) for reader in _READERS), key=len)
    # One file with a name like Canvas's does not make a folder of notebooks a download.
    others = [e for e in entries if e not in labels and e.name.lower().endswith(".ipynb")]
    is_canvas = any(label.lms == "Canvas" for label in labels.values())
    return {} if is_canvas and len(others) > len(labels) else labels
