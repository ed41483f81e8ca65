"""Whether enough of a page was read, and in a known language, to say what it is about."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from privacy_guard.arrays import Pixels
from privacy_guard.findings.text.meaning import known_share
from privacy_guard.findings.text.reading import Piece

# In its heights. A shorter strip is as likely an icon.
_PHRASE = 3.5
_MOST_UNREAD = 0.15
_LEAST_KNOWN = 0.6
_SURE = 0.85
_BLANK = 8
# Marks of a letter's size outside all strips: so many in any case, and so many per character read.
_STRAY_MARKS, _STRAY_SHARE = 20, 0.25
_MARKS_SIDE, _MARK_HEIGHTS, _MARK_PIXELS = 900, (2, 16), 5


def is_understood(pieces: Sequence[Piece], grey: Pixels) -> bool:
    phrases = [each for each in pieces if each.strip.length > _PHRASE * each.strip.height]
    read = sum(each.strip.length for each in phrases if _is_read(each))
    unread = sum(p.strip.length for p in phrases if not _is_read(p) and not _is_blank(p, grey))
    text = " ".join(each.line.text for each in pieces if each.line)
    return (
        unread <= _MOST_UNREAD * (read + unread)
        and known_share(text) >= _LEAST_KNOWN
        and _stray_marks(pieces, grey) <= _STRAY_MARKS + _STRAY_SHARE * len(text)
    )


def _stray_marks(pieces: Sequence[Piece], grey: Pixels) -> int:
    """Print that is too small to be found leaves these, and so does a photo."""
    scale = min(_MARKS_SIDE / math.sqrt(grey.size), 1)
    size = [max(round(scale * side), 1) for side in grey.shape[::-1]]
    edges = cv2.Canny(cv2.resize(grey, size, interpolation=cv2.INTER_AREA), 60, 120)
    for each in pieces:
        cv2.fillConvexPoly(edges, (scale * each.strip.corners()[[0, 1, 3, 2]]).astype(np.int32), 0)
    heights, pixels = cv2.connectedComponentsWithStats(edges)[2][1:, 3:].T
    is_small = (heights > _MARK_HEIGHTS[0]) & (heights < _MARK_HEIGHTS[1])
    return int(np.count_nonzero(is_small & (pixels > _MARK_PIXELS)))


def _is_read(piece: Piece) -> bool:
    return piece.line is not None and piece.confidence >= _SURE


def _is_blank(piece: Piece, grey: Pixels) -> bool:
    """The detector takes a cover, or any other bar, for a line of text."""
    points = np.vstack([piece.strip.point(np.linspace(0.1, 0.9, 60), y) for y in (0.4, 0.5, 0.6)])
    x, y = points.astype(int).clip(0, np.array(grey.shape[::-1]) - 1).T
    return bool(np.ptp(np.percentile(grey[y, x], [5, 95])) < _BLANK)
