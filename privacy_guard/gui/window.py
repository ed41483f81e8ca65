"""The main window: a place to drop photos, and the list of what was checked."""

from pathlib import Path

from PySide6.QtCore import QMimeData, QModelIndex, QStandardPaths, Qt, Signal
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
    QStackedLayout,
    QVBoxLayout,
    QWidget,
)

from privacy_guard import wording
from privacy_guard.gui.banner import Banner
from privacy_guard.gui.batches import Batches
from privacy_guard.gui.entry import Entry
from privacy_guard.gui.intake import paths_in, picture_in
from privacy_guard.gui.look import APP_NAME, faded, icon, label
from privacy_guard.gui.results import ResultList
from privacy_guard.gui.starter import Readiness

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
    connect_wanted = Signal()
    quit_wanted = Signal()
    details_wanted = Signal(Entry)

    def __init__(self, batches: Batches) -> None:
        super().__init__()
        self.setWindowTitle(APP_NAME)
        self.setAcceptDrops(True)
        self.resize(640, 560)
        self._batches = batches
        self.banner = Banner()
        self.list = ResultList(batches.results, "Checked photos")
        self.list.activated.connect(self._activate)
        self.note = label()
        self.state = label()
        self.tally = label()
        self.tally.setWordWrap(False)

        self.toolbar = QHBoxLayout()
        self.open_button = self.add_button("&Open photos…")
        self.open_button.clicked.connect(self.choose_files)
        self.add_button("Open a &folder…").clicked.connect(self._choose_folder)
        self.add_button("&Paste").clicked.connect(self.paste)
        self.toolbar.addStretch()
        self.connect_button = self.add_button("Connect a &browser…")
        self.connect_button.clicked.connect(self.connect_wanted)
        self.clear_button = self.add_button("C&lear list")
        self.clear_button.clicked.connect(batches.clear)
        keys = QKeySequence.StandardKey
        QShortcut(keys.Open, self).activated.connect(self.choose_files)
        QShortcut(keys.Paste, self).activated.connect(self.paste)
        QShortcut(keys.Close, self).activated.connect(self.close)
        QShortcut(QKeySequence("Ctrl+Q"), self).activated.connect(self.quit_wanted)

        self._pages = QStackedLayout()
        self._pages.addWidget(_DropZone())
        self._pages.addWidget(self.list)
        footer = QHBoxLayout()
        footer.addWidget(self.state, 1)
        footer.addWidget(self.tally)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(16, 16, 16, 12)
        layout.setSpacing(12)
        layout.addWidget(self.banner)
        layout.addLayout(self.toolbar)
        layout.addLayout(self._pages, 1)
        layout.addWidget(self.note)
        layout.addLayout(footer)

        batches.results.changed.connect(self._show_results)
        batches.results.rowsInserted.connect(self.list.scrollToTop)
        batches.noted.connect(self._show_note)
        self._show_results()
        self._show_note("")

    def add_button(self, text: str) -> QPushButton:
        button = QPushButton(text)
        self.toolbar.addWidget(button)
        return button

    def bring_up(self) -> None:
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()
        self.activateWindow()

    def show_readiness(self, readiness: Readiness) -> None:
        self.banner.show_readiness(readiness)
        self.state.setText("Photos wait until the model is ready." if readiness.action else "")
        if self.banner.isHidden():
            self.state.setText(readiness.title)

    def choose_files(self) -> None:
        patterns = " ".join(f"*.{suffix} *.{suffix.upper()}" for suffix in _SUFFIXES)
        chooser = self._chooser("Check photos", QFileDialog.FileMode.ExistingFiles)
        chooser.setOption(QFileDialog.Option.HideNameFilterDetails)
        chooser.setNameFilters([f"Photos ({patterns})", "All files (*)"])
        chooser.open()

    def paste(self) -> None:
        data = QGuiApplication.clipboard().mimeData()
        if not (data and self._take(data, "Pasted picture")):
            self._show_note("There is no picture or file on the clipboard.")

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
        elif item := picture_in(data, name):
            self._batches.check_items([item])
        else:
            return False
        return True

    def _choose_folder(self) -> None:
        self._chooser("Check a folder", QFileDialog.FileMode.Directory).open()

    def _chooser(self, title: str, mode: QFileDialog.FileMode) -> QFileDialog:
        start = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.PicturesLocation)
        chooser = QFileDialog(self, title, start if Path(start).is_dir() else str(Path.home()))
        chooser.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        chooser.setFileMode(mode)
        chooser.filesSelected.connect(lambda files: self._batches.check_paths([*map(Path, files)]))
        return chooser

    def _activate(self, index: QModelIndex) -> None:
        entry = self._batches.results.entries[index.row()]
        if entry.report:
            self.details_wanted.emit(entry)

    def _show_note(self, text: str) -> None:
        self.note.setText(text)
        self.note.setVisible(bool(text))

    def _show_results(self) -> None:
        entries = self._batches.results.entries
        verdicts = [entry.report.verdict for entry in entries if entry.report]
        waiting = len(entries) - len(verdicts)
        parts = [wording.tally(verdicts), f"{waiting:,} waiting" if waiting else ""]
        self.tally.setText(", ".join(filter(None, parts)))
        self.clear_button.setEnabled(bool(entries))
        self._pages.setCurrentIndex(1 if entries else 0)


def _accept_as_copy(event: QDropEvent) -> None:
    # Accepting a proposed move would tell the file manager to delete the original.
    event.setDropAction(Qt.DropAction.CopyAction)
    event.accept()
