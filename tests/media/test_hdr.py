"""A picture coded in PQ or HLG is checked and copied as an ordinary screen would show it."""

import struct

import numpy as np
import pytest
from PIL import Image

from privacy_guard.media.picture.decoding.decode import decode, open_image
from privacy_guard.media.picture.decoding.hdr import HLG, PQ, Hdr, tone_mapped
from privacy_guard.report import Box
from tests import heifs
from tests.carriers import PHOTO, SRGB, box, chunk, findings, safe_copy, small, thumbnail_exif
from tests.pictures import encode

# From ITU-R BT.2087.
TO_BT2020 = [[0.6274, 0.3293, 0.0433], [0.0691, 0.9195, 0.0114], [0.0164, 0.0880, 0.8956]]

with_both_curves = pytest.mark.parametrize("curve", [PQ, HLG], ids=["PQ", "HLG"])


def in_hdr(picture, curve):
    """By ITU-R BT.2100, with white at 203 nits."""
    signal = np.asarray(picture) / 255
    light = np.where(signal <= 0.04045, signal / 12.92, ((signal + 0.055) / 1.055) ** 2.4)
    nits = np.maximum(203 * light @ np.transpose(TO_BT2020), 1e-9)
    if curve == PQ:
        power = (nits / 10_000) ** 0.1593017578125
        signal = ((0.8359375 + 18.8515625 * power) / (1 + 18.6875 * power)) ** 78.84375
    else:
        scene = nits / 1000 * (nits @ [0.2627, 0.6780, 0.0593] / 1000)[..., None] ** (-0.2 / 1.2)
        upper = 0.17883277 * np.log(np.maximum(12 * scene - 0.28466892, 1e-9)) + 0.55991073
        signal = np.where(scene <= 1 / 12, np.sqrt(3 * scene), upper)
    return Image.fromarray(np.round(signal * 255).astype(np.uint8))


def named(picture, format_name, curve, **options):
    if format_name == "HEIF":
        return encode(picture, "HEIF", color_primaries=9, transfer_characteristics=curve, **options)
    if format_name == "AVIF":
        data = encode(picture, "AVIF", quality=90, speed=10, **options)
        at = data.index(b"colrnclx") + 8
        return data[:at] + struct.pack(">HH", 9, curve) + data[at + 4 :]
    if format_name == "PNG":
        data = encode(picture, "PNG", **options)
        return data[:33] + chunk(b"cICP", bytes([9, curve, 0, 1])) + data[33:]
    entry = SRGB.index(b"chrm")
    tags = SRGB[:entry] + struct.pack(">4sII", b"cicp", len(SRGB), 12) + SRGB[entry + 12 :]
    profile = tags + b"cicp" + bytes([0, 0, 0, 0, 9, curve, 0, 1])
    return encode(picture, format_name, icc_profile=profile, quality=95, **options)


def distance(picture):
    return np.abs(np.asarray(picture.convert("RGB"), int) - PHOTO).mean()


@with_both_curves
@pytest.mark.parametrize("format_name", ["HEIF", "AVIF", "PNG", "JPEG"])
def test_neither_the_check_nor_the_copy_sees_it_flat(format_name, curve):
    data = named(in_hdr(PHOTO, curve), format_name, curve)
    copy = safe_copy(data).data
    assert distance(decode(data)[0].picture) < 11 < 20 < distance(open_image(data))
    assert distance(open_image(copy)) < 11
    assert decode(copy)[0].stored.profile is None


@with_both_curves
@pytest.mark.parametrize("format_name", heifs.FORMATS)
def test_a_grid_may_name_the_curve(format_name, curve):
    codes = box(b"colr", b"nclx" + struct.pack(">HHHB", 9, curve, 6, 0x80))
    data = heifs.grid(in_hdr(PHOTO, curve), format_name, codes)
    assert distance(open_image(safe_copy(data).data)) < 11


@with_both_curves
def test_highlights_keep_their_order_and_black_stays_black(curve):
    levels = np.asarray(tone_mapped(Image.linear_gradient("L"), Hdr(9, curve)), int)[:, 0, 1]
    assert (np.diff(levels) >= 0).all()
    assert levels[0] == 0
    assert levels[160] < levels[200] < levels[255] > 245


def test_transparency_and_covers_outlast_the_mapping():
    picture = in_hdr(PHOTO, PQ)
    picture.putalpha(200)
    copy = open_image(safe_copy(named(picture, "PNG", PQ), [Box(0, 0, 0.1, 0.1)]).data)
    assert copy.getpixel((5, 5)) == (0, 0, 0, 255)
    assert copy.getpixel((99, 99))[3] == 200
    assert distance(copy) < 13


@pytest.mark.parametrize("thumbnail", [PHOTO, in_hdr(PHOTO, PQ)], ids=["mapped", "flat"])
def test_a_true_thumbnail_does_not_warn(thumbnail):
    assert (
        findings(named(in_hdr(PHOTO, PQ), "HEIF", PQ, exif=thumbnail_exif(small(thumbnail)))) == []
    )
