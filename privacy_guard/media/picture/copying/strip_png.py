"""Rebuild a still PNG from the chunks that a viewer needs, with its pixels as they are."""

import zlib
from collections.abc import Iterator

from privacy_guard.media.picture.formats import exif, png
from privacy_guard.media.picture.formats.png import Chunk

# Each is kept once, and only at its proper length, which leaves no room for anything else.
_COLOUR_LENGTHS = {b"gAMA": 4, b"cHRM": 32, b"sRGB": 1, b"cICP": 4, b"mDCV": 24, b"cLLI": 8}
_RESOLUTION_LENGTH = {b"pHYs": 9}
_GREY, _RGB, _PALETTE = 0, 2, 3
_STEP = 1 << 16


def colour_chunks(data: bytes, size_only: bool = False) -> list[Chunk]:
    """How a viewer is to show the colours, and at what size."""
    lengths = _RESOLUTION_LENGTH if size_only else _COLOUR_LENGTHS | _RESOLUTION_LENGTH
    kept: dict[bytes, Chunk] = {}
    for chunk in png.split(data)[0]:
        if chunk.name == b"IDAT":
            break
        if lengths.get(chunk.name) == len(chunk.body):
            kept.setdefault(chunk.name, chunk)
    return list(kept.values())


def strip_png(data: bytes, orientation: int, profile: bytes | None) -> bytes:
    chunks, _ = png.split(data)
    first = {chunk.name: chunk.body for chunk in reversed(chunks)}
    header = first[b"IHDR"][:13]
    kept = [Chunk(b"IHDR", header), *colour_chunks(data)]
    if profile:
        kept.append(Chunk(b"iCCP", b"ICC profile\0\0" + zlib.compress(profile)))
    if orientation != 1:
        kept.append(Chunk(b"eXIf", exif.with_orientation(orientation)))
    palette = first[b"PLTE"][: 3 << header[8]] if header[9] == _PALETTE else b""
    if palette:
        kept.append(Chunk(b"PLTE", palette))
    length = {_GREY: 2, _RGB: 6, _PALETTE: len(palette) // 3}.get(header[9])
    if length and b"tRNS" in first:
        kept.append(Chunk(b"tRNS", first[b"tRNS"][:length]))
    stream = b"".join(chunk.body for chunk in chunks if chunk.name == b"IDAT")
    kept.append(Chunk(b"IDAT", _exact_stream(stream, png.inflated_size(header))))
    return png.join([*kept, Chunk(b"IEND", b"")])


def _exact_stream(stream: bytes, size: int) -> bytes:
    """Viewers ignore bytes after the compressed stream, and rows past the picture's height."""
    length = _length_if_exact(stream, size)
    if length:
        return stream[:length]
    packer = zlib.compressobj()
    return b"".join([*map(packer.compress, _rows(stream, size)), packer.flush()])


def _length_if_exact(stream: bytes, size: int) -> int | None:
    inflater, inflated = zlib.decompressobj(), 0
    for at in range(0, len(stream), _STEP):
        part = stream[at : at + _STEP]
        try:
            inflated += len(inflater.decompress(part, size - inflated + 1))
        except zlib.error:
            return None
        if inflated > size:
            return None
        if inflater.eof:
            return at + len(part) - len(inflater.unused_data) if inflated == size else None
    return None


def _rows(stream: bytes, size: int) -> Iterator[bytes]:
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)  # Without its header and checksum.
    for at in range(2, len(stream), _STEP):
        rows = inflater.decompress(stream[at : at + _STEP], size)
        yield rows
        size -= len(rows)
        if not size:
            return
    raise ValueError("rows are missing")
