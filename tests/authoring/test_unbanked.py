"""Exercises with no bank, from the master to the check in a real kernel and the feedback page."""

import html
import os
import shutil

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from knn_helpers.instructor.sandbox.confinement import confinement_problem
from support import ROOT, knn

SEARCH = """def search(x, seq):
    '''search(3, []) is 0.'''
    ### BEGIN SOLUTION
    return sum(item < x for item in seq)
    ### END SOLUTION"""
HIDDEN = """### BEGIN HIDDEN TESTS
assert [{0}(x, [171, 172, 174]) for x in (170, 172, 175)] == [0, 1, 3]
### END HIDDEN TESTS"""
ANSWERS = {
    "search": """def search(x, seq):
    for i, item in enumerate(seq):
        if x < item:
            return i
    return len(seq)""",
    "place": "def place(x, seq):\n    return 0",
    "rank": """def rank(x, seq):
    i = 0
    print("at", i)
    while i < len(seq) and seq[i] < x:
        j = i + 1
    return i""",
}


def marked(cell, id, **role):
    usual = {"grade": False, "solution": False, "locked": False, "task": False}
    cell.metadata.nbgrader = {**usual, "schema_version": 3, "grade_id": id, **role}
    return cell


def exercise(name, prompt, solution):
    yield new_markdown_cell(prompt)
    yield marked(new_code_cell(solution.replace("search", name)), name, solution=True)
    yield marked(new_code_cell(f"check({name})"), f"{name}_check", locked=True)
    test = new_code_cell(HIDDEN.format(name))
    yield marked(test, f"{name}_core", grade=True, locked=True, points=2)


@pytest.fixture(scope="module")
def outcome(tmp_path_factory):
    root = tmp_path_factory.mktemp("unbanked")
    shutil.copytree(ROOT / "knn_helpers", root / "knn_helpers")
    cells = [
        marked(new_code_cell("from knn_helpers import check"), "setup", locked=True),
        *exercise("search", "Write `search(x, seq)`: `search(5, [1, 5, 9])` is 1.", SEARCH),
        *exercise("place", "Write `place`.", SEARCH.replace("search(3, []) is 0.", "")),
        *exercise("rank", "`rank(7, [1, 9])` is 1, and rank(0, (1, 2)) is 0.", SEARCH),
    ]
    (root / "source/own").mkdir(parents=True)
    nbformat.write(new_notebook(cells=cells), root / "source/own/own.ipynb")
    done = knn("release", cwd=root)
    assert done.returncode == 0, done.stderr
    notebook = nbformat.read(root / "release/own/own.ipynb", 4)
    for cell in notebook.cells:
        cell.source = ANSWERS.get(cell.metadata.get("nbgrader", {}).get("grade_id"), cell.source)
    nbformat.write(notebook, root / "annika.ipynb")
    NotebookClient(notebook, allow_errors=True, timeout=60).execute(
        env={**os.environ, "PYTHONPATH": str(root)}, cwd=root
    )
    said = {
        cell.source[6:-1]: " ".join((cell.outputs[0].get("evalue") or cell.outputs[0].text).split())
        for cell in notebook.cells
        if cell.source.startswith("check(")
    }
    flags = ["--unconfined"] if confinement_problem() else []
    assert knn("grade", "own", "annika.ipynb", *flags, cwd=root).returncode == 0
    page = (root / "feedback/annika/own/own.html").read_text(encoding="utf-8")
    return said, html.unescape(page.replace("<code>", "`").replace("</code>", "`"))


@pytest.mark.parametrize(
    ("name", "words"), [("search", "`if x < item:`"), ("rank", "The loop `while i < len(seq)")]
)
def test_the_kernel_and_the_feedback_give_one_hint(outcome, name, words):
    said, page = outcome
    hint = said[name].partition("Hint: ")[2].partition(" Input: ")[0]
    assert words in hint and hint in page
    assert "171" not in page


def test_a_stopped_loop_shows_its_prints(outcome):
    assert "Printed: at 0" in outcome[0]["rank"]


def test_an_exercise_with_no_example_is_not_said_to_pass(outcome):
    said, page = outcome
    assert said["place"].startswith("Written") and "answer failed the hidden tests" in page
