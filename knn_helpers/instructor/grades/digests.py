"""Telling whether tests or the grader have changed since a score was given."""

import functools
import hashlib
import json
import sys
from dataclasses import astuple
from importlib.metadata import version
from pathlib import Path

import knn_helpers
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.scoring.verdicts import Code

_GRADER_SOURCES = (
    "*.py",
    "checking/**/*.py",
    "notebook/*.py",
    "instructor/bank.py",
    "instructor/authoring/*.py",
    "instructor/sandbox/*.py",
    "instructor/scoring/*.py",
)
LIBRARIES = ("numpy", "pandas", "scikit-learn", "scipy")  # those that can change a verdict


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


def tests_digest(master: Master) -> str:
    """Rewording a prompt or a mark scheme leaves this as it was."""
    tasks = [
        (task.name, task.points, "" if task.is_written else task.solution)
        + tuple((test.grade_id, test.points, test.source) for test in task.tests)
        for task in master.tasks
    ]
    data = [(name, hashlib.sha256(content).hexdigest()) for name, content in master.files.items()]
    return _digest(master.setup, tasks, master.bank.code, *data)


@functools.cache
def _grader_digest() -> str:
    package = Path(knn_helpers.__file__).parent
    paths = sorted(path for pattern in _GRADER_SOURCES for path in package.glob(pattern))
    sources = [path.read_text(encoding="utf-8") for path in paths]
    return _digest(sources, sys.version_info[:2], [version(name) for name in LIBRARIES])


def run_digest(tests: str, code: Code, confined: bool) -> str:
    files = {name: hashlib.sha256(content).hexdigest() for name, content in code.files.items()}
    cells = [astuple(cell) for cell in code.cells]
    return _digest(tests, _grader_digest(), confined, cells, files, code.saved_checks, code.letters)
