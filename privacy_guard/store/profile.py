"""Everything that the app keeps for its user, opened together."""

from functools import cached_property
from pathlib import Path

from privacy_guard.store.corrections import Corrections
from privacy_guard.store.database import OnProblem
from privacy_guard.store.history import History
from privacy_guard.store.settings import Settings, SettingsFile


class Profile:
    def __init__(self, folder: Path, on_problem: OnProblem) -> None:
        self.folder = folder
        self.on_problem = on_problem
        self._settings = SettingsFile(folder)
        self.change = self._settings.change
        if self._settings.problem:
            on_problem(self._settings.problem)
        self.corrections = Corrections(folder, on_problem)

    @cached_property
    def history(self) -> History:
        return History(self.folder, lambda: self.settings.history_days, self.on_problem)

    @property
    def settings(self) -> Settings:
        return self._settings.current
