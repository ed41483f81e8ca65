"""What the user has said about single photos. It keeps their features, never their pixels."""

import json
import time
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from privacy_guard.errors import GuardError
from privacy_guard.messages import Message
from privacy_guard.report import Report
from privacy_guard.store.database import Database, Format, OnProblem, read_rows

_SCHEMA = """
    CREATE TABLE IF NOT EXISTS corrections (
        id INTEGER PRIMARY KEY AUTOINCREMENT, time REAL, name TEXT, warn INTEGER,
        categories TEXT, embedding BLOB UNIQUE)
"""
_FORMAT = Format(Message("corrections"), [_SCHEMA])
_ALL = "SELECT * FROM corrections ORDER BY id DESC"


@dataclass(frozen=True)
class Correction:
    number: int
    time: float
    name: str
    warn: bool
    """True for "Should have warned", False for "This is fine"."""
    categories: dict[str, float]
    embedding: bytes = field(repr=False)


class Corrections:
    """`all` is newest first, and is replaced whole, so any thread may read it."""

    def __init__(self, folder: Path, on_problem: OnProblem) -> None:
        self._path = folder / "corrections.sqlite"
        self._on_problem = on_problem
        self.all: tuple[Correction, ...] = ()
        self.fault: GuardError | None = None
        """Why the stored ones are not in use."""
        self.reload()

    def reload(self) -> None:
        """This only reads."""
        try:
            self._take(read_rows(self._path, _FORMAT, _ALL))
            self.fault = None
        except GuardError as error:
            self.fault = error

    def set_aside_if_damaged(self) -> None:
        if self.fault:
            Database(self._path, _FORMAT, self._on_problem)
            self.reload()

    @cached_property
    def _base(self) -> Database:
        return Database(self._path, _FORMAT, self._on_problem)

    def add(self, report: Report, name: str, warn: bool) -> int | None:
        """A new correction of a photo replaces its old one."""
        rows = self._base.run(
            "INSERT OR REPLACE INTO corrections VALUES (NULL, ?, ?, ?, ?, ?) RETURNING id",
            *(time.time(), name, warn, json.dumps(report.categories), report.embedding),
        )
        self._take(self._base.run(_ALL))
        return rows[0][0] if rows else None

    def undo(self, number: int) -> None:
        self._base.erase("DELETE FROM corrections WHERE id = ?", number)
        self._take(self._base.run(_ALL))

    def _take(self, rows: list[Any]) -> None:
        self.all = tuple(
            Correction(number, when, name, bool(warn), json.loads(categories), embedding)
            for number, when, name, warn, categories, embedding in rows
        )
