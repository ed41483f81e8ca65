import itertools
import os
import shutil
import stat
import subprocess
import sys

import pytest

from privacy_guard.folders.holding import Holding
from privacy_guard.folders.moves import ChangedError, fingerprint, move
from privacy_guard.store.staging import sweep
from tests.samples import names

CONTENT = os.urandom(1000) * 9000  # Three blocks.

DIE_AT_LINE = """if True:
    import os, sys
    from pathlib import Path
    from privacy_guard.folders import moves

    source, target, left = Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3])
    marks = moves.fingerprint(source)

    def trace(frame, event, argument):
        global left
        if frame.f_code.co_name in ("move", "staged", "_settle", "_place", "claim"):
            left -= 1
            if left < 0:
                os._exit(9)
            return trace

    sys.settrace(trace)
    moves.move(source, target, marks)
"""


@pytest.fixture
def source(folder):
    (folder / "a.jpg").write_bytes(CONTENT)
    return folder / "a.jpg"


def test_dying_at_any_line_loses_nothing_and_the_retry_doubles_nothing(source, destination):
    target = destination / "a.jpg"
    for line in itertools.count():
        source.write_bytes(CONTENT)
        target.unlink(missing_ok=True)
        code = subprocess.call([sys.executable, "-c", DIE_AT_LINE, source, target, str(line)])
        assert {path.read_bytes() for path in (source, target) if path.exists()} == {CONTENT}
        sweep(destination)
        if source.exists():
            move(source, target, fingerprint(source))
        assert (names(source.parent), names(destination)) == ([], ["a.jpg"])
        if code != 9:
            break
    assert (code, line > 20) == (0, True)


@pytest.mark.parametrize("changed", [CONTENT[:-1] + b"!?", CONTENT[: 4 << 20], b""], ids=len)
def test_changed_content_never_arrives(source, destination, changed):
    marks = fingerprint(source)
    source.write_bytes(changed)
    with pytest.raises(ChangedError):
        move(source, destination / "a.jpg", marks)
    assert (source.read_bytes(), names(destination)) == (changed, [])


@pytest.mark.parametrize("has_hard_links", [True, False])
def test_nothing_is_overwritten(source, destination, monkeypatch, has_hard_links):
    def refuse(*arguments):
        raise PermissionError

    if not has_hard_links:
        monkeypatch.setattr(os, "link", refuse)
    (destination / "a.jpg").write_bytes(b"older")
    (destination / "a (2).jpg").mkdir()
    os.utime(source, (1e9, 1e9))
    placed = move(source, destination / "a.jpg", fingerprint(source))
    assert (placed.name, placed.read_bytes(), placed.stat().st_mtime) == ("a (3).jpg", CONTENT, 1e9)
    assert (destination / "a.jpg").read_bytes() == b"older"


@pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")
def test_a_link_to_the_source_is_not_taken_for_a_copy(source, destination):
    (destination / "a.jpg").symlink_to(source)
    assert move(source, destination / "a.jpg", fingerprint(source)).read_bytes() == CONTENT


@pytest.mark.skipif(not shutil.which("lsof"), reason="lsof is not installed")
@pytest.mark.usefixtures("macos")
def test_on_macos_a_stalled_writer_keeps_its_file_and_a_reader_does_not(source, destination):
    marks = fingerprint(source)
    with source.open("ab"), pytest.raises(ChangedError):
        move(source, destination / "a.jpg", marks)
    assert names(destination) == []
    with source.open("rb"):
        move(source, destination / "a.jpg", marks)
    assert (names(source.parent), names(destination)) == ([], ["a.jpg"])


@pytest.mark.parametrize(
    "name", ["x" * 251 + ".jpg", "写" * 83 + "ab.jpg", "a." + "x" * 253], ids=len
)
def test_a_name_of_the_greatest_length_gets_a_number_too(source, destination, name):
    (destination / name).write_bytes(b"older")
    placed = move(source, destination / name, fingerprint(source))
    assert (placed.read_bytes(), " (2)" in placed.name) == (CONTENT, True)
    assert len(placed.name.encode()) <= 255


def test_attributes_stay_out_of_a_destination_but_survive_moving_out(source, destination, home):
    try:
        os.setxattr(source, "user.xdg.origin.url", b"https://clinic.example/scan")
    except AttributeError, OSError:
        pytest.skip("this disk keeps no extended attributes")
    holding = Holding(home)
    holding.put_back(holding.take(source), lambda placed: None)
    assert "user.xdg.origin.url" in os.listxattr(source)
    placed = move(source, destination / "a.jpg", fingerprint(source))
    assert "user.xdg.origin.url" not in os.listxattr(placed)


def test_a_file_that_cannot_be_removed_leaves_no_copy_in_the_holding_folder(
    source, home, monkeypatch
):
    monkeypatch.setattr("privacy_guard.folders.moves.remove", lambda path: os.close(-1))
    with pytest.raises(OSError):
        Holding(home).take(source)
    assert (names(home), source.read_bytes()) == ([], CONTENT)


@pytest.fixture
def locked(macos, monkeypatch):
    """The inodes that have macOS's Locked flag. They can't be linked, renamed or removed."""
    inodes, real_stat = set(), os.stat

    class Status:
        def __init__(self, *arguments, **options):
            self._real = real_stat(*arguments, **options)
            self.st_flags = stat.UF_IMMUTABLE * (self._real.st_ino in inodes)

        def __getattr__(self, name):
            return getattr(self._real, name)

    def chflags(path, flags, **_):
        (inodes.add if flags & stat.UF_IMMUTABLE else inodes.discard)(real_stat(path).st_ino)

    def refusing(change):
        def attempt(path, *arguments, **options):
            if real_stat(path).st_ino in inodes:
                raise PermissionError(1, "Operation not permitted")
            return change(path, *arguments, **options)

        return attempt

    with monkeypatch.context() as patch:
        patch.setattr(os, "stat", Status)
        patch.setattr(os, "lstat", lambda path: Status(path, follow_symlinks=False))
        patch.setattr(os, "chflags", chflags, raising=False)
        for name in ("link", "rename", "unlink"):
            patch.setattr(os, name, refusing(getattr(os, name)))
        yield inodes


def test_on_macos_a_locked_file_moves_and_locked_leftovers_go(source, destination, locked):
    (leftover := destination / ".privacy-guard-0.tmp").write_bytes(CONTENT)
    locked.update(path.stat().st_ino for path in (source, leftover))
    move(source, destination / "a.jpg", fingerprint(source))
    sweep(destination)
    assert (names(source.parent), names(destination), locked) == ([], ["a.jpg"], set())
