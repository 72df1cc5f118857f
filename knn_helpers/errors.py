"""The one error that the command line shows without a traceback."""

from collections.abc import Collection
from difflib import get_close_matches


class UserError(Exception):
    """Bad input or a refusal. The message names the cause and the way on."""


def one_line(text: str) -> str:
    """Users' text in a message must not steer the terminal."""
    return "".join(c if c.isprintable() else " " for c in text)


def did_you_mean(given: str, known: Collection[str]) -> str:
    close = get_close_matches(given, sorted(known), n=1)
    return f" Did you mean {close[0]!r}?" if close else ""
