import pytest
from PIL import Image

from privacy_guard.media.towns import place_name
from tests import carriers
from tests.carriers import PHOTO, findings, xmp
from tests.pictures import encode
from tests.tables import rows

SLOW = "200MP.heic"


def warnings(data):
    return [finding.kind for finding in findings(data) if finding.warn]


@pytest.mark.parametrize("name", carriers.located())
def test_a_position_is_found_wherever_it_is(name):
    [found] = [finding for finding in findings(carriers.located()[name]) if finding.warn]
    assert (found.latitude, found.longitude) == pytest.approx(carriers.SYDNEY)
    assert found.detail == "near Sydney, Australia"


@pytest.mark.parametrize(
    ("latitude", "longitude", "expected"),
    [
        ("0,0.0N", "0,0.0E", None),
        ("", "", None),
        ("91.5", "10", None),
        ("0,0N", "32,30W", (0, -32.5)),
        ("43,4674", "-11,8851", (43.4674, -11.8851)),
        ("-0.5", "350", (-0.5, -10)),
        ("12 deg 30&apos; 0.00&quot; S", "45/1 15/1 0/0 West", (-12.5, -45.25)),
    ],
)
def test_ways_to_write_a_position(latitude, longitude, expected):
    packet = xmp(f'exif:GPSLatitude="{latitude}" exif:GPSLongitude="{longitude}"')
    found = findings(encode(PHOTO, "JPEG", xmp=packet))
    assert [(each.latitude, each.longitude) for each in found] == [expected] * bool(expected)


def test_an_empty_fix_does_not_hide_a_real_one():
    exif = Image.Exif()
    exif[0x8825] = {1: "N", 2: (0.0, 0.0, 0.0), 3: "E", 4: (0.0, 0.0, 0.0)}
    assert warnings(encode(PHOTO, "JPEG", exif=exif)) == []
    assert warnings(encode(PHOTO, "JPEG", exif=exif, xmp=carriers.POSITION)) == ["location"]


def test_a_far_town_is_not_called_near():
    assert place_name(-25.345, 131.036) == "about 340 km from Alice Springs, Australia"
    assert place_name(-80, 0) == "far from any town"
    assert place_name(-16.5, -179.99).endswith("Fiji")


def test_serial_and_owner_are_noted_and_not_shown():
    creator = xmp(elements="<dc:creator><rdf:Seq><rdf:li>Anna</rdf:li></rdf:Seq></dc:creator>")
    [found] = findings(encode(PHOTO, "JPEG", exif=carriers.exif(gps=False), xmp=creator))
    assert (found.kind, found.warn) == ("camera", False)
    assert found.detail == "serial number and owner’s name"
    assert findings(encode(PHOTO, "JPEG", xmp=xmp('aux:SerialNumber="0000"'))) == []


@pytest.mark.parametrize("name", carriers.hiding())
def test_hidden_content_warns(name):
    assert set(warnings(carriers.hiding()[name])) == {"hidden_content"}


@pytest.mark.parametrize("name", carriers.ordinary())
def test_ordinary_extras_do_not_warn(name):
    data, note = carriers.ordinary()[name]
    assert [(each.warn, each.detail) for each in findings(data)] == [(False, note)] * bool(note)


@pytest.mark.parametrize("slow", [False, pytest.param(True, marks=pytest.mark.full)])
def test_camera_files_warn_of_their_position_alone(data, slow):
    for row in rows(data / "camera" / "expected.csv"):
        if (row["file"] == SLOW) == slow:
            found = [f for f in findings((data / "camera" / row["file"]).read_bytes()) if f.warn]
            assert [f.kind for f in found] == ["location"] * bool(row["latitude"]), row
            for each in found:
                expected = float(row["latitude"]), float(row["longitude"])
                assert (each.latitude, each.longitude) == pytest.approx(expected, abs=1e-4)


def test_tricky_files(data):
    for row in rows(data / "tricky" / "expected.csv"):
        if row["expected"] != "unchecked":
            expected = {row["expected"]} & {"location", "hidden_content"}
            assert set(warnings((data / "tricky" / row["file"]).read_bytes())) == expected, row


@pytest.mark.parametrize("step", [20, pytest.param(1, marks=pytest.mark.full)])
def test_public_pictures_do_not_warn(data, step):
    [table] = (data / "everyday").glob("*.csv")
    public = [row["file"] for row in rows(table) if row["score"] == "0"][::step]
    assert public
    assert [name for name in public if warnings((table.parent / name).read_bytes())] == []
