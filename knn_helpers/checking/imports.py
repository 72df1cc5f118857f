"""Warning of what an answer imports that the grader will not have."""

import dis
import functools
import inspect
import sys
from collections.abc import Iterator
from pathlib import Path
from types import CodeType
from typing import Any

from knn_helpers.checking.libraries import package_of

# The course's libraries, and the best known of those that they bring along.
_INSTALLED = sys.stdlib_module_names | {
    *("", "__main__", "knn_helpers", "numpy", "pandas", "scipy", "sklearn", "matplotlib"),
    *("mpl_toolkits", "ipywidgets", "IPython", "joblib", "threadpoolctl", "typing_extensions"),
    *("PIL", "dateutil", "rich", "nbformat", "typer"),
}


def _is_own_file(package: str, folder: Path = Path()) -> bool:
    return (folder / f"{package}.py").is_file() or (folder / package).is_dir()


def import_warning(package: str, folder: Path = Path()) -> str:
    if package in _INSTALLED:
        return ""
    if _is_own_file(package, folder):
        return f"Warning: `{package}` is a file of your own. Hand it in with the notebook."
    return (
        f"Warning: the course does not install `{package}`, so the grader cannot run an answer "
        "that needs it. Write yours without it."
    )


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)


def packages_used(answer: Any) -> set[str]:
    """The packages that `answer`, or a helper of the student's, names."""
    packages, pending, seen = set(), [answer], set()
    for value in pending:
        if id(value) in seen:
            continue
        seen.add(id(value))
        packages.add(package := package_of(value))
        pending.append(inspect.getattr_static(value, "__wrapped__", None))
        if isinstance(value, functools.partial):
            pending.append(value.func)
        elif package != "__main__" and not (package and _is_own_file(package)):
            continue
        elif inspect.isclass(value):
            pending += [*value.__bases__, *vars(value).values()]
        elif inspect.isfunction(value):
            pending += value.__defaults__ or ()
            for step in _instructions(value.__code__):
                if step.opname == "LOAD_GLOBAL":
                    pending.append(value.__globals__.get(step.argval))
                elif step.opname == "IMPORT_NAME":
                    packages.add(step.argval.partition(".")[0])
    return packages
