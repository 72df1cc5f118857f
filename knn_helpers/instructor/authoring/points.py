"""Keeping the points that a notebook's text states in line with those of its cells."""

import re
from collections.abc import Sequence

from nbformat import NotebookNode

from knn_helpers.instructor.authoring import markers
from knn_helpers.instructor.authoring.roles import is_model, nbgrader_role

STATED = re.compile(r"\((\d+(?:\.\d+)?) points?\)")
SCHEME_LINE = re.compile(r"(?m)^([ \t]*[-*] +)(\d+(?:\.\d+)?) points?(?=:)")


def worded(points: float) -> str:
    return f"{round(points, 2):g} point{'' if points == 1 else 's'}"


def points_in(cells: Sequence[NotebookNode]) -> float:
    return sum(nbgrader_role(cell).get("points") or 0 for cell in cells)


def _is_answer(cell: NotebookNode) -> bool:
    return bool(nbgrader_role(cell).get("solution"))


def _answer_with_tests(cells: Sequence[NotebookNode], at: int) -> Sequence[NotebookNode]:
    end = next((i for i in range(at + 1, len(cells)) if _is_answer(cells[i])), len(cells))
    return cells[at:end]


def set_points(cells: Sequence[NotebookNode], name: str, points: float) -> None:
    """Give an exercise other points. Its tests, and the steps in its prompt, keep their shares."""
    at = next(i for i, cell in enumerate(cells) if nbgrader_role(cell).get("grade_id") == name)
    own = _answer_with_tests(cells, at)
    scored, before = [cell for cell in own if nbgrader_role(cell).get("points")], points_in(own)
    left = points
    for cell in scored:
        role = nbgrader_role(cell)
        share = left if cell is scored[-1] else round(role["points"] * points / before, 2)
        role["points"], left = round(share, 6), left - share
    if before and at:
        prompt = cells[at - 1]
        prompt.source = STATED.sub(
            lambda m: f"({worded(float(m[1]) * points / before)})", prompt.source
        )


def _level(line: str) -> int:
    return len(found[1]) if (found := re.match(r"(#{1,6}) ", line)) else 0


def _section_points(cells: Sequence[NotebookNode], at: int, level: int) -> float:
    for end in range(at + 1, len(cells)):
        is_text = cells[end].cell_type == "markdown" and not is_model(cells[end])
        if is_text and not _is_answer(cells[end]) and 0 < _level(cells[end].source) <= level:
            return points_in(cells[at:end])
    return points_in(cells[at:])


def _scale_scheme(cell: NotebookNode, points: float) -> None:
    scheme = markers.inside(cell.source, markers.MARK_SCHEME)
    total = sum(float(found[2]) for found in SCHEME_LINE.finditer(scheme))
    if total and total != points:
        scaled = SCHEME_LINE.sub(lambda m: m[1] + worded(float(m[2]) * points / total), scheme)
        cell.source = cell.source.replace(scheme, scaled)


def restate_points(cells: Sequence[NotebookNode]) -> None:
    """In the opening, in headings, in a question's label, in tests' comments and mark schemes."""
    latest = 0.0  # of the answer above
    for at, cell in enumerate(cells):
        first, newline, rest = cell.source.partition("\n")
        is_prompt = at + 1 < len(cells) and _is_answer(cells[at + 1])
        if _is_answer(cell) or is_model(cell):
            latest = points_in([cell]) if _is_answer(cell) else latest
            _scale_scheme(cell, latest)
            continue
        if cell.cell_type == "code":
            points = points_in([cell]) if nbgrader_role(cell).get("grade") else None
        elif level := _level(first):
            points = _section_points(cells, at, level)
        else:
            is_label = is_prompt and re.match(r"\*\*[^*]* points?\)", first)
            points = points_in(_answer_with_tests(cells, at + 1)) if is_label else None
        if points is not None:
            cell.source = STATED.sub(f"({worded(points)})", first, count=1) + newline + rest
    if cells and cells[0].cell_type == "markdown":
        total = f"minutes for the {worded(points_in(cells))}"
        cells[0].source = re.sub(r"minutes for the [\d.]+ points?", total, cells[0].source)
