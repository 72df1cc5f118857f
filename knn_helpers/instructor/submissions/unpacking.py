"""The files in a folder or a zip, listed within limits and read one at a time."""

import contextlib
import functools
import io
import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from knn_helpers.instructor.lms.download import Entry, Refused

MB = 1_000_000
MAX_FILE_BYTES = 100 * MB
CHECKPOINTS = ".ipynb_checkpoints"
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


@dataclass(frozen=True)
class Allowance:
    files: int
    size: int


DOWNLOAD = Allowance(files=50_000, size=4_000 * MB)
STUDENT_ZIPS = Allowance(files=5_000, size=200 * MB)  # for all the zips of one attempt together
MAX_NESTING = 3


def looks_like_notebook(name: str, data: bytes) -> bool:
    is_json = data[:100].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{")
    return ".ipynb" in name.rpartition("/")[2].lower() or (is_json and b'"cells"' in data)


def content_of(entry: Entry) -> bytes:
    """Empty if the entry may not be read."""
    with contextlib.suppress(Refused):
        return entry.read()
    return b""


def is_saved_notebook(entry: Entry) -> bool:
    return entry.name.lower().endswith(".ipynb") and CHECKPOINTS not in entry.parts


def _parts(name: str) -> tuple[str, ...]:
    # Names are shown in terminals and stored as JSON, so control characters cannot stay.
    shown = "".join("\ufffd" if unicodedata.category(c) in ("Cc", "Cs") else c for c in name)
    parts = re.split(r"[/\\]", unicodedata.normalize("NFC", shown))
    return tuple(part for part in parts if part not in ("", "."))


def _check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise Refused(f"is larger than the limit of {MAX_FILE_BYTES // MB} MB for one file")


def _within(allowance: Allowance, entries: Iterator[Entry]) -> list[Entry]:
    listed, size = [], 0
    for entry in entries:
        listed.append(entry)
        size += entry.size
        if len(listed) > allowance.files:
            raise Refused(f"holds more than the limit of {allowance.files:,} files")
        if size > allowance.size:
            raise Refused(f"holds more than the limit of {allowance.size // MB:,} MB")
    return sorted(listed, key=lambda entry: entry.parts)


def _read_file(path: Path) -> bytes:
    try:
        if path.is_symlink() or not path.is_file():
            raise Refused("is a link or a special file, which is not followed")
        _check_size(path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise Refused(f"cannot be read: {error.strerror}") from error


def file_entry(path: Path, name: str) -> Entry:
    return Entry(_parts(name), path.lstat().st_size, functools.partial(_read_file, path))


def folder_entries(folder: Path) -> list[Entry]:
    def refuse(error: OSError) -> None:
        raise Refused(f"holds a folder that cannot be read: {error}")

    def walk() -> Iterator[Entry]:
        for parent, folders, files in os.walk(folder, onerror=refuse):
            links = [name for name in folders if Path(parent, name).is_symlink()]
            for path in (Path(parent, name) for name in files + links):
                yield file_entry(path, path.relative_to(folder).as_posix())

    return _within(DOWNLOAD, walk())


def _open_zip(file: IO[bytes]) -> zipfile.ZipFile:
    try:
        try:
            return zipfile.ZipFile(file, metadata_encoding="utf-8")  # macOS does not say so
        except UnicodeDecodeError:
            return zipfile.ZipFile(file)
    except _ZIP_ERRORS as error:
        raise Refused("is a damaged or incomplete zip") from error


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    _check_size(member.file_size)
    if member.flag_bits & 1:
        raise Refused("is locked with a password")
    # zipfile puts no bound on what the other methods unpack to.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refused("is packed with another method than zip's usual one, Deflate")
    try:
        with archive.open(member) as stream:
            return stream.read(member.file_size + 1)
    except _ZIP_ERRORS as error:
        raise Refused("is damaged inside its zip") from error


def zip_entries(zip: IO[bytes] | bytes, allowance: Allowance) -> list[Entry]:
    archive = _open_zip(io.BytesIO(zip) if isinstance(zip, bytes) else zip)

    def members() -> Iterator[Entry]:
        for member in archive.infolist():
            name, parts = member.filename, _parts(member.filename)
            if parts and (".." in parts or re.match(r"[/\\]|[A-Za-z]:[/\\]", name)):
                raise Refused(f"has an entry that points outside its folder, {name!r}")
            if parts and not name.endswith(("/", "\\")):
                read = functools.partial(_read_member, archive, member)
                yield Entry(parts, member.file_size, read)

    return _within(allowance, members())
