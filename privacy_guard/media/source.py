"""A file to check, on disk or in memory."""

import io
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO, Self

from privacy_guard.errors import UnreadableError


@dataclass(frozen=True)
class Source:
    name: str
    """What reports call it."""
    content: Path | bytes = field(repr=False)
    checksum: int | None = None
    """Set by a check. From then on, other content under the same path is refused."""

    @classmethod
    def file(cls, path: Path) -> Self:
        # Absolute, because the worker does not follow a change of the working directory.
        return cls(str(path), path.absolute())

    @contextmanager
    def open(self) -> Iterator[BinaryIO]:
        """A seekable file. A fault in opening or reading it raises `UnreadableError`."""
        content = self.content
        try:
            with io.BytesIO(content) if isinstance(content, bytes) else _open(content) as file:
                yield file
        except FileNotFoundError as error:
            raise UnreadableError("file_missing") from error
        except PermissionError as error:
            raise UnreadableError("file_forbidden") from error
        except OSError as error:
            raise UnreadableError("file_unreadable", cause=error) from error


def _open(path: Path) -> BinaryIO:
    try:
        mode = path.stat().st_mode
    except ValueError as error:  # No file can have this name.
        raise UnreadableError("file_unreadable", cause=error) from error
    if stat.S_ISDIR(mode):
        raise UnreadableError("file_is_folder" if os.access(path, os.R_OK) else "folder_forbidden")
    if not stat.S_ISREG(mode):  # Opening a pipe or a device could block for ever.
        raise UnreadableError("file_special")
    return path.open("rb")
