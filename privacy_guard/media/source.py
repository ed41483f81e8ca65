"""Open a file or bytes for decoding, refusing at once what can't be a picture we read."""

import io
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from privacy_guard.errors import UnreadableError
from privacy_guard.media.kinds import HEAD_BYTES, Kind, kind_by_content, kind_by_name
from privacy_guard.media.limits import MAX_BYTES

Content = Path | bytes

FORMATS_TEXT = "JPEG, PNG, WebP, HEIC, AVIF, GIF, TIFF and BMP"

REFUSALS = {
    Kind.RAW: ("Camera RAW files can't be checked.", "Export it as a JPEG and check that."),
    Kind.VIDEO: ("Videos can't be checked.", "Watch it yourself before you share it."),
    Kind.DOCUMENT: ("Documents can't be checked.", "Read it yourself before you share it."),
    Kind.ARCHIVE: ("Archives can't be checked.", "Unpack it and check the folder."),
    Kind.OTHER: ("This is not a picture that can be read.", f"{FORMATS_TEXT} can be checked."),
}


def describe_os_error(error: OSError) -> UnreadableError:
    if isinstance(error, FileNotFoundError):
        return UnreadableError("The file does not exist.", "It may have been moved or deleted.")
    if isinstance(error, PermissionError):
        return UnreadableError("You don't have permission to read it.")
    return UnreadableError(f"It can't be read: {error.strerror or error}.")


@contextmanager
def open_content(content: Content) -> Iterator[BinaryIO]:
    try:
        file = io.BytesIO(content) if isinstance(content, bytes) else _open_regular(content)
    except OSError as error:
        raise describe_os_error(error) from error
    with file:
        size = file.seek(0, io.SEEK_END)
        if size == 0:
            raise UnreadableError("The file is empty.")
        file.seek(0)
        kind = kind_by_content(file.read(HEAD_BYTES))
        if kind is Kind.OTHER and isinstance(content, Path):
            named = kind_by_name(content.name)
            kind = Kind.OTHER if named is Kind.PICTURE else named
        if kind is not Kind.PICTURE:
            raise UnreadableError(*REFUSALS[kind])
        if size > MAX_BYTES:
            raise UnreadableError(
                f"The file is larger than the limit of {MAX_BYTES >> 20} MB.",
                "Check a smaller copy.",
            )
        file.seek(0)
        yield file


def read_content(content: Content) -> bytes:
    """Read once, so that every part of a check sees the same bytes."""
    with open_content(content) as file:
        try:
            return file.read(MAX_BYTES + 1)
        except OSError as error:
            raise describe_os_error(error) from error


def _open_regular(path: Path) -> BinaryIO:
    mode = path.stat().st_mode
    if stat.S_ISDIR(mode):
        raise UnreadableError("This folder can't be opened.", "Check its permissions.")
    if not stat.S_ISREG(mode):  # Opening a pipe or a device could block for ever.
        raise UnreadableError("This is not an ordinary file.")
    return path.open("rb")
