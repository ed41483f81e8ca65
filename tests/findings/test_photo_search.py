"""The geometry of finding photos, without the network."""

import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image, ImageOps
from scipy import ndimage

from privacy_guard.findings.parts.islands import _components
from privacy_guard.findings.parts.patch import Patch
from privacy_guard.findings.parts.photos import find_photos
from privacy_guard.findings.parts.sights import share_out, spread
from privacy_guard.report import WHOLE, Box
from tests import pictures
from tests.findings import drawn

SIDES = st.integers(20, 80)
PATCHES = st.builds(
    Patch, st.integers(60, 140), st.integers(60, 140), SIDES, SIDES, st.floats(-45, 45)
)


def boxes_in(picture):
    return [patch.box(picture.size) for patch in find_photos(picture, min(picture.size))]


@pytest.mark.parametrize("gap", [0, 12])
def test_tiles_are_found(gap):
    collage = Image.new("RGB", (800, 600), "white")
    for place in range(4):
        photo = pictures.flower() if place in (0, 3) else pictures.temple()
        tile = ImageOps.fit(photo, (400 - gap, 300 - gap))
        collage.paste(tile, (place % 2 * 400, place // 2 * 300))
    found = boxes_in(collage)
    for tile in (Box(x, y, x + 0.5, y + 0.5) for x in (0, 0.5) for y in (0, 0.5)):
        assert max(map(tile.likeness, found)) > 0.8


def test_a_tilted_photo_is_found_with_its_tilt():
    page = Image.new("RGB", (900, 700), "white")
    page.paste(pictures.flower().resize((450, 300)), (225, 200))
    [patch] = find_photos(page.rotate(-12, Image.Resampling.BICUBIC, fillcolor="white"), 700)
    assert patch.degrees == pytest.approx(12, abs=1)
    assert (patch.width, patch.height) == pytest.approx((450, 300), rel=0.05)


def test_a_profile_picture_and_text_are_no_parts():
    screen = drawn.screen(*["See you at the station at six"] * 12, size=(1280, 720))
    screen.paste(ImageOps.fit(pictures.flower(), (72, 72)), (1100, 40))
    assert not boxes_in(screen)


def test_a_long_picture_full_of_lines_takes_bounded_memory():
    cells = np.random.default_rng(0).integers(0, 256, (1000, 38, 3), np.uint8)
    picture = Image.fromarray(cells).resize((380, 10_000), Image.NEAREST)
    tracemalloc.start()
    try:
        boxes_in(picture)
        assert tracemalloc.get_traced_memory()[1] < 300 << 20
    finally:
        tracemalloc.stop()


@given(st.integers(1, 300), st.integers(1, 300), st.sampled_from([1, 7, 40, 400]))
def test_any_picture_can_be_searched(width, height, grain):
    cells = np.random.default_rng(0).integers(0, 256, (1 + height // grain, 1 + width // grain, 3))
    picture = Image.fromarray(cells.astype(np.uint8)).resize((width, height), Image.NEAREST)
    assert all(box.area and box.common(WHOLE) == box for box in boxes_in(picture))


@given(PATCHES)
def test_a_patch_holds_its_points_and_its_box_holds_it(patch):
    x, y = patch.points(5)
    box = patch.box((200, 200))
    assert patch.holds(x, y).all()
    assert box.left <= x.min() / 200 <= x.max() / 200 <= box.right
    assert box.top <= y.min() / 200 <= y.max() / 200 <= box.bottom


@given(PATCHES)
def test_a_patch_is_cut_where_its_points_lie(patch):
    y, x = np.indices((200, 200), np.uint8)
    cut = patch.cut_from(Image.fromarray(np.dstack([x, y, x])))
    lattice = np.asarray(cut.resize((4, 4), Image.Resampling.BOX), float)
    assert np.allclose(lattice[..., :2], np.dstack(patch.points(4)), atol=2.5)


@given(arrays(bool, (7, 9)))
def test_components_are_those_of_scipy(mask):
    labels, _ = ndimage.label(mask, np.ones((3, 3)))
    wanted = [(x.start, y.start, x.stop, y.stop) for y, x in ndimage.find_objects(labels)]
    assert sorted(_components(mask)) == sorted(wanted)


@given(st.lists(st.integers(0, 30), max_size=12), st.integers(0, 60))
def test_shares_are_fair_and_within_the_bound(wanted, most):
    shares = share_out(wanted, most)
    assert sum(shares) == min(sum(wanted), most)
    for share, wish in zip(shares, wanted, strict=True):
        assert share == wish or max(shares) - 1 <= share < wish


@given(st.integers(1, 200), st.integers(2, 30))
def test_a_spread_has_both_ends_and_nothing_twice(count, most):
    chosen = spread(range(count), most)
    assert (len(set(chosen)), chosen[0], chosen[-1]) == (min(count, most), 0, count - 1)
