"""Measuring and emptying the one folder in which a worker may write."""

import contextlib
import os
import shutil
import stat
import uuid
from pathlib import Path

from knn_helpers.instructor.sandbox.limits import Limits


def overflows(folder: Path, limits: Limits) -> bool:
    pending, count, size = [str(folder)], 0, 0
    while pending:
        try:
            with os.scandir(pending.pop()) as entries:
                for entry in entries:
                    count, size = count + 1, size + entry.stat(follow_symlinks=False).st_size
                    if count > limits.scratch_files or size > limits.scratch_size:
                        return True
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)
        except (FileNotFoundError, NotADirectoryError):
            continue  # removed while we looked
        except OSError:
            return True  # too deep or closed, so it could hold anything
    return False


def empty(folder: Path) -> None:
    """Unlike `shutil.rmtree`, this copes with any depth and with folders closed to their owner."""

    def opened_if_folder(path: Path) -> bool:
        if is_folder := stat.S_ISDIR(path.lstat().st_mode):
            path.chmod(0o700)
        return is_folder

    pending = list(folder.iterdir())
    while pending:
        path = pending.pop()
        if opened_if_folder(path):
            for inner in list(path.iterdir()):
                opened_if_folder(inner)
                pending.append(inner.rename(folder / uuid.uuid4().hex))
            path.rmdir()
        else:
            if os.name == "nt":  # which will not remove a read-only file
                path.chmod(0o600)
            path.unlink()


def remove(folder: Path) -> None:
    """The scratch folder, with the temporary folder that holds it."""
    with contextlib.suppress(OSError):
        empty(folder)
    shutil.rmtree(folder.parent, ignore_errors=True)
