"""`check()`: every exercise of the notebook that this kernel runs."""

import contextlib
import os
import sys
from pathlib import Path
from typing import Any

from knn_helpers.checking import spec as specs
from knn_helpers.checking.check import examine, import_warnings
from knn_helpers.checking.diagnosis import Diagnosis
from knn_helpers.checking.show import show
from knn_helpers.notebook.cells import Unreadable, read_cells
from knn_helpers.notebook.handout import Handout, installed_handouts, likeliest
from knn_helpers.notebook.work import Work, read_work
from knn_helpers.student.table import Row, summary

_COLORS = {"red": 31, "green": 32, "default": 39}


def _saved(names: dict[str, Any]) -> tuple[Handout, Work] | None:
    """JupyterLab and VS Code say which file a kernel belongs to. Colab has no file."""
    path = Path(names.get("__vsc_ipynb_file__") or os.environ.get("JPY_SESSION_NAME", ""))
    with contextlib.suppress(OSError, Unreadable):
        cells = read_cells((path if path.is_absolute() else Path(path.name)).read_bytes())
        handout = likeliest(installed_handouts(), cells)
        return handout, read_work(handout, cells)
    return None


def _by_names(names: dict[str, Any]) -> Handout | None:
    """The assignment that has most of the names that are defined, and fewest that are not."""

    def fit(handout: Handout) -> tuple[int, int]:
        return len(names.keys() & handout.exercises), -len(handout.exercises)

    best = max(installed_handouts(), key=fit)
    return best if fit(best)[0] else None


def _row(name: str, names: dict[str, Any]) -> Row:
    spec = specs.find(name)
    assert spec, "`knn release` writes the outline and the checks together"
    if name not in names:
        return Row.of_code(spec, Diagnosis("not attempted"), "its cell has not been run")
    is_shown = isinstance(spec, specs.QuestionSpec) and names[name] is not ...
    value = show(names[name])[:40] if is_shown else ""
    return Row.of_code(spec, examine(spec, names[name], search=False), value)


def show_progress() -> None:
    names = vars(sys.modules["__main__"])
    handout, work = _saved(names) or (_by_names(names), None)
    if handout is None:
        print("No exercise is defined yet. Run the assignment's cells, and then `check()` again.")
        return
    print(handout.title)
    rows = []
    for name in handout.answers:
        rows.append(
            row := _row(name, names) if name in handout.exercises else Row.of_text(name, work)
        )
        print(f"  \033[{_COLORS[row.color]}m{row.line(handout)}\033[0m", flush=True)
    print(summary(handout, rows))
    for warning in {w: 0 for name in handout.exercises for w in import_warnings(names.get(name))}:
        print(warning)
    if failed := next((row.name for row in rows if row.state == "failed"), ""):
        call = f"{failed}={failed}" if failed in handout.questions else failed
        print(f"For a hint, run check({call}).")
    if any(row.state == "not seen" for row in rows):
        print("Text cells cannot be read from here. See for yourself that yours is answered.")
    elif not all(row.is_done for row in rows if row.name in handout.written):
        print("A written answer is read from the saved file. If you have typed it, save first.")
