"""What has gone wrong and still needs saying, as one banner."""

from PySide6.QtCore import QObject, Signal

from privacy_guard import wording
from privacy_guard.checking.status import State
from privacy_guard.errors import GuardError
from privacy_guard.gui.tray.starter import Readiness
from privacy_guard.messages import Message
from privacy_guard.store.settings import Folder

_SHOWN = 3


class Problems(QObject):
    """An error can be dismissed. A fault keeps a guard off, and stays for as long as it does."""

    changed = Signal()
    appeared = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.errors: list[str] = []
        self._faults: list[str] = []
        self._folders: list[str] = []
        self._can_reset = False

    def __bool__(self) -> bool:
        return bool(self.errors) or self.is_guard_off

    @property
    def is_guard_off(self) -> bool:
        return bool(self._faults or self._folders)

    def add(self, error: GuardError) -> None:
        if str(error) not in self.errors:
            is_first = not self.errors
            self.errors.append(str(error))
            self.changed.emit()
            if is_first:
                self.appeared.emit()

    def set_faults(self, faults: list[GuardError], can_reset: bool) -> None:
        before, self._faults, self._can_reset = self._faults, [*map(str, faults)], can_reset
        if before != self._faults:
            self.changed.emit()
            if not before:
                self.appeared.emit()

    def set_unreachable(self, folders: list[Folder]) -> None:
        """Unplugging a drive is too ordinary for a notification."""
        self._folders = [Message("folder_unreachable", folder=folder.path) for folder in folders]
        self.changed.emit()

    def dismiss(self) -> None:
        self.errors.clear()
        self.changed.emit()

    def as_readiness(self) -> Readiness:
        lines = [wording.printable(line) for line in (*self._faults, *self._folders, *self.errors)]
        if len(lines) > _SHOWN:
            lines[_SHOWN:] = [f"… and {len(lines) - _SHOWN:,} more."]
        title = "Some protection is off" if self.is_guard_off else "Something needs your attention"
        action = "Dismiss" if self.errors else "Reset…" if self._can_reset else ""
        return Readiness(State.FAILED, title, "\n".join(lines), action)
