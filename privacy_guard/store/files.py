"""Files that only their owner can read, and that are never seen half written."""

import os
import stat
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import IO


def private_dir(path: Path) -> Path:
    """Create the folder and any missing parents, each closed to other users."""
    for folder in reversed([path, *path.parents]):
        if not folder.is_dir():
            folder.mkdir(mode=0o700, exist_ok=True)
    return path


def write_private(path: Path, data: bytes) -> None:
    """Replace the file in one step. On failure the old content stays."""
    descriptor, temporary = tempfile.mkstemp(dir=private_dir(path.parent), suffix=".part")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
            flush(file)
        _insist(lambda: os.replace(temporary, path))
    finally:
        Path(temporary).unlink(missing_ok=True)


def flush(file: IO[bytes]) -> None:
    """Once this returns, the content outlasts a power cut."""
    file.flush()
    os.fsync(file.fileno())
    if sys.platform == "darwin":  # There, fsync stops at the drive's own cache.
        import fcntl

        with suppress(OSError):  # Not on a network drive.
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)


def remove(path: Path) -> None:
    """Also a read-only file, which Windows refuses to delete."""
    is_locked = sys.platform == "win32" and path.exists() and not os.access(path, os.W_OK)
    if is_locked:
        path.chmod(stat.S_IWRITE)
    try:
        _insist(lambda: path.unlink(missing_ok=True))
    except OSError:
        if is_locked:
            path.chmod(stat.S_IREAD)
        raise


def _insist(change: Callable[[], None]) -> None:
    """Windows refuses while anyone has the file open, as a virus scanner does with each new one."""
    for pause in (0.02, 0.1, 0.3, 0.6) if sys.platform == "win32" else ():
        with suppress(PermissionError):
            return change()
        time.sleep(pause)
    return change()


def keep_aside(path: Path) -> str:
    """Move a damaged file out of the way, and say where it went."""
    aside = path.with_name(f"{path.name}.damaged-{datetime.now():%Y%m%d-%H%M%S-%f}")
    try:
        path.rename(aside)
    except OSError:
        return f"The file is {path}."
    return f"The file was kept as {aside}."
