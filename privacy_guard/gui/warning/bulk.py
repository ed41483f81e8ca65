"""Safe copies of many photos, made one at a time so that they never pile up in memory."""

from collections import Counter, deque
from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject, Signal

from privacy_guard import wording
from privacy_guard.checking.results import SafeCopy
from privacy_guard.checking.status import Priority
from privacy_guard.gui.warning.drafts import Drafts
from privacy_guard.gui.widgets.listed_file import ListedFile

Delivery = Callable[[ListedFile, SafeCopy, Callable[[], None]], None]
"""Takes a copy away, and calls back when the next may come."""


class Bulk(QObject):
    said = Signal(str)
    """How far it is, and in the end how it went."""
    passed = Signal(ListedFile)

    def __init__(self, drafts: Drafts) -> None:
        super().__init__()
        self._drafts = drafts
        self._queue: deque[ListedFile] = deque()
        self._awaited: ListedFile | None = None
        self._tally: Counter[str] = Counter()
        self._run = 0
        drafts.changed.connect(self._take)

    @property
    def is_running(self) -> bool:
        return bool(self._queue)

    def start(self, files: Sequence[ListedFile], deliver: Delivery, done: str, hold: bool) -> None:
        """`done` reads like "saved". With `hold`, a copy that still warns is not delivered."""
        self._queue, self._total = deque(files), len(files)
        self._deliver, self._done, self._hold = deliver, done, hold
        self._tally.clear()
        self._run += 1
        self._next()

    def stop(self, why: str = "") -> None:
        if self._queue:
            self._queue.clear()
            self._awaited = None
            self._run += 1
            self.said.emit(why)

    def skip(self, gone: set[ListedFile]) -> None:
        """Make no copies of these files, which have left the list."""
        if self._queue:
            first, *rest = self._queue
            self._queue = deque([first, *(file for file in rest if file not in gone)])
        if self._awaited in gone:
            self._awaited = None
            self._queue.popleft()
            self._next()

    def _next(self) -> None:
        if not self._queue:
            self.said.emit(self._summary())
            return
        number = self._total - len(self._queue) + 1
        self.said.emit(f"Making safe copy {number:,} of {self._total:,}…")
        self._awaited = file = self._queue[0]
        self._drafts.prepare(file, Priority.FOLDER)
        self._drafts.main.post(lambda: self._take(file))

    def _take(self, file: ListedFile) -> None:
        if file is not self._awaited:
            return
        draft, run = self._drafts.prepare(file, Priority.FOLDER), self._run
        if draft.result is None:
            return
        self._awaited = None

        def proceed() -> None:
            if run == self._run:
                self._queue.popleft()
                self._next()

        copy = draft.copy
        self._tally["failed" if not copy else "warns" if copy.report.warn else "fine"] += 1
        if copy and not (self._hold and copy.report.warn):
            self._deliver(file, copy, proceed)
        else:
            proceed()
        self.passed.emit(file)

    def _summary(self) -> str:
        fine, warns, failed = (self._tally[name] for name in ("fine", "warns", "failed"))
        parts = [f"{wording.safe_copies(fine if self._hold else fine + warns)} {self._done}."]
        if warns:
            which = f"{warns:,} more" if self._hold else f"{warns:,} of them"
            parts.append(f"{which} may still be private{', so held back' if self._hold else ''}.")
        if failed:
            parts.append(f"{wording.count(failed, 'file')} could not be copied.")
        return " ".join(parts)
