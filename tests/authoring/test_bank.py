"""A bank is a folder, a single file, or both."""

import shutil

import pytest
from nbgrader.utils import find_all_files
from traitlets.config import PyFileConfigLoader

from knn_helpers.errors import UserError
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.authoring.release import checked_master, release
from support import IDS, copy_course, master_of

ID = "02_distances"
OWN = """
def _twice(a):
    return 2 * _gaps(a, [0])

def doubled(a, b):
    return _twice(a)

ENTRIES.append(Exercise("euclidean", "Mine", [Example([1], [2], rule="")], None, [doubled], []))
"""


@pytest.fixture
def course(tmp_path):
    return copy_course(tmp_path, ID)


@pytest.mark.parametrize("id", IDS)
def test_a_banked_answer_is_lifted_without_the_rest_of_the_bank(id):
    master = master_of(id)
    for task, exercise in master.exercises():
        for answer in (exercise.wrong[0], exercise.right[0]):
            source = master.bank.as_answer(answer, task.name)
            assert "Example(" not in source and source.count("import numpy") <= 1
            assert callable(master.run_answers({task.name: source})[task.name])


def test_a_single_file_beside_the_folder_replaces_an_entry_and_may_use_shared_steps(course):
    course.bank(ID).write_text(OWN)
    master = Master.load(course, ID)
    assert master.bank.entries.keys() == master_of(ID).bank.entries.keys()
    source = master.bank.as_answer(master.bank.entries["euclidean"].wrong[0], "euclidean")
    exec(source, cell := {})
    assert cell["euclidean"]([4], [1]) == [8]


def test_a_helper_belongs_to_its_own_file(course):
    with (course.bank_folder(ID) / "hamming.py").open("a") as file:
        file.write("\n_scaled = None\n")
    assert release(course, [checked_master(course, ID)], check_only=True) == []


def test_a_copy_of_an_exercise_is_refused_and_a_hidden_file_is_not_read(course):
    folder = course.bank_folder(ID)
    (folder / "._hamming.py").write_bytes(b"\0\5\26\7")
    assert Master.load(course, ID).fingerprint == master_of(ID).fingerprint
    shutil.copy(folder / "hamming.py", folder / "hamming-Copy1.py")
    with pytest.raises(UserError, match="hamming-Copy1.py and hamming.py both have"):
        Master.load(course, ID)


@pytest.mark.parametrize("name", ["shared.py", "hamming.py", "questions.py"])
def test_every_file_counts_in_the_digest_and_is_named_when_it_fails(course, name):
    path = course.bank_folder(ID) / name
    for line, is_same in (("# A remark.", True), ("MORE = 1", False)):
        path.write_text(f"{path.read_text()}\n{line}\n")
        assert (Master.load(course, ID).bank.code == master_of(ID).bank.code) == is_same
    path.write_text(f"{path.read_text()}\nnothing\n")
    with pytest.raises(UserError, match=f"{name} does not load: NameError"):
        Master.load(course, ID)


def test_nbgrader_would_copy_no_file_of_the_bank(course):
    course.bank(ID).write_text("")
    config = PyFileConfigLoader("nbgrader_config.py", str(course.root)).load_config()
    copied = find_all_files(str(course.master(ID).parent), config.CourseDirectory.ignore)
    assert copied == [str(course.master(ID))]
