"""The text of one view after another. What a recording showed before is not read again."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from privacy_guard.arrays import Flags, Pixels
from privacy_guard.errors import UnreadableError
from privacy_guard.findings.scrolling import STILL, Shift, Trace, changes, scroll, softened
from privacy_guard.findings.text.faint import read_faint
from privacy_guard.findings.text.reading import Piece, read_strips
from privacy_guard.findings.text.strips import Strip, find_in_rows, find_strips, runs
from privacy_guard.media import limits
from privacy_guard.networks.ocr import Ocr

# In the pixels that the detector sees: how far from a change a line's middle may be, and how much
# more it is shown.
_REACH, _CONTEXT = 8, 12
# In the picture's own pixels.
_SCROLL_BAR, _SEAM, _FAINT_CONTEXT = 24, 4, 48
# A line that is lower than this share of the usual one, at the edge of a pane, is still cut off.
_CUT_OFF = 0.85
_WHOLLY, _SAME_PLACE = 0.95, 3


class Text(NamedTuple):
    pieces: list[Piece]
    """All that the view shows, even in part."""
    is_new: bool
    """Whether any of them was read just now."""
    has_changed: bool
    """Whether the view shows anything at all that the one before did not."""


class _Known(NamedTuple):
    piece: Piece
    trace: Trace


class Reader:
    def __init__(self, ocr: Ocr) -> None:
        self._ocr = ocr
        self._amount = 0.0
        self._before: Pixels | None = None
        self._known: list[_Known] = []
        self._waiting: list[Strip] = []
        """Lines that have not yet scrolled fully into view."""
        self._pane = np.inf, -np.inf
        """The first and the last row in which anything has scrolled."""

    def read(self, pixels: Pixels, grey: Pixels, scale: float, with_faint: bool) -> Text:
        """Text is looked for at `scale`. Raises `UnreadableError` once there is too much."""
        strips = find_strips(self._ocr, pixels, scale)
        pieces = self._read(pixels, strips, scale)
        if with_faint:
            pieces = _with(pieces, read_faint(self._ocr, grey, pieces))
        return Text(pieces, bool(pieces), True)

    def read_next(self, pixels: Pixels, grey: Pixels, scale: float, with_faint: bool) -> Text:
        """The same for a frame of an animation."""
        before, frame = self._before, softened(grey)
        if before is None or before.shape != frame.shape:
            text = self.read(pixels, grey, scale, with_faint)
            self._before, self._known, self._waiting = frame, _traced(text.pieces, frame), []
            return text
        shift = scroll(before, frame)
        pane = self._pane
        fresh = self._fresh(before, frame, shift)
        kept = self._keep(frame, shift, fresh)
        rows = _rows_to_see(fresh, [each.piece.strip for each in kept], round(_REACH / scale))
        strips = find_in_rows(self._ocr, pixels, scale, rows, round(_CONTEXT / scale))
        strips = [strip for strip in strips if fresh[_core(strip)].any()]
        cut_off = [self._is_cut_off(strip, shift, pane) for strip in strips]
        self._waiting = [strip for strip, cut in zip(strips, cut_off, strict=True) if cut]
        whole = [strip for strip, cut in zip(strips, cut_off, strict=True) if not cut]
        new = self._read(pixels, whole, scale)
        if with_faint:
            new = _with(new, self._faint(grey, rows, [*new, *(each.piece for each in kept)]))
        kept = [each for each in kept if not _is_among(each.piece, new)]
        self._known = kept + _traced(new, frame)
        # Rows that were not read keep their old look, so that a slow fade adds up to a change.
        self._before = np.where(rows[:, None], frame, before) if shift == STILL else frame
        pieces = [*(each.piece for each in kept), *new, *map(Piece, self._waiting)]
        pieces.sort(key=lambda piece: (piece.strip.corner[1], piece.strip.corner[0]))
        return Text(pieces, bool(new), bool(rows.any()))

    def _read(self, pixels: Pixels, strips: Sequence[Strip], scale: float) -> list[Piece]:
        self._amount += sum(strip.length / strip.height for strip in strips)
        if self._amount > limits.MAX_TEXT:
            raise UnreadableError("too_much_text")
        return read_strips(self._ocr, pixels, strips, scale)

    def _faint(self, grey: Pixels, rows: Flags, known: list[Piece]) -> list[Piece]:
        found = []
        for top, bottom in runs(rows):
            start = max(top - _FAINT_CONTEXT, 0)
            by = np.array([0.0, start])
            band, around = grey[start : bottom + _FAINT_CONTEXT], [p.moved(-by) for p in known]
            found += [piece.moved(by) for piece in read_faint(self._ocr, band, around)]
        return found

    def _fresh(self, before: Pixels, frame: Pixels, shift: Shift) -> Flags:
        """The pixels that neither stayed nor scrolled."""
        fresh = changes(before, frame)
        moving = np.flatnonzero(fresh[:, :-_SCROLL_BAR].any(axis=1)).tolist()
        if shift != STILL:
            fresh &= changes(before, frame, shift)
        if shift[1] and moving:
            self._pane = min(self._pane[0], moving[0]), max(self._pane[1], moving[-1])
            fresh[:, -_SCROLL_BAR:] = False
            # Where the page goes under a toolbar, a row or two are a blend of both.
            for top, bottom in runs(np.asarray(fresh.any(axis=1))):
                if bottom - top <= _SEAM and (2 * top - moving[0] - moving[-1]) * shift[1] > 0:
                    fresh[top:bottom] = False
        for strip in self._waiting:
            fresh[_core(strip.moved(np.array(shift, float)))] = True
        return fresh

    def _keep(self, frame: Pixels, shift: Shift, fresh: Flags) -> list[_Known]:
        """The known lines in their new places. One that has changed is marked `fresh` instead."""
        kept: list[_Known] = []
        altered = []
        for piece, trace in self._known:
            places = [trace]
            if shift != STILL:
                # Both are true of a line that is followed by its like.
                moved, stays = trace.carried(frame, shift), trace.shown(frame) > _WHOLLY
                shown = moved.shown(frame)
                places = [trace] * stays + [moved] * (shown > (_WHOLLY if stays else 0))
                if not places:  # It has left, or it changed on the way.
                    altered.append(piece.strip.moved(np.array(shift, float)))
            for place in places:
                there = piece.moved(
                    np.array([place.left - trace.left, place.top - trace.top], float)
                )
                if fresh[_core(there.strip)].any():
                    altered.append(there.strip)
                elif not any(_is_same_place(place, other.trace) for other in kept):
                    kept.append(_Known(there, place))
        for strip in altered:
            if not self._is_leaving(strip, shift):
                fresh[_core(strip)] = True
        return kept

    def _is_leaving(self, strip: Strip, shift: Shift) -> bool:
        middle = strip.middle[1]
        return bool(middle < self._pane[0] if shift[1] < 0 else shift[1] and middle > self._pane[1])

    def _is_cut_off(self, strip: Strip, shift: Shift, pane: tuple[float, float]) -> bool:
        """`pane` is from earlier frames. If it has just grown, its edge is not yet known."""
        heights = [each.piece.strip.height for each in self._known if each.piece.line]
        if not shift[1] or not heights or strip.height > _CUT_OFF * np.median(heights):
            return False
        edge, rows = int(shift[1] < 0), strip.area()[0]
        return pane[edge] == self._pane[edge] and rows.start <= pane[edge] <= rows.stop


def _rows_to_see(fresh: Flags, known: Sequence[Strip], reach: int) -> Flags:
    """Those near a change, and all of a line that it touches, since that may have grown."""
    rows = np.convolve(np.asarray(fresh.any(axis=1)), np.ones(2 * reach + 1))[reach:-reach] > 0
    for area in (strip.area() for strip in known):
        rows[area[0]] |= fresh[area].any()
    return np.asarray(rows)


def _core(strip: Strip) -> tuple[slice, slice]:
    """Without the margins, which it shares with the lines above and below."""
    inner = Strip(strip.point(0, 0.2), strip.along, strip.length, 0.6 * strip.height)
    return inner.area()


def _traced(pieces: Sequence[Piece], frame: Pixels) -> list[_Known]:
    return [_Known(p, trace) for p in pieces if (trace := Trace.of(frame, p.strip.area()))]


def _is_same_place(one: Trace, other: Trace) -> bool:
    return abs(one.top - other.top) + abs(one.left - other.left) <= _SAME_PLACE


def _is_among(piece: Piece, others: Sequence[Piece]) -> bool:
    """Whether one of the others is a new reading of it."""
    strip = piece.strip
    return any(
        other.line and other.strip.holds(strip.middle) and other.strip.length > 0.7 * strip.length
        for other in others
    )


def _with(pieces: Sequence[Piece], newer: Sequence[Piece]) -> list[Piece]:
    return [*(piece for piece in pieces if not _is_among(piece, newer)), *newer]
