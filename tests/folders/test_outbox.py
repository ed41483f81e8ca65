import os
import subprocess
import sys
import time
from dataclasses import replace

import pytest

from privacy_guard import Guard
from privacy_guard.checking.checker import Checker
from privacy_guard.store.profile import Profile
from privacy_guard.store.settings import Folder
from tests.folders.conftest import Watching
from tests.samples import HARMLESS, PRIVATE, QUICK, names, until

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


@pytest.fixture
def outbox(folder, destination):
    return Folder(path=folder, destination=destination)


def test_only_harmless_and_approved_files_move_on(watch, outbox, folder, destination):
    waiting = {
        "private.jpg": PRIVATE,
        "cut.jpg": HARMLESS[:900],
        "clip.mp4": b"?",
        "letter.pdf": b"%PDF-1.7",
        "notes.txt": b"words",
    }
    (folder / "trip").mkdir()
    for name, content in {"trip/fine.jpg": HARMLESS, **waiting}.items():
        (folder / name).write_bytes(content)
    watching = watch(outbox, Folder(path=destination))
    assert all(watching.case(name).waits for name in waiting)
    assert watching.case("fine.jpg").moved_to == destination / "trip" / "fine.jpg"
    assert (names(folder), names(destination)) == (sorted(waiting), ["trip/fine.jpg"])

    watching.keeper.keep(watching.case("private.jpg"))
    until(lambda: watching.ended)
    assert (destination / "private.jpg").read_bytes() == PRIVATE
    watching.drain(destination)
    assert watching.seen == sorted(["fine.jpg", *waiting])  # Not again in the destination.


def test_a_file_changed_after_its_check_is_checked_again(
    watch, outbox, folder, destination, checker, monkeypatch
):
    from privacy_guard.folders import outbox as sending

    size, move = max(len(HARMLESS), len(PRIVATE)), sending.move

    def swap_then_move(source, *arguments):
        before = source.stat()
        source.write_bytes(PRIVATE.ljust(size))
        os.utime(source, ns=(before.st_atime_ns, before.st_mtime_ns))
        return move(source, *arguments)

    monkeypatch.setattr(sending, "move", swap_then_move)
    (folder / "a.jpg").write_bytes(HARMLESS.ljust(size))
    assert watch(outbox).case("a.jpg").waits
    assert names(destination) == []


def test_approval_does_not_cover_a_later_version(watch, outbox, folder, destination):
    (folder / "a.jpg").write_bytes(PRIVATE)
    watching = watch(outbox)
    approved = watching.case("a.jpg")
    (folder / "a.jpg").write_bytes(PRIVATE + b"edited")
    watching.keeper.keep(approved)
    until(lambda: watching.case("a.jpg") is not approved)
    assert (names(folder), names(destination)) == (["a.jpg"], [])


@linux
def test_a_file_still_open_for_writing_stays(watch, outbox, folder, destination):
    watching = watch(outbox)
    with (folder / "a.jpg").open("wb", buffering=0) as file:
        file.write(HARMLESS)
        time.sleep(QUICK.patience)
        watching.drain(folder)
        assert names(destination) == []
        file.write(b"a motion clip")
    assert watching.case("a.jpg").moved_to.read_bytes() == HARMLESS + b"a motion clip"


def test_unexpected_errors_do_not_stop_the_folder(watch, outbox, folder, destination, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("privacy_guard.folders.keeper.kind_of_file", lambda path: bytearray(1 << 62))
        for number in range(5):
            (folder / f"{number}.jpg").write_bytes(HARMLESS)
        watching = watch(outbox)
        until(lambda: len(watching.problems) >= 5)
    until(lambda: len(list(destination.glob("?.jpg"))) == 5)
    watching.problems.clear()


def test_each_file_that_cannot_move_on_is_named_once(watch, outbox, folder, destination):
    for name in ("a", "b"):
        (folder / name).mkdir()
        (folder / name / "1.jpg").write_bytes(HARMLESS)
        (destination / name).write_text("in the way")
    watching = watch(outbox)
    until(lambda: len(watching.problems) == 2)
    time.sleep(3 * QUICK.retry)
    named = sorted(problem.title.partition(" can't move on")[0] for problem in watching.problems)
    assert named == [os.path.join(name, "1.jpg") for name in "ab"]


def test_a_pause_holds_everything(watch, outbox, folder, destination):
    watching = watch(outbox)
    watching.keeper.set_active(False)
    (folder / "a.jpg").write_bytes(HARMLESS)
    time.sleep(QUICK.patience)
    assert names(destination) == []
    watching.keeper.set_active(True)
    assert watching.case("a.jpg").moved_to


def test_a_missing_destination_is_reported_and_not_created(watch, outbox, folder, destination):
    destination.rmdir()
    (folder / "a.jpg").write_bytes(HARMLESS)
    watching = watch(outbox)
    until(lambda: watching.problems)
    assert not destination.exists()
    destination.mkdir()
    assert watching.case("a.jpg").moved_to


@pytest.fixture
def small_disk(destination):
    mount = ["mount", "-t", "tmpfs", "-o", "size=256k", "tmpfs", destination]
    if sys.platform != "linux" or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("needs the right to mount a small disk")
    yield
    subprocess.run(["umount", "--lazy", destination], check=True)


def test_a_full_disk_loses_nothing(small_disk, watch, outbox, folder, destination):
    (destination / "filler").write_bytes(b"x" * 250_000)
    for name in ("a.jpg", "b.jpg"):
        (folder / name).write_bytes(HARMLESS)
    watching = watch(outbox)
    until(lambda: watching.problems)
    time.sleep(3 * QUICK.retry)
    assert ["No space left" in problem.title for problem in watching.problems] == [True]
    assert [(folder / name).read_bytes() for name in ("a.jpg", "b.jpg")] == [HARMLESS] * 2
    assert not list(destination.glob("?.jpg"))
    (destination / "filler").unlink()
    until(lambda: watching.seen == ["a.jpg", "b.jpg"])
    assert (names(folder), names(destination)) == ([], ["a.jpg", "b.jpg"])


@linux
def test_files_behind_a_linked_folder_are_never_taken(watch, outbox, folder, public_photo):
    (folder / "album").symlink_to(public_photo.parent)
    watching = watch(outbox)
    watching.drain(folder)
    assert watching.seen == []
    assert public_photo.exists()


def test_a_file_that_meets_a_missing_model_is_checked_once_that_is_back(
    config, home, tmp_path, folder, destination
):
    guard = Guard(profile=Profile(home, pytest.fail))
    guard._checker = checker = Checker(replace(config, models_dir=tmp_path))
    checker.start()
    watching = Watching(lambda _: guard, home, [Folder(path=folder, destination=destination)], ())
    try:
        (folder / "a.jpg").write_bytes(HARMLESS)
        time.sleep(2 * QUICK.patience)
        assert (checker.wait_until_loaded().error.code, watching.seen) == ("model_not_set_up", [])
        checker.configure(config)
        assert watching.case("a.jpg").moved_to == destination / "a.jpg"
    finally:
        watching.keeper.stop()
        checker.stop()
