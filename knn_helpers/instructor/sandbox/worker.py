"""One worker, from its owner's side. Whatever it sends is checked, and is only ever data."""

import inspect
import itertools
import json
from collections import deque
from collections.abc import Sequence
from typing import Any

from knn_helpers import codec
from knn_helpers.instructor.sandbox import wire
from knn_helpers.instructor.sandbox.connection import Connection
from knn_helpers.instructor.sandbox.factory import WorkerFactory
from knn_helpers.instructor.sandbox.limits import Fault, Stopped
from knn_helpers.instructor.sandbox.proxies import CallableProxy, Proxy, is_changeable, overwrite

_DEEPEST_CALLBACK = 16


class Worker:
    """`secret` marks one whose errors must not quote its code."""

    def __init__(self, factory: WorkerFactory, preload: list[str], secret: bool = False) -> None:
        self.connection = Connection(factory, preload)
        self.errors: deque[str] = deque(maxlen=64)  # the latest that it raised, as text
        self._secret = secret
        self._proxies: dict[int, Proxy] = {}
        self._shared: dict[int, Any] = {}
        self._handles: dict[int, int] = {}
        self._raised: deque[tuple[int, BaseException]] = deque(maxlen=16)
        self._watched: deque[tuple[int, Any]] = deque(maxlen=wire.WATCHED_ARGUMENTS)
        self._numbers, self._depth = itertools.count(1), 0

    @property
    def is_stuck(self) -> bool:
        """Whether it was stopped in one step that took too long, and not for all of them."""
        return self.connection.stopped == "time" and self.connection.meter.has_time_left()

    def _dump_other(self, value: Any) -> list[Any]:
        if isinstance(value, Proxy) and value._peer is self:
            return ["worker", value._handle]
        if not (callable(value) or isinstance(value, Proxy)):
            raise Fault(f"a {type(value).__name__} cannot be passed to confined code")
        handle = self._handles.setdefault(id(value), next(self._numbers))
        self._shared[handle] = value
        return ["owner", handle, *(() if isinstance(value, Proxy) else _signature(value))]

    def _dump(self, value: Any) -> Any:
        return codec.encode(value, self._dump_other)

    def _load_other(self, content: list[Any]) -> Any:
        match content:
            case ["plain", data]:
                return self._load(data)
            case ["owner", int(handle)]:
                return self._shared[handle]
            case ["worker", int(handle), str(name), bool(is_callable)]:
                if handle not in self._proxies:
                    # Its class has the original's name, for messages that speak of its type.
                    kind = type(name[:80], (CallableProxy if is_callable else Proxy,), {})
                    self._proxies[handle] = kind(self, handle)
                return self._proxies[handle]
        raise ValueError("not a handle")

    def _load(self, data: Any) -> Any:
        return codec.decode(data, self._load_other)

    def _load_error(self, description: dict[str, Any]) -> BaseException:
        if self._secret:
            description |= {"message": "", "place": ["", ""]}
        ours = dict(self._raised).get(description["handle"])
        error: Any = wire.revive(description) if ours is None else ours.with_traceback(None)
        function, line = description["place"]
        error.raised_at = str(function)[:80], str(line)[:200]
        self.errors.append(f"{type(error).__name__}: {error}")
        return error

    def _receive(self) -> tuple[str, Any, list[Any]]:
        """The next message, decoded: its kind, its content, and any changed arguments."""
        line = self.connection.receive()
        try:
            match json.loads(line):
                case ["value" | "error" as kind, content, list(changes)]:
                    load = self._load if kind == "value" else self._load_error
                    watched = dict(self._watched)
                    changes = [(watched[n], self._load(new)) for n, new in changes if n in watched]
                    return kind, load(content), changes
                case ["call", int(handle), list(args), dict(named)]:
                    named = {key: self._load(arg) for key, arg in named.items()}
                    return "call", (self._shared[handle], self._load(args), named), []
                case ["attribute", int(handle), str(name)]:
                    return "call", (_public_attribute, [self._shared[handle], name], {}), []
                case ["memory"]:
                    self.connection.stop("memory")
        except codec.TooLarge:
            self.connection.stop("memory")
        except Exception:
            pass  # nothing that our own code in the worker sends
        self.connection.stop("crash")

    def _serve(self, function: Any, args: list[Any], named: dict[str, Any]) -> None:
        self._depth += 1
        try:
            if self._depth > _DEEPEST_CALLBACK:
                raise Stopped("crash")
            reply = ["value", self._dump(function(*args, **named))]
        except Stopped as stopped:
            self.connection.stop(stopped.cause)
        except (Exception, SystemExit) as error:
            self._raised.append((handle := next(self._numbers), error.with_traceback(None)))
            reply = ["error", wire.describe(error) | {"handle": handle}]
        finally:
            self._depth -= 1
        self.connection.send(reply)

    def ask(self, *request: Any) -> Any:
        """Do one of the runner's operations. Raises what the confined code raised, or Stopped."""
        self.connection.send(list(request))
        kind, content, changes = self._receive()
        while kind == "call":
            self._serve(*content)
            kind, content, changes = self._receive()
        for original, changed in changes:
            overwrite(original, changed)
        if kind == "error":
            raise content
        return content

    def guest(self, method: str, *args: Any) -> Any:
        """Call a method of the worker's `Guest`."""
        return self.ask("guest", method, self._dump(list(args)))

    def call(self, handle: int, args: Sequence[Any], named: dict[str, Any]) -> Any:
        numbered = []
        for position, arg in enumerate([*args, *named.values()]):
            if is_changeable(arg):
                numbered.append((position, number := next(self._numbers)))
                self._watched.append((number, arg))
        if not self._depth:
            self.connection.meter.next_step()
        operands = self._dump(list(args)), self._dump(named)
        return self.ask("call", handle, *operands, numbered)


def _signature(function: Any) -> tuple[str, str]:
    """Its name, and its parameters as they would be typed, if they are all plain ones."""
    typed = "*args, **named"
    if inspect.isfunction(function):
        parameters = inspect.signature(function).parameters
        if all(
            p.kind == p.POSITIONAL_OR_KEYWORD and p.default is p.empty for p in parameters.values()
        ):
            typed = ", ".join(parameters)
    return getattr(function, "__name__", "function"), typed


def _public_attribute(shared: Any, name: str) -> Any:
    """The owner's functions can only be called. Another worker's object has its methods too."""
    if not isinstance(shared, Proxy) or name.startswith("_"):
        raise AttributeError(f"'function' object has no attribute {name[:80]!r}")
    return getattr(shared, name)
