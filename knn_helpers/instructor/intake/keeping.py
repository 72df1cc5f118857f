"""Keeping original files byte for byte, and the notebooks from inside a student's own zip."""

import hashlib
import io
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from knn_helpers.files import write_atomically
from knn_helpers.instructor.intake import unpacking
from knn_helpers.instructor.intake.record import File
from knn_helpers.instructor.intake.unpacking import MB, Entry, Limits, Refused

STUDENT_ZIPS = Limits(files=5_000, size=200 * MB)  # for all the zips of one attempt together
MAX_NESTING = 3


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def kept_copies(folder: Path, file: File) -> list[Path]:
    """The originals with this content, under any name. Each is dated by its arrival."""
    return list(folder.glob(f"{file.digest[:16]}-*")) if file.digest else []


def renew(folder: Path, files: Iterable[File]) -> None:
    """Date the originals of files that were handed in anew."""
    for file in files:
        for path in kept_copies(folder, file):
            path.touch()


def _is_zip(name: str, data: bytes) -> bool:
    suffix = PurePosixPath(name).suffix.lower()
    if data.startswith(b"PK"):
        return suffix in ("", ".ipynb", ".zip")  # not .docx and the like
    return suffix == ".zip" and not unpacking.looks_like_notebook(name, data)


@dataclass
class Keeper:
    """Keeps the files of one attempt."""

    folder: Path
    files_unpacked: int = 0
    bytes_unpacked: int = 0

    def keep(self, name: str, entry: Entry, depth: int = 0) -> list[File]:
        """The file, followed by the notebooks in it if it is a zip."""
        try:
            data = entry.read()
        except Refused as refusal:
            return [File(name, problem=f"it {refusal}")]
        if not _is_zip(name, data):
            wanted = depth == 0 or unpacking.looks_like_notebook(name, data)
            return [self._store(name, data)] if wanted else []
        file = self._store(name, data) if depth == 0 else File(name)
        try:
            inside = [
                found
                for member in self._members(data, depth)
                for found in self.keep(f"{name}/{member.name}", member, depth + 1)
            ]
        except Refused as refusal:
            return [replace(file, problem=f"it {refusal}")]
        if not inside:
            return [replace(file, problem="it holds no notebook")]
        return [replace(file, is_aside=True), *inside]

    def _members(self, data: bytes, depth: int) -> list[Entry]:
        if depth >= MAX_NESTING:
            raise Refused(f"lies deeper than the limit of {MAX_NESTING} zips in one another")
        members = unpacking.zip_entries(unpacking.open_zip(io.BytesIO(data)), STUDENT_ZIPS)
        self.files_unpacked += len(members)
        self.bytes_unpacked += sum(member.size for member in members)
        if self.files_unpacked > STUDENT_ZIPS.files or self.bytes_unpacked > STUDENT_ZIPS.size:
            raise Refused(
                f"takes this attempt past the limit of {STUDENT_ZIPS.files:,} files "
                f"or {STUDENT_ZIPS.size // MB} MB in zips"
            )
        return [member for member in members if not member.is_litter]

    def _store(self, name: str, data: bytes) -> File:
        # Short lower-case ASCII suits every disk and needs no quotes in a shell.
        plain = unicodedata.normalize("NFKD", name.rpartition("/")[2]).lower()
        safe = re.sub(r"[^a-z0-9_.-]+", "_", plain)[-50:].rstrip(".")
        digest = digest_of(data)
        path = self.folder / f"{digest[:16]}-{safe}"
        if not path.exists():
            write_atomically(path, data)
        return File(name, digest, path.name)
