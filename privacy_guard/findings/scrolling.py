"""How the contents of a screen move from one frame of a recording to the next."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from privacy_guard.arrays import Flags, Pixels

Shift = tuple[int, int]
"""Pixels to the right, and down."""
STILL: Shift = (0, 0)

# Out of 255, in softened frames. Palettes, dithering and lossy formats change less than this.
_CHANGE = 24
_PROFILE = 128
# Frames must share this much of their detail, and agree on it this well.
_OVERLAP, _AGREEMENT = 0.15, 0.7
_LEAST_MOVING = 16
_INK = 32


def softened(grey: Pixels) -> Pixels:
    """The form in which everything here compares frames."""
    return np.asarray(cv2.GaussianBlur(grey, (3, 3), 0))


def changes(before: Pixels, after: Pixels, shift: Shift = STILL) -> Flags:
    """The pixels of `after` that `before` does not show once it is shifted."""
    if shift == STILL:
        return np.asarray(cv2.absdiff(before, after) > _CHANGE)
    changed = np.ones(after.shape, bool)
    source, target = _overlap(before.shape, after.shape, shift)
    # A recording that was scaled moves by fractions of a pixel.
    slack = np.ones((3, 1) if shift[1] else (1, 3), np.uint8)
    darkest, lightest = cv2.erode(before, slack)[source], cv2.dilate(before, slack)[source]
    changed[target] = _outside(after[target], darkest, lightest)
    return changed


def scroll(before: Pixels, after: Pixels) -> Shift:
    """The shift of the part that changed, if it slid up, down or sideways."""
    changed = changes(before, after)
    rows, columns = np.flatnonzero(changed.any(axis=1)), np.flatnonzero(changed.any(axis=0))
    if len(rows) < 2 or len(columns) < _LEAST_MOVING:
        return STILL
    area = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    # Toolbars and side panes that stay in place must not outvote what moves.
    moving = cv2.dilate(changed[area].view(np.uint8), np.ones((9, 9), np.uint8))
    down, agreement = _slide(before[area], after[area], moving)
    if agreement > _AGREEMENT:
        return 0, down
    right, agreement = _slide(before[area].T, after[area].T, moving.T)
    return (right, 0) if agreement > _AGREEMENT else STILL


@dataclass(frozen=True)
class Trace:
    """A piece of one frame, and where it is in another. That may be outside the frame."""

    darkest: np.ndarray
    lightest: np.ndarray
    look: Pixels
    inked: Flags
    """Which of its rows have marks."""
    left: int
    top: int

    @classmethod
    def of(cls, frame: Pixels, area: tuple[slice, slice]) -> Trace | None:
        """None if there is nothing to recognise it by."""
        look, slack = frame[area].copy(), np.ones((3, 3), np.uint8)
        if not look.size or not (contrast := np.ptp(look, axis=1)).any():
            return None
        inked = contrast > min(_INK, contrast.max() // 2)
        darkest, lightest = cv2.erode(look, slack), cv2.dilate(look, slack)
        return cls(darkest, lightest, look, inked, area[1].start, area[0].start)

    def moved(self, shift: Shift) -> Trace:
        return replace(self, left=self.left + shift[0], top=self.top + shift[1])

    def carried(self, frame: Pixels, shift: Shift) -> Trace:
        """Moved, and then set where it fits best, so that fractions of a pixel don't add up."""
        right, down = np.sign(shift).tolist()
        near = [self.moved((shift[0] + n * right, shift[1] + n * down)) for n in (0, -1, 1)]
        return min(near, key=lambda each: each._distance(frame))

    def shown(self, frame: Pixels) -> float:
        """The share of its marked rows that the frame shows. An edge or a toolbar hides others."""
        own, there = _overlap(self.look.shape, frame.shape, (self.left, self.top))
        if not (seen := frame[there]).size:
            return 0
        wrong = _outside(seen, self.darkest[own], self.lightest[own]).sum(axis=1)
        # A blank row lies within the bounds of a thin stroke, so the marks must be there too.
        spread, own_spread = seen.std(axis=1), self.look[own].std(axis=1)
        right = (wrong <= 0.02 * seen.shape[1]) & (spread > own_spread / 3)
        return float((right & self.inked[own[0]]).sum() / self.inked.sum())

    def shows_a_stretch(self, frame: Pixels) -> bool:
        """Whether the frame shows a few of its letters, as while it is typed or partly hidden."""
        own, there = _overlap(self.look.shape, frame.shape, (self.left, self.top))
        seen, look = frame[there], self.look[own]
        if len(seen) < len(self.look) or not seen.size:
            return False
        wrong = _outside(seen, self.darkest[own], self.lightest[own]).any(axis=0)
        marked = np.minimum(np.ptp(seen, axis=0), np.ptp(look, axis=0)) > _INK
        return bool(np.bincount(wrong.cumsum(), marked & ~wrong).max() > len(look))

    def _distance(self, frame: Pixels) -> float:
        """Rows that fit weigh most, since the others may be hidden."""
        own, there = _overlap(self.look.shape, frame.shape, (self.left, self.top))
        if not (inked := self.inked[own[0]]).any() or not frame[there].size:
            return np.inf
        return float(np.sqrt(cv2.absdiff(frame[there], self.look[own]).mean(axis=1)[inked]).mean())


def _outside(pixels: Pixels, darkest: np.ndarray, lightest: np.ndarray) -> Flags:
    beyond = cv2.max(cv2.subtract(darkest, pixels), cv2.subtract(pixels, lightest))
    return np.asarray(beyond > _CHANGE)


def _overlap(
    shape: tuple[int, ...], frame: tuple[int, ...], at: Shift
) -> tuple[tuple[slice, slice], tuple[slice, slice]]:
    """What a thing placed `at` a spot shares with the frame: in its own pixels, and the frame's."""
    own, there = [], []
    for length, limit, start in zip(shape, frame, at[::-1], strict=True):
        first = max(start, 0)
        last = max(min(start + length, limit), first)
        own.append(slice(first - start, last - start))
        there.append(slice(first, last))
    return (own[0], own[1]), (there[0], there[1])


def _slide(before: Pixels, after: Pixels, moving: np.ndarray) -> tuple[int, float]:
    """The shift down at which the rows agree best, and how well they do, up to 1."""
    rows = len(before) - 1
    old, new = (_profile(each, moving) for each in (before, after))
    spectra = np.fft.rfft(new, 2 * rows, axis=0) * np.fft.rfft(old, 2 * rows, axis=0).conj()
    shifts = np.arange(1 - rows, rows)
    products = np.fft.irfft(spectra.sum(axis=1), 2 * rows)[shifts]
    old_sums, new_sums = (np.r_[0, (each**2).sum(axis=1).cumsum()] for each in (old, new))
    down, up = shifts.clip(0), (-shifts).clip(0)
    shared = old_sums[rows - down] - old_sums[up] + new_sums[rows - up] - new_sums[down]
    enough = (shared > 2 * _OVERLAP * min(old_sums[-1], new_sums[-1]) + 1) & (shifts != 0)
    agreement = np.where(enough, 2 * products / (shared + 1), 0)
    return int(shifts[agreement.argmax()]), float(agreement.max())


def _profile(frame: Pixels, moving: np.ndarray) -> np.ndarray:
    """The edges between its rows, in a few columns."""
    edges = np.diff(frame.astype(np.float32), axis=0) * moving[1:]
    size = min(_PROFILE, edges.shape[1]), len(edges)
    return np.asarray(cv2.resize(edges, size, interpolation=cv2.INTER_AREA), np.float64)
