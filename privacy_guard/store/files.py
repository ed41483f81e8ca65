"""Files that only their owner can read, and that are never seen half written."""

import os
import tempfile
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
