"""`knn lessons`, and the outputs that the bundle carries."""

import html

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from knn_helpers.errors import UserError
from knn_helpers.instructor.authoring import bundle
from knn_helpers.instructor.authoring.master import Master
from support import ROOT, copy_course, knn, master_of

ID = "03_knn_from_scratch"


@pytest.fixture
def course(tmp_path):
    course = copy_course(tmp_path, ID)
    (course.root / "pyproject.toml").write_bytes((ROOT / "pyproject.toml").read_bytes())
    (course.root / "knn_helpers" / "__init__.py").touch()
    return course


def test_outputs_are_stored_without_warnings_and_a_failing_lesson_is_left_alone(course):
    good, bad = course.lesson("20_good"), course.lesson("21_bad")
    code = "import warnings\nwarnings.warn('careful')\nprint('six')\n6 * 7"
    nbformat.write(new_notebook(cells=[new_code_cell(code)]), good)
    nbformat.write(new_notebook(cells=[new_code_cell("1 / 0")]), bad)
    before = bad.read_bytes()
    run = knn("lessons", "20", "21_bad", cwd=course.root)
    assert run.returncode == 1
    assert "cell 1 fails with ZeroDivisionError" in run.stderr and "Traceback" not in run.stderr
    assert bad.read_bytes() == before
    assert nbformat.read(good, 4).cells[0].outputs == [
        new_output("stream", text="six\n"),
        new_output("display_data", {"text/plain": "42"}),
    ]


def test_the_bundle_carries_the_outputs(course):
    shipped = bundle.contents(course, [Master.load(course, ID)])[
        f"notebooks/lesson_{ID}.ipynb"
    ].decode()
    assert nbformat.reads(shipped, 4).cells == nbformat.read(course.lesson(ID), 4).cells
    assert "image/png" in shipped


@pytest.mark.parametrize("kind", ["stream", "html", "traceback"])
def test_a_solution_in_an_output_stops_the_bundle(course, kind):
    solution = master_of(ID).solved_cells()["knn_classify"]
    coloured = "".join(f"<span>{html.escape(letter)}</span>" for letter in solution)
    traceback = [solution.replace("(", "\x1b[39m(")]
    output = {
        "stream": new_output("stream", text=solution),
        "html": new_output("display_data", {"text/html": coloured}),
        "traceback": new_output("error", ename="E", evalue="", traceback=traceback),
    }[kind]
    cell = new_code_cell(outputs=[output])
    nbformat.write(new_notebook(cells=[cell]), course.lesson("cheat_sheet"))
    with pytest.raises(UserError, match="cheat_sheet.ipynb holds the solution of knn_classify"):
        bundle.write_bundle(course, [master_of(ID)], course.root / "b.zip")
