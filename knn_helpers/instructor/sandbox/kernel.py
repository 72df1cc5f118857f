"""Linux system calls that the standard library does not offer."""

import ctypes
import functools
import os
from typing import Any


@functools.cache
def _c_function(name: str) -> Any:
    return getattr(ctypes.CDLL(None, use_errno=True), name)


def _checked(name: str, *args: Any) -> int:
    result = _c_function(name)(*(ctypes.c_long(a) if isinstance(a, int) else a for a in args))
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def syscall(number: int, *args: Any) -> int:
    return _checked("syscall", number, *args)


def prctl(option: int, first: Any, second: Any = 0) -> None:
    _checked("prctl", option, first, second, 0, 0)


def drop_capabilities() -> None:
    version_3_header, no_capabilities = (ctypes.c_uint32 * 2)(0x20080522, 0), bytes(24)
    _checked("capset", version_3_header, no_capabilities)
