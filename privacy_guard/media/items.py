"""What the Python API takes for a file: a path, bytes or a Pillow image."""

import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from privacy_guard.media.source import Source

if TYPE_CHECKING:
    from PIL.Image import Image

type Item = str | os.PathLike[str] | bytes | bytearray | memoryview | Image


def name_of(item: Item) -> str:
    path = item if isinstance(item, str | os.PathLike) else getattr(item, "filename", "")
    return os.fsdecode(path) or "picture"


def source_of(item: Item) -> Source:
    """Raises `UnreadableError`."""
    if isinstance(item, str | os.PathLike):
        return replace(Source.file(Path(item)), name=os.fspath(item))
    if isinstance(item, bytes | bytearray | memoryview):
        return Source(name_of(item), bytes(item))
    from privacy_guard.media.picture.pillow import file_bytes  # Most callers need no Pillow.

    return Source(name_of(item), file_bytes(item))
