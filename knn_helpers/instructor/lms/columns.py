"""Which column is this assignment's, on a sheet that has one for each."""

import re
from collections.abc import Mapping

from knn_helpers.errors import UserError
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.lms.grid import Grid, heading

_BEFORE_TOPIC = r"(assignment|homework|hw|lab|problemset|ps|unit|a)?\d*"


def _is_title_of(title: str, master: Master) -> bool:
    """The whole topic and no other word. The course's own Homework 3 may be about anything."""
    names = (master.id, master.id.partition("_")[2], master.title, master.title.rpartition(":")[2])
    topics = "|".join(topic for topic in map(heading, names) if topic.strip("0123456789"))
    return bool(topics and re.fullmatch(f"{_BEFORE_TOPIC}({topics})", heading(title)))


def choose_column(
    grid: Grid, titles: Mapping[int, tuple[str, str]], master: Master, wanted: str | None
) -> int:
    """`titles` has the title and the LMS's id, if any, of each column that takes grades."""
    if wanted is None:
        fits = [column for column, (title, _) in titles.items() if _is_title_of(title, master)]
    else:
        names = {c: (grid.header[c].strip(), title, id) for c, (title, id) in titles.items()}
        # `Lab 1.1` and `Lab 11` differ only in punctuation, so the exact spelling comes first.
        fits = [c for c in titles if wanted and wanted in names[c]] or [
            c for c in titles if heading(wanted) and heading(wanted) in map(heading, names[c])
        ]
    if len(fits) == 1:
        return fits[0]
    problem = f"{'More than one' if fits else 'No'} column of {grid.path} looks like"
    choices = [f"  {grid.header[column]!r}" for column in fits or titles]
    by_id = " or by the number that ends its heading" * any(id for _, id in titles.values())
    way_on = f"Name one with --column, by its title{by_id}:"
    raise UserError("\n".join([f"{problem} {wanted or master.id}. {way_on}", *choices]))
