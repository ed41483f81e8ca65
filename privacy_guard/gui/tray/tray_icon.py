"""The tray icon. Its shape, not only its colour, tells the app's state."""

import sys

from PySide6.QtWidgets import QSystemTrayIcon

from privacy_guard.checking.status import State
from privacy_guard.gui.tray.menu import Menu, Overview
from privacy_guard.gui.widgets.look import APP_NAME, icon

_ICONS = {State.LOADING: "loading", State.READY: "app", State.FAILED: "failed"}


class Tray(QSystemTrayIcon):
    def __init__(self, menu: Menu) -> None:
        super().__init__()
        self._menu = menu
        self._shown = ("", "")
        self.setContextMenu(menu)
        self.activated.connect(self._clicked)
        self.messageClicked.connect(self._attend)

    def show_overview(self, overview: Overview) -> None:
        name = _ICONS[overview.readiness.state]
        if overview.pause:
            name = "paused"
        elif overview.is_guard_off:
            name = "failed"
        elif name == "app" and (overview.waiting or overview.has_problems):
            name = "attention"
        if (name, overview.text) != self._shown:
            self._shown = name, overview.text
            self.setIcon(icon(name))
            self.setToolTip(f"{APP_NAME}: {overview.text}")

    def notify(self, title: str, text: str) -> bool:
        """False if the desktop can't show it. Give no file names: desktops keep notifications."""
        if self.isSystemTrayAvailable() and self.supportsMessages():
            self.showMessage(title, text, icon("app"))
            return True
        return False

    def _clicked(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        # On macOS a click opens the menu, and is reported all the same.
        if reason == QSystemTrayIcon.ActivationReason.Trigger and sys.platform != "darwin":
            self._attend()

    def _attend(self) -> None:
        (self._menu.review if self._menu.review.isVisible() else self._menu.open_window).trigger()
