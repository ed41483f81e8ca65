"""QR codes and barcodes. They warn for what they hold, which is never shown."""

import re

import numpy as np
import zxingcpp

from privacy_guard.arrays import Pixels
from privacy_guard.findings.text.lines import box_around
from privacy_guard.findings.text.matching import matches
from privacy_guard.findings.text.passage import Passage
from privacy_guard.messages import NOTHING, Message
from privacy_guard.report import Finding, FindingKind

_PRIVATE = {
    "holds_wifi_password": r"WIFI:(?:.*;)?P:[^;]",
    "holds_sign_in_secret": r"otpauth(?:-migration)?://|FIDO:/|\[Interface\]"
    r"|(?:tg://login|sgnl://link)"
    r"|\w+://\S*[?&#](?:access_?token|token|password|passwd|pwd|secret|api_?key|auth)=[^&\s]{6}",
    "holds_contact": r"BEGIN:VCARD|MECARD:|BIZCARD:",
    "holds_boarding_pass": r"M[1-9][A-Z][^/]{0,20}/.{0,30}[A-Z]{6}[A-Z\d ]{3}[ \d]{4}",
    "holds_identity": r"@\s.{0,4}(?:ANSI |AAMVA)|HC1:|shc:/",
    "holds_bank_details": r"BCD\s+00\d\s|SPC\s+0\d{3}\s",
}
_HELD = {
    FindingKind.CARD_NUMBER: "holds_card_number",
    FindingKind.IBAN: "holds_bank_details",
    FindingKind.ID_DOCUMENT: "holds_identity",
    FindingKind.SECRET: "holds_sign_in_secret",
    FindingKind.EMAIL: "holds_contact",
    FindingKind.PHONE: "holds_contact",
    FindingKind.ADDRESS: "holds_contact",
}
# A code's corners are those of its modules. Covering it should take a little more.
_MARGIN = 0.06


def what_it_holds(text: str) -> Message:
    for code, pattern in _PRIVATE.items():
        if re.match(pattern, text.lstrip(), re.I | re.S):
            return Message(code)
    # A web address is full of numbers that are nobody's phone or card.
    link = re.match("https?://", text, re.I)
    for match in (match for line in text.splitlines() for match in matches(Passage(line))):
        if match.warn and (match.kind is FindingKind.SECRET or not link):
            return Message(_HELD[match.kind])
    return NOTHING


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
        findings.append(Finding(FindingKind.BARCODE, bool(held), held, box, frame))
    return findings, unread
