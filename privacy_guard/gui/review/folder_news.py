"""Bring what happens in watched folders to the screen: one notification for a burst."""

import math
from collections import Counter
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from privacy_guard import wording
from privacy_guard.checking.jobs import Checked, Item
from privacy_guard.errors import GuardError
from privacy_guard.folders.arrivals import Case
from privacy_guard.gui.widgets.row import Entry
from privacy_guard.gui.widgets.threads import MainThread
from privacy_guard.media.kinds import Kind
from privacy_guard.report import Verdict
from privacy_guard.store.settings import Folder

_GATHER_MS = 1500
# A burst is over when no file that warns has arrived for this long, or after the longer time.
_LULL_SECONDS, _LONGEST_SECONDS = 15, 600


class FolderNews(QObject):
    """The folder guard's listener. Its signals come on the main thread."""

    opened = Signal(Case, Entry)
    ended = Signal(Case)
    reachability = Signal(list)
    problem = Signal(GuardError)
    notice = Signal(str, bool)
    """What happened, and whether any of it waits for a decision."""

    def __init__(self, main: MainThread) -> None:
        super().__init__()
        self._main = main
        self._fresh: set[Case] = set()
        self._open = 0
        self._first = self._latest = -math.inf
        self._gathering = QTimer(self, singleShot=True, interval=_GATHER_MS)
        self._gathering.timeout.connect(self._announce)

    def checked(self, case: Case, checked: Checked) -> None:
        self._main.post(partial(self._take, case, checked))

    def closed(self, case: Case) -> None:
        self._main.post(partial(self._drop, case))

    def watching(self, unreachable: list[Folder]) -> None:
        self._main.post(lambda: self.reachability.emit(unreachable))

    def troubled(self, problem: GuardError) -> None:
        self._main.post(lambda: self.problem.emit(problem))

    def _take(self, case: Case, checked: Checked) -> None:
        if case.waits:
            entry = Entry(Item.file(case.arrival.path))
            entry.finish(checked.report, checked.thumbnail)
            self.opened.emit(case, entry)
        elif case.kind is not Kind.VIDEO:
            return
        # By when the files came, not when they were checked, which may be minutes later.
        came = case.arrival.since
        is_new = came - self._latest > _LULL_SECONDS or came - self._first > _LONGEST_SECONDS
        # The first warning after a video, or after the list was emptied, is news in any case.
        if (is_new or (case.waits and not self._open)) and not self._gathering.isActive():
            self._first = came
            self._gathering.start()
        if self._gathering.isActive():
            self._fresh.add(case)
        self._latest = max(came, self._latest)
        self._open += case.waits

    def _drop(self, case: Case) -> None:
        self._fresh.discard(case)
        self._open -= 1
        self.ended.emit(case)

    def _announce(self) -> None:
        cases, self._fresh = self._fresh, set()
        verdicts = Counter(wording.shown_verdict(case.report) for case in cases)
        waits = any(case.waits for case in cases)
        if verdicts[Verdict.PRIVATE]:
            many = verdicts[Verdict.PRIVATE] > 1
            self.notice.emit(
                "New photos look private" if many else "A new photo looks private", True
            )
        elif cases:
            noun = "file" if waits else "video"
            text = f"New {noun}s were" if len(cases) > 1 else f"A new {noun} was"
            self.notice.emit(f"{text} not checked", waits)
