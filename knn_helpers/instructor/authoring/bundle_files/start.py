"""Set the course up and open it: python start.py [DIR] [--no-browser]"""

from __future__ import annotations

import argparse
import ast
import contextlib
import hashlib
import json
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
# uv does not read pip's settings, which is where a campus mirror or a proxy is named.
UV_NAMES = {
    "index-url": ["UV_INDEX_URL"],
    "extra-index-url": ["UV_EXTRA_INDEX_URL"],
    "find-links": ["UV_FIND_LINKS"],
    "constraint": ["UV_CONSTRAINT"],
    "trusted-host": ["UV_INSECURE_HOST"],
    "cert": ["SSL_CERT_FILE"],
    "client-cert": ["SSL_CLIENT_CERT"],
    "proxy": ["HTTP_PROXY", "HTTPS_PROXY"],
}


def say(text: str) -> None:
    print(text, flush=True)


def run(*command: Any, **options: Any) -> str:
    return subprocess.run(command, cwd=HERE, check=True, text=True, **options).stdout


def fingerprint() -> str:
    digest = hashlib.sha256((HERE / "pyproject.toml").read_bytes())
    for folder in ("knn_helpers", "notebooks", "release"):
        for path in sorted((HERE / folder).rglob("*")):
            digest.update(path.read_bytes() if path.is_file() else b"")
    return digest.hexdigest()


def uv_settings(listing: str) -> tuple[list[str], dict[str, str]]:
    """The options and variables that tell uv what `pip config list` has printed."""
    listed = dict(line.split("=", 1) for line in listing.splitlines() if "=" in line)
    settings = {
        key.partition(".")[2]: ast.literal_eval(value)
        for section in ("global.", "install.", ":env:.")  # a later one overrides
        for key, value in listed.items()
        if key.startswith(section)
    }
    variables = {"UV_INDEX_STRATEGY": "unsafe-best-match"}  # pip's way: the best of all indexes
    for key in settings.keys() & UV_NAMES.keys():
        value = settings[key]
        if not key.endswith("cert"):
            value = ("," if key == "find-links" else " ").join(value.split())
        variables.update(dict.fromkeys(UV_NAMES[key], value))
    no_index = settings.get("no-index", "").lower() in ("1", "true", "yes", "on")
    return ["--no-index"] if no_index else [], variables


def install(environment: Path, python: Path) -> None:
    say("[1/3] Making a Python environment. The first time needs the internet.")
    # Putting pip there takes seconds, so this Python's own is borrowed if it has one.
    borrow = find_spec("pip") is not None
    flags = ["--without-pip"] if borrow else []
    if python.is_symlink() and not python.exists():  # its Python has been uninstalled
        flags.append("--clear")
    if not (python.exists() and borrow):
        run(sys.executable, "-m", "venv", *flags, environment)
    pip = [sys.executable, "-m", "pip", "--python", python] if borrow else [python, "-m", "pip"]
    try:
        say("[2/3] Fetching the installer, uv.")
        run(*pip, "install", "--quiet", "--disable-pip-version-check", "--only-binary=uv", "uv")
        options, variables = uv_settings(run(*pip, "config", "list", stdout=subprocess.PIPE))
        say("[3/3] Installing the course and its libraries.")
        options += ["--python", str(python), "--reinstall-package", "knn-helpers"]
        uv = python.with_name("uv")
        run(uv, "pip", "install", *options, ".[lab]", "pip", env={**variables, **os.environ})
    except (OSError, subprocess.CalledProcessError):
        say("That did not work. Trying with pip, which takes a few minutes.")
        run(*pip, "install", ".[lab]", "pip")
    # uv leaves compiling until the first import, so that is done while JupyterLab opens.
    for modules in ("sklearn.neighbors", "ipykernel.kernelapp, ipywidgets, matplotlib.figure"):
        subprocess.Popen([python, "-P", "-c", f"import {modules}"], stderr=subprocess.DEVNULL)


def prepare(environment: Path) -> Path:
    """Install this bundle, unless it or a later one is there. Returns its Python."""
    python = environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    stamp = environment / "installed-bundle"
    there = stamp.read_text().split() if python.exists() and stamp.exists() else []
    editions = json.loads((HERE / "release" / "editions.json").read_bytes())["knn_helpers"]
    ours = [*editions, fingerprint()]
    if len(there) > len(ours) and there[: len(editions)] == editions:
        say("This zip is older than one that you ran before. The newer checks are kept.")
    elif there != ours:
        install(environment, python)
        stamp.write_text("\n".join(ours))
    return python


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    # In the home folder, so that a later bundle finds it wherever that is unzipped.
    parser.add_argument("dir", nargs="?", type=Path, default=Path.home() / "knn-work")
    parser.add_argument("--no-browser", action="store_true")
    options = parser.parse_args()
    if sys.version_info < (3, 11):  # noqa: UP036 (this runs on whatever Python the student has)
        sys.exit("The course needs Python 3.11 or later. See README.md.")
    work = options.dir.resolve()
    try:
        python = prepare(work / ".venv")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"The installation failed ({error}). Your work is untouched. See README.md.")
    flags = ["--from", str(HERE), *(["--no-browser"] if options.no_browser else [])]
    lab = subprocess.Popen([python, "-P", "-m", "knn_helpers", "start", work, *flags])
    while lab.poll() is None:
        with contextlib.suppress(KeyboardInterrupt):  # JupyterLab gets it too, and asks to confirm
            lab.wait()
    sys.exit(lab.returncode)


if __name__ == "__main__":
    main()
