"""Check what is given to the window, a batch at a time, and keep the result list up to date."""

import os
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from privacy_guard import wording
from privacy_guard.checking.checker import Checker, Priority
from privacy_guard.checking.jobs import THUMBNAIL_SIDE, Checked, Item
from privacy_guard.gui.widgets.results import Results
from privacy_guard.gui.widgets.row import Entry
from privacy_guard.gui.widgets.threads import MainThread
from privacy_guard.media.finder import Finder
from privacy_guard.sharing.policy import judge
from privacy_guard.store.history import Outcome
from privacy_guard.store.profile import Profile

# A larger batch is a scan, and gives way to single photos.
_HANDFUL = 10


class Batches(QObject):
    finished = Signal(list)
    """With the batch's entries, once all have their reports."""
    noted = Signal(str)

    def __init__(self, checker: Checker, main: MainThread, profile: Profile) -> None:
        super().__init__()
        self.results = Results()
        self._checker = checker
        self._main = main
        self._profile = profile
        self._pending: dict[Entry, Future[Checked]] = {}

    def check_paths(self, paths: Sequence[Path]) -> None:
        def search() -> None:
            if any(map(os.path.isdir, paths)):
                self._main.post(lambda: self.noted.emit("Looking for pictures…"))
            finder = Finder()
            items = [Item.file(path) for path in finder.find(paths)]
            notes = [] if items else ["No pictures were found there."]
            notes += [wording.others_note(finder.others)] if finder.others else []
            self._main.post(lambda: self.check_items(items, " ".join(notes)))

        threading.Thread(target=search, name="finder", daemon=True).start()

    def check_items(self, items: Sequence[Item], note: str = "") -> None:
        self.noted.emit(note)
        if not items:
            return
        batch = [Entry(item) for item in items]
        waiting = set(batch)
        self.results.add_on_top(batch)

        def finish(entry: Entry, checked: Checked) -> None:
            if self._pending.pop(entry, None) is None:
                return  # The list was cleared meanwhile.
            report = judge(checked.report, self._profile)
            entry.finish(report, checked.thumbnail)
            self._profile.history.add(
                report, "", Outcome.WARNED if report.warn else Outcome.NO_WARNING
            )
            self.results.refresh(entry)
            waiting.remove(entry)
            if not waiting:
                self.finished.emit(batch)

        priority = Priority.WAITING if len(batch) <= _HANDFUL else Priority.SCAN
        for entry in batch:
            future = self._pending[entry] = self._checker.check(
                entry.item, priority, THUMBNAIL_SIDE
            )
            self._main.when_done(future, partial(finish, entry))

    def clear(self) -> None:
        for future in self._pending.values():
            future.cancel()
        self._pending.clear()
        self.results.clear()
        self.noted.emit("")
