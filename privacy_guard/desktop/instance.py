"""One app for each user. A second launch leaves its files in a folder that the first watches."""

import json
import time
import uuid
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from privacy_guard.errors import GuardError
from privacy_guard.store.files import private_dir, write_private

_STALE_SECONDS = 120


class Instance:
    def __init__(self, data_folder: Path) -> None:
        self.mailbox = data_folder / "launches"
        # The system lets go of it however we end, so a crash leaves no stale lock.
        self._lock = FileLock(data_folder / "app.lock", mode=0o600)

    def claim(self) -> bool:
        try:
            private_dir(self.mailbox)
            self._lock.acquire(blocking=False)
        except Timeout:
            return False
        except OSError as error:
            raise self._unwritable(error) from error
        return True

    def hand_over(self, files: Sequence[Path]) -> None:
        text = json.dumps([str(file) for file in files])
        try:
            write_private(self.mailbox / f"{uuid.uuid4().hex}.json", text.encode())
        except OSError as error:
            raise self._unwritable(error) from error

    def collect(self) -> list[list[Path]]:
        """The files of each launch since the last call."""
        launches = []
        for letter in self.mailbox.glob("*.json"):
            with suppress(OSError, ValueError):
                text, age = letter.read_bytes(), time.time() - letter.stat().st_mtime
                letter.unlink()
                if age < _STALE_SECONDS:
                    launches.append([Path(name) for name in json.loads(text)])
        return launches

    def _unwritable(self, error: OSError) -> GuardError:
        return GuardError(f"{self.mailbox.parent} can't be written to: {error.strerror}.")
