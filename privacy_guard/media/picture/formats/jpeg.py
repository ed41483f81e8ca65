"""Split a JPEG into its segments, without decoding it."""

import re
import struct
from typing import NamedTuple

MAGIC = b"\xff\xd8\xff"
START, END = b"\xff\xd8", b"\xff\xd9"
PROFILE = b"ICC_PROFILE\0"
SCAN, HUFFMAN, QUANTISATION, RESTART_INTERVAL = 0xDA, 0xC4, 0xDB, 0xDD
JFIF, APP1, APP2, APP11, PHOTOSHOP, ADOBE, COMMENT = 0xE0, 0xE1, 0xE2, 0xEB, 0xED, 0xEE, 0xFE
ARITHMETIC_CONDITIONS = 0xCC
TABLES = {HUFFMAN, QUANTISATION, RESTART_INTERVAL, ARITHMETIC_CONDITIONS}
FRAME_HEADERS = {*range(0xC0, 0xD0)} - TABLES - {0xC8}
METADATA = {*range(0xE0, 0xF0), COMMENT}
LONGEST_SIDE = 65500

_SEQUENTIAL = (0xC0, 0xC1)
# Decoders skip stray bytes, stuffed zeros, fill and the markers that have no length.
_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd7\xff]")


class Segment(NamedTuple):
    marker: int
    body: bytes
    coded: memoryview = memoryview(b"")
    """The compressed pixels that follow a scan's header."""

    def packed(self) -> bytes:
        return struct.pack(">BBH", 0xFF, self.marker, len(self.body) + 2) + self.body + self.coded


class Component(NamedTuple):
    name: int
    sampling: int
    table: int
    """The number of its quantisation table."""


class FrameHeader(NamedTuple):
    marker: int
    width: int
    height: int
    components: list[Component]

    @property
    def unit(self) -> tuple[int, int]:
        """The width and height of the pixels that a scan of all components codes together."""
        if len(self.components) == 1:
            return 8, 8
        samplings = [each.sampling for each in self.components]
        return 8 * max(each >> 4 for each in samplings), 8 * max(each & 15 for each in samplings)

    def ends_with(self, scan: Segment) -> bool:
        """Whether this scan holds the whole picture, so that a decoder reads no other."""
        return self.marker in _SEQUENTIAL and scan.body[0] == len(self.components)


def frame_of(segments: list[Segment]) -> FrameHeader:
    """Raises `ValueError` unless there is exactly one."""
    [(marker, body, _)] = (each for each in segments if each.marker in FRAME_HEADERS)
    components = [Component(*body[at : at + 3]) for at in range(6, len(body) - 2, 3)]
    return FrameHeader(marker, int.from_bytes(body[3:5]), int.from_bytes(body[1:3]), components)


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
