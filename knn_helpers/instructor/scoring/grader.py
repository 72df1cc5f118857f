"""A pool of judges, one for each core."""

import contextlib
import functools
import os
import pickle
import queue
import subprocess
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

from knn_helpers.errors import UserError
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.sandbox.confinement import Isolation, confinement_problem, unconfined
from knn_helpers.instructor.sandbox.launch import SINGLE_THREADED, launch
from knn_helpers.instructor.sandbox.limits import Limits
from knn_helpers.instructor.scoring.verdicts import Code, Judgement, Ungraded

if TYPE_CHECKING:
    from knn_helpers.instructor.authoring.master import Master

K = TypeVar("K")
StartJudge = Callable[[], "subprocess.Popen[bytes]"]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def launch_judge(
    course: Path, id: str, isolation: Isolation, limits: Limits, **streams: Any
) -> "subprocess.Popen[bytes]":
    return launch(
        f"{__package__}.judge",
        *(course, id, isolation, limits),
        banned=["rfc3987_syntax"],  # nbformat would spend a second on it, and never use it
        env={**os.environ, **SINGLE_THREADED},
        **streams,
    )


class _JudgeProcess:
    """Started when first needed, and again if it dies."""

    def __init__(self, start: StartJudge, wall_seconds: float) -> None:
        self._start, self._wall_seconds = start, wall_seconds
        self._process: subprocess.Popen[bytes] | None = None
        self._changing, self._closed = threading.Lock(), False

    def start(self) -> "subprocess.Popen[bytes]":
        self._process = self._process or self._start()
        return self._process

    def judge(self, fingerprint: str, code: Code | dict[str, str]) -> Judgement | Ungraded:
        with self._changing:
            if self._closed:
                return Ungraded("Grading was stopped.")
            process = self.start()
        assert process.stdin and process.stdout
        deadline = time.monotonic() + self._wall_seconds
        backstop = threading.Timer(self._wall_seconds, process.kill)
        backstop.daemon = True
        backstop.start()
        try:
            pickle.dump((fingerprint, code), process.stdin)
            process.stdin.flush()
            return pickle.load(process.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            is_overdue = time.monotonic() >= deadline
            self._end()
            if not is_overdue:
                return Ungraded("The grader's own process ended unexpectedly. Grade it again.")
            return Ungraded(
                f"It was not finished after {self._wall_seconds:g} seconds by the clock, so the "
                "machine was probably too busy. Grade it again."
            )
        finally:
            backstop.cancel()

    def _end(self) -> None:
        with self._changing:
            process, self._process = self._process, None
        if process and process.stdin:
            with contextlib.suppress(OSError):
                process.stdin.close()  # which tells it to end
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(10)
            with process:
                process.kill()

    def close(self) -> None:
        self._closed = True
        self._end()


class Grader:
    """Judges submissions to one assignment, as it stands in the course folder.

    `isolation`, if given, takes the place of `confined`. `start_judge`, if given, starts judges
    on another system, which must confine their workers.
    """

    def __init__(
        self,
        course: Course,
        id: str,
        confined: bool = True,
        jobs: int | None = None,
        *,
        limits: Limits | None = None,
        isolation: Isolation | None = None,
        start_judge: StartJudge | None = None,
    ) -> None:
        if confined and not (isolation or start_judge) and (problem := confinement_problem()):
            raise UserError(
                f"Students' code cannot be confined here: {problem}. With Docker Desktop or "
                "Podman, `knn grade --container` works on any system. So does Gradescope, with "
                "`knn gradescope`. If you trust every notebook with your files, pass --unconfined."
            )
        limits, self.confined = limits or Limits(), confined
        isolation = isolation or (Isolation() if confined else unconfined())
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        start = start_judge or functools.partial(
            launch_judge, course.root.resolve(), id, isolation, limits, **pipes
        )
        self._judges = [_JudgeProcess(start, limits.wall_seconds) for _ in range(jobs or cores())]
        # The last one used is the next, so that a single submission never starts a second.
        self._idle: queue.LifoQueue[_JudgeProcess] = queue.LifoQueue()
        for judge in self._judges:
            self._idle.put(judge)
        self._threads = ThreadPoolExecutor(len(self._judges))
        self._judges[-1].start()  # it loads the tests while the caller gets the work ready

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for judge in self._judges:
            judge.close()
        self._threads.shutdown(cancel_futures=True)

    def scores_rightly(self, master: "Master") -> bool:
        """Whether the solutions earn every point here, and blank work none."""
        return isinstance(self._ask(master, master.stubs), Judgement)

    def judge(self, master: "Master", code: Code) -> Judgement | Ungraded:
        return self._ask(master, code)

    def _ask(self, master: "Master", code: Code | dict[str, str]) -> Judgement | Ungraded:
        judge = self._idle.get()
        try:
            return judge.judge(master.fingerprint, code)
        finally:
            self._idle.put(judge)

    def judge_all(
        self, master: "Master", submissions: Iterable[tuple[K, Code]]
    ) -> Iterator[tuple[K, Judgement | Ungraded]]:
        """Results as they come. Only a few submissions are read ahead."""
        running: dict[Future[Judgement | Ungraded], K] = {}

        def finished() -> Iterator[tuple[K, Judgement | Ungraded]]:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future.result()

        for key, code in submissions:
            running[self._threads.submit(self.judge, master, code)] = key
            if len(running) >= 2 * len(self._judges):
                yield from finished()
        while running:
            yield from finished()
