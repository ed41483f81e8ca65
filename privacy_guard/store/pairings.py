"""The browsers that may talk to the app, and the port on which they find it."""

import hmac
import json
import threading
from collections.abc import Callable
from datetime import date
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from privacy_guard.errors import GuardError
from privacy_guard.paths import data_dir
from privacy_guard.store.files import aside, write_private

# Below the range that systems hand out to outgoing connections.
DEFAULT_PORT = 27461
SECRET_BYTES = 20
_VERSION = 1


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
    version: int = _VERSION
    port: int = Field(default=DEFAULT_PORT, ge=1, le=65535)
    browsers: tuple[Pairing, ...] = ()


def _pairing(entry: object) -> Pairing | None:
    """A pairing that can't be read does not affect the others."""
    try:
        return Pairing.model_validate_json(json.dumps(entry))
    except ValidationError:
        return None


class Pairings:
    """The stored pairings. Safe to use from any thread."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path or data_dir() / "browsers.json"
        self._lock = threading.Lock()
        self._content = _Content()
        self.problem: GuardError | None = None
        self._read()

    def reload(self) -> None:
        with self._lock:
            self._read()

    @property
    def port(self) -> int:
        return self._content.port

    @property
    def browsers(self) -> tuple[Pairing, ...]:
        return self._content.browsers

    def add(self, pairing: Pairing) -> None:
        self._change(lambda: _Content(port=self.port, browsers=(*self.browsers, pairing)))

    def remove(self, identifier: str) -> None:
        def without() -> _Content:
            kept = tuple(each for each in self.browsers if each.id != identifier)
            return _Content(port=self.port, browsers=kept)

        self._change(without)

    def move(self, port: int) -> None:
        """Change the port. A pairing holds its port, so all of them end here."""
        self._change(lambda: _Content(port=port))

    def _read(self) -> None:
        self.problem = None
        try:
            stored = json.loads(self._path.read_bytes())
            if stored.get("version", _VERSION) > _VERSION:
                self.problem = GuardError("pairings_newer")
                return
            entries = stored.get("browsers", [])
            browsers = tuple(filter(None, map(_pairing, entries)))
            self._content = _Content(port=stored.get("port", DEFAULT_PORT), browsers=browsers)
            if len(browsers) < len(entries):
                self.problem = GuardError("pairings_damaged")
        except FileNotFoundError:
            pass
        except OSError as error:
            self.problem = GuardError("pairings_unreachable", cause=error, path=self._path)
        except ValueError, TypeError, AttributeError, RecursionError:
            self.problem = GuardError("pairings_damaged")

    def _change(self, changed: Callable[[], _Content]) -> None:
        with self._lock:
            if self.problem:
                self._read()
            if self.problem and self.problem.code != "pairings_damaged":
                raise self.problem
            content = changed()
            try:
                if self.problem:
                    write_private(aside(self._path), self._path.read_bytes())
                write_private(self._path, content.model_dump_json(indent=2).encode())
            except OSError as error:
                folder = self._path.parent
                raise GuardError("pairings_not_saved", cause=error, folder=folder) from error
            self._content, self.problem = content, None
