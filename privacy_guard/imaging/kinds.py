"""Tell what a file is from its first bytes, without decoding it."""

import mimetypes
from enum import Enum, auto
from pathlib import PurePath

import filetype

HEAD_BYTES = 8192

_RAW_SUFFIXES = {
    *(".3fr", ".arw", ".cr2", ".cr3", ".crw", ".dng", ".erf", ".iiq", ".mrw", ".nef", ".nrw"),
    *(".orf", ".pef", ".raf", ".raw", ".rw2", ".sr2", ".srf", ".srw", ".x3f"),
}
_RAW_MAGIC = (b"FUJIFILMCCD-RAW", b"IIRO", b"IIRS", b"MMOR", b"IIU\0", b"FOVb", b"\0MRM")
_TIFF_MAGIC = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
_HEIF_BRANDS = {b"heic", b"heix", b"hevc", b"hevx", b"heim", b"heis", b"mif1", b"msf1"}
_AVIF_BRANDS = {b"avif", b"avis"}
_DOCUMENT_TYPES = ("pdf", "rtf", "msword", "ms-excel", "ms-powerpoint", "document", "epub")
_ARCHIVE_TYPES = ("zip", "tar", "rar", "7z")
# Python's own table only: the system's differs from one machine to the next.
_TYPES_BY_NAME = mimetypes.MimeTypes()


class Kind(Enum):
    PICTURE = auto()
    RAW = auto()
    VIDEO = auto()
    DOCUMENT = auto()
    ARCHIVE = auto()
    OTHER = auto()


def kind_by_content(head: bytes) -> Kind:
    brand = head[8:12] if head[4:8] == b"ftyp" else b""
    is_tiff = head.startswith(_TIFF_MAGIC)
    if head.startswith(_RAW_MAGIC) or brand == b"crx " or (is_tiff and head[8:11] == b"CR\x02"):
        return Kind.RAW
    if is_tiff or brand in _HEIF_BRANDS | _AVIF_BRANDS:
        return Kind.PICTURE
    return _kind_of_type(filetype.guess_mime(head) if head else None)


def kind_by_name(name: str) -> Kind:
    suffix = PurePath(name).suffix.lower()
    if suffix in _RAW_SUFFIXES:
        return Kind.RAW
    if suffix in (".webp", ".jfif", ".hif"):
        return Kind.PICTURE
    return _kind_of_type(_TYPES_BY_NAME.guess_type(f"file{suffix}")[0])


def kind_of(head: bytes, name: str) -> Kind:
    """The content decides. The name counts only where the content says nothing."""
    kind = kind_by_content(head)
    return kind_by_name(name) if kind is Kind.OTHER else kind


def _kind_of_type(media_type: str | None) -> Kind:
    family, _, subtype = (media_type or "").partition("/")
    if family == "image":
        return Kind.PICTURE
    if family == "video":
        return Kind.VIDEO
    if any(word in subtype for word in _DOCUMENT_TYPES):
        return Kind.DOCUMENT
    if any(word in subtype for word in _ARCHIVE_TYPES):
        return Kind.ARCHIVE
    return Kind.OTHER
