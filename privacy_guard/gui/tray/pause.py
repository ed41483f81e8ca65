"""A pause in checking. It ends with the app, so a restart never leaves anyone unguarded."""

import math
import time

from PySide6.QtCore import QObject, QTimer, Signal

HOUR = 60 * 60


class Pause(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._until: float | None = None
        # The wall clock decides, because timers stand still while a laptop sleeps.
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._look_at_clock)

    @property
    def is_on(self) -> bool:
        return self._until is not None

    @property
    def text(self) -> str:
        if self._until in (None, math.inf):
            return "Paused"
        return f"Paused until {time.strftime('%H:%M', time.localtime(self._until))}"

    def start(self, seconds: float = math.inf) -> None:
        self._until = time.time() + seconds
        self._timer.start(int(1000 * min(seconds, 15)))
        self.changed.emit()

    def end(self) -> None:
        self._until = None
        self._timer.stop()
        self.changed.emit()

    def _look_at_clock(self) -> None:
        if self._until is not None and time.time() >= self._until:
            self.end()
