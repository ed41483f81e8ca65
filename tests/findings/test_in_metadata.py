"""Text in metadata: keys, passwords, positions and the user's details warn. The rest is noted."""

import base64
import json
import random
import struct
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from privacy_guard.findings.in_metadata import find_in_metadata
from privacy_guard.media.opening import open_medium
from privacy_guard.media.source import Source
from tests import carriers
from tests.carriers import PHOTO, jpeg_with, png_text, segment, xmp
from tests.pictures import encode

KEY = "Zq4vT9xLm2Rb8KcW5nYd3HsF"
SCRAPS = [
    *b'" \\ \\ud800 : <a:b </ > = &# ; \x1c\2x \x80 lat 1.234 N <![CDATA['.split(),
    b"9" * 5000,
]


def found(data, *watched):
    metadata = open_medium(Source("photo", data)).metadata()
    return [*metadata.findings, *find_in_metadata(metadata.remarks, watched)]


def kinds(data, *watched):
    return {finding.kind: finding.warn for finding in found(data, *watched)}


def with_exif(tag, value, format_name="JPEG"):
    exif = Image.Exif()
    (exif.get_ifd(0x8769) if tag == 0x9286 else exif)[tag] = value
    return encode(PHOTO, format_name, exif=exif.tobytes())


def with_xmp(attributes="", elements=""):
    return encode(PHOTO, "JPEG", xmp=xmp(attributes, elements))


def iptc(*entries):
    return b"".join(struct.pack(">BBBH", 0x1C, 2, n, len(text)) + text for n, text in entries)


def with_iptc(*entries):
    block = iptc(*entries)
    return jpeg_with(segment(0xED, b"Photoshop 3.0\08BIM\4\4\0\0" + len(block).to_bytes(4) + block))


def listed(name, *items):
    return f"<{name}><rdf:Bag>{''.join(f'<rdf:li>{i}</rdf:li>' for i in items)}</rdf:Bag></{name}>"


PLACES = {
    **{
        f"description in {name}": lambda text, name=name: with_exif(0x010E, text.encode(), name)
        for name in ("JPEG", "PNG", "WEBP", "HEIF", "AVIF")
    },
    "description in TIFF": lambda text: encode(PHOTO, "TIFF", description=text.encode()),
    "comment in UTF-16": lambda text: with_exif(0x9286, b"UNICODE\0" + text.encode("utf-16-be")),
    "comment of Windows": lambda text: with_exif(0x9C9C, text.encode("utf-16-le")),
    "first of two comments": lambda t: jpeg_with(segment(0xFE, t.encode()), segment(0xFE, b"ok")),
    "long comment in GIF": lambda text: encode(PHOTO, "GIF", comment="so " * 82 + text),
    "PNG text": lambda text: png_text({"Comment": text}, zip=True),
    "IPTC in a code page": lambda text: with_iptc((5, b"Title"), (120, text.encode("cp1252"))),
    "IPTC in PNG": lambda text: carriers.raw_profile("iptc", iptc((120, text.encode()))),
    "XMP list": lambda text: with_xmp(elements=listed("dc:description", text)),
    "XMP attribute": lambda text: with_xmp(f'photoshop:Headline="{text}"'),
    "XMP CDATA": lambda text: with_xmp(elements=f"<my:Note><![CDATA[{text}]]></my:Note>"),
    "workflow": lambda text: png_text({"prompt": json.dumps({"6": {"inputs": {"text": text}}})}),
}


@pytest.mark.parametrize("place", PLACES)
def test_text_is_read_wherever_it_is_and_a_copy_has_none(place):
    data = PLACES[place]("Zoë, write to marta.keller@gmail.com, password: Tulip8ulb")
    assert kinds(data, "Zoe") == {"watch_word": True, "secret": True, "email": False}
    assert not any(each.box or "Tulip" in each.detail for each in found(data, "Zoe"))
    assert found(carriers.safe_copy(data).data, "Zoe") == []


@pytest.mark.parametrize(
    "data",
    [
        png_text({"workflow": json.dumps({"nodes": [{"openaiApiKey": KEY}]})}),
        png_text({"workflow": json.dumps({"inner": json.dumps({"password": "sunshine"})})}),
        png_text({"workflow": json.dumps({"api_key": KEY, "more": "cut short"})[:-9]}),
        png_text({"api_key": KEY}),
        with_exif(0x010F, f'Prompt: {{"7": {{"api_key": "{KEY}"}}}}', "WEBP"),
        with_xmp(f'acme:AccessToken="{KEY}"'),
    ],
    ids=["camel case", "nested", "cut short", "keyword", "make", "property"],
)
def test_a_key_is_told_by_the_name_of_its_field(data):
    assert kinds(data) == {"secret": True}


@pytest.mark.parametrize(
    "text",
    [
        "Our camp: -33.8650, 151.2100.",
        "GPS -33.865 151.210",
        "33°51'54\"S 151°12'36\"E",
        "S 33° 51.900' E 151° 12.600'",
        "33.865° S, 151.21° E",
        "https://maps.example/@-33.865,151.210,17z",
        "lat=-33.865&lon=151.210",
        '{"lng": 151.210, "lat": -33.865}',
    ],
)
def test_a_position_in_a_caption_warns(text):
    [place] = [each for each in found(png_text({"Description": text})) if each.warn]
    assert (place.latitude, place.longitude) == pytest.approx(carriers.SYDNEY)


def test_a_position_in_two_keywords_warns():
    assert kinds(with_iptc((25, b"geo:lat=-33.865"), (25, b"geo:lon=151.210")))["location"]


def test_tagged_people_and_contacts_are_noted_without_their_values():
    region = '<mwg-rs:RegionList><rdf:li mwg-rs:Name="Anna Keller"/></mwg-rs:RegionList>'
    contact = 'Iptc4xmpCore:CiTelWork="4711 0815" Iptc4xmpCore:CiAdrExtadr="Hof Sonnenblick"'
    data = with_xmp(contact, region + listed("Iptc4xmpExt:PersonInImage", "Paul"))
    assert kinds(data) == {"name": False, "phone": False, "address": False}
    assert "Anna" not in "".join(each.detail for each in found(data))
    assert kinds(data, "Keller")["watch_word"]
    assert {"tagged people", "contact details"} <= set(carriers.safe_copy(data).removed)


BLOB = base64.b64encode(random.Random(0).randbytes(3000)).decode() + "/AKIA" + "B7" * 40


@pytest.mark.parametrize(
    "data",
    [
        with_exif(0x0110, "iPhone 13 Pro Max"),
        with_exif(0x010E, "OLYMPUS DIGITAL CAMERA"),
        with_exif(0x010E, "S01 E02, f/2.8, 1/250 s, gains 1.9531, 1.0000, 1.6406"),
        with_exif(0x010E, "ImageJ=1.53\nscale=12.3456, 45.6789"),
        jpeg_with(segment(0xFE, b"CREATOR: gd-jpeg v1.0 (using IJG JPEG v80), quality = 90")),
        with_xmp('crs:Look="Max" aux:Lens="Max 4539148803436467" xmp:CreatorTool="3ds Max"'),
        with_xmp(f'acme:Data="{BLOB}"'),
        png_text({"Offset": "12.3456, 45.6789", "Software": "3ds Max"}),
        png_text({"prompt": '{"max": 4539148803436467, "api_key": "", "pos": [12.3456, 45.6789]}'}),
        png_text({"parameters": "a secret garden\nSteps: 20, Seed: 2125550142, Size: 512x512"}),
    ],
    ids=range(10),
)
def test_what_cameras_and_programs_write_is_quiet(data):
    assert kinds(data, "Max") == {}


def test_real_camera_files_are_quiet(data):
    for file in (data / "camera").glob("*.[!c]*"):
        assert find_in_metadata(open_medium(Source.file(file)).metadata().remarks, ()) == [], file


@given(st.lists(st.sampled_from(SCRAPS) | st.binary(max_size=4), max_size=20).map(b"".join))
def test_damaged_text_never_raises(scraps):
    for start in (b"comment\0", b'w\0{"', b"xml:com.adobe.xmp\0<a:b>", b"iptc\0\x1c\2"):
        found(carriers.png_with(carriers.chunk(b"tEXt", start + scraps)), "Anna")


def test_a_key_at_the_end_of_a_large_workflow_is_found(monkeypatch):
    monkeypatch.setattr("privacy_guard.findings.in_metadata._SECONDS", 0.2)
    nodes = [{"title": f"a fox in the snow, take {number}"} for number in range(15_000)]
    data = png_text({"workflow": json.dumps([*nodes, {"api_key": KEY}])}, zip=True)
    assert kinds(data)["secret"]


@pytest.mark.parametrize(
    ("keyword", "start", "unit"),
    [
        ("Comment", "", "1.2345 "),
        ("workflow", '{"', '\\"'),
        ("workflow", '["', 'a","'),
        ("XML:com.adobe.xmp", "", "<a:b>"),
    ],
)
def test_huge_metadata_takes_bounded_time_and_is_noted(keyword, start, unit):
    data = png_text({keyword: start + unit * (20_000_000 // len(unit))}, zip=True)
    started = time.process_time()
    assert "unread_metadata" in [finding.detail.code for finding in found(data, "Anna Keller")]
    assert time.process_time() - started < 6
