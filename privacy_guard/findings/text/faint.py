"""Text that shows only once its contrast is raised, as under a marker that isn't quite opaque."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from privacy_guard.arrays import Flags, Floats, Pixels
from privacy_guard.findings.text.reading import Piece, read_as_they_are
from privacy_guard.findings.text.strips import Strip, runs
from privacy_guard.networks.ocr import Ocr

# Ink is whatever is narrower than this. A marker's strokes are wider, so they count as ground.
_BRUSH = np.ones((11, 11), np.uint8)
_FRINGE = np.ones((5, 5), np.uint8)
_WORD_GAP = np.ones((3, 25), np.uint8)
_SPECK = np.ones((5, 9), np.uint8)
# Contrasts, out of 255. The higher floor parts ink from the noise of a lossy format.
_FLOORS, _STRONG = (2, 4, 12), 100
# A line's height in pixels, and its least length in heights.
_HEIGHTS, _LEAST_LENGTH = (7, 120), 2.2
_INK_SHARE, _LEAST_STROKES = (0.1, 0.55), 1.5
_MOST_UNREST, _WIDEST_GAP = 0.125, 2
_MARGIN = 0.1
_MOST_LINES, _MOST_FAILURES = 60, 8
_CONFIDENT, _LEAST_CHARACTERS = 0.85, 3


class _Candidate(NamedTuple):
    likeness: float
    core: Strip
    ink: np.ndarray
    """The contrast of all dark marks in the picture, or of all light ones."""
    floor: int


def read_faint(ocr: Ocr, grey: Pixels, known: Sequence[Piece]) -> list[Piece]:
    """Level lines that the `known` pieces lack, or have only in part."""
    clear = [p.line for p in known if p.line and p.confidence > _CONFIDENT and not p.is_mirrored]
    characters = np.concatenate([np.empty((0, 2)), *(line.cells.mean(axis=1) for line in clear)])
    likeliest = sorted(_candidates(grey, characters), key=lambda each: -each.likeness)
    pieces: list[Piece] = []
    tried: list[Strip] = []
    for _, core, ink, floor in likeliest:
        if len(pieces) == _MOST_LINES or len(tried) - len(pieces) == _MOST_FAILURES:
            break
        if any(each.holds(core.middle) for each in (*tried, *(p.strip for p in pieces))):
            continue
        tried.append(core)
        if piece := _read(ocr, core, ink, floor):
            # Where a marker went twice, the rest of the line is fainter still.
            whole = _widened(core, ink)
            longer = whole.length > core.length + core.height and _read(ocr, whole, ink, floor)
            pieces.append(longer if longer and longer.merit > piece.merit else piece)
    return [p for p in pieces if p.line and len(p.line.text) > p.strip.holds(characters).sum()]


def _read(ocr: Ocr, core: Strip, ink: np.ndarray, floor: int) -> Piece | None:
    margin = round(_MARGIN * core.height)
    raised = np.pad(_raised(ink[core.area()], floor), margin, constant_values=255)
    strip = Strip(np.zeros(2), core.along, raised.shape[1], len(raised))
    [piece] = read_as_they_are(ocr, np.dstack([raised] * 3), [strip])
    letters = sum(map(str.isalnum, piece.line.text)) if piece.line else 0
    is_text = piece.confidence > _CONFIDENT and letters >= _LEAST_CHARACTERS
    return piece.moved(core.corner - margin) if is_text else None


def _widened(core: Strip, ink: np.ndarray) -> Strip:
    """As far as there are marks in its rows."""
    rows, gap = core.area()[0], np.ones((1, round(core.height) | 1), np.uint8)
    marked = ((ink[rows] >= _FLOORS[0]).mean(axis=0) > _INK_SHARE[0]).view(np.uint8)
    joined = cv2.morphologyEx(marked[None], cv2.MORPH_CLOSE, gap)[0] > 0
    joined[core.area()[1]] = True
    left, right = next(run for run in runs(joined) if run[0] <= core.middle[0] < run[1])
    return Strip(np.array([left, rows.start], float), core.along, right - left, core.height)


def _candidates(grey: Pixels, characters: Floats) -> Iterator[_Candidate]:
    for operation in (cv2.MORPH_CLOSE, cv2.MORPH_OPEN):  # Dark ink, then light ink.
        ground = cv2.morphologyEx(grey, operation, _BRUSH)
        ink = cv2.absdiff(ground, grey)
        ink[cv2.dilate(ink, _FRINGE) > _STRONG] = 0
        for floor in _FLOORS:
            for core in _rows_of_marks(ink >= floor):
                if not _is_read(core, characters):
                    area = core.area()
                    if likeness := _likeness(_raised(ink[area], floor), ink[area], ground[area]):
                        yield _Candidate(likeness, core, ink, floor)


def _rows_of_marks(inked: Flags) -> Iterator[Strip]:
    marks = cv2.morphologyEx(inked.view(np.uint8), cv2.MORPH_CLOSE, _WORD_GAP)
    marks = cv2.morphologyEx(marks, cv2.MORPH_OPEN, _SPECK)
    for outline in cv2.findContours(marks, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, length, height = cv2.boundingRect(outline)
        if _HEIGHTS[0] <= height <= _HEIGHTS[1] and length > _LEAST_LENGTH * height:
            # Removing specks also took the tails of letters.
            top, bottom = max(y - height // 4, 0), min(y + height + height // 4, len(marks))
            yield Strip(np.array([x, top], float), np.array([1.0, 0.0]), length, bottom - top)


def _is_read(core: Strip, characters: Floats) -> bool:
    places = np.sort(characters[core.holds(characters), 0]) - core.corner[0]
    gaps = np.diff(places, prepend=0, append=core.length)
    return len(places) > 0 and bool(gaps.max() < _WIDEST_GAP * core.height)


def _likeness(raised: Pixels, ink: np.ndarray, ground: np.ndarray) -> float:
    """0 unless it has many strokes on a ground that is much calmer than they are."""
    height, length = ink.shape
    middle = np.s_[height // 4 : -height // 4]
    inked = raised[middle] < 128
    strokes = np.count_nonzero(inked[:, 1:] & ~inked[:, :-1]) / len(inked)
    is_line = _INK_SHARE[0] < inked.mean() < _INK_SHARE[1]
    if not is_line or strokes < _LEAST_STROKES * length / height:
        return 0
    steps = [abs(np.diff(each[middle].astype(np.int16))) for each in (ground, ink)]
    unrest = steps[0].clip(0, np.percentile(ink[middle], 95)).mean() / steps[1].mean()
    return max(float(strokes * (1 - unrest / _MOST_UNREST)), 0)


def _raised(ink: np.ndarray, floor: int) -> Pixels:
    """Each letter is measured by its own contrast, since a marker's strokes overlap in places."""
    strongest = cv2.blur(cv2.dilate(ink, _BRUSH), (3, 3)).clip(floor)
    return np.asarray(255 - (255.0 * ink / strongest).clip(0, 255), np.uint8)
