"""The tray app's wiring, start and stop."""

import signal

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QSystemTrayIcon

from privacy_guard.checking.checker import Checker, Status
from privacy_guard.checking.jobs import Config
from privacy_guard.gui.batches import Batches
from privacy_guard.gui.connect import ConnectWindow
from privacy_guard.gui.look import APP_NAME, icon
from privacy_guard.gui.presenter import Presenter
from privacy_guard.gui.starter import Readiness, Starter
from privacy_guard.gui.threads import MainThread
from privacy_guard.gui.tray import Tray
from privacy_guard.gui.window import Window
from privacy_guard.server.server import BrowserServer
from privacy_guard.sharing.review import UploadReviewer
from privacy_guard.store.pairings import Pairings


class App(QObject):
    quit_wanted = Signal()

    def __init__(self, config: Config) -> None:
        super().__init__()
        self._main = MainThread()
        self.checker = Checker(config, self._on_status)
        self.starter = Starter(self.checker, config)
        self.presenter = Presenter(self.checker, self._main)
        self.reviewer = UploadReviewer(self.checker, self.presenter.ask)
        self.batches = Batches(self.checker, self._main)
        self.window = Window(self.batches)
        self.tray = Tray()
        self.server = BrowserServer(self.reviewer, Pairings(), self._on_browsers_changed)
        self.connect_window = ConnectWindow(self.server)

        self.starter.changed.connect(self._show_readiness)
        self.batches.finished.connect(lambda batch: self.presenter.warn(batch, self.window))
        self.window.details_wanted.connect(lambda entry: self.presenter.explain(entry, self.window))
        self.window.banner.button.clicked.connect(self.starter.act)
        self.window.closed.connect(self._on_window_closed)
        self.window.quit_wanted.connect(self.quit_wanted)
        self.tray.open_wanted.connect(self.window.bring_up)
        self.window.connect_wanted.connect(self.connect_window.bring_up)
        self.tray.connect_wanted.connect(self.connect_window.bring_up)
        self.tray.quit_wanted.connect(self.quit_wanted)

    def start(self) -> None:
        self._show_readiness(self.starter.readiness)
        self.starter.start()
        self.tray.show()
        self.window.show()
        self.server.start()
        # Someone who relies on a browser has to hear that it can't reach us.
        if self.server.problem and (self.server.browsers or self.server.listening):
            self.connect_window.bring_up()

    def stop(self) -> None:
        # First, so that a page keeps its photo and offers to try again.
        self.server.stop()
        self.presenter.close_all()
        self.starter.stop()
        self.checker.stop()
        self.tray.hide()
        self.window.hide()
        self.connect_window.hide()

    def _on_browsers_changed(self) -> None:
        self._main.post(self.connect_window.refresh)

    def _on_status(self, status: Status) -> None:
        self._main.post(lambda: self.starter.show_status(status))

    def _show_readiness(self, readiness: Readiness) -> None:
        self.window.show_readiness(readiness)
        self.tray.show_readiness(readiness)
        self.server.set_state(readiness.state.value)

    def _on_window_closed(self) -> None:
        # Asked now, not at start: a tray may appear or go at any time.
        if not QSystemTrayIcon.isSystemTrayAvailable():
            self.quit_wanted.emit()


def run(config: Config) -> int:
    qt = QApplication(["privacy-guard"])
    qt.setApplicationName(APP_NAME)
    qt.setWindowIcon(icon("app"))
    qt.setQuitOnLastWindowClosed(False)
    # Python's own Ctrl+C handler never runs while Qt waits. The worker ends when we do.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    app = App(config)
    app.quit_wanted.connect(qt.exit)
    app.start()
    try:
        return qt.exec()
    finally:
        app.stop()
