"""Read and write colour profiles, keeping their colours and nothing else that they may carry.

A screenshot's profile can name its owner's screen and hold its serial number, and any profile has
room for data that no viewer reads.
"""

import hashlib
import re
import struct
from collections.abc import Sequence

_HEADER = 128
_MAX_TAGS = 100
_COLOUR_TAGS = {
    *(b"rXYZ", b"gXYZ", b"bXYZ", b"rTRC", b"gTRC", b"bTRC", b"kTRC", b"wtpt", b"bkpt", b"chad"),
    *(b"chrm", b"cicp", b"lumi", b"meas", b"view", b"tech", b"gamt", b"rig0", b"ciis", b"arts"),
    *(b"%b%d" % (way, n) for way in (b"A2B", b"B2A", b"D2B", b"B2D") for n in range(3)),
}
_TEXT_TAGS = {b"desc", b"cprt", b"dmnd", b"dmdd", b"vued"}
_FIXED_SIZES = {b"XYZ ": 20, b"sf32": 44, b"cicp": 12, b"sig ": 12, b"meas": 36, b"view": 36}
_FIXED_SIZES |= {b"chrm": 36}
_CURVE_PARAMETERS = (1, 3, 4, 5, 7)
_PRIMARY_TAGS = (b"rXYZ", b"gXYZ", b"bXYZ")
# By their numbers in H.273: sRGB, BT.2020 and Display P3, adapted to the white of profiles.
SRGB_GAMUT = 1
GAMUTS = {
    1: ((0.43607, 0.22249, 0.01392), (0.38515, 0.71687, 0.09708), (0.14307, 0.06061, 0.71410)),
    9: ((0.67348, 0.27904, -0.00193), (0.16567, 0.67534, 0.02998), (0.12505, 0.04561, 0.79685)),
    12: ((0.51512, 0.24119, -0.00105), (0.29198, 0.69224, 0.04188), (0.15710, 0.06657, 0.78407)),
}
_D50 = (0.9642, 1.0, 0.8249)
_SRGB_CURVE = (2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045)
# What the standard profiles of cameras, phones and editors say about themselves.
_STOCK_TEXT = """
    adobe all apple built ch co color colour company compatible computer condition consortium
    copyright corporation dci default display domain dot electronics enus freely gain gamma gamut
    generic gimp google gray grey hewlett http icc iec inc incorporated international kodak eastman
    linear ltd packard profile prophoto public rec reference reserved rgb rights samsung space srgb
    systems transfer use viewing with www
"""
_STOCK_WORDS = set(_STOCK_TEXT.encode().split())
# By SHA-256: Apple's Generic RGB, which gives its name in thirty languages.
_STOCK_PROFILES = {"283e482d9b10db98fb7df2f6ef4bdf4ddf8de5a07d2c7530cc361ec4b29ed39a"}


def clean_profile(profile: object) -> bytes | None:
    """A standard profile comes back as it is, any other rebuilt, and a broken one not at all."""
    if not isinstance(profile, bytes) or profile[36:40] != b"acsp":
        return None
    if not (table := _tag_table(profile)):
        return None
    count, table_end = len(table), _HEADER + 4 + 12 * len(table)
    tags, unread = {}, bytearray(profile)
    # The end of the header is reserved, and empty.
    unread[:100], unread[_HEADER:table_end] = bytes(100), bytes(table_end - _HEADER)
    for name, at, length in table:
        body = _trimmed(profile[at : at + length])
        if name in _COLOUR_TAGS or (name in _TEXT_TAGS and _is_stock_text(body)):
            tags[name] = body
            unread[at : at + len(body)] = bytes(len(body))
    is_stock = len(tags) == count and unread.count(0) == len(unread)
    if is_stock or hashlib.sha256(profile).hexdigest() in _STOCK_PROFILES:
        return profile
    return _rebuilt(profile, {name: body for name, body in tags.items() if name in _COLOUR_TAGS})


def colour_codes(profile: bytes) -> tuple[int, ...]:
    """The numbers of its primaries, curve, matrix and range, which an HDR profile gives."""
    places = (at for name, at, _ in _tag_table(profile) if name == b"cicp")
    return next((tuple(profile[at + 8 : at + 12]) for at in places), ())


def profile_of_gamut(number: int) -> bytes | None:
    """A HEIC or AVIF may name a wide gamut by number, where a JPEG needs a profile."""
    if number == SRGB_GAMUT or number not in GAMUTS:
        return None

    def numbers(opening: bytes, values: Sequence[float]) -> bytes:
        return opening + struct.pack(f">{len(values)}i", *(round(v * 65536) for v in values))

    places = {b"wtpt": _D50, **dict(zip(_PRIMARY_TAGS, GAMUTS[number], strict=True))}
    tags = {name: numbers(b"XYZ \0\0\0\0", place) for name, place in places.items()}
    curve = numbers(b"para\0\0\0\0\0\3\0\0", _SRGB_CURVE)
    header = numbers(bytes(8) + b"\4\0\0\0mntrRGB XYZ " + bytes(12) + b"acsp" + bytes(28), _D50)
    return _rebuilt(header, tags | dict.fromkeys((b"rTRC", b"gTRC", b"bTRC"), curve))


def _tag_table(profile: bytes) -> list[tuple[bytes, int, int]]:
    """The name, place and length of each tag. A broken profile has none."""
    count = int.from_bytes(profile[_HEADER : _HEADER + 4])
    table = profile[_HEADER + 4 : _HEADER + 4 + 12 * min(count, _MAX_TAGS)]
    return list(struct.iter_unpack(">4sII", table)) if len(table) == 12 * count else []


def _trimmed(body: bytes) -> bytes:
    kind = body[:4]
    if kind == b"curv":
        return body[: 12 + 2 * int.from_bytes(body[8:12])]
    if kind == b"para":
        return body[: 12 + 4 * _CURVE_PARAMETERS[min(int.from_bytes(body[8:10]), 4)]]
    return body[: _FIXED_SIZES.get(kind)]


def _is_stock_text(body: bytes) -> bool:
    text = body[8:].replace(b"\0", b"")
    words = set(re.findall(rb"[a-z]{3,}", text.lower()))
    is_plain = text.isascii() and not re.search(rb"\d{6}|\d\.\d{3}", text)
    return len(body) <= 256 and is_plain and words <= _STOCK_WORDS


def _text_tag(text: str, version: int, kind: bytes) -> bytes:
    if version >= 4:
        wide = text.encode("utf-16-be")
        return struct.pack(">4s4xII4sII", b"mluc", 1, 12, b"enUS", len(wide), 28) + wide
    plain = text.encode() + b"\0"
    if kind == b"desc":
        return struct.pack(">4s4xI", kind, len(plain)) + plain + bytes(78)
    return kind + bytes(4) + plain


def _rebuilt(original: bytes, colours: dict[bytes, bytes]) -> bytes:
    tags = {
        b"desc": _text_tag("Colour profile", original[8], b"desc"),
        b"cprt": _text_tag("No copyright", original[8], b"text"),
        **colours,
    }
    start = _HEADER + 4 + 12 * len(tags)
    table, bodies = len(tags).to_bytes(4), b""
    places: dict[bytes, int] = {}
    for name, body in tags.items():
        if body not in places:
            places[body] = start + len(bodies)
            bodies += body + bytes(-len(body) % 4)
        table += struct.pack(">4sII", name, places[body], len(body))
    header = bytearray(_HEADER)
    header[:4] = (start + len(bodies)).to_bytes(4)
    # The version, class and colour spaces; the signature; the intent and white point.
    for kept in (slice(8, 24), slice(36, 40), slice(64, 80)):
        header[kept] = original[kept]
    header[24:30] = struct.pack(">HHH", 2000, 1, 1)
    return bytes(header) + table + bodies
