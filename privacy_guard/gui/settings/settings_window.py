"""The settings window. Each change is saved and takes effect at once."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QFormLayout,
    QGridLayout,
    QLineEdit,
    QRadioButton,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from privacy_guard import wording
from privacy_guard.desktop.autostart import set_start_at_login, starts_at_login
from privacy_guard.device import Device
from privacy_guard.errors import GuardError
from privacy_guard.gui.settings.details_page import DetailsPage
from privacy_guard.gui.settings.folders_page import FoldersPage
from privacy_guard.gui.warning.finding_list import REMOVE_LOCATION, REMOVE_LOCATION_NOTE
from privacy_guard.gui.widgets.look import APP_NAME, label
from privacy_guard.gui.widgets.preferences import Preferences
from privacy_guard.gui.widgets.prompts import choose_folder, confirm
from privacy_guard.gui.widgets.table import TablePage
from privacy_guard.store.settings import Sensitivity

_LEVELS = {
    Sensitivity.RELAXED: "Relaxed: only when it is quite sure",
    Sensitivity.BALANCED: "Balanced",
    Sensitivity.CAREFUL: "Careful: also when in doubt, with more false alarms",
}
_MODELS = {"default": "Standard", "paper": "Research (ResNet-50; slower and less accurate)"}
_DEVICES = {Device.AUTO: "Automatic", Device.CPU: "Processor", Device.CUDA: "NVIDIA graphics card"}
_RETENTION = {0: "Not at all", 1: "1 day", 7: "1 week", 30: "30 days", 365: "1 year"}


class SettingsWindow(QDialog):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.setWindowTitle(f"Settings – {APP_NAME}")
        self.resize(680, 500)
        self._preferences = preferences
        self.problem = label(bold=True)
        self.problem.hide()
        self.folders = FoldersPage(preferences, self._attempt)
        self.details = DetailsPage(preferences)
        self.tabs = QTabWidget()
        self.tabs.addTab(self.folders, "Folders")
        self.tabs.addTab(self._warnings_page(), "Warnings")
        self.tabs.addTab(self.details, "My details")
        self.tabs.addTab(self._sites_page(), "Trusted sites")
        self.tabs.addTab(self._general_page(), "General")
        self.tabs.currentChanged.connect(self.problem.hide)
        layout = QVBoxLayout(self)
        layout.addWidget(self.tabs)
        layout.addWidget(self.problem)
        preferences.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def _attempt(self, action: Callable[[], object]) -> bool:
        self.problem.hide()
        try:
            action()
        except GuardError as error:
            self.problem.setText(wording.printable(str(error)))
            self.problem.show()
            self._refresh()
        return self.problem.isHidden()

    def _change(self, **changes: Any) -> bool:
        return self._attempt(lambda: self._preferences.change(**changes))

    def _warnings_page(self) -> QWidget:
        page = QWidget()
        layout = QVBoxLayout(page)
        layout.addWidget(label("Sensitivity", bold=True))
        self.levels = {level: QRadioButton(text) for level, text in _LEVELS.items()}
        for level, button in self.levels.items():
            button.clicked.connect(lambda _, level=level: self._change(sensitivity=level))
            layout.addWidget(button)
        layout.addSpacing(14)
        layout.addWidget(label("Warn me about", bold=True))
        self.categories = {n: QCheckBox(t.capitalize()) for n, t in wording.CATEGORY_NAMES.items()}
        grid = QGridLayout()
        for position, box in enumerate(self.categories.values()):
            box.clicked.connect(self._change_muted)
            grid.addWidget(box, *divmod(position, 3))
        layout.addLayout(grid)
        layout.addSpacing(6)
        layout.addWidget(
            label(
                "A photo passes quietly only if everything found in it is turned off. With "
                "Portrait off, a portrait of a child still warns. So does any finding, such as a "
                "location or a card number."
            )
        )
        layout.addSpacing(14)
        layout.addWidget(label("Location", bold=True))
        self.remove_location = QCheckBox(REMOVE_LOCATION)
        self.remove_location.clicked.connect(lambda on: self._change(remove_location=on))
        layout.addWidget(self.remove_location)
        layout.addWidget(
            label(
                f"{REMOVE_LOCATION_NOTE} Those from an outbox are under Recent checks, Moved out. "
                "A watched folder still warns, because the file in it keeps its location."
            )
        )
        layout.addStretch()
        return page

    def _change_muted(self) -> None:
        self._change(muted=[name for name, box in self.categories.items() if not box.isChecked()])

    def _sites_page(self) -> QWidget:
        self.sites = TablePage[str](
            "Trusted sites",
            "Uploads to these sites never warn. Trusting example.org does not cover "
            "photos.example.org.",
            {"Site": True},
            "No site is trusted.",
        )
        self.site = QLineEdit(placeholderText="photos.example.org")
        self.site.setAccessibleName("Site to trust")
        self.site.returnPressed.connect(self._trust)
        self.sites.actions_row.insertWidget(0, self.site)
        self.sites.add_button("Trust", self._trust)
        self.sites.add_row_button(
            "Remove",
            lambda gone: self._change(
                trusted_sites=[s for s in self.sites.things if s not in gone]
            ),
        )
        return self.sites

    def _trust(self) -> None:
        if self._change(trusted_sites=[*self.sites.things, self.site.text()]):
            self.site.clear()

    def _general_page(self) -> QWidget:
        self.at_login = QCheckBox(f"Start {APP_NAME} when I log in")
        self.at_login.clicked.connect(lambda on: self._attempt(lambda: set_start_at_login(on)))
        self.retention, self.model, self.device = QComboBox(), QComboBox(), QComboBox()
        self.retention.activated.connect(self._change_retention)
        self.device.activated.connect(lambda: self._change(device=self.device.currentData()))
        self.model.activated.connect(self._change_model)
        page = QWidget()
        form = QFormLayout(page)
        form.setVerticalSpacing(12)
        form.addRow(self.at_login)
        form.addRow("Keep the &history:", self.retention)
        form.addRow("&Model:", self.model)
        form.addRow("&Run it on:", self.device)
        return page

    def _change_retention(self) -> None:
        days = self.retention.currentData()
        if days >= self._preferences.settings.history_days:
            self._change(history_days=days)
            return
        # A stray turn of the mouse wheel must not erase the history.
        text = f"Keep the history: {self.retention.currentText()}. Older entries will be deleted."
        self._refresh()
        confirm(self, text, "Delete them", "Cancel", lambda: self._change(history_days=days))

    def _change_model(self) -> None:
        def use(folder: Path) -> None:
            self._change(model=str(folder))

        if name := self.model.currentData():
            self._change(model=name)
        else:
            self._refresh()
            choose_folder(self, "Choose a trained classifier", use)

    def _refresh(self) -> None:
        settings = self._preferences.settings
        self.folders.refresh()
        self.details.refresh()
        self.levels[settings.sensitivity].setChecked(True)
        for name, box in self.categories.items():
            box.setChecked(name not in settings.muted)
        self.remove_location.setChecked(settings.remove_location)
        self.sites.fill(sorted(set(settings.trusted_sites)), lambda site: [site])
        self.at_login.setChecked(starts_at_login())
        _offer(self.retention, _RETENTION, settings.history_days, f"{settings.history_days} days")
        _offer(self.device, _DEVICES, settings.device, "")
        _offer(self.model, _MODELS, settings.model, wording.printable(Path(settings.model).name))
        self.model.addItem("A classifier that I trained…", "")


def _offer(box: QComboBox, choices: dict[Any, str], current: Any, its_name: str) -> None:
    """The current value is offered too, if it is none of the usual ones."""
    choices = {**choices, current: choices.get(current, its_name)}
    box.clear()
    for value, text in choices.items():
        box.addItem(text, value)
    box.setCurrentIndex(list(choices).index(current))
