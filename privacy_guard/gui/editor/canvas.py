"""The photo in the editor, where boxes are drawn, moved and resized by mouse or keyboard."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPalette,
    QPen,
)
from PySide6.QtWidgets import QApplication, QWidget

from privacy_guard.gui.editor.areas import SMALLEST, Area, Areas, moved, spanning
from privacy_guard.gui.widgets.look import PRIVATE_COLOUR, faded, outline, rect_of
from privacy_guard.report import Box

MARGIN = 8
_HANDLE = 7
_KEY_STEP = 4
_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_PAGING: dict[int, int] = {Qt.Key.Key_PageDown: 1, Qt.Key.Key_PageUp: -1}
_Cursor = Qt.CursorShape


def _corners(rect: QRectF) -> list[QPointF]:
    """Clockwise, so each is two places from its opposite."""
    return [rect.topLeft(), rect.topRight(), rect.bottomRight(), rect.bottomLeft()]


class Canvas(QWidget):
    def __init__(self, areas: Areas) -> None:
        super().__init__()
        self.image = QImage()
        self._fitted = QImage()
        self._areas = areas
        self._hovered = -1
        self._pressed: QPointF | None = None
        self._drag: Callable[[QPointF], Box] | None = None
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Photo")
        areas.changed.connect(self.update)

    def show_image(self, image: QImage, size: QSize) -> None:
        self.image, self._fitted = image, QImage()
        self.setFixedSize(size + QSize(2 * MARGIN, 2 * MARGIN))
        self.update()

    @property
    def frame(self) -> QRectF:
        return QRectF(self.rect()).adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN)

    @property
    def is_pressed(self) -> bool:
        return self._pressed is not None

    def share_of(self, point: QPointF) -> tuple[float, float]:
        frame = self.frame
        return (point.x() - MARGIN) / frame.width(), (point.y() - MARGIN) / frame.height()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.image.isNull():
            return
        wanted = (self.frame.size() * self.devicePixelRatio()).toSize()
        if self._fitted.isNull():
            # Scaled while painting, small text would break up.
            smooth = Qt.TransformationMode.SmoothTransformation
            shrinks = wanted.width() < self.image.width()
            self._fitted = self.image.scaled(wanted, mode=smooth) if shrinks else self.image
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(self.frame, self._fitted)
            for place, area in sorted(enumerate(self._areas.all), key=lambda p: p[1].covered):
                self._paint_area(painter, place, area)
            if self._areas.current >= 0:
                self._paint_selection(painter, self._areas.all[self._areas.current])

    def _paint_area(self, painter: QPainter, place: int, area: Area) -> None:
        rect = rect_of(area.box, self.frame)
        if area.covered:
            # See-through only while it is dragged, to help with aiming.
            dragged = self._drag is not None and place == self._areas.current
            painter.fillRect(rect, faded(QColor("black"), 0.6 if dragged else 1))
            painter.setPen(faded(QColor("white"), 0.6))
            painter.drawRect(rect)
            return
        if place == self._hovered:
            painter.fillRect(rect, faded(PRIVATE_COLOUR, 0.35))
        outline(painter, rect, QPen(PRIVATE_COLOUR, 1, Qt.PenStyle.DashLine))

    def _paint_selection(self, painter: QPainter, area: Area) -> None:
        rect = rect_of(area.box, self.frame)
        colour = self.palette().color(QPalette.ColorGroup.Active, QPalette.ColorRole.Highlight)
        painter.setPen(QPen(colour, 2))
        painter.drawRect(rect)
        painter.setBrush(QColor("white"))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for corner in _corners(rect) if area.covered else ():
            painter.drawEllipse(corner, 4, 4)

    def _corner_at(self, point: QPointF) -> int | None:
        areas = self._areas
        if areas.current < 0 or not areas.all[areas.current].covered:
            return None
        corners = _corners(rect_of(areas.all[areas.current].box, self.frame))
        distances = [(corner - point).manhattanLength() for corner in corners]
        return distances.index(min(distances)) if min(distances) <= _HANDLE + 2 else None

    def _area_at(self, point: QPointF) -> int:
        """A cover before an outline, and a small one before a large one."""
        hits = [
            (not area.covered, area.box.area, place)
            for place, area in enumerate(self._areas.all)
            if rect_of(area.box, self.frame).adjusted(-1, -1, 1, 1).contains(point)
        ]
        return min(hits)[-1] if hits else -1

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and not self.image.isNull():
            self._pressed = event.position()
            if self._corner_at(self._pressed) is None:
                self._areas.select(self._area_at(self._pressed))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if self._pressed is None:
            self._hover(point)
            return
        far = (point - self._pressed).manhattanLength() >= QApplication.startDragDistance() / 2
        if far and not self._drag:
            self._drag = self._begin_drag(self._pressed)
        if self._drag:
            self._areas.reshape(self._drag(point))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        areas, clicked = self._areas, self._pressed is not None and not self._drag
        self._pressed = self._drag = None
        if clicked and areas.current >= 0 and not areas.all[areas.current].covered:
            areas.cover([areas.current], True)
        self._hover(event.position())

    def _begin_drag(self, start: QPointF) -> Callable[[QPointF], Box]:
        areas, corner = self._areas, self._corner_at(start)
        x, y = self.share_of(start)
        if areas.current < 0 or not areas.all[areas.current].covered:
            areas.add(spanning(x, y, x, y))
            return lambda point: spanning(x, y, *self.share_of(point))
        areas.remember()
        box = areas.all[areas.current].box
        if corner is None:
            return lambda point: moved(
                box, self.share_of(point)[0] - x, self.share_of(point)[1] - y
            )
        fixed = self.share_of(_corners(rect_of(box, self.frame))[corner - 2])
        return lambda point: spanning(*fixed, *self.share_of(point))

    def _hover(self, point: QPointF) -> None:
        self._hovered, corner = self._area_at(point), self._corner_at(point)
        if corner is not None:
            self.setCursor(_Cursor.SizeBDiagCursor if corner % 2 else _Cursor.SizeFDiagCursor)
        elif self._hovered < 0:
            self.setCursor(_Cursor.CrossCursor)
        elif self._areas.all[self._hovered].covered:
            self.setCursor(_Cursor.SizeAllCursor)
        else:
            self.setCursor(_Cursor.PointingHandCursor)
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        areas, key = self._areas, event.key()
        if key in _PAGING and areas.all:
            start = areas.current if areas.current >= 0 else min(-_PAGING[key], 0)
            areas.select((start + _PAGING[key]) % len(areas.all))
        elif key == Qt.Key.Key_Space and areas.current >= 0:
            areas.cover([areas.current], not areas.all[areas.current].covered)
        elif key in _ARROWS and areas.current >= 0 and areas.all[areas.current].covered:
            if not event.isAutoRepeat():
                areas.remember()
            areas.reshape(self._nudged(areas.all[areas.current].box, event))
        else:
            super().keyPressEvent(event)

    def _nudged(self, box: Box, event: QKeyEvent) -> Box:
        across, down = _ARROWS[event.key()]
        dx, dy = across * _KEY_STEP / self.frame.width(), down * _KEY_STEP / self.frame.height()
        if not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            return moved(box, dx, dy)
        right = max(box.right + dx, box.left + SMALLEST)
        return spanning(box.left, box.top, right, max(box.bottom + dy, box.top + SMALLEST))

    def cancel_drag(self) -> None:
        """For when the box under the mouse goes away."""
        self._pressed = self._drag = None
