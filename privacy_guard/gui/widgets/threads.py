"""Get from any thread onto Qt's main one."""

from collections.abc import Callable
from concurrent.futures import Future

from PySide6.QtCore import QObject, Qt, Signal, Slot


class MainThread(QObject):
    _posted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._is_open = True
        self._posted.connect(self._run, Qt.ConnectionType.QueuedConnection)

    def post(self, action: Callable[[], object]) -> None:
        self._posted.emit(action)

    def close(self) -> None:
        """Drop whatever is still on its way, so that nothing opens after the app has stopped."""
        self._is_open = False

    def when_done[T](self, future: Future[T], then: Callable[[T], object]) -> None:
        """Call `then` with the result, unless the future is cancelled."""

        def deliver(done: Future[T]) -> None:
            if not done.cancelled():
                self.post(lambda: then(done.result()))

        future.add_done_callback(deliver)

    @Slot(object)
    def _run(self, action: Callable[[], object]) -> None:
        if self._is_open:
            action()
