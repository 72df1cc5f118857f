"""Brightspace: the names in its download."""

import contextlib
import re
from collections import Counter
from dataclasses import replace

from knn_helpers.instructor.lms.download import Entry, Label, Labels
from knn_helpers.instructor.lms.times import read_time

# The time is in the instructor's language. Whatever it is, it has a year and then the minutes.
_FILE = re.compile(
    r"(?:.*?/)??(?P<id>\d+)-\d+ - (?P<name>[^/]+?) ?- "
    r"(?P<time>(?:[^/-]|-\b){0,40}?\d{4}(?:[^/-]|-\b){1,30}?\d\d[^/\d-]{0,12}?)"
    r"(?:/| - )(?P<file>.+)"
)
# A file's name holds no colon: 22:35 is 2235 or 22_35, and 22 h 35 in French.
_CLOCK = re.compile(r"(?<!\d)(\d\d?)(?:[_:.]|\s?h\s?|\s)?(\d\d)(?=\D*$)")


def labels(entries: list[Entry]) -> Labels:
    labelled = {}
    for entry in entries:
        if found := _FILE.fullmatch(entry.name):
            label = Label("Brightspace", found["id"], found["name"], found["file"])
            time = _CLOCK.sub(r"\1:\2", found["time"])
            with contextlib.suppress(ValueError):
                label = label.at(read_time(time))
            labelled[entry] = label
    # The first number is the student's. Should two names share one, they still stay apart.
    names = Counter(key for key, _ in {(label.key, label.name) for label in labelled.values()})
    return {
        entry: replace(label, key=f"{label.key} {label.name}") if names[label.key] > 1 else label
        for entry, label in labelled.items()
    }
