"""Finding secrets that would reach students by a bad marker, a pasted copy or a stray file."""

import difflib
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from nbformat import NotebookNode

from knn_helpers.instructor.authoring import markers
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.authoring.roles import is_check, nbgrader_role, read_notebook
from knn_helpers.instructor.bank import Question
from knn_helpers.instructor.course import Course
from knn_helpers.notebook.cells import squeezed

_MARKERS = [f"{end} {kind}" for kind in markers.KINDS for end in ("BEGIN", "END")]
_INSTRUCTOR_CODE = re.compile(r"answer_bank|knn_helpers\.instructor")
_SHORTEST_LINE = 20  # shorter ones turn up anywhere by chance


def _cell_name(position: int, cell: NotebookNode) -> str:
    return nbgrader_role(cell).get("grade_id") or f"{position + 1} ({cell.get('id', 'no id')})"


def _allowed_markers(cell: NotebookNode) -> list[str]:
    role = nbgrader_role(cell)
    if role.get("solution"):
        written = cell.cell_type == "markdown"
        return [markers.MARK_SCHEME, markers.SOLUTION] if written else [markers.SOLUTION]
    return [markers.HIDDEN_TESTS] if role.get("grade") and not is_check(cell) else []


def _marker_faults(cell: NotebookNode) -> Iterator[str]:
    lines = cell.source.splitlines()
    for line in lines:
        words = " ".join(re.findall(r"[A-Z]+", line.upper()))
        near = difflib.get_close_matches(words, _MARKERS, n=1, cutoff=0.86)
        if near and near[0] not in line:
            yield f"{line.strip()!r} is a mistyped marker; write {near[0]}."
    allowed = _allowed_markers(cell)
    for kind in markers.KINDS:
        ends = [end for line in lines for end in ("BEGIN", "END") if f"{end} {kind}" in line]
        if ends and kind not in allowed:
            yield f"it has {kind} markers, but is not the kind of nbgrader cell that hides them."
        elif ends != ["BEGIN", "END"] * (len(ends) // 2):
            yield f"its {kind} markers are unbalanced."
        elif not ends and allowed[:1] == [kind]:
            yield f"it has no BEGIN {kind} and END {kind} markers."
    if allowed == [markers.HIDDEN_TESTS]:
        rest = markers.outside(cell.source, markers.HIDDEN_TESTS).splitlines()
        if any(line.strip() and not line.lstrip().startswith("#") for line in rest):
            yield (
                "it has code outside the HIDDEN TESTS markers, which would ship. "
                "Visible examples go in the prompt."
            )
    if _INSTRUCTOR_CODE.search(cell.source):
        yield "it refers to the answer bank or to instructor code, which students do not get."


def master_faults(course: Course, master: Master) -> Iterator[str]:
    """Bad markers, repeated ids and stray files, each as `cell NAME: what is wrong`."""
    id, seen = master.id, set()
    for position, cell in enumerate(master.notebook.cells):
        name = _cell_name(position, cell)
        yield from (f"cell {name}: {fault}" for fault in _marker_faults(cell))
        if name in seen:
            yield f"cell {name}: two cells have this grade_id."
        seen.add(name)
    known = (course.master(id), course.bank(id), course.bank_folder(id), course.handed_out(id))
    data = [course.root / file for plan in course.plans().values() for file in plan.files]
    listed = [*data, *(folder for path in data for folder in path.parents)]
    for path in sorted(course.master(id).parent.glob("[!.]*")):
        if path not in (*known, *listed) and path.name != "__pycache__":
            yield (
                f"file {path.name}: move it out of source/{id}, or if it is data for the students, "
                f'put files = ["source/{id}/{path.name}"] under [assignments.{id}] in course.toml.'
            )


def _distinctive_lines(text: str) -> set[str]:
    lines = (squeezed(line) for line in text.splitlines() if "import " not in line)
    return {line for line in lines if len(line) >= _SHORTEST_LINE}


def _secrets(master: Master) -> Iterator[tuple[str, set[str]]]:
    for task in master.tasks:
        solution = markers.inside(task.solution, markers.SOLUTION)
        if task.is_written:
            texts = [solution if task.is_open else task.solution, *(c.source for c in task.model)]
            model = markers.unmarked(markers.outside("\n".join(texts), markers.MARK_SCHEME))
            yield f"the mark scheme of {task.name}", _distinctive_lines(task.scheme)
            yield f"the model answer to {task.name}", _distinctive_lines(model)
        elif isinstance(task.entry, Question):
            yield f"the answer to {task.name}", {squeezed(solution)} - {""}
        else:
            yield f"the solution of {task.name}", _distinctive_lines(solution)
        for test in task.tests:
            hidden = markers.inside(test.source, markers.HIDDEN_TESTS)
            yield f"the hidden test {test.grade_id}", _distinctive_lines(hidden)


def _mostly_in(text: str, secrets: Iterable[tuple[str, set[str]]]) -> list[str]:
    packed = squeezed(text)
    return [
        name for name, lines in secrets if sum(line in packed for line in lines) > 0.75 * len(lines)
    ]


def secrets_in(master: Master, text: str) -> list[str]:
    """The secrets that stand in `text`, whole or nearly, however they are spaced."""
    return _mostly_in(text, _secrets(master))


def misplaced_secrets(course: Course, master: Master) -> Iterator[str]:
    """nbgrader's exchange hands out everything in the released notebook's folder."""
    bank = [(path.name, _distinctive_lines(_text(path))) for path in course.bank_files(master.id)]
    for path in sorted(course.release(master.id).parent.rglob("*")):
        if path.is_file() and path != course.release(master.id):
            name, text = path.relative_to(course.root), _text(path)
            is_bank = _INSTRUCTOR_CODE.search(f"{name} {text}") or _mostly_in(text, bank)
            if is_bank or secrets_in(master, text):
                yield f"file {name}: it holds secrets. Move it elsewhere."


def _text(path: Path) -> str:
    # A notebook's JSON puts a backslash before each quote.
    return path.read_text(encoding="utf-8", errors="replace").replace('\\"', '"')


def shipped_secrets(course: Course, master: Master) -> Iterator[str]:
    """Secrets that were pasted into the released notebook, its lesson or its data."""
    notebooks = {"cell": master.released}
    if course.lesson(master.id).exists():
        notebooks["lesson cell"] = read_notebook(course.lesson(master.id))
    for name, content in master.files.items():
        for secret in secrets_in(master, content.decode(errors="replace")):
            yield f"file {name}: {secret} would ship."
    for place, notebook in notebooks.items():
        for position, cell in enumerate(notebook.cells):
            for secret in secrets_in(master, cell.source + str(cell.get("outputs", ""))):
                yield f"{place} {_cell_name(position, cell)}: {secret} would ship."
