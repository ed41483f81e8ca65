"""Everything that the app keeps for its user. Opening it changes nothing."""

from functools import cached_property
from pathlib import Path

from privacy_guard.errors import GuardError
from privacy_guard.store.corrections import Corrections
from privacy_guard.store.database import OnProblem
from privacy_guard.store.history import History
from privacy_guard.store.settings import Settings
from privacy_guard.store.settings_file import SettingsFile


class Profile:
    """`on_problem` is told of passing errors. Lasting ones are listed in `faults`."""

    def __init__(self, folder: Path, on_problem: OnProblem) -> None:
        self.folder = folder
        self.on_problem = on_problem
        self.settings_file = SettingsFile(folder)
        self.change = self.settings_file.change
        self.corrections = Corrections(folder, on_problem)

    @cached_property
    def history(self) -> History:
        return History(self.folder, lambda: self.settings_file.history_days, self.on_problem)

    @property
    def settings(self) -> Settings:
        return self.settings_file.current

    @property
    def faults(self) -> list[GuardError]:
        """Each means that something the person chose is not in force."""
        return [*self.settings_file.faults, *filter(None, [self.corrections.fault])]

    def reload(self) -> None:
        self.settings_file.reload()
        if self.corrections.fault:
            self.corrections.reload()
