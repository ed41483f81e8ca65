"""What has gone wrong and still needs saying, as one banner."""

from PySide6.QtCore import QObject, Signal

from privacy_guard import wording
from privacy_guard.checking.checker import State
from privacy_guard.errors import GuardError
from privacy_guard.gui.tray.starter import Readiness
from privacy_guard.store.settings import Folder

_SHOWN = 3


class Problems(QObject):
    changed = Signal()
    appeared = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._errors: list[str] = []
        self._folders: list[str] = []

    def __bool__(self) -> bool:
        return bool(self._errors or self._folders)

    def add(self, error: GuardError) -> None:
        if str(error) not in self._errors:
            is_first = not self._errors
            self._errors.append(str(error))
            self.changed.emit()
            if is_first:
                self.appeared.emit()

    def set_unreachable(self, folders: list[Folder]) -> None:
        """These clear themselves, and unplugging a drive is too ordinary for a notification."""
        self._folders = [f"{f.path} can't be reached, and is not being watched." for f in folders]
        self.changed.emit()

    def dismiss(self) -> None:
        self._errors.clear()
        self.changed.emit()

    def as_readiness(self) -> Readiness:
        lines = [wording.printable(line) for line in (*self._folders, *self._errors)]
        if len(lines) > _SHOWN:
            lines[_SHOWN:] = [f"… and {len(lines) - _SHOWN:,} more."]
        action = "Dismiss" if self._errors else ""
        return Readiness(State.FAILED, "Something needs your attention", "\n".join(lines), action)
