"""The runs of one submission's notebook, each in a fresh worker."""

import contextlib
from collections.abc import Collection, Iterator
from typing import Any

from knn_helpers.instructor.sandbox.limits import Cause, Fault, Stopped
from knn_helpers.instructor.sandbox.worker import Worker
from knn_helpers.instructor.scoring.assignment import Assignment
from knn_helpers.instructor.scoring.verdicts import Code
from knn_helpers.instructor.scoring.workers import DATA_LOADERS, Factories
from knn_helpers.notebook.program import Program, Reading
from knn_helpers.notebook.running import Failure, Failures, Runs
from knn_helpers.notebook.statements import Statement

MISSING = object()


class OutOfTime(Exception):
    """The notebook's statements have used up its time. Only needed ones are still run."""


class Loaded:
    """The student's worker, with the one that holds the solutions if any stand in."""

    def __init__(
        self, session: "Session", workers: list[Worker], needed: Collection[Statement]
    ) -> None:
        self.worker, self._workers = workers[0], workers
        self._session, self._needed, self._limits = session, needed, session.limits

    @property
    def stopped(self) -> Cause | None:
        return self.worker.connection.stopped

    def allow(self, seconds: float, step_seconds: float | None = None) -> None:
        for worker in self._workers:
            worker.connection.meter.allow(seconds, step_seconds)

    def run(self, statement: Statement, seconds: float) -> Failure | None:
        if self._session.spent > self._limits.submission_seconds and statement not in self._needed:
            raise OutOfTime
        self.allow(seconds)
        began = self.worker.connection.meter.spent()
        try:
            self.worker.guest("run", statement.source, statement.kind, statement.is_output)
        except (Exception, SystemExit) as error:
            return Failure.of(error)
        except Stopped as stopped:
            return Failure(self._limits.explain(stopped.cause), True, stopped.cause == "time")
        finally:
            self._session.spent += self.worker.connection.meter.spent() - began
        return None

    def ask(self, method: str, *args: Any) -> Any:
        """What a method of the `Shell` returns, or `MISSING`."""
        self.allow(self._limits.step_seconds)
        with contextlib.suppress(Exception, SystemExit, Stopped):
            return self.worker.guest(method, *args)
        return MISSING


class Session:
    def __init__(self, assignment: Assignment, factories: Factories, code: Code) -> None:
        self.assignment, self.limits = assignment, factories.limits
        self.program = Program(code.handout, code.cells)
        self.runs, self.spent = Runs(self.limits.step_seconds), 0.0
        self._factories, self.code = factories, code

    def _solutions(self, stack: contextlib.ExitStack) -> Worker:
        """They get the student's arguments, so they too run confined, in a worker apart."""
        master = self.assignment.master
        code = "\n".join([master.setup, *(task.solution for task, _ in master.exercises())])
        from_scratch = all(exercise.from_scratch for _, exercise in master.exercises())
        worker = stack.enter_context(self._factories.worker(from_scratch, code, secret=True))
        worker.guest("run", code)
        return worker

    @contextlib.contextmanager
    def _start(
        self,
        reading: Reading,
        needed: Collection[Statement],
        from_scratch: bool,
        substituted: Collection[str],
    ) -> Iterator[Loaded]:
        modules = (text for name, text in self.code.files.items() if name.endswith(".py"))
        code = "\n".join([*(s.source for s in reading), b"".join(modules).decode("latin-1")])
        factory = self._factories.get(from_scratch)
        with contextlib.ExitStack() as stack:
            stack.callback(factory.clear_scratch)
            workers = [stack.enter_context(self._factories.worker(from_scratch, code))]
            try:
                workers[0].guest("run", self.assignment.master.setup)
                workers += [self._solutions(stack)] if substituted else []
                substitutes = {name: workers[1].guest("get", name) for name in substituted}
                workers[0].guest("begin", DATA_LOADERS if from_scratch else {}, substitutes)
            except (Exception, Stopped) as error:
                problem = type(error).__name__
                raise Fault(f"the master's own code does not run in a worker ({problem})") from None
            factory.put_files(self.code.files)
            yield Loaded(self, workers, needed)

    def after(
        self,
        reading: Reading,
        needed: Collection[Statement],
        from_scratch: bool,
        substituted: Collection[str] = (),
    ) -> contextlib.AbstractContextManager[tuple[Loaded, Failures]]:
        """Workers that have run the reading, with solutions for the `substituted` exercises."""
        return self.runs.after(
            reading, needed, lambda: self._start(reading, needed, from_scratch, substituted)
        )
