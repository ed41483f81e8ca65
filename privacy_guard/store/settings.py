"""What the user has chosen."""

import os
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
from privacy_guard.messages import Message
from privacy_guard.sites import site_name

_LONGEST_DETAIL, _MOST_DETAILS = 100, 200


class Sensitivity(StrEnum):
    RELAXED = "relaxed"
    BALANCED = "balanced"
    CAREFUL = "careful"


def _absolute(path: Path) -> Path:
    path = Path(os.path.expanduser(path))
    if not path.is_absolute():
        raise ValueError(Message("not_a_full_path", path=path))
    return path


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # `Path.resolve` raises for a link that leads to itself.


def _detail(text: str) -> str:
    """No fault may quote it: faults are shown by `doctor`, whose output people pass on."""
    text = " ".join(text.split())
    if sum(map(str.isalnum, text)) < 2:
        raise ValueError(Message("detail_too_short"))
    if len(text) > _LONGEST_DETAIL:
        raise ValueError(Message("detail_too_long", most=_LONGEST_DETAIL))
    return text


def _each_once(details: tuple[str, ...]) -> tuple[str, ...]:
    distinct: dict[str, str] = {}
    for detail in details:
        distinct.setdefault(detail.casefold(), detail)
    if len(distinct) > _MOST_DETAILS:
        raise ValueError(Message("too_many_details", most=_MOST_DETAILS))
    return tuple(distinct.values())


_AnyCase = BeforeValidator(lambda text: text.strip().lower() if isinstance(text, str) else text)
_FullPath = Annotated[Path, AfterValidator(_absolute)]
_Details = Annotated[
    tuple[Annotated[str, AfterValidator(_detail)], ...], AfterValidator(_each_once)
]


class _Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True)


class Folder(_Strict):
    path: _FullPath
    destination: _FullPath | None = None
    """A destination makes the folder an outbox."""

    @property
    def real_path(self) -> Path:
        return _real(self.path)


class Settings(_Strict):
    folders: tuple[Folder, ...] = ()
    sensitivity: Annotated[Sensitivity, _AnyCase] = Sensitivity.BALANCED
    muted: tuple[Annotated[str, _AnyCase], ...] = ()
    trusted_sites: tuple[Annotated[str, AfterValidator(site_name)], ...] = ()
    my_details: _Details = Field(default=(), repr=False)
    remove_location: bool = False
    model: str = "default"
    device: Annotated[Device, _AnyCase] = Device.AUTO
    history_days: int = Field(default=30, ge=0, le=3650)
    welcomed: bool = False

    @model_validator(mode="after")
    def _folders_make_sense(self) -> Self:
        places = [folder.real_path for folder in self.folders]
        if twice := {place for place in places if places.count(place) > 1}:
            raise ValueError(Message("watched_twice", path=min(twice)))
        outboxes = {f.real_path: _real(f.destination) for f in self.folders if f.destination}
        for outbox, destination in outboxes.items():
            if outbox.is_relative_to(destination):
                raise ValueError(Message("outbox_in_destination"))
            if any(destination.is_relative_to(other) for other in outboxes):
                raise ValueError(Message("destination_in_outbox"))
        return self

    def changed(self, **changes: Any) -> Settings:
        try:
            return Settings.model_validate(dict(self) | changes)
        except ValidationError as error:
            raise GuardError("setting_refused", cause=cause_of(error)) from error


def cause_of(error: ValidationError) -> str:
    return error.errors()[0]["msg"].removeprefix("Value error, ")
