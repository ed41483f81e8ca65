"""Change settings and corrections from the interface, and tell whoever depends on them."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from privacy_guard.errors import GuardError
from privacy_guard.report import Report
from privacy_guard.store.profile import Profile
from privacy_guard.store.settings import Folder, Settings


class Preferences(QObject):
    changed = Signal()
    folders_changed = Signal(list)
    """With the folders whose present files are to be checked too."""

    def __init__(self, profile: Profile) -> None:
        super().__init__()
        self.profile = profile

    @property
    def settings(self) -> Settings:
        return self.profile.settings

    def change(self, **changes: Any) -> None:
        """Raises `GuardError`, and then nothing has changed."""
        self.profile.change(**changes)
        self.changed.emit()

    def set_folders(self, folders: Collection[Folder], scan: Collection[Path] = ()) -> None:
        self.profile.change(folders=tuple(folders))
        self.folders_changed.emit(list(scan))
        self.changed.emit()

    def reload(self) -> None:
        """After a fault, which may have passed or been corrected."""
        before = self.settings, self.profile.corrections.all, len(self.profile.faults)
        self.profile.reload()
        if before != (self.settings, self.profile.corrections.all, len(self.profile.faults)):
            self.changed.emit()

    def reset(self) -> None:
        try:
            self.profile.settings_file.reset()
        except GuardError as error:
            self.profile.on_problem(error)
        self.changed.emit()

    def correct(self, report: Report, name: str) -> int | None:
        """Record that the report's warning, or its silence, was wrong."""
        number = self.profile.corrections.add(report, name, warn=not report.warn)
        self.changed.emit()
        return number

    def undo_correction(self, number: int) -> None:
        self.profile.corrections.undo(number)
        self.changed.emit()
