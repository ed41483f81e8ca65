"""Put what may leave an outbox into its destination."""

import errno
from collections.abc import Callable
from pathlib import Path

from privacy_guard.checking.results import SafeCopy
from privacy_guard.errors import GuardError
from privacy_guard.folders.arrivals import Arrival, CheckedArrival
from privacy_guard.folders.holding import Holding
from privacy_guard.folders.moves import ChangedError, deliver, fingerprint, move

# These causes hold up every file of an outbox, so the outbox gets one message for them.
_OF_THE_DESTINATION = (errno.ENOSPC, errno.EDQUOT, errno.ENOENT, errno.EROFS)


def send(
    file: CheckedArrival, copy: SafeCopy | None, holding: Holding, on_placed: Callable[[Path], None]
) -> None:
    """The file itself, or the copy in its place. Raises `OSError` or `ChangedError`."""
    path, destination = file.arrival.path, file.arrival.folder.destination
    assert destination
    target = destination / path.relative_to(file.arrival.root)
    if not copy:
        file.moved_to = move(path, target, file.fingerprint, destination, on_placed)
        return
    if fingerprint(path) != file.fingerprint:
        raise ChangedError
    # The copy goes first. After a crash the original is still in the outbox, and is sent anew.
    placed = deliver(copy.data, target.with_name(copy.name), destination)
    on_placed(placed)
    file.original_at, file.moved_to = holding.take(path).path, placed


class Holdups:
    """Moves that fail are tried again and again. This tells of each cause once."""

    def __init__(self, tell: Callable[[GuardError], None]) -> None:
        self._tell = tell
        self._told: set[Path] = set()

    def add(self, arrival: Arrival, error: OSError) -> None:
        folder = arrival.folder
        subject = folder.path if error.errno in _OF_THE_DESTINATION else arrival.path
        if subject not in self._told:
            self._told.add(subject)
            name, destination = arrival.path.relative_to(arrival.root), folder.destination
            self._tell(GuardError("not_delivered", name=name, destination=destination, cause=error))

    def end(self, arrival: Arrival) -> None:
        self._told -= {arrival.folder.path, arrival.path}
