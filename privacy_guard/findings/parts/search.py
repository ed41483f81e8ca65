"""The photos inside a view: which of the rectangles and islands in it are worth judging."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from PIL import Image

from privacy_guard.findings.parts.islands import find_islands
from privacy_guard.findings.parts.patch import Patch
from privacy_guard.findings.parts.seams import Rectangle, find_rectangles
from privacy_guard.findings.parts.shading import Shading
from privacy_guard.findings.parts.slants import find_slants

_WORKING_SIDE = 384
_MOST_PIXELS = 6_000_000
_LEAST_SIDE = 64
# Shares of the picture's short side.
_SHORTEST = 0.09
_ICON_IF_TALL, _ICON_IF_WIDE = 0.17, 0.13
# In the file's own pixels.
_ICON_PIXELS, _LEAST_PIXELS = 110, 48
_SHEET_SHARE = 0.3
# A photo that fills this much of the view is the view.
_NEARLY_ALL = 0.85
_MOST_SLANTS = 10
_MOST_FRUITLESS_SLANTS = 2
_SAMPLES = 14


def find_photos(picture: Image.Image, short_side: int) -> list[Patch]:
    """In the pixels of `picture`, the largest first. `short_side` is in those of the file."""
    scale = min(
        _WORKING_SIDE / min(picture.size), math.sqrt(_MOST_PIXELS / math.prod(picture.size))
    )
    scale = scale if scale < 0.75 else 1
    width, height = (round(length * scale) for length in picture.size)
    short = min(width, height)
    if short < _LEAST_SIDE:
        return []
    working = picture if scale == 1 else picture.resize((width, height), Image.Resampling.BOX)
    pixel = short / short_side
    least = round(max(_SHORTEST * short, _LEAST_PIXELS * pixel, 16))

    shading = Shading(working)
    found = _chosen(find_rectangles(working, least), shading, [])
    fruitless = 0
    for slant in find_slants(Image.fromarray(shading.grey))[:_MOST_SLANTS]:
        more = _chosen(list(_askew(working, slant, least)), shading, found)
        found += more
        if (fruitless := 0 if more else fruitless + 1) == _MOST_FRUITLESS_SLANTS:
            break
    for island in find_islands(shading, least):
        if _covered(island, found, shading) < 0.5 and shading.is_photo(island):
            found.append(island)

    found = [patch for patch in found if patch.area < _NEARLY_ALL * width * height]
    icon = max((_ICON_IF_TALL if height > width else _ICON_IF_WIDE) * short, _ICON_PIXELS * pixel)
    # Small photos that fill much of a picture are a contact sheet, and not profile pictures.
    if sum(patch.area for patch in found if patch.area < icon**2) < _SHEET_SHARE * width * height:
        found = [patch for patch in found if patch.area >= icon**2]
    return [patch.scaled(1 / scale) for patch in sorted(found, key=lambda patch: -patch.area)]


def _askew(picture: Image.Image, slant: float, least: int) -> Iterator[Rectangle]:
    level = picture.rotate(slant, Image.Resampling.BILINEAR, expand=True)
    cos, sin = math.cos(math.radians(slant)), math.sin(math.radians(slant))
    for each in find_rectangles(level, round(1.5 * least), askew=True):
        across, down = each.patch.x - level.width / 2, each.patch.y - level.height / 2
        x = picture.width / 2 + across * cos - down * sin
        y = picture.height / 2 + across * sin + down * cos
        patch = Patch(x, y, each.patch.width, each.patch.height, slant)
        yield Rectangle(patch, each.support, each.crossed)


def _chosen(rectangles: list[Rectangle], shading: Shading, known: Sequence[Patch]) -> list[Patch]:
    """Those that show a photo which no better one shows."""
    kept = list(known)
    for each in sorted(rectangles, key=_merit, reverse=True):
        patch = each.patch
        if not shading.is_photo(patch):
            continue
        # What lies on a far larger photo is an inset, if its sides leave no doubt.
        is_sure = each.support >= 0.85
        rivals = [other for other in kept if not is_sure or other.area < 3 * patch.area]
        if _covered(patch, rivals, shading) < 0.6:
            kept.append(patch)
    return kept[len(known) :]


def _merit(each: Rectangle) -> float:
    return each.support - 1.5 * max(each.crossed - 0.55, 0) + 0.03 * math.log(each.patch.area)


def _covered(patch: Patch, others: Sequence[Patch], shading: Shading) -> float:
    """The share of what it shows that the others show too."""
    x, y = patch.points(_SAMPLES)
    shaded, taken = shading.at(x, y), np.zeros(x.shape, bool)
    for other in others:
        reach = (patch.width + patch.height + other.width + other.height) / 2
        if math.hypot(patch.x - other.x, patch.y - other.y) < reach:
            taken |= other.holds(x, y)
    return float((taken & shaded).sum() / max(shaded.sum(), 1))
