import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from privacy_guard.errors import UnreadableError
from privacy_guard.media.picture.decoding.decode import UPRIGHT, decode
from privacy_guard.report import Box
from tests.carriers import JPEG, OTHER, PHOTO, safe_copy
from tests.pictures import encode

AREA = (37, 21, 131, 80)


def fractions(area, size=PHOTO.size):
    return Box(*(edge / side for edge, side in zip(area, size * 2, strict=True)))


def pair(area=AREA, photo=PHOTO):
    noise = np.random.default_rng(0).integers(0, 256, (160, 240, 3), dtype=np.uint8)
    changed = photo.copy()
    changed.paste(Image.fromarray(noise).convert(photo.mode).crop(area), area)
    return photo, changed


def deep(picture):
    """Dim, but for any noise, so that its brightest pixel is a covered one."""
    levels = np.asarray(picture.convert("L"), np.uint16)
    return Image.fromarray(np.where(levels == np.asarray(PHOTO.convert("L")), levels, levels * 257))


WRITERS = {
    "JPEG": lambda p: encode(p, "JPEG", optimize=True),
    "progressive JPEG": lambda p: encode(p, "JPEG", progressive=True, subsampling="4:2:2"),
    "grey JPEG": lambda p: encode(p.convert("L"), "JPEG"),
    "CMYK JPEG": lambda p: encode(p.convert("CMYK"), "JPEG"),
    "PNG": lambda p: encode(p, "PNG"),
    "PNG with its own palette": lambda p: encode(few_colours(p), "PNG"),
    "deep PNG": lambda p: encode(deep(p), "PNG"),
    "deep TIFF": lambda p: encode(deep(p).convert("I"), "TIFF"),
    "lossless WebP": lambda p: encode(p, "WEBP", lossless=True, method=0),
    "BMP": lambda p: encode(p, "BMP"),
    "TIFF pages": lambda p: encode(OTHER, "TIFF", save_all=True, append_images=[p]),
    "animated PNG": lambda p: encode(OTHER, "PNG", save_all=True, append_images=[p]),
    "animated GIF": lambda p: encode(OTHER, "GIF", save_all=True, append_images=[few_colours(p)]),
}


def few_colours(picture):
    """The palette, and its order, depend on the whole picture."""
    return picture.point(lambda level: level & 0xC0).quantize()


@pytest.mark.parametrize("name", WRITERS)
def test_a_copy_does_not_depend_on_what_is_covered(name):
    first, second = map(WRITERS[name], pair())
    assert safe_copy(first).data != safe_copy(second).data
    assert safe_copy(first, [fractions(AREA)]).data == safe_copy(second, [fractions(AREA)]).data


def test_transparency_under_a_cover_leaves_no_trace():
    opaque, holed = PHOTO.convert("RGBA"), PHOTO.convert("RGBA")
    holed.paste(0, AREA)
    copies = {safe_copy(encode(p, "PNG"), [fractions(AREA)]).data for p in (PHOTO, opaque, holed)}
    assert len(copies) == 1


def span(size):
    return st.lists(st.integers(0, size), min_size=2, max_size=2, unique=True).map(sorted)


@given(span(240), span(160), st.integers(1, 8), st.sampled_from(["JPEG", "PNG"]))
def test_any_area_of_a_turned_picture_is_covered(across, down, orientation, format_name):
    area = (across[0], down[0], across[1], down[1])
    mask = Image.new("1", PHOTO.size)
    mask.paste(1, area)
    mask = mask.transpose(UPRIGHT[orientation]) if orientation > 1 else mask
    exif = Image.Exif()
    exif[0x0112] = orientation
    covers = [fractions(mask.getbbox(), mask.size)]
    first, second = (safe_copy(encode(p, format_name, exif=exif), covers) for p in pair(area))
    assert first.data == second.data
    shown = np.asarray(decode(first.data)[0].picture.convert("L"))
    assert shown[np.asarray(mask)].max() <= (0 if format_name == "PNG" else 16)


def test_nothing_else_changes_in_a_lossless_picture():
    expected = PHOTO.copy()
    expected.paste(0, AREA)
    copy = safe_copy(encode(PHOTO, "PNG"), [fractions(AREA)])
    assert decode(copy.data)[0].picture.tobytes() == expected.tobytes()


def test_odd_boxes():
    backwards, outside = Box(0.5, 2, -1, 0.5), Box(1, 1, 2, 2)
    copy = safe_copy(JPEG, [backwards, backwards, outside])
    assert (copy.covered, copy.data) == (1, safe_copy(JPEG, [Box(0, 0.5, 0.5, 1)]).data)
    with pytest.raises(UnreadableError, match="no valid position"):
        safe_copy(JPEG, [Box(0, 0, float("nan"), 1)])
