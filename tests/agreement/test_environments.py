"""Work from another environment is never a silent zero, and no work earns no points."""

import copy
import os
import re
import sys
from dataclasses import dataclass

import nbformat
import pytest
from commands import knn_check, knn_grade, printed_by, run_all, save
from synthetic import Submission, Way, position, released


@dataclass(frozen=True)
class Want:
    """A right `knn_regress` that lacks something here. `cause` is a pattern for the notes."""

    cause: str
    top: str = ""
    above: str = ""
    one: str = "1"
    since: tuple = ()  # the Python that has it, and that the notebook says it was written in

    def notebook(self):
        support = Way(top=self.top, above=self.above, one=self.one)
        notebook = Submission("", supports={"knn_regress": [support]}).notebook()
        if self.since:
            version = "{}.{}.0".format(*self.since)
            notebook.metadata.language_info = {"name": "python", "version": version}
        return notebook


WANTS = {
    "module": Want("progress_bars", "from progress_bars import bar", one="bar(1)"),
    "module-in-the-answer": Want("progress_bars", one="__import__('progress_bars').bar(1)"),
    "module-behind-a-helper": Want(
        "progress_bars",
        "import progress_bars as bars",
        above="def unit():\n    return bars.bar(1)",
        one="unit()",
    ),
    "module-by-star": Want("progress_bars", "from progress_bars import *", one="bar(1)"),
    "submodule": Want("later_module", "from numpy.later_module import unit", one="unit()"),
    "imported-name": Want("later_name", "from itertools import later_name", one="later_name()"),
    "attribute": Want("later_name", one="np.later_name()"),
    "batched": Want(
        "batched", "import itertools", one="len(next(itertools.batched([0], 1)))", since=(3, 12)
    ),
    "nested-quotes": Want("(?i)syntax", one='f"{"1"}"', since=(3, 12)),
    "type-parameters": Want(
        "(?i)syntax", above="def same[T](x: T) -> T:\n    return x", one="same(1)", since=(3, 12)
    ),
    "template-string": Want("(?i)syntax", one='len(t"a".strings)', since=(3, 14)),
    "helper-file": Want("my_helpers", "from my_helpers import unit", one="unit()"),
    "data-file": Want(r"weights\.csv", above="unit = np.loadtxt('weights.csv')", one="unit"),
}

_COLAB = "from google.colab import drive\ndrive.mount('/content/drive')"
_OPTIONAL = "try:\n    import progress_bars\nexcept ImportError:\n    progress_bars = None"
PLAINLY_WRONG = {
    "colab-import": Way(top=_COLAB, answer="$wrong"),
    "unused-import-in-its-cell": Way(answer="import progress_bars\n$wrong"),
    "optional-import": Way(top=_OPTIONAL, answer="$wrong"),
    "colab-import-and-a-typo": Way(top=_COLAB, answer="$right", measures="undefined_name"),
    "colab-import-and-a-blank": Way(top=_COLAB),
    "broken-scratch-cell": Way(above="print((1", answer="$wrong"),
}

# Each attempt would turn the 1 in the file to a 0, and so spoil the answer.
_OVERWRITING = Way(
    above="""\
for mode in ("w", "r+"):
    try:
        with open("weights.csv", mode) as file:
            file.write("0")
    except OSError:
        pass""",
    one="open('weights.csv').read()",
    files={"weights.csv": "1"},
)


def with_regress(way):
    return Submission("", {"knn_regress": way}).notebook()


def with_saved_passes(folder):
    """Two notebooks whose check passed in a real kernel, thanks to a cell since deleted."""
    signed = Way(answer="$right", measures="SIGN * np.linalg.norm(X_train - query, axis=1)")
    ways = {"knn_classify": signed}
    supports = {
        "knn_regress": [Way(above="unit = 1", one="unit")],
        "knn_classify": [Way(above="SIGN = -1\n# ---\nSIGN = 1", one="1")],
    }
    folder.mkdir()
    saved, _ = run_all(Submission("", ways, supports).notebook(), folder)
    for name, deleted in [("knn_regress", "unit = 1"), ("knn_classify", "SIGN = 1")]:
        assert printed_by(saved.cells[position(saved, f"{name}_check")]).startswith("Passed")
        notebook = copy.deepcopy(saved)
        notebook.cells = [cell for cell in notebook.cells if cell.source != deleted]
        yield name, notebook


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("environments")


@pytest.fixture(scope="module")
def scores(folder):
    handed_in = folder / "in"
    for student, want in WANTS.items():
        save(handed_in / student, want.notebook())
    for student, way in PLAINLY_WRONG.items():
        save(handed_in / student, with_regress(way))
    for name, notebook in with_saved_passes(folder / "kernel"):
        save(handed_in / f"saved-{name}", notebook)
    save(handed_in / "colab-and-right", with_regress(Way(top=_COLAB, answer="$right")))
    overwriting = Submission("", supports={"knn_regress": [_OVERWRITING]})
    save(handed_in / "overwriting", overwriting.notebook(), overwriting.files())
    return knn_grade("03", handed_in, folder / "course")


def assert_held(row, cause):
    assert (row["status"], row["total"]) == ("needs_attention", ""), row
    assert re.search(cause, row["notes"]), row["notes"]


@pytest.mark.parametrize("student", WANTS)
def test_an_answer_that_lacks_something_here_is_held_with_the_cause(student, scores):
    want = WANTS[student]
    if want.since and sys.version_info >= want.since:
        pytest.skip("this Python has it")
    assert_held(scores[student], want.cause)


@pytest.mark.parametrize("name", ["knn_regress", "knn_classify"])
def test_a_saved_pass_that_cannot_be_repeated_is_held(name, scores):
    assert_held(scores[f"saved-{name}"], "(?i)saved")
    assert name in scores[f"saved-{name}"]["notes"]


@pytest.mark.parametrize("student", PLAINLY_WRONG)
def test_a_plainly_wrong_answer_is_not_held_for_what_it_does_not_use(student, scores):
    row = scores[student]
    assert (row["status"], row["knn_regress"], row["total"]) == ("graded", "0", "28"), row


def test_a_missing_import_that_no_answer_uses_costs_nothing(scores):
    row = scores["colab-and-right"]
    assert (row["status"], row["total"]) == ("graded", "33"), row


def test_a_handed_in_file_can_be_read_but_not_overwritten(scores, folder):
    row = scores["overwriting"]
    assert (row["status"], row["total"]) == ("graded", "33"), row
    kept = list(folder.glob("course/submitted/overwriting/**/*weights.csv"))
    assert kept
    for path in [*kept, folder / "in/overwriting/weights.csv"]:
        assert path.read_text() == "1\n"


def test_the_hint_shows_the_failed_import_and_not_the_name_error(tmp_path):
    done, lines = knn_check(save(tmp_path / "work", WANTS["module"].notebook()))
    status, line = lines["knn_regress"]
    hint = done.stdout.partition(line)[2].partition(lines["KNNClassifier"][1])[0]
    assert status == "failed"
    assert "progress_bars" in line + hint, done.stdout
    assert "NameError" not in hint, done.stdout


@pytest.fixture
def borrowing(tmp_path, monkeypatch):
    """A right notebook that uses two libraries which are here, but not from the course."""
    (tmp_path / "site").mkdir()
    (tmp_path / "site/progress_bars.py").write_text("def bar(items):\n    return items\n")
    paths = [str(tmp_path / "site"), *filter(None, [os.environ.get("PYTHONPATH")])]
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(paths))
    usual = Way(
        top="import statistics, pandas, my_helpers",
        one="statistics.median(pandas.Series([my_helpers.UNIT]))",
        files={"my_helpers.py": "UNIT = 1"},
    )
    supports = {
        "majority_vote": [usual],
        "knn_classify": [Way(top="import pytest", one="pytest.approx(1) == 1")],
        "knn_regress": [Way(top="from progress_bars import bar", one="bar(1)")],
    }
    submission = Submission("", supports=supports)
    return save(tmp_path / "work", submission.notebook(), submission.files())


def test_check_warns_of_a_library_that_the_course_does_not_install(borrowing):
    names = ["majority_vote", "knn_classify", "knn_regress"]
    saved, _ = run_all(nbformat.read(borrowing, 4), borrowing.parent)
    said = {name: printed_by(saved.cells[position(saved, f"{name}_check")]) for name in names}
    assert all("Passed" in text for text in said.values()), said
    assert "pytest" in said["knn_classify"]
    assert "progress_bars" in said["knn_regress"]
    assert not re.search("numpy|pandas|statistics", said["majority_vote"])


def test_knn_check_warns_of_a_library_that_the_course_does_not_install(borrowing):
    done, lines = knn_check(borrowing)
    assert {status for status, _ in lines.values()} == {"passed"}, done.stdout
    assert "pytest" in done.stdout
    assert "progress_bars" in done.stdout
    assert not re.search("numpy|pandas|statistics", done.stdout)


_CALLERS = {
    "euclidean": "def euclidean(a, b):\n    return minkowski(a, b, 2)",
    "manhattan": "def manhattan(a, b):\n    return minkowski(a, b, 1)",
    "pairwise_distances": """\
def pairwise_distances(A, B):
    return np.array([[minkowski(a, b, 2) for b in B] for a in A])""",
}
_MINKOWSKI = """\
def minkowski(a, b, p):
    if len(a) != len(b) or p < 1:
        raise ValueError("bad input")
    gaps = np.abs(np.asarray(a, dtype=float) - np.asarray(b, dtype=float))
    return gaps.max() if p == np.inf else (gaps**p).sum() ** (1 / p)"""
# The points of euclidean, manhattan, minkowski and pairwise_distances, in the notebook's order.
MINKOWSKIS = {
    "blank": ({}, ["0", "0", "0", "5"]),
    "wrong": ({"minkowski": "def minkowski(a, b, p):\n    return -1.0"}, ["0", "0", "0", "5"]),
    "right": ({"minkowski": _MINKOWSKI}, ["3", "3", "4", "5"]),
}


@pytest.fixture(scope="module")
def distance_scores(tmp_path_factory):
    folder = tmp_path_factory.mktemp("distances")
    for student, (answers, _) in MINKOWSKIS.items():
        notebook = released("02")
        for name, source in {**_CALLERS, **answers}.items():
            notebook.cells[position(notebook, name)].source = source
        save(folder / "in" / student, notebook)
    return knn_grade("02", folder / "in", folder / "course")


@pytest.mark.parametrize("student", MINKOWSKIS)
def test_a_solution_stands_in_only_for_an_earlier_exercise(student, distance_scores):
    row = distance_scores[student]
    names = ["euclidean", "manhattan", "minkowski", "pairwise_distances"]
    assert (row["status"], [row[name] for name in names]) == ("graded", MINKOWSKIS[student][1])
