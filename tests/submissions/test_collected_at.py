"""When work was collected, which tells last term's from this term's."""

import json
import os
from datetime import UTC, datetime, timedelta

import pytest

from collecting_desk import Desk
from knn_helpers.instructor.submissions import history
from lms_makers import moodle_name, work, write_folder

A, B, LONG_AGO = work("a"), work("b"), datetime(2020, 1, 1, tzinfo=UTC)
DOWNLOAD = {moodle_name("Ann Lee", 7): A, moodle_name("Bo Ek", 8): B}
SECOND = timedelta(seconds=2)  # a disk's clock is coarser than Python's


def date_files(desk, time):
    for path in desk.course.root.glob("submitted/**/*"):
        os.utime(path, (time.timestamp(), time.timestamp()))


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """A class that was collected long ago."""
    desk = Desk(tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(history, "_now", LONG_AGO.isoformat)
        desk.zip(DOWNLOAD)
        desk.collect(write_folder(tmp_path / "inbox", {"cy.ipynb": A}))
        desk.by_hand("di", {"hw.ipynb": A, "timestamp.txt": b"2020-01-01 00:00"})
        desk.submissions()
    date_files(desk, LONG_AGO)
    return desk


def new(desk):
    return {s.student for s in desk.submissions().values() if s.collected_at != LONG_AGO}


def test_new_work_has_the_time_of_collection(desk):
    start = datetime.now(UTC)
    desk.file("7.ipynb", B)
    assert start - SECOND <= desk.submissions()["7"].collected_at <= datetime.now(UTC)
    assert new(desk) == {"7"}


def test_copying_the_course_does_not_make_work_new(desk):
    date_files(desk, datetime.now(UTC))
    assert new(desk) == set()


def test_a_record_without_the_time_has_that_of_its_original(desk):
    for path in desk.course.root.glob("submitted/**/record.json"):
        content = json.loads(path.read_bytes())
        for attempt in content["attempts"]:
            del attempt["collected"]
        path.write_text(json.dumps(content), encoding="utf-8")
    desk.zip(DOWNLOAD)
    assert new(desk) == set()


def test_collecting_the_same_work_again_does_not_make_it_new(desk):
    desk.zip(DOWNLOAD)
    desk.folder(DOWNLOAD)
    desk.collect(write_folder(desk.path / "inbox", {"ed.ipynb": B}))
    desk.folder({"cy.ipynb": A})
    desk.file("7.ipynb", A)
    desk.file("hw.ipynb", A, "di")
    assert new(desk) == {"ed"}


def test_the_same_work_is_new_when_it_is_handed_in_again(desk):
    printed = desk.zip({moodle_name("Ann Lee", 7): A, moodle_name("Flo Wu", 9): B})
    desk.by_hand("di", {"timestamp.txt": b"2026-10-02 09:00"})
    assert "1 new, 1 unchanged" in printed and new(desk) == {"7", "9", "di"}
