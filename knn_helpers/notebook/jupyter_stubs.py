"""What a student's code finds around it in place of Jupyter.

These are conveniences, not guards: code that undoes them gains nothing.
"""

import builtins
import concurrent.futures
import importlib
import io
import multiprocessing
import multiprocessing.pool
import runpy
import shlex
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

import knn_helpers


class _Inert(ModuleType):
    """Takes any use, and does nothing."""

    def __call__(self, *_: Any, **__: Any) -> "_Inert":
        return self

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self


class _Capture(io.StringIO):
    """What `%%capture` has heard."""

    replaced: Any
    stdout = property(io.StringIO.getvalue)

    def close(self) -> None:
        sys.stdout = self.replaced if sys.stdout is self else sys.stdout


class _IPython(_Inert):
    """Of the magics, only those that can give the notebook code or values do anything."""

    def capture(self) -> _Capture:
        capture = _Capture()
        capture.replaced, sys.stdout = sys.stdout, capture
        return capture

    def run_line_magic(self, name: str, line: str) -> None:
        if name == "run":
            path = next(word for word in shlex.split(line) if not word.startswith("-"))
            namespace = vars(sys.modules["__main__"])
            found = runpy.run_path(path.removesuffix(".py") + ".py", namespace, "__main__")
            namespace.update({key: item for key, item in found.items() if key[:2] != "__"})

    def run_cell_magic(self, name: str, line: str, text: str) -> None:
        if name in ("writefile", "file"):
            *options, target = shlex.split(line)
            path = Path(target)
            old = path.read_text(encoding="utf-8") if options and path.exists() else ""
            path.unlink(missing_ok=True)  # one that was handed in is read-only
            path.write_text(old + text, encoding="utf-8")
            importlib.invalidate_caches()


def _use_threads_for_processes() -> None:
    """A confined process can start no other, and threads give the same results."""

    def few(pool: Callable[..., Any]) -> Callable[..., Any]:
        return lambda _=None, *args, processes=None, max_workers=None, **named: pool(
            2, *args, **named
        )

    vars(multiprocessing)["Pool"] = few(multiprocessing.pool.ThreadPool)
    vars(concurrent.futures)["ProcessPoolExecutor"] = few(concurrent.futures.ThreadPoolExecutor)
    vars(multiprocessing.get_context())["Lock"] = threading.Lock


def install() -> None:
    vars(knn_helpers)["check"] = _Inert("check")
    for name in ("plots", "widgets"):
        vars(knn_helpers)[name] = sys.modules[f"knn_helpers.{name}"] = _Inert(name)
    ipython = _IPython("IPython")
    vars(builtins).update(display=_Inert("display"), get_ipython=lambda: ipython)
    _use_threads_for_processes()
