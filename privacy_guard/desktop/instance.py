"""One app for each user. A second launch leaves a request in a folder that the first watches."""

import ctypes
import json
import os
import sys
import time
import uuid
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from filelock import FileLock, Timeout

from privacy_guard.errors import GuardError
from privacy_guard.store.files import private_dir, write_private

ACTIVATION_TOKEN = "XDG_ACTIVATION_TOKEN"

_STALE_SECONDS = 120
# Long enough to sit out `process`, which holds the lock for an instant.
_LOCK_SECONDS = 0.2


@dataclass(frozen=True)
class Launch:
    files: list[Path]
    token: str = ""
    """Wayland's proof that the person asked for this, without which no window comes forward."""
    quits: int = 0
    """The process that is asked to quit. A later one ignores the request."""


class Instance:
    def __init__(self, data_folder: Path) -> None:
        self.mailbox = data_folder / "launches"
        # The system lets go of it however we end, so a crash leaves no stale lock.
        self._lock = FileLock(data_folder / "app.lock", mode=0o600)
        # A file of its own, since Windows lets nobody read a locked one.
        self._pid_file = data_folder / "app.pid"

    def claim(self) -> bool:
        try:
            private_dir(self.mailbox)
            self._lock.acquire(timeout=_LOCK_SECONDS)
        except Timeout:
            return False
        except OSError as error:
            raise self._unwritable(error) from error
        with suppress(OSError):  # A full disk is no reason not to start.
            self._pid_file.unlink(missing_ok=True)
            write_private(self._pid_file, str(os.getpid()).encode())
        return True

    def process(self) -> psutil.Process | None:
        """The running app."""
        with suppress(OSError, ValueError, psutil.Error):
            pid = int(self._pid_file.read_bytes())
            try:
                with self._lock.acquire(blocking=False):
                    return None
            except Timeout:
                return psutil.Process(pid)
        return None

    def hand_over(self, files: Sequence[Path]) -> None:
        if sys.platform == "win32":
            # Windows lets only the process that the person has just started take the foreground.
            ctypes.windll.user32.AllowSetForegroundWindow(-1)
        self._post(files=[str(file) for file in files], token=os.environ.get(ACTIVATION_TOKEN, ""))

    def quit(self, seconds: float = 60) -> bool:
        """Have the running app quit, and wait until it has. False if none was running."""
        if not (running := self.process()):
            return False
        self._post(files=[], quits=running.pid)
        deadline = time.monotonic() + seconds
        # Not only until the lock is free: its other files stay open to the end.
        with suppress(psutil.NoSuchProcess):
            while running.is_running() and running.status() != psutil.STATUS_ZOMBIE:
                if time.monotonic() > deadline:
                    raise GuardError("app_hangs", process=running.pid)
                time.sleep(0.1)
        return True

    def collect(self) -> list[Launch]:
        """Each launch since the last call."""
        launches = []
        for request in self.mailbox.glob("*.json"):
            with suppress(OSError, ValueError, LookupError, TypeError):
                text, age = request.read_bytes(), time.time() - request.stat().st_mtime
                request.unlink()
                if age < _STALE_SECONDS:
                    content = json.loads(text)
                    launches.append(Launch(**content | {"files": [*map(Path, content["files"])]}))
        return launches

    def _post(self, **content: object) -> None:
        try:
            write_private(self.mailbox / f"{uuid.uuid4().hex}.json", json.dumps(content).encode())
        except OSError as error:
            raise self._unwritable(error) from error

    def _unwritable(self, error: OSError) -> GuardError:
        return GuardError("data_folder_unwritable", folder=self.mailbox.parent, cause=error)
