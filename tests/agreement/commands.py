"""A real kernel, `knn check` and `knn grade`, each run as its user would run it."""

import copy
import csv
import os
import re
import subprocess

import nbformat
from nbclient import NotebookClient
from synthetic import draws

from knn_helpers.notebook.cells import read_cells
from knn_helpers.notebook.handout import installed_handouts, likeliest
from support import copy_course, knn

_CHECK_ERRORS = {"CheckFailed": "failed", "NotAttempted": "not attempted"}


def save(folder, notebook, files=None):
    folder.mkdir(parents=True)
    for name, text in (files or {}).items():
        (folder / name).write_text(text, encoding="utf-8")
    nbformat.write(notebook, folder / "work.ipynb")
    return folder / "work.ipynb"


def error_of(cell):
    return next((out for out in cell.get("outputs", []) if out.output_type == "error"), None)


def printed_by(cell):
    return "".join(output.get("text", "") for output in cell.outputs).strip()


def status_of(check_cell):
    error = error_of(check_cell)
    return _CHECK_ERRORS.get(error.ename, error.ename) if error else "passed"


def run_all(notebook, folder, afterwards=()):
    """Restart and Run All. Returns the notebook with its outputs, and the cells run afterwards.

    The course's own pictures are passed over, because they are slow and change no answer.
    """
    notebook = copy.deepcopy(notebook)
    extra = [nbformat.v4.new_code_cell(source) for source in afterwards]
    notebook.cells += extra
    client = NotebookClient(
        notebook, kernel_name="python3", allow_errors=True, timeout=120, shutdown_kernel="immediate"
    )
    with client.setup_kernel(cwd=str(folder), stderr=subprocess.DEVNULL):
        for index, cell in enumerate(notebook.cells):
            if not draws(cell):
                client.execute_cell(cell, index)
    del notebook.cells[len(notebook.cells) - len(extra) :]
    return notebook, extra


def knn_check(path):
    """Returns the finished process, and each exercise's status and line."""
    done = knn("check", path.name, cwd=path.parent, env={**os.environ, "COLUMNS": "200"})
    assert "Traceback" not in done.stderr, done.stderr
    lines = re.finditer(r"(?m)^(\w+|not attempted)  +[\d.]+ points?  .*", done.stdout)
    handout = likeliest(installed_handouts(), read_cells(path.read_bytes()))
    return done, {
        name: (line[1].replace("answered", "passed"), line[0])
        for name, line in zip(handout.answers, lines, strict=False)
        if name in handout.exercises
    }


def knn_grade(unit, handed_in, course):
    """Returns each student's row of scores.csv."""
    copy_course(course, unit)
    done = knn("grade", unit, handed_in, cwd=course)
    assert done.returncode == 0, done.stdout + done.stderr
    (scores,) = course.glob("grades/*/scores.csv")
    with scores.open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}
