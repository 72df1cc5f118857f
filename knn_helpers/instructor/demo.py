"""A small synthetic class, released and graded in a scratch copy of the course."""

import copy
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
import nbformat
from nbformat import NotebookNode

from knn_helpers.errors import UserError
from knn_helpers.files import write_atomically
from knn_helpers.instructor.authoring import release
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.authoring.synthetic import WRITTEN_ANSWER, submission
from knn_helpers.instructor.bank import Exercise, Question
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.grades.grading import grade
from knn_helpers.instructor.grades.marking.pages import write_pages
from knn_helpers.instructor.scoring.grader import Grader
from knn_helpers.instructor.submissions.collecting import collect

STUDENTS = ("right", "mangled", "mistaken", "blank", "truncated")
_MARKER = ".knn-demo"


class Answers(msgspec.Struct, forbid_unknown_fields=True):
    """What `demo/<id>.toml` holds, by the answers' names. Any part may be left out."""

    right: dict[str, str] = {}  # in place of the solutions
    wrong: dict[str, str] = {}  # in place of the bank's
    written: dict[str, list[str]] = {}  # dealt to the students in turn
    classmates: dict[str, dict[str, str]] = {}  # more students, and where they differ from `right`

    @classmethod
    def load(cls, course: Course, id: str) -> "Answers":
        path = course.root / "demo" / f"{id}.toml"
        try:
            return msgspec.toml.decode(path.read_bytes(), type=cls) if path.exists() else cls()
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise UserError(f"{path} cannot be read: {error}") from error


@contextmanager
def scratch_course(original: Course, folder: Path, ids: list[str]) -> Iterator[Course]:
    """A locked copy of these assignments. Only an earlier demo is ever replaced."""
    course = Course(folder.resolve())
    course.root.mkdir(parents=True, exist_ok=True)
    is_free = (course.root / _MARKER).exists() or not any(course.root.iterdir())
    if not is_free or original.root.is_relative_to(course.root):
        raise UserError(f"{folder} is not a scratch folder of the demo. Name another with --out.")
    (course.root / _MARKER).touch()
    with course.lock():
        for path in course.root.glob("[!.]*"):
            (shutil.rmtree if path.is_dir() else Path.unlink)(path)
        files = [original.root / "nbgrader_config.py", *original.root.glob("notebooks/*.ipynb")]
        files += [path for id in ids for path in Master.load(original, id).sources]
        for path in filter(Path.is_file, files):
            write_atomically(course.root / path.relative_to(original.root), path.read_bytes())
        write_atomically(course.root / "course.toml", original.settings_for(ids))
        yield course


def _mistakes(master: Master, wrong: dict[str, str]) -> dict[str, str]:
    """The bank's first mistake at every other task. Any `wrong` functions replace its own."""
    answers = dict(wrong)
    for task in master.code_tasks[::2]:
        if isinstance(task.entry, Exercise) and task.entry.wrong and not wrong:
            answers[task.name] = master.bank.as_answer(task.entry.wrong[0], task.name)
        elif isinstance(task.entry, Question) and task.entry.wrong:
            answers[task.name] = f"{task.name} = {next(iter(task.entry.wrong))!r}"
    return answers


def _mangled(right: NotebookNode) -> NotebookNode:
    """Right work with a cell duplicated, the imports deleted, no labels and a cell that exits."""
    notebook = copy.deepcopy(right)
    first = next(iter(release.answer_cells(notebook).values()))
    notebook.cells.insert(notebook.cells.index(first), nbformat.v4.new_code_cell(first.source))
    notebook.cells.remove(next(cell for cell in notebook.cells if cell.cell_type == "code"))
    notebook.cells.insert(1, nbformat.v4.new_code_cell("%pip install numpy\nsum = 0\nexit()"))
    for cell in notebook.cells:
        cell.metadata.clear()
    return notebook


def _work(master: Master, answers: Answers) -> dict[str, str]:
    own = {"right": {}, "mangled": {}, "mistaken": _mistakes(master, answers.wrong)}
    solved, notebooks = master.solved_cells(), {"blank": submission(master, {})}
    for turn, (student, changes) in enumerate((own | answers.classmates).items()):
        cells = solved | answers.right
        for name in (task.name for task in master.tasks if task.is_written):
            voices = answers.written.get(name) or [WRITTEN_ANSWER]
            cells[name] = voices[turn % len(voices)]
        cells |= changes
        # The instructor may have taken an exercise out since the file was written.
        notebooks[student] = submission(master, {name: cells[name] for name in solved})
    notebooks["mangled"] = _mangled(notebooks["mangled"])
    texts = {student: nbformat.writes(notebook) for student, notebook in notebooks.items()}
    return texts | {"truncated": texts["right"][: len(texts["right"]) // 2]}


def run_unit(
    course: Course, id: str, answers: Answers, confined: bool
) -> tuple[float, list[float | None]]:
    """Release and grade one assignment. Returns its automatic points, and `STUDENTS`' totals."""
    master = release.checked_master(course, id)
    release.release(course, [master])
    inbox = course.root / "handed_in" / id
    for student, text in _work(master, answers).items():
        write_atomically(inbox / f"{student}.ipynb", text)
    collect(course, master, inbox)
    with Grader(course, id, confined, jobs=1) as grader:
        results = grade(course, master, grader).results
    write_pages(course, master, ["you"])
    totals = {result.student: result.total for result in results}
    return sum(task.points for task in master.code_tasks), [totals[s] for s in STUDENTS]
