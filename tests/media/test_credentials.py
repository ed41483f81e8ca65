"""What Content Credentials give away, and that they alone are no reason to warn."""

from decimal import Decimal
from fractions import Fraction

import brotli
import pytest

from tests import carriers, credentials
from tests.carriers import CROPPED, PHOTO, SYDNEY, box, findings, jpeg_with, safe_copy, small
from tests.credentials import in_cbor, in_json, signed, store, superbox, thumbnail
from tests.pictures import encode
from tests.tables import rows

POSITION = {"exif:GPSLatitude": "33,51.9S", "exif:GPSLongitude": "151,12.6E"}
TRUE_THUMBNAIL = thumbnail(encode(small(PHOTO), "JPEG"))
SOUTH = {"GPSLatitudeRef": "S", "GPSLongitudeRef": "E"}
WAYS = {
    "as in XMP": POSITION,
    "numbers": {"exif:GPSLatitude": -33.865, "exif:GPSLongitude": 151.21},
    "a hemisphere apart": SOUTH | {"GPSLatitude": "33.865", "GPSLongitude": "151.21"},
    "lists": SOUTH | {"GPSLatitude": [33, 51, 54], "GPSLongitude": [151, 12, 36.0]},
    "fractions": SOUTH
    | {"GPSLatitude": [[33, 1], [519, 10], [0, 1]], "GPSLongitude": "151/1 126/10 0/1"},
    "IPTC": {"Iptc4xmpExt:LocationCreated": [POSITION]},
    "schema.org": {"contentLocation": {"geo": {"latitude": -33.865, "longitude": "151.21"}}},
    "whole addresses": {
        "http://ns.adobe.com/exif/1.0/GPSLatitude": {"@value": "-33.865"},
        "http://ns.adobe.com/exif/1.0/GPSLongitude": {"@value": "151.21"},
    },
    "short names": {"place": {"lat": -33.865, "lng": 151.21}},
    "GeoJSON": {"type": "Point", "coordinates": [151.21, -33.865]},
    "ISO 6709": {"location": "-33.8650+151.2100/"},
    "after an empty fix": [{"latitude": 0, "longitude": 0}, POSITION],
}
MANIFEST = credentials.manifest(in_cbor(POSITION))
PLACES = {
    "an earlier manifest": superbox(b"c2pa", MANIFEST, credentials.manifest(TRUE_THUMBNAIL)),
    "a packed manifest": superbox(
        b"c2pa", superbox(b"urn:c2pa:1", box(b"brob", brotli.compress(MANIFEST)))
    ),
    "a packed box that names its kind": superbox(
        b"c2pa", superbox(b"urn:c2pa:1", box(b"brob", b"jumb" + brotli.compress(MANIFEST[8:])))
    ),
    "a manifest that is cut short": store(in_json(POSITION))[:-1000],
    "XMP": store(superbox(b"xmp", box(b"xml ", carriers.POSITION))),
    "a thumbnail's EXIF": store(thumbnail(encode(small(PHOTO), "JPEG", exif=carriers.exif()))),
    "CBOR's own numbers": store(
        in_cbor({"latitude": Decimal("-33.865"), "longitude": Fraction(15121, 100)})
    ),
}

in_every_format = pytest.mark.parametrize("format_name", credentials.FORMATS)


def assert_taken_in_sydney(data):
    [found] = [each for each in findings(data) if each.warn]
    assert (found.latitude, found.longitude) == pytest.approx(SYDNEY)


def test_the_missed_files(data):
    chosen = [row for row in rows(data / "missed" / "expected.csv") if "credentials" in row["file"]]
    assert len(chosen) == 3
    for row in chosen:
        found = findings((data / "missed" / row["file"]).read_bytes())
        assert ([each.kind for each in found] or ["nothing"]) == [row["expected"]], row


@in_every_format
@pytest.mark.parametrize("assertion", [in_json, in_cbor])
def test_a_position_is_found_and_removed(format_name, assertion):
    data = signed(store(TRUE_THUMBNAIL, assertion(POSITION)), format_name)
    assert_taken_in_sydney(data)
    copy = safe_copy(data)
    assert {"location", "Content Credentials"} <= set(copy.removed)
    assert b"c2pa" not in copy.data


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("assertion", [in_json, in_cbor])
def test_ways_to_write_a_position(way, assertion):
    assert_taken_in_sydney(signed(store(assertion(WAYS[way]))))


@pytest.mark.parametrize("place", PLACES)
def test_places_for_a_position(place):
    assert_taken_in_sydney(signed(PLACES[place]))


def test_segments_are_joined_by_their_numbers():
    parts = credentials.segments(store(in_json(POSITION)), length=16)
    assert_taken_in_sydney(jpeg_with(*reversed(parts)))


@pytest.mark.parametrize(
    "value",
    [
        {"exif:GPSLatitude": "0,0N", "exif:GPSLongitude": "0,0E"},
        {"exif:GPSVersionID": "2.2.0.0"},
        {"region": {"coordinates": [12.5, 40.5], "location": [0.5, 0.25]}},
        {"latitude": float("nan"), "longitude": float("inf")},
    ],
)
def test_other_numbers_are_no_position(value):
    assert findings(signed(store(in_cbor(value), in_json(value)))) == []


@in_every_format
@pytest.mark.parametrize("thumbnail_format", ["JPEG", "PNG", "WEBP", "AVIF"])
def test_only_a_thumbnail_that_shows_more_warns(format_name, thumbnail_format):
    block = store(thumbnail(encode(small(PHOTO), thumbnail_format)))
    assert findings(signed(block, format_name)) == []
    [found] = findings(signed(block, format_name, CROPPED))
    assert (found.warn, found.detail) == (True, "a thumbnail that shows more than the picture")


def test_the_thumbnail_of_an_ingredient_is_compared_too():
    before = thumbnail(encode(small(PHOTO), "JPEG"), b"c2pa.thumbnail.ingredient")
    block = store(thumbnail(encode(CROPPED, "JPEG")), before)
    assert [each.warn for each in findings(signed(block, picture=CROPPED))] == [True]


def test_the_logo_of_the_signing_program_is_no_thumbnail():
    assert findings(signed(store(thumbnail(encode(carriers.OTHER, "PNG"), b"c2pa.icon")))) == []


def test_a_serial_number_is_noted():
    [found] = findings(signed(store(in_json({"exifEX:BodySerialNumber": "SN12345"}))))
    assert (found.kind, found.warn, found.detail) == ("camera", False, "serial number")


def test_a_heic_may_keep_its_xmp_in_a_box_of_its_own():
    name = bytes.fromhex("be7acfcb97a942e89c71999491e3afac")
    assert_taken_in_sydney(encode(PHOTO, "HEIF") + box(b"uuid", name + carriers.POSITION))


def test_a_flood_does_not_hide_the_position_before_it():
    deep = b""
    for _ in range(2000):
        deep = box(b"jumb", deep)
    packed = box(b"brob", brotli.compress(bytes(1 << 26), quality=1))
    nested = box(b"json", b'{"gps":' + b"[" * 100_000)
    block = store(in_json(POSITION), deep, nested, packed * 9, box(b"free", b"") * 50_000)
    assert_taken_in_sydney(signed(block, "PNG"))
