import itertools
import time

import pytest

from privacy_guard.folders.keeper import FolderKeeper
from privacy_guard.store.ledger import Ledger
from privacy_guard.store.profile import Profile
from tests.samples import HARMLESS, QUICK, until

_MARKS = itertools.count()


class Watching:
    """The real keeper with the real checker, and a record of all that it tells us."""

    def __init__(self, guard_of, home, folders, scan):
        self.cases, self.ended, self.problems, self.unreachable = [], [], [], None
        self.profile = Profile(home, self.problems.append)
        ledger = Ledger(home / "seen.sqlite", self.problems.append)
        self.checked = lambda case, checked: self.cases.append(case)
        self.closed, self.troubled = self.ended.append, self.problems.append
        self.keeper = FolderKeeper(guard_of(self.profile), ledger, self, QUICK)
        time.sleep(0.02)  # File times come from a coarse clock.
        self.keeper.watch(folders, scan)
        until(lambda: self.unreachable is not None)

    def watching(self, unreachable):
        self.unreachable = unreachable

    @property
    def seen(self):
        return sorted(c.arrival.path.name for c in self.cases if "mark" not in c.arrival.path.name)

    def case(self, name):
        until(lambda: name in (case.arrival.path.name for case in self.cases))
        return [case for case in self.cases if case.arrival.path.name == name][-1]

    def drain(self, folder):
        """Wait until what has happened in the folder so far has been dealt with."""
        for _ in range(2):
            time.sleep(QUICK.careful)
            mark = folder / f"mark{next(_MARKS)}.jpg"
            mark.write_bytes(HARMLESS)
            (self.case(mark.name).moved_to or mark).unlink()


@pytest.fixture
def watch(guard_of, home):
    started = []

    def start(*folders, scan=()):
        if started:
            started[-1].keeper.stop()
        started.append(Watching(guard_of, home, folders, scan))
        return started[-1]

    yield start
    started[-1].keeper.stop()
    assert [p for each in started for p in each.problems if "went wrong" in p.title] == []
