"""Records as JSON with a format version. A field may be added if it has a default."""

from pathlib import Path
from typing import Any, TypeVar

import msgspec

from knn_helpers.errors import UserError
from knn_helpers.files import update_file

FORMAT = 1
T = TypeVar("T")


def dumps(record: Any) -> bytes:
    return msgspec.json.encode({"format": FORMAT, **msgspec.to_builtins(record)})


def loads(text: bytes | str, kind: type[T], where: object) -> T:
    try:
        content = msgspec.json.decode(text, type=dict)
        if (found := content.get("format")) != FORMAT:
            raise UserError(
                f"{where} holds a record of format {found}, and this version of knn reads format "
                f"{FORMAT}. Use the version that wrote it."
            )
        return msgspec.convert(content, kind)
    except (msgspec.MsgspecError, ValueError) as error:
        raise UserError(f"{where} is damaged ({error}). Restore it from a copy.") from error


def save(path: Path, record: Any) -> None:
    update_file(path, msgspec.json.format(dumps(record), indent=1) + b"\n")


def load(path: Path, kind: type[T]) -> T:
    return loads(path.read_bytes(), kind, path)
