"""A HEIC or AVIF may hold more than the crop that viewers show."""

import struct

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from privacy_guard.media.picture.decoding.decode import decode, open_image, pixels_to_hold
from privacy_guard.report import Box
from tests import heifs
from tests.carriers import PHOTO, SECRET, box, findings, safe_copy
from tests.heifs import clap, imir, irot
from tests.pictures import encode
from tests.tables import rows

OUTSIDE = "a part of the picture outside its crop"
WHOLE = PHOTO.resize((256, 192))
KEPT = (20, 40, 148, 136)
CROP = clap(WHOLE.size, KEPT)
MASK = Image.linear_gradient("L").resize(WHOLE.size).point(lambda level: 128 + level // 2)
LAYOUTS = {
    "plain": heifs.plain,
    "grid": heifs.grid,
    "alpha": lambda picture, name, *added: heifs.with_alpha(picture, name, MASK, *added),
}
MIRRORS = {None: lambda picture: picture, 0: ImageOps.flip, 1: ImageOps.mirror}

in_both_formats = pytest.mark.parametrize("format_name", heifs.FORMATS)


def warnings(data):
    return [each.detail for each in findings(data) if each.warn]


def assert_shows(data, expected):
    """Both to the check and in its copy."""
    for each in (data, safe_copy(data).data):
        stored = decode(each)[0].stored
        shown = stored.pixels if stored.turn is None else stored.pixels.transpose(stored.turn)
        assert (shown.size, shown.mode) == (expected.size, expected.mode)
        assert np.abs(np.asarray(shown, int) - expected).mean(axis=(0, 1)).max() < 7


def test_the_missed_files_warn_and_their_copies_are_the_crop(data):
    names = [row["file"] for row in rows(data / "missed" / "expected.csv")]
    cropped = [data / "missed" / name for name in names if name.startswith("cropped.")]
    assert len(cropped) == 2
    for path in cropped:
        [found] = findings(path.read_bytes())
        assert (found.kind, found.warn, found.detail) == ("hidden_content", True, OUTSIDE)
        assert open_image(safe_copy(path.read_bytes()).data).size == (640, 640)


@in_both_formats
@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    ("quarters", "axis"),
    [(0, None), (1, None), (2, None), (3, None), (0, 0), (0, 1), (1, 0), (1, 1)],
)
def test_a_crop_warns_and_is_all_that_is_shown(format_name, layout, quarters, axis):
    turns = [irot(quarters)] * bool(quarters) + ([] if axis is None else [imir(axis)])
    data = LAYOUTS[layout](WHOLE, format_name, CROP, *turns)
    whole = Image.merge("RGBA", [*WHOLE.split(), MASK]) if layout == "alpha" else WHOLE
    assert warnings(data) == [OUTSIDE]
    assert_shows(data, MIRRORS[axis](whole.crop(KEPT).rotate(90 * quarters, expand=True)))


@in_both_formats
def test_a_crop_may_start_on_an_odd_pixel(format_name):
    kept = (21, 33, 150, 130)
    assert_shows(heifs.plain(WHOLE, format_name, clap(WHOLE.size, kept)), WHOLE.crop(kept))


@in_both_formats
def test_a_crop_after_a_turn_counts_in_the_turned_picture(format_name):
    turned = WHOLE.rotate(90, expand=True)
    data = heifs.plain(WHOLE, format_name, irot(1), clap(turned.size, KEPT))
    assert warnings(data) == [OUTSIDE]
    assert_shows(data, turned.crop(KEPT))


@in_both_formats
@pytest.mark.parametrize("side", range(4))
@pytest.mark.parametrize("depth", [16, 24, 80])
def test_one_line_of_text_beside_the_crop_warns(format_name, side, depth):
    page = Image.new("RGB", (192, 192), "white")
    ImageDraw.Draw(page).text((20, depth - 12), SECRET.decode(), "black")
    kept = [0, 0, 192, 192]
    kept[side] = depth if side < 2 else 192 - depth
    page = page.rotate(90 - 90 * side)
    assert warnings(heifs.plain(page, format_name, clap(page.size, kept))) == [OUTSIDE]


@in_both_formats
@pytest.mark.parametrize("fill", ["edge", "constant"])
@pytest.mark.parametrize("size", [(254, 190), (248, 184), (242, 178), (226, 162), (194, 130)])
def test_padding_does_not_warn(format_name, fill, size):
    picture = WHOLE.crop((0, 0, *size))
    added = ((0, WHOLE.height - size[1]), (0, WHOLE.width - size[0]), (0, 0))
    padded = Image.fromarray(np.pad(np.asarray(picture), added, fill))
    data = heifs.plain(padded, format_name, clap(padded.size, (0, 0, *size)))
    assert findings(data) == []
    assert_shows(data, picture)


@in_both_formats
@pytest.mark.parametrize("size", [(1, 1), (20, 12), (33, 63), (51, 200), (239, 157)])
def test_the_encoders_own_padding_does_not_warn(format_name, size):
    assert findings(encode(PHOTO.resize(size), format_name, quality=40)) == []


@in_both_formats
def test_stray_pixels_in_the_last_blocks_do_not_warn(format_name):
    assert findings(heifs.plain(WHOLE, format_name, clap(WHOLE.size, (0, 0, 244, 180)))) == []


def test_the_crop_of_a_thumbnail_counts_too():
    shown = WHOLE.crop(KEPT)
    thumbnail = heifs.coded(WHOLE, "HEIF", CROP, link=(b"thmb", [1]))
    data = heifs.file_of([heifs.coded(shown.resize((384, 288)), "HEIF"), thumbnail], "HEIF")
    assert warnings(data) == [OUTSIDE]


@in_both_formats
def test_a_cover_lies_where_it_was_put_on_the_turned_crop(format_name):
    data = heifs.plain(Image.new("RGB", WHOLE.size, "white"), format_name, CROP, irot(1))
    copy = np.asarray(open_image(safe_copy(data, [Box(0, 0, 0.5, 0.25)]).data))
    assert copy.shape == (128, 96, 3)
    assert copy[:32, :48].max() < 16
    assert min(copy[48:].min(), copy[:, 64:].min()) > 240


@in_both_formats
def test_memory_is_planned_for_the_whole_picture(format_name):
    assert pixels_to_hold(heifs.plain(WHOLE, format_name, CROP)) == 256 * 192


@pytest.mark.parametrize("terms", [(0, 1, 0, 1, 0, 1, 0, 1), (9, 0, 9, 0, 0, 0, 0, 0)])
def test_an_avif_with_a_senseless_crop_is_checked_whole(terms):
    assert_shows(heifs.plain(WHOLE, "AVIF", box(b"clap", struct.pack(">8I", *terms))), WHOLE)
