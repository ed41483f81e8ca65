"""Text that a plain reading misses, and recordings that it would read again and again."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from privacy_guard.findings import examination
from privacy_guard.findings.concepts import Concepts
from privacy_guard.findings.following import followed
from privacy_guard.findings.screens import find_panels
from privacy_guard.findings.scrolling import STILL, scroll, softened
from privacy_guard.media.picture.decoding.decode import decode
from privacy_guard.networks.ocr import Ocr
from privacy_guard.report import Box
from tests import pictures
from tests.findings import drawn
from tests.findings.drawn import CARD

EMAIL = "odile.brekke@mailbox.test"
WORDS = ["whisk", "garden", "slowly", "window", "paper", "river", "under", "light", "market"]
SCENE = Concepts(np.ones(768))


class CountingOcr(Ocr):
    reads = 0

    def read(self, line):
        self.reads += 1
        return super().read(line)


@pytest.fixture(scope="module")
def ocr():
    return CountingOcr()


@pytest.fixture
def examine(ocr):
    def findings(image, format_name="PNG", thorough=False, **options):
        views = decode(pictures.encode(image, format_name, **options))
        examined = examination.Examination(ocr, thorough)
        for view in views:
            examined.add(view, SCENE)
        return followed(examined.findings, views) if thorough else examined.findings

    return findings


def covers(findings, kind, place, frame=0):
    boxes = [f.box for f in findings if f.kind == kind and f.warn and f.frame == frame]
    return any(Box(*place).share_in(box) > 0.97 for box in boxes)


def marked(image, place, colour, opacity, start=0):
    """Draws a marker over the place, from `start`, which is a share of its length."""
    left, top, right, bottom = np.multiply(place, image.size * 2)
    mask = Image.new("L", image.size)
    area = left - 6 + start * (right - left), top - 8, right + 6, bottom + 8
    ImageDraw.Draw(mask).rectangle(area, round(255 * opacity))
    image.paste(colour, mask=mask)


def page(rows, card_row):
    image, chance = Image.new("RGB", (420, 28 * rows), "white"), np.random.default_rng(0)
    for row in range(rows):
        text = CARD if row == card_row else " ".join(chance.choice(WORDS, 4))
        place = drawn.write(image, (20, 28 * row + 4), text)
        if row == card_row:
            card = place * (image.size * 2)
    return image, card


def test_a_note_on_a_wallpaper_is_on_a_page(examine):
    image = pictures.temple().resize((2000, 1300))
    ImageDraw.Draw(image).rectangle((1300, 400, 1660, 500), "#fff7aa")
    place = drawn.write(image, (1316, 420), EMAIL, 14)
    assert covers(examine(image, "JPEG"), "email", place)


def test_text_straight_on_a_wallpaper_is_on_a_page(examine):
    image = pictures.flower().resize((1366, 768))
    place = drawn.write(image, (40, 700), EMAIL, 16, "white")
    assert covers(examine(image, "JPEG"), "email", place)


@pytest.mark.parametrize("photo", [pictures.temple, pictures.flower])
def test_a_photo_has_no_panel(photo):
    assert not find_panels(np.asarray(photo()))


def test_a_long_feed_is_read_like_a_screenshot(examine):
    image = pictures.temple().resize((500, 4000))
    image.paste("white", (0, 2500, 500, 2540))
    place = drawn.write(image, (20, 2510), CARD, 16)
    assert covers(examine(image, "JPEG"), "card_number", place)


@pytest.mark.parametrize(
    ("ink", "other"), [("white", "#14285a"), ("black", "white"), ("white", "black")]
)
def test_text_on_a_clear_ground_is_read_whatever_else_is_there(examine, ink, other):
    image = Image.new("RGBA", (500, 300))
    image.paste(other, (0, 0, 500, 120))
    drawn.write(image, (20, 140), "Whisk the eggs", 22, other)
    place = drawn.write(image, (20, 220), CARD, 22, ink)
    assert covers(examine(image), "card_number", place)


@pytest.mark.parametrize(
    ("ground", "ink", "colour", "opacities"),
    [
        ("white", "black", "black", [0.98]),
        ("white", "black", "white", [0.95]),
        ("#1c1c1e", "white", "black", [0.95]),
        ("white", "black", "red", [0.8, 0.8]),
    ],
)
def test_a_number_is_read_through_a_marker(examine, ground, ink, colour, opacities):
    image = drawn.screen("Whisk the eggs", size=(500, 200), ground=ground, ink=ink)
    place = drawn.write(image, (40, 100), CARD, 24, ink)
    for stroke, opacity in enumerate(opacities):
        marked(image, place, colour, opacity, start=stroke / 2)
    assert covers(examine(image), "card_number", place)


def test_an_opaque_marker_leaves_nothing(examine):
    image = drawn.screen("Whisk the eggs", size=(500, 200))
    marked(image, drawn.write(image, (40, 100), CARD, 24), "black", 1)
    assert not examine(image)


def test_mirrored_text_is_read_beside_a_caption_that_is_not(examine):
    image = drawn.screen(size=(640, 240))
    left, top, right, bottom = drawn.write(image, (30, 40), CARD, 26)
    image = ImageOps.mirror(image)
    caption = drawn.write(image, (30, 180), EMAIL, 22)
    findings = examine(image)
    assert covers(findings, "card_number", (1 - right, top, 1 - left, bottom))
    assert covers(findings, "email", caption)


def test_mirrored_fields_are_joined_in_their_true_order(examine):
    image = drawn.screen()
    for index, group in enumerate(CARD.split()):
        drawn.write(image, (40 + 100 * index, 100), group, 22)
    assert [f.detail for f in examine(ImageOps.mirror(image))] == ["•••• 6467"]


def test_a_mirrored_card_in_a_photo_is_read(examine):
    photo = ImageOps.mirror(drawn.on_a_photo(drawn.bank_card(), share=0.4, degrees=8))
    assert "card_number" in [f.kind for f in examine(photo, "JPEG")]


@pytest.mark.parametrize("shift", [(0, -13), (0, 40), (-25, 0), STILL])
def test_the_shift_of_a_page_is_found_beside_a_pane_that_stays(shift):
    whole, _ = page(20, 5)
    frames = [whole.crop((x, 100 + y, 400 + x, 400 + y)) for x, y in (shift, STILL)]
    for frame in frames:
        frame.paste(whole.crop((0, 0, 120, 300)))
    assert scroll(*(softened(np.asarray(frame.convert("L"))) for frame in frames)) == shift


def test_a_scrolling_page_is_read_once_and_covered_wherever_it_shows(examine, ocr):
    whole, (left, top, right, bottom) = page(24, 10)
    offsets, frames = [*range(0, 330, 11), *range(308, 220, -11)], []
    for offset in offsets:
        frames.append(frame := whole.crop((0, offset, 420, offset + 240)))
        frame.paste("#334466", (0, 0, 420, 36))
        drawn.write(frame, (200, 8), "Recipes and notes", 16, "white")
    recording = {"save_all": True, "append_images": frames[1:]}
    ocr.reads = 0
    findings = examine(frames[0], "GIF", thorough=True, **recording)
    assert ocr.reads < 2 * len(frames)  # Each frame shows eight lines.
    for index, offset in enumerate(offsets):
        first, last = max(top - offset, 36), min(bottom - offset, 240)
        if first < last:
            place = left / 420, first / 240, right / 420, last / 240
            assert covers(findings, "card_number", place, index)
        elif first > last + 28:
            assert index not in [f.frame for f in findings]
    assert len(examine(frames[0], "GIF", **recording)) == 1


def test_a_line_that_scrolls_in_with_the_last_frame_is_read(examine):
    whole, _ = page(12, 9)
    first, *rest = [whole.crop((0, offset, 420, offset + 224)) for offset in (0, 28, 52)]
    findings = examine(first, "GIF", save_all=True, append_images=rest)
    assert [(f.kind, f.frame) for f in findings] == [("card_number", 2)]


def test_a_number_is_covered_while_it_is_typed(examine):
    first, *rest = [drawn.screen(CARD[:count], size=(400, 80)) for count in (7, 12, 19)]
    findings = examine(first, "GIF", thorough=True, save_all=True, append_images=rest)
    assert {f.frame for f in findings} == {0, 1, 2}


def test_text_that_fades_in_slowly_is_read(examine):
    inks = [(grey,) * 3 for grey in range(255, 0, -18)]
    first, *rest = [drawn.screen(CARD, size=(400, 80), ink=ink) for ink in inks]
    assert [f.kind for f in examine(first, "PNG", save_all=True, append_images=rest)] == [
        "card_number"
    ]
