"""The student's working folder: `lessons/` and `assignments/`, kept up with the course."""

import hashlib
import itertools
import json
import os
import re
import shlex
import sys
import sysconfig
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

import knn_helpers
from knn_helpers.errors import UserError
from knn_helpers.files import write_atomically
from knn_helpers.notebook.cells import Unreadable, read_cells
from knn_helpers.student.editions import Edition, Json, digest, edition_of
from knn_helpers.student.letters import Unsafe
from knn_helpers.student.merging import Merge
from knn_helpers.student.trust import trust_lessons

FIRST_PAGE = "lessons/00_start_here.ipynb"
CHANGES = "what_changed.txt"
_AFRESH = "For a clean copy, rename yours and start again."
_IF_OPEN = (
    "If one of these is still open and has unsaved work, save it (choose Overwrite), close it and "
    "start again. Otherwise choose File > Reload Notebook from Disk."
)


@dataclass
class Report:
    added: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)  # a paragraph for each notebook
    left: list[str] = field(default_factory=list)  # why a notebook was not brought up to date


def _materials() -> Path:
    """A wheel carries the notebooks inside the package; a checkout has them beside it."""
    package = Path(knn_helpers.__file__).parent
    return package / "course" if (package / "course").is_dir() else package.parent


def _notebooks(course: Path) -> Iterator[tuple[Path, str]]:
    for path in sorted(course.glob("notebooks/*.ipynb")):
        yield path, "lessons/" + re.sub(r"^(?!00_|cheat_sheet|lesson_)", "lesson_", path.name)
    for path in sorted(course.glob("release/*/*.ipynb")):
        yield path, f"assignments/{path.name}"


def _relinked(notebook: str) -> str:
    lesson = r"(\]\((?:\.\./\.\./notebooks/)?)(?!00_|cheat_sheet|lesson_)(?=\w+\.ipynb)"
    notebook = re.sub(lesson, r"\1lesson_", notebook)
    notebook = re.sub(r"\]\(\.\./release/\w+/", "](../assignments/", notebook)
    return notebook.replace("](../../notebooks/", "](../lessons/")


def _write(path: Path, notebook: Json, edition: Edition) -> None:
    notebook = notebook | {"metadata": notebook["metadata"] | edition.metadata()}
    text = json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"
    write_atomically(path.resolve(), text.encode("utf-8", "backslashreplace"))


def _rename_lessons(folder: Path, updated: list[str]) -> Iterator[str]:
    """The first release named a lesson as its assignment is named."""
    for old in sorted(folder.glob("lessons/*.ipynb")):
        twin = folder / "assignments" / old.name
        if f"lessons/lesson_{old.name}" not in updated and not twin.exists():
            continue
        names = (f"lesson_{old.stem}{f'_{n}' * (n > 1)}.ipynb" for n in itertools.count(1))
        free = next(name for name in names if not os.path.lexists(old.with_name(name)))
        old.rename(old.with_name(free))
        yield f"lessons/{old.name} is now lessons/{free}."
        # No update will mend the links of a unit that this bundle lacks.
        link = re.compile(rb"(\]\((?:\.\./lessons/)?)(?=%b)" % re.escape(os.fsencode(old.name)))
        for path in (*folder.glob("lessons/*.ipynb"), *folder.glob("assignments/*.ipynb")):
            name = path.relative_to(folder).as_posix()
            is_updated = {name, name.replace("lessons/", "lessons/lesson_")} & {*updated}
            if not is_updated and path.is_file() and link.search(data := path.read_bytes()):
                write_atomically(path.resolve(), link.sub(rb"\1lesson_", data))


def _update(folder: Path, latest: Json, now: Edition) -> Iterator[str]:
    path = folder / now.name
    data = path.read_bytes()
    read_cells(data)
    mine = json.loads(data.decode("utf-8-sig"), strict=False)
    for holder in (mine, *mine["cells"]):
        if not isinstance(holder.get("metadata"), dict):
            holder["metadata"] = {}
    then = edition_of(now.name, mine)
    if then.content == now.content:
        return
    if now.passed[-1] in then.passed:
        raise Unsafe("it is from a later zip than this one")
    merge = Merge(mine, then, latest, now)
    if not merge.changes and merge.cells == mine["cells"]:
        return
    copy = f"old_copies/old_{path.stem}_{date.today()}_{digest(data.decode())[:6]}.ipynb"
    write_atomically(folder / copy, data)
    if path.read_bytes() != data:
        raise Unsafe("it was being saved just now")
    metadata = latest["metadata"] | mine["metadata"]
    _write(path, latest | {"cells": merge.cells, "metadata": metadata}, merge.edition)
    changes = "\n".join(merge.changes) or "Only its pictures or settings changed."
    yield f"Updated {now.name}. The old file is {copy}.\n{textwrap.indent(changes, '  ')}"


def _copy_data(folder: Path, course: Path, histories: Json, report: Report) -> None:
    """A data file is replaced only if it is as an earlier bundle had it."""
    for original in sorted(course.glob("release/*/**/[!.]*")):
        if not original.is_file() or original.suffix == ".ipynb":
            continue
        listed = original.relative_to(course)
        name, data = f"assignments/{'/'.join(listed.parts[2:])}", original.read_bytes()
        if not os.path.lexists(folder / name):
            write_atomically(folder / name, data)
        elif (mine := (folder / name).read_bytes()) == data:
            continue
        elif hashlib.sha256(mine).hexdigest()[:10] in histories.get(listed.as_posix(), ()):
            write_atomically(folder / name, data)
            report.changed.append(f"Updated {name}.")
        else:
            why = "it was changed here, or is from a later zip"
            report.left.append(f"{name} was left as it is: {why}. {_AFRESH}")


def fill(folder: Path, course: Path | None = None) -> Report:
    """Copy in the notebooks that `folder` lacks, and bring the others up to date."""
    if folder.exists() and not folder.is_dir():
        raise UserError(f"{folder} is a file. Name a folder for your work.")
    course, report = course or _materials(), Report()
    record = course / "release" / "editions.json"
    histories = json.loads(record.read_bytes()) if record.exists() else {}
    report.changed += _rename_lessons(folder, [name for _, name in _notebooks(course)])
    for original, name in _notebooks(course):
        text = original.read_text(encoding="utf-8")
        history = histories.get(original.relative_to(course).as_posix(), [])
        if history[-1:] != [digest(text)]:
            history = [*history, digest(text)]
        latest = json.loads(_relinked(text))
        now = Edition.of(name, latest, history)
        try:
            if os.path.lexists(folder / name):
                report.changed += _update(folder, latest, now)
                continue
        except Unsafe as why:
            report.left.append(f"{name} was left as it is: {why}. {_AFRESH}")
        except (Unreadable, OSError) as why:
            report.left.append(f"{name} was left as it is. {str(why).rstrip('.')}. {_AFRESH}")
        else:
            _write(folder / name, latest, now)
            report.added.append(name)
    _copy_data(folder, course, histories, report)
    if report.changed:
        report.changed.append(_IF_OPEN)
        log = folder / CHANGES
        news = "\n".join([str(date.today()), *report.changed, *report.left, "\n"])
        earlier = log.read_bytes() if log.exists() else b""
        write_atomically(log, news.encode("utf-8", "replace") + earlier)
    return report


def open_lab(folder: Path, page: str, browser: bool) -> None:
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
    # So that `knn` works in JupyterLab's terminal, even after `pip install --user`.
    own, users = (sysconfig.get_preferred_scheme(kind) for kind in ("prefix", "user"))
    own, users = (sysconfig.get_path("scripts", scheme) for scheme in (own, users))
    os.environ["PATH"] = os.pathsep.join([own, *os.get_exec_path(), users])
    options = [f"--ServerApp.root_dir={Path.cwd()}", f"--LabApp.default_url=/lab/tree/{page}"]
    if os.name != "nt" and not sys.stdout.isatty():
        # JupyterLab would start a login shell, and Debian's sets the path afresh.
        shell = shlex.quote(os.environ.get("SHELL") or "sh")
        options.append(f"--ServerApp.terminado_settings=shell_command={shell}")
    if not browser:
        options.append("--no-browser")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.append("--allow-root")
    LabApp.launch_instance(options)
