"""The fork server. It imports the libraries once, and never sees what a worker is given.

Its owner sends it one order at a time: fork a worker onto this connection, or end that worker.
"""

import contextlib
import gc
import json
import os
import signal
import socket
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from knn_helpers.instructor.sandbox import confinement, runner, scratch, wire
from knn_helpers.instructor.sandbox.confinement import Isolation
from knn_helpers.instructor.sandbox.factory import Guest
from knn_helpers.instructor.sandbox.launch import take_standard_streams
from knn_helpers.instructor.sandbox.limits import Limits

_CHANNEL = 3


def _become_worker(
    channel: int, made: Any, isolation: Isolation, limits: Limits, rules: Callable[[], int] | None
) -> NoReturn:
    try:
        try:
            os.dup2(1, 2)
            confinement.confine(isolation, limits, rules)
        except Exception as error:
            os.write(channel, wire.line(["fault", f"it cannot be confined: {error}"]))
            raise
        os.dup2(channel, _CHANNEL)
        for descriptor in range(_CHANNEL + 1, limits.open_files):
            with contextlib.suppress(OSError):
                os.close(descriptor)
        runner.serve(made, _CHANNEL, _CHANNEL)
    finally:
        os._exit(1)


def _end(pid: int) -> int:
    os.kill(pid, signal.SIGKILL)
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])


def main(guest: Guest, isolation: Isolation, limits: Limits) -> None:
    control = socket.socket(fileno=take_standard_streams()[0])
    folder, workers, rules = Path.cwd(), set(), None
    try:
        made = guest.make()
        guest.warm_up()
        if isolation.landlock:
            rules = confinement.file_rules(guest.hidden_folder, folder, guest.banned_packages)
        while True:
            order, channels, _, _ = socket.recv_fds(control, 4096, 1)
            if not order:
                break
            if channels:
                runner.preload(json.loads(order))
                gc.freeze()  # or a worker's first collection would copy every page
                if (reply := os.fork()) == 0:
                    _become_worker(channels[0], made, isolation, limits, rules)
                workers.add(reply)
                os.close(channels[0])
            else:
                workers.remove(int(order))
                reply = _end(int(order))
            control.send(b"%d" % reply)
    except ConnectionError:
        pass  # its owner was killed
    finally:
        for pid in workers:
            _end(pid)
        scratch.remove(folder)
    os._exit(0)
