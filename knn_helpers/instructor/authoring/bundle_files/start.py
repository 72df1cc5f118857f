"""Set the course up and open it: python start.py [DIR] [--no-browser]"""

import argparse
import contextlib
import hashlib
import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent


def fingerprint() -> str:
    digest = hashlib.sha256((HERE / "pyproject.toml").read_bytes())
    for folder in ("knn_helpers", "notebooks", "release"):
        for path in sorted((HERE / folder).rglob("*")):
            digest.update(path.read_bytes() if path.is_file() else b"")
    return digest.hexdigest()


def install(environment: Path) -> Path:
    """Install this bundle, unless it is the one already there. Returns its Python."""
    python = environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    stamp = environment / "installed-bundle"
    if not (python.exists() and stamp.exists() and stamp.read_text() == fingerprint()):
        print("Installing the course. The first time needs the internet and a few minutes.")
        subprocess.run([sys.executable, "-m", "venv", environment], check=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", ".[lab]"], cwd=HERE, check=True)
        stamp.write_text(fingerprint())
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
        python = install(work / ".venv")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"The installation failed ({error}). Your work is untouched. See README.md.")
    # With this on the path, `knn check` works in JupyterLab's terminal.
    os.environ["PATH"] = f"{python.parent}{os.pathsep}{os.environ.get('PATH', '')}"
    flags = ["--no-browser"] if options.no_browser else []
    lab = subprocess.Popen([python, "-P", "-m", "knn_helpers", "start", work, *flags])
    while lab.poll() is None:
        with contextlib.suppress(KeyboardInterrupt):  # JupyterLab gets it too, and asks to confirm
            lab.wait()
    sys.exit(lab.returncode)


if __name__ == "__main__":
    main()
