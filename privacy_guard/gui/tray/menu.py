"""The app's menu. The tray shows it, and so does the window, since there may be no tray."""

from dataclasses import dataclass

from PySide6.QtWidgets import QMenu

from privacy_guard import wording
from privacy_guard.checking.status import State
from privacy_guard.gui.tray.starter import Readiness
from privacy_guard.gui.widgets.look import APP_NAME


@dataclass(frozen=True)
class Overview:
    readiness: Readiness
    pause: str
    """Empty unless paused."""
    waiting: int
    has_problems: bool
    is_guard_off: bool
    """Whether a fault has switched off something that the person chose."""

    @property
    def text(self) -> str:
        # A failure's own words may hold a path, and are too long for a menu. The window has them.
        if self.readiness.state is State.FAILED:
            return self.pause or "Not checking photos"
        return self.pause or (
            "Some protection is off" if self.is_guard_off else self.readiness.title
        )

    @property
    def review_text(self) -> str:
        return f"Review {wording.count(self.waiting, 'file')}…"


class Menu(QMenu):
    def __init__(self) -> None:
        super().__init__()
        self.state = self.addAction("")
        self.state.setEnabled(False)
        self.addSeparator()
        self.review = self.addAction("")
        self.open_window = self.addAction(f"Open {APP_NAME}")
        self.clipboard = self.addAction("Check the clipboard")
        self.recent = self.addAction("Recent checks…")
        self.addSeparator()
        self.pause_hour = self.addAction("Pause for an hour")
        self.pause = self.addAction("Pause until resumed")
        self.resume = self.addAction("Resume")
        self.addSeparator()
        self.browser = self.addAction("Connect a browser…")
        self.status = self.addAction("Status…")
        self.settings = self.addAction("Settings…")
        self.quit = self.addAction("Quit")

    def show_overview(self, overview: Overview) -> None:
        self.state.setText(overview.text)
        self.review.setText(overview.review_text)
        self.review.setVisible(overview.waiting > 0)
        self.pause_hour.setVisible(not overview.pause)
        self.pause.setVisible(not overview.pause)
        self.resume.setVisible(bool(overview.pause))
