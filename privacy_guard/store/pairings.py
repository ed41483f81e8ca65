"""The browsers that may talk to the app, and the port on which they find it."""

import hmac
import threading
from datetime import date
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from privacy_guard.errors import GuardError
from privacy_guard.paths import data_dir
from privacy_guard.store.files import write_private

# Below the range that systems hand out to outgoing connections.
DEFAULT_PORT = 27461
SECRET_BYTES = 20


def pairing_id(secret: bytes) -> str:
    """The public name of a secret, which tells nothing about it."""
    return hmac.digest(secret, b"privacy-guard pairing", "sha256")[:8].hex()


class Pairing(BaseModel):
    model_config = ConfigDict(frozen=True, ser_json_bytes="hex", val_json_bytes="hex")

    secret: bytes = Field(repr=False, min_length=SECRET_BYTES)
    browser: str
    since: date

    @property
    def id(self) -> str:
        return pairing_id(self.secret)


class _Content(BaseModel):
    version: Literal[1] = 1
    port: int = Field(default=DEFAULT_PORT, ge=1, le=65535)
    browsers: tuple[Pairing, ...] = ()


class Pairings:
    """The stored pairings. Safe to use from any thread."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path or data_dir() / "browsers.json"
        self._lock = threading.Lock()
        self._content = _Content()
        self.problem: GuardError | None = None
        try:
            self._content = _Content.model_validate_json(self._path.read_bytes())
        except FileNotFoundError:
            pass
        except (OSError, ValidationError):
            self.problem = GuardError(
                "The list of connected browsers can't be read.",
                "It is damaged or comes from a newer version. Connect your browsers again.",
            )

    @property
    def port(self) -> int:
        return self._content.port

    @property
    def browsers(self) -> tuple[Pairing, ...]:
        return self._content.browsers

    def add(self, pairing: Pairing) -> None:
        with self._lock:
            self._save(self.port, (*self.browsers, pairing))

    def remove(self, identifier: str) -> None:
        with self._lock:
            self._save(self.port, tuple(each for each in self.browsers if each.id != identifier))

    def move(self, port: int) -> None:
        """Change the port. A pairing holds its port, so all of them end here."""
        with self._lock:
            self._save(port, ())

    def _save(self, port: int, browsers: tuple[Pairing, ...]) -> None:
        content = _Content(port=port, browsers=browsers)
        try:
            if self.problem and self._path.exists():
                self._path.replace(self._path.with_suffix(".unreadable"))
            write_private(self._path, content.model_dump_json(indent=2).encode())
        except OSError as error:
            raise GuardError(
                f"The list of connected browsers can't be saved: {error.strerror}.",
                f"Check that {self._path.parent} can be written to.",
            ) from error
        self._content, self.problem = content, None
