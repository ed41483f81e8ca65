import os
import re
import shutil

import pytest
from PySide6.QtCore import QEvent, QMimeData, QObject, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QLineEdit

from privacy_guard.checking.status import State
from privacy_guard.gui.widgets.look import icon
from privacy_guard.store.settings_file import SettingsFile
from tests.hub import copy_models

WAIT = 120_000


def drop(window, *places):
    data = QMimeData()
    data.setUrls([QUrl(p) if isinstance(p, str) else QUrl.fromLocalFile(p) for p in places])
    actions = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(QPointF(200, 200), actions, data, Qt.LeftButton, Qt.ShiftModifier)
        QApplication.sendEvent(window, event)
        assert event.isAccepted()
        # A move would make the file manager delete the original.
        assert event.dropAction() == Qt.DropAction.CopyAction


def shows(tray, name):
    return tray.icon().cacheKey() == icon(name).cacheKey()


def test_a_dropped_private_photo_opens_the_warning(app, qtbot, dialog_of, private_photo):
    assert shows(app.tray, "loading")
    drop(app.window, private_photo)  # Before the model is ready.
    dialog = dialog_of(app)
    shown = dialog.explanation
    assert shown.headline.text().startswith("This photo looks private: identity document")
    assert int(re.search(r"(\d+) of 100", shown.score.text())[1]) >= 50
    assert "passport" in shown.concrete.names
    assert "identification" in shown.abstract.names
    qtbot.waitUntil(lambda: shown.photo.image.width() >= 400, timeout=WAIT)
    assert shows(app.tray, "app")
    qtbot.keyClick(dialog, Qt.Key_Escape)
    assert not app.presenter.dialogs


def test_a_real_photo_has_both_kinds_of_tag_and_pointing_lights_up_a_face(
    app, dialog_of, wait, data
):
    drop(app.window, data / "photos" / "006f87bf928f9ba3.jpg")
    dialog = dialog_of(app)
    shown = dialog.explanation
    assert shown.headline.text().startswith("This photo looks private")
    assert shown.abstract.names
    wait(lambda: dialog.panel.copy)
    [face] = [each for each in shown.concrete.findChildren(QLabel) if each.text() == "face"]
    QApplication.sendEvent(face, QEvent(QEvent.Type.Enter))
    assert 0 < shown.photo.lit.area < 0.1
    QApplication.sendEvent(face, QEvent(QEvent.Type.Leave))
    assert shown.photo.lit is None


def test_the_part_that_warns_is_outlined(app, dialog_of, data):
    drop(app.window, data / "missed" / "part-four.jpg")
    assert dialog_of(app).explanation.photo.lit == pytest.approx((0.5, 0, 1, 0.5), abs=0.02)


def test_a_harmless_photo_is_listed_quietly_and_explains_on_request(
    app, qtbot, dialog_of, public_photo
):
    with qtbot.waitSignal(app.batches.finished, timeout=WAIT):
        drop(app.window, public_photo)
    assert not app.presenter.dialogs
    [entry] = app.batches.results.files
    assert not entry.thumbnail().isNull()
    assert app.window.tally.text() == "1 looks fine"
    app.window.list.setCurrentIndex(app.batches.results.index(0))
    qtbot.keyClick(app.window.list, Qt.Key_Return)
    assert dialog_of(app).explanation.headline.text() == "This photo looks fine"


def test_a_folder_gets_one_dialog(app, qtbot, dialog_of, private_photo, public_photo, tmp_path):
    (tmp_path / "video.mp4").write_bytes(b"?")
    (tmp_path / "notes.txt").write_text("words")
    drop(app.window, tmp_path)
    dialog = dialog_of(app)
    assert dialog.lead.text() == "3 files: 1 looks private, 1 looks fine, 1 not checked."
    assert "1 other file" in app.window.note.text()
    qtbot.keyClick(dialog.list, Qt.Key_Down)
    assert dialog.explanation.headline.text() == "This file was not checked"
    assert "Videos can't be checked" in dialog.explanation.cause.text()
    assert not dialog.explanation.score.isVisible()


def test_no_part_flashes_up_as_a_window(start_app, qapp, dialog_of, private_photo):
    class Spy(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Show and watched.isWidgetType() and watched.isWindow():
                shown.append(type(watched).__name__)
            return False

    shown, spy = [], Spy()
    qapp.installEventFilter(spy)
    try:
        app = start_app()
        drop(app.window, private_photo, private_photo)
        dialog_of(app)
    finally:
        qapp.removeEventFilter(spy)
    assert shown == ["Window", "WarningDialog"]


def test_pasting(app, qtbot, dialog_of, private_photo):
    QApplication.clipboard().setText("words")
    app.window.paste()
    assert "no picture" in app.window.note.text()
    QApplication.clipboard().setImage(QImage(str(private_photo)))
    app.window.paste()
    assert dialog_of(app).explanation.name.text() == "Pasted picture"
    QApplication.clipboard().clear()


def test_the_open_dialog(app, qtbot, dialog_of, private_photo):
    qtbot.mouseClick(app.window.open_button, Qt.LeftButton)
    chooser = app.window.findChild(QFileDialog)
    chooser.findChild(QLineEdit).setText(str(private_photo))
    chooser.accept()
    assert dialog_of(app).explanation.name.text() == "passport.jpg"


def test_a_link_is_not_fetched(app, hub):
    drop(app.window, f"{hub.url}/photo.jpg")
    assert "not checked" in app.window.note.text()
    assert hub.requests == app.batches.results.files == []


@pytest.mark.skipif(os.name != "posix", reason="Windows forbids such names")
def test_markup_in_a_name_stays_text(app, dialog_of, private_photo):
    drop(app.window, private_photo.rename(private_photo.with_name("<h1>&big.jpg")))
    dialog = dialog_of(app)
    assert dialog.explanation.name.text() == "<h1>&big.jpg"
    assert all(x.textFormat() == Qt.PlainText for x in dialog.findChildren(QLabel) if x.text())
    assert "&lt;h1&gt;" in app.batches.results.index(0).data(Qt.ToolTipRole)


def test_clearing_the_list_stops_a_scan(app, qtbot, private_photo, public_photo):
    drop(app.window, *[private_photo] * 50)
    qtbot.waitUntil(app.window.clear_button.isVisible, timeout=WAIT)
    app.window.clear_button.click()
    with qtbot.waitSignal(app.batches.finished, timeout=WAIT):
        drop(app.window, public_photo)
    assert app.window.tally.text() == "1 looks fine"
    assert not app.presenter.dialogs


def test_without_a_tray_closing_the_window_quits(app, qtbot):
    if app.tray.isSystemTrayAvailable():
        pytest.skip("this desktop has a tray")
    with qtbot.waitSignal(app.quit_wanted):
        app.window.close()


def test_a_model_that_cannot_load_is_shown(start_app, home, dialog_of, public_photo):
    SettingsFile(home).change(model="nowhere")
    app = start_app()
    drop(app.window, public_photo)
    assert "no classifier" in dialog_of(app).explanation.cause.text()
    assert shows(app.tray, "failed")
    assert app.window.banner.button.text() == "Try again"


def test_first_start_shows_sizes_survives_a_failure_and_then_checks(
    start_app, backbones, hub, qtbot, dialog_of, private_photo, tmp_path
):
    models = copy_models(backbones, tmp_path / "models")
    (models / "resnet50" / "model.safetensors").unlink()
    probe = models / "resnet50" / backbones["resnet50"].probe.name
    probe.unlink()
    app = start_app(models)
    banner = app.window.banner
    assert "ResNet-50: 102 MB" in banner.detail.text()
    assert banner.button.text() == "Download 102 MB"
    drop(app.window, private_photo)
    assert hub.requests == []

    banner.button.click()
    qtbot.waitUntil(lambda: banner.button.text() == "Try again", timeout=WAIT)
    assert "could not be downloaded" in banner.title.text()

    hub.body = backbones["resnet50"].weights.read_bytes()
    shutil.copy(backbones["resnet50"].probe, probe)  # Preparing is tested with the command.
    shares = []
    banner.progress.valueChanged.connect(shares.append)
    banner.button.click()
    assert dialog_of(app).explanation.headline.text().startswith("This photo looks private")
    assert max(shares) == 1000
    assert app.starter.readiness.state is State.READY
    assert banner.isHidden()
