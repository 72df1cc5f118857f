"""A class that the released version stored opens whole. README.md says how it was made.

Unit 03, from Canvas                               Unit 06, from Moodle
101  right, with extra credit                      501  right, with extra credit
102  wrong, with a test overruled; 2 days late     502  wrong; 2 days late
103  blank                                         503  blank
104  mangled, zipped, its text outside its cell    504  3 days late, with an extension of 2
105  cut short                                     505  a PDF
106  two notebooks; the worse one was chosen       507  mended in a second attempt
107  marked, then handed in another text           509  only on the sheet
108  marked, then handed in a broken file
109  only on the sheet
s110 a plain notebook, marked 0
s111 a folder with timestamp.txt; 1 day past an extension
"""

import csv
import html
import io
import shutil
import tarfile
import zipfile
from pathlib import Path

import pytest
from nbgrader.api import Gradebook

from support import copy_course, knn

CANVAS, MOODLE = UNITS = "03_knn_from_scratch", "06_curse_of_dimensionality"
SHEET_COLUMNS = {
    CANVAS: ("ID", "Assignment 3: KNN from scratch (903)"),
    MOODLE: ("Identifier", "Grade"),
}
WRITTEN = "w_regression_curves"
COMMENTS = {
    CANVAS: {
        "101": ["Clear and complete, Ada."],
        "102": ["Say what happens at the edges, Bo.", "Half for the plan that you showed me."],
        "104": ["Schön erklärt: k < n & more."],
        "107": ["Nearly there, Gus."],
        "s110": ["That answers another question, Jo."],
    },
    MOODLE: {
        "501": ["Good use of the contrast, Ada."],
        "504": ["Copies add no new direction."],
        "507": ["Mend the edge length, Gus."],
    },
}


def run(course, *args):
    done = knn(*args, cwd=course)
    assert done.returncode == 0, done.stdout + done.stderr


def export(course, unit, out):
    """Every export goes through here. With no unit, it is the table of all assignments."""
    sheet = [unit, "--sheet", f"sheets/{unit[:2]}.csv"] if unit else []
    return knn("export", *sheet, "--include-old", "--out", out, cwd=course)


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def value(text):
    try:
        return float(text)
    except ValueError:
        return text


def scores(course, unit):
    return {
        row["student"]: {column: value(text) for column, text in row.items() if column != "notes"}
        for row in rows(course / "grades" / unit / "scores.csv")
    }


def exported(path, unit):
    if unit:
        who, grade = SHEET_COLUMNS[unit]
        return {row[who]: value(row[grade]) for row in rows(path) if row[who] and row[grade]}
    # Which Canvas and Moodle rows are one person is not stored, so only the grades are compared.
    return {unit: sorted(float(row[unit]) for row in rows(path) if row[unit]) for unit in UNITS}


def released_export(released, unit):
    return exported(released / "grades" / (f"{unit}/upload.csv" if unit else "all.csv"), unit)


def marks(course):
    """All that the formgrader shows of the instructor's work."""
    found = {}
    with Gradebook(f"sqlite:///{course / 'gradebook.db'}") as book:
        for unit in UNITS:
            for notebook in book.notebook_submissions(unit, unit):
                student = notebook.student.id
                for grade in notebook.grades:
                    found[student, grade.name, "mark"] = grade.manual_score
                    found[student, grade.name, "extra"] = grade.extra_credit
                for comment in notebook.comments:
                    found[student, comment.name, "comment"] = comment.manual_comment
    return {key: made for key, made in found.items() if made is not None}


def feedback(course, student, unit):
    (page,) = (course / "feedback" / student / unit).glob("*.html")
    return html.unescape(page.read_text(encoding="utf-8"))


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def unpack(folder):
    with tarfile.open(Path(__file__).with_name("class.tar.xz")) as archive:
        archive.extractall(folder)
    return folder


def upgraded(folder):
    """The stored class beside today's masters."""
    copy_course(folder, *UNITS)
    return unpack(folder)


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    return unpack(tmp_path_factory.mktemp("released"))


@pytest.fixture(scope="module")
def regraded(tmp_path_factory):
    course = upgraded(tmp_path_factory.mktemp("regraded"))
    for unit in UNITS:
        (course / "grades" / unit / "scores.csv").unlink()  # or the old one could pass for the new
        run(course, "grade", unit, "--force")
    return course


@pytest.fixture(scope="module")
def uploads(regraded, tmp_path_factory):
    """The folder of the regraded class's exports."""
    folder = tmp_path_factory.mktemp("uploads")
    course = shutil.copytree(regraded, folder / "course")
    # The table comes first, so that Moodle's times can only come from the stored roster.
    for unit in (None, *UNITS):
        done = export(course, unit, folder / f"{unit or 'all'}.csv")
        assert done.returncode == 0, done.stdout + done.stderr
    return folder


def test_a_regrade_keeps_every_student_status_and_score(released, regraded):
    for unit in UNITS:
        before, after = scores(released, unit), scores(regraded, unit)
        assert after.keys() == before.keys()
        for student, row in before.items():
            assert {column: after[student][column] for column in row} == row


def test_a_regrade_keeps_every_mark_and_comment(released, regraded):
    before = marks(released)
    assert before["102", "knn_regress_core", "mark"] == 1.5
    assert before["101", "k_nearest_edge", "extra"] == 0.5
    assert marks(regraded) == before
    for unit in UNITS:
        for student, comments in COMMENTS[unit].items():
            assert all(comment in feedback(regraded, student, unit) for comment in comments)


def test_the_text_that_counts_is_in_the_feedback(regraded):
    assert "Zoë writes that one neighbour follows the noise" in feedback(regraded, "104", CANVAS)
    assert "Gus has second thoughts" in feedback(regraded, "107", CANVAS)


def test_every_file_of_every_attempt_is_kept(released, regraded, uploads):
    for course in (regraded, uploads / "course"):
        for folder in (released / "submitted").iterdir():
            handed_in = {data for path, data in files(folder).items() if path.name != "record.json"}
            assert handed_in <= set(files(course / "submitted" / folder.name).values())


def test_an_export_after_the_regrade_has_the_same_grades_and_penalties(released, uploads):
    for unit in (None, *UNITS):
        assert exported(uploads / f"{unit or 'all'}.csv", unit) == released_export(released, unit)
    assert marks(uploads / "course") == marks(released)
    # Points earned, less the days late at 10% or 5% of 36, on sheets out of 100 and 50.
    canvas, moodle = (exported(uploads / f"{unit}.csv", unit) for unit in UNITS)
    late = [canvas["102"], canvas["111"], moodle["Participant 502"], moodle["Participant 504"]]
    left = [(30.5 - 7.2) * 100, (36 - 3.6) * 100, (31 - 3.6) * 50, (35.5 - 1.8) * 50]
    assert late == [round(points / 36, 2) for points in left]


def test_the_uploaded_feedback_has_the_comments(uploads):
    for unit, students in {CANVAS: ["101", "102", "104"], MOODLE: COMMENTS[MOODLE]}.items():
        with zipfile.ZipFile(uploads / f"{unit}-feedback.zip") as pages:
            for student in students:
                (name,) = (name for name in pages.namelist() if f"_{student}_" in name)
                data = pages.read(name)
                if name.endswith(".zip"):  # Canvas gives it the name of the student's own zip
                    data = zipfile.ZipFile(io.BytesIO(data)).read("feedback.html")
                page = html.unescape(data.decode())
                assert all(comment in page for comment in COMMENTS[unit][student])


def test_a_mark_that_was_set_aside_returns_with_its_text(released, regraded, tmp_path):
    course = shutil.copytree(regraded, tmp_path / "course")
    run(course, "grade", CANVAS, "later/submissions.zip")
    # A comment goes aside with the text that it stood under, where the marker still sees it.
    comment = (before := dict(marks(released))).pop(("107", WRITTEN, "comment"))
    assert comment in (course / f"autograded/107/{CANVAS}/{CANVAS}.ipynb").read_text("utf-8")
    assert marks(course) == before | {
        ("107", WRITTEN, "mark"): 2,
        ("108", WRITTEN, "mark"): 1.5,
        ("108", WRITTEN, "comment"): "Too brief, Hal.",
    }
    after = scores(course, CANVAS)
    standing = [(after[student]["status"], after[student]["total"]) for student in ("107", "108")]
    assert standing == [("graded", 35), ("graded", 34.5)]
    assert "Too brief, Hal." in feedback(course, "108", CANVAS)


def test_an_export_before_any_regrade_is_the_same_or_changes_nothing(released, tmp_path):
    course, out = upgraded(tmp_path / "course"), tmp_path / "upload.csv"
    before = files(course)
    done = export(course, CANVAS, out)
    after = files(course)
    assert marks(course) == marks(released)
    if done.returncode == 0:
        assert exported(out, CANVAS) == released_export(released, CANVAS)
    else:
        said = " ".join((done.stdout + done.stderr).split())
        assert "knn grade" in said and "Traceback" not in said
        assert not list(tmp_path.glob("upload*"))
        assert [path for path in before if after.get(path) != before[path]] == []
