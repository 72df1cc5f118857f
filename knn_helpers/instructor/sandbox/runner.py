"""The worker's own loop: do what its owner asks.

The confined code can change anything here, so the owner trusts nothing that it sends.
"""

import builtins
import contextlib
import importlib
import json
import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from types import MethodType
from typing import Any

import numpy as np

from knn_helpers import codec
from knn_helpers.instructor.sandbox import wire
from knn_helpers.instructor.sandbox.launch import take_standard_streams
from knn_helpers.instructor.sandbox.proxies import CallableProxy
from knn_helpers.values import plain


def _silence_prints() -> None:
    """Formatting what nobody will read would make debug prints cost the worker's time."""
    sys.stdout = open(1, "w", encoding="utf-8", errors="replace", closefd=False)  # noqa: SIM115
    real_print, unread = builtins.print, (sys.stdout, sys.stderr)

    def print_(*values: Any, file: Any = None, **options: Any) -> None:
        if (file or sys.stdout) not in unread:
            real_print(*values, file=file, **options)

    vars(builtins)["print"] = print_


class _Remote(CallableProxy):
    """An object of the owner's, which will not say more of it than this."""

    __name__ = "function"
    __repr__ = object.__repr__


def _as_function(remote: _Remote, name: str, parameters: str) -> Callable[..., Any]:
    """A real function, for code that looks at the type or the signature of what it is given."""
    scope = {"__name__": __name__, "_remote": remote}
    function = eval(f"lambda {parameters}: _remote({parameters})", scope)
    function.__name__ = function.__qualname__ = name
    return function


class _Runner:
    def __init__(self, guest: Any, incoming: int, outgoing: int) -> None:
        self.incoming = os.fdopen(incoming, "rb", closefd=False)
        self.outgoing = os.fdopen(outgoing, "wb", closefd=False)
        self.turn = threading.RLock()
        self.guest = guest
        self.remotes: dict[int, Any] = {}
        self.remote_handles: dict[int, int] = {}
        self.objects: dict[int, Any] = {}  # by `id`, which is their handle
        self.classes: tuple[type, ...] = ()  # their instances stay here, whatever they derive from
        self.watched: deque[list[Any]] = deque(maxlen=wire.WATCHED_ARGUMENTS)
        self.changes: list[Any] = []

    def send(self, message: bytes) -> None:
        self.outgoing.write(message)
        self.outgoing.flush()

    def receive(self) -> list[Any]:
        return json.loads(self.incoming.readline() or os._exit(0))

    def handle(self, value: Any) -> list[Any]:
        is_own_class = isinstance(value, type) and value.__module__ != "builtins"
        if is_own_class and id(value) not in self.objects:
            self.classes += (value,)
        self.objects[id(value)] = value
        return ["worker", id(value), type(value).__name__, callable(value)]

    def dump_other(self, value: Any) -> list[Any]:
        if id(value) in self.remote_handles:
            return ["owner", self.remote_handles[id(value)]]
        if isinstance(value, self.classes) or (simple := plain(value)) is value:
            return self.handle(value)
        return ["plain", self.dump(simple)]

    def dump(self, value: Any) -> Any:
        if isinstance(value, self.classes):
            return {"other": self.handle(value)}
        return codec.encode(value, self.dump_other)

    def load_other(self, content: list[Any]) -> Any:
        side, handle, *signature = content
        if side == "worker":
            return self.objects[handle]
        if handle not in self.remotes:
            remote = _Remote(self, handle)
            self.remotes[handle] = _as_function(remote, *signature) if signature else remote
            self.remote_handles[id(self.remotes[handle])] = handle
        return self.remotes[handle]

    def load(self, data: Any) -> Any:
        return codec.decode(data, self.load_other)

    def ask(self, *request: Any) -> Any:
        with self.turn:
            self.send(_capped(list(request)))
            while (reply := self.receive())[0] not in ("value", "error"):
                self.reply_to(*reply)
        if reply[0] == "value":
            return self.load(reply[1])
        error = wire.revive(reply[1])
        error.owners_handle = reply[1]["handle"]
        raise error

    def call(self, handle: int, args: Sequence[Any], named: dict[str, Any]) -> Any:
        operands = [self.dump(arg) for arg in args], {k: self.dump(v) for k, v in named.items()}
        return self.ask("call", handle, *operands)

    def reply_to(self, operation: str, *operands: Any) -> None:
        try:
            value = getattr(self, f"do_{operation}")(*operands)
            reply = _capped(["value", value, self.changes])
        except MemoryError:
            reply = b'["memory"]\n'
        except BaseException as error:
            description = wire.describe(error) | {
                "place": self.guest.locate(error),
                "handle": getattr(error, "owners_handle", None),
            }
            reply = wire.line(["error", description, self.changes])
        self.changes = []
        self.send(reply)

    def do_guest(self, method: str, args: Any) -> Any:
        return self.dump(getattr(self.guest, method)(*self.load(args)))

    def do_attribute(self, handle: int, name: str) -> Any:
        return self.dump(getattr(self.objects[handle], name))

    def do_repr(self, handle: int) -> str:
        return repr(self.objects[handle])[:300]

    def snapshot(self, value: Any) -> str:
        return json.dumps(self.dump(value))

    def do_call(self, handle: int, args: Any, named: Any, numbered: Any) -> Any:
        """`numbered` gives a number to each argument that could be changed in place."""
        function, args, named = self.objects[handle], self.load(args), self.load(named)
        given = [*args, *named.values()]
        if not isinstance(function, type | MethodType):
            self.watched.clear()
        self.watched += ([number, given[i], self.snapshot(given[i])] for i, number in numbered)
        try:
            return self.dump(function(*args, **named))
        finally:
            for entry in self.watched:
                if (now := self.snapshot(entry[1])) != entry[2]:
                    self.changes.append([entry[0], json.loads(now)])
                    entry[2] = now


def _capped(message: list[Any]) -> bytes:
    if len(line := wire.line(message)) > wire.MOST_BYTES:
        raise codec.TooLarge("The value is far too large.")
    return line


def preload(modules: Iterable[str]) -> None:
    """Import ahead, so that it does not count against a worker's time."""
    for name in modules:
        with contextlib.suppress(ImportError):
            importlib.import_module(name)


def serve(guest: Any, incoming: int, outgoing: int) -> None:
    try:
        for module in (json, np):
            os.close(os.open(str(module.__file__), os.O_RDONLY))
    except OSError as error:
        os.write(outgoing, wire.line(["fault", f"it cannot read Python's libraries: {error}"]))
        return
    _silence_prints()
    runner, me = _Runner(guest, incoming, outgoing), os.getpid()
    runner.send(wire.line(["ready", me]))
    while os.getpid() == me:
        runner.reply_to(*runner.receive())


def main(owner: int, make_guest: Callable[[], Any], modules: list[str]) -> None:
    """A worker that is an interpreter of its own, where there is no fork."""
    import psutil

    def exit_with(process: psutil.Process) -> None:
        process.wait()
        os._exit(1)

    streams = take_standard_streams()
    threading.Thread(target=exit_with, args=[psutil.Process(owner)], daemon=True).start()
    guest = make_guest()
    preload(modules)
    os.dup2(1, 2)
    serve(guest, *streams)
