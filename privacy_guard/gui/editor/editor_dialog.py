"""Choose what a safe copy covers."""

from collections import Counter
from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, QPointF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QImage, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from privacy_guard import wording
from privacy_guard.checking.results import Checked
from privacy_guard.gui.editor.areas import Area, Areas, Origin, covers_of, proposed, spanning
from privacy_guard.gui.editor.canvas import MARGIN, Canvas
from privacy_guard.gui.widgets.look import APP_NAME, label, rect_of
from privacy_guard.gui.widgets.result_list import TickRow

PHOTO_SIDE = 2400
_ZOOMS = (1, 1.5, 2, 3, 4, 6, 8)
_NAMES = {Origin.FACE: "Face", Origin.TEXT: "Text", Origin.DRAWN: "Your box"}
_HINT = "Drag to draw a box. Click an outline to cover it. Covers are solid: blur can be undone."
_KEYS = "Arrows move the chosen box, Shift and arrows resize it, and Page Down chooses the next."


class Editor(QDialog):
    def __init__(self, name: str, areas: Sequence[Area], frame: int, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Cover parts of {name} – {APP_NAME}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(QSize(1100, 740).boundedTo(parent.screen().availableSize() * 0.9))
        self.areas = Areas(areas, frame)
        self.searched = False
        self._zoom = 0

        self.canvas = Canvas(self.areas)
        self.canvas.setAccessibleDescription(_KEYS)
        self._view = QScrollArea(alignment=Qt.AlignmentFlag.AlignCenter)
        self._view.setFrameShape(QFrame.Shape.NoFrame)
        self._view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._view.setWidget(self.canvas)
        self._view.installEventFilter(self)
        buttons = QDialogButtonBox()
        buttons.addButton("Cancel", QDialogButtonBox.ButtonRole.RejectRole)
        self.make = buttons.addButton("Make the copy", QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)

        layout = QGridLayout(self)
        layout.setContentsMargins(20 - MARGIN, 16, 20, 16)
        layout.setSpacing(12)
        layout.addWidget(self._view, 0, 0)
        layout.addWidget(self._side(), 0, 1)
        hints = label(f"{_HINT}\n{_KEYS}", quiet=True)
        hints.setIndent(MARGIN)
        layout.addWidget(hints, 1, 0)
        layout.addWidget(buttons, 1, 1, Qt.AlignmentFlag.AlignBottom)
        layout.setRowStretch(0, 1)
        layout.setColumnStretch(0, 1)
        self.areas.changed.connect(self._refresh)
        self._refresh()
        self.make.setDefault(True)
        self.canvas.setFocus()

    def show_photo(self, image: QImage) -> None:
        # Less the room for scroll bars, so that only zooming brings them.
        room = self._view.size() - QSize(2 * MARGIN + 2, 2 * MARGIN + 2)
        fitted = image.size().scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
        self.canvas.show_image(image, (fitted * _ZOOMS[self._zoom]).expandedTo(QSize(1, 1)))

    def show_search(self, checked: Checked | None) -> None:
        """With None, the boxes are those of an earlier search."""
        error = checked.report.error if checked else None
        self.searched = not error
        self.status.setText(
            wording.printable(f"Faces, plates and text were not looked for. {error}")
        )
        self.status.setVisible(bool(error))
        if checked:
            self.areas.offer(proposed(checked))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.show_photo(self.canvas.image)
        return False

    def _side(self) -> QWidget:
        self.count = label(bold=True)
        self.status = label("Looking for faces, plates and text…")
        self.groups = {Origin.FACE: QCheckBox(), Origin.TEXT: QCheckBox()}
        self.list = QListWidget()
        self.list.setAccessibleName("Boxes")
        self.list.setUniformItemSizes(True)
        self.list.setItemDelegate(TickRow(self.list))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(self.areas.select)
        self.list.itemChanged.connect(self._tick)
        side = QWidget()
        side.setFixedWidth(self.fontMetrics().averageCharWidth() * 40)
        column = QVBoxLayout(side)
        column.setContentsMargins(0, MARGIN, 0, MARGIN)
        column.addWidget(self.count)
        column.addWidget(self.status)
        for origin, box in self.groups.items():
            box.clicked.connect(lambda on, of=origin: self.areas.cover(self._places(of), on))
            column.addWidget(box)
        column.addWidget(self.list, 1)

        keys = QKeySequence.StandardKey
        self.add = self._button("&Add a box", self._add)
        self.remove = self._button("&Remove", self._remove, keys.Delete, "Backspace")
        self.undo = self._button("&Undo", self._undo, keys.Undo)
        self.closer = self._button("Zoom &in", lambda: self._zoom_by(1), keys.ZoomIn, "Ctrl+=")
        self.farther = self._button("Zoom &out", lambda: self._zoom_by(-1), keys.ZoomOut)
        for buttons in ((self.add, self.remove, self.undo), (self.closer, self.farther)):
            column.addLayout(row := QHBoxLayout())
            for button in buttons:
                row.addWidget(button)
        return side

    def _button(
        self, text: str, action: Callable[[], None], *keys: QKeySequence.StandardKey | str
    ) -> QPushButton:
        button = QPushButton(text, autoDefault=False)
        button.clicked.connect(action)
        for key in keys:
            QShortcut(QKeySequence(key), self).activated.connect(button.click)
        return button

    def _places(self, origin: Origin) -> list[int]:
        return [place for place, area in enumerate(self.areas.all) if area.origin is origin]

    def _middle(self) -> tuple[float, float]:
        return self.canvas.share_of(QPointF(self.canvas.visibleRegion().boundingRect().center()))

    def _add(self) -> None:
        (x, y), frame = self._middle(), self.canvas.frame
        dx, dy = 60 / frame.width(), 30 / frame.height()
        self.areas.add(spanning(x - dx, y - dy, x + dx, y + dy))
        self.canvas.setFocus()

    def _remove(self) -> None:
        self.canvas.cancel_drag()
        self.areas.remove()

    def _undo(self) -> None:
        self.canvas.cancel_drag()
        self.areas.undo()

    def _tick(self, item: QListWidgetItem) -> None:
        self.areas.cover([self.list.row(item)], item.checkState() == Qt.CheckState.Checked)

    def _zoom_by(self, step: int) -> None:
        x, y = self._middle()
        self._zoom += step
        self.show_photo(self.canvas.image)
        room, size = self._view.viewport().size() / 2, self.canvas.size()
        middle = round(x * size.width()), round(y * size.height())
        self._view.ensureVisible(*middle, room.width(), room.height())
        self._refresh()

    def _refresh(self) -> None:
        areas, current = self.areas.all, self.areas.current
        covered = len(covers_of(areas))
        text = f"{wording.count(covered, 'area')} covered" if covered else "Nothing is covered"
        if elsewhere := len(self.areas.on_other_pages):
            text += f" here, and {elsewhere:,} on other pages or frames"
        self.count.setText(text)
        for origin, text in ((Origin.FACE, "Cover &faces"), (Origin.TEXT, "Cover other &text")):
            places, box = self._places(origin), self.groups[origin]
            box.setText(f"{text} ({len(places)})")
            box.setChecked(all(areas[place].covered for place in places))
            box.setVisible(bool(places))
        self.remove.setEnabled(current >= 0 and areas[current].covered)
        self.undo.setEnabled(self.areas.can_undo)
        self.closer.setEnabled(self._zoom < len(_ZOOMS) - 1)
        self.farther.setEnabled(self._zoom > 0)
        self._fill_list()
        if current >= 0 and not self.canvas.is_pressed:
            middle = rect_of(areas[current].box, self.canvas.frame).center().toPoint()
            self._view.ensureVisible(middle.x(), middle.y())

    def _fill_list(self) -> None:
        numbers: Counter[Origin] = Counter()
        with QSignalBlocker(self.list):
            while self.list.count() > len(self.areas.all):
                self.list.takeItem(self.list.count() - 1)
            self.list.addItems([""] * (len(self.areas.all) - self.list.count()))
            for row, area in enumerate(self.areas.all):
                numbers[area.origin] += 1
                item = self.list.item(row)
                item.setText(area.name or f"{_NAMES[area.origin]} {numbers[area.origin]}")
                item.setCheckState(
                    Qt.CheckState.Checked if area.covered else Qt.CheckState.Unchecked
                )
            self.list.setCurrentRow(self.areas.current)
