"""The tray icon. Its shape, not only its colour, says loading, ready or failed."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QSystemTrayIcon

from privacy_guard.checking.checker import State
from privacy_guard.gui.look import APP_NAME, icon
from privacy_guard.gui.starter import Readiness

_ICONS = {State.LOADING: "loading", State.READY: "app", State.FAILED: "failed"}


class Tray(QSystemTrayIcon):
    open_wanted = Signal()
    connect_wanted = Signal()
    quit_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.menu = QMenu()
        self._state = self.menu.addAction("")
        self._state.setEnabled(False)
        self.menu.addSeparator()
        self.menu.addAction(f"Open {APP_NAME}").triggered.connect(self.open_wanted)
        self.menu.addAction("Connect a browser…").triggered.connect(self.connect_wanted)
        self.menu.addAction("Quit").triggered.connect(self.quit_wanted)
        self.setContextMenu(self.menu)
        self.activated.connect(self._clicked)

    def show_readiness(self, readiness: Readiness) -> None:
        # A failure's own words may hold a path, and are too long for a menu. The window has them.
        text = "Not checking photos" if readiness.state is State.FAILED else readiness.title
        if text != self._state.text():
            self.setIcon(icon(_ICONS[readiness.state]))
            self.setToolTip(f"{APP_NAME}: {text}")
            self._state.setText(text)

    def _clicked(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        if reason == QSystemTrayIcon.ActivationReason.Trigger:
            self.open_wanted.emit()
