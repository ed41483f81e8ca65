"""Check what is given to the window, a batch at a time, and keep the result list up to date."""

import os
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from privacy_guard import wording
from privacy_guard.checking.results import Checked
from privacy_guard.checking.status import Priority
from privacy_guard.errors import presentable
from privacy_guard.guard import Guard
from privacy_guard.gui.widgets.listed_file import ListedFile
from privacy_guard.gui.widgets.result_list import Results
from privacy_guard.gui.widgets.threads import MainThread
from privacy_guard.media.finder import Finder
from privacy_guard.media.source import Source
from privacy_guard.sharing.outgoing import outcome_of_check

# A larger batch is a scan, and gives way to single photos.
_HANDFUL = 10


class Batches(QObject):
    finished = Signal(list)
    """With the batch's files, once all have their reports."""
    noted = Signal(str)

    def __init__(self, guard: Guard, main: MainThread) -> None:
        super().__init__()
        self.results = Results()
        self._guard = guard
        self._main = main
        self._pending: dict[ListedFile, Future[Checked]] = {}

    def check_paths(self, paths: Sequence[Path]) -> None:
        def search() -> None:
            if any(map(os.path.isdir, paths)):
                self._main.post(lambda: self.noted.emit("Looking for pictures…"))
            finder = Finder()
            try:
                sources = [Source.file(path) for path in finder.find(paths)]
            except Exception as error:  # A thread that died would leave the search on for ever.
                self._main.post(partial(self.noted.emit, presentable(error, "unexpected").title))
                return
            notes = [] if sources else ["No pictures were found there."]
            notes += [wording.others_note(finder.others)] if finder.others else []
            self._main.post(lambda: self.check_sources(sources, " ".join(notes)))

        threading.Thread(target=search, name="finder", daemon=True).start()

    def check_sources(self, sources: Sequence[Source], note: str = "") -> None:
        self.noted.emit(note)
        if not sources:
            return
        batch = [ListedFile(source) for source in sources]
        waiting = set(batch)
        self.results.add_on_top(batch)

        def finish(file: ListedFile, checked: Checked) -> None:
            if self._pending.pop(file, None) is None:
                return  # The list was cleared meanwhile.
            file.finish(checked)
            self._guard.profile.history.add(checked.report, "", outcome_of_check(checked.report))
            self.results.refresh(file)
            waiting.remove(file)
            if not waiting:
                self.finished.emit(batch)

        priority = Priority.WAITING if len(batch) <= _HANDFUL else Priority.SCAN
        for file in batch:
            future = self._pending[file] = self._guard.submit_check(file.source, priority=priority)
            self._main.when_done(future, partial(finish, file))

    def clear(self) -> None:
        for future in self._pending.values():
            future.cancel()
        self._pending.clear()
        self.results.clear()
        self.noted.emit("")
