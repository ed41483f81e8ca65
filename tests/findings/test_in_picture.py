import json

import numpy as np
import pytest
import zxingcpp
from PIL import Image

from privacy_guard.checking.jobs import Depth
from privacy_guard.errors import UnreadableError
from privacy_guard.findings import concepts
from privacy_guard.findings.examination import Examination
from privacy_guard.media import limits
from privacy_guard.media.picture.decoding.decode import decode
from privacy_guard.media.source import Source
from privacy_guard.networks.ocr import Ocr
from privacy_guard.report import Box
from tests import pictures
from tests.findings import drawn
from tests.findings.drawn import CARD


@pytest.fixture
def check(checker):
    def checked(image, format_name="PNG", depth=Depth.NORMAL, **options):
        item = Source("picture", pictures.encode(image, format_name, **options))
        return checker.check(item, depth=depth).result()

    return checked


def warnings(checked):
    assert checked.report.error is None
    return {f.kind: f for f in checked.report.findings if f.warn}


def test_a_small_number_in_a_large_screenshot_is_boxed_and_masked(check):
    image = Image.new("RGB", (3840, 2160), "#f4f4f4")
    place = Box(*drawn.write(image, (3300, 1790), CARD, 11))
    checked = check(image)
    box = warnings(checked)["card_number"].box
    assert place.share_in(box) == pytest.approx(1)
    assert box.share_in(place) > 0.15
    assert "4539 " not in json.dumps(checked.report.as_json())
    assert warnings(checked)["card_number"].detail == "•••• 6467"
    assert "card_number" not in warnings(check(image, depth=Depth.QUICK))


@pytest.mark.parametrize("degrees", [90, 180, 270, 25])
def test_text_is_read_at_any_angle(check, degrees):
    image = drawn.screen(f"Card {CARD}", size=(420, 80), letters=24)
    assert "card_number" in warnings(check(image.rotate(degrees, expand=True, fillcolor="white")))


def test_like_digits_are_not_run_together(check):
    image = drawn.screen("4111111111111111", "5555555555554444", "4000000000000002", letters=12)
    assert [f.kind for f in check(image).report.findings].count("card_number") == 3


def test_small_lines_that_stand_close_are_read_apart(check):
    image, prose = Image.new("RGB", (1920, 1080), "white"), "Dear customer, thank you for writing"
    for row, line in enumerate([prose, f"Card: {CARD} exp 09/28", prose, prose]):
        drawn.write(image, (13, 10 + 11 * row), line, 10)
    assert "card_number" in warnings(check(image))


def test_a_number_in_four_fields_is_one_number(check):
    image = drawn.screen()
    for index, group in enumerate(CARD.split()):
        drawn.write(image, (40 + 90 * index, 100), group, 18)
    assert "card_number" in warnings(check(image))


def test_a_small_card_in_a_large_photo_is_found_in_the_upright_picture(check):
    upright = drawn.on_a_photo(drawn.bank_card(), share=0.14, degrees=8, size=(4032, 2600))
    upright = upright.crop((900, 0, 4032, 2600))
    exif = Image.Exif()
    exif[274] = 6
    box = warnings(check(upright.rotate(90, expand=True), "JPEG", exif=exif))["card_number"].box
    assert box.left < 1116 / 3132 < box.right < 0.5
    assert 0.45 < box.top < box.bottom < 0.6


def test_contact_details_warn_in_a_message_and_not_on_a_shop_sign(check):
    message = drawn.screen("48 Juniper Street", "(415) 555-0142", "marta@cornerbakery.test")
    assert set(warnings(check(message))) - {"content"} == {"address", "phone", "email"}
    sign = check(drawn.on_a_photo(drawn.shop_sign()), "JPEG")
    assert not warnings(sign)
    assert {f.kind for f in sign.report.findings} == {"address", "phone", "email"}


def test_a_photographed_letter_is_a_document(check):
    lines = "Dear Sam,", "Thank you for the parcel.", "My new address is", "48 Juniper Street"
    letter = drawn.on_a_photo(drawn.screen(*lines, size=(500, 700), letters=22), 0.9, degrees=5)
    assert "address" in warnings(check(letter, "JPEG"))


def test_each_frame_is_read_and_a_finding_is_given_once(check):
    lines = ["marta@example.org", "Loading", f"Card {CARD}"]
    first, *rest = [drawn.screen(*lines[:count], size=(400, 160)) for count in (1, 2, 3)]
    findings = check(first, "GIF", save_all=True, append_images=rest).report.findings
    values = [(f.kind, f.frame) for f in findings if f.box and f.kind != "content"]
    assert values == [("email", 0), ("card_number", 2)]


@pytest.mark.parametrize("kind", ["QRCode", "Aztec", "PDF417"])
def test_a_boarding_pass_code_warns_without_showing_what_it_holds(check, kind):
    text = "M1SAMPLE/PASSENGER    EABC123 LHRJFKXY 0123 045Y014C0001 100"
    code = drawn.code(text, getattr(zxingcpp.BarcodeFormat, kind))
    found = warnings(check(drawn.on_a_photo(code, share=0.4), "JPEG"))["barcode"]
    assert found.detail == "holds a boarding pass"
    assert Box(0.45, 0.47, 0.55, 0.53).share_in(found.box) == pytest.approx(1)


def test_a_link_in_a_code_is_only_noted(check):
    checked = check(drawn.on_a_photo(drawn.code("https://example.org/menu"), share=0.3), "JPEG")
    assert [(f.kind, f.warn) for f in checked.report.findings] == [("barcode", False)]


@pytest.mark.parametrize(
    ("draw", "name"),
    [
        (drawn.bank_card, "a bank card"),
        (drawn.chat, "a private chat"),
        (drawn.prescription, "a prescription or medical record"),
        (drawn.ticket, "a ticket or boarding pass"),
    ],
)
def test_concepts_are_named(check, draw, name):
    # The thresholds were set on seeds 0 to 5.
    checked = check(draw(seed=11).convert("RGB"), depth=Depth.QUICK)
    assert [f.detail for f in checked.report.findings] == [name]


def test_the_concept_embeddings_match_their_phrases():
    with np.load(concepts.EMBEDDINGS_FILE) as stored:
        pairs = zip(stored["groups"], stored["phrases"], strict=True)
        assert [{"group": g, "phrase": p} for g, p in pairs] == concepts.read_phrases()


def test_a_thorough_check_boxes_any_text(check):
    image = pictures.flower()
    place = Box(*drawn.write(image, (40, 360), "AB12 CDE", 30, "white"))
    checked = check(image, "JPEG", depth=Depth.THOROUGH)
    assert any(place.share_in(line) > 0.99 for line, _ in checked.lines)
    assert not checked.report.findings


@pytest.mark.parametrize("size", [(1, 1), (3, 900), (5000, 9), (9, 9)])
@pytest.mark.parametrize("format_name", ["PNG", "JPEG"])
def test_slivers_are_checked(check, size, format_name):
    assert not warnings(check(pictures.temple().resize(size), format_name, Depth.THOROUGH))


def test_too_much_text_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_TEXT", 10)
    data = pictures.encode(drawn.screen(*["A line of ordinary words"] * 4), "PNG")
    [frame] = decode(data)
    with pytest.raises(UnreadableError, match="too much text"):
        Examination(Ocr(), False).add(frame, concepts.Concepts(np.ones(768)))
