import os
import struct
import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageCms, ImageDraw, PngImagePlugin, TiffImagePlugin

from privacy_guard.errors import UnreadableError
from privacy_guard.media import limits
from privacy_guard.media.medium import network_input
from privacy_guard.media.opening import open_medium
from privacy_guard.media.picture.decoding import decode as decoding
from privacy_guard.media.picture.decoding.bare import without_metadata
from privacy_guard.media.picture.decoding.decode import decode
from privacy_guard.media.source import Source
from tests.carriers import PHOTO, chunk, png_with, segment
from tests.pictures import encode, flower

FORMATS = ["JPEG", "PNG", "WEBP", "HEIF", "AVIF", "GIF", "TIFF", "BMP"]
# How a camera stores an upright scene under each EXIF orientation.
STORED = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_90,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_270,
}


def views(content):
    return open_medium(Source("file", content)).views()


def distance(content, expected=PHOTO):
    [frame] = views(content)
    assert frame.picture.mode == "RGB"
    return np.abs(network_input(frame.picture).astype(int) - network_input(expected)).mean()


def jpeg_with(marker, body):
    data = encode(PHOTO, "JPEG", quality=95)
    return data[:2] + segment(marker, body) + data[2:]


@pytest.mark.parametrize("format_name", FORMATS)
def test_the_content_tells_the_format(format_name, tmp_path):
    path = tmp_path / "photo.txt"
    path.write_bytes(encode(PHOTO, format_name))
    assert distance(path) < 8


@pytest.mark.parametrize("orientation", STORED)
@pytest.mark.parametrize("format_name", ["JPEG", "PNG", "WEBP", "HEIF", "AVIF", "TIFF"])
def test_pictures_come_out_upright(format_name, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    stored = PHOTO.transpose(STORED[orientation])
    assert distance(encode(stored, format_name, exif=exif.tobytes())) < 8


def test_the_colour_profile_is_applied():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"----").replace(b"bXYZ", b"rXYZ").replace(b"----", b"bXYZ")
    stored = Image.merge("RGB", PHOTO.split()[::-1])
    assert distance(encode(stored, "PNG")) > 8
    assert distance(encode(stored, "PNG", icc_profile=swapped)) < 1


@pytest.mark.parametrize("format_name", ["JPEG", "TIFF"])
def test_cmyk(format_name):
    assert distance(encode(PHOTO.convert("CMYK"), format_name)) < 8


@pytest.mark.parametrize(
    ("format_name", "dtype", "white"),
    [
        ("PNG", "<u2", 65535),
        ("TIFF", ">u2", 65535),
        ("TIFF", "<u2", 4095),
        ("TIFF", "<i4", 65535),
        ("TIFF", "<f4", 1),
    ],
)
def test_deep_grey_looks_like_its_8_bit_version(format_name, dtype, white):
    grey = PHOTO.convert("L")
    deep = Image.fromarray((np.asarray(grey) / 255 * white).astype(dtype))
    assert distance(encode(deep, format_name), grey.convert("RGB")) < 1


@pytest.mark.parametrize("ink", [0, 255])
@pytest.mark.parametrize("mode", ["RGBA", "LA", "P"])
def test_marks_on_a_transparent_ground_stay_visible(ink, mode):
    image = Image.new("RGBA", (64, 64), (ink, ink, ink, 0))
    image.paste((ink, ink, ink, 255), (16, 16, 48, 48))
    [frame] = decode(encode(image.convert(mode), "PNG"))
    assert abs(frame.picture.getpixel((32, 32))[0] - frame.picture.getpixel((2, 2))[0]) > 180


@pytest.mark.parametrize("format_name", ["GIF", "PNG", "WEBP", "TIFF", "HEIF", "AVIF"])
def test_every_frame_is_seen(format_name):
    last = flower().resize(PHOTO.size)
    frames = decode(encode(PHOTO, format_name, save_all=True, append_images=[last]))
    assert [frame.index for frame in frames] == [0, 1]
    assert np.abs(np.asarray(frames[1].picture, int) - np.asarray(last)).mean() < 8


def test_a_frame_that_only_adds_small_text_is_seen():
    blank = Image.new("L", (1920, 1080), 255)
    written = blank.copy()
    ImageDraw.Draw(written).text((900, 500), "PIN 1", 90)
    frames = decode(encode(blank, "GIF", save_all=True, append_images=[written, blank]))
    assert [frame.index for frame in frames] == [0, 1, 2]


def test_the_last_frame_is_seen_however_little_it_differs():
    first, *rest = [Image.new("L", (8, 8), level) for level in (100, 101, 102)]
    frames = decode(encode(first, "PNG", save_all=True, append_images=rest))
    assert [frame.index for frame in frames] == [0, 2]


def test_a_huge_heic_is_reduced_as_it_is_decoded(monkeypatch):
    data = encode(PHOTO.resize((250, 410)), "HEIF")
    whole = decode(data)[0].stored.pixels
    monkeypatch.setattr(decoding, "_HUGE_SIDE", 80)
    stored = decode(data, side=80)[0].stored
    assert stored.size == (250, 410)
    assert stored.pixels.tobytes() == whole.reduce(3).tobytes()


def test_odd_metadata_does_not_cost_the_orientation():
    exif = Image.Exif()
    exif[0x0112] = 6
    data = encode(PHOTO.transpose(STORED[6]), "PNG", exif=exif)
    assert distance(data[:33] + chunk(b"tEXt", b"Title\0x", checksum=1) + data[33:]) < 1


def test_repeated_frames_are_seen_once():
    assert len(decode(encode(PHOTO, "TIFF", save_all=True, append_images=[PHOTO] * 3))) == 1


@pytest.mark.parametrize("count", [limits.MAX_DISTINCT_FRAMES + 1, limits.MAX_FRAMES + 1])
def test_a_long_animation_is_refused(count):
    first, *rest = [Image.new("L", (8, 8), 255 * (n % 2)) for n in range(count)]
    with pytest.raises(UnreadableError, match="too many frames"):
        decode(encode(first, "GIF", save_all=True, append_images=rest))


def test_a_heic_is_decoded_itself_not_its_thumbnail():
    noise = np.random.default_rng(0).integers(0, 255, (400, 400, 3), dtype=np.uint8)
    plain, with_thumbnail = (
        decode(encode(Image.fromarray(noise), "HEIF", thumbnails=sides))[0].picture
        for sides in ([], [350])
    )
    assert plain.tobytes() == with_thumbnail.tobytes()


ODD_METADATA = {
    "exif that is not tiff": png_with(chunk(b"eXIf", b"garbage, not TIFF")),
    "exif that is not hex": png_with(chunk(b"tEXt", b"Raw profile type exif\0\n\n\nnot hex")),
    "a wrong checksum": png_with(chunk(b"tEXt", b"Title\0x", checksum=1)),
    "a huge comment": png_with(
        chunk(b"zTXt", b"c\0\0" + zlib.compress(bytes(PngImagePlugin.MAX_TEXT_CHUNK + 9)))
    ),
    "a short resolution": png_with(chunk(b"pHYs", b"\0")),
    "a broken profile": encode(PHOTO, "PNG", icc_profile=b"not a profile"),
    "cut exif": jpeg_with(0xE1, b"Exif\0\0II*\0\xff\xff"),
    "cut jfif": jpeg_with(0xE0, b"JFIF\0"),
    "cut profile": jpeg_with(0xE2, b"ICC_PROFILE\0"),
    "a broken picture index": jpeg_with(0xE2, b"MPF\0nonsense"),
}


@pytest.mark.parametrize("name", ODD_METADATA)
def test_odd_metadata_does_not_stop_a_good_picture(name):
    assert distance(ODD_METADATA[name]) < 4


@pytest.mark.parametrize("format_name", FORMATS)
def test_half_a_file_is_unreadable(format_name):
    data = encode(PHOTO, format_name)
    with pytest.raises(UnreadableError, match="damaged"):
        decode(data[: len(data) // 2])


@pytest.mark.parametrize("side", [16_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0))
    with pytest.raises(UnreadableError, match="250 megapixels"):
        decode(b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", b""))


def test_too_many_bytes_are_refused(public_photo):
    os.truncate(public_photo, limits.MAX_BYTES + 1)
    with pytest.raises(UnreadableError, match="256 MB"):
        views(public_photo)


@pytest.mark.parametrize("tags", [{50706: b"\1\4\0\0"}, {254: 1, 330: 8}], ids=["dng", "nef"])
def test_raw_is_refused_although_its_preview_decodes(tags):
    directory = TiffImagePlugin.ImageFileDirectory_v2()
    directory.update(tags)
    with pytest.raises(UnreadableError, match="RAW"):
        views(encode(PHOTO, "TIFF", tiffinfo=directory))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"%PDF-1.7\n", "Documents"),
        (b"\0\0\0\x18ftypmp42\0\0\0\0mp42isom", "Videos"),
        (b"\0\0\0\x18ftypcrx \0\0\0\1crx isom", "RAW"),
        (b"II*\0\x10\0\0\0CR\x02\0", "RAW"),
        (b"just words", "not a picture"),
    ],
)
def test_other_files_are_refused_by_name(content, cause):
    with pytest.raises(UnreadableError, match=cause):
        views(content)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="no named pipes here")
def test_a_pipe_is_refused_without_waiting(tmp_path):
    os.mkfifo(tmp_path / "pipe.jpg")
    with pytest.raises(UnreadableError, match="ordinary file"):
        views(tmp_path / "pipe.jpg")


SMALL = [encode(PHOTO.resize((24, 16)), format_name) for format_name in FORMATS]


@given(st.sampled_from(SMALL), st.lists(st.tuples(st.integers(0, 400), st.integers(0, 255))))
def test_damaged_files_give_a_picture_or_a_cause(original, changes):
    data = bytearray(original)
    for position, value in changes:
        data[position % len(data)] = value
    try:
        assert views(bytes(data))[0].picture.mode == "RGB"
    except UnreadableError as error:
        assert error.title.endswith(".")


@given(st.sampled_from(SMALL[:2]), st.integers(0, 700), st.binary(max_size=40))
def test_stripping_never_grows_a_file_and_settles(original, cut, tail):
    data = original[:cut] + tail
    bare = without_metadata(data)
    assert len(bare) <= len(data)
    assert without_metadata(bare) == bare
