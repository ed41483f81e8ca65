import json
import shutil
import struct
import subprocess
import zlib

import numpy as np
import pytest
from PIL import Image, ImageSequence

from privacy_guard.errors import UnreadableError
from privacy_guard.media.medium import network_input
from privacy_guard.media.picture import picture
from privacy_guard.media.picture.copying.copy import Cleaned
from privacy_guard.media.picture.decoding.decode import decode, open_image
from privacy_guard.media.picture.formats import jpeg, png
from tests import carriers
from tests.carriers import JPEG, OTHER, PHOTO, PNG, SECRET, SRGB, chunk, safe_copy, segment
from tests.needs import lacking
from tests.pictures import encode

# All that ExifTool may report, beyond the file's format and its colour profile.
ALLOWED_GROUPS = ("ExifTool:ExifToolVersion", "SourceFile", "System:", "ICC", "JFIF:", "Adobe:")
ALLOWED_TAGS = """
    FileType FileTypeExtension MIMEType ExifByteOrder Orientation ImageWidth ImageHeight ImageSize
    Megapixels EncodingProcess BitsPerSample ColorComponents YCbCrSubSampling BitDepth ColorType
    Compression Filter Interlace Gamma Palette Transparency ProfileName GIFVersion HasColorMap
    ColorResolutionDepth BitsPerPixel BackgroundColor AnimationIterations FrameCount Duration
    TransparentColor PixelsPerUnitX PixelsPerUnitY PixelUnits SRGBRendering WhitePointX WhitePointY
    RedX RedY GreenX GreenY BlueX BlueY
"""


def leftovers(folder):
    if not shutil.which("exiftool"):
        lacking("ExifTool is not installed")
    command = ["exiftool", "-json", "-a", "-u", "-ee", "-G1", "-ext", "*", str(folder)]
    reports = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert len(reports) == len(list(folder.iterdir()))
    return [
        (report["SourceFile"], tag, value)
        for report in reports
        for tag, value in report.items()
        if not tag.startswith(ALLOWED_GROUPS) and tag.split(":")[-1] not in ALLOWED_TAGS.split()
    ]


def difference(original, copy):
    """From what a viewer opens first, which in a HEIC need not be the first picture."""
    main = open_image(original).tell()
    [before] = [frame for frame in decode(original) if frame.index == main]
    after = decode(copy)[0]
    assert after.picture.width / after.picture.height == pytest.approx(
        before.picture.width / before.picture.height, rel=0.02
    )
    return np.abs(network_input(before.picture).astype(int) - network_input(after.picture)).mean()


def ends_at_its_end(data):
    if data.startswith(jpeg.MAGIC):
        return jpeg.split(data)[1] == len(data)
    return data.endswith((chunk(b"IEND", b""), b"\0;"))


@pytest.mark.parametrize("slow", [False, pytest.param(True, marks=pytest.mark.full)])
def test_copies_of_real_files_hold_only_the_picture(data, tmp_path, slow):
    unreadable = {"expected.csv", "half.png", "empty.jpg", "too-many-pixels.png"}
    for path in [*(data / "camera").iterdir(), *(data / "tricky").iterdir()]:
        if path.name in unreadable or (path.stat().st_size > 2_150_000) != slow:
            continue
        original = path.read_bytes()
        copy = safe_copy(original)
        (tmp_path / f"{path.name}{copy.suffix}").write_bytes(copy.data)
        assert difference(original, copy.data) <= 3 * copy.re_encoded, path.name
        assert ends_at_its_end(copy.data), path.name
        if original.startswith(jpeg.MAGIC):
            assert not copy.re_encoded, path.name
            profiles = [open_image(each).info.get("icc_profile") for each in (original, copy.data)]
            assert profiles[0] == profiles[1], path.name
    assert leftovers(tmp_path) == []


def test_copies_of_every_carrier_hold_only_the_picture(tmp_path):
    ordinary = {name: data for name, (data, _) in carriers.ordinary().items()}
    for number, (name, data) in enumerate(
        (carriers.located() | carriers.hiding() | ordinary).items()
    ):
        copy = safe_copy(data)
        (tmp_path / f"{number} {name}{copy.suffix}").write_bytes(copy.data)
        assert difference(data, copy.data) < 5, name
        assert SECRET not in copy.data, name
        assert ends_at_its_end(copy.data), name
        assert ("location" in copy.removed) == (name in carriers.located()), name
        assert copy.media_type == open_image(copy.data).get_format_mimetype(), name
    assert leftovers(tmp_path) == []


def png_with_stream(stream):
    return PNG[:33] + chunk(b"IDAT", stream) + chunk(b"IEND", b"")


def stream_of(data):
    return b"".join(each.body for each in png.split(data)[0] if each.name == b"IDAT")


PROGRESSIVE = encode(PHOTO, "JPEG", progressive=True)
NOOKS = {
    "a comment": (carriers.jpeg_with(segment(0xFE, SECRET)), JPEG),
    "an unknown segment": (carriers.jpeg_with(segment(0xEB, SECRET)), JPEG),
    "between segments": (JPEG[:20] + SECRET + JPEG[20:], JPEG),
    "inside JFIF": (JPEG[:2] + segment(0xE0, JPEG[6:20] + SECRET) + JPEG[20:], JPEG),
    "between scans": (carriers.between_scans(segment(0xFE, SECRET)), PROGRESSIVE),
    "after the last scan": (JPEG[:-2] + segment(0xFE, SECRET) + JPEG[-2:], JPEG),
    "a private chunk": (carriers.png_with(chunk(b"prVt", SECRET)), PNG),
    "a long colour chunk": (carriers.png_with(chunk(b"gAMA", b"\0\0\xb1\x8f" + SECRET)), PNG),
    "a needless palette": (carriers.png_with(chunk(b"PLTE", SECRET + b"..")), PNG),
    "the end chunk": (PNG[:-12] + chunk(b"IEND", SECRET), PNG),
    "after the stream": (png_with_stream(stream_of(PNG) + SECRET), PNG),
    "one more data chunk": (carriers.png_with(chunk(b"IDAT", SECRET), at=-12), PNG),
}


@pytest.mark.parametrize("name", NOOKS)
def test_nothing_survives_in_a_nook(name):
    data, plain = NOOKS[name]
    copy = safe_copy(data)
    assert not copy.re_encoded
    assert copy.data == safe_copy(plain).data


def test_rows_below_the_stated_height_go():
    header = chunk(b"IHDR", struct.pack(">II", 240, 60) + PNG[24:29])
    copy = safe_copy(PNG[:8] + header + PNG[33:])
    assert len(zlib.decompress(stream_of(copy.data))) == 60 * (1 + 240 * 3)
    at = JPEG.index(b"\xff\xc0") + 5
    assert len(safe_copy(JPEG[:at] + (32).to_bytes(2) + JPEG[at + 2 :]).data) < len(JPEG) / 3


SWAPPED = SRGB.replace(b"rXYZ", b"----").replace(b"bXYZ", b"rXYZ").replace(b"----", b"bXYZ")
PROFILES = {
    "after the tags": SWAPPED + SECRET,
    "in the header": SWAPPED[:100] + SECRET + SWAPPED[125:],
    "as its name": SWAPPED.replace("sRGB built-in".encode("utf-16-be"), SECRET + b"."),
    "as its copyright": SWAPPED.replace("No copyright,".encode("utf-16-be"), SECRET + b"."),
}


@pytest.mark.parametrize("place", PROFILES)
@pytest.mark.parametrize("format_name", ["JPEG", "PNG", "WEBP"])
def test_a_profile_keeps_its_colours_and_nothing_else(format_name, place):
    assert SECRET in PROFILES[place]
    data = encode(PHOTO, format_name, icc_profile=PROFILES[place])
    copy = safe_copy(data).data
    assert SECRET not in open_image(copy).info["icc_profile"]
    assert difference(data, copy) < 3 < difference(encode(PHOTO, "PNG"), copy)


def test_a_gamut_given_by_number_becomes_a_profile():
    data = encode(Image.new("RGB", (64, 64), (200, 100, 50)), "HEIF", color_primaries=12)
    copy = open_image(safe_copy(data).data)
    shown = decode(safe_copy(data).data)[0].picture.getpixel((9, 9))
    assert isinstance(copy.info["icc_profile"], bytes)
    assert shown == pytest.approx((215, 93, 31), abs=4)


def test_inks_are_converted_when_a_picture_is_encoded_anew():
    data = encode(PHOTO.convert("CMYK"), "TIFF", icc_profile=SRGB)
    assert difference(data, safe_copy(data).data) < 1


@pytest.mark.parametrize("orientation", range(2, 9))
@pytest.mark.parametrize("format_name", ["JPEG", "PNG", "WEBP", "TIFF"])
def test_the_orientation_is_kept(format_name, orientation):
    exif = Image.Exif()
    exif.update({0x0112: orientation, 0x010E: SECRET.decode()})
    data = encode(PHOTO, format_name, exif=exif)
    copy = safe_copy(data)
    assert copy.re_encoded == (format_name in ("WEBP", "TIFF"))
    assert difference(data, copy.data) <= 4 * copy.re_encoded


@pytest.mark.parametrize("name", [name for name in carriers.hiding() if "erased" in name])
def test_pixels_under_transparency_are_blank(name):
    pixels = np.asarray(open_image(safe_copy(carriers.hiding()[name]).data))
    assert not pixels[pixels[..., 3] < 255].any()


def test_plain_transparency_needs_no_new_encoding():
    assert not safe_copy(encode(carriers.cut_out(), "PNG")).re_encoded


@pytest.mark.parametrize("format_name", ["GIF", "PNG", "WEBP", "AVIF", "TIFF"])
def test_every_frame_is_kept(format_name):
    timing = {} if format_name == "TIFF" else {"duration": [100, 300], "loop": 0}
    data = encode(PHOTO, format_name, save_all=True, append_images=[OTHER], **timing)
    copy = safe_copy(data).data
    for before, after in zip(decode(data), decode(copy), strict=True):
        assert np.abs(np.asarray(before.picture, int) - after.picture).mean() < 5
    if timing:
        frames = ImageSequence.Iterator(open_image(copy))
        assert [frame.copy().info["duration"] for frame in frames] == [100, 300]


def test_what_was_removed_is_named():
    assert safe_copy(JPEG).removed == ()
    assert safe_copy(carriers.located()["exif in JPEG"] + carriers.clip()).removed == (
        *("location", "date and time", "camera details", "comments"),
        *("motion clip", "other metadata"),
    )


@pytest.mark.parametrize("bad", [carriers.located()["exif in JPEG"], JPEG + b"x", JPEG[:900]])
def test_a_bad_copy_is_never_offered(monkeypatch, bad):
    monkeypatch.setattr(picture, "clean", lambda data, covers: Cleaned(bad, "JPEG", False))
    with pytest.raises(UnreadableError, match="The copy"):
        safe_copy(JPEG)
