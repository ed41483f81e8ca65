"""From the files and folders that a person names to the files to report on."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from privacy_guard.imaging.kinds import HEAD_BYTES, Kind, kind_of

_SYSTEM_FILES = {".ds_store", "thumbs.db", "desktop.ini", ".directory"}
_APPLE_DOUBLE = b"\x00\x05\x16\x07"  # macOS leaves a "._photo.jpg" like this on other disks.


@dataclass
class Finder:
    """Named files are always reported. So are a folder's pictures, videos and documents.

    The rest of a folder, such as sidecars and notes, is only counted in `others`.
    """

    others: int = 0
    _visited: set[str] = field(default_factory=set)

    def find(self, paths: Iterable[Path]) -> Iterator[Path]:
        for path in paths:
            if os.path.isdir(path):
                yield from self._walk(path)
            else:
                yield path

    def _walk(self, top: Path) -> Iterator[Path]:
        refused: list[OSError] = []
        for folder, children, names in os.walk(top, onerror=refused.append, followlinks=True):
            real = os.path.realpath(folder)
            if real in self._visited:
                children.clear()
                continue
            self._visited.add(real)
            children.sort()
            files = (Path(folder, name) for name in sorted(names))
            yield from filter(self._is_reported, files)
        # Checking a folder that can't be listed gives a report with the cause.
        yield from (Path(error.filename) for error in refused)

    def _is_reported(self, path: Path) -> bool:
        try:
            head = _head(path)
        except OSError:
            return True
        if path.name.lower() in _SYSTEM_FILES or head.startswith(_APPLE_DOUBLE):
            return False
        if kind_of(head, path.name) is Kind.OTHER:
            self.others += 1
            return False
        return True


def _head(path: Path) -> bytes:
    if not path.is_file():  # A pipe would block.
        return b""
    with path.open("rb") as file:
        return file.read(HEAD_BYTES)
