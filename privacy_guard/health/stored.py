"""Checks of the watched folders and of what the app has stored."""

import os
import shlex
import shutil
import sqlite3
import stat
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from privacy_guard import wording
from privacy_guard.folders.holding import Holding
from privacy_guard.folders.root import is_remote
from privacy_guard.health.diagnosis import Line, fault, fine, note
from privacy_guard.store.database import open_to_read
from privacy_guard.store.profile import Profile
from privacy_guard.store.settings import Folder

_LEAST_FREE = 100_000_000
_ALLOW = "Check its permissions. On macOS, also allow it under Privacy & Security."


def folders(watched: Sequence[Folder]) -> Iterator[Line]:
    if not watched:
        yield fine("None is watched.")
    for folder in watched:
        path, destination = folder.path, folder.destination
        if trouble := _trouble(path) or (destination and _trouble(destination)):
            yield trouble
        elif destination and (closed := [p for p in (path, destination) if not _writable(p)]):
            yield fault(f"{closed[0]} can't be written to, so the outbox is stuck.", _ALLOW)
        elif is_remote(os.path.realpath(path)):
            remedy = "A folder on this computer's own disk is noticed at once."
            yield note(f"{path} is on a network drive, where new files are noticed late.", remedy)
        else:
            yield fine(f"{path} is an outbox for {destination}" if destination else str(path))


def _trouble(folder: Path) -> Line | None:
    try:
        os.scandir(folder).close()
    except PermissionError:
        return fault(f"{folder} can't be read.", _ALLOW)
    except OSError:
        return fault(f"{folder} can't be reached.", "Connect its drive, or remove it in Settings.")
    return None


def _writable(folder: Path) -> bool:
    return os.access(folder, os.W_OK | os.X_OK)


def stored(data: Path) -> Iterator[Line]:
    troubles = [*_room(data), *_damage(data), *_exposure(data)]
    yield from troubles or [fine(f"In order, in {data}")]
    holding = Holding(data)
    if held := len(holding.contents()):
        yield fine(f"{wording.count(held, 'file')} moved out to {holding.folder}")


def _room(data: Path) -> Iterator[Line]:
    nearest = next(folder for folder in (data, *data.parents) if os.path.exists(folder))
    if not (nearest.is_dir() and _writable(nearest)):
        yield fault(f"Nothing can be saved in {data}.", f"Check the permissions of {nearest}.")
    elif (free := shutil.disk_usage(nearest).free) < _LEAST_FREE:
        yield fault(f"The disk has only {free // 10**6} MB left for {data}.", "Make room on it.")


def _damage(data: Path) -> Iterator[Line]:
    for path in filter(_is_damaged, sorted(data.glob("*.sqlite"))):
        yield fault(f"{path} is damaged.", "Start the app again: it sets the file aside.")
    for error in Profile(data, print).faults:
        if error.code != "database_unreadable" or not _is_damaged(data / "corrections.sqlite"):
            yield fault(error.title, error.remedy or "Check the drive and the file's permissions.")
    for path in sorted([*data.glob("*.damaged-*"), *data.glob("*.unreadable")]):
        yield note(f"{path} was set aside as damaged.", "Look over Settings, then delete it.")


def _is_damaged(database: Path) -> bool:
    try:
        with closing(open_to_read(database)) as connection:
            return bool(connection.execute("PRAGMA quick_check").fetchone() != ("ok",))
    except sqlite3.OperationalError:
        return False  # Busy, or on a full disk.
    except sqlite3.DatabaseError:
        return True


def _exposure(data: Path) -> Iterator[Line]:
    # On Windows the mode says nothing: the user's profile decides who may read.
    if os.name != "posix" or not data.is_dir():
        return
    others = stat.S_IRWXG | stat.S_IRWXO
    if data.stat().st_mode & others:
        stats = (path.stat() for path in data.iterdir() if path.exists())
        if any(status.st_mode & others for status in stats):
            remedy = f"Run: chmod 700 {shlex.quote(str(data))}"
            yield fault(f"Other users of this computer can read files in {data}.", remedy)
