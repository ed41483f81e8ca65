"""What the network is shown of a file beyond its views as they came, within a bound on the work."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from privacy_guard.arrays import Features, Network, turned
from privacy_guard.findings.parts.looks import Looks
from privacy_guard.findings.parts.patch import Patch
from privacy_guard.findings.parts.photos import find_photos
from privacy_guard.findings.parts.turning import set_upright
from privacy_guard.media.medium import NETWORK_SIDE, Part, View, network_input
from privacy_guard.report import WHOLE

MOST_PARTS = 40
MOST_MOMENTS = 6
MOST_PAGES = 30
_MAYBE_FRAMED, _FRAMED = 0.02, 0.3
_STILL_FRAMED, _WIDE, _MOST_SPLIT = 0.5, 0.15, 2
_MOST_SHARP_PIXELS = 16_000_000


@dataclass(frozen=True)
class Sight:
    """A part, and what the network made of it."""

    view: int
    """Its place in the list of views."""
    part: Part
    features: Features


@dataclass(frozen=True)
class Closer:
    turned: list[Sight]
    """The whole views that had to be set upright."""
    parts: list[Sight]
    is_complete: bool


def look_closer(
    views: Sequence[View], wholes: Sequence[Sight], network: Network, most: int
) -> Closer:
    moments = [each for each in wholes if views[each.view].is_moment]
    pages = [each for each in wholes if not views[each.view].is_moment]
    chosen = [*spread(moments, MOST_MOMENTS), *spread(pages, MOST_PAGES)]
    upright = [_upright(views[each.view], each, network) for each in chosen]
    found = [_photos(views[each.view], each) if most else [] for each in chosen]
    shares = share_out([len(patches) for patches in found], most)
    parts = [
        sight
        for whole, patches, share in zip(upright, found, shares, strict=True)
        if share
        for sight in _cut(views[whole.view], whole, patches[:share], network)
    ]
    is_complete = len(pages) <= MOST_PAGES and sum(shares) == sum(map(len, found))
    return Closer([each for each in upright if each.part.turns], parts, is_complete)


def spread(sights: Sequence[Sight], most: int) -> Sequence[Sight]:
    """Evenly, from the first to the last."""
    if len(sights) <= most:
        return sights
    return [sights[step * (len(sights) - 1) // (most - 1)] for step in range(most)]


def share_out(wanted: Sequence[int], most: int) -> list[int]:
    """One each in turn, so that a full page can't take all."""
    rounds = zip_longest(*([place] * count for place, count in enumerate(wanted)))
    given = [place for each in rounds for place in each if place is not None][:most]
    return [given.count(place) for place in range(len(wanted))]


def _upright(view: View, whole: Sight, network: Network) -> Sight:
    turns, features = set_upright(network_input(view.picture), whole.features, network)
    return Sight(whole.view, Part(WHOLE, turns), features)


def _photos(view: View, whole: Sight) -> list[Patch]:
    if (framed := Looks(whole.features).framed) < _MAYBE_FRAMED:
        return []
    return find_photos(view.picture, min(view.size), in_doubt=framed < _FRAMED)


def _cut(view: View, whole: Sight, patches: Sequence[Patch], network: Network) -> list[Sight]:
    size = view.picture.size
    zoom = NETWORK_SIDE / min(min(patch.width, patch.height) for patch in patches)
    zoom = min(zoom, math.sqrt(_MOST_SHARP_PIXELS / math.prod(size)))
    sharp = view.sharp(round(zoom * min(size)))

    def sight_of(patch: Patch) -> Sight:
        pixels = network_input(patch.scaled(max(sharp.size) / max(size)).cut_from(sharp))
        turns = whole.part.turns
        turns, features = set_upright(pixels, network(turned(pixels, turns)), network, turns)
        return Sight(whole.view, Part(patch.box(size), turns), features)

    sights = [sight_of(patch) for patch in patches]
    # A part that still looks like several photos was cut too wide.
    wide = [
        patch
        for patch, sight in zip(patches, sights, strict=True)
        if sight.part.box.area >= _WIDE and Looks(sight.features).framed >= _STILL_FRAMED
    ]
    return sights + [sight_of(piece) for patch in wide[:_MOST_SPLIT] for piece in patch.pieces()]
