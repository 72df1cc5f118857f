"""A process of its own in which `knn check` runs a notebook's code, on any system."""

import multiprocessing
import os
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from knn_helpers.checking import spec as specs
from knn_helpers.checking.check import examine, import_warnings
from knn_helpers.checking.diagnosis import Diagnosis
from knn_helpers.checking.show import show
from knn_helpers.errors import UserError
from knn_helpers.notebook.running import Failure
from knn_helpers.notebook.shell import Shell
from knn_helpers.notebook.statements import Statement

_SECONDS_TO_START = 300


@dataclass(frozen=True)
class Examined:
    diagnosis: Diagnosis | None  # None if nothing has the exercise's name
    value: str = ""
    warnings: tuple[str, ...] = ()


class _CheckingShell(Shell):
    def check(self, spec: specs.Spec) -> Examined:
        try:
            answer = self.get(spec.name)
        except KeyError:
            return Examined(None)
        value = show(answer) if isinstance(spec, specs.QuestionSpec) and answer is not ... else ""
        return Examined(examine(spec, answer), value, tuple(import_warnings(answer)))


def _serve(pipe: Any, folder: Path, setup: str, from_scratch: bool) -> None:
    os.chdir(folder)
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)
    os.dup2(nowhere, 2)
    sys.stdout = open(nowhere, "w", encoding="utf-8", errors="replace")  # noqa: SIM115
    os.environ.update(MPLBACKEND="Agg", PYTHONBREAKPOINT="0")  # or they would wait for the student
    shell = _CheckingShell(from_scratch)
    shell.run(setup)
    shell.begin({}, {})
    pipe.send(None)
    while True:
        method, *args = pipe.recv()
        try:
            pipe.send(getattr(shell, method)(*args))
        except BaseException as error:
            pipe.send(Failure.of(error))


class NotebookProcess:
    def __init__(self, folder: Path, setup: str, from_scratch: bool) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, folder, setup, from_scratch))
        with theirs:
            self._process.start()
        self.is_alive = True

    def __enter__(self) -> Self:
        if self._reply(_SECONDS_TO_START):
            raise UserError("The course's libraries do not load. Install the course again.")
        return self

    def __exit__(self, *_: object) -> None:
        self.is_alive = False
        self._process.kill()
        self._process.join()
        self._pipe.close()

    def _reply(self, seconds: float, *request: Any) -> Any:
        try:
            if request:
                self._pipe.send(request)
            if self._pipe.poll(seconds):
                return self._pipe.recv()
            failure = Failure("was still running at the time limit", True, True)
        except (EOFError, OSError):
            failure = Failure("ended or crashed Python", True)
        self.__exit__()
        return failure

    def run(self, statement: Statement, seconds: float) -> Failure | None:
        return self._reply(seconds, "run", statement.source, statement.kind, statement.is_output)

    def check(self, spec: specs.Spec, seconds: float) -> Examined | Failure:
        return self._reply(seconds, "check", spec)
