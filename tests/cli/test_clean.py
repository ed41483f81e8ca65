import os
from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageFont

from privacy_guard.cli.targets import plan
from privacy_guard.errors import GuardError
from privacy_guard.media.finder import Finder
from tests import carriers, pictures
from tests.command import json_lines, run


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }


@pytest.mark.usefixtures("backbones")
def test_a_folder_is_copied_and_nothing_is_lost(tmp_path, destination, private_photo):
    (tmp_path / "trip").mkdir()
    (tmp_path / "trip" / "view.JPEG").write_bytes(carriers.located()["exif in JPEG"])
    (tmp_path / "view.heic").write_bytes(carriers.located()["exif in HEIF"])
    (tmp_path / "broken.png").write_bytes(carriers.PNG[:500])
    (destination / "view.jpg").write_bytes(b"mine")
    before = contents(tmp_path)

    finished = run("clean", tmp_path, "-o", destination)

    assert contents(tmp_path) == before
    copies = contents(destination)
    assert set(copies) == {"passport.jpg", "view.jpg", "view (2).jpg", "trip/view.JPEG"}
    assert (copies["view.jpg"], copies["trip/view.JPEG"]) == (b"mine", carriers.JPEG)
    assert finished.stdout.count("Removed: location, ") == 2
    for said in (
        "The copy is a JPEG file.",
        "view.jpg was there already",
        "It still shows an identity document",
    ):
        assert said in finished.stdout
    assert finished.returncode == 2
    assert "broken.png: No copy was made. The picture is incomplete" in finished.stderr


@pytest.mark.usefixtures("backbones")
def test_redact_covers_what_was_found(tmp_path):
    page = Image.new("RGB", (900, 400), "white")
    font = ImageFont.load_default(28)
    ImageDraw.Draw(page).text((60, 180), "Card 4242 4242 4242 4242", "black", font)
    original, copy = pictures.save(page, tmp_path / "page.png"), tmp_path / "safe.png"
    finished = run("clean", original, "-o", copy, "--redact")
    assert (finished.returncode, finished.stderr) == (0, "")
    assert "Covered: " in finished.stdout
    before, after = json_lines(run("check", "--json", original, copy))
    kinds = [{finding["kind"] for finding in each["findings"]} for each in (before, after)]
    assert "card_number" in kinds[0] - kinds[1]


@pytest.mark.parametrize("link", [None, os.link, os.symlink])
def test_the_original_is_refused_under_any_name(public_photo, link):
    other = public_photo.with_name("other.jpg") if link else public_photo
    if link:
        link(public_photo, other)
    with pytest.raises(GuardError, match="is the original"):
        plan([public_photo], str(other), Finder())


@pytest.mark.usefixtures("backbones")
def test_the_originals_own_folder_is_refused(public_photo):
    before = contents(public_photo.parent)
    finished = run("clean", public_photo, "-o", public_photo.parent)
    assert (finished.returncode, contents(public_photo.parent)) == (2, before)
    assert "is the original, which is never written over" in finished.stderr


def test_out_is_a_file_only_if_it_is_named_like_one():
    def target(out):
        return plan([Path("a.jpg")], out, Finder())[Path("a.jpg")].as_posix()

    assert [target(out) for out in ("b.JPG", "safe", "v1.2", "b.jpg/")] == [
        *("b.JPG", "safe/a.jpg", "v1.2/a.jpg", "b.jpg/a.jpg")
    ]
    with pytest.raises(GuardError, match="Several copies"):
        plan([Path("a.jpg"), Path("b.jpg")], "c.jpg", Finder())


def test_earlier_copies_are_not_copied_again(public_photo):
    out = public_photo.parent / "safe"
    out.mkdir()
    (out / "flower.jpg").write_bytes(carriers.JPEG)
    assert list(plan([public_photo.parent], str(out), Finder())) == [public_photo]
