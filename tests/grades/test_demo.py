import shutil

import pytest

from knn_helpers.cli import app
from knn_helpers.errors import UserError
from knn_helpers.instructor import demo
from knn_helpers.instructor.authoring import hidden
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.sandbox import confinement
from knn_helpers.instructor.scoring import grader
from support import COURSE, copy_course

ID = "02_distances"


def test_the_demo_names_the_forgotten_root_even_without_confinement(tmp_path, monkeypatch, capsys):
    for module in (confinement, grader):
        monkeypatch.setattr(module, "confinement_problem", lambda: "there is no Landlock")
    course, out = copy_course(tmp_path / "course", ID), tmp_path / "demo"
    shutil.copytree(COURSE.root / "demo", course.root / "demo")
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
    assert (out / "feedback" / "eli" / ID).is_dir()


@pytest.mark.parametrize("id", COURSE.ids())
def test_right_answers_earn_every_point_and_wrong_ones_do_not(id):
    master, answers = Master.load(COURSE, id), demo.Answers.load(COURSE, id)

    def failures(name, sources):
        answer = {name: master.run_answers(sources)[name]}
        return [
            error for test in master.task(name).tests if (error := hidden.failure(test, answer))
        ]

    assert set(answers.right) == {task.name for task, _ in master.exercises()}
    for name in answers.right:
        assert not failures(name, answers.right), name
    assert answers.wrong
    for name, source in answers.wrong.items():
        assert failures(name, answers.right | {name: source}), name
    assert set(answers.written) == {task.name for task in master.tasks if task.is_written}
    assert all(len(set(voices)) >= 6 for voices in answers.written.values())


def test_an_assignment_without_a_file_gets_the_solutions_and_the_banks_mistakes(tmp_path, capsys):
    course, out = copy_course(tmp_path / "course", ID), tmp_path / "demo"
    (course.root / "course.toml").write_text('[assignments.hw1]\nexercises = ["euclidean"]\n')
    app(["demo", "hw1", "--course", str(course.root), "--out", str(out)], standalone_mode=False)
    row = next(line for line in capsys.readouterr().out.splitlines() if "no score" in line)
    automatic, right, mangled, mistaken = map(float, row.split()[1:5])
    assert automatic == right == mangled > mistaken


def test_a_mistyped_file_is_named(tmp_path):
    course = copy_course(tmp_path, ID)
    (course.root / "demo").mkdir()
    (course.root / "demo" / f"{ID}.toml").write_text("[rihgt]")
    with pytest.raises(UserError, match=f"{ID}.toml.*rihgt"):
        demo.Answers.load(course, ID)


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
