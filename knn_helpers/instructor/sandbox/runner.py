"""The worker's own loop: do what the judge asks, in the student's process.

The student's code can change anything here, so the judge takes nothing from it but answers.
"""

import json
import os
import threading
from collections import deque
from collections.abc import Callable
from types import MethodType
from typing import Any

import numpy as np

from knn_helpers import codec
from knn_helpers.instructor.sandbox import printing, wire
from knn_helpers.instructor.sandbox.guest import Guest, preload
from knn_helpers.instructor.sandbox.launch import take_standard_streams
from knn_helpers.testing import plain


class _Remote:
    """Something of the judge's."""

    def __init__(self, runner: "_Runner", handle: int) -> None:
        self._runner, self._handle, self.__name__ = runner, handle, "function"

    def __call__(self, *args: Any, **named: Any) -> Any:
        dump = self._runner.dump
        operands = [dump(arg) for arg in args], {key: dump(arg) for key, arg in named.items()}
        return self._runner.ask("call", self._handle, *operands)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self._runner.ask("attribute", self._handle, name)

    def __deepcopy__(self, _: Any) -> "_Remote":
        return self


def _as_function(remote: _Remote, name: str, parameters: str) -> Callable[..., Any]:
    """A real function, for code that looks at the type or the signature of what it is given."""
    scope = {"__name__": __name__, "_remote": remote}
    function = eval(f"lambda {parameters}: _remote({parameters})", scope)
    function.__name__ = function.__qualname__ = name
    return function


class _Runner:
    def __init__(self, guest: Any, reading: int, writing: int) -> None:
        self.incoming = os.fdopen(reading, "rb", closefd=False)
        self.outgoing = os.fdopen(writing, "wb", closefd=False)
        self.turn = threading.RLock()
        self.guest, self.printed = guest, printing.capture()
        self.remotes: dict[int, Any] = {}
        self.remote_handles: dict[int, int] = {}
        self.objects: list[Any] = []
        self.handles: dict[int, int] = {}
        self.classes: tuple[type, ...] = ()  # their instances stay here, whatever they derive from
        self.watched: deque[list[Any]] = deque(maxlen=wire.WATCHED_ARGUMENTS)
        self.changes: list[Any] = []

    def send(self, message: bytes) -> None:
        self.outgoing.write(message)
        self.outgoing.flush()

    def receive(self) -> list[Any]:
        return json.loads(self.incoming.readline() or os._exit(0))

    def handle(self, value: Any) -> list[Any]:
        if id(value) not in self.handles:
            self.handles[id(value)] = len(self.objects)
            self.objects.append(value)
            self.classes += (value,) if isinstance(value, type) else ()
        return ["worker", self.handles[id(value)], type(value).__name__, callable(value)]

    def dump_other(self, value: Any) -> list[Any]:
        if id(value) in self.remote_handles:
            return ["judge", self.remote_handles[id(value)]]
        if isinstance(value, self.classes) or (simple := plain(value)) is value:
            return self.handle(value)
        return ["plain", self.dump(simple)]

    def dump(self, value: Any) -> Any:
        if isinstance(value, self.classes):
            return {"other": self.handle(value)}
        return codec.encode(value, self.dump_other)

    def load_other(self, content: list[Any]) -> Any:
        owner, handle, *signature = content
        if owner == "worker":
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
                self.answer(*reply)
        if reply[0] == "value":
            return self.load(reply[1])
        error = wire.revive(reply[1])
        error.judges = reply[1]["handle"]
        raise error

    def answer(self, operation: str, *operands: Any) -> None:
        try:
            value = getattr(self, f"do_{operation}")(*operands)
            reply = _capped(["value", value, self.printed.text, self.changes])
        except MemoryError:
            reply = b'["memory"]\n'
        except BaseException as error:
            description = wire.describe(error) | {
                "place": self.guest.locate(error),
                "handle": getattr(error, "judges", None),
            }
            reply = wire.line(["error", description, self.printed.text, self.changes])
        self.printed.text, self.changes = "", []
        self.send(reply)

    def do_guest(self, method: str, args: Any) -> Any:
        return self.dump(getattr(self.guest, method)(*self.load(args)))

    def do_attribute(self, handle: int, name: str) -> Any:
        return self.dump(getattr(self.objects[handle], name))

    def do_repr(self, handle: int) -> str:
        return repr(self.objects[handle])[:300]

    def snapshot(self, value: Any) -> str:
        return json.dumps(self.dump(value))

    def do_call(self, handle: int, args: Any, named: Any, numbered: Any, prints: bool) -> Any:
        """`numbered` gives a number to each argument that could be changed in place."""
        function, args, named = self.objects[handle], self.load(args), self.load(named)
        given = [*args, *named.values()]
        if not isinstance(function, type | MethodType):
            self.watched.clear()
        self.watched += ([number, given[i], self.snapshot(given[i])] for i, number in numbered)
        self.printed.room = wire.MOST_PRINTED * prints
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


def serve(guest: Any, reading: int, writing: int) -> None:
    try:
        for module in (json, np):
            os.close(os.open(str(module.__file__), os.O_RDONLY))
    except OSError as error:
        os.write(writing, wire.line(["fault", f"it cannot read Python's libraries: {error}"]))
        return
    runner, me = _Runner(guest, reading, writing), os.getpid()
    runner.send(wire.line(["ready", me]))
    while os.getpid() == me:
        runner.answer(*runner.receive())


def _exit_after(wait: Callable[[], Any]) -> None:
    wait()
    os._exit(1)


def main(owner: int, guest: dict[str, Any], modules: list[str]) -> None:
    """A worker that is an interpreter of its own, where there is no fork."""
    import psutil

    streams = take_standard_streams()
    threading.Thread(target=_exit_after, args=[psutil.Process(owner).wait], daemon=True).start()
    made = Guest(**guest).make()
    preload(modules)
    os.dup2(1, 2)
    serve(made, *streams)
