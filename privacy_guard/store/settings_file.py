"""settings.json. A fault in one setting loses no other, and reading never changes the file."""

import json
import re
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from privacy_guard.errors import GuardError
from privacy_guard.store.files import aside, write_private
from privacy_guard.store.settings import Folder, Settings, cause_of

VERSION = 1
_LISTS = ("folders", "muted", "trusted_sites", "my_details")
_NOT_OURS_TO_MEND = ("settings_newer", "settings_unreachable")
# For a setting whose value can't be read: the guess that leaks nothing and deletes nothing.
_WHEN_UNKNOWN = {"remove_location": True, "history_days": 365, "welcomed": True}


class SettingsFile:
    """`current` and `faults` are replaced whole, so any thread may read them."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "settings.json"
        self.current = Settings.model_validate(_WHEN_UNKNOWN)
        self.faults: list[GuardError] = []
        self.history_days: int | None = None
        """None while it is not known, since a guess could delete the history."""
        self._stored: dict[str, Any] = {}
        self._faulty: set[str] = set()
        self._refusal: GuardError | None = None
        self.reload()

    @property
    def can_be_reset(self) -> bool:
        return any(fault.code not in _NOT_OURS_TO_MEND for fault in self.faults)

    def reload(self) -> None:
        """If the file can't be read as a whole, the settings that were in force stay so."""
        try:
            self._stored = self._read()
        except GuardError as error:
            self._refusal, self.faults = error, [error]
            return
        reading = _Reading(self.path, self._stored)
        self._refusal = GuardError("settings_newer") if reading.is_newer else None
        self.current, self._faulty = reading.settings, reading.faulty
        self.faults = [self._refusal] if self._refusal else reading.faults
        self.history_days = None if "history_days" in self._faulty else self.current.history_days

    def change(self, **changes: Any) -> None:
        """The rest of the file stays. Raises `GuardError`, and then nothing has changed."""
        self.reload()
        if self._refusal:
            raise self._refusal
        values = self.current.changed(**changes).model_dump()
        content = {"version": VERSION} | values | self._stored | {n: values[n] for n in changes}
        self._write(content, keep_old=bool(self._faulty & set(changes)))

    def reset(self) -> None:
        """Keep a faulty file under another name, and store only the settings that are in force."""
        self.reload()
        if self.can_be_reset:
            self._write({"version": VERSION} | self.current.model_dump(), keep_old=True)

    def _read(self) -> dict[str, Any]:
        try:
            content = json.loads(self.path.read_bytes())
            if not isinstance(content, dict):
                raise ValueError("they are not in braces")
        except FileNotFoundError:
            return self._stored
        except OSError as error:
            raise GuardError("settings_unreachable", cause=error, path=self.path) from error
        except (ValueError, RecursionError) as error:
            raise GuardError("settings_damaged", cause=error, path=self.path) from error
        return _with_plain_keys(content)

    def _write(self, content: dict[str, Any], keep_old: bool) -> None:
        try:
            if keep_old:
                write_private(aside(self.path), self.path.read_bytes())
            # Python's own writer, since it can carry folder names that are not valid Unicode.
            write_private(self.path, json.dumps(content, indent=2, default=str).encode())
        except OSError as error:
            raise GuardError("settings_not_saved", cause=error) from error
        self.reload()


def _with_plain_keys(content: dict[str, Any]) -> dict[str, Any]:
    """So that "Remove location" and "removeLocation" are both remove_location."""
    known = {
        name.replace("_", ""): name
        for name in ("version", *Settings.model_fields, *Folder.model_fields)
    }
    return {known.get(re.sub(r"[\W_]", "", key.lower()), key): content[key] for key in content}


class _Reading:
    """Takes each setting, and each entry of a list, on its own."""

    def __init__(self, path: Path, stored: dict[str, Any]) -> None:
        self._path = path
        self.settings = Settings()
        self.faults: list[GuardError] = []
        self.faulty: set[str] = set()
        version = str(stored.get("version", VERSION)).partition(".")[0]
        self.is_newer = not version.isdecimal() or int(version) > VERSION
        for name, value in stored.items():
            if name in _LISTS and isinstance(value, list):
                self._take_list(name, value)
            elif name in Settings.model_fields:
                self._take(name, value, "setting_invalid")
            elif name != "version":
                self._note_unknown(name)
        guesses = {name: value for name, value in _WHEN_UNKNOWN.items() if name in self.faulty}
        self.settings = self.settings.changed(**guesses)

    def _take_list(self, name: str, entries: list[Any]) -> None:
        for number, entry in enumerate(entries, 1):
            if name == "folders" and isinstance(entry, dict):
                entry = _with_plain_keys(entry)
                for key in entry.keys() - Folder.model_fields.keys():
                    self.faulty.add(name)
                    self._note_unknown(key)
                    del entry[key]
            so_far = getattr(self.settings, name)
            self._take(name, [*so_far, entry], "setting_entry_invalid", number=number)

    def _take(self, name: str, value: Any, fault: str, **place: int) -> None:
        try:
            self.settings = Settings.model_validate(dict(self.settings) | {name: value})
        except ValidationError as error:
            cause = cause_of(error)
            self.faulty.add(name)
            self.faults.append(GuardError(fault, name=name, cause=cause, path=self._path, **place))

    def _note_unknown(self, name: str) -> None:
        self.faults.append(GuardError("setting_unknown", name=name, path=self._path))
