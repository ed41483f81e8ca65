"""A line of text that was read."""

from dataclasses import dataclass, field

from privacy_guard.arrays import Floats
from privacy_guard.findings.text.strips import Strip
from privacy_guard.report import Box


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
