"""Marks, regrades and resubmissions."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from nbgrader.api import MissingEntry

from classroom import ID, WRONG, TrustingGrader
from knn_helpers.errors import UserError
from knn_helpers.instructor.grades import digests, grading
from knn_helpers.instructor.grades.gradebook.cells import register
from knn_helpers.instructor.lms.spreadsheet import as_text
from knn_helpers.instructor.scoring.verdicts import Ungraded
from manglings import AUTOMATIC, ESSAY, MASTER, RIGHT, WRITTEN, at, mangled

REGRESS = next(task.points for task in MASTER.tasks if task.name == "knn_regress")


@pytest.fixture
def marked(room):
    room.grade(ada=mangled(), bo=mangled(answers=WRONG))
    room.mark("ada", WRITTEN, 2, "Say more about the edges.")
    return room


def standing(room, student):
    row = room.scores()[student]
    return row["status"], float(row["total"]) if row["total"] else None


def assert_mark_stands(room, total=AUTOMATIC + 2):
    assert standing(room, "ada") == ("graded", total)
    assert "Say more about the edges." in room.feedback("ada")
    with room.gradebook() as book:
        submission = book.find_submission(ID, "ada")
        assert (submission.score, submission.needs_manual_grade) == (total, False)


def assert_no_score(room, student):
    row = room.scores()[student]
    assert row["status"] == "needs_attention" and row["notes"]
    assert {row[column] for column in [*RIGHT, "total"]} == {""}
    assert not room.course.feedback(student, ID).exists()
    assert not room.autograded(student).exists()


def test_a_mark_is_published_and_unchanged_work_is_not_run_again(marked):
    assert standing(marked, "ada") == ("needs_marking", AUTOMATIC)
    assert marked.scores()["ada"][WRITTEN] == ""
    with marked.editing_master() as book:
        book.cells[0].source += "\n\nGood luck."
    summary = marked.grade()
    assert (summary.ran, summary.changes) == (0, {})
    assert_mark_stands(marked)


def test_a_new_grader_or_force_runs_everything_again(marked, monkeypatch):
    assert grading.grade(marked.course, marked.master, TrustingGrader(), force=True).ran == 2
    monkeypatch.setattr(digests, "_grader_digest", lambda: "another version")
    assert marked.grade().ran == 2
    assert_mark_stands(marked)


def test_an_added_test_counts_and_the_changes_are_listed_once(marked):
    marked.add_test()
    with pytest.raises(UserError, match=f"Run `knn grade {ID}`"):
        marked.publish()
    summary = marked.grade()
    assert summary.changes == {"ada": (AUTOMATIC + 2, AUTOMATIC + 3)}
    assert f"Changed: ada, from {AUTOMATIC + 2:g} to {AUTOMATIC + 3:g}." in summary.lines()
    assert_mark_stands(marked, AUTOMATIC + 3)
    assert float(marked.scores()["bo"]["max"]) == MASTER.points + 1
    assert marked.grade().changes == {}


def test_mended_and_removed_tests_and_changed_points(marked):
    with marked.editing_master() as book:
        mended = book.cells[at(book, "knn_regress_core")]
        mended.source = (
            "### BEGIN HIDDEN TESTS\nknn_regress([[0]], [1], [[0]], 1)\n### END HIDDEN TESTS"
        )
        mended.metadata.nbgrader.points = REGRESS + 1
        del book.cells[at(book, "knn_regress_edge")]
    assert marked.grade().changes["bo"] == (AUTOMATIC - REGRESS, AUTOMATIC + 1)
    assert_mark_stands(marked, AUTOMATIC + 3)


@pytest.mark.parametrize("maxima", [[6], [1.5], [0, 6], [6, 3]], ids=str)
def test_a_mark_keeps_its_share_of_a_changed_maximum_and_that_is_said(marked, maxima):
    total = AUTOMATIC + 2
    for most in maxima:
        with marked.editing_master() as book:
            book.cells[at(book, WRITTEN)].metadata.nbgrader.points = most
        before, total = total, AUTOMATIC + 2 * most / 3
        assert marked.grade().changes == {"ada": (before, total)}
    assert_mark_stands(marked, total)
    assert f"counts as {2 * most / 3:g} of {most:g}" in marked.scores()["ada"]["notes"]
    assert marked.grade().changes == {}


def test_a_mark_above_the_maximum_is_the_maximum_everywhere(marked):
    marked.mark("ada", WRITTEN, 5)
    marked.publish()
    assert standing(marked, "ada") == ("graded", AUTOMATIC + 3)
    for _ in range(2):
        assert marked.grade().changes == {}
        assert_mark_stands(marked, AUTOMATIC + 3)
        assert "was 5, above the maximum" in marked.scores()["ada"]["notes"]


def test_a_changed_answer_has_new_rows_that_an_open_page_cannot_reach(marked):
    def ids():
        with marked.gradebook() as book:
            notebook = book.find_submission_notebook(ID, ID, "ada")
            return {(row.name, row.id) for row in [*notebook.grades, *notebook.comments]}

    before = ids()
    marked.grade(ada=mangled(answers=RIGHT | {WRITTEN: "Second thoughts."}))
    assert [name for name, _ in before - ids()] == [WRITTEN] * 2


def test_an_override_and_extra_credit_outlast_a_regrade(marked):
    marked.mark("bo", "knn_regress_core", 1, extra=0.5)
    marked.add_test()
    marked.grade()
    assert marked.scores()["bo"]["knn_regress"] == "1.5"


def test_marks_come_back_with_a_cell_that_was_removed_by_mistake(marked):
    original = marked.course.master(ID).read_bytes()
    with marked.editing_master() as book:
        del book.cells[at(book, WRITTEN)]
    marked.grade()
    assert standing(marked, "ada") == ("graded", AUTOMATIC)
    marked.course.master(ID).write_bytes(original)
    marked.grade()
    assert_mark_stands(marked)


def test_a_cell_that_went_and_came_between_two_runs_is_no_zero(marked):
    original = marked.course.master(ID).read_bytes()
    with marked.editing_master() as book:
        del book.cells[at(book, WRITTEN)]
    register(marked.course, marked.master)
    marked.course.master(ID).write_bytes(original)
    with pytest.raises(UserError, match="Run `knn grade"):
        marked.publish()
    assert marked.grade().ran == 0
    assert_mark_stands(marked)


def test_a_resubmission_without_its_test_cells_keeps_no_stale_score(marked):
    answers = WRONG | {"majority_vote": "def majority_vote(labels):\n    return None"}
    summary = marked.grade(ada=mangled("tests_deleted", answers=answers))
    row = marked.scores()["ada"]
    assert (summary.ran, row["majority_vote"], row["knn_regress"]) == (1, "0", "0")
    assert_mark_stands(marked, float(row["total"]))


def test_a_changed_answer_waits_again_and_its_old_mark_is_on_record(marked):
    assert marked.grade(ada=mangled(answers=RIGHT | {WRITTEN: "Second thoughts."})).ran == 0
    marked.grade()
    assert standing(marked, "ada") == ("needs_marking", AUTOMATIC)
    assert "was marked 2" in marked.scores()["ada"]["notes"]
    assert "Say more about the edges." not in marked.feedback("ada")
    shown = marked.autograded("ada").read_text(encoding="utf-8")
    assert "Say more about the edges." in shown
    assert "Second thoughts." in shown and ESSAY.splitlines()[0] in shown
    marked.mark("ada", WRITTEN, 3, "Say more about the edges.")
    marked.grade()
    assert_mark_stands(marked, AUTOMATIC + 3)


def test_an_override_goes_with_the_code_that_it_was_for(marked):
    marked.mark("bo", WRITTEN, 1)
    marked.mark("bo", "knn_regress_core", 1)
    marked.grade(bo=mangled())
    assert standing(marked, "bo") == ("graded", AUTOMATIC + 1)


def test_an_unreadable_resubmission_leaves_no_score_and_loses_no_mark(marked):
    assert marked.grade(ada=mangled()[:999]).changes == {"ada": (AUTOMATIC + 2, None)}
    assert_no_score(marked, "ada")
    with marked.gradebook() as book, pytest.raises(MissingEntry):
        book.find_submission(ID, "ada")
    marked.grade(ada=mangled("imports_deleted"))
    assert_mark_stands(marked)


def test_a_fault_of_the_grader_is_no_score_and_is_tried_again(marked, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(TrustingGrader, "judge", lambda *_: Ungraded("The judge fell over."))
        grading.grade(marked.course, marked.master, TrustingGrader(), force=True)
    assert_no_score(marked, "ada")
    assert marked.grade().ran == 2
    assert_mark_stands(marked)


def test_work_that_is_collected_but_not_graded_has_no_score(marked):
    marked.collect(ada=mangled(answers=WRONG), cy=mangled())
    shown = marked.autograded("ada").read_bytes()
    marked.publish()
    assert marked.autograded("ada").read_bytes() == shown  # only grading rewrites it
    shutil.rmtree(marked.root / "autograded")
    assert_no_score(marked, "ada")
    assert_no_score(marked, "cy")


def test_a_student_who_is_taken_out_of_submitted_and_put_back(marked, tmp_path):
    shutil.move(marked.root / "submitted" / "ada", tmp_path)
    assert marked.grade().changes == {"ada": (AUTOMATIC + 2, None)}
    assert list(marked.scores()) == ["bo"] and not marked.course.feedback("ada", ID).exists()
    shutil.move(tmp_path / "ada", marked.root / "submitted")
    marked.grade()
    assert_mark_stands(marked)


def test_deleted_output_is_made_again(marked):
    for folder in ("autograded", "feedback", "grades"):
        shutil.rmtree(marked.root / folder)
    assert marked.grade().ran == 0
    assert marked.autograded("ada").exists()
    assert_mark_stands(marked)


def test_records_of_another_format_are_refused(marked):
    with closing(sqlite3.connect(marked.root / "gradebook.db")) as database, database:
        database.execute("UPDATE knn_record SET record = json_set(record, '$.format', 99)")
    with pytest.raises(UserError, match="format 99"):
        marked.grade()


def test_a_damaged_gradebook_is_reported_and_left_alone(room):
    (room.root / "gradebook.db").write_bytes(b"not a database" * 100)
    with pytest.raises(UserError, match="gradebook.db cannot be used"):
        room.grade(ada=mangled())
    assert (room.root / "gradebook.db").read_bytes() == b"not a database" * 100


def test_with_nothing_collected_the_way_on_is_given(room):
    with pytest.raises(UserError, match="Nothing has been collected"):
        room.grade()


def test_folders_named_like_formulas_or_markup_stay_text(room):
    for student in ("=1+1", "Doe, Jr.", "<b>"):
        room.put(student, f"{ID}.ipynb", mangled())
    room.grade()
    totals = {student: row["total"] for student, row in room.scores().items()}
    assert totals == {"'=1+1": f"{AUTOMATIC:g}", "Doe, Jr.": f"{AUTOMATIC:g}", "<b>": ""}


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@A1", "\t=1", " =1", "\r1", "＝1"])
def test_formulas_become_text(text):
    assert as_text(text) == f"'{text}"
    assert as_text(f"a{text}") == f"a{text}"


def test_an_extension_outlasts_an_unreadable_attempt_and_no_name_is_made_up(marked):
    with marked.gradebook() as book:
        book.grant_extension(ID, "ada", days=2)
    marked.grade(ada=b"{")
    marked.grade(ada=mangled(answers=WRONG))
    marked.grade()
    with marked.gradebook() as book:
        assert book.find_submission(ID, "ada").extension.days == 2
        assert {student.last_name for student in book.students} == {"ada", "bo"}
