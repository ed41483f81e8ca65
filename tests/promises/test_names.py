"""Any name that a file can have works everywhere, and stays text."""

import os
import sys

import pytest
from PySide6.QtCore import QByteArray, QMimeData, Qt
from PySide6.QtWidgets import QApplication, QLabel

from privacy_guard.desktop.instance import Instance
from privacy_guard.store.profile import Profile
from privacy_guard.store.settings import Folder
from tests.command import run
from tests.samples import LOCATED, has_gps, names

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="others refuse some of the names")

NOT_UTF8 = os.fsdecode(b"caf\xe9\xff")
EVERYTHING = f'-<b>it\'s "$(x)" %s\n😀\x1b[31m{NOT_UTF8}'
NAMES = sorted([f"{EVERYTHING}.jpg", "--help.jpg"])


@pytest.fixture
def odd(tmp_path):
    """A folder with an odd name, and in it photos with odd names."""
    (folder := tmp_path / EVERYTHING).mkdir()
    for name in NAMES:
        (folder / name).write_bytes(LOCATED)
    return folder


def is_all_text():
    labels = [w for w in QApplication.allWidgets() if isinstance(w, QLabel) and "it's" in w.text()]
    return labels and all(label.textFormat() == Qt.PlainText for label in labels)


@pytest.mark.usefixtures("backbones")
def test_clean(odd, destination):
    finished = run("clean", "-o", destination, "--", *odd.iterdir())
    assert finished.returncode == 0, finished.stderr
    assert names(destination) == NAMES
    assert "\x1b" not in finished.stdout + finished.stderr


def test_files_from_a_file_manager(app, odd, dialog_of):
    dropped = QMimeData()
    addresses = "".join(f"{path.as_uri()}\r\n" for path in odd.iterdir())
    dropped.setData("text/uri-list", QByteArray(addresses.encode()))
    QApplication.clipboard().setMimeData(dropped)
    app.window.paste()
    QApplication.clipboard().clear()
    dialog_of(app)
    reports = [entry.report for entry in app.batches.results.files]
    assert sorted(report.path for report in reports) == [str(odd / name) for name in NAMES]
    assert [report.error for report in reports] == [None, None]


def test_an_outbox_the_holding_folder_and_the_history(app, odd, wait, home, tmp_path):
    (synced := tmp_path / f"to {EVERYTHING}").mkdir()
    app.preferences.set_folders([Folder(path=odd, destination=synced)])
    assert Profile(home, pytest.fail).settings.folders[0].path == odd
    review = app.review
    wait(lambda: len(review.results.files) == 2)
    review.show()
    assert is_all_text()
    review.list.selectAll()
    wait(review.send_copy.isEnabled)
    review.send_copy.click()
    wait(lambda: not review.results.files)
    assert (names(odd), names(synced)) == ([], NAMES)
    assert not any(has_gps(path.read_bytes()) for path in synced.iterdir())
    assert sorted(held.path.name for held in app.keeper.holding.contents()) == NAMES
    app.menu.recent.trigger()
    assert [record.name.isprintable() for record in app.profile.history.recent(9)] == [True] * 2
    assert not app.problems


def test_a_second_launch(odd, home):
    Instance(home).hand_over(files := sorted(odd.iterdir()))
    assert [launch.files for launch in Instance(home).collect()] == [files]
