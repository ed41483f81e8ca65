"""From the detector's many faint and overlapping boxes to one box for each thing in a view."""

import math
from collections.abc import Iterable, Sequence

from privacy_guard.findings.objects.detector import Detection, Network, Pass
from privacy_guard.findings.objects.phrases import Label
from privacy_guard.findings.objects.tiles import passes
from privacy_guard.media.medium import Part, View
from privacy_guard.report import Box, Finding, FindingKind

_LEAST_SCORE = {
    Label.FACE: 0.1,
    Label.HEAD: 0.15,
    Label.PLATE: 0.1,
    Label.DOCUMENT: 0.05,
    Label.SIGNATURE: 0.03,
    Label.SCREEN: 0.25,
    Label.PERSON: math.inf,  # People only tell where to look closer.
    Label.VEHICLE: 0.05,
}
# On each side. The detector's face runs from brow to chin, and its plate is tight on the letters.
_GROWTH = {Label.FACE: 0.15, Label.HEAD: 0.05, Label.PLATE: 0.12}
# The detector's scores sink when one pass holds this many faces.
_PACKED = 40
_LEAST_WHEN_PACKED = {Label.FACE: 0.04, Label.HEAD: 0.04}
_LARGEST_HEAD = 4
_SAME, _WITHIN = 0.6, 0.95
_SURE_PLATE, _PLATE_SHARE = 0.2, 0.04
_TAG_SCORE = 0.1


class Objects:
    """What the detector sees in one view."""

    def __init__(self, network: Network, view: View, parts: Sequence[Part], is_crowd: bool) -> None:
        self._frame = view.index
        self._passes: list[Pass] = []
        self._found: list[Detection] = []
        self._heads: list[Box] = []
        for made, found in passes(network, view, parts, is_crowd):
            self._passes.append(made)
            is_packed = sum(each.label is Label.FACE for each in found) >= _PACKED
            least = _LEAST_SCORE | (_LEAST_WHEN_PACKED if is_packed else {})
            self._found += [each for each in found if each.score >= least[each.label]]
            self._heads += [each.box for each in found if each.label is Label.HEAD]

    def findings(self) -> list[Finding]:
        boxes = {
            FindingKind.FACE: self._faces(),
            FindingKind.PLATE: _grown(filter(self._is_plate, self._each(Label.PLATE))),
            FindingKind.SCREEN: self.boxes(Label.SCREEN),
        }
        return [
            Finding(kind, False, box=box, frame=self._frame)
            for kind, found in boxes.items()
            for box in sorted(found)
        ]

    def boxes(self, label: Label) -> list[Box]:
        """The surest first."""
        return [each.box for each in self._each(label)]

    def place_of(self, tag: str) -> Box | None:
        score, box = max(made.best_for(tag) for made in self._passes)
        return box if score >= _TAG_SCORE else None

    def _faces(self) -> list[Box]:
        faces = self._each(Label.FACE)
        # A head that is turned away or down has no face that the detector would know.
        heads = [
            head
            for head in self._each(Label.HEAD)
            if not any(face.box.share_in(head.box) > _SAME for face in faces)
        ]
        kept: list[Box] = []
        for box in sorted([*map(self._with_head, faces), *_grown(heads)], key=lambda b: -b.area):
            if not any(box.share_in(other) > _WITHIN for other in kept):
                kept.append(box)
        return kept

    def _with_head(self, face: Detection) -> Box:
        """Hair and ears give a person away too."""
        [box] = _grown([face])
        for head in self._heads:
            if face.box.share_in(head) > _SAME and head.area < _LARGEST_HEAD * face.box.area:
                return box.joined(head.grown(_GROWTH[Label.HEAD]))
        return box

    def _is_plate(self, found: Detection) -> bool:
        """A faint one is often a lamp, a badge or a whole car. A true one is faint when small."""
        box, vehicles = found.box, self.boxes(Label.VEHICLE)
        return found.score >= _SURE_PLATE or any(
            box.share_in(vehicle) > _SAME and box.area < _PLATE_SHARE * vehicle.area
            for vehicle in vehicles
        )

    def _each(self, label: Label) -> list[Detection]:
        """Each thing once. Tiles overlap, and a tile's edge may cut a thing in two."""
        ranked = sorted((d for d in self._found if d.label is label), key=lambda d: -d.score)
        kept: list[Detection] = []
        for each in ranked:
            if not any(each.box.share_in(other.box) > _SAME for other in kept):
                held = [other for other in kept if other.box.share_in(each.box) > _SAME]
                # A weaker box around two sure things is their group, and no thing of its own.
                if len(held) < 2:
                    kept.append(each)
        return kept


def _grown(found: Iterable[Detection]) -> list[Box]:
    return [each.box.grown(_GROWTH[each.label]) for each in found]
