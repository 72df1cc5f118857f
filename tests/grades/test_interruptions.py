"""Real kills at chosen moments, and two runs at once."""

import os
import shutil
import signal
import subprocess
import sys
import threading
import time
import traceback

import pytest
import sqlalchemy

from classroom import CONFINED, ID, WRONG, Classroom
from knn_helpers.instructor.grades import grading
from knn_helpers.instructor.scoring.grader import Grader
from manglings import AUTOMATIC, RIGHT, WRITTEN, mangled

pytestmark = [
    pytest.mark.skipif(not hasattr(os, "fork"), reason="the kills need fork"),
    pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning"),
]
_WRITES = ("INSERT", "UPDATE", "DELETE", "CREATE")


def _grade_until(room, step):
    """Grade in a child that is killed at its `step`th write. Returns how many it made, if not."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        steps = 0

        def count(is_a_write):
            nonlocal steps
            steps += is_a_write
            if is_a_write and steps == step:
                os.kill(os.getpid(), signal.SIGKILL)

        def on_sql(connection, cursor, statement, *_):
            count(statement.lstrip().startswith(_WRITES))

        try:
            sqlalchemy.event.listen(sqlalchemy.Engine, "after_cursor_execute", on_sql)
            sys.addaudithook(lambda event, _: count(event in ("os.rename", "os.rmdir")))
            room.grade()
            os.write(writing, str(steps).encode())
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(0)
    os.close(writing)
    _, status = os.waitpid(child, 0)
    with open(reading, "rb") as pipe:
        return None if os.WIFSIGNALED(status) else int(pipe.read())


def _outputs(room):
    patterns = ("grades/*/scores.csv", "feedback/*/*/*.html", "autograded/*/*/*.ipynb")
    files = {path: path.read_bytes() for p in patterns for path in room.root.glob(p)}
    with room.gradebook() as book:
        stored = {s.student_id: s.score for s in book.assignment_submissions(ID)}
    return files, stored


def _first_run(room):
    room.collect(ada=mangled(), bo=mangled(answers=WRONG), cy=b"{")


def _regrade(room):
    room.grade(ada=mangled(), bo=mangled(answers=WRONG), cy=mangled())
    for student in ("ada", "bo", "cy"):
        room.mark(student, WRITTEN, 2, "Good.")
    room.add_test()
    room.collect(bo=mangled(answers=RIGHT | {WRITTEN: "New."}), cy=b"{")


@pytest.mark.parametrize("prepare", [_first_run, _regrade])
def test_a_run_after_a_kill_ends_as_an_unbroken_one(room, prepare, tmp_path, monkeypatch):
    monkeypatch.setattr(grading, "_BATCH_SIZE", 1)
    prepare(room)
    start = shutil.copytree(room.root, tmp_path / "start")

    def reset():
        shutil.rmtree(room.root)
        shutil.copytree(start, room.root)

    changes, unbroken = room.grade().changes, _outputs(room)
    reset()
    steps = _grade_until(room, -1)
    for step in range(steps, 0, -(steps // 8)):
        reset()
        assert _grade_until(room, step) is None
        assert room.grade().changes == changes
        assert _outputs(room) == unbroken


def test_a_second_run_waits_for_the_first(room, caplog):
    room.collect(ada=mangled())
    second = threading.Thread(target=room.grade)
    with room.course.lock():
        second.start()
        while second.is_alive() and "Waiting for another command" not in caplog.text:
            second.join(0.01)
        assert second.is_alive() and not (room.root / "gradebook.db").exists()
    second.join()
    assert float(room.scores()["ada"]["total"]) == AUTOMATIC


def test_of_two_forced_autogrades_one_is_killed_and_the_other_finishes(tmp_path):
    """In a fresh clone, with the real grader, and with files that stop stock nbgrader."""
    room = Classroom(tmp_path)
    room.put("ada", f"{ID}.ipynb", mangled("answer_duplicated", "test_split"))
    room.put("ada", "timestamp.txt", b"2026-10-01 12:00:00 UTC")
    room.put("bo", "hw (1).ipynb", b"\xef\xbb\xbf" + mangled(answers=WRONG))
    room.put("cy", f"{ID}.ipynb", mangled()[:999])
    command = [sys.executable, "-P", "-m", "nbgrader", "autograde", ID, "--force"]
    command += [] if CONFINED else ["--KnnAutograde.unconfined=True"]

    def start():
        return subprocess.Popen(command, cwd=room.root, stderr=subprocess.PIPE, encoding="utf-8")

    with start() as first:
        while first.poll() is None and not (room.root / "gradebook.db").exists():
            time.sleep(0.01)
        first.send_signal(signal.SIGSTOP)
        with start() as second:
            try:
                assert any("Waiting for another command" in line for line in second.stderr)
            finally:
                first.kill()
            log = second.stderr.read()
    assert (first.returncode, second.returncode) == (-signal.SIGKILL, 1), log  # cy has no score
    totals = [row["total"] for row in room.scores().values()]
    assert totals == [f"{AUTOMATIC:g}", f"{AUTOMATIC - 5:g}", ""]
    assert "Needs attention: cy" in log
    assert (room.autograded("ada").parent / "timestamp.txt").exists()
    with Grader(room.course, ID, CONFINED) as grader:
        assert grading.grade(room.course, room.master, grader).ran == 0
