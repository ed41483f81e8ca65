"""What a glance at the photo would miss, and the offer to always remove the location."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLabel, QVBoxLayout, QWidget

from privacy_guard import wording
from privacy_guard.errors import GuardError
from privacy_guard.gui.widgets.look import icon, label
from privacy_guard.gui.widgets.preferences import Preferences
from privacy_guard.report import Report

REMOVE_LOCATION = "Always remove location"
REMOVE_LOCATION_NOTE = (
    "Websites and outbox destinations get a copy without it, and you are not asked. "
    "The original is kept as it is."
)


class FindingList(QWidget):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.setAccessibleName("Findings")
        self._preferences = preferences
        self._rows: list[tuple[QLabel, QLabel]] = []
        self._grid = QGridLayout()
        self._grid.setColumnStretch(1, 1)
        self.noted = label(quiet=True)
        self.always = QCheckBox(f"{REMOVE_LOCATION} when sharing")
        self.always.setToolTip(f"<p>{REMOVE_LOCATION_NOTE}</p>")
        self.always.clicked.connect(self._change)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 12)
        layout.addLayout(self._grid)
        layout.addWidget(self.always)
        layout.addWidget(self.noted)
        preferences.changed.connect(self._show_setting)
        self._show_setting()

    @property
    def warnings(self) -> list[str]:
        return [text.text() for _, text in self._rows if not text.isHidden()]

    def show_report(self, report: Report) -> None:
        warnings = wording.by_kind(f for f in report.findings if f.warn)
        warned = {(f.kind, f.detail) for f in report.findings if f.warn}
        noted = wording.by_kind(f for f in report.findings if (f.kind, f.detail) not in warned)
        while len(self._rows) < len(warnings):
            badge, text = QLabel(), label()
            badge.setPixmap(icon("private").pixmap(self.fontMetrics().height()))
            self._grid.addWidget(badge, len(self._rows), 0, Qt.AlignmentFlag.AlignTop)
            self._grid.addWidget(text, len(self._rows), 1)
            self._rows.append((badge, text))
        for position, row in enumerate(self._rows):
            for widget in row:
                widget.setVisible(position < len(warnings))
        for (_, text), warning in zip(self._rows, warnings, strict=False):
            text.setText(warning)
        # An unchecked file has no copy, and a ticked box would read as a promise.
        self.always.setVisible(report.has_location and not report.error)
        self.noted.setText(f"Also noted. {'. '.join(noted)}.")
        self.noted.setVisible(bool(noted))
        self.setVisible(bool(warnings or noted))

    def _show_setting(self) -> None:
        self.always.setChecked(self._preferences.settings.remove_location)

    def _change(self, on: bool) -> None:
        try:
            self._preferences.change(remove_location=on)
        except GuardError as error:
            self._preferences.profile.on_problem(error)
            self._show_setting()
