"""Fill areas with a solid colour, which unlike a blur can't be undone."""

import math
from collections.abc import Iterable

from PIL import Image

from privacy_guard.errors import UnreadableError
from privacy_guard.report import Box, Cover

# Lossy formats code blocks of pixels together, so traces of a detail ring through its whole block,
# and its colour is then smoothed a little way into the next.
_BLEED = 2
_BLACK = {"RGBA": (0, 0, 0, 255), "LA": (0, 255), "CMYK": (0, 0, 0, 255)}


def inside_picture(covers: Iterable[Cover]) -> list[Cover]:
    """Each cover once, with its corners in order. One that covers nothing is left out."""
    kept = []
    for box, frame in covers:
        if any(math.isnan(edge) for edge in box):
            raise UnreadableError("cover_invalid")
        left, right = sorted(min(max(x, 0.0), 1.0) for x in (box.left, box.right))
        top, bottom = sorted(min(max(y, 0.0), 1.0) for y in (box.top, box.bottom))
        if left < right and top < bottom:
            kept.append(Cover(Box(left, top, right, bottom), frame))
    return list(dict.fromkeys(kept))


def cover(
    image: Image.Image, boxes: Iterable[Box], turn: Image.Transpose | None, block: int
) -> None:
    """`image` is as stored, and `turn` makes it upright. `block` is 1 for a lossless format."""
    for box in boxes:
        left, top, right, bottom = _unturned(box, turn)
        x0, x1 = _span(left, right, image.width, block)
        y0, y1 = _span(top, bottom, image.height, block)
        image.paste(_BLACK.get(image.mode, 0), (x0, y0, x1, y1))


def _span(start: float, end: float, size: int, block: int) -> tuple[int, int]:
    bleed = _BLEED if block > 1 else 0
    # Rounding first keeps 0.1 × 640 from reaching into the next pixel.
    first, last = (round(edge * size, 6) / block for edge in (start, end))
    return max(0, math.floor(first) * block - bleed), min(size, math.ceil(last) * block + bleed)


def _unturned(box: Box, turn: Image.Transpose | None) -> Box:
    left, top, right, bottom = box
    kinds = Image.Transpose
    if turn in (kinds.FLIP_LEFT_RIGHT, kinds.ROTATE_180, kinds.ROTATE_270, kinds.TRANSVERSE):
        left, right = 1 - right, 1 - left
    if turn in (kinds.FLIP_TOP_BOTTOM, kinds.ROTATE_180, kinds.ROTATE_90, kinds.TRANSVERSE):
        top, bottom = 1 - bottom, 1 - top
    if turn in (kinds.TRANSPOSE, kinds.TRANSVERSE, kinds.ROTATE_90, kinds.ROTATE_270):
        return Box(top, left, bottom, right)
    return Box(left, top, right, bottom)
