"""Stand-ins for the objects of the other process, and copying changed arguments back."""

from typing import Any

import numpy as np


class Proxy:
    """An object in the `peer` process. Only its public attributes can be had.

    NumPy follows `__array_interface__` to any address, so the rest must stay out of reach.
    """

    def __init__(self, peer: Any, handle: int) -> None:
        self._peer, self._handle = peer, handle

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self._peer.ask("attribute", self._handle, name)

    def __repr__(self) -> str:
        try:
            return str(self._peer.ask("repr", self._handle))[:300]
        except (Exception, SystemExit):
            return f"a {type(self).__name__}"

    def __deepcopy__(self, _: Any) -> "Proxy":
        return self


class CallableProxy(Proxy):
    def __call__(self, *args: Any, **named: Any) -> Any:
        return self._peer.call(self._handle, args, named)


def is_changeable(value: Any) -> bool:
    if isinstance(value, tuple):
        return any(map(is_changeable, value))
    return isinstance(value, list | dict | set | np.ndarray) or hasattr(type(value), "iloc")


def overwrite(original: Any, changed: Any) -> None:
    """Do to an argument what the worker did to its copy."""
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
