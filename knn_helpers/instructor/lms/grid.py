"""A CSV file or a workbook as rows of cells, without what was put around the table."""

import codecs
import csv
import io
import re
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from knn_helpers.errors import UserError
from knn_helpers.instructor.lms.spreadsheet import csv_text

MAX_SHEET_BYTES = 20_000_000
_TITLE_ROWS = 30
_SAVE_AS = "In Excel choose File > Save As > CSV UTF-8, or download the sheet again."


@dataclass(frozen=True)
class Grid:
    path: Path
    header: list[str]
    rows: dict[int, list[str]]  # by line number; each as long as the header
    separator: str
    line_end: str
    has_bom: bool
    notes: tuple[str, ...]

    def column(self, *names: str) -> int | None:
        """The first column with one of these headings, whatever its case and spacing."""
        wanted = {heading(name) for name in names}
        return next((i for i, cell in enumerate(self.header) if heading(cell) in wanted), None)

    def fault(self, line: int, problem: str) -> UserError:
        return UserError(f"{self.path}, line {line}: {problem}")

    def number(self, line: int, column: int) -> float:
        return self.maximum(self.rows[line][column].strip(), column, f", line {line}")

    def maximum(self, text: str, column: int, place: str = "") -> float:
        """A maximum grade, with a decimal point or comma."""
        value = number(text)
        if not value or re.fullmatch(r"[1-9][.,]\d{3}", text):
            raise UserError(
                f"{self.path}{place}: {text!r} under {self.header[column]!r} is not a clear "
                "maximum above 0. Set the assignment's points and download it again."
            )
        return value

    def cell(self, line: int, *names: str) -> str:
        """Empty if there is no such column."""
        column = self.column(*names)
        return "" if column is None else self.rows[line][column].strip()

    def login(self, line: int, name: str) -> str:
        """A username or a student's number. Excel writes 1234 as 1234.0 or 1,234."""
        cell = self.cell(line, name)
        if re.fullmatch(r"\d([.,]\d+)?E\+\d+", cell, re.IGNORECASE):
            raise self.fault(line, f"a spreadsheet has rounded {cell!r}. Download the sheet again.")
        found = re.fullmatch(r"'?(\d+|\d{1,3}(?:[,\s]\d{3})+)(?:[.,]00?)?", cell)
        return re.sub(r"\D", "", found[1]) if found else cell


def heading(cell: str) -> str:
    return re.sub(r"[\W_]+", "", cell.casefold())


def number(cell: str) -> float | None:
    digits = re.sub(r"\s", "", cell)
    if re.fullmatch(r"\d{1,3}(,\d{3})+\.\d+|\d{1,3}(\.\d{3})+,\d+", digits):
        digits = digits.replace(re.findall("[.,]", digits)[0], "")
    return float(digits.replace(",", ".")) if re.fullmatch(r"\d+([.,]\d+)?", digits) else None


def _check_size(path: Path, size: int) -> None:
    if size > MAX_SHEET_BYTES:
        raise UserError(f"{path} is larger than the limit of {MAX_SHEET_BYTES // 10**6} MB.")


def _workbook_text(path: Path, data: bytes) -> str:
    import pandas as pd

    try:
        with zipfile.ZipFile(file := io.BytesIO(data)) as parts:
            _check_size(path, sum(part.file_size for part in parts.infolist()))
        table = pd.read_excel(file, engine="openpyxl", header=None, dtype=str, na_filter=False)
    except UserError:
        raise
    except Exception as error:  # its errors share no base class
        raise UserError(
            f"{path} is neither a CSV file nor an .xlsx workbook. {_SAVE_AS}"
        ) from error
    return csv_text(table.to_numpy().tolist())


def _text(path: Path) -> tuple[str, bool]:
    from bs4 import UnicodeDammit

    if not path.is_file():
        raise UserError(f"There is no file {path}.")
    _check_size(path, path.stat().st_size)
    if not (data := path.read_bytes()):
        raise UserError(f"{path} is empty. Download the sheet again.")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return _workbook_text(path, data), False
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    return text or "", data.startswith(codecs.BOM_UTF8)


def _rows(text: str, separator: str) -> tuple[dict[int, list[str]], int]:
    """The rows that hold anything, and the line of a quotation mark that is out of place."""
    csv.field_size_limit(MAX_SHEET_BYTES)  # Moodle puts whole online texts into a cell
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, strict=True)
    rows, line = {}, 1
    try:
        for row in reader:
            if any(cell.strip() for cell in row):
                rows[line] = row
            line = reader.line_num + 1
    except csv.Error:
        return rows, line
    return rows, 0


def read_grid(path: Path, is_header: Callable[[list[str], list[list[str]]], bool]) -> Grid | None:
    """The table whose first row `is_header` accepts, given a few rows below it."""
    text, has_bom = _text(path)
    for separator in ",;\t|":
        rows, broken_line = _rows(text, separator)
        cells = list(rows.values())
        tops = range(min(len(cells), _TITLE_ROWS))
        top = next((i for i in tops if is_header(cells[i], cells[i + 1 : i + 4])), None)
        if top is None:
            continue
        if broken_line:
            raise UserError(f"{path}, line {broken_line}: a quotation mark is not closed.")
        header, body, notes = cells[top], {}, []
        named = [i for i, cell in enumerate(header) if cell.strip()]
        for line, row in list(rows.items())[top + 1 :]:
            filled = [i for i, cell in enumerate(row) if cell.strip()]
            is_remark = len(filled) == 1 and not re.search("Possible|Posting|Muted", row[filled[0]])
            if is_remark or row == header:
                notes.append(f"Line {line} of the sheet is not a student's row, and is left out.")
            elif not set(filled) <= set(named):
                raise UserError(
                    f"{path}, line {line}: a cell stands under no heading, so columns may have "
                    "shifted. Mend the line, or download the sheet again."
                )
            else:
                body[line] = [row[i] if i < len(row) else "" for i in named]
        line_end = "\r\n" if "\r\n" in text else "\n"
        header = [header[i] for i in named]
        return Grid(path, header, body, separator, line_end, has_bom, tuple(notes))
    return None
