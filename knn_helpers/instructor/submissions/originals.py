"""A student's files, kept byte for byte, and the notebooks from inside their own zips."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath

from knn_helpers.errors import UserError
from knn_helpers.files import write_atomically
from knn_helpers.instructor.lms.download import Entry, Refused
from knn_helpers.instructor.submissions import unpacking
from knn_helpers.instructor.submissions.history import File
from knn_helpers.instructor.submissions.unpacking import MAX_NESTING, MB, STUDENT_ZIPS

FOLDER = "originals"


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def digest_at(path: Path) -> str:
    """Empty if there is no file that may be read."""
    try:
        return digest_of(unpacking.file_entry(path, path.name).read())
    except (Refused, FileNotFoundError):
        return ""


def _is_zip(name: str, data: bytes) -> bool:
    suffix = PurePosixPath(name).suffix.lower()
    if data.startswith(b"PK"):
        return suffix in ("", ".ipynb", ".zip")  # not .docx and the like
    return suffix == ".zip" and not unpacking.looks_like_notebook(name, data)


def _members(data: bytes, depth: int, unpacked: Counter[str]) -> list[Entry]:
    if depth >= MAX_NESTING:
        raise Refused(f"lies deeper than the limit of {MAX_NESTING} zips in one another")
    members = unpacking.zip_entries(data, STUDENT_ZIPS)
    unpacked.update(files=len(members), size=sum(member.size for member in members))
    if unpacked["files"] > STUDENT_ZIPS.files or unpacked["size"] > STUDENT_ZIPS.size:
        raise Refused(
            f"takes this attempt past the limit of {STUDENT_ZIPS.files:,} files "
            f"or {STUDENT_ZIPS.size // MB} MB in zips"
        )
    return [member for member in members if not member.is_litter]


class Originals:
    """Nothing is written until `save`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._unsaved: dict[str, Entry] = {}
        self._renewed: list[File] = []

    def add(self, entries: Iterable[tuple[str, Entry]]) -> list[list[File]]:
        """For each named entry of one attempt: its file, and the notebooks in it if it is a zip."""
        unpacked: Counter[str] = Counter()
        return [self._add(name, entry, 0, unpacked) for name, entry in entries]

    def renew(self, files: Iterable[File]) -> None:
        """Date files that were handed in anew. An original's time is that of its arrival."""
        self._renewed += files

    def save(self) -> None:
        for name, entry in self._unsaved.items():
            write_atomically(self.folder / name, entry.read())
        for file in self._renewed:
            for path in self._copies(file):
                path.touch()
        self._unsaved, self._renewed = {}, []

    def entry(self, file: File) -> Entry | None:
        path = self.folder / file.kept_as
        found = unpacking.file_entry(path, "") if file.kept_as and path.exists() else None
        return found or self._unsaved.get(file.kept_as)

    def read(self, file: File) -> bytes:
        data = unpacking.content_of(entry) if (entry := self.entry(file)) else b""
        if digest_of(data) != file.digest:
            path = self.folder / file.kept_as
            raise UserError(f"{path} was changed or removed. Delete it and collect it again.")
        return data

    def arrivals(self, file: File) -> list[datetime]:
        return [datetime.fromtimestamp(path.stat().st_mtime, UTC) for path in self._copies(file)]

    def _copies(self, file: File) -> Iterator[Path]:
        """The originals with this content, under any name."""
        return self.folder.glob(f"{file.digest[:16]}-*")

    def _add(self, name: str, entry: Entry, depth: int, unpacked: Counter[str]) -> list[File]:
        try:
            data = entry.read()
        except Refused as refusal:
            return [File(name, problem=f"it {refusal}")]
        if not _is_zip(name, data):
            wanted = depth == 0 or unpacking.looks_like_notebook(name, data)
            return [self._file(name, entry, data)] if wanted else []
        file = self._file(name, entry, data) if depth == 0 else File(name)
        try:
            inside = [
                found
                for member in _members(data, depth, unpacked)
                for found in self._add(f"{name}/{member.name}", member, depth + 1, unpacked)
            ]
        except Refused as refusal:
            return [replace(file, problem=f"it {refusal}")]
        if not inside:
            return [replace(file, problem="it holds no notebook")]
        return [replace(file, is_aside=True), *inside]

    def _file(self, name: str, entry: Entry, data: bytes) -> File:
        # Short lower-case ASCII suits every disk and needs no quotes in a shell.
        plain = unicodedata.normalize("NFKD", name.rpartition("/")[2]).lower()
        safe = re.sub(r"[^a-z0-9_.-]+", "_", plain)[-50:].rstrip(".")
        digest = digest_of(data)
        kept_as = f"{digest[:16]}-{safe}"
        if not (self.folder / kept_as).exists():
            self._unsaved[kept_as] = entry
        return File(name, digest, kept_as)
