"""Put a safe copy on the disk or the clipboard. The slow parts run off the main thread."""

import threading
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QFileDialog, QWidget

from privacy_guard.checking.results import SafeCopy
from privacy_guard.errors import GuardError, presentable
from privacy_guard.guard import Guard
from privacy_guard.gui.widgets.intake import path_of
from privacy_guard.gui.widgets.listed_file import encoded, to_image
from privacy_guard.gui.widgets.prompts import file_chooser
from privacy_guard.gui.widgets.threads import MainThread
from privacy_guard.media.source import Source
from privacy_guard.store.staging import with_true_suffix, write_copy

_CLIPBOARD_SIDE = 8192


def choose_file(parent: QWidget, name: str, then: Callable[[Path], object]) -> None:
    chooser = file_chooser(parent, "Save the safe copy", QFileDialog.FileMode.AnyFile)
    chooser.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    chooser.setOption(QFileDialog.Option.DontConfirmOverwrite)
    chooser.selectFile(name)
    chooser.accepted.connect(lambda: then(path_of(chooser.selectedUrls()[0])))
    chooser.open()


def save(
    copy: SafeCopy, target: Path, main: MainThread, then: Callable[[Path | GuardError], object]
) -> None:
    """A name that is taken gets a number, so no original can be written over."""

    def write() -> None:
        result: Path | GuardError
        try:
            result = write_copy(with_true_suffix(target, copy.suffix), copy.data)
        except Exception as error:  # A thread that died would leave a batch waiting for ever.
            result = presentable(error, "unexpected")
        main.post(lambda: then(result))

    threading.Thread(target=write, name="save").start()


def to_clipboard(
    copy: SafeCopy, guard: Guard, main: MainThread, then: Callable[[bool], object]
) -> None:
    """As pixels and as PNG, which is all that most programs will paste."""
    preview = guard.submit_preview(Source("copy", copy.data), 0, _CLIPBOARD_SIDE)

    def offer(image: QImage, png: bytes) -> None:
        data = QMimeData()
        data.setImageData(image)
        # Left to Qt, the PNG would be made on the main thread at each paste.
        data.setData("image/png", png)
        data.setData(copy.media_type, copy.data)
        QGuiApplication.clipboard().setMimeData(data)
        then(True)

    def encode() -> None:
        if preview.cancelled() or not (bitmap := preview.result()):
            main.post(lambda: then(False))
            return
        image = to_image(bitmap)
        png = copy.data if copy.media_type == "image/png" else encoded(image, b"png")
        main.post(lambda: offer(image, png))

    thread = threading.Thread(target=encode, name="clipboard", daemon=True)
    preview.add_done_callback(lambda _: thread.start())
