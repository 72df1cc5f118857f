import pytest

from knn_helpers.cli import app
from knn_helpers.errors import UserError
from knn_helpers.instructor import demo
from knn_helpers.instructor.sandbox import confinement
from knn_helpers.instructor.scoring import grader
from support import copy_course

ID = "02_distances"


def test_the_demo_names_the_forgotten_root_even_without_confinement(tmp_path, monkeypatch, capsys):
    for module in (confinement, grader):
        monkeypatch.setattr(module, "confinement_problem", lambda: "there is no Landlock")
    course, out = copy_course(tmp_path / "course", ID), tmp_path / "demo"
    before = sorted(course.root.rglob("*"))
    app(["demo", "--course", str(course.root), "--out", str(out)], standalone_mode=False)
    said = capsys.readouterr().out
    assert "runs unconfined" in said
    row = next(line.split() for line in said.splitlines() if line.split()[:1] == ["02"])
    automatic, right, mangled, mistaken, blank = map(float, row[1:6])
    assert automatic == right == mangled > mistaken > blank == 0 and row[6:] == ["no", "score"]
    page = out / "feedback" / "mistaken" / ID / f"{ID}.html"
    assert str(page) in said and "squared distance" in page.read_text(encoding="utf-8")
    assert sorted(course.root.rglob("*")) == before


def test_the_demo_replaces_only_an_earlier_demo(tmp_path):
    course, out = copy_course(tmp_path / "course", ID), tmp_path / "demo"
    for _ in range(2):
        with demo.scratch_course(course, out, [ID]) as scratch:
            assert scratch.ids() == [ID] and not (out / "gradebook.db").exists()
            (out / "gradebook.db").touch()
    for original, folder in [(course, course.root), (course, tmp_path), (scratch, out)]:
        with pytest.raises(UserError, match="--out"), demo.scratch_course(original, folder, [ID]):
            pass
    assert course.ids() == scratch.ids() == [ID]
