"""Does a thumbnail, or another embedded picture, show anything that the picture itself does not?"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np
from PIL import Image

from privacy_guard.arrays import Floats
from privacy_guard.media.picture.decoding.decode import UPRIGHT, Frame
from privacy_guard.media.picture.decoding.hdr import Hdr

_GRID = 64
# A cell differs if it is this far, out of 255, from all of the picture's cells around its place.
# Where those vary, so do the results of different ways to shrink a picture.
_TOLERANCE, _TOLERANCE_PER_SPREAD = 12, 0.25
_MAX_DIFFERING = 3
_SAME_SHAPE = 0.03
_FLAT_BAR = 6
_MAX_CLIPPED = 0.5


class Likeness:
    def __init__(self, frame: Frame) -> None:
        self._frame = frame

    def has_shape_of(self, other: Image.Image) -> bool:
        """Turned or not."""
        ours, theirs = (max(size) / min(size) for size in (self._frame.picture.size, other.size))
        return abs(ours / theirs - 1) <= _SAME_SHAPE

    def shows_more(self, other: Image.Image) -> bool:
        """Editors turn a picture and adjust its tones but keep the thumbnail, which is harmless."""
        grey = other.convert("L")
        grey = grey.reduce(max(1, min(grey.size) // (4 * _GRID)))
        turns = dict.fromkeys([self._frame.stored.turn, None, *UPRIGHT.values()])
        return not any(
            _agree(*pair)
            for turn in turns
            for picture in self._pictures
            for pair in _framings(grey if turn is None else grey.transpose(turn), picture)
        )

    @cached_property
    def _pictures(self) -> list[Image.Image]:
        """A thumbnail shows what is transparent as white or black, and may leave HDR flat."""
        stored = self._frame.stored
        pictures = [self._frame.picture.convert("L")]
        if isinstance(stored.profile, Hdr):
            pictures.append(replace(stored, profile=None).view(4 * _GRID).convert("L"))
        if stored.pixels.mode in ("LA", "RGBA"):
            small = stored.pixels.reduce(max(1, min(stored.pixels.size) // (4 * _GRID)))
            for backdrop in (0, 255):
                pictures.append(flat := Image.new("L", small.size, backdrop))
                flat.paste(small.convert("L"), mask=small.getchannel("A"))
        return pictures


def _framings(small: Image.Image, picture: Image.Image) -> Iterator[tuple[Floats, Floats]]:
    """A camera fits its picture into a thumbnail by stretching it, adding bars or cutting it."""
    side = max(3, min(_GRID, min(small.size) // 2, min(picture.size) // 2))

    def cells(image: Image.Image, shape: Image.Image | None = None) -> Floats:
        box = _middle(image, shape) if shape else None
        return np.asarray(image.resize((side, side), Image.Resampling.BILINEAR, box), np.float32)

    if _has_bars(small, _middle(small, picture)):
        yield cells(small, picture), cells(picture)
    yield cells(small), cells(picture)
    yield cells(small), cells(picture, small)


def _middle(image: Image.Image, shape: Image.Image) -> tuple[float, float, float, float]:
    """The largest centred part of `image` with the proportions of `shape`."""
    scale = min(image.width / shape.width, image.height / shape.height)
    left = max(0, (image.width - shape.width * scale) / 2)
    top = max(0, (image.height - shape.height * scale) / 2)
    return left, top, image.width - left, image.height - top


def _has_bars(image: Image.Image, middle: tuple[float, float, float, float]) -> bool:
    values = np.asarray(image if middle[1] > middle[0] else image.transpose(UPRIGHT[5]))
    rows = int(max(middle[:2])) - 2  # Compression smears the edge of a bar.
    return rows <= 0 or max(values[:rows].std(), values[-rows:].std()) < _FLAT_BAR


def _agree(small: Floats, picture: Floats) -> bool:
    if _differing(small, picture, picture) <= _MAX_DIFFERING:
        return True
    # Give the picture the thumbnail's tones, rank for rank. One that was clipped spans many ranks.
    levels = np.clip(picture, 6, 244)
    _, places, counts = np.unique(levels, return_inverse=True, return_counts=True)
    tones, ends = np.sort(small, axis=None), np.cumsum(counts)
    spans = counts if counts.max() <= _MAX_CLIPPED * small.size else np.ones_like(counts)
    first = ends - (counts + spans) // 2
    return (
        _differing(small, tones[first][places], tones[first + spans - 1][places]) <= _MAX_DIFFERING
    )


def _differing(small: Floats, darkest: Floats, lightest: Floats) -> int:
    """Lone cells are noise. The rim is left out, since bars bleed into it."""
    low, high, inner = (
        _around(darkest).min(axis=0),
        _around(lightest).max(axis=0),
        small[1:-1, 1:-1],
    )
    differs = np.maximum(inner - high, low - inner) > _TOLERANCE + _TOLERANCE_PER_SPREAD * (
        high - low
    )
    company = _around(np.pad(differs, 1).astype(np.float32)).sum(axis=0)
    return int(np.count_nonzero(differs & (company > 1)))


def _around(cells: Floats) -> Floats:
    """The nine cells at and around each inner one, along a new first axis."""
    side = len(cells) - 2
    return np.stack([cells[y : y + side, x : x + side] for y in range(3) for x in range(3)])
