"""Identity documents, cards, tickets, prescriptions and chats, and the fields on them.

No rule can tell a holder's name from a heading in every language, so each line counts as a field.
"""

from collections.abc import Callable, Sequence

from privacy_guard.findings.objects.phrases import Label
from privacy_guard.findings.objects.search import Objects
from privacy_guard.media.medium import Part
from privacy_guard.messages import Message
from privacy_guard.report import IDENTITY, WHOLE, Box, Finding, FindingKind

Recogniser = Callable[[Part], str | None]
"""What kind of document fills this part of the view, if any."""

_MOST_CANDIDATES = 3
_MOST_STRETCHED = 3
_MARGIN = 0.04
# Below this share of the picture, its print may be too small to find, and it is covered whole.
_SMALL = 0.3
_INSIDE = 0.5


def proposals(
    objects: Objects, parts: Sequence[Part], lines: Sequence[Box], size: tuple[int, int]
) -> list[Part]:
    """The detector scores even a plain document low, so its best guesses with print on them go."""
    places = list(parts)
    for box in (*objects.boxes(Label.SCREEN), *objects.guesses(Label.DOCUMENT)):
        # A line of text alone can look like a ticket, but is far lower than one.
        has_print = any(line.share_in(box) > _INSIDE and line.area < box.area / 2 for line in lines)
        short, long = sorted((box.width * size[0], box.height * size[1]))
        if (
            has_print
            and long < _MOST_STRETCHED * short
            and all(box.likeness(place.box) < _INSIDE for place in places)
        ):
            places.append(Part(box.grown(_MARGIN), parts[0].turns))
    return places[len(parts) :][:_MOST_CANDIDATES]


def holds_most(place: Box, lines: Sequence[Box]) -> bool:
    return 2 * sum(line.share_in(place) > _INSIDE for line in lines) > len(lines)


def find_documents(
    parts: Sequence[Part], proposed: Sequence[Part], recognise: Recogniser, read: Sequence[Finding]
) -> list[tuple[Box, str]]:
    """The place and the kind of each."""
    found = [(part.box, kind) for part in (*parts, *proposed) if (kind := recognise(part))]
    for finding in read:
        zone = finding.box if finding.detail.code == "machine_readable_zone" else None
        if zone and not any(zone.share_in(box) > _INSIDE for box, _ in found):
            around = [part.box for part in parts if zone.share_in(part.box) > _INSIDE]
            found.append((min(around, key=lambda box: box.area, default=WHOLE), IDENTITY))
    return found


def fields_of(
    documents: Sequence[Finding], lines: Sequence[Box], signatures: Sequence[Box]
) -> list[Finding]:
    fields: list[Finding] = []
    for document in sorted(documents, key=lambda each: _place(each).area):
        place = _place(document)
        written = [*lines, *(box for box in signatures if box.area < _SMALL * place.area)]
        boxes = [place] if place.area < _SMALL else written
        fields += [
            Finding(FindingKind.FIELD, True, document.detail, box, document.frame)
            for box in boxes
            if box.share_in(place) > _INSIDE
            and not any(box.share_in(_place(other)) > 0.95 for other in fields)
        ]
    return fields


def as_finding(place: Box, kind: str, frame: int) -> Finding:
    return Finding(FindingKind.DOCUMENT, False, Message(kind), place, frame)


def _place(finding: Finding) -> Box:
    return finding.box or WHOLE
