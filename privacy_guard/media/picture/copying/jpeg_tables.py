"""Keep the tables of a JPEG that its scans use. A decoder accepts others, whatever they hold."""

import io
from collections.abc import Iterator
from functools import cache

from PIL import Image

from privacy_guard.media.picture.formats import jpeg
from privacy_guard.media.picture.formats.jpeg import FrameHeader, Segment

# A table's segment marker, and the number by which scans refer to it.
_Slot = tuple[int, int]

_AC = 0x10
_COUNTS = slice(1, 17)
_DC_SYMBOLS = set(range(12))
_AC_SYMBOLS = {0x00, 0xF0, *(run << 4 | size for run in range(16) for size in range(1, 11))}


def without_unused_tables(segments: list[Segment], frame: FrameHeader) -> list[Segment]:
    """A table goes if no scan refers to it, or if another replaces it before one does."""
    current: dict[_Slot, tuple[int, int]] = {}
    used: set[tuple[int, int] | None] = set()
    waiting = {each.name: each.table for each in frame.components}
    for index, segment in enumerate(segments):
        for number, (slot, _) in enumerate(_tables(segment)):
            current[slot] = index, number
        if segment.marker == jpeg.SCAN:
            used.update(map(current.get, _slots_of_scan(segment.body, waiting)))
    kept = []
    for index, segment in enumerate(segments):
        if segment.marker not in jpeg.TABLES:
            kept.append(segment)
        elif tables := [t for n, (_, t) in enumerate(_tables(segment)) if (index, n) in used]:
            kept.append(segment._replace(body=b"".join(tables)))
    return kept


def is_ordinary(segment: Segment) -> bool:
    """Whether any Huffman table in it is a standard one, or looks fitted to its picture.

    Others can have codes that no block uses, and so room for a message.
    """
    if segment.marker != jpeg.HUFFMAN:
        return segment.marker != jpeg.ARITHMETIC_CONDITIONS
    return all(_is_ordinary(table) for _, table in _tables(segment))


def _is_ordinary(table: bytes) -> bool:
    counts, symbols = table[_COUNTS], table[_COUNTS.stop :]
    if counts in _standard_tables():
        return symbols == _standard_tables()[counts]
    # An encoder gives out every code but the last.
    longest = len(counts.rstrip(b"\0"))
    codes = sum(count << (longest - bits) for bits, count in enumerate(counts[:longest], 1))
    possible = _AC_SYMBOLS if table[0] & _AC else _DC_SYMBOLS
    return codes == (1 << longest) - 1 and len(possible.intersection(symbols)) == len(symbols)


@cache
def _standard_tables() -> dict[bytes, bytes]:
    """The symbols, by the counts of codes. Pillow writes these tables unless it optimises."""
    buffer = io.BytesIO()
    Image.new("RGB", (1, 1)).save(buffer, "JPEG")
    segments = [each for each in jpeg.split(buffer.getvalue())[0] if each.marker == jpeg.HUFFMAN]
    return {t[_COUNTS]: t[_COUNTS.stop :] for each in segments for _, t in _tables(each)}


def _tables(segment: Segment) -> Iterator[tuple[_Slot, bytes]]:
    marker, body, at = segment.marker, segment.body, 0
    while marker in jpeg.TABLES and at < len(body):
        if marker == jpeg.HUFFMAN:
            number, length = body[at], _COUNTS.stop + sum(body[at + 1 : at + _COUNTS.stop])
        elif marker == jpeg.QUANTISATION:
            number, length = body[at] & 15, 129 if body[at] >> 4 else 65
        else:
            number, length = 0 if marker == jpeg.RESTART_INTERVAL else body[at], 2
        yield (marker, number), body[at : at + length]
        at += length


def _slots_of_scan(header: bytes, waiting: dict[int, int]) -> Iterator[_Slot]:
    """A component takes its quantisation table once, in its first scan, and so leaves `waiting`."""
    yield jpeg.RESTART_INTERVAL, 0
    for at in range(1, 1 + 2 * header[0], 2):
        name, tables = header[at], header[at + 1]
        if name in waiting:
            yield jpeg.QUANTISATION, waiting.pop(name)
        for marker in (jpeg.HUFFMAN, jpeg.ARITHMETIC_CONDITIONS):
            yield marker, tables >> 4
            yield marker, _AC | tables & 15
