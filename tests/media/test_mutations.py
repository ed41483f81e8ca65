"""Damaged files give a cause or a good copy, and the metadata readers take anything."""

import io
import random

import numpy as np
import pytest

from privacy_guard.errors import UnreadableError
from privacy_guard.media.picture.decoding.decode import decode
from privacy_guard.media.picture.formats.icc import clean_profile
from privacy_guard.media.picture.picture import Picture
from tests import carriers, credentials, heifs
from tests.carriers import JPEG, PHOTO, PNG, SECRET, SRGB, safe_copy

ROUNDS = [3, pytest.param(150, marks=pytest.mark.full)]


def originals():
    ordinary = {name: data for name, (data, _) in carriers.ordinary().items()}
    block = credentials.store(
        credentials.in_cbor({"GPSLatitude": -33.865, "GPSLongitude": 151.21}),
        credentials.thumbnail(JPEG),
    )
    signed = {f"signed {name}": credentials.signed(block, name) for name in credentials.FORMATS}
    crop = heifs.clap(PHOTO.size, (20, 30, 170, 130))
    cropped = {f"cropped {name}": heifs.grid(PHOTO, name, crop) for name in heifs.FORMATS}
    return (carriers.located() | carriers.hiding() | ordinary | signed | cropped).items()


def mutated(original, chance):
    data = bytearray(original)
    for _ in range(chance.randint(1, 4)):
        # Metadata sits near either end.
        at = min(int(chance.expovariate(1 / 200)), len(data) - 1)
        at = chance.choice([at, at, len(data) - 1 - at, chance.randrange(len(data))])
        new = chance.choice([chance.randbytes(1), chance.randbytes(4), b"\xff" * 4, bytes(4)])
        data[at : at + chance.choice([len(new)] * 6 + [0, 9])] = new
    return bytes(data)


@pytest.mark.parametrize("rounds", ROUNDS)
def test_a_damaged_file_gives_a_cause_or_a_good_copy(rounds):
    copied = 0
    for name, original in originals():
        for seed in range(rounds):
            data = mutated(original, random.Random(f"{name} {seed}"))
            try:
                copy = safe_copy(data)
            except UnreadableError:
                continue
            copied += 1
            assert SECRET not in copy.data, (name, seed)
            assert b"GPSL" not in copy.data, (name, seed)
            if not copy.re_encoded:
                before, after = (decode(each)[0].stored.pixels for each in (data, copy.data))
                assert np.array_equal(before, after), (name, seed)
    assert copied > 20 * rounds


@pytest.mark.parametrize("rounds", ROUNDS)
def test_the_readers_take_what_no_decoder_would(rounds):
    frames = decode(JPEG)
    for name, original in originals():
        for seed in range(rounds):
            chance = random.Random(f"{name} {seed}")
            data = mutated(original, chance)
            data = data[: chance.choice([None, chance.randrange(len(data)), chance.randrange(99)])]
            medium = Picture(io.BytesIO(data))
            medium._frames = frames
            for found in (*medium.metadata().findings, *medium.hidden()):
                assert found.latitude is None or abs(found.latitude) <= 90, (name, seed)


def test_a_damaged_profile_settles():
    chance = random.Random(0)
    for _ in range(500):
        once = clean_profile(mutated(SRGB, chance))
        assert clean_profile(once) == once


FLOODS = {
    "empty segments": carriers.jpeg_with(carriers.segment(0xE1, b"Exif\0\0II*\0") * 20_000),
    "starts of pictures": JPEG + b"\xff\xd8\xff\xe0\0\2" * 50_000,
    "open properties": carriers.jpeg_with(carriers.xmp_segment(b":GPSLatitude " * 5000)),
    "empty chunks": carriers.png_with(carriers.chunk(b"eXIf", b"II*\0\x08\0\0\0\xff\xff") * 5000),
    "a directory that leads to itself": PNG[:33]
    + carriers.chunk(b"eXIf", b"II*\0\x08\0\0\0\0\0\x08\0\0\0")
    + PNG[33:],
}


@pytest.mark.parametrize("name", FLOODS)
def test_a_flood_of_metadata_comes_to_an_end(name):
    assert safe_copy(FLOODS[name]).data in (safe_copy(JPEG).data, safe_copy(PNG).data)
