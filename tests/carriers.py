"""Files that carry more than their picture, built the ways that phones and editors build them."""

import base64
import struct
import zlib
from functools import cache

from PIL import Image, ImageCms, ImageDraw, ImageOps, PngImagePlugin, TiffImagePlugin

from privacy_guard.checking.copying import make_safe_copy
from privacy_guard.checking.jobs import CopyJob
from privacy_guard.checking.results import Checked
from privacy_guard.media.opening import open_medium
from privacy_guard.media.source import Source
from privacy_guard.report import Cover, Report, Verdict
from tests.pictures import encode, flower, temple

PHOTO = temple().resize((240, 160))
OTHER = flower().resize((240, 160))
CROPPED = PHOTO.crop((20, 30, 170, 130))
JPEG, PNG = encode(PHOTO, "JPEG"), encode(PHOTO, "PNG")
SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
SECRET = b"Anna Example 12 Mill Lane"
SYDNEY = (-33.865, 151.21)
GAIN_MAP = b'<x hdrgm:Version="1.0" xmlns:hdrgm="http://ns.adobe.com/hdr-gain-map/1.0/"/>'


def findings(data):
    medium = open_medium(Source("photo", data))
    return [*medium.metadata().findings, *medium.hidden()]


def safe_copy(data, boxes=()):
    """With the part of the check that needs no model."""

    def check(medium, job):
        medium.views()
        return Checked(job.source, Report("copy", Verdict.PUBLIC))

    return make_safe_copy(CopyJob(Source("photo", data), tuple(map(Cover, boxes))), check)


def segment(marker, body):
    return struct.pack(">BBH", 0xFF, marker, len(body) + 2) + body


def jpeg_with(*segments, base=JPEG):
    return base[:2] + b"".join(segments) + base[2:]


def between_scans(extra):
    data = encode(PHOTO, "JPEG", progressive=True)
    at = data.rindex(b"\xff\xda")
    return data[:at] + extra + data[at:]


def chunk(name, body, checksum=None):
    checksum = zlib.crc32(name + body) if checksum is None else checksum
    return struct.pack(">I", len(body)) + name + body + struct.pack(">I", checksum)


def png_with(extra, at=33):
    return PNG[:at] + extra + PNG[at:]


def png_text(pairs, **options):
    info = PngImagePlugin.PngInfo()
    for keyword, text in pairs.items():
        info.add_text(keyword, text, **options)
    return encode(PHOTO, "PNG", pnginfo=info)


def raw_profile(name, block):
    text = f"\n{name}\n{len(block):8}\n{block.hex(chr(10), -36)}\n"
    return png_text({f"Raw profile type {name}": text}, zip=True)


def photoshop(number, body):
    return b"8BIM" + struct.pack(">HHI", number, 0, len(body)) + body + bytes(len(body) % 2)


def box(name, body):
    return struct.pack(">I4s", len(body) + 8, name) + body


def clip(extra=b""):
    return box(b"ftyp", b"mp42\0\0\0\0isom") + box(b"mdat", PNG[99:3000]) + box(b"moov", extra)


def exif(gps=True, order="<"):
    block = Image.Exif()
    block.endian = order
    block.update({0x010F: "Examplon", 0x010E: SECRET.decode(), 0x0132: "2020:01:02 03:04:05"})
    block[0x8769] = {0xA431: "SN12345", 0x9003: "2020:01:02 03:04:05"}
    if gps:
        block[0x8825] = {1: "S", 2: (33.0, 51.0, 54.0), 3: "E", 4: (151.0, 12.0, 36.0)}
    return block.tobytes()


def thumbnail_exif(picture):
    body = encode(picture, "JPEG")
    files = struct.pack("<HHHIIHHIII", 2, 0x201, 4, 1, 44, 0x202, 4, 1, len(body), 0)
    return b"Exif\0\0II*\0" + struct.pack("<IHI", 8, 0, 14) + files + body


def xmp(attributes="", elements=""):
    return (
        '<x:xmpmeta xmlns:x="adobe:ns:meta/">'
        '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
        f'<rdf:Description xmlns:exif="http://ns.adobe.com/exif/1.0/" {attributes}>{elements}'
        "</rdf:Description></rdf:RDF></x:xmpmeta>"
    ).encode()


def xmp_segment(packet):
    return segment(0xE1, b"http://ns.adobe.com/xap/1.0/\0" + packet)


def extended_xmp(packet, cut):
    """In two parts, the second of which comes first."""
    opening = b"http://ns.adobe.com/xmp/extension/\0" + b"A" * 32 + len(packet).to_bytes(4)
    parts = ((cut, packet[cut:]), (0, packet[:cut]))
    return jpeg_with(*(segment(0xE1, opening + at.to_bytes(4) + part) for at, part in parts))


def small(picture):
    return ImageOps.contain(picture, (160, 120))


def erased(mode="RGBA", alpha=0):
    image = Image.new("RGB", (240, 80), "white")
    ImageDraw.Draw(image).text((20, 30), SECRET.decode(), "black")
    mask = Image.new("L", image.size, 255)
    mask.paste(alpha, (10, 25, 200, 48))
    image.putalpha(mask)
    return image.convert(mode)


def cut_out():
    mask = Image.new("L", PHOTO.size)
    ImageDraw.Draw(mask).ellipse((50, 30, 190, 130), 255)
    image = Image.composite(PHOTO, Image.new("RGB", PHOTO.size), mask)
    image.putalpha(mask)
    return image


def saved_over(format_name, **options):
    """As screenshot editors did: the crop is written over the original, which was longer."""
    original, crop = (encode(each, format_name, **options) for each in (PHOTO, CROPPED))
    return crop + original[len(crop) :]


def with_pictures(*others, picture=PHOTO):
    return encode(picture, "MPO", save_all=True, append_images=others)


def tiff_with_thumbnail(thumbnail):
    page = thumbnail.copy()
    page.encoderinfo = {"tiffinfo": {254: 1}}
    return encode(PHOTO, "TIFF", save_all=True, append_images=[page])


POSITION = xmp('exif:GPSLatitude="33,51.9S" exif:GPSLongitude="151,12.6E"')


@cache
def located():
    """All were taken in Sydney."""
    tiff_xmp = TiffImagePlugin.ImageFileDirectory_v2()
    tiff_xmp[700] = POSITION
    gif, webp, block = encode(PHOTO, "GIF"), encode(PHOTO, "WEBP"), exif()
    gif_xmp = b"!\xff\x0bXMP DataXMP" + POSITION + bytes([1, *range(255, -1, -1), 0])
    broken = bytearray(block)
    broken[24:28] = b"\xff\xff\xff\x7f"  # Where the first entry's value is.
    elements = "<e:GPSLatitude>33,51,54S</e:GPSLatitude><e:GPSLongitude>151.21</e:GPSLongitude>"
    as_text = {
        "exif:GPSLatitude": "33/1, 51/1, 5400/100",
        "exif:GPSLatitudeRef": "S",
        "exif:GPSLongitude": "151/1,12/1,36/1",
    }
    in_clip = box(b"udta", box(b"\xa9xyz", b"\0\x12\x15\xc7-33.8650+151.2100/"))
    with_exif = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "TIFF")
    with_xmp = ("JPEG", "WEBP", "HEIF", "AVIF")
    return {
        **{f"exif in {name}": encode(PHOTO, name, exif=block) for name in with_exif},
        **{f"xmp in {name}": encode(PHOTO, name, xmp=POSITION) for name in with_xmp},
        "exif in BigTIFF": encode(PHOTO, "TIFF", exif=block, big_tiff=True),
        "big-endian exif": encode(PHOTO, "JPEG", exif=exif(order=">")),
        "exif after a bad entry": jpeg_with(segment(0xE1, bytes(broken))),
        "a second exif": jpeg_with(segment(0xE1, exif(gps=False)), segment(0xE1, block)),
        "exif between scans": between_scans(segment(0xE1, block)),
        "exif after stray bytes": jpeg_with(segment(0xFE, b"x"), b"\0\xff", segment(0xE1, block)),
        "exif after the pixels": png_with(chunk(b"eXIf", block[6:]), at=-12),
        "exif after the riff": webp + b"EXIF" + len(block).to_bytes(4, "little") + block,
        "exif in photoshop": jpeg_with(segment(0xED, b"Photoshop 3.0\0" + photoshop(1058, block))),
        "exif in a raw profile": raw_profile("exif", block),
        "exif in a raw APP1": raw_profile("APP1", block),
        "exif as text": png_text(as_text),
        "exif in an appended picture": JPEG + encode(PHOTO, "JPEG", exif=block),
        "xmp in PNG": png_text({"XML:com.adobe.xmp": PngImagePlugin.iTXt(POSITION.decode())}),
        "packed xmp": png_with(
            chunk(b"iTXt", b"XML:com.adobe.xmp\0\1\0\0\0" + zlib.compress(POSITION))
        ),
        "xmp in a raw profile": raw_profile("xmp", POSITION),
        "xmp in TIFF": encode(PHOTO, "TIFF", tiffinfo=tiff_xmp),
        "xmp in GIF": gif[:-1] + gif_xmp + b";",
        "xmp elements": jpeg_with(xmp_segment(xmp(elements=elements))),
        "xmp in UTF-16": jpeg_with(xmp_segment(POSITION.decode().encode("utf-16"))),
        "xmp cut short": jpeg_with(xmp_segment(POSITION[:-30])),
        "extended xmp": extended_xmp(POSITION, POSITION.index(b"atitude")),
        "a drone's xmp": jpeg_with(
            xmp_segment(xmp("dji:GpsLatitude='-33.865' dji:GpsLongtitude='+151.21'"))
        ),
        "in a motion clip": JPEG + clip(in_clip),
    }


@cache
def hiding():
    """Each holds something that a viewer does not show."""
    crop, whole = encode(CROPPED, "JPEG"), encode(small(PHOTO), "JPEG")
    other, redacted = encode(OTHER, "JPEG"), PHOTO.copy()
    redacted.paste(0, (150, 10, 190, 35))
    in_xmp = xmp(f'GImage:Data="{base64.b64encode(whole).decode()}"')
    palette = erased("RGB").quantize(8)
    return {
        **{
            f"a thumbnail from before a crop, in {name}": encode(
                CROPPED, name, exif=thumbnail_exif(small(PHOTO))
            )
            for name in ("JPEG", "PNG", "WEBP")
        },
        "a thumbnail from before a crop of the sides": encode(
            PHOTO.crop((40, 0, 200, 160)), "JPEG", exif=thumbnail_exif(small(PHOTO))
        ),
        "a thumbnail from before a black box": encode(
            redacted, "JPEG", exif=thumbnail_exif(small(PHOTO))
        ),
        "Photoshop's thumbnail": jpeg_with(
            segment(0xED, b"Photoshop 3.0\0" + photoshop(1036, bytes(28) + whole)), base=crop
        ),
        "a JFIF thumbnail": jpeg_with(segment(0xE0, b"JFXX\0\x10" + whole), base=crop),
        "the original in xmp": jpeg_with(xmp_segment(in_xmp), base=crop),
        "a thumbnail page": tiff_with_thumbnail(small(OTHER)),
        "a picture in a private chunk": png_with(chunk(b"prVw", other)),
        "another picture in the index": with_pictures(OTHER),
        "a gain map from before a crop": encode(PHOTO.crop((0, 0, 120, 160)), "JPEG")
        + encode(PHOTO.convert("L"), "JPEG", xmp=GAIN_MAP),
        **{
            f"a picture after {name}": encode(PHOTO, name) + other
            for name in ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "HEIF", "AVIF")
        },
        **{
            f"{name} after a picture": JPEG + bytes(9) * (name == "PNG") + encode(OTHER, name)
            for name in ("PNG", "WEBP", "HEIF", "BMP")
        },
        "a grey picture after the end": JPEG + encode(OTHER.convert("L"), "JPEG"),
        "the original in a maker's trailer": crop + b"Original" + JPEG + b"SEFH\0\0SEFT",
        "an archive after the end": JPEG + b"PK\3\4" + SECRET,
        **{
            f"{name} saved over": saved_over(name) for name in ("JPEG", "PNG", "WEBP", "GIF", "BMP")
        },
        "progressive JPEG saved over": saved_over("JPEG", progressive=True),
        "erased": encode(erased(), "PNG"),
        "erased in grey": encode(erased("LA"), "PNG"),
        "all but erased": encode(erased(alpha=1), "PNG"),
        "erased in WebP": encode(erased(), "WEBP", lossless=True, exact=True),
        "erased in TIFF": encode(erased(), "TIFF"),
        "erased in a palette": encode(palette, "PNG", transparency=bytes(8)),
    }


@cache
def ordinary():
    """With the note that each gets, if any."""

    def thumbnail(picture, shown=PHOTO):
        return encode(shown, "JPEG", exif=thumbnail_exif(picture)), None

    grey = OTHER.convert("L").reduce(2)
    samsung = b"\0\0\1\x0a\x0e\0\0\0Image_UTC_Data1600000000000SEFH" + bytes(range(99)) + b"SEFT"
    return {
        "a true thumbnail": thumbnail(small(PHOTO)),
        "a thumbnail with bars": thumbnail(ImageOps.pad(PHOTO, (160, 120))),
        "a stretched thumbnail": thumbnail(PHOTO.resize((160, 120))),
        "a thumbnail that shows less": thumbnail(ImageOps.fit(PHOTO, (120, 120))),
        "a blank thumbnail": thumbnail(Image.new("RGB", (160, 120))),
        "a thumbnail from before a turn": thumbnail(small(PHOTO), PHOTO.rotate(90, expand=True)),
        "a thumbnail from before a filter": thumbnail(
            small(PHOTO), PHOTO.convert("L").point(lambda level: level * 0.7)
        ),
        "a HEIC's thumbnail": (encode(PHOTO, "HEIF", thumbnails=[96]), None),
        "a true thumbnail page": (tiff_with_thumbnail(small(PHOTO)), None),
        "padding": (JPEG + bytes(5000), None),
        "a line break": (PNG + b"\r\n", None),
        "a cut-out": (encode(cut_out(), "PNG"), None),
        "a cut-out in WebP": (encode(cut_out(), "WEBP"), None),
        "a cut-out in lossless WebP": (encode(cut_out(), "WEBP", lossless=True), None),
        "a gain map": (JPEG + encode(OTHER, "JPEG", xmp=GAIN_MAP), "gain map"),
        "a depth map": (with_pictures(grey), "depth map"),
        "a large preview": (with_pictures(small(PHOTO)), "a preview of the same picture"),
        "a motion clip": (JPEG + b"MotionPhoto_Data" + clip() + samsung, "motion clip"),
        "a clip in a HEIC": (encode(PHOTO, "HEIF") + box(b"mpvd", clip()), "motion clip"),
        "a maker's trailer": (JPEG + samsung, "extra data after the picture"),
        "a screenshot's trailer": (PNG + samsung * 20, "extra data after the picture"),
        "a maker's dense trailer": (
            JPEG + zlib.compress(PHOTO.tobytes()),
            "extra data after the picture",
        ),
    }
