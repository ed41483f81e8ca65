"""The "Connect a browser" window: the steps to pair one, and the list of those that are."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QLocale, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from privacy_guard import wording
from privacy_guard.browser.server import Browser, BrowserServer
from privacy_guard.desktop.extension import (
    FIREFOX_CAVEAT,
    LOADING_STEPS,
    default_folder,
    put_in_folder,
)
from privacy_guard.errors import GuardError
from privacy_guard.gui.widgets.look import label
from privacy_guard.gui.widgets.prompts import bring_up, choose_folder

_COPIED_MS = 2000


class _Copyable(QWidget):
    def __init__(self, name: str, text: str = "") -> None:
        super().__init__()
        self.field = QLineEdit(text, readOnly=True)
        self.field.setAccessibleName(name.capitalize())
        self.button = QPushButton("Copy")
        self.button.setAccessibleName(f"Copy the {name}")
        self.button.clicked.connect(self._copy)
        self.row = QHBoxLayout(self)
        self.row.setContentsMargins(0, 0, 0, 0)
        self.row.addWidget(self.field, 1)
        self.row.addWidget(self.button)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.field.text())
        self.button.setText("Copied")
        QTimer.singleShot(_COPIED_MS, self, lambda: self.button.setText("Copy"))


class _Trouble(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.title = label(bold=True)
        self.remedy = label()
        self.retry = QPushButton("&Try again")
        self.other_port = QPushButton("&Use another port")
        buttons = QHBoxLayout()
        buttons.addWidget(self.retry)
        buttons.addWidget(self.other_port)
        buttons.addStretch()
        layout = QVBoxLayout(self)
        layout.addWidget(self.title)
        layout.addWidget(self.remedy)
        layout.addLayout(buttons)

    def show_problem(self, problem: GuardError | None, listening: bool) -> None:
        self.setVisible(problem is not None)
        self.title.setText(problem.title if problem else "")
        self.remedy.setText(problem.remedy if problem else "")
        self.retry.setVisible(not listening)
        self.other_port.setVisible(not listening)


def _row_text(browser: Browser) -> str:
    state = "connected" if browser.connected else "not connected now"
    since = QLocale().toString(browser.since, "d MMM yyyy")  # type: ignore[call-overload]
    return f"{wording.printable(browser.name)}: {state}, added {since}"


class ConnectWindow(QWidget):
    def __init__(self, server: BrowserServer) -> None:
        super().__init__()
        self.setWindowTitle("Connect a browser")
        self._server = server
        self._folder = default_folder()
        self._problem: GuardError | None = None

        self.trouble = _Trouble()
        self.trouble.retry.clicked.connect(lambda: self._attempt(server.start))
        self.trouble.other_port.clicked.connect(lambda: self._attempt(server.move_to_free_port))
        self.folders: list[_Copyable] = []
        tabs = QTabWidget()
        tabs.setAccessibleName("Your browser")
        for browsers, (address, step) in LOADING_STEPS.items():
            tabs.addTab(self._loading_page(browsers, address, step), browsers)
        self.code = _Copyable("pairing code")
        self.code.field.setPlaceholderText("There is no code until the problem above is solved.")
        self.list = QListWidget()
        self.list.setAccessibleName("Your browsers")
        self.list.setSpacing(3)
        self.remove = QPushButton("&Remove")
        self.remove.setEnabled(False)
        self.list.currentRowChanged.connect(lambda row: self.remove.setEnabled(row >= 0))
        self.remove.clicked.connect(self._revoke)
        self.none_yet = label("None yet. Uploads aren’t checked until you connect one.")
        QShortcut(QKeySequence.StandardKey.Cancel, self).activated.connect(self.close)

        paired = QHBoxLayout()
        paired.addWidget(self.list, 1)
        paired.addWidget(self.remove, 0, Qt.AlignmentFlag.AlignTop)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(20, 12, 20, 20)
        layout.setSpacing(8)
        layout.addWidget(self.trouble)
        for heading, body in [
            ("1. Add the extension", tabs),
            ("2. Paste this code into the page that opens", self.code),
            ("Your browsers", self.none_yet),
        ]:
            layout.addSpacing(10)
            layout.addWidget(label(heading, scale=1.15, bold=True))
            layout.addWidget(body)
        layout.addLayout(paired, 1)
        layout.addStretch()
        self.resize(620, 460)

    def bring_up(self) -> None:
        self.save_extension(self._folder)
        bring_up(self)

    def save_extension(self, folder: Path) -> None:
        def save() -> None:
            self._folder = put_in_folder(folder)
            for shown in self.folders:
                shown.field.setText(str(self._folder))

        self._attempt(save)

    def refresh(self) -> None:
        self.trouble.show_problem(self._problem or self._server.problem, self._server.listening)
        self.code.setEnabled(self._server.listening)
        self.code.field.setText(self._server.pairing_code() if self._server.listening else "")

        chosen = self._chosen()
        browsers = self._server.browsers
        self.list.clear()
        for browser in browsers:
            row = QListWidgetItem(_row_text(browser), self.list)
            row.setData(Qt.ItemDataRole.UserRole, browser.id)
            if browser.id == chosen:
                self.list.setCurrentItem(row)
        self.none_yet.setVisible(not browsers)
        self.list.setVisible(bool(browsers))
        self.remove.setVisible(bool(browsers))

    def _loading_page(self, browsers: str, address: str, step: str) -> QWidget:
        folder = _Copyable("extension’s folder")
        elsewhere = QPushButton("Save elsewhere…")
        elsewhere.setToolTip("For a browser that can’t open this folder")
        elsewhere.clicked.connect(self._choose_folder)
        folder.row.insertWidget(1, elsewhere)
        self.folders.append(folder)
        page = QWidget()
        layout = QVBoxLayout(page)
        layout.addWidget(label("Paste this into the browser’s address bar:"))
        layout.addWidget(_Copyable("address", address))
        layout.addWidget(label(f"{step}:"))
        layout.addWidget(folder)
        if browsers == "Firefox":
            layout.addWidget(label(FIREFOX_CAVEAT))
        layout.addStretch()
        return page

    def _choose_folder(self) -> None:
        choose_folder(
            self,
            "Save the extension in",
            lambda parent: self.save_extension(parent / "privacy-guard-extension"),
        )

    def _chosen(self) -> str | None:
        row = self.list.currentItem()
        return row.data(Qt.ItemDataRole.UserRole) if row else None

    def _revoke(self) -> None:
        if chosen := self._chosen():
            self._attempt(lambda: self._server.revoke(chosen))

    def _attempt(self, action: Callable[[], None]) -> None:
        try:
            action()
            self._problem = None
        except GuardError as error:
            self._problem = error
        self.refresh()
