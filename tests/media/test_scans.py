"""A JPEG's copy loses whatever a decoder skips, inside its scans and between them."""

import subprocess

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from privacy_guard.media.picture.decoding.decode import open_image
from privacy_guard.media.picture.formats import jpeg
from tests.carriers import JPEG, PHOTO, SECRET, safe_copy, segment
from tests.pictures import encode

SINGLE_SCANS = {
    "baseline": JPEG,
    "optimised": encode(PHOTO, "JPEG", optimize=True),
    "restarts": encode(PHOTO, "JPEG", restart_marker_rows=1),
    "odd size": encode(PHOTO.resize((33, 17)), "JPEG", subsampling=1),
    "one pixel": encode(PHOTO.resize((1, 1)), "JPEG", optimize=True),
    "grey": encode(PHOTO.convert("L"), "JPEG"),
    "inks": encode(PHOTO.convert("CMYK"), "JPEG"),
    "RGB": encode(PHOTO, "JPEG", keep_rgb=True),
}
KINDS = SINGLE_SCANS | {
    "progressive": encode(PHOTO, "JPEG", progressive=True),
    "progressive with restarts": encode(PHOTO, "JPEG", progressive=True, restart_marker_rows=2),
}
QUANTISATION = segment(jpeg.QUANTISATION, b"\3" + SECRET.ljust(64))
HUFFMAN = segment(jpeg.HUFFMAN, b"\x13" + bytes(15) + bytes([len(SECRET)]) + SECRET)


def before(marker, extra, data):
    at = data.rindex(marker)
    return data[:at] + extra + data[at:]


def assert_dropped(data, plain, extra=SECRET):
    copy = safe_copy(data)
    assert extra not in copy.data
    assert not copy.re_encoded
    assert np.array_equal(open_image(copy.data), open_image(plain))


@pytest.mark.parametrize("kind", ["baseline", "optimised", "grey", "RGB"])
def test_a_scan_that_holds_only_pixels_stays_as_it_is(kind):
    assert safe_copy(KINDS[kind]).data == KINDS[kind]


@pytest.mark.parametrize("kind", KINDS)
def test_bytes_after_each_scan_go(kind):
    segments, _ = jpeg.split(KINDS[kind])
    filled = [
        each._replace(coded=bytes(each.coded) + SECRET * bool(each.coded)) for each in segments
    ]
    assert_dropped(jpeg.join(filled), KINDS[kind])


@pytest.mark.parametrize("kind", ["restarts", "progressive with restarts"])
def test_bytes_before_a_restart_marker_go(kind):
    assert_dropped(before(b"\xff\xd2", SECRET, KINDS[kind]), KINDS[kind])


@pytest.mark.parametrize("kind", ["baseline", "restarts", "progressive"])
@pytest.mark.parametrize("opening", [b"\xff\xd0", b"\xff\x01", b"\xff\xff\0"])
def test_bytes_behind_a_stray_marker_go(kind, opening):
    assert_dropped(before(jpeg.END, opening + SECRET, KINDS[kind]), KINDS[kind])


@pytest.mark.parametrize("kind", ["baseline", "progressive"])
@pytest.mark.parametrize("place", [b"\xff\xdb", b"\xff\xda", jpeg.END], ids=bytes.hex)
@pytest.mark.parametrize("table", [QUANTISATION, HUFFMAN], ids=["quantisation", "Huffman"])
def test_a_table_that_no_scan_uses_goes(kind, place, table):
    assert_dropped(before(place, table, KINDS[kind]), KINDS[kind])


def test_a_table_that_is_replaced_before_its_use_goes():
    replaced = segment(jpeg.QUANTISATION, b"\0" + SECRET.ljust(64))
    assert_dropped(JPEG[:20] + replaced + JPEG[20:], JPEG)


def test_a_scan_after_the_picture_is_complete_goes():
    header = jpeg.split(JPEG)[0][-1].body
    far = bytes(1 << 18)  # Pillow refuses a second scan, but only if it reads that far.
    assert_dropped(before(jpeg.END, far + segment(jpeg.SCAN, header) + SECRET, JPEG), JPEG)


@settings(max_examples=25)
@given(st.sampled_from(list(SINGLE_SCANS)), st.binary(min_size=1, max_size=12))
def test_even_a_single_spare_byte_goes(kind, spare):
    plain, spare = SINGLE_SCANS[kind], spare.replace(b"\xff", b"\xff\0")
    copy = safe_copy(before(jpeg.END, spare, plain)).data
    assert copy == safe_copy(before(jpeg.END, SECRET, plain)).data


def test_a_jpeg_that_cannot_be_packed_anew_is_encoded_anew(monkeypatch):
    def fail(command, **options):
        raise subprocess.CalledProcessError(1, command)

    monkeypatch.setattr(subprocess, "run", fail)
    copy = safe_copy(before(jpeg.END, SECRET, KINDS["progressive"]))
    assert copy.re_encoded
    assert SECRET not in copy.data
