"""Content under transparent pixels, as an eraser leaves it."""

import numpy as np
from PIL import Image, ImageChops

FAINT = 3
"""Up to this opacity, out of 255, nothing can be seen."""

_STEP = 16
_MARGIN = 2
_MIN_DETAIL = 24


def hides_content(image: Image.Image) -> bool:
    """A flat colour is no content, nor are the fringes and streaks that encoders leave there."""
    if image.mode not in ("RGBA", "LA"):
        return False
    unseen = image.getchannel("A").point(lambda alpha: 255 * (alpha <= FAINT))
    if not (area := unseen.getbbox()):
        return False
    mask, colours = unseen.crop(area), image.crop(area).convert(image.mode[:-1])
    for _ in range(3):  # Soft shapes have edges only when seen from further away.
        if min(mask.size) <= 2 * _MARGIN:
            break
        if _detail(colours, mask) >= _MIN_DETAIL:
            return True
        mask, colours = mask.reduce(3), colours.reduce(3)
    return False


def _detail(colours: Image.Image, mask: Image.Image) -> int:
    """How many pixels well inside the mask differ both from the next and from the one below."""
    inside = np.asarray(mask) == 255
    for _ in range(2 * _MARGIN):
        inside = inside[1:] & inside[:-1]
        inside = inside[:, 1:] & inside[:, :-1]

    def shifted(across: int, down: int) -> Image.Image:
        left, top = _MARGIN + across, _MARGIN + down
        return colours.crop((left, top, left + inside.shape[1], top + inside.shape[0]))

    middle = shifted(0, 0)
    for offset in ((1, 0), (0, 1)):
        steps = ImageChops.difference(middle, shifted(*offset)).convert("L")
        inside &= np.asarray(steps) > _STEP
        if not inside.any():
            break
    return int(np.count_nonzero(inside))
