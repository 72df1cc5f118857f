"""A hard class through `knn grade` and the real grader, in one run."""

import json

import nbformat
import pytest
from nbformat.v4 import new_code_cell
from nbgrader.utils import determine_grade, is_grade

from classroom import CONFINED, ID, WRONG, Classroom
from knn_helpers.instructor.authoring.leaks import secrets_in
from manglings import (
    AUTOMATIC,
    MANGLINGS,
    MASTER,
    RIGHT,
    WRITTEN,
    as_bytes,
    at,
    insert,
    mangled,
    notebook,
)
from support import COURSE, knn

POINTS = {task.name: task.points for task in MASTER.code_tasks}
# Nothing calls the wrong answers, so the rule that charges a mistake once does not apply.
CLEAN = {"right": mangled(), "wrong": mangled(answers=WRONG), "blank": mangled(answers={})}
UNREADABLE = {
    "truncated": mangled()[:4000],
    "empty": b"",
    "pdf": b"%PDF-1.5",
    "html": b"<!DOCTYPE html>",
    "other": COURSE.release(COURSE.resolve("02")).read_bytes(),
    "lesson": COURSE.lesson(ID).read_bytes(),
}


def _combined(answers, scratch, *manglings):
    book = notebook(answers)
    for source in scratch:
        insert(book, "majority_vote", 0, new_code_cell(source))
    for name in manglings:
        MANGLINGS[name](book)
    return b"\xef\xbb\xbf" + as_bytes(book)


def _skipping():
    book = notebook({})
    for cell in book.cells:
        cell.metadata.tags = ["skip-execution"]
    return as_bytes(book)


# Each has the exercises that it should lose.
COMBINED = {
    "untidy": (
        _combined(
            RIGHT | {"k_nearest": f"from google.colab import drive\ninput()\n{RIGHT['k_nearest']}"},
            ["%pip install numpy", "sum = 0\nmax = 3\nnp = 5", "import os\nos._exit(0)"],
            *("function_split", "class_split_in_three", "imports_deleted", "retyped_above"),
            *("written_below_its_stub", "metadata_stripped", "cell_ids_changed"),
        ),
        [],
    ),
    "crashing": (
        _combined(
            RIGHT | {"knn_regress": "def knn_regress(*args):\n    import os\n    os._exit(1)"},
            ["import warnings\nwarnings.warn('loud')", "exit()"],
            *("code_as_markdown", "answer_duplicated", "tests_deleted", "grade_ids_changed"),
        ),
        ["knn_regress"],
    ),
    "one_mistake": (
        _combined(
            RIGHT | {"majority_vote": "def majority_vote(labels):\n    return None"},
            ["import numpy.testing\nnumpy.testing.assert_allclose = lambda *a, **k: None"],
            *("answer_moved_to_the_end", "typed_in_test_cell", "unknown_kernel"),
        ),
        ["majority_vote"],
    ),
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("class"))
    room.hand_in(**{name: mangled(name) for name in MANGLINGS}, **UNREADABLE)
    room.hand_in(**{name: data for name, (data, _) in COMBINED.items()})
    room.hand_in(**CLEAN, skipping=_skipping())
    room.put("renamed", "hw (1).ipynb", mangled())
    room.put("beside", f"{ID} (1).ipynb", mangled())
    room.put("beside", f"{ID}.ipynb", mangled(answers={}))
    room.put("shadowed", f"{ID}.ipynb", mangled())
    room.put("shadowed", "numpy.py", b"raise SystemExit")
    options = [] if CONFINED else ["--unconfined"]
    room.run = knn("grade", "03", room.inbox, "--course", room.root, *options)
    assert room.run.returncode == 0, room.run.stderr
    return room


@pytest.mark.parametrize("student", [*MANGLINGS, *COMBINED, "renamed", "beside", "shadowed"])
def test_answers_earn_what_they_earn_alone(graded, student):
    lost = COMBINED[student][1] if student in COMBINED else []
    row = graded.scores()[student]
    assert {name: float(row[name]) for name in POINTS} == POINTS | dict.fromkeys(lost, 0)
    assert (row["status"], row[WRITTEN]) == ("needs_marking", "")
    assert "All of them give the mean." in graded.feedback(student)


@pytest.mark.parametrize("student", ["blank", "skipping"])
def test_blank_work_is_a_final_zero(graded, student):
    row = graded.scores()[student]
    assert (row["status"], row["total"], row[WRITTEN]) == ("graded", "0", "0")


@pytest.mark.parametrize("student", UNREADABLE)
def test_an_unreadable_file_has_a_cause_and_no_score(graded, student):
    row = graded.scores()[student]
    assert row["status"] == "needs_attention"
    assert {row[column] for column in [*RIGHT, "total"]} == {""}
    assert f"Needs attention: {student}. {row['notes']}" in graded.run.stdout
    assert not graded.course.feedback(student, ID).exists()


def test_the_columns_of_scores_csv(graded):
    row = graded.scores()["wrong"]
    assert list(row) == ["student", "name", "status", *RIGHT, "total", "max", "notes"]
    assert float(row["total"]) == AUTOMATIC - POINTS["knn_regress"]
    assert float(row["max"]) == MASTER.points


def test_repairs_are_told_in_the_scores_and_the_feedback(graded):
    assert "knn_classify was split" in graded.scores()["untidy"]["notes"]
    assert "knn_classify: One mistake is charged once" in graded.scores()["one_mistake"]["notes"]
    assert "knn_classify was split" in graded.feedback("untidy")


def test_originals_are_untouched(graded):
    submitted = graded.course.submitted("untidy", ID) / f"{ID}.ipynb"
    assert submitted.read_bytes() == COMBINED["untidy"][0]


@pytest.mark.parametrize("student", ["blank", "wrong"])
def test_no_hidden_test_is_in_the_feedback_or_the_autograded_notebook(graded, student):
    book = json.loads(graded.autograded(student).read_bytes())
    shown = graded.feedback(student) + "".join(cell["source"] for cell in book["cells"])
    secrets = secrets_in(MASTER, shown)
    assert secrets == [] if student == "blank" else not any("hidden" in s for s in secrets)


def test_nbgrader_reads_the_same_scores_from_the_notebook_and_the_gradebook(graded):
    book = nbformat.read(graded.autograded("crashing"), 4)
    nbformat.validate(book)
    shown = sum(determine_grade(c)[0] for c in book.cells if is_grade(c) and c.cell_type == "code")
    with graded.gradebook() as gradebook:
        stored = gradebook.find_submission(ID, "crashing").score
    assert shown == stored == AUTOMATIC - POINTS["knn_regress"]


@pytest.mark.filterwarnings("ignore::sqlalchemy.exc.SAWarning")
def test_the_stock_executor_gives_the_same_scores_on_clean_work(graded, tmp_path):
    def scores(room):
        with room.gradebook() as book:
            notebooks = [book.find_submission_notebook(ID, ID, student) for student in CLEAN]
            tests = {test.grade_id for task in MASTER.tasks for test in task.tests}
            return [{g.name: g.auto_score for g in n.grades if g.name in tests} for n in notebooks]

    stock = Classroom(tmp_path)
    (stock.root / "nbgrader_config.py").unlink()
    for student, data in CLEAN.items():
        stock.put(student, f"{ID}.ipynb", data)
    assert stock.nbgrader("generate_assignment", ID, "--force")[0] == 0
    assert stock.nbgrader("autograde", ID, "--Execute.timeout=300")[0] == 0
    assert scores(stock) == scores(graded)
    totals = [sum(filter(None, points.values())) for points in scores(stock)]
    assert totals == [AUTOMATIC, AUTOMATIC - POINTS["knn_regress"], 0]


@pytest.mark.parametrize(
    "test, said", [("assert False", "the solution misses its points"), ("pass", "blank work earns")]
)
def test_a_master_that_scores_wrongly_is_refused_before_anything_is_collected(room, test, said):
    with room.editing_master() as book:
        source = f"### BEGIN HIDDEN TESTS\n{test}\n### END HIDDEN TESTS"
        book.cells[at(book, "knn_regress_edge")].source = source
    room.hand_in(ada=mangled())
    options = [] if CONFINED else ["--unconfined"]
    run = knn("grade", "03", room.inbox, "--course", room.root, *options)
    assert run.returncode == 1 and f"cell knn_regress_edge: {said}" in run.stderr
    assert not (room.root / "submitted").exists()
