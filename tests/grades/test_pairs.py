"""pairs.toml: one notebook, graded and marked once, for two."""

import csv

import pytest

from classroom import ID, WRONG
from knn_helpers.errors import UserError
from knn_helpers.instructor.grades.export_sheet import export_sheet
from knn_helpers.instructor.grades.marking.pages import write_pages
from manglings import RIGHT, WRITTEN, as_bytes, notebook

SHEET = f"""Student,ID,SIS Login ID,Section,{ID} (7)
Points Possible,,,,36
"Roy, Ann",1,ann,A,
"Lee, Bob",2,bob@example.org,A,
"""
LATE = 'timezone = "UTC"\npercent_per_day = 50\n[03]\ndue = "2026-01-01 10:00"\n[03.days_late]\n'


def paired(room, text='03 = [["ann", "bob"]]', **work):
    (room.root / "pairs.toml").write_text(text)
    return room.grade(**{student: as_bytes(notebook(answers)) for student, answers in work.items()})


def exported(room):
    (room.root / "sheet.csv").write_text(SHEET)
    export_sheet(room.course, room.master, room.root / "sheet.csv", room.root / "up.csv")
    rows = list(csv.reader((room.root / "up.csv").read_text().splitlines()))[2:]
    return {row[1]: row[-1] for row in rows}


@pytest.mark.parametrize("other", [{}, {"bob": RIGHT}, {"bob": {}}], ids=["none", "same", "blank"])
def test_both_get_the_grade_and_the_feedback(room, other):
    assert paired(room, ann=RIGHT, **other).ran == 1
    assert "1 to mark" in write_pages(room.course, room.master)[0]
    room.mark("ann", WRITTEN, 2, "Well argued.")
    assert exported(room) == {"1": "35", "2": "35"}
    (partner,) = room.scores().keys() - {"ann"}
    assert "Well argued." in room.feedback(partner) and "by Roy, Ann" in room.feedback(partner)


@pytest.mark.parametrize(
    ("days", "grade"), [("ann = 1", "18"), ("bob = 1", "18"), ("ann = 1\nbob = 0", "36")]
)
def test_a_late_penalty_or_its_waiver_holds_for_both(room, days, grade):
    paired(room, ann=RIGHT)
    room.mark("ann", WRITTEN, 3)
    (room.root / "late.toml").write_text(LATE + days)
    assert exported(room) == {"1": grade, "2": grade}


def test_different_work_from_a_pair_is_asked_about(room):
    paired(room, ann=RIGHT, bob=WRONG)
    for row in room.scores().values():
        assert row["status"] == "needs_attention" and "different work" in row["notes"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('03 = ["ann", "bob"]', "write the pairs like"),
        ('03 = [["ann", "bob"], ["Ann", "cat"]]', "twice"),
        ('33 = [["ann", "bob"]]', "No single assignment"),
    ],
)
def test_a_faulty_list_is_refused(room, text, words):
    with pytest.raises(UserError, match=words):
        paired(room, text, ann=RIGHT)


def test_the_report_shows_alike_work_side_by_side_but_not_a_pair(room, page):
    text = (
        "The nieghbours <b>allways</b> drag the curve down like a wet blanket on a clothes line, "
    )
    copied = RIGHT | {WRITTEN: f"{text} and so it sags flat at both of its far ends."}
    paired(room, ann=RIGHT, cat=copied, dan=copied, eve=RIGHT | {WRITTEN: "It is the mean."})
    page.goto((room.course.grades(ID) / "report.html").as_uri())
    (listed,) = page.locator("details:has(.beside)").all()
    assert listed.locator("summary").inner_text() == "cat and dan"
    listed.locator("summary").click()
    left, right = listed.locator(".beside pre").all()[:2]
    assert "<b>allways</b>" in left.inner_text() and "<b>allways</b>" in right.inner_text()
    assert left.bounding_box()["y"] == right.bounding_box()["y"]
    assert room.scores()["cat"]["total"] == room.scores()["ann"]["total"]


def test_a_mark_stays_when_the_partner_hands_the_same_work_in_too(room):
    paired(room, bob=RIGHT)
    room.mark("bob", WRITTEN, 2, "Well argued.")
    for _ in range(2):
        assert not paired(room, ann=RIGHT).changes
        assert [row["total"] for row in room.scores().values()] == ["35", "35"]
        assert all("Well argued." in room.feedback(student) for student in ("ann", "bob"))


@pytest.mark.parametrize(("late", "early"), [("ann", "bob"), ("bob", "ann")])
def test_the_earlier_of_two_copies_decides_the_lateness(room, late, early):
    for student, day in {late: "2026-01-05", early: "2025-12-30"}.items():
        room.put(student, f"{ID}.ipynb", as_bytes(notebook(RIGHT)))
        room.put(student, "timestamp.txt", f"{day} 10:00:00 UTC".encode())
    paired(room)
    room.mark("ann", WRITTEN, 3)
    (room.root / "late.toml").write_text(LATE)
    assert exported(room) == {"1": "36", "2": "36"}
