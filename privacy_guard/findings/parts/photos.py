"""The photos inside a view: which of the rectangles and islands in it are worth judging."""

import math
from collections.abc import Sequence

import numpy as np
from PIL import Image

from privacy_guard.findings.parts.islands import find_islands, find_remnants
from privacy_guard.findings.parts.patch import Patch
from privacy_guard.findings.parts.ranking import load_ranking
from privacy_guard.findings.parts.rectangles import Rectangles, find_rectangles
from privacy_guard.findings.parts.shading import Shading
from privacy_guard.findings.parts.slants import find_slants

_WORKING_SIDE = 384
_MOST_PIXELS = 4_000_000
_LEAST_SIDE = 64
# Shares of the picture's short side.
_SHORTEST = 0.09
_ICON_IF_TALL, _ICON_IF_WIDE = 0.17, 0.13
# In the file's own pixels.
_ICON_PIXELS, _LEAST_PIXELS = 110, 48
_SHEET_SHARE = 0.3
# A photo that fills this much of the view is the view.
_NEARLY_ALL = 0.85
_LEAST_CHANCE, _SURE, _BEYOND_DOUBT = 0.1, 0.6, 0.85
_MOST_COVERED = 0.5
_MOST_TRIED = 600
_MOST_SLANTS = 8
# Tilting a long picture makes a huge one. Few of them hold tilted photos.
_LONGEST_TO_TILT = 3000
_MOST_FRUITLESS_SLANTS = 2
_SAMPLES = 14


class Search:
    """Of one picture. `short_side` is in the pixels of its file, and patches in working pixels."""

    def __init__(self, picture: Image.Image, short_side: int) -> None:
        area = math.prod(picture.size)
        scale = min(_WORKING_SIDE / min(picture.size), math.sqrt(_MOST_PIXELS / area))
        self.scale = scale if scale < 0.75 else 1
        width, height = (max(round(length * self.scale), 1) for length in picture.size)
        self.picture = picture.resize((width, height), Image.Resampling.BOX)
        self._pixel = min(width, height) / short_side
        self.least = round(max(_SHORTEST * min(width, height), _LEAST_PIXELS * self._pixel, 16))
        self._shading = Shading(self.picture)

    def rectangles(self, slant: float = 0) -> Rectangles:
        return find_rectangles(self.picture, self.least, slant)

    def slants(self, known: Sequence[Patch]) -> list[float]:
        return find_slants(Image.fromarray(self._shading.grey), known)[:_MOST_SLANTS]

    def evident_photos(self) -> list[Patch]:
        rated = [pair for pair in _rated(self.rectangles()) if pair[0] >= _BEYOND_DOUBT]
        return self._without_icons([patch for _, patch in self._chosen(rated)])

    def photos(self) -> list[Patch]:
        rated = self._chosen(_rated(self.rectangles()))
        fruitless = 0
        sure = [patch for chance, patch in rated if chance >= _SURE]
        for slant in self.slants(sure) if max(self.picture.size) <= _LONGEST_TO_TILT else ():
            rated = self._chosen([*rated, *_rated(self.rectangles(slant))])
            is_used = any(patch.degrees == slant for _, patch in rated)
            if (fruitless := 0 if is_used else fruitless + 1) == _MOST_FRUITLESS_SLANTS:
                break
        found = [patch for _, patch in rated]
        for island in find_islands(self._shading, self.least):
            if self._covered(island, found) < _MOST_COVERED and self._shading.is_photo(island):
                found.append(island)
        most = _NEARLY_ALL * math.prod(self.picture.size)
        found += [p for p in find_remnants(self._shading, self.least, found) if p.area < most]
        return self._without_icons(found)

    def _chosen(self, rated: list[tuple[float, Patch]]) -> list[tuple[float, Patch]]:
        """Those that show a photo which no likelier one shows."""
        kept: list[tuple[float, Patch]] = []
        for chance, patch in sorted(rated, key=lambda pair: -pair[0]):
            if patch.area >= _NEARLY_ALL * math.prod(self.picture.size):
                continue
            # What lies on a far larger photo is an inset, if its sides leave no doubt.
            rivals = [other for _, other in kept if chance < _SURE or other.area < 3 * patch.area]
            if self._covered(patch, rivals) < _MOST_COVERED and self._shading.is_photo(patch):
                kept.append((chance, patch))
        return kept

    def _covered(self, patch: Patch, others: Sequence[Patch]) -> float:
        """The share of what it shows that the others show too."""
        x, y = patch.points(_SAMPLES)
        shaded, taken = self._shading.at(x, y), np.zeros(x.shape, bool)
        for other in others:
            if math.hypot(patch.x - other.x, patch.y - other.y) < patch.reach + other.reach:
                taken |= other.holds(x, y)
        return float((taken & shaded).sum() / max(shaded.sum(), 1))

    def _without_icons(self, found: list[Patch]) -> list[Patch]:
        width, height = self.picture.size
        side = _ICON_IF_TALL * width if height > width else _ICON_IF_WIDE * height
        icon = max(side, _ICON_PIXELS * self._pixel) ** 2
        # Small photos that fill much of a picture are a contact sheet, and not profile pictures.
        if sum(patch.area for patch in found if patch.area < icon) >= _SHEET_SHARE * width * height:
            return found
        return [patch for patch in found if patch.area >= icon]


def find_photos(picture: Image.Image, short_side: int, in_doubt: bool = False) -> list[Patch]:
    """In the pixels of `picture`, the largest first. `short_side` is in those of the file.

    `in_doubt` is for what may well be one photo, whose doors and shelves are no parts.
    """
    if min(picture.size) < _LEAST_SIDE:
        return []
    search = Search(picture, short_side)
    found = search.evident_photos() if in_doubt else search.photos()
    found.sort(key=lambda patch: -patch.area)
    return [patch.scaled(1 / search.scale) for patch in found]


def _rated(rectangles: Rectangles) -> list[tuple[float, Patch]]:
    chances = load_ranking().chances(rectangles.traits)
    best = np.argsort(-chances)[: min((chances >= _LEAST_CHANCE).sum(), _MOST_TRIED)]
    return [(float(chances[row]), Patch(*rectangles.patches[row].tolist())) for row in best]
