"""A real kernel, `knn check` and `knn grade` agree on what a notebook's answers are.

KNN_AGREEMENT_SEEDS=5 deals the ways five times over. To find which way of a failing notebook is at
fault, KNN_AGREEMENT_WAYS=support.enum,class gives each way that begins so a notebook of its own.
"""

import functools
import os
import re
from types import SimpleNamespace

import pytest
from commands import error_of, knn_check, knn_grade, printed_by, run_all, save, status_of
from synthetic import POINTS, RIGHT_AND_WRONG, WAYS, alone, combined

NAMES = [*POINTS, *RIGHT_AND_WRONG]

if chosen := os.environ.get("KNN_AGREEMENT_WAYS"):
    SUBMISSIONS = [alone(name) for name in WAYS if name.startswith(tuple(chosen.split(",")))]
    BARE = []
else:
    seeds = range(int(os.environ.get("KNN_AGREEMENT_SEEDS", 1)))
    SUBMISSIONS = [submission for seed in seeds for submission in combined(seed)]
    # Other cells can hide a fault of the grader's, so these are also graded with none around them.
    BARE = [alone(name) for name in ("class.dataclass", "support.own_exception")]


def each(submissions):
    return pytest.mark.parametrize("submission", submissions, ids=lambda s: s.student)


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    @functools.cache
    def run(student):
        (submission,) = (s for s in SUBMISSIONS if s.student == student)
        notebook = submission.notebook()
        path = save(tmp_path_factory.mktemp("kernel") / student, notebook, submission.files())
        checks = [f"check({name}={name})" for name in NAMES]
        values = [f"print(repr({name}))" for name in RIGHT_AND_WRONG]
        saved, cells = run_all(notebook, path.parent, checks + values)
        return SimpleNamespace(
            saved=saved,
            checks=dict(zip(NAMES, cells[: len(NAMES)], strict=True)),
            values=dict(zip(RIGHT_AND_WRONG, map(printed_by, cells[len(NAMES) :]), strict=True)),
        )

    return lambda submission: run(submission.student)


@pytest.fixture(scope="module")
def scores(kernel, tmp_path_factory):
    folder = tmp_path_factory.mktemp("grading")
    for s in SUBMISSIONS:
        save(folder / "in" / f"{s.student}-saved", kernel(s).saved, s.files())
    for s in SUBMISSIONS + BARE:
        save(folder / "in" / f"{s.student}-unrun", s.notebook(), s.files())
    return knn_grade("03", folder / "in", folder / "course")


def agree(submission, differences):
    if differences:
        pytest.fail("\n".join([*differences, str(submission)]), pytrace=False)


def test_one_seed_uses_every_way():
    used = {way.name for s in combined(0) for name in NAMES for way in s.all_ways(name)}
    assert used >= set(WAYS)


@each(SUBMISSIONS)
def test_the_kernel_says_what_was_intended(submission, kernel):
    run = kernel(submission)
    differences = [
        f"This cell raised {error.ename}: {error.evalue}\n{cell.source}"
        for cell in run.saved.cells
        if (error := error_of(cell)) and "check(" not in cell.source
    ]
    for name, cell in run.checks.items():
        if status_of(cell) not in submission.statuses(name):
            said = error_of(cell).evalue if error_of(cell) else printed_by(cell)
            differences.append(f"{name}: intended {submission.statuses(name)}, but: {said}")
    for name, (right, wrong) in RIGHT_AND_WRONG.items():
        blank = submission.way(name).fault == "blank"
        intended = repr(... if blank else right if submission.points(name) else wrong)
        if run.values[name] != intended:
            differences.append(f"{name}: intended {intended}, but it is {run.values[name]}")
    agree(submission, differences)


@each(SUBMISSIONS)
def test_knn_check_says_what_the_kernel_says(submission, kernel, tmp_path):
    run = kernel(submission)
    notebook = run.saved if SUBMISSIONS.index(submission) % 2 else submission.notebook()
    done, lines = knn_check(save(tmp_path / "work", notebook, submission.files()))
    assert list(lines) == NAMES, f"{done.stdout}{done.stderr}{submission}"
    differences = []
    for name, (status, line) in lines.items():
        if status != status_of(run.checks[name]):
            differences.append(f"{name}: {status_of(run.checks[name])} in the kernel, but: {line}")
        elif status == "passed" and name in run.values:
            shown = f": {run.values[name]}"
            if not re.search(rf"{re.escape(shown)}(?!\d)", line):
                differences.append(f"{name}: the line does not show `{shown}`: {line}")
    if (done.returncode == 0) != all(status == "passed" for status, _ in lines.values()):
        differences.append(f"The exit status is {done.returncode}.")
    agree(submission, differences)


def differences_in(row, submission):
    if row["status"] != "graded":
        return [f"It is {row['status']}: {row['notes']}"]
    intended = {name: submission.points(name) for name in NAMES}
    intended["total"] = sum(intended.values())
    differences = [
        f"{name}: earns {points}, but got {row[name]}"
        for name, points in intended.items()
        if float(row[name]) != points
    ]
    return differences and [*differences, f"Notes: {row['notes']}"]


@pytest.mark.parametrize("state", ["unrun", "saved"])
@each(SUBMISSIONS)
def test_the_grade_is_what_the_answers_earn(submission, state, scores):
    agree(submission, differences_in(scores[f"{submission.student}-{state}"], submission))


@each(BARE)
def test_a_way_earns_the_same_alone(submission, scores):
    agree(submission, differences_in(scores[f"{submission.student}-unrun"], submission))
