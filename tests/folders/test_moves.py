import itertools
import os
import shutil
import subprocess
import sys

import pytest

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
