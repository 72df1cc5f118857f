"""No command destroys the last copy of a mark."""

import re
import shutil

import pytest

from classroom import ID
from knn_helpers.errors import UserError
from knn_helpers.instructor.grades.gradebook.backups import KEPT
from knn_helpers.instructor.grades.handing_out import hand_out
from manglings import AUTOMATIC, WRITTEN, mangled


@pytest.fixture
def marked(room):
    room.grade(ada=mangled())
    room.mark("ada", WRITTEN, 2, "The only copy.")
    room.publish()
    return room


def files(room):
    return {path: path.read_bytes() for path in room.root.rglob("*") if path.is_file()}


@pytest.mark.parametrize("remade", ["", "empty file", "by nbgrader"])
def test_a_lost_gradebook_stops_every_command_and_a_copy_brings_it_back(marked, remade):
    marked.course.gradebook.unlink()
    before = files(marked)
    if remade == "empty file":
        marked.course.gradebook.touch()
    elif remade:
        marked.gradebook().close()
    commands = [
        marked.publish,
        marked.grade,
        lambda: hand_out(marked.course, [marked.master]),
    ]
    for command in commands:
        with pytest.raises(UserError, match="gradebook.db is missing") as refusal:
            command()
    assert marked.course.gradebook.exists() == bool(remade)
    assert before.items() <= files(marked).items()
    copy = re.search(r"copy (\S+) to gradebook.db", str(refusal.value))[1]
    shutil.copy(marked.root / copy, marked.course.gradebook)
    marked.grade()
    assert marked.scores()["ada"]["total"] == f"{AUTOMATIC + 2:g}"
    assert "The only copy." in marked.feedback("ada")


def test_the_way_to_start_again_works(marked, tmp_path):
    marked.course.gradebook.unlink()
    for path in (marked.root / "feedback", marked.course.grades(ID) / "scores.csv"):
        shutil.move(path, tmp_path)
    marked.grade()
    assert marked.scores()["ada"]["status"] == "needs_marking"


def test_only_new_marks_make_a_copy_and_a_few_are_kept(marked):
    def copies():
        return sorted(marked.root.glob("backups/*.db"))

    first = copies()
    marked.grade()
    assert copies() == first and len(first) == 1
    for tenths in range(KEPT + 1):
        marked.mark("ada", WRITTEN, tenths / 10)
        marked.publish()
    assert len(copies()) == KEPT and first[0] not in copies()


def test_publishing_leaves_the_gradebook_as_it_is(marked):
    before = marked.course.gradebook.read_bytes()
    marked.publish()
    assert marked.course.gradebook.read_bytes() == before
