"""A PNG or JPEG without its descriptive metadata, for when Pillow rejects that metadata."""

import struct

_PNG_MAGIC = b"\x89PNG\r\n\x1a\n"
_PNG_PIXEL_CHUNKS = {b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND", b"acTL", b"fcTL", b"fdAT"}
_JPEG_START_OF_SCAN = 0xDA
# Every APPn and the comment, but for APP14, which says how the colours are encoded.
_JPEG_METADATA = {*range(0xE0, 0xF0), 0xFE} - {0xEE}


def without_metadata(data: bytes) -> bytes:
    """Other formats come back unchanged. What is cut short stays cut short."""
    if data.startswith(_PNG_MAGIC):
        return _bare_png(data)
    if data.startswith(b"\xff\xd8"):
        return _bare_jpeg(data)
    return data


def _bare_png(data: bytes) -> bytes:
    kept, at = bytearray(_PNG_MAGIC), len(_PNG_MAGIC)
    while at + 8 <= len(data):
        length, name = struct.unpack_from(">I4s", data, at)
        end = at + 12 + length
        if name in _PNG_PIXEL_CHUNKS:
            kept += data[at:end]
        if name == b"IEND" or not name.isalpha():
            break
        at = end
    return bytes(kept)


def _bare_jpeg(data: bytes) -> bytes:
    kept, at = bytearray(data[:2]), 2
    while at + 4 <= len(data) and data[at] == 0xFF and data[at + 1] != _JPEG_START_OF_SCAN:
        marker, length = struct.unpack_from(">BH", data, at + 1)
        end = at + 2 + length
        if marker not in _JPEG_METADATA:
            kept += data[at:end]
        at = end
    return bytes(kept) + data[at:]
