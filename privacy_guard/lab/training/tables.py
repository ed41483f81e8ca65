"""Tables as people and spreadsheets save them: CSV in its dialects, and workbooks."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from decimal import Decimal
from itertools import islice
from pathlib import Path

import chardet
from python_calamine import CalamineError, CalamineWorkbook

from privacy_guard.errors import GuardError, ToolError
from privacy_guard.media.kinds import HEAD_BYTES, Kind, kind_by_content

MAX_TABLE_BYTES = 256 * 1024 * 1024
SCIENTIFIC = re.compile(r"\d([.,]\d+)?e\+\d\d?", re.IGNORECASE)

_SEPARATORS = ",;\t|"
_HEADER_WITHIN_ROWS = 200
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_NO_VALUE = {"", "-", "na", "n/a", "#n/a", "nan", "none", "null"}

Rows = Iterator[tuple[int, list[str]]]
"""Line numbers and cells, without the empty rows."""
Records = Iterator[tuple[int, dict[str, str]]]
"""Line numbers and cells by column."""
Columns = Mapping[str, Sequence[str]]
"""For each column, the headings it may have, the likeliest first, as `plain` spells them."""


class Table:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            with path.open("rb") as file:
                data = file.read(MAX_TABLE_BYTES + 1)
        except OSError as error:
            raise ToolError(f"{path} can't be read: {error.strerror}.") from error
        if len(data) > MAX_TABLE_BYTES:
            raise ToolError(f"{path} is larger than the limit of {MAX_TABLE_BYTES >> 20} MB.")
        packed = kind_by_content(data[:HEAD_BYTES]) in (Kind.DOCUMENT, Kind.ARCHIVE)
        is_workbook = packed or data.startswith(_OLD_EXCEL)
        self._sheets = self._read_workbook(data) if is_workbook else []
        self._text = "" if is_workbook else self._decode(data)

    def readings(self) -> Iterator[Rows]:
        """The ways to see it as rows: each sheet of a workbook, or each separator."""
        for sheet in self._sheets:
            yield ((line, row) for line, row in enumerate(sheet, 1) if any(row))
        for separator in _SEPARATORS if self._text else "":
            yield self._split(separator)

    def headed(self, columns: Columns, needed: Sequence[str]) -> tuple[list[str], Rows] | None:
        """The first row that names the needed columns, and the rows below it."""
        for rows in self.readings():
            for _, header in islice(rows, _HEADER_WITHIN_ROWS):
                headings = set(map(plain, header))
                if all(headings.intersection(columns[name]) for name in needed):
                    return header, ((line, row) for line, row in rows if row != header)
        return None

    def records(self, columns: Columns, needed: Sequence[str]) -> Records | None:
        found = self.headed(columns, needed)
        return found and by_column(found[1], self.positions(found[0], columns))

    def positions(self, header: Sequence[str], columns: Columns) -> dict[str, int]:
        headings, positions = list(map(plain, header)), {}
        for name, choices in columns.items():
            if heading := next((choice for choice in choices if choice in headings), ""):
                if headings.count(heading) > 1:
                    raise ToolError(f"{self.path} has more than one “{heading}” column.")
                positions[name] = headings.index(heading)
        return positions

    @contextmanager
    def at(self, line: int) -> Iterator[None]:
        """Tells a `ValueError` as a fault in that line."""
        try:
            yield
        except ValueError as error:
            raise ToolError(f"{self.path}, line {line}: {error}.") from error

    def _decode(self, data: bytes) -> str:
        encoding = chardet.detect(data, max_bytes=MAX_TABLE_BYTES)["encoding"]
        if encoding is None:
            raise self._not_a_table()
        return data.decode(encoding, errors="replace")

    def _read_workbook(self, data: bytes) -> list[list[list[str]]]:
        try:
            book = CalamineWorkbook.from_filelike(io.BytesIO(data))
            sheets = [
                book.get_sheet_by_name(name, load_merged_cells=False).to_python(False)
                for name in book.sheet_names
            ]
        except (CalamineError, OSError) as error:
            raise self._not_a_table() from error
        return [[[_typed(cell) for cell in row] for row in rows] for rows in sheets]

    def _not_a_table(self) -> GuardError:
        return ToolError(f"{self.path} is not a table that can be read.", "Save it as CSV.")

    def _split(self, separator: str) -> Rows:
        lines = io.StringIO(self._text, newline="")
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        try:
            for row in reader:
                if any(cells := [cell.strip() for cell in row]):
                    yield reader.line_num, cells
        except csv.Error as error:
            # A long row read with the wrong separator is one field past the csv module's limit.
            if separator in self._text:
                raise ToolError(f"{self.path} is not a valid table: {error}.") from error


def _typed(cell: object) -> str:
    return whole(str(cell)) if isinstance(cell, float) else str(cell).strip()


def by_column(rows: Rows, positions: Mapping[str, int]) -> Records:
    for line, row in rows:
        yield line, {name: row[at] if at < len(row) else "" for name, at in positions.items()}


def plain(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())


def whole(cell: str) -> str:
    """Spreadsheets write the whole number 2 as 2.0, 2,00 or 2E+00."""
    if SCIENTIFIC.fullmatch(cell):
        value = Decimal(cell.replace(",", "."))
        # In 5.01E+10 the last digits are lost, and zeros must not stand in for them.
        cell = f"{value:f}" if int(value.as_tuple().exponent) <= 0 else cell
    return re.sub(r"^(\d+)[.,]0+$", r"\1", cell)


def optional(cell: str) -> str:
    return "" if cell.lower() in _NO_VALUE else whole(cell.lower())


def number(cell: str, name: str, highest: float) -> float:
    """A value from 0 to `highest`. That is never 1,000 or more, so a comma is a decimal one."""
    text = cell.replace(",", ".")
    try:
        value = float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        value = -1
    if not 0 <= value <= highest:
        raise ValueError(f"the {name} is “{cell}”, and must be a number from 0 to {highest}")
    return value
