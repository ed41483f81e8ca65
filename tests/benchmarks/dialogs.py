"""The interface's longest stall at each step from a warning to a safe copy.

python -m tests.benchmarks.dialogs

A stall is the time between two ticks of a 5 ms timer. The CPU figure is what the whole app used in
that time, worker aside, and is the one to trust on a busy machine.
"""

import itertools
import os
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from privacy_guard import paths
from privacy_guard.app import App
from privacy_guard.checking.jobs import Checked
from privacy_guard.gui import exporting
from privacy_guard.report import Box, Report, Verdict
from privacy_guard.sharing.upload import Photo, Upload
from tests import pictures
from tests.folders import located

LINES = [Box(x / 10, y / 50, (x + 0.9) / 10, (y + 0.8) / 50) for x in range(10) for y in range(50)]


def run_until(condition=lambda: True):
    loop = QEventLoop()
    while True:
        QTimer.singleShot(20, loop.quit)
        loop.exec()
        if condition():
            return


@contextmanager
def step(name):
    ticks, timer = [], QTimer(interval=5)
    timer.timeout.connect(lambda: ticks.append((time.perf_counter(), time.process_time())))
    timer.start()
    run_until()
    yield
    run_until()
    timer.stop()
    gaps = [(b[0] - a[0], b[1] - a[1]) for a, b in itertools.pairwise(ticks)]
    clock, cpu = (max(column) * 1e3 for column in zip(*gaps, strict=True))
    print(f"{name:32} {clock:4.0f} ms by the clock, {cpu:4.0f} ms of CPU")


def measure(app, folder):
    photo = Photo("a.jpg", located(pictures.temple().resize((4000, 3000))))
    with step("Warning and copy, 12 MP"):
        app.reviewer.review(Upload("https://shop.example", (photo,)), lambda: None)
        run_until(lambda: app.presenter.dialogs and app.presenter.dialogs[0].panel.copy)
    dialog = app.presenter.dialogs[0]
    panel = dialog.panel
    with step("Opening the editor"):
        editor = panel.drafts.edit(panel.entry, dialog)
        run_until(lambda: editor.searched)
    with step("500 lines of text"):
        editor.show_search(Checked(Report("a", Verdict.PUBLIC), lines=tuple(LINES)))
    with step("Dragging"):
        QTest.mousePress(editor.canvas, Qt.LeftButton, pos=QPoint(50, 50))
        for offset in range(60, 300, 10):
            QTest.mouseMove(editor.canvas, QPoint(offset, offset))
            run_until()
        QTest.mouseRelease(editor.canvas, Qt.LeftButton, pos=QPoint(300, 300))
    with step("Zooming"):
        while editor.closer.isEnabled():
            editor.closer.click()
            run_until()
    with step("Making the copy"):
        editor.accept()
        run_until(lambda: panel.copy)
    with step("Copying to the clipboard"):
        panel.to_clipboard.click()
        run_until(lambda: panel.status.text() == "On the clipboard")
    with step("Saving"):
        saved = []
        exporting.save(panel.copy, folder / "a.jpg", panel.drafts.main, saved.append)
        run_until(lambda: saved)
    QApplication.clipboard().clear()


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ["PRIVACY_GUARD_MODELS"] = str(paths.models_dir())
    qt = QApplication([])  # noqa: F841 (must outlive the widgets)
    with tempfile.TemporaryDirectory() as top:
        os.environ["PRIVACY_GUARD_HOME"] = top
        app = App(paths.models_dir())
        app.start()
        run_until()
        measure(app, Path(top))
        app.stop()


if __name__ == "__main__":
    main()
