"""HEIC and AVIF files with the crops, turns, grids and colours that Pillow can't write."""

import struct
from typing import NamedTuple

from privacy_guard.media.picture.formats import boxes
from tests.carriers import box
from tests.pictures import encode

FORMATS = ("HEIF", "AVIF")
_BRANDS = {"HEIF": b"heic", "AVIF": b"avif"}
_KINDS = {"HEIF": b"hvc1", "AVIF": b"av01"}
_ALPHA = {
    "HEIF": b"urn:mpeg:hevc:2015:auxid:1\0",
    "AVIF": b"urn:mpeg:mpegB:cicp:systems:auxiliary:alpha\0",
}
_ESSENTIAL = (b"hvcC", b"av1C", b"clap", b"irot", b"imir")


class Item(NamedTuple):
    kind: bytes
    data: bytes
    properties: list[bytes]
    link: tuple[bytes, list[int]] | None = None
    """To other items, which are numbered from 1."""


def clap(size, kept):
    left, top, right, bottom = kept
    off_centre = (left + right - size[0], 2, top + bottom - size[1], 2)
    return box(b"clap", struct.pack(">4IiIiI", right - left, 1, bottom - top, 1, *off_centre))


def irot(quarters):
    return box(b"irot", bytes([quarters]))


def imir(axis):
    return box(b"imir", bytes([axis]))


def coded(picture, format_name, *added, link=None, **options):
    """The sides must be even and 64 or more, or the encoder of HEIC adds a crop of its own."""
    quick = {"speed": 10} if format_name == "AVIF" else {"enc_params": {"preset": "ultrafast"}}
    data = encode(picture, format_name, quality=80, **quick, **options)
    [store], [pixels] = boxes.find(data, b"meta/iprp/ipco"), boxes.find(data, b"mdat")
    properties = [box(each.name, bytes(each.body)) for each in boxes.split(store.body)]
    return Item(_KINDS[format_name], bytes(pixels.body), [*properties, *added], link)


def plain(picture, format_name, *added):
    return file_of([coded(picture, format_name, *added)], format_name)


def with_alpha(picture, format_name, mask, *added):
    role = box(b"auxC", bytes(4) + _ALPHA[format_name])
    alpha = coded(mask, format_name, role, *added, link=(b"auxl", [1]))
    return file_of([coded(picture, format_name, *added), alpha], format_name)


def grid(picture, format_name, *added):
    """Of 2 × 2 tiles."""
    width, height = picture.width // 2, picture.height // 2
    corners = [(x, y) for y in (0, height) for x in (0, width)]
    tiles = [coded(picture.crop((x, y, x + width, y + height)), format_name) for x, y in corners]
    size = box(b"ispe", struct.pack(">4xII", *picture.size))
    layout = struct.pack(">2xBBHH", 1, 1, *picture.size)
    whole = Item(b"grid", layout, [size, *added], (b"dimg", [2, 3, 4, 5]))
    return file_of([whole, *tiles], format_name)


def file_of(items, format_name):
    """The first item is the main picture."""
    brand = _BRANDS[format_name]
    opening = box(b"ftyp", brand + bytes(4) + b"mif1miaf" + brand)
    start = len(opening) + len(_meta(items, 0)) + 8
    return opening + _meta(items, start) + box(b"mdat", b"".join(each.data for each in items))


def _meta(items, at):
    places = names = links = given = b""
    stored = []
    for number, (kind, data, properties, link) in enumerate(items, 1):
        places += struct.pack(">HHHII", number, 0, 1, at, len(data))
        at += len(data)
        is_tile = items[0].kind == b"grid" and number > 1
        names += box(b"infe", struct.pack(">B2xBHH4sx", 2, is_tile, number, 0, kind))
        if link:
            links += box(
                link[0], struct.pack(f">HH{len(link[1])}H", number, len(link[1]), *link[1])
            )
        given += struct.pack(">HB", number, len(properties))
        for each in properties:
            stored.append(each)
            given += bytes([len(stored) | 0x80 * (each[4:8] in _ESSENTIAL)])
    table = box(b"ipma", struct.pack(">4xI", len(items)) + given)
    parts = [
        box(b"hdlr", bytes(8) + b"pict" + bytes(13)),
        box(b"pitm", struct.pack(">4xH", 1)),
        box(b"iloc", struct.pack(">4xBxH", 0x44, len(items)) + places),
        box(b"iinf", struct.pack(">4xH", len(items)) + names),
        box(b"iref", bytes(4) + links) if links else b"",
        box(b"iprp", box(b"ipco", b"".join(stored)) + table),
    ]
    return box(b"meta", bytes(4) + b"".join(parts))
