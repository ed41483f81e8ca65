"""What has gone wrong and still needs saying, as one banner."""

from itertools import groupby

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
        self.errors: list[Message] = []
        self._faults: list[Message] = []
        self._folders: list[Message] = []
        self._can_reset = False

    def __bool__(self) -> bool:
        return bool(self.errors) or self.is_guard_off

    @property
    def is_guard_off(self) -> bool:
        return bool(self._faults or self._folders)

    def add(self, error: GuardError) -> None:
        if error.message not in self.errors:
            is_first = not self.errors
            self.errors.append(error.message)
            self.changed.emit()
            if is_first:
                self.appeared.emit()

    def set_faults(self, faults: list[GuardError], can_reset: bool) -> None:
        before, self._faults = self._faults, [fault.message for fault in faults]
        self._can_reset = can_reset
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
        messages = [*self._faults, *self._folders, *self.errors]
        lines = []
        # Faults with the same remedy give it once.
        for remedy, alike in groupby(messages[:_SHOWN], lambda message: message.remedy):
            lines.append(" ".join([*(message.statement for message in alike), remedy]).strip())
        if len(messages) > _SHOWN:
            lines.append(f"… and {len(messages) - _SHOWN:,} more.")
        title = "Some protection is off" if self.is_guard_off else "Something needs your attention"
        action = "Dismiss" if self.errors else "Reset…" if self._can_reset else ""
        return Readiness(State.FAILED, title, "\n".join(map(wording.printable, lines)), action)
