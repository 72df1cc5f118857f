"""Ways in which right work on unit 03 arrives mangled. None may cost a point or a word."""

import copy
import json

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_raw_cell

from knn_helpers.instructor.authoring.release import answer_cells
from knn_helpers.instructor.authoring.synthetic import submission
from support import master_of

MASTER = master_of("03")
WRITTEN = next(task.name for task in MASTER.tasks if task.is_written)
ESSAY = "One neighbour follows the noise.\n\nAll of them give the mean."
RIGHT = MASTER.solved_cells() | {WRITTEN: ESSAY}
AUTOMATIC = sum(task.points for task in MASTER.code_tasks)
_BLANK = submission(MASTER, {})
STUBS = {name: cell.source for name, cell in answer_cells(_BLANK).items()}

MANGLINGS = {}


def notebook(answers=RIGHT):
    book = copy.deepcopy(_BLANK)
    for name, text in answers.items():
        answer_cells(book)[name].source = text
    return book


def as_bytes(book):
    return json.dumps(book).encode()


def mangled(*names, answers=RIGHT):
    book = notebook(answers)
    for name in names:
        MANGLINGS[name](book)
    return as_bytes(book)


def mangling(function):
    MANGLINGS[function.__name__] = function
    return function


def at(book, grade_id):
    labels = [cell.metadata.get("nbgrader", {}).get("grade_id") for cell in book.cells]
    return labels.index(grade_id)


def insert(book, grade_id, offset, cell):
    book.cells.insert(at(book, grade_id) + offset, cell)


def duplicate(book, grade_id, first=None, second=None):
    """As JupyterLab does it, with the metadata in both cells."""
    cell = book.cells[at(book, grade_id)]
    twin = copy.deepcopy(cell)
    twin.id = f"twin-{len(book.cells)}"
    cell.source, twin.source = first or cell.source, second or twin.source
    insert(book, grade_id, 1, twin)


def split(book, grade_id, marker):
    source = book.cells[at(book, grade_id)].source
    cut = source.rindex("\n", 0, source.rindex(marker))
    duplicate(book, grade_id, source[:cut].strip("\n"), source[cut:].strip("\n"))


def take(book, grade_id):
    """Put the stub back, and return the answer."""
    cell = book.cells[at(book, grade_id)]
    answer, cell.source = cell.source, STUBS[grade_id]
    return answer


def retype(book, grade_id, new_cell):
    old = book.cells[at(book, grade_id)]
    book.cells[at(book, grade_id)] = new_cell(old.source, id=old.id, metadata=old.metadata)


@mangling
def answer_duplicated(book):
    duplicate(book, "majority_vote")


@mangling
def stub_duplicated_below(book):
    duplicate(book, "k_nearest", second=STUBS["k_nearest"])


@mangling
def test_duplicated(book):
    duplicate(book, "k_nearest_core")


@mangling
def test_split(book):
    duplicate(book, "knn_regress_core", "# Hidden tests", "# of knn_regress")


@mangling
def function_split(book):
    split(book, "knn_classify", "return")


@mangling
def docstring_split(book):
    split(book, "knn_regress", ">>>")


@mangling
def class_split_in_three(book):
    split(book, "KNNClassifier", "def score")
    split(book, "KNNClassifier", "def predict")


@mangling
def tests_deleted(book):
    for name in ("majority_vote_edge", "majority_vote_check"):
        del book.cells[at(book, name)]


@mangling
def imports_deleted(book):
    del book.cells[at(book, "setup")]


@mangling
def answer_moved_to_the_end(book):
    book.cells.append(book.cells.pop(at(book, "k_nearest")))


@mangling
def retyped_below(book):
    insert(book, "knn_regress", 1, new_code_cell(take(book, "knn_regress")))


@mangling
def retyped_above(book):
    insert(book, "majority_vote", 0, new_code_cell(take(book, "majority_vote")))


@mangling
def typed_in_check_cell(book):
    book.cells[at(book, "q_vote_ties_check")].source += "\n" + take(book, "q_vote_ties")


@mangling
def typed_in_test_cell(book):
    book.cells[at(book, "knn_classify_edge")].source += "\n" + take(book, "knn_classify")


@mangling
def two_answers_in_one_cell(book):
    book.cells[at(book, "q_prediction_time")].source += "\n" + take(book, "q_everyone_votes")


@mangling
def code_as_markdown(book):
    retype(book, "k_nearest", new_markdown_cell)


@mangling
def code_as_raw(book):
    retype(book, "q_sharing_a_model", new_raw_cell)


@mangling
def code_in_a_fence(book):
    fenced = f"My answer:\n\n```python\n{take(book, 'KNNClassifier')}\n```"
    insert(book, "KNNClassifier", 1, new_markdown_cell(fenced))


@mangling
def written_duplicated(book):
    duplicate(book, WRITTEN)


@mangling
def written_split(book):
    split(book, WRITTEN, "All of them")


@mangling
def written_below_its_stub(book):
    insert(book, WRITTEN, 1, new_markdown_cell(take(book, WRITTEN)))


@mangling
def written_after_the_stub_text(book):
    book.cells[at(book, WRITTEN)].source = f"{STUBS[WRITTEN]}\n{ESSAY}"


@mangling
def written_as_code(book):
    retype(book, WRITTEN, new_code_cell)


@mangling
def written_in_the_prompt(book):
    book.cells[at(book, WRITTEN) - 1].source += "\n\n" + take(book, WRITTEN)


@mangling
def written_at_the_very_end(book):
    book.cells.append(new_markdown_cell(take(book, WRITTEN)))


@mangling
def written_at_the_very_top(book):
    book.cells.insert(0, new_markdown_cell(take(book, WRITTEN)))


@mangling
def unknown_kernel(book):
    book.metadata.kernelspec = nbformat.from_dict({"name": "conda-env-ml-py", "display_name": "ml"})


@mangling
def huge_outputs(book):
    lines = ["[[1 2]]\n"] * 500_000 + ["x" * 10_000_000]
    book.cells[at(book, "k_nearest_check")].outputs = [
        {"output_type": "stream", "name": "stderr", "text": lines}
    ]


@mangling
def windows_line_ends(book):
    for cell in book.cells:
        cell.source = cell.source.replace("\n", "\r\n")


# These remove the labels that the ones above go by, so they come last in a combination.


@mangling
def cell_ids_changed(book):
    for position, cell in enumerate(book.cells):
        cell.id = f"new-{position}"


@mangling
def grade_ids_changed(book):
    for cell in book.cells:
        if "nbgrader" in cell.metadata:
            cell.metadata.nbgrader.grade_id += "-copy"


@mangling
def metadata_stripped(book):
    book.metadata = {}
    for cell in book.cells:
        cell.metadata = {}


UNLABELLINGS = ("cell_ids_changed", "grade_ids_changed", "metadata_stripped")
