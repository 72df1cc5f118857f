"""What confined code may use, and the two ways in which running it can break off."""

from dataclasses import dataclass
from typing import Literal

MEGABYTE = 2**20

Cause = Literal["time", "memory", "crash", "files", "threads"]


@dataclass(frozen=True)
class Limits:
    """Seconds are spent computing or sleeping. Waiting for a busy machine is free."""

    step_seconds: float = 5  # one call, or one statement
    batch_seconds: float = 20  # calls that belong together
    total_seconds: float = 180  # all the statements of one job, in all its workers
    wall_seconds: float = 1800  # one job, by the clock
    memory: int = 1024 * MEGABYTE
    file_size: int = 8 * MEGABYTE
    scratch_size: int = 32 * MEGABYTE
    scratch_files: int = 500
    open_files: int = 64
    threads: int = 64

    def explain(self, cause: Cause) -> str:
        """What the code did, as the rest of a sentence."""
        return {
            "time": "was still running at the time limit",
            "memory": f"asked for more than {self.memory // MEGABYTE} MB of memory",
            "crash": "ended or crashed Python",
            "files": "wrote too much to disk",
            "threads": f"started more than {self.threads} threads",
        }[cause]


# Neither is an Exception, so that a caller's `except` does not take it for the code's own error.


class Stopped(BaseException):
    """The confined code met a limit or took its process down."""

    def __init__(self, cause: Cause) -> None:
        self.cause = cause


class Fault(BaseException):
    """Something went wrong that is not the confined code's doing."""
