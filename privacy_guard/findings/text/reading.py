"""Read the strips of text that were found in a picture."""

import os
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np

from privacy_guard.arrays import Pixels
from privacy_guard.findings.text.lines import Line
from privacy_guard.findings.text.strips import Strip, find_strips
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
_ROOM, _ROOM_IN_A_RUN = 22, 30
# The faintest ink, out of 255, that is not taken for the hint in an empty field.
_PALE = 150


def read_strips(ocr: Ocr, pixels: Pixels, strips: Sequence[Strip], scale: float = 1) -> list[Line]:
    """`scale` is the one at which the strips were found.

    In a reduced picture, small lines that stand close run together. Those rows get a closer look.
    """
    lines = _read_all(ocr, pixels, strips)
    doubtful = np.zeros(len(pixels), bool)
    for strip, line in zip(strips, lines, strict=True):
        if scale < _CLOSE_ENOUGH and _may_be_several(strip, line, scale):
            rows = strip.corners()[:, 1]
            doubtful[max(int(rows.min() - strip.height), 0) : int(rows.max() + strip.height)] = True

    def is_doubtful(strip: Strip) -> bool:
        return bool(doubtful[int(np.clip(strip.point(0.5, 0.5)[1], 0, len(pixels) - 1))])

    closer, margin = [], round(_CONTEXT / scale)
    for top, bottom in np.flatnonzero(np.diff(doubtful, prepend=False, append=False)).reshape(
        -1, 2
    ):
        start = max(top - margin, 0)
        for strip in find_strips(ocr, pixels[start : bottom + margin], min(2 * scale, 1)):
            moved = replace(strip, corner=strip.corner + np.array([0, start]))
            if top <= moved.point(0.5, 0.5)[1] < bottom:
                closer.append(moved)
    kept = [line for line in lines if line and not is_doubtful(line.strip)]
    return kept + [line for line in _read_all(ocr, pixels, closer) if line]


def _read_all(ocr: Ocr, pixels: Pixels, strips: Sequence[Strip]) -> list[Line | None]:
    if not strips:
        return []
    ocr.load_reader()
    with ThreadPoolExecutor(_THREADS) as pool:
        return list(pool.map(lambda strip: _read(ocr, pixels, strip), strips))


def _may_be_several(strip: Strip, line: Line | None, scale: float) -> bool:
    if line and len(line.text) > 2 and strip.height * scale < _SHRED:
        return True
    heights = strip.length / strip.height
    fits = line and _USUAL_DENSITY[0] < len(line.text) / heights < _USUAL_DENSITY[1]
    return not fits and heights > _PARAGRAPH and strip.height * scale < _TALLEST_PARAGRAPH


def _read(ocr: Ocr, pixels: Pixels, strip: Strip) -> Line | None:
    if strip.length < _ICON * strip.height:
        return None
    cut = strip.cut(pixels, LINE_HEIGHT)
    reading = ocr.read(cut)
    # A strip's shape doesn't tell which way up its text is.
    if reading.confidence < _CLEAR or abs(strip.along[1]) > 0.7:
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
        return None
    # A character reaches to the middle of each neighbour, so that covering it leaves no edge.
    edges = np.r_[0, reading.places, 1]
    cells = [strip.point(x, y) for x in (edges[:-2], edges[2:]) for y in (0, 1)]
    grey = cut[::2, ::2].mean(axis=2)
    ink = np.percentile(abs(grey - np.median(grey)), 99)
    return Line(reading.text, strip, np.stack(cells, axis=1), pale=bool(ink < _PALE))


def _merit(reading: Reading) -> float:
    """Text that is the wrong way up gives fewer characters, and less surely."""
    return float(len(reading.text) * reading.confidence**4)
