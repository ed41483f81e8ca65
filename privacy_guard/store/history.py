"""What was checked, where it was going and what was decided. It holds no photo content."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from privacy_guard.report import FindingKind, Report, Verdict
from privacy_guard.store.database import Database, OnProblem
from privacy_guard.wording import printable, warning_kinds

_DAY = 24 * 60 * 60
_SCHEMA = """
    CREATE TABLE IF NOT EXISTS checks (
        id INTEGER PRIMARY KEY AUTOINCREMENT, time REAL, name TEXT, place TEXT,
        verdict TEXT, score REAL, findings TEXT, outcome TEXT);
    CREATE INDEX IF NOT EXISTS by_time ON checks (time)
"""


class Outcome(StrEnum):
    """These words are stored."""

    NO_WARNING = "no warning"
    WARNED = "warned"
    NOT_CHECKED = "not checked"
    WAITING = "waiting"
    SHARED = "shared"
    SHARED_ANYWAY = "shared anyway"
    SHARED_COPY = "shared a safe copy"
    NOT_SHARED = "not shared"
    KEPT = "kept"
    MOVED_OUT = "moved out"
    MOVED_ON = "moved on"
    SENT_COPY = "sent a safe copy"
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


def _kinds(stored: str) -> tuple[FindingKind, ...]:
    return tuple(map(FindingKind, stored.split()))


class History:
    def __init__(self, folder: Path, days: Callable[[], int], on_problem: OnProblem) -> None:
        self._days = days
        self._base = Database(folder / "history.sqlite", "The history", 1, _SCHEMA, on_problem)
        self.expire()

    def add(self, report: Report, place: str, outcome: Outcome) -> int | None:
        """Gives the number to `decide` by, if a record was kept."""
        if not self._days():
            return None
        self.expire()
        rows = self._base.run(
            "INSERT INTO checks VALUES (NULL, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
            *(time.time(), printable(report.path), printable(place)),
            *(report.verdict, report.score, " ".join(warning_kinds(report)), outcome),
        )
        return rows[0][0] if rows else None

    def decide(self, number: int | None, outcome: Outcome) -> None:
        self._base.run("UPDATE checks SET outcome = ? WHERE id = ?", outcome, number)

    def recent(self, limit: int) -> list[Record]:
        rows = self._base.run("SELECT * FROM checks ORDER BY id DESC LIMIT ?", limit)
        return [
            Record(when, name, place, Verdict(verdict), score, _kinds(found), Outcome(outcome))
            for _, when, name, place, verdict, score, found, outcome in rows
        ]

    def expire(self) -> None:
        self._base.erase("DELETE FROM checks WHERE time <= ?", time.time() - self._days() * _DAY)

    def clear(self) -> None:
        self._base.erase("DELETE FROM checks")
