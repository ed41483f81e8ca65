"""Bring what happens in watched folders to the screen: one notification for a burst."""

import math
from collections import Counter
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from privacy_guard import wording
from privacy_guard.checking.results import Checked
from privacy_guard.errors import GuardError
from privacy_guard.folders.arrivals import CheckedArrival
from privacy_guard.gui.widgets.listed_file import ListedFile
from privacy_guard.gui.widgets.threads import MainThread
from privacy_guard.media.kinds import Kind
from privacy_guard.report import Verdict
from privacy_guard.store.settings import Folder

_GATHER_MS = 1500
# A burst is over when no file that warns has arrived for this long, or after the longer time.
_LULL_SECONDS, _LONGEST_SECONDS = 15, 600


class FolderNews(QObject):
    """The folder keeper's listener. Its signals come on the main thread."""

    opened = Signal(CheckedArrival, ListedFile)
    ended = Signal(CheckedArrival)
    reachability = Signal(list)
    problem = Signal(GuardError)
    notice = Signal(str, bool)
    """What happened, and whether any of it waits for a decision."""

    def __init__(self, main: MainThread) -> None:
        super().__init__()
        self._main = main
        self._fresh: set[CheckedArrival] = set()
        self._open = 0
        self._first = self._latest = -math.inf
        self._gathering = QTimer(self, singleShot=True, interval=_GATHER_MS)
        self._gathering.timeout.connect(self._announce)

    def checked(self, arrived: CheckedArrival, checked: Checked) -> None:
        self._main.post(partial(self._take, arrived, checked))

    def closed(self, arrived: CheckedArrival) -> None:
        self._main.post(partial(self._drop, arrived))

    def watching(self, unreachable: list[Folder]) -> None:
        self._main.post(lambda: self.reachability.emit(unreachable))

    def troubled(self, problem: GuardError) -> None:
        self._main.post(lambda: self.problem.emit(problem))

    def _take(self, arrived: CheckedArrival, checked: Checked) -> None:
        if arrived.waits:
            self.opened.emit(arrived, ListedFile.of(checked))
        elif arrived.kind is not Kind.VIDEO:
            return
        # By when the files came, not when they were checked, which may be minutes later.
        came = arrived.arrival.since
        is_new = came - self._latest > _LULL_SECONDS or came - self._first > _LONGEST_SECONDS
        # The first warning after a video, or after the list was emptied, always notifies.
        if (is_new or (arrived.waits and not self._open)) and not self._gathering.isActive():
            self._first = came
            self._gathering.start()
        if self._gathering.isActive():
            self._fresh.add(arrived)
        self._latest = max(came, self._latest)
        self._open += arrived.waits

    def _drop(self, arrived: CheckedArrival) -> None:
        self._fresh.discard(arrived)
        self._open -= 1
        self.ended.emit(arrived)

    def _announce(self) -> None:
        arrivals, self._fresh = self._fresh, set()
        verdicts = Counter(wording.shown_verdict(arrived.report) for arrived in arrivals)
        waits = any(arrived.waits for arrived in arrivals)
        if verdicts[Verdict.PRIVATE]:
            many = verdicts[Verdict.PRIVATE] > 1
            self.notice.emit(
                "New photos look private" if many else "A new photo looks private", True
            )
        elif arrivals:
            noun = "file" if waits else "video"
            text = f"New {noun}s were" if len(arrivals) > 1 else f"A new {noun} was"
            self.notice.emit(f"{text} not checked", waits)
