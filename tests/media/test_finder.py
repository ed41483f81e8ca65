import os

import pytest

from privacy_guard.media.finder import Finder


def test_a_folder_gives_pictures_videos_and_documents_and_counts_the_rest(public_photo):
    folder = public_photo.parent
    (folder / "inner").mkdir()
    files = {
        "inner/no extension": public_photo.read_bytes(),
        "broken.JPG": b"",
        "clip.MOV": b"?",
        "letter": b"%PDF-1.4",
        "shot.NEF": b"?",
        "flower.xmp": b"<x/>",
        ".DS_Store": b"?",
        "._flower.jpg": b"\x00\x05\x16\x07",
    }
    for name, content in files.items():
        (folder / name).write_bytes(content)
    finder = Finder()
    found = [path.name for path in finder.find([folder])]
    assert found == ["broken.JPG", "clip.MOV", "flower.jpg", "letter", "shot.NEF", "no extension"]
    assert finder.others == 1


def test_a_named_file_is_always_reported(tmp_path):
    assert list(Finder().find([tmp_path / "gone.txt"])) == [tmp_path / "gone.txt"]


@pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")
def test_links_are_followed_once(public_photo, tmp_path_factory):
    top = tmp_path_factory.mktemp("top")
    (top / "album").symlink_to(public_photo.parent)
    (top / "loop").symlink_to(top)
    assert list(Finder().find([top])) == [top / "album" / "flower.jpg"]
