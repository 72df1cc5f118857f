"""The files that a notebook finds beside it when it is graded."""

import pytest

from collecting_desk import Desk
from lms_makers import moodle_name, notebook, work, zipped

A, B, OLD, NEW = work("a"), work("b"), b"K = 1", b"K = 2"
BESIDE = {"helpers.py": NEW, "data/points.csv": b"1,2"}


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)


def beside(desk, student):
    return desk.submissions()[student].read_files()


def within(folder, files):
    return {folder + name: data for name, data in files.items()}


@pytest.mark.parametrize("folder", ["", "src/", "my work/v2/"])
@pytest.mark.parametrize("form", ["folder", "own zip", "zip in Moodle", "zip in zip", "by hand"])
def test_files_are_found_from_the_notebooks_folder(desk, form, folder):
    files = within(folder, {"hw.ipynb": A} | BESIDE)
    if form == "folder":
        desk.folder(within("7/", files) | {"8/hw.ipynb": B, "8/other.py": OLD})
    elif form == "own zip":
        desk.file("7.zip", zipped(files))
    elif form == "by hand":
        desk.by_hand("7", files)
    else:
        data = zipped({"inner.zip": zipped(files)} if form == "zip in zip" else files)
        desk.zip({moodle_name("Ann Lee", 7, "work.zip"): data})
    found = beside(desk, "7")
    assert found.items() >= BESIDE.items() and "other.py" not in found


def test_a_lone_notebook_keeps_the_modules_in_its_folder_and_nothing_else(desk):
    importing = notebook({"k_nearest": "from mine import k_nearest"})
    desk.folder({"ann.ipynb": importing, "mine.py": OLD, "helpers.py": NEW, "grades.csv": b""})
    assert desk.chosen() == {"ann": importing}
    assert beside(desk, "ann") == {"mine.py": OLD, "helpers.py": NEW}


def test_the_nearer_of_two_files_with_one_name_is_found(desk):
    desk.file("7.zip", zipped({"src/hw.ipynb": A, "src/helpers.py": NEW, "helpers.py": OLD}))
    assert beside(desk, "7") == {"helpers.py": NEW}


def test_helpers_that_were_zipped_apart_from_the_notebook(desk):
    desk.zip({"lee_7_1_hw.ipynb": A, "lee_7_2_extra.zip": zipped(BESIDE)})
    assert beside(desk, "7") == BESIDE | {"extra.zip": zipped(BESIDE)}


def test_canvas_numbers_a_second_upload(desk):
    desk.zip({"lee_7_1_hw.ipynb": A, "lee_7_2_helpers.py": OLD})
    desk.zip({"lee_7_3_hw-1.ipynb": B, "lee_7_4_helpers-1.py": NEW})
    assert beside(desk, "7")["helpers.py"] == NEW


@pytest.mark.parametrize(
    "first",
    [
        {"hw.ipynb": A} | BESIDE,
        within("v1/", {"hw.ipynb": A} | BESIDE),
        {"v1.zip": zipped(within("src/", {"hw.ipynb": A} | BESIDE))},
    ],
    ids=["loose", "folder", "zip"],
)
def test_an_earlier_attempts_files_are_found(desk, first):
    desk.zip({moodle_name("Ann Lee", 7, name): data for name, data in first.items()})
    desk.file("7.ipynb", B)
    assert desk.chosen() == {"7": B} and beside(desk, "7") == BESIDE


def test_the_instructors_file_wins_until_it_is_removed(desk):
    desk.zip({"lee_7_1_hw.ipynb": A, "lee_7_2_helpers.py": OLD})
    folder = desk.by_hand("7", BESIDE)
    assert desk.chosen() == {"7": A} and beside(desk, "7") == BESIDE
    (folder / "helpers.py").unlink()
    assert beside(desk, "7")["helpers.py"] == OLD


def test_a_later_attempt_wins_over_what_nbgrader_collected(desk):
    desk.by_hand("ann", {"hw.ipynb": A, "helpers.py": OLD, "timestamp.txt": b"2026-10-02 09:00"})
    assert beside(desk, "ann") == {"helpers.py": OLD}
    desk.folder({"ann/hw.ipynb": B, "ann/helpers.py": NEW})
    assert beside(desk, "ann") == {"helpers.py": NEW}
