"""The owner's line to one worker. No wait on it outlasts the worker's limits."""

import contextlib
import json
import select
import time
from typing import Any, NoReturn

from knn_helpers.instructor.sandbox import wire
from knn_helpers.instructor.sandbox.factory import WorkerFactory
from knn_helpers.instructor.sandbox.limits import Cause, Fault, Stopped
from knn_helpers.instructor.sandbox.meter import TICK, Meter


class Connection:
    def __init__(self, factory: WorkerFactory, preload: list[str]) -> None:
        self._socket, self._end = factory.start(preload)
        self._received = bytearray()
        self.stopped: Cause | None = None
        # No untrusted code has run yet, so the greeting can be believed.
        with self._socket.makefile("rb") as stream:
            state, detail = json.loads(stream.readline() or '["fault", "it ended at once"]')
        if state != "ready":
            self.close()
            raise Fault(f"a worker could not start: {detail}")
        self.meter = Meter(detail, factory.folder, factory.limits)
        self._socket.setblocking(False)
        self._next_look = time.monotonic() + TICK

    def _is_ready(self, to_send: bool, seconds: float) -> bool:
        wanted = ([], [self._socket]) if to_send else ([self._socket], [])
        return any(select.select(*wanted, [], seconds))

    def _wait(self, to_send: bool = False) -> None:
        """Until the socket is ready, checking the worker's limits once a tick."""
        while True:
            started = time.process_time()
            ready = self._is_ready(to_send, max(0, self._next_look - time.monotonic()))
            if time.monotonic() >= self._next_look:
                # A worker that has just replied sleeps too, and that is not its own doing.
                if not ready and self.meter.is_asleep() and not self._is_ready(to_send, 0):
                    self.meter.add_sleep()
                if cause := self.meter.excess():
                    self.stop(cause)
                self._next_look = time.monotonic() + TICK
            self.meter.refund(time.process_time() - started)
            if ready:
                return

    def send(self, message: list[Any]) -> None:
        if self.stopped:
            raise Stopped(self.stopped)
        rest = memoryview(wire.line(message))
        while rest:
            try:
                rest = rest[self._socket.send(rest) :]
            except BlockingIOError:
                self._wait(to_send=True)
            except OSError:
                self._hung_up()

    def receive(self) -> bytes:
        searched = 0
        while (end := self._received.find(b"\n", searched)) < 0:
            searched = len(self._received)
            if searched > wire.MOST_BYTES:
                self.stop("crash")
            self._wait()
            with contextlib.suppress(ConnectionError):
                self._received += self._socket.recv(65536)
            if len(self._received) == searched:
                self._hung_up()
        line = bytes(self._received[:end])
        del self._received[: end + 1]
        return line

    def _hung_up(self) -> NoReturn:
        # One that only closed the line is still alive, and our own kill must not be misread.
        while not self.meter.has_ended():
            time.sleep(TICK / 5)
            if self.meter.is_asleep():
                self.meter.add_sleep()
            if self.meter.excess():
                self.stop("crash")
        if self.close():
            raise Fault("a worker was killed from outside, perhaps for want of memory")
        self.stop("crash")

    def stop(self, cause: Cause) -> NoReturn:
        self.stopped = self.stopped or cause
        self.meter.spent()  # the last chance to read its CPU time
        self.close()
        raise Stopped(self.stopped)

    def close(self) -> bool:
        """End the worker. True if something else had killed it."""
        if self._socket.fileno() < 0:
            return False
        with self._socket:
            return self._end()
