"""Landlock: which files a process may open. See landlock(7)."""

import contextlib
import os
import struct
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from knn_helpers.instructor.sandbox.syscalls import syscall

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_WRITE, _READ, _LIST = 1 << 1, 1 << 2, 1 << 3
_REMOVE, _MAKE_FOLDER, _MAKE_FILE, _MOVE, _TRUNCATE = 3 << 4, 1 << 7, 1 << 8, 1 << 13, 1 << 14
_SCRATCH = _READ | _WRITE | _LIST | _REMOVE | _MAKE_FOLDER | _MAKE_FILE | _MOVE | _TRUNCATE
_RIGHTS_IN_VERSION = {1: 13, 2: 14, 3: 15, 4: 15}

Grants = list[tuple[str, int]]
OWN_MEMORY_MAP = "/proc/self/maps", _READ  # libraries read it to find their thread pools


def version() -> int:
    """The kernel's version of Landlock, or 0."""
    try:
        return syscall(_CREATE_RULESET, 0, 0, 1)
    except OSError:
        return 0


def _around(path: Path, hidden: Sequence[Path]) -> Iterator[Path]:
    """Paths that cover `path` but for what is `hidden` in it. Landlock can only allow."""
    inside = [other for other in hidden if other.is_relative_to(path)]
    if not inside:
        yield path
    elif path not in inside and path.is_dir():
        for entry in path.iterdir():
            if not entry.is_symlink():
                yield from _around(entry, inside)


def grants(
    readable: Iterable[Path], listable: Iterable[Path], hidden: Sequence[Path], scratch: Path
) -> Grants:
    """All paths are resolved already."""
    allowed = [
        *((part, _READ) for path in readable for part in _around(path, hidden)),
        *((path, _LIST) for path in listable),
        (Path(os.devnull), _READ | _WRITE | _TRUNCATE),
        (scratch, _SCRATCH),
    ]
    return [(str(p), rights) for p, rights in allowed if p.exists()]


def ruleset(allowed: Grants) -> int:
    """A descriptor for `restrict`."""
    known = (1 << _RIGHTS_IN_VERSION.get(version(), 16)) - 1
    rules = syscall(_CREATE_RULESET, struct.pack("Q", known), 8, 0)
    for path, rights in allowed:
        with contextlib.suppress(FileNotFoundError):
            target = os.open(path, os.O_PATH)
            syscall(_ADD_RULE, rules, 1, struct.pack("=Qi", rights & known, target), 0)
            os.close(target)
    return rules


def restrict(rules: int) -> None:
    syscall(_RESTRICT_SELF, rules, 0)
