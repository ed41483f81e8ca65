"""Files that only their owner can read, and that are never seen half written."""

import os
import tempfile
from datetime import datetime
from pathlib import Path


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
            file.flush()
            os.fsync(file.fileno())
        os.replace(temporary, path)
    finally:
        Path(temporary).unlink(missing_ok=True)


def keep_aside(path: Path) -> str:
    """Move a damaged file out of the way, and say where it went."""
    aside = path.with_name(f"{path.name}.damaged-{datetime.now():%Y%m%d-%H%M%S-%f}")
    try:
        path.rename(aside)
    except OSError:
        return f"The file is {path}."
    return f"The file was kept as {aside}."
