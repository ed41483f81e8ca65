"""Icons, labels and meters, drawn from the system's palette so that they follow its theme."""

from functools import cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPainter, QPaintEvent, QPalette, QPen
from PySide6.QtWidgets import QGraphicsOpacityEffect, QLabel, QWidget

from privacy_guard import paths
from privacy_guard.report import Box

APP_NAME = "Privacy Guard"
PRIVATE_COLOUR = QColor("#f0a020")
PUBLIC_COLOUR = QColor("#23874b")


@cache
def icon(name: str) -> QIcon:
    return QIcon(str(paths.bundled("resources") / "icons" / f"{name}.svg"))


def faded(colour: QColor, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def scaled_font(font: QFont, scale: float = 1, bold: bool = False) -> QFont:
    result = QFont(font)
    result.setPointSizeF(font.pointSizeF() * scale)
    result.setBold(bold)
    return result


def rect_of(box: Box, picture: QRectF) -> QRectF:
    width, height = picture.width(), picture.height()
    size = (box.right - box.left) * width, (box.bottom - box.top) * height
    return QRectF(picture.left() + box.left * width, picture.top() + box.top * height, *size)


def outline(painter: QPainter, rect: QRectF, pen: QPen) -> None:
    """On a dark line, so that it shows on any photo."""
    for each in (QPen(faded(QColor("black"), 0.45), pen.widthF()), pen):
        painter.setPen(each)
        painter.drawRect(rect)


def label(text: str = "", scale: float = 1, bold: bool = False, quiet: bool = False) -> QLabel:
    """A label that shows its text as typed. Qt's own would read markup in a file's name."""
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setWordWrap(True)
    made.setFont(scaled_font(made.font(), scale, bold))
    made.setText(text)
    if quiet:
        # Not by a colour of its own, which would stay behind when the theme changes.
        made.setGraphicsEffect(QGraphicsOpacityEffect(made, opacity=0.75))
    return made


class Meter(QWidget):
    """A slim bar that repeats a figure or a rank already given in text."""

    def __init__(self, height: int, mark: float | None = None) -> None:
        super().__init__()
        self._mark = mark
        self._share = 0.0
        self._colour = PRIVATE_COLOUR
        self.setFixedHeight(height)

    def show_share(self, share: float, colour: QColor) -> None:
        self._share, self._colour = share, colour
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.palette().color(QPalette.ColorRole.WindowText)
        inset = 0 if self._mark is None else 3
        track = QRectF(self.rect()).adjusted(0, inset, 0, -inset)
        radius = track.height() / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(faded(text, 0.12))
            painter.drawRoundedRect(track, radius, radius)
            track.setWidth(max(track.width() * self._share, track.height()))
            painter.setBrush(self._colour)
            painter.drawRoundedRect(track, radius, radius)
            if self._mark is not None:
                tick = QRectF(self.width() * self._mark - 1, 0, 2, self.height())
                painter.fillRect(tick, faded(text, 0.6))
