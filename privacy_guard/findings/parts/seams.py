"""Seams: straight lines along which the colour jumps, pixel for pixel."""

import numpy as np

from privacy_guard.arrays import Floats

# A jump is this much larger, out of 255, than the steps beside it.
_JUMP, _CLEAR_JUMP = 3, 12
# A line's support is the share of it that jumps. Where both sides are flat and alike, as with a
# white sky on a white page, a stretch counts only this much against it.
_FLAT_WEIGHT = 0.4
_LINE_SUPPORT = 0.65
_BLOCK = 8
_LINES_PER_SQUARE, _MOST_LINES = 36, 500


class Seams:
    """The rows of a picture that hold a long run of jumps, and its top and bottom.

    A `line` is a place in `at`, and `start` and `end` are columns. All may be arrays.
    """

    def __init__(self, planes: np.ndarray, least: int, askew: bool) -> None:
        _, height, width = planes.shape
        steps = np.zeros((height + 7, width), np.uint8)
        above, below = planes[:, :-1], planes[:, 1:]
        steps[4:-4] = (np.maximum(above, below) - np.minimum(above, below)).max(axis=0)
        # Resizing spreads a seam over two rows, so it is compared with rows two and three away.
        pairs = np.maximum(steps[:-1], steps[1:])
        calm = np.minimum((pairs[:-5] >> 1) + (pairs[5:] >> 1), 150)
        jumps = steps[3:-3] > calm + (calm >> 1) + _JUMP
        if askew:
            jumps[1:] |= jumps[:-1].copy()

        at = self.at = np.array([0, *_best_rows(jumps, least), height])
        self.is_border = (at == 0) | (at == height)
        step = np.maximum(pairs[at + 2], pairs[at + 3]).astype(np.float32)
        found, flat = jumps[at], step <= 1
        found[self.is_border], flat[self.is_border] = not askew, False
        self._jumps = _running(found)
        self._weights = _running(np.where(flat & ~found, _FLAT_WEIGHT, 1))
        before, after = pairs[at].astype(np.float32), pairs[at + 5].astype(np.float32)
        traits = [step > 2 * np.maximum(before, after) + _CLEAR_JUMP, np.log1p(step)]
        self._traits = _running(np.stack([*traits, np.log1p(before), np.log1p(after)]))

    def support(self, line: np.ndarray, start: np.ndarray, end: np.ndarray) -> Floats:
        corner = (end - start) // 16  # Corners are often rounded.
        start, end = start + corner, end - corner
        jumps = self._jumps[line, end] - self._jumps[line, start]
        support: Floats = jumps / (self._weights[line, end] - self._weights[line, start])
        return support

    def traits(self, line: np.ndarray, start: np.ndarray, end: np.ndarray) -> Floats:
        """(6, lines): its support, and that from border to border, as in a grid; its share of
        clear jumps; and the steps on it, before it and after it.
        """
        throughout = self._jumps[line, -1] / self._weights[line, -1]
        means = (self._traits[:, line, end] - self._traits[:, line, start]) / (end - start)
        return np.vstack([self.support(line, start, end), throughout, means])

    def best_between(
        self, first: np.ndarray, last: np.ndarray, start: np.ndarray, end: np.ndarray
    ) -> Floats:
        """The traits of the best line that is well inside each rectangle, or zeros."""
        low, high = self.at[first, None], self.at[last, None]
        margin = np.maximum((high - low) // 25, 4)
        # No rectangle is long enough to hold most of a long screenshot's lines.
        reach = np.arange((last - first).max(initial=1))
        lines = np.minimum(first[:, None] + reach, last[:, None])
        inside = (self.at[lines] > low + margin) & (self.at[lines] < high - margin)
        support = self.support(lines, start[:, None], end[:, None]) * inside
        best = lines[np.arange(len(lines)), support.argmax(axis=1)]
        traits: Floats = self.traits(best, start, end) * inside.any(axis=1)
        return traits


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
    most = min(round(_LINES_PER_SQUARE * max(height / width, 1)), _MOST_LINES)
    best = np.argsort(-lengths, kind="stable")[:most]
    return sorted(best[lengths[best] > 0].tolist())


def _running(values: np.ndarray) -> Floats:
    sums = np.zeros((*values.shape[:-1], values.shape[-1] + 1), np.float32)
    np.cumsum(values, axis=-1, out=sums[..., 1:])
    return sums
