"""Ways in which Windows, macOS and Wayland differ, each imitated so that any system can test it."""

import os
import stat
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtGui import QGuiApplication, QImage

from privacy_guard.cli.arguments import expanded
from privacy_guard.folders import scan
from privacy_guard.folders.moves import fingerprint, move
from privacy_guard.folders.root import Root
from privacy_guard.gui.tray.menu import Menu
from privacy_guard.gui.tray.tray_icon import Tray
from privacy_guard.gui.window.batches import Batches
from privacy_guard.gui.window.main_window import Window
from privacy_guard.store.files import write_private
from privacy_guard.store.settings import Folder


def test_a_command_runs_without_streams_as_under_pythonw(tmp_path):
    code = "import sys; sys.stdout = sys.stderr = None; from privacy_guard import cli; cli.main()"
    finished = subprocess.run([sys.executable, "-c", code, "check", tmp_path])
    assert finished.returncode == 2  # There are no pictures. A crash would give 1.


def test_windows_expands_patterns_and_leaves_real_names(windows, user, monkeypatch):
    monkeypatch.chdir(user)
    for name in ("a[1].jpg", "a1.jpg", "$HOME.png"):
        Path(name).touch()
    given = ["check", "*.jpg", "a[1].jpg", "$HOME.png", "*.gif"]
    assert expanded(given) == ["check", "a1.jpg", "a[1].jpg", *given[2:]]


def test_windows_moves_a_read_only_photo(windows, folder, destination, monkeypatch):
    def is_writable(path, mode=os.W_OK):
        return bool(os.stat(path).st_mode & stat.S_IWRITE)

    def unlink(path, missing_ok=False):
        if not is_writable(path):
            raise PermissionError
        os.remove(path)

    monkeypatch.setattr(os, "access", is_writable)
    monkeypatch.setattr(Path, "unlink", unlink)
    photo = folder / "a.jpg"
    photo.write_bytes(b"pixels")
    photo.chmod(stat.S_IREAD)
    move(photo, destination / "a.jpg", fingerprint(photo))
    assert [*folder.iterdir(), *destination.iterdir()] == [destination / "a.jpg"]


def test_windows_waits_for_a_scanner_to_let_go_of_a_file(windows, home, monkeypatch):
    def refuse_once(source, target):
        monkeypatch.setattr(os, "replace", os.rename)
        raise PermissionError

    monkeypatch.setattr(os, "replace", refuse_once)
    write_private(home / "settings.json", b"{}")
    assert (home / "settings.json").read_bytes() == b"{}"


def test_an_outbox_on_windows_follows_no_junction_and_knows_inodes(windows, folder, monkeypatch):
    class Listed:
        def __init__(self, entry):
            self.name, self.path = entry.name, entry.path
            self.is_dir, self.is_file, self.is_symlink = entry.is_dir, entry.is_file, lambda: False

        def stat(self, follow_symlinks=True):
            return SimpleNamespace(st_ino=0, st_reparse_tag=0xA0000003 * (self.name == "junction"))

    (folder / "junction").mkdir()
    for name in ("a.jpg", "junction/b.jpg"):
        (folder / name).touch()
    listing = os.scandir
    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", lambda path: nullcontext([*map(Listed, listing(path))]))
        files, _ = scan.scan(str(folder), (), follow_links=False)
    assert [status.st_ino for status in files.values()] == [(folder / "a.jpg").stat().st_ino]


@pytest.mark.parametrize(
    ("reported", "meant"),
    [
        ("FOTOS-ZOE\u0308/Trip/A.jpg", "fotos-zoë/Trip/A.jpg"),
        ("fotos-zoë/a.jpg", "fotos-zoë/a.jpg"),
        ("Fotos-Zoë 2/a.jpg", "Fotos-Zoë 2/a.jpg"),
    ],
)
def test_events_in_the_disks_spelling_reach_their_folder(folder, reported, meant):
    root = Root(Folder(path=folder / "fotos-zoë"), print)
    assert root.respelled(str(folder / reported)) == str(folder / meant)
    assert root.respelled("") == ""


def test_macos_flushes_the_drives_cache_too(macos, home, monkeypatch):
    requests = []
    monkeypatch.setattr("fcntl.fcntl", lambda file, request: requests.append(request))
    write_private(home / "settings.json", b"{}")
    assert requests == [sys.modules["fcntl"].F_FULLFSYNC]


def test_a_click_on_the_macos_menu_bar_opens_no_window(qtbot, monkeypatch):
    menu = Menu()
    tray = Tray(menu)
    with qtbot.waitSignal(menu.triggered):
        tray.activated.emit(Tray.ActivationReason.Trigger)
    with qtbot.assertNotEmitted(menu.triggered), monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        tray.activated.emit(Tray.ActivationReason.Trigger)


def test_on_wayland_the_clipboard_is_read_once_the_window_has_the_focus(qtbot, monkeypatch):
    taken = []
    batches = Batches(None, None)
    monkeypatch.setattr(batches, "check_sources", taken.extend)
    window = Window(batches, Menu())
    qtbot.addWidget(window)
    QGuiApplication.clipboard().setImage(QImage(8, 8, QImage.Format.Format_RGB32))
    monkeypatch.setattr(QGuiApplication, "platformName", lambda: "wayland")
    window.paste_in_focus()
    assert not taken
    window.show()
    window.activateWindow()
    qtbot.waitUntil(lambda: len(taken) == 1, timeout=30_000)
    QGuiApplication.clipboard().clear()


def test_file_dialogs_leave_no_list_of_folders(user):
    code = (
        "from privacy_guard.gui.tray.launches import application\n"
        "from PySide6.QtWidgets import QFileDialog\n"
        "qt = application(); dialog = QFileDialog(); dialog.show(); del dialog"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
    assert not (user / ".config").exists()
