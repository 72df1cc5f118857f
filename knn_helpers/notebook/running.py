"""Running a reading of a notebook, one statement at a time, in a process that may die."""

from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import Protocol, TypeVar

from knn_helpers.notebook.program import Program, Reading
from knn_helpers.notebook.statements import Statement

STATEMENT_SECONDS = 5
_NEEDED_FACTOR = 12  # times as long for an import, or a statement that sets what the answer needs
_MOST_NOTES = 5  # of a kind
AFTER_A_LOOP = 0.1  # of the time, so that an endless loop is paid for once


@dataclass(frozen=True)
class Failure:
    text: str  # `Error: message`; if fatal, what the code did, as the rest of a sentence
    is_fatal: bool = False  # its process is gone
    is_loop: bool = False  # because it ran out of time

    @classmethod
    def of(cls, error: BaseException) -> "Failure":
        message = str(error).partition("\n")[0][:200]
        return cls(f"{type(error).__name__}: {message}".removesuffix(": "))


class Process(Protocol):
    def run(self, statement: Statement, seconds: float) -> Failure | None: ...


P = TypeVar("P", bound=Process)
Failures = dict[Statement, Failure]


class Runs:
    """The runs of one notebook. A statement that took a process down is left out of later ones."""

    def __init__(self, seconds: float = STATEMENT_SECONDS) -> None:
        self._seconds = seconds
        self._seconds_given: dict[Statement, float] = {}
        self.fatal: Failures = {}

    def _allowed(self, statement: Statement, needed: Collection[Statement]) -> float:
        if statement.kind == "import" or (statement in needed and statement.names.sets):
            return self._seconds * _NEEDED_FACTOR
        has_looped = any(failure.is_loop for failure in self.fatal.values())
        return self._seconds * (AFTER_A_LOOP if has_looped else 1)

    def _run(self, process: P, reading: Reading, needed: Collection[Statement]) -> Failures | None:
        failures: Failures = {}
        for statement in reading:
            seconds = self._allowed(statement, needed)
            if statement.problem:
                failures[statement] = Failure(f"SyntaxError: {statement.problem}")
            elif seconds <= self._seconds_given.get(statement, 0):
                failures[statement] = self.fatal[statement]
            elif (failure := process.run(statement, seconds)) is None:
                failures.pop(statement, None)
            elif failure.is_fatal:
                self.fatal[statement], self._seconds_given[statement] = failure, seconds
                return None
            else:
                failures[statement] = failure
        return failures

    @contextmanager
    def after(
        self,
        reading: Reading,
        needed: Collection[Statement],
        start: Callable[[], AbstractContextManager[P]],
    ) -> Iterator[tuple[P, Failures]]:
        """A process that has run the reading, and the statements that failed in it."""
        while True:
            with start() as process:
                if (failures := self._run(process, reading, needed)) is not None:
                    yield process, failures
                    return

    def notes(self, program: Program) -> list[str]:
        """What was left out of the runs."""
        fatal = [f"Skipped `{s.opening}`, which {why.text}." for s, why in self.fatal.items()]
        broken = [s.opening for s in program.plain_run if s.problem]
        notes = fatal[:_MOST_NOTES]
        notes += [f"Skipped `{text}`, which is not valid Python." for text in broken[:_MOST_NOTES]]
        magics = (s for s in program.plain_run if s.source.startswith("get_ipython()"))
        if any(not statement.names.sets for statement in magics):
            notes.append("Shell commands and magics, such as %pip, were ignored.")
        return list(dict.fromkeys(notes))
