"""Signs that a picture was taken of a screen's contents, and not by a camera."""

import cv2
import numpy as np
from PIL import Image

from privacy_guard.arrays import Flags, Pixels
from privacy_guard.media.medium import View
from privacy_guard.report import Box

_FLAT_SHARE = 0.35
# No camera takes a picture this much taller than wide, and no page is wider than a display.
_LONG, _PAGE_WIDTHS = 2.5, range(360, 3841)
# Long side, then short sides. Sizes that cameras use as well, such as 2048 × 1536, are left out.
_DISPLAYS = {
    1280: (800,),
    1334: (750,),
    1366: (768,),
    1440: (900,),
    1536: (864,),
    1600: (720, 900),
    1680: (1050,),
    1792: (828,),
    1920: (1080, 1200),
    2160: (1080,),
    2208: (1242,),
    2256: (1504,),
    2360: (1640,),
    2388: (1668,),
    2560: (1080, 1440, 1600, 1664),
    2732: (2048,),
    2736: (1824,),
    2880: (1800, 1864, 1920),
    2940: (1912,),
    3024: (1964,),
    3072: (1920,),
    3200: (1800, 2000),
    3360: (2100,),
    3440: (1440,),
    3456: (2234,),
    3840: (1080, 1600, 2160, 2400),
    4480: (2520,),
    5120: (1440, 2880),
}
# Phones come in too many sizes to list: upright, about twice as tall as wide.
_PHONE_WIDTHS, _PHONE_SHAPES = range(720, 1441), (2, _LONG)
# In a picture of about 800 pixels: a panel's least size, and how far its colour may stray.
_LEAST_PANEL, _EVEN = (32, 8), 4
_ONE_COLOUR, _STRAIGHT, _INK, _LEAST_INK = 0.4, 0.8, 24, 12


def is_flat(picture: Image.Image) -> bool:
    """Whether a few exact colours fill much of it, as in a screenshot or a scan."""
    sample = picture.resize((64, 64), Image.Resampling.NEAREST)
    counts = sorted(count for count, _ in sample.getcolors(64 * 64) or [])
    return sum(counts[-3:]) > _FLAT_SHARE * 64 * 64


def has_screen_size(view: View) -> bool:
    """That of a display, or of a page that was captured while it scrolled."""
    size = sorted(view.size, reverse=view.picture.width > view.picture.height)  # Upright.
    width, height = size
    return (
        min(size) in _DISPLAYS.get(max(size), ())
        or (width in _PHONE_WIDTHS and _PHONE_SHAPES[0] <= height / width <= _PHONE_SHAPES[1])
        or (width in _PAGE_WIDTHS and height > _LONG * width)
    )


def find_panels(pixels: Pixels) -> list[Box]:
    """Level rectangles of one colour with marks on them: notes, windows and captions."""
    steps = cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    even = (np.maximum.reduce(cv2.split(steps)) <= _EVEN).view(np.uint8)
    grey = np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY))
    _, labels, stats, _ = cv2.connectedComponentsWithStats(even, connectivity=4)
    height, width = grey.shape
    panels = []
    for label in np.flatnonzero((stats[1:, 2:4] >= _LEAST_PANEL).all(axis=1)) + 1:
        x, y, across, down, count = stats[label].tolist()
        if count < _ONE_COLOUR * across * down:
            continue
        area = np.s_[y : y + down, x : x + across]
        # The picture's own edges are straight around any sky.
        inner = (y > 0, y + down < height, x > 0, x + across < width)
        if _is_panel(grey[area], labels[area] == label, inner):
            panels.append(Box(x / width, y / height, (x + across) / width, (y + down) / height))
    return panels


def _is_panel(grey: np.ndarray, ground: Flags, inner: tuple[bool, ...]) -> bool:
    sides = (ground[:3], ground[-3:], ground.T[:3], ground.T[-3:])
    straight = [side.any(axis=0).mean() > _STRAIGHT for side in sides]
    if sum(straight) < 3 or sum(a and b for a, b in zip(straight, inner, strict=True)) < 2:
        return False
    counts = np.bincount(grey[ground])
    ink = abs(grey[2:-2, 2:-2].astype(np.int16) - counts.argmax()) > _INK
    return bool(counts.max() > _ONE_COLOUR * ground.sum() and ink.sum() >= _LEAST_INK)
