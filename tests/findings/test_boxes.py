"""The arithmetic around the detector, which needs no network."""

import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageEnhance

from privacy_guard.findings.following import followed
from privacy_guard.findings.objects.detector import SIDE, Detection, Pass
from privacy_guard.findings.objects.people import face_boxes
from privacy_guard.findings.objects.phrases import Label
from privacy_guard.findings.objects.tiles import closer_looks, squarish
from privacy_guard.media.medium import Part
from privacy_guard.media.picture.decoding.decode import decode
from privacy_guard.report import WHOLE, Box, Finding, FindingKind
from tests import pictures


@st.composite
def boxes(draw, least=0.01, most=1.0):
    width, height = draw(st.floats(least, most)), draw(st.floats(least, most))
    left, top = draw(st.floats(0, 1 - width)), draw(st.floats(0, 1 - height))
    return Box(left, top, min(left + width, 1), min(top + height, 1))


@given(boxes(), boxes(), st.floats(0, 2))
def test_shares_agree_with_each_other(one, other, growth):
    assert one.share_in(other) * one.area == pytest.approx(other.share_in(one) * other.area)
    assert 0 <= one.likeness(other) <= one.share_in(other) + 1e-9 <= 1 + 2e-9
    for inner, outer in [
        (one, one.joined(other)),
        (one, one.grown(growth)),
        (one.grown(growth), WHOLE),
        (one.of(other), other),
    ]:
        assert inner.share_in(outer) == pytest.approx(1)


@given(st.integers(1, 30_000), st.integers(1, 30_000))
def test_the_first_tiles_leave_no_gap(width, height):
    tiles, axis = squarish((width, height)), int(height > width)
    assert tiles[0][axis] == 0
    assert tiles[-1][axis + 2] == pytest.approx(1)
    assert all(later[axis] < tile[axis + 2] for tile, later in itertools.pairwise(tiles))


@given(st.lists(boxes(0.005, 0.03), max_size=12))
def test_every_small_faint_face_gets_a_closer_look(spots):
    looks = closer_looks(WHOLE, [Detection(Label.FACE, 0.05, each) for each in spots], (4000, 3000))
    assert len(looks) <= len(spots)
    assert all(any(spot.share_in(look) > 0.99 for look in looks) for spot in spots)


@pytest.mark.parametrize("turns", range(4))
def test_a_box_in_a_turned_tile_comes_back_to_its_place(turns):
    def bright_spot(pixels):
        rows, columns = np.nonzero(pixels[..., 0] > 127)
        box = np.array([columns.min(), rows.min(), columns.max(), rows.max()]) / SIDE
        return {"owlvit.boxes": box[None, None], "owlvit.meanings": np.zeros((1, 1, 513))}

    picture = Image.new("RGB", (1000, 500))
    picture.paste("white", (600, 100, 700, 125))
    [found] = Pass(bright_spot, picture, Part(Box(0.5, 0, 1, 0.8), turns)).likeliest(Label.FACE, 1)
    assert found.box == pytest.approx((0.6, 0.2, 0.7, 0.25), abs=0.005)


def test_a_faint_face_counts_on_a_person_but_not_on_a_dog():
    face, body = Detection(Label.FACE, 0.05, Box(0.4, 0.1, 0.5, 0.2)), Box(0.3, 0.1, 0.6, 0.9)
    person, dog = Detection(Label.PERSON, 0.1, body), Detection(Label.ANIMAL, 0.3, body)
    assert len(face_boxes([[face, person]], is_crowd=False)) == 1
    assert not face_boxes([[face, person, dog]], is_crowd=False)
    assert not face_boxes([[face]], is_crowd=False)


def test_rows_of_knobs_are_no_crowd():
    rows = [Box(n / 50, 0, (n + 0.9) / 50, 0.1) for n in range(50)]
    faint = [Detection(Label.FACE, 0.05, box) for box in rows]
    assert len(face_boxes([faint], is_crowd=True)) == 50
    assert not face_boxes([faint], is_crowd=False)


def test_a_finding_is_followed_while_it_moves_and_fades_and_no_further():
    thing, frames = pictures.flower().resize((120, 80)), []
    for left, strength in [(None, 1), (40, 0.3), (60, 1), (85, 1), (None, 1)]:
        frames.append(frame := Image.new("RGB", (400, 200), "grey"))
        if left:
            frame.paste(ImageEnhance.Contrast(thing).enhance(strength), (left, 60))
    views = decode(pictures.encode(frames[0], "PNG", save_all=True, append_images=frames[1:]))
    seen = Finding(FindingKind.FACE, False, box=Box(0.15, 0.3, 0.45, 0.7), frame=2)
    assert {each.frame: round(each.box.left * 400) for each in followed([seen], views)} == {
        1: 40,
        2: 60,
        3: 85,
    }
