"""Bring a picture coded in PQ or HLG down to sRGB. Shown as it is, it looks grey and flat.

The curve is fixed. One fitted to the picture's brightest spot would let a copy depend on what its
covers hide.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from PIL import Image

from privacy_guard.arrays import Floats
from privacy_guard.media.picture.formats.icc import GAMUTS, SRGB_GAMUT

PQ, HLG = 16, 18

_BT2020 = 9
# In nits, after ITU-R BT.2408: a sheet of paper, and the screen that HLG is graded on.
_WHITE, _HLG_PEAK = 203, 1000
# Light up to this share of white stays as it is. All that is brighter shares the rest.
_KNEE = 0.6
_STEPS = 1 << 13
_BAND_PIXELS = 1 << 16


class Hdr(NamedTuple):
    """Stands in for a colour profile. The numbers are those of H.273."""

    primaries: int
    curve: int
    is_full_range: bool = True


def tone_mapped(image: Image.Image, hdr: Hdr) -> Image.Image:
    """In bands, so that a large picture is never held as floats."""
    result = Image.new("RGB", image.size)
    rows = max(1, _BAND_PIXELS // image.width)
    for top in range(0, image.height, rows):
        band = image.crop((0, top, image.width, min(top + rows, image.height))).convert("RGB")
        light = _light(hdr)[np.asarray(band).reshape(-1, 3).T]
        levels = _srgb_levels()[(_fitted(light, hdr) * _STEPS + 0.5).astype(np.intp)]
        result.paste(Image.fromarray(levels.T.reshape(band.height, band.width, 3)), (0, top))
    return result


def _fitted(light: Floats, hdr: Hdr) -> Floats:
    """From (3, pixels) in the picture's primaries to linear sRGB between 0 and 1."""
    to_xyz = np.array(GAMUTS.get(hdr.primaries, GAMUTS[_BT2020]), np.float32).T
    if hdr.curve == HLG:  # It codes the scene's light, to which a screen adds contrast.
        light = light * (_HLG_PEAK / _WHITE) * (to_xyz[1] @ light) ** 0.2
    to_srgb = np.linalg.solve(np.array(GAMUTS[SRGB_GAMUT], np.float32).T, to_xyz)
    light = np.maximum(to_srgb @ light, 0)
    # All three channels are dimmed alike, which keeps the hue.
    brightest = np.maximum(light.max(axis=0), _KNEE)
    over, room = brightest - _KNEE, 1 - _KNEE
    fitted: Floats = light * ((_KNEE + room * over / (over + room)) / brightest)
    return fitted


@cache
def _light(hdr: Hdr) -> Floats:
    """For each of the 256 levels. In PQ, 1 is white. In HLG, 1 is the brightest."""
    levels = np.arange(256)
    signal = levels / 255 if hdr.is_full_range else np.clip((levels - 16) / 219, 0, 1)
    if hdr.curve == PQ:
        root = signal ** (32 / 2523)
        ratio = np.maximum(root - 107 / 128, 0) / (2413 / 128 - 2392 / 128 * root)
        light = ratio ** (8192 / 1305) * 10_000 / _WHITE
    else:
        upper = (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
        light = np.where(signal <= 0.5, signal**2 / 3, upper)
    return np.asarray(light, np.float32)


@cache
def _srgb_levels() -> np.ndarray:
    light = np.linspace(0, 1, _STEPS + 1)
    signal = np.where(light <= 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)
    return np.round(signal * 255).astype(np.uint8)
