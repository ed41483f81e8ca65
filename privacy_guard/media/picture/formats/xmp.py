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
