"""Where the detector looks: at the whole picture, and again closer where things are small.

It has one box for each 32-pixel patch of 768, so it misses what is much smaller than a patch.
"""

import math
from collections import deque
from collections.abc import Iterator, Sequence

import numpy as np

from privacy_guard.arrays import Network
from privacy_guard.findings.objects.detector import SIDE, Detection, Pass
from privacy_guard.findings.objects.phrases import Label
from privacy_guard.media.medium import Part, View
from privacy_guard.report import WHOLE, Box

_MOST_CLOSER_LOOKS, _MOST_IN_A_MOMENT = 16, 4
_LONGEST_TILE, _THINNEST = 2.0, 20
_OVERLAP = 0.2
# A closer look has this share of the side. None has fewer of the picture's own pixels than this.
_ZOOM, _SMALLEST_TILE = 0.5, 300
# A face or a plate is small below this width for the detector, and past telling below this width
# in the picture's own pixels.
_SMALL, _TINY = 26, 14
_CROWD_ZOOM, _CROWD_STARTS = 0.4, (0, 0.3, 0.6)
_CROWD_TILES = [
    Box(x, y, x + _CROWD_ZOOM, y + _CROWD_ZOOM) for y in _CROWD_STARTS for x in _CROWD_STARTS
]
_SURE, _SURE_IN_A_COPY = 0.3, 0.35
# For each sign of a face or a plate: its least score, and that thing's width as a share of its own.
_SIGNS = {
    Label.FACE: (0.04, 1.0),
    Label.HEAD: (0.06, 0.8),
    Label.PLATE: (0.04, 0.7),
    Label.PERSON: (0.12, 0.3),
    Label.VEHICLE: (0.15, 0.15),
}
_SOUGHT = (Label.FACE, Label.PLATE)
_SHARPEST = 3 * SIDE


def passes(
    network: Network, view: View, parts: Sequence[Part], is_crowd: bool, is_copy: bool
) -> Iterator[tuple[Pass, list[Detection]]]:
    """Each pass with what it found, the widest first. `parts` starts with the whole view."""
    picture = view.sharp(SIDE)
    scale = max(view.size) / max(picture.size)
    size = picture.width * scale, picture.height * scale
    queue = deque(_first_tiles(parts, size))
    is_tiled = is_crowd and _CROWD_ZOOM * max(size) >= _SMALLEST_TILE and not view.is_moment
    if is_tiled:
        # A dense crowd is mere texture to the detector, and shows no sign of a face from afar.
        queue += [Part(box, parts[0].turns) for box in _CROWD_TILES]
    most = len(queue) + (_MOST_IN_A_MOMENT if view.is_moment else _MOST_CLOSER_LOOKS)
    is_sharp = False
    for _ in range(most):
        if not queue:
            return
        region = queue.popleft()
        if not is_sharp and region.box.width * picture.width < SIDE and region.box != WHOLE:
            picture, is_sharp = view.sharp(_SHARPEST), True
        made = Pass(network, picture, region)
        found = [each for each in made.detections() if not (is_copy and _is_faint(each))]
        yield made, found
        if not (is_tiled and region.box == WHOLE):
            queue += [Part(box, region.turns) for box in closer_looks(region.box, found, size)]


def _is_faint(found: Detection) -> bool:
    """In a copy, a neck under a black box passes for a head, and a badge for the missing plate.

    What was faint in the original is still known from the search of that.
    """
    return found.label in (*_SOUGHT, Label.HEAD) and found.score < _SURE_IN_A_COPY


def _first_tiles(parts: Sequence[Part], size: tuple[float, float]) -> list[Part]:
    whole, *inside = parts
    # A rule or a progress bar has no room for a face, and would take dozens of passes.
    boxes = squarish(size) if min(size) > _THINNEST else [WHOLE]
    tiles = [Part(box, whole.turns) for box in boxes]
    return tiles + [part for part in inside if part.turns != whole.turns]


def squarish(size: tuple[float, float]) -> list[Box]:
    """The whole picture, or overlapping lengths of one that would be too squeezed as a square."""
    if max(size) <= _LONGEST_TILE * min(size):
        return [WHOLE]
    # A thin strip is not cut finer than the detector sees.
    length = min(max(_LONGEST_TILE * 0.75 * min(size), SIDE) / max(size), 1)
    count = math.ceil((1 - length) / (length * (1 - _OVERLAP))) + 1
    starts = np.linspace(0, 1 - length, count).tolist()
    ends = [min(start + length, 1) for start in starts]
    spans = zip(starts, ends, strict=True)
    return [Box(a, 0, b, 1) if size[0] > size[1] else Box(0, a, 1, b) for a, b in spans]


def closer_looks(tile: Box, found: Sequence[Detection], size: tuple[float, float]) -> list[Box]:
    """Few tiles that together hold every sign of something too small to be sure of."""
    if _ZOOM * max(tile.width * size[0], tile.height * size[1]) < _SMALLEST_TILE:
        return []
    sure = [each.box for each in found if each.label in _SOUGHT and each.score >= _SURE]
    spots = []
    for each in found:
        least, share = _SIGNS.get(each.label, (math.inf, 0))
        width = each.box.width * share
        is_small = width * size[0] >= _TINY and width / tile.width * SIDE < _SMALL
        if each.score >= least and is_small and not any(b.share_in(each.box) > 0.5 for b in sure):
            # A person's face is at the top.
            top = each.box._replace(bottom=each.box.top + each.box.height / 4)
            spots.append(top if each.label is Label.PERSON else each.box)
    looks = []
    while spots:
        windows = [_window(spot, tile) for spot in spots]
        best = max(windows, key=lambda window: sum(s.share_in(window) > 0.99 for s in spots))
        looks.append(best)
        spots = [s for s, own in zip(spots, windows, strict=True) if _is_left(s, own, best)]
    return looks


def _is_left(spot: Box, own: Box, taken: Box) -> bool:
    return own != taken and spot.share_in(taken) <= 0.99


def _window(spot: Box, tile: Box) -> Box:
    width, height = tile.width * _ZOOM, tile.height * _ZOOM
    left = min(max((spot.left + spot.right - width) / 2, tile.left), tile.right - width)
    top = min(max((spot.top + spot.bottom - height) / 2, tile.top), tile.bottom - height)
    return Box(left, top, min(left + width, 1), min(top + height, 1))
