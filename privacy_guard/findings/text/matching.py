"""From the lines that were read to findings with boxes."""

from collections.abc import Sequence

from privacy_guard.findings.text.lines import Line, box_around, passages
from privacy_guard.findings.text.passage import Match, Passage
from privacy_guard.findings.text.rules.addresses import addresses
from privacy_guard.findings.text.rules.contacts import emails, phones
from privacy_guard.findings.text.rules.numbers import card_numbers, ibans, identity_zones
from privacy_guard.findings.text.rules.secrets import secrets
from privacy_guard.findings.text.rules.watch_words import watch_words
from privacy_guard.report import Finding, FindingKind

# The surest rule goes first, so that the digits of an IBAN don't also count as a phone number.
_RULES = (ibans, card_numbers, identity_zones, secrets, emails, phones, addresses)
_CONTACTS = (FindingKind.EMAIL, FindingKind.PHONE, FindingKind.ADDRESS)


def matches(passage: Passage, watched: Sequence[str] = ()) -> list[Match]:
    kept: list[Match] = []
    for match in (match for rule in _RULES for match in rule(passage)):
        if not any(k.span[0] <= match.span[0] < k.span[1] for k in kept):
            kept.append(match)
    return [*watch_words(passage, watched), *kept]  # A detail may be only the start of a value.


def find_in_text(
    lines: Sequence[Line], size: tuple[int, int], frame: int, on_page: bool, watched: Sequence[str]
) -> list[Finding]:
    """Contact details warn only `on_page`: in a screenshot or a document, not on a shop sign."""
    findings: list[Finding] = []
    for passage, cells in passages(lines):
        for match in matches(passage, watched):
            box = box_around(cells[slice(*match.span)], size)
            if not any(found.box and box.share_in(found.box) > 0.85 for found in findings):
                warn = match.warn and (on_page or match.kind not in _CONTACTS)
                findings.append(Finding(match.kind, warn, match.detail, box, frame))
    return findings
