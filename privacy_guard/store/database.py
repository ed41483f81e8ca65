"""A small SQLite file that any thread may use, and whose faults never stop the checking."""

import sqlite3
import threading
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from privacy_guard.errors import GuardError
from privacy_guard.store.files import keep_aside, private_dir

OnProblem = Callable[[GuardError], None]


class Database:
    """`what` names the content for a person. Faults go to `on_problem`, each kind once."""

    def __init__(
        self, path: Path, what: str, version: int, schema: str, on_problem: OnProblem
    ) -> None:
        self._what, self._version, self._schema = what, version, schema
        self._on_problem = on_problem
        self._lock = threading.Lock()
        self._last_fault = ""
        try:
            self._connection = self._open_file(path)
        except (OSError, sqlite3.Error) as error:
            on_problem(GuardError(f"{what} can't be kept in {path}: {error}."))
            self._connection = self._open(":memory:")

    def run(self, statement: str, *values: Any) -> list[Any]:
        return self._guarded(lambda: self._connection.execute(statement, values).fetchall())

    def run_many(self, statement: str, rows: Iterable[Sequence[Any]]) -> None:
        self._guarded(lambda: self._connection.executemany(statement, rows).fetchall())

    def erase(self, statement: str, *values: Any) -> None:
        """Delete rows, and leave no trace of them in the write-ahead log either."""
        if self.run(f"{statement} RETURNING 1", *values):
            self.run("PRAGMA wal_checkpoint(TRUNCATE)")

    def _guarded(self, action: Callable[[], list[Any]]) -> list[Any]:
        try:
            with self._lock, self._connection:
                return action()
        except sqlite3.DatabaseError as error:
            if str(error) != self._last_fault:
                self._last_fault = str(error)
                self._on_problem(GuardError(f"{self._what} can't be updated: {error}."))
            return []

    def _open_file(self, path: Path) -> sqlite3.Connection:
        private_dir(path.parent)
        try:
            path.touch(mode=0o600)
            return self._open(path)
        except sqlite3.OperationalError:
            raise  # Locked or out of space: the file itself is sound.
        except sqlite3.DatabaseError as error:
            title = f"{self._what} could not be read ({error}), and starts afresh."
            self._on_problem(GuardError(title, keep_aside(path)))
            path.touch(mode=0o600)
            return self._open(path)

    def _open(self, path: Path | str) -> sqlite3.Connection:
        connection = sqlite3.connect(path, check_same_thread=False)
        try:
            [(found,)] = connection.execute("PRAGMA user_version")
            if found > self._version:
                raise sqlite3.OperationalError("it comes from a newer version")
            if connection.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("it is damaged")
            connection.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON;"
                f"{self._schema}; PRAGMA user_version = {self._version}"
            )
        except sqlite3.Error:
            connection.close()
            raise
        return connection
