"""Our own parsers give back what was written, and take any damage."""

import cbor2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from privacy_guard.media.picture.formats import boxes, c2pa, gif, heif, icc, png
from privacy_guard.media.picture.metadata.camera import find_camera
from privacy_guard.media.picture.metadata.extras import read_extras
from privacy_guard.media.picture.metadata.location import find_location
from privacy_guard.media.remarks import Remarks
from tests import credentials, heifs
from tests.carriers import PHOTO, SRGB, box, chunk, png_with
from tests.pictures import encode

SIZE = (128, 96)
CODED = heifs.coded(PHOTO.resize(SIZE), "AVIF")
GRID = heifs.grid(PHOTO, "AVIF", heifs.clap(PHOTO.size, (10, 20, 99, 77)), heifs.irot(1))
STORE = credentials.store(
    credentials.in_cbor({"GPSLatitude": [[33, 1], 51.9], "GPSLongitude": 151.21}),
    credentials.in_json({"latitude": "33.865", "longitude": 151.21, "SerialNumber": "SN12345"}),
)
KEYS = st.sampled_from(
    [
        "GPSLatitude",
        "GPSLongitude",
        "GPSLatitudeRef",
        "location",
        "coordinates",
        "type",
        "SerialNumber",
        "numerator",
        "denominator",
        "@value",
    ]
)
VALUES = st.recursive(
    st.none() | st.integers() | st.floats() | st.text() | st.binary() | st.fractions(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(KEYS | st.integers(), inner),
    max_leaves=8,
)


@st.composite
def damaged(draw, original, reach):
    """Within the first `reach` bytes, and perhaps cut short."""
    data = bytearray(original)
    bad = st.binary(min_size=1, max_size=4) | st.sampled_from([bytes(4), b"\xff" * 4, b"\0\0\0\1"])
    for at, new in draw(st.lists(st.tuples(st.integers(0, reach), bad), min_size=1, max_size=5)):
        data[at : at + len(new)] = new
    return bytes(data[: draw(st.none() | st.integers(0, reach))])


@given(st.lists(st.tuples(st.from_regex(rb"[a-z]{4}", fullmatch=True), st.binary()), max_size=5))
def test_boxes_come_back_as_written(written):
    data = b"".join(box(*each) for each in written)
    assert [(each.name, bytes(each.body)) for each in boxes.split(data)] == written


@given(damaged(GRID, 60))
def test_damaged_boxes_lie_side_by_side(data):
    at = 0
    for each in boxes.split(data):
        assert at == each.start < each.body_start <= each.end
        at = each.end


@given(st.lists(st.tuples(st.sampled_from("rm"), st.integers(0, 3)), max_size=3), st.data())
def test_a_crop_is_traced_back_through_any_turns(turns, data):
    picture = Image.new("I", SIZE)
    picture.putdata(range(SIZE[0] * SIZE[1]))
    shown, added = picture, []
    for kind, number in turns:
        added.append(heifs.irot(number) if kind == "r" else heifs.imir(number % 2))
        mirrored = shown.transpose(Image.Transpose(1 - number % 2))
        shown = shown.rotate(90 * number, expand=True) if kind == "r" else mirrored
    left, top, right, bottom = data.draw(st.tuples(*[st.integers(1, 40)] * 4))
    kept = (left, top, shown.width - right, shown.height - bottom)
    item = CODED._replace(properties=[*CODED.properties, *added, heifs.clap(shown.size, kept)])
    crop = heif.read_layout(heifs.file_of([item], "AVIF")).main_crop
    assert picture.crop(crop.kept).getextrema() == shown.crop(kept).getextrema()


@given(damaged(GRID, GRID.index(b"mdat")))
def test_a_damaged_layout_has_only_crops_inside_their_pictures(data):
    for (width, height), (left, top, right, bottom) in heif.read_layout(data).crops:
        assert 0 <= left < right <= width
        assert 0 <= top < bottom <= height
    assert len(heif.as_coded(data)) == len(data)


@given(st.binary(min_size=1, max_size=300), st.integers(1, 99), st.randoms())
def test_segments_are_joined_in_any_order(body, length, chance):
    parts = [each[4:] for each in credentials.segments(box(b"jumb", body), length)]
    chance.shuffle(parts)
    assert list(c2pa.from_segments(parts)) == [box(b"jumb", body)]


def assert_readable(block):
    extras = read_extras(png_with(chunk(b"caBX", block)))
    assert extras.credentials.is_present
    assert all(abs(each.latitude) <= 90 for each in find_location([extras], Remarks()))
    assert not any(each.warn for each in find_camera(extras))


@given(damaged(STORE, STORE.index(b"c2pa.signature")))
def test_a_damaged_manifest_gives_a_real_position_or_none(block):
    assert_readable(block)


@given(st.dictionaries(KEYS, VALUES, min_size=3))
def test_any_assertion_gives_a_real_position_or_none(value):
    assert_readable(box(b"jumb", box(b"cbor", cbor2.dumps(value))))


def test_an_assertion_that_contains_itself_comes_to_an_end():
    loop = {"GPSLatitude": []}
    loop["GPSLatitude"].append(loop)
    assert_readable(box(b"jumb", box(b"cbor", cbor2.dumps(loop, value_sharing=True))))


@given(st.binary(min_size=1, max_size=700))
def test_a_gifs_extension_comes_back_as_written(comment):
    data = encode(Image.new("P", (4, 4)), "GIF", comment=comment)
    [extension], end = gif.split(data)
    assert (gif.content(extension), end) == (comment, len(data))


@pytest.mark.parametrize(
    ("read", "original"),
    [
        (icc.colour_codes, SRGB.replace(b"chrm", b"cicp")),
        (png.colour_codes, png_with(chunk(b"cICP", b"\x09\x10\0\1"))),
    ],
    ids=["profile", "PNG"],
)
@given(data=st.data())
def test_damaged_colour_codes_are_at_most_four_numbers(read, original, data):
    assert len(read(data.draw(damaged(original, 270)))) <= 4
