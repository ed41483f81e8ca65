"""One pass of the detector over one region of a picture."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from PIL import Image

from privacy_guard.arrays import Network, Pixels, turned
from privacy_guard.findings.objects.phrases import Label, label_scores, tag_scores
from privacy_guard.media.medium import Part
from privacy_guard.networks.catalog import BOXES_LAYER, MEANINGS_LAYER
from privacy_guard.report import Box

SIDE = 768

_FAINTEST = 0.02
_SAME_OBJECT, _INSIDE = 0.4, 0.6


@dataclass(frozen=True)
class Detection:
    label: Label
    score: float
    box: Box
    """In the whole picture."""


class Pass:
    def __init__(self, network: Network, picture: Image.Image, region: Part) -> None:
        self.region = region
        found = network(cut(picture, region, SIDE))
        self._boxes, self._meanings = found[BOXES_LAYER][0].clip(0, 1), found[MEANINGS_LAYER][0]
        self._scores = label_scores(self._meanings)

    def detections(self) -> list[Detection]:
        """Even faint ones, each object once for a label."""
        return [
            each
            for label, scores in self._scores.items()
            for each in self.likeliest(label, int(np.sum(scores >= _FAINTEST)))
        ]

    def likeliest(self, label: Label, count: int) -> list[Detection]:
        """The distinct objects among so many boxes, however faint."""
        scores, kept = self._scores[label], list[Detection]()
        for row in np.argsort(-scores)[:count]:
            box = self._box(row)
            if box.area and all(box.likeness(other.box) < _SAME_OBJECT for other in kept):
                kept.append(Detection(label, float(scores[row]), box))
        return kept

    def best_for(self, tag: str) -> tuple[float, Box]:
        scores = tag_scores(self._meanings, tag)
        return float(scores.max()), self._box(int(scores.argmax()))

    def _box(self, row: int) -> Box:
        left, top, right, bottom = self._boxes[row].tolist()
        for _ in range(self.region.turns):
            left, top, right, bottom = 1 - bottom, left, 1 - top, right
        return Box(left, top, right, bottom).of(self.region.box)


def distinct(found: Iterable[Detection], label: Label, least: float = 0) -> list[Detection]:
    """Each thing once, the surest first. Tiles overlap, and a tile's edge may cut a thing."""
    kept: list[Detection] = []
    wanted = (each for each in found if each.label is label and each.score >= least)
    for each in sorted(wanted, key=lambda each: -each.score):
        is_known = any(each.box.share_in(other.box) > _INSIDE for other in kept)
        # A weaker box around two surer things is their group, and no thing of its own.
        if not is_known and sum(other.box.share_in(each.box) > _INSIDE for other in kept) < 2:
            kept.append(each)
    return kept


def cut(picture: Image.Image, part: Part, side: int) -> Pixels:
    """The part, upright and square."""
    left, top, right, bottom = np.multiply(part.box, picture.size * 2).tolist()
    area = left, top, right, bottom
    square = picture.resize((side, side), Image.Resampling.BILINEAR, area, reducing_gap=2)
    return turned(np.asarray(square), part.turns)
