"""What the user has chosen, in one JSON file."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from privacy_guard.device import Device
from privacy_guard.errors import GuardError
from privacy_guard.sites import site_name
from privacy_guard.store.files import keep_aside, write_private


class Sensitivity(StrEnum):
    RELAXED = "relaxed"
    BALANCED = "balanced"
    CAREFUL = "careful"


def _absolute(path: Path) -> Path:
    path = path.expanduser()
    if not path.is_absolute():
        raise ValueError(f"“{path}” is not a full path")
    return path


_AnyCase = BeforeValidator(lambda text: text.strip().lower() if isinstance(text, str) else text)
_FullPath = Annotated[Path, AfterValidator(_absolute)]


class _Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Folder(_Strict):
    path: _FullPath
    destination: _FullPath | None = None
    """With one, the folder is an outbox."""


class Settings(_Strict):
    version: int = Field(default=1, ge=1, le=1)
    folders: tuple[Folder, ...] = ()
    sensitivity: Annotated[Sensitivity, _AnyCase] = Sensitivity.BALANCED
    muted: tuple[Annotated[str, _AnyCase], ...] = ()
    trusted_sites: tuple[Annotated[str, AfterValidator(site_name)], ...] = ()
    remove_location: bool = False
    model: str = "default"
    device: Annotated[Device, _AnyCase] = Device.AUTO
    history_days: int = Field(default=30, ge=0, le=3650)
    welcomed: bool = False

    @model_validator(mode="after")
    def _folders_make_sense(self) -> Self:
        places = [folder.path.resolve() for folder in self.folders]
        if twice := {place for place in places if places.count(place) > 1}:
            raise ValueError(f"{min(twice)} is watched already")
        outboxes = {
            f.path.resolve(): f.destination.resolve() for f in self.folders if f.destination
        }
        for outbox, destination in outboxes.items():
            if outbox.is_relative_to(destination):
                raise ValueError("An outbox can't lie in its destination, where nothing would wait")
            if any(destination.is_relative_to(other) for other in outboxes):
                raise ValueError("A destination can't lie in an outbox")
        return self

    def changed(self, **changes: Any) -> "Settings":
        try:
            return Settings.model_validate(dict(self) | changes)
        except ValidationError as error:
            raise GuardError(f"{_cause(error, with_place=False)}.") from error


def _cause(error: Exception, with_place: bool = True) -> str:
    if not isinstance(error, ValidationError):
        return error.strerror or "" if isinstance(error, OSError) else str(error)
    first = error.errors()[0]
    if first["loc"] == ("version",):
        return "it comes from another version"
    message = first["msg"].removeprefix("Value error, ")
    place = ".".join(map(str, first["loc"]))
    return f"{place}: {message}" if place and with_place else message


class SettingsFile:
    """`current` is replaced whole, so any thread may read it."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "settings.json"
        self.current = Settings()
        self.problem: GuardError | None = None
        try:
            self.current = Settings.model_validate(json.loads(self._path.read_bytes()))
        except FileNotFoundError:
            pass
        except (OSError, ValueError, RecursionError) as error:
            self.problem = GuardError(
                f"Your settings could not be read ({_cause(error)}), so the defaults are in use.",
                keep_aside(self._path),
            )

    def change(self, **changes: Any) -> None:
        settings = self.current.changed(**changes)
        # Python's own writer, since it can carry folder names that are not valid Unicode.
        text = json.dumps(settings.model_dump(), indent=2, default=str)
        try:
            write_private(self._path, text.encode())
        except OSError as error:
            raise GuardError(f"The settings can't be saved: {error.strerror}.") from error
        self.current = settings
