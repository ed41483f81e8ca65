"""A file that has come into a watched folder, and what the folder keeper tells an interface."""

from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from privacy_guard.checking.results import Checked
from privacy_guard.checking.status import Priority
from privacy_guard.errors import GuardError
from privacy_guard.folders.moves import Fingerprint
from privacy_guard.media.kinds import Kind
from privacy_guard.report import Caveat, Report
from privacy_guard.sharing.outgoing import Outgoing
from privacy_guard.store.settings import Folder
from privacy_guard.store.stamp import Stamp

SYNC_CAVEAT = "A sync app may upload a file before it is checked. Only an outbox holds files back."


@dataclass(eq=False)
class Arrival:
    """One version of one file, from when it is noticed until it is dealt with."""

    path: Path
    root: Path
    folder: Folder
    stamp: Stamp
    priority: Priority
    since: float
    """When it last changed, on the monotonic clock."""
    is_current: bool = True
    """False once the file has changed or gone."""

    @property
    def in_outbox(self) -> bool:
        return self.folder.destination is not None


@dataclass(eq=False)
class CheckedArrival:
    """One that `waits` stays open until the person decides, or the file goes."""

    arrival: Arrival
    kind: Kind
    outgoing: Outgoing
    fingerprint: Fingerprint
    record: int | None = None
    moved_to: Path | None = None
    original_at: Path | None = None
    """Where the file itself is kept, if a safe copy went to the destination in its place."""

    @property
    def report(self) -> Report:
        return self.outgoing.checked.report

    @property
    def caveat(self) -> Caveat | None:
        return self.outgoing.release.caveat

    @property
    def in_outbox(self) -> bool:
        return self.arrival.in_outbox

    @property
    def waits(self) -> bool:
        if self.in_outbox:
            return self.moved_to is None
        # Asking about every saved document would make a synced folder unbearable.
        return self.report.warn and self.kind in (Kind.PICTURE, Kind.RAW)


class Listener(Protocol):
    """Called on the keeper's threads."""

    def checked(self, file: CheckedArrival, checked: Checked) -> None: ...

    def closed(self, file: CheckedArrival) -> None:
        """A file that waited has been dealt with."""

    def watching(self, unreachable: list[Folder]) -> None: ...

    def troubled(self, problem: GuardError) -> None: ...
