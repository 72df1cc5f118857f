"""Helpers that the tests share."""

import functools
import linecache
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.course import Course

ROOT = Path(__file__).resolve().parent.parent
COURSE = Course(ROOT)
IDS = COURSE.masters()


@functools.cache
def master_of(id):
    return Master.load(COURSE, COURSE.resolve(id))


def typed(master, *cells):
    """The names of a notebook with the solutions, and then these cells as Jupyter runs them."""
    namespace = {"__name__": "__main__"}
    solved = master.solved_cells()
    for text in (master.setup, *(solved[task.name] for task in master.code_tasks), *cells):
        text = textwrap.dedent(text)
        name = f"<cell {hash(text)}>"
        linecache.cache[name] = (len(text), None, f"{text}\n".splitlines(True), name)
        exec(compile(text, name, "exec"), namespace)
    return namespace


def copy_course(path, *ids):
    """A course folder at `path` with these assignments, or all of them."""
    path = Path(path)
    ignore = shutil.ignore_patterns("__pycache__", ".ipynb_checkpoints")
    folders = [f"{top}/{id}" for id in COURSE.select(list(ids)) for top in ("source", "release")]
    for folder in [
        *folders,
        "notebooks",
        "knn_helpers/checking/data",
        "knn_helpers/notebook/outlines",
    ]:
        if (ROOT / folder).exists():
            shutil.copytree(ROOT / folder, path / folder, ignore=ignore)
    if (ROOT / "nbgrader_config.py").exists():
        shutil.copy(ROOT / "nbgrader_config.py", path)
    return Course.open(path)


def knn(*args, cwd=None, **options):
    """Run the command line. `-P` keeps the current folder off the path, as the script does."""
    command = [sys.executable, "-P", "-m", "knn_helpers", *map(str, args)]
    return subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", **options)
