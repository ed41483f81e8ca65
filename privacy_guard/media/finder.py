"""From the files and folders that a person names to the files to report on."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from privacy_guard.media.kinds import Kind, is_system_file, kind_of_file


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
        if is_system_file(path.name):
            return False
        try:
            is_other = kind_of_file(path) is Kind.OTHER
        except OSError:
            return True
        self.others += is_other
        return not is_other
