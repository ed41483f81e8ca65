"""The grey that goes behind a transparent picture. A page of any colour may show it."""

import numpy as np
from PIL import Image

_WHITE, _DARK = 255, 48
_OTHERS = (0, 128, 88, 176)
_LIGHT_CONTENT = 200
# A stroke is where opacity rises and falls by this much, within this share of the long side.
_STEP, _WIDEST_STROKE = 24, 1 / 24
# Fewer strokes than this make no word, and they need this much contrast, out of 255.
_FEW_STROKES, _CONTRAST = 16, 80
_MOST_ROWS = 1024


def backdrop(grey: Image.Image, alpha: Image.Image) -> int:
    """White, or dark under light content. If writing would vanish on that, one that shows it."""
    if alpha.getextrema()[0] == 255:
        return _WHITE
    step = -(-grey.height // _MOST_ROWS)
    levels, opacity = np.asarray(grey)[::step], np.asarray(alpha)[::step]
    weights = opacity.astype(np.float32)
    usual = _DARK if (levels * weights).sum() > _LIGHT_CONTENT * weights.sum() else _WHITE
    strokes = _strokes(levels, opacity, max(grey.size) * _WIDEST_STROKE)

    def lost(level: int) -> float:
        faintness = (1 - abs(strokes - level) / _CONTRAST).clip(0)
        return max(float((faintness**2).sum()), _FEW_STROKES)

    return min((usual, _WHITE, _DARK, *_OTHERS), key=lost)


def _strokes(levels: np.ndarray, opacity: np.ndarray, widest: float) -> np.ndarray:
    """The grey of each narrow mark that a row crosses, or of what surrounds a narrow hole."""
    steps = np.diff(opacity.astype(np.int16))
    rows, columns = np.nonzero(abs(steps) > _STEP)
    rises = steps[rows, columns] > 0
    narrow = (np.diff(rows) == 0) & (np.diff(columns) < widest) & (rises[1:] != rises[:-1])
    greys: np.ndarray = levels[rows, columns + rises][:-1][narrow]
    return greys.astype(np.float32)
