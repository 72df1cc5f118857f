"""Where worker processes come from: from a fork server, or each as a new interpreter."""

import contextlib
import json
import os
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import psutil

from knn_helpers.instructor.sandbox import scratch
from knn_helpers.instructor.sandbox.confinement import Isolation
from knn_helpers.instructor.sandbox.launch import SINGLE_THREADED, launch
from knn_helpers.instructor.sandbox.limits import Fault, Limits

_SIGKILL = 9


@dataclass(frozen=True)
class Guest:
    """What the workers of one factory run, and what is kept from them.

    `make` gives the object whose methods the owner calls. That object's `locate(error)` gives the
    function and the line that an error is reported at. Both callables must be picklable.
    """

    make: Callable[[], Any]
    warm_up: Callable[[], object]  # called once by the fork server, to spare each worker the time
    hidden_folder: Path
    banned_packages: Sequence[str] = ()


def _environment(folder: Path) -> dict[str, str]:
    needed = ("SYSTEMROOT", "PATH") if sys.platform == "win32" else ("LD_LIBRARY_PATH",)
    return {
        **{name: os.environ[name] for name in needed if name in os.environ},
        **dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP"], str(folder)),
        **SINGLE_THREADED,
        "JOBLIB_MULTIPROCESSING": "0",
        "LOKY_MAX_CPU_COUNT": "1",
        "MALLOC_ARENA_MAX": "1",
        "MPLBACKEND": "Agg",
        "MPLCONFIGDIR": str(folder.parent / "matplotlib"),
        "PYTHONBREAKPOINT": "0",
        "PYTHONHASHSEED": "0",
    }


def _pump(read: Callable[[int], bytes], write: Callable[[bytes], object], end: Callable) -> None:
    with contextlib.suppress(OSError, ValueError):
        while data := read(65536):
            write(data)
    with contextlib.suppress(OSError):
        end()


class WorkerFactory:
    """Workers of one kind. Those that run at the same time share a scratch folder."""

    def __init__(self, guest: Guest, isolation: Isolation, limits: Limits) -> None:
        if guest.banned_packages and isolation.user:
            isolation = replace(isolation, user=isolation.user - 1)
        self.guest, self.isolation, self.limits = guest, isolation, limits
        self.folder = Path(tempfile.mkdtemp(prefix="knn-worker-")).resolve() / "scratch"
        self.folder.mkdir(mode=0o700)
        if isolation.user is not None:
            self.folder.parent.chmod(0o711)
            os.chown(self.folder, isolation.user, isolation.user)
        if isolation.fork:
            self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
            with theirs:
                self._server = self._launch("server", guest, isolation, limits, stdin=theirs)

    def _launch(self, module: str, *args: Any, **streams: Any) -> "subprocess.Popen[bytes]":
        banned, env = self.guest.banned_packages, _environment(self.folder)
        module = f"{__package__}.{module}"
        return launch(module, *args, banned=banned, cwd=self.folder, env=env, **streams)

    def start(self, preload: Sequence[str]) -> tuple[socket.socket, Callable[[], bool]]:
        """A line to a new worker, and what ends it and tells whether an outsider had killed it."""
        ours, theirs = socket.socketpair()
        if not self.isolation.fork:
            return ours, self._spawn(theirs, preload)
        with theirs:
            pid = self._order(json.dumps(preload), [theirs.fileno()])
        return ours, lambda: self._order(str(pid)) == -_SIGKILL and self.isolation.seccomp

    def clear_scratch(self) -> None:
        """Nothing that one worker wrote may reach the next."""
        try:
            scratch.empty(self.folder)
        except OSError as error:
            raise Fault(f"the scratch folder cannot be emptied ({error.strerror})") from None

    def put_files(self, files: Mapping[str, bytes]) -> None:
        """Read-only, into the scratch folder. Start the workers first: libraries look there."""
        for name, content in files.items():
            with contextlib.suppress(OSError, ValueError):  # a name that this folder cannot hold
                path = self.folder / (self.folder / name).resolve().relative_to(self.folder)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
                path.chmod(0o444)

    def _order(self, order: str, channels: Sequence[int] = ()) -> int:
        try:
            socket.send_fds(self._control, [order.encode()], channels)
            return int(self._control.recv(64))
        except (OSError, ValueError):
            raise Fault("the process that starts workers has ended") from None

    def _spawn(self, channel: socket.socket, preload: Sequence[str]) -> Callable[[], bool]:
        """Windows cannot wait on a pipe with a time limit, so threads join pipes to a socket."""
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        process = self._launch("runner", os.getpid(), self.guest.make, preload, **pipes)
        into, out_of = process.stdin, process.stdout
        assert into and out_of
        for job in [
            (channel.recv, lambda data: (into.write(data), into.flush()), into.close),
            (out_of.read1, channel.sendall, lambda: channel.shutdown(socket.SHUT_WR)),  # type: ignore[attr-defined]
        ]:
            threading.Thread(target=_pump, args=job, daemon=True).start()

        def end() -> bool:
            with contextlib.suppress(psutil.Error):
                for child in psutil.Process(process.pid).children(recursive=True):
                    child.kill()
                    psutil.wait_procs([child], timeout=1)
            process.kill()
            process.wait()
            return False

        return end

    def close(self) -> None:
        if self.isolation.fork:
            self._control.close()
            self._server.wait()
        scratch.remove(self.folder)
