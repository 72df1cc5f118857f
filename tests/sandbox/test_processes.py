"""Kills, starvation, faults of our own, and systems that cannot confine."""

import contextlib
import os
import subprocess
import sys
import threading
import time
from dataclasses import replace

import nbformat
import psutil
import pytest

from desk import (
    MASTER,
    PATIENT,
    TIGHT,
    WRONG_VOTE,
    Grader,
    answer,
    full,
    nearest,
    needs_confinement,
    own,
    scoring,
    vote,
    vote_that_first,
)
from knn_helpers.errors import UserError
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.authoring.roles import read_notebook
from knn_helpers.instructor.sandbox import landlock
from knn_helpers.instructor.sandbox.confinement import Isolation
from knn_helpers.instructor.sandbox.limits import Limits
from knn_helpers.instructor.sandbox.meter import Meter
from knn_helpers.instructor.scoring.verdicts import Ungraded
from support import ROOT, copy_course

SPAWNED = Isolation(fork=False, landlock=False, seccomp=False)
ANNOUNCED_LOOP = "import os; open(f'{os.getpid()}.busy', 'w').close()\nwhile True: pass"


def eventually(condition):
    for _ in range(6000):
        if found := condition():
            return found
        time.sleep(0.02)
    pytest.fail("It never happened.")


def busy_worker(temporary):
    marker = eventually(lambda: next(temporary.glob("knn-worker-*/scratch/*.busy"), None))
    return psutil.Process(int(marker.stem))


def is_gone(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@pytest.mark.parametrize("isolation", [pytest.param(Isolation(), marks=needs_confinement), SPAWNED])
def test_nothing_outlives_a_killed_grader(scoring_course, tmp_path, isolation):
    script = f"""
import sys
sys.modules["rfc3987_syntax"] = None  # slow to import
from desk import *
from pathlib import Path
from knn_helpers.instructor.course import Course
from desk import Grader
from knn_helpers.instructor.sandbox.confinement import Isolation
course = Course(Path({str(scoring_course.root)!r}))
limits = Limits(step_seconds=500, batch_seconds=500)
Grader(course, MASTER, limits=limits, isolation={isolation}).judge(
    [vote_that_first({ANNOUNCED_LOOP!r})]
)
"""
    path = os.pathsep.join(str(ROOT / folder) for folder in ("", "tests", "tests/helpers"))
    environment = {**os.environ, "TMPDIR": str(tmp_path), "PYTHONPATH": path}
    with subprocess.Popen([sys.executable, "-c", script], env=environment) as process:
        try:
            worker = busy_worker(tmp_path)
            family = psutil.Process(process.pid).children(recursive=True)
        finally:
            process.kill()
    assert worker in family
    eventually(lambda: all(map(is_gone, family)) and not list(tmp_path.glob("knn-worker-*")))


@needs_confinement
def test_a_kill_from_outside_is_no_zero_and_the_class_goes_on(
    scoring_course, tmp_path, monkeypatch
):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with Grader(
        scoring_course, MASTER, jobs=1, limits=Limits(step_seconds=500, batch_seconds=500)
    ) as grader:
        for generations in range(3):  # the worker, its server, and their judge

            def kill(generations=generations):
                worker = busy_worker(tmp_path)
                [worker, *worker.parents()][generations].kill()

            threading.Thread(target=kill).start()
            assert isinstance(grader.judge([vote_that_first(ANNOUNCED_LOOP)]), Ungraded)
        assert scoring(grader.judge([vote()])) == full("majority_vote")


@needs_confinement
def test_waiting_for_a_busy_machine_is_not_sleep(tmp_path):
    core = {min(os.sched_getaffinity(0))}
    hog, starved, sleeper = processes = [
        subprocess.Popen(["sh", "-c", command], stdin=subprocess.PIPE)
        for command in ("while :; do :; done", "while :; do :; done", "read line")
    ]
    try:
        for process in (hog, starved):
            os.sched_setaffinity(process.pid, core)
        os.setpriority(os.PRIO_PROCESS, starved.pid, 19)
        waiting = Meter(sleeper.pid, tmp_path, TIGHT)
        eventually(waiting.is_asleep)
        meter = Meter(starved.pid, tmp_path, TIGHT)
        time.sleep(0.1)
        assert not any(time.sleep(0.01) or meter.is_asleep() for _ in range(20))
    finally:
        for process in processes:
            with process:
                process.kill()


def test_past_the_wall_clock_backstop_there_is_no_score(scoring_course):
    limits = replace(TIGHT, wall_seconds=0.01)
    with Grader(scoring_course, MASTER, confined=False, limits=limits) as grader:
        outcome = grader.judge([vote()])
    assert isinstance(outcome, Ungraded) and "too busy" in outcome.reason


def with_first_test(folder, source):
    course = copy_course(folder, "03")
    notebook = read_notebook(course.master(MASTER.id))
    next(cell for cell in notebook.cells if "BEGIN HIDDEN" in cell.source).source = source
    nbformat.write(notebook, course.master(MASTER.id))
    return course, Master.load(course, MASTER.id)


def test_a_broken_test_is_our_fault(tmp_path):
    course, master = with_first_test(tmp_path, "assert False, 'SECRET'")
    with Grader(course, master, confined=False, jobs=1) as grader:
        outcome = grader.judge([vote()])
    assert isinstance(outcome, Ungraded)
    assert "k_nearest_core" in outcome.reason and "SECRET" not in outcome.reason


def test_a_test_that_swallows_everything_does_not_pass_a_crash(tmp_path):
    course, master = with_first_test(tmp_path, "try: k_nearest([1], 1)\nexcept: pass")
    with Grader(course, master, confined=False, jobs=1) as grader:
        raising, crashing = (
            grader.judge([nearest(f"import os\ndef k_nearest(*args): {body}")])
            for body in ("1 / 0", "os._exit(0)")
        )
    assert raising.verdicts["k_nearest"].passed == ("k_nearest_core",)
    assert crashing.verdicts["k_nearest"].passed == ()


def test_where_it_cannot_confine_it_says_why_and_what_to_do(scoring_course, monkeypatch):
    monkeypatch.setattr(landlock, "version", lambda: 0)
    with pytest.raises(UserError, match="(Landlock|Linux).*knn gradescope.*--unconfined"):
        Grader(scoring_course, MASTER)


def test_without_fork_the_grades_are_the_same(scoring_course, grader):
    cells = [
        own("import os\nos._exit(0)"),
        nearest("def k_nearest(*args):\n    while True: print(1)"),
        vote(WRONG_VOTE),
        answer("KNNClassifier"),
        answer("q_prediction_time", "q_prediction_time = 6 * 10"),
    ]
    with Grader(scoring_course, MASTER, jobs=1, limits=TIGHT, isolation=SPAWNED) as spawning:
        judgement = spawning.judge(cells)
    assert scoring(judgement) == full("KNNClassifier", "q_prediction_time")
    assert judgement == grader.judge(cells)


def test_without_fork_memory_is_still_capped(scoring_course):
    source = "import time\nq_prediction_time = (b'x' * 200_000_000, time.sleep(1000))"
    with Grader(scoring_course, MASTER, jobs=1, limits=PATIENT, isolation=SPAWNED) as spawning:
        judgement = spawning.judge([answer("q_prediction_time", source)])
    assert "MB of memory" in judgement.verdicts["q_prediction_time"].diagnosis.hint


def test_judge_all_reads_only_a_little_ahead_and_keeps_keys_apart(scoring_course):
    read = []

    def submissions():
        for number in range(12):
            read.append(number)
            yield number, grader.code([vote() if number % 2 else nearest()])

    with Grader(scoring_course, MASTER, confined=False, jobs=2) as grader:
        results = grader.judge_all(MASTER, submissions())
        first = next(results)
        assert len(read) <= 4
        earned = {key: scoring(judgement) for key, judgement in [first, *results]}
    assert earned == {n: full("majority_vote" if n % 2 else "k_nearest") for n in range(12)}
