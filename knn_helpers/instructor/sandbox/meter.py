"""Watching a worker's time, memory, threads and files from outside."""

import contextlib
import sys
import time
from pathlib import Path

import psutil

from knn_helpers.instructor.sandbox import scratch
from knn_helpers.instructor.sandbox.limits import Cause, Limits

TICK = 0.025
_STALLED = 20


class Meter:
    """Counts the worker's CPU time, the judge's on its behalf, and the time that it sleeps.

    Sleep is sampled, a tick at a time, so a busy or suspended machine adds nothing to it.
    """

    def __init__(self, pid: int, folder: Path, limits: Limits) -> None:
        self._process, self._folder, self._limits = psutil.Process(pid), folder, limits
        self._most_memory = self._process.memory_info().rss + limits.memory
        self._computed = self._slept = 0.0
        self._stalled_readings = 0
        self._start = self._allowed = self._ceiling = self._step = self._read_at = 0.0
        self._start = self.spent()

    def spent(self) -> float:
        # The system counts in hundredths of a second, so asking more often only costs time.
        if (now := time.monotonic()) > self._read_at + 0.01:
            self._read_at = now
            with contextlib.suppress(psutil.Error):
                computed = sum(self._process.cpu_times()[:2])
                self._stalled_readings = (self._stalled_readings + 1) * (computed == self._computed)
                self._computed = computed
        return self._computed + self._slept + time.process_time() - self._start

    def allow(self, seconds: float, step_seconds: float | None = None) -> None:
        self._ceiling, self._step = self.spent() + seconds, step_seconds or seconds
        self.next_step()

    def next_step(self) -> None:
        """Slow code that gets somewhere may use all that it is allowed; an endless loop may not."""
        self._allowed = min(self._ceiling, self.spent() + self._step)

    def has_time_left(self) -> bool:
        return self._allowed < self._ceiling

    def is_asleep(self) -> bool:
        if sys.platform != "linux":
            return self._stalled_readings > _STALLED  # there is no telling sleep from starvation
        try:
            threads = Path(f"/proc/{self._process.pid}/task").iterdir()
            states = [(path / "stat").read_bytes().rpartition(b") ")[2][:1] for path in threads]
        except OSError:
            return False
        return b"R" not in states and b"D" not in states  # ready to run, or waiting for the disk

    def has_ended(self) -> bool:
        try:
            return self._process.status() == psutil.STATUS_ZOMBIE
        except psutil.Error:
            return True

    def refund(self, seconds: float) -> None:
        """For watching, of which a busy machine needs more."""
        self._start += seconds

    def add_sleep(self) -> None:
        self._slept += TICK

    def excess(self) -> Cause | None:
        if self.spent() > self._allowed:
            return "time"
        if scratch.overflows(self._folder, self._limits):
            return "files"
        try:
            if self._process.num_threads() > self._limits.threads:
                return "threads"
            return "memory" if self._process.memory_info().rss > self._most_memory else None
        except psutil.Error:
            return "crash"
