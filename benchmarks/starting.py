"""The first `python start.py` of one bundle against another's, each with empty caches.

Run `python benchmarks/starting.py PEER.zip NEW.zip [ROUNDS]` on Linux. The peer is the first
release's bundle, which installs with pip. The first import counts too, since pip compiles every
module as it installs, and uv leaves that until a module is used.
"""

import os
import signal
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

IMPORTS = "import ipykernel.kernelapp, sklearn.neighbors; from knn_helpers import plots, widgets"


def measure(bundle: str) -> tuple[float, float]:
    """Seconds until JupyterLab serves, and then for a first notebook's imports."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        zipfile.ZipFile(bundle).extractall(folder)
        env = {key: value for key, value in os.environ.items() if not key.startswith("PYTHON")}
        env |= {key: f"{name}/{key}" for key in ("PIP_CACHE_DIR", "UV_CACHE_DIR", "MPLCONFIGDIR")}
        command = [sys.executable, "knn-course/start.py", "work", "--no-browser"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        began = time.perf_counter()
        with subprocess.Popen(command, cwd=folder, env=env, process_group=0, **pipes) as lab:
            if not any("is running at" in line for line in lab.stdout):
                sys.exit(f"{bundle} did not start JupyterLab.")
            serving = time.perf_counter()
            try:
                python = folder / "work/.venv/bin/python"
                subprocess.run([python, "-c", IMPORTS], cwd=folder, env=env, check=True)
                return serving - began, time.perf_counter() - serving
            finally:
                os.killpg(lab.pid, signal.SIGKILL)


def main(peer: str, new: str, rounds: str = "3") -> None:
    for _ in range(int(rounds)):
        then, now = measure(peer), measure(new)
        print(
            f"Until JupyterLab serves: {then[0]:.1f} s, {now[0]:.1f} s ({then[0] / now[0]:.1f}x). "
            f"With imports: {sum(then):.1f} s, {sum(now):.1f} s ({sum(then) / sum(now):.1f}x).",
            flush=True,
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
