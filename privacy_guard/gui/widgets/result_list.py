"""A list of photos with their thumbnails and verdicts."""

import html
import itertools
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QPainter, QPainterPath, QPalette
from PySide6.QtWidgets import (
    QApplication,
    QListView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from privacy_guard import wording
from privacy_guard.gui.widgets.listed_file import ListedFile
from privacy_guard.gui.widgets.look import faded, icon, scaled_font
from privacy_guard.report import Report
from privacy_guard.sharing.selection import Selection

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole

_ROOT = QModelIndex()
_PADDING = 8


class Results(QAbstractListModel):
    """With a selection, each row has a tick box that changes it."""

    changed = Signal()

    def __init__(
        self, files: Sequence[ListedFile] = (), selection: Selection[ListedFile] | None = None
    ) -> None:
        super().__init__()
        self.files = list(files)
        self._selection = selection

    def add_on_top(self, files: Sequence[ListedFile]) -> None:
        self.beginInsertRows(_ROOT, 0, len(files) - 1)
        self.files[:0] = files
        self.endInsertRows()
        self.changed.emit()

    def append(self, file: ListedFile) -> None:
        self.beginInsertRows(_ROOT, len(self.files), len(self.files))
        self.files.append(file)
        self.endInsertRows()
        self.changed.emit()

    def remove(self, gone: set[ListedFile]) -> None:
        """Neighbours go in one step, since each step has the views work out their selection."""
        end = len(self.files)
        for goes, run in itertools.groupby(self.files[::-1], gone.__contains__):
            start = end - len(list(run))
            if goes:
                self.beginRemoveRows(_ROOT, start, end - 1)
                del self.files[start:end]
                self.endRemoveRows()
            end = start
        self.changed.emit()

    def clear(self) -> None:
        self.beginResetModel()
        self.files = []
        self.endResetModel()
        self.changed.emit()

    def refresh(self, file: ListedFile) -> None:
        index = self.index(self.files.index(file))
        self.dataChanged.emit(index, index)
        self.changed.emit()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.files)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags if self._selection is None else flags | Qt.ItemFlag.ItemIsUserCheckable

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        file = self.files[index.row()]
        if role == Role.UserRole:
            return file
        if role == Role.AccessibleTextRole:
            return f"{file.name}. {file.summary}"
        if role == Role.ToolTipRole:
            # A tooltip always reads markup, so the text is escaped and marked as markup.
            path = wording.printable(file.source.name)
            return f"<p>{html.escape(path)}</p><p>{html.escape(file.summary)}</p>"
        if role == Role.CheckStateRole and self._selection is not None:
            is_ticked = file in self._selection.ticked
            return Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked
        return None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if role != Role.CheckStateRole or self._selection is None:
            return False
        file = self.files[index.row()]
        self._selection.tick(file, Qt.CheckState(value) == Qt.CheckState.Checked)
        self.refresh(file)
        return True


def _details(report: Report) -> str:
    found = wording.by_kind(finding for finding in report.findings if finding.warn)
    tags = [tag.name for tag in (*report.tags.concrete, *report.tags.abstract)]
    return " · ".join(found) or ", ".join(tags)


def _outline_tick_box(
    delegate: QStyledItemDelegate, painter: QPainter, row: QStyleOptionViewItem, index: Index
) -> int:
    """Some styles draw an empty box dark on dark. Returns its right edge."""
    option = QStyleOptionViewItem(row)
    delegate.initStyleOption(option, index)
    element = QStyle.SubElement.SE_ItemViewItemCheckIndicator
    box = QApplication.style().subElementRect(element, option)
    painter.drawRect(box.adjusted(0, 0, -1, -1))
    return box.right()


class TickRow(QStyledItemDelegate):
    """A line of text with a tick box."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, option.fontMetrics.height() + _PADDING)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        painter.save()
        painter.setPen(faded(option.palette.color(QPalette.ColorRole.Text), 0.5))
        _outline_tick_box(self, painter, option, index)
        painter.restore()


class _Row(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, 3 * (option.fontMetrics.height() + 2) + 2 * _PADDING)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)  # The selection, the focus and the tick box.
        file: ListedFile = index.data(Role.UserRole)
        area = option.rect.adjusted(_PADDING, _PADDING, -_PADDING, -_PADDING)
        selected = option.state & QStyle.StateFlag.State_Selected
        role = QPalette.ColorRole.HighlightedText if selected else QPalette.ColorRole.Text
        painter.save()
        painter.setPen(option.palette.color(role))
        if index.data(Role.CheckStateRole) is not None:
            area.setLeft(_outline_tick_box(self, painter, option, index) + _PADDING)
        self._thumbnail(painter, QRect(area.topLeft(), QSize(area.height(), area.height())), file)
        painter.setFont(option.font)
        self._lines(painter, area.adjusted(area.height() + 12, 0, 0, 0), file)
        painter.restore()

    def _thumbnail(self, painter: QPainter, square: QRect, file: ListedFile) -> None:
        outline = QPainterPath()
        outline.addRoundedRect(square, 5, 5)
        hints = QPainter.RenderHint
        painter.setRenderHints(hints.Antialiasing | hints.SmoothPixmapTransform)
        painter.fillPath(outline, faded(painter.pen().color(), 0.08))
        image = file.thumbnail()
        if not image.isNull():
            side = min(image.width(), image.height())
            middle = QRect((image.width() - side) // 2, (image.height() - side) // 2, side, side)
            painter.save()
            painter.setClipPath(outline, Qt.ClipOperation.IntersectClip)
            painter.drawImage(square, image, middle)
            painter.restore()

    def _lines(self, painter: QPainter, area: QRect, file: ListedFile) -> None:
        height, font, report = area.height() // 3, painter.font(), file.shown_report
        more = _details(report) if report else ""
        line = QRect(area.left(), area.top() + (0 if more else height // 2), area.width(), height)

        def write(rect: QRect, text: str, cut: Qt.TextElideMode) -> None:
            fitted = painter.fontMetrics().elidedText(text, cut, rect.width())
            painter.drawText(rect, Qt.AlignmentFlag.AlignVCenter, fitted)

        painter.setFont(scaled_font(font, bold=True))
        write(line, file.name, Qt.TextElideMode.ElideMiddle)
        painter.setFont(font)
        line.translate(0, height)
        if report:
            badge = QRect(line.left(), line.top() + 2, height - 4, height - 4)
            icon(wording.shown_verdict(report)).paint(painter, badge)
        indent = height + 1 if report else 0
        write(line.adjusted(indent, 0, 0, 0), file.summary, Qt.TextElideMode.ElideRight)
        painter.setPen(faded(painter.pen().color(), 0.7))
        line.translate(0, height)
        write(line, more, Qt.TextElideMode.ElideRight)


class ResultList(QListView):
    def __init__(self, results: Results, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setModel(results)
        self.setItemDelegate(_Row(self))
        self.setUniformItemSizes(True)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
