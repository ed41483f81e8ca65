"""Findings in what a picture shows: how closely each one is read, and for what."""

import math
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from privacy_guard.arrays import Pixels
from privacy_guard.findings.codes import find_codes
from privacy_guard.findings.concepts import Concepts
from privacy_guard.findings.screens import find_panels, has_screen_size, is_flat
from privacy_guard.findings.text.legibility import is_understood
from privacy_guard.findings.text.lines import Line, box_around
from privacy_guard.findings.text.reader import Reader
from privacy_guard.findings.text.reading import Piece, read_strips
from privacy_guard.findings.text.strips import find_strips
from privacy_guard.findings.text.understanding import find_in_text
from privacy_guard.media.medium import View
from privacy_guard.networks.ocr import Ocr
from privacy_guard.report import Box, Cover, Finding

# The least long side at which a photo is glanced at, and the least short side to read it at.
_GLANCE_SIDE, _READING_SIDE = 800, 2000
# The long side that the detector sees of a photo, at a glance and when it holds text.
_GLANCE_DETECTION, _READING_DETECTION = 640, 1280
# A screenshot's smallest letters still show at half size.
_SCREEN_SCALE = 0.5
_SCREEN_PIXELS = 36_000_000
# A photo is read closely only if the first, quick look finds this many lines or a number.
_MANY_LINES = 4
# Text on a wallpaper is level, and its strips are lower than this share of the short side.
_LEVEL, _SMALL_PRINT = 0.999, 0.08


class Examination:
    """The text and codes of one file. Give it the views in order."""

    def __init__(self, ocr: Ocr, thorough: bool, watched: Sequence[str] = ()) -> None:
        self.findings: list[Finding] = []
        """In an animation, only for frames with new text. `followed` finds them in the others."""
        self.lines: list[Cover] = []
        """Where there is text of any kind, even if it can't be read."""
        self.legible: list[Cover] = []
        self.understood: set[int] = set()
        """The views that are a screenshot or a document, and whose text could be made out."""
        self.text: list[Line] = []
        """What was read last."""
        self._ocr = ocr
        self._reader = Reader(ocr)
        self._thorough = thorough
        self._watched = watched
        self._was_on_page = False

    def add(self, view: View, concepts: Concepts) -> None:
        flat = is_flat(view.picture)
        on_page = concepts.is_page or (flat and not concepts.is_sign)
        if flat:
            self._read_screen(view, concepts, on_page)
            return
        small = _sharp(view, _glance_side(view.size))
        panels = find_panels(small)
        if panels or view.is_lossless or has_screen_size(view):
            self._read_screen(view, concepts, on_page, panels)
        elif concepts.is_page or self._thorough or self._watched:
            self._read_photo(view, concepts, _sharp(view, _READING_SIDE))
        else:
            self._glance(view, concepts, small)

    def _glance(self, view: View, concepts: Concepts, small: Pixels) -> None:
        native = max(view.size) / max(small.shape)
        scale = min(_scale_to(small, _GLANCE_DETECTION), _SCREEN_SCALE * native)
        strips = [s for s in find_strips(self._ocr, small, scale) if s.length > 1.5 * s.height]
        codes, unread = find_codes(_grey(small), view.index)
        if not strips and not unread:
            self._keep(view, codes)
            return
        pixels = small if native == 1 else _sharp(view, _READING_SIDE)
        strips = [strip.scaled(len(pixels) / len(small)) for strip in strips]
        pieces = read_strips(self._ocr, pixels, strips[: 2 * _MANY_LINES])
        lines = [piece.line for piece in pieces if piece.line]
        telling = sum(c.isdigit() + 4 * (c in "@:=") for line in lines for c in line.text) >= 4
        if telling or len(lines) >= _MANY_LINES or len(strips) > 2 * _MANY_LINES:
            self._read_photo(view, concepts, pixels)
        else:
            self._keep(view, find_codes(_grey(pixels), view.index)[0] if unread else codes)
            self._understand(view, concepts, pieces, _size(pixels), on_page=False)

    def _read_screen(
        self, view: View, concepts: Concepts, on_page: bool, panels: Sequence[Box] = ()
    ) -> None:
        factor = math.ceil(math.sqrt(math.prod(view.size) / _SCREEN_PIXELS))
        pixels = _sharp(view, max(min(view.size) // factor, 1))
        scale = max(_SCREEN_SCALE, _scale_to(pixels, _GLANCE_DETECTION))
        self._read(view, concepts, pixels, scale, on_page, panels, with_faint=True)

    def _read_photo(self, view: View, concepts: Concepts, pixels: Pixels) -> None:
        side = min(max(max(pixels.shape) * _SCREEN_SCALE, _GLANCE_DETECTION), _READING_DETECTION)
        is_page = concepts.is_page
        self._read(view, concepts, pixels, _scale_to(pixels, side), is_page, with_faint=is_page)

    def _read(
        self,
        view: View,
        concepts: Concepts,
        pixels: Pixels,
        scale: float,
        on_page: bool,
        panels: Sequence[Box] = (),
        *,
        with_faint: bool,
    ) -> None:
        size, grey = _size(pixels), _grey(pixels)
        read = self._reader.read_next if view.is_moment else self._reader.read
        text = read(pixels, grey, scale, with_faint)
        for piece in text.pieces:
            if (box := box_around(piece.strip.corners(), size)).area:
                self.lines.append(Cover(box, view.index))
                if piece.line and sum(map(str.isalnum, piece.line.text)) > 1:
                    self.legible.append(Cover(box, view.index))
        if on_page and is_understood(text.pieces, grey):
            self.understood.add(view.index)
        on_page = on_page or _is_on_a_wallpaper(view, concepts, text.pieces, size, panels)
        # Text that was first met in a scene may turn out to be on a page.
        if text.is_new or on_page > self._was_on_page:
            self._was_on_page = on_page
            self._understand(view, concepts, text.pieces, size, on_page)
        if text.has_changed:
            self._keep(view, find_codes(grey, view.index)[0])

    def _understand(
        self,
        view: View,
        concepts: Concepts,
        pieces: Sequence[Piece],
        size: tuple[int, int],
        on_page: bool,
    ) -> None:
        """From the view's text to findings. A piece with no line is a strip that was not read.

        Mirrored lines are laid out on their own, the right way round.
        """
        self.text = [piece.line for piece in pieces if piece.line]
        for is_mirrored in sorted({piece.is_mirrored for piece in pieces}):
            lines = [p.line for p in pieces if p.line and p.is_mirrored == is_mirrored]
            look = concepts.embedding if on_page else None
            found = find_in_text(lines, size, view.index, look, self._watched)
            self._keep(view, [_mirrored(each) for each in found] if is_mirrored else found)

    def _keep(self, view: View, findings: Sequence[Finding]) -> None:
        """What stays or scrolls during an animation is one finding, unless it is to be covered."""
        once = view.is_moment and not self._thorough
        earlier = [known for known in self.findings if once and known.frame != view.index]
        here = {(known.kind, known.box) for known in self.findings if known.frame == view.index}
        self.findings += [
            found
            for found in findings
            if (found.box is None or found.box.area)
            and (found.kind, found.box) not in here
            and not any(_is_same(found, known) for known in earlier)
        ]


def _is_on_a_wallpaper(
    view: View,
    concepts: Concepts,
    pieces: Sequence[Piece],
    size: tuple[int, int],
    panels: Sequence[Box],
) -> bool:
    """Whether a picture that looks like a scene has text that a screen drew over it."""
    read = [piece.strip for piece in pieces if piece.line]
    level = [s for s in read if s.along[0] > _LEVEL and s.height < _SMALL_PRINT * min(size)]
    boxes = [box_around(strip.corners(), size) for strip in level]
    on_panel = any(box.share_in(panel) > 0.5 for box in boxes for panel in panels)
    fills_screen = has_screen_size(view) and 2 * len(level) > len(read)
    return on_panel + fills_screen > concepts.is_sign


def _is_same(one: Finding, other: Finding) -> bool:
    """Scrolling leaves a thing in its columns or in its rows."""
    if (one.kind, one.warn, one.detail) != (other.kind, other.warn, other.detail):
        return False
    common = one.box and other.box and one.box.common(other.box)
    return not common or common.width > 0 or common.height > 0


def _mirrored(finding: Finding) -> Finding:
    box = finding.box
    return replace(finding, box=box and Box(1 - box.right, box.top, 1 - box.left, box.bottom))


def _glance_side(size: tuple[int, int]) -> int:
    return math.ceil(_GLANCE_SIDE * min(size) / max(size))


def _sharp(view: View, side: int) -> Pixels:
    return np.asarray(view.sharp(side))


def _scale_to(pixels: Pixels, side: float) -> float:
    return min(side / max(_size(pixels)), 1)


def _size(pixels: Pixels) -> tuple[int, int]:
    return pixels.shape[1], pixels.shape[0]


def _grey(pixels: np.ndarray) -> Pixels:
    return np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY))
