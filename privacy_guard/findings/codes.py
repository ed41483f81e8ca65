"""QR codes and barcodes. They warn for what they hold, which is never shown."""

import re

import numpy as np
import zxingcpp

from privacy_guard.arrays import Pixels
from privacy_guard.findings.text.lines import box_around
from privacy_guard.findings.text.matching import matches
from privacy_guard.findings.text.passage import Passage
from privacy_guard.report import Finding, FindingKind

_PRIVATE = {
    "a Wi-Fi password": r"WIFI:(?:.*;)?P:[^;]",
    "a sign-in secret": r"otpauth(?:-migration)?://|FIDO:/|\[Interface\]|(?:tg://login|sgnl://link)"
    r"|\w+://\S*[?&#](?:access_?token|token|password|passwd|pwd|secret|api_?key|auth)=[^&\s]{6}",
    "contact details": r"BEGIN:VCARD|MECARD:|BIZCARD:",
    "a boarding pass": r"M[1-9][A-Z][^/]{0,20}/.{0,30}[A-Z]{6}[A-Z\d ]{3}[ \d]{4}",
    "identity or health details": r"@\s.{0,4}(?:ANSI |AAMVA)|HC1:|shc:/",
    "bank details": r"BCD\s+00\d\s|SPC\s+0\d{3}\s",
}
_HELD = {
    FindingKind.CARD_NUMBER: "a card number",
    FindingKind.IBAN: "bank details",
    FindingKind.ID_DOCUMENT: "identity or health details",
    FindingKind.SECRET: "a sign-in secret",
    FindingKind.EMAIL: "contact details",
    FindingKind.PHONE: "contact details",
    FindingKind.ADDRESS: "contact details",
}
# A code's corners are those of its modules. Covering it should take a little more.
_MARGIN = 0.06


def what_it_holds(text: str) -> str | None:
    for name, pattern in _PRIVATE.items():
        if re.match(pattern, text.lstrip(), re.I | re.S):
            return name
    # A web address is full of numbers that are nobody's phone or card.
    link = re.match("https?://", text, re.I)
    for match in (match for line in text.splitlines() for match in matches(Passage(line))):
        if match.warn and (match.kind is FindingKind.SECRET or not link):
            return _HELD[match.kind]
    return None


def find_codes(grey: Pixels, frame: int) -> tuple[list[Finding], bool]:
    """The findings, and whether a code was seen but could not be read."""
    findings, unread = [], False
    plain = zxingcpp.TextMode.Plain
    for code in zxingcpp.read_barcodes(grey, text_mode=plain, return_errors=True):
        if not code.valid:
            unread |= code.format != zxingcpp.BarcodeFormat.PDF417  # Any stripes look like one.
            continue
        at = code.position
        corners = np.array(
            [(p.x, p.y) for p in (at.top_left, at.top_right, at.bottom_right, at.bottom_left)],
            float,
        )
        corners += (corners - corners.mean(axis=0)) * _MARGIN
        held = what_it_holds(code.text)
        box = box_around(corners, (grey.shape[1], grey.shape[0]))
        detail = f"holds {held}" if held else ""
        findings.append(Finding(FindingKind.BARCODE, held is not None, detail, box, frame))
    return findings, unread
