"""From the detector's many faint and overlapping boxes to one box for each thing in a view."""

from collections.abc import Sequence

from privacy_guard.arrays import Network
from privacy_guard.findings.objects.detector import Detection, distinct
from privacy_guard.findings.objects.people import face_boxes
from privacy_guard.findings.objects.phrases import Label
from privacy_guard.findings.objects.tiles import passes
from privacy_guard.media.medium import Part, View
from privacy_guard.report import Box, Finding, FindingKind

_LEAST_SCORE = {Label.PLATE: 0.1, Label.SIGNATURE: 0.04, Label.SCREEN: 0.25, Label.VEHICLE: 0.05}
_PLATE_GROWTH = 0.12
_SURE_PLATE, _BEST_PLATE = 0.3, 0.2
_PLATE_SHARE = 0.04
"""Of its vehicle's box, at most."""
_INSIDE = 0.6
_TAG_SCORE = 0.05
_GUESSES = 12


class Objects:
    """What the detector sees in one view."""

    def __init__(
        self,
        network: Network,
        view: View,
        parts: Sequence[Part],
        is_crowd: bool = False,
        is_copy: bool = False,
    ) -> None:
        self._frame = view.index
        self._passes = dict(passes(network, view, parts, is_crowd, is_copy))
        self.faces = face_boxes(list(self._passes.values()), is_crowd)

    def findings(self) -> list[Finding]:
        plates = filter(self._is_plate, self._each(Label.PLATE))
        boxes = {
            FindingKind.FACE: self.faces,
            FindingKind.PLATE: [plate.box.grown(_PLATE_GROWTH) for plate in plates],
            FindingKind.SCREEN: self.boxes(Label.SCREEN),
        }
        return [
            Finding(kind, False, box=box, frame=self._frame)
            for kind, found in boxes.items()
            for box in sorted(found)
        ]

    def boxes(self, label: Label) -> list[Box]:
        return [each.box for each in self._each(label)]

    def guesses(self, label: Label) -> list[Box]:
        """The likeliest first, however faint. Another network has to confirm them."""
        found = [each for made in self._passes for each in made.likeliest(label, _GUESSES)]
        return [each.box for each in sorted(found, key=lambda each: -each.score)]

    def place_of(self, tag: str) -> Box | None:
        score, box = max(made.best_for(tag) for made in self._passes)
        return box if score >= _TAG_SCORE else None

    def _is_plate(self, found: Detection) -> bool:
        """A faint one is often a lamp, a badge or a whole car. A true one is faint when small."""
        plates = self._each(Label.PLATE)
        # The best one in the picture may be a close-up, with no vehicle to be seen.
        if found.score >= (_BEST_PLATE if found == plates[0] else _SURE_PLATE):
            return True
        surer = [each.box for each in plates if each.score > found.score]
        return any(
            found.box.share_in(vehicle) > _INSIDE
            and found.box.area < _PLATE_SHARE * vehicle.area
            and not any(plate.share_in(vehicle) > _INSIDE for plate in surer)
            for vehicle in self.boxes(Label.VEHICLE)
        )

    def _each(self, label: Label) -> list[Detection]:
        found = (each for in_pass in self._passes.values() for each in in_pass)
        return distinct(found, label, _LEAST_SCORE[label])
