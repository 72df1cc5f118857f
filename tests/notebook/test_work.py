import ast
import copy
import json
import random
from dataclasses import replace

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from knn_helpers.instructor.authoring.synthetic import submission
from knn_helpers.notebook import cells as reading
from knn_helpers.notebook.cells import Unreadable
from knn_helpers.notebook.program import Program
from knn_helpers.notebook.work import read_work
from manglings import (
    ESSAY,
    MANGLINGS,
    MASTER,
    RIGHT,
    STUBS,
    UNLABELLINGS,
    WRITTEN,
    as_bytes,
    at,
    duplicate,
    insert,
    mangled,
    notebook,
)
from support import COURSE, IDS, master_of

NO_LABELS = ("cell_ids_changed", "metadata_stripped")
HARMLESS = {"unknown_kernel", "huge_outputs", "windows_line_ends", "cell_ids_changed"}
HARMLESS |= {"written_after_the_stub_text"}


def rebuild(master, data):
    return read_work(master.handout, reading.read_cells(data))


def run_of(work, master=MASTER):
    return [s.source for s in Program(master.handout, work.cells).plain_run]


def statements(source):
    return {" ".join(ast.unparse(s).replace("\\n", " ").split()) for s in ast.parse(source).body}


def assert_all_found(work):
    assert work.attempted == set(RIGHT)
    assert work.answers[WRITTEN].count(ESSAY) == 1
    for task in MASTER.code_tasks:
        (place,) = [cell for cell in work.cells if task.name in cell.answers]
        assert statements(RIGHT[task.name]) <= statements(place.source)
    program = Program(MASTER.handout, work.cells)
    assert all(program.setters(task.name)[-1].kind != "stub" for task in MASTER.code_tasks)


def sources(book):
    return run_of(rebuild(MASTER, as_bytes(book)))


@pytest.mark.parametrize("id", IDS)
def test_clean_work_needs_no_repair_and_only_its_answers_run(id):
    master = master_of(id)
    work = rebuild(master, as_bytes(submission(master, master.solved_cells())))
    assert work.answers == {name: text.strip() for name, text in master.solved_cells().items()}
    own = [cell.answers for cell in work.cells if not cell.is_given]
    assert own == [(task.name,) for task in master.code_tasks]
    program = Program(master.handout, work.cells)
    assert not any("plots." in statement.source for statement in program.plain_run)
    assert {len(program.readings(task.name)) for task in master.code_tasks} == {1}
    assert work.notes == work.remarks == ()


@pytest.mark.parametrize("id", IDS)
@pytest.mark.parametrize("labels", [(), NO_LABELS])
def test_an_untouched_copy_attempts_nothing(id, labels):
    book = submission(master_of(id), {})
    for name in labels:
        MANGLINGS[name](book)
    assert rebuild(master_of(id), as_bytes(book)).attempted == set()


@pytest.mark.parametrize("name", MANGLINGS)
def test_each_mangling_is_repaired_and_noted(name):
    work = rebuild(MASTER, mangled(name))
    assert_all_found(work)
    assert work.answers[WRITTEN] == ESSAY
    assert bool(work.notes) == (name not in HARMLESS)


@pytest.mark.parametrize("name", sorted(MANGLINGS.keys() - {*UNLABELLINGS, "huge_outputs"}))
def test_each_mangling_is_repaired_without_any_label(name):
    assert_all_found(rebuild(MASTER, mangled(name, *NO_LABELS)))


def test_manglings_combine():
    by_cell = [
        ["stub_duplicated_below", "answer_moved_to_the_end", "code_as_markdown"],
        ["answer_duplicated", "retyped_above"],
        ["function_split", "typed_in_test_cell"],
        ["docstring_split", "retyped_below"],
        ["class_split_in_three", "code_in_a_fence"],
        [name for name in MANGLINGS if name.startswith("written")],
        ["typed_in_check_cell", "two_answers_in_one_cell", "code_as_raw"],
        ["test_duplicated", "test_split", "tests_deleted", "imports_deleted"],
    ]
    rng = random.Random(0)
    for _ in range(60):
        labels = [name for name in UNLABELLINGS if rng.random() < 0.5]
        assert_all_found(rebuild(MASTER, mangled(*map(rng.choice, by_cell), *labels)))


def test_a_byte_order_mark_is_ignored():
    assert_all_found(rebuild(MASTER, b"\xef\xbb\xbf" + mangled()))


def test_answers_in_a_fresh_notebook_count():
    code = "\n\n".join(RIGHT[task.name] for task in MASTER.code_tasks)
    book = new_notebook(cells=[new_code_cell(code), new_markdown_cell(ESSAY)])
    assert_all_found(rebuild(MASTER, as_bytes(book)))


def test_own_cells_run_in_the_students_order():
    book = notebook()
    insert(book, "k_nearest", 0, new_code_cell("%pip install x\nimport heapq"))
    book.cells[at(book, "setup")].source += "\nimport math"
    book.cells.append(new_code_cell("def helper():\n    return 1"))
    book.cells.append(new_code_cell("plots.bmi_regression_curves(knn_regress, ks=[2])"))
    run = sources(book)
    own = ["import math", "import heapq", RIGHT["k_nearest"], "def helper():\n    return 1"]
    assert [source for source in run if source in own] == own


def test_a_demonstration_runs_only_for_a_name_that_the_student_needs():
    book = notebook()
    assert not any("iris_split" in source for source in sources(book))
    book.cells.append(new_code_cell("def size():\n    return len(X_test)"))
    (kept,) = [source for source in sources(book) if "iris_split" in source]
    assert "plots." not in kept


def test_an_indented_trial_is_not_taken_for_the_rest_of_a_class():
    book = notebook()
    insert(book, "KNNClassifier", 1, new_code_cell("    model = KNNClassifier(1, max)"))
    assert rebuild(MASTER, as_bytes(book)).answers["KNNClassifier"] == RIGHT["KNNClassifier"]


def test_a_question_that_is_set_several_times_says_which_value_counts():
    book = notebook()
    for letter in "abc":
        duplicate(book, "q_vote_ties", second=f"q_vote_ties = '{letter}'")
    work = rebuild(MASTER, as_bytes(book))
    assert work.answers["q_vote_ties"].endswith("'a'") and "last value" in " ".join(work.notes)


@pytest.mark.parametrize("text", ["def k_nearest(d, k:\n    pass", "def nearest(d, k):\n    d[:k]"])
def test_a_broken_or_misnamed_answer_is_still_the_answer(text):
    work = rebuild(MASTER, mangled(answers={"k_nearest": text}))
    assert work.attempted == {"k_nearest"} and work.answers["k_nearest"] == text


@pytest.mark.parametrize("labels", [(), NO_LABELS])
def test_a_notebook_from_before_the_master_changed(labels):
    changed = copy.deepcopy(MASTER.notebook)
    changed.cells[at(changed, WRITTEN) - 1].source += "\n\nBe brief."
    stub = changed.cells[at(changed, "k_nearest")]
    stub.source = stub.source.replace('"""', '"""Reworded. ', 1)
    del changed.cells[at(changed, "k_nearest_edge")]
    master = replace(MASTER, notebook=changed, fingerprint="changed")
    assert_all_found(rebuild(master, mangled(*labels)))
    assert rebuild(master, mangled(*labels, answers={})).attempted == set()


def test_without_labels_the_cell_under_the_prompt_beats_a_later_trial():
    book = notebook()
    book.cells.append(new_code_cell("def k_nearest(d, k):\n    return 0"))
    for name in NO_LABELS:
        MANGLINGS[name](book)
    assert_all_found(rebuild(MASTER, as_bytes(book)))


def test_a_written_answer_that_happens_to_be_python_is_kept():
    data = mangled("written_as_code", *NO_LABELS, answers={WRITTEN: "Overfitting"})
    assert rebuild(MASTER, data).answers[WRITTEN] == "Overfitting"


def test_a_written_answer_typed_over_its_question_is_kept():
    book = notebook({})
    prompt = book.cells[at(book, WRITTEN) - 1]
    prompt.source = f"{prompt.source.splitlines()[0]}\n\n{ESSAY}"
    assert rebuild(MASTER, as_bytes(book)).answers[WRITTEN] == ESSAY


def test_scratch_code_is_not_a_written_answer():
    book = notebook({})
    book.cells[3:3] = [new_code_cell("# to do"), new_code_cell("print(np.argsort([1, 2]")]
    assert rebuild(MASTER, as_bytes(book)).attempted == set()


def test_other_text_is_kept_for_the_marker():
    book = notebook()
    book.cells.insert(1, new_markdown_cell("I worked with nobody."))
    work = rebuild(MASTER, as_bytes(book))
    assert (work.answers[WRITTEN], work.remarks) == (ESSAY, ("I worked with nobody.",))


@pytest.mark.parametrize(
    "link", ["attachment:a.png", "data:image/png;base64," + "A" * 2_000_000], ids=len
)
def test_a_picture_is_an_answer(link):
    work = rebuild(MASTER, mangled(answers={WRITTEN: f"![]({link})"}))
    assert work.attempted == {WRITTEN}


def test_half_a_surrogate_pair_does_no_harm():
    assert rebuild(MASTER, mangled(answers={WRITTEN: "a\ud800"})).answers[WRITTEN] == "a?"


def _with_cells(cells):
    return json.dumps({"cells": cells}).encode()


UNREADABLE = {
    "empty": lambda: b" \n",
    "cut short": lambda: mangled()[:5000],
    "a PDF": lambda: b"%PDF-1.7\n\xe2\xe3",
    "an HTML page": lambda: b"<!DOCTYPE html>\n<html>",
    "a zip": lambda: b"PK\x03\x04",
    "not JSON": lambda: RIGHT["k_nearest"].encode(),
    "no notebook cells": lambda: b"[1, 2]",
    "has no text": lambda: _with_cells([{"source": [1]}]),
    "none of this assignment": lambda: as_bytes(new_notebook(cells=[new_code_cell("x = 1")])),
    "bytes, and the limit": lambda: b" " * (reading.MOST_BYTES + 1),
    "levels of nesting": lambda: b"[" * 100_000,
    "opening brackets": lambda: b"[" + b"[]," * reading.MOST_BRACKETS + b"[]]",
    "cells, and the limit": lambda: _with_cells([{"source": ""}] * (reading.MOST_CELLS + 1)),
    "characters": lambda: mangled(answers={WRITTEN: "a" * reading.MOST_CHARACTERS}),
}


@pytest.mark.parametrize("cause", UNREADABLE)
def test_what_cannot_be_read_says_why(cause):
    with pytest.raises(Unreadable, match=cause):
        rebuild(MASTER, UNREADABLE[cause]())


@pytest.mark.parametrize("id", IDS)
def test_a_lesson_is_not_the_assignment_even_with_its_functions(id):
    lesson = json.loads(COURSE.lesson(id).read_bytes())
    lesson["cells"].append(new_code_cell(RIGHT["k_nearest"]))
    with pytest.raises(Unreadable, match="a lesson"):
        rebuild(MASTER, as_bytes(lesson))


@pytest.mark.parametrize("id", [id for id in IDS if id != MASTER.id])
@pytest.mark.parametrize("labels", [(), NO_LABELS])
def test_another_assignment_is_not_this_one_even_with_its_functions(id, labels):
    book = submission(master_of(id), master_of(id).solved_cells())
    book.cells.append(new_code_cell(RIGHT["majority_vote"]))
    for name in labels:
        MANGLINGS[name](book)
    with pytest.raises(Unreadable, match="another assignment"):
        rebuild(MASTER, as_bytes(book))


def test_any_field_may_hold_anything():
    rng = random.Random(1)
    junk = [None, 3, "", "\x00", [], ["("], {}, {"nbgrader": 1}, {"nbgrader": {"grade_id": []}}]
    junk += ["(" * 500, "-" * 50_000 + "1", "a." * 20_000 + "a", STUBS["k_nearest"], "nonlocal x"]
    original, read = mangled(), 0
    for _ in range(100):
        book = json.loads(original)
        for cell in rng.sample(book["cells"], 4):
            cell[rng.choice(["source", "metadata", "id", "cell_type"])] = rng.choice(junk)
        try:
            assert rebuild(MASTER, as_bytes(book)).answers.keys() == RIGHT.keys()
            read += 1
        except Unreadable as cause:
            assert "has no text" in str(cause)
    assert read > 40
