"""Every rectangle that seams enclose, with the traits that tell whether it is a photo."""

import math
from dataclasses import dataclass

import numpy as np
from PIL import Image

from privacy_guard.arrays import Floats
from privacy_guard.findings.parts.seams import Seams
from privacy_guard.findings.parts.shading import Shading

_LEAST_SUPPORT, _LEAST_MEAN_SUPPORT = 0.35, 0.55
_MOST_LINES_INSIDE = 18
_MOST_STRETCHED = 4.2
# A long spreadsheet has millions of both.
_MOST_SPANS, _MOST_RECTANGLES = 80_000, 20_000
_RIM = 0.15


@dataclass(frozen=True)
class Rectangles:
    """One row for each."""

    patches: Floats
    """The fields of a `Patch`."""
    traits: Floats


def find_rectangles(picture: Image.Image, least: int, slant: float = 0) -> Rectangles:
    """Those that lean by `slant` degrees clockwise, and have no side shorter than `least`."""
    level = picture.rotate(slant, Image.Resampling.BILINEAR, expand=True) if slant else picture
    sideways = level.transpose(Image.Transpose.TRANSPOSE)
    # Every pair of columns is tried, so a wide picture is searched on its side.
    is_wide = level.width > level.height
    tall, wide = (sideways, level) if is_wide else (level, sideways)
    rows, columns = (Seams(_planes(each), least, askew=bool(slant)) for each in (tall, wide))
    lines = _enclosed(rows, columns, least)
    (left, right), (top, bottom) = columns.at[lines[:2]], rows.at[lines[2:]]
    width, height = right - left, bottom - top
    shape = [
        np.log(width * height / min(picture.size) ** 2),
        abs(np.log(width / height)),
        np.full(len(left), bool(slant)),
    ]
    inside = _shading_traits(Shading(tall), left, top, right, bottom)
    traits = np.vstack([*shape, *_seam_traits(rows, columns, lines), *inside]).T

    across, down = (left + right - tall.width) / 2, (top + bottom - tall.height) / 2
    if is_wide:
        across, down, width, height = down, across, height, width
    cos, sin = math.cos(math.radians(slant)), math.sin(math.radians(slant))
    x = picture.width / 2 + across * cos - down * sin
    y = picture.height / 2 + across * sin + down * cos
    return Rectangles(np.column_stack([x, y, width, height, np.full(len(x), slant)]), traits)


def _planes(picture: Image.Image) -> np.ndarray:
    return np.stack([np.asarray(band) for band in picture.split()])


def _enclosed(rows: Seams, columns: Seams, least: int) -> np.ndarray:
    """The left, right, top and bottom line of each rectangle: (4, rectangles)."""
    x, y = columns.at, rows.at
    lefts, rights = np.nonzero(x[None] - x[:, None] >= least)
    spans = rows.support(np.arange(len(y)), x[lefts, None], x[rights, None])
    good = np.flatnonzero(spans >= _LEAST_SUPPORT)
    best = np.argsort(-spans.ravel()[good], kind="stable")[:_MOST_SPANS]
    pair, row = np.divmod(np.sort(good[best]), len(y))
    # Each row that spans a pair of columns is a top, and the next few such rows are its bottoms.
    upper = np.arange(len(pair)).repeat(_MOST_LINES_INSIDE + 1)
    lower = upper + np.tile(np.arange(_MOST_LINES_INSIDE + 1) + 1, len(pair))
    upper, lower = upper[lower < len(pair)], lower[lower < len(pair)]
    lines = np.stack([lefts[pair[upper]], rights[pair[upper]], row[upper], row[lower]])
    width, height = x[lines[1]] - x[lines[0]], y[lines[3]] - y[lines[2]]
    fits = (pair[upper] == pair[lower]) & (height >= least)
    fits &= np.maximum(width, height) <= _MOST_STRETCHED * np.minimum(width, height)
    lines = lines[:, fits]

    sides = np.vstack(
        [columns.support(lines[:2], *y[lines[2:]]), rows.support(lines[2:], *x[lines[:2]])]
    )
    mean = sides.mean(axis=0)
    closed = np.flatnonzero((sides.min(axis=0) >= _LEAST_SUPPORT) & (mean >= _LEAST_MEAN_SUPPORT))
    return lines[:, closed[np.argsort(-mean[closed], kind="stable")[:_MOST_RECTANGLES]]]


def _seam_traits(rows: Seams, columns: Seams, lines: np.ndarray) -> list[Floats]:
    """They are the same whichever way up the rectangle is."""
    left, right, top, bottom = lines
    across, down = columns.at[lines[:2]], rows.at[lines[2:]]
    outside_first = [0, 1, 2, 3, 5, 4]
    sides = np.stack(
        [
            columns.traits(left, *down),
            columns.traits(right, *down)[outside_first],
            rows.traits(top, *across),
            rows.traits(bottom, *across)[outside_first],
        ]
    )
    is_seam = ~np.vstack([columns.is_border[lines[:2]], rows.is_border[lines[2:]]])[:, None]
    count = is_seam.sum(axis=0)
    mean = (sides * is_seam).sum(axis=0) / count.clip(1)
    sides = np.where(is_seam, sides, mean)
    weakest = sides[sides[:, 0].argmin(axis=0), :, np.arange(len(left))].T
    one, other = rows.best_between(top, bottom, *across), columns.best_between(left, right, *down)
    crossing = np.where(one[0] > other[0], one, other)
    calms = np.sort(crossing[4:], axis=0)
    return [count, mean, sides.min(axis=0), sides.max(axis=0), weakest, crossing[:4], calms]


def _shading_traits(shading: Shading, *edges: np.ndarray) -> list[Floats]:
    """How much of it is shaded, and how much of the strips along its sides."""
    left, top, right, bottom = edges
    across, down = _RIM * (right - left), _RIM * (bottom - top)
    rims = [
        shading.share(left, top, left + across, bottom),
        shading.share(right - across, top, right, bottom),
        shading.share(left, top, right, top + down),
        shading.share(left, bottom - down, right, bottom),
    ]
    return [shading.share(*edges), np.sort(rims, axis=0)]
