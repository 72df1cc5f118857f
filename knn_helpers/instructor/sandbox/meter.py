"""Watching a worker's time, memory, threads and files from outside."""

import contextlib
import sys
import time
from pathlib import Path

import psutil

from knn_helpers.instructor.sandbox import scratch
from knn_helpers.instructor.sandbox.limits import Cause, Limits

TICK = 0.025
_IDLE_TICKS = 20  # without CPU time, which off Linux is the only sign of sleep


class Meter:
    """Counts the worker's CPU time, its owner's on its behalf, and the time that it sleeps.

    Sleep is sampled, a tick at a time, so a busy or suspended machine adds nothing to it.
    """

    def __init__(self, pid: int, folder: Path, limits: Limits) -> None:
        self._process, self._folder, self._limits = psutil.Process(pid), folder, limits
        self._most_memory = self._process.memory_info().rss + limits.memory
        self._computed, self._read_at, self._idle_ticks = 0.0, 0.0, 0
        self._slept = self._start = self._allowed = self._ceiling = self._step = 0.0
        self._start = self.spent()

    def spent(self) -> float:
        # The system counts in hundredths of a second, so asking more often only costs time.
        if (now := time.monotonic()) > self._read_at + 0.01:
            self._read_at = now
            with contextlib.suppress(psutil.Error):
                if (computed := sum(self._process.cpu_times()[:2])) != self._computed:
                    self._computed, self._idle_ticks = computed, 0
        return self._computed + self._slept + time.process_time() - self._start

    def allow(self, seconds: float, step_seconds: float | None = None) -> None:
        now, self._step = self.spent(), step_seconds or seconds
        self._ceiling, self._allowed = now + seconds, now + min(seconds, self._step)

    def next_step(self) -> None:
        """Slow code that gets somewhere may use all that it is allowed; an endless loop may not."""
        self._allowed = min(self._ceiling, self.spent() + self._step)

    def has_time_left(self) -> bool:
        return self._allowed < self._ceiling

    def is_asleep(self) -> bool:
        if sys.platform != "linux":
            self._idle_ticks += 1
            return self._idle_ticks > _IDLE_TICKS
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
        """Take off the time spent watching, of which a busy machine needs more."""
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
