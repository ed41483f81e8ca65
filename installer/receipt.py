"""What an install has put on this computer, so that removal has nothing to guess."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path

from privacy_guard.errors import ToolError
from privacy_guard.store.files import write_private

_FILE = "receipt.json"
_VERSION = 1


@dataclass
class Receipt:
    version: int = _VERSION
    current: str = ""
    """The name of the environment in use."""
    built_for: str = ""
    """Its Python and its build of torch."""
    torch: str = ""
    """The build that was asked for, if one was."""
    data: str = ""
    models: str = ""
    variables: dict[str, str] = field(default_factory=dict)
    """Those by which the person has chosen these two folders, if they have."""
    files: list[str] = field(default_factory=list)
    folders: list[str] = field(default_factory=list)
    """Those that were not there before. They go if they are empty."""
    keys: list[str] = field(default_factory=list)
    """In the Windows registry."""
    parent_keys: list[str] = field(default_factory=list)
    """Like `folders`."""

    @classmethod
    def load(cls, program: Path) -> Receipt:
        """An empty one if it is missing or damaged."""
        try:
            content = json.loads((program / _FILE).read_bytes())
            if content["version"] > _VERSION:
                raise ToolError(
                    "A newer installer has installed Privacy Guard.",
                    "Use that one, or run “privacy-guard uninstall” first.",
                )
            return cls(**content)
        except FileNotFoundError, ValueError, LookupError, TypeError:
            return cls()

    def save(self, program: Path) -> None:
        write_private(program / _FILE, json.dumps(asdict(self), indent=2).encode())

    def expect(self, path: Path) -> None:
        """Note the folders that will be made on the way to this path."""
        missing = {str(folder) for folder in path.parents if not os.path.lexists(folder)}
        self.folders = sorted({*self.folders, *missing})


@contextmanager
def sole_access(program: Path) -> Iterator[None]:
    # SQLite's is the one lock in the standard library that is the same on every system.
    with closing(sqlite3.connect(program / "lock", timeout=0)) as lock:
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            raise ToolError(
                "Privacy Guard is being installed or removed already.", "Wait until that ends."
            ) from error
        yield
