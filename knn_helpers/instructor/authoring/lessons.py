"""Finding a section of a lesson."""

import re

from knn_helpers.instructor.authoring.roles import read_notebook
from knn_helpers.instructor.course import Course


def sections(course: Course, id: str) -> dict[str, str]:
    """The prose under each heading of a lesson, up to the next heading."""
    if not course.lesson(id).exists():
        return {}
    cells = read_notebook(course.lesson(id)).cells
    prose = "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    _, *parts = re.split(r"(?m)^#{1,4} +(.+?) *$", prose)
    return {heading: text.strip() for heading, text in zip(parts[::2], parts[1::2], strict=True)}
