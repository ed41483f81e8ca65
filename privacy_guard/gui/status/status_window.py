"""The status page: what `doctor` examines, with what only the running app knows."""

import threading
from collections.abc import Callable, Sequence

import psutil
from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from privacy_guard import __version__, wording
from privacy_guard.browser.server import BrowserServer
from privacy_guard.checking.status import State, Status
from privacy_guard.errors import SetupNeededError
from privacy_guard.guard import Guard
from privacy_guard.gui.tray.pause import Pause
from privacy_guard.gui.tray.starter import Starter
from privacy_guard.gui.widgets.look import APP_NAME, icon, label
from privacy_guard.gui.widgets.threads import MainThread
from privacy_guard.health.checks import Facts, Topic, conclusion, examine
from privacy_guard.health.diagnosis import Level, Line

_MARKS = {
    Level.FINE: ("public", "Fine"),
    Level.NOTE: ("note", "Note"),
    Level.FAULT: ("failed", "Problem"),
}


def live_facts(guard: Guard, starter: Starter, server: BrowserServer, pause: Pause) -> Facts:
    status, profile = guard.status, guard.profile
    if starter.readiness.state is State.FAILED and not status.error:  # It waits for set-up.
        status = Status(State.FAILED, error=SetupNeededError("models_not_set_up"))
    paused = pause.text if pause.is_on else ""
    problem = server.problem if server.listening else None  # The socket has its own line.
    return Facts(
        profile.folder, profile.settings, status, psutil.Process(), paused, server.browsers, problem
    )


class StatusWindow(QDialog):
    def __init__(self, main: MainThread, facts: Callable[[], Facts]) -> None:
        super().__init__()
        self.setWindowTitle(f"Status – {APP_NAME}")
        self.resize(660, 460)
        self._main, self._facts = main, facts
        self._busy = self._stale = False
        self.topics: list[Topic] = []
        self.heading = label(scale=1.3, bold=True)
        self._page = QScrollArea(widgetResizable=True)
        self._page.setAccessibleName("Results")
        self._page.setBackgroundRole(self.palette().ColorRole.Base)
        buttons = QDialogButtonBox()
        self.again = buttons.addButton("Check &again", QDialogButtonBox.ButtonRole.ActionRole)
        self.again.clicked.connect(self._check_again)
        close = buttons.addButton("Close", QDialogButtonBox.ButtonRole.RejectRole)
        buttons.rejected.connect(self.reject)

        footer = QHBoxLayout()
        footer.addWidget(label(f"Version {__version__}"), 1)
        footer.addWidget(buttons)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(20, 16, 20, 16)
        layout.setSpacing(12)
        layout.addWidget(self.heading)
        layout.addWidget(self._page, 1)
        layout.addLayout(footer)
        close.setDefault(True)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._check_again()

    def refresh(self) -> None:
        """Call it on any change. It costs nothing while the page is hidden."""
        self._stale = self._busy
        if self._busy or not self.isVisible():
            return
        self._busy = True
        facts = self._facts()

        def work() -> None:
            topics = examine(facts)
            self._main.post(lambda: self._show(topics))

        threading.Thread(target=work, name="status", daemon=True).start()

    def _check_again(self) -> None:
        self.heading.setText("Checking…")
        self.refresh()

    def _show(self, topics: list[Topic]) -> None:
        self._busy = False
        self.heading.setText(conclusion(topics))
        if topics != self.topics:
            self.topics = topics
            self._page.setWidget(_table(topics))
        if self._stale:
            self.refresh()


def _table(topics: Sequence[Topic]) -> QWidget:
    page = QWidget()
    grid = QGridLayout(page)
    grid.setContentsMargins(16, 14, 16, 14)
    grid.setSpacing(10)
    grid.setColumnStretch(2, 1)
    top = Qt.AlignmentFlag.AlignTop
    for topic in sorted(topics, key=lambda topic: topic.level is not Level.FAULT):
        name = label(topic.name, bold=True)
        name.setWordWrap(False)
        grid.addWidget(name, grid.rowCount(), 0, top)
        for row, line in enumerate(topic.lines, grid.rowCount() - 1):
            picture, meaning = _MARKS[line.level]
            mark = QLabel()
            mark.setPixmap(icon(picture).pixmap(name.fontMetrics().height() + 2))
            mark.setAccessibleName(meaning)
            mark.setToolTip(meaning)
            grid.addWidget(mark, row, 1, top)
            grid.addWidget(_words(line), row, 2)
    grid.setRowStretch(grid.rowCount(), 1)
    return page


def _words(line: Line) -> QLabel:
    words = label("\n".join(wording.printable(part) for part in (line.text, line.remedy) if part))
    words.setAlignment(Qt.AlignmentFlag.AlignTop)
    words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return words
