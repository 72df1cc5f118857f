"""The student's objects as the judge sees them."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np


class Proxy:
    """An object in a worker. Only its public attributes can be had.

    NumPy follows `__array_interface__` to any address, so the rest must stay out of reach.
    """

    def __init__(self, worker: Any, handle: int) -> None:
        self._worker, self._handle = worker, handle

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self._worker.ask("attribute", self._handle, name)

    def __repr__(self) -> str:
        try:
            return str(self._worker.ask("repr", self._handle))[:300]
        except (Exception, SystemExit):
            return f"a {type(self).__name__}"

    def __deepcopy__(self, _: Any) -> "Proxy":
        return self


class _CallableProxy(Proxy):
    def __call__(self, *args: Any, **named: Any) -> Any:
        return self._worker.call(self._handle, args, named)


@functools.lru_cache(maxsize=256)
def proxy_class(name: str, is_callable: bool) -> Callable[[Any, int], Proxy]:
    """Named after the original, as hints speak of a result's type."""
    return type(name, (_CallableProxy if is_callable else Proxy,), {})


def is_changeable(value: Any) -> bool:
    if isinstance(value, tuple):
        return any(map(is_changeable, value))
    return isinstance(value, list | dict | set | np.ndarray) or hasattr(type(value), "iloc")


def overwrite(original: Any, changed: Any) -> None:
    """Do to an argument what the student's code did to its copy."""
    if type(original) is not type(changed):
        raise TypeError("An input was changed into something else.")
    if isinstance(original, tuple):
        for old, new in zip(original, changed, strict=True):
            if is_changeable(old):
                overwrite(old, new)
    elif isinstance(original, list):
        original[:] = changed
    elif isinstance(original, dict | set):
        original.clear()
        original.update(changed)
    elif isinstance(original, np.ndarray):
        if original.size != changed.size or original.dtype != changed.dtype:
            raise TypeError("An input array was resized or given another type.")
        if original.shape != changed.shape:
            original.resize(changed.shape)
        original[...] = changed
    else:
        original.__init__(changed)  # the one public way to replace all that a table holds
