"""The files of each watched folder that have been dealt with, so that none is reported twice."""

import os
from collections.abc import Iterable
from pathlib import Path

from privacy_guard.messages import Message
from privacy_guard.store.database import Database, Format, OnProblem
from privacy_guard.store.stamp import Stamp

_SCHEMA = """
    CREATE TABLE IF NOT EXISTS folders (path BLOB PRIMARY KEY);
    CREATE TABLE IF NOT EXISTS files (
        path BLOB PRIMARY KEY, size INTEGER, modified INTEGER, changed INTEGER, inode INTEGER)
"""


class Ledger:
    """For one thread. Paths are strings, since a scan handles many thousands of them."""

    def __init__(self, file: Path, on_problem: OnProblem) -> None:
        self._base = Database(file, Format(Message("seen_files"), [_SCHEMA]), on_problem)
        self.folders = {os.fsdecode(path) for (path,) in self._base.run("SELECT * FROM folders")}
        self.files = {
            os.fsdecode(path): Stamp(*stamp)
            for path, *stamp in self._base.run("SELECT * FROM files")
        }
        self._by_inode = {stamp.inode: path for path, stamp in self.files.items()}

    def add_folder(self, folder: str) -> None:
        self.folders.add(folder)
        self._base.run("INSERT OR IGNORE INTO folders VALUES (?)", os.fsencode(folder))

    def remove_folder(self, folder: str) -> None:
        self.folders.discard(folder)
        self._base.erase("DELETE FROM folders WHERE path = ?", os.fsencode(folder))

    def remember(self, files: dict[str, Stamp]) -> None:
        self.files |= files
        self._by_inode |= {stamp.inode: path for path, stamp in files.items()}
        rows = ((os.fsencode(path), *stamp) for path, stamp in files.items())
        self._base.run_many("INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?, ?)", rows)

    def forget(self, paths: Iterable[str]) -> None:
        if known := [path for path in paths if path in self.files]:
            for path in known:
                inode = self.files.pop(path).inode
                if self._by_inode.get(inode) == path:
                    del self._by_inode[inode]
            rows = [(os.fsencode(path),) for path in known]
            self._base.run_many("DELETE FROM files WHERE path = ?", rows)

    def former_name(self, stamp: Stamp) -> str | None:
        """The path under which this very file is known, if it has since left that path."""
        path = self._by_inode.get(stamp.inode)
        if path and stamp.inode and stamp.looks_like(self.files.get(path)):
            return None if os.path.lexists(path) else path
        return None
