import errno
import os
import shutil
import sys
import time
from types import SimpleNamespace

import pytest
from watchdog.events import EventsLostEvent

from privacy_guard.folders import root, watcher
from privacy_guard.folders.scan import is_placeholder
from privacy_guard.report import Verdict
from privacy_guard.store.history import Outcome
from privacy_guard.store.settings import Folder
from tests.samples import HARMLESS, PRIVATE, QUICK, until

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


@pytest.fixture
def watching(watch, folder):
    return watch(Folder(path=folder))


def test_new_and_changed_pictures_are_checked_once_each(watching, folder):
    (folder / "a.jpg").write_bytes(HARMLESS)
    (folder / "notes.txt").write_text("words")
    assert not watching.case("a.jpg").waits
    (folder / "a.jpg").chmod(0o640)
    watching.drain(folder)
    assert watching.seen == ["a.jpg"]
    (folder / "a.jpg").write_bytes(PRIVATE)
    until(lambda: watching.case("a.jpg").waits)
    watching.drain(folder)
    assert watching.seen == ["a.jpg", "a.jpg"]


@linux
def test_a_rewrite_that_keeps_size_and_time_is_checked(watching, folder):
    path, size = folder / "a.jpg", max(len(HARMLESS), len(PRIVATE)) + 1
    path.write_bytes(HARMLESS.ljust(size, b"x"))
    watching.case("a.jpg")
    watching.drain(folder)
    before = path.stat()
    with path.open("r+b", buffering=0) as file:
        file.write(PRIVATE.ljust(size, b"x"))
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    until(lambda: watching.case("a.jpg").waits)


@pytest.mark.parametrize("name", ["a.jpg.crdownload", "a.jpg.part", ".a.jpg.Xy12Ab"])
def test_a_download_is_checked_under_its_final_name(watching, folder, name):
    (folder / name).write_bytes(PRIVATE)
    watching.drain(folder)
    (folder / name).rename(folder / "a.jpg")
    assert watching.case("a.jpg").waits
    assert watching.seen == ["a.jpg"]


def test_a_folder_moved_in_is_checked_and_then_watched(watching, folder, tmp_path):
    (tmp_path / "album" / "day").mkdir(parents=True)
    (tmp_path / "album" / "day" / "a.jpg").write_bytes(HARMLESS)
    (tmp_path / "album").rename(folder / "album")
    watching.case("a.jpg")
    (folder / "album" / "day" / "b.jpg").write_bytes(HARMLESS)
    watching.drain(folder)
    assert watching.seen == ["a.jpg", "b.jpg"]


def test_renaming_checks_nothing_again(watching, folder):
    (folder / "album").mkdir()
    (folder / "album" / "a.jpg").write_bytes(HARMLESS)
    watching.drain(folder)
    (folder / "album" / "a.jpg").rename(folder / "album" / "b.jpg")
    watching.drain(folder)
    (folder / "album").rename(folder / "holiday")
    watching.drain(folder)
    assert watching.seen == ["a.jpg"]


def test_a_photo_deleted_and_copied_in_again_warns_again(watching, folder, private_photo):
    shutil.copy2(private_photo, folder / "a.jpg")
    watching.keeper.keep(watching.case("a.jpg"))
    until(lambda: watching.ended)
    (folder / "a.jpg").unlink()
    shutil.copy2(private_photo, folder / "a.jpg")
    until(lambda: watching.seen == ["a.jpg", "a.jpg"])


@linux
def test_links_that_loop(watch, folder, public_photo):
    (folder / "a.jpg").write_bytes(HARMLESS)
    (folder / "loop").symlink_to(folder)
    (folder / "self").symlink_to(folder / "self")
    (folder / "elsewhere").symlink_to(public_photo.parent)
    watching = watch(Folder(path=folder), scan=[folder])
    watching.drain(folder)
    assert watching.seen == ["a.jpg", "flower.jpg"]


@pytest.mark.parametrize("how", ["moved away", "deleted"])
def test_a_folder_that_vanishes_and_returns(watching, folder, tmp_path, how):
    (folder / "old.jpg").write_bytes(HARMLESS)
    watching.drain(folder)
    folder.rename(tmp_path / "away") if how == "moved away" else shutil.rmtree(folder)
    until(lambda: watching.unreachable)
    (tmp_path / "away").mkdir(exist_ok=True)
    (tmp_path / "away" / "new.jpg").write_bytes(HARMLESS)
    (tmp_path / "away").rename(folder)
    until(lambda: not watching.unreachable)
    watching.drain(folder)
    assert watching.seen == ["new.jpg", "old.jpg"]


def test_a_restart_catches_up_and_repeats_only_open_warnings(watch, folder):
    (folder / "before.jpg").write_bytes(PRIVATE)
    first = watch(Folder(path=folder))
    for name in ("kept.jpg", "undecided.jpg"):
        (folder / name).write_bytes(PRIVATE)
    first.keeper.keep(first.case("kept.jpg"))
    first.drain(folder)
    assert first.seen == ["kept.jpg", "undecided.jpg"]
    first.keeper.stop()
    (folder / "while off.jpg").write_bytes(HARMLESS)
    (folder / "kept.jpg").rename(folder / "renamed.jpg")
    second = watch(Folder(path=folder))
    second.drain(folder)
    assert second.seen == ["undecided.jpg", "while off.jpg"]


def test_lost_events_bring_a_rescan(watch, folder, monkeypatch):
    roots, deliver = [], root.Root.on_any_event
    monkeypatch.setattr(root.Root, "on_any_event", lambda self, event: roots.append(self))
    watching = watch(Folder(path=folder))
    (folder / "a.jpg").write_bytes(HARMLESS)
    until(lambda: roots)
    deliver(roots[0], EventsLostEvent(str(folder), is_directory=True))
    until(lambda: watching.seen == ["a.jpg"], seconds=50)  # Sooner than the routine rescan.


@pytest.mark.parametrize("cause", ["inotify limit", "network drive"])
def test_without_events_rescans_take_over(watch, folder, monkeypatch, cause):
    def refuse(*arguments, **options):
        assert cause == "inotify limit"
        raise OSError(errno.ENOSPC, "inotify watch limit reached")

    monkeypatch.setattr(root.Observer, "schedule", refuse)
    if cause == "network drive":
        mounts = [SimpleNamespace(mountpoint=str(folder), fstype="nfs4", opts="rw")]
        monkeypatch.setattr(root.psutil, "disk_partitions", lambda all: mounts)
    watching = watch(Folder(path=folder))
    (folder / "a.jpg").write_bytes(HARMLESS)
    until(lambda: watching.seen == ["a.jpg"], seconds=50)


@pytest.mark.parametrize("mark", [{"st_file_attributes": 0x400000}, {"st_flags": 0x40000000}])
def test_each_system_marks_its_placeholders(mark):
    assert is_placeholder(SimpleNamespace(**mark))
    assert not is_placeholder(SimpleNamespace(st_file_attributes=0x20, st_flags=0x8000))


def test_a_placeholder_is_not_read_and_is_no_news_when_it_downloads(watch, folder, monkeypatch):
    in_cloud = {len(PRIVATE)}
    monkeypatch.setattr(watcher, "is_placeholder", lambda status: status.st_size in in_cloud)
    (folder / "a.jpg").write_bytes(PRIVATE)
    watch(Folder(path=folder), scan=[folder]).drain(folder)
    in_cloud.clear()
    watching = watch(Folder(path=folder))
    watching.drain(folder)
    assert watching.seen == []


def test_a_photo_moved_over_from_another_watched_folder_is_checked(watch, folder, destination):
    (folder / "a.jpg").write_bytes(PRIVATE)
    watch(Folder(path=folder), Folder(path=destination)).keeper.stop()
    (folder / "a.jpg").rename(destination / "a.jpg")
    assert watch(Folder(path=destination), Folder(path=folder)).case("a.jpg").waits


@linux
def test_a_file_given_its_full_size_first_is_checked_once_it_is_filled(watching, folder):
    with (folder / "a.jpg").open("wb", buffering=0) as file:
        file.truncate(len(PRIVATE))
        file.write(PRIVATE[:2000])
        time.sleep(2 * QUICK.careful)
        file.write(PRIVATE[2000:])
    watching.drain(folder)
    assert watching.seen == ["a.jpg"]
    assert watching.case("a.jpg").report.verdict is Verdict.PRIVATE


def test_documents_are_recorded_as_not_checked_without_a_question(watching, folder):
    (folder / "letter.pdf").write_bytes(b"%PDF-1.7")
    assert not watching.case("letter.pdf").waits
    assert watching.profile.history.recent(1)[0].outcome is Outcome.NOT_CHECKED


def test_a_warning_ends_when_its_file_goes(watching, folder):
    (folder / "a.jpg").write_bytes(PRIVATE)
    case = watching.case("a.jpg")
    (folder / "a.jpg").unlink()
    until(lambda: watching.ended == [case])


def test_moving_out_and_back_never_overwrites_and_never_warns_again(watching, folder):
    (folder / "a.jpg").write_bytes(PRIVATE)
    moved = []
    watching.keeper.move_out(watching.case("a.jpg"), moved.append)
    until(lambda: moved)
    assert watching.keeper.holding.contents() == moved
    assert not (folder / "a.jpg").exists()
    (folder / "a.jpg").write_bytes(HARMLESS)
    watching.keeper.put_back(moved[0])
    watching.drain(folder)
    assert (folder / "a.jpg").read_bytes() == HARMLESS
    assert (folder / "a (2).jpg").read_bytes() == PRIVATE
    assert watching.seen == ["a.jpg", "a.jpg"]
    assert list(watching.keeper.holding.folder.iterdir()) == []


def test_nested_folders_and_our_own_folder(watch, checker, folder, home):
    (folder / "inner").mkdir()
    watching = watch(Folder(path=folder), Folder(path=folder / "inner"), Folder(path=home))
    (folder / "inner" / "a.jpg").write_bytes(PRIVATE)
    watching.keeper.move_out(watching.case("a.jpg"), lambda held: None)
    watching.drain(folder)
    assert watching.seen == ["a.jpg"]
