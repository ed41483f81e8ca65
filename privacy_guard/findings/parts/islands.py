"""Shaded areas on a plain ground. They are the photos that have no straight sides."""

from collections.abc import Iterator

import numpy as np

from privacy_guard.findings.parts.patch import Patch
from privacy_guard.findings.parts.shading import CELL, Shading

_PLAIN_RANGE = 3
_LEAST_PLAIN = 0.15
_LEAST_PLAIN_AROUND = 0.6
_LEAST_FILLED = 0.45
_MOST_STRETCHED = 3


def find_islands(shading: Shading, least: int) -> Iterator[Patch]:
    plain = shading.range <= _PLAIN_RANGE
    if plain.mean() < _LEAST_PLAIN:
        return
    # Keeping only squares of four cells drops captions and outlines, which would join the photos.
    shaded = shading.shaded
    solid = shaded[:-1, :-1] & shaded[1:, :-1] & shaded[:-1, 1:] & shaded[1:, 1:]
    for left, top, right, bottom in _components(solid):
        right, bottom = right + 1, bottom + 1
        short, long = sorted((right - left, bottom - top))
        if short * CELL < least or long > _MOST_STRETCHED * short:
            continue
        inside = np.s_[top:bottom, left:right]
        near = plain[max(top - 1, 0) : bottom + 1, max(left - 1, 0) : right + 1]
        far = plain[max(top - 3, 0) : bottom + 3, max(left - 3, 0) : right + 3]
        is_alone = far.sum() - near.sum() >= _LEAST_PLAIN_AROUND * 8 * (short + long) / 2
        if is_alone and shaded[inside].mean() >= _LEAST_FILLED:
            yield Patch.between(left, top, right, bottom).scaled(CELL)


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
