"""What a student's notebook remembers of the edition that it was copied from.

The record is in the notebook's own metadata, so it stays true when the file is restored from a
copy, or saved over by a tab that was open during an update.
"""

import gzip
import hashlib
import json
from dataclasses import asdict, dataclass, replace
from importlib.resources import files
from typing import Any

from knn_helpers.notebook.cells import Cell, cells_of

Json = dict[str, Any]
_KEY = "knn_edition"


def digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:10]


def source(cell: Json) -> str:
    return "".join(cell["source"])


def line_digests(text: str) -> list[str]:
    return [digest(line.rstrip()) for line in text.strip().splitlines()]


@dataclass(frozen=True)
class Edition:
    name: str
    content: str  # the file's digest
    cells: dict[Cell, list[str]]  # each given cell, cut to its opening, with its lines' digests
    passed: list[str]  # this edition and those that are known to be older
    outdated: list[str]  # lines of older editions that live on in the student's cells

    @classmethod
    def of(cls, name: str, notebook: Json, history: list[str]) -> "Edition":
        """`history` has the digests of the files that were bundled, and ends with this one's."""
        cells = {
            replace(
                cell, text=cell.text.strip().partition("\n")[0][:100], output="", pictures=()
            ): lines
            for cell, raw in zip(cells_of(notebook), notebook["cells"], strict=True)
            for lines in [line_digests(source(raw))]
        }
        # Named by its whole history, a correction that is taken back is a new edition too.
        passed = [digest(" ".join(history[: n + 1])) for n in range(len(history))]
        return cls(name, history[-1], cells, passed, [])

    @property
    def lines(self) -> set[str]:
        return {line for lines in self.cells.values() for line in lines}

    def metadata(self) -> dict[str, str]:
        cells = [(asdict(cell), lines) for cell, lines in self.cells.items()]
        return {_KEY: json.dumps(vars(self) | {"cells": cells}, separators=(",", ":"))}


def _loaded(metadata: Json) -> Edition:
    fields = json.loads(metadata[_KEY])
    return Edition(**fields | {"cells": {Cell(**cell): lines for cell, lines in fields["cells"]}})


def edition_of(name: str, notebook: Json) -> Edition:
    """The first release kept no record in its notebooks, so theirs come with the package."""
    try:
        if (edition := _loaded(notebook["metadata"])).name == name:
            return edition
    except (KeyError, TypeError, ValueError):
        pass
    first = json.loads(gzip.decompress((files(__package__) / "first_release.json.gz").read_bytes()))
    return _loaded(first[name]) if name in first else Edition(name, "", {}, [], [])
