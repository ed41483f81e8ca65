"""The angles at which a picture has long, straight edges that stand square to each other."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PIL import Image

from privacy_guard.findings.parts.patch import Patch

_STEP = 0.5
_BINS = round(180 / _STEP)
# An edge point votes for lines up to this many steps from its own direction.
_DOUBT = 5
_LEAST_STRENGTH = 12
_LEAST_COHERENCE = 0.85
_LEAST_LENGTH = 0.13
_APART = 10
_RIM = 6


def find_slants(grey: Image.Image, known: Sequence[Patch]) -> list[float]:
    """In degrees clockwise, from -45 to 45, the likeliest first. Level is left out.

    What lies within the `known` photos does not count.
    """
    small = np.asarray(grey.reduce(2), np.float32)
    x, y, direction = _edge_points(small)
    for patch in known:
        grown = replace(patch, width=patch.width + _RIM, height=patch.height + _RIM)
        free = ~grown.holds(2 * x + grey.width / 2, 2 * y + grey.height / 2)
        x, y, direction = x[free], y[free], direction[free]
    bins = (
        np.rint(direction / _STEP).astype(int)[:, None] + np.arange(-_DOUBT, _DOUBT + 1)
    ) % _BINS
    angles, reach = np.radians(np.arange(_BINS) * _STEP), int(np.hypot(*small.shape)) // 2 + 2
    cos, sin = np.cos(angles).astype(np.float32), np.sin(angles).astype(np.float32)
    offsets = (x[:, None] * cos[bins] + y[:, None] * sin[bins] + reach).astype(int)
    counts = np.bincount((bins * 2 * reach + offsets).ravel(), minlength=_BINS * 2 * reach)
    votes = counts.astype(np.int16).reshape(_BINS, -1)
    votes = votes[:, 1:] + votes[:, :-1]

    # The two longest lines in each direction, and the two that are square to them.
    longest = votes.max(axis=1)
    near = votes.argmax(axis=1)[:, None] + np.arange(-_APART, _APART + 1)
    np.put_along_axis(votes, near.clip(0, votes.shape[1] - 1), 0, axis=1)
    sides = np.sort(np.concatenate([longest, votes.max(axis=1)]).reshape(4, -1), axis=0)
    total = sides.sum(axis=0)
    is_peak = total >= np.max([np.roll(total, by) for by in (-2, -1, 1, 2)], axis=0)
    least = _LEAST_LENGTH * min(small.shape)
    found = np.flatnonzero(is_peak & (sides[1] >= least) & (sides[0] >= least / 2))
    slants = [(index * _STEP + 45) % 90 - 45 for index in found[np.argsort(-total[found])].tolist()]
    return [slant for slant in slants if slant]


def _edge_points(grey: np.ndarray) -> tuple[np.ndarray, ...]:
    """Where an edge is straight, measured from the centre, and the direction across it."""
    smooth = 3 * (grey[:-2] + grey[2:]) + 10 * grey[1:-1]
    dx = (smooth[:, 2:] - smooth[:, :-2]) / 16
    smooth = 3 * (grey[:, :-2] + grey[:, 2:]) + 10 * grey[:, 1:-1]
    dy = (smooth[2:] - smooth[:-2]) / 16
    strength = dx * dx + dy * dy
    # Doubling the angle makes an edge from dark to light agree with one from light to dark.
    cos, sin, total = _around(dx * dx - dy * dy), _around(2 * dx * dy), _around(strength)
    own = strength[2:-2, 2:-2]
    straight = cos * cos + sin * sin > np.square(_LEAST_COHERENCE * total)
    y, x = np.nonzero(straight & (own > _LEAST_STRENGTH**2) & (own * 16 > total))
    direction = np.degrees(np.arctan2(sin[y, x], cos[y, x])) / 2
    height, width = own.shape
    return (x - width / 2).astype(np.float32), (y - height / 2).astype(np.float32), direction


def _around(values: np.ndarray) -> np.ndarray:
    """Sums over 5 × 5."""
    for _ in range(2):
        values = (values[:-4] + values[1:-3] + values[2:-2] + values[3:-1] + values[4:]).T
    return values
