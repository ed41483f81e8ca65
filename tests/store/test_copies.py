import errno
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from privacy_guard.errors import GuardError
from privacy_guard.store.staging import with_true_suffix, write_copy


def failing(code):
    def fail(*arguments):
        raise OSError(code, os.strerror(code))

    return fail


def test_copies_written_at_once_each_get_a_name(tmp_path):
    contents = [bytes([number]) for number in range(12)]
    with ThreadPoolExecutor(4) as pool:
        paths = list(pool.map(lambda data: write_copy(tmp_path / "a.jpg", data), contents))
    assert [path.read_bytes() for path in paths] == contents
    assert set(tmp_path.iterdir()) == set(paths)


def test_a_drive_without_hard_links(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "link", failing(errno.EPERM))
    names = [write_copy(tmp_path / "a.jpg", b"x").name for _ in range(2)]
    assert names == ["a.jpg", "a (2).jpg"]


def test_a_link_to_nowhere_is_not_written_through(tmp_path):
    (tmp_path / "a.jpg").symlink_to(tmp_path / "elsewhere")
    assert write_copy(tmp_path / "a.jpg", b"x").name == "a (2).jpg"


def test_a_full_disk_leaves_nothing_behind(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", failing(errno.ENOSPC))
    with pytest.raises(GuardError, match="No space"):
        write_copy(tmp_path / "a.jpg", b"x")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("name", "expected"),
    [("a.JPEG", "a.JPEG"), ("a.HEIC", "a.jpg"), ("a", "a.jpg"), ("at 10.41", "at 10.41.jpg")],
)
def test_the_suffix_is_true(name, expected):
    assert with_true_suffix(Path(name), ".jpg").name == expected
