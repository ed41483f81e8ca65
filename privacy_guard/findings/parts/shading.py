"""Which cells of a picture are shaded like a photo, as opposed to flat, written or drawn."""

from functools import cached_property

import numpy as np
from PIL import Image

from privacy_guard.arrays import Floats
from privacy_guard.findings.parts.patch import Patch

CELL = 6

# Brightness is out of 255. A cell whose range is smaller than this is flat.
_LEAST_RANGE = 5
# Letters and lines stand on a plain ground, so many of their cell's pixels are at one extreme.
_MOST_AT_AN_EXTREME = 0.3
_LEAST_SHADED = 0.25
_LEAST_SPREAD = 8
_SAMPLES = 20


class Shading:
    def __init__(self, picture: Image.Image) -> None:
        self.grey = np.asarray(picture.convert("L"))
        rows, columns = (length // CELL for length in self.grey.shape)
        cells = self.grey[: rows * CELL, : columns * CELL].reshape(rows, CELL, columns, CELL)
        self._pixels = cells.transpose(1, 3, 0, 2).reshape(CELL * CELL, rows, columns)
        self._darkest, self._lightest = self._pixels.min(axis=0), self._pixels.max(axis=0)
        self.range = self._lightest - self._darkest

    @cached_property
    def shaded(self) -> np.ndarray:
        """One flag for each cell."""
        slack = self.range // 20
        dark = (self._pixels - self._darkest <= slack).sum(axis=0, dtype=np.uint8)
        light = (self._lightest - self._pixels <= slack).sum(axis=0, dtype=np.uint8)
        drawn = np.maximum(dark, light) > _MOST_AT_AN_EXTREME * CELL * CELL
        shaded: np.ndarray = (self.range >= _LEAST_RANGE) & ~drawn
        return shaded

    def at(self, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        """Whether these points are shaded."""
        rows, columns = self.shaded.shape
        row, column = (y // CELL).clip(0, rows - 1), (x // CELL).clip(0, columns - 1)
        flags: np.ndarray = self.shaded[row.astype(int), column.astype(int)]
        return flags

    def share(self, *edges: np.ndarray) -> Floats:
        """How much of each box is shaded. The edges are left, top, right and bottom, in pixels."""
        rows, columns = self.shaded.shape
        left, top, right, bottom = (np.rint(edge / CELL).astype(int) for edge in edges)
        left, top = left.clip(0, columns - 1), top.clip(0, rows - 1)
        right, bottom = right.clip(left + 1, columns), bottom.clip(top + 1, rows)
        sums = self._sums
        count = sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]
        share: Floats = count / ((right - left) * (bottom - top))
        return share

    @cached_property
    def _sums(self) -> np.ndarray:
        return np.pad(self.shaded, (1, 0)).cumsum(axis=0).cumsum(axis=1)

    def is_photo(self, patch: Patch) -> bool:
        x, y = patch.points(_SAMPLES)
        if self.at(x, y).mean() < _LEAST_SHADED:
            return False
        # A scanner's bed is shaded by its noise, but is the same all over.
        height, width = self.grey.shape
        greys = self.grey[y.clip(0, height - 1).astype(int), x.clip(0, width - 1).astype(int)]
        return bool(greys.std() >= _LEAST_SPREAD)
