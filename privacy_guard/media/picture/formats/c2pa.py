"""Read Content Credentials (C2PA): the manifests of a picture and of those that it was made from.

The C2PA library refuses a damaged manifest, and may fetch one from a link. A position is no less
readable in a damaged manifest, so the boxes are read here. Nothing is verified.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction

from privacy_guard.media.picture.formats import boxes

SEGMENT = b"JP"
UUID = bytes.fromhex("d8fec3d61b0e483c92975828877ec481")

Record = dict[str, object]
"""One object of an assertion. Its keys are in lower case, without namespace or underscores."""

_MAX_DEPTH, _MAX_BOXES, _MAX_FILES, _MAX_NESTING = 16, 20_000, 32, 4
_MAX_UNPACKED, _MAX_PARSED = 32 << 20, 1 << 20
# Most boxes hold hashes and certificates, and need not be parsed.
_TELLING = re.compile(rb"latitude|lat\W|clat|gps|coordinates|location|serial|owner|artist")
_AFTER_NAMESPACE = re.compile(r"[:/#.]")
# Binary fractions, patterns and mail, whose decoders can take any amount of time.
_COSTLY_TAGS = (5, 35, 36)


@dataclass
class Credentials:
    is_present: bool = False
    records: list[Record] = field(default_factory=list)
    xmp: list[bytes] = field(default_factory=list)
    blocks: list[bytes] = field(default_factory=list)
    """All that may hold a thumbnail."""
    files: list[bytes] = field(default_factory=list)
    """The first few blocks that are whole files, and so may have metadata of their own."""
    _boxes_left: int = _MAX_BOXES
    _left_to_unpack: int = _MAX_UNPACKED
    _left_to_parse: int = _MAX_PARSED

    def add(self, block: bytes) -> None:
        """Whatever the file's format puts before the first box is skipped. Never raises."""
        self.is_present = True
        start = block.find(b"jumb", 4, 256) - 4
        self._read(block[max(start, 0) :], 0)

    def _read(self, data: bytes | memoryview, depth: int) -> None:
        end = 0
        for name, body, _, box_end, _ in boxes.split(data):
            if not self._boxes_left or depth > _MAX_DEPTH:
                break
            self._boxes_left, end = self._boxes_left - 1, box_end
            if name == b"jumd":
                if bytes(body[17:26]) == b"c2pa.icon":  # The logo of the program that signed.
                    return
            elif name == b"jumb":
                self._read(body, depth + 1)
            elif name == b"brob":
                self._read(self._unpacked(body), depth + 1)
            elif name == b"xml ":
                self.xmp.append(bytes(body))
            else:
                self.blocks.append(bytes(body))
                if name in (b"json", b"cbor"):
                    self._parse(name, self.blocks[-1])
                elif name in (b"bidb", b"jp2c") and len(self.files) < _MAX_FILES:
                    self.files.append(self.blocks[-1])
        if rest := bytes(data[end:]):
            self.blocks.append(rest)

    def _unpacked(self, body: memoryview) -> bytes:
        """As a box. The standard names the kind of box first, and the C2PA library does not."""
        import brotli

        for skipped in (4, 0) if bytes(body[:4]).rstrip(b" ").isalpha() else (0,):
            if (room := self._left_to_unpack) <= 0:
                break
            try:
                plain = brotli.Decompressor().process(body[skipped:], output_buffer_limit=room)
            except brotli.error:
                self._left_to_unpack -= _MAX_UNPACKED // 16  # It may have failed late.
                continue
            self._left_to_unpack -= len(plain)
            is_box = not skipped or plain[4:8] == body[:4]
            return bytes(plain) if is_box else b"".join([bytes(4), body[:4], plain])
        return b""

    def _parse(self, name: bytes, body: bytes) -> None:
        if len(body) <= self._left_to_parse and _TELLING.search(body.lower()):
            self._left_to_parse -= len(body)
            with suppress(Exception):  # Besides their own errors, the parsers pass on many others.
                self.records += _records(_json(body) if name == b"json" else _cbor(body))


def from_segments(segments: Iterable[bytes]) -> Iterator[bytes]:
    """Each segment of a JPEG gives its box's number and its own, then repeats the box's header."""
    groups: dict[bytes, list[bytes]] = {}
    for body in segments:
        groups.setdefault(body[2:4] + body[8:16], []).append(body)
    for group in groups.values():
        first, *others = sorted(group, key=lambda body: body[4:8])
        skipped = 24 if first[8:12] == b"\0\0\0\1" else 16
        yield b"".join([first[8:], *(body[skipped:] for body in others)])


def text(record: Record, *names: str) -> str:
    """The value of the first of these keys that has one, as XMP would write it."""
    return next(filter(None, (_text(record.get(name.lower()), 0) for name in names)), "")


def _text(value: object, depth: int) -> str:
    if isinstance(value, str):
        return value[:200]
    if isinstance(value, int | float | Decimal | Fraction) and not isinstance(value, bool):
        with suppress(ArithmeticError, ValueError):
            return f"{float(value):.9f}"
    if depth < _MAX_NESTING and isinstance(value, Mapping):
        if "numerator" in value:
            return _text([[value["numerator"], value.get("denominator", 1)]], depth)
        return _text(value.get("@value", value.get("@list", value.get("value"))), depth + 1)
    if depth < _MAX_NESTING and isinstance(value, list | tuple):
        parts = [_text(each, depth + 1) for each in value[:4]]
        # Inside a list of degrees, minutes and seconds, a pair of whole numbers is a fraction.
        if depth and len(value) == 2 and all(isinstance(each, int) for each in value):
            return "/".join(part.partition(".")[0] for part in parts)
        return " ".join(parts).strip()
    return ""


def _json(body: bytes) -> object:
    source = body.decode("utf-8-sig", "replace").lstrip()
    return json.JSONDecoder(strict=False).raw_decode(source)[0]


def _cbor(body: bytes) -> object:
    import cbor2

    return cbor2.loads(
        body,
        semantic_decoders=dict.fromkeys(_COSTLY_TAGS, lambda *_: None),
        tag_hook=lambda tag, _: tag.value,
        str_errors="replace",
        strict_hashable_types=True,
        value_sharing=False,
    )


def _records(document: object) -> Iterator[Record]:
    waiting = [document]
    while waiting:
        value = waiting.pop()
        if isinstance(value, list | tuple):
            waiting += reversed(value)
        elif isinstance(value, Mapping) and value:
            yield {_plain_key(key): each for key, each in value.items()}
            waiting += reversed(list(value.values()))


def _plain_key(key: object) -> str:
    return _AFTER_NAMESPACE.split(str(key))[-1].replace("_", "").lower()
