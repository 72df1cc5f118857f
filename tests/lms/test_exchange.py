"""A real exchange in a local folder, and students who have none of the course's configuration."""

import os
import subprocess
import sys

import pytest

from classroom import ID, WRONG
from knn_helpers.instructor.authoring.leaks import secrets_in
from manglings import ESSAY, MASTER, WRITTEN, mangled


@pytest.fixture
def student(room, tmp_path, monkeypatch):
    """Runs a command in a student's own folder. The exchange is set up as the manual says."""
    (tmp_path / "exchange").mkdir()
    (tmp_path / "etc").mkdir()
    (tmp_path / "etc" / "nbgrader_config.py").write_text(
        f'c.CourseDirectory.course_id = "knn"\nc.Exchange.root = {str(tmp_path / "exchange")!r}'
    )
    monkeypatch.setenv("JUPYTER_CONFIG_DIR", str(tmp_path / "etc"))

    def run(name, *args):
        (tmp_path / name).mkdir(exist_ok=True)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("nbgrader.exchange.default.submit.get_username", lambda: name)
            patch.setenv("JUPYTER_DATA_DIR", str(tmp_path / name / "data"))
            patch.setattr(room, "root", tmp_path / name)
            status, log = room.nbgrader(*args)
        assert status == 0, log
        return tmp_path / name / ID

    assert room.nbgrader("generate_assignment", ID)[0] == 0
    assert room.nbgrader("release_assignment", ID)[0] == 0
    return run


def submit(student, name, data, filename=f"{ID}.ipynb"):
    folder = student(name, "fetch_assignment", ID)
    (folder / f"{ID}.ipynb").unlink()
    (folder / filename).write_bytes(data)
    student(name, "submit", ID)


@pytest.mark.skipif(sys.platform == "win32", reason="nbgrader has no exchange on Windows")
def test_each_student_fetches_their_own_feedback_under_the_name_they_gave(room, student):
    names = {"ada": ID, "bo": "my homework (é) v1.2", "cut": ID}
    submit(student, "ada", mangled())
    submit(student, "bo", mangled(answers=WRONG), f"{names['bo']}.ipynb")
    submit(student, "cut", b"{")
    assert room.nbgrader("collect", ID)[0] == 0
    room.grade(aaron=mangled())
    for name in ("ada", "bo"):
        room.mark(name, WRITTEN, 2, f"Only for {name}.")

    status, log = room.nbgrader("release_feedback", ID)
    assert status == 0 and "released the feedback of 2" in log
    assert "aaron did not submit through the exchange" in log and "no feedback: cut" in log
    for name in ("ada", "bo"):
        (page,) = student(name, "fetch_feedback", ID).glob("feedback/*/*")
        text = page.read_text(encoding="utf-8")
        assert page.name == f"{names[name]}.html" and text == room.feedback(name)
        assert f"Only for {name}." in text and secrets_in(MASTER, text) == []
    assert not any(student("cut", "fetch_feedback", ID).glob("feedback/*/*"))
    for name in ("aaron", "cut"):
        status, log = room.nbgrader("release_feedback", ID, f"--student={name}")
        assert status == 1 and "Traceback" not in log


@pytest.mark.parametrize(
    ("answers", "failing"),
    [
        ({WRITTEN: ESSAY}, [task.name for task in MASTER.code_tasks]),
        (WRONG, ["knn_regress"]),
        (MASTER.solved_cells(), []),
    ],
    ids=["blank", "one wrong", "right"],
)
def test_validate_lists_the_failing_checks_without_any_configuration(tmp_path, answers, failing):
    (tmp_path / "work.ipynb").write_bytes(mangled(answers=answers))
    command = [sys.executable, "-P", "-m", "nbgrader", "validate", "work.ipynb"]
    command.append("--Execute.timeout=300")  # for a busy machine
    bare = os.environ | {"JUPYTER_CONFIG_DIR": str(tmp_path)}
    said = subprocess.check_output(command, cwd=tmp_path, env=bare, encoding="utf-8")
    assert [task.name for task in MASTER.code_tasks if f"check({task.name}" in said] == failing
    assert said.count("The following cell failed") == len(failing)
    assert ("Success!" in said) == (not failing)
