"""Read the strips of text that were found in a picture."""

import os
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from privacy_guard.arrays import Pixels
from privacy_guard.findings.lines import Line
from privacy_guard.findings.strips import Strip
from privacy_guard.networks.ocr import LINE_HEIGHT, Ocr, Reading

_THREADS = min(os.cpu_count() or 1, 4)
_EXACT = re.compile(r"\d{4}.*\d{3}|\d{3}.*\d{4}|[A-Z]{2}\d\d|<<")
_WIDTH_OF_A_CHARACTER = 22
_ICON = 1.2
_READABLE = 0.7
_CLEAR = 0.92
# The faintest ink, out of 255, that is not taken for the hint in an empty field.
_PALE = 150


def read_strips(ocr: Ocr, pixels: Pixels, strips: Sequence[Strip]) -> list[Line]:
    if not strips:
        return []
    ocr.load_reader()
    with ThreadPoolExecutor(_THREADS) as pool:
        return [line for line in pool.map(lambda s: _read(ocr, pixels, s), strips) if line]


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
        stretch = _WIDTH_OF_A_CHARACTER * len(reading.text) / cut.shape[1]
        if stretch > 1.1:
            wide = ocr.read(strip.cut(pixels, LINE_HEIGHT, min(stretch, 2)))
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
