"""Choose the medium for a file, and refuse at once a kind that has none."""

from collections.abc import Callable
from typing import BinaryIO

from privacy_guard.errors import UnreadableError
from privacy_guard.media.kinds import HEAD_BYTES, Kind, kind_by_content, kind_by_name
from privacy_guard.media.medium import Medium
from privacy_guard.media.picture.picture import Picture
from privacy_guard.media.raw import Raw, is_tiff_raw
from privacy_guard.media.source import Source

MEDIA: dict[Kind, Callable[[BinaryIO], Medium]] = {Kind.PICTURE: Picture, Kind.RAW: Raw}
_REFUSALS = {
    Kind.VIDEO: "unsupported_video",
    Kind.DOCUMENT: "unsupported_document",
    Kind.ARCHIVE: "unsupported_archive",
    Kind.OTHER: "not_a_picture",
}


def open_medium(source: Source) -> Medium:
    """Raises `UnreadableError`."""
    with source.open() as file:
        kind = _kind(file, source.name)
        if kind not in MEDIA:
            raise UnreadableError(_REFUSALS[kind])
        medium = MEDIA[kind](file)
    if source.checksum not in (None, medium.checksum):
        raise UnreadableError("file_changed")
    return medium


def _kind(file: BinaryIO, name: str) -> Kind:
    if not (head := file.read(HEAD_BYTES)):
        raise UnreadableError("file_empty")
    if kind := kind_by_content(head):
        return Kind.RAW if is_tiff_raw(file) else kind
    # Every picture format has a signature, so a picture's ending alone does not count.
    return Kind.OTHER if (named := kind_by_name(name)) is Kind.PICTURE else named
