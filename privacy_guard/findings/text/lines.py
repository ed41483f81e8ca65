"""Lines of text that were read, and what stands beside them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from privacy_guard.arrays import Floats
from privacy_guard.findings.text.passage import Passage
from privacy_guard.findings.text.strips import Strip
from privacy_guard.report import Box

# All in heights of the line that is being looked from.
_ROW_GAP = 3.5
_LABEL_LEFT = 20.0
_LABEL_ABOVE = 2.8
_NEAR = 3.2


@dataclass(frozen=True)
class Line:
    text: str = field(repr=False)
    strip: Strip
    cells: Floats
    """(characters, 4, 2): the corners of each character, in pixels."""
    pale: bool


def box_around(points: Floats, size: tuple[int, int]) -> Box:
    fractions = (points.reshape(-1, 2) / size).clip(0, 1)
    return Box(*fractions.min(axis=0).tolist(), *fractions.max(axis=0).tolist())


def passages(lines: Sequence[Line]) -> Iterator[tuple[Passage, Floats]]:
    """Each row of several lines and then each line, with its cells.

    A card number or an address often comes apart at its wide gaps.
    """
    if not lines:
        return
    corners = np.array([line.strip.corners() for line in lines])
    alongs = np.array([line.strip.along for line in lines])
    alone, following = [], {}
    for index, line in enumerate(lines):
        strip = line.strip
        seen = (corners - strip.point(0, 0.5)) @ np.column_stack([strip.along, strip.down])
        start, stop = (f(seen[..., 0], axis=1) / strip.height for f in (np.min, np.max))
        below = seen[..., 1].mean(axis=1) / strip.height
        end = strip.length / strip.height
        others = (alongs @ strip.along > 0.9) & (np.arange(len(lines)) != index)
        level = others & (abs(below) < 0.5)
        stacked = others & (start < end + 1) & (stop > -1)

        left = _nearest(-stop, level & (start < 0) & (stop > -_LABEL_LEFT))
        above = _nearest(-below, stacked & (below < -0.5) & (below > -_LABEL_ABOVE))
        for right in _nearest(start, level & (start > end - 1) & (start < end + _ROW_GAP)):
            if start[right] > 0:
                following[index] = right
        near = others & (abs(below) < _NEAR) & (start < end + _ROW_GAP) & (stop > -_ROW_GAP)
        labels = tuple(lines[i].text for i in left + above)
        around = "\n".join(lines[i].text for i in np.flatnonzero(near).tolist())
        alone.append(Passage(line.text, labels, around, line.pale))

    for first in sorted(following.keys() - following.values()):
        row = [first]
        while row[-1] in following and following[row[-1]] not in row:
            row.append(following[row[-1]])
        # The space that joins two lines takes the cell of the character before it.
        cells = np.concatenate(
            [part for i in row for part in (lines[i].cells, lines[i].cells[-1:])]
        )
        text = " ".join(lines[i].text for i in row)
        around = "\n".join(alone[i].around for i in row)
        pale = any(lines[i].pale for i in row)
        yield Passage(text, alone[first].labels, around, pale, joined=True), cells
    yield from zip(alone, (line.cells for line in lines), strict=True)


def _nearest(distances: Floats, allowed: np.ndarray) -> list[int]:
    return [int(np.where(allowed, distances, np.inf).argmin())] if allowed.any() else []
