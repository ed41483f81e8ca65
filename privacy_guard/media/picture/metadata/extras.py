"""Gather what a file holds beside its picture, in one shape for every format."""

import re
import struct
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import pillow_heif
from PIL import Image

from privacy_guard.media.picture.decoding.decode import open_image
from privacy_guard.media.picture.formats import boxes, c2pa, exif, gif, jpeg, png
from privacy_guard.media.picture.formats.exif import Exif

_XMP, _EXTENDED_XMP = b"http://ns.adobe.com/xap/1.0/", b"http://ns.adobe.com/xmp/extension/\0"
_TIFF_XMP, _TIFF_IPTC, _TIFF_PHOTOSHOP, _MPF_ENTRIES = 700, 33723, 34377, 0xB002
_TIFF_LAYERS, _TIFF_CREDENTIALS = 37724, 52545
_PHOTOSHOP_EXIF, _PHOTOSHOP_XMP = (0x0422, 0x0423), 0x0424
_PNG_PICTURE = png.PIXEL_CHUNKS | png.COLOUR_CHUNKS | {b"sBIT", b"pHYs", b"bKGD"}
_WEBP_PICTURE = {b"VP8 ", b"VP8L", b"VP8X", b"ALPH", b"ANIM", b"ANMF", b"ICCP"}
_HEIF_BOXES = {b"ftyp", b"meta", b"mdat", b"moov", b"moof", b"free", b"skip"}
_XMP_UUID = bytes.fromhex("be7acfcb97a942e89c71999491e3afac")
_HEIF_MAP = re.compile(rb"urn:[\w:.]{4,60}(gainmap|auxid:2|matte|depth)")
_MAX_TEXT = 32 * 1024 * 1024
_MAX_BLOCKS = 32


@dataclass
class Extras:
    exif: list[Exif] = field(default_factory=list)
    xmp: list[bytes] = field(default_factory=list)
    comments: list[tuple[str, bytes]] = field(default_factory=list)
    """Each with its keyword, which several may share."""
    credentials: c2pa.Credentials = field(default_factory=c2pa.Credentials)
    other: list[bytes] = field(default_factory=list)
    """Blocks that only their maker understands. Some hold a preview."""
    thumbnails: list[Image.Image] = field(default_factory=list)
    """Those that are not stored as a JPEG inside another block."""
    thumbnail_pages: set[int] = field(default_factory=set)
    """The pages of a TIFF that are marked as a small version of another."""
    parts: set[str] = field(default_factory=set)
    """The codes of ordinary parts of the container that viewers don't show, such as a gain map."""
    listed: dict[int, int] = field(default_factory=dict)
    """The type of each picture in a JPEG's multi-picture index, by its length in bytes."""
    trailer: bytes = b""
    """Whatever follows the end of the picture."""
    is_complete: bool = False
    """Whether a JPEG or PNG could be followed to its end, or to where its pixels are cut off."""

    def comment(self, keyword: str) -> bytes:
        return next((text for name, text in reversed(self.comments) if name == keyword), b"")

    def add_exif(self, block: bytes) -> None:
        if len(self.exif) == _MAX_BLOCKS:
            return
        self.exif.append(found := exif.read(block))
        for page in found.pages:
            self.xmp += [page.raw(_TIFF_XMP)] * (_TIFF_XMP in page)
            self.other += [page.raw(_TIFF_IPTC)] * (_TIFF_IPTC in page)
            if _TIFF_CREDENTIALS in page and not self.credentials.is_present:
                self.credentials.add(page.raw(_TIFF_CREDENTIALS))
        if _TIFF_PHOTOSHOP in found.pages[0]:
            self.add_photoshop(found.pages[0].raw(_TIFF_PHOTOSHOP))

    def add_photoshop(self, block: bytes) -> None:
        at = block.find(b"8BIM")
        while 0 <= at <= len(block) - 12:
            number, name_length = struct.unpack_from(">HB", block, at + 4)
            at += 6 + (name_length + 2 & ~1)
            body = block[at + 4 : at + 4 + int.from_bytes(block[at : at + 4])]
            if number in _PHOTOSHOP_EXIF:
                self.add_exif(body)
            else:
                (self.xmp if number == _PHOTOSHOP_XMP else self.other).append(body)
            at = block.find(b"8BIM", at + 4 + len(body))


def read_extras(data: bytes) -> Extras:
    """Never raises: what can't be parsed is passed over."""
    found = Extras()
    if data.startswith(jpeg.MAGIC):
        _read_jpeg(data, found)
    elif data.startswith(png.MAGIC):
        _read_png(data, found)
    elif data.startswith(exif.MAGIC):
        _read_tiff(data, found)
    elif data.startswith(b"RIFF"):
        _read_webp(data, found)
    elif data.startswith(b"GIF8"):
        _read_gif(data, found)
    elif data.startswith(b"BM"):
        _read_bmp(data, found)
    elif data[4:8] == b"ftyp":
        _read_boxes(data, found)
        # Decoders raise nearly every type on bad input.
        with suppress(Exception), open_image(data) as image:
            if image.format == "HEIF":
                _read_heif(data, found)
            else:
                _add_info(image.info, found)
    found.xmp += found.credentials.xmp
    return found


def _read_jpeg(data: bytes, found: Extras) -> None:
    segments, end = jpeg.split(data)
    found.trailer = data[end:] if end else b""
    pixels = segments[-1].coded if segments else b""
    found.is_complete = bool(pixels) and (end is not None or data.endswith(pixels))
    exif_blocks: list[list[bytes]] = []
    extended: list[bytes] = []
    credentials: list[bytes] = []
    others: dict[int, list[bytes]] = {}
    for marker, body, _ in segments:
        if marker == jpeg.COMMENT:
            found.comments.append(("comment", body))
        elif marker not in jpeg.METADATA or body.startswith((jpeg.PROFILE, b"Adobe\0")):
            continue
        elif marker == jpeg.APP11 and body.startswith(c2pa.SEGMENT):
            credentials.append(body)
        elif body[:5].lower() == b"exif\0":
            if exif_blocks and not any(magic in body[:32] for magic in exif.MAGIC):
                exif_blocks[-1].append(body[len(exif.PREFIX) :])  # Too long for one segment.
            else:
                exif_blocks.append([body])
        elif body.startswith(_EXTENDED_XMP):
            extended.append(body[len(_EXTENDED_XMP) :])
        elif body.startswith(_XMP) or b"<rdf:RDF" in body[:512]:
            found.xmp.append(body)
        elif body.startswith(b"MPF\0"):
            found.listed |= _picture_index(body)
        elif body.startswith(b"JFIF\0"):
            with suppress(ValueError):
                size = (int.from_bytes(body[12:13]), int.from_bytes(body[13:14]))
                found.thumbnails += [Image.frombytes("RGB", size, body[14:])] * all(size)
        else:
            others.setdefault(marker, []).append(body.removeprefix(b"Photoshop 3.0\0"))
    for blocks in exif_blocks:
        found.add_exif(b"".join(blocks))
    for block in c2pa.from_segments(credentials):
        found.credentials.add(block)
    if extended:  # Each part starts with a name, the whole length and its own offset.
        found.xmp.append(b"".join(part[40:] for part in sorted(extended, key=lambda p: p[:40])))
    for marker, blocks in others.items():
        (found.add_photoshop if marker == jpeg.PHOTOSHOP else found.other.append)(b"".join(blocks))


def _picture_index(body: bytes) -> dict[int, int]:
    index = exif.read(body).pages[0]
    table = index.raw(_MPF_ENTRIES)
    entries = struct.iter_unpack(f"{index.order}II8x", table[16 : len(table) & ~15])
    return {length: attributes & 0xFFFFFF for attributes, length in entries}


def _read_png(data: bytes, found: Extras) -> None:
    chunks, end = png.split(data)
    found.trailer = data[end:]
    last = chunks[-1].name if chunks else b""
    found.is_complete = last == b"IEND" or (last == b"IDAT" and not found.trailer)
    room = _MAX_TEXT
    for name, body in chunks:
        if name.lower() == b"exif":
            found.add_exif(bytes(body))
        elif name in (b"tEXt", b"zTXt", b"iTXt"):
            keyword, text = png.text_of(name, bytes(body), max(room, 1))
            room -= len(text)
            _file_png_text(keyword, text, found)
        elif name == b"caBX":
            found.credentials.add(bytes(body))
        elif name not in _PNG_PICTURE:
            found.other.append(bytes(body))


def _file_png_text(keyword: str, text: bytes, found: Extras) -> None:
    if keyword.startswith("raw profile type"):  # ImageMagick's and GIMP's: a name, a length, hex.
        with suppress(ValueError, IndexError):
            text = bytes.fromhex(text.lstrip().split(b"\n", 2)[2].decode())
        if keyword.endswith(("8bim", "iptc")) and b"8BIM" in text:
            return found.add_photoshop(text)
    if any(magic in text[:32] for magic in exif.MAGIC):
        found.add_exif(text)
    elif keyword.endswith("xmp") or b"<rdf:RDF" in text[:512]:
        found.xmp.append(text)
    else:
        found.comments.append((keyword, text))
    return None


def _read_tiff(data: bytes, found: Extras) -> None:
    found.add_exif(data)
    pages = found.exif[0].pages
    found.trailer = data[found.exif[0].end :]
    found.thumbnail_pages = {n for n, page in enumerate(pages) if n and page.integer(254) == 1}
    if _TIFF_LAYERS in pages[0]:
        found.parts.add("layers")


def _read_webp(data: bytes, found: Extras) -> None:
    end, at = 8 + int.from_bytes(data[4:8], "little"), 12
    while at + 8 <= len(data):
        name, length = struct.unpack_from("<4sI", data, at)
        # Some writers append metadata and leave the length in the header as it was.
        if at >= end and name not in (b"EXIF", b"XMP ", b"C2PA"):
            break
        if name == b"EXIF":
            found.add_exif(data[at + 8 : at + 8 + length])
        elif name == b"C2PA":
            found.credentials.add(data[at + 8 : at + 8 + length])
        elif name not in _WEBP_PICTURE:
            (found.xmp if name == b"XMP " else found.other).append(data[at + 8 : at + 8 + length])
        at += 8 + length + length % 2
    found.trailer = data[at:]


def _read_gif(data: bytes, found: Extras) -> None:
    extensions, end = gif.split(data)
    for each in extensions:
        if each.startswith(b"!\xff\x0bXMP Data"):
            found.xmp.append(each)
        elif each.startswith(b"!\xff\x0bC2PA_GIF"):
            found.credentials.add(gif.content(each))
        elif each.startswith(b"!\xfe"):
            found.comments.append(("comment", gif.content(each)))
    found.trailer = data[end:]


def _read_bmp(data: bytes, found: Extras) -> None:
    with suppress(struct.error):
        stated, start, header, width, height, bits = struct.unpack_from("<2xI4xIIii2xH", data)
        needed = start + (abs(width) * bits + 31) // 32 * 4 * abs(height)
        # Some writers state no length, or a wrong one. The oldest header is laid out otherwise.
        found.trailer = data[max(stated, needed) :] if header >= 40 else b""


def _read_boxes(data: bytes, found: Extras) -> None:
    parts, last, clip_follows = [], 0, False
    for name, body, start, last, _ in boxes.split(data):
        clip_follows |= name == b"ftyp" and start > 0
        if name == b"uuid" and not clip_follows and last <= len(data):
            adders = {c2pa.UUID: found.credentials.add, _XMP_UUID: found.xmp.append}
            adders.get(bytes(body[:16]), found.other.append)(bytes(body[16:]))
        elif clip_follows or name not in _HEIF_BOXES:
            parts.append(data[start:last])
        elif name == b"meta":
            for match in _HEIF_MAP.finditer(data, start, last):
                found.parts.add("gain_map" if match[1] == b"gainmap" else "depth_map")
    found.trailer = b"".join([*parts, data[last:]])


def _read_heif(data: bytes, found: Extras) -> None:
    file = pillow_heif.open_heif(data)
    for image in file:
        _add_info(image.info, found)
        found.other += [block["data"] for block in image.info["metadata"]]
    if len(file) > 1:
        found.parts.add("further_pictures")
    main = file[file.primary_index]
    for index in range(min(len(main.info["thumbnails"]), 4)):
        thumbnail = main.get_thumbnail(index)
        if thumbnail.size[0] * thumbnail.size[1] <= main.size[0] * main.size[1] * 16:
            found.thumbnails.append(thumbnail.to_pillow())


def _add_info(info: dict[Any, Any], found: Extras) -> None:
    if info.get("exif"):
        found.add_exif(info["exif"])
    if info.get("xmp"):
        found.xmp.append(info["xmp"])
