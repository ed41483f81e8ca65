"""Read the strips of text that were found in a picture."""

import os
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

import numpy as np

from privacy_guard.arrays import Floats, Pixels
from privacy_guard.findings.text.lines import Line
from privacy_guard.findings.text.strips import Strip, find_in_rows
from privacy_guard.networks.ocr import LINE_HEIGHT, Ocr, Reading

_THREADS = min(os.cpu_count() or 1, 4)
_READABLE = 0.7
_CLEAR = 0.92
# In a strip's heights: shorter ones are icons, and only longer ones can be lines run together.
_ICON, _PARAGRAPH = 1.2, 2.5
# Characters to a strip's height. Outside this, what was read does not fit the strip.
_USUAL_DENSITY = (1.0, 5.6)
_CLOSE_ENOUGH = 0.8
# In the pixels that the detector sees. A shred is too low to be a whole line.
_SHRED, _TALLEST_PARAGRAPH, _CONTEXT = 7, 120, 12
# Lines in which every character counts, and how many pixels each then gets.
_EXACT = re.compile(r"\d{4}.*\d{3}|\d{3}.*\d{4}|[A-Z]{2}\d\d|<<")
_RUN = re.compile(r"(\d)\1{3}")
_NUMBER = re.compile(r"\d{3}")
_ROOM, _ROOM_IN_A_RUN = 22, 30
# The faintest ink, out of 255, that is not taken for the hint in an empty field.
_PALE = 150
# How many unclear strips are tried in a mirror, and how many of their heights.
_BEYOND_DOUBT, _MIRROR_TRIALS, _TRIAL_LENGTH = 0.98, 3, 8
_PROMISING, _LEAD, _FAVOUR = 0.85, 0.01, 1.15


@dataclass(frozen=True)
class Piece:
    """A strip of a picture, and what was read in it."""

    strip: Strip
    line: Line | None = None
    """None if it could not be read. A mirrored one has its place in the picture's mirror image."""
    confidence: float = 0
    is_mirrored: bool = False

    @property
    def merit(self) -> float:
        return len(self.line.text) * self.confidence**4 if self.line else 0

    def moved(self, by: Floats) -> Piece:
        line, step = self.line, by * (-1 if self.is_mirrored else 1, 1)
        line = line and replace(line, strip=line.strip.moved(step), cells=line.cells + step)
        return replace(self, strip=self.strip.moved(by), line=line)


def read_strips(ocr: Ocr, pixels: Pixels, strips: Sequence[Strip], scale: float = 1) -> list[Piece]:
    """`scale` is the one at which the strips were found.

    In a reduced picture, small lines that stand close run together. Those rows get a closer look.
    """
    pieces = read_as_they_are(ocr, pixels, strips)
    if has_mirrored := _has_mirrored(ocr, pixels, pieces):
        pieces = _either_way(ocr, pixels, pieces)
    doubtful = np.zeros(len(pixels), bool)
    for piece in pieces:
        if scale < _CLOSE_ENOUGH and _may_be_several(strip := piece.strip, piece.line, scale):
            rows = strip.corners()[:, 1]
            doubtful[max(int(rows.min() - strip.height), 0) : int(rows.max() + strip.height)] = True
    found = find_in_rows(ocr, pixels, min(2 * scale, 1), doubtful, round(_CONTEXT / scale))
    closer = read_as_they_are(ocr, pixels, found)
    if has_mirrored:
        closer = _either_way(ocr, pixels, closer)
    middles = np.array([strip.middle for strip in found]).reshape(-1, 2)

    def is_replaced(strip: Strip) -> bool:
        middle = strip.middle
        is_seen = strip.holds(middles).any() or any(each.holds(middle) for each in found)
        return bool(is_seen and doubtful[int(np.clip(middle[1], 0, len(pixels) - 1))])

    return [piece for piece in pieces if not is_replaced(piece.strip)] + closer


def read_as_they_are(ocr: Ocr, pixels: Pixels, strips: Sequence[Strip]) -> list[Piece]:
    """One piece for each strip, with no look in the mirror and no closer look."""
    if not strips:
        return []
    ocr.load_reader()
    with ThreadPoolExecutor(_THREADS) as pool:
        return list(pool.map(lambda strip: _read(ocr, pixels, strip), strips))


def _has_mirrored(ocr: Ocr, pixels: Pixels, pieces: Sequence[Piece]) -> bool:
    """Tries the start of the longest strips that gave no clear reading."""
    unclear = [p for p in pieces if _heights(p.strip) > _PARAGRAPH and not _is_clear(p)]
    for piece in sorted(unclear, key=lambda each: -each.strip.length)[:_MIRROR_TRIALS]:
        strip = piece.strip if piece.strip.along[0] >= 0 else piece.strip.upside_down()
        start = replace(strip, length=min(strip.length, _TRIAL_LENGTH * strip.height))
        cut = start.cut(pixels, LINE_HEIGHT)
        for way in (cut[:, ::-1], cut[::-1])[: 1 + _is_steep(strip)]:
            seen = ocr.read(way)
            if len(seen.text) > 3 and seen.confidence > max(piece.confidence + _LEAD, _PROMISING):
                return True
    return False


def _is_clear(piece: Piece) -> bool:
    """Mirrored digits look much like other digits, so a number must be read more surely."""
    has_number = piece.line and _NUMBER.search(piece.line.text)
    return piece.confidence > (_BEYOND_DOUBT if has_number else _CLEAR)


def _either_way(ocr: Ocr, pixels: Pixels, pieces: Sequence[Piece]) -> list[Piece]:
    """Each piece the way it reads best: a selfie's caption is not mirrored, but its scene is."""
    strips = [piece.strip.mirrored(pixels.shape[1]) for piece in pieces]
    others = read_as_they_are(ocr, np.ascontiguousarray(pixels[:, ::-1]), strips)
    # "808" reads the same both ways, so it goes with most of the text.
    is_most = sum(each.merit for each in others) > sum(each.merit for each in pieces)
    favour = _FAVOUR if is_most else 1 / _FAVOUR
    return [
        replace(other, strip=piece.strip, is_mirrored=True)
        if other.merit * favour > piece.merit
        else piece
        for piece, other in zip(pieces, others, strict=True)
    ]


def _heights(strip: Strip) -> float:
    return strip.length / strip.height


def _is_steep(strip: Strip) -> bool:
    return bool(abs(strip.along[1]) > 0.7)


def _may_be_several(strip: Strip, line: Line | None, scale: float) -> bool:
    if line and len(line.text) > 2 and strip.height * scale < _SHRED:
        return True
    heights = _heights(strip)
    fits = line and _USUAL_DENSITY[0] < len(line.text) / heights < _USUAL_DENSITY[1]
    return not fits and heights > _PARAGRAPH and strip.height * scale < _TALLEST_PARAGRAPH


def _read(ocr: Ocr, pixels: Pixels, strip: Strip) -> Piece:
    if _heights(strip) < _ICON:
        return Piece(strip)
    cut = strip.cut(pixels, LINE_HEIGHT)
    reading = ocr.read(cut)
    # A strip's shape doesn't tell which way up its text is.
    if reading.confidence < _CLEAR or _is_steep(strip):
        turned = ocr.read(cut[::-1, ::-1])
        if _merit(turned) > _merit(reading):
            reading, strip = turned, strip.upside_down()
    if _EXACT.search(reading.text):
        # Read again with room to spare: a narrow line loses one of two like characters.
        room = _ROOM_IN_A_RUN if _RUN.search(reading.text) else _ROOM
        if (stretch := room * len(reading.text) / cut.shape[1]) > 1.1:
            wide = ocr.read(strip.cut(pixels, LINE_HEIGHT, min(stretch, 2.5)))
            reading = max(wide, reading, key=_merit)
    if reading.confidence < _READABLE or not reading.text.strip():
        return Piece(strip)
    # A character reaches to the middle of each neighbour, so that covering it leaves no edge.
    edges = np.r_[0, reading.places, 1]
    cells = [strip.point(x, y) for x in (edges[:-2], edges[2:]) for y in (0, 1)]
    grey = cut[::2, ::2].mean(axis=2)
    ink = np.percentile(abs(grey - np.median(grey)), 99)
    line = Line(reading.text, strip, np.stack(cells, axis=1), pale=bool(ink < _PALE))
    return Piece(strip, line, reading.confidence)


def _merit(reading: Reading) -> float:
    """Text that is the wrong way up gives fewer characters, and less surely."""
    return float(len(reading.text) * reading.confidence**4)
