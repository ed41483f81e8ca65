"""Content Credentials (C2PA), unsigned, and the place that each format has for them."""

import json
import struct

import cbor2
from PIL import TiffImagePlugin

from tests.carriers import PHOTO, box, chunk, jpeg_with, segment
from tests.pictures import encode

FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "TIFF", "GIF")
_UUID = bytes.fromhex("d8fec3d61b0e483c92975828877ec481")


def superbox(label, *content):
    return box(b"jumb", box(b"jumd", bytes(16) + b"\3" + label + b"\0") + b"".join(content))


def in_json(value):
    return superbox(b"stds.exif", box(b"json", json.dumps(value).encode()))


def in_cbor(value):
    return superbox(b"c2pa.metadata", box(b"cbor", cbor2.dumps(value)))


def thumbnail(data, label=b"c2pa.thumbnail.claim"):
    return superbox(label, box(b"bfdb", b"\0image/jpeg\0"), box(b"bidb", data))


def manifest(*assertions):
    signature = superbox(b"c2pa.signature", box(b"cbor", cbor2.dumps(bytes(range(256)) * 9)))
    return superbox(b"urn:c2pa:1", superbox(b"c2pa.assertions", *assertions), signature)


def store(*assertions):
    return superbox(b"c2pa", manifest(*assertions))


def segments(block, length=2000):
    header, rest = block[:8], block[8:]
    return [
        segment(0xEB, b"JP\2\x11" + number.to_bytes(4) + header + rest[at : at + length])
        for number, at in enumerate(range(0, len(rest), length), 1)
    ]


def signed(block, format_name="JPEG", picture=PHOTO):
    if format_name == "TIFF":
        tags = TiffImagePlugin.ImageFileDirectory_v2()
        tags[52545], tags.tagtype[52545] = block, 7
        return encode(picture, "TIFF", tiffinfo=tags)
    data = encode(picture, format_name)
    if format_name == "JPEG":
        return jpeg_with(*segments(block), base=data)
    if format_name == "PNG":
        return data[:33] + chunk(b"caBX", block) + data[33:]
    if format_name == "WEBP":
        body = data[8:] + struct.pack("<4sI", b"C2PA", len(block)) + block + bytes(len(block) % 2)
        return struct.pack("<4sI", b"RIFF", len(body)) + body
    if format_name == "GIF":
        parts = [b"C2PA_GIF\1\0\0", *(block[at : at + 255] for at in range(0, len(block), 255))]
        return data[:-1] + b"!\xff" + b"".join(bytes([len(each)]) + each for each in parts) + b"\0;"
    return data + box(b"uuid", _UUID + bytes(4) + b"manifest\0" + bytes(8) + block)
