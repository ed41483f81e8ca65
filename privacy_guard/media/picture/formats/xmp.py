"""Read properties from XMP.

Patterns stand in for an XML parser, because real packets are often cut short or ill-formed, and a
position is no less readable for that.
"""

import base64
import binascii
import html
import re
from collections.abc import Iterator
from contextlib import suppress

_MAX_VALUES = 64
# An attribute, or an element whose text may sit inside a list or an rdf:value.
_VALUE = rb"""(?:\s*=\s*["']([^"'<]{0,200})|(?:\s[^<>]{0,300})?>\s*(?:<rdf:[^<>]{1,99}>\s*){0,3}"""
_VALUE += rb"([^<]{0,200}))"
_ENCODED_JPEG = re.compile(rb"""/9j/(?<=["'>\s]/9j/)[^"'<]{100,}""")
# A tag's start, its end, an attribute, or the text after a tag.
_TOKEN = re.compile(
    rb"""<(?P<open>[\w:.\-]++)|(?P<close></[^<>]*+|/(?=>))"""
    rb"""|\s(?P<name>[\w:.\-]++)\s*+=\s*+(?:"(?P<double>[^"]*+)|'(?P<single>[^']*+))"""
    rb"""|>(?:\s*+<!\[CDATA\[(?P<raw>(?:[^\]]++|\](?!\]>))*+)|(?P<text>[^<]*+))"""
)
_LONG_NUMBER = re.compile(r"&#\d{10,}")  # `html.unescape` raises for a very long one.
_MAX_PACKET, _MAX_VALUE = 16 << 20, 1 << 20


def properties(packet: bytes) -> Iterator[tuple[str, str]]:
    """Every value with its property's name. Other markup gives "", so that a caller can count."""
    names = [""]
    for token in _TOKEN.finditer(packet[:_MAX_PACKET].replace(b"\0", b"")):
        name, value = names[-1], token["double"] or token["single"] or token["text"] or b""
        if token["open"]:
            opened = token["open"].decode()
            # The items of a list belong to the property that holds it.
            names.append(name if opened.startswith("rdf:") else opened)
        elif token["close"] and len(names) > 1:
            names.pop()
        elif token["name"] and token["name"] not in (b"rdf:value", b"rdf:resource"):
            name = token["name"].decode()
        text = (token["raw"] or value).strip()[:_MAX_VALUE].decode(errors="replace")
        yield name, html.unescape(_LONG_NUMBER.sub("", text)) if ":" in name else ""


def values(packet: bytes, *names: str) -> list[str]:
    """What the properties with these names hold, in any namespace and letter case."""
    pattern = re.compile(rb":(?i:%b)%b" % ("|".join(names).encode(), _VALUE))
    found = []
    # Without its zeros, UTF-16 reads as ASCII.
    for _, match in zip(
        range(_MAX_VALUES), pattern.finditer(packet.replace(b"\0", b"")), strict=False
    ):
        found.append(html.unescape((match[1] or match[2] or b"").decode(errors="replace")).strip())
    return [value for value in found if value]


def pictures(packet: bytes) -> Iterator[tuple[bytes, bytes]]:
    """Each embedded JPEG, after the few bytes before it, which name its property."""
    for match in _ENCODED_JPEG.finditer(packet):
        with suppress(binascii.Error):
            picture = base64.b64decode(re.sub(rb"&#\w+;", b"", match[0]) + b"==")
            yield packet[max(0, match.start() - 40) : match.start()], picture
