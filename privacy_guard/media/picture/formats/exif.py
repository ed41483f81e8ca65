"""Read the directories of EXIF and TIFF.

Pillow gives up on a directory at its first bad entry, and the position comes last in the first one.
Here a bad entry costs only itself.
"""

import itertools
import struct
from dataclasses import dataclass, field

PREFIX = b"Exif\0\0"
MAGIC = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
MAKE, ORIENTATION, MAKER_NOTE = 0x010F, 0x0112, 0x927C

_EXIF_POINTER, _GPS_POINTER = 0x8769, 0x8825
# By type number. A rational is a pair.
_CODES = {1: "B", 2: "B", 3: "H", 4: "I", 5: "II", 6: "b", 7: "B", 8: "h", 9: "i", 10: "ii"}
_CODES |= {11: "f", 12: "d", 13: "I", 16: "Q", 18: "Q", 129: "B"}
_TEXT_TYPES = (2, 129)
_MAX_ENTRIES, _MAX_NUMBERS, _MAX_PAGES, _MAX_STRIPS = 1000, 16, 16, 1 << 17
_SUB_PAGES = 330
# The tags of the offsets and lengths of strips, of tiles, and of a JPEG.
_PIXEL_PLACES = ((273, 279), (324, 325), (513, 514))


@dataclass(frozen=True)
class Directory:
    order: str = "<"
    entries: dict[int, tuple[int, memoryview]] = field(default_factory=dict)
    """The type and bytes of each tag."""
    ends: list[int] = field(default_factory=list)
    """Where it and each of its values end."""

    def __contains__(self, tag: int) -> bool:
        return tag in self.entries

    def raw(self, tag: int) -> bytes:
        return bytes(self.entries[tag][1]) if tag in self else b""

    def text(self, tag: int) -> str:
        return self.raw(tag).partition(b"\0")[0].decode(errors="replace").strip()

    def holds_text(self, tag: int) -> bool:
        return self.entries[tag][0] in _TEXT_TYPES

    def numbers(self, tag: int, limit: int = _MAX_NUMBERS) -> list[float]:
        """The first few. Text has none, and 0/0, which cameras write for "unknown", is 0."""
        kind, value = self.entries.get(tag, (2, memoryview(b"")))
        if kind in _TEXT_TYPES:
            return []
        layout = struct.Struct(self.order + _CODES[kind])
        items = layout.iter_unpack(value[: layout.size * limit])
        return [n[0] if len(n) == 1 else n[0] / n[1] if n[1] else 0 for n in items]

    def integer(self, tag: int) -> int:
        first = next(iter(self.numbers(tag)), 0)
        return first if isinstance(first, int) and first > 0 else 0


@dataclass(frozen=True)
class Exif:
    """Offsets count from the start of `data`."""

    data: bytes
    pages: list[Directory]
    """At least one. In EXIF the second describes the thumbnail."""
    details: list[Directory]
    gps: list[Directory]

    @property
    def end(self) -> int:
        """Where a TIFF's last part ends, or all of it if it has parts that are not followed."""
        if len(self.pages) == _MAX_PAGES or any(_SUB_PAGES in page for page in self.pages):
            return len(self.data)
        ends = [end for each in (*self.pages, *self.details, *self.gps) for end in each.ends]
        for page, (starts, lengths) in itertools.product(self.pages, _PIXEL_PLACES):
            places = (page.numbers(tag, _MAX_STRIPS) for tag in (starts, lengths))
            ends += [
                int(at + size) for at, size in zip(*places, strict=False) if 0 < at + size < 2**40
            ]
        return max(ends, default=len(self.data))


def read(block: bytes) -> Exif:
    """Writers put none, one or two prefixes before the header. Nonsense reads as empty."""
    starts = [at for magic in MAGIC if (at := block.find(magic, 0, 32)) >= 0]
    data = block[min(starts) :] if starts else b""
    pages: list[Directory] = []
    offset, seen = _first_offset(data), {0}
    while offset not in seen and len(pages) < _MAX_PAGES:
        seen.add(offset)
        page, offset = directory_at(data, offset)
        pages.append(page)

    def pointed_to(tag: int, parents: list[Directory]) -> list[Directory]:
        return [directory_at(data, at)[0] for parent in parents if (at := parent.integer(tag))]

    details = pointed_to(_EXIF_POINTER, pages)
    return Exif(data, pages or [Directory()], details, pointed_to(_GPS_POINTER, pages + details))


def directory_at(data: bytes, offset: int) -> tuple[Directory, int]:
    """The directory, and the offset of the next."""
    order, word = _layout(data)
    counter = struct.Struct(order + ("Q" if word == "Q" else "H"))
    entry, pointer = struct.Struct(f"{order}HH{word}{word}"), struct.Struct(order + word)
    found, view = Directory(order), memoryview(data)
    if offset + counter.size > len(data):
        return found, 0
    at = offset + counter.size
    for _ in range(min(counter.unpack_from(data, offset)[0], _MAX_ENTRIES)):
        if at + entry.size > len(data):
            break
        tag, kind, count, place = entry.unpack_from(data, at)
        at += entry.size
        if kind in _CODES:
            size = count * struct.calcsize(order + _CODES[kind])
            start = at - pointer.size if size <= pointer.size else place
            if start + size <= len(data):
                found.entries.setdefault(tag, (kind, view[start : start + size]))
                found.ends.append(start + size)
    found.ends.append(at + pointer.size)
    return found, pointer.unpack_from(data, at)[0] if at + pointer.size <= len(data) else 0


def with_orientation(orientation: int) -> bytes:
    """EXIF that says nothing else, without the prefix."""
    return struct.pack(">4sIHHHIHHI", b"MM\0*", 8, 1, ORIENTATION, 3, 1, orientation, 0, 0)


def _layout(data: bytes) -> tuple[str, str]:
    """The byte order, and the code of an offset, which BigTIFF makes twice as long."""
    return "<" if data.startswith(b"II") else ">", "Q" if b"+" in data[2:4] else "I"


def _first_offset(data: bytes) -> int:
    pointer = struct.Struct("".join(_layout(data)))
    return pointer.unpack_from(data, pointer.size)[0] if len(data) >= 2 * pointer.size else 0
