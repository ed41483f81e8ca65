"""Split the nested boxes that HEIC, AVIF and Content Credentials are made of."""

import struct
from collections.abc import Iterator
from typing import NamedTuple

_MAX_BOXES = 1 << 16


class IsoBox(NamedTuple):
    name: bytes
    body: memoryview
    start: int
    end: int
    """As it claims, which in a damaged file is past the end."""
    body_start: int

    @property
    def body_end(self) -> int:
        return self.body_start + len(self.body)


def split(data: bytes | memoryview, start: int = 0, end: int | None = None) -> Iterator[IsoBox]:
    """Those side by side between `start` and `end`, up to the first bytes that are no box."""
    view, at = memoryview(data)[:end], start
    for _ in range(_MAX_BOXES):
        if at + 8 > len(view):
            return
        length, name = struct.unpack_from(">I4s", view, at)
        header = 16 if length == 1 else 8
        length = int.from_bytes(view[at + 8 : at + 16]) if length == 1 else length or len(view) - at
        if length < header or not name.rstrip(b" ").isalnum():
            return
        yield IsoBox(name, view[at + header : at + length], at, at + length, at + header)
        at += length


def find(
    data: bytes | memoryview, path: bytes, start: int = 0, end: int | None = None
) -> Iterator[IsoBox]:
    """Each box at a path such as `moov/trak`."""
    name, _, rest = path.partition(b"/")
    for box in split(data, start, end):
        if box.name == name:
            # A version and flags come before the boxes inside `meta`.
            inside = box.body_start + 4 * (name == b"meta")
            yield from find(data, rest, inside, box.body_end) if rest else [box]
