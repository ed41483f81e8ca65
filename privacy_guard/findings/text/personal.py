"""From the tagger's guesses to findings, and from a value to the other places where it stands."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from privacy_guard.findings.text.layout import Layout
from privacy_guard.findings.text.lexicon import TOKEN, folded, lexicon
from privacy_guard.findings.text.matching import with_its_rest
from privacy_guard.findings.text.passage import Match
from privacy_guard.findings.text.rules.contacts import EXAMPLE, is_business
from privacy_guard.findings.text.rules.secrets import could_be_secret
from privacy_guard.findings.text.spots import Spot
from privacy_guard.findings.text.tagger import Detail, Tagged
from privacy_guard.messages import Message
from privacy_guard.report import FindingKind

# Each one's kind and wording, and the fewest digits that it has.
_FINDINGS = {
    Detail.NAME: (FindingKind.NAME, "nothing", 0),
    Detail.USER: (FindingKind.NAME, "user_name", 0),
    Detail.STREET: (FindingKind.ADDRESS, "street", 0),
    Detail.TOWN: (FindingKind.ADDRESS, "town", 0),
    Detail.POSTCODE: (FindingKind.ADDRESS, "postcode", 1),
    Detail.EMAIL: (FindingKind.EMAIL, "nothing", 0),
    Detail.PHONE: (FindingKind.PHONE, "nothing", 3),
    Detail.BIRTH: (FindingKind.BIRTH_DATE, "nothing", 2),
    Detail.ACCOUNT: (FindingKind.ACCOUNT, "nothing", 3),
    Detail.CARD: (FindingKind.CARD_NUMBER, "nothing", 4),
    Detail.CVV: (FindingKind.SECRET, "security_code", 3),
    Detail.EXPIRY: (FindingKind.CARD_NUMBER, "expiry_date", 3),
    Detail.ID: (FindingKind.ID_NUMBER, "nothing", 2),
    Detail.BOOKING: (FindingKind.BOOKING, "nothing", 0),
    Detail.CODE: (FindingKind.SECRET, "pin", 1),
    Detail.PASSWORD: (FindingKind.SECRET, "password", 0),
    Detail.KEY: (FindingKind.SECRET, "access_key", 0),
}
_SECRETS = (Detail.PASSWORD, Detail.KEY)
_WARNING = {Detail.STREET, Detail.BIRTH, Detail.ACCOUNT, Detail.CVV, Detail.ID, Detail.BOOKING}
_WARNING |= {Detail.CODE, Detail.PASSWORD}
_SURE = 0.97
# From this frequency on, a name such as "Will" or "Reading" is more often a plain word.
_COMMON = 4.8
_TWINS = str.maketrans("01i5", "olls")


def personal_in(layout: Layout, tagged: Iterable[Tagged]) -> Iterator[Spot]:
    for each in tagged:
        if each.detail not in _FINDINGS:
            continue
        kind, wording, least_digits = _FINDINGS[each.detail]
        passage, span = layout.passage(each.line), each.span
        if each.detail in _SECRETS:
            span = _whole_secret(passage.text, *span)
        value = passage.text[slice(*span)]
        digits = sum(map(str.isdigit, value))
        if digits < least_digits or sum(map(str.isalnum, value)) < 2:
            continue
        if each.detail is Detail.EMAIL and not re.search(r"\w[@.]\w|@", value):
            continue
        if each.detail in _SECRETS and not could_be_secret(value):
            continue
        is_hint = passage.pale or passage.introduces(span[0], EXAMPLE) or is_business(passage)
        is_whole = digits > 0 and (sum(map(str.isalnum, value)) > 3 or each.detail is Detail.CVV)
        warn = each.detail in _WARNING and each.certainty >= _SURE and is_whole and not is_hint
        match = Match(kind, span, Message(wording), warn)
        yield from with_its_rest(Spot(each.line, match), layout)


def _whole_secret(text: str, start: int, end: int) -> tuple[int, int]:
    before = re.split(r"""[\s=:"']""", text[:start])[-1]
    after = re.split(r"""[\s"';]""", text[end:])[0]
    return start - len(before), end + len(after)


def recurring(layout: Layout, spots: Sequence[Spot]) -> Iterator[Spot]:
    """Each value wherever else it stands, despite case, spacing and like characters."""
    values = {
        _plain(piece): spot.match for spot in spots for piece in _telling(spot, spot.text(layout))
    }
    longest = max(map(len, values), default=0)
    for index, line in enumerate(layout.lines):
        words = [
            (found, plain) for found in TOKEN.finditer(line.text) if (plain := _plain(found[0]))
        ]
        for place, (first, _) in enumerate(words):
            run = ""
            for last, plain in words[place:]:
                if len(run := run + plain) > longest:
                    break
                if match := values.get(run):
                    yield Spot(index, replace(match, span=(first.start(), last.end()), warn=False))


def _telling(spot: Spot, value: str) -> Iterator[str]:
    """What could only be this value again. Of a name, that is each word."""
    known = lexicon()
    for piece in TOKEN.findall(value) if spot.match.kind is FindingKind.NAME else [value]:
        frequency = known.frequencies[known.rows.get(folded(piece), 0)]
        if len(_plain(piece)) >= (3 if piece.isalpha() else 5) and frequency < _COMMON:
            yield piece


def _plain(text: str) -> str:
    return "".join(filter(str.isalnum, folded(text))).translate(_TWINS)
