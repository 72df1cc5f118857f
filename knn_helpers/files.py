"""Writing files so that a kill leaves the old content or the new, never half."""

import io
import os
import zipfile
from collections.abc import Container, Mapping
from pathlib import Path


def write_atomically(path: Path, content: bytes | str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".knn-{os.getpid()}.partial")
    try:
        partial.write_bytes(content.encode("utf-8") if isinstance(content, str) else content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def update_file(path: Path, content: bytes) -> None:
    if not path.is_file() or path.read_bytes() != content:
        write_atomically(path, content)


def zipped(contents: Mapping[str, bytes], executable: Container[str] = ()) -> bytes:
    """The same contents give the same bytes: no entry carries the time or the system."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(contents.items()):
            entry = zipfile.ZipInfo(name)
            mode = 0o755 if name in executable else 0o644
            entry.create_system, entry.external_attr = 3, (0o100000 | mode) << 16  # as on Unix
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def write_zip(path: Path, contents: Mapping[str, bytes], executable: Container[str] = ()) -> None:
    write_atomically(path, zipped(contents, executable))
