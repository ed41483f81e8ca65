"""Text that shows only once its contrast is raised, as under a marker that isn't quite opaque."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from privacy_guard.arrays import Pixels
from privacy_guard.findings.text.reading import Piece, read_as_they_are
from privacy_guard.findings.text.strips import Strip
from privacy_guard.networks.ocr import Ocr

# Ink is whatever is narrower than this. A marker's strokes are wider, so they count as ground.
_BRUSH = np.ones((11, 11), np.uint8)
_FRINGE = np.ones((5, 5), np.uint8)
_WORD_GAP = np.ones((3, 25), np.uint8)
_SPECK = np.ones((5, 9), np.uint8)
# Contrasts, out of 255. The higher floor parts ink from the noise of a lossy format.
_FLOORS, _STRONG = (2, 6, 16), 100
# A line's height in pixels, and its least length in heights.
_HEIGHTS, _LEAST_LENGTH = (7, 120), 2.2
_INK_SHARE, _LEAST_STROKES = (0.1, 0.55), 1.5
_GROUND_UNREST = 8
_MARGIN = 0.1
_MOST_LINES = 48
_CONFIDENT, _LEAST_CHARACTERS = 0.85, 3


def read_faint(ocr: Ocr, grey: Pixels, known: Sequence[Piece]) -> list[Piece]:
    """Level lines that the `known` pieces lack."""
    cells = [p.line.cells.mean(axis=1) for p in known if p.line and not p.is_mirrored]
    characters = np.concatenate([np.empty((0, 2)), *cells])
    sheet, strips = np.full(grey.shape, 255, np.uint8), []
    for _, core, ink in sorted(_candidates(grey), key=lambda each: -each[0]):
        margin = _MARGIN * core.height
        strip = Strip(
            core.corner - margin, core.along, core.length + 2 * margin, core.height + 2 * margin
        )
        is_read = core.holds(characters).sum() > core.length / core.height
        if is_read or any(each.holds(core.point(0.5, 0.5)[None])[0] for each in strips):
            continue
        sheet[core.area()] = ink
        strips.append(strip)
        if len(strips) == _MOST_LINES:
            break
    if not strips:
        return []
    pieces = read_as_they_are(ocr, np.asarray(cv2.cvtColor(sheet, cv2.COLOR_GRAY2RGB)), strips)
    return [
        piece
        for piece in pieces
        if piece.line
        and piece.confidence > _CONFIDENT
        and sum(map(str.isalnum, piece.line.text)) >= _LEAST_CHARACTERS
    ]


def _candidates(grey: Pixels) -> Iterator[tuple[float, Strip, Pixels]]:
    """How much each looks like a line, where it is, and its ink as black on white."""
    for operation in (cv2.MORPH_CLOSE, cv2.MORPH_OPEN):  # Dark ink, then light ink.
        ground = cv2.morphologyEx(grey, operation, _BRUSH)
        ink = cv2.absdiff(ground, grey)
        ink[cv2.dilate(ink, _FRINGE) > _STRONG] = 0
        for floor in _FLOORS:
            marks = cv2.morphologyEx((ink >= floor).view(np.uint8), cv2.MORPH_CLOSE, _WORD_GAP)
            marks = cv2.morphologyEx(marks, cv2.MORPH_OPEN, _SPECK)
            for outline in cv2.findContours(marks, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
                x, y, length, height = cv2.boundingRect(outline)
                if not _HEIGHTS[0] <= height <= _HEIGHTS[1] or length < _LEAST_LENGTH * height:
                    continue
                # Removing specks also took the tails of letters.
                top = max(y - height // 4, 0)
                area = np.s_[top : y + height + height // 4, x : x + length]
                if likeness := _likeness(ink[area], np.asarray(ground[area])):
                    corner, along = np.array([x, top], float), np.array([1.0, 0.0])
                    core = Strip(corner, along, length, len(ink[area]))
                    yield likeness, core, _raised(ink[area], floor)


def _likeness(ink: np.ndarray, ground: np.ndarray) -> float:
    """0 unless it has many strokes on a ground that is much calmer than they are."""
    height, length = ink.shape
    middle = ink[height // 4 : -height // 4].astype(np.int16)
    peak = np.percentile(middle, 95)
    inked = middle > peak / 3
    strokes = np.count_nonzero(inked[:, 1:] & ~inked[:, :-1]) / len(middle)
    if (
        not _INK_SHARE[0] < inked.mean() < _INK_SHARE[1]
        or strokes < _LEAST_STROKES * length / height
    ):
        return 0
    unrest = abs(np.diff(ground[height // 4 : -height // 4].astype(np.int16))).clip(0, peak).mean()
    calm = 1 - _GROUND_UNREST * unrest / abs(np.diff(middle)).mean()
    return max(float(calm * strokes), 0)


def _raised(ink: np.ndarray, floor: int) -> Pixels:
    """Each letter is measured by its own contrast, since a marker's strokes overlap in places."""
    strongest = cv2.blur(cv2.dilate(ink, _BRUSH), (3, 3)).clip(floor)
    return np.asarray(255 - (255.0 * ink / strongest).clip(0, 255), np.uint8)
