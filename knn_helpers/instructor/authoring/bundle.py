"""The zip that students get. It is also a package that pip can install."""

import hashlib
import json
import re
import tomllib
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

import nbformat
from packaging.requirements import Requirement

from knn_helpers.errors import UserError
from knn_helpers.files import update_file, write_zip
from knn_helpers.instructor.authoring import leaks, lesson_outputs
from knn_helpers.instructor.authoring.course_pages import CHEAT_SHEET, START, CoursePages
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.course import Course

_TOP = "knn-course"
_EDITIONS = "release/editions.json"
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
    "student/first_release.json.gz",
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


def contents(course: Course, masters: list[Master]) -> dict[str, bytes]:
    """The package goes whole, so that a later bundle still checks the earlier units."""
    if not (course.root / "knn_helpers" / "__init__.py").exists():
        raise UserError(
            f"{course.root} lacks knn_helpers/. Bundle from a whole copy of the course."
        )
    package = course.root / "knn_helpers"
    paths = [path for pattern in _PACKAGE_FILES for path in package.glob(pattern)]
    paths += [course.release(master.id) for master in masters]
    found = {
        name: path.read_bytes() if path.suffix == ".gz" else path.read_text("utf-8").encode()
        for path in paths
        if "/." not in (name := path.relative_to(course.root).as_posix())
    }
    pages = CoursePages(course, masters)
    for id in pages.ids:
        page = pages.page(id)
        page.metadata.pop("widgets", None)
        name = f"notebooks/{'lesson_' * (id not in (START, CHEAT_SHEET))}{id}.ipynb"
        found[name] = f"{nbformat.writes(page)}\n".encode()
    # With its assignment's name, a lesson would be handed in by mistake.
    link = re.compile(
        rf"(\]\((?:\.\./\.\./notebooks/)?)(?=({'|'.join(course.ids())})\.ipynb)".encode()
    )
    found |= {name: link.sub(rb"\1lesson_", found[name]) for name in found if ".ipynb" in name}
    found |= {f"release/{m.id}/{name}": data for m in masters for name, data in m.files.items()}
    return found | {name: text.encode() for name, text in _start_files(course)}


def _as_text(name: str, content: bytes) -> str:
    if name.endswith(".ipynb"):
        cells = nbformat.reads(content.decode(), 4).cells
        return "\n".join(f"{cell.source}\n{lesson_outputs.words(cell)}" for cell in cells)
    return "" if name.endswith(".gz") else content.decode(errors="replace")


def _editions(course: Course, found: dict[str, bytes]) -> dict[str, list[str]]:
    """The digests of each handed-out file and of the package in every bundle, oldest first.

    By these a student's computer tells an older bundle from a newer. A zip carries no date.
    """
    path = course.root / _EDITIONS
    try:
        editions = json.loads(path.read_bytes()) if path.exists() else {}
    except ValueError as error:
        raise UserError(f"{path} is damaged ({error}). Restore it, or delete it.") from error
    parts = {
        name: content
        for name, content in found.items()
        if name.startswith(("notebooks/", "release/"))
    }
    parts["knn_helpers"] = b"".join(found[name] for name in sorted(found.keys() - parts.keys()))
    for name, content in parts.items():
        digest = hashlib.sha256(content).hexdigest()[:10]
        if editions.setdefault(name, [])[-1:] != [digest]:
            editions[name].append(digest)
    return editions


def write_bundle(course: Course, masters: list[Master], out: Path) -> None:
    ids = [master.id for master in masters]
    found = contents(course, masters)
    # The package serves every assignment, so it is searched for the others' secrets too.
    others = [Master.load(course, id) for id in course.ids() if id not in ids]
    for name, content in found.items():
        text = _as_text(name, content)
        for master in masters + others:
            if secrets := leaks.secrets_in(master, text):
                raise UserError(f"No bundle was written: {name} holds {secrets[0]}.")
    found[_EDITIONS] = json.dumps(_editions(course, found), indent=1, sort_keys=True).encode()
    update_file(course.root / _EDITIONS, found[_EDITIONS])
    write_zip(out, {f"{_TOP}/{name}": content for name, content in found.items()})
