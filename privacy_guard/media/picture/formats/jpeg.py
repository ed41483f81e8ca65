"""Split a JPEG into its segments, without decoding it."""

import re
import struct
from typing import NamedTuple

MAGIC = b"\xff\xd8\xff"
START, END = b"\xff\xd8", b"\xff\xd9"
PROFILE = b"ICC_PROFILE\0"
SCAN, HUFFMAN, QUANTISATION, RESTART_INTERVAL = 0xDA, 0xC4, 0xDB, 0xDD
JFIF, APP1, APP2, PHOTOSHOP, ADOBE, COMMENT = 0xE0, 0xE1, 0xE2, 0xED, 0xEE, 0xFE
FRAME_HEADERS = {*range(0xC0, 0xD0)} - {HUFFMAN, 0xC8, 0xCC}
METADATA = {*range(0xE0, 0xF0), COMMENT}

# Decoders skip stray bytes, stuffed zeros, fill and the markers that have no length.
_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd7\xff]")


class Segment(NamedTuple):
    marker: int
    body: bytes
    coded: memoryview = memoryview(b"")
    """The compressed pixels that follow a scan's header."""

    def packed(self) -> bytes:
        return struct.pack(">BBH", 0xFF, self.marker, len(self.body) + 2) + self.body + self.coded


def split(data: bytes, start: int = 0) -> tuple[list[Segment], int | None]:
    """The segments, those between scans too, and where the picture ends, if it does."""
    segments: list[Segment] = []
    found = _MARKER.search(data, start + 2)
    while found and found[0] != START:
        if found[0] == END:
            return segments, found.end()
        at, marker = found.end(), found[0][1]
        end = at + max(2, int.from_bytes(data[at : at + 2]))
        if end > len(data):
            break
        found = _MARKER.search(data, end)
        coded_end = end if marker != SCAN else found.start() if found else len(data)
        segments.append(Segment(marker, data[at + 2 : end], memoryview(data)[end:coded_end]))
    return segments, None


def join(segments: list[Segment]) -> bytes:
    return b"".join([START, *(segment.packed() for segment in segments), END])
