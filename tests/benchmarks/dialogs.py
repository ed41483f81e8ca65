"""The interface's longest stall at each step from a warning to a safe copy."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from privacy_guard import paths
from privacy_guard.app import App
from privacy_guard.browser.uploads import Upload
from privacy_guard.checking.results import Checked
from privacy_guard.gui.warning import exporting
from privacy_guard.media.source import Source
from privacy_guard.report import Box, Cover, Report, Verdict
from tests import pictures
from tests.benchmarks.timing import run_until, stalls
from tests.samples import located

LINES = [Box(x / 10, y / 50, (x + 0.9) / 10, (y + 0.8) / 50) for x in range(10) for y in range(50)]


def measure(app, folder):
    photo = Source("a.jpg", located(pictures.temple().resize((4000, 3000))))
    with stalls("Warning and copy, 12 MP"):
        app.reviewer.review(Upload("https://shop.example", (photo,)), lambda: None)
        run_until(lambda: app.presenter.dialogs and app.presenter.dialogs[0].panel.copy)
    dialog = app.presenter.dialogs[0]
    panel = dialog.panel
    with stalls("Opening the editor"):
        editor = panel.drafts.edit(panel.file, dialog)
        run_until(lambda: editor.searched)
    with stalls("500 lines of text"):
        editor.show_search(
            Checked(photo, Report("a", Verdict.PUBLIC), lines=tuple(map(Cover, LINES)))
        )
    with stalls("Dragging"):
        QTest.mousePress(editor.canvas, Qt.LeftButton, pos=QPoint(50, 50))
        for offset in range(60, 300, 10):
            QTest.mouseMove(editor.canvas, QPoint(offset, offset))
            run_until()
        QTest.mouseRelease(editor.canvas, Qt.LeftButton, pos=QPoint(300, 300))
    with stalls("Zooming"):
        while editor.closer.isEnabled():
            editor.closer.click()
            run_until()
    with stalls("Making the copy"):
        editor.accept()
        run_until(lambda: panel.copy)
    with stalls("Copying to the clipboard"):
        panel.to_clipboard.click()
        run_until(lambda: panel.status.text() == "On the clipboard")
    with stalls("Saving"):
        saved = []
        exporting.save(panel.copy, folder / "a.jpg", panel.drafts.main, saved.append)
        run_until(lambda: saved)
    QApplication.clipboard().clear()


def main(top):
    app = App(paths.models_dir())
    app.start()
    run_until()
    measure(app, top)
    app.stop()
