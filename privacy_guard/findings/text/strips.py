"""Where the lines of text in a picture are, before any is read."""

from dataclasses import dataclass

import cv2
import numpy as np

from privacy_guard.arrays import Flags, Floats, Pixels
from privacy_guard.networks.ocr import Ocr

_IS_TEXT = 0.3
_SURE = 0.55
# The detector marks a line's core. This restores the rest, in multiples of area over perimeter.
_GROWTH = 1.5
# Rows and columns that repeat the one before are skipped, once this many have been kept.
_KEPT_REPEATS = (6, 16)
_REPEAT_TOLERANCE = 6


@dataclass(frozen=True)
class Strip:
    """A turned rectangle. Seen along its text, `corner` is at the top left."""

    corner: Floats
    along: Floats
    """The unit vector of the reading direction."""
    length: float
    height: float

    @property
    def down(self) -> Floats:
        return np.array([-self.along[1], self.along[0]])

    @property
    def middle(self) -> Floats:
        return self.point(0.5, 0.5)

    def point(self, x: float | Floats, y: float) -> Floats:
        """From fractions of the strip's length and height to the picture's pixels."""
        point: Floats = (
            self.corner
            + np.multiply.outer(x * self.length, self.along)
            + y * self.height * self.down
        )
        return point

    def corners(self) -> Floats:
        return np.array([self.point(x, y) for x in (0, 1) for y in (0, 1)])

    def scaled(self, factor: float) -> Strip:
        return Strip(self.corner * factor, self.along, self.length * factor, self.height * factor)

    def moved(self, by: Floats) -> Strip:
        return Strip(self.corner + by, self.along, self.length, self.height)

    def mirrored(self, width: int) -> Strip:
        """The same place in the mirror image of a picture of that width."""
        x, y = self.point(1, 0)
        return Strip(np.array([width - x, y]), self.along * (1, -1), self.length, self.height)

    def area(self) -> tuple[slice, slice]:
        """The rows and columns of the level rectangle around it."""
        corners = self.corners().round().clip(0).astype(int)
        (left, top), (right, bottom) = corners.min(axis=0), corners.max(axis=0)
        return slice(int(top), int(bottom)), slice(int(left), int(right))

    def holds(self, points: Floats) -> Flags:
        """For one point, or for each of several."""
        seen = (points - self.corner) @ np.column_stack([self.along, self.down])
        return np.asarray(((seen >= 0) & (seen <= (self.length, self.height))).all(axis=-1))

    def upside_down(self) -> Strip:
        return Strip(self.point(1, 1), -self.along, self.length, self.height)

    def cut(self, pixels: Pixels, height: int, stretch: float = 1) -> Pixels:
        """The strip's pixels, level and at the given height."""
        # Cut at full size first: warping alone would skip pixels when it shrinks.
        size = max(round(self.length), 1), max(round(self.height), 1)
        place = np.column_stack([self.along, self.down, self.point(0, 0).round()])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        level = cv2.warpAffine(pixels, place, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
        width = max(round(stretch * height * self.length / self.height), height // 2)
        filter_ = cv2.INTER_AREA if size[1] > height else cv2.INTER_CUBIC
        return np.asarray(cv2.resize(level, (width, height), interpolation=filter_))


def find_strips(ocr: Ocr, pixels: Pixels, scale: float) -> list[Strip]:
    """Looks at the picture reduced by `scale`. Letters need to stay about 4 pixels high."""
    if min(pixels.shape[:2]) * scale < 4:
        return []
    small = np.asarray(cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))
    # Most of a screenshot is blank, and detection costs the same for every pixel.
    rows, columns = _worth_seeing(small, 0), _worth_seeing(small, 1)
    chances = ocr.text_map(small[rows][:, columns])[rows.cumsum() - 1][:, columns.cumsum() - 1]
    cores = (chances > _IS_TEXT).astype(np.uint8)
    strips = []
    for outline in cv2.findContours(cores, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, width, height = cv2.boundingRect(outline)
        area = np.s_[y : y + height, x : x + width]
        if max(width, height) > 4 and chances[area][cores[area] > 0].mean() > _SURE:
            strips.append(_around(np.asarray(outline)).scaled(1 / scale))
    return sorted(strips, key=lambda strip: (strip.corner[1], strip.corner[0]))


def find_in_rows(ocr: Ocr, pixels: Pixels, scale: float, rows: Flags, margin: int) -> list[Strip]:
    """The strips whose middle is in the given rows. The detector sees `margin` more each way."""
    strips = []
    for top, bottom in runs(rows):
        start = max(top - margin, 0)
        for strip in find_strips(ocr, pixels[start : bottom + margin], scale):
            if top <= min(max(strip.middle[1] + start, 0), len(rows) - 1) < bottom:
                strips.append(strip.moved(np.array([0.0, start])))
    return strips


def runs(flags: Flags) -> list[tuple[int, int]]:
    """The start and the stop of each run of set flags."""
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


def _worth_seeing(pixels: np.ndarray, axis: int) -> np.ndarray:
    slices = np.ascontiguousarray(pixels.swapaxes(0, axis)).reshape(pixels.shape[axis], -1)
    changed = np.r_[True, cv2.absdiff(slices[1:], slices[:-1]).max(axis=1) > _REPEAT_TOLERANCE]
    near = np.ones(_KEPT_REPEATS[axis] + 1)
    kept: np.ndarray = np.convolve(changed, near)[len(near) // 2 :][: len(changed)] > 0
    return kept


def _around(outline: np.ndarray) -> Strip:
    middle, (length, height), degrees = cv2.minAreaRect(outline)
    if height > length:
        length, height, degrees = height, length, degrees + 90
    degrees = (degrees + 90) % 180 - 90
    length, height = length + 1, height + 1
    # Level text is cut without blur. A slant that stays within the core's height is noise.
    square = 90 * round(degrees / 90)
    if length * abs(np.sin(np.radians(degrees - square))) < height / 3:
        degrees = square
    margin = _GROWTH * length * height / (length + height)
    length, height = length + margin, height + margin
    along = np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
    centred = Strip(np.add(middle, 0.5), along, length, height)
    return Strip(centred.point(-0.5, -0.5), along, length, height)
