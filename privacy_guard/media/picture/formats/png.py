"""Split a PNG into its chunks, without decoding it."""

import struct
import zlib
from contextlib import suppress
from typing import NamedTuple

MAGIC = b"\x89PNG\r\n\x1a\n"
PIXEL_CHUNKS = {b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND", b"acTL", b"fcTL", b"fdAT"}
COLOUR_CHUNKS = {b"iCCP", b"gAMA", b"cHRM", b"sRGB", b"cICP", b"mDCV", b"cLLI"}

_CHANNELS = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}
# The first column, first row, and steps across and down of each pass of an interlaced picture.
_PASSES = (
    *((0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4)),
    *((0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)),
)


class Chunk(NamedTuple):
    name: bytes
    body: bytes | memoryview

    def packed(self) -> bytes:
        checksum = zlib.crc32(self.body, zlib.crc32(self.name))
        return len(self.body).to_bytes(4) + self.name + self.body + checksum.to_bytes(4)


def split(data: bytes, start: int = 0) -> tuple[list[Chunk], int]:
    """The chunks, and where the last of them ends. One that is cut short stays cut short."""
    chunks, at = [], start + len(MAGIC)
    while at + 8 <= len(data):
        length, name = struct.unpack_from(">I4s", data, at)
        if not name.isalpha():
            break
        length = 0 if name == b"IEND" else length  # Whatever it claims to hold comes after the end.
        chunks.append(Chunk(name, memoryview(data)[at + 8 : at + 8 + length]))
        at += 12 + length
        if name == b"IEND":
            break
    return chunks, min(at, len(data))


def join(chunks: list[Chunk]) -> bytes:
    return b"".join([MAGIC, *(chunk.packed() for chunk in chunks)])


def inflated_size(header: bytes | memoryview) -> int:
    """How many bytes of filtered rows the picture with this IHDR needs."""
    width, height, depth, colour, _, _, interlaced = struct.unpack_from(">IIBBBBB", header)
    size = 0
    for left, top, across, down in _PASSES if interlaced else ((0, 0, 1, 1),):
        columns, rows = len(range(left, width, across)), len(range(top, height, down))
        if columns:
            size += rows * (1 + (columns * depth * _CHANNELS[colour] + 7) // 8)
    return size


def text_of(name: bytes, body: bytes, room: int) -> tuple[str, bytes]:
    """The keyword and the text of a text chunk, unpacked to no more than `room` bytes."""
    keyword, _, text = body.partition(b"\0")
    is_packed = name == b"zTXt" or (name == b"iTXt" and text.startswith(b"\1"))
    if name != b"tEXt":
        text = text[1:] if name == b"zTXt" else text[2:].split(b"\0", 2)[-1]
    if is_packed:
        with suppress(zlib.error):
            text = zlib.decompressobj().decompress(text, room)
    return keyword.decode("latin-1").lower(), text


def colour_codes(data: bytes) -> tuple[int, ...]:
    """The numbers of its primaries, curve, matrix and range, if it is a PNG that gives them."""
    if not data.startswith(MAGIC) or b"cICP" not in data[: data.find(b"IDAT")]:
        return ()
    chunks = (each for each in split(data)[0] if each.name == b"cICP" and len(each.body) == 4)
    return next((tuple(each.body) for each in chunks), ())
