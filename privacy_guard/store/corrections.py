"""What the user has said about single photos. It keeps their features, never their pixels."""

import json
import os
import time
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from privacy_guard.report import Report
from privacy_guard.store.database import Database, OnProblem

_SCHEMA = """
    CREATE TABLE IF NOT EXISTS corrections (
        id INTEGER PRIMARY KEY AUTOINCREMENT, time REAL, name TEXT, warn INTEGER,
        categories TEXT, embedding BLOB UNIQUE)
"""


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
        if os.path.exists(self._path):  # A plain check writes nothing.
            self._load()

    @cached_property
    def _base(self) -> Database:
        return Database(self._path, "The list of corrections", 1, _SCHEMA, self._on_problem)

    def add(self, report: Report, name: str, warn: bool) -> int | None:
        """A second word on the same photo replaces the first."""
        rows = self._base.run(
            "INSERT OR REPLACE INTO corrections VALUES (NULL, ?, ?, ?, ?, ?) RETURNING id",
            *(time.time(), name, warn, json.dumps(report.categories), report.embedding),
        )
        self._load()
        return rows[0][0] if rows else None

    def undo(self, number: int) -> None:
        self._base.erase("DELETE FROM corrections WHERE id = ?", number)
        self._load()

    def _load(self) -> None:
        self.all = tuple(
            Correction(number, when, name, bool(warn), json.loads(categories), embedding)
            for number, when, name, warn, categories, embedding in self._base.run(
                "SELECT * FROM corrections ORDER BY id DESC"
            )
        )
