"""Read how a HEIC or AVIF is to be cropped and coloured, which its decoders don't tell."""

import itertools
import math
import struct
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from privacy_guard.media.picture.formats import boxes
from privacy_guard.media.picture.formats.boxes import IsoBox

_TRANSFORMS = (b"clap", b"irot", b"imir")
_MAX_LINKS = 1 << 18
_MAX_TRACKS = 16
# In the description of a track's frames: where their size is, and where its boxes start.
_FRAME_SIZE, _FRAME_BOXES = slice(24, 28), 78


class Crop(NamedTuple):
    """In the pixels as they are coded, before any turn."""

    whole: tuple[int, int]
    kept: tuple[int, int, int, int]


@dataclass(frozen=True)
class Layout:
    crops: tuple[Crop, ...] = ()
    """Those of all pictures in the file, thumbnails and sequences too."""
    main_crop: Crop | None = None
    main_codes: tuple[int, int] | None = None
    """The numbers of the main picture's primaries and curve, as H.273 gives them."""


class _Link(NamedTuple):
    """Gives a property to an item. The link itself is `length` bytes, at `at` in the file."""

    item: int
    property: IsoBox
    at: int
    length: int


def read_layout(data: bytes) -> Layout:
    """Never raises. Any other format has an empty one."""
    if data[4:8] != b"ftyp":
        return Layout()
    items: dict[int, list[IsoBox]] = {}
    for link in _links(data):
        items.setdefault(link.item, []).append(link.property)
    crops = {item: _crop(_size(properties), properties) for item, properties in items.items()}
    primary = next((int.from_bytes(box.body[4:8]) for box in boxes.find(data, b"meta/pitm")), 0)
    tracks = list(itertools.islice(_tracks(data), _MAX_TRACKS))
    track_crops = [_crop(*each) for each in tracks]
    main_crops = [crops.get(primary), *track_crops]
    # A grid may leave it to its tiles to name the colours.
    described = [items.get(primary, []), items.get(_first_tile(data, primary), [])]
    described += [properties for _, properties in tracks]
    if data[8:12] == b"avis":  # Its decoder plays the sequence, and not the still picture.
        main_crops, described = main_crops[1:] + main_crops[:1], described[2:] + described[:2]
    return Layout(
        tuple(dict.fromkeys(filter(None, [*crops.values(), *track_crops]))),
        next(filter(None, main_crops), None),
        next(filter(None, map(_codes, described)), None),
    )


def as_coded(data: bytes) -> bytes:
    """The same file, with no item cropped or turned."""
    changed = bytearray(data)
    for link in _links(data):
        if link.property.name in _TRANSFORMS:
            changed[link.at : link.at + link.length] = bytes(link.length)  # Zero links to nothing.
    return bytes(changed)


def _links(data: bytes) -> Iterator[_Link]:
    store = next(boxes.find(data, b"meta/iprp/ipco"), None)
    properties = list(boxes.split(data, store.body_start, store.body_end)) if store else []
    entries = itertools.chain.from_iterable(map(_entries, boxes.find(data, b"meta/iprp/ipma")))
    for item, at, length in itertools.islice(entries, _MAX_LINKS):
        # The first bit says whether a viewer must understand the property.
        number = int.from_bytes(data[at : at + length]) & (1 << 8 * length - 1) - 1
        if 0 < number <= len(properties):
            yield _Link(item, properties[number - 1], at, length)


def _entries(table: IsoBox) -> Iterator[tuple[int, int, int]]:
    body, at = table.body, 8
    if len(body) < at:
        return
    id_length, length = 4 if body[0] else 2, 1 + (body[3] & 1)
    for _ in range(min(int.from_bytes(body[4:8]), _MAX_LINKS)):
        start = at + id_length + 1
        if start > len(body):
            return
        item, at = int.from_bytes(body[at : start - 1]), start + length * body[start - 1]
        for place in range(start, min(at, len(body) - length + 1), length):
            yield item, table.body_start + place, length


def _first_tile(data: bytes, item: int) -> int:
    for table in boxes.find(data, b"meta/iref"):
        length = 4 if any(table.body[:1]) else 2
        for box in boxes.find(table.body, b"dimg", 4):
            if int.from_bytes(box.body[:length]) == item:
                return int.from_bytes(box.body[length + 2 : 2 * length + 2])
    return item


def _tracks(data: bytes) -> Iterator[tuple[tuple[int, int], list[IsoBox]]]:
    for table in boxes.find(data, b"moov/trak/mdia/minf/stbl/stsd"):
        for entry in boxes.split(table.body, 8):
            if entry.name in (b"av01", b"hvc1", b"hev1") and len(entry.body) >= _FRAME_BOXES:
                size = struct.unpack(">HH", entry.body[_FRAME_SIZE])
                yield size, list(boxes.split(entry.body, _FRAME_BOXES))


def _size(properties: Sequence[IsoBox]) -> tuple[int, int]:
    body = next((each.body for each in properties if each.name == b"ispe"), b"")
    return int.from_bytes(body[4:8]), int.from_bytes(body[8:12])


def _codes(properties: Sequence[IsoBox]) -> tuple[int, int] | None:
    for name, body, *_ in properties:
        if name == b"colr" and bytes(body[:4]) == b"nclx":
            return int.from_bytes(body[4:6]), int.from_bytes(body[6:8])
    return None


def _crop(whole: tuple[int, int], properties: Sequence[IsoBox]) -> Crop | None:
    """A crop should come before a turn, but one that follows it counts in the turned picture."""
    margins = [0, 0, 0, 0]
    sides = [0, 1, 2, 3]  # Which of the coded sides is now at the left, top, right and bottom.
    for name, body, *_ in properties:
        left, top, right, bottom = sides
        if name == b"irot" and body:
            quarters = body[0] & 3
            sides = sides[quarters:] + sides[:quarters]
        elif name == b"imir" and body:
            sides = [right, top, left, bottom] if body[0] & 1 else [left, bottom, right, top]
        elif name == b"clap":
            width, height = (whole[n % 2] - margins[n] - margins[n ^ 2] for n in (left, top))
            with suppress(struct.error, ZeroDivisionError, ValueError):  # Viewers ignore it too.
                terms = struct.unpack_from(">4IiIiI", body)
                wide, high, x, y = (Fraction(*terms[at : at + 2]) for at in range(0, 8, 2))
                cuts = (*_cut(width, wide, x), *_cut(height, high, y))
                for side, cut in zip((left, right, top, bottom), cuts, strict=True):
                    margins[side] += cut
    kept = (margins[0], margins[1], whole[0] - margins[2], whole[1] - margins[3])
    return Crop(whole, kept) if any(margins) else None


def _cut(size: int, kept: Fraction, off_centre: Fraction) -> tuple[int, int]:
    """The pixels that go at either end."""
    start = math.floor((size - kept) / 2 + off_centre)
    start, end = max(start, 0), min(start + math.floor(kept + Fraction(1, 2)), size)
    if start >= end:
        raise ValueError("nothing is left")
    return start, size - end
