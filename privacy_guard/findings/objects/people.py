"""Which of the detector's faces and heads to believe, and how much of each to cover.

Its scores are not comparable between pictures. In some, a face that is plain to see scores 0.05
where most score 0.5, so a faint face is judged by its company.
"""

from collections.abc import Sequence

from privacy_guard.findings.objects.detector import Detection, distinct
from privacy_guard.findings.objects.phrases import Label
from privacy_guard.report import Box

_SURE = 0.2
# Below that, two of three must hold: it is likely, it stands out, and it sits on a person.
# For a small one in the widest pass, the first is enough.
_LIKELY = {Label.FACE: 0.1, Label.HEAD: 0.15}
_SMALL = 0.08
_STANDS_OUT = 0.4
"""As a share of the best score."""
_PERSON = {Label.FACE: 0.03, Label.HEAD: 0.1}
# All scores sink when one pass over a crowd holds this many faces.
_PACKED, _IN_A_CROWD = 30, 0.04
# On each side. The detector's face runs from brow to chin.
_FACE_GROWTH, _HEAD_GROWTH, _FACE_TO_HEAD = 0.15, 0.1, 0.3
_LARGEST_HEAD = 4
_INSIDE, _WITHIN = 0.6, 0.95


def face_boxes(passes: Sequence[Sequence[Detection]], is_crowd: bool) -> list[Box]:
    """The widest pass comes first."""
    # In a tile that holds no face, a hand would stand out, so the widest pass sets the bar too.
    rival = _best(passes[0])
    believed = [each for found in passes for each in _believed(found, rival, is_crowd)]
    believed += [each for each in passes[0] if _is_likely(each) and _is_small(each.box)]
    faces = distinct(believed, Label.FACE)
    heads = [each.box for found in passes for each in found if each.label is Label.HEAD]
    boxes = [_with_head(face.box, heads) for face in faces]
    # A head that is turned away or down has no face that the detector would know.
    boxes += [
        head.box.grown(_HEAD_GROWTH)
        for head in distinct(believed, Label.HEAD)
        if not any(face.box.share_in(head.box) > _INSIDE for face in faces)
    ]
    if is_crowd and len(boxes) >= _PACKED:  # Half-hidden faces between these were overlooked.
        boxes = [box.grown(_HEAD_GROWTH) for box in boxes]
    kept: list[Box] = []
    for box in sorted(boxes, key=lambda box: -box.area):
        if not any(box.share_in(other) > _WITHIN for other in kept):
            kept.append(box)
    return kept


def _is_likely(found: Detection) -> bool:
    return found.label in _LIKELY and found.score >= _LIKELY[found.label]


def _is_small(box: Box) -> bool:
    return max(box.width, box.height) < _SMALL


def _best(found: Sequence[Detection]) -> float:
    return max((each.score for each in found if each.label in _LIKELY), default=0)


def _believed(found: Sequence[Detection], rival: float, is_crowd: bool) -> list[Detection]:
    best = max(rival, _best(found))
    candidates = [each for each in found if each.label in _LIKELY]
    faces = sum(each.label is Label.FACE and each.score >= _IN_A_CROWD for each in candidates)
    if is_crowd and faces >= _PACKED:
        return [each for each in candidates if each.score >= _IN_A_CROWD]

    def is_believed(each: Detection) -> bool:
        signs = _is_likely(each), each.score >= _STANDS_OUT * best, _is_on_a_person(each, found)
        return each.score >= _SURE or sum(signs) >= 2

    return list(filter(is_believed, candidates))


def _is_on_a_person(head: Detection, found: Sequence[Detection]) -> bool:
    def best(label: Label) -> float:
        bodies = (each for each in found if each.label is label and _tops(head.box, each.box))
        return max((body.score for body in bodies), default=0)

    return best(Label.PERSON) >= max(_PERSON[head.label], best(Label.ANIMAL))


def _tops(head: Box, body: Box) -> bool:
    is_high = head.top - body.top < body.height / 4
    return is_high and head.share_in(body) > 0.8 and body.area > 1.5 * head.area


def _with_head(face: Box, heads: Sequence[Box]) -> Box:
    """Hair and ears give a person away too."""
    for head in heads:
        if face.share_in(head) > _INSIDE and head.area < _LARGEST_HEAD * face.area:
            return face.grown(_FACE_GROWTH).joined(head.grown(_HEAD_GROWTH))
    return face.grown(_FACE_TO_HEAD)
