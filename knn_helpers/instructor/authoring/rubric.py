"""A mark scheme as items to tick."""

import re
from dataclasses import dataclass

from knn_helpers.instructor.authoring.master import Task
from knn_helpers.instructor.authoring.points import SCHEME_LINE

_FOR_MARKERS = "For markers:"


@dataclass(frozen=True)
class Item:
    text: str  # students see this
    share: float  # of the answer's points, which may be changed later
    key: str = ""  # only markers see this


def rubric_of(task: Task) -> tuple[str, list[Item]]:
    """What stands above the first item, and the items. A scheme without any counts as one."""
    preamble, *parts = SCHEME_LINE.split(task.scheme)
    points = [float(number) for number in parts[1::3]]
    if not sum(points):
        return task.scheme.strip(), [Item("Answers the question.", 1)]
    items = []
    for worth, line in zip(points, parts[2::3], strict=True):
        text, _, key = re.sub(r"\s+", " ", line.removeprefix(":")).partition(_FOR_MARKERS)
        items.append(Item(text.strip(), worth / sum(points), key.strip()))
    return preamble.strip(), items
