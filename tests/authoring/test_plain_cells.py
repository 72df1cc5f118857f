"""An instructor's own exercise, with the slips that would leak it or grade it wrongly."""

import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from knn_helpers.errors import UserError
from knn_helpers.instructor.authoring.release import checked_master, release
from knn_helpers.instructor.authoring.synthetic import submission
from knn_helpers.instructor.authoring.versions import read_submission
from knn_helpers.instructor.course import Course
from support import knn

PROMPT = "## Next (4 points)\n\nWrite `f(x)`. For example, `f(1)` is 2."
SOLUTION = "def f(x):\n    ### BEGIN SOLUTION\n    return x + 1\n    ### END SOLUTION"
TEST = "### BEGIN HIDDEN TESTS\nassert f(7) == 8\n### END HIDDEN TESTS"
SCHEME = "=== BEGIN MARK SCHEME ===\n- 4 points: it is right.\n=== END MARK SCHEME ==="
OPEN = "### BEGIN SOLUTION\nprint(1)\n### END SOLUTION"
CHOICE = "## Lazy (2 points)\n\n- **a.** Yes\n- **b.** No"
KEY = '### BEGIN SOLUTION\nf = "b"\n### END SOLUTION'
KEY_TEST = TEST.replace("f(7) == 8", 'f == "b"')


def own(root, **exercises):
    (root / "source/exercises").mkdir(parents=True)
    (root / "course.toml").write_text(f"[assignments.hw]\nexercises = {list(exercises)}")
    for name, texts in exercises.items():
        cells = [
            (new_markdown_cell if re.match("## |=== |Model", text) else new_code_cell)(text)
            for text in texts
        ]
        nbformat.write(new_notebook(cells=cells), root / f"source/exercises/{name}.ipynb")
    course = Course(root)
    release(course, [master := checked_master(course, "hw")], check_only=True)
    return master


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ([PROMPT, SOLUTION, "assert f(7) == 8"], "'assert f(7) == 8' has no markers"),
        ([PROMPT, SOLUTION, TEST, "assert f(9) == 10"], "has no markers"),
        ([PROMPT, "Model answer.", SCHEME], "'Model answer.' has no markers"),
        ([PROMPT, OPEN, "Model answer.", SCHEME], "has no markers"),
        ([PROMPT, OPEN, f"Model answer.\n{SCHEME}"], "wholly between markers"),
        ([PROMPT, SOLUTION.lower(), TEST], "in capitals"),
        (["def f(x): return x + 1", PROMPT, SOLUTION, TEST], "it defines f"),
        ([PROMPT, f"{OPEN}\nprint(2)", SCHEME], "what follows END SOLUTION"),
        ([PROMPT, SOLUTION.replace("return x + 1", "") + "\n    return x + 1", TEST], "between"),
        ([PROMPT, f"{SOLUTION}\n{TEST}"], "a cell of their own"),
        ([PROMPT, OPEN, SOLUTION, TEST], "must define f"),
        ([f"{PROMPT}\n{SCHEME}", OPEN], "without markers"),
        (["## Next", SOLUTION, TEST], "as in (4 points)"),
        ([PROMPT.replace("is 2", "is 5"), SOLUTION, TEST], "is 5, but the solution gives 2"),
        (["open('course.toml')", PROMPT, SOLUTION, TEST], "files = [...]"),
        (["## Lazy (2 points)\n\na) Yes, b) No", KEY, KEY_TEST], "refuse its own key"),
    ],
)
def test_a_slip_is_refused_with_its_cause(tmp_path, monkeypatch, cells, words):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(UserError, match=re.escape(words)):
        own(tmp_path, f=cells)


@pytest.mark.parametrize("points", ["(4 Points)", "[4 pts]", "(4,0 marks)"])
def test_points_are_read_as_people_write_them(tmp_path, points):
    master = own(tmp_path, f=[PROMPT.replace("(4 points)", points), SOLUTION, TEST])
    assert master.points == 4 and "## 1. Next (4 points)\n" in master.released.cells[2].source


def test_two_exercises_cannot_be_given_different_values_of_one_name(tmp_path):
    with pytest.raises(UserError, match="given code of f and g sets step"):
        own(tmp_path, f=["step = 1", PROMPT, SOLUTION, TEST], g=["step = 2", PROMPT, OPEN])


def test_text_at_the_very_end_is_shown_for_a_blank_answer(tmp_path):
    master = own(tmp_path, f=[PROMPT, OPEN, SCHEME], g=["## Why (4 points)", f"Model.\n{SCHEME}"])
    notebook = submission(master, {"g": "Because."})
    notebook.cells.append(new_markdown_cell("My study of the trees."))
    work, _ = read_submission(master, nbformat.writes(notebook).encode())
    assert work.attempted == {"f", "g"}


def test_a_letter_counts_in_any_form_that_the_check_accepts(tmp_path):
    master = own(tmp_path, f=[CHOICE, KEY, KEY_TEST])
    assert "Lazy" in master.handout.title_of("f")
    (tmp_path / "in").mkdir()
    for student, answer in {"ann": '"B"', "bob": '"a"'}.items():
        nbformat.write(submission(master, {"f": f"f = {answer}"}), tmp_path / f"in/{student}.ipynb")
    done = knn("grade", "hw", "in", "--unconfined", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    scores = (tmp_path / "grades/hw/scores.csv").read_text(encoding="utf-8")
    assert "ann,ann,graded,2" in scores and "bob,bob,graded,0" in scores
