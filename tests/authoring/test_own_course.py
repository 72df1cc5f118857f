"""The manual's own homework, from a fresh copy of the course to the export."""

import csv
import os
import re
import shutil
import subprocess
import sys
import zipfile

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from nbgrader.api import Gradebook

from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.authoring.release import answer_cells
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.sandbox.confinement import confinement_problem
from support import ROOT, knn

SHIPPED = ("knn_helpers", "notebooks", "release", "source", "pyproject.toml", "nbgrader_config.py")
BIKES = "day,hour,rides\n1,8,9\n1,9,2\n2,8,3\n2,17,8\n3,9,5\n3,18,5\n4,7,6\n4,12,1\n"
BUSIEST = """def busiest_hour(day):
    rows = np.loadtxt("data/bikes.csv", delimiter=",", skiprows=1)
    rows = rows[rows[:, 0] == day]
    return rows[rows[:, 2].argmax(), 1]"""
PLOT = "import matplotlib.pyplot as plt\nprint('two peaks?')\nplt.plot([8, 17], [9, 8]);"
FILL = "from knn_helpers.student import workspace as w; w.fill(w.Path('../work'))"


def contents(root):
    paths = (path for name in SHIPPED for path in [root / name, *(root / name).rglob("*")])
    return {p: p.read_bytes() for p in paths if p.is_file() and "__pycache__" not in p.parts}


def run(*args, cwd):
    done = knn(*args, cwd=cwd)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def nbgrader(*args, cwd):
    done = subprocess.run([sys.executable, "-m", "nbgrader", *args], cwd=cwd, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = tmp_path_factory.mktemp("own") / "course"
    root.mkdir()
    for name in SHIPPED:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, root / name)
    before = contents(root)
    blocks = re.findall(
        r"(?s)```(\w+)\n(.*?)\n```", (ROOT / "docs/own-course.md").read_text("utf-8")
    )
    (_, settings), *cells = blocks
    cells = [
        (new_code_cell if kind == "python" else new_markdown_cell)(text) for kind, text in cells
    ]
    (root / "course.toml").write_text(settings)
    nbformat.write(new_notebook(cells=cells[:3]), root / "source/exercises/busiest_hour.ipynb")
    nbformat.write(new_notebook(cells=cells[3:]), root / "source/exercises/bike_study.ipynb")
    (root / "data").mkdir()
    (root / "data/bikes.csv").write_text(BIKES)
    nbgrader("generate_assignment", "hw1", cwd=root)
    run("bundle", "../hw1.zip", "hw1", cwd=root)
    assert before.items() <= contents(root).items()
    return Course(root)


@pytest.fixture(scope="module")
def solved(course):
    """The student has only the bundle."""
    home = course.root.parent
    zipfile.ZipFile(home / "hw1.zip").extractall(home)
    environment = {**os.environ, "PYTHONPATH": str(home / "knn-course")}
    subprocess.run([sys.executable, "-c", FILL], cwd=home / "knn-course", check=True)
    path = home / "work/assignments/hw1.ipynb"
    notebook = nbformat.read(path, 4)
    answers = Master.load(course, "hw1").solved_cells() | {
        "busiest_hour": BUSIEST,
        "bike_study": PLOT,
    }
    for name, cell in answer_cells(notebook).items():
        cell.source = answers[name]
    notebook.cells.insert(-2, new_markdown_cell("Commuters <script>alert(1)</script> ride."))
    nbformat.write(notebook, path)
    environment["JPY_SESSION_NAME"] = str(path)
    NotebookClient(notebook, timeout=120).execute(cwd=path.parent, env=environment)
    nbformat.write(notebook, path)
    return path, notebook


def test_the_bundle_has_the_lessons_and_the_data_and_no_secret(course):
    with zipfile.ZipFile(course.root.parent / "hw1.zip") as bundle:
        names = bundle.namelist()
        text = "".join(bundle.read(name).decode() for name in names if name.endswith(".ipynb"))
    assert re.findall(r"notebooks/\D*(0[1-8])", " ".join(names)) == ["02", "03", "05"]
    assert "knn-course/release/hw1/data/bikes.csv" in names
    assert not re.search(r"idxmax\(\), |busiest_hour\(3\)|evening peaks|plot\.scatter\(", text)


def test_the_student_passes_every_check(solved):
    table = "".join(output.text for output in solved[1].cells[-1].outputs)
    assert "Homework 1" in table and "8 of 8 done" in table and "Study the rides" in table


def test_it_is_graded_marked_and_exported(course, solved, page):
    flags = ["--unconfined"] * bool(confinement_problem())
    solved[0].with_name("data").joinpath("bikes.csv").write_text("day,hour,rides\n3,1,1\n")
    run("grade", "hw1", solved[0].parent, "--student", "ann", *flags, cwd=course.root)
    with (course.grades("hw1") / "scores.csv").open(encoding="utf-8-sig") as table:
        (row,) = csv.DictReader(table)
    assert (row["status"], row["total"], row["max"]) == ("needs_marking", "33", "38")
    assert (row["knn_classify"], row["busiest_hour"]) == ("12", "4")

    shown = answer_cells(nbformat.read(course.autograded("ann", "hw1") / "hw1.ipynb", 4))
    page.set_content(shown["bike_study"].source)
    assert page.locator("img").evaluate("image => image.naturalWidth") > 300
    assert page.locator("script").count() == 0
    assert re.search(r"(?s)plt.plot.*two peaks\?.*Commuters <script>", page.inner_text("body"))

    with Gradebook(f"sqlite:///{course.gradebook}") as book:
        book.find_grade("bike_study", "hw1", "hw1", "ann").manual_score = 3
        book.db.commit()
    run("export", cwd=course.root)
    assert "ann,ann,36," in (course.root / "grades/all.csv").read_text()
    assert "CS 445" in course.feedback("ann", "hw1").read_text(encoding="utf-8")


def test_the_solutions_have_figures_and_no_tests(course):
    nbgrader("generate_solution", "hw1", cwd=course.root)
    text = (course.root / "solution/hw1/hw1.ipynb").read_text(encoding="utf-8")
    assert "idxmax" in text and text.count('"image/png": "') >= 3
    assert not re.search(r"BEGIN|Hidden test|busiest_hour\(3\)|evening peaks", text)
    refused = knn("solutions", "hw1", "--out", "release/hw1/s.ipynb", cwd=course.root)
    assert refused.returncode == 1 and "do not belong" in refused.stderr
