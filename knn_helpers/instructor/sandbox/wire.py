"""Messages between a worker and its owner: a line of JSON each, in which values are the codec's.

The owner asks `[operation, *operands]`. The worker replies `["value" or "error", content,
changed arguments]`, but may first ask `["call" or "attribute", handle, ...]` in its turn.
"""

import builtins
import json
from typing import Any

from knn_helpers.instructor.sandbox.limits import MEGABYTE

MOST_BYTES = 8 * MEGABYTE
# The calls of a class and its methods whose arguments are watched: `predict` may spoil `fit`'s.
WATCHED_ARGUMENTS = 8

_ERRORS: dict[str, type[BaseException]] = {
    name: kind
    for name, kind in vars(builtins).items()
    if isinstance(kind, type)
    and issubclass(kind, Exception | SystemExit)
    and not issubclass(kind, ExceptionGroup)
}


def line(message: list[Any]) -> bytes:
    return json.dumps(message, separators=(",", ":")).encode() + b"\n"


def describe(error: BaseException) -> dict[str, Any]:
    kinds = [kind for kind in (ValueError, TypeError) if isinstance(error, kind)]
    nearest = (k.__name__ for k in (*kinds, *type(error).__mro__) if _ERRORS.get(k.__name__) is k)
    try:
        message = str(error)[:1000]
    except Exception:
        message = ""
    return {"base": next(nearest, "RuntimeError"), "name": type(error).__name__, "message": message}


def revive(description: dict[str, Any]) -> Any:
    """An exception of the nearest built-in class, with the original's name and message."""
    message, base = str(description["message"])[:1000], _ERRORS[description["base"]]
    kind: Any = type(description["name"][:80], (base,), {"__str__": lambda _: message})
    error = kind.__new__(kind)
    error.args = (message,)
    return error
