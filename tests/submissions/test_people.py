"""One person keeps one row, and two never share one, whatever the order of collecting."""

from dataclasses import replace

import pytest

from collecting_desk import Desk
from knn_helpers.instructor.lms.sheet import Enrolled
from knn_helpers.instructor.submissions.class_list import class_list
from knn_helpers.instructor.submissions.people import across_assignments
from knn_helpers.instructor.submissions.roster import Roster, save_roster
from lms_makers import MASTER, moodle_name, work

NEXT = replace(MASTER, id="04_weighted_knn")


def people(desk):
    classes = {master.id: class_list(desk.course, master) for master in (MASTER, NEXT)}
    names = {(id, s.student): s.name for id, everyone in classes.items() for s in everyone}
    return sorted([names[item] for item in ids.items()] for ids in across_assignments(classes))


@pytest.mark.parametrize("order", [1, -1])
def test_work_filed_under_a_moodle_number_is_not_the_next_holders(tmp_path, order):
    desk = Desk(tmp_path)
    save_roster(desk.course, MASTER.id, Roster((Enrolled("Moodle", "101", "Ann Lee", ("a@x",)),)))
    steps = [
        lambda: desk.file("mail.ipynb", work("a"), student="101"),
        lambda: desk.zip({moodle_name("Bob Ek", 101): work("b")}, NEXT),
    ]
    for step in steps[::order]:
        step()
    assert people(desk) == [["Ann Lee"], ["Bob Ek"]]


@pytest.mark.parametrize(
    "lms, file", [("Canvas", "ekbob_102_5_hw.ipynb"), ("Moodle", moodle_name("Bob Ek", 102))]
)
def test_a_missing_student_is_the_one_who_hands_in_the_next_assignment(tmp_path, lms, file):
    desk = Desk(tmp_path)
    save_roster(desk.course, MASTER.id, Roster((Enrolled(lms, "102", "Bob Ek", ("b@x",)),)))
    desk.zip({file: work("b")}, NEXT)
    assert [len(names) for names in people(desk)] == [2]
