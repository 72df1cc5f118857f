"""`knn grade --container` against a stand-in engine, and the trial that a container must pass."""

import csv
import json
import os
import sys
from importlib.metadata import version
from types import SimpleNamespace

import nbformat
import psutil
import pytest

from desk import MASTER, WRONG_VOTE
from knn_helpers.cli import app
from knn_helpers.errors import UserError
from knn_helpers.instructor import container
from knn_helpers.instructor.authoring.synthetic import submission
from knn_helpers.instructor.sandbox import confinement
from knn_helpers.instructor.sandbox.confinement import Isolation, confinement_problem, unconfined
from knn_helpers.instructor.sandbox.launch import PACKAGE
from support import ROOT, copy_course

pytestmark = pytest.mark.skipif(bool(confinement_problem()), reason="needs confinement")

# It notes each command, and for `run` starts a judge here on the folder that was to be mounted.
ENGINE = """#!{python}
import csv, json, os, sys
from pathlib import Path

command, built = sys.argv[1], Path(__file__).with_name("built")
with open(Path(__file__).with_name("calls"), "a") as calls:
    print(json.dumps([Path(__file__).name, *sys.argv[1:]]), file=calls)
if command == {fails!r}:
    print({says!r})
    sys.exit(1)
if command == "build":
    built.touch()
if command == "image":
    sys.exit(not built.exists())
if command == "run":
    from knn_helpers.instructor.container import Isolation, Limits, launch_judge

    mount = next(csv.reader(word[8:] for word in sys.argv if word.startswith("--mount=")))
    os.write(1, b"ready\\n")
    launch_judge(Path(mount[1].removeprefix("source=")), sys.argv[-1], Isolation(), Limits()).wait()
"""


@pytest.fixture
def laptop(tmp_path, monkeypatch, capsys):
    """A system that cannot confine, with nothing on the path."""
    tools, work = tmp_path / "bin", tmp_path / "down loads" / "-my $work.ipynb"
    course = copy_course(tmp_path / 'my "KNN", é; $(course)', "03")
    for folder in (tools, work.parent):
        folder.mkdir()
    nbformat.write(submission(MASTER, MASTER.solved_cells() | {"majority_vote": WRONG_VOTE}), work)
    monkeypatch.setenv("PATH", str(tools))
    monkeypatch.setattr(confinement.landlock, "version", lambda: 0)

    def install(name, fails="", says=""):
        script = ENGINE.format(python=sys.executable, fails=fails, says=says)
        (tools / name).write_text(script, encoding="utf-8")
        (tools / name).chmod(0o755)

    def knn(*args):
        app([*map(str, args), "--course", str(course.root)], standalone_mode=False)
        return capsys.readouterr().out

    def calls(command):
        lines = (tools / "calls").read_text(encoding="utf-8").splitlines()
        return [call for call in map(json.loads, lines) if call[1] == command]

    return SimpleNamespace(course=course, work=work, install=install, knn=knn, calls=calls)


def test_it_grades_through_the_engine_that_answers(laptop):
    laptop.install("docker", fails="info")
    laptop.install("podman")
    grade = "grade", "03", laptop.work, "--student", "ann", "--container"
    assert "Ran the code of 1." in laptop.knn(*grade)
    assert "Ran the code of 0." in laptop.knn(*grade)

    with (laptop.course.grades(MASTER.id) / "scores.csv").open(encoding="utf-8-sig") as file:
        (row,) = csv.DictReader(file)
    earned = sum(task.points for task in MASTER.code_tasks if task.name != "majority_vote")
    assert (row["student"], float(row["total"])) == ("ann", earned)

    (build,) = laptop.calls("build")
    assert f"numpy=={version('numpy')} " in " ".join(build)
    run = laptop.calls("run")[0]
    assert run[0] == "podman" and build[2].removeprefix("--tag=") in run
    assert {"--network=none", "--pull=never", "--rm"} <= set(run)
    assert list(csv.reader(word[8:] for word in run if word.startswith("--mount="))) == [
        ["type=bind", f"source={laptop.course.root}", "target=/private/course", "readonly"],
        ["type=bind", f"source={PACKAGE}", "target=/private/knn_helpers", "readonly"],
    ]
    assert str(laptop.work.parent) not in " ".join(run)


@pytest.mark.parametrize(
    ("engine", "message"),
    [
        (None, "needs Docker Desktop or Podman"),
        ({"fails": "info"}, "Start Docker Desktop"),
        ({"fails": "build"}, "could not be built"),
        ({"fails": "run"}, "did not start"),
        ({"fails": "run", "says": "A trial could read the course."}, "could read the course"),
    ],
)
def test_without_a_proven_container_nothing_is_done(laptop, engine, message):
    if engine:
        laptop.install("docker", **engine)
    with pytest.raises(UserError, match=message):
        laptop.knn("grade", "03", laptop.work, "--student", "ann", "--container")
    assert not laptop.course.students()


def test_the_trial_finds_what_an_open_worker_can_do_and_refuses(
    scoring_course, tmp_path, monkeypatch, capfd
):
    monkeypatch.setattr(container, "as_nobody", unconfined)
    monkeypatch.setattr(container, "reserve_package", lambda folder: None)
    monkeypatch.setattr(container, "_OPEN_TO_ALL", [tmp_path])
    assert container.main(scoring_course, MASTER.id) == 1
    (said,) = capfd.readouterr().out.splitlines()
    for breach in (scoring_course.master(MASTER.id), "sklearn", "scipy", f"write in {tmp_path}"):
        assert str(breach) in said
    assert not os.listdir(tmp_path)
    assert not list(container.breaches(scoring_course, MASTER.id, Isolation()))


def test_only_the_list_of_libraries_can_enter_the_image():
    lines = (ROOT / ".dockerignore").read_text(encoding="utf-8").splitlines()
    rules = [line for line in lines if not line.startswith("#")]
    assert rules == ["*", "!pyproject.toml", "!.devcontainer/Dockerfile"]


@pytest.mark.parametrize(
    ("mounts", "refused"),
    [
        ([(PACKAGE.parent, "9p")], PACKAGE),
        ([(os.path.realpath(sys.prefix), "9p")], sys.prefix),
        ([(PACKAGE.parent, "9p"), (PACKAGE.parent, "ext4")], None),
        ([(ROOT / "source", "9p"), (str(PACKAGE)[:-1], "9p"), ("/mnt/c", "9p")], None),
    ],
    ids=["the package", "the environment", "mounted over", "nothing that workers read"],
)
def test_9p_is_named_where_workers_would_have_to_read_it(monkeypatch, mounts, refused):
    table = [SimpleNamespace(mountpoint=str(p), fstype=kind) for p, kind in [("/", "xfs"), *mounts]]
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: table)
    problem = confinement_problem()
    assert problem.startswith(f"{refused} is on a 9p") if refused else not problem
