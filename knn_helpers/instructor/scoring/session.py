"""The runs of one submission's notebook, each in a fresh worker."""

import contextlib
from collections.abc import Collection, Iterator
from typing import Any

from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.sandbox.limits import Cause, Fault, Stopped
from knn_helpers.instructor.sandbox.worker import Worker
from knn_helpers.instructor.scoring.verdicts import Code
from knn_helpers.instructor.scoring.workers import DATA_LOADERS, Factories
from knn_helpers.notebook.program import Program, Reading
from knn_helpers.notebook.running import Failure, Failures, Runs
from knn_helpers.notebook.statements import Statement

MISSING = object()


class NotebookTooSlow(Exception):
    """The notebook's statements have used up its time. Only needed ones are still run."""


class LiveNotebook:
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
        if self._session.spent > self._limits.total_seconds and statement not in self._needed:
            raise NotebookTooSlow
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

    def ask(self, method: str, *args: Any, more_seconds: float = 0) -> Any:
        """What a method of the `Shell` returns, or `MISSING`."""
        self.allow(self._limits.step_seconds + more_seconds)
        with contextlib.suppress(Exception, SystemExit, Stopped):
            return self.worker.guest(method, *args)
        return MISSING


class Session:
    def __init__(self, master: Master, factories: Factories, code: Code) -> None:
        self.master, self.limits = master, factories.limits
        self.program = Program(code.handout, code.cells)
        self.runs, self.spent = Runs(self.limits.step_seconds), 0.0
        self._factories, self.code = factories, code

    def _solutions(self, stack: contextlib.ExitStack) -> Worker:
        """They get the student's arguments, so they too run confined, in a worker apart."""
        master = self.master
        code = "\n".join([master.setup, *(task.solution for task, _ in master.exercises())])
        from_scratch = all(exercise.from_scratch for _, exercise in master.exercises())
        worker = stack.enter_context(self._factories.worker(from_scratch, code, secret=True))
        self._factories.get(from_scratch).put_files(master.files)
        stack.callback(self._factories.get(from_scratch).clear_scratch)
        worker.guest("run", code)
        return worker

    def after(
        self,
        reading: Reading,
        needed: Collection[Statement],
        from_scratch: bool,
        substituted: Collection[str] = (),
    ) -> contextlib.AbstractContextManager[tuple[LiveNotebook, Failures]]:
        """Workers that have run the reading, with solutions for the `substituted` exercises."""
        modules = (text for name, text in self.code.files.items() if name.endswith(".py"))
        code = "\n".join([*(s.source for s in reading), b"".join(modules).decode("latin-1")])
        factory = self._factories.get(from_scratch)

        @contextlib.contextmanager
        def start() -> Iterator[LiveNotebook]:
            with contextlib.ExitStack() as stack:
                stack.callback(factory.clear_scratch)
                worker = stack.enter_context(self._factories.worker(from_scratch, code))
                factory.put_files(self.master.files)
                try:
                    worker.guest("run", self.master.setup)
                    others = [self._solutions(stack)] if substituted else []
                    substitutes = {name: others[0].guest("get", name) for name in substituted}
                    worker.guest("begin", DATA_LOADERS if from_scratch else {}, substitutes)
                except (Exception, Stopped) as error:
                    kind = type(error).__name__
                    raise Fault(f"the master's own code fails in a worker ({kind})") from None
                # The course's own data is not replaced by a student's copy of it.
                theirs = self.code.files.keys() - self.master.files.keys()
                factory.put_files({name: self.code.files[name] for name in theirs})
                yield LiveNotebook(self, [worker, *others], needed)

        return self.runs.after(reading, needed, start)
