"""One photo with its verdict, its findings, its score and the tags that explain it."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPaintEvent, QPalette, QPen
from PySide6.QtWidgets import QHBoxLayout, QLabel, QSizePolicy, QVBoxLayout, QWidget

from privacy_guard import wording
from privacy_guard.gui.warning.finding_list import FindingList
from privacy_guard.gui.widgets.listed_file import ListedFile
from privacy_guard.gui.widgets.look import (
    PRIVATE_COLOUR,
    PUBLIC_COLOUR,
    Meter,
    faded,
    icon,
    label,
    outline,
    rect_of,
)
from privacy_guard.report import THRESHOLD, Because, Box, Report, Tag, Verdict

PHOTO_SIDE = 320
_TAGS_BESIDE_FINDINGS = 3


class PhotoView(QWidget):
    def __init__(self, side: int = PHOTO_SIDE) -> None:
        super().__init__()
        self.image = QImage()
        self.marks: Sequence[Box] = ()
        self.lit: Box | None = None
        self._side, self._absent = side, ""
        self.setMinimumSize(self.sizeHint() * 0.8)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def sizeHint(self) -> QSize:
        return QSize(self._side, self._side)

    def show_image(self, image: QImage, absent: str = "No preview") -> None:
        self.image, self._absent = image, absent
        self.update()

    def light_up(self, place: Box | None) -> None:
        self.lit = place
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.palette().color(QPalette.ColorRole.WindowText)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), faded(text, 0.06))
            if self.image.isNull():
                painter.setPen(faded(text, 0.7))
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, self._absent)
                return
            ratio = self.devicePixelRatio()
            fitted = self.image.scaled(
                self.size() * ratio,
                Qt.AspectRatioMode.KeepAspectRatio,
                Qt.TransformationMode.SmoothTransformation,
            )
            target = QRect(self.rect().topLeft(), fitted.size() / ratio)
            target.moveCenter(self.rect().center())
            painter.drawImage(target, fitted)
            for box in self.marks:
                rect = rect_of(box, QRectF(target)).adjusted(-2, -2, 2, 2)
                outline(painter, rect.intersected(QRectF(target)), QPen(PRIVATE_COLOUR, 2))
            if self.lit:
                around, rect = QPainterPath(), rect_of(self.lit, QRectF(target))
                around.addRect(target)
                around.addRect(rect)
                painter.fillPath(around, faded(QColor("black"), 0.45))
                outline(painter, rect.adjusted(1, 1, -1, -1), QPen(PRIVATE_COLOUR, 2))


class TagColumn(QWidget):
    pointed = Signal(str)
    """The tag under the mouse, or nothing once the mouse has left it."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self.setAccessibleName(title)
        self._rows: list[tuple[QLabel, Meter]] = []
        self._none = label("None stands out")
        self._list = QVBoxLayout()
        self._list.setSpacing(3)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(label(title, bold=True))
        layout.addWidget(self._none)
        layout.addLayout(self._list)
        layout.addStretch()

    @property
    def names(self) -> list[str]:
        return [name.text() for name, _ in self._rows if not name.isHidden()]

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(watched, QLabel) and event.type() in (QEvent.Type.Enter, QEvent.Type.Leave):
            self.pointed.emit(watched.text() if event.type() == QEvent.Type.Enter else "")
        return False

    def show_tags(self, tags: Sequence[Tag], strongest: float, colour: QColor) -> None:
        while len(self._rows) < len(tags):
            self._rows.append((label(), Meter(4)))
            self._rows[-1][0].setContentsMargins(0, 4, 0, 0)
            self._rows[-1][0].installEventFilter(self)
            for widget in self._rows[-1]:
                self._list.addWidget(widget)
        self._none.setHidden(bool(tags))
        for position, row in enumerate(self._rows):
            for widget in row:
                widget.setHidden(position >= len(tags))
        for (name, meter), tag in zip(self._rows, tags, strict=False):
            name.setText(tag.name)
            meter.show_share(_pull(tag) / strongest, colour)


def _pull(tag: Tag) -> float:
    return abs(tag.presence * tag.weight)


class Explanation(QWidget):
    def __init__(self, findings: FindingList, footer: QWidget) -> None:
        super().__init__()
        self.findings = findings
        self.photo = PhotoView()
        self.headline = label(scale=1.35, bold=True)
        self.name = label()
        self.cause = label()
        self.score = label()
        self.abstract = TagColumn("Abstract tags")
        self.concrete = TagColumn("Concrete tags")
        self._part: Box | None = None
        self._places: dict[str, Box | None] = {}
        self.concrete.pointed.connect(self._point_at)
        self._badge = QLabel()
        self._meter = Meter(14, mark=THRESHOLD)
        self._reasons = label()
        self._scored = QWidget()
        # A long name without spaces must not stretch the dialog.
        self.name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

        columns = QHBoxLayout()
        columns.setSpacing(20)
        columns.addWidget(self.abstract, 1)
        columns.addWidget(self.concrete, 1)
        scored = QVBoxLayout(self._scored)
        scored.setContentsMargins(0, 0, 0, 0)
        scored.addWidget(self.score)
        scored.addWidget(self._meter)
        scored.addSpacing(12)
        scored.addWidget(self._reasons)
        scored.addLayout(columns)

        title = QHBoxLayout()
        title.setSpacing(10)
        title.addWidget(self._badge, 0, Qt.AlignmentFlag.AlignTop)
        title.addWidget(self.headline, 1)
        words = QWidget()
        words.setFixedWidth(words.fontMetrics().averageCharWidth() * 54)
        column = QVBoxLayout(words)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(title)
        column.addWidget(self.name)
        column.addSpacing(12)
        column.addWidget(findings)
        column.addWidget(self.cause)
        column.addWidget(self._scored)
        column.addStretch()
        column.addWidget(footer)

        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(20)
        layout.addWidget(self.photo, 1)
        layout.addWidget(words)

    def show_file(self, file: ListedFile, report: Report) -> None:
        here = [f for f in report.findings if f.warn and f.frame == report.frame]
        self._part = report.part if report.warn and not report.warns_of_findings_alone else None
        self.photo.marks = [finding.box for finding in here if finding.box]
        self.show_places(None)
        self.photo.show_image(file.thumbnail())
        self.findings.show_report(report)
        self.photo.setAccessibleName(f"Preview of {file.name}")
        self._badge.setPixmap(icon(wording.shown_verdict(report)).pixmap(26))
        self.headline.setText(wording.headline(report))
        frame = f" (frame or page {report.frame + 1})" if report.frame else ""
        room = self.fontMetrics().averageCharWidth() * 50
        name = self.fontMetrics().elidedText(file.name, Qt.TextElideMode.ElideMiddle, room)
        self.name.setText(name + frame)
        # Under a finding, a green meter and tags that speak for the photo would only confuse.
        is_read = report.because is Because.READING
        scored = report.score is not None and not (report.warns_of_findings_alone or is_read)
        cause = report.error or wording.because(report)
        if report.score is not None and not scored:
            score = f"privacy score {wording.percent(report.score)} of 100"
            would = "would" if report.verdict is Verdict.PRIVATE and report.is_read else "would not"
            cause = f"{cause} The look of the picture alone {would} warn ({score}).".strip()
        self.cause.setText(wording.printable(cause))
        self.cause.setVisible(bool(self.cause.text()))
        self._scored.setVisible(scored)
        if report.score is not None:
            self._show_score(report, report.score)

    def show_places(self, search: Report | None) -> None:
        """Pointing at a concrete tag lights up the place that a thorough check found for it."""
        self._places = {tag.name: tag.box for tag in search.tags.concrete} if search else {}
        self.photo.light_up(self._part)

    def _point_at(self, tag: str) -> None:
        self.photo.light_up(self._places.get(tag) or self._part)

    def _show_score(self, report: Report, score: float) -> None:
        private = report.verdict is Verdict.PRIVATE
        colour = PRIVATE_COLOUR if private else PUBLIC_COLOUR
        bar = wording.percent(THRESHOLD)
        self.score.setText(f"Privacy score: {wording.percent(score)} of 100 (private from {bar})")
        self._meter.show_share(score, colour)
        look = "private" if private else "fine"
        sides = [report.tags.abstract, report.tags.concrete]
        # Under Careful a public verdict can warn. Tags that speak for the photo would then confuse.
        against = [tuple(tag for tag in side if tag.weight > 0) for side in sides]
        if any(against):
            sides, look, colour = against, "private", PRIVATE_COLOUR
        strongest = max((_pull(tag) for side in sides for tag in side), default=0)
        self._reasons.setText(
            f"What makes it look {look}:"
            if strongest
            else f"No single tag stands out. It is the photo as a whole that looks {look}."
        )
        most = _TAGS_BESIDE_FINDINGS if self.findings.warnings else None
        for column, tags in zip((self.abstract, self.concrete), sides, strict=True):
            column.show_tags(tags[:most], strongest, colour)
            column.setVisible(strongest > 0)
