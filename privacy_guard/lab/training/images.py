"""Find the image that a table means by a path, a file name or an id."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from pathlib import Path, PurePosixPath

from privacy_guard.lab.training.tables import SCIENTIFIC, whole
from privacy_guard.media.kinds import Kind, is_system_file, kind_by_name

_FLICKR_NAME = re.compile(r"(\d+)_[0-9a-f]{10}(_\w{1,2})?")
_GROUPED_ID = re.compile(r"\d{1,3}([,. ']\d{3})+")


def files_under(folder: Path, on_error: Callable[[OSError], None] | None = None) -> Iterator[Path]:
    """In a fixed order, without hidden files. A linked folder is entered once."""
    seen = set()
    for parent, folders, names in os.walk(folder, onerror=on_error, followlinks=True):
        if (real := os.path.realpath(parent)) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            if not (name.startswith(".") or is_system_file(name)):
                yield Path(parent, name)


def _key(name: str) -> str:
    # macOS stores accents apart from their letters.
    name = unicodedata.normalize("NFKC", name).casefold()
    # Spreadsheets take an id for a number: they group its digits, and drop its leading zeros.
    name = re.sub(r"\D", "", name) if _GROUPED_ID.fullmatch(name) else whole(name)
    return name.lstrip("0") if name.isdigit() else name


class Images:
    """The pictures anywhere under one folder, or just the files given."""

    def __init__(self, folder: Path, files: Sequence[Path] = ()) -> None:
        self.folder = folder
        self._files = files

    def find(self, cell: str) -> Path:
        """A path that does not exist if nothing matches. Raises `ValueError` if in doubt."""
        name = cell.replace("\\", "/")
        if not name or "\0" in name:
            raise ValueError("the file name is missing or not valid")
        if os.path.isfile(self.folder / name):
            return self.folder / name
        matches = self.matches(name)
        if len(matches) > 1:
            raise ValueError(f"“{cell}” could be {matches[0]} or {matches[1]}")
        if not matches and SCIENTIFIC.fullmatch(whole(name)):
            raise ValueError(f"a spreadsheet rounded the id to “{cell}”. Format its column as text")
        return matches[0] if matches else self.folder / name

    def matches(self, name: str) -> list[Path]:
        *folders, last = PurePosixPath(name.replace("\\", "/")).parts or [""]
        wanted = [_key(folder) for folder in reversed(folders)]
        return [
            file
            for file in self._by_name.get(_key(last), [])
            if [_key(parent.name) for parent in file.parents][: len(wanted)] == wanted
        ]

    @cached_property
    def _by_name(self) -> dict[str, list[Path]]:
        found = defaultdict(list)
        pictures = (f for f in files_under(self.folder) if kind_by_name(f.name) is Kind.PICTURE)
        for file in self._files or pictures:
            flickr = _FLICKR_NAME.fullmatch(file.stem)
            for name in {file.name, file.stem, *([flickr[1]] if flickr else [])}:
                found[_key(name)].append(file)
        return found
