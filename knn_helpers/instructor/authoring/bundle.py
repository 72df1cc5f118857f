"""The zip that students get. It is also a package that pip can install."""

import json
import tomllib
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

import nbformat
from packaging.requirements import Requirement

from knn_helpers.errors import UserError
from knn_helpers.files import write_zip
from knn_helpers.instructor.authoring import leaks, lesson_outputs
from knn_helpers.instructor.authoring.master import Master, read_notebook
from knn_helpers.instructor.course import Course

_TOP = "knn-course"
_FOR_EVERY_BUNDLE = ("00_start_here", "cheat_sheet")
# Anything else that has strayed into the package's folder stays behind.
_PACKAGE_FILES = (
    "*.py",
    "checking/**/*.py",
    "checking/data/*.json",
    "cli/*.py",
    "data/*.csv.gz",
    "data/CREDITS.md",
    "data/quizzes/*.toml",
    "drill/*.py",
    "notebook/*.py",
    "notebook/outlines/*.json",
    "plots/**/*.py",
    "student/*.py",
    "widgets/**/*.py",
)
_STUDENTS_NEED = frozenset(
    {"ipywidgets", "ipython", "matplotlib", "numpy", "pandas", "rich"}
    | {"scikit-learn", "scipy", "typer"}
)


def _start_files(course: Course) -> Iterator[tuple[str, str]]:
    project = tomllib.loads((course.root / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    named = {Requirement(line).name: line for line in project["dependencies"]}
    needs = [line for name, line in named.items() if name in _STUDENTS_NEED]
    fields = {
        "@VERSION@": project["version"],
        "@PYTHON@": project["requires-python"],
        "@NEEDS@": json.dumps(needs),
        "@LAB@": named["jupyterlab"],
        "@CONDA_NEEDS@": "\n".join(f"  - {line}" for line in needs),
    }
    for template in (files(__package__) / "bundle_files").iterdir():
        if template.is_file():
            text = template.read_text(encoding="utf-8")
            for field, value in fields.items():
                text = text.replace(field, value)
            yield template.name.removesuffix(".in"), text


def _lesson(course: Course, id: str) -> str:
    notebook = read_notebook(course.lesson(id))
    notebook.metadata.pop("widgets", None)
    return nbformat.writes(notebook) + "\n"


def contents(course: Course, ids: list[str]) -> dict[str, bytes]:
    """The package goes whole, so that a later bundle still checks the earlier units."""
    if not (course.root / "knn_helpers" / "__init__.py").exists():
        raise UserError(
            f"{course.root} lacks knn_helpers/. Bundle from a whole copy of the course."
        )
    package = course.root / "knn_helpers"
    paths = [path for pattern in _PACKAGE_FILES for path in package.glob(pattern)]
    paths += [course.release(id) for id in ids]
    found = {
        name: path.read_bytes()
        for path in paths
        if "/." not in (name := path.relative_to(course.root).as_posix())
    }
    for id in (*_FOR_EVERY_BUNDLE, *ids):
        found[f"notebooks/{id}.ipynb"] = _lesson(course, id).encode()
    return found | {name: text.encode() for name, text in _start_files(course)}


def _as_text(name: str, content: bytes) -> str:
    if name.endswith(".ipynb"):
        cells = nbformat.reads(content.decode(), 4).cells
        return "\n".join(f"{cell.source}\n{lesson_outputs.words(cell)}" for cell in cells)
    return "" if name.endswith(".gz") else content.decode()


def write_bundle(course: Course, masters: list[Master], out: Path) -> None:
    ids = [master.id for master in masters]
    found = contents(course, ids)
    # The package serves every assignment, so it is searched for the others' secrets too.
    others = [Master.load(course, id) for id in course.ids() if id not in ids]
    for name, content in found.items():
        text = _as_text(name, content)
        for master in masters + others:
            if secrets := leaks.secrets_in(master, text):
                raise UserError(f"No bundle was written: {name} holds {secrets[0]}.")
    write_zip(out, {f"{_TOP}/{name}": content for name, content in found.items()})
