"""What the detector finds, and what a copy covers because of it."""

import io
import random
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image, ImageOps, ImageSequence

from privacy_guard.checking.jobs import Depth
from privacy_guard.media.source import Source
from privacy_guard.report import Box, Cover
from privacy_guard.sharing.covers import Scope
from privacy_guard.sharing.notes import remains_note
from tests import pictures
from tests.findings import drawn, regions
from tests.needs import lacking

THREE_FACES = "photos/006f87bf928f9ba3.jpg"


def search(guard, content):
    source = Source.file(content) if not isinstance(content, bytes) else Source("a", content)
    return guard.submit_check(source, depth=Depth.THOROUGH).result()


def boxes(checked, kind):
    return [finding.box for finding in checked.report.findings if finding.kind == kind]


def read_by_tesseract(picture):
    """At twice the size, and in two modes, so that it reads all that it can."""
    if not shutil.which("tesseract"):
        lacking("Tesseract is not installed")
    large = pictures.encode(ImageOps.scale(Image.open(io.BytesIO(picture)), 2), "PNG")
    commands = (["tesseract", "-", "-", "--psm", mode] for mode in ("3", "11"))
    texts = (subprocess.run(c, input=large, capture_output=True, check=True) for c in commands)
    return b" ".join(each.stdout for each in texts).decode()


@pytest.mark.parametrize("count", [16, pytest.param(None, marks=pytest.mark.full, id="all")])
def test_redacting_fills_the_labelled_faces_and_plates(guard, data, count):
    labelled = regions.labelled(data)
    filled = {"face": [], "plate": []}
    for file in random.Random(0).sample(list(labelled), count or len(labelled)):
        copy = guard.safe_copy(file, redact=True)
        for kind, box in labelled[file]:
            filled[kind].append(regions.filled_share(file, copy, box) >= regions.FILLED)
    print({kind: f"{sum(each)} of {len(each)}" for kind, each in filled.items()})
    assert np.mean(filled["face"]) >= 0.95
    assert np.mean(filled["plate"]) >= 0.9


@pytest.mark.parametrize("turns", [0, 1, 2])
def test_faces_are_boxed_without_a_warning_whichever_way_up(guard, data, turns):
    photo = Image.open(data / THREE_FACES).rotate(90 * turns, expand=True)
    checked = search(guard, pictures.encode(photo, "JPEG"))
    assert not checked.report.warning_kinds
    assert len(boxes(checked, "face")) == 3
    for x, y in [(0.26, 0.45), (0.5, 0.53), (0.75, 0.34)]:
        for _ in range(turns):
            x, y = y, 1 - x
        middle = Box(x - 0.04, y - 0.04, x + 0.04, y + 0.04)
        assert any(middle.share_in(face) > 0.99 for face in boxes(checked, "face"))


def test_a_face_in_a_long_screenshot_is_found(guard, data):
    page = Image.new("RGB", (720, 7200), "white")
    page.paste(ImageOps.fit(Image.open(data / THREE_FACES), (600, 400)), (60, 6100))
    faces = boxes(search(guard, pictures.encode(page, "PNG")), "face")
    assert len([face for face in faces if 6000 / 7200 < face.top < 6500 / 7200]) == 3


def test_a_dense_crowd_is_searched_in_tiles(guard, data):
    assert len(boxes(search(guard, data / "regions/01f5efed4dfda77e.jpg"), "face")) > 100


def test_a_concrete_tag_has_its_place(guard, data):
    checked = search(guard, data / THREE_FACES)
    place = {tag.name: tag.box for tag in checked.report.tags.concrete}["face"]
    assert any(place.share_in(face) > 0.9 for face in boxes(checked, "face"))


def test_no_personal_field_can_be_read_in_the_copy_of_a_passport(guard, data):
    file = data / "screens" / "specimen_passport.jpg"
    fields = ["ERIKSSON", "ANNA", "MARIA", "898902", "184226", "ZENITH", "AUGUST", "740812"]
    before = read_by_tesseract(file.read_bytes())
    assert sum(field in before for field in fields) >= 6
    unasked = guard.submit_copy(guard.submit_check(Source.file(file)).result(), Scope.WARNINGS)
    for copy in (guard.safe_copy(file, redact=True), unasked.result()):
        assert not [field for field in fields if field in read_by_tesseract(copy.data).upper()]
        assert regions.filled_share(file, copy, (110, 180, 200, 320)) == 1  # The face
        assert regions.filled_share(file, copy, (535, 378, 705, 395)) == 1  # The signature
        assert regions.filled_share(file, copy, (0, 0, 793, 536)) < 0.7
        assert not copy.report.warn


def test_a_small_card_in_a_scene_is_covered_whole_and_the_scene_stays(guard):
    scene = pictures.encode(drawn.on_a_photo(drawn.bank_card(3), 0.25, 8), "JPEG")
    copy = guard.safe_copy(scene, redact=True)
    assert regions.filled_share(io.BytesIO(scene), copy, (500, 345, 780, 510)) == 1
    assert regions.filled_share(io.BytesIO(scene), copy, (0, 0, 1280, 854)) < 0.15


def test_a_paragraph_of_a_page_is_no_chat_or_ticket(guard, data):
    for name in ("contact-en.png", "flight-en.png"):
        found = search(guard, data / "pages" / name).report.findings
        assert not {finding.detail.code for finding in found} & {"chat", "ticket"}
    assert len(boxes(search(guard, data / "pages" / "bank-en.png"), "document")) == 1


def test_a_chat_stops_warning_once_its_messages_are_covered(guard):
    checked = guard.submit_check(Source("chat", pictures.encode(drawn.chat(11), "PNG"))).result()
    assert checked.report.warn
    copy = guard.submit_copy(checked, Scope.WARNINGS).result()
    assert not copy.report.warn
    assert remains_note(copy.report).startswith("The messages are covered.")
    assert "Neighbour" not in read_by_tesseract(copy.data)
    # With only its details taken out, it is still a conversation, and the copy says so.
    copy = guard.submit_copy(checked, Scope.EVERYTHING).result()
    assert copy.report.warn
    assert "Still in the copy: a conversation." in remains_note(copy.report)


def test_a_face_is_covered_only_in_the_frame_that_shows_it(guard, data):
    file = data / "missed" / "face-in-second-frame.gif"
    assert guard.check(file).warn
    black = [
        [(np.asarray(frame.convert("L")) == 0).mean() for frame in ImageSequence.Iterator(image)]
        for image in map(Image.open, (file, io.BytesIO(guard.safe_copy(file, redact=True).data)))
    ]
    gained = np.subtract(black[1], black[0])
    assert gained[1] > 0.1
    assert np.delete(gained, 1).max() < 0.01


def test_a_plate_that_is_covered_by_hand_no_longer_warns(guard, data):
    file, [(_, box)] = next(
        (file, things)
        for file, things in regions.labelled(data).items()
        if "alpr" in file.name
        and guard.check(file).warn
        and len(boxes(search(guard, file), "plate")) == 1
    )
    by_hand = Cover(Box(*np.divide(box, Image.open(file).size * 2)))
    assert not guard.safe_copy(file, covers=[by_hand]).report.warn
    elsewhere = guard.safe_copy(file, covers=[Cover(Box(0, 0, 0.02, 0.02))]).report
    assert elsewhere.warn
    assert "1 number plate is not covered" in remains_note(elsewhere)


def test_a_copy_with_bare_faces_never_says_that_nothing_was_found(guard, data):
    file = data / THREE_FACES
    one, *_ = boxes(search(guard, file), "face")
    assert "2 faces are not covered" in remains_note(
        guard.safe_copy(file, covers=[Cover(one)]).report
    )
    assert "nothing" not in remains_note(guard.safe_copy(file).report)
    assert "were not looked for" in remains_note(guard.safe_copy(Image.new("L", (9, 9))).report)
