"""Read a labels table, as a person or a spreadsheet saved it."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import chardet

from privacy_guard.errors import GuardError
from privacy_guard.imaging.kinds import HEAD_BYTES, Kind, kind_by_content

MAX_TABLE_BYTES = 64 * 1024 * 1024

_SEPARATORS = ",;\t|"
_COLUMNS = {
    **dict.fromkeys(("file", "filename", "filepath", "path", "image"), "file"),
    **{name: name for name in ("label", "score", "category", "fold")},
}
_NO_VALUE = {"", "-", "na", "n/a", "#n/a", "nan", "none", "null"}


@dataclass(frozen=True)
class Example:
    file: Path
    private: bool
    score: int | None = None
    category: str = ""
    fold: str = ""


def read_labels(table: Path) -> list[Example]:
    """`table` is the file, or a folder that holds labels.csv. Images are named relative to it."""
    table = table / "labels.csv" if table.is_dir() else table
    examples: dict[Path, Example] = {}
    for line, cells in _records(table):
        try:
            example = _example(cells, table.parent)
            if examples.setdefault(example.file, example) != example:
                raise ValueError(f"“{cells['file']}” is listed twice with different values")
        except ValueError as error:
            raise GuardError(f"{table}, line {line}: {error}.") from error
    if not examples:
        raise GuardError(f"{table} has a header but lists no images.")
    return list(examples.values())


def _text(table: Path) -> str:
    try:
        with table.open("rb") as file:
            data = file.read(MAX_TABLE_BYTES + 1)
    except OSError as error:
        raise GuardError(f"{table} can't be read: {error.strerror}.") from error
    if len(data) > MAX_TABLE_BYTES:
        raise GuardError(f"{table} is larger than the limit of {MAX_TABLE_BYTES >> 20} MB.")
    encoding = chardet.detect(data, max_bytes=MAX_TABLE_BYTES)["encoding"]
    if encoding is None or kind_by_content(data[:HEAD_BYTES]) in (Kind.DOCUMENT, Kind.ARCHIVE):
        raise GuardError(f"{table} is not a text table.", "Save it as CSV.")
    return data.decode(encoding, errors="replace")


def _column(cell: str) -> str:
    return _COLUMNS.get(re.sub(r"[\W_]", "", cell.lower()), "")


def _records(table: Path) -> Iterator[tuple[int, dict[str, str]]]:
    """Line numbers and cells by column. The header is the first line naming file and label."""
    lines = io.StringIO(_text(table), newline="").readlines()
    try:
        start, separator, header = _find_header(lines, table)
        reader = csv.reader(lines[start:], delimiter=separator, skipinitialspace=True)
        for row in reader:
            cells = [cell.strip() for cell in row]
            is_header = [_column(cell) for cell in cells] == header
            if any(cells) and not is_header:
                yield start + reader.line_num, dict(zip(header, cells, strict=False))
    except csv.Error as error:
        raise GuardError(f"{table} is not a valid table: {error}.") from error


def _find_header(lines: list[str], table: Path) -> tuple[int, str, list[str]]:
    for index, line in enumerate(lines):
        for separator in _SEPARATORS:
            header = [_column(cell) for cell in next(csv.reader([line], delimiter=separator), [])]
            if "file" in header and "label" in header:
                if twice := {name for name in header if name and header.count(name) > 1}:
                    raise GuardError(f"{table} has more than one “{min(twice)}” column.")
                return index, separator, header
    raise GuardError(
        f"{table} has no header row with the columns “file” and “label”.",
        "Separate the columns with commas, semicolons or tabs.",
    )


def _example(cells: dict[str, str], folder: Path) -> Example:
    file, label = cells.get("file", ""), cells.get("label", "")
    if not file or "\0" in file:
        raise ValueError("the file name is missing or not valid")
    if label.lower() not in ("private", "public"):
        # Data sets disagree on whether 1 means private, so numbers are not guessed at.
        raise ValueError(f"the label is “{label}”, and must be “private” or “public”")
    score, category, fold = (_optional(cells, name) for name in ("score", "category", "fold"))
    if score not in ("", "0", "1", "2", "3"):
        raise ValueError(f"the score is “{score}”, and must be 0, 1, 2, 3 or empty")
    return Example(
        file=folder / file.replace("\\", "/"),
        private=label.lower() == "private",
        score=int(score) if score else None,
        category=category,
        fold=fold,
    )


def _optional(cells: dict[str, str], column: str) -> str:
    value = cells.get(column, "").lower()
    # Spreadsheets write the whole number 2 as 2.0 or 2,00.
    return "" if value in _NO_VALUE else re.sub(r"^(\d+)[.,]0+$", r"\1", value)
