"""Blackboard: the names in its download."""

import contextlib
import os
import re
from datetime import datetime

from knn_helpers.instructor.lms.download import Entry, Label, Labels, Refused

NAME = "Blackboard"
_FILE = re.compile(
    r"(?:.*?/)??(?P<head>[^/]+?_[^/]+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})"
    r"(?:\.txt|_(?P<file>.+))"
)


def _receipt_owner(entry: Entry) -> tuple[str, str] | None:
    """The username and the name in a Blackboard receipt, which begins `Name: Jane Doe (jdoe)`."""
    with contextlib.suppress(Refused):
        text = entry.read()[:500].decode("utf-8-sig", errors="replace")
        if found := re.match(r"[^:\n]+: *(.*?) *\(([^()\s]+)\)\s*(?:\n|$)", text):
            return found[2], found[1]
    return None


def labels(entries: list[Entry]) -> Labels:
    matches = {e: found for e in entries if (found := _FILE.fullmatch(e.name))}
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
    labelled = {}
    for entry, found in matches.items():
        key, name = owners.get(found["head"], (found["head"][title_length:], ""))
        file = found["file"] or "receipt.txt"
        label = Label(NAME, key, name, file, found["head"], is_receipt=not found["file"])
        with contextlib.suppress(ValueError):
            label = label.at(datetime.strptime(found["time"], "%Y-%m-%d-%H-%M-%S"))
        labelled[entry] = label
    return labelled
