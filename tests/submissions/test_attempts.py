"""Which of a student's files counts, and that nothing is lost."""

import itertools
import json
import shutil
from datetime import UTC, datetime
from pathlib import Path

import pytest

from collecting_desk import Desk
from knn_helpers.errors import UserError
from knn_helpers.instructor.submissions import history, unpacking
from knn_helpers.instructor.submissions.class_list import class_list
from lms_makers import MASTER, moodle_name, notebook, work, write_folder

A, B, C, BLANK = work("a"), work("b"), work("c"), notebook({})
CUT, OWN_NAME = A[:900], f"{MASTER.id}.ipynb"
LESSON = json.dumps({"cells": [{"cell_type": "code", "source": "print(1)"}]}).encode()


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)


def moodle(**files):
    return {moodle_name("Ann Lee", 7, f"{name}.ipynb"): data for name, data in files.items()}


@pytest.mark.parametrize(
    "files, counts",
    [
        ({"a": BLANK, "b": A, "c": BLANK}, A),
        ({"a": LESSON, "b": A, "c": CUT}, A),
        ({"a": A, "b": json.dumps(json.loads(A), indent=1).encode()}, A),
        ({"a": BLANK, "b": BLANK}, BLANK),
        ({"a": A, ".ipynb_checkpoints/a-checkpoint": B}, A),
        ({"a": BLANK, ".ipynb_checkpoints/a-checkpoint": B}, B),
        ({"a": A, "b": B}, None),
        ({"a": BLANK, "b": CUT}, None),
    ],
    ids=range(8),
)
def test_within_one_attempt(desk, files, counts):
    desk.zip(moodle(**files))
    assert desk.chosen() == {"7": counts}


@pytest.mark.parametrize(
    "attempts, counts",
    [((A, B, C), C), ((A, BLANK), A), ((CUT, B), B), ((A, CUT), None), ((A, CUT, BLANK), None)],
    ids=range(5),
)
def test_canvas_zips_give_the_same_choice_in_any_order(tmp_path, attempts, counts):
    zips = [{f"lee_7_{99 + n}_hw-{n}.ipynb": data} for n, data in enumerate(attempts)]
    merged = [{name: data for files in zips for name, data in files.items()}]
    for number, order in enumerate([*itertools.permutations(zips), merged]):
        desk = Desk(tmp_path / str(number))
        for files in order:
            desk.zip(files)
        assert desk.chosen() == {"7": counts}


def test_without_an_order_the_later_zip_wins_and_an_old_one_changes_nothing(desk):
    first = moodle(hw=A) | {moodle_name("Bo Ek", 8): C}
    desk.zip(first)
    desk.zip(moodle(hw=B))
    assert desk.chosen() == {"7": B, "8": C}
    before = desk.state()
    assert "7: a later attempt was collected before" in desk.zip(first)
    assert desk.state() == before
    desk.zip(first | {moodle_name("Cy Ng", 9): C})  # Ann has gone back to her first version
    assert desk.chosen()["7"] == A


def test_a_folder_counts_when_it_changes_and_a_named_notebook_always(desk):
    for data in (A, B, A):
        desk.collect(folder := write_folder(desk.path / "class", {"ann.ipynb": data}))
        assert desk.chosen() == {"ann": data}
    for data in (C, B, C):
        desk.file("ann.ipynb", data)
        desk.collect(folder)
        assert desk.chosen() == {"ann": data}


@pytest.mark.parametrize("zips", [[moodle(a=A, b=B)], [moodle(a=A), moodle(a=CUT)]], ids=range(2))
def test_the_way_on_in_the_message_works_and_lasts_until_a_newer_attempt(desk, zips):
    for files in zips:
        desk.zip(files)
    assert not (desk.course.submitted("7", MASTER.id) / OWN_NAME).exists()
    desk.collect(desk.options("7")[A])
    for files in [*zips, zips[-1] | {moodle_name("Bo Ek", 8): C}]:
        desk.zip(files)
        assert desk.chosen()["7"] == A
    assert (desk.course.submitted("7", MASTER.id) / OWN_NAME).read_bytes() == A
    desk.zip(moodle(a=C))
    assert desk.chosen()["7"] == C


def test_only_a_readable_file_that_was_handed_in_can_be_chosen(desk):
    desk.zip(moodle(a=BLANK, b=CUT))
    folder = desk.options("7")[BLANK].parent
    with pytest.raises(UserError, match="cannot be graded"):
        desk.collect(next(folder.glob("*-b.ipynb")))
    with pytest.raises(UserError, match="not a file that was handed in"):
        desk.collect(folder / "record.json")


def test_a_mended_copy_keeps_the_lateness_of_what_it_stands_for(desk):
    desk.zip({"lee_7_1_hw.ipynb": A})
    late = {"lee_LATE_7_2_hw-1.ipynb": B[:900]}
    desk.zip(late)
    for data, is_late in ((B, True), (A, False)):
        desk.file("7.ipynb", data)
        desk.zip(late | {f"bo_8_{3 + is_late}_hw.ipynb": C})
        assert desk.chosen()["7"] == data
        assert desk.submissions()["7"].flagged_late == is_late


def test_what_nbgrader_collected_is_graded_and_never_overwritten(desk):
    files = {OWN_NAME: BLANK, "hw (1).ipynb": A, "timestamp.txt": b"2026-10-02 09:00:00.000000 UTC"}
    folder = desk.by_hand("ann", files)
    assert desk.chosen() == {"ann": A}
    assert desk.submissions()["ann"].submitted_at == datetime(2026, 10, 2, 9, tzinfo=UTC)
    desk.file("ann.ipynb", B)
    assert desk.chosen() == {"ann": B}
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == files
    desk.by_hand("ann", {"marker's notes.txt": b"Ask about the ties."})
    assert desk.chosen() == {"ann": B}


def test_files_changed_by_hand_are_followed(desk):
    folder = desk.by_hand("ann", {"a.ipynb": A, "b.ipynb": B})
    assert desk.chosen() == {"ann": None}
    (folder / "b.ipynb").unlink()
    assert desk.chosen() == {"ann": A}
    (folder / "a.ipynb").replace(folder / OWN_NAME)
    assert desk.chosen() == {"ann": A} and (folder / OWN_NAME).read_bytes() == A
    desk.by_hand("ann", {OWN_NAME: C})
    assert desk.chosen() == {"ann": C}
    shutil.rmtree(folder)
    assert desk.chosen() == {}
    assert {A, B, C} <= set(desk.state().values())


def test_nbgrader_sees_only_the_notebook_that_counts(desk):
    desk.zip(moodle(a=BLANK, b=A) | {moodle_name("Ann Lee", 7, "numpy.py"): b"1"})
    assert [p.name for p in desk.course.submitted("7", MASTER.id).rglob("*")] == [OWN_NAME]


def test_listing_the_class_writes_nothing_and_sees_what_was_put_there_by_hand(desk):
    desk.zip(moodle(a=BLANK, b=A))
    desk.by_hand("bo", {"a.ipynb": BLANK, "b.ipynb": B})
    before = desk.state()
    listed = {s.student: s.read() for s in class_list(desk.course, MASTER)}
    assert desk.state() == before
    assert listed == {"7": A, "bo": B} == desk.chosen()


@pytest.mark.parametrize("content", ["{", "[]", '{"format": 1}', '{"format": 2}'])
def test_a_record_that_cannot_be_read_costs_one_student_and_is_kept(desk, content):
    files = moodle(a=A) | {moodle_name("Bo Ek", 8): B}
    desk.zip(files)
    path = next(desk.course.root.glob("submitted/7/**/record.json"))
    path.write_text(content, encoding="utf-8")
    assert "7: not collected" in desk.zip(files)
    assert desk.chosen() == {"7": None, "8": B}
    assert path.read_text(encoding="utf-8") == content


def test_a_kill_at_any_write_and_a_rerun_give_the_same_state(tmp_path, monkeypatch):
    monkeypatch.setattr(history, "_now", lambda: "2026-10-02T09:00:00+00:00")

    def prepared(name):
        desk = Desk(tmp_path / name)
        desk.zip({"ann_1_1_hw.ipynb": A, "bo_2_2_hw.ipynb": A})
        desk.by_hand("3", {"hw (1).ipynb": A})
        return desk

    later = {
        "ann_1_5_hw.ipynb": B,
        "bo_2_6_hw.ipynb": CUT,
        "cy_3_7_x.ipynb": C,
        "di_4_8_x.ipynb": C,
    }
    unbroken, replace = prepared("unbroken"), Path.replace
    unbroken.zip(later)
    for fatal in itertools.count():
        desk, writes = prepared(str(fatal)), itertools.count()

        def dying(path, target, writes=writes, fatal=fatal):
            if next(writes) == fatal:
                raise KeyboardInterrupt
            return replace(path, target)

        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", dying)
            try:
                desk.zip(later)
                break
            except KeyboardInterrupt:
                pass
        desk.zip(later)
        assert desk.state() == unbroken.state()
    assert fatal > 10


def test_a_folder_that_cannot_be_written_holds_nobody_up(desk):
    desk.by_hand("ann", {OWN_NAME: A}).with_name("originals").write_bytes(b"")
    desk.by_hand("bo", {OWN_NAME: B})
    assert desk.chosen() == {"ann": A, "bo": B}


def test_a_download_has_the_digests_that_the_first_release_stored(desk, monkeypatch):
    """With others, an old download that is collected again would displace later attempts."""
    monkeypatch.setattr(unpacking, "MAX_FILE_BYTES", 100)
    desk.zip(
        {"lee_11_5_hw.ipynb": b"{}", "lee_11_6_plot.png": b"png", "lee_11_7_film.mp4": b"0" * 101}
    )
    (path,) = desk.course.root.glob("submitted/11/**/record.json")
    assert json.loads(path.read_bytes())["brought_by"] == {"713ece5ff77e8402": "4fe2033c1c543197"}
