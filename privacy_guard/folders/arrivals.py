"""What the folder guard tells the interface."""

from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from privacy_guard.checking.jobs import Checked
from privacy_guard.errors import GuardError
from privacy_guard.folders.moves import Fingerprint
from privacy_guard.folders.settling import Arrival
from privacy_guard.media.kinds import Kind
from privacy_guard.report import Report
from privacy_guard.store.settings import Folder

SYNC_CAVEAT = "A sync app may upload a file before it is checked. Only an outbox holds files back."


@dataclass(eq=False)
class Case:
    """A checked file. One that `waits` stays open until the person decides, or the file goes."""

    arrival: Arrival
    kind: Kind
    report: Report
    fingerprint: Fingerprint
    record: int | None = None
    moved_to: Path | None = None
    original_at: Path | None = None
    """Where the file itself is kept, if a safe copy went to the destination in its place."""
    keeps_location: bool = False
    """Its location should have been removed, and could not be."""

    @property
    def in_outbox(self) -> bool:
        return self.arrival.folder.destination is not None

    @property
    def waits(self) -> bool:
        if self.original_at:
            return False
        # Asking about every saved document would make a synced folder unbearable.
        return self.report.warn and (self.in_outbox or self.kind in (Kind.PICTURE, Kind.RAW))


class Listener(Protocol):
    """Called on the guard's threads."""

    def checked(self, case: Case, checked: Checked) -> None: ...

    def closed(self, case: Case) -> None:
        """A case that waited is over."""

    def watching(self, unreachable: list[Folder]) -> None: ...

    def troubled(self, problem: GuardError) -> None: ...
