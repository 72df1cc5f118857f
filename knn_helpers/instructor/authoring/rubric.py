"""A mark scheme as items to tick."""

import re
from dataclasses import dataclass

from knn_helpers.instructor.authoring.master import Task
from knn_helpers.instructor.authoring.points import SCHEME_LINE

# "For markers:", however it is typed: a slip here would show the key to students.
_FOR_MARKERS = re.compile(
    r"(?i)[*_(\[]*(?:(?:note )?(?:for|to) (?:the )?(?:mark|grad)ers?|(?:mark|grad)ers?(?=[*_ ]*:))"
    r"(?![a-z])[*_:)\] -]*"
)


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
        text, *key = _FOR_MARKERS.split(re.sub(r"\s+", " ", line.removeprefix(":")), maxsplit=1)
        items.append(Item(text.strip(), worth / sum(points), "".join(key).strip()))
    return preamble.strip(), items
