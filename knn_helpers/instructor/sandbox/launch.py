"""Starting a fresh interpreter that sees the libraries and this package, and no other folder."""

import importlib.util
import os
import pickle
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).resolve().parents[2]
SINGLE_THREADED = dict.fromkeys(
    ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"], "1"
)
_STACK = ["numpy", "pandas", "scipy", "sklearn", "matplotlib"]

# An editable install would put the folder above the package on the path, so the package is loaded
# by its location. The arguments may be of its classes, so they are unpickled after that.
_BOOT = """
import importlib.util, pickle, sys
sys.path[:], banned, package, module, args = pickle.loads(bytes.fromhex(sys.argv.pop()))
sys.modules.update(dict.fromkeys(banned))
spec = importlib.util.spec_from_file_location("knn_helpers", package)
sys.modules["knn_helpers"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules["knn_helpers"])
importlib.import_module(module).main(*pickle.loads(args))
"""


def _library_path() -> list[str]:
    """The folders of `sys.path` that hold the standard library or installed packages."""
    standard = [Path(sysconfig.get_path(name)) for name in ("stdlib", "platstdlib")]
    specs = [importlib.util.find_spec(name) for name in _STACK]
    homes = {Path(spec.origin).parents[1] for spec in specs if spec and spec.origin}
    return [
        str(folder)
        for folder in map(Path, sys.path)
        if folder.name in ("site-packages", "dist-packages", "lib-dynload", "DLLs")
        or folder in homes
        or folder in standard
    ]


def launch(
    module: str, *args: Any, banned: Sequence[str], **options: Any
) -> "subprocess.Popen[bytes]":
    """Call `main(*args)` of one of this package's modules, where `banned` ones do not import.

    It gets a session of its own, so that it outlasts Ctrl-C just long enough to clear up.
    """
    order = _library_path(), banned, str(PACKAGE / "__init__.py"), module, pickle.dumps(args)
    command = [sys.executable, "-s", "-P", "-X", "utf8", "-c", _BOOT, pickle.dumps(order).hex()]
    return subprocess.Popen(command, start_new_session=True, **options)


def take_standard_streams() -> tuple[int, int]:
    """Move standard input and output to new descriptors, out of the way of `input` and `print`."""
    taken = os.dup(0), os.dup(1)
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    os.close(nowhere)
    return taken
