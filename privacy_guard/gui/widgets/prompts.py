"""Small steps that several windows take. None of them blocks."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from privacy_guard import wording
from privacy_guard.gui.widgets.intake import path_of
from privacy_guard.gui.widgets.look import APP_NAME


def bring_up(window: QWidget) -> None:
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.show()
    window.raise_()
    window.activateWindow()


def file_chooser(parent: QWidget, title: str, mode: QFileDialog.FileMode) -> QFileDialog:
    start = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.PicturesLocation)
    chooser = QFileDialog(parent, title, start if Path(start).is_dir() else str(Path.home()))
    chooser.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    chooser.setFileMode(mode)
    return chooser


def choose_folder(parent: QWidget, title: str, then: Callable[[Path], object]) -> None:
    chooser = file_chooser(parent, title, QFileDialog.FileMode.Directory)
    chooser.setOption(QFileDialog.Option.ShowDirsOnly)
    chooser.accepted.connect(lambda: then(path_of(chooser.selectedUrls()[0])))
    chooser.open()


def confirm(parent: QWidget, text: str, yes: str, no: str, then: Callable[[], object]) -> None:
    box = QMessageBox(parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setWindowTitle(APP_NAME)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(wording.printable(text))
    box.addButton(yes, QMessageBox.ButtonRole.AcceptRole).clicked.connect(lambda: then())
    box.setDefaultButton(box.addButton(no, QMessageBox.ButtonRole.RejectRole))
    box.open()


def show_folder(folder: Path) -> None:
    QDesktopServices.openUrl(QUrl(folder.absolute().as_uri()))
