"""Find the whole pictures inside a block of bytes, and decode them small."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from PIL import Image

from privacy_guard.media import limits
from privacy_guard.media.picture.decoding import colour
from privacy_guard.media.picture.decoding.decode import open_image
from privacy_guard.media.picture.formats import jpeg, png
from privacy_guard.media.picture.formats.exif import Exif

_SIDE = 256
_MAX_TRIES = 24
# One search for each start, since a pattern that opens with fixed bytes is far quicker.
_STARTS = (
    re.compile(rb"\xff\xd8\xff[\xc0-\xc4\xdb\xdd\xe0-\xef\xfe]"),
    re.compile(re.escape(png.MAGIC)),
    re.compile(rb"RIFF....WEBPVP8", re.DOTALL),
    re.compile(rb"GIF8[79]a"),
)
# These are only believed at the start of a block.
_OPENING = re.compile(rb"II\*\0|MM\0\*|BM....\0\0\0\0|....ftyp(hei|mif1|avi)", re.DOTALL)
_WIDTH, _HEIGHT, _COMPRESSION, _PHOTOMETRIC, _STRIPS = 256, 257, 259, 262, 273
_PLAIN_MODES = {1: "L", 2: "RGB", 6: "YCbCr"}


class Embedded(NamedTuple):
    start: int
    data: bytes
    picture: Image.Image


def pictures_in(block: bytes) -> Iterator[Embedded]:
    """A picture's own thumbnail is not given apart from it."""
    starts = [0] if _OPENING.match(block) else []
    for pattern in _STARTS:
        starts += [
            m.start() for _, m in zip(range(_MAX_TRIES), pattern.finditer(block), strict=False)
        ]
    end = 0
    for start in sorted(starts):
        if start >= end:
            data = block[start : _end(block, start)]
            if picture := small_picture(data):
                yield Embedded(start, data, picture)
                end = start + len(data)


def small_picture(data: bytes) -> Image.Image | None:
    try:
        with open_image(data) as image:
            if image.width * image.height > limits.MAX_PIXELS:
                return None
            image.draft(None, (_SIDE, _SIDE))
            pixels = colour.to_eight_bit(image)
            return colour.to_srgb(pixels.reduce(max(1, min(pixels.size) // _SIDE)), None)
    except Exception:  # Decoders raise nearly every type on bad input.
        return None


def plain_thumbnails(block: Exif) -> Iterator[Image.Image]:
    """Scanners and early cameras store EXIF thumbnails without compression."""
    for page in block.pages[1:]:
        size, mode = (page.integer(_WIDTH), page.integer(_HEIGHT)), page.integer(_PHOTOMETRIC)
        if page.integer(_COMPRESSION) == 1 and mode in _PLAIN_MODES and all(size):
            pixels = block.data[page.integer(_STRIPS) :]
            if len(pixels) >= size[0] * size[1] * Image.getmodebands(_PLAIN_MODES[mode]):
                yield Image.frombytes(_PLAIN_MODES[mode], size, pixels)


def _end(block: bytes, start: int) -> int | None:
    if block.startswith(jpeg.MAGIC, start):
        return jpeg.split(block, start)[1]
    if block.startswith(png.MAGIC, start):
        return png.split(block, start)[1]
    if block.startswith(b"RIFF", start):
        return start + 8 + int.from_bytes(block[start + 4 : start + 8], "little")
    return None
