"""Postal addresses, in English and in the main languages of western Europe."""

import re
from collections.abc import Iterator

from privacy_guard.findings.text.passage import MASK, Match, Passage, masked
from privacy_guard.findings.text.rules.contacts import EXAMPLE, is_business
from privacy_guard.report import FindingKind

_WORD = r"(?:[A-ZÀ-Þ][\w'’.\-]*|\d{1,3}(?:st|nd|rd|th|ST|ND|RD|TH))"
_HOUSE = r"(?<![\w$€£.,:/#\-])\d{1,6}[A-Za-z]?"
_UNIT = r"(?i:,? (?:apt|apartment|suite|ste|unit|flat)\.? ?#?\w{1,5}\b)"
_STREETS = (
    "street|st|avenue|ave|road|rd|boulevard|blvd|lane|ln|terrace|crescent|parkway|pkwy|highway"
    "|hwy|mews|gardens|throughway|turnpike|expressway"
)
# These also end the names of products and buttons.
_MAYBE_STREETS = "drive|dr|court|ct|place|pl|way|close|circle|square|trail|grove|row|pike|plaza"
_NOT_A_NAME = re.compile(
    r"\b(?:[GTM]B|USB|SSD|hard|flash|disk|wheel|star|days?|items?|pack|pcs|results?|reviews?"
    r"|hours?|min|minutes?|miles?|km|months?|years?|[AP]M|off|to|for|with|the|on|in|and)\b",
    re.I,
)

_SURE = re.compile(
    rf"{_HOUSE},? (?:[\w'’.\-]+ ){{1,3}}(?i:{_STREETS})\b\.?{_UNIT}?"
    rf"|{_HOUSE} (?:{_WORD} ){{1,3}}(?i:{_MAYBE_STREETS})\b\.?(?:{_UNIT}|(?! [A-Za-z]))"
    rf"|{_HOUSE}(?: {_WORD}){{2,4}}{_UNIT}"
    r"|(?i:\bp\.? ?o\.? box \d+)"
    rf"|{_HOUSE},? (?i:rue|avenue|boulevard|chemin|impasse|allée|quai)(?: [\w'’\-]+){{1,4}}"
    r"|\b(?:[A-ZÄÖÜ][\w\-]{1,30} )?[A-ZÄÖÜ][\w\-]{0,30}(?i:stra(?:ß|ss|b)e|str\.|weg|platz"
    r"|allee|gasse|straat|laan|gracht|gatan|vej) ?\d{1,4}[a-z]?\b"
    r"|\b(?:[A-ZÄÖÜ][\w\-]{1,30} )(?:Stra(?:ß|ss|B)e|Str\.|Weg|Platz|Allee) ?\d{1,4}[a-z]?\b"
    r"|\b(?:Via|Viale|Piazza|Corso|Calle|Avenida|Carrer|Paseo|Rua) (?:[a-z]{2,5} ){0,2}"
    r"(?:[A-ZÀ-Þ][a-zà-ÿ'’]+,? ){1,3}\d{1,4}\b"
)
# A number and a name, which is a street only where a label or a postcode says so.
_MAYBE = re.compile(rf"{_HOUSE}(?: {_WORD}){{2,4}}")
_STATES = (
    "A[KLRSZ]|C[AOT]|D[CE]|F[LM]|G[AU]|HI|I[ADLN]|K[SY]|LA|M[ADEHINOPST]|N[CDEHJMVY]|O[HKR]|P[ARW]"
    "|RI|S[CD]|T[NX]|UT|V[AIT]|W[AIVY]"
)
_TOWN = re.compile(
    rf"(?:{_WORD} ){{0,2}}{_WORD}(?:, ?(?:{_STATES})| (?!ID|IN|OR)(?:{_STATES}))"
    rf",? ?\d{{5}}(?:-\d{{4}})?\b"
    rf"|{_WORD},? (?:NSW|VIC|QLD|TAS) \d{{4}}\b"
)
_POSTCODE = re.compile(
    r"\b[A-Z]{1,2}\d[A-Z\d]? \d[ABD-HJLNP-UW-Z]{2}\b|\b[A-Z]\d[A-Z] ?\d[A-Z]\d\b"
    r"|^\d{5}(?:-\d{4})?$|^\d{4,5}(?: ?[A-Z]{2})? [A-ZÄÖÜ][a-zà-ÿ]+$",
    re.M,
)
_LABEL = re.compile(
    r"address|adresse|street|(?:ship|deliver|bill)\w* to|\b(?:apt|suite)\b|zip", re.I
)
_STOCK = re.compile(r"1234?5? (?:main|any|your|example|sample|street)\b", re.I)


def addresses(passage: Passage) -> Iterator[Match]:
    text, around = passage.text, passage.around
    towns = list(_TOWN.finditer(text))
    streets = list(_SURE.finditer(text))
    placed = towns or _TOWN.search(around) or _POSTCODE.search(around)
    if not streets and not passage.joined:
        streets = [
            found
            for found in _MAYBE.finditer(text)
            if passage.introduces(found.start(), _LABEL)
            or (found[0] == text.strip() and (placed or _LABEL.search(around)))
            or towns
        ]
    streets = [found for found in streets if not _NOT_A_NAME.search(found[0])]
    postcodes = list(_POSTCODE.finditer(text)) if streets or _SURE.search(around) else []
    parts = streets + towns + postcodes
    if not parts:
        return
    start = min(found.start() for found in parts)
    if passage.introduces(start, EXAMPLE) or (passage.pale and _STOCK.match(text, start)):
        return
    if not streets and (EXAMPLE.search(around) or _STOCK.search(around)):
        return
    # The town usually follows the street on its line.
    rest = re.match(r"(?:, ?[^,]{1,30}){0,3}", text[(end := max(f.end() for f in parts)) :])
    shops = is_business(passage) or "©" in around
    span = start, end + (rest.end() if rest else 0)
    yield Match(FindingKind.ADDRESS, span, masked(text[start] + MASK), warn=not shops)
