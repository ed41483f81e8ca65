"""What the desktop asks of the running app: to come forward, to check files, or to quit."""

import ctypes
import os
import signal
import socket
import sys
from pathlib import Path

from PySide6.QtCore import (
    QEvent,
    QFileSystemWatcher,
    QObject,
    QSettings,
    QSocketNotifier,
    QTimer,
    Signal,
)
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from privacy_guard.desktop.instance import ACTIVATION_TOKEN, Instance
from privacy_guard.desktop.launching import ID, NAME
from privacy_guard.gui.widgets.look import icon

# Files that were chosen together may arrive one by one, and belong in one dialog.
_GATHER_MS = 400


def application() -> QApplication:
    if sys.platform == "win32":
        # Or the taskbar files our windows under Python, with its icon.
        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID(ID)
    QApplication.setDesktopFileName(ID)  # Wayland takes a window's icon and name from that entry.
    forget_file_dialogs()
    qt = QApplication([ID])
    qt.setApplicationName(NAME)
    qt.setWindowIcon(icon("app"))
    qt.setQuitOnLastWindowClosed(False)
    return qt


def forget_file_dialogs() -> None:
    """Qt would list each folder that a dialog has visited, in a file that other users can read."""
    QSettings.setPath(QSettings.Format.NativeFormat, QSettings.Scope.UserScope, os.devnull)


class Launches(QObject):
    opened = Signal(list)
    """With the files to check, if there are any."""
    quit_wanted = Signal()

    def __init__(self, instance: Instance) -> None:
        super().__init__()
        self._instance = instance
        self._files: list[Path] = []
        self._gathering = QTimer(self, singleShot=True, interval=_GATHER_MS)
        self._gathering.timeout.connect(self._deliver)
        mailbox = QFileSystemWatcher([str(instance.mailbox)], self)
        mailbox.directoryChanged.connect(self._read_requests)
        if not mailbox.directories():  # The system has no watches left.
            poll = QTimer(self)
            poll.timeout.connect(self._read_requests)
            poll.start(1000)
        QTimer.singleShot(0, self, self._read_requests)

    def add(self, files: list[Path]) -> None:
        self._files += files
        self._gathering.start()

    def listen_to_system(self, qt: QApplication) -> None:
        if sys.platform == "darwin":  # A filter there sees every event, which has its cost.
            qt.installEventFilter(self)
        # Python runs a signal's handler only once something wakes it, and Qt's waiting does not.
        self._wakers = reader, writer = socket.socketpair()
        writer.setblocking(False)
        signal.set_wakeup_fd(writer.fileno())
        notifier = QSocketNotifier(reader.fileno(), QSocketNotifier.Type.Read, self)
        notifier.activated.connect(lambda: reader.recv(64))
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self._on_signal)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # macOS hands files over as events, never as arguments.
        if not isinstance(event, QFileOpenEvent):
            return False
        # It also reports the arguments of the command as files, and those are dealt with.
        if event.file() and event.file() not in sys.orig_argv:
            self.add([Path(event.file())])
        return True

    def _on_signal(self, number: int, frame: object) -> None:
        signal.signal(number, signal.SIG_DFL)  # A second one ends even an app that hangs.
        QTimer.singleShot(0, self, self.quit_wanted.emit)

    def _read_requests(self) -> None:
        for launch in self._instance.collect():
            if launch.token:
                os.environ[ACTIVATION_TOKEN] = launch.token  # Qt spends it on the next activation.
            if not launch.quits:
                self.add(launch.files)
            elif launch.quits == os.getpid():
                self.quit_wanted.emit()

    def _deliver(self) -> None:
        files, self._files = self._files, []
        self.opened.emit(files)
