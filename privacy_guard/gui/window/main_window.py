"""The main window: a place to drop photos, and the list of what was checked."""

from PySide6.QtCore import QEvent, QMimeData, QModelIndex, Qt, QTimer, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QPalette,
    QPen,
    QShortcut,
)
from PySide6.QtWidgets import (
    QFileDialog,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from privacy_guard.gui.tray.menu import Menu, Overview
from privacy_guard.gui.widgets.intake import path_of, paths_in, picture_in
from privacy_guard.gui.widgets.listed_file import ListedFile, tally_of
from privacy_guard.gui.widgets.look import APP_NAME, faded, icon, label
from privacy_guard.gui.widgets.prompts import choose_folder, file_chooser
from privacy_guard.gui.widgets.result_list import ResultList
from privacy_guard.gui.window.banner import Banner
from privacy_guard.gui.window.batches import Batches

_SUFFIXES = ("jpg", "jpeg", "png", "webp", "heic", "heif", "avif", "gif", "tif", "tiff", "bmp")


class _DropZone(QWidget):
    def __init__(self) -> None:
        super().__init__()
        picture = QLabel()
        picture.setPixmap(icon("app").pixmap(64))
        title = label("Drop photos or folders here", scale=1.4, bold=True)
        hint = label("You can also paste a picture. Nothing leaves this computer.")
        layout = QVBoxLayout(self)
        layout.setSpacing(10)
        layout.addStretch()
        for widget in (picture, title, hint):
            widget.setAlignment(Qt.AlignmentFlag.AlignCenter)
            layout.addWidget(widget)
        layout.addStretch()

    def paintEvent(self, event: QPaintEvent) -> None:
        colour = faded(self.palette().color(QPalette.ColorRole.WindowText), 0.3)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(colour, 2, Qt.PenStyle.DashLine))
            painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), 10, 10)


class Window(QWidget):
    closed = Signal()
    details_wanted = Signal(ListedFile)
    _paste_wanted = False

    def __init__(self, batches: Batches, menu: Menu) -> None:
        super().__init__()
        self.setWindowTitle(APP_NAME)
        self.setAcceptDrops(True)
        self.resize(640, 560)
        self._batches = batches
        self.banner = Banner()
        self.problems = Banner()
        self.list = ResultList(batches.results, "Checked photos")
        self.list.activated.connect(self._activate)
        self.note = label()
        self.state = label()
        self.tally = label()
        self.tally.setWordWrap(False)

        self._toolbar = QHBoxLayout()
        self.open_button = self._add_button("&Open photos…")
        self.open_button.clicked.connect(self.choose_files)
        self._add_button("Open a &folder…").clicked.connect(self._choose_folder)
        self._add_button("&Paste").clicked.connect(self.paste)
        self._toolbar.addStretch()
        self.connect_button = self._add_button("Connect a &browser…")
        self.connect_button.clicked.connect(menu.browser.trigger)
        self._add_button("&More").setMenu(menu)
        self.review_button = QPushButton(icon("private"), "")
        self.review_button.clicked.connect(menu.review.trigger)
        self.clear_button = QPushButton("C&lear list")
        self.clear_button.clicked.connect(batches.clear)
        keys = QKeySequence.StandardKey
        QShortcut(keys.Open, self).activated.connect(self.choose_files)
        QShortcut(keys.Paste, self).activated.connect(self.paste)
        QShortcut(keys.Close, self).activated.connect(self.close)
        QShortcut(QKeySequence("Ctrl+Q"), self).activated.connect(menu.quit.trigger)

        self._pages = QStackedWidget()
        self._pages.addWidget(_DropZone())
        self._pages.addWidget(self.list)
        footer = QHBoxLayout()
        footer.addWidget(self.state, 1)
        footer.addWidget(self.tally)
        footer.addWidget(self.clear_button)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(16, 16, 16, 12)
        layout.setSpacing(12)
        layout.addWidget(self.banner)
        layout.addWidget(self.problems)
        layout.addLayout(self._toolbar)
        layout.addWidget(self.review_button)
        layout.addWidget(self._pages, 1)
        layout.addWidget(self.note)
        layout.addLayout(footer)

        batches.results.changed.connect(self._show_results)
        batches.results.rowsInserted.connect(self.list.scrollToTop)
        batches.noted.connect(self._show_note)
        self._show_results()
        self._show_note("")

    def _add_button(self, text: str) -> QPushButton:
        button = QPushButton(text)
        self._toolbar.addWidget(button)
        return button

    def show_overview(self, overview: Overview) -> None:
        readiness = overview.readiness
        self.banner.show_readiness(readiness)
        if overview.pause:
            self.state.setText(overview.pause)
        elif readiness.action:
            self.state.setText("Photos wait until the model is ready.")
        else:
            self.state.setText(overview.text)
        self.review_button.setText(overview.review_text)
        self.review_button.setVisible(overview.waiting > 0)

    def choose_files(self) -> None:
        patterns = " ".join(f"*.{suffix} *.{suffix.upper()}" for suffix in _SUFFIXES)
        chooser = file_chooser(self, "Check photos", QFileDialog.FileMode.ExistingFiles)
        chooser.setOption(QFileDialog.Option.HideNameFilterDetails)
        chooser.setNameFilters([f"Photos ({patterns})", "All files (*)"])
        chooser.accepted.connect(
            lambda: self._batches.check_paths([*map(path_of, chooser.selectedUrls())])
        )
        chooser.open()

    def paste(self) -> None:
        data = QGuiApplication.clipboard().mimeData()
        if not (data and self._take(data, "Pasted picture")):
            self._show_note("There is no picture or file on the clipboard.")

    def paste_in_focus(self) -> None:
        """Wayland shows the clipboard only to the window that has the focus, and a moment late."""
        if QGuiApplication.platformName().startswith("wayland") and not self.isActiveWindow():
            self._paste_wanted = True
            self._show_note("Click this window to check the clipboard.")
        else:
            self.paste()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if self._paste_wanted and self.isActiveWindow():
            self._paste_wanted = False
            QTimer.singleShot(200, self, self.paste)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        if data.hasUrls() or data.hasImage():
            _accept_as_copy(event)

    def dragMoveEvent(self, event: QDropEvent) -> None:
        _accept_as_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        _accept_as_copy(event)
        if not self._take(event.mimeData(), "Dropped picture"):
            self._show_note("A link was not checked. Save or copy the picture, then try again.")

    def closeEvent(self, event: QCloseEvent) -> None:
        super().closeEvent(event)
        self.closed.emit()

    def _take(self, data: QMimeData, name: str) -> bool:
        if paths := paths_in(data):
            self._batches.check_paths(paths)
        elif source := picture_in(data, name):
            self._batches.check_sources([source])
        else:
            return False
        return True

    def _choose_folder(self) -> None:
        choose_folder(self, "Check a folder", lambda folder: self._batches.check_paths([folder]))

    def _activate(self, index: QModelIndex) -> None:
        file = self._batches.results.files[index.row()]
        if file.report:
            self.details_wanted.emit(file)

    def _show_note(self, text: str) -> None:
        self.note.setText(text)
        self.note.setVisible(bool(text))

    def _show_results(self) -> None:
        files = self._batches.results.files
        waiting = sum(file.report is None for file in files)
        parts = [tally_of(files), f"{waiting:,} waiting" if waiting else ""]
        self.tally.setText(", ".join(filter(None, parts)))
        self.clear_button.setVisible(bool(files))
        self._pages.setCurrentIndex(1 if files else 0)


def _accept_as_copy(event: QDropEvent) -> None:
    # Accepting a proposed move would tell the file manager to delete the original.
    event.setDropAction(Qt.DropAction.CopyAction)
    event.accept()
