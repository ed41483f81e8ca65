"""The priority of a job, and the state of the checker."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum

from privacy_guard.device import Device
from privacy_guard.errors import GuardError


class Priority(IntEnum):
    WAITING = 0
    """A person is waiting for this very picture."""
    FOLDER = 1
    SCAN = 2


class State(StrEnum):
    LOADING = "loading"
    READY = "ready"
    FAILED = "failed"


@dataclass(frozen=True)
class Status:
    state: State
    device: Device | None = None
    notice: str = ""
    error: GuardError | None = None
