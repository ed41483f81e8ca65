"""The holding folder, where photos go on "Move out" and from where they can be put back.

Each has a folder of its own with a note of its origin, so undo depends on no database.
"""

import json
import tempfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from privacy_guard.folders.moves import fingerprint, move
from privacy_guard.store.files import private_dir, remove, write_private

_NOTE = ".privacy-guard-origin.json"


@dataclass(frozen=True)
class Held:
    path: Path
    origin: Path
    time: float


class Holding:
    """Its methods raise what `move` raises."""

    def __init__(self, data_folder: Path) -> None:
        self.folder = data_folder / "Moved out"

    def take(self, source: Path) -> Held:
        prefix = f"{datetime.now():%Y-%m-%d %H.%M.%S} "
        slot = Path(tempfile.mkdtemp(prefix=prefix, dir=private_dir(self.folder)))
        try:
            write_private(slot / _NOTE, json.dumps({"version": 1, "origin": str(source)}).encode())
            placed = move(source, slot / source.name, fingerprint(source), with_attributes=True)
        except OSError:
            if (
                source.exists()
            ):  # It could not be removed, and each retry would leave one more copy.
                remove(slot / source.name)
            raise
        finally:
            _remove_if_empty(slot)
        return Held(placed, source, (slot / _NOTE).stat().st_mtime)

    def put_back(self, held: Held, on_placed: Callable[[Path], None]) -> Path:
        held.origin.parent.mkdir(parents=True, exist_ok=True)
        marks = fingerprint(held.path)
        placed = move(held.path, held.origin, marks, on_placed=on_placed, with_attributes=True)
        _remove_if_empty(held.path.parent)
        return placed

    def contents(self) -> list[Held]:
        """Newest first."""
        found = []
        for note in self.folder.glob(f"*/{_NOTE}"):
            with suppress(OSError, ValueError, KeyError, TypeError):  # The photo stays regardless.
                origin = Path(json.loads(note.read_bytes())["origin"])
                if (path := note.with_name(origin.name)).is_file():
                    found.append(Held(path, origin, note.stat().st_mtime))
        return sorted(found, key=lambda held: -held.time)


def _remove_if_empty(slot: Path) -> None:
    if all(entry.name == _NOTE for entry in slot.iterdir()):
        (slot / _NOTE).unlink(missing_ok=True)
        slot.rmdir()
