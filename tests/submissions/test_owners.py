"""Whose work it is when no LMS says so, and the question when the names do not."""

import csv
import shlex

import pytest

from collecting_desk import Desk
from knn_helpers.errors import UserError
from knn_helpers.instructor.sandbox.confinement import confinement_problem
from lms_makers import MASTER, knn_here, work, write_folder, zipped
from support import copy_course

A, B, C, ID = work("a"), work("b"), work("c"), MASTER.id
EXPORT = b"# In[1]:\nfrom knn_helpers import check\n\ndef k_nearest(distances, k):\n    return []\n"
NAMELESS = [
    *(ID, f"{ID} (1)", f"{ID}-Copy1", f"Copy of {ID}", "03", "03 (2)", "hw", "HW3", "hw_3_1_final"),
    *(
        "Assignment 3",
        "a3",
        "Untitled12",
        "KnnFromScratch_v2",
        "my solutions",
        "Aufgabe3",
        "kNN_hw3v2",
        "k-nearest neighbours",
        "myHomework",
    ),
]


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)


def hand_in(desk, form, files, name="class"):
    if form == "zip":
        return desk.file(f"{name}.zip", zipped(files))
    return desk.collect(write_folder(desk.path / name, files))


@pytest.mark.parametrize("form", ["zip", "folder"])
@pytest.mark.parametrize("around", ["", "class/", "monday/x/"])
@pytest.mark.parametrize("size", [2, 5])
@pytest.mark.parametrize("pattern", [ID + "_{}", "{}_" + ID, "hw3-{}"])
def test_files_named_after_the_assignment_and_a_student(desk, form, around, size, pattern):
    works = {pattern.format(who): work(who) for who in ["ann", "bob", "cy", "1234", "李"][:size]}
    hand_in(desk, form, {f"{around}{stem}.ipynb": data for stem, data in works.items()})
    assert desk.chosen() == works


@pytest.mark.parametrize("form", ["zip", "folder"])
@pytest.mark.parametrize(
    "files",
    [
        {"zoe/hw.ipynb": A},
        {"week 3/zoe/src/hw.ipynb": A},
        {"2026-10-02/zoe.ipynb": A},
        {"zoe/hw3_zoe.ipynb": A},
        {"zoe/hw.ipynb": A, "zoe/plots.pdf": b"%PDF", "zoe/helpers.py": b""},
        {"zoe.ipynb": A, "helpers.py": b"", ".ipynb_checkpoints/zoe-checkpoint.ipynb": B},
    ],
    ids=range(6),
)
def test_one_student_has_the_one_name_that_says_who(desk, form, files):
    hand_in(desk, form, files)
    assert desk.chosen() == {"zoe": A}


@pytest.mark.parametrize("name", NAMELESS)
def test_two_emailed_files_with_one_name_that_says_nothing(desk, name):
    for student, data in {"ann": A, "bob": B}.items():
        before = desk.state()
        with pytest.raises(UserError, match="--student STUDENT"):
            desk.file(f"{name}.ipynb", data)
        assert desk.state() == before
        desk.file(f"{name}.ipynb", data, student)
    assert desk.chosen() == {"ann": A, "bob": B}


@pytest.mark.parametrize("name", ["ann", "3", "2026001", "hw42", "s3", "Lee, Ann", f"{ID}_ann"])
def test_a_file_named_after_a_student_is_their_next_attempt(desk, name):
    desk.file(f"{name}.ipynb", A)
    assert f"replaces earlier work of {name}" in desk.file(f"{name}.ipynb", B)
    assert desk.chosen() == {name: B}


@pytest.mark.parametrize("form", ["zip", "folder"])
@pytest.mark.parametrize(
    "name, files",
    [
        ("class", {"hw.ipynb": A}),
        ("class", {"zoe/penguins.ipynb": A}),
        ("class", {"ann.ipynb": A, "bob.ipynb": B, f"{ID}.ipynb": C}),
        ("class", {"ann.ipynb": A, f"{ID}.py": EXPORT}),
        ("monday", {f"{ID}.ipynb": A, f"{ID} (1).ipynb": B}),
        ("monday", {"section 1/ann.ipynb": A, "section 2/bob.ipynb": B}),
    ],
    ids=range(6),
)
def test_where_it_would_have_to_guess_nothing_is_stored(desk, form, name, files):
    with pytest.raises(UserError, match="Whose work"):
        hand_in(desk, form, files, name)
    assert desk.state() == {}


@pytest.mark.parametrize("form", ["zip", "folder"])
def test_a_nameless_notebook_in_a_download_is_asked_about_and_holds_nobody_up(desk, form):
    printed = hand_in(desk, form, {"lee_11_5_hw.ipynb": A, "bo_12_7_hw.ipynb": B, "hw.ipynb": C})
    assert "Not collected: hw.ipynb" in printed and "--student" in printed
    assert desk.chosen() == {"11": A, "12": B}


def test_a_zip_names_its_student_unless_its_notebook_names_another(desk):
    desk.file("zoe.zip", zipped({f"{ID}/hw.ipynb": A}))
    with pytest.raises(UserError, match="could be penguins or bob"):
        desk.file("bob.zip", zipped({"penguins.ipynb": B}))
    desk.file("bob.zip", zipped({"penguins.ipynb": B}), "bob")
    assert desk.chosen() == {"zoe": A, "bob": B}


def test_student_repairs_an_lms_attempt_and_does_not_take_a_download(desk):
    download = {"lee_LATE_11_5_hw.pdf": b"%PDF", "bo_12_7_hw.ipynb": B}
    desk.zip(download)
    assert "--student 11`" in desk.submissions()["11"].way_on
    desk.collect(write_folder(desk.path / "mail", {"hw.ipynb": A}), student="11")
    with pytest.raises(UserError, match="several students"):
        desk.file("all.zip", zipped(download), "11")
    assert desk.chosen() == {"11": A, "12": B} and desk.submissions()["11"].flagged_late


def test_student_moves_work_that_was_filed_under_a_wrong_name(desk):
    desk.file("ann.ipynb", A)
    (kept,) = desk.course.root.glob("submitted/ann/originals/*/*.ipynb")
    desk.collect(kept, student="../bob")
    assert list(desk.chosen().values()) == [A, A]


@pytest.mark.parametrize("form", ["zip", "folder"])
def test_work_that_is_no_notebook_has_a_row_that_says_so(desk, form):
    files = {"bob.py": EXPORT, "cy/hw.py": EXPORT, "di.txt": EXPORT, "ed.odt": b"PK\x03\x04"}
    helpers = {"helpers.py": EXPORT, "notes.txt": b"Ask Ed."}
    printed = hand_in(desk, form, {"ann.ipynb": A} | files | helpers)
    desk.file("flo.py", EXPORT)
    assert desk.chosen() == {"ann": A} | dict.fromkeys(["bob", "cy", "di", "ed", "flo"])
    found = desk.submissions()
    assert all("is a Python script" in found[who].problem for who in ("bob", "cy", "flo"))
    assert "not a notebook" in found["di"].problem and "office document" in found["ed"].problem
    assert "Not collected: helpers.py" in printed


def test_nothing_in_a_download_is_dropped_without_a_word(desk):
    files = {"lee_11_5_hw.ipynb": A, "lee_11_6_plot.png": b"png", "bo_12_7_hw.ipynb": B}
    printed = desk.zip(files | {"notes.txt": b"", "cy.ipynb": C, ".DS_Store": b""})
    assert "Not collected: notes.txt" in printed and "passed over: 1" in printed
    assert desk.chosen() == {"11": A, "12": B, "cy": C}
    assert "plot.png" in desk.submissions()["11"].notes[0]
    assert set(files.values()) <= set(desk.state().values())


def test_the_command_in_the_question_answers_it(tmp_path):
    course = copy_course(tmp_path / "my course", ID)
    path = write_folder(tmp_path / "Ann's $mail", {"hw (1).ipynb": A}) / "hw (1).ipynb"
    options = ["--unconfined"] * bool(confinement_problem())
    with pytest.raises(UserError) as question:
        knn_here("grade", "03", path, "--course", course.root, *options)
    (command,) = (line for line in str(question.value).splitlines() if "knn grade" in line)
    with pytest.raises(UserError, match="in the place of STUDENT"):
        knn_here(*shlex.split(command)[1:])
    knn_here(*shlex.split(command)[1:-1], "ann", *options)
    with (course.grades(ID) / "scores.csv").open(encoding="utf-8-sig") as table:
        assert [(row["student"], row["status"]) for row in csv.DictReader(table)] == [
            ("ann", "graded")
        ]
