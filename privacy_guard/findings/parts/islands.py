"""Photos that have no straight sides to be found by: they are told by their shading."""

from collections.abc import Iterator, Sequence

import numpy as np

from privacy_guard.findings.parts.patch import Patch
from privacy_guard.findings.parts.shading import CELL, Shading

_PLAIN_RANGE = 3
_LEAST_PLAIN = 0.15
_LEAST_PLAIN_AROUND = 0.6
_LEAST_FILLED = 0.45
_MOST_STRETCHED = 3
# A blurred or graded ground stays under this range in a cell.
_SHARP_RANGE = 14
_LEAST_SHARP = 0.35


def find_islands(shading: Shading, least: int) -> Iterator[Patch]:
    plain = shading.range <= _PLAIN_RANGE
    if plain.mean() < _LEAST_PLAIN:
        return
    shaded = shading.shaded
    for left, top, right, bottom in _blocks(shaded, least):
        short, long = sorted((right - left, bottom - top))
        inside = np.s_[top:bottom, left:right]
        near = plain[max(top - 1, 0) : bottom + 1, max(left - 1, 0) : right + 1]
        far = plain[max(top - 3, 0) : bottom + 3, max(left - 3, 0) : right + 3]
        is_alone = far.sum() - near.sum() >= _LEAST_PLAIN_AROUND * 8 * (short + long) / 2
        if is_alone and shaded[inside].mean() >= _LEAST_FILLED:
            yield Patch.between(left, top, right, bottom).scaled(CELL)


def find_remnants(shading: Shading, least: int, found: Sequence[Patch]) -> Iterator[Patch]:
    """Blocks of sharp detail that no photo found so far accounts for."""
    sharp = shading.shaded & (shading.range >= _SHARP_RANGE)
    y, x = (np.indices(sharp.shape) + 0.5) * CELL
    for patch in found:
        sharp &= ~patch.holds(x, y)
    for left, top, right, bottom in _blocks(sharp, least):
        if sharp[top:bottom, left:right].mean() >= _LEAST_SHARP:
            yield Patch.between(left, top, right, bottom).scaled(CELL)


def _blocks(cells: np.ndarray, least: int) -> Iterator[tuple[int, int, int, int]]:
    """The boxes of connected cells that have the size and the shape of a photo."""
    # Keeping only squares of four cells drops captions and outlines, which would join the photos.
    solid = cells[:-1, :-1] & cells[1:, :-1] & cells[:-1, 1:] & cells[1:, 1:]
    for left, top, right, bottom in _components(solid):
        short, long = sorted((right + 1 - left, bottom + 1 - top))
        if short * CELL >= least and long <= _MOST_STRETCHED * short:
            yield left, top, right + 1, bottom + 1


def _components(mask: np.ndarray) -> list[tuple[int, int, int, int]]:
    """The box around each set of flags that touch."""
    rows, changes = np.nonzero(np.diff(mask, axis=1, prepend=False, append=False))
    runs = np.column_stack([rows[::2], changes[::2], changes[1::2]]).tolist()
    parents = list(range(len(runs)))

    def root(run: int) -> int:
        while parents[run] != run:
            parents[run] = parents[parents[run]]
            run = parents[run]
        return run

    first = 0
    for number, (row, start, end) in enumerate(runs):
        while (runs[first][0], runs[first][2]) < (row - 1, start):
            first += 1
        for above in range(first, number):
            if runs[above][0] == row or runs[above][1] > end:
                break
            parents[root(above)] = root(number)

    boxes: dict[int, tuple[int, int, int, int]] = {}
    for number, (row, start, end) in enumerate(runs):
        left, top, right, _ = boxes.get(root(number), (start, row, end, row))
        boxes[root(number)] = min(left, start), top, max(right, end), row + 1
    return list(boxes.values())
