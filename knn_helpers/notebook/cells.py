"""From a notebook file's bytes to its cells' text. Of the rest, only pictures are kept."""

import hashlib
import json
import re
from dataclasses import dataclass
from typing import Any

MOST_BYTES = 64 * 2**20
MOST_BRACKETS = 5_000_000
MOST_CELLS = 2_000
MOST_CHARACTERS = 1_000_000  # typed in cells; pictures and outputs do not count

_MOST_OUTPUT = 20_000
_PASTED_PICTURE = re.compile(r"data:image/[\w.+-]{1,20};base64,[A-Za-z0-9+/=]*")
_OTHER_FORMATS = {
    b"%pdf": "a PDF",
    b"<!doctype html": "an HTML page",
    b"<html": "an HTML page",
    b"pk\x03\x04": "a zip archive or an office document",
    b"\x89png": "a picture",
    b"\xff\xd8\xff": "a picture",
}


class Unreadable(Exception):
    """The file is not this assignment's notebook. The message says what it is instead."""


@dataclass(frozen=True, eq=False)
class Cell:
    text: str
    is_code: bool
    id: str = ""
    grade_id: str = ""
    is_answer: bool = False  # by its nbgrader metadata
    digest: str = ""  # of its text, however that is spaced
    output: str = ""  # the end of what it printed or raised, as saved
    points: float = 0.0  # by its nbgrader metadata
    pictures: tuple[str, ...] = ()  # drawn or pasted; PNG or JPEG in base64, as they claim


def squeezed(text: str) -> str:
    return "".join(text.split())


def _refuse_past(limit: int, found: int, what: str) -> None:
    if found > limit:
        raise Unreadable(f"The file has {found:,} {what}, and the limit is {limit:,}.")


def _parsed(data: bytes) -> Any:
    _refuse_past(MOST_BYTES, len(data), "bytes")
    start = data[:1024].removeprefix(b"\xef\xbb\xbf").lstrip().lower()
    if not start and not data.strip(b"\xef\xbb\xbf \t\r\n"):
        raise Unreadable("The file is empty.")
    for signature, kind in _OTHER_FORMATS.items():
        if start.startswith(signature):
            raise Unreadable(f"The file is {kind}, not a notebook.")
    # Each list or object costs tens of bytes. Those in strings count too, hence the high limit.
    _refuse_past(MOST_BRACKETS, data.count(b"[") + data.count(b"{"), "opening brackets")
    try:
        return json.loads(data.decode("utf-8-sig"), strict=False)
    except RecursionError:
        raise Unreadable("The file has too many levels of nesting to be a notebook.") from None
    except ValueError as error:
        if start.startswith(b"{"):
            raise Unreadable(f"The notebook is cut short or damaged: {error}.") from error
        raise Unreadable("The file is not a notebook: it is not JSON in UTF-8.") from error


def _field(holder: Any, key: str, kind: type) -> Any:
    """`holder[key]` if it is of that kind, and otherwise an empty one."""
    value = holder.get(key) if isinstance(holder, dict) else None
    return value if isinstance(value, kind) else kind()


def _text(value: Any) -> str | None:
    lines: list[Any] = value if isinstance(value, list) else [value]
    if not all(isinstance(line, str) for line in lines):
        return None
    # JSON can spell half a surrogate pair, which no file or database will take.
    return "".join(lines).encode("utf-8", "replace").decode("utf-8").replace("\r\n", "\n")


def _output(raw: Any) -> str:
    outputs = [output for output in _field(raw, "outputs", list) if isinstance(output, dict)]
    texts = (
        _text(
            output.get("text")
            or output.get("evalue")
            or _field(output, "data", dict).get("text/plain")
        )
        for output in outputs
    )
    return "\n".join(filter(None, texts))[-_MOST_OUTPUT:]


def _pictures(raw: Any, text: str) -> tuple[str, ...]:
    bundles = [_field(output, "data", dict) for output in _field(raw, "outputs", list)]
    bundles += [
        bundle for bundle in _field(raw, "attachments", dict).values() if isinstance(bundle, dict)
    ]
    found = [_text(bundle.get("image/png") or bundle.get("image/jpeg")) for bundle in bundles]
    found += [pasted.partition(",")[2] for pasted in _PASTED_PICTURE.findall(text)]
    return tuple(filter(None, found))


def _cell(position: int, raw: Any) -> Cell:
    text = _text(raw.get("source")) if isinstance(raw, dict) else None
    if text is None:
        raise Unreadable(f"The notebook is damaged: cell {position + 1} has no text.")
    is_code = raw.get("cell_type") == "code"
    metadata = _field(raw, "metadata", dict)
    role = _field(metadata, "nbgrader", dict)
    return Cell(
        text if is_code else _PASTED_PICTURE.sub("attachment:picture", text),
        is_code,
        _field(raw, "id", str) or _field(metadata, "id", str),  # Colab keeps it in the metadata
        _field(role, "grade_id", str),
        _field(role, "solution", bool),
        hashlib.sha256(squeezed(text).encode()).hexdigest()[:16],
        _output(raw),
        _field(role, "points", float) or float(max(0, min(_field(role, "points", int), 10**6))),
        _pictures(raw, text),
    )


def cells_of(notebook: Any) -> list[Cell]:
    raw = _field(notebook, "cells", list)
    if not raw:
        raise Unreadable("The file holds no notebook cells.")
    _refuse_past(MOST_CELLS, len(raw), "cells")
    cells = [_cell(position, cell) for position, cell in enumerate(raw)]
    _refuse_past(MOST_CHARACTERS, sum(len(cell.text) for cell in cells), "characters in its cells")
    return cells


def read_cells(data: bytes) -> list[Cell]:
    return cells_of(_parsed(data))
