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
    """Also a file that is read-only on Windows or locked on macOS, which those refuse to delete."""
    lock_again = _unlock(path) if path.exists() else None
    try:
        _insist(lambda: path.unlink(missing_ok=True))
    except OSError:
        if lock_again:
            lock_again()
        raise


def _unlock(path: Path) -> Callable[[], None] | None:
    if sys.platform == "win32" and not os.access(path, os.W_OK):
        path.chmod(stat.S_IWRITE)
        return lambda: path.chmod(stat.S_IREAD)
    flags = getattr(os.lstat(path), "st_flags", 0)
    if sys.platform == "darwin" and flags & stat.UF_IMMUTABLE:
        os.chflags(path, flags & ~stat.UF_IMMUTABLE, follow_symlinks=False)
        return lambda: os.chflags(path, flags, follow_symlinks=False)
    return None


def _insist(change: Callable[[], None]) -> None:
    """Windows refuses while anyone has the file open, as a virus scanner does with each new one."""
    for pause in (0.02, 0.1, 0.3, 0.6) if sys.platform == "win32" else ():
        with suppress(PermissionError):
            return change()
        time.sleep(pause)
    return change()


def aside(path: Path) -> Path:
    """The name under which a damaged file is kept."""
    return path.with_name(f"{path.name}.damaged-{datetime.now():%Y%m%d-%H%M%S-%f}")
