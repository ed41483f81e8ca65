"""A small SQLite file that any thread may use, and whose faults never stop the checking."""

import os
import sqlite3
import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from privacy_guard.errors import GuardError
from privacy_guard.messages import Message
from privacy_guard.store.files import aside, private_dir

OnProblem = Callable[[GuardError], None]


@dataclass(frozen=True)
class Format:
    what: Message
    """Names the content for a person."""
    versions: Sequence[str]
    """For each version from 1 on, the statements that lead to it from the one before."""

    def version_of(self, connection: sqlite3.Connection) -> int:
        [(found,)] = connection.execute("PRAGMA user_version")
        if found > len(self.versions):
            raise GuardError("database_newer", what=self.what)
        return int(found)


def open_to_read(path: Path) -> sqlite3.Connection:
    """This changes nothing, and leaves no write-ahead files behind."""
    mode = "mode=ro" if os.path.exists(f"{path}-wal") else "immutable=1"
    return sqlite3.connect(f"{path.absolute().as_uri()}?{mode}", uri=True)


def read_rows(path: Path, form: Format, query: str) -> list[Any]:
    """A file that is not there has none. Raises `GuardError`."""
    try:
        path.stat()
        with closing(open_to_read(path)) as connection:
            return connection.execute(query).fetchall() if form.version_of(connection) else []
    except FileNotFoundError:
        return []
    except (OSError, sqlite3.Error) as error:
        raise GuardError("database_unreadable", what=form.what, path=path, cause=error) from error


class Database:
    """Faults go to `on_problem`, each kind once. If the file can't be used, memory stands in."""

    def __init__(self, path: Path, form: Format, on_problem: OnProblem) -> None:
        self._form, self._on_problem = form, on_problem
        self._lock = threading.Lock()
        self._last_fault = ""
        try:
            self._connection = self._open_file(path)
        except (GuardError, OSError, sqlite3.Error) as error:
            not_kept = GuardError("database_not_kept", what=form.what, path=path, cause=error)
            on_problem(error if isinstance(error, GuardError) else not_kept)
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
                self._on_problem(
                    GuardError("database_not_updated", what=self._form.what, cause=error)
                )
            return []

    def _open_file(self, path: Path) -> sqlite3.Connection:
        private_dir(path.parent)
        try:
            path.touch(mode=0o600)
            return self._open(path)
        except sqlite3.OperationalError:
            raise  # Locked or out of space: the file itself is sound.
        except sqlite3.DatabaseError as error:
            kept, what = path.rename(aside(path)), self._form.what
            self._on_problem(GuardError("database_set_aside", what=what, cause=error, path=kept))
            path.touch(mode=0o600)
            return self._open(path)

    def _open(self, path: Path | str) -> sqlite3.Connection:
        connection = sqlite3.connect(path, check_same_thread=False)
        try:
            is_current = self._form.version_of(connection) == len(self._form.versions)
            if connection.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("it is damaged")
            connection.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON"
            )
            if not is_current:
                self._migrate(connection)
        except sqlite3.Error, GuardError:
            connection.close()
            raise
        return connection

    def _migrate(self, connection: sqlite3.Connection) -> None:
        """All or nothing. The version is read again, since another process may have been first."""
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            for script in self._form.versions[self._form.version_of(connection) :]:
                for statement in script.split(";"):
                    connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {len(self._form.versions)}")
