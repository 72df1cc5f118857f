"""The notebook's namespace, in the process that runs the student's code."""

import __future__

import ast
import builtins
import importlib
import inspect
import linecache
import os
import random
import sys
import warnings
from types import ModuleType
from typing import Any

import numpy as np

from knn_helpers.checking import libraries, spec
from knn_helpers.checking.check import examine_function
from knn_helpers.checking.outcome import raised_at
from knn_helpers.notebook import jupyter_stubs

_USUAL_RECURSION_LIMIT = 1000
_LAZY_ANNOTATIONS = __future__.annotations.compiler_flag


class Shell:
    """Takes over its process for good."""

    locate = staticmethod(raised_at)

    def __init__(self, from_scratch: bool) -> None:
        jupyter_stubs.install()
        if from_scratch:
            libraries.withhold_imports()
        sys.modules["__main__"] = ModuleType("__main__")
        self._namespace = vars(sys.modules["__main__"])
        sys.dont_write_bytecode = True
        self._substitutes: dict[str, Any] = {}
        self._flags, self._count = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, 0

    def begin(self, loaders: dict[str, Any], substitutes: dict[str, Any]) -> None:
        """Get ready for the student's code. `loaders` replace functions of `datasets`."""
        # Where IPython puts the notebook's folder: after the standard library.
        packages = (i for i, folder in enumerate(sys.path) if folder.endswith("-packages"))
        sys.path.insert(next(packages, len(sys.path)), os.getcwd())
        vars(importlib.import_module("knn_helpers.datasets")).update(loaders)
        self._substitutes = substitutes
        self._namespace.update(substitutes)
        warnings.simplefilter("ignore")
        # An answer that draws on these gets the same verdict every time.
        random.seed(0)
        np.random.seed(0)

    def _execute(self, source: str, mode: str, flags: int) -> Any:
        self._count += 1
        name = f"<statement {self._count}>"
        linecache.cache[name] = (len(source), None, f"{source}\n".splitlines(True), name)
        code = compile(source, name, mode, flags, dont_inherit=True)
        if source.startswith("from __future__"):
            self._flags |= code.co_flags & _LAZY_ANNOTATIONS
        value = eval(code, self._namespace)
        if code.co_flags & inspect.CO_COROUTINE:
            import asyncio

            return asyncio.run(value)
        return value

    def run(self, source: str, kind: str = "", is_output: bool = False) -> None:
        """Run code, such as a `Statement` of that `kind`."""
        original = dict(vars(builtins))
        try:
            value = self._execute(source, "eval" if is_output else "exec", self._flags)
            if value is not None:
                original["_"] = value  # as a builtin, so that the student's own `_` comes first
        except NameError:
            if kind not in ("definition", "stub"):
                raise
            # From Python 3.14 on, an annotation may name what does not exist.
            self._execute(source, "exec", self._flags | _LAZY_ANNOTATIONS)
        finally:
            # Without these this process would break, and the next statement would get the blame.
            builtins.__dict__.update(original)
            sys.setrecursionlimit(max(sys.getrecursionlimit(), _USUAL_RECURSION_LIMIT))
            self._namespace.update(self._substitutes)

    def get(self, name: str) -> Any:
        libraries.called.clear()
        return self._namespace[name]

    def examine(self, specs: str) -> tuple[dict[str, str], list[str]]:
        """The check of the first of these exercises, as plain data. It may call the others."""
        functions: list[Any] = spec.loads(specs)
        own, others = functions[0], {other.name: other for other in functions[1:]}
        found, errors = examine_function(own, self.get(own.name), others)
        return vars(found), errors

    def library_called(self) -> str:
        """The withheld library that the answer has tried to call since `get`."""
        return next(iter(libraries.called), "")
