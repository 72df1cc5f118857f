"""An exercise in a notebook of its own, in plain cells: which cell is what.

Students get the code above the prompt, the prompt, and the solution's cell up to its markers.
Anything else without markers is refused, since it may be a secret whose markers were forgotten.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from nbformat import NotebookNode

from knn_helpers.errors import UserError
from knn_helpers.instructor.authoring import markers, roles
from knn_helpers.instructor.authoring.points import worded
from knn_helpers.instructor.authoring.roles import given_role, nbgrader_role
from knn_helpers.notebook.statements import statements_of

_POINTS = re.compile(r"(?i)[(\[]\s*(\d+(?:[.,]\d+)?)\s*(?:points?|pts?|marks?)\.?\s*[)\]]")


def names_set(code: str) -> set[str]:
    """Imports aside."""
    statements = (s for s in statements_of(code) if s.kind != "import")
    return {name for statement in statements for name in statement.names.sets}


def _kinds(cell: NotebookNode) -> list[str]:
    return [kind for kind in markers.KINDS if f"BEGIN {kind}" in cell.source]


def _answer_faults(answer: NotebookNode, name: str, is_tested: bool) -> Iterator[str]:
    if answer.cell_type != "code":
        if is_tested or markers.MARK_SCHEME not in _kinds(answer):
            yield "A written answer needs a mark scheme in its own cell, and takes no hidden test."
    elif not markers.inside(answer.source, markers.SOLUTION).strip():
        yield "The cell below the prompt needs the solution between its BEGIN and END SOLUTION."
    elif answer.source.rpartition(f"END {markers.SOLUTION}")[2].strip(" #=\n"):
        yield "Students would get what follows END SOLUTION. Move it between the markers."
    elif is_tested and name not in names_set(answer.source):
        yield f"The cell below the prompt must define {name}, with any helpers beside it."


def _faults(cells: list[NotebookNode], name: str) -> Iterator[str]:
    if len(cells) < 2 or cells[0].cell_type != "markdown" or _kinds(cells[0]):
        yield "It needs a prompt in Markdown, without markers, and below that a solution."
        return
    prompt, answer, *rest = cells
    is_tested = any(markers.HIDDEN_TESTS in _kinds(cell) for cell in cells)
    if not _POINTS.search(prompt.source.partition("\n")[0]):
        yield "End the prompt's first line with its points, as in (4 points)."
    for cell in (answer, *rest):
        start, kinds = repr(cell.source.strip().partition("\n")[0][:40]), _kinds(cell)
        if not kinds:
            yield (
                f"The cell that begins {start} has no markers, such as ### BEGIN SOLUTION or "
                "### BEGIN HIDDEN TESTS, in capitals. What students should get goes in the "
                "prompt's cell, or in a code cell above it."
            )
        elif markers.HIDDEN_TESTS in kinds and (cell is answer or len(kinds) > 1):
            yield "Hidden tests need a cell of their own, below the solution."
        elif cell is answer:
            yield from _answer_faults(answer, name, is_tested)
        elif is_tested and markers.HIDDEN_TESTS not in kinds:
            yield "Only hidden tests may follow a tested solution, which has one cell."
        elif not is_tested and not (answer.cell_type == "code" and roles.is_all_secret(cell)):
            yield f"The cell that begins {start} must lie wholly between markers, below open code."


def _give_roles(cells: list[NotebookNode], name: str) -> None:
    prompt, answer, *rest = cells
    stated = _POINTS.search(prompt.source)
    assert stated
    points = float(stated[1].replace(",", "."))
    prompt.source = prompt.source.replace(stated[0], f"({worded(points)})", 1)
    tests = [cell for cell in rest if markers.HIDDEN_TESTS in _kinds(cell)]
    given_role(answer, name, solution=True, **({} if tests else {"grade": True, "points": points}))
    for number, test in enumerate(tests, 1):
        test.source = f"# Hidden tests of {name}.\n{test.source}"
        given_role(
            test, f"{name}_test{number}", grade=True, locked=True, points=points / len(tests)
        )


def read_exercise(path: Path, name: str) -> tuple[list[str], list[NotebookNode]]:
    """The code that students are given, and the other cells with their roles and a check."""
    cells = [cell for cell in roles.read_notebook(path).cells if cell.source.strip()]
    given = []
    while cells and cells[0].cell_type == "code" and not _kinds(cells[0]):
        given.append(cells.pop(0).source)
    if name in names_set("\n".join(given)):
        raise UserError(f"{path}: students get the code above the prompt, and it defines {name}.")
    if not any(map(nbgrader_role, cells)):
        if problem := next(_faults(cells, name), ""):
            raise UserError(f"{path}: {problem}")
        _give_roles(cells, name)
    for position, cell in enumerate(cells):
        is_tested = nbgrader_role(cell).get("solution") and not nbgrader_role(cell).get("grade")
        if is_tested and not any(map(roles.is_check, cells)):
            is_function = re.search(rf"(?m)^(def|class) {name}\b", cell.source)
            check = roles.code_cell(f"check({name if is_function else f'{name}={name}'})", "")
            cells.insert(position + 1, given_role(check, f"{name}_check", locked=True))
    return given, roles.with_open_answers(cells)
