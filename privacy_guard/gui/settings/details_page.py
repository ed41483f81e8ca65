"""The settings page for the person's own names, street, school, plate and the like."""

from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QPushButton, QVBoxLayout

from privacy_guard import wording
from privacy_guard.errors import GuardError
from privacy_guard.gui.widgets.look import label
from privacy_guard.gui.widgets.preferences import Preferences
from privacy_guard.gui.widgets.table import TablePage


class DetailsPage(TablePage[str]):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__(
            "My details",
            "Add words that point to you: your family’s names, your street, a school, a number "
            "plate or a project. A picture warns if one can be read in it, and its safe copy "
            "covers it. Capitals, accents and spaces don’t matter.",
            {"Detail": True},
            "No details yet. Add one at a time, such as your surname.",
        )
        self._preferences = preferences
        self.table.setHeaderHidden(True)
        self.entry = QLineEdit(placeholderText="For example Anna Keller, Mill Lane or AB12 CDE")
        self.entry.setAccessibleName("Detail to add")
        self.entry.returnPressed.connect(self._add)
        self.add = QPushButton("Add", autoDefault=False)
        self.add.setEnabled(False)
        self.add.clicked.connect(self._add)
        self.entry.textChanged.connect(lambda text: self.add.setEnabled(bool(text.strip())))
        self.problem = label(bold=True)
        self.problem.hide()
        self.entry.textEdited.connect(self.problem.hide)
        self.remove = self.add_row_button(
            "Remove", lambda gone: self._set([each for each in self._all() if each not in gone])
        )

        adding = QHBoxLayout()
        adding.addWidget(self.entry, 1)
        adding.addWidget(self.add)
        layout = self.layout()
        assert isinstance(layout, QVBoxLayout)
        layout.insertLayout(1, adding)
        layout.insertWidget(2, self.problem)
        note = label(
            "This list stays on this computer, and is kept out of the history.", quiet=True
        )
        self.actions_row.insertWidget(0, note, 1)
        self.setTabOrder(self.entry, self.add)
        self.setTabOrder(self.add, self.table)
        self.setTabOrder(self.table, self.remove)

    def refresh(self) -> None:
        self.fill(self._all(), lambda detail: [detail])

    def _add(self) -> None:
        if self.entry.text().strip() and self._set([*self._all(), self.entry.text()]):
            self.entry.clear()
            self.entry.setFocus()
            self.table.scrollToBottom()

    def _all(self) -> list[str]:
        return list(self._preferences.settings.my_details)

    def _set(self, details: list[str]) -> bool:
        self.problem.hide()
        try:
            self._preferences.change(my_details=details)
        except GuardError as error:
            self.problem.setText(wording.printable(str(error)))
            self.problem.show()
        return self.problem.isHidden()
