"""Card numbers, IBANs and the zones of identity documents, each held to its checksum."""

import re
from collections.abc import Iterator

from stdnum import iban, luhn

from privacy_guard.findings.text.passage import Match, Passage, last_digits
from privacy_guard.messages import Message
from privacy_guard.report import FindingKind

_AS_DIGITS = str.maketrans("OoDliI|", "0001111")
_DIGIT = r"[\dOoDliI|]"
_GAP = r"[ .\-–]{1,3}"
# A longer run in groups of four, such as a parcel number, holds no card. A date may follow one.
_CARD = re.compile(
    rf"(?<!\d)(?<!\d\.)(?<!\d{{4}}[ \-])(?=[2-6])(?:"
    rf"(?:{_DIGIT}{{4}}(?:{_GAP})?){{3}}{_DIGIT}{{4}}"
    rf"|{_DIGIT}{{4}}(?:{_GAP})?{_DIGIT}{{6}}(?:{_GAP})?{_DIGIT}{{4,5}}"
    rf")(?P<more> ?\d{{3}}(?!\d))?(?!\d|[ \-]\d{{4}})"
)
_ISSUED = re.compile(
    r"(?:4|5[0-8]|6|35)\d{13,18}(?<=\d{16})"  # Visa, Mastercard, Maestro, Discover, UnionPay, JCB
    r"|2(?:2[02-9]|[3-6]\d|7[0-2])\d{13}"  # Mir and Mastercard
    r"|3[47]\d{13}"  # American Express
    r"|3[0689]\d{12}"  # Diners Club
)
_ANOTHER_NUMBER = re.compile(
    r"\b(?:(?:tracking|order|invoice|serial|parcel|reference) ?(?:number|no|id|#|:)|imei|isbn)\W*$",
    re.I,
)
_IBAN = re.compile(r"(?=([A-Z]{2} ?[\dO]{2}(?:[ \-]{0,2}[A-Z\d]){11,30}))")
_IBAN_LENGTHS = range(15, 35)
_ZONE = re.compile(r"[A-Z\d<]{25,}")
_ZONE_NAME = re.compile(
    r"^[PIACV][A-Z<][A-Z0<]{3}[A-Z0<]+<<[A-Z0]|^[A-Z0<]+[A-Z]<<[A-Z][A-Z0<]+<<$"
)
_ZONE_DATE = re.compile(r"(?=(\d\d[01]\d[0-3]\d)(\d)[MFX<](\d\d[01]\d[0-3]\d)(\d))")
_ZONE_NUMBER = re.compile(r"^[IAC][A-Z<][A-Z0<]{3}([A-Z\d<]{9})(\d)")
_SSN = re.compile(r"(?<![\d-])\d{3}[- ]\d\d[- ]\d{4}(?![\d-])")
_SSN_LABEL = re.compile(r"\bssn\b|social security", re.I)


def card_numbers(passage: Passage) -> Iterator[Match]:
    for found in _CARD.finditer(passage.text):
        if passage.introduces(found.start(), _ANOTHER_NUMBER):
            continue
        # Three more digits are the end of a long number, or else a security code.
        for end in (found.start("more"), found.end()):
            digits = re.sub(
                r"\D", "", passage.text[found.start() : max(end, 0)].translate(_AS_DIGITS)
            )
            if _ISSUED.fullmatch(digits) and luhn.is_valid(digits):
                yield Match(FindingKind.CARD_NUMBER, found.span(), last_digits(digits, 4))
                break


def ibans(passage: Passage) -> Iterator[Match]:
    # Only ASCII changes case, so positions hold.
    text = re.sub("[a-z]+", lambda word: word[0].upper(), passage.text)
    for found in _IBAN.finditer(text):
        ends = [each.end() for each in re.finditer(r"[A-Z\d]", found[1])]
        for length in _IBAN_LENGTHS[: max(len(ends) - _IBAN_LENGTHS.start + 1, 0)]:
            number = iban.compact(found[1][: ends[length - 1]])
            zeros = number[:2] + number[2:].replace("O", "0")
            bank_in_letters = zeros[:4] + number[4:8].replace("0", "O") + zeros[8:]
            if any(iban.is_valid(n, check_country=False) for n in (number, zeros, bank_in_letters)):
                span = found.start(), found.start() + ends[length - 1]
                yield Match(FindingKind.IBAN, span, last_digits(zeros, 4, number[:2]))


def identity_zones(passage: Passage) -> Iterator[Match]:
    """The machine-readable lines of ICAO 9303, and a labelled US Social Security number."""
    # If one line is certain, its neighbours count too, even with misread digits.
    if _zones(passage.text) and any(map(_is_sure, _zones(f"{passage.text}\n{passage.around}"))):
        yield Match(
            FindingKind.ID_DOCUMENT, (0, len(passage.text)), Message("machine_readable_zone")
        )
    for found in _SSN.finditer(passage.text):
        if passage.introduces(found.start(), _SSN_LABEL):
            yield Match(FindingKind.ID_DOCUMENT, found.span(), Message("social_security_number"))


def _zones(text: str) -> list[str]:
    return _ZONE.findall(text.replace(" ", "").replace("«", "<<"))


def _is_sure(zone: str) -> bool:
    dates = _ZONE_DATE.findall(zone.replace("O", "0"))
    pairs = [pair for found in dates for pair in (found[:2], found[2:])]
    if "<<" in zone:
        pairs += _ZONE_NUMBER.findall(zone)
    named = zone.count("<") > 3 and _ZONE_NAME.search(zone)
    return bool(named) or any(_check_digit(value) == digit for value, digit in pairs)


def _check_digit(value: str) -> str:
    weighted = (int(c, 36) * (7, 3, 1)[i % 3] for i, c in enumerate(value.replace("<", "0")))
    return str(sum(weighted) % 10)
