"""A seccomp filter for what Landlock leaves open: sockets, processes, signals, file modes.

It is a list of what is allowed, so a system call that nobody thought of fails. See seccomp(2).
"""

import ctypes
import errno
import os
import platform
import struct
import sys

from knn_helpers.instructor.sandbox import syscalls

_SET_SECCOMP, _FILTER_MODE = 22, 2
_LOAD, _AND, _JUMP_IF_EQUAL, _RETURN = 0x20, 0x54, 0x15, 0x06
_NUMBER_OFFSET, _ARCHITECTURE_OFFSET, _ARGUMENTS_OFFSET = 0, 4, 16
_CLONE_THREAD, _SIGKILL, _SOCK_STREAM = 0x10000, 9, 1
_DUPLICATE_FLAGS_AND_LOCKS = [0, 1, 2, 3, 4, 5, 6, 7, 1030]
_BLOCKING_AND_INHERITANCE = [0x5421, 0x5450, 0x5451]


def _step(code: int, value: int, skip_if_true: int = 0, skip_if_false: int = 0) -> bytes:
    return struct.pack("HBBI", code, skip_if_true, skip_if_false, value)


_ALLOW = [_step(_RETURN, 0x7FFF0000)]
_REFUSE = [_step(_RETURN, 0x50000 | errno.EPERM)]
_UNKNOWN = [_step(_RETURN, 0x50000 | errno.ENOSYS)]


def _if_equal(value: int, then: list[bytes]) -> list[bytes]:
    return [_step(_JUMP_IF_EQUAL, value, 0, len(then)), *then]


def _if_argument(
    position: int, values: list[int], then: list[bytes], mask: int = 0xFFFFFFFF
) -> list[bytes]:
    load = [_step(_LOAD, _ARGUMENTS_OFFSET + 8 * position), _step(_AND, mask)]
    return load + [step for value in values for step in _if_equal(value, then)]


def _conditions() -> dict[str, list[bytes]]:
    """What is not allowed here is refused."""
    me = [os.getpid()]

    def no_truncating_without_writing(flags: int) -> list[bytes]:
        # Landlock before version 3 lets that through.
        modes = [os.O_TRUNC, os.O_TRUNC | os.O_ACCMODE]
        return _if_argument(flags, modes, _REFUSE, os.O_TRUNC | os.O_ACCMODE) + _ALLOW

    def only_itself(signal: int) -> list[bytes]:
        # So a worker that dies of SIGKILL was killed from outside, which is not its fault.
        return _if_argument(signal, [_SIGKILL], _REFUSE) + _if_argument(0, me, _ALLOW)

    return {
        "open": no_truncating_without_writing(1),
        "openat": no_truncating_without_writing(2),
        "clone": _if_argument(0, [_CLONE_THREAD], _ALLOW, _CLONE_THREAD),
        "clone3": _UNKNOWN,  # its flags are out of a filter's sight; the C library falls back
        "kill": only_itself(1),
        "tgkill": only_itself(2),
        "prlimit64": _if_argument(0, [0], _if_argument(2, [0], _ALLOW) + _REFUSE),
        "fcntl": _if_argument(1, _DUPLICATE_FLAGS_AND_LOCKS, _ALLOW),
        "ioctl": _if_argument(1, _BLOCKING_AND_INHERITANCE, _ALLOW),
        "socketpair": _if_argument(1, [_SOCK_STREAM], _ALLOW, 0xF),  # asyncio talks to itself
    }


def available() -> bool:
    if platform.machine() not in syscalls.MACHINES or sys.maxsize < 2**32:
        return False
    try:
        syscalls.prctl(_SET_SECCOMP, _FILTER_MODE, 0)
    except OSError as error:
        return error.errno == errno.EFAULT  # it got as far as looking for the filter
    return False


def restrict() -> None:
    machine = syscalls.MACHINES.index(platform.machine())
    steps = [
        _step(_LOAD, _ARCHITECTURE_OFFSET),
        _step(_JUMP_IF_EQUAL, syscalls.AUDIT_ARCHITECTURES[machine], 1),
        *_REFUSE,
        _step(_LOAD, _NUMBER_OFFSET),
    ]
    rules = [(numbers, _ALLOW) for numbers in syscalls.FREE.values()]
    rules += [(syscalls.CONDITIONAL[name], [*r, *_REFUSE]) for name, r in _conditions().items()]
    for numbers, rule in rules:
        if (number := numbers[machine]) is not None:
            steps += _if_equal(number, rule)
    steps += _REFUSE
    buffer = ctypes.create_string_buffer(b"".join(steps))
    syscalls.prctl(
        _SET_SECCOMP, _FILTER_MODE, struct.pack("HP", len(steps), ctypes.addressof(buffer))
    )
