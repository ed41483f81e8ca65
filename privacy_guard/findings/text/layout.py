"""How the lines of a page stand to each other: rows, labels, table columns and blocks."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from privacy_guard.arrays import Floats
from privacy_guard.findings.text.lines import Line
from privacy_guard.findings.text.passage import Passage

NONE = -1
# All in heights of the line that is being looked from.
_ROW_GAP = 3.5
_LABEL_LEFT = 20.0
_LABEL_ABOVE = 2.8
_NEXT_ROW = 5.0
_WRAPPED = 2.0
_NEAR = 3.2
_MOST_AROUND = 40


class Neighbours(NamedTuple):
    """Places in the list of lines, or `NONE`."""

    left: int
    above: int
    head: int
    """The top of its column, if it is in a table."""
    right: int
    below: int


class Layout:
    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        self.neighbours: list[Neighbours] = []
        self.wraps: dict[int, int] = {}
        """For a line, the one in which its text may go on."""
        self._following: dict[int, int] = {}
        self._near: list[list[int]] = []
        self._corners = np.array([line.strip.corners() for line in lines])
        self._alongs = np.array([line.strip.along for line in lines])
        self._heights = np.array([line.strip.height for line in lines])
        for index in range(len(lines)):
            self._look_from(index)
        self._find_heads()

    def _look_from(self, index: int) -> None:
        strip = self.lines[index].strip
        seen = (self._corners - strip.point(0, 0.5)) @ np.column_stack([strip.along, strip.down])
        seen /= strip.height
        start, stop = seen[..., 0].min(axis=1), seen[..., 0].max(axis=1)
        lower, end = seen[..., 1].mean(axis=1), strip.length / strip.height
        others = self._alongs @ strip.along > 0.9
        others[index] = False
        level = others & (abs(lower) < 0.5)
        stacked = others & (start < end + 1) & (stop > -1)

        left = _nearest(-stop, level & (start < 0) & (stop > -_LABEL_LEFT))
        right = _nearest(start, level & (start > max(end - 1, 0)) & (start < end + _LABEL_LEFT))
        above = _nearest(-lower, stacked & (lower < -0.5) & (lower > -_LABEL_ABOVE))
        upper = _nearest(-lower, stacked & (lower < -0.5) & (lower > -_NEXT_ROW))
        below = _nearest(lower, stacked & (lower > 0.5) & (lower < _LABEL_ABOVE))
        self.neighbours.append(Neighbours(left, above, upper, right, below))
        if right != NONE and start[right] < end + _ROW_GAP:
            self._following[index] = right
        if below != NONE and lower[below] < _WRAPPED and start[below] < 1:
            is_like = 0.7 < self._heights[below] / strip.height < 1.4
            if is_like and below not in self.wraps.values():
                self.wraps[index] = below
        near = others & (abs(lower) < _NEAR) & (start < end + _ROW_GAP) & (stop > -_ROW_GAP)
        self._near.append(np.flatnonzero(near)[:_MOST_AROUND].tolist())

    def _find_heads(self) -> None:
        """So far, `head` is only the next line up. A column goes on while its cells are in rows."""
        cells = {i for i, n in enumerate(self.neighbours) if (n.left, n.right) != (NONE, NONE)}
        ups = {i: self.neighbours[i].head for i in cells if self.neighbours[i].head in cells}
        for index, each in enumerate(self.neighbours):
            column = _chain(index, ups)
            self.neighbours[index] = each._replace(head=column[-1] if len(column) > 1 else NONE)

    def blocks(self) -> list[list[int]]:
        """Every line once, among those that wrap into each other."""
        blocks = _chains(self.wraps)
        placed = {index for block in blocks for index in block}
        return sorted(blocks + [[i] for i in range(len(self.lines)) if i not in placed])

    def passage(self, index: int) -> Passage:
        line, beside = self.lines[index], self.neighbours[index]
        labels = tuple(self.lines[i].text for i in (beside.left, beside.above) if i != NONE)
        around = "\n".join(self.lines[i].text for i in self._near[index])
        return Passage(line.text, labels, around, line.pale)

    def rows(self) -> Iterator[list[int]]:
        """A card number or an address often comes apart at its wide gaps."""
        yield from _chains(self._following)

    def joined(self, indices: Sequence[int]) -> Passage:
        """These lines as one, with a space between each two."""
        each = [self.passage(index) for index in indices]
        text, around = " ".join(p.text for p in each), "\n".join(p.around for p in each)
        return Passage(text, each[0].labels, around, any(p.pale for p in each), joined=True)


def _chains(links: dict[int, int]) -> list[list[int]]:
    return [_chain(first, links) for first in sorted(links.keys() - links.values())]


def _chain(first: int, links: dict[int, int]) -> list[int]:
    chain = {first: None}
    while first in links and (first := links[first]) not in chain:
        chain[first] = None
    return list(chain)


def _nearest(distances: Floats, allowed: np.ndarray) -> int:
    return int(np.where(allowed, distances, np.inf).argmin()) if allowed.any() else NONE
