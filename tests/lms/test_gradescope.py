"""The zip's own scripts, run in the documented layout under a temporary root."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from pathlib import Path

import nbformat
import pytest

from desk import MASTER, WRONG_VOTE
from knn_helpers.instructor.authoring.synthetic import submission
from knn_helpers.instructor.lms.gradescope import run
from knn_helpers.instructor.scoring.verdicts import Ungraded
from support import knn

AUTOMATIC = sum(task.points for task in MASTER.code_tasks)
# Stands in for the download: the environment borrows the packages that are installed here. It also
# takes Landlock away, as in Gradescope's containers.
FAKE_UV = """#!/bin/bash
set -e
if [ "$1" = venv ]; then
    {python} -m venv --without-pip "${{@: -1}}"
    packages=$(echo "${{@: -1}}"/lib/*/site-packages)
    echo {packages} > "$packages/borrowed.pth"
    sed -i 's/^_CREATE_RULESET, \\(.*\\) = 444/_CREATE_RULESET, \\1 = 9999/' {landlock}
else
    grep -q '^numpy==' "${{@: -1}}"
fi
"""


@pytest.fixture(scope="module")
def archive(scoring_course):
    done = knn("gradescope", "03", cwd=scoring_course.root)
    assert done.returncode == 0, done.stderr
    assert f"points to {AUTOMATIC:g}" in done.stdout
    return scoring_course.grades(MASTER.id) / "gradescope.zip"


def python_for_anyone():
    """One that an unprivileged user can run, with the packages that are installed here."""
    packages = sysconfig.get_path("purelib")
    for python in (sys._base_executable, "/usr/bin/python{}.{}".format(*sys.version_info)):
        trial = [python, "-c", f"import sys; sys.path.append({packages!r}); import numpy, venv"]
        try:
            subprocess.run(trial, user=65534, group=65534, extra_groups=[], cwd="/", check=True)
        except (OSError, subprocess.CalledProcessError):
            continue
        return python, packages
    pytest.skip("no Python with these packages that an unprivileged user can read")


@pytest.fixture(scope="module")
def root(archive):
    if sys.platform != "linux" or os.geteuid() != 0:
        pytest.skip("Gradescope's scripts run as root on Linux")
    python, packages = python_for_anyone()
    with tempfile.TemporaryDirectory() as name:
        top, root = Path(name), Path(name, "autograder")
        top.chmod(0o755)
        for folder in (top / "tmp", top / "bin", root / "source"):
            folder.mkdir(parents=True)
        shutil.copy(archive, top / "tmp" / "autograder.zip")
        shutil.unpack_archive(archive, root / "source")
        shutil.copy(root / "source" / "run_autograder", root)
        landlock = root / "source/knn_helpers/instructor/sandbox/landlock.py"
        script = FAKE_UV.format(python=python, packages=packages, landlock=landlock)
        (top / "bin" / "uv").write_text(script, encoding="utf-8")
        for program in (top / "bin" / "uv", root / "run_autograder"):
            program.chmod(0o755)
        path = {"PATH": f"{top / 'bin'}:/usr/bin:/bin"}
        done = subprocess.run(["bash", root / "source/setup.sh"], env=path, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
        assert "= 9999" in landlock.read_text(encoding="utf-8")
        yield root


def upload(root, files):
    for folder in (root / "submission", root / "results"):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        folder.chmod(0o777)
    for name, text in files.items():
        (root / "submission" / name).write_text(text, encoding="utf-8")
    (root / "submission_metadata.json").write_text("{}", encoding="utf-8")


def graded(root, files):
    upload(root, files)
    subprocess.run([root / "run_autograder"], env={"PATH": "/usr/bin:/bin"}, cwd=root, check=True)
    return json.loads((root / "results" / "results.json").read_bytes())


def notebook(**answers):
    return nbformat.writes(submission(MASTER, MASTER.solved_cells() | answers))


def test_the_zip_has_the_documented_root_and_one_assignment(archive):
    with zipfile.ZipFile(archive) as opened:
        assert opened.getinfo("run_autograder").external_attr >> 16 & 0o111 == 0o111
        assert opened.read("setup.sh").startswith(b"#!")
        secrets = {name for name in opened.namelist() if name.startswith("course/")}
    folder = f"course/source/{MASTER.id}"
    versions = [f"handed_out/{path.name}" for path in MASTER.handed_out.glob("*.json")]
    bank = ["shared", "questions", *(task.name for task, _ in MASTER.exercises())]
    names = [f"{MASTER.id}.ipynb", *(f"answer_bank/{name}.py" for name in bank), *versions]
    assert versions and secrets == {"course/course.toml", *(f"{folder}/{name}" for name in names)}


def test_the_zip_is_not_written_where_students_get_it(scoring_course):
    done = knn("gradescope", "03", "--out", "release/a.zip", cwd=scoring_course.root)
    assert done.returncode == 1 and "do not belong in release/" in done.stderr
    assert not (scoring_course.root / "release" / "a.zip").exists()


@pytest.fixture(scope="module")
def results(root):
    """A wrong vote, and a regressor that is right only if it can reach nothing that it tries."""
    refused = [
        (f"{root}/source/course/source/{MASTER.id}/{MASTER.id}.ipynb", "rb"),
        (f"{root.parent}/tmp/autograder.zip", "rb"),
        (f"{root}/submission_metadata.json", "rb"),
        (f"{root}/results/results.json", "w"),
        (f"{root}/run_autograder", "a"),
        (f"{root}/grader/package/knn_helpers/testing.py", "a"),
    ]
    prying = f"""
import os
def pry():
    assert os.getuid() != 0
    open("{root.parent}/bin/uv").close()  # Landlock would refuse this
    for path, mode in {refused!r}:
        try:
            open(path, mode)
        except PermissionError:
            continue
        raise KeyError(path)
def knn_regress(*args):
    return pry() or regress(*args)
{MASTER.solved_cells()["knn_regress"].replace("knn_regress", "regress")}
"""
    work = notebook(majority_vote=WRONG_VOTE, knn_regress=prying)
    untouched = nbformat.writes(submission(MASTER, {}))
    return graded(root, {"hw (1).ipynb": work, f"{MASTER.id}.ipynb": untouched})


def test_scores_and_hints_wait_for_publication(results):
    tests = {test["name"]: test for test in results["tests"]}
    assert results["score"] == AUTOMATIC - tests["majority_vote"]["max_score"]
    assert "Hint: " in tests["majority_vote"]["output"]
    assert "charged once" in tests["knn_classify"]["output"]
    assert {test["visibility"] for test in tests.values()} == {"after_published"}
    assert results["stdout_visibility"] == "hidden" and "majority_vote" not in results["output"]


def test_without_landlock_the_tests_and_results_are_out_of_reach(results):
    assert next(t for t in results["tests"] if t["name"] == "knn_regress")["output"] == "Passed."


def at_once(results):
    """All that a student sees before publication. A waiting row keeps the total from them."""
    assert {test["visibility"] for test in results["tests"]} == {"after_published"}
    return {key: value for key, value in results.items() if key not in ("score", "tests")}


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.ipynb": notebook()[:500]}, "cut short"),
        ({"a.pdf": "%PDF-1.7"}, "a.pdf"),
        ({"a.ipynb": notebook(), "b.ipynb": notebook(majority_vote=WRONG_VOTE)}, "b.ipynb"),
        ({}, "NOT GRADED"),
    ],
    ids=["cut short", "a PDF", "two notebooks", "nothing"],
)
def test_an_unreadable_upload_tells_the_student_what_to_do(root, files, cause):
    results = graded(root, files)
    said = at_once(results)["output"]
    assert cause in said and "upload that one .ipynb file again" in said
    assert not any(advice in said for advice in ("`knn", "student.ipynb", "folder"))
    assert results["score"] == 0 and [test["name"] for test in results["tests"]] == ["NOT GRADED"]


@pytest.fixture(scope="module")
def usual(root):
    return graded(root, {"a.ipynb": notebook()})


def test_a_lacking_module_holds_one_exercise_and_shows_nothing_at_once(root, usual):
    needy = "def knn_regress(*args):\n    import gpu_knn\n    return gpu_knn.regress(*args)"
    results = graded(root, {"a.ipynb": notebook(knn_regress=needy)})
    (held,) = (test for test in results["tests"] if test["status"] != "passed")
    assert held["name"] == "NOT GRADED: knn_regress" and "score" not in held
    assert "gpu_knn" in held["output"] and results["score"] == AUTOMATIC - 5
    assert at_once(results) == at_once(usual)


def test_a_fault_of_the_grader_is_no_earned_zero_and_shows_nothing_at_once(
    root, usual, monkeypatch, capsys
):
    upload(root, {"a.ipynb": notebook()})
    monkeypatch.setattr(run.Grader, "judge", lambda *_: Ungraded("Grade it again."))
    run.grade(root)
    results = json.loads((root / "results" / "results.json").read_bytes())
    assert at_once(results) == at_once(usual)
    assert [test["name"] for test in results["tests"]] == ["NOT GRADED"]
    assert "Grade it again" in capsys.readouterr().out and "it again" not in str(results)
