"""Tell what a file is from its first bytes, without decoding it."""

import mimetypes
from enum import Enum, auto
from pathlib import Path, PurePath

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
_SYSTEM_FILES = {".ds_store", "thumbs.db", "desktop.ini", ".directory"}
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


def kind_of_file(path: Path) -> Kind:
    """The content decides, and the name only where that says nothing. Raises `OSError`."""
    head = b""
    if path.is_file():  # A pipe would block.
        with path.open("rb") as file:
            head = file.read(HEAD_BYTES)
    kind = kind_by_content(head)
    return kind_by_name(path.name) if kind is Kind.OTHER else kind


def is_system_file(name: str) -> bool:
    """macOS leaves a "._photo.jpg" beside each file on other systems' disks."""
    return name.lower() in _SYSTEM_FILES or name.startswith("._")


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
