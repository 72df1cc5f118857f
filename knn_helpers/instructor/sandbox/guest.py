"""What the workers of one factory run, and what is kept from them."""

import contextlib
import importlib
import pkgutil
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Guest:
    """`maker(**arguments)` is the object whose methods a worker's owner calls.

    Its `locate(error)` gives the function and the line that an error is reported at.
    """

    maker: str  # "module:name"
    arguments: dict[str, Any]
    hidden_folder: str
    banned_packages: Sequence[str] = ()
    preloaded: Sequence[str] = ()  # once, by the fork server
    warm_up: str = ""  # code that it runs then

    def make(self) -> Any:
        sys.modules.update(dict.fromkeys(self.banned_packages))  # type: ignore[arg-type]
        return pkgutil.resolve_name(self.maker)(**self.arguments)


def preload(modules: Iterable[str]) -> None:
    """Import ahead, so that it does not count against a worker's time."""
    for name in modules:
        with contextlib.suppress(ImportError):
            importlib.import_module(name)
