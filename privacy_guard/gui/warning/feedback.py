""" "This is fine" and "Should have warned", under the explanation of a photo."""

from PySide6.QtWidgets import QHBoxLayout, QPushButton, QWidget

from privacy_guard.gui.widgets.listed_file import ListedFile
from privacy_guard.gui.widgets.look import label
from privacy_guard.gui.widgets.preferences import Preferences
from privacy_guard.report import Because, FindingKind
from privacy_guard.sharing.similarity import can_be_called_fine


class Feedback(QWidget):
    """With `anonymous`, as for a private browser window, the file's name is not stored."""

    def __init__(self, preferences: Preferences, anonymous: bool = False) -> None:
        super().__init__()
        self._preferences, self._anonymous = preferences, anonymous
        self._file: ListedFile | None = None
        self._given: dict[ListedFile, int] = {}
        self.button = QPushButton()
        self.button.setAutoDefault(False)
        self.button.clicked.connect(self._toggle)
        self.note = label()
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 8, 0, 0)
        layout.addWidget(self.button)
        layout.addWidget(self.note, 1)

    def show_file(self, file: ListedFile) -> None:
        self._file, report = file, file.report
        assert report
        # No correction silences a finding.
        would_help = can_be_called_fine(report) and report.because is not Because.FINDING
        self.setVisible(would_help if report.warn else bool(report.embedding))
        effect = "won’t warn" if report.warn else "will warn"
        if report.warn and set(report.warning_kinds) - {FindingKind.CONTENT}:
            effect = "will warn only of findings"
        if file in self._given:
            self.button.setText("Undo")
            self.note.setText(f"Noted. Similar photos {effect}.")
        else:
            self.button.setText("This is fine" if report.warn else "Should have warned")
            self.note.setText("")
        self.button.setToolTip(f"From now on, similar photos {effect}.")

    def _toggle(self) -> None:
        file = self._file
        assert file and file.report
        if file in self._given:
            self._preferences.undo_correction(self._given.pop(file))
        elif number := self._preferences.correct(file.report, "" if self._anonymous else file.name):
            self._given[file] = number
        self.show_file(file)
