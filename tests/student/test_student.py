"""`knn start`, `knn check` and the bundle."""

import os
import re
import runpy
import shutil
import subprocess
import sys
import zipfile

import nbformat
import pytest

from knn_helpers.errors import UserError
from knn_helpers.instructor.authoring import bundle, release
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.authoring.synthetic import submission
from knn_helpers.student import notebook_check, workspace
from support import COURSE, IDS, ROOT, copy_course, knn, master_of

ASCII_LOCALE = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def saved(tmp_path, **answers):
    master, path = master_of("03"), tmp_path / "my work (1).ipynb"
    nbformat.write(submission(master, master.solved_cells() | answers), path)
    return path


def whole_course(path):
    course = copy_course(path)
    ignore = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "knn_helpers", path / "knn_helpers", ignore=ignore, dirs_exist_ok=True)
    shutil.copy(ROOT / "pyproject.toml", path)
    return course


def test_a_second_start_adds_what_is_missing_and_overwrites_nothing(tmp_path):
    assert len(workspace.fill(tmp_path).added) == 2 * len(IDS) + 2
    mine, lost = (tmp_path / "assignments" / f"{id}.ipynb" for id in IDS[:2])
    mine.write_text("my work")
    lost.unlink()
    assert workspace.fill(tmp_path).added == [f"assignments/{lost.name}"]
    assert mine.read_text() == "my work"


def test_links_between_notebooks_work_in_the_working_folder(tmp_path):
    paths = [tmp_path / name for name in workspace.fill(tmp_path).added]
    links = [
        path.parent / target
        for path in paths
        for target in re.findall(r"\]\(([^)#]+\.ipynb)", path.read_text(encoding="utf-8"))
    ]
    assert len(links) > len(paths) == len({path.name for path in paths})
    assert [link for link in links if not link.exists()] == []


def test_right_work_passes_in_an_ascii_locale(tmp_path):
    path = saved(tmp_path, w_regression_curves="Ça dépend de k ≥ 1.")
    run = knn("check", path, env=ASCII_LOCALE)
    assert (run.returncode, run.stdout.splitlines()[-1][:13]) == (0, "10 of 10 done")


def test_each_exercise_is_listed_with_its_state(tmp_path):
    path = saved(
        tmp_path,
        knn_regress="def knn_regress(X, y, Q, k):\n    raise NotImplementedError()",
        KNNClassifier="class KNNClassifier:\n  oops)",
        q_vote_ties="q_vote_ties = 'z'",
    )
    run = knn("check", path)
    assert run.returncode == 1
    rows = re.findall(r"(?m)^(\w+(?: \w+)?)  +\d points +(\w+)$", run.stdout)
    states = {name: state for state, name in rows}
    assert states == {
        "k_nearest": "passed",
        "majority_vote": "passed",
        "knn_classify": "passed",
        "knn_regress": "not attempted",
        "KNNClassifier": "failed",
    }
    assert "failed         1 point    Ties: 'z'" in run.stdout and "one letter" in run.stdout
    assert "`KNNClassifier` has a syntax error" in run.stdout


def test_knn_check_has_the_graders_leniency_and_says_when_it_was_needed(tmp_path):
    solved = master_of("03").solved_cells()
    reads_data = solved["knn_regress"].replace("predictions = []", "predictions = [][: len(iris)]")
    path = saved(
        tmp_path,
        knn_regress=f"iris = datasets.iris()\nprint('k ≥ 1')\n{reads_data}",
        q_vote_ties="import matplotlib.pyplot as plt\nplt.show()\nq_vote_ties = 'd'\nnp = 5",
    )
    run = knn("check", path, env=ASCII_LOCALE)
    assert (run.returncode, run.stdout.splitlines()[-1][:13]) == (0, "10 of 10 done")
    assert "k_nearest earns its points, but other code of yours spoils it" in run.stdout


def test_a_crash_costs_only_its_exercise(tmp_path):
    path = saved(tmp_path, knn_regress="def knn_regress(*args):\n    import os; os._exit(1)")
    failed = {row.name: why for row, why in notebook_check.NotebookCheck(path).rows() if why}
    assert list(failed) == ["knn_regress"] and "crashed Python" in failed["knn_regress"]


def test_a_question_is_not_told_that_it_is_from_scratch(tmp_path):
    path = saved(tmp_path, q_prediction_time="from scipy import later\nq_prediction_time = later")
    said = {row.name: why for row, why in notebook_check.NotebookCheck(path).rows()}
    assert "cannot import name 'later'" in " ".join(said["q_prediction_time"].split())


@pytest.mark.parametrize("content", [b"", b"%PDF-1.7\xff", b'{"cells": [1]}', b'{"cells": []}'])
def test_other_files_get_a_message(tmp_path, content):
    (tmp_path / "x.ipynb").write_bytes(content)
    with pytest.raises(UserError):
        notebook_check.NotebookCheck(tmp_path / "x.ipynb")


def test_the_bundle_holds_the_chosen_units_and_runs_alone(tmp_path):
    bundle.write_bundle(whole_course(tmp_path / "course"), [master_of("02")], tmp_path / "b.zip")
    with zipfile.ZipFile(tmp_path / "b.zip") as archive:
        archive.extractall(tmp_path)
        names = archive.namelist()
    assert not [n for n in names if re.search("source/|instructor|answer_bank|tests/", n)]
    assert {"README.md", "start.py", "environment.yml"} < set(os.listdir(tmp_path / "knn-course"))
    code = """if True:
        import pathlib, knn_helpers.cli
        from knn_helpers import datasets, plots, widgets
        from knn_helpers.student import workspace
        assert "knn-course" in knn_helpers.__file__ and len(datasets.penguins())
        print(*workspace.fill(pathlib.Path("work")).added)
    """
    added = subprocess.check_output(
        [sys.executable, "-c", code], cwd=tmp_path / "knn-course", env=ASCII_LOCALE, text=True
    )
    assert added.split() == [
        "lessons/00_start_here.ipynb",
        "lessons/cheat_sheet.ipynb",
        "lessons/lesson_02_distances.ipynb",
        "assignments/02_distances.ipynb",
    ]


def test_the_bundle_has_the_whole_student_side():
    package = {
        path.relative_to(ROOT).as_posix()
        for path in (ROOT / "knn_helpers").rglob("[!.]*.*")
        if not {"instructor", "__pycache__", ".ipynb_checkpoints"}
        & set(path.relative_to(ROOT).parts)
    }
    assert package <= bundle.contents(COURSE, [master_of("03")]).keys()


def test_a_solution_left_in_the_package_stops_the_bundle(tmp_path):
    course = copy_course(tmp_path, "03")
    (course.root / "pyproject.toml").write_bytes((ROOT / "pyproject.toml").read_bytes())
    solution = master_of("03").solved_cells()["knn_classify"]
    (course.root / "knn_helpers" / "__init__.py").write_text(solution, encoding="utf-8")
    with pytest.raises(UserError, match="solution of knn_classify"):
        bundle.write_bundle(course, [master_of("03")], tmp_path / "b.zip")
    assert not (tmp_path / "b.zip").exists()


def test_windows_line_endings_change_neither_the_release_nor_the_bundle(tmp_path):
    course, id = whole_course(tmp_path), master_of("03").id
    for path in tmp_path.rglob("*.*"):
        if path.suffix in (".py", ".json", ".ipynb", ".toml", ".md"):
            path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert release.release(course, [Master.load(course, id)], check_only=True) == []
    assert bundle.contents(course, [Master.load(course, id)]) == bundle.contents(
        COURSE, [master_of(id)]
    )


def test_an_older_zip_adds_its_units_and_takes_no_correction_back(tmp_path, capsys):
    course, work, installed = whole_course(tmp_path / "course"), tmp_path / "work", []
    lesson, module = course.lesson(master_of("03").id), course.root / "knn_helpers" / "errors.py"
    for name, ids in (("older", ["02", "03"]), ("newer", ["03"])):
        bundle.write_bundle(course, [master_of(id) for id in ids], tmp_path / "b.zip")
        shutil.unpack_archive(tmp_path / "b.zip", tmp_path / name)
        lesson.write_bytes(lesson.read_bytes().replace(b"in a meadow", b"in a field"))
        module.write_text("# mended\n" + module.read_text())

    def install(environment, python):
        python.parent.mkdir(parents=True, exist_ok=True)
        python.touch()
        installed.append(name)

    for name in ("newer", "newer", "older"):
        prepare = runpy.run_path(str(tmp_path / name / "knn-course" / "start.py"))["prepare"]
        prepare.__globals__["install"] = install
        prepare(work / ".venv")
        report = workspace.fill(work, tmp_path / name / "knn-course")
    assert installed == ["newer"] and "older than" in capsys.readouterr().out
    assert len(report.added) == 2 and not report.changed
    assert ["later zip" in why for why in report.left] == [True]
    assert b"in a field" in (work / "lessons" / f"lesson_{lesson.name}").read_bytes()


def test_uv_is_given_the_settings_that_pip_reads(tmp_path):
    (tmp_path / "pip.conf").write_text(
        "[global]\nindex-url = file:///a\nfind-links =\n  /b\n  /c\ncert = /my ca.pem\n"
        "[install]\nindex-url = file:///d?e=f\nno-index = yes\n[download]\nproxy = unused\n"
    )
    env = {key: value for key, value in os.environ.items() if not key.startswith("PIP_")}
    env |= {"PIP_CONFIG_FILE": str(tmp_path / "pip.conf"), "PIP_EXTRA_INDEX_URL": "file:///g"}
    command = [sys.executable, "-m", "pip", "config", "list"]
    start = runpy.run_path(str(ROOT / "knn_helpers/instructor/authoring/bundle_files/start.py"))
    options, variables = start["uv_settings"](subprocess.check_output(command, env=env, text=True))
    assert options == ["--no-index"] and "unused" not in variables.values()
    names = ("UV_INDEX_URL", "UV_EXTRA_INDEX_URL", "UV_FIND_LINKS", "SSL_CERT_FILE")
    assert [variables[n] for n in names] == ["file:///d?e=f", "file:///g", "/b,/c", "/my ca.pem"]
