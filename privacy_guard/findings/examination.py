"""Findings in what a picture shows: how closely each one is read, and for what."""

import math
from collections.abc import Sequence

import cv2
import numpy as np
from PIL import Image

from privacy_guard.arrays import Pixels
from privacy_guard.errors import UnreadableError
from privacy_guard.findings.codes import find_codes
from privacy_guard.findings.concepts import Concepts
from privacy_guard.findings.text.lines import Line, box_around
from privacy_guard.findings.text.matching import find_in_text
from privacy_guard.findings.text.reading import read_strips
from privacy_guard.findings.text.strips import Strip, find_strips
from privacy_guard.media import limits
from privacy_guard.media.medium import View
from privacy_guard.networks.ocr import Ocr
from privacy_guard.report import Cover, Finding

# The least long side at which a photo is glanced at, and the least short side to read it at.
_GLANCE_SIDE, _READING_SIDE = 800, 2000
# The long side that the detector sees of a photo, at a glance and when it holds text.
_GLANCE_DETECTION, _READING_DETECTION = 640, 1280
# A screenshot's smallest letters still show at half size.
_SCREEN_SCALE = 0.5
_SCREEN_PIXELS = 36_000_000
_FLAT_SHARE = 0.35
# A photo is read closely only if the first, quick look finds this many lines or a number.
_MANY_LINES = 4


class Examination:
    """The text and codes of one file. Give it the views in order."""

    def __init__(self, ocr: Ocr, thorough: bool, watched: Sequence[str] = ()) -> None:
        self.findings: list[Finding] = []
        self.lines: list[Cover] = []
        """Where there is text of any kind, even if it can't be read."""
        self.legible: list[Cover] = []
        self._ocr = ocr
        self._thorough = thorough
        self._watched = watched
        self._previous: tuple[Pixels, list[Line]] | None = None
        self._text_read = 0.0

    def add(self, view: View, concepts: Concepts) -> None:
        flat = _is_flat(view.picture)
        on_page = concepts.is_page or (flat and not concepts.is_sign)
        if flat or view.is_lossless:
            size = view.size
            factor = math.ceil(math.sqrt(math.prod(size) / _SCREEN_PIXELS))
            pixels = _sharp(view, max(min(size) // factor, 1))
            scale = max(_SCREEN_SCALE, _scale_to(pixels, _GLANCE_DETECTION))
            self._read(view, pixels, scale, on_page)
        elif concepts.is_page or self._thorough or self._watched:
            self._read_photo(view, _sharp(view, _READING_SIDE), on_page)
        else:
            self._glance(view)

    def _glance(self, view: View) -> None:
        size = view.size
        small = _sharp(view, math.ceil(_GLANCE_SIDE * min(size) / max(size)))
        native = max(size) / max(small.shape)
        scale = min(_scale_to(small, _GLANCE_DETECTION), _SCREEN_SCALE * native)
        strips = [s for s in find_strips(self._ocr, small, scale) if s.length > 1.5 * s.height]
        codes, unread = find_codes(_grey(small), view.index)
        if not strips and not unread:
            self._keep(view, codes)
            return
        pixels = small if native == 1 else _sharp(view, _READING_SIDE)
        strips = [strip.scaled(len(pixels) / len(small)) for strip in strips]
        lines = read_strips(self._ocr, pixels, strips[: 2 * _MANY_LINES])
        telling = sum(c.isdigit() + 4 * (c in "@:=") for line in lines for c in line.text) >= 4
        if unread:
            codes = find_codes(_grey(pixels), view.index)[0]
        if telling or len(lines) >= _MANY_LINES or len(strips) > 2 * _MANY_LINES:
            self._read_photo(view, pixels, on_page=False)
        else:
            found = find_in_text(lines, _size(pixels), view.index, False, self._watched)
            self._keep(view, codes + found)

    def _read_photo(self, view: View, pixels: Pixels, on_page: bool) -> None:
        side = min(max(max(pixels.shape) * _SCREEN_SCALE, _GLANCE_DETECTION), _READING_DETECTION)
        self._read(view, pixels, _scale_to(pixels, side), on_page)

    def _read(self, view: View, pixels: Pixels, scale: float, on_page: bool) -> None:
        size, unchanged, strips = _size(pixels), [], find_strips(self._ocr, pixels, scale)
        if self._previous and self._previous[0].shape == pixels.shape:
            # In a recording of a screen, most lines are those of the frame before.
            changed = _grey(cv2.absdiff(pixels, self._previous[0])) > 24
            unchanged = [line for line in self._previous[1] if not _touches(line.strip, changed)]
            strips = [strip for strip in strips if _touches(strip, changed)]
        self._text_read += sum(strip.length / strip.height for strip in strips)
        if self._text_read > limits.MAX_TEXT:
            raise UnreadableError("too_much_text")
        lines = unchanged + read_strips(self._ocr, pixels, strips, scale)
        self._previous = pixels, lines
        marked = [*strips, *(line.strip for line in unchanged)]
        self.lines += [Cover(box_around(each.corners(), size), view.index) for each in marked]
        words = (line for line in lines if sum(map(str.isalnum, line.text)) > 1)
        self.legible += [Cover(box_around(line.cells, size), view.index) for line in words]
        self._keep(view, find_in_text(lines, size, view.index, on_page, self._watched))
        self._keep(view, find_codes(_grey(pixels), view.index)[0])

    def _keep(self, view: View, findings: list[Finding]) -> None:
        """What stays in place during an animation is one finding, unless it is to be covered."""
        once = view.is_moment and not self._thorough
        known = {(f.kind, f.box) for f in self.findings if once or f.frame == view.index}
        self.findings += [found for found in findings if (found.kind, found.box) not in known]


def _sharp(view: View, side: int) -> Pixels:
    return np.asarray(view.sharp(side))


def _is_flat(picture: Image.Image) -> bool:
    """Whether a few exact colours fill much of it, as in a screenshot or a scan."""
    sample = picture.resize((64, 64), Image.Resampling.NEAREST)
    counts = sorted(count for count, _ in sample.getcolors(64 * 64) or [])
    return sum(counts[-3:]) > _FLAT_SHARE * 64 * 64


def _touches(strip: Strip, changed: np.ndarray) -> bool:
    corners = strip.corners().clip(0).astype(int)
    (left, top), (right, bottom) = corners.min(axis=0), corners.max(axis=0)
    return bool(changed[top : bottom + 1, left : right + 1].any())


def _scale_to(pixels: Pixels, side: float) -> float:
    return min(side / max(_size(pixels)), 1)


def _size(pixels: Pixels) -> tuple[int, int]:
    return pixels.shape[1], pixels.shape[0]


def _grey(pixels: np.ndarray) -> Pixels:
    return np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY))
