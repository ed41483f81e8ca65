"""The first run: what to watch, whether to remove locations, and whether to start at login."""

import os
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from privacy_guard import wording
from privacy_guard.desktop.autostart import set_start_at_login, starts_at_login
from privacy_guard.desktop.places import suggested_folders
from privacy_guard.errors import GuardError
from privacy_guard.folders.arrivals import SYNC_CAVEAT
from privacy_guard.gui.warning.finding_list import REMOVE_LOCATION, REMOVE_LOCATION_NOTE
from privacy_guard.gui.widgets.look import APP_NAME, icon, label
from privacy_guard.gui.widgets.preferences import Preferences
from privacy_guard.gui.widgets.prompts import choose_folder
from privacy_guard.store.settings import Folder


class Welcome(QDialog):
    def __init__(self, preferences: Preferences, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Welcome to {APP_NAME}")
        self._preferences = preferences
        self.folders: dict[Path, QCheckBox] = {}
        self._list = QVBoxLayout()
        self.scan = QCheckBox("Also check the photos that are there already")
        self.at_login = QCheckBox(f"Start {APP_NAME} when I log in")
        self.at_login.setChecked(starts_at_login())
        self.remove_location = QCheckBox(REMOVE_LOCATION)
        self.remove_location.setChecked(True)
        self.browser = QPushButton("Connect a browser…", autoDefault=False)
        add = QPushButton("Add a folder…", autoDefault=False)
        add.clicked.connect(lambda: choose_folder(self, "Watch a folder", self._offer))
        self._none = label("No Dropbox, OneDrive, Nextcloud or screenshots folder was found.")
        self.scan.hide()
        buttons = QDialogButtonBox()
        self.start = buttons.addButton("Get started", QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.addButton("Not now", QDialogButtonBox.ButtonRole.RejectRole)
        self.start.setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)

        picture = QLabel()
        picture.setPixmap(icon("app").pixmap(48))
        head = QHBoxLayout()
        head.setSpacing(14)
        head.addWidget(picture)
        head.addWidget(label("A warning before you share a private photo", 1.3, bold=True), 1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(24, 20, 24, 16)
        layout.setSpacing(8)
        layout.addStrut(self.fontMetrics().averageCharWidth() * 72)
        layout.setSizeConstraint(QVBoxLayout.SizeConstraint.SetFixedSize)
        layout.addLayout(head)
        layout.addSpacing(10)
        layout.addWidget(label("Folders to watch", bold=True))
        layout.addWidget(self._none)
        layout.addLayout(self._list)
        layout.addWidget(add, alignment=Qt.AlignmentFlag.AlignLeft)
        layout.addWidget(self.scan)
        layout.addWidget(label(f"{SYNC_CAVEAT} You can add one in Settings."))
        layout.addSpacing(10)
        layout.addWidget(label("Uploads to websites", bold=True))
        layout.addWidget(self.browser, alignment=Qt.AlignmentFlag.AlignLeft)
        layout.addSpacing(10)
        layout.addWidget(label("Many photos record where they were taken", bold=True))
        layout.addWidget(self.remove_location)
        layout.addWidget(label(REMOVE_LOCATION_NOTE))
        layout.addSpacing(10)
        layout.addWidget(self.at_login)
        layout.addWidget(buttons)
        for path, name in suggested_folders().items():
            self._offer(path, name)

    def _offer(self, path: Path, name: str = "") -> None:
        path = Path(os.path.realpath(path))
        if path not in self.folders:
            room = self.fontMetrics().averageCharWidth() * 52
            place = wording.printable(str(path))
            place = self.fontMetrics().elidedText(place, Qt.TextElideMode.ElideMiddle, room)
            # A button's text would take & for a shortcut mark.
            box = QCheckBox((f"{name}: {place}" if name else place).replace("&", "&&"))
            self._list.addWidget(self.folders.setdefault(path, box))
        self.folders[path].setChecked(True)
        self._none.hide()
        self.scan.show()

    def done(self, result: int) -> None:
        try:
            self._preferences.change(welcomed=True)
            if result == QDialog.DialogCode.Accepted:
                self._apply()
        except GuardError as error:
            self._preferences.profile.on_problem(error)
        super().done(result)

    def _apply(self) -> None:
        self._preferences.change(remove_location=self.remove_location.isChecked())
        present = self._preferences.settings.folders
        known = {folder.real_path for folder in present}
        new = [path for path, box in self.folders.items() if box.isChecked() and path not in known]
        folders = [*present, *(Folder(path=path) for path in new)]
        self._preferences.set_folders(folders, new if self.scan.isChecked() else ())
        set_start_at_login(self.at_login.isChecked())
