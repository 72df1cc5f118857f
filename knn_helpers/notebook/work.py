"""A student's answers and own cells, from a notebook in any state."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from knn_helpers.checking.check import saved_reports
from knn_helpers.notebook.answers import find_code
from knn_helpers.notebook.cells import Cell, Unreadable
from knn_helpers.notebook.handout import Handout, refuse_other_notebooks
from knn_helpers.notebook.program import CodeCell
from knn_helpers.notebook.prose import find_prose


@dataclass(frozen=True)
class Work:
    answers: dict[str, str]  # for every task; if blank, the stub of code or "" for prose
    attempted: frozenset[str]
    cells: tuple[CodeCell, ...]  # all the code, in the student's order
    notes: tuple[str, ...]  # what was repaired
    remarks: tuple[str, ...]  # the student's text cells that answer nothing
    saved_checks: dict[str, str]  # the last report on each exercise among the saved outputs
    pictures: dict[str, tuple[str, ...]]  # in the answers that are marked by hand
    own_code: tuple[str, ...]  # the student's code cells that answer nothing


def _frame_repairs(handout: Handout, cells: Sequence[Cell]) -> Iterator[str]:
    """What happened to the cells around the answers. None of it can change a score."""
    origins = [handout.origin(cell) for cell in cells]
    labels = {cell.grade_id for cell in cells}
    if any(
        origin and origin.grade_id and origin.grade_id not in labels for origin in origins
    ) or any(cell.is_answer and not origin for cell, origin in zip(cells, origins, strict=True)):
        yield "The cells' nbgrader labels were missing or changed; answers were found by content."
    given = [cell for cell in handout.cells if cell.grade_id and not cell.is_answer]
    if lacking := [cell.grade_id for cell in given if cell not in origins]:
        which = ", ".join(lacking) if len(lacking) <= 3 else f"{len(lacking)} of them"
        yield f"Given cells that the notebook lacks were taken from the assignment: {which}."
    if repeated := [cell.grade_id for cell in given if origins.count(cell) > 1]:
        yield f"Given cells that appear twice were counted once: {', '.join(repeated)}."
    order = [handout.cells.index(o) for o in dict.fromkeys(origins) if o and o.grade_id]
    if order != sorted(order):
        yield "Cells had been moved; each answer was tested where it stands."


def read_work(handout: Handout, cells: Sequence[Cell]) -> Work:
    """Raises `Unreadable` unless the cells are of this assignment's notebook."""
    refuse_other_notebooks(handout, cells)
    code = find_code(handout, cells)
    places = [*handout.answers.values(), *(handout.prompts.get(name) for name in handout.open)]
    if code.absent == handout.exercises and not any(
        origin in places for origin in filter(None, map(handout.origin, cells))
    ):
        raise Unreadable("The notebook holds none of this assignment's answer cells or functions.")
    prose = find_prose(handout, cells, code.used)
    notes = [*_frame_repairs(handout, cells), *code.notes, *prose.notes]
    if code.absent:
        notes.append(f"No answer or answer cell was found for {', '.join(code.absent)}.")
    answers, in_open = code.answers | prose.answers, {cell.text for cell in prose.open_cells}
    own = (c.source for c in code.cells if not (c.answers or c.is_given or c.label in handout.open))
    return Work(
        {name: answers[name] for name in handout.answers},
        frozenset(code.attempted | {name for name, text in prose.answers.items() if text}),
        tuple(code.cells),
        tuple(notes),
        tuple(prose.remarks),
        {name: text for cell in cells for name, text in saved_reports(cell.output)},
        prose.pictures,
        tuple(source for source in own if source.strip() and source not in in_open),
    )
