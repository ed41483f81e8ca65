"""What the patterns find: in a passage, and across the rows and wrapped lines of a page."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from privacy_guard.findings.text.layout import Layout
from privacy_guard.findings.text.passage import Match, Passage
from privacy_guard.findings.text.rules.addresses import addresses
from privacy_guard.findings.text.rules.contacts import emails, phones
from privacy_guard.findings.text.rules.numbers import card_numbers, ibans, identity_zones
from privacy_guard.findings.text.rules.secrets import rest_of_secret, secrets
from privacy_guard.findings.text.rules.watch_words import watch_words
from privacy_guard.findings.text.spots import Spot, apart
from privacy_guard.report import FindingKind

# The surest rule goes first, so that the digits of an IBAN don't also count as a phone number.
_RULES = (ibans, card_numbers, identity_zones, secrets, emails, phones, addresses)


def matches(passage: Passage, watched: Sequence[str] = ()) -> list[Match]:
    kept: list[Match] = []
    for match in (match for rule in _RULES for match in rule(passage)):
        if not any(k.span[0] <= match.span[0] < k.span[1] for k in kept):
            kept.append(match)
    return [*watch_words(passage, watched), *kept]  # A detail may be only the start of a value.


def matched_in(layout: Layout, watched: Sequence[str]) -> Iterator[Spot]:
    for pair in layout.wraps.items():
        # Only what a checksum or the user vouches for, since any two lines may stand like this.
        passage = layout.joined(pair)
        for match in (*ibans(passage), *card_numbers(passage), *watch_words(passage, watched)):
            if len(pieces := list(apart(match, pair, layout))) > 1:
                yield from pieces
    for row in layout.rows():
        for match in matches(layout.joined(row), watched):
            yield from apart(match, row, layout)
    for index in range(len(layout.lines)):
        for match in matches(layout.passage(index), watched):
            yield from with_its_rest(Spot(index, match), layout)


def with_its_rest(spot: Spot, layout: Layout) -> Iterator[Spot]:
    """A key that runs to the end of its line may go on in the next."""
    yield spot
    seen = {spot.line}
    while spot.match.kind is FindingKind.SECRET:
        line, after = layout.lines[spot.line], layout.wraps.get(spot.line, spot.line)
        length = rest_of_secret(layout.lines[after].text)
        if after in seen or not length or line.text[spot.match.span[1] :].strip():
            return
        seen.add(after)
        yield (spot := Spot(after, replace(spot.match, span=(0, length))))
