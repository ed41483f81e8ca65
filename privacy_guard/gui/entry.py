"""One photo as the interface holds it, in memory only."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray
from PySide6.QtGui import QImage, QImageWriter

from privacy_guard import wording
from privacy_guard.checking.jobs import Bitmap, Item
from privacy_guard.report import Report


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
class Entry:
    item: Item
    report: Report | None = None
    """None while the check is under way."""
    _thumbnail: bytes = b""

    @property
    def name(self) -> str:
        content = self.item.content
        return wording.printable(content.name if isinstance(content, Path) else self.item.name)

    @property
    def summary(self) -> str:
        return wording.printable(wording.summary(self.report)) if self.report else "Waiting…"

    @property
    def warns(self) -> bool:
        return self.report is None or self.report.warn

    def finish(self, report: Report, thumbnail: Bitmap | None) -> None:
        self.report = report
        # Compressed, a scan of 10,000 photos keeps tens of megabytes rather than hundreds.
        self._thumbnail = encoded(to_image(thumbnail), b"jpg") if thumbnail else b""

    def thumbnail(self) -> QImage:
        return QImage.fromData(QByteArray(self._thumbnail)) if self._thumbnail else QImage()


def tally_of(entries: Iterable[Entry]) -> str:
    return wording.tally(wording.shown_verdict(entry.report) for entry in entries if entry.report)
