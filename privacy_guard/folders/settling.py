"""Hold each file back until it has been left alone for long enough to be whole."""

import heapq
import itertools
import math
from collections import deque
from dataclasses import dataclass

from privacy_guard.checking.status import Priority
from privacy_guard.folders.arrivals import Arrival
from privacy_guard.media.endings import ends_properly
from privacy_guard.store.stamp import is_open_for_writing, stamp_of


@dataclass(frozen=True)
class Timing:
    """In seconds."""

    quiet: float = 1
    careful: float = 5
    """For a file that does not end as it should, and for any in an outbox."""
    patience: float = 30
    """How long a file may stay unreadable before it is reported as not checked."""
    retry: float = 30
    """Until a move that failed is tried again."""
    presence: float = 3
    """Between looks at whether each folder is still there."""


class Settling:
    def __init__(self, timing: Timing) -> None:
        self._timing = timing
        self._order = itertools.count()
        self._waiting: list[tuple[float, int, Arrival]] = []
        self._ready: dict[Priority, deque[Arrival]] = {priority: deque() for priority in Priority}

    @property
    def next_due(self) -> float:
        return self._waiting[0][0] if self._waiting else math.inf

    def add(self, arrival: Arrival, due: float) -> None:
        heapq.heappush(self._waiting, (due, next(self._order), arrival))

    def advance(self, now: float) -> None:
        while self.next_due <= now:
            arrival = heapq.heappop(self._waiting)[-1]
            if not arrival.is_current:
                continue
            if (due := self._due(arrival, now)) > now:
                self.add(arrival, due)
            else:
                self._ready[arrival.priority].append(arrival)

    def take(self) -> Arrival | None:
        for ready in self._ready.values():
            while ready:
                if (arrival := ready.popleft()).is_current:
                    return arrival
        return None

    def _due(self, arrival: Arrival, now: float) -> float:
        timing, in_outbox = self._timing, arrival.in_outbox
        stamp = stamp_of(arrival.path)
        if stamp and stamp != arrival.stamp:
            if not stamp.looks_like(arrival.stamp):
                arrival.since = now
            arrival.stamp = stamp
        if now < arrival.since + timing.quiet:
            return arrival.since + timing.quiet
        # A program may keep a file open for ever. It is still checked, but must not be moved.
        may_wait = in_outbox or now < arrival.since + timing.patience
        if may_wait and is_open_for_writing(arrival.path):
            return now + timing.quiet
        try:
            looks_whole = not in_outbox and ends_properly(arrival.path)
        except OSError:
            looks_whole = False
        return arrival.since + (timing.quiet if looks_whole else timing.careful)
