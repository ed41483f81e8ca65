"""Email addresses and phone numbers. A business's own are noted, and a form's hints are not."""

import re
from collections.abc import Iterator

import phonenumbers
from phonenumbers import PhoneNumberType

from privacy_guard.findings.text.passage import MASK, Match, Passage, last_digits, masked
from privacy_guard.report import FindingKind

EXAMPLE = re.compile(r"\b(?:example|sample|format|e\. ?g|ex|such as|z\. ?b)\b[\s.:,(]*$", re.I)
BUSINESS = re.compile(
    r"©|all rights reserved|customer (?:service|care|support)|need help|for assistance"
    r"|(?:call|contact|email|visit|text) us\b|toll.?free|hotline|helpline|registered office",
    re.I,
)

_EMAIL = re.compile(r"(?<![\w.+\-])([\w.+\-]{1,64}) ?@ ?((?:[\w\-]{1,63}\.){1,4}[A-Za-z]{2,})")
_ANYBODY = re.compile(
    r"(?:your?|my)?[._\-]?(?:e?-?mail|name|user(?:name)?|address|example|someone|first.?last|)",
    re.I,
)
_STOCK_NAME = re.compile(r"j(?:ohn|ane)?[._]?(?:doe|smith|appleseed)?|me|test|abc", re.I)
_ROLE = re.compile(
    r"info|help|support|sales|service|contact|hello|orders?|care|billing|press|privacy|legal|team"
    r"|office|shop|store|returns|feedback|newsletter|news|admin|git|jobs|careers|enquiries"
    r"|(?:no|do.?not).?reply|customer.*|notifications?",
    re.I,
)
_NOT_A_DOMAIN = re.compile(r"\.(?:png|jpe?g|gif|svg|webp|js|css|local|service)$", re.I)
_FREE_MAIL = re.compile(r"^(?:gmail|hotmail|outlook|yahoo|icloud|proton|gmx|aol)\b", re.I)

_NUMBER = re.compile(
    r"(?<![\w.,/#$€£\-])[+(]{0,2}\d(?:[ .\-/()]{0,2}\d){6,14}" r"(?![^\Wx]|%|[.,\-/]\d)"
)
_AMERICAN = re.compile(r"(?:1[ .\-]?)?(?:\(\d{3}\) ?|\d{3}[.\-])\d{3}[ .\-]\d{4}")
_IN_FIELDS = re.compile(r"\d{3} (?:\d{3} ?)?\d{4}")
_CONTACT_FORM = re.compile(r"phone|contact|area code", re.I)
_NOBODYS_NUMBER = re.compile(r"1?(?:(\d)\1{6,}|1234567890|0123456789\d?|\d{3}5555555|5551234567)")
_DATE = re.compile(r"\d\d?[./\-]\d\d?[./\-]\d{2,4}\b(?![./\-]\d)|\d{4}[./\-]\d\d?[./\-]\d\d?\b")
_PHONE_LABEL = re.compile(
    r"phone|\b(?:tel|mob(?:ile?)?|cell|call|text me|whatsapp|telefon|teléfono|handy|my number)\b",
    re.I,
)
# Where a number with a leading 0 is tried, since a picture doesn't say which country it is from.
_REGIONS = ("GB", "FR", "AU", "NL", "IN", "JP", "CH", "IE", "ZA", "DE")
_SERVICES = (PhoneNumberType.TOLL_FREE, PhoneNumberType.PREMIUM_RATE, PhoneNumberType.SHARED_COST)


def is_business(passage: Passage) -> bool:
    return any(BUSINESS.search(text) for text in (passage.text, *passage.labels))


def emails(passage: Passage) -> Iterator[Match]:
    for found in _EMAIL.finditer(passage.text):
        user, domain = found.groups()
        if (
            _ANYBODY.fullmatch(user)
            or (user.isdigit() and len(user) < 5)  # A line's number, and then a decorator.
            or _NOT_A_DOMAIN.search(domain)
            or passage.introduces(found.start(), EXAMPLE)
            or (passage.pale and _STOCK_NAME.fullmatch(user))
            or " @" + domain in found[0]  # A word, and then somebody's handle.
        ):
            continue
        shops = _ROLE.fullmatch(user) or (is_business(passage) and not _FREE_MAIL.match(domain))
        detail = masked(f"{user[0]}{MASK}@{MASK}.{domain.rpartition('.')[2]}")
        yield Match(FindingKind.EMAIL, found.span(), detail, warn=not shops)


def phones(passage: Passage) -> Iterator[Match]:
    for found in _NUMBER.finditer(passage.text):
        written, digits = found[0], re.sub(r"\D", "", found[0])
        if (
            _DATE.match(written)
            or passage.introduces(found.start(), EXAMPLE)
            or (_NOBODYS_NUMBER.fullmatch(digits) and (passage.pale or len(set(digits)) < 3))
        ):
            continue
        in_a_run = passage.joined or passage.text[: found.start()].rstrip()[-1:].isdigit()
        numbers = _readings(written)
        known = [number for number in numbers if phonenumbers.is_valid_number(number)]
        if (
            _AMERICAN.fullmatch(written)
            or ("+" in written and any(map(phonenumbers.is_possible_number, numbers)))
            or passage.introduces(found.start(), _PHONE_LABEL)
            or (_IN_FIELDS.fullmatch(passage.text) and _CONTACT_FORM.search(passage.around))
            or (known and _is_spaced_like_a_phone(written) and not in_a_run)
        ):
            service = bool(known) and phonenumbers.number_type(known[0]) in _SERVICES
            warn = not (service or is_business(passage))
            yield Match(FindingKind.PHONE, found.span(), last_digits(digits, 2), warn)


def _readings(written: str) -> list[phonenumbers.PhoneNumber]:
    numbers = []
    for region in _REGIONS if written.lstrip("(").startswith("0") else ("US",):
        try:
            numbers.append(phonenumbers.parse(written, region))
        except phonenumbers.NumberParseException:
            continue
    return numbers


def _is_spaced_like_a_phone(written: str) -> bool:
    groups = re.findall(r"\d+", written)
    if groups[0].startswith("0"):
        national = not groups[0].startswith("00") and 2 <= len(groups[0]) <= 5
        return national and len(groups) > 1 and 10 <= len("".join(groups)) <= 12
    return [len(group) for group in groups] == [3, 3, 4]
