"""The from-scratch rule: an answer that calls SciPy or scikit-learn earns nothing.

Importing them, or naming them in code that is never reached, is free.
"""

import builtins
import contextlib
import re
import sys
from collections.abc import Callable, Iterator
from types import FrameType, ModuleType
from typing import Any, NoReturn

from knn_helpers.checking.tracing import is_students

LIBRARIES = {"scipy": "SciPy", "sklearn": "scikit-learn"}
called: list[str] = []  # so that catching the error changes nothing


def package_of(value: Any) -> str:
    try:
        name = value.__name__ if isinstance(value, ModuleType) else value.__module__
        return name.partition(".")[0] if isinstance(name, str) else ""
    except Exception:
        return ""


def library_in(error: str) -> str:
    """The library that an error, written as `Error: message`, says could not be imported."""
    found = re.match(rf"(?:ModuleNotFound|Import)Error: [^(]*\b({'|'.join(LIBRARIES)})\b", error)
    return LIBRARIES[found[1]] if found else ""


class _Withheld:
    """Any part of a library: it can be imported and named, but not used."""

    def __init__(self, package: str) -> None:
        self.__module__ = package

    def __call__(self, *_: Any, **__: Any) -> NoReturn:
        called[:] = [LIBRARIES[self.__module__]]
        raise ModuleNotFoundError(f"This exercise is from scratch, without {self.__module__}.")

    __mro_entries__ = __call__

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            self()
        if name.startswith("_"):
            raise AttributeError(name)
        return self


def withhold_imports() -> Callable[[], None]:
    """From the student's code only: pandas looks for SciPy too. Returns what undoes it."""
    real_import = builtins.__import__

    def import_(name: str, globals: Any = None, *args: Any, **named: Any) -> Any:
        package = name.partition(".")[0]
        if package in LIBRARIES and is_students(globals or sys._getframe(1).f_globals):
            return _Withheld(package)
        return real_import(name, globals, *args, **named)

    builtins.__import__ = import_
    return lambda: setattr(builtins, "__import__", real_import)


def _watch(frame: FrameType, event: str, _: Any) -> None:
    """Sees a call of what was imported earlier and kept, as in a `partial` or a helper's file."""
    if (
        event == "call"
        and (package := str(frame.f_globals.get("__name__")).partition(".")[0]) in LIBRARIES
    ):
        caller = frame.f_back.f_globals if frame.f_back else {}
        if is_students(caller) or caller["__name__"].startswith("knn_helpers.checking"):
            called[:] = [LIBRARIES[package]]


@contextlib.contextmanager
def withholding(answer: Any) -> Iterator[list[str]]:
    """Apply the rule in a kernel that has the libraries. The list gets the one that is called."""
    called.clear()
    with contextlib.ExitStack() as undo:
        for namespace in (vars(sys.modules["__main__"]), getattr(answer, "__globals__", {})):
            found = {key: item for key, item in namespace.items() if package_of(item) in LIBRARIES}
            if is_students(namespace):
                namespace.update({key: _Withheld(package_of(item)) for key, item in found.items()})
                undo.callback(namespace.update, found)
        undo.callback(withhold_imports())
        undo.callback(sys.setprofile, sys.getprofile())
        sys.setprofile(_watch)
        yield called
