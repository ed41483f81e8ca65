"""One photo as the interface holds it, in memory only."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray
from PySide6.QtGui import QImage, QImageWriter

from privacy_guard import wording
from privacy_guard.checking.jobs import Bitmap, Item
from privacy_guard.report import FindingKind, Report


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
    stand_in: Report | None = None
    """The report of a safe copy that was chosen in its place."""
    _thumbnail: bytes = b""

    @property
    def name(self) -> str:
        content = self.item.content
        return wording.printable(content.name if isinstance(content, Path) else self.item.name)

    @property
    def summary(self) -> str:
        if not self.outgoing:
            return "Waiting…"
        text = wording.printable(wording.summary(self.outgoing))
        return f"Safe copy. {text}" if self.stand_in else text

    @property
    def outgoing(self) -> Report | None:
        return self.stand_in or self.report

    @property
    def warns(self) -> bool:
        return self.outgoing is None or self.outgoing.warn

    @property
    def has_findings(self) -> bool:
        """Whether something warns that a copy can go without."""
        found = wording.warning_kinds(self.report) if self.report else []
        return any(kind is not FindingKind.CONCEPT for kind in found)

    def finish(self, report: Report, thumbnail: Bitmap | None) -> None:
        self.report = report
        # Compressed, a scan of 10,000 photos keeps tens of megabytes rather than hundreds.
        self._thumbnail = encoded(to_image(thumbnail), b"jpg") if thumbnail else b""

    def thumbnail(self) -> QImage:
        return QImage.fromData(QByteArray(self._thumbnail)) if self._thumbnail else QImage()


def tally_of(entries: Iterable[Entry]) -> str:
    return wording.tally(wording.shown_verdict(e.outgoing) for e in entries if e.outgoing)
