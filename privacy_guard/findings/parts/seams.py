"""Level rectangles whose sides are seams: lines along which the colour jumps, pixel for pixel."""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from privacy_guard.arrays import Floats
from privacy_guard.findings.parts.patch import Patch

# A jump is this much larger, out of 255, than the steps on its calmer side.
_JUMP = 3
# A side's support is the share of it that jumps. Where both sides are flat and alike, as with a
# white sky on a white page, a stretch counts only this much against it.
_FLAT_WEIGHT = 0.4
_LEAST_SUPPORT = 0.45
# By the number of sides that are seams, since any horizon or door post gives one.
_LEAST_MEAN_SUPPORT = np.array([np.inf, 0.78, 0.72, 0.68, 0.64])
_LINE_SUPPORT = 0.7
_DIVIDING_SUPPORT = 0.85
_BLOCK = 8
_LINES_PER_SQUARE = 40
_MOST_LINES_INSIDE = 7
_MOST_STRETCHED = 4.2


@dataclass(frozen=True)
class Rectangle:
    patch: Patch
    support: float
    """Of its sides, from 0 to 1."""
    crossed: float
    """The support of the best line that runs through it from side to side."""


class _Lines:
    """The rows of a picture that hold a long run of jumps, and its top and bottom."""

    def __init__(self, planes: np.ndarray, least: int, askew: bool) -> None:
        _, height, width = planes.shape
        steps = np.zeros((height + 7, width), np.uint8)
        above, below = planes[:, :-1], planes[:, 1:]
        steps[4:-4] = (np.maximum(above, below) - np.minimum(above, below)).max(axis=0)
        # Resizing spreads a seam over two rows, so it is compared with rows two and three away.
        pairs = np.maximum(steps[:-1], steps[1:])
        calm = np.minimum(np.minimum(pairs[:-5], pairs[5:]), 150)
        jumps = steps[3:-3] > calm + (calm >> 1) + _JUMP
        if askew:
            jumps[1:] |= jumps[:-1].copy()

        self.at = np.array([0, *_best_rows(jumps, least), height])
        flat = np.maximum(pairs[self.at + 2], pairs[self.at + 3]) <= 1
        self.is_border = (self.at == 0) | (self.at == height)
        found = jumps[self.at]
        found[self.is_border], flat[self.is_border] = not askew, False
        self._jumps = _running(found)
        self._weights = _running(np.where(flat & ~found, _FLAT_WEIGHT, 1))

    def support(self, line: np.ndarray, start: np.ndarray, end: np.ndarray) -> Floats:
        corner = (end - start) // 16  # Corners are often rounded.
        start, end = start + corner, end - corner
        jumps = self._jumps[line, end] - self._jumps[line, start]
        support: Floats = jumps / (self._weights[line, end] - self._weights[line, start])
        return support

    def best_between(
        self, first: np.ndarray, last: np.ndarray, start: np.ndarray, end: np.ndarray
    ) -> Floats:
        """The highest support of a line that is well inside each rectangle."""
        low, high = self.at[first, None], self.at[last, None]
        margin = np.maximum((high - low) // 25, 4)
        inside = (self.at > low + margin) & (self.at < high - margin)
        support = self.support(np.arange(len(self.at)), start[:, None], end[:, None])
        best: Floats = (support * inside).max(axis=1)
        return best


def find_rectangles(picture: Image.Image, least: int, askew: bool = False) -> list[Rectangle]:
    """No side is shorter than `least`.

    A picture that is `askew` was turned for this search. Its lines are less exact, and its own
    borders are no sides.
    """
    planes = np.stack([np.asarray(band) for band in picture.split()])
    sideways = np.stack(
        [np.asarray(b.transpose(Image.Transpose.TRANSPOSE)) for b in picture.split()]
    )
    rows, columns = _Lines(planes, least, askew), _Lines(sideways, least, askew)
    # Every pair of lines is tried one way, so that must be the way with the fewer.
    if picture.width > picture.height:
        top, left, bottom, right, support, crossed = _enclosed(columns, rows, least)
    else:
        left, top, right, bottom, support, crossed = _enclosed(rows, columns, least)
    found = np.column_stack([left, top, right, bottom, support, crossed]).tolist()
    return [Rectangle(Patch.between(*row[:4]), *row[4:]) for row in found]


def _enclosed(rows: _Lines, columns: _Lines, least: int) -> tuple[np.ndarray, ...]:
    """Left, top, right, bottom, support and crossing, with one entry for each rectangle."""
    x, y = columns.at, rows.at
    lefts, rights = np.nonzero(x[None] - x[:, None] >= least)
    spans = rows.support(np.arange(len(y)), x[lefts, None], x[rights, None])
    pair, row = np.nonzero(spans >= _LEAST_SUPPORT)
    # Each row that spans a pair of columns is a top, and the next few such rows are its bottoms.
    upper = np.arange(len(pair)).repeat(_MOST_LINES_INSIDE + 1)
    lower = (upper + np.tile(np.arange(_MOST_LINES_INSIDE + 1) + 1, len(pair))).clip(0, len(pair))
    upper, lower = upper[lower < len(pair)], lower[lower < len(pair)]
    left, right, top, bottom = lefts[pair[upper]], rights[pair[upper]], row[upper], row[lower]
    width, height = x[right] - x[left], y[bottom] - y[top]
    fits = (pair[upper] == pair[lower]) & (height >= least)
    fits &= np.maximum(width, height) <= _MOST_STRETCHED * np.minimum(width, height)
    left, right, top, bottom = left[fits], right[fits], top[fits], bottom[fits]

    level, upright = np.stack([top, bottom]), np.stack([left, right])
    sides = np.vstack(
        [rows.support(level, x[left], x[right]), columns.support(upright, y[top], y[bottom])]
    )
    seams = ~np.vstack([rows.is_border[level], columns.is_border[upright]])
    count = seams.sum(axis=0)
    mean, weakest = (sides * seams).sum(axis=0) / count.clip(1), sides.min(axis=0)
    closed = (weakest >= _LEAST_SUPPORT) & (mean >= _LEAST_MEAN_SUPPORT[count])
    left, right, top, bottom = left[closed], right[closed], top[closed], bottom[closed]

    crossed = np.maximum(
        rows.best_between(top, bottom, x[left], x[right]),
        columns.best_between(left, right, y[top], y[bottom]),
    )
    found = x[left], y[top], x[right], y[bottom], ((mean + weakest) / 2)[closed], crossed
    return tuple(each[crossed < _DIVIDING_SUPPORT] for each in found)


def _best_rows(jumps: np.ndarray, least: int) -> list[int]:
    height, width = jumps.shape
    blocks = width // _BLOCK
    # The eight flags of a block are the bytes of one number, which is the quickest way to sum them.
    counts = np.bitwise_count(np.ascontiguousarray(jumps[:, : blocks * _BLOCK]).view(np.uint64))
    reach = min(max(least // _BLOCK + 1, 4), blocks)
    runs = sum(
        (counts[:, i : blocks - reach + 1 + i] for i in range(1, reach)),
        counts[:, : blocks - reach + 1].astype(np.uint16),
    )
    peaks = runs >= _LINE_SUPPORT * reach * _BLOCK
    peaks[1:] &= runs[1:] > runs[:-1]
    peaks[:-1] &= runs[:-1] >= runs[1:]
    lengths = peaks.sum(axis=1)
    lengths[:2] = lengths[-2:] = 0
    best = np.argsort(-lengths, kind="stable")[: round(_LINES_PER_SQUARE * max(height / width, 1))]
    return sorted(best[lengths[best] > 0].tolist())


def _running(values: np.ndarray) -> Floats:
    sums = np.zeros((len(values), values.shape[1] + 1), np.float32)
    np.cumsum(values, axis=1, out=sums[:, 1:])
    return sums
