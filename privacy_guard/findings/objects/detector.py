"""One pass of the detector over one region of a picture."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from PIL import Image

from privacy_guard.arrays import Features, Pixels
from privacy_guard.findings.objects.phrases import Label, label_scores, tag_scores
from privacy_guard.media.medium import Part
from privacy_guard.networks.catalog import BOXES_LAYER, MEANINGS_LAYER
from privacy_guard.report import Box

SIDE = 768

Network = Callable[[Pixels], Features]

_FAINTEST = 0.03
_SAME_OBJECT = 0.4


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

    def detections(self) -> list[Detection]:
        """Even faint ones, each object once for a label."""
        found: list[Detection] = []
        for label, scores in label_scores(self._meanings).items():
            kept: list[Box] = []
            for row in np.argsort(-scores)[: np.sum(scores >= _FAINTEST)]:
                box = self._box(row)
                if box.area and all(box.likeness(other) < _SAME_OBJECT for other in kept):
                    kept.append(box)
                    found.append(Detection(label, float(scores[row]), box))
        return found

    def best_for(self, tag: str) -> tuple[float, Box]:
        scores = tag_scores(self._meanings, tag)
        return float(scores.max()), self._box(int(scores.argmax()))

    def _box(self, row: int) -> Box:
        left, top, right, bottom = self._boxes[row].tolist()
        for _ in range(self.region.turns):
            left, top, right, bottom = 1 - bottom, left, 1 - top, right
        return Box(left, top, right, bottom).of(self.region.box)


def cut(picture: Image.Image, part: Part, side: int) -> Pixels:
    """The part, upright and square."""
    left, top, right, bottom = np.multiply(part.box, picture.size * 2).tolist()
    area = left, top, right, bottom
    square = picture.resize((side, side), Image.Resampling.BILINEAR, area, reducing_gap=2)
    return np.ascontiguousarray(np.rot90(np.asarray(square), part.turns))
