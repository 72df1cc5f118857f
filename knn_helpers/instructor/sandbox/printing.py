"""A worker's standard output, of which only the start is ever wanted."""

import builtins
import io
import sys
from typing import Any


class Printed(io.TextIOBase):
    """Keeps as many characters as there is `room` for."""

    encoding = "utf-8"
    text, room = "", 0

    def __init__(self) -> None:
        self.buffer = open(1, "wb", closefd=False)  # noqa: SIM115

    def fileno(self) -> int:
        return 1

    def write(self, text: str) -> int:
        kept = text[: self.room]
        self.text, self.room = self.text + kept, self.room - len(kept)
        return len(text)


def capture() -> Printed:
    real_print, errors, printed = builtins.print, sys.stderr, Printed()

    def print_(*values: Any, file: Any = None, **options: Any) -> None:
        # Formatting what nobody will read would make debug prints cost the worker's time.
        if printed.room or not (file is errors or (file or sys.stdout) is printed):
            real_print(*values, file=file, **options)

    vars(builtins)["print"], sys.stdout = print_, printed
    return printed
