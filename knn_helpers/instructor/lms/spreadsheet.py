"""Writing CSV in which users' text stays text."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import Literal


def as_text(cell: str) -> str:
    """`cell`, behind an apostrophe if a spreadsheet would otherwise run it as a formula."""
    is_live = cell.startswith(("\t", "\r", "\n")) or cell.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{cell}" if is_live else cell


def csv_text(
    rows: Iterable[Sequence[str]],
    separator: str = ",",
    line_end: str = "\r\n",
    quote_all: bool = False,
) -> str:
    lines = []
    quoting: Literal[0, 1] = csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL
    for row in rows:
        # With the usual ending, the writer quotes a cell that holds either of its characters.
        csv.writer(line := io.StringIO(), delimiter=separator, quoting=quoting).writerow(row)
        lines.append(line.getvalue().removesuffix("\r\n") + line_end)
    return "".join(lines)


def table(rows: Iterable[Sequence[str | float | None]]) -> str:
    """A table of our own, with every text guarded and an empty cell for None."""

    def cell(value: str | float | None) -> str:
        if value is None:
            return ""
        return as_text(value) if isinstance(value, str) else f"{round(value, 4):.10g}"

    return csv_text([cell(value) for value in row] for row in rows)
