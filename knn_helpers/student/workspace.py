"""The student's working folder: `lessons/` and `assignments/`, copied from the package."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

import knn_helpers
from knn_helpers.errors import UserError
from knn_helpers.files import write_atomically
from knn_helpers.student.trust import trust_lessons

FIRST_PAGE = "lessons/00_start_here.ipynb"


def _materials() -> Path:
    """A wheel carries the notebooks inside the package; a checkout has them beside it."""
    package = Path(knn_helpers.__file__).parent
    return package / "course" if (package / "course").is_dir() else package.parent


def _notebooks() -> Iterator[tuple[Path, str]]:
    for pattern, folder in (("notebooks/*.ipynb", "lessons"), ("release/*/*.ipynb", "assignments")):
        for path in sorted(_materials().glob(pattern)):
            yield path, f"{folder}/{path.name}"


def _relinked(notebook: str) -> str:
    notebook = re.sub(r"\]\(\.\./release/\w+/", "](../assignments/", notebook)
    return notebook.replace("](../../notebooks/", "](../lessons/")


def fill(folder: Path) -> list[str]:
    """Copy in the notebooks that `folder` lacks, and return their names."""
    if folder.exists() and not folder.is_dir():
        raise UserError(f"{folder} is a file. Name a folder for your work.")
    added = []
    for source, name in _notebooks():
        if not os.path.lexists(folder / name):
            write_atomically(folder / name, _relinked(source.read_text(encoding="utf-8")))
            added.append(name)
    return added


def open_lab(folder: Path, browser: bool) -> None:
    """Serve `folder` in JupyterLab until the student stops it."""
    try:
        from jupyterlab.labapp import LabApp
    except ImportError:
        raise UserError(
            f"JupyterLab is not installed here. Open {folder / FIRST_PAGE} in your own editor, "
            "or run `pip install jupyterlab`."
        ) from None
    trust_lessons(folder.glob("lessons/*.ipynb"), _materials().glob("notebooks/*.ipynb"))
    os.chdir(folder)
    options = [f"--ServerApp.root_dir={Path.cwd()}", f"--LabApp.default_url=/lab/tree/{FIRST_PAGE}"]
    if not browser:
        options.append("--no-browser")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.append("--allow-root")
    LabApp.launch_instance(options)
