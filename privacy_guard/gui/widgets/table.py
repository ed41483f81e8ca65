"""A page with a table, a few words and some buttons."""

import html
from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QHBoxLayout,
    QHeaderView,
    QPushButton,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from privacy_guard import wording
from privacy_guard.gui.widgets.look import label
from privacy_guard.gui.widgets.result_list import Index

_MAY_BE_CUT = 20


class _RoomyRows(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return super().sizeHint(option, index) + QSize(16, 10)


def _row(cells: list[str]) -> QTreeWidgetItem:
    row = QTreeWidgetItem(cells)
    for column, text in enumerate(cells):
        if len(text) > _MAY_BE_CUT:
            row.setToolTip(column, f"<p>{html.escape(text)}</p>")
    return row


class TablePage[T](QWidget):
    """`columns` maps each title to whether it stretches. Cells always show plain text."""

    def __init__(self, name: str, intro: str, columns: dict[str, bool], empty: str) -> None:
        super().__init__()
        self.things: Sequence[T] = ()
        self._need_choice: list[QPushButton] = []
        self.table = QTreeWidget()
        self.table.setAccessibleName(name)
        self.table.setHeaderLabels(list(columns))
        self.table.setItemDelegate(_RoomyRows(self))
        self.table.setRootIsDecorated(False)
        self.table.setUniformRowHeights(True)
        self.table.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.table.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.table.itemSelectionChanged.connect(self._enable_buttons)
        header, modes = self.table.header(), QHeaderView.ResizeMode
        header.setStretchLastSection(False)
        for column, stretches in enumerate(columns.values()):
            header.setSectionResizeMode(
                column, modes.Stretch if stretches else modes.ResizeToContents
            )
        self._empty = label(empty)
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        QVBoxLayout(self.table.viewport()).addWidget(self._empty)

        self.actions_row = QHBoxLayout()
        self.actions_row.addStretch()
        layout = QVBoxLayout(self)
        layout.setSpacing(10)
        layout.addWidget(label(intro))
        layout.addWidget(self.table, 1)
        layout.addLayout(self.actions_row)

    def add_button(self, text: str, action: Callable[[], object]) -> QPushButton:
        button = QPushButton(text, autoDefault=False)
        button.clicked.connect(lambda: action())
        self.actions_row.insertWidget(self.actions_row.count() - 1, button)
        return button

    def add_row_button(self, text: str, action: Callable[[list[T]], object]) -> QPushButton:
        """For the selected rows."""

        def act() -> None:
            rows = sorted(index.row() for index in self.table.selectionModel().selectedRows())
            action([self.things[row] for row in rows])

        self._need_choice.append(self.add_button(text, act))
        self._enable_buttons()
        return self._need_choice[-1]

    def fill(self, things: Sequence[T], cells: Callable[[T], Sequence[object]]) -> None:
        if things != self.things:
            self.table.clear()
            self.things = things
            rows = [[wording.printable(str(cell)) for cell in cells(thing)] for thing in things]
            self.table.addTopLevelItems([*map(_row, rows)])
        self._empty.setHidden(bool(things))

    def _enable_buttons(self) -> None:
        for button in self._need_choice:
            button.setEnabled(self.table.selectionModel().hasSelection())
