"""`knn export` on a graded course."""

import io
import json
import shutil
import zipfile
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import nbformat
import pytest

import lms_makers as make
from knn_helpers.errors import UserError
from knn_helpers.instructor.authoring.synthetic import submission
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.grades import grading
from knn_helpers.instructor.grades.late_policy import Policy
from knn_helpers.instructor.grades.standing import standings
from knn_helpers.instructor.sandbox.confinement import confinement_problem
from knn_helpers.instructor.scoring.grader import Grader
from knn_helpers.instructor.submissions import collecting
from knn_helpers.instructor.submissions.class_list import class_list
from knn_helpers.instructor.submissions.student_folder import StudentFolder
from lms_makers import MASTER, knn_here, read_csv
from support import copy_course, master_of

QUESTIONS = [task for task in MASTER.code_tasks if task.name.startswith("q_")]
TIME = datetime(2026, 10, 24, 9)
LATE = 'timezone = "UTC"\npercent_per_day = 2\n[03]\ndue = "2026-10-23 17:00"'
CANVAS = {"ann_11_1_hw.ipynb": 1, "42_12_2_hw.ipynb": 2, "cy_13_3_hw.ipynb": 3, "s14.ipynb": 4}
MOODLE = {
    make.moodle_name("Ann Lee", 7): 1,
    make.moodle_name("Ann Lee", 8): 2,
    make.moodle_name("=Bo Ek", 9): 3,
}
WORKSHEET = {7: ("Ann Lee", "a@x.org", TIME), 8: ("Ann Lee", "b@x.org", TIME)}
WORKSHEET |= {9: ("=Bo Ek", "bo@x.org", TIME), 10: ("Di Ng", "di@x.org", TIME)}


def worth(questions):
    return make.notebook({t.name: MASTER.solved_cells()[t.name] for t in QUESTIONS[:questions]})


def points(questions):
    return sum(task.points for task in QUESTIONS[:questions])


def grade(course, master, *downloads):
    for files in downloads:
        collecting.collect(course, master, make.write_zip(course.root / "download.zip", files))
    with Grader(course, master.id, not confinement_problem()) as grader:
        grading.grade(course, master, grader)


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    """Both classes in one course, since starting the grader is what takes time."""
    course = copy_course(tmp_path_factory.mktemp("graded"), "02", "03")
    grade(course, MASTER, *({name: worth(n) for name, n in c.items()} for c in (CANVAS, MOODLE)))
    return course


def without(students, course, path):
    ignore = shutil.ignore_patterns(*students)
    return Course(shutil.copytree(course.root, path / "course", ignore=ignore))


@pytest.fixture
def canvas(graded, tmp_path):
    return without(["7", "8", "9"], graded, tmp_path)


@pytest.fixture
def moodle(graded, tmp_path):
    return without(["11", "12", "13", "s14"], graded, tmp_path)


def export(course, rows, id="03", out="up.csv", options=()):
    sheet = make.write_csv(course.root / "sheet.csv", rows)
    out = course.root / out
    return knn_here("export", id, "--sheet", sheet, "--out", out, *options, "--course", course.root)


def statuses(course):
    return {row[0]: row[2] for row in read_csv(course.grades(MASTER.id) / "scores.csv")[1:]}


def pages(course):
    with zipfile.ZipFile(course.root / "up-feedback.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def canvas_grades(course):
    return {row[1]: row[5] for row in read_csv(course.root / "up.csv")[2:]}


def files(course):
    paths = (path for path in course.root.rglob("*") if path.name != "sheet.csv")
    return {path: path.read_bytes() for path in paths if path.is_file()}


def test_canvas(canvas):
    students = {11: ("Ann", "EX"), 12: ("42", "5.00"), 13: ("Cy", "N/A"), 14: "Di", 15: ("Ed", "3")}
    printed = export(canvas, make.canvas_rows(students, f"{2 * MASTER.points}"))
    twice = [f"{2 * points(right):g}" for right in (2, 4)]
    assert canvas_grades(canvas) == {"12": twice[0], "14": twice[1]}
    assert "11 (Ann): excused" in printed and f"12 (42): 5.00 becomes {twice[0]}" in printed
    assert "15 (Ed): missing" in printed and "or zip in Canvas (1):\n  s14 (Di)" in printed
    ((name, page),) = pages(canvas).items()
    assert name == "x_12_2_feedback.ipynb" and f"is {twice[0]} of {2 * MASTER.points:g}" in page

    assert statuses(canvas)["15"] == "missing" and "14" not in statuses(canvas)
    collecting.collect(canvas, MASTER, make.write_folder(canvas.root / "x", {"s15.ipynb": b""}))
    assert [s.student for s in class_list(canvas, MASTER)] == ["11", "12", "13", "s14", "s15"]


def test_two_folders_for_one_row_fill_in_nothing(canvas):
    canvas.submitted("s14", MASTER.id).parent.rename(canvas.root / "submitted" / "other")
    make.write_folder(canvas.submitted("s11", MASTER.id), {"hw.ipynb": worth(2)})
    printed = export(canvas, make.canvas_rows({11: "Ann", 12: "Bo"}))
    assert "11 (Ann): another folder" in printed and "Not on the sheet (2)" in printed
    assert list(canvas_grades(canvas)) == ["12"]


def test_moodle_and_a_second_export_that_charges_no_second_penalty(moodle):
    (moodle.root / "late.toml").write_text(LATE, encoding="utf-8")
    printed = export(moodle, make.moodle_rows(WORKSHEET))
    first = read_csv(moodle.root / "up.csv"), pages(moodle)
    expected = [100 * points(right) / MASTER.points - 2 for right in (1, 2, 3)]
    assert [float(row[4]) for row in first[0][1:4]] == pytest.approx(expected, abs=0.005)
    assert "10 (Di Ng): missing here, but the sheet shows a submission" in printed
    page = first[1]["Ann Lee_8_assignsubmission_file/feedback.html"]
    assert "Your work was 1 day late" in page and f"is {first[0][2][4]} of 100" in page
    downloaded_again = make.moodle_rows(WORKSHEET)
    for row, uploaded in zip(downloaded_again, first[0], strict=True):
        row[4] = uploaded[4]
    export(moodle, downloaded_again)
    assert (read_csv(moodle.root / "up.csv"), pages(moodle)) == first


@pytest.mark.parametrize(
    "rows",
    [
        make.moodle_rows({id + 100: person for id, person in WORKSHEET.items()}),
        make.moodle_rows({id: (f"Other Person{id}", "", TIME) for id in WORKSHEET}),
        make.canvas_rows({7: "Ann Lee", 8: "Ann Lee"}),
    ],
    ids=["other numbers", "other names", "other LMS"],
)
def test_a_sheet_of_something_else_is_refused(moodle, rows):
    before = files(moodle)
    with pytest.raises(UserError, match="does not list the students"):
        export(moodle, rows)
    assert files(moodle) == before


def test_an_export_changes_nothing_that_was_collected_or_graded(moodle):
    make.write_folder(moodle.submitted("7", MASTER.id), {"later.ipynb": worth(4)})
    before = files(moodle)
    export(moodle, make.moodle_rows(WORKSHEET))
    changed = {path for path, _ in files(moodle).items() ^ before.items()}
    tops = {path.relative_to(moodle.root).parts[0] for path in changed}
    assert tops == {"feedback", "grades", "up.csv", "up-feedback.zip"}


def test_a_missing_student_and_a_later_holder_of_their_number_stay_two_people(moodle):
    export(moodle, make.moodle_rows(WORKSHEET))
    other = replace(MASTER, id="04_weighted_knn")
    download = make.write_zip(moodle.root / "4.zip", {make.moodle_name("Ed Fox", 10): worth(1)})
    collecting.collect(moodle, other, download)
    (ed,) = class_list(moodle, other)
    (di,) = (s for s in class_list(moodle, MASTER) if s.missing)
    assert (ed.name, di.name) == ("Ed Fox", "Di Ng") and ed.student != di.student
    collecting.collect(
        moodle, MASTER, make.write_folder(moodle.root / "x", {"a.ipynb": worth(1)}), di.student
    )
    assert [s.name for s in class_list(moodle, MASTER) if s.missing] == []


def test_one_row_with_another_name_is_left(moodle):
    printed = export(moodle, make.moodle_rows(WORKSHEET | {9: ("Other Person", "", TIME)}))
    assert "another name" in printed and read_csv(moodle.root / "up.csv")[3][4] == ""


@pytest.mark.parametrize("out", ["sheet.csv", "gradebook.db", f"grades/{MASTER.id}/scores.csv"])
def test_the_sheet_and_the_courses_files_are_never_overwritten(moodle, out):
    with pytest.raises(UserError, match="--out"):
        export(moodle, make.moodle_rows(WORKSHEET), out=out)
    assert read_csv(moodle.root / "sheet.csv") == make.moodle_rows(WORKSHEET)


@pytest.mark.parametrize("folder", ["release", "notebooks", "knn_helpers", "source", "submitted"])
def test_grades_are_not_written_where_students_or_their_code_could_get_them(moodle, folder):
    with pytest.raises(UserError, match=f"do not belong in {folder}/"):
        export(moodle, make.moodle_rows(WORKSHEET), out=f"{folder}/up.csv")
    assert not (moodle.root / folder / "up.csv").exists()


def test_the_table_joins_moodles_people_by_address_and_never_by_number(moodle):
    other = master_of("02")
    question = next(task for task in other.code_tasks if task.name.startswith("q_"))
    answered = submission(other, {question.name: other.solved_cells()[question.name]})
    files = {
        make.moodle_name("Ann Lee", 20): json.dumps(answered).encode(),
        make.moodle_name("Di Ng", 7): b"",
    }
    grade(moodle, other, files)
    (moodle.root / "late.toml").write_text(LATE, encoding="utf-8")
    assert "to join its rows" in knn_here("export", "--course", moodle.root)
    assert len(read_csv(moodle.root / "grades" / "all.csv")) == 1 + 5

    export(moodle, make.moodle_rows(WORKSHEET))
    export(moodle, make.moodle_rows({20: WORKSHEET[8], 7: WORKSHEET[10]}), id="02")
    knn_here("export", "--course", moodle.root)
    header, *rows = read_csv(moodle.root / "grades" / "all.csv")
    assert header == ["student", "name", other.id, MASTER.id, "notes"]
    less = [f"{points(right) - 0.02 * MASTER.points:g}" for right in (1, 2, 3)]
    assert sorted(row[1:4] for row in rows) == [
        ["'=Bo Ek", "", less[2]],
        ["Ann Lee", "", less[0]],
        ["Ann Lee", f"{question.points:g}", less[1]],
        ["Di Ng", "", ""],
    ]
    notes = next(row[4] for row in rows if row[1] == "Di Ng")
    assert notes == f"{other.id}: needs_attention. {MASTER.id}: missing."


def test_canvas_feedback_has_the_form_of_the_file_whose_name_it_gets(canvas):
    download = {
        "a_21_50_hw.ipynb": worth(1),
        "a_21_51_plot.png": b"png",
        "b_22_52_hw.ZIP": make.zipped({"hw.ipynb": worth(1)}),
        "c_23_53_hw.ipynb.txt": worth(1),
    }
    grade(canvas, MASTER, download)
    printed = export(canvas, make.canvas_rows({21: "A", 22: "B", 23: "C"}))
    assert "or zip in Canvas (1):\n  23 (C)" in printed
    with zipfile.ZipFile(canvas.root / "up-feedback.zip") as archive:
        assert archive.namelist() == ["a_21_50_feedback.ipynb", "b_22_52_feedback.zip"]
        notebook, own_zip = map(archive.read, archive.namelist())
    nbformat.validate(nbformat.reads(notebook.decode(), nbformat.NO_CONVERT))
    assert b"Feedback for A" in notebook
    assert b"Feedback for B" in zipfile.ZipFile(io.BytesIO(own_zip)).read("feedback.html")


def test_moodles_extensions_count_and_its_drafts_are_named(moodle):
    (moodle.root / "late.toml").write_text(LATE, encoding="utf-8")
    rows = make.moodle_rows(WORKSHEET, f"{MASTER.points}")
    rows[1][3] += " - Extension granted until: Monday, 26 October 2026, 5:00 PM -  - "
    rows[2][3] = "Draft (not submitted) -  - "
    printed = export(moodle, rows)
    assert float(read_csv(moodle.root / "up.csv")[1][4]) == points(1)
    assert "(1):\n  8 (Ann Lee): Moodle says 'Draft (not submitted)'" in printed
    assert "Upload the worksheet up.csv first, then up-feedback.zip" in printed


@pytest.fixture
def age(monkeypatch):
    """The days since each student's work was collected, for the test to fill in."""
    days, submission, now = {}, StudentFolder.submission, datetime.now(UTC)

    def aged(folder):
        return replace(
            submission(folder), collected_at=now - timedelta(days.get(folder.student, 0))
        )

    monkeypatch.setattr(StudentFolder, "submission", aged)
    return days


def table(course, *options):
    printed = knn_here("export", *options, "--course", course.root)
    return [row[0] for row in read_csv(course.root / "grades" / "all.csv")[1:] if row[2]], printed


def test_no_export_has_work_that_is_long_behind_the_newest(canvas, age):
    age.update({"11": 61, "12": 59})
    rows = make.canvas_rows({11: "Ann", 12: "Bo"})
    filled, said_by_table = table(canvas)
    for printed in (export(canvas, rows), said_by_table):
        assert "long old (1):\n  11 (" in printed
        assert "knn archive NAME" in printed and "--include-old" in printed
    assert list(canvas_grades(canvas)) == ["12"] and len(pages(canvas)) == 1
    assert filled == ["12", "13", "s14"]
    everyone = standings(canvas, MASTER, class_list(canvas, MASTER), Policy())  # nbgrader's export
    totals = [standing.points_so_far for standing in everyone]
    assert totals == [None, points(2), points(3), points(4)]

    export(canvas, rows, options=["--include-old"])
    assert list(canvas_grades(canvas)) == ["11", "12"]
    assert table(canvas, "--include-old")[0] == ["11", "12", "13", "s14"]


def test_a_sheet_takes_no_work_that_is_months_old_but_the_table_does(canvas, age):
    age.update({"11": 121, "12": 119, "13": 121, "s14": 121})
    export(canvas, make.canvas_rows({11: "Ann", 12: "Bo"}))
    assert list(canvas_grades(canvas)) == ["12"]
    assert table(canvas)[0] == ["11", "12", "13", "s14"]


@pytest.mark.parametrize(
    "grade_on_sheet, policy, message",
    [("EX", "", "no grade to export"), ("", f"{LATE}\nextensions.nobody = 1", "nobody called")],
)
def test_a_refused_export_changes_no_file(canvas, grade_on_sheet, policy, message):
    export(canvas, make.canvas_rows({11: "Ann"}))
    (canvas.root / "late.toml").write_text(policy, encoding="utf-8")
    before = files(canvas)
    with pytest.raises(UserError, match=message):
        export(canvas, make.canvas_rows({12: ("Bo", grade_on_sheet), 15: "Ed"}))
    assert files(canvas) == before


def test_a_table_without_a_grade_replaces_no_earlier_one(canvas):
    table(canvas)
    before = (canvas.root / "grades" / "all.csv").read_bytes()
    for notebook in canvas.root.glob(f"submitted/*/{MASTER.id}/*.ipynb"):
        notebook.write_bytes(make.work("not graded yet"))
    with pytest.raises(UserError, match="no grade to export"):
        table(canvas)
    assert (canvas.root / "grades" / "all.csv").read_bytes() == before


def test_an_export_without_the_gradebook_changes_no_file(canvas):
    export(canvas, make.canvas_rows({11: "Ann"}))
    (canvas.root / "gradebook.db").unlink()
    before = files(canvas)
    with pytest.raises(UserError, match="gradebook"):
        export(canvas, make.canvas_rows({11: "Ann", 15: "Ed"}))
    assert files(canvas) == before
