"""From the lines that were read to findings with boxes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from privacy_guard.arrays import Floats
from privacy_guard.findings.text.layout import Layout
from privacy_guard.findings.text.lines import Line, box_around
from privacy_guard.findings.text.matching import matched_in
from privacy_guard.findings.text.meaning import NOTE_WORDS, Meaning, known_share, meaning_of
from privacy_guard.findings.text.passage import Match
from privacy_guard.findings.text.personal import personal_in, recurring
from privacy_guard.findings.text.spots import Spot
from privacy_guard.findings.text.tagger import Detail, Tagged, tag
from privacy_guard.messages import NOTHING, Message
from privacy_guard.report import Finding, FindingKind

_CONTACTS = (FindingKind.EMAIL, FindingKind.PHONE, FindingKind.ADDRESS)
_NUMBERS = (FindingKind.ID_NUMBER, FindingKind.ACCOUNT, FindingKind.BOOKING)
# Less text in a scene is a sign or a label, and less on a page has no subject.
_LEAST_LINES = 3
_LEAST_KNOWN = 0.4


def find_in_text(
    lines: Sequence[Line],
    size: tuple[int, int],
    frame: int,
    look: Floats | None,
    watched: Sequence[str] = (),
) -> list[Finding]:
    """`look` is the SigLIP vector of a screenshot or a document, and None for a scene.

    In a scene, a name or a phone number is most often a shop's, and is only noted.
    """
    if not lines:
        return []
    layout, findings = Layout(lines), []
    is_page, text = look is not None, " ".join(line.text for line in lines)
    has_subject = len(lines) >= _LEAST_LINES or len(text.split()) >= NOTE_WORDS
    tagged = list(tag(layout)) if is_page or has_subject else []
    matched, guessed = list(matched_in(layout, watched)), list(personal_in(layout, tagged))
    if not is_page:
        matched = [_noted(spot) if spot.match.kind in _CONTACTS else spot for spot in matched]
        guessed = [_noted(spot) for spot in guessed]
    matched = [spot for spot in matched if not _is_no_phone(spot, guessed)]
    spots = _once([*matched, *_beside(matched, guessed)])
    if tagged:
        spots = _once([*spots, *recurring(layout, spots)])
    has_subject &= known_share(text) >= _LEAST_KNOWN
    meaning = meaning_of(lines, tagged, look) if look is not None and has_subject else None
    # A page about passwords that shows none is a manual.
    if meaning and meaning.is_private and (spots or meaning.content != "codes"):
        spots = _once([*spots, *_amounts(meaning, tagged)])
        outline = box_around(np.vstack([lines[i].strip.corners() for i in meaning.lines]), size)
        findings = [Finding(FindingKind.CONTENT, True, Message(meaning.content), outline, frame)]
    for line, match in ((spot.line, spot.match) for spot in spots):
        box = box_around(lines[line].cells[slice(*match.span)], size)
        findings.append(Finding(match.kind, match.warn, match.detail, box, frame))
    return findings


def _noted(spot: Spot) -> Spot:
    return replace(spot, match=replace(spot.match, warn=False))


def _is_no_phone(spot: Spot, guessed: Iterable[Spot]) -> bool:
    """Many a patient or account number has the digits of one."""
    numbers = (each for each in guessed if each.match.kind in _NUMBERS and each.match.warn)
    return spot.match.kind is FindingKind.PHONE and any(each.holds(spot) for each in numbers)


def _beside(matched: Sequence[Spot], guessed: Iterable[Spot]) -> Iterator[Spot]:
    """Where a pattern has spoken, a guess may widen the cover but gives no second warning."""
    for guess in guessed:
        known = next((spot.match for spot in matched if guess.touches(spot)), None)
        if known and known.kind in _CONTACTS and guess.match.kind is not FindingKind.NAME:
            guess = replace(guess, match=replace(known, span=guess.match.span))
        yield _noted(guess) if known else guess


def _once(spots: Iterable[Spot]) -> list[Spot]:
    kept: dict[int, list[Spot]] = {}
    for spot in spots:
        earlier = kept.setdefault(spot.line, [])
        # One of the user's own details warns even inside something that is only noted.
        if not any(each.holds(spot) and not _adds(spot, each) for each in earlier):
            earlier.append(spot)
    return [spot for line in kept.values() for spot in line]


def _adds(spot: Spot, earlier: Spot) -> bool:
    is_own = [each.match.kind is FindingKind.WATCH_WORD for each in (spot, earlier)]
    return is_own[0] != is_own[1] and spot.match.warn


def _amounts(meaning: Meaning, tagged: Iterable[Tagged]) -> Iterator[Spot]:
    for each in tagged:
        if each.detail is Detail.AMOUNT and meaning.content == "money":
            yield Spot(each.line, Match(FindingKind.AMOUNT, each.span, NOTHING, warn=False))
