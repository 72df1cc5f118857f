"""The one error that the command line shows without a traceback."""


class UserError(Exception):
    """Bad input or a refusal. The message names the cause and the way on."""


def one_line(text: str) -> str:
    """Users' text in a message must not steer the terminal."""
    return "".join(c if c.isprintable() else " " for c in text)
