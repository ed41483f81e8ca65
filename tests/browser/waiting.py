import time

from PySide6.QtCore import QEventLoop, QTimer


def pause(seconds):
    """The app runs in this process, and goes on meanwhile. QTest.qWait would starve its threads."""
    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1000), loop.quit)
    loop.exec()


def until(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Timed out waiting for {what}"
        pause(0.02)
    return result
