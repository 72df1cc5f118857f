"""nbgrader's own commands, with the course's configuration."""

import os
import subprocess
import sys
from unittest.mock import Mock

import pytest

from classroom import ID, WRONG, TrustingGrader
from knn_helpers.instructor import nbgrader_plugins
from knn_helpers.instructor.authoring import release
from knn_helpers.instructor.authoring.leaks import secrets_in
from knn_helpers.instructor.scoring import grader
from manglings import AUTOMATIC, WRITTEN, at, mangled


def test_generate_assignment_gives_the_bytes_of_knn_release_also_after_collection(room):
    room.grade(ada=mangled())
    room.mark("ada", WRITTEN, 2)
    room.add_test()
    assert room.nbgrader("generate_assignment", ID, "--force")[0] == 0
    assert release.release(room.course, [room.master], check_only=True) == []
    assert [path.name for path in (room.root / "release" / ID).iterdir()] == [f"{ID}.ipynb"]
    assert room.nbgrader("autograde", ID)[0] == 0
    row = room.scores()["ada"]
    assert (row["status"], float(row["total"])) == ("graded", AUTOMATIC + 3)


def test_generate_assignment_refuses_a_mistyped_marker_and_keeps_the_release(room):
    before = room.course.release(ID).read_bytes()
    with room.editing_master() as book:
        cell = book.cells[at(book, "k_nearest_core")]
        cell.source = cell.source.replace("HIDDEN TESTS", "HIDDEN TEST")
    status, log = room.nbgrader("generate_assignment", ID, "--force")
    assert status == 1 and "cell k_nearest_core" in log and "Traceback" not in log
    assert room.course.release(ID).read_bytes() == before


def test_autograde_takes_one_student_and_shares_its_work_with_knn_grade(room):
    room.collect(ada=mangled(), bo=mangled(answers=WRONG))
    assert room.nbgrader("autograde", ID, "--student", "bo")[0] == 0
    assert [bool(row["total"]) for row in room.scores().values()] == [False, True]
    assert "Ran the code of 1." in room.nbgrader("autograde", ID)[1]
    assert "Ran the code of 2." in room.nbgrader("autograde", ID, "--force")[1]


def test_autograde_stops_where_it_cannot_confine_unless_told(room, monkeypatch):
    monkeypatch.setattr(nbgrader_plugins, "Grader", grader.Grader)
    monkeypatch.setattr(grader, "confinement_problem", lambda: "the kernel is too old")
    room.collect(ada=mangled(answers={}))
    status, log = room.nbgrader("autograde", ID)
    assert status == 1 and "too old" in log and "KnnAutograde.unconfined" in log
    assert not room.course.grades(ID).joinpath("scores.csv").exists()
    stand_in = Mock(wraps=TrustingGrader)
    monkeypatch.setattr(nbgrader_plugins, "Grader", stand_in)
    assert room.nbgrader("autograde", ID, "--KnnAutograde.unconfined=True")[0] == 0
    assert stand_in.call_args.kwargs["confined"] is False
    assert room.scores()["ada"]["total"] == "0"


@pytest.mark.parametrize("option", ["--no-execute", "--db=sqlite:///other.db"])
def test_autograde_refuses_options_that_it_would_not_honour(room, option):
    room.collect(ada=mangled())
    assert room.nbgrader("autograde", ID, option)[0] == 1
    assert not room.autograded("ada").exists()


def test_commands_fail_for_work_that_got_no_score_and_grade_the_rest(room):
    room.collect(ada=mangled(), cut=b"{")
    status, log = room.nbgrader("autograde", ID)
    assert status == 1 and "Needs attention: cut" in log and "Traceback" not in log
    assert float(room.scores()["ada"]["total"]) == AUTOMATIC
    status, log = room.nbgrader("autograde", ID, "--student", "ada")
    assert status == 0 and "cut" not in log.split()
    status, log = room.nbgrader("generate_feedback", ID)
    assert status == 0 and "no feedback: cut" in log


def test_generate_feedback_writes_our_page_with_the_latest_comment(room):
    room.grade(ada=mangled(answers={WRITTEN: "Because."}))
    room.mark("ada", WRITTEN, 1, "Because of what?")
    assert room.nbgrader("generate_feedback", ID)[0] == 0
    page = room.feedback("ada")
    assert "Because of what?" in page and "<script" not in page
    assert secrets_in(room.master, page) == []


def test_export_quotes_names_and_never_gives_zero_for_no_score(room):
    room.put("=1+1", f"{ID}.ipynb", mangled())
    room.put("=1+1", "timestamp.txt", b"2026-10-02 09:00:00 UTC")
    room.grade(blank=mangled(answers={}), broken=b"{")
    room.mark("=1+1", WRITTEN, 3)
    late = f'timezone = "UTC"\npercent_per_day = 25\n[{ID}]\ndue = "2026-10-01 17:00"'
    (room.root / "late.toml").write_text(late, encoding="utf-8")
    with room.gradebook() as book:
        book.add_student("absent", last_name="Doe, Jr.", first_name="@me")
    assert room.nbgrader("export")[0] == 0
    rows = room.scores(room.root / "grades.csv", "student_id")
    assert {student: (row["status"], row["score"]) for student, row in rows.items()} == {
        "'=1+1": ("graded", f"{0.75 * room.master.points:g}"),
        "absent": ("missing", ""),
        "blank": ("graded", "0"),
        "broken": ("needs_attention", ""),
    }
    assert (rows["absent"]["last_name"], rows["absent"]["first_name"]) == ("Doe, Jr.", "'@me")


def test_export_leaves_out_long_old_work_unless_asked(room):
    room.grade(ada=mangled(answers={}), bo=mangled(answers={}))
    for path in room.root.glob("submitted/ada/originals/*/*"):
        os.utime(path, (1e9, 1e9))

    def scores():
        return [
            row["score"] for row in room.scores(room.root / "grades.csv", "student_id").values()
        ]

    assert "--KnnExport.include_old=True" in room.nbgrader("export")[1]
    assert scores() == ["", "0"]
    room.nbgrader("export", "--KnnExport.include_old=True")
    assert scores() == ["0", "0"]


def test_validate_reports_a_failed_check(room):
    room.hand_in(ada=mangled(answers=WRONG))
    command = [sys.executable, "-P", "-m", "nbgrader", "validate", room.inbox / "ada.ipynb"]
    command.append("--Execute.timeout=300")
    said = subprocess.check_output(command, cwd=room.root, encoding="utf-8")
    assert "FAILED ON 1 CELL" in said and "check(knn_regress)" in said
