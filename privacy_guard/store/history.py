"""What was checked, where it was going and what was decided. It holds no photo content."""

import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

from privacy_guard.messages import Message
from privacy_guard.report import FindingKind, Report, Verdict
from privacy_guard.store.database import Database, Format, OnProblem
from privacy_guard.wording import printable, warning_categories

_DAY = 24 * 60 * 60
_SCHEMA = """
    CREATE TABLE IF NOT EXISTS checks (
        id INTEGER PRIMARY KEY AUTOINCREMENT, time REAL, name TEXT, place TEXT,
        verdict TEXT, score REAL, findings TEXT, outcome TEXT);
    CREATE INDEX IF NOT EXISTS by_time ON checks (time)
"""
_ADD_CATEGORIES = "ALTER TABLE checks ADD COLUMN categories TEXT NOT NULL DEFAULT '[]'"
_FORMAT = Format(Message("history"), [_SCHEMA, _ADD_CATEGORIES])


class Outcome(StrEnum):
    """These words are stored."""

    NO_WARNING = "no warning"
    WARNED = "warned"
    NOT_CHECKED = "not checked"
    WAITING = "waiting"
    SHARED = "shared"
    SHARED_ANYWAY = "shared anyway"
    SHARED_STRIPPED = "shared, location removed"
    SHARED_ANYWAY_STRIPPED = "shared anyway, location removed"
    SHARED_COPY = "shared a safe copy"
    SHARED_COPY_ANYWAY = "shared a copy anyway"
    NOT_SHARED = "not shared"
    KEPT = "kept"
    MOVED_OUT = "moved out"
    MOVED_ON = "moved on"
    MOVED_ON_STRIPPED = "moved on, location removed"
    SENT_ANYWAY = "sent anyway"
    SENT_ANYWAY_STRIPPED = "sent anyway, location removed"
    SENT_COPY = "sent a safe copy"
    SENT_COPY_ANYWAY = "sent a copy anyway"
    GONE = "changed or removed"


@dataclass(frozen=True)
class Record:
    time: float
    name: str
    place: str
    verdict: Verdict
    score: float | None
    findings: tuple[FindingKind, ...]
    """The kinds that warned. What they said is never stored."""
    outcome: Outcome
    categories: tuple[str, ...]
    """The categories that the warning named."""


def _record(row: Any) -> Record:
    _, when, name, place, verdict, score, found, outcome, categories = row
    kinds, named = tuple(map(FindingKind, found.split())), tuple(json.loads(categories))
    return Record(when, name, place, Verdict(verdict), score, kinds, Outcome(outcome), named)


class History:
    """While `days` gives None the person's choice is unknown, and nothing is added or expired."""

    def __init__(self, folder: Path, days: Callable[[], int | None], on_problem: OnProblem) -> None:
        self._days = days
        self._base = Database(folder / "history.sqlite", _FORMAT, on_problem)
        self.expire()

    def add(self, report: Report, place: str, outcome: Outcome) -> int | None:
        """Gives the number to `decide` by, if a record was kept."""
        if not self._days():
            return None
        self.expire()
        rows = self._base.run(
            "INSERT INTO checks VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
            *(time.time(), printable(report.path), printable(place)),
            *(report.verdict, report.score, " ".join(report.warning_kinds), outcome),
            json.dumps(warning_categories(report)),
        )
        return rows[0][0] if rows else None

    def decide(self, number: int | None, outcome: Outcome) -> None:
        self._base.run("UPDATE checks SET outcome = ? WHERE id = ?", outcome, number)

    def recent(self, limit: int) -> list[Record]:
        rows = self._base.run("SELECT * FROM checks ORDER BY id DESC LIMIT ?", limit)
        return [_record(row) for row in rows]

    def expire(self) -> None:
        if (days := self._days()) is not None:
            self._base.erase("DELETE FROM checks WHERE time <= ?", time.time() - days * _DAY)

    def clear(self) -> None:
        self._base.erase("DELETE FROM checks")
