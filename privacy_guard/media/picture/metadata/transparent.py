"""Content under transparent pixels, as an eraser leaves it.

Encoders fill what can't be seen with whatever is cheapest to store: one colour, flat blocks, or
streaks in which each pixel follows from those above it and to its left. None of that is content.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from privacy_guard.arrays import Flags

FAINT = 3
"""Up to this opacity, out of 255, nothing can be seen."""

_MARGIN = 2
_BAND = 256
_STRONG, _MIN_STRONG = 12, 16
_MIN_GRAIN = 0.05


def unseen_mask(image: Image.Image, level: int) -> Image.Image:
    return image.getchannel("A").point(lambda alpha: 255 * (alpha <= level))


def is_flat(image: Image.Image, mask: Image.Image) -> bool:
    """Whether the pixels under the mask have a single colour."""
    counts = image.histogram(mask)
    return all(counts[at : at + 256].count(0) >= 255 for at in range(0, len(counts), 256))


def hides_content(image: Image.Image) -> bool:
    if image.mode not in ("RGBA", "LA"):
        return False
    mask = unseen_mask(image, FAINT)
    if not mask.getbbox():
        return False
    # Green goes first, because WebP predicts the other two as differences from it.
    channels = map(image.getchannel, "GRB" if image.mode == "RGBA" else "L")
    colours = next((channel for channel in channels if not is_flat(channel, mask)), None)
    if colours is None:
        return False
    counts = _count_surprises(colours, mask, skip_block_seams=True)
    if counts[_STRONG:].sum() >= _MIN_STRONG:
        return True
    # A soft photograph has grain, which filling lacks, and shows its shapes from further away.
    return bool(counts[1:].sum() > _MIN_GRAIN * counts.sum()) and any(
        _count_surprises(colours.reduce(factor), mask.reduce(factor))[_STRONG // 2 :].sum()
        >= _MIN_STRONG
        for factor in (2, 5, 12)
    )


def _count_surprises(
    colours: Image.Image, mask: Image.Image, skip_block_seams: bool = False
) -> NDArray[np.int64]:
    """How many pixels well inside the mask are 0, 1, 2… levels from anything predictable."""
    counts = np.zeros(256, np.int64)
    for top, inside in _inner_bands(mask):
        rows, columns = np.nonzero(inside)
        if skip_block_seams:
            kept = ((rows + top + 1) % 8 > 1) | ((columns + 1) % 8 > 1)
            # WebP leaves the part blocks at the right and bottom as they were.
            kept &= (rows + top < colours.height & ~7) & (columns < colours.width & ~7)
            rows, columns = rows[kept], columns[kept]
        band = np.asarray(colours.crop((0, top, colours.width, top + len(inside))), np.int16)
        at = rows * colours.width + columns
        steps = (0, 1, colours.width, colours.width + 1, colours.width - 1)
        pixel, left, above, corner, ahead = (band.take(at - step) for step in steps)
        guesses = np.stack([left, above, corner, ahead, np.clip(left + above - corner, 0, 255)])
        surprise = np.maximum(pixel - guesses.max(axis=0), guesses.min(axis=0) - pixel)
        counts += np.bincount(surprise.clip(0), minlength=256)
    return counts


def _inner_bands(mask: Image.Image) -> Iterator[tuple[int, Flags]]:
    """Bands bound the memory. Near a visible pixel, a colour is only that pixel's fringe."""
    for top in range(0, mask.height, _BAND):
        inside = np.asarray(mask.crop((0, top, mask.width, top + _BAND + 2 * _MARGIN))) == 255
        for _ in range(2 * _MARGIN):
            inside = inside[1:] & inside[:-1]
            inside = inside[:, 1:] & inside[:, :-1]
        if inside.any():
            yield top, np.pad(inside, _MARGIN)
