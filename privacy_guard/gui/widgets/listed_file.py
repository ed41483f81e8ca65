"""One file in a list or a dialog. It is held in memory only."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray
from PySide6.QtGui import QImage, QImageWriter

from privacy_guard import wording
from privacy_guard.checking.results import Bitmap, Checked
from privacy_guard.media.source import Source
from privacy_guard.report import Report
from privacy_guard.sharing.covers import copy_would_help


def to_image(bitmap: Bitmap) -> QImage:
    row = 3 * bitmap.width
    return QImage(bitmap.rgb, bitmap.width, bitmap.height, row, QImage.Format.Format_RGB888).copy()


def encoded(image: QImage, format_name: bytes) -> bytes:
    buffer = QBuffer()
    writer = QImageWriter(buffer, format_name)
    writer.setQuality(85)
    writer.write(image)
    return bytes(buffer.data().data())


@dataclass(eq=False)
class ListedFile:
    source: Source
    checked: Checked | None = None
    """None while the check is under way."""
    stand_in: Report | None = None
    """The report of a safe copy that was chosen in its place."""
    _thumbnail: bytes = b""

    @classmethod
    def of(cls, checked: Checked) -> ListedFile:
        file = cls(checked.source)
        file.finish(checked)
        return file

    @property
    def report(self) -> Report | None:
        return self.checked.report if self.checked else None

    @property
    def name(self) -> str:
        content = self.source.content
        return wording.printable(content.name if isinstance(content, Path) else self.source.name)

    @property
    def summary(self) -> str:
        if not self.shown_report:
            return "Waiting…"
        text = wording.printable(wording.summary(self.shown_report))
        return f"Safe copy. {text}" if self.stand_in else text

    @property
    def shown_report(self) -> Report | None:
        return self.stand_in or self.report

    @property
    def warns(self) -> bool:
        return self.shown_report is None or self.shown_report.warn

    @property
    def copy_would_help(self) -> bool:
        return self.report is not None and copy_would_help(self.report)

    def finish(self, checked: Checked) -> None:
        thumbnail = checked.thumbnail
        self.source, self.checked = checked.source, replace(checked, thumbnail=None)
        # Compressed, a scan of 10,000 photos keeps tens of megabytes rather than hundreds.
        self._thumbnail = encoded(to_image(thumbnail), b"jpg") if thumbnail else b""

    def thumbnail(self) -> QImage:
        return QImage.fromData(QByteArray(self._thumbnail)) if self._thumbnail else QImage()


def tally_of(files: Iterable[ListedFile]) -> str:
    return wording.tally(wording.shown_verdict(e.shown_report) for e in files if e.shown_report)
