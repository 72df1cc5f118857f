"""`knn release` and `knn audit` refuse what they should."""

import nbformat
import pytest

from knn_helpers.errors import UserError
from knn_helpers.instructor.authoring import leaks
from knn_helpers.instructor.authoring.audit import audit
from knn_helpers.instructor.authoring.master import Master, read_notebook
from knn_helpers.instructor.authoring.release import checked_master, release
from support import IDS, ROOT, copy_course, knn, master_of

ID = "03_knn_from_scratch"
HIDDEN = "### BEGIN HIDDEN TESTS\n{}\n### END HIDDEN TESTS"


@pytest.fixture
def course(tmp_path):
    return copy_course(tmp_path, ID)


def edit(path, cell_id, change):
    notebook = read_notebook(path)
    cell = next(cell for cell in notebook.cells if cell_id in (cell.id, None))
    cell.source = change(cell.source)
    nbformat.write(notebook, path)


def replacing(old, new):
    return lambda source: source.replace(old, new)


def test_the_committed_release_is_rebuilt_to_the_byte(course):
    files = {path: path.read_bytes() for path in (course.release(ID), course.check_data(ID))}
    course.check_data(ID).unlink()
    course.release(ID).write_text("stale")
    stray = course.release(ID).with_name("notes.txt")
    stray.write_text("mine")
    assert knn("release", "3", "--check", cwd=course.root).returncode == 1
    assert course.release(ID).read_text() == "stale"
    assert knn("release", "--course", course.root).returncode == 0
    assert {path: path.read_bytes() for path in files} == files
    assert stray.read_text() == "mine"


@pytest.mark.parametrize("name", [f"{ID}.ipynb", "k_nearest.py", "shared.py", "001.json"])
def test_a_secret_beside_the_release_is_refused_and_kept(course, name):
    original = next(path for path in Master.load(course, ID).sources if path.name == name)
    stray = course.release(ID).parent / "copies" / original.name
    stray.parent.mkdir()
    stray.write_bytes(original.read_bytes() + b"\n# A copy.")
    with pytest.raises(UserError, match=f"{original.name}: it holds secrets"):
        release(course, [checked_master(course, ID)])
    assert stray.exists()


@pytest.mark.parametrize(
    ("cell", "change", "words"),
    [
        ("k_nearest_core", replacing("BEGIN HIDDEN TESTS", "BEGIN HIDDEN TEST"), "mistyped"),
        ("k_nearest_core", replacing("HIDDEN TESTS", "hidden tests"), "mistyped"),
        ("k_nearest_core", replacing("HIDDEN TESTS", "SECRET"), "code outside"),
        ("k_nearest_core", replacing("### END HIDDEN TESTS", ""), "unbalanced"),
        ("k_nearest_core", lambda s: s + "\nassert k_nearest([1], 1)", "code outside"),
        ("k_nearest", replacing("SOLUTION", "SOLUTON"), "mistyped"),
        ("k_nearest", replacing("### BEGIN SOLUTION", ""), "unbalanced"),
        ("k_nearest_check", lambda s: s + "\n" + HIDDEN.format("1"), "not the kind"),
        ("k_nearest_check", lambda s: "import answer_bank", "answer bank"),
        ("w_regression_curves", replacing("END MARK SCHEME", "END MARKSCHEME"), "mistyped"),
        ("k_nearest_core", lambda s: HIDDEN.format("assert k_nearest([1], 1) == 9"), "misses"),
        ("k_nearest_core", lambda s: HIDDEN.format("assert np.pi and k_nearest([1], 1)"), "misses"),
        ("k_nearest_core", lambda s: HIDDEN.format("assert callable(k_nearest)"), "blank work"),
    ],
)
def test_a_faulty_cell_is_refused_by_name(course, cell, change, words):
    edit(course.master(ID), cell, change)
    with pytest.raises(UserError, match=f"cell {cell}: .*{words}"):
        checked_master(course, ID)


@pytest.mark.parametrize("place", ["master", "lesson"])
@pytest.mark.parametrize("name", ["k_nearest", "q_vote_ties", "w_regression_curves"])
def test_a_secret_pasted_elsewhere_is_refused(course, place, name):
    secret = master_of(ID).solved_cells()[name]
    edit(getattr(course, place)(ID), None, lambda source: f"{source}\n{secret}")
    with pytest.raises(UserError, match=f"cell 1 .*{name} would ship"):
        checked_master(course, ID)


def test_a_refusal_keeps_the_old_release_and_shows_no_traceback(course):
    before = course.release(ID).read_bytes()
    edit(course.master(ID), None, lambda source: source + " Changed.")
    course.bank(ID).with_name("answer_bank copy.py").write_text("secret")
    run = knn("release", cwd=course.root)
    assert run.returncode == 1
    assert "answer_bank copy.py" in run.stderr and "Traceback" not in run.stderr
    assert course.release(ID).read_bytes() == before


def test_saved_outputs_and_widget_state_do_not_ship(course):
    notebook = read_notebook(course.master(ID))
    notebook.metadata.widgets = {"state": "secret"}
    notebook.cells[1].outputs = [nbformat.v4.new_output("stream", text="secret")]
    nbformat.write(notebook, course.master(ID))
    assert release(course, [checked_master(course, ID)], check_only=True) == []


def test_no_secret_stands_in_the_package_or_the_docs():
    files = [*ROOT.glob("knn_helpers/**/*.py"), *ROOT.glob("docs/*.md"), ROOT / "README.md"]
    texts = {path: path.read_text(encoding="utf-8") for path in files}
    found = {
        (path.name, secret)
        for id in IDS
        for path, text in texts.items()
        for secret in leaks.secrets_in(master_of(id), text)
    }
    assert not found


def weakened(course):
    test = "assert list(k_nearest([0.9, 0.2, 0.7, 0.4], 2)) == [1, 3]"
    for cell in ("k_nearest_core", "k_nearest_edge"):
        edit(course.master(ID), cell, lambda _: HIDDEN.format(test))
    return Master.load(course, ID)


def test_the_audit_misses_on_weak_tests(course):
    row = next(audit(course, weakened(course), seeds=1))
    assert 0 < row.caught < row.wrong
    assert row.table_caught is False
    assert any("full marks" in miss for miss in row.misses)


def test_the_audit_misses_on_a_test_that_demands_a_type(course):
    strict = "assert k_nearest([2, 1], 1).tolist() == [1]"
    edit(course.master(ID), "k_nearest_core", lambda _: HIDDEN.format(strict))
    row = next(audit(course, Master.load(course, ID), seeds=1))
    assert row.accepted < row.right
